package records

import (
	"encoding/json"

	"profspec/second/hotspot/jvm"
	"profspec/second/protocol"
)

// manyReasons names the trap state in which all the reason's bits are set.
const manyReasons = "many"

// A Mark is a record header without its tag.
type Mark struct {
	BCI   uint16  `json:"bci"`
	Flags []Label `json:"flags"`
	Trap  *Trap   `json:"trap"`
}

// A Trap says why compiled code gave up at a bytecode.
type Trap struct {
	Reason     Label `json:"reason"`
	Recompiled bool  `json:"recompiled"`
}

// A Label is a flag or a trap reason: its name, or its number if it has none.
type Label struct {
	Name   string
	Number uint32
}

// HasFlag tells whether the flag of this name is set.
func (m Mark) HasFlag(name string) bool {
	for _, flag := range m.Flags {
		if flag.Name == name {
			return true
		}
	}
	return false
}

func (l Label) MarshalJSON() ([]byte, error) {
	if l.Name != "" {
		return json.Marshal(l.Name)
	}
	return json.Marshal(l.Number)
}

func (l *Label) UnmarshalJSON(text []byte) error {
	if text[0] == '"' {
		return json.Unmarshal(text, &l.Name)
	}
	return json.Unmarshal(text, &l.Number)
}

func labelOf(number uint32, names []string) Label {
	if number < uint32(len(names)) {
		return Label{Name: names[number]}
	}
	return Label{Number: number}
}

// numberIn returns the label's number, or false if names lacks its name.
func (l Label) numberIn(names []string) (uint32, bool) {
	if l.Name == "" {
		return l.Number, true
	}
	for number, name := range names {
		if name == l.Name {
			return uint32(number), true
		}
	}
	return 0, false
}

// trapBits returns a trap state's bit for recompiled, and its bits for the reason.
func trapBits(vm jvm.JVM) (recompiled, reason uint32) {
	if vm.IsWide() {
		return 0x80000000, 0x7fffffff
	}
	return 0x8, 0x7
}

func readMark(header []byte, vm jvm.JVM) Mark {
	flagBits, trapState := header[1]&0xf, uint32(header[1]>>4)
	if vm.IsWide() {
		flagBits, trapState = header[1], vm.Order().Uint32(header[4:])
	}
	return Mark{
		BCI:   vm.Order().Uint16(header[2:]),
		Flags: decodeFlags(flagBits, vm),
		Trap:  decodeTrap(trapState, vm),
	}
}

// decodeFlags follows HS-FLAGS.
func decodeFlags(bits uint8, vm jvm.JVM) []Label {
	flags := []Label{}
	for bit := uint32(0); bit < 8; bit++ {
		if bits&(1<<bit) != 0 {
			flags = append(flags, labelOf(bit, vm.FlagNames()))
		}
	}
	return flags
}

// decodeTrap follows HS-TRAP.
func decodeTrap(state uint32, vm jvm.JVM) *Trap {
	if state == 0 {
		return nil
	}
	recompiledBit, reasonBits := trapBits(vm)
	reason := Label{Name: manyReasons}
	if state&reasonBits != reasonBits {
		reason = labelOf(state&reasonBits, vm.Reasons())
	}
	return &Trap{Reason: reason, Recompiled: state&recompiledBit != 0}
}

func encodeFlags(flags []Label, vm jvm.JVM) (uint8, error) {
	var bits uint8
	for _, flag := range flags {
		if err := checkFlagSchema(flag); err != nil {
			return 0, err
		}
		bit, ok := flag.numberIn(vm.FlagNames())
		if !ok {
			return 0, protocol.Reject("HS-WRITE-RANGE", "%s has no flag %s", vm.Variant, flag.Name)
		}
		if !vm.IsWide() && bit > 3 {
			return 0, protocol.Reject("HS-WRITE-RANGE", "a narrow header has no flag %d", bit)
		}
		bits |= 1 << bit
	}
	return bits, nil
}

func encodeTrap(trap *Trap, vm jvm.JVM) (uint32, error) {
	if trap == nil {
		return 0, nil
	}
	recompiledBit, reasonBits := trapBits(vm)
	state := reasonBits
	if trap.Reason.Name != manyReasons {
		number, ok := trap.Reason.numberIn(vm.Reasons())
		if !ok {
			return 0, protocol.Reject("HS-WRITE-RANGE", "%s has no trap reason %s", vm.Variant, trap.Reason.Name)
		}
		if number >= reasonBits {
			return 0, protocol.Reject("HS-WRITE-RANGE", "a record header has no room for trap reason %d", number)
		}
		state = number
	}
	if trap.Recompiled {
		state |= recompiledBit
	}
	return state, nil
}
