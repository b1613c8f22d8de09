package object

import (
	"profspec/second/hotspot/accessors"
	"profspec/second/hotspot/jvm"
	"profspec/second/hotspot/records"
	"profspec/second/protocol"
)

// Read gives the profile in an object, with names for its pointers.
func Read(data []byte, names records.Names, vm jvm.JVM) (*records.Profile, error) {
	at := headerLayoutOf(vm)
	if len(data) < at.size {
		return nil, protocol.Reject("HS-OBJECT-SIZE", "%d bytes are less than a header of %d", len(data), at.size)
	}
	header, areas := data[:at.size], data[at.size:]
	field := func(offset int) int32 { return int32(vm.Order().Uint32(header[offset:])) }

	if lenObject := field(at.lenObject); int(lenObject) != len(data) {
		return nil, protocol.Reject("HS-OBJECT-SIZE", "len_object is %d, but there are %d bytes", lenObject, len(data))
	}
	lenMain := int(field(at.lenMain))
	switch {
	case lenMain < 0:
		return nil, protocol.Reject("HS-MAIN-SIZE", "len_main is %d, which is negative", lenMain)
	case lenMain%vm.CellSize != 0:
		return nil, protocol.Reject("HS-MAIN-SIZE", "len_main is %d, which is no whole number of cells", lenMain)
	case lenMain > len(areas):
		return nil, protocol.Reject("HS-MAIN-SIZE", "len_main is %d, but %d bytes follow the header", lenMain, len(areas))
	}

	profile := records.NewProfile()
	profile.Counters = records.ReadCounters(header[at.counters:], vm.Order())
	profile.TrapHistory = records.ReadHistory(header[at.history:at.historyEnd], vm.HistoryNames(at.isJVMCIBuild))
	profile.Opaque = opaqueOf(header, at, vm)
	positions, err := profile.ReadAreas(areas, lenMain, vm)
	if err != nil {
		return nil, err
	}
	if stated, found := field(at.ofsParameters), ofsParameters(positions, vm); stated != found {
		return nil, protocol.Reject("HS-AREA-OFFSETS", "ofs_parameters is %d, not %d", stated, found)
	}
	if vm.HasHandlers() {
		if stated := field(at.ofsHandlers); int(stated) != positions.Handlers {
			return nil, protocol.Reject("HS-AREA-OFFSETS", "ofs_handlers is %d, not %d", stated, positions.Handlers)
		}
	}
	profile.Pointers().NameByAddress(names)
	accessors.Annotate(profile.Records, vm.Layout)
	return profile, nil
}

func opaqueOf(header []byte, at headerLayout, vm jvm.JVM) *records.Opaque {
	opaque := append(records.Opaque{}, header...)
	opaque.Blank(at.lenObject, 4)
	opaque.Blank(at.counters, records.CountersSize)
	opaque.Blank(at.history, at.historyEnd-at.history)
	opaque.Blank(at.lenMain, 4)
	opaque.Blank(at.ofsParameters, 4)
	if vm.HasHandlers() {
		opaque.Blank(at.ofsHandlers, 4)
	}
	return &opaque
}
