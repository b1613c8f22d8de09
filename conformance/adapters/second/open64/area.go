// Package open64 reads, writes, identifies and merges Open64's feedback files,
// and models how the runtimes fill their records.
package open64

import (
	"encoding/json"

	"profspec/second/protocol"
)

const formatName = "open64"

// Area claims every variant, table and operation of the chapter.
var Area = protocol.Area{
	Identify: identify,
	Formats: []protocol.Format{{
		Name:       formatName,
		Identified: true,
		Operations: map[string]protocol.Handler{
			"decode":     withVariant(answerDecode),
			"encode":     withVariant(answerEncode),
			"lookup":     withVariant(answerLookup),
			"merge":      withVariant(answerMerge),
			"fill-value": withVariant(answerFillValue),
			"fill-top":   withVariant(answerFillTop),
		},
	}},
}

func withVariant(answer func(protocol.Request, variant) (any, error)) protocol.Handler {
	return func(request protocol.Request) (any, error) {
		v, err := parseVariant(request.Variant)
		if err != nil {
			return nil, err
		}
		return answer(request, v)
	}
}

func answerDecode(request protocol.Request, v variant) (any, error) {
	data, err := request.Data()
	if err != nil {
		return nil, err
	}
	return decode(data, v)
}

func answerEncode(request protocol.Request, v variant) (any, error) {
	var text json.RawMessage
	if err := request.Document(&text); err != nil {
		return nil, err
	}
	document, err := parseDocument(text)
	if err != nil {
		return nil, err
	}
	data, err := encode(document, v)
	return protocol.Data{Data: data}, err
}

func answerLookup(request protocol.Request, v variant) (any, error) {
	var input struct {
		Data  []byte          `json:"data"`
		Names []protocol.Name `json:"names"`
	}
	if err := protocol.Unmarshal(request.Input, &input); err != nil {
		return nil, err
	}
	document, err := decode(input.Data, v)
	if err != nil {
		return nil, err
	}
	return map[string][]*int{"indices": lookup(document.Units, input.Names)}, nil
}

func answerMerge(request protocol.Request, v variant) (any, error) {
	var input struct {
		Files [][]byte `json:"files"`
	}
	if err := protocol.Unmarshal(request.Input, &input); err != nil {
		return nil, err
	}
	if len(input.Files) == 0 {
		return nil, protocol.Reject("DOC-SCHEMA", "there are no files to merge")
	}
	var files []*Document
	for _, data := range input.Files {
		file, err := decode(data, v)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return merge(files, v)
}

func answerFillValue(request protocol.Request, v variant) (any, error) {
	var input struct {
		Hits []hits[protocol.Int64] `json:"hits"`
	}
	if err := protocol.Unmarshal(request.Input, &input); err != nil {
		return nil, err
	}
	return fillValue(input.Hits, v), nil
}

func answerFillTop(request protocol.Request, v variant) (any, error) {
	var input struct {
		Table   string                  `json:"table"`
		Runtime string                  `json:"runtime"`
		Site    uint32                  `json:"site"`
		Hits    []hits[protocol.Uint64] `json:"hits"`
	}
	if err := protocol.Unmarshal(request.Input, &input); err != nil {
		return nil, err
	}
	filler := topFiller{
		site:       input.Site,
		strides:    input.Table == "stride",
		movesFully: input.Runtime == "libinstr2",
		narrow:     v.build == sl,
	}
	for _, run := range input.Hits {
		filler.feed(run.value, run.times)
	}
	return filler.record, nil
}

// hits are executions of a site in a row, all with one value.
type hits[V any] struct {
	value V
	times uint32
}

func (h *hits[V]) UnmarshalJSON(text []byte) error {
	return json.Unmarshal(text, &[]any{&h.value, &h.times})
}
