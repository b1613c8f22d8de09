package names

import (
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"
)

var (
	hiddenSuffix = regexp.MustCompile(`\+(0x[0-9a-f]+)$`)
	primitives   = map[string]string{
		"B": "byte", "C": "char", "D": "double", "F": "float",
		"I": "int", "J": "long", "S": "short", "Z": "boolean",
	}
)

// JavaClass spells a class's name as JVMCI prints it (HS-TEXT).
func JavaClass(name string) string {
	return printable(spellClass(name))
}

// JavaMethod spells a method's name as JVMCI prints it (HS-TEXT).
func JavaMethod(name string) string {
	method, ok := SplitMethod(name)
	if !ok || strings.HasPrefix(name, "@") {
		return printable(name)
	}
	parameters := fieldType.FindAllString(descriptor.FindStringSubmatch(method.Descriptor)[1], -1)
	for i, parameter := range parameters {
		parameters[i] = spellType(parameter, spellWithoutPackage)
	}
	return printable(spellClass(method.Holder) + "." + method.Name + "(" + strings.Join(parameters, ", ") + ")")
}

func spellClass(name string) string {
	switch {
	case strings.HasPrefix(name, "@"):
		return name
	case strings.HasPrefix(name, "["):
		return spellType(name, spellWithPackage)
	}
	return spellWithPackage(name)
}

// spellType spells a type as a descriptor writes it, such as [[La/B; or I.
func spellType(text string, spellElement func(string) string) string {
	element := strings.TrimLeft(text, "[")
	brackets := strings.Repeat("[]", len(text)-len(element))
	if primitive, ok := primitives[element]; ok {
		return primitive + brackets
	}
	if strings.HasPrefix(element, "L") && strings.HasSuffix(element, ";") {
		element = element[1 : len(element)-1]
	}
	return spellElement(element) + brackets
}

func spellWithPackage(name string) string {
	return hiddenSuffix.ReplaceAllString(strings.ReplaceAll(name, "/", "."), "/$1")
}

func spellWithoutPackage(name string) string {
	return spellWithPackage(name[strings.LastIndexByte(name, '/')+1:])
}

// printable escapes each byte that is not part of valid UTF-8.
func printable(name string) string {
	var text strings.Builder
	for name != "" {
		character, size := utf8.DecodeRuneInString(name)
		if character == utf8.RuneError && size == 1 {
			fmt.Fprintf(&text, `\x%02x`, name[0])
		} else {
			text.WriteRune(character)
		}
		name = name[size:]
	}
	return text.String()
}
