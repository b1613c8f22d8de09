package replay

import (
	"strconv"
	"strings"

	"profspec/second/protocol"
)

// A word knows its place in its line, since the spaces in a name have to be kept.
type word struct {
	text  string
	start int
}

func (w word) end() int { return w.start + len(w.text) }

func splitWords(line string) []word {
	var words []word
	start := 0
	for _, piece := range strings.Split(line, " ") {
		if piece != "" {
			words = append(words, word{piece, start})
		}
		start += len(piece) + 1
	}
	return words
}

// textOf returns the stretch of line that words cover.
func textOf(line string, words []word) string {
	if len(words) == 0 {
		return ""
	}
	return line[words[0].start:words[len(words)-1].end()]
}

// parseNumber reads a word of 1 to 10 decimal digits.
func parseNumber(text string) (uint64, bool) {
	if len(text) > 10 {
		return 0, false
	}
	number, err := strconv.ParseUint(text, 10, 64)
	return number, err == nil
}

func isNumber(text string) bool {
	_, ok := parseNumber(text)
	return ok
}

// A scanner holds the words of a line that have not been read yet.
type scanner struct {
	words []word
}

// next returns "" at the end of the line.
func (s *scanner) next() string {
	if len(s.words) == 0 {
		return ""
	}
	text := s.words[0].text
	s.words = s.words[1:]
	return text
}

// numberAfter reads a keyword and the number of items that follow it.
func (s *scanner) numberAfter(keyword string) (uint64, error) {
	if found := s.next(); found != keyword {
		return 0, badSyntax("found %q in place of %s", found, keyword)
	}
	text := s.next()
	number, ok := parseNumber(text)
	if !ok {
		return 0, badSyntax("found %q in place of the number after %s", text, keyword)
	}
	return number, nil
}

func badSyntax(format string, args ...any) error {
	return protocol.Reject("HS-REPLAY-SYNTAX", format, args...)
}
