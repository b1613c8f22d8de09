package replay

import (
	"profspec/second/hotspot/jvm"
	"profspec/second/hotspot/names"
	"profspec/second/hotspot/records"
	"profspec/second/protocol"
)

// composeLines works out the items of each method's line.
func composeLines(methods []Method, vm jvm.JVM) (lines []*profileLine, err error) {
	fallback := fallbackOrig(methods, vm)
	lines = make([]*profileLine, len(methods))
	for i := range methods {
		orig := fallback
		if methods[i].Opaque != nil {
			orig = *methods[i].Opaque
		}
		if lines[i], err = composeLine(&methods[i], orig, vm); err != nil {
			return nil, err
		}
	}
	return lines, checkForms(lines, vm)
}

// fallbackOrig is for a method with no opaque. All lines need one form
// (HS-REPLAY-ONE-JVM), so it is another method's opaque if there is any.
func fallbackOrig(methods []Method, vm jvm.JVM) []byte {
	for i := range methods {
		if methods[i].Opaque != nil {
			return *methods[i].Opaque
		}
	}
	return blankOrig(vm)
}

func composeLine(method *Method, orig []byte, vm jvm.JVM) (*profileLine, error) {
	line := &profileLine{
		method:         names.Method{Holder: string(method.Holder), Name: string(method.Name), Descriptor: string(method.Descriptor)},
		state:          method.State,
		count:          method.Count,
		orig:           append([]byte(nil), orig...),
		hasMethodsList: vm.JDK > 8,
	}
	if !line.method.IsValid() {
		return nil, protocol.Reject("HS-WRITE-NAMES", "%q is not a holder, a name and a descriptor", line.method)
	}
	if err := line.checkRoom(&method.Profile); err != nil {
		return nil, err
	}
	if err := line.composeCells(&method.Profile, vm); err != nil {
		return nil, err
	}
	if err := putTraps(line.orig, &method.Profile, line.form(vm.Layout), vm); err != nil {
		return nil, err
	}
	if line.form(vm.Layout).isFromJhsdb && !method.HasOnlyMainArea() {
		return nil, cannotHold("an opaque that passes the test for jhsdb")
	}
	return line, line.composeLists(method.Pointers())
}

// checkRoom rejects what a line of this form cannot hold (HS-WRITE-RANGE).
func (l *profileLine) checkRoom(profile *records.Profile) error {
	if l.hasMethodsList {
		for _, record := range profile.Records {
			if record.Head().Tag == records.TagBit {
				return cannotHold("a tag 1 in the main area")
			}
		}
		return nil
	}
	switch {
	case len(l.orig) < minLongOrigSize:
		return cannotHold("a short orig")
	case len(profile.Traps) > 0:
		return cannotHold("a used trap slot")
	case len(profile.Parameters) > 0:
		return cannotHold("parameters")
	case len(profile.Handlers) > 0:
		return cannotHold("handlers")
	}
	for _, mask := range profile.ArgInfo {
		if mask != 0 {
			return cannotHold("a mask other than 0")
		}
	}
	return nil
}

func (l *profileLine) composeCells(profile *records.Profile, vm jvm.JVM) (err error) {
	if l.data, err = profile.WriteMainArea(vm); err != nil {
		return err
	}
	// The opaque of a line from jhsdb makes such a line again, which has no other areas.
	f := l.form(vm.Layout)
	f.isFromJhsdb = f.isFromJhsdb && profile.HasOnlyMainArea()
	putLenMain(l.orig, len(l.data), f, vm)
	if !l.hasMethodsList {
		return nil
	}
	if profile.HasOnlyMainArea() && (len(l.data) == 0 || l.form(vm.Layout).isFromJhsdb) {
		return nil
	}
	l.data, _, err = profile.AppendOtherAreas(l.data, vm)
	// Even an empty tag 9 adds cells, and the opaque may state the new size.
	if err == nil && profile.HasOnlyMainArea() && l.form(vm.Layout).isFromJhsdb {
		return cannotHold("a tag 9 beside an opaque of jhsdb")
	}
	return err
}

func (l *profileLine) composeLists(pointers records.Pointers) error {
	for _, class := range pointers.Classes {
		if class.Name == nil {
			continue
		}
		if class.Address == 0 {
			return cannotHold("a name for the class at 0")
		}
		if *class.Name == "" {
			return protocol.Reject("HS-WRITE-NAMES", "the class at %#x has an empty name", class.Address)
		}
		l.classes = append(l.classes, listEntry{uint64(class.Cell), names.Escape(string(*class.Name))})
	}
	for _, pointer := range pointers.Methods {
		if pointer.Name == nil {
			continue
		}
		if !l.hasMethodsList {
			return cannotHold("the name of a method pointer")
		}
		if pointer.Address == 0 {
			return cannotHold("a name for the method at 0")
		}
		method, ok := names.CutMethod(string(*pointer.Name))
		if !ok {
			return protocol.Reject("HS-WRITE-NAMES", "%q is not a holder, a name and a descriptor", *pointer.Name)
		}
		l.methods = append(l.methods, listEntry{uint64(pointer.Cell), method.Escaped().String()})
	}
	return nil
}

func cannotHold(what string) error {
	return protocol.Reject("HS-WRITE-RANGE", "a replay line of this JDK cannot hold %s", what)
}
