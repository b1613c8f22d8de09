package open64

import (
	"encoding/json"
	"fmt"

	"profspec/second/protocol"
)

// parseDocument reads a complete document, and rejects any other under DOC-SCHEMA.
func parseDocument(text []byte) (*Document, error) {
	var document Document
	if err := protocol.Unmarshal(text, &document); err != nil {
		return nil, err
	}
	if err := document.checkSchema(); err != nil {
		return nil, err
	}
	return &document, checkNothingLost(text, &document)
}

func schemaFault(format string, args ...any) error {
	return protocol.Reject("DOC-SCHEMA", format, args...)
}

// checkSchema checks what the types of the fields do not.
func (d *Document) checkSchema() error {
	if d.Version != nil && *d.Version != 1 {
		return schemaFault("document_version is %d, not 1", *d.Version)
	}
	if d.Format != formatName {
		return schemaFault("format is %q, not %q", d.Format, formatName)
	}
	if _, err := parseVariant(d.Variant); err != nil {
		return schemaFault("%v", err)
	}
	if d.Family != whirl && d.Family != cg {
		return schemaFault("family is %q, not %q or %q", d.Family, whirl, cg)
	}
	if d.Phase < 0 || d.Phase > lastPhase {
		return schemaFault("phase is %d, not from 0 to %d", d.Phase, lastPhase)
	}
	for _, unit := range d.Units {
		if err := unit.checkSchema(); err != nil {
			return err
		}
	}
	return nil
}

func (u *Unit) checkSchema() error {
	for site, record := range u.Tables.Switch {
		if len(record.Targets) == 0 {
			return schemaFault("switch %d of %q has no targets", site, u.Name)
		}
	}
	for site, record := range u.Tables.Compgoto {
		if len(record.Targets) == 0 {
			return schemaFault("compgoto %d of %q has no targets", site, u.Name)
		}
	}
	for site, record := range u.Tables.Value {
		if len(record.Values) > numSlots {
			return schemaFault("value %d of %q has more than %d values", site, u.Name, numSlots)
		}
	}
	return nil
}

// checkNothingLost compares the text with the document that was read from it.
// encoding/json silently takes a missing key or a null for zero, matches keys in
// any letter case, and cuts or pads a list to fit an array.
func checkNothingLost(text []byte, document *Document) error {
	rewritten, err := json.Marshal(document)
	if err != nil {
		return err
	}
	var given, understood any
	if err := protocol.Unmarshal(text, &given); err != nil {
		return err
	}
	if err := protocol.Unmarshal(rewritten, &understood); err != nil {
		return err
	}
	return checkShape("document", given, understood)
}

func checkShape(path string, given, understood any) error {
	if given == nil && understood != nil {
		return schemaFault("%s is missing or null", path)
	}
	switch understood := understood.(type) {
	case []any:
		items, _ := given.([]any)
		return checkListShape(path, items, understood)
	case map[string]any:
		// Frequencies and names have several forms, and check themselves.
		if understood["type"] == nil && understood["hex"] == nil {
			object, _ := given.(map[string]any)
			return checkObjectShape(path, object, understood)
		}
	}
	return nil
}

func checkListShape(path string, given, understood []any) error {
	if len(given) != len(understood) {
		return schemaFault("%s has %d items, not %d", path, len(given), len(understood))
	}
	for i := range given {
		if err := checkShape(fmt.Sprintf("%s[%d]", path, i), given[i], understood[i]); err != nil {
			return err
		}
	}
	return nil
}

func checkObjectShape(path string, given, understood map[string]any) error {
	for name := range given {
		if _, known := understood[name]; !known {
			return schemaFault("%s.%s is unknown or null", path, name)
		}
	}
	for name := range understood {
		if err := checkShape(path+"."+name, given[name], understood[name]); err != nil {
			return err
		}
	}
	return nil
}
