package record

import (
	"profspec/second/ghc/document"
	"profspec/second/ghc/target"
	"profspec/second/protocol"
)

// HeaderDocument is a document of the format ghc-header: a closure's header
// or, if it has an Updatee, an update frame.
type HeaderDocument struct {
	document.Heading
	Info      protocol.Address  `json:"info"`
	CCS       protocol.Address  `json:"ccs"`
	Word      *protocol.Address `json:"word"`
	Biography *Biography        `json:"biography"`
	Retainer  *Retainer         `json:"retainer"`
	Era       *protocol.Uint64  `json:"era"`
	Updatee   *protocol.Address `json:"updatee"`
}

// HeaderSize returns the size of a closure's header.
func HeaderSize(t *target.Target) uint64 {
	return 3 * t.WordSize
}

// DecodeHeader reads data as a header or an update frame, which differ in size.
func DecodeHeader(t *target.Target, data []byte, profile HeapProfile) (*HeaderDocument, error) {
	isFrame := uint64(len(data)) == HeaderSize(t)+t.WordSize
	if !isFrame && uint64(len(data)) != HeaderSize(t) {
		return nil, protocol.Reject("GHC-RECORD-SIZE", "%d bytes are neither 3 nor 4 words of %s", len(data), t.Name)
	}
	r := t.Reader(data)
	header := &HeaderDocument{
		Heading: document.NewHeading(document.Header, t),
		Info:    protocol.Address(r.Word()),
		CCS:     protocol.Address(r.Word()),
	}
	word := r.Word()
	if isFrame { // Its third word is garbage (GHC-UPDATE-FRAME).
		header.Updatee = pointerTo(protocol.Address(r.Word()))
		return header, nil
	}
	header.Word = pointerTo(protocol.Address(word))
	switch profile {
	case byBiography:
		header.Biography = pointerTo(biographyOf(t, word))
	case byRetainer:
		header.Retainer = pointerTo(retainerOf(word))
	case byEra:
		header.Era = pointerTo(protocol.Uint64(word))
	}
	return header, nil
}

// Encode writes the header or update frame for t.
func (d *HeaderDocument) Encode(t *target.Target) ([]byte, error) {
	if d.Updatee != nil {
		return d.encodeFrame(t)
	}
	word, err := d.wordFor(t)
	if err != nil {
		return nil, err
	}
	return encodeHeader(t, d.Info, d.CCS, word)
}

func encodeHeader(t *target.Target, info, ccs protocol.Address, word uint64) ([]byte, error) {
	w := t.Writer()
	w.Word("info", uint64(info))
	w.Word("ccs", uint64(ccs))
	w.Word("word", word)
	return w.Finish()
}

func (d *HeaderDocument) encodeFrame(t *target.Target) ([]byte, error) {
	if d.Word != nil || d.Biography != nil || d.Retainer != nil || d.Era != nil {
		return nil, protocol.Reject("GHC-WRITE-AGREE", "an update frame has no profiling word")
	}
	w := t.Writer()
	w.Word("info", uint64(d.Info))
	w.Word("ccs", uint64(d.CCS))
	w.Zeros(t.WordSize)
	w.Word("updatee", uint64(*d.Updatee))
	return w.Finish()
}

// wordFor returns the profiling word to write for t. A biography outlives a
// change of word size, which moves its bits (GHC-WRITE).
func (d *HeaderDocument) wordFor(t *target.Target) (uint64, error) {
	own := t
	if d.Word != nil {
		own = d.TargetOr(t)
	}
	word, err := d.statedWord(own)
	if err != nil {
		return 0, err
	}
	if err := d.checkViews(own, word); err != nil {
		return 0, err
	}
	if d.Biography != nil && own.WordSize != t.WordSize {
		return d.Biography.word(t)
	}
	return word, nil
}

// statedWord returns the word, or what a view says if it is left out (GHC-WRITE-DEFAULTS).
func (d *HeaderDocument) statedWord(t *target.Target) (uint64, error) {
	switch {
	case d.Word != nil:
		return uint64(*d.Word), nil
	case d.Biography != nil:
		return d.Biography.word(t)
	case d.Retainer != nil:
		return d.Retainer.word(), nil
	case d.Era != nil:
		return uint64(*d.Era), nil
	}
	return 0, nil
}

func (d *HeaderDocument) checkViews(t *target.Target, word uint64) error {
	if d.Biography != nil && *d.Biography != biographyOf(t, word) {
		return protocol.Reject("GHC-WRITE-AGREE", "biography disagrees with the word %#x", word)
	}
	if d.Retainer != nil && *d.Retainer != retainerOf(word) {
		return protocol.Reject("GHC-WRITE-AGREE", "retainer disagrees with the word %#x", word)
	}
	if d.Era != nil && uint64(*d.Era) != word {
		return protocol.Reject("GHC-WRITE-AGREE", "era disagrees with the word %#x", word)
	}
	return nil
}

func pointerTo[T any](value T) *T {
	return &value
}
