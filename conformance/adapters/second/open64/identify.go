package open64

import "profspec/second/protocol"

// identify follows O64-IDENTIFY. It rejects a file under the rule that a reader would name.
func identify(data []byte) (*protocol.Identity, error) {
	if _, known := familyOf(data); !known {
		return nil, nil
	}
	if len(data) < fileHeaderSize {
		return nil, protocol.Reject("O64-HEADER-SIZE", "the file ends inside its header, after %d bytes", len(data))
	}
	var v variant
	header := readFileHeader(data, v)
	if header.version != fileVersion {
		v.bigEndian = true
		header = readFileHeader(data, v)
	}
	if header.version != fileVersion {
		return nil, protocol.Reject("O64-VERSION", "the version is not %d in either byte order", fileVersion)
	}
	switch header.lenPUHeader {
	case nokeyPUHeaderSize:
		v.build = nokey
	case slPUHeaderSize:
		v.build = sl
	case keyPUHeaderSize:
		v.build = keyOrLoongson(data, header, v.order())
	default:
		return nil, protocol.Reject("O64-PU-HEADER-SIZE", "no variant has PU headers of %d bytes", header.lenPUHeader)
	}
	return &protocol.Identity{Format: formatName, Variant: v.String()}, nil
}

// keyOrLoongson looks for KEY's markers in the first PU header (O64-IDENTIFY-LOONGSON).
func keyOrLoongson(data []byte, header fileHeader, order byteOrder) build {
	if header.numPUs == 0 || uint64(header.ofsPUs)+keyPUHeaderSize > uint64(len(data)) {
		return key
	}
	first := data[header.ofsPUs:]
	if order.Uint32(first[132:]) == firstMarker && order.Uint32(first[136:]) == secondMarker {
		return key
	}
	return loongson
}
