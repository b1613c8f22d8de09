// Package ghc implements the chapter on GHC's cost centres.
package ghc

import (
	"profspec/second/ghc/document"
	"profspec/second/ghc/elf"
	"profspec/second/ghc/ipe"
	"profspec/second/ghc/memory"
	"profspec/second/ghc/object"
	"profspec/second/ghc/record"
	"profspec/second/ghc/tree"
	"profspec/second/protocol"
)

// Area claims every format of the chapter, with all variants and parts.
var Area = protocol.Area{
	Identify: identify,
	Formats: []protocol.Format{
		{Name: document.CostCentre, Operations: map[string]protocol.Handler{
			"decode": decodeCostCentre,
			"encode": func(r protocol.Request) (any, error) { return encode(r, &record.CostCentreDocument{}) },
		}},
		{Name: document.Stack, Operations: map[string]protocol.Handler{
			"decode": decodeStack,
			"encode": func(r protocol.Request) (any, error) { return encode(r, &record.StackDocument{}) },
		}},
		{Name: document.Header, Operations: map[string]protocol.Handler{
			"decode":      decodeHeader,
			"encode":      func(r protocol.Request) (any, error) { return encode(r, &record.HeaderDocument{}) },
			"emit-header": emitHeader,
		}},
		{Name: document.Object, Identified: true, Operations: map[string]protocol.Handler{
			"decode":   decodeObject,
			"z-encode": zEncode,
		}},
		{Name: document.Memory, Identified: true, Operations: map[string]protocol.Handler{
			"decode":      decodeMemory,
			"encode":      func(r protocol.Request) (any, error) { return encode(r, &tree.Document{}) },
			"run-stacks":  runStacks,
			"run-report":  runReport,
			"json-report": jsonReport,
			"recover":     recoverCore,
		}},
		{Name: document.IPE, Identified: true, Operations: map[string]protocol.Handler{
			"decode": decodeIPE,
			"encode": func(r protocol.Request) (any, error) { return encode(r, &ipe.Document{}) },
		}},
	},
}

// identify goes by headers alone (GHC-IDENTIFY).
func identify(data []byte) (*protocol.Identity, error) {
	switch {
	case memory.IsImage(data):
		header, err := memory.ReadHeader(data)
		if err != nil {
			return nil, err
		}
		return &protocol.Identity{Format: header.Content.Format(), Variant: header.Target.Name}, nil
	case elf.HasMagic(data) || object.IsArchive(data):
		t, err := object.TargetOf(data)
		if err != nil {
			return nil, err
		}
		return &protocol.Identity{Format: document.Object, Variant: t.Name}, nil
	}
	return nil, nil
}
