package records

import (
	"encoding/json"

	"profspec/second/hotspot/jvm"
	"profspec/second/protocol"
)

// This file holds what the JSON Schemas ask for and Go's types do not say (DOC-SCHEMA).

const (
	maxFreeSlots  = 1 << 21
	maxOpaqueSize = 4096
)

// UnmarshalRequiring is protocol.Unmarshal for an object that has to have some keys.
func UnmarshalRequiring(text []byte, value any, required ...string) error {
	var object map[string]json.RawMessage
	if err := protocol.Unmarshal(text, &object); err != nil {
		return err
	}
	for _, key := range required {
		if given, ok := object[key]; !ok || string(given) == "null" {
			return protocol.Reject("DOC-SCHEMA", "the key %s is missing", key)
		}
	}
	return protocol.Unmarshal(text, value)
}

func (m *MainRecords) UnmarshalJSON(text []byte) error {
	var items []json.RawMessage
	if err := json.Unmarshal(text, &items); err != nil {
		return err
	}
	for _, item := range items {
		var kind struct{ Tag Tag }
		if err := json.Unmarshal(item, &kind); err != nil {
			return err
		}
		record, ok := newRecord(kind.Tag).(MainRecord)
		if !ok {
			return protocol.Reject("DOC-SCHEMA", "the main area has no tag %d", kind.Tag)
		}
		if err := UnmarshalRequiring(item, record, "tag", "bci"); err != nil {
			return err
		}
		*m = append(*m, record)
	}
	return nil
}

func (s *TrapSlot) UnmarshalJSON(text []byte) error {
	type plain TrapSlot
	if err := UnmarshalRequiring(text, (*plain)(s), "tag", "bci"); err != nil {
		return err
	}
	switch {
	case s.Tag != TagBit && s.Tag != TagSpeculativeTrap:
		return protocol.Reject("DOC-SCHEMA", "a used trap slot has tag %d, not 1 or 13", s.Tag)
	case s.Tag == TagBit && s.Method != nil:
		return protocol.Reject("DOC-SCHEMA", "a trap slot with tag 1 has a method")
	case s.Tag == TagSpeculativeTrap && s.Method == nil:
		s.Method = &Pointer{}
	}
	return nil
}

func (h *Handler) UnmarshalJSON(text []byte) error {
	return UnmarshalRequiring(text, (*Mark)(h), "bci")
}

func (t *Trap) UnmarshalJSON(text []byte) error {
	type plain Trap
	return UnmarshalRequiring(text, (*plain)(t), "reason")
}

func (a *Argument) UnmarshalJSON(text []byte) error {
	type plain Argument
	return UnmarshalRequiring(text, (*plain)(a), "slot")
}

func (n *Names) UnmarshalJSON(text []byte) error {
	var byKey map[string]protocol.Name
	if err := json.Unmarshal(text, &byKey); err != nil {
		return err
	}
	*n = Names{}
	for key, name := range byKey {
		var address protocol.Address
		if err := address.UnmarshalJSON([]byte(`"` + key + `"`)); err != nil {
			return err
		}
		(*n)[address] = name
	}
	return nil
}

func checkFlagSchema(flag Label) error {
	switch flag.Name {
	case jvm.NullSeen, jvm.ExceptionSeen, jvm.ExceptionHandlerEntered, jvm.DeprecatedMethodCallsite:
		return nil
	case "":
		if flag.Number > 7 {
			return protocol.Reject("DOC-SCHEMA", "flag %d is not 0 to 7", flag.Number)
		}
		return nil
	}
	return protocol.Reject("DOC-SCHEMA", "no JDK has the flag %q", flag.Name)
}
