// Package accessors works out what JVMCI answers for a record or a bytecode.
package accessors

import (
	"math"

	"profspec/second/hotspot/jvm"
	"profspec/second/hotspot/records"
	"profspec/second/protocol"
)

// Annotate gives each record of a main area its answers. The pointers have to be named first.
func Annotate(main records.MainRecords, layout jvm.Layout) {
	for _, record := range main {
		record.Head().Answers = answersFor(record, layout)
	}
}

func answersFor(record records.Record, layout jvm.Layout) *records.Answers {
	header := record.Head()
	answers := &records.Answers{
		NullSeen:      nullSeen(header),
		ExceptionSeen: some(header.HasFlag(jvm.ExceptionSeen)),
		Text:          some(textOf(record)),
	}
	switch record := record.(type) {
	case *records.Counter:
		answers.ExecutionCount = some(saturate(low(record.Count)))
	case *records.Ret:
		answers.ExecutionCount = some(saturate(low(record.Count)))
	case *records.Jump:
		answerJump(answers, record)
	case *records.Branch:
		answers.ExecutionCount = some(saturate(low(record.Taken) + low(record.NotTaken)))
		answers.BranchTakenProbability = branchProbability(record)
	case *records.MultiBranch:
		answerSwitch(answers, record)
	case *records.ReceiverType:
		answers.TypeProfile = checkedClasses(record).typeProfile(header, layout)
	case *records.VirtualCall:
		answerVirtualCall(answers, record, layout)
	case *records.VirtualCallType:
		answerVirtualCall(answers, &record.VirtualCall, layout)
	}
	return answers
}

// nullSeen follows HS-SEEN.
func nullSeen(header *records.Header) *bool {
	switch header.Tag {
	case records.TagBit, records.TagCounter, records.TagReceiverType,
		records.TagVirtualCall, records.TagRet, records.TagVirtualCallType:
		return some(header.HasFlag(jvm.NullSeen))
	}
	return nil
}

func answerJump(answers *records.Answers, jump *records.Jump) {
	answers.ExecutionCount = some(saturate(low(jump.Taken)))
	answers.BranchTakenProbability = some(1.0)
	if low(jump.Taken) == 0 {
		answers.BranchTakenProbability = some(0.0)
	}
}

// branchProbability follows HS-BRANCH-PROBABILITY.
func branchProbability(branch *records.Branch) *float64 {
	total := low(branch.Taken) + low(branch.NotTaken)
	if total == 0 {
		return nil
	}
	return some(float64(low(branch.Taken)) / float64(total))
}

// answerSwitch puts the default last, though it is stored first (HS-SWITCH-PROBABILITIES).
func answerSwitch(answers *records.Answers, multi *records.MultiBranch) {
	var total int64
	for _, arm := range multi.Arms() {
		total += low(arm.Count)
	}
	answers.ExecutionCount = some(saturate(total))
	if total == 0 {
		return
	}
	var probabilities []float64
	for _, arm := range multi.Cases {
		probabilities = append(probabilities, float64(low(arm.Count))/float64(total))
	}
	answers.SwitchProbabilities = append(probabilities, float64(low(multi.Default.Count))/float64(total))
}

func answerVirtualCall(answers *records.Answers, call *records.VirtualCall, layout jvm.Layout) {
	total := int64(saturate(low(call.Count)))
	for _, row := range call.Receivers {
		total += low(row.Count)
	}
	answers.ExecutionCount = some(saturate(total))
	answers.TypeProfile = receivingClasses(call).typeProfile(&call.Header, layout)
	answers.MethodProfile = calledMethods(call).methodProfile(layout)
}

// low is U of the specification: JVMCI reads only 32 bits of a cell, unsigned.
func low[Cell protocol.Uint64 | protocol.Int64 | int64](cell Cell) int64 {
	return int64(uint32(cell))
}

// saturate is sat of the specification: JVMCI returns Java's int.
func saturate(count int64) int32 {
	if count > math.MaxInt32 {
		return math.MaxInt32
	}
	return int32(count)
}

func some[T any](value T) *T { return &value }
