// Package protocol holds what all areas share: the adapter's conversation,
// rejections, and the JSON forms of the values in documents.
package protocol

// An Area implements one chapter of the specification.
type Area struct {
	Formats []Format

	// Identify tells what data is. It returns nil, nil for data that is not
	// this area's, and a rejection for data that is but cannot be told.
	Identify func(data []byte) (*Identity, error)
}

// A Format is a claim, with the handlers that make it good.
type Format struct {
	Name       string
	Variants   []string           // nil claims all
	Parts      []string           // nil claims all
	Identified bool               // whether the area's Identify recognises the format
	Operations map[string]Handler // by name: "decode", "encode" and so on
}

// A Handler answers a request with a value that can be marshalled as JSON. An
// error that wraps a Rejection blames the input, and any other the implementation.
type Handler func(Request) (any, error)

// Identity is the answer to identify.
type Identity struct {
	Format  string `json:"format"`
	Variant string `json:"variant,omitempty"`
}

// Data is the answer to encode, and the input of identify and decode.
type Data struct {
	Data []byte `json:"data"`
}
