// Package names splits, escapes and spells the names of classes and methods.
package names

import (
	"regexp"
	"strings"
)

const (
	maxPieces   = 256
	typePattern = `\[*(?:[BCDFIJSZ]|L[^;]+;)`
)

var (
	fieldType  = regexp.MustCompile(typePattern)
	descriptor = regexp.MustCompile(`^\(((?:` + typePattern + `)*)\)(?:V|` + typePattern + `)$`)
)

// A Method is the three names of a method.
type Method struct {
	Holder, Name, Descriptor string
}

// String joins the names as a document does for a method pointer.
func (m Method) String() string { return m.Holder + " " + m.Name + " " + m.Descriptor }

// IsValid tells whether a replay line can hold the method.
func (m Method) IsValid() bool {
	return m.Holder != "" && m.Name != "" && descriptor.MatchString(m.Descriptor)
}

// IsHiddenClassStart tells whether word starts the way to find a hidden class.
func IsHiddenClassStart(word string) bool { return word == "@bci" || word == "@cpi" }

// SplitMethod follows the steps of HS-REPLAY-NAMES. It leaves escapes as they are.
func SplitMethod(text string) (Method, bool) {
	pieces := strings.SplitN(strings.Trim(text, " "), " ", maxPieces+1)
	if len(pieces) > maxPieces {
		return Method{}, false
	}
	descriptorStart := len(pieces) - 1
	for descriptorStart >= 2 && !descriptor.MatchString(strings.Join(pieces[descriptorStart:], " ")) {
		descriptorStart--
	}
	if descriptorStart < 2 {
		return Method{}, false
	}
	nameStart := holderLength(pieces[:descriptorStart])
	method := Method{
		Holder:     strings.Join(pieces[:nameStart], " "),
		Name:       strings.Join(pieces[nameStart:descriptorStart], " "),
		Descriptor: strings.Join(pieces[descriptorStart:], " "),
	}
	return method, method.Holder != "" && method.Name != ""
}

// holderLength is the number of pieces in the holder, or 0 if it has no end.
func holderLength(pieces []string) int {
	if IsHiddenClassStart(pieces[0]) {
		for i, piece := range pieces {
			if piece == ";" {
				return i + 1
			}
		}
		return 0
	}
	last := len(pieces) - 1
	if pieces[last] == "<init>" || pieces[last] == "<clinit>" {
		return last
	}
	for i := last - 1; i >= 0; i-- {
		if strings.Contains(pieces[i], "/") {
			return i + 1
		}
	}
	return 1
}

// CutMethod finds any valid method whose String is text. That is all a writer
// needs for a method pointer, since a reader joins the three names again.
func CutMethod(text string) (Method, bool) {
	if text == "" {
		return Method{}, false
	}
	holderEnd := 1 + strings.IndexByte(text[1:], ' ')
	for i := len(text) - 1; i > holderEnd; i-- {
		if text[i] != ' ' {
			continue
		}
		if method := (Method{text[:holderEnd], text[holderEnd+1 : i], text[i+1:]}); method.IsValid() {
			return method, true
		}
	}
	return Method{}, false
}
