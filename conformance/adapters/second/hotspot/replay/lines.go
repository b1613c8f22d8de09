package replay

import (
	"regexp"
	"strconv"
	"strings"
)

// The kinds of line that a reader takes something from.
const (
	kindProfile = "ciMethodData"
	kindVersion = "version"
	kindExport  = "JvmtiExport"
	kindCompile = "compile"
)

const (
	byteOrderMark     = "\xef\xbb\xbf"
	exportNamePattern = `[A-Za-z0-9_]{1,100}`
	maxExportValue    = 9999
)

var (
	lineEnds    = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	versionLine = regexp.MustCompile(`^version[ \t]+([0-9]{1,4})$`)
	exportLine  = regexp.MustCompile(`^JvmtiExport[ \t]+(` + exportNamePattern + `)[ \t]+([0-9]{1,4})$`)
	exportName  = regexp.MustCompile(`^` + exportNamePattern + `$`)
	objectCount = regexp.MustCompile(`^# [0-9]+ ciObject found`)
)

// splitLines follows HS-REPLAY-LINES. The last item is what follows the last line end.
func splitLines(data []byte) []string {
	lines := strings.Split(lineEnds.Replace(string(data)), "\n")
	for i, line := range lines {
		lines[i] = strings.Trim(strings.TrimPrefix(line, byteOrderMark), " \t\v\f")
	}
	return lines
}

func kindOf(line string) string {
	if end := strings.IndexAny(line, " \t"); end >= 0 {
		return line[:end]
	}
	return line
}

// isReplayLine tells whether a line shows its file to be a replay file.
func isReplayLine(line string) bool {
	switch kindOf(line) {
	case kindProfile, kindVersion, kindExport, kindCompile,
		"ciMethod", "ciInstanceKlass", "instanceKlass", "staticfield":
		return true
	}
	return objectCount.MatchString(line)
}

func parseVersion(line string) (version uint16, isWellFormed bool) {
	match := versionLine.FindStringSubmatch(line)
	if match == nil {
		return 0, false
	}
	number, err := strconv.ParseUint(match[1], 10, 16)
	return uint16(number), err == nil
}

func parseExport(line string) (name string, value uint16, isWellFormed bool) {
	match := exportLine.FindStringSubmatch(line)
	if match == nil {
		return "", 0, false
	}
	number, err := strconv.ParseUint(match[2], 10, 16)
	return match[1], uint16(number), err == nil
}

// Recognise tells whether data is a replay file (HS-REPLAY-IDENTIFY).
func Recognise(data []byte) bool {
	for _, line := range splitLines(data) {
		if kind := kindOf(line); kind == kindExport || kind == kindProfile {
			return true
		}
	}
	return false
}
