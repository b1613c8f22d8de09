package protocol

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"sort"
)

var errUnsupported = errors.New("this operation is not claimed for this format")

type reply struct {
	ID      int64           `json:"id"`
	Status  string          `json:"status"`
	Value   json.RawMessage `json:"value,omitempty"`
	Rule    string          `json:"rule,omitempty"`
	Message string          `json:"message,omitempty"`
}

type greeting struct {
	Protocol int     `json:"protocol"`
	Name     string  `json:"name"`
	Version  string  `json:"version"`
	Claims   []claim `json:"claims"`
}

type claim struct {
	Format     string   `json:"format"`
	Operations []string `json:"operations"`
	Variants   []string `json:"variants"`
	Parts      []string `json:"parts"`
}

// Serve answers each request from in with one line on out, until in ends.
func Serve(in io.Reader, out io.Writer, areas []Area) error {
	requests, replies := json.NewDecoder(in), json.NewEncoder(out)
	for {
		var request Request
		if err := requests.Decode(&request); err == io.EOF {
			return nil
		} else if err != nil {
			return fmt.Errorf("reading a request: %w", err)
		}
		if err := replies.Encode(replyTo(request, areas)); err != nil {
			return fmt.Errorf("writing a reply: %w", err)
		}
	}
}

func replyTo(request Request, areas []Area) reply {
	value, err := answer(request, areas)
	var rejection *Rejection
	switch {
	case err == nil:
		return reply{ID: request.ID, Status: "ok", Value: value}
	case errors.As(err, &rejection):
		return reply{ID: request.ID, Status: "rejected", Rule: rejection.Rule, Message: rejection.Message}
	case errors.Is(err, errUnsupported):
		return reply{ID: request.ID, Status: "unsupported", Message: err.Error()}
	default:
		return reply{ID: request.ID, Status: "error", Message: err.Error()}
	}
}

// answer turns a panic into an error, so that one bug does not end the conversation.
func answer(request Request, areas []Area) (text json.RawMessage, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			os.Stderr.Write(debug.Stack())
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	value, err := dispatch(request, areas)
	if err != nil {
		return nil, err
	}
	return json.Marshal(value)
}

func dispatch(request Request, areas []Area) (any, error) {
	switch request.Op {
	case "hello":
		return greet(areas), nil
	case "identify":
		return identify(request, areas)
	}
	for _, area := range areas {
		for _, format := range area.Formats {
			if handler, ok := format.Operations[request.Op]; ok && format.Name == request.Format {
				return handler(request)
			}
		}
	}
	return nil, errUnsupported
}

func greet(areas []Area) greeting {
	claims := []claim{}
	for _, area := range areas {
		for _, format := range area.Formats {
			claims = append(claims, claimOf(format))
		}
	}
	return greeting{Protocol: 1, Name: "profspec-second", Version: "1", Claims: claims}
}

func claimOf(format Format) claim {
	var operations []string
	if format.Identified {
		operations = append(operations, "identify")
	}
	for name := range format.Operations {
		operations = append(operations, name)
	}
	sort.Strings(operations)
	return claim{Format: format.Name, Operations: operations, Variants: format.Variants, Parts: format.Parts}
}

func identify(request Request, areas []Area) (*Identity, error) {
	data, err := request.Data()
	if err != nil {
		return nil, err
	}
	for _, area := range areas {
		if identity, err := area.Identify(data); identity != nil || err != nil {
			return identity, err
		}
	}
	return nil, Reject("ID-UNKNOWN", "the input is in none of the specified formats")
}
