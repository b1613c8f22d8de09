package cachegrind

import (
	"fmt"
	"strings"

	"profspec/second/protocol"
)

const (
	blanks        = " \t"
	byteOrderMark = "\xef\xbb\xbf"
)

// A line is one of a text file, without its line end.
type line struct {
	number  int
	text    string
	isEnded bool // false if the input stops inside it
}

// splitLines ends a line at LF, CRLF, CR or the end of the text.
func splitLines(text string) []line {
	var lines []line
	for text != "" {
		end := strings.IndexAny(text, "\r\n")
		if end < 0 {
			return append(lines, line{number: len(lines) + 1, text: text})
		}
		lines = append(lines, line{number: len(lines) + 1, text: text[:end], isEnded: true})
		if strings.HasPrefix(text[end:], "\r\n") {
			end++
		}
		text = text[end+1:]
	}
	return lines
}

// reject blames the line, and shows how it starts.
func (l line) reject(rule, format string, args ...any) error {
	return protocol.Reject(rule, "line %d, %.60q: %s", l.number, l.text, fmt.Sprintf(format, args...))
}

func isBlank(text string) bool {
	return strings.TrimLeft(text, blanks) == ""
}

func isDecimal(text string) bool {
	return text != "" && strings.TrimLeft(text, "0123456789") == ""
}
