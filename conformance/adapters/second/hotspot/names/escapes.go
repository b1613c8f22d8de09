package names

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

const escapeSize = len(`\u0000`)

// Unescape undoes the escapes in a name (HS-REPLAY-NAMES).
func Unescape(text string) string {
	var name []byte
	for text != "" {
		unit, ok := leadingEscape(text)
		if !ok {
			name, text = append(name, text[0]), text[1:]
			continue
		}
		text = text[escapeSize:]
		next, _ := leadingEscape(text)
		if pair := utf16.DecodeRune(unit, next); pair != utf8.RuneError {
			name, text = utf8.AppendRune(name, pair), text[escapeSize:]
		} else if utf16.IsSurrogate(unit) {
			// Go refuses to encode half a pair, so these are UTF-8's three bytes by hand.
			name = append(name, 0xe0|byte(unit>>12), 0x80|byte(unit>>6)&0x3f, 0x80|byte(unit)&0x3f)
		} else {
			name = utf8.AppendRune(name, unit)
		}
	}
	return string(name)
}

func leadingEscape(text string) (unit rune, ok bool) {
	if len(text) < escapeSize || !strings.HasPrefix(text, `\u`) {
		return 0, false
	}
	number, err := strconv.ParseUint(text[2:escapeSize], 16, 16)
	return rune(number), err == nil
}

// Escape writes a name as one word that a reader cannot take for anything else (HS-WRITE-NAMES).
func Escape(name string) string {
	isNumber := strings.Trim(name, "0123456789") == ""
	misleads := isNumber || name == "methods" || strings.HasPrefix(name, "@")
	var word strings.Builder
	for i := 0; i < len(name); {
		character, size := utf8.DecodeRuneInString(name[i:])
		switch {
		case character == utf8.RuneError && size == 1:
			word.WriteByte(name[i])
		case character < 33 || character > 126 || character == '\\' || (i == 0 && misleads):
			for _, unit := range utf16.Encode([]rune{character}) {
				fmt.Fprintf(&word, `\u%04x`, unit)
			}
		default:
			word.WriteRune(character)
		}
		i += size
	}
	return word.String()
}

// Unescaped undoes the escapes in each of the three names.
func (m Method) Unescaped() Method {
	return Method{Unescape(m.Holder), Unescape(m.Name), Unescape(m.Descriptor)}
}

// Escaped writes each of the three names as one word.
func (m Method) Escaped() Method {
	return Method{Escape(m.Holder), Escape(m.Name), Escape(m.Descriptor)}
}
