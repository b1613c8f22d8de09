// An adapter to copy: it reads the invoke and branch tables of little-endian KEY feedback files.
//
// It passes the core level. For the standard level, add the checks to decode.
package main

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"os"
)

type object = map[string]any

var claims = []object{{
	"format": "open64", "operations": []string{"decode"},
	"variants": []string{"key"}, "parts": []string{"invoke", "branch"},
}}

type fileHeader struct {
	Ident                                            [16]byte
	Version, OfsProfile, OfsPUs, LenPUHeader, NumPUs uint32
	OfsStrings, LenStrings                           uint32
	Phase                                            int32
}

type puHeader struct {
	Checksum, NumNodes int32
	Address            uint64
	OfsName, OfsData   uint32
	Invokes, Branches  extent
	_                  [88]byte // The other tables.
	InstrExecCount     uint32
	_                  [20]byte
}

type extent struct{ Offset, Count uint32 }

type frequency struct {
	Type  int32
	Value float32
}

// A rejection is the panic of a reader that finds its input invalid.
type rejection string

func require(condition bool, message string) {
	if !condition {
		panic(rejection(message))
	}
}

func read[T any](file []byte, at int) (value T) {
	require(at+binary.Size(value) <= len(file), "the file ends too soon")
	binary.Read(bytes.NewReader(file[at:]), binary.LittleEndian, &value)
	return value
}

func (f frequency) document() object {
	kind := map[int32]string{1: "exact", 0: "guess", -1: "unknown", -2: "uninit", -3: "error"}[f.Type]
	require(kind != "", "a frequency of no known type")
	// JSON has no NaN or Infinity, so documents hold them as strings.
	words := map[string]string{"NaN": "NaN", "+Inf": "Infinity", "-Inf": "-Infinity"}
	if word, found := words[fmt.Sprint(f.Value)]; found {
		return object{"type": kind, "value": word}
	}
	return object{"type": kind, "value": f.Value}
}

func table(file []byte, base int, where extent, keys ...string) []object {
	records := []object{}
	for at := base + int(where.Offset); len(records) < int(where.Count); at += 8 * len(keys) {
		record := object{}
		for i, key := range keys {
			record[key] = read[frequency](file, at+8*i).document()
		}
		records = append(records, record)
	}
	return records
}

func unit(file []byte, header fileHeader, pu puHeader, family string) object {
	var name []byte
	for at := int(header.OfsStrings) + int(pu.OfsName); read[byte](file, at) != 0; at++ {
		name = append(name, file[at])
	}
	// Any name may be given in hexadecimal, which needs no test for UTF-8.
	found := object{"name": object{"hex": hex.EncodeToString(name)}, "checksum": pu.Checksum}
	if family == "cg" {
		found["instr_exec_count"], found["tables"] = pu.InstrExecCount, object{}
		return found
	}
	base := int(header.OfsProfile) + int(pu.OfsData)
	found["size"], found["address"] = pu.NumNodes, fmt.Sprintf("%#x", pu.Address)
	found["tables"] = object{
		"invoke": table(file, base, pu.Invokes, "invoke"),
		"branch": table(file, base, pu.Branches, "taken", "not_taken"),
	}
	return found
}

func decode(file []byte) object {
	header := read[fileHeader](file, 0)
	require(header.Version == 2, "the version is not 2")
	family := "whirl"
	if string(header.Ident[:]) == "0123456789abcde\x00" {
		family = "cg"
	}
	units := []object{}
	for at := int(header.OfsPUs); len(units) < int(header.NumPUs); at += binary.Size(puHeader{}) {
		units = append(units, unit(file, header, read[puHeader](file, at), family))
	}
	return object{
		"format": "open64", "variant": "key", "family": family, "phase": header.Phase, "units": units,
	}
}

type request struct {
	ID    int
	Op    string
	Input struct{ Data []byte } // encoding/json undoes the base64.
}

func replyTo(r request) (reply object) {
	defer func() {
		switch cause := recover().(type) {
		case rejection:
			reply = object{"id": r.ID, "status": "rejected", "message": cause}
		case error: // A fault of the reader says nothing about the input.
			reply = object{"id": r.ID, "status": "error", "message": cause.Error()}
		}
	}()
	switch r.Op {
	case "hello":
		greeting := object{"protocol": 1, "name": "starter.go", "version": "1", "claims": claims}
		return object{"id": r.ID, "status": "ok", "value": greeting}
	case "decode":
		return object{"id": r.ID, "status": "ok", "value": decode(r.Input.Data)}
	}
	return object{"id": r.ID, "status": "unsupported"}
}

func main() {
	// Standard output is for replies alone. Log to standard error.
	requests, replies := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	for r := (request{}); requests.Decode(&r) == nil; r = (request{}) {
		replies.Encode(replyTo(r))
	}
}
