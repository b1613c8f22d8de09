// Package jvm describes the JVM that wrote a profile: its layout of records,
// and its names for flags and trap reasons.
package jvm

import "profspec/second/protocol"

// The variants of both formats.
const (
	JDK8      = "jdk8"
	JDK8Graal = "jdk8-graal"
	JDK11     = "jdk11"
	JDK17     = "jdk17"
	JDK17x32  = "jdk17-32bit"
	JDK21     = "jdk21"
	JDK25     = "jdk25"
)

// The variants of objects alone. A replay file of these JDKs has the variant jdk25.
const (
	JDK26 = "jdk26"
	JDK27 = "jdk27"
)

// A JVM is all that a reader has to be told, since the bytes say none of it.
type JVM struct {
	Variant string
	JDK     int
	Layout
}

type variant struct {
	jdk, firstJDK, lastJDK     int
	cellSize, nonprofiledCells int
}

var variants = map[string]variant{
	JDK8:      {jdk: 8, firstJDK: 8, lastJDK: 8, cellSize: 8, nonprofiledCells: 0},
	JDK8Graal: {jdk: 8, firstJDK: 8, lastJDK: 10, cellSize: 8, nonprofiledCells: 1},
	JDK11:     {jdk: 11, firstJDK: 11, lastJDK: 16, cellSize: 8, nonprofiledCells: 1},
	JDK17:     {jdk: 17, firstJDK: 17, lastJDK: 17, cellSize: 8, nonprofiledCells: 1},
	JDK17x32:  {jdk: 17, firstJDK: 17, lastJDK: 17, cellSize: 4, nonprofiledCells: 0},
	JDK21:     {jdk: 21, firstJDK: 18, lastJDK: 21, cellSize: 8, nonprofiledCells: 1},
	JDK25:     {jdk: 25, firstJDK: 22, lastJDK: 27, cellSize: 8, nonprofiledCells: 0},
	JDK26:     {jdk: 26, firstJDK: 26, lastJDK: 26, cellSize: 8, nonprofiledCells: 0},
	JDK27:     {jdk: 27, firstJDK: 27, lastJDK: 27, cellSize: 8, nonprofiledCells: 0},
}

// New returns the JVM of a variant, with the variant's own JDK and layout.
func New(name string) (JVM, error) {
	v, ok := variants[name]
	if !ok {
		return JVM{}, protocol.Reject("DOC-SCHEMA", "%q is not a variant", name)
	}
	return JVM{Variant: name, JDK: v.jdk, Layout: Layout{
		CellSize:         v.cellSize,
		ByteOrder:        "little",
		NonprofiledCells: v.nonprofiledCells,
		TypeProfileWidth: 2,
		BCIProfileWidth:  2,
	}}, nil
}

// Validate checks a JVM whose JDK or layout a request has replaced.
func (vm JVM) Validate() error {
	if v := variants[vm.Variant]; vm.JDK < v.firstJDK || vm.JDK > v.lastJDK {
		return protocol.Reject("HS-REPLAY-RELEASE", "JDK %d does not have the variant %s", vm.JDK, vm.Variant)
	}
	return vm.Layout.validate()
}

// ValidateForReplay rejects a variant that only objects have.
func (vm JVM) ValidateForReplay() error {
	if vm.Variant == JDK26 || vm.Variant == JDK27 {
		return protocol.Reject("DOC-SCHEMA", "a replay file of JDK %d has the variant %s, not %s", vm.JDK, JDK25, vm.Variant)
	}
	return nil
}

// IsWide tells whether a record header has four bytes for the trap state.
func (vm JVM) IsWide() bool { return vm.JDK >= 11 }

// HasHandlers tells whether a profile may end with exception handlers.
func (vm JVM) HasHandlers() bool { return vm.JDK >= 22 }

// HeaderSize is the size of a record header in bytes (HS-HEADER).
func (vm JVM) HeaderSize() int {
	if vm.IsWide() {
		return 8
	}
	return vm.CellSize
}

// FlagNames lists the flags that have a name, from bit 0 up (HS-FLAGS).
func (vm JVM) FlagNames() []string {
	switch {
	case vm.Variant == JDK8:
		return []string{NullSeen}
	case vm.JDK <= 21:
		return []string{NullSeen, ExceptionSeen}
	}
	return []string{NullSeen, ExceptionHandlerEntered, DeprecatedMethodCallsite, ExceptionSeen}
}

// The names of flags.
const (
	NullSeen                 = "null_seen"
	ExceptionSeen            = "exception_seen"
	ExceptionHandlerEntered  = "exception_handler_entered"
	DeprecatedMethodCallsite = "deprecated_method_callsite"
)
