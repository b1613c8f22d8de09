package cachegrind

import (
	"bytes"
	"strings"

	"profspec/second/protocol"
)

const maxTraceLine = 1 << 22

// A trace is the document of lackey, din and xdin.
type trace struct {
	envelope
	Records []record `json:"records"`
	Notes   []string `json:"notes,omitempty"` // for tools: allowed in lackey, and ignored
}

// A traceFormat is one way to spell records.
type traceFormat struct {
	name        string
	allowsNotes bool
	readRecords func([]line) ([]record, error)
	writeRecord func(*bytes.Buffer, record) error
}

func (f traceFormat) claim() protocol.Format {
	return protocol.Format{
		Name:       f.name,
		Identified: true,
		Operations: map[string]protocol.Handler{
			"decode":   f.decode,
			"encode":   f.encode,
			"simulate": f.answerSimulate,
		},
	}
}

func (f traceFormat) read(data []byte) ([]record, error) {
	lines := splitLines(string(data))
	for i, l := range lines {
		if len(l.text) > maxTraceLine {
			return nil, l.reject("CG-TRACE-LIMIT", "it has %d bytes, more than %d", len(l.text), maxTraceLine)
		}
		lines[i].text = strings.TrimPrefix(l.text, byteOrderMark) // CG-TRACE-LINES
	}
	records, err := f.readRecords(lines)
	if err != nil {
		return nil, err
	}
	if len(records) == 0 {
		return nil, protocol.Reject("CG-TRACE-EMPTY", "the trace holds no record")
	}
	return records, nil
}

func (f traceFormat) write(records []record) ([]byte, error) {
	if len(records) == 0 {
		return nil, protocol.Reject("CG-TRACE-EMPTY", "the document holds no record")
	}
	var out bytes.Buffer
	for i, r := range records {
		if r.wraps() {
			return nil, protocol.Reject("CG-TRACE-RANGE", "the last byte of record %d lies at 2^64 or above", i)
		}
		if err := f.writeRecord(&out, r); err != nil {
			return nil, err
		}
	}
	return out.Bytes(), nil
}

func (f traceFormat) decode(request protocol.Request) (any, error) {
	data, err := request.Data()
	if err != nil {
		return nil, err
	}
	records, err := f.read(data)
	return trace{envelope: envelope{Format: f.name}, Records: records}, err
}

func (f traceFormat) encode(request protocol.Request) (any, error) {
	var document trace
	if err := request.Document(&document); err != nil {
		return nil, err
	}
	if err := document.checkSchema(f.name); err != nil {
		return nil, err
	}
	if document.Records == nil {
		return nil, missingKey("records")
	}
	if document.Notes != nil && !f.allowsNotes {
		return nil, protocol.Reject("DOC-SCHEMA", "%s has no notes", f.name)
	}
	data, err := f.write(document.Records)
	return protocol.Data{Data: data}, err
}

func (f traceFormat) answerSimulate(request protocol.Request) (any, error) {
	var input struct {
		Data   []byte `json:"data"`
		Caches caches `json:"caches"`
	}
	if err := protocol.Unmarshal(request.Input, &input); err != nil {
		return nil, err
	}
	if err := input.Caches.check(); err != nil {
		return nil, err
	}
	records, err := f.read(input.Data)
	if err != nil {
		return nil, err
	}
	return map[string]counters{"counters": simulate(records, input.Caches)}, nil
}
