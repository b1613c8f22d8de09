// Package replay reads and writes hotspot-replay: the profiles in a replay file.
package replay

import (
	"encoding/json"

	"profspec/second/hotspot/records"
	"profspec/second/protocol"
)

const newestVersion = 2

// A File is what a reader takes from a replay file.
type File struct {
	Version      *uint16           `json:"version"`
	JVMTIExports map[string]uint16 `json:"jvmti_exports"`
	Methods      []Method          `json:"methods"`
}

// A Method is one ciMethodData line.
type Method struct {
	Holder     protocol.Name `json:"holder"`
	Name       protocol.Name `json:"name"`
	Descriptor protocol.Name `json:"descriptor"`
	State      State         `json:"state"`
	Count      int32         `json:"count"`
	records.Profile
}

// A State says whether the JVM trusts a profile yet.
type State uint8

const mature State = 2

var stateNames = []string{"empty", "immature", "mature"}

func (s State) MarshalJSON() ([]byte, error) { return json.Marshal(stateNames[s]) }

func (s *State) UnmarshalText(text []byte) error {
	for state, name := range stateNames {
		if name == string(text) {
			*s = State(state)
			return nil
		}
	}
	return protocol.Reject("DOC-SCHEMA", "%q is not a state", text)
}

func (m *Method) UnmarshalJSON(text []byte) error {
	type plain Method
	m.State = mature
	return records.UnmarshalRequiring(text, (*plain)(m), "holder", "name", "descriptor")
}

func checkVersion(version *uint16) error {
	if version != nil && *version > newestVersion {
		return protocol.Reject("HS-REPLAY-VERSION", "version %d is newer than %d", *version, newestVersion)
	}
	return nil
}
