package cachegrind

import (
	"fmt"
	"regexp"
	"strconv"

	"profspec/second/protocol"
)

const (
	profileFormat = "cachegrind-out"
	maxEvents     = 64
	whiteSpace    = " \t\v\f"
)

// A profile is the document of a cachegrind.out file.
type profile struct {
	envelope
	Caches       *caches         `json:"caches"`
	Descriptions []protocol.Name `json:"descriptions"`
	Command      protocol.Name   `json:"command"`
	Events       []string        `json:"events"`
	Lines        []sourceLine    `json:"lines"`
	Summary      eventCounts     `json:"summary"`
}

// A place is a line of source.
type place struct {
	File     protocol.Name `json:"file"`
	Function protocol.Name `json:"function"`
	Line     uint32        `json:"line"`
}

type sourceLine struct {
	place
	Counts eventCounts `json:"counts"`
}

// eventCounts are counts by the name of their event. A missing one is 0.
type eventCounts map[string]count

// precedes gives the order of a document's lines (CG-OUT-BODY).
func (p place) precedes(other place) bool {
	if p.File != other.File {
		return p.File < other.File
	}
	if p.Function != other.Function {
		return p.Function < other.Function
	}
	return p.Line < other.Line
}

func (p profile) checkTotals() error {
	for _, event := range p.Events {
		var total count
		for _, l := range p.Lines {
			total = total.plus(l.Counts[event])
		}
		if total != p.Summary[event] {
			return protocol.Reject("CG-OUT-TOTALS", "the summary's %s, %v, is not the sum of the lines", event, p.Summary[event])
		}
	}
	return nil
}

var eventName = regexp.MustCompile(`^[!-~]+$`)

// checkEvents leaves the rule to its caller, since a reader and a writer name different ones.
func checkEvents(events []string) error {
	if len(events) < 1 || len(events) > maxEvents {
		return fmt.Errorf("there are %d events, expected 1 to %d", len(events), maxEvents)
	}
	seen := map[string]bool{}
	for _, event := range events {
		if !eventName.MatchString(event) {
			return fmt.Errorf("the event %q is not a word of printable ASCII", event)
		}
		if seen[event] {
			return fmt.Errorf("the event %q is named twice", event)
		}
		seen[event] = true
	}
	return nil
}

// describedCaches returns the caches of the first three descriptions, or nil if
// they are not those of I1, D1 and LL (CG-OUT-CACHES).
func describedCaches(descriptions []protocol.Name) *caches {
	if len(descriptions) < 3 {
		return nil
	}
	i1, isI1 := parseCacheDescription("I1", descriptions[0])
	d1, isD1 := parseCacheDescription("D1", descriptions[1])
	ll, isLL := parseCacheDescription("LL", descriptions[2])
	if !isI1 || !isD1 || !isLL {
		return nil
	}
	return &caches{I1: i1, D1: d1, LL: ll}
}

var cacheDescription = regexp.MustCompile(`^(..) cache: +([0-9]{1,10}) B, ([0-9]{1,10}) B, (?:direct-mapped|([0-9]{1,10})-way associative)$`)

func parseCacheDescription(name string, description protocol.Name) (geometry, bool) {
	match := cacheDescription.FindStringSubmatch(string(description))
	if match == nil || match[1] != name {
		return geometry{}, false
	}
	ways := match[4]
	if ways == "" {
		ways = "1"
	}
	size, sizeErr := strconv.ParseInt(match[2], 10, 32)
	lineSize, lineErr := strconv.ParseInt(match[3], 10, 32)
	assoc, assocErr := strconv.ParseInt(ways, 10, 32)
	described := geometry{Size: int32(size), Assoc: int32(assoc), LineSize: int32(lineSize)}
	return described, sizeErr == nil && lineErr == nil && assocErr == nil
}
