package main

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
)

// A source is one parsed and typed file.
type source struct {
	text  []byte
	files *token.FileSet
	info  *types.Info
}

// A change puts new text in place of a node. The old text stays inside the new
// one, so that no variable becomes unused, which Go would refuse to compile.
type change struct {
	operator string
	node     ast.Node
	new      string
}

var (
	shiftedBound = map[token.Token]string{token.LSS: "<=", token.LEQ: "<", token.GTR: ">=", token.GEQ: ">"}
	otherSign    = map[string]string{"uint32": "int32", "uint64": "int64", "int32": "uint32", "int64": "uint64"}
	narrower     = map[string]string{"uint64": "uint32", "int64": "int32"}
)

func (s source) changes(node ast.Node) []change {
	switch node := node.(type) {
	case *ast.IfStmt:
		if s.of(node.Cond) != "err != nil" {
			return []change{{"drop a check", node.Cond, fmt.Sprintf("false && (%s)", s.of(node.Cond))}}
		}
	case *ast.KeyValueExpr:
		return s.lossesOfBits(node.Value)
	case *ast.BinaryExpr:
		switch node.Op {
		case token.LAND, token.LOR:
			return []change{s.withoutClause(node.Op, node.X), s.withoutClause(node.Op, node.Y)}
		case token.ADD, token.SUB, token.MUL:
			return s.lossesOfBits(node)
		case token.LSS, token.LEQ, token.GTR, token.GEQ, token.EQL, token.NEQ:
			return s.wrongComparisons(node)
		}
	}
	return nil
}

func (s source) withoutClause(operator token.Token, clause ast.Expr) change {
	neutral := map[token.Token]string{token.LAND: "(true || (%s))", token.LOR: "(false && (%s))"}
	return change{"drop a clause", clause, fmt.Sprintf(neutral[operator], s.of(clause))}
}

// lossesOfBits sends a 64-bit value through 32 bits, and through a double.
func (s source) lossesOfBits(value ast.Expr) []change {
	kind := s.integerKind(value)
	if narrower[kind] == "" {
		return nil
	}
	here := types.TypeString(s.info.TypeOf(value), func(p *types.Package) string {
		if p.Name() == "protocol" {
			return p.Name()
		}
		return ""
	})
	through := func(other string) string { return fmt.Sprintf("%s(%s(%s))", here, other, s.of(value)) }
	return []change{{"narrow", value, through(narrower[kind])}, {"go through a float", value, through("float64")}}
}

func (s source) wrongComparisons(node *ast.BinaryExpr) (changes []change) {
	left, right := s.of(node.X), s.of(node.Y)
	as := func(kind string) string { return fmt.Sprintf("%s(%s) %s %s(%s)", kind, left, node.Op, kind, right) }
	kind := s.integerKind(node.X)
	if bound, isOrder := shiftedBound[node.Op]; isOrder {
		changes = append(changes, change{"shift a bound", node, fmt.Sprintf("%s %s %s", left, bound, right)})
		if otherSign[kind] != "" {
			changes = append(changes, change{"change sign", node, as(otherSign[kind])})
		}
	}
	if narrower[kind] != "" && s.integerKind(node.Y) != "" {
		changes = append(changes, change{"narrow", node, as(narrower[kind])})
		changes = append(changes, change{"go through a float", node, as("float64")})
	}
	return changes
}

// integerKind is the name of an expression's underlying type, or "" for a constant.
func (s source) integerKind(expression ast.Expr) string {
	typed := s.info.Types[expression]
	if typed.Type == nil || typed.Value != nil {
		return ""
	}
	return typed.Type.Underlying().String()
}

func (s source) of(node ast.Node) string {
	return string(s.text[s.files.Position(node.Pos()).Offset:s.files.Position(node.End()).Offset])
}
