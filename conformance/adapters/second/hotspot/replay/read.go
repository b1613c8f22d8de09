package replay

import (
	"profspec/second/hotspot/accessors"
	"profspec/second/hotspot/jvm"
	"profspec/second/hotspot/records"
	"profspec/second/protocol"
)

// Read gives the profiles in a replay file that vm wrote.
func Read(data []byte, vm jvm.JVM) (*File, error) {
	lines := splitLines(data)
	file := &File{JVMTIExports: map[string]uint16{}}
	var profileTexts []string
	isReplay, hasCompileLine := false, false
	for _, line := range lines {
		isReplay = isReplay || isReplayLine(line)
		switch kindOf(line) {
		case kindProfile:
			profileTexts = append(profileTexts, line)
		case kindVersion:
			if version, ok := parseVersion(line); ok {
				file.Version = &version
			}
		case kindExport:
			if name, value, ok := parseExport(line); ok {
				file.JVMTIExports[name] = value
			}
		case kindCompile:
			hasCompileLine = true
		}
	}
	if !isReplay {
		return nil, protocol.Reject("HS-REPLAY-LINES", "no line is of a kind that a replay file has")
	}
	if err := checkVersion(file.Version); err != nil {
		return nil, err
	}
	isUnfinished := len(file.JVMTIExports) > 0 && !hasCompileLine
	if wasCut(lines[len(lines)-1], isUnfinished, vm.Layout) {
		return nil, protocol.Reject("HS-REPLAY-CUT", "the file stops inside line %d", len(lines))
	}
	var err error
	file.Methods, err = readMethods(profileTexts, vm)
	return file, err
}

// wasCut judges the text after the last line end (HS-REPLAY-CUT).
func wasCut(last string, isUnfinished bool, layout jvm.Layout) bool {
	if last == "" || exportLine.MatchString(last) {
		return false
	}
	if kindOf(last) != kindProfile {
		return isUnfinished
	}
	line, err := parseProfileLine(last, layout)
	if err != nil {
		return true
	}
	mayEndInHalfAName := !line.hasMethodsList && len(line.classes) > 0
	return mayEndInHalfAName && isUnfinished
}

func readMethods(texts []string, vm jvm.JVM) (methods []Method, err error) {
	lines := make([]*profileLine, len(texts))
	for i, text := range texts {
		if lines[i], err = parseProfileLine(text, vm.Layout); err != nil {
			return nil, err
		}
	}
	if err := checkForms(lines, vm); err != nil {
		return nil, err
	}
	methods = make([]Method, len(lines))
	for i, line := range lines {
		if methods[i], err = readMethod(line, vm); err != nil {
			return nil, err
		}
	}
	return methods, nil
}

func readMethod(line *profileLine, vm jvm.JVM) (Method, error) {
	method := Method{
		Holder:     protocol.Name(line.method.Holder),
		Name:       protocol.Name(line.method.Name),
		Descriptor: protocol.Name(line.method.Descriptor),
		State:      line.state,
		Count:      line.count,
		Profile:    *records.NewProfile(),
	}
	f := line.form(vm.Layout)
	readOrig(&method.Profile, line.orig, f, vm)

	readAreas := method.ReadAreasByTag
	if len(line.data) == 0 || !f.hasMethodsList || f.isFromJhsdb {
		readAreas = method.ReadMainArea
	}
	if err := readAreas(line.data, vm); err != nil {
		return Method{}, err
	}

	classes, methods := line.classes, line.methods
	if f.isFromJhsdb {
		numCells := len(line.data) / vm.CellSize
		classes, methods = entriesWithin(classes, numCells), entriesWithin(methods, numCells)
	}
	pointers := method.Pointers()
	if err := nameByIndex(pointers.Classes, classes, "class"); err != nil {
		return Method{}, err
	}
	if err := nameByIndex(pointers.Methods, methods, "method"); err != nil {
		return Method{}, err
	}
	accessors.Annotate(method.Records, vm.Layout)
	return method, nil
}
