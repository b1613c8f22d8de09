package object

import (
	"bytes"
	"encoding/binary"
	"strconv"
	"strings"

	"profspec/second/ghc/elf"
	"profspec/second/protocol"
)

const (
	archiveMagic     = "!<arch>\n"
	thinMagic        = "!<thin>\n"
	bitcodeMagic     = "BC\xC0\xDE"
	memberHeaderSize = 60
	memberHeaderEnd  = "`\n"
	bsdLongName      = "#1/"
	gnuNameTable     = "//"
)

type member struct {
	name    string
	content []byte
	next    int // the offset of the next member's header
}

// An indexForm is a layout of an archive's index of symbols.
type indexForm struct {
	isBSD      bool
	numberSize uint64
}

var indexForms = map[string]indexForm{
	"/":                   {false, 4},
	"/SYM64/":             {false, 8},
	"__.SYMDEF":           {true, 4},
	"__.SYMDEF SORTED":    {true, 4},
	"__.SYMDEF_64":        {true, 8},
	"__.SYMDEF_64 SORTED": {true, 8},
}

func badArchive(format string, args ...any) error {
	return protocol.Reject("GHC-ARCHIVE", format, args...)
}

// IsArchive tells whether data starts like an archive, thin or not.
func IsArchive(data []byte) bool {
	return bytes.HasPrefix(data, []byte(archiveMagic)) || isThin(data)
}

func isThin(data []byte) bool {
	return bytes.HasPrefix(data, []byte(thinMagic))
}

// elfMembers returns the ELF files of an archive, in its order (GHC-ARCHIVE-MEMBERS).
func elfMembers(archive []byte) ([][]byte, error) {
	if isThin(archive) {
		return nil, badArchive("a thin archive does not hold its members")
	}
	var files [][]byte
	hasOthers := false
	for offset := len(archiveMagic); offset < len(archive); {
		m, err := readMember(archive, offset)
		if err != nil {
			return nil, err
		}
		form, isIndex := indexForms[m.name]
		switch {
		case isIndex && offset == len(archiveMagic):
			if err := form.check(m.content, uint64(len(archive))); err != nil {
				return nil, err
			}
		case isIndex || m.name == gnuNameTable:
		case elf.HasMagic(m.content):
			files = append(files, m.content)
		case IsArchive(m.content):
			return nil, badArchive("the member at offset %d is an archive", offset)
		case bytes.HasPrefix(m.content, []byte(bitcodeMagic)):
			return nil, badArchive("the member at offset %d is LLVM bitcode", offset)
		default:
			hasOthers = true
		}
		offset = m.next
	}
	if hasOthers && len(files) == 0 {
		return nil, badArchive("no member is an ELF file")
	}
	return files, nil
}

// firstELFMember reads no further than it has to.
func firstELFMember(archive []byte) ([]byte, error) {
	for offset := len(archiveMagic); offset < len(archive); {
		m, err := readMember(archive, offset)
		_, isIndex := indexForms[m.name]
		if err != nil || !isIndex && m.name != gnuNameTable && elf.HasMagic(m.content) {
			return m.content, err
		}
		offset = m.next
	}
	return nil, badArchive("no member is an ELF file")
}

func readMember(archive []byte, offset int) (member, error) {
	if len(archive)-offset < memberHeaderSize {
		return member{}, badArchive("the archive ends inside the header at offset %d", offset)
	}
	header, rest := string(archive[offset:offset+memberHeaderSize]), archive[offset+memberHeaderSize:]
	if header[58:] != memberHeaderEnd {
		return member{}, badArchive("the header at offset %d does not end in 60 0A", offset)
	}
	size, err := strconv.ParseUint(strings.Trim(header[48:58], " "), 10, 64)
	if err != nil {
		return member{}, badArchive("the header at offset %d has the size %q", offset, header[48:58])
	}
	if size > uint64(len(rest)) {
		return member{}, badArchive("the archive ends inside the member at offset %d", offset)
	}
	m := member{
		name:    strings.TrimRight(header[:16], " "),
		content: rest[:size],
		next:    offset + memberHeaderSize + int(size+size%2),
	}
	// In the GNU form, "#1/" alone is the short name "#1".
	if strings.HasPrefix(m.name, bsdLongName) && m.name != bsdLongName {
		nameSize, err := strconv.ParseUint(m.name[len(bsdLongName):], 10, 64)
		if err != nil || nameSize > size {
			return member{}, badArchive("the member at offset %d cannot hold the long name %q", offset, m.name)
		}
		m.name, m.content = strings.TrimRight(string(m.content[:nameSize]), "\x00"), m.content[nameSize:]
	}
	return m, nil
}

// check rejects an index that lists a member past the archive's end, which is
// the only sign of an archive that was cut between two members.
func (f indexForm) check(index []byte, archiveSize uint64) error {
	if uint64(len(index)) < f.numberSize {
		return badArchive("the index ends inside its first number")
	}
	count, entries, entrySize := f.number(index), index[f.numberSize:], f.numberSize
	if f.isBSD { // It starts with a size in bytes, and its entries are pairs.
		entrySize *= 2
		count /= entrySize
	}
	if count > uint64(len(entries))/entrySize {
		return badArchive("the index is too short for its %d entries", count)
	}
	for i := uint64(1); i <= count; i++ {
		if offset := f.number(entries[i*entrySize-f.numberSize:]); offset >= archiveSize {
			return badArchive("the archive ends before the member at offset %d, which its index lists", offset)
		}
	}
	return nil
}

func (f indexForm) number(data []byte) uint64 {
	var order binary.ByteOrder = binary.BigEndian
	if f.isBSD {
		order = binary.LittleEndian
	}
	if f.numberSize == 4 {
		return uint64(order.Uint32(data))
	}
	return order.Uint64(data)
}
