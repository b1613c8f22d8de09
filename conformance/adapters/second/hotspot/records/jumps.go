package records

import "profspec/second/protocol"

// Jump is tag 3, a goto or jsr.
type Jump struct {
	Header
	fixedSize
	Taken        protocol.Uint64 `json:"taken"`
	Target       *uint16         `json:"target"`
	Displacement int64           `json:"-"`
}

func (j *Jump) readCells(r *cellReader) {
	j.Taken = r.count()
	j.Displacement = r.signed()
}

func (j *Jump) resolve(area mainArea) (err error) {
	j.Target, err = area.target(j.Position, j.Displacement)
	return err
}

func (j *Jump) writeCells(w *writer) error {
	if err := w.count("taken", j.Taken); err != nil {
		return err
	}
	w.signed(w.area.displacement(j.Position, j.Target))
	return nil
}

// Branch is tag 7, a conditional branch.
type Branch struct {
	Header
	fixedSize
	Taken        protocol.Uint64 `json:"taken"`
	NotTaken     protocol.Uint64 `json:"not_taken"`
	Target       *uint16         `json:"target"`
	Displacement int64           `json:"-"`
}

func (b *Branch) readCells(r *cellReader) {
	b.Taken = r.count()
	b.Displacement = r.signed()
	b.NotTaken = r.count()
}

func (b *Branch) resolve(area mainArea) (err error) {
	b.Target, err = area.target(b.Position, b.Displacement)
	return err
}

func (b *Branch) writeCells(w *writer) error {
	if err := w.count("taken", b.Taken); err != nil {
		return err
	}
	w.signed(w.area.displacement(b.Position, b.Target))
	return w.count("not_taken", b.NotTaken)
}

// MultiBranch is tag 8, a switch.
type MultiBranch struct {
	Header
	Default      Arm   `json:"default"`
	Cases        []Arm `json:"cases"`
	StoredLength int   `json:"-"`
}

// An Arm is one way out of a switch.
type Arm struct {
	Count        protocol.Uint64 `json:"count"`
	Target       *uint16         `json:"target"`
	Displacement int64           `json:"-"`
}

// Arms returns the arms as they are stored, with the default first (HS-SWITCH).
func (m *MultiBranch) Arms() []*Arm {
	arms := []*Arm{&m.Default}
	for i := range m.Cases {
		arms = append(arms, &m.Cases[i])
	}
	return arms
}

func (m *MultiBranch) length() int { return 2 * (1 + len(m.Cases)) }

func (m *MultiBranch) readCells(r *cellReader) {
	m.StoredLength = r.length()
	arms := make([]Arm, m.StoredLength/2)
	for i := range arms {
		arms[i] = Arm{Count: r.count(), Displacement: r.signed()}
	}
	if len(arms) > 0 {
		m.Default, m.Cases = arms[0], arms[1:]
	}
}

func (m *MultiBranch) resolve(area mainArea) (err error) {
	if m.StoredLength == 0 || m.StoredLength%2 != 0 {
		return protocol.Reject("HS-LENGTH-SHAPE", "the switch at %d has the length %d", m.Position, m.StoredLength)
	}
	for _, arm := range m.Arms() {
		if arm.Target, err = area.target(m.Position, arm.Displacement); err != nil {
			return err
		}
	}
	return nil
}

func (m *MultiBranch) writeCells(w *writer) error {
	w.length(m.length())
	for _, arm := range m.Arms() {
		if err := w.count("an arm's count", arm.Count); err != nil {
			return err
		}
		w.signed(w.area.displacement(m.Position, arm.Target))
	}
	return nil
}
