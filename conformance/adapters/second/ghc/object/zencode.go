package object

import (
	"fmt"
	"strconv"
	"strings"
)

var zEscapes = map[rune]string{
	'(': "ZL", ')': "ZR", '[': "ZM", ']': "ZN", ':': "ZC", 'Z': "ZZ",
	'z': "zz", '&': "za", '|': "zb", '^': "zc", '$': "zd", '=': "ze", '>': "zg", '#': "zh", '.': "zi",
	'<': "zl", '-': "zm", '!': "zn", '+': "zp", '\'': "zq", '\\': "zr", '/': "zs", '*': "zt", '_': "zu", '%': "zv",
}

// ZEncode turns a Haskell name into part of a symbol (GHC-Z-TUPLE, GHC-Z-ENCODE).
func ZEncode(name string) string {
	if name == "()" {
		return "Z0T"
	}
	if arity, ok := tupleArity(name, "(", ")"); ok {
		return fmt.Sprintf("Z%dT", arity)
	}
	if arity, ok := tupleArity(name, "(#", "#)"); ok {
		return fmt.Sprintf("Z%dH", arity)
	}
	var encoded strings.Builder
	for offset, c := range name {
		encoded.WriteString(zEncodeCodePoint(c, offset == 0))
	}
	return encoded.String()
}

// tupleArity tells whether name starts with only commas between the two brackets.
func tupleArity(name, opening, closing string) (arity int, ok bool) {
	if !strings.HasPrefix(name, opening) {
		return 0, false
	}
	inside := name[len(opening):]
	rest := strings.TrimLeft(inside, ",")
	return len(inside) - len(rest) + 1, strings.HasPrefix(rest, closing)
}

func zEncodeCodePoint(c rune, isFirst bool) string {
	if escape, ok := zEscapes[c]; ok {
		return escape
	}
	if 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' && !isFirst {
		return string(c)
	}
	number := strconv.FormatInt(int64(c), 16)
	if number[0] > '9' {
		number = "0" + number
	}
	return "z" + number + "U"
}
