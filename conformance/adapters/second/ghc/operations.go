package ghc

import (
	"encoding/json"

	"profspec/second/ghc/core"
	"profspec/second/ghc/object"
	"profspec/second/ghc/record"
	"profspec/second/ghc/script"
	"profspec/second/ghc/target"
	"profspec/second/ghc/tree"
	"profspec/second/protocol"
)

func emitHeader(request protocol.Request) (any, error) {
	var history record.HeaderHistory
	if err := json.Unmarshal(request.Input, &history); err != nil {
		return nil, err
	}
	return record.EmitHeader(targetOrDefault(request), history)
}

func zEncode(request protocol.Request) (any, error) {
	var input struct {
		Names []string `json:"names"`
	}
	if err := json.Unmarshal(request.Input, &input); err != nil {
		return nil, err
	}
	encoded := make([]string, len(input.Names))
	for i, name := range input.Names {
		encoded[i] = object.ZEncode(name)
	}
	return map[string][]string{"encoded": encoded}, nil
}

func runStacks(request protocol.Request) (any, error) {
	input := struct {
		Script string          `json:"script"`
		Report tree.ReportKind `json:"report"`
	}{Report: tree.Pruned}
	if err := json.Unmarshal(request.Input, &input); err != nil {
		return nil, err
	}
	return script.Run(targetOrDefault(request), input.Script, input.Report)
}

func runReport(request protocol.Request) (any, error) {
	input := struct {
		Data   []byte          `json:"data"`
		Report tree.ReportKind `json:"report"`
	}{Report: tree.Pruned}
	if err := json.Unmarshal(request.Input, &input); err != nil {
		return nil, err
	}
	profile, err := tree.Read(target.Named(request.Variant), input.Data)
	if err != nil {
		return nil, err
	}
	return profile.RunReport(input.Report), nil
}

func jsonReport(request protocol.Request) (any, error) {
	profile, err := readTree(request)
	if err != nil {
		return nil, err
	}
	return profile.RunJSONReport(), nil
}

func recoverCore(request protocol.Request) (any, error) {
	var input struct {
		Data       []byte `json:"data"`
		Executable []byte `json:"executable"`
	}
	if err := json.Unmarshal(request.Input, &input); err != nil {
		return nil, err
	}
	return core.Recover(target.Named(request.Variant), input.Data, input.Executable)
}
