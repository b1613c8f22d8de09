package cachegrind

import (
	"sort"
	"strconv"
	"strings"

	"profspec/second/protocol"
)

const (
	unspecifiedFunction = "<unspecified>"
	maxLineNumberDigits = 10
)

func decodeProfile(request protocol.Request) (any, error) {
	data, err := request.Data()
	if err != nil {
		return nil, err
	}
	return readProfile(data)
}

func readProfile(data []byte) (profile, error) {
	p := profile{envelope: envelope{Format: profileFormat}}
	rest, err := p.readHeader(profileLines(data))
	if err != nil {
		return profile{}, err
	}
	body, summary, err := cutSummary(rest)
	if err != nil {
		return profile{}, err
	}
	if p.Lines, err = readBody(body, p.Events); err != nil {
		return profile{}, err
	}
	totals := splitWords(strings.TrimPrefix(summary.text, "summary:"))
	if p.Summary, err = parseCounts(summary, totals, p.Events); err != nil {
		return profile{}, err
	}
	return p, p.checkTotals()
}

// profileLines returns the lines that say something, without white space at their ends.
func profileLines(data []byte) []line {
	var lines []line
	for _, l := range splitLines(strings.TrimPrefix(string(data), byteOrderMark)) {
		l.text = strings.TrimRight(l.text, whiteSpace)
		if l.text != "" && l.text[0] != '#' {
			lines = append(lines, l)
		}
	}
	return lines
}

func splitWords(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(whiteSpace, r) })
}

// readHeader reads up to the events: line, and returns the lines after it.
func (p *profile) readHeader(lines []line) ([]line, error) {
	p.Descriptions = []protocol.Name{}
	for len(lines) > 0 && strings.HasPrefix(lines[0].text, "desc:") {
		description := strings.Trim(strings.TrimPrefix(lines[0].text, "desc:"), whiteSpace)
		p.Descriptions = append(p.Descriptions, protocol.Name(description))
		lines = lines[1:]
	}
	if p.Caches = describedCaches(p.Descriptions); p.Caches != nil {
		p.Descriptions = p.Descriptions[3:]
	}

	if len(lines) == 0 || !strings.HasPrefix(lines[0].text, "cmd:") {
		return nil, protocol.Reject("CG-OUT-HEADER", "no cmd: line follows the descriptions")
	}
	command := []string{strings.TrimPrefix(lines[0].text, "cmd:")}
	for lines = lines[1:]; len(lines) > 0 && !strings.HasPrefix(lines[0].text, "events:"); lines = lines[1:] {
		command = append(command, lines[0].text)
	}
	p.Command = protocol.Name(strings.Trim(strings.Join(command, "\n"), whiteSpace+"\n"))

	if len(lines) == 0 {
		return nil, protocol.Reject("CG-OUT-HEADER", "no events: line follows the command")
	}
	p.Events = splitWords(strings.TrimPrefix(lines[0].text, "events:"))
	if err := checkEvents(p.Events); err != nil {
		return nil, lines[0].reject("CG-OUT-HEADER", "%v", err)
	}
	return lines[1:], nil
}

func cutSummary(lines []line) (body []line, summary line, err error) {
	for i, l := range lines {
		if !strings.HasPrefix(l.text, "summary:") {
			continue
		}
		if i != len(lines)-1 {
			return nil, line{}, lines[i+1].reject("CG-OUT-SUMMARY", "nothing may follow the summary")
		}
		return lines[:i], l, nil
	}
	return nil, line{}, protocol.Reject("CG-OUT-SUMMARY", "the file has no summary: line")
}

// A bodyReader adds up count lines by place (CG-OUT-BODY).
type bodyReader struct {
	events  []string
	hasFile bool
	current place
	sums    map[place]eventCounts
}

func readBody(lines []line, events []string) ([]sourceLine, error) {
	r := bodyReader{events: events, sums: map[place]eventCounts{}}
	for _, l := range lines {
		switch {
		case strings.HasPrefix(l.text, "fl="):
			r.hasFile = true
			r.current.File = protocol.Name(strings.TrimPrefix(l.text, "fl="))
			r.current.Function = unspecifiedFunction
		case strings.HasPrefix(l.text, "fn="):
			r.current.Function = protocol.Name(strings.TrimPrefix(l.text, "fn="))
		default:
			if err := r.readCountLine(l); err != nil {
				return nil, err
			}
		}
	}
	return r.sortedLines(), nil
}

func (r *bodyReader) readCountLine(l line) error {
	words := splitWords(l.text)
	if !isDecimal(l.text[:1]) || !isDecimal(words[0]) || len(words[0]) > maxLineNumberDigits {
		return l.reject("CG-OUT-LINE", "expected fl=, fn= or a line number of up to %d digits", maxLineNumberDigits)
	}
	number, err := strconv.ParseUint(words[0], 10, 32)
	if err != nil {
		return l.reject("CG-OUT-LINE", "the line number is 2^32 or more")
	}
	if !r.hasFile {
		return l.reject("CG-OUT-LINE", "counts come before a file is named")
	}
	counts, err := parseCounts(l, words[1:], r.events)
	if err != nil {
		return err
	}
	r.current.Line = uint32(number)
	earlier := r.sums[r.current]
	for _, event := range r.events {
		counts[event] = counts[event].plus(earlier[event])
		if !counts[event].isInRange() {
			return l.reject("CG-OUT-COUNTS", "the sum of %s at this place is outside -2^63 to 2^64 - 1", event)
		}
	}
	r.sums[r.current] = counts
	return nil
}

func (r *bodyReader) sortedLines() []sourceLine {
	lines := make([]sourceLine, 0, len(r.sums))
	for where, counts := range r.sums {
		lines = append(lines, sourceLine{where, counts})
	}
	sort.Slice(lines, func(i, j int) bool { return lines[i].precedes(lines[j].place) })
	return lines
}

// parseCounts gives a count for every event, and 0 where the words have run out.
func parseCounts(l line, words, events []string) (eventCounts, error) {
	if len(words) > len(events) {
		return nil, l.reject("CG-OUT-COUNTS", "there are %d counts for %d events", len(words), len(events))
	}
	counts := make(eventCounts, len(events))
	for i, word := range words {
		parsed, ok := parseCount(word)
		if !ok {
			return nil, l.reject("CG-OUT-COUNTS", "%.30q is not a dot or a number from -2^63 to 2^64 - 1", word)
		}
		counts[events[i]] = parsed
	}
	for _, event := range events[len(words):] {
		counts[event] = count{}
	}
	return counts, nil
}
