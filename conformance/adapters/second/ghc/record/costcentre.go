// Package record reads and writes GHC's profiling records one at a time,
// without following their pointers.
package record

import (
	"profspec/second/ghc/document"
	"profspec/second/ghc/target"
	"profspec/second/protocol"
)

// CompilerCAFMark is what the compiler writes in the is_caf_word of a CAF.
const CompilerCAFMark = 99

// A CostCentre is a place in the source to which costs are charged.
type CostCentre struct {
	ID        protocol.Int64   `json:"id"`
	Label     protocol.Address `json:"label"`
	Module    protocol.Address `json:"module"`
	SrcLoc    protocol.Address `json:"srcloc"`
	MemAlloc  protocol.Uint64  `json:"mem_alloc"`
	TimeTicks protocol.Uint64  `json:"time_ticks"`
	CAFWord   uint64           `json:"-"`
	Link      protocol.Address `json:"link"`
}

// CostCentreSize returns the size of a cost centre as the compiler emits it.
func CostCentreSize(t *target.Target) uint64 {
	return 7*t.WordSize + 8
}

// IsCostCentreSize also allows for the padding of the C structure on armhf (GHC-ARM-SIZE).
func IsCostCentreSize(t *target.Target, size uint64) bool {
	return size == CostCentreSize(t) || t == target.ARMHF && size == 40
}

// ReadCostCentre reads the cost centre at the start of data.
func ReadCostCentre(t *target.Target, data []byte) CostCentre {
	r := t.Reader(data)
	return CostCentre{
		ID:        protocol.Int64(r.SignedWord()),
		Label:     protocol.Address(r.Word()),
		Module:    protocol.Address(r.Word()),
		SrcLoc:    protocol.Address(r.Word()),
		MemAlloc:  protocol.Uint64(r.Uint64()),
		TimeTicks: protocol.Uint64(r.Word()),
		CAFWord:   r.Word(),
		Link:      protocol.Address(r.Word()),
	}
}

// Write appends the cost centre to w.
func (c CostCentre) Write(w *target.Writer) {
	w.SignedWord("id", int64(c.ID))
	w.Word("label", uint64(c.Label))
	w.Word("module", uint64(c.Module))
	w.Word("srcloc", uint64(c.SrcLoc))
	w.Uint64(uint64(c.MemAlloc))
	w.Word("time_ticks", uint64(c.TimeTicks))
	w.Word("is_caf_word", c.CAFWord)
	w.Word("link", uint64(c.Link))
}

// IsCAF tells whether the compiler or the runtime marked a CAF (GHC-CAF).
func (c CostCentre) IsCAF(t *target.Target) bool {
	return c.CAFWord == CompilerCAFMark || c.runtimeSeesCAF(t)
}

// runtimeSeesCAF tests the first 4 bytes of the word, which on s390x are its
// upper half (GHC-CAF-RUNTIME).
func (c CostCentre) runtimeSeesCAF(t *target.Target) bool {
	if t == target.S390X {
		return c.CAFWord>>32 != 0
	}
	return uint32(c.CAFWord) != 0
}

// CostCentreDocument is a document of the format ghc-cost-centre.
type CostCentreDocument struct {
	document.Heading
	CostCentre
	IsCAFWord      *protocol.Uint64 `json:"is_caf_word"`
	MeantAsCAF     *bool            `json:"is_caf"`
	RuntimeSeesCAF *bool            `json:"runtime_sees_caf"`
}

// DecodeCostCentre reads data as one cost centre.
func DecodeCostCentre(t *target.Target, data []byte) (*CostCentreDocument, error) {
	if !IsCostCentreSize(t, uint64(len(data))) {
		return nil, protocol.Reject("GHC-RECORD-SIZE", "a cost centre of %s has %d bytes, not %d", t.Name, CostCentreSize(t), len(data))
	}
	centre := ReadCostCentre(t, data)
	word, isCAF, runtimeSeesCAF := protocol.Uint64(centre.CAFWord), centre.IsCAF(t), centre.runtimeSeesCAF(t)
	return &CostCentreDocument{
		Heading:        document.NewHeading(document.CostCentre, t),
		CostCentre:     centre,
		IsCAFWord:      &word,
		MeantAsCAF:     &isCAF,
		RuntimeSeesCAF: &runtimeSeesCAF,
	}, nil
}

// Encode writes the cost centre for t.
func (d *CostCentreDocument) Encode(t *target.Target) ([]byte, error) {
	centre := d.CostCentre
	if d.IsCAFWord != nil {
		centre.CAFWord = uint64(*d.IsCAFWord)
	} else if isTrue(d.MeantAsCAF) || isTrue(d.RuntimeSeesCAF) {
		centre.CAFWord = CompilerCAFMark
	}
	// The views describe the word on the document's own target.
	own := d.TargetOr(t)
	if d.MeantAsCAF != nil && *d.MeantAsCAF != centre.IsCAF(own) {
		return nil, protocol.Reject("GHC-WRITE-AGREE", "is_caf disagrees with the is_caf_word %d", centre.CAFWord)
	}
	if d.RuntimeSeesCAF != nil && *d.RuntimeSeesCAF != centre.runtimeSeesCAF(own) {
		return nil, protocol.Reject("GHC-WRITE-AGREE", "runtime_sees_caf disagrees with the is_caf_word %d", centre.CAFWord)
	}
	w := t.Writer()
	centre.Write(w)
	return w.Finish()
}

func isTrue(view *bool) bool {
	return view != nil && *view
}
