package cachegrind

// A logReader gathers the records of a log, and checks that they are one whole run.
type logReader struct {
	records    []record
	numFetches uint64
	pid        string
	hasCount   bool
	hasEnd     bool
}

func readLog(lines []line) ([]record, error) {
	var r logReader
	for _, l := range lines {
		if err := r.readLine(l); err != nil {
			return nil, err
		}
	}
	return r.records, nil
}

func (r *logReader) readLine(l line) error {
	if m, ok := matchMessage(l.text); ok {
		return r.readMessage(l, m) // it holds no record, whatever its text (CG-LACKEY-MESSAGE)
	}
	if !l.isEnded && !r.hasEnd {
		return l.reject("CG-LACKEY-CUT", "the log stops inside this line")
	}
	if match := exactLine.FindStringSubmatch(l.text); match != nil { // CG-LACKEY-RECORD
		return r.readRecord(l, match)
	}
	if match := gluedEnding.FindStringSubmatch(l.text); match != nil { // CG-LACKEY-GLUED
		return r.readRecord(l, match)
	}
	return nil // a blank line, a superblock line or the program's output (CG-LACKEY-OUTPUT)
}

func (r *logReader) readMessage(l line, m message) error {
	if m.isDebug || !l.isEnded {
		return nil // it tells nothing of the run
	}
	if r.pid != "" && m.pid != r.pid {
		return l.reject("CG-LACKEY-PROCESS", "earlier messages are of process %s", r.pid)
	}
	r.pid = m.pid
	if m.isBanner() && len(r.records) > 0 {
		return l.reject("CG-LACKEY-PROCESS", "a banner follows a record")
	}
	if count, ok := m.count(); ok {
		if r.numFetches > count {
			return l.reject("CG-LACKEY-PROCESS", "the log has %d I records, more than the count", r.numFetches)
		}
		r.hasCount, r.hasEnd = true, true
	}
	// The empty message below the banner follows no record, and so is no end.
	if m.text == "" && len(r.records) > 0 {
		r.hasEnd = true
	}
	return nil
}

func (r *logReader) readRecord(l line, match []string) error {
	if r.hasCount {
		return l.reject("CG-LACKEY-PROCESS", "a record follows the count")
	}
	parsed, err := parseLackeyRecord(l, match)
	if err != nil {
		return err
	}
	r.records = append(r.records, parsed)
	if parsed.Kind == fetch {
		r.numFetches++
	}
	r.hasEnd = false
	return nil
}
