package accessors

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"profspec/second/hotspot/jvm"
	"profspec/second/hotspot/names"
	"profspec/second/hotspot/records"
)

// textOf prints a record as JVMCI does (HS-TEXT).
func textOf(record records.Record) string {
	switch record := record.(type) {
	case *records.Bit:
		return flagText(record.Mark, jvm.ExceptionSeen)
	case *records.Counter:
		return counterText(record.Mark, low(record.Count))
	case *records.Ret:
		return counterText(record.Mark, low(record.Count))
	case *records.Jump:
		return fmt.Sprintf("taken(%d) displacement(%d)", saturate(low(record.Taken)), int32(record.Displacement))
	case *records.ReceiverType:
		return counterText(record.Mark, low(record.Count)) + receiversText(record.ReceiverCells, checkedClasses(record))
	case *records.VirtualCall:
		return virtualCallText(record)
	case *records.VirtualCallType:
		return virtualCallText(&record.VirtualCall)
	case *records.Branch:
		return branchText(record)
	case *records.MultiBranch:
		return switchText(record)
	case *records.ArgInfo:
		return fmt.Sprintf("length(%d)", len(record.Masks))
	}
	return fmt.Sprintf("unknown profile data with tag: %d", record.Head().Tag)
}

func flagText(mark records.Mark, flag string) string {
	if mark.HasFlag(flag) {
		return flag + "(TRUE)"
	}
	return flag + "(FALSE)"
}

func counterText(mark records.Mark, count int64) string {
	return fmt.Sprintf("count(%d) %s %s", saturate(count), flagText(mark, jvm.NullSeen), flagText(mark, jvm.ExceptionSeen))
}

func receiversText(cells records.ReceiverCells, classes tally) string {
	text := " " + entriesText("entries", classes, names.JavaClass)
	if cells.NonprofiledCount != nil {
		return fmt.Sprintf(" nonprofiled_count(%d)", saturate(low(*cells.NonprofiledCount))) + text
	}
	return text
}

func virtualCallText(call *records.VirtualCall) string {
	return flagText(call.Mark, jvm.ExceptionSeen) + " " + counterText(call.Mark, low(call.Count)) +
		receiversText(call.ReceiverCells, receivingClasses(call)) +
		"\n" + entriesText("method_entries", calledMethods(call), names.JavaMethod)
}

func entriesText(title string, t tally, spell func(string) string) string {
	text := fmt.Sprintf("%s(%d)", title, len(t.entries))
	for _, e := range t.entries {
		text += fmt.Sprintf("\n  %s (%d, %s)", spell(e.name()), e.count, twoDecimals(t.probability(e)))
	}
	return text
}

func branchText(branch *records.Branch) string {
	probability := -1.0
	if known := branchProbability(branch); known != nil {
		probability = *known
	}
	return fmt.Sprintf("taken(%d, %s) not_taken(%d, %s) displacement(%d)",
		low(branch.Taken), twoDecimals(probability),
		low(branch.NotTaken), twoDecimals(1-probability), int32(branch.Displacement))
}

func switchText(multi *records.MultiBranch) string {
	arms := multi.Arms()
	var text strings.Builder
	fmt.Fprintf(&text, "entries(%d)", len(arms))
	for i, arm := range arms {
		fmt.Fprintf(&text, "\n  %d: count(%d) displacement(%d)", i, low(arm.Count), low(arm.Displacement))
	}
	return text.String()
}

// twoDecimals rounds as Java does: from the shortest decimal, with a half going
// away from 0. Go's %.2f rounds the exact binary value instead (HS-ROUNDING).
func twoDecimals(number float64) string {
	if math.IsNaN(number) {
		return " NaN"
	}
	if number < 0 {
		return "-" + twoDecimals(-number)
	}
	whole, fraction, _ := strings.Cut(strconv.FormatFloat(number, 'f', -1, 64), ".")
	thousandths := 0
	for _, digit := range whole + (fraction + "000")[:3] {
		thousandths = 10*thousandths + int(digit-'0')
	}
	hundredths := (thousandths + 5) / 10
	return fmt.Sprintf("%d.%02d", hundredths/100, hundredths%100)
}
