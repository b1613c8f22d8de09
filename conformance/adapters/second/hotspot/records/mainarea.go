package records

import (
	"sort"

	"profspec/second/protocol"
)

// A mainArea relates the positions of its records to their bcis.
type mainArea struct {
	records MainRecords
	size    int
}

func (a mainArea) checkBCIOrder() error {
	for i := 1; i < len(a.records); i++ {
		if before, bci := a.records[i-1].Head().BCI, a.records[i].Head().BCI; bci <= before {
			return protocol.Reject("HS-BCI-ORDER", "bci %d follows bci %d", bci, before)
		}
	}
	return nil
}

// target returns the bci to which a displacement leads from a position, or nil
// for the end of the area (HS-TARGET).
func (a mainArea) target(from int, displacement int64) (*uint16, error) {
	destination := int64(from) + displacement
	if destination == int64(a.size) {
		return nil, nil
	}
	i := sort.Search(len(a.records), func(i int) bool { return int64(a.records[i].Head().Position) >= destination })
	if i == len(a.records) || int64(a.records[i].Head().Position) != destination {
		return nil, protocol.Reject("HS-DISPLACEMENT", "the displacement %d of the record at %d leads to no record", displacement, from)
	}
	bci := a.records[i].Head().BCI
	return &bci, nil
}

// displacement is the distance from a position to the first record whose bci is
// at least target, or else to the end of the area (HS-WRITE-DISPLACEMENT).
func (a mainArea) displacement(from int, target *uint16) int64 {
	if target != nil {
		i := sort.Search(len(a.records), func(i int) bool { return a.records[i].Head().BCI >= *target })
		if i < len(a.records) {
			return int64(a.records[i].Head().Position - from)
		}
	}
	return int64(a.size - from)
}
