package protocol

import "fmt"

// A Rejection says that the input breaks a rule of the specification.
type Rejection struct {
	Rule    string
	Message string
}

func (r *Rejection) Error() string {
	return r.Rule + ": " + r.Message
}

// Reject returns a Rejection under rule, with a message in the manner of fmt.Sprintf.
func Reject(rule, format string, args ...any) error {
	return &Rejection{Rule: rule, Message: fmt.Sprintf(format, args...)}
}
