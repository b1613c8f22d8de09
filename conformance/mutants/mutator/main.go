// Command mutator prints every mechanical mutant of some Go packages, one to a line of JSON.
// It runs in the packages' module, and takes their folders.
package main

import (
	"encoding/json"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"log"
	"os"
	"path/filepath"
	"regexp"
)

// A mutant replaces the bytes of File from Start to End with New.
type mutant struct {
	File     string `json:"file"`
	Line     int    `json:"line"`
	Operator string `json:"operator"`
	Start    int    `json:"start"`
	End      int    `json:"end"`
	New      string `json:"new"`
}

// The arguments of these calls only word a message, which no case compares.
var wordsMessage = regexp.MustCompile(`(?i)reject|errorf`)

func main() {
	files := token.NewFileSet()
	config := types.Config{Importer: importer.ForCompiler(files, "source", nil)}
	output := json.NewEncoder(os.Stdout)
	for _, folder := range os.Args[1:] {
		syntax := parse(files, folder)
		info := &types.Info{Types: map[ast.Expr]types.TypeAndValue{}}
		must(config.Check(folder, files, syntax, info))
		for _, file := range syntax {
			name := files.Position(file.Pos()).Filename
			source := source{text: must(os.ReadFile(name)), files: files, info: info}
			ast.Inspect(file, func(node ast.Node) bool {
				if call, ok := node.(*ast.CallExpr); ok && wordsMessage.MatchString(source.of(call.Fun)) {
					return false
				}
				for _, each := range source.changes(node) {
					start, end := files.Position(each.node.Pos()), files.Position(each.node.End())
					must(0, output.Encode(mutant{name, start.Line, each.operator, start.Offset, end.Offset, each.new}))
				}
				return true
			})
		}
	}
}

func parse(files *token.FileSet, folder string) (syntax []*ast.File) {
	for _, name := range must(filepath.Glob(filepath.Join(folder, "*.go"))) {
		syntax = append(syntax, must(parser.ParseFile(files, name, nil, 0)))
	}
	return syntax
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
