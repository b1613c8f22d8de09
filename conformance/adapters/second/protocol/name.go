package protocol

import (
	"encoding/hex"
	"encoding/json"
	"fmt"
	"unicode/utf8"
)

// A Name is any sequence of bytes. It is written as a string if it is valid
// UTF-8, and otherwise in hexadecimal.
type Name string

type hexName struct {
	Hex *string `json:"hex"`
}

func (n Name) MarshalJSON() ([]byte, error) {
	if utf8.ValidString(string(n)) {
		return json.Marshal(string(n))
	}
	digits := hex.EncodeToString([]byte(n))
	return json.Marshal(hexName{&digits})
}

func (n *Name) UnmarshalJSON(text []byte) error {
	if text[0] == '"' {
		return json.Unmarshal(text, (*string)(n))
	}
	var form hexName
	if err := Unmarshal(text, &form); err != nil {
		return err
	}
	if form.Hex == nil {
		return fmt.Errorf("%s is not a name", text)
	}
	decoded, err := hex.DecodeString(*form.Hex)
	*n = Name(decoded)
	return err
}
