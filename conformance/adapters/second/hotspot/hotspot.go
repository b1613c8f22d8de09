// Package hotspot implements the chapter on HotSpot's method data.
package hotspot

import (
	"profspec/second/hotspot/accessors"
	"profspec/second/hotspot/jvm"
	"profspec/second/hotspot/object"
	"profspec/second/hotspot/records"
	"profspec/second/hotspot/replay"
	"profspec/second/protocol"
)

const (
	objectFormat = "hotspot-mdo"
	replayFormat = "hotspot-replay"
)

// Area claims both formats, with all their variants and parts.
var Area = protocol.Area{
	Formats: []protocol.Format{
		{Name: objectFormat, Operations: map[string]protocol.Handler{
			"decode":    withJVM(decodeObject),
			"encode":    withJVM(encodeObject),
			"accessors": withJVM(answerAccessors),
		}},
		{Name: replayFormat, Identified: true, Operations: map[string]protocol.Handler{
			"decode": withJVM(decodeReplay),
			"encode": withJVM(encodeReplay),
		}},
	},
	Identify: identify,
}

// withJVM gives a handler the JVM of the request's variant. The handler reads
// the request over its layout, so that what is left out stays the variant's (HS-LAYOUT).
func withJVM(handle func(protocol.Request, jvm.JVM) (any, error)) protocol.Handler {
	return func(request protocol.Request) (any, error) {
		vm, err := jvm.New(request.Variant)
		if err != nil {
			return nil, err
		}
		return handle(request, vm)
	}
}

// identify gives no variant, since the lines do not show it. An object has no signature.
func identify(data []byte) (*protocol.Identity, error) {
	if replay.Recognise(data) {
		return &protocol.Identity{Format: replayFormat}, nil
	}
	return nil, nil
}

func decodeObject(request protocol.Request, vm jvm.JVM) (any, error) {
	options := struct {
		*jvm.Layout
		Names records.Names `json:"names"`
	}{Layout: &vm.Layout}
	if err := request.Options(&options); err != nil {
		return nil, err
	}
	if err := vm.Validate(); err != nil {
		return nil, err
	}
	data, err := request.Data()
	if err != nil {
		return nil, err
	}
	profile, err := object.Read(data, options.Names, vm)
	if err != nil {
		return nil, err
	}
	return objectDocument{objectEnvelope(vm), *profile}, nil
}

func decodeReplay(request protocol.Request, vm jvm.JVM) (any, error) {
	if err := vm.ValidateForReplay(); err != nil {
		return nil, err
	}
	options := struct {
		*jvm.Layout
		JDK *int `json:"jdk"`
	}{Layout: &vm.Layout, JDK: &vm.JDK}
	if err := request.Options(&options); err != nil {
		return nil, err
	}
	if err := vm.Validate(); err != nil {
		return nil, err
	}
	data, err := request.Data()
	if err != nil {
		return nil, err
	}
	file, err := replay.Read(data, vm)
	if err != nil {
		return nil, err
	}
	return replayDocument{replayEnvelope(vm), *file}, nil
}

func encodeObject(request protocol.Request, vm jvm.JVM) (any, error) {
	document := objectDocument{envelope: objectEnvelope(vm)}
	if err := request.Document(&document); err != nil {
		return nil, err
	}
	target, err := document.targetJVM(objectEnvelope(vm))
	if err != nil {
		return nil, err
	}
	data, err := object.Write(&document.Profile, target)
	return protocol.Data{Data: data}, err
}

func encodeReplay(request protocol.Request, vm jvm.JVM) (any, error) {
	document := replayDocument{envelope: replayEnvelope(vm)}
	if err := request.Document(&document); err != nil {
		return nil, err
	}
	target, err := document.targetJVM(replayEnvelope(vm))
	if err != nil {
		return nil, err
	}
	if err := target.ValidateForReplay(); err != nil {
		return nil, err
	}
	data, err := replay.Write(&document.File, target)
	return protocol.Data{Data: data}, err
}

func answerAccessors(request protocol.Request, vm jvm.JVM) (any, error) {
	query := accessors.Query{Layout: vm.Layout, IsMature: true}
	if err := protocol.Unmarshal(request.Input, &query); err != nil {
		return nil, err
	}
	vm.Layout = query.Layout
	if err := vm.Validate(); err != nil {
		return nil, err
	}
	return accessors.Answer(query, vm)
}
