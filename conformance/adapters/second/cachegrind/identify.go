package cachegrind

import (
	"regexp"
	"strings"

	"profspec/second/protocol"
)

// identify goes by the table of first lines (CG-IDENTIFY), and declines a file that fits no row.
func identify(data []byte) (*protocol.Identity, error) {
	lines := filledLines(data)
	switch {
	case len(lines) == 0:
		return nil, nil
	case opensProfile(lines[0]) && hasProfileHeader(data):
		return &protocol.Identity{Format: profileFormat}, nil
	case opensLackey(lines[0]):
		return &protocol.Identity{Format: lackeyFormat.name}, nil
	case areBareRecords(lines, dinLine):
		return &protocol.Identity{Format: dinFormat.name}, nil
	case areBareRecords(lines, xdinLine):
		return &protocol.Identity{Format: xdinFormat.name}, nil
	}
	return nil, nil
}

func filledLines(data []byte) []string {
	var lines []string
	for _, l := range splitLines(string(data)) {
		if text := strings.TrimPrefix(l.text, byteOrderMark); !isBlank(text) {
			lines = append(lines, text)
		}
	}
	return lines
}

func opensProfile(text string) bool {
	return strings.HasPrefix(text, "desc:") || strings.HasPrefix(text, "cmd:")
}

// hasProfileHeader keeps out the files of other tools that begin alike, such as Massif's (ID-UNKNOWN).
func hasProfileHeader(data []byte) bool {
	_, err := new(profile).readHeader(profileLines(data))
	return err == nil
}

func opensLackey(text string) bool {
	m, isMessage := matchMessage(text)
	return isMessage && m.isBanner() || typedLine.MatchString(text)
}

// areBareRecords wants no remark, since it could be the third number of another simulator's trace.
func areBareRecords(lines []string, recordLine *regexp.Regexp) bool {
	for _, text := range lines {
		match := recordLine.FindStringSubmatch(text)
		if match == nil || !isBlank(match[len(match)-1]) {
			return false
		}
	}
	return true
}
