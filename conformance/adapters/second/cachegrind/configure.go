package cachegrind

import (
	"math"
	"math/bits"
	"strings"

	"profspec/second/protocol"
)

// A configuration is Cachegrind's options, and what Valgrind knows of its host.
type configuration struct {
	Options      []string        `json:"options"`
	Detected     []detectedCache `json:"detected"`
	Platform     string          `json:"platform"`
	RegisterSize uint32          `json:"register_size"`
}

// A detectedCache is one that the processor reports.
type detectedCache struct {
	Level     uint32 `json:"level"`
	Kind      string `json:"kind"`
	Size      uint64 `json:"size"` // reported in 32 bits, but rounding can carry it past them
	Assoc     uint64 `json:"assoc"`
	LineSize  uint64 `json:"line_size"`
	IsMicroOp bool   `json:"is_micro_op"`
}

// overrides are the geometries that options give. A cache with no option has nil.
type overrides struct {
	i1, d1, ll *geometry
}

func answerConfigure(request protocol.Request) (any, error) {
	var input configuration
	if err := protocol.Unmarshal(request.Input, &input); err != nil {
		return nil, err
	}
	return configure(input)
}

// configure settles the three caches that Cachegrind would simulate.
func configure(c configuration) (caches, error) {
	options, err := parseOptions(c.Options)
	if err != nil {
		return caches{}, err
	}
	i1, d1, ll, err := hostCaches(c.Detected, c.Platform)
	if err != nil {
		return caches{}, err
	}
	var settled caches
	if settled.I1, err = settle("I1", i1.inBytes(), options.i1); err != nil {
		return caches{}, err
	}
	if settled.D1, err = settle("D1", d1, options.d1); err != nil {
		return caches{}, err
	}
	if settled.LL, err = settle("LL", ll.rounded(), options.ll); err != nil {
		return caches{}, err
	}
	if smallest := settled.smallestLineSize(); uint32(smallest) < c.RegisterSize {
		return caches{}, protocol.Reject("CG-REGISTER", "a line of %d bytes cannot hold a register of %d", smallest, c.RegisterSize)
	}
	return settled, nil
}

// parseOptions checks every option, and keeps the last for each cache (CG-OPTION-ORDER).
func parseOptions(options []string) (overrides, error) {
	var given overrides
	for _, option := range options {
		name, value, hasValue := strings.Cut(option, "=")
		var target **geometry
		switch name {
		case "--I1", "--cachegrind:I1":
			target = &given.i1
		case "--D1", "--cachegrind:D1":
			target = &given.d1
		case "--LL", "--cachegrind:LL", "--L2", "--cachegrind:L2":
			target = &given.ll
		}
		if target == nil || !hasValue {
			return overrides{}, protocol.Reject("CG-OPTION-NAME", "%q is not --I1=, --D1=, --LL= or --L2=", option)
		}
		parsed, err := parseGeometry(value)
		if err != nil {
			return overrides{}, err
		}
		*target = &parsed
	}
	return given, nil
}

// hostCaches picks three of the detected caches (CG-DETECT-PICK), or else takes
// the platform's defaults for all three (CG-DEFAULTS).
func hostCaches(detected []detectedCache, platform string) (i1, d1, ll detectedCache, err error) {
	var deepest uint32
	for _, cache := range detected {
		if cache.Level > deepest {
			deepest = cache.Level
		}
	}
	i1, hasI1 := pick(detected, "instruction", 1)
	d1, hasD1 := pick(detected, "data", 1)
	ll, hasLL := pick(detected, "unified", deepest)
	if hasI1 && hasD1 && hasLL {
		return i1, d1, ll, nil
	}
	return defaultCaches(platform)
}

func pick(detected []detectedCache, kind string, level uint32) (detectedCache, bool) {
	for _, cache := range detected {
		if cache.Kind == kind && cache.Level == level {
			return cache, true
		}
	}
	return detectedCache{}, false
}

func defaultCaches(platform string) (i1, d1, ll detectedCache, err error) {
	shape := func(size, assoc, lineSize uint64) detectedCache {
		return detectedCache{Size: size, Assoc: assoc, LineSize: lineSize}
	}
	switch platform {
	case "amd64", "x86", "ppc":
		return shape(65536, 2, 64), shape(65536, 2, 64), shape(262144, 8, 64), nil
	case "arm":
		return shape(16384, 4, 64), shape(16384, 4, 64), shape(262144, 8, 64), nil
	case "mips":
		return shape(32768, 4, 32), shape(32768, 4, 32), shape(524288, 8, 32), nil
	case "riscv64":
		return shape(32768, 4, 64), shape(32768, 8, 64), shape(2097152, 16, 64), nil
	case "s390x":
		return shape(65536, 4, 256), shape(131072, 8, 256), shape(50331648, 24, 256), nil
	}
	return i1, d1, ll, protocol.Reject("DOC-SCHEMA", "the platform %q is unknown", platform)
}

// inBytes replaces a cache of micro-ops by one of bytes (CG-MICRO-OP).
func (d detectedCache) inBytes() detectedCache {
	if !d.IsMicroOp {
		return d
	}
	if d.Size == 12288 || d.Size == 16384 {
		d.Size = 16384
	} else {
		d.Size = 32768
	}
	d.LineSize = 32
	return d
}

// rounded trades sets for ways, so that the sets are a power of two (CG-ROUND-LL).
func (d detectedCache) rounded() detectedCache {
	if d.Assoc == 0 || d.LineSize == 0 {
		return d
	}
	sets := d.Size / (d.Assoc * d.LineSize)
	if sets == 0 {
		return d
	}
	power := uint64(1) << (bits.Len64(sets) - 1)
	d.Assoc = (d.Assoc*sets + power/2) / power
	d.Size = power * d.Assoc * d.LineSize
	return d
}

// settle takes the option if there is one (CG-OVERRIDE). Only otherwise does the
// host's cache have to be usable (CG-DETECT-CHECK).
func settle(name string, host detectedCache, option *geometry) (geometry, error) {
	if option != nil {
		return *option, nil
	}
	if host.Size > math.MaxInt32 || host.Assoc > math.MaxInt32 || host.LineSize > math.MaxInt32 {
		return geometry{}, protocol.Reject("CG-DETECT-CHECK", "the detected %s has a number of 2^31 or more", name)
	}
	settled := geometry{Size: int32(host.Size), Assoc: int32(host.Assoc), LineSize: int32(host.LineSize)}
	if err := settled.check(); err != nil {
		return geometry{}, protocol.Reject("CG-DETECT-CHECK", "the detected %s is unusable: %v", name, err)
	}
	return settled, nil
}
