package cachegrind

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
)

var lackeyFormat = traceFormat{name: "lackey", allowsNotes: true, readRecords: readLackey, writeRecord: writeLackeyRecord}

const exactForm = `(I  | [LSM] )([0-9a-fA-F]{8,16}),([0-9]+)`

// The groups of each record's pattern are its kind, its address and its size.
var (
	exactLine      = regexp.MustCompile(`^` + exactForm + `$`)
	gluedEnding    = regexp.MustCompile(exactForm + `[ \t]*$`)
	typedLine      = regexp.MustCompile(`^[ \t]*([ILSM])[ \t]+([0-9a-fA-F]+),([0-9]+)[ \t]*$`)
	superblockLine = regexp.MustCompile(`^SB [0-9a-fA-F]{1,16}$`)
)

func readLackey(lines []line) ([]record, error) {
	if hasMessage(lines) {
		return readLog(lines)
	}
	return readTyped(lines)
}

// readTyped reads a trace that is not a log, so no line of it can be a program's output.
func readTyped(lines []line) ([]record, error) {
	var records []record
	for _, l := range lines {
		if isBlank(l.text) || superblockLine.MatchString(l.text) {
			continue
		}
		match := typedLine.FindStringSubmatch(l.text) // it includes the exact form (CG-LACKEY-TYPED)
		if match == nil {
			return nil, l.reject("CG-LACKEY-SYNTAX", "expected a record or a superblock line")
		}
		parsed, err := parseLackeyRecord(l, match)
		if err != nil {
			return nil, err
		}
		records = append(records, parsed)
	}
	return records, nil
}

func parseLackeyRecord(l line, match []string) (record, error) {
	return parseRecord(l, accessKind(strings.TrimSpace(match[1])), match[2], match[3], 10)
}

// writeLackeyRecord writes the exact form (CG-TRACE-WRITE).
func writeLackeyRecord(out *bytes.Buffer, r record) error {
	if r.Kind == fetch {
		fmt.Fprintf(out, "I  %08x,%d\n", r.Address, r.Size)
	} else {
		fmt.Fprintf(out, " %s %08x,%d\n", r.Kind, r.Address, r.Size)
	}
	return nil
}
