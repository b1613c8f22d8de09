// Package object lists the profiling records of ELF objects, executables and
// archives: the format ghc-object.
package object

import (
	"profspec/second/ghc/document"
	"profspec/second/ghc/elf"
	"profspec/second/ghc/target"
	"profspec/second/protocol"
)

// Document is a document of the format ghc-object.
type Document struct {
	document.Heading
	CostCentres    []CostCentre    `json:"cost_centres"`
	Stacks         []Singleton     `json:"stacks"`
	StaticClosures []StaticClosure `json:"static_closures"`
}

// A CostCentre is one as the compiler leaves it.
type CostCentre struct {
	Symbol protocol.Name `json:"symbol"`
	Label  Text          `json:"label"`
	Module Text          `json:"module"`
	SrcLoc Text          `json:"srcloc"`
	IsCAF  bool          `json:"is_caf"`
	Place  elf.Place     `json:"-"`
}

// A Text is a string and its place in the file. A document has only the string.
type Text struct {
	protocol.Name
	Place elf.Place
}

// A Singleton is a static stack.
type Singleton struct {
	Symbol     protocol.Name `json:"symbol"`
	CostCentre protocol.Name `json:"cost_centre"`
	Place      elf.Place     `json:"-"`
}

// A StaticClosure is the header of a top-level definition, as symbols.
type StaticClosure struct {
	Symbol protocol.Name  `json:"symbol"`
	Info   *protocol.Name `json:"info"`
	CCS    protocol.Name  `json:"ccs"`
}

// Decode reads an ELF file or an archive. If t is nil, the first ELF header sets it.
func Decode(t *target.Target, data []byte) (*Document, error) {
	files := [][]byte{data}
	if IsArchive(data) {
		var err error
		if files, err = elfMembers(data); err != nil {
			return nil, err
		}
	}
	d := &Document{CostCentres: []CostCentre{}, Stacks: []Singleton{}, StaticClosures: []StaticClosure{}}
	strings := document.NewStrings(len(data))
	for _, content := range files {
		file, err := elf.Open(content)
		if err != nil {
			return nil, err
		}
		if err := file.CheckTarget(t); err != nil {
			return nil, err
		}
		t = file.Target
		if err := d.add(file, len(data), strings); err != nil {
			return nil, err
		}
	}
	d.Heading = document.NewHeading(document.Object, t)
	return d, nil
}

func (d *Document) add(file *elf.File, inputSize int, strings *document.Strings) error {
	module, err := Open(file, inputSize, strings)
	if err != nil {
		return err
	}
	centres, stacks, err := module.Records()
	if err != nil {
		return err
	}
	closures, err := module.staticClosures(stacks)
	if err != nil {
		return err
	}
	d.CostCentres = append(d.CostCentres, centres...)
	d.Stacks = append(d.Stacks, stacks...)
	d.StaticClosures = append(d.StaticClosures, closures...)
	return nil
}

// TargetOf returns the target of an ELF file, or of an archive's first ELF member.
func TargetOf(data []byte) (*target.Target, error) {
	if IsArchive(data) {
		var err error
		if data, err = firstELFMember(data); err != nil {
			return nil, err
		}
	}
	file, err := elf.Open(data)
	if err != nil {
		return nil, err
	}
	if file.IsCore() {
		return nil, protocol.Reject("ID-UNKNOWN", "a core is in none of the formats")
	}
	return file.Target, file.CheckTarget(nil)
}
