package ghc

import (
	"profspec/second/ghc/ipe"
	"profspec/second/ghc/object"
	"profspec/second/ghc/record"
	"profspec/second/ghc/target"
	"profspec/second/ghc/tree"
	"profspec/second/protocol"
)

// targetOrDefault is for input that cannot tell its own variant.
func targetOrDefault(request protocol.Request) *target.Target {
	if t := target.Named(request.Variant); t != nil {
		return t
	}
	return target.AMD64
}

func decodeCostCentre(request protocol.Request) (any, error) {
	data, err := request.Data()
	if err != nil {
		return nil, err
	}
	return record.DecodeCostCentre(targetOrDefault(request), data)
}

func decodeStack(request protocol.Request) (any, error) {
	data, err := request.Data()
	if err != nil {
		return nil, err
	}
	return record.DecodeStack(targetOrDefault(request), data)
}

func decodeHeader(request protocol.Request) (any, error) {
	data, err := request.Data()
	if err != nil {
		return nil, err
	}
	var options struct {
		HeapProfile record.HeapProfile `json:"heap_profile"`
	}
	if err := request.Options(&options); err != nil {
		return nil, err
	}
	return record.DecodeHeader(targetOrDefault(request), data, options.HeapProfile)
}

func decodeObject(request protocol.Request) (any, error) {
	data, err := request.Data()
	if err != nil {
		return nil, err
	}
	return object.Decode(target.Named(request.Variant), data)
}

func decodeMemory(request protocol.Request) (any, error) {
	profile, err := readTree(request)
	if err != nil {
		return nil, err
	}
	return profile.Document(), nil
}

func readTree(request protocol.Request) (*tree.Tree, error) {
	data, err := request.Data()
	if err != nil {
		return nil, err
	}
	return tree.Read(target.Named(request.Variant), data)
}

func decodeIPE(request protocol.Request) (any, error) {
	data, err := request.Data()
	if err != nil {
		return nil, err
	}
	return ipe.Decode(target.Named(request.Variant), data)
}

// A writable is the document of a format that has a writer.
type writable interface {
	Check(format string) error
	TargetOr(fallback *target.Target) *target.Target
	Encode(t *target.Target) ([]byte, error)
}

// encode reads the request's document into d, and writes it for the variant
// that is asked for or, failing that, for its own.
func encode(request protocol.Request, d writable) (any, error) {
	if err := request.Document(d); err != nil {
		return nil, err
	}
	if err := d.Check(request.Format); err != nil {
		return nil, err
	}
	t := target.Named(request.Variant)
	if t == nil {
		t = d.TargetOr(target.AMD64)
	}
	data, err := d.Encode(t)
	return protocol.Data{Data: data}, err
}
