package protocol

import (
	"bytes"
	"encoding/json"
	"errors"
)

// A Request is one question from the runner.
type Request struct {
	ID      int64           `json:"id"`
	Op      string          `json:"op"`
	Format  string          `json:"format"`
	Variant string          `json:"variant"` // empty if null
	Input   json.RawMessage `json:"input"`
}

// Data returns the bytes in input.data.
func (r Request) Data() ([]byte, error) {
	var input Data
	err := json.Unmarshal(r.Input, &input)
	return input.Data, err
}

// Options reads input.options into options, which keeps its defaults if there are none.
func (r Request) Options(options any) error {
	input := struct {
		Options any `json:"options"`
	}{options}
	return json.Unmarshal(r.Input, &input)
}

// Document reads input.document into document, as Unmarshal does.
func (r Request) Document(document any) error {
	var input struct {
		Document json.RawMessage `json:"document"`
	}
	if err := json.Unmarshal(r.Input, &input); err != nil {
		return err
	}
	return Unmarshal(input.Document, document)
}

// Unmarshal reads JSON into value. It rejects an unknown key, or a value that
// does not fit its field's type, under DOC-SCHEMA.
func Unmarshal(text []byte, value any) error {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	decoder.UseNumber()
	err := decoder.Decode(value)
	var rejection *Rejection
	if err == nil || errors.As(err, &rejection) {
		return err
	}
	return Reject("DOC-SCHEMA", "%v", err)
}
