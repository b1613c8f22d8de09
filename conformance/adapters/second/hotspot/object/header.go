// Package object reads and writes hotspot-mdo: one whole MethodData object.
package object

import (
	"profspec/second/hotspot/jvm"
	"profspec/second/hotspot/records"
)

// A headerLayout holds the offsets of the fields of an object's header (HS-OBJECT).
type headerLayout struct {
	size                       int
	counters, history, lenMain int
	isJVMCIBuild               bool

	lenObject, ofsParameters, ofsHandlers int
	historyEnd                            int
}

var headerLayouts = map[string]headerLayout{
	jvm.JDK8:      {size: 256, counters: 144, history: 160, lenMain: 248},
	jvm.JDK8Graal: {size: 256, counters: 144, history: 160, lenMain: 248},
	jvm.JDK11:     {size: 312, counters: 148, history: 160, lenMain: 300, isJVMCIBuild: true},
	jvm.JDK17:     {size: 304, counters: 128, history: 144, lenMain: 296, isJVMCIBuild: true},
	jvm.JDK17x32:  {size: 204, counters: 96, history: 108, lenMain: 196},
	jvm.JDK21:     {size: 304, counters: 128, history: 144, lenMain: 296, isJVMCIBuild: true},
	jvm.JDK25:     {size: 208, counters: 32, history: 48, lenMain: 196, isJVMCIBuild: true},
	jvm.JDK26:     {size: 208, counters: 32, history: 48, lenMain: 196, isJVMCIBuild: true},
	jvm.JDK27:     {size: 160, counters: 32, history: 48, lenMain: 148},
}

func headerLayoutOf(vm jvm.JVM) headerLayout {
	at := headerLayouts[vm.Variant]
	at.lenObject = 2 * vm.CellSize
	at.ofsParameters = at.lenMain + 4
	at.ofsHandlers = at.lenMain + 8
	at.historyEnd = at.history + vm.HistoryLength(at.isJVMCIBuild)
	return at
}

// ofsParameters is the value that HS-AREA-OFFSETS asks of that field.
func ofsParameters(positions records.Positions, vm jvm.JVM) int32 {
	switch {
	case positions.HasParameters:
		return int32(positions.Parameters)
	case vm.IsWide():
		return -2
	}
	return -1
}
