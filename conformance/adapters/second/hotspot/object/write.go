package object

import (
	"profspec/second/hotspot/jvm"
	"profspec/second/hotspot/records"
	"profspec/second/protocol"
)

// Write returns an object that holds profile. An object has no room for names.
func Write(profile *records.Profile, vm jvm.JVM) ([]byte, error) {
	main, err := profile.WriteMainArea(vm)
	if err != nil {
		return nil, err
	}
	areas, positions, err := profile.AppendOtherAreas(main, vm)
	if err != nil {
		return nil, err
	}

	at, order := headerLayoutOf(vm), vm.Order()
	header := make([]byte, at.size)
	if profile.Opaque != nil {
		if size := len(*profile.Opaque); size != at.size {
			return nil, protocol.Reject("HS-WRITE-RANGE", "opaque has %d bytes, and the header %d", size, at.size)
		}
		copy(header, *profile.Opaque)
	}
	profile.Counters.Put(header[at.counters:], order)
	if err := profile.TrapHistory.Put(header[at.history:at.historyEnd], vm.HistoryNames(at.isJVMCIBuild)); err != nil {
		return nil, err
	}
	order.PutUint32(header[at.lenObject:], uint32(at.size+len(areas)))
	order.PutUint32(header[at.lenMain:], uint32(positions.MainSize))
	order.PutUint32(header[at.ofsParameters:], uint32(ofsParameters(positions, vm)))
	if vm.HasHandlers() {
		order.PutUint32(header[at.ofsHandlers:], uint32(positions.Handlers))
	}
	return append(header, areas...), nil
}
