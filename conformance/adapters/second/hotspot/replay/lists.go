package replay

import (
	"profspec/second/hotspot/names"
	"profspec/second/hotspot/records"
	"profspec/second/protocol"
)

// A listEntry of oops or methods names the pointer in one cell.
type listEntry struct {
	index uint64
	name  string
}

func parseClasses(line string, words []word, stated uint64) ([]listEntry, error) {
	entries, err := splitList(line, words, stated)
	for i := range entries {
		entries[i].name = names.Unescape(entries[i].name)
	}
	return entries, err
}

func parseMethods(line string, words []word, stated uint64) ([]listEntry, error) {
	entries, err := splitList(line, words, stated)
	if err != nil {
		return nil, err
	}
	for i := range entries {
		method, err := parseMethod(entries[i].name)
		if err != nil {
			return nil, err
		}
		entries[i].name = method.String()
	}
	return entries, nil
}

// splitList follows the steps of HS-REPLAY-NAMES. It leaves escapes as they are.
func splitList(line string, words []word, stated uint64) ([]listEntry, error) {
	var entries []listEntry
	isListed := map[uint64]bool{}
	for len(words) > 0 {
		index, ok := parseNumber(words[0].text)
		if !ok {
			return nil, badSyntax("found %q in place of an index", words[0].text)
		}
		if isListed[index] {
			return nil, badSyntax("index %d is listed twice", index)
		}
		isListed[index] = true
		length, err := nameLength(words[1:])
		if err != nil {
			return nil, err
		}
		entries = append(entries, listEntry{index, textOf(line, words[1:1+length])})
		words = words[1+length:]
	}
	if uint64(len(entries)) != stated {
		return nil, badSyntax("a list of %d entries has %d", stated, len(entries))
	}
	return entries, nil
}

// nameLength is the number of words before the next index.
func nameLength(words []word) (int, error) {
	if len(words) == 0 {
		return 0, badSyntax("the last index has no name")
	}
	length := 1
	if names.IsHiddenClassStart(words[0].text) {
		for length < len(words) && words[length].text != ";" {
			length++
		}
		if length == len(words) {
			return 0, badSyntax("the name of a hidden class has no ;")
		}
	}
	for length < len(words) && !isNumber(words[length].text) {
		length++
	}
	return length, nil
}

// nameByIndex gives each name to the pointer in its own cell only (HS-REPLAY-CELLS).
func nameByIndex(pointers []*records.Pointer, entries []listEntry, kind string) error {
	byCell := map[uint64]*records.Pointer{}
	for _, pointer := range pointers {
		byCell[uint64(pointer.Cell)] = pointer
	}
	for _, entry := range entries {
		pointer := byCell[entry.index]
		if pointer == nil || pointer.Address == 0 {
			return protocol.Reject("HS-REPLAY-INDEX", "cell %d holds no pointer to a %s", entry.index, kind)
		}
		name := protocol.Name(entry.name)
		pointer.Name = &name
	}
	return nil
}

// entriesWithin drops the entries for the areas that jhsdb leaves out (HS-REPLAY-JHSDB).
func entriesWithin(entries []listEntry, numCells int) []listEntry {
	var within []listEntry
	for _, entry := range entries {
		if entry.index < uint64(numCells) {
			within = append(within, entry)
		}
	}
	return within
}
