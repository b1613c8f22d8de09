package open64

import (
	"encoding/json"

	"profspec/second/protocol"
)

// A Family is the runtime that wrote a file, which decides the file's tables.
type Family string

const (
	whirl Family = "whirl"
	cg    Family = "cg"
)

const (
	lastPhase = 4
	numSlots  = 10 // of a Value or a TopValues
)

// A Document is the meaning of a feedback file.
type Document struct {
	Version *int   `json:"document_version,omitempty"`
	Format  string `json:"format"`
	Variant string `json:"variant"`
	Family  Family `json:"family"`
	Phase   int32  `json:"phase"`
	Units   []Unit `json:"units"`
}

// A Unit is one function: a PU.
type Unit struct {
	Name           protocol.Name     `json:"name"`
	Checksum       int32             `json:"checksum"`
	Size           *int32            `json:"size"`             // WHIRL only
	Address        *protocol.Address `json:"address"`          // WHIRL only
	InstrExecCount *uint32           `json:"instr_exec_count"` // CG only
	Tables         Tables            `json:"tables"`
}

// Tables are a unit's records. A table that the file cannot hold is nil.
type Tables struct {
	Invoke       []Invoke       `json:"invoke"`
	Branch       []Branch       `json:"branch"`
	Switch       []Switch       `json:"switch"`
	Compgoto     []Switch       `json:"compgoto"`
	Loop         []Loop         `json:"loop"`
	ShortCircuit []ShortCircuit `json:"short_circuit"`
	Call         []Call         `json:"call"`
	Icall        []TopValues    `json:"icall"`
	Value        []Value        `json:"value"`
	ValueFPBin   []ValueFPBin   `json:"value_fp_bin"`
	Edge         []Edge         `json:"edge"`
	CGValue      []TopValues    `json:"cg_value"`
	Stride       []TopValues    `json:"stride"`
	Cache        []Cache        `json:"cache"`
}

// MarshalJSON leaves out nil tables but keeps empty ones, which omitempty would not.
func (t Tables) MarshalJSON() ([]byte, error) {
	object := map[string]any{}
	putTable(object, "invoke", t.Invoke)
	putTable(object, "branch", t.Branch)
	putTable(object, "switch", t.Switch)
	putTable(object, "compgoto", t.Compgoto)
	putTable(object, "loop", t.Loop)
	putTable(object, "short_circuit", t.ShortCircuit)
	putTable(object, "call", t.Call)
	putTable(object, "icall", withAddresses(t.Icall))
	putTable(object, "value", t.Value)
	putTable(object, "value_fp_bin", t.ValueFPBin)
	putTable(object, "edge", t.Edge)
	putTable(object, "cg_value", t.CGValue)
	putTable(object, "stride", t.Stride)
	putTable(object, "cache", t.Cache)
	return json.Marshal(object)
}

func putTable[R any](object map[string]any, name string, records []R) {
	if records != nil {
		object[name] = records
	}
}

// icallForm is a TopValues whose values are written as addresses.
type icallForm struct {
	TopValues
	Values [numSlots]protocol.Address `json:"values"`
}

func withAddresses(icalls []TopValues) []icallForm {
	if icalls == nil {
		return nil
	}
	forms := make([]icallForm, len(icalls))
	for site, record := range icalls {
		forms[site].TopValues = record
		for i, target := range record.Values {
			forms[site].Values[i] = protocol.Address(target)
		}
	}
	return forms
}

// Invoke counts an entry point.
type Invoke struct {
	Invoke Freq `json:"invoke"`
}

// Branch counts a two-way branch.
type Branch struct {
	Taken    Freq `json:"taken"`
	NotTaken Freq `json:"not_taken"`
}

// Switch counts a switch or an indexed jump. The default is its first target.
type Switch struct {
	Targets []Freq `json:"targets"`
}

// Loop counts a structured loop.
type Loop struct {
	Zero     Freq `json:"zero"`
	Positive Freq `json:"positive"`
	Out      Freq `json:"out"`
	Back     Freq `json:"back"`
	Exit     Freq `json:"exit"`
	Iterate  Freq `json:"iterate"`
}

// ShortCircuit counts a && or a ||.
type ShortCircuit struct {
	Left    Freq `json:"left"`
	Right   Freq `json:"right"`
	Neither Freq `json:"neither"`
}

// Call counts a call, direct or not.
type Call struct {
	Entry     Freq `json:"entry"`
	Exit      Freq `json:"exit"`
	InOutSame bool `json:"in_out_same"`
}

// Value holds the commonest divisors of a division.
type Value struct {
	ExeCounter Freq        `json:"exe_counter"`
	Values     []ValueFreq `json:"values"`
}

// ValueFreq is a used slot of a Value.
type ValueFreq struct {
	Value protocol.Int64 `json:"value"`
	Freq  Freq           `json:"freq"`
}

// ValueFPBin counts the operands of a multiplication that were zero or one.
type ValueFPBin struct {
	ExeCounter Freq `json:"exe_counter"`
	Zopnd0     Freq `json:"zopnd0"`
	Zopnd1     Freq `json:"zopnd1"`
	Uopnd0     Freq `json:"uopnd0"`
	Uopnd1     Freq `json:"uopnd1"`
}

// Edge counts an edge of the code generator's flow graph.
type Edge struct {
	Edge Freq `json:"edge"`
}

// TopValues holds the commonest call targets, values or strides at a site.
type TopValues struct {
	ID             uint32                    `json:"id"`
	Flag           int32                     `json:"flag"`
	Address        protocol.Address          `json:"address"`
	ExecCounter    protocol.Uint64           `json:"exec_counter"`
	ClearCounter   protocol.Uint64           `json:"clear_counter"`
	SampleCounter  protocol.Uint64           `json:"sample_counter"`
	StrideSteps    protocol.Uint64           `json:"stride_steps"`
	ZeroStdCounter protocol.Uint64           `json:"zero_std_counter"`
	Values         [numSlots]protocol.Uint64 `json:"values"`
	Counters       [numSlots]protocol.Uint64 `json:"counters"`
}

// A slot is a value of a TopValues, with its count.
type slot struct {
	value, count protocol.Uint64
}

func (t *TopValues) slot(i int) slot {
	return slot{t.Values[i], t.Counters[i]}
}

func (t *TopValues) setSlot(i int, s slot) {
	t.Values[i], t.Counters[i] = s.value, s.count
}

// filledSlots returns the slots before the first empty one.
func (t *TopValues) filledSlots() []slot {
	var filled []slot
	for i := 0; i < numSlots && t.Counters[i] != 0; i++ {
		filled = append(filled, t.slot(i))
	}
	return filled
}

// Cache counts the simulated hits and misses of a memory access.
type Cache struct {
	ID             uint32          `json:"id"`
	Flag           uint32          `json:"flag"`
	ExecCounter    protocol.Uint64 `json:"exec_counter"`
	L1MissCounter  protocol.Uint64 `json:"l1miss_counter"`
	L1HitCounter   protocol.Uint64 `json:"l1hit_counter"`
	TLBMissCounter protocol.Uint64 `json:"tlbmiss_counter"`
	TLBHitCounter  protocol.Uint64 `json:"tlbhit_counter"`
}
