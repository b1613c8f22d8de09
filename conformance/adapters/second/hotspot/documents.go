package hotspot

import (
	"profspec/second/hotspot/jvm"
	"profspec/second/hotspot/records"
	"profspec/second/hotspot/replay"
	"profspec/second/protocol"
)

// An envelope holds the keys that both documents have.
type envelope struct {
	DocumentVersion int        `json:"document_version"`
	Format          string     `json:"format"`
	Variant         string     `json:"variant"`
	Layout          jvm.Layout `json:"layout"`
}

type objectDocument struct {
	envelope
	records.Profile
}

type replayDocument struct {
	envelope
	replay.File
}

func objectEnvelope(vm jvm.JVM) envelope {
	return envelope{DocumentVersion: 1, Format: objectFormat, Variant: vm.Variant, Layout: vm.Layout}
}

func replayEnvelope(vm jvm.JVM) envelope {
	return envelope{DocumentVersion: 2, Format: replayFormat, Variant: vm.Variant, Layout: vm.Layout}
}

// targetJVM returns the JVM to write a document for, given the envelope that the request implies.
func (e envelope) targetJVM(implied envelope) (jvm.JVM, error) {
	if e.Format != implied.Format {
		return jvm.JVM{}, protocol.Reject("DOC-SCHEMA", "the format is %q, not %s", e.Format, implied.Format)
	}
	if e.DocumentVersion < 1 || e.DocumentVersion > implied.DocumentVersion {
		return jvm.JVM{}, protocol.Reject("DOC-SCHEMA", "%s has no document_version %d", e.Format, e.DocumentVersion)
	}
	vm, err := jvm.New(e.Variant)
	if err != nil {
		return jvm.JVM{}, err
	}
	vm.Layout = e.Layout
	return vm, vm.Validate()
}
