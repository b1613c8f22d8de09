package cachegrind

import (
	"bytes"
	"fmt"
	"strings"

	"profspec/second/protocol"
)

func encodeProfile(request protocol.Request) (any, error) {
	var p profile
	if err := request.Document(&p); err != nil {
		return nil, err
	}
	if err := p.checkSchema(); err != nil {
		return nil, err
	}
	if err := p.checkHeaderSurvives(); err != nil {
		return nil, err
	}
	if err := p.checkBodySurvives(); err != nil {
		return nil, err
	}
	if err := p.checkTotals(); err != nil {
		return nil, err
	}
	var out bytes.Buffer
	p.writeHeader(&out)
	p.writeBody(&out)
	return protocol.Data{Data: out.Bytes()}, nil
}

func (p profile) checkSchema() error {
	if p.Lines == nil {
		return missingKey("lines")
	}
	for _, l := range p.Lines {
		if l.Counts == nil {
			return missingKey("counts")
		}
	}
	return p.envelope.checkSchema(profileFormat)
}

// loss rejects a document that would not be read back as given.
func loss(format string, args ...any) error {
	return protocol.Reject("CG-OUT-LOSS", format, args...)
}

func (p profile) checkHeaderSurvives() error {
	if p.Caches == nil && describedCaches(p.Descriptions) != nil {
		return loss("the first three descriptions would be read as caches")
	}
	if c := p.Caches; c != nil && (c.I1.hasNegative() || c.D1.hasNegative() || c.LL.hasNegative()) {
		return loss("a cache with a negative number would be read as a description")
	}
	for _, description := range p.Descriptions {
		if !survivesInHeader(description) {
			return loss("the description %q has a line end or outer white space", description)
		}
	}
	if !survivesInHeader(p.Command) {
		return loss("the command %q has a line end or outer white space", p.Command)
	}
	if err := checkEvents(p.Events); err != nil {
		return loss("%v", err)
	}
	return nil
}

func (p profile) checkBodySurvives() error {
	for i, l := range p.Lines {
		if !survivesInBody(l.File) {
			return loss("the file %q has a line end or ends in white space", l.File)
		}
		if !survivesInBody(l.Function) {
			return loss("the function %q has a line end or ends in white space", l.Function)
		}
		if i > 0 && !p.Lines[i-1].precedes(l.place) {
			return loss("item %d of lines repeats a place or is out of order", i)
		}
		if !l.Counts.areAllOf(p.Events) {
			return loss("item %d of lines counts an event that is not listed", i)
		}
	}
	if !p.Summary.areAllOf(p.Events) {
		return loss("the summary counts an event that is not listed")
	}
	return nil
}

func (g geometry) hasNegative() bool {
	return g.Size < 0 || g.Assoc < 0 || g.LineSize < 0
}

func survivesInHeader(name protocol.Name) bool {
	text := string(name)
	return !strings.ContainsAny(text, "\r\n") && text == strings.Trim(text, whiteSpace)
}

func survivesInBody(name protocol.Name) bool {
	text := string(name)
	return !strings.ContainsAny(text, "\r\n") && text == strings.TrimRight(text, whiteSpace)
}

// areAllOf tells whether every count is of one of events, which has no repeats.
func (c eventCounts) areAllOf(events []string) bool {
	numListed := 0
	for _, event := range events {
		if _, ok := c[event]; ok {
			numListed++
		}
	}
	return numListed == len(c)
}

func (p profile) writeHeader(out *bytes.Buffer) {
	if p.Caches != nil {
		writeCacheDescription(out, "I1", p.Caches.I1)
		writeCacheDescription(out, "D1", p.Caches.D1)
		writeCacheDescription(out, "LL", p.Caches.LL)
	}
	for _, description := range p.Descriptions {
		fmt.Fprintf(out, "desc: %s\n", description)
	}
	fmt.Fprintf(out, "cmd: %s\n", p.Command)
	fmt.Fprintf(out, "events: %s\n", strings.Join(p.Events, " "))
}

func writeCacheDescription(out *bytes.Buffer, name string, g geometry) {
	ways := "direct-mapped"
	if g.Assoc != 1 {
		ways = fmt.Sprintf("%d-way associative", g.Assoc)
	}
	fmt.Fprintf(out, "desc: %s cache:         %d B, %d B, %s\n", name, g.Size, g.LineSize, ways)
}

func (p profile) writeBody(out *bytes.Buffer) {
	for i, l := range p.Lines {
		isNewFile := i == 0 || l.File != p.Lines[i-1].File
		if isNewFile {
			fmt.Fprintf(out, "fl=%s\n", l.File)
		}
		// A reader forgets the function at each fl= (CG-OUT-BODY).
		if isNewFile || l.Function != p.Lines[i-1].Function {
			fmt.Fprintf(out, "fn=%s\n", l.Function)
		}
		fmt.Fprint(out, l.Line)
		writeCounts(out, l.Counts, p.Events)
	}
	out.WriteString("summary:")
	writeCounts(out, p.Summary, p.Events)
}

func writeCounts(out *bytes.Buffer, counts eventCounts, events []string) {
	for _, event := range events {
		fmt.Fprintf(out, " %v", counts[event])
	}
	out.WriteByte('\n')
}
