package core

import "bytes"

const (
	pageSize = 4096

	noteAuxiliaryVector = 6 // NT_AUXV
	keyEnd              = 0 // AT_NULL
	keyProgramHeaders   = 3 // AT_PHDR
	keyEntry            = 9 // AT_ENTRY
)

// findBias returns what loading added to each of the executable's addresses.
func findBias(d *dump, e *executable) (uint64, error) {
	vector := d.auxiliaryVector()
	entry, hasEntry := vector[keyEntry]
	if bias := e.Target.Wrap(entry - e.Entry); hasEntry && e.allowsBias(bias) && e.headersAgree(vector, bias) {
		return bias, nil // GHC-CORE-BIAS
	}
	bias, isFound := searchBias(d, e) // GHC-CORE-SEARCH
	if isFound && e.allowsBias(bias) {
		return bias, nil
	}
	if !isFound && !hasEntry && !e.IsPositionIndependent() {
		return 0, nil
	}
	return 0, otherProgram("nothing tells where the executable was loaded")
}

func (d *dump) auxiliaryVector() map[uint64]uint64 {
	vector := map[uint64]uint64{}
	for _, segment := range d.segments {
		content, ok := d.Note(segment, "CORE", noteAuxiliaryVector)
		if !ok {
			continue
		}
		r := d.Target.Reader(content)
		for left := uint64(len(content)) / (2 * d.Target.WordSize); left > 0; left-- {
			key, value := r.Word(), r.Word()
			if key == keyEnd {
				break
			}
			vector[key] = value
		}
		break
	}
	return vector
}

func (e *executable) allowsBias(bias uint64) bool {
	if e.IsPositionIndependent() {
		return bias%pageSize == 0
	}
	return bias == 0
}

// headersAgree is false only if AT_PHDR gives another bias.
func (e *executable) headersAgree(vector map[uint64]uint64, bias uint64) bool {
	loadedAt, isGiven := vector[keyProgramHeaders]
	offset, _ := e.ProgramHeaders()
	linkedAt, isLoaded := e.addressOfOffset(offset)
	return !isGiven || !isLoaded || e.Target.Wrap(loadedAt-linkedAt) == bias
}

// searchBias looks in the core for the start of the executable.
func searchBias(d *dump, e *executable) (bias uint64, ok bool) {
	linkedAt, isLoaded := e.addressOfOffset(0)
	if !isLoaded {
		return 0, false
	}
	offset, size := e.ProgramHeaders()
	for _, segment := range d.segments {
		if segment.IsLoaded() && bytes.HasPrefix(segment.Data, e.Data[:offset+size]) {
			return e.Target.Wrap(segment.Address - linkedAt), true
		}
	}
	return 0, false
}
