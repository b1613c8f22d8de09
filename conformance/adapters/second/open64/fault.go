package open64

import "profspec/second/protocol"

// A fault keeps the first rejection of a job, so that the job's many small steps
// need not each return one.
type fault struct {
	err error
}

func (f *fault) reject(rule, format string, args ...any) {
	if f.err == nil {
		f.err = protocol.Reject(rule, format, args...)
	}
}
