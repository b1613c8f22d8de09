package script

import (
	"fmt"
	"strconv"
	"strings"

	"profspec/second/ghc/document"
	"profspec/second/ghc/tree"
	"profspec/second/protocol"
)

// The limits of GHC-LIMIT.
const (
	maxCostCentres = 255
	maxSteps       = 100_000
	maxStacks      = 200_000
)

const (
	maxSlotDigits   = 3
	maxAmountDigits = 18
)

// A program is a script, with its declarations set apart from its steps.
type program struct {
	declared []*tree.CostCentre
	byLabel  map[string]*tree.CostCentre
	steps    []line
}

// A line is one that is not skipped.
type line struct {
	number    int
	keyword   string
	arguments []string
}

func parse(text string) (*program, error) {
	p := &program{byLabel: map[string]*tree.CostCentre{}}
	for i, content := range strings.Split(text, "\n") {
		tokens := strings.FieldsFunc(content, isSpace)
		if len(tokens) == 0 || strings.HasPrefix(tokens[0], "#") {
			continue
		}
		l := line{number: i + 1, keyword: tokens[0], arguments: tokens[1:]}
		if l.keyword != "cc" && l.keyword != "caf" {
			p.steps = append(p.steps, l)
		} else if err := p.declare(l); err != nil {
			return nil, err
		}
	}
	if len(p.steps) > maxSteps {
		return nil, protocol.Reject("GHC-LIMIT", "the script has more than %d steps", maxSteps)
	}
	return p, nil
}

// isSpace is narrower than unicode.IsSpace: U+00A0 is part of a token.
func isSpace(c rune) bool {
	return c == ' ' || c == '\t' || c == '\r' || c == '\v' || c == '\f'
}

func (p *program) declare(l line) error {
	if err := l.expectArguments(1); err != nil {
		return err
	}
	label := l.arguments[0]
	switch {
	case strings.ContainsRune(label, 0):
		return l.reject("the label holds U+0000")
	case label == "MAIN":
		return l.reject("MAIN cannot be declared")
	case p.byLabel[label] != nil:
		return l.reject("%q is declared twice", label)
	case len(label) > document.MaxString:
		return protocol.Reject("GHC-LIMIT", "line %d: the label has more than %d bytes", l.number, document.MaxString)
	case len(p.declared) == maxCostCentres:
		return protocol.Reject("GHC-LIMIT", "the script has more than %d cost centres", maxCostCentres)
	}
	centre := &tree.CostCentre{Label: protocol.Name(label), IsCAF: l.keyword == "caf"}
	p.declared = append(p.declared, centre)
	p.byLabel[label] = centre
	return nil
}

func (l line) reject(format string, args ...any) error {
	return protocol.Reject("GHC-SCRIPT", "line %d: %s", l.number, fmt.Sprintf(format, args...))
}

func (l line) expectArguments(count int) error {
	if len(l.arguments) != count {
		return l.reject("%s takes %d arguments, not %d", l.keyword, count, len(l.arguments))
	}
	return nil
}

// flag reads the argument at index as 0 or 1.
func (l line) flag(index int) (bool, error) {
	token := l.arguments[index]
	if token != "0" && token != "1" {
		return false, l.reject("%q is neither 0 nor 1", token)
	}
	return token == "1", nil
}

// decimal reads the line's only argument as a number.
func (l line) decimal(maxDigits int) (uint64, error) {
	if err := l.expectArguments(1); err != nil {
		return 0, err
	}
	token := l.arguments[0]
	number, err := strconv.ParseUint(token, 10, 64)
	if err != nil || len(token) > maxDigits {
		return 0, l.reject("%q is not 1 to %d digits", token, maxDigits)
	}
	return number, nil
}
