package replay

import (
	"bytes"

	"profspec/second/hotspot/jvm"
	"profspec/second/hotspot/records"
	"profspec/second/protocol"
)

const (
	minLongOrigSize  = 128
	minJVMCIOrigSize = 72 // of a short form
	lockNameRoom     = 64
	nowhere          = -1
)

var lockName = []byte("MDO extra data lock\x00")

// origPlaces are the offsets of the fields in orig. A field may be nowhere.
type origPlaces struct {
	counters, lenMain   int
	history, historyEnd int // both 0 if the history has no place
	isJVMCIBuild        bool
}

// findPlaces follows the steps of HS-REPLAY-ORIG.
func findPlaces(orig []byte, f form, vm jvm.JVM) origPlaces {
	places := origPlaces{counters: nowhere, lenMain: findLenMain(f, vm)}
	roomEnd := len(orig)
	if places.lenMain != nowhere {
		roomEnd = places.lenMain
	}
	isShort := len(orig) < minLongOrigSize
	if isShort {
		places.isJVMCIBuild = len(orig) >= minJVMCIOrigSize
	} else {
		places.isJVMCIBuild = vm.NonprofiledCells == 1
	}

	counters := findCounters(orig, f, vm)
	history, length := vm.RoundUp(counters+records.CountersSize), vm.HistoryLength(places.isJVMCIBuild)
	// Only some updates of these JDKs put the method's age before the counters.
	mayHaveAge := f.isFromJhsdb && vm.JDK >= 11 && vm.JDK <= 16
	if counters == nowhere || history+length > roomEnd || (mayHaveAge && vm.CellSize == 4) {
		return places
	}
	if !mayHaveAge {
		places.counters = counters
	}
	places.history, places.historyEnd = history, roomEnd
	if padded := history + vm.RoundUp(length); !isShort && padded < roomEnd {
		places.historyEnd = padded
	}
	return places
}

func findCounters(orig []byte, f form, vm jvm.JVM) int {
	if len(orig) < minLongOrigSize {
		return shortFormCounters(vm)
	}
	switch lock := bytes.Index(orig, lockName); {
	case lock >= 0:
		return vm.RoundUp(lock + lockNameRoom)
	case len(orig) == 144 && vm.CellSize == 8 && !f.hasMethodsList:
		return 24
	case len(orig) == 312 && vm.CellSize == 8 && f.isFromJhsdb:
		return 128
	}
	return nowhere
}

// shortFormCounters leaves room for the method's age, which JDK 11 to 16 put first.
func shortFormCounters(vm jvm.JVM) int {
	if vm.JDK <= 16 {
		return 4
	}
	return 0
}

func findLenMain(f form, vm jvm.JVM) int {
	n := f.origSize
	if vm.CellSize == 8 && (n == 312 || (!f.isFromJhsdb && (n == 264 || n == 320 || n == 328))) {
		return n - 16
	}
	return nowhere
}

// readOrig gives profile its counters, its trap history and its opaque.
func readOrig(profile *records.Profile, orig []byte, f form, vm jvm.JVM) {
	at := findPlaces(orig, f, vm)
	opaque := append(records.Opaque{}, orig...)
	if at.counters != nowhere {
		profile.Counters = records.ReadCounters(orig[at.counters:], vm.Order())
		opaque.Blank(at.counters, records.CountersSize)
	}
	profile.TrapHistory = records.ReadHistory(orig[at.history:at.historyEnd], vm.HistoryNames(at.isJVMCIBuild))
	opaque.Blank(at.history, at.historyEnd-at.history)
	if at.lenMain != nowhere {
		opaque.Blank(at.lenMain, 4)
	}
	profile.Opaque = &opaque
}

// putLenMain writes the size of the main area over orig, if its form holds one.
func putLenMain(orig []byte, mainSize int, f form, vm jvm.JVM) {
	if offset := findLenMain(f, vm); offset != nowhere {
		vm.Order().PutUint32(orig[offset:], uint32(mainSize))
	}
}

// putTraps writes the counters and the history over orig, where a reader looks for them.
func putTraps(orig []byte, profile *records.Profile, f form, vm jvm.JVM) error {
	at := findPlaces(orig, f, vm)
	if at.counters != nowhere {
		profile.Counters.Put(orig[at.counters:], vm.Order())
	} else if profile.Counters != nil && *profile.Counters != (records.Counters{}) {
		return protocol.Reject("HS-WRITE-RANGE", "an orig of %d bytes has no place for the counters", len(orig))
	}
	return profile.TrapHistory.Put(orig[at.history:at.historyEnd], vm.HistoryNames(at.isJVMCIBuild))
}

// blankOrig is an orig with room for the counters and the history.
func blankOrig(vm jvm.JVM) []byte {
	if vm.JDK == 8 {
		orig := make([]byte, 264)
		if vm.CellSize == 4 {
			orig = orig[:232]
		}
		copy(orig[80:], lockName)
		return orig
	}
	isJVMCIBuild := vm.NonprofiledCells == 1 || (vm.Variant == jvm.JDK25 && vm.CellSize == 8)
	history := vm.RoundUp(shortFormCounters(vm) + records.CountersSize)
	return make([]byte, history+vm.RoundUp(vm.HistoryLength(isJVMCIBuild)))
}
