// Package document holds what the documents of all GHC formats share: their
// first keys, and the limits on their strings.
package document

import (
	"encoding/json"

	"profspec/second/ghc/target"
	"profspec/second/protocol"
)

// The names of the formats.
const (
	CostCentre = "ghc-cost-centre"
	Stack      = "ghc-stack"
	Header     = "ghc-header"
	Object     = "ghc-object"
	Memory     = "ghc-memory"
	IPE        = "ghc-ipe"
)

// A Heading is the keys that every document has.
type Heading struct {
	Version *int    `json:"document_version,omitempty"`
	Format  *string `json:"format"`
	Variant *string `json:"variant"`
}

// NewHeading returns the heading that a reader gives. The target is nil if it is not known.
func NewHeading(format string, t *target.Target) Heading {
	if t == nil {
		return Heading{Format: &format}
	}
	return Heading{Format: &format, Variant: &t.Name}
}

// Check rejects a heading that does not fit the schema of format.
func (h Heading) Check(format string) error {
	if h.Version != nil && *h.Version != 1 {
		return protocol.Reject("DOC-SCHEMA", "document_version is %d, expected 1", *h.Version)
	}
	if h.Format != nil && *h.Format != format {
		return protocol.Reject("DOC-SCHEMA", "format is %q, expected %q", *h.Format, format)
	}
	if h.Variant != nil && target.Named(*h.Variant) == nil {
		return protocol.Reject("DOC-SCHEMA", "there is no variant %q", *h.Variant)
	}
	return nil
}

// TargetOr returns the document's own target, or fallback if it names none.
func (h Heading) TargetOr(fallback *target.Target) *target.Target {
	if h.Variant == nil {
		return fallback
	}
	return target.Named(*h.Variant)
}

// Unmarshal reads a JSON object into value, and rejects one without the required keys.
func Unmarshal(text []byte, value any, required ...string) error {
	var keys map[string]json.RawMessage
	if err := protocol.Unmarshal(text, &keys); err != nil {
		return err
	}
	for _, key := range required {
		if raw, ok := keys[key]; !ok || string(raw) == "null" {
			return protocol.Reject("DOC-SCHEMA", "the key %q is missing", key)
		}
	}
	return protocol.Unmarshal(text, value)
}
