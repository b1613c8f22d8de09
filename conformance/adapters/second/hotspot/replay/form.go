package replay

import (
	"bytes"
	"encoding/binary"

	"profspec/second/hotspot/jvm"
	"profspec/second/protocol"
)

// A form is what all the lines of one JVM have in common.
type form struct {
	origSize       int
	hasMethodsList bool
	isFromJhsdb    bool
}

func (l *profileLine) form(layout jvm.Layout) form {
	return form{
		origSize:       len(l.orig),
		hasMethodsList: l.hasMethodsList,
		isFromJhsdb:    l.hasMethodsList && statesMainSize(l.orig, len(l.data)/layout.CellSize),
	}
}

// statesMainSize tells whether orig is an object's header whose main area has
// numCells cells, which is how a line of jhsdb is known.
func statesMainSize(orig []byte, numCells int) bool {
	if len(orig) < minLongOrigSize {
		return false
	}
	n, m := int64(len(orig)), int64(numCells)
	holds := func(ofsLenMain, ofsLenObject, cellSize int64) bool {
		lenMain := int64(binary.LittleEndian.Uint32(orig[ofsLenMain:]))
		lenObject := int64(binary.LittleEndian.Uint32(orig[ofsLenObject:]))
		return lenMain == cellSize*m && n+cellSize*m <= lenObject && lenObject < 1<<23
	}
	return holds(n-16, 16, 8) || holds(n-20, 16, 8) || holds(n-12, 8, 4)
}

// checkJDK follows HS-REPLAY-FORM.
func (l *profileLine) checkJDK(vm jvm.JVM) error {
	var mayWrite bool
	switch f := l.form(vm.Layout); {
	case !f.hasMethodsList:
		mayWrite = vm.JDK == 8
	case f.origSize < minLongOrigSize:
		mayWrite = vm.JDK >= 11
	case f.isFromJhsdb && !bytes.Contains(l.orig, lockName):
		mayWrite = vm.JDK >= 17 && vm.JDK <= 21
	default:
		mayWrite = vm.JDK >= 9 && vm.JDK <= 16
	}
	if !mayWrite {
		return protocol.Reject("HS-REPLAY-FORM", "JDK %d writes no line like that of %s", vm.JDK, l.method)
	}
	return nil
}

// checkForms checks that one JVM of the JDK at hand may have written all the lines.
func checkForms(lines []*profileLine, vm jvm.JVM) error {
	for _, line := range lines {
		switch first, f := lines[0].form(vm.Layout), line.form(vm.Layout); {
		case f.origSize != first.origSize:
			return protocol.Reject("HS-REPLAY-ONE-JVM", "orig has %d bytes in one line and %d in another", first.origSize, f.origSize)
		case f.hasMethodsList != first.hasMethodsList:
			return protocol.Reject("HS-REPLAY-ONE-JVM", "only some lines have a methods list")
		case f.isFromJhsdb != first.isFromJhsdb:
			return protocol.Reject("HS-REPLAY-ONE-JVM", "only some lines are from jhsdb")
		}
	}
	for _, line := range lines {
		if err := line.checkJDK(vm); err != nil {
			return err
		}
	}
	return nil
}
