package cachegrind

import (
	"bytes"
	"fmt"
	"regexp"

	"profspec/second/protocol"
)

const dinRecordSize = 4

var (
	dinFormat  = traceFormat{name: "din", readRecords: readDin, writeRecord: writeDinRecord}
	xdinFormat = traceFormat{name: "xdin", readRecords: readXdin, writeRecord: writeXdinRecord}
)

const (
	dineroNumber = `(?:0[xX])?([0-9a-fA-F]+)`
	dineroRemark = `([ \t].*)?$`
)

// The last group of each pattern is the remark, which is ignored.
var (
	dinLine  = regexp.MustCompile(`^[ \t]*(?:0[xX])?0*([0-5])[ \t]+` + dineroNumber + dineroRemark)
	xdinLine = regexp.MustCompile(`^[ \t]*([rwimcvRWIMCV])[ \t]+` + dineroNumber + `[ \t]+` + dineroNumber + dineroRemark)
)

func readDin(lines []line) ([]record, error) {
	return readDinero(lines, parseDinRecord)
}

func readXdin(lines []line) ([]record, error) {
	return readDinero(lines, parseXdinRecord)
}

func readDinero(lines []line, parse func(line) (record, error)) ([]record, error) {
	var records []record
	for _, l := range lines {
		if isBlank(l.text) {
			continue
		}
		parsed, err := parse(l)
		if err != nil {
			return nil, err
		}
		records = append(records, parsed)
	}
	return records, nil
}

// parseDinRecord reads a label and an address, which it aligns (CG-DIN-RECORD).
func parseDinRecord(l line) (record, error) {
	match := dinLine.FindStringSubmatch(l.text)
	if match == nil {
		return record{}, l.reject("CG-DINERO-SYNTAX", "expected a label from 0 to 5 and an address")
	}
	var kind accessKind
	switch match[1] {
	case "0", "3":
		kind = load
	case "1":
		kind = store
	case "2":
		kind = fetch
	default:
		return record{}, l.reject("CG-DINERO-CONTROL", "the model has no copy-back or invalidation")
	}
	address, err := parseAddress(l, match[2])
	return record{Kind: kind, Address: address - address%dinRecordSize, Size: dinRecordSize}, err
}

// parseXdinRecord reads a letter, an address and a hexadecimal size (CG-XDIN-RECORD).
func parseXdinRecord(l line) (record, error) {
	match := xdinLine.FindStringSubmatch(l.text)
	if match == nil {
		return record{}, l.reject("CG-DINERO-SYNTAX", "expected one of the letters rwimcv, an address and a size")
	}
	var kind accessKind
	switch match[1] {
	case "r", "R", "m", "M": // m is for miscellaneous, and not for modify
		kind = load
	case "w", "W":
		kind = store
	case "i", "I":
		kind = fetch
	default:
		return record{}, l.reject("CG-DINERO-CONTROL", "the model has no copy-back or invalidation")
	}
	return parseRecord(l, kind, match[2], match[3], 16)
}

var (
	dinLabels   = map[accessKind]int{load: 0, store: 1, fetch: 2}
	xdinLetters = map[accessKind]rune{load: 'r', store: 'w', fetch: 'i'}
)

func writeDinRecord(out *bytes.Buffer, r record) error {
	switch {
	case r.Kind == modify:
		return protocol.Reject("CG-TRACE-LOSS", "din cannot hold the modify at %#x", r.Address)
	case r.Size != dinRecordSize:
		return protocol.Reject("CG-TRACE-LOSS", "din cannot hold the size %d at %#x", r.Size, r.Address)
	case r.Address%dinRecordSize != 0:
		return protocol.Reject("CG-TRACE-LOSS", "din cannot hold the unaligned address %#x", r.Address)
	}
	fmt.Fprintf(out, "%d %x\n", dinLabels[r.Kind], r.Address)
	return nil
}

func writeXdinRecord(out *bytes.Buffer, r record) error {
	if r.Kind == modify {
		return protocol.Reject("CG-TRACE-LOSS", "extended din cannot hold the modify at %#x", r.Address)
	}
	fmt.Fprintf(out, "%c %x %x\n", xdinLetters[r.Kind], r.Address, r.Size)
	return nil
}
