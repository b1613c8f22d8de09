package replay

import (
	"bytes"
	"fmt"
	"sort"

	"profspec/second/hotspot/jvm"
	"profspec/second/protocol"
)

// Write returns the text of a replay file, as vm would write its lines.
func Write(file *File, vm jvm.JVM) ([]byte, error) {
	var text bytes.Buffer
	if err := checkVersion(file.Version); err != nil {
		return nil, err
	}
	if file.Version != nil {
		fmt.Fprintln(&text, kindVersion, *file.Version)
	}
	if err := printExports(&text, file.JVMTIExports); err != nil {
		return nil, err
	}
	lines, err := composeLines(file.Methods, vm)
	if err != nil {
		return nil, err
	}
	for _, line := range lines {
		line.print(&text, vm.Layout)
	}
	if text.Len() == 0 {
		text.WriteString("# 0 ciObject found\n")
	}
	return text.Bytes(), nil
}

func printExports(text *bytes.Buffer, exports map[string]uint16) error {
	var names []string
	for name := range exports {
		names = append(names, name)
	}
	sort.Strings(names)
	for _, name := range names {
		if !exportName.MatchString(name) {
			return protocol.Reject("DOC-SCHEMA", "%q is not the name of a JVMTI export", name)
		}
		if exports[name] > maxExportValue {
			return protocol.Reject("DOC-SCHEMA", "the JVMTI export %s is above %d", name, maxExportValue)
		}
		fmt.Fprintln(text, kindExport, name, exports[name])
	}
	return nil
}

// print expects the names in the lists to be escaped already.
func (l *profileLine) print(text *bytes.Buffer, layout jvm.Layout) {
	fmt.Fprintf(text, "%s %s %d %d orig %d", kindProfile, l.method.Escaped(), l.state, l.count, len(l.orig))
	for _, value := range l.orig {
		fmt.Fprintf(text, " %d", value)
	}
	fmt.Fprintf(text, " data %d", len(l.data)/layout.CellSize)
	for offset := 0; offset < len(l.data); offset += layout.CellSize {
		fmt.Fprintf(text, " %#x", layout.Cell(l.data[offset:]))
	}
	printList(text, "oops", l.classes)
	if l.hasMethodsList {
		printList(text, "methods", l.methods)
	}
	text.WriteByte('\n')
}

func printList(text *bytes.Buffer, keyword string, entries []listEntry) {
	fmt.Fprintf(text, " %s %d", keyword, len(entries))
	for _, entry := range entries {
		fmt.Fprintf(text, " %d %s", entry.index, entry.name)
	}
}
