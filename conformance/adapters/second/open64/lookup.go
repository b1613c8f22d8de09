package open64

import "profspec/second/protocol"

// lookup gives the index of the first unit of each name, or nil (O64-LOOKUP).
func lookup(units []Unit, names []protocol.Name) []*int {
	first := map[protocol.Name]int{}
	for index, unit := range units {
		if _, seen := first[unit.Name]; !seen {
			first[unit.Name] = index
		}
	}
	indices := make([]*int, len(names))
	for i, name := range names {
		if index, found := first[name]; found {
			indices[i] = &index
		}
	}
	return indices
}
