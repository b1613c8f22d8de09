package accessors

import (
	"fmt"
	"math"
	"sort"

	"profspec/second/hotspot/jvm"
	"profspec/second/hotspot/records"
	"profspec/second/protocol"
)

// A tally is the entries of a type or method profile, in the order of their rows.
type tally struct {
	entries []entry
	total   int64 // with those that no row counted
}

type entry struct {
	pointer records.Pointer
	count   int64
}

func (e entry) name() string {
	if e.pointer.Name == nil {
		return fmt.Sprintf("%#x", uint64(e.pointer.Address))
	}
	return string(*e.pointer.Name)
}

func checkedClasses(check *records.ReceiverType) tally {
	if check.NonprofiledCount != nil {
		return tallyClasses(check.Receivers, saturate(low(*check.NonprofiledCount)))
	}
	return tallyClasses(check.Receivers, saturate(low(check.Count)))
}

func receivingClasses(call *records.VirtualCall) tally {
	return tallyClasses(call.Receivers, saturate(low(call.Count)))
}

// tallyClasses merges rows of one class, which a race between threads can make (HS-TYPE-PROFILE).
func tallyClasses(rows []records.Row, uncounted int32) tally {
	t := tally{total: int64(uncounted)}
	indexOf := map[protocol.Address]int{}
	for _, row := range rows {
		if row.Address == 0 {
			continue
		}
		if _, seen := indexOf[row.Address]; !seen {
			indexOf[row.Address] = len(t.entries)
			t.entries = append(t.entries, entry{pointer: row.Pointer})
		}
		t.entries[indexOf[row.Address]].count += low(row.Count)
		t.total += low(row.Count)
	}
	return t
}

// calledMethods merges no rows, and gives a lone method all the calls (HS-METHOD-PROFILE).
func calledMethods(call *records.VirtualCall) tally {
	var t tally
	if call.NonprofiledCount != nil {
		t.total = int64(saturate(low(*call.NonprofiledCount)))
	}
	for _, row := range call.Methods {
		if row.Address != 0 {
			t.entries = append(t.entries, entry{pointer: row.Pointer, count: low(row.Count)})
			t.total += low(row.Count)
		}
	}
	if len(t.entries) == 1 {
		t.entries[0].count = t.total
	}
	return t
}

func (t tally) typeProfile(header *records.Header, layout jvm.Layout) *records.TypeProfile {
	if len(t.entries) == 0 || t.total == 0 {
		return nil
	}
	return &records.TypeProfile{
		Items:                  t.shares(),
		NotRecordedProbability: t.notRecorded(layout.TypeProfileWidth),
		NullSeen:               header.HasFlag(jvm.NullSeen),
	}
}

func (t tally) methodProfile(layout jvm.Layout) *records.MethodProfile {
	if len(t.entries) == 0 || t.total == 0 {
		return nil
	}
	return &records.MethodProfile{Items: t.shares(), NotRecordedProbability: t.notRecorded(layout.MethodProfileWidth)}
}

// probability is NaN if the total is 0.
func (t tally) probability(e entry) float64 { return float64(e.count) / float64(t.total) }

func (t tally) shares() []records.Share {
	shares := make([]records.Share, len(t.entries))
	for i, e := range t.entries {
		shares[i] = records.Share{Name: protocol.Name(e.name()), Probability: t.probability(e)}
	}
	sort.SliceStable(shares, func(i, j int) bool { return shares[i].Probability > shares[j].Probability })
	return shares
}

// notRecorded adds in the order of the rows, since the last bit depends on it.
func (t tally) notRecorded(width int) float64 {
	if len(t.entries) < width {
		return 0
	}
	var sum float64
	for _, e := range t.entries {
		sum += t.probability(e)
	}
	return math.Max(0, 1-sum)
}
