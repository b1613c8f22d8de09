package replay

import (
	"strconv"
	"strings"

	"profspec/second/hotspot/jvm"
	"profspec/second/hotspot/names"
)

const maxOrigSize = 4096

// A profileLine is a ciMethodData line, taken apart.
type profileLine struct {
	method         names.Method
	state          State
	count          int32
	orig           []byte
	data           []byte // the cells, stored in the layout's size and byte order
	classes        []listEntry
	hasMethodsList bool
	methods        []listEntry
}

// parseProfileLine rejects only under HS-REPLAY-SYNTAX.
func parseProfileLine(text string, layout jvm.Layout) (*profileLine, error) {
	text = strings.ReplaceAll(text, "\t", " ")
	words := splitWords(text)[1:]
	stateIndex := findState(words)
	if stateIndex < 0 {
		return nil, badSyntax("the line has no state, count and orig")
	}
	method, err := parseMethod(textOf(text, words[:stateIndex]))
	if err != nil {
		return nil, err
	}
	line := &profileLine{method: method}
	s := &scanner{words[stateIndex:]}
	if err := line.scanStateAndCount(s); err != nil {
		return nil, err
	}
	if err := line.scanOrig(s); err != nil {
		return nil, err
	}
	if err := line.scanCells(s, layout); err != nil {
		return nil, err
	}
	if err := line.scanLists(s, text); err != nil {
		return nil, err
	}
	return line, nil
}

// findState returns the index of STATE, which ends the method's names, or -1.
func findState(words []word) int {
	for i := 0; i+3 < len(words); i++ {
		if words[i+2].text == "orig" && isNumber(words[i].text) &&
			isNumber(strings.TrimPrefix(words[i+1].text, "-")) && isNumber(words[i+3].text) {
			return i
		}
	}
	return -1
}

func parseMethod(text string) (names.Method, error) {
	method, ok := names.SplitMethod(text)
	if !ok {
		return names.Method{}, badSyntax("%q is not a holder, a name and a descriptor", text)
	}
	return method.Unescaped(), nil
}

func (l *profileLine) scanStateAndCount(s *scanner) error {
	stateText, countText := s.next(), s.next()
	state, ok := parseNumber(stateText)
	if !ok || state > uint64(mature) {
		return badSyntax("the state is %s, not 0 to 2", stateText)
	}
	count, err := strconv.ParseInt(countText, 10, 32)
	if err != nil {
		return badSyntax("the count %s does not fit an s4", countText)
	}
	l.state, l.count = State(state), int32(count)
	return nil
}

func (l *profileLine) scanOrig(s *scanner) error {
	size, err := s.numberAfter("orig")
	if err != nil {
		return err
	}
	if size > maxOrigSize {
		return badSyntax("orig has %d bytes, above %d", size, maxOrigSize)
	}
	l.orig = make([]byte, size)
	for i := range l.orig {
		text := s.next()
		value, err := strconv.ParseUint(text, 10, 8)
		if err != nil || len(text) > 3 {
			return badSyntax("found %q in place of byte %d of orig", text, i)
		}
		l.orig[i] = byte(value)
	}
	return nil
}

func (l *profileLine) scanCells(s *scanner, layout jvm.Layout) error {
	numCells, err := s.numberAfter("data")
	if err != nil {
		return err
	}
	for i := uint64(0); i < numCells; i++ {
		text := s.next()
		cell, ok := parseCell(text)
		if !ok {
			return badSyntax("found %q in place of cell %d", text, i)
		}
		if !layout.Fits(cell) {
			return badSyntax("cell %d is %s, which does not fit %d bytes", i, text, layout.CellSize)
		}
		l.data = layout.AppendCell(l.data, cell)
	}
	return nil
}

func parseCell(text string) (uint64, bool) {
	if !strings.HasPrefix(text, "0x") && !strings.HasPrefix(text, "0X") {
		return 0, false
	}
	digits := text[2:]
	cell, err := strconv.ParseUint(digits, 16, 64)
	return cell, err == nil && len(digits) <= 16
}

func (l *profileLine) scanLists(s *scanner, text string) error {
	numClasses, err := s.numberAfter("oops")
	if err != nil {
		return err
	}
	start := findMethodsList(s.words)
	l.hasMethodsList = start < len(s.words)
	if l.classes, err = parseClasses(text, s.words[:start], numClasses); err != nil {
		return err
	}
	if !l.hasMethodsList {
		if len(l.orig) < minLongOrigSize {
			return badSyntax("a line with a short orig has no methods list")
		}
		return nil
	}
	s.words = s.words[start:]
	numMethods, err := s.numberAfter("methods")
	if err != nil {
		return err
	}
	l.methods, err = parseMethods(text, s.words, numMethods)
	return err
}

// findMethodsList returns the index of the word methods that starts the list, or len(words).
func findMethodsList(words []word) int {
	for i := len(words) - 2; i >= 0; i-- {
		if words[i].text == "methods" && isNumber(words[i+1].text) &&
			(i+2 == len(words) || isNumber(words[i+2].text[:1])) {
			return i
		}
	}
	return len(words)
}
