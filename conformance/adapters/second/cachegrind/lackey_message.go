package cachegrind

import (
	"regexp"
	"strconv"
	"strings"
)

const stampAndPID = `(?:[0-9:.]+ )?([0-9]+)`

var (
	userMessage  = regexp.MustCompile(`^==` + stampAndPID + `==(?: (.*))?$`)
	debugMessage = regexp.MustCompile(`^--` + stampAndPID + `--(?: |$)`)
	countText    = regexp.MustCompile(`^guest instrs: +([0-9][0-9,]{0,26})$`)
)

// A message is a line of Valgrind's own.
type message struct {
	isDebug bool // it begins with --, and its pid and text do not matter
	pid     string
	text    string
}

func matchMessage(text string) (message, bool) {
	if match := userMessage.FindStringSubmatch(text); match != nil {
		return message{pid: match[1], text: strings.Trim(match[2], blanks)}, true
	}
	return message{isDebug: true}, debugMessage.MatchString(text)
}

func hasMessage(lines []line) bool {
	for _, l := range lines {
		if _, ok := matchMessage(l.text); ok {
			return true
		}
	}
	return false
}

func (m message) isBanner() bool {
	return strings.HasPrefix(m.text, "Lackey, ")
}

// count returns the number of instructions that the message reports, if it does.
func (m message) count() (uint64, bool) {
	match := countText.FindStringSubmatch(m.text)
	if match == nil {
		return 0, false
	}
	// A number out of range gives the largest uint64, which no trace reaches either.
	count, _ := strconv.ParseUint(strings.ReplaceAll(match[1], ",", ""), 10, 64)
	return count, true
}
