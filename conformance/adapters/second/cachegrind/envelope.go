package cachegrind

import "profspec/second/protocol"

// An envelope holds the keys that every document has.
type envelope struct {
	Version *int    `json:"document_version,omitempty"`
	Format  string  `json:"format"`
	Variant *string `json:"variant"`
}

func (e envelope) checkSchema(format string) error {
	switch {
	case e.Version != nil && *e.Version != 1:
		return protocol.Reject("DOC-SCHEMA", "document_version is %d, expected 1", *e.Version)
	case e.Format != format:
		return protocol.Reject("DOC-SCHEMA", "format is %q, expected %q", e.Format, format)
	case e.Variant != nil:
		return protocol.Reject("DOC-SCHEMA", "variant is %q, but %s has none", *e.Variant, format)
	}
	return nil
}

func missingKey(key string) error {
	return protocol.Reject("DOC-SCHEMA", "the key %q is missing", key)
}
