// Package kaitai stands in for Kaitai's Go runtime, with only what the schemas' output calls.
package kaitai

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
)

type Struct interface{ IO_() *Stream }

type Stream struct{ io.ReadSeeker }

func NewStream(source io.ReadSeeker) *Stream { return &Stream{source} }

func (s *Stream) Pos() (int64, error) { return s.Seek(0, io.SeekCurrent) }

func (s *Stream) Size() (int64, error) { return s.ReadSeeker.(*bytes.Reader).Size(), nil }

func (s *Stream) EOF() (bool, error) { return s.ReadSeeker.(*bytes.Reader).Len() == 0, nil }

func (s *Stream) ReadBytes(size int) ([]byte, error) {
	data := make([]byte, size)
	_, err := io.ReadFull(s, data)
	return data, err
}

func (s *Stream) ReadBytesFull() ([]byte, error) { return io.ReadAll(s) }

func (s *Stream) ReadBytesTerm(term byte, include, consume, eosError bool) (data []byte, err error) {
	for {
		next, err := s.ReadU1()
		if err != nil || next == term {
			return data, err
		}
		data = append(data, next)
	}
}

func read[T any](s *Stream, order binary.ByteOrder) (value T, err error) {
	err = binary.Read(s, order, &value)
	return value, err
}

func (s *Stream) ReadU1() (uint8, error)     { return read[uint8](s, binary.BigEndian) }
func (s *Stream) ReadU2be() (uint16, error)  { return read[uint16](s, binary.BigEndian) }
func (s *Stream) ReadU4be() (uint32, error)  { return read[uint32](s, binary.BigEndian) }
func (s *Stream) ReadU8be() (uint64, error)  { return read[uint64](s, binary.BigEndian) }
func (s *Stream) ReadS4be() (int32, error)   { return read[int32](s, binary.BigEndian) }
func (s *Stream) ReadS8be() (int64, error)   { return read[int64](s, binary.BigEndian) }
func (s *Stream) ReadF4be() (float32, error) { return read[float32](s, binary.BigEndian) }
func (s *Stream) ReadU2le() (uint16, error)  { return read[uint16](s, binary.LittleEndian) }
func (s *Stream) ReadU4le() (uint32, error)  { return read[uint32](s, binary.LittleEndian) }
func (s *Stream) ReadU8le() (uint64, error)  { return read[uint64](s, binary.LittleEndian) }
func (s *Stream) ReadS4le() (int32, error)   { return read[int32](s, binary.LittleEndian) }
func (s *Stream) ReadS8le() (int64, error)   { return read[int64](s, binary.LittleEndian) }
func (s *Stream) ReadF4le() (float32, error) { return read[float32](s, binary.LittleEndian) }

type UndecidedEndiannessError struct{}

func (UndecidedEndiannessError) Error() string { return "no byte order was chosen" }

func NewValidationNotEqualError(expected, actual any, _ *Stream, path string) error {
	return fmt.Errorf("%s is %v, not %v", path, actual, expected)
}

func NewValidationLessThanError(min, actual any, _ *Stream, path string) error {
	return fmt.Errorf("%s is %v, below %v", path, actual, min)
}

func NewValidationGreaterThanError(max, actual any, _ *Stream, path string) error {
	return fmt.Errorf("%s is %v, above %v", path, actual, max)
}

func NewValidationNotInEnumError(actual any, _ *Stream, path string) error {
	return fmt.Errorf("%s is %v, which its enum lacks", path, actual)
}
