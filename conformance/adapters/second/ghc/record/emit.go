package record

import (
	"encoding/hex"
	"fmt"

	"profspec/second/ghc/target"
	"profspec/second/protocol"
)

// A HeaderHistory is the input of emit-header: a header, and what happens to it.
type HeaderHistory struct {
	Info  protocol.Address `json:"info"`
	CCS   protocol.Address `json:"ccs"`
	Word  protocol.Address `json:"word"`
	Steps []HeaderStep     `json:"steps"`
}

// A HeaderStep is one write to the profiling word, with the runtime's state at that moment.
type HeaderStep struct {
	Action      string          `json:"action"`
	Era         uint32          `json:"era"`
	UserEra     protocol.Uint64 `json:"user_era"`
	HeapProfile HeapProfile     `json:"heap_profile"`
}

// An EmittedHeader is the answer to emit-header.
type EmittedHeader struct {
	Words []protocol.Address `json:"words"`
	Hex   string             `json:"hex"`
}

// EmitHeader follows a header through its history.
func EmitHeader(t *target.Target, history HeaderHistory) (*EmittedHeader, error) {
	word := uint64(history.Word)
	words := make([]protocol.Address, len(history.Steps))
	for i, step := range history.Steps {
		next, err := step.apply(t, word)
		if err != nil {
			return nil, err
		}
		word = t.Wrap(next)
		words[i] = protocol.Address(word)
	}
	data, err := encodeHeader(t, history.Info, history.CCS, word)
	if err != nil {
		return nil, err
	}
	return &EmittedHeader{Words: words, Hex: hex.EncodeToString(data)}, nil
}

func (s HeaderStep) apply(t *target.Target, word uint64) (uint64, error) {
	born := uint64(s.Era) << eraBits(t)
	userEra := t.Wrap(uint64(s.UserEra))
	switch s.Action {
	case "static": // GHC-EMIT-STATIC
		return 0, nil
	case "dynamic": // GHC-EMIT-DYNAMIC
		return born | userEra, nil
	case "create": // GHC-EMIT-CREATE
		if s.Era != 0 {
			return born, nil
		}
		if userEra != 0 {
			return userEra, nil
		}
		return word, nil
	case "record-create": // GHC-EMIT-RECORD-CREATE
		return born, nil
	case "runtime-create": // GHC-EMIT-RUNTIME-CREATE
		switch s.HeapProfile {
		case byBiography:
			return born, nil
		case byRetainer:
			return 0, nil
		case byEra:
			return userEra, nil
		}
		return word, nil
	case "enter": // GHC-EMIT-ENTER
		if s.Era == 0 {
			return word, nil
		}
		created := word & (maxEra(t) << eraBits(t))
		return created | usedBit(t) | uint64(s.Era), nil
	}
	return 0, fmt.Errorf("there is no action %q", s.Action)
}
