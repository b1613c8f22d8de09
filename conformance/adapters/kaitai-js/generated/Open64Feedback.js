// This is a generated file! Please edit source .ksy file and use kaitai-struct-compiler to rebuild

(function (root, factory) {
  if (typeof define === 'function' && define.amd) {
    define(['exports', 'kaitai-struct/KaitaiStream'], factory);
  } else if (typeof exports === 'object' && exports !== null && typeof exports.nodeType !== 'number') {
    factory(exports, require('kaitai-struct/KaitaiStream'));
  } else {
    factory(root.Open64Feedback || (root.Open64Feedback = {}), root.KaitaiStream);
  }
})(typeof self !== 'undefined' ? self : this, function (Open64Feedback_, KaitaiStream) {
/**
 * The counts that an instrumented program writes as it exits, by function
 * (program unit, PU) and by kind of site.
 * 
 * No field names the variant, so it is passed in; rules O64-IDENTIFY and
 * O64-IDENTIFY-LOONGSON of the profspec specification tell it from the bytes.
 * A table that is empty, or that the file's family lacks, is absent. A reader of
 * untrusted files must check each count against the file's size before it asks
 * for the table.
 * @see {@link https://github.com/open64-compiler/open64/blob/7e934651214049860141269bbadb457056745d51/osprey/common/instrument/instr_reader.cxx|open64 7e934651, instr_reader.cxx}
 */

var Open64Feedback = (function() {
  Open64Feedback.FreqTypes = Object.freeze({
    ERROR: -3,
    UNINIT: -2,
    UNKNOWN: -1,
    GUESS: 0,
    EXACT: 1,

    "-3": "ERROR",
    "-2": "UNINIT",
    "-1": "UNKNOWN",
    0: "GUESS",
    1: "EXACT",
  });

  Open64Feedback.Layouts = Object.freeze({
    KEY: 0,
    NOKEY: 1,
    SL: 2,
    LOONGSON: 3,

    0: "KEY",
    1: "NOKEY",
    2: "SL",
    3: "LOONGSON",
  });

  Open64Feedback.Phases = Object.freeze({
    BEFORE_VHO: 0,
    BEFORE_LNO: 1,
    BEFORE_WOPT: 2,
    BEFORE_CG: 3,
    BEFORE_REGION: 4,

    0: "BEFORE_VHO",
    1: "BEFORE_LNO",
    2: "BEFORE_WOPT",
    3: "BEFORE_CG",
    4: "BEFORE_REGION",
  });

  function Open64Feedback(_io, _parent, _root, layout, isBigEndian) {
    this._io = _io;
    this._parent = _parent;
    this._root = _root || this;
    this.layout = layout;
    this.isBigEndian = isBigEndian;

    this._read();
  }
  Open64Feedback.prototype._read = function() {
    switch (this.isBigEndian) {
    case true:
      this._is_le = false;
      break;
    case false:
      this._is_le = true;
      break;
    }

    if (this._is_le === true) {
      this._readLE();
    } else if (this._is_le === false) {
      this._readBE();
    } else {
      throw new KaitaiStream.UndecidedEndiannessError();
    }
  }
  Open64Feedback.prototype._readLE = function() {
    this.header = new Header(this._io, this, this._root, this._is_le);
  }
  Open64Feedback.prototype._readBE = function() {
    this.header = new Header(this._io, this, this._root, this._is_le);
  }

  /**
   * An `if`, a `?:` or a conditional jump.
   * @see {@link https://github.com/open64-compiler/open64/blob/7e934651214049860141269bbadb457056745d51/osprey/common/com/fb_info.h|open64 7e934651, fb_info.h}
   */

  var Branch = Open64Feedback.Branch = (function() {
    function Branch(_io, _parent, _root, _is_le) {
      this._io = _io;
      this._parent = _parent;
      this._root = _root;
      this._is_le = _is_le;

      this._read();
    }
    Branch.prototype._read = function() {

      if (this._is_le === true) {
        this._readLE();
      } else if (this._is_le === false) {
        this._readBE();
      } else {
        throw new KaitaiStream.UndecidedEndiannessError();
      }
    }
    Branch.prototype._readLE = function() {
      this.taken = new Freq(this._io, this, this._root);
      this.notTaken = new Freq(this._io, this, this._root);
    }
    Branch.prototype._readBE = function() {
      this.taken = new Freq(this._io, this, this._root);
      this.notTaken = new Freq(this._io, this, this._root);
    }

    /**
     * The then-arm, the first operand, or the jump.
     */

    /**
     * The other way.
     */

    return Branch;
  })();

  /**
   * Simulated hits and misses of one memory access (Loongson).
   * @see {@link https://github.com/open64-compiler/open64/blob/192635b62bd4f0e791d75d343e285fd297279b52/osprey/common/com/loongson/fb_cache.h|open64 192635b6, fb_cache.h}
   */

  var Cache = Open64Feedback.Cache = (function() {
    function Cache(_io, _parent, _root, _is_le) {
      this._io = _io;
      this._parent = _parent;
      this._root = _root;
      this._is_le = _is_le;

      this._read();
    }
    Cache.prototype._read = function() {

      if (this._is_le === true) {
        this._readLE();
      } else if (this._is_le === false) {
        this._readBE();
      } else {
        throw new KaitaiStream.UndecidedEndiannessError();
      }
    }
    Cache.prototype._readLE = function() {
      this.id = this._io.readU4le();
      this.flag = this._io.readU4le();
      this.execCounter = this._io.readU8le();
      this.l1missCounter = this._io.readU8le();
      this.l1hitCounter = this._io.readU8le();
      this.tlbmissCounter = this._io.readU8le();
      this.tlbhitCounter = this._io.readU8le();
    }
    Cache.prototype._readBE = function() {
      this.id = this._io.readU4be();
      this.flag = this._io.readU4be();
      this.execCounter = this._io.readU8be();
      this.l1missCounter = this._io.readU8be();
      this.l1hitCounter = this._io.readU8be();
      this.tlbmissCounter = this._io.readU8be();
      this.tlbhitCounter = this._io.readU8be();
    }

    /**
     * The site's index, or 0 if it never ran.
     */

    /**
     * Written as 0.
     */

    /**
     * Accesses.
     */

    /**
     * Misses in the first-level cache.
     */

    /**
     * Hits in the first-level cache.
     */

    /**
     * Misses in the TLB.
     */

    /**
     * Hits in the TLB.
     */

    return Cache;
  })();

  /**
   * A call, direct or not.
   * @see {@link https://github.com/open64-compiler/open64/blob/7e934651214049860141269bbadb457056745d51/osprey/common/com/fb_info.h|open64 7e934651, fb_info.h}
   */

  var Call = Open64Feedback.Call = (function() {
    function Call(_io, _parent, _root, _is_le) {
      this._io = _io;
      this._parent = _parent;
      this._root = _root;
      this._is_le = _is_le;

      this._read();
    }
    Call.prototype._read = function() {

      if (this._is_le === true) {
        this._readLE();
      } else if (this._is_le === false) {
        this._readBE();
      } else {
        throw new KaitaiStream.UndecidedEndiannessError();
      }
    }
    Call.prototype._readLE = function() {
      this.entry = new Freq(this._io, this, this._root);
      this.exit = new Freq(this._io, this, this._root);
      this.inOutSame = this._io.readS4le();
      this.reserved = this._io.readS4le();
    }
    Call.prototype._readBE = function() {
      this.entry = new Freq(this._io, this, this._root);
      this.exit = new Freq(this._io, this, this._root);
      this.inOutSame = this._io.readS4be();
      this.reserved = this._io.readS4be();
    }

    /**
     * Times reached.
     */

    /**
     * Times returned.
     */

    /**
     * 1 if the two counts were equal before rounding, otherwise 0.
     */

    /**
     * Garbage.
     */

    return Call;
  })();

  /**
   * A control-flow edge in the code generator.
   * @see {@link https://github.com/open64-compiler/open64/blob/7e934651214049860141269bbadb457056745d51/osprey/common/com/fb_info.h|open64 7e934651, fb_info.h}
   */

  var Edge = Open64Feedback.Edge = (function() {
    function Edge(_io, _parent, _root, _is_le) {
      this._io = _io;
      this._parent = _parent;
      this._root = _root;
      this._is_le = _is_le;

      this._read();
    }
    Edge.prototype._read = function() {

      if (this._is_le === true) {
        this._readLE();
      } else if (this._is_le === false) {
        this._readBE();
      } else {
        throw new KaitaiStream.UndecidedEndiannessError();
      }
    }
    Edge.prototype._readLE = function() {
      this.edge = new Freq(this._io, this, this._root);
    }
    Edge.prototype._readBE = function() {
      this.edge = new Freq(this._io, this, this._root);
    }

    /**
     * Times crossed.
     */

    return Edge;
  })();

  /**
   * How often something ran, and how far that is known.
   * @see {@link https://github.com/open64-compiler/open64/blob/7e934651214049860141269bbadb457056745d51/osprey/common/com/fb_freq.h|open64 7e934651, fb_freq.h}
   */

  var Freq = Open64Feedback.Freq = (function() {
    function Freq(_io, _parent, _root) {
      this._io = _io;
      this._parent = _parent;
      this._root = _root;

      this._read();
    }
    Freq.prototype._read = function() {
      switch (this._root.isBigEndian) {
      case true:
        this._is_le = false;
        break;
      case false:
        this._is_le = true;
        break;
      }

      if (this._is_le === true) {
        this._readLE();
      } else if (this._is_le === false) {
        this._readBE();
      } else {
        throw new KaitaiStream.UndecidedEndiannessError();
      }
    }
    Freq.prototype._readLE = function() {
      this.type = this._io.readS4le();
      if (!(this._root.isSl)) {
        this.value = this._io.readF4le();
      }
      if (this._root.isSl) {
        this.biasedValue = this._io.readU4le();
      }
    }
    Freq.prototype._readBE = function() {
      this.type = this._io.readS4be();
      if (!(this._root.isSl)) {
        this.value = this._io.readF4be();
      }
      if (this._root.isSl) {
        this.biasedValue = this._io.readU4be();
      }
    }

    /**
     * Anything else is invalid, except in an unused value slot.
     */

    /**
     * The count; for a negative type, the type.
     */

    /**
     * The count, or the negative type, plus 3, modulo 2^32.
     */

    return Freq;
  })();

  /**
   * The start of every file.
   * @see {@link https://github.com/open64-compiler/open64/blob/7e934651214049860141269bbadb457056745d51/osprey/common/com/profile_com.h|open64 7e934651, profile_com.h}
   */

  var Header = Open64Feedback.Header = (function() {
    function Header(_io, _parent, _root, _is_le) {
      this._io = _io;
      this._parent = _parent;
      this._root = _root;
      this._is_le = _is_le;

      this._read();
    }
    Header.prototype._read = function() {

      if (this._is_le === true) {
        this._readLE();
      } else if (this._is_le === false) {
        this._readBE();
      } else {
        throw new KaitaiStream.UndecidedEndiannessError();
      }
    }
    Header.prototype._readLE = function() {
      this.ident = this._io.readBytes(16);
      this.version = this._io.readU4le();
      if (!(this.version == 2)) {
        throw new KaitaiStream.ValidationNotEqualError(2, this.version, this._io, "/types/header/seq/1");
      }
      this.ofsProfile = this._io.readU4le();
      this.ofsPus = this._io.readU4le();
      this.lenPuHeader = this._io.readU4le();
      if (!(this.lenPuHeader == (this._root.isSl ? 148 : (this._root.layout == Open64Feedback.Layouts.NOKEY ? 128 : 152)))) {
        throw new KaitaiStream.ValidationNotEqualError((this._root.isSl ? 148 : (this._root.layout == Open64Feedback.Layouts.NOKEY ? 128 : 152)), this.lenPuHeader, this._io, "/types/header/seq/4");
      }
      this.numPus = this._io.readU4le();
      this.ofsStrings = this._io.readU4le();
      this.lenStrings = this._io.readU4le();
      this.phase = this._io.readS4le();
      if (!Object.prototype.hasOwnProperty.call(Open64Feedback.Phases, this.phase)) {
        throw new KaitaiStream.ValidationNotInEnumError(this.phase, this._io, "/types/header/seq/8");
      }
    }
    Header.prototype._readBE = function() {
      this.ident = this._io.readBytes(16);
      this.version = this._io.readU4be();
      if (!(this.version == 2)) {
        throw new KaitaiStream.ValidationNotEqualError(2, this.version, this._io, "/types/header/seq/1");
      }
      this.ofsProfile = this._io.readU4be();
      this.ofsPus = this._io.readU4be();
      this.lenPuHeader = this._io.readU4be();
      if (!(this.lenPuHeader == (this._root.isSl ? 148 : (this._root.layout == Open64Feedback.Layouts.NOKEY ? 128 : 152)))) {
        throw new KaitaiStream.ValidationNotEqualError((this._root.isSl ? 148 : (this._root.layout == Open64Feedback.Layouts.NOKEY ? 128 : 152)), this.lenPuHeader, this._io, "/types/header/seq/4");
      }
      this.numPus = this._io.readU4be();
      this.ofsStrings = this._io.readU4be();
      this.lenStrings = this._io.readU4be();
      this.phase = this._io.readS4be();
      if (!Object.prototype.hasOwnProperty.call(Open64Feedback.Phases, this.phase)) {
        throw new KaitaiStream.ValidationNotInEnumError(this.phase, this._io, "/types/header/seq/8");
      }
    }

    /**
     * WHIRL: 7F 49 4E 53 00, then 11 garbage bytes.
     * CG: ASCII 0123456789abcde, then 00.
     */

    /**
     * Where each PU's `ofs_data` counts from. WHIRL writes 48, CG 0.
     */

    /**
     * Terminators included.
     */

    /**
     * The point in the compiler at which the code was instrumented.
     */

    return Header;
  })();

  /**
   * An entry point of the PU.
   * @see {@link https://github.com/open64-compiler/open64/blob/7e934651214049860141269bbadb457056745d51/osprey/common/com/fb_info.h|open64 7e934651, fb_info.h}
   */

  var Invoke = Open64Feedback.Invoke = (function() {
    function Invoke(_io, _parent, _root, _is_le) {
      this._io = _io;
      this._parent = _parent;
      this._root = _root;
      this._is_le = _is_le;

      this._read();
    }
    Invoke.prototype._read = function() {

      if (this._is_le === true) {
        this._readLE();
      } else if (this._is_le === false) {
        this._readBE();
      } else {
        throw new KaitaiStream.UndecidedEndiannessError();
      }
    }
    Invoke.prototype._readLE = function() {
      this.invoke = new Freq(this._io, this, this._root);
    }
    Invoke.prototype._readBE = function() {
      this.invoke = new Freq(this._io, this, this._root);
    }

    /**
     * Times entered.
     */

    return Invoke;
  })();

  /**
   * A structured loop.
   * @see {@link https://github.com/open64-compiler/open64/blob/7e934651214049860141269bbadb457056745d51/osprey/common/com/fb_info.h|open64 7e934651, fb_info.h}
   */

  var Loop = Open64Feedback.Loop = (function() {
    function Loop(_io, _parent, _root, _is_le) {
      this._io = _io;
      this._parent = _parent;
      this._root = _root;
      this._is_le = _is_le;

      this._read();
    }
    Loop.prototype._read = function() {

      if (this._is_le === true) {
        this._readLE();
      } else if (this._is_le === false) {
        this._readBE();
      } else {
        throw new KaitaiStream.UndecidedEndiannessError();
      }
    }
    Loop.prototype._readLE = function() {
      this.zero = new Freq(this._io, this, this._root);
      this.positive = new Freq(this._io, this, this._root);
      this.out = new Freq(this._io, this, this._root);
      this.back = new Freq(this._io, this, this._root);
      this.exit = new Freq(this._io, this, this._root);
      this.iterate = new Freq(this._io, this, this._root);
    }
    Loop.prototype._readBE = function() {
      this.zero = new Freq(this._io, this, this._root);
      this.positive = new Freq(this._io, this, this._root);
      this.out = new Freq(this._io, this, this._root);
      this.back = new Freq(this._io, this, this._root);
      this.exit = new Freq(this._io, this, this._root);
      this.iterate = new Freq(this._io, this, this._root);
    }

    /**
     * Entries with no trip.
     */

    /**
     * Entries with at least one trip.
     */

    /**
     * The runtimes write `unknown`.
     */

    /**
     * All trips, less `positive`.
     */

    /**
     * The runtimes write `unknown`.
     */

    /**
     * The sum of `positive` and `back`, after each was rounded.
     */

    return Loop;
  })();

  /**
   * One function, and where its tables lie. Their offsets count from `base`.
   * @see {@link https://github.com/open64-compiler/open64/blob/7e934651214049860141269bbadb457056745d51/osprey/common/com/profile_com.h|open64 7e934651, profile_com.h}
   */

  var PuHeader = Open64Feedback.PuHeader = (function() {
    function PuHeader(_io, _parent, _root, _is_le) {
      this._io = _io;
      this._parent = _parent;
      this._root = _root;
      this._is_le = _is_le;

      this._read();
    }
    PuHeader.prototype._read = function() {

      if (this._is_le === true) {
        this._readLE();
      } else if (this._is_le === false) {
        this._readBE();
      } else {
        throw new KaitaiStream.UndecidedEndiannessError();
      }
    }
    PuHeader.prototype._readLE = function() {
      this.checksum = this._io.readS4le();
      this.numNodes = this._io.readS4le();
      switch (this._root.isSl) {
      case false:
        this.address = this._io.readU8le();
        break;
      case true:
        this.address = this._io.readU4le();
        break;
      }
      this.ofsName = this._io.readU4le();
      this.ofsData = this._io.readU4le();
      this.ofsInvokes = this._io.readU4le();
      this.numInvokes = this._io.readU4le();
      this.ofsBranches = this._io.readU4le();
      this.numBranches = this._io.readU4le();
      this.ofsSwitches = this._io.readU4le();
      this.ofsSwitchLengths = this._io.readU4le();
      this.numSwitches = this._io.readU4le();
      this.ofsCompgotos = this._io.readU4le();
      this.ofsCompgotoLengths = this._io.readU4le();
      this.numCompgotos = this._io.readU4le();
      this.ofsLoops = this._io.readU4le();
      this.numLoops = this._io.readU4le();
      this.ofsShortCircuits = this._io.readU4le();
      this.numShortCircuits = this._io.readU4le();
      this.ofsCalls = this._io.readU4le();
      this.numCalls = this._io.readU4le();
      if (this._root.layout != Open64Feedback.Layouts.NOKEY) {
        this.ofsValues = this._io.readU4le();
      }
      if (this._root.layout != Open64Feedback.Layouts.NOKEY) {
        this.numValues = this._io.readU4le();
      }
      if (this._root.layout != Open64Feedback.Layouts.NOKEY) {
        this.ofsValueFpBins = this._io.readU4le();
      }
      if (this._root.layout != Open64Feedback.Layouts.NOKEY) {
        this.numValueFpBins = this._io.readU4le();
      }
      this.ofsIcalls = this._io.readU4le();
      this.numIcalls = this._io.readU4le();
      this.handle = this._io.readU4le();
      this.ofsEdges = this._io.readU4le();
      this.numEdges = this._io.readU4le();
      this.numCgValues = this._io.readU4le();
      this.instrExecCount = this._io.readU4le();
      if (this._root.layout == Open64Feedback.Layouts.NOKEY) {
        this.ofsValuesNokey = this._io.readU4le();
      }
      if ( ((this._root.layout == Open64Feedback.Layouts.KEY) || (this._root.isSl)) ) {
        this.marker444 = this._io.readU4le();
      }
      if ( ((this._root.layout == Open64Feedback.Layouts.KEY) || (this._root.isSl)) ) {
        this.marker666 = this._io.readU4le();
      }
      if (this._root.layout == Open64Feedback.Layouts.LOONGSON) {
        this.numCaches = this._io.readU4le();
      }
      if (this._root.layout == Open64Feedback.Layouts.LOONGSON) {
        this.ofsCaches = this._io.readU4le();
      }
      this.numStrides = this._io.readU4le();
      this.ofsStrides = this._io.readU4le();
      if (this._root.layout != Open64Feedback.Layouts.NOKEY) {
        this.reserved = this._io.readU4le();
      }
    }
    PuHeader.prototype._readBE = function() {
      this.checksum = this._io.readS4be();
      this.numNodes = this._io.readS4be();
      switch (this._root.isSl) {
      case false:
        this.address = this._io.readU8be();
        break;
      case true:
        this.address = this._io.readU4be();
        break;
      }
      this.ofsName = this._io.readU4be();
      this.ofsData = this._io.readU4be();
      this.ofsInvokes = this._io.readU4be();
      this.numInvokes = this._io.readU4be();
      this.ofsBranches = this._io.readU4be();
      this.numBranches = this._io.readU4be();
      this.ofsSwitches = this._io.readU4be();
      this.ofsSwitchLengths = this._io.readU4be();
      this.numSwitches = this._io.readU4be();
      this.ofsCompgotos = this._io.readU4be();
      this.ofsCompgotoLengths = this._io.readU4be();
      this.numCompgotos = this._io.readU4be();
      this.ofsLoops = this._io.readU4be();
      this.numLoops = this._io.readU4be();
      this.ofsShortCircuits = this._io.readU4be();
      this.numShortCircuits = this._io.readU4be();
      this.ofsCalls = this._io.readU4be();
      this.numCalls = this._io.readU4be();
      if (this._root.layout != Open64Feedback.Layouts.NOKEY) {
        this.ofsValues = this._io.readU4be();
      }
      if (this._root.layout != Open64Feedback.Layouts.NOKEY) {
        this.numValues = this._io.readU4be();
      }
      if (this._root.layout != Open64Feedback.Layouts.NOKEY) {
        this.ofsValueFpBins = this._io.readU4be();
      }
      if (this._root.layout != Open64Feedback.Layouts.NOKEY) {
        this.numValueFpBins = this._io.readU4be();
      }
      this.ofsIcalls = this._io.readU4be();
      this.numIcalls = this._io.readU4be();
      this.handle = this._io.readU4be();
      this.ofsEdges = this._io.readU4be();
      this.numEdges = this._io.readU4be();
      this.numCgValues = this._io.readU4be();
      this.instrExecCount = this._io.readU4be();
      if (this._root.layout == Open64Feedback.Layouts.NOKEY) {
        this.ofsValuesNokey = this._io.readU4be();
      }
      if ( ((this._root.layout == Open64Feedback.Layouts.KEY) || (this._root.isSl)) ) {
        this.marker444 = this._io.readU4be();
      }
      if ( ((this._root.layout == Open64Feedback.Layouts.KEY) || (this._root.isSl)) ) {
        this.marker666 = this._io.readU4be();
      }
      if (this._root.layout == Open64Feedback.Layouts.LOONGSON) {
        this.numCaches = this._io.readU4be();
      }
      if (this._root.layout == Open64Feedback.Layouts.LOONGSON) {
        this.ofsCaches = this._io.readU4be();
      }
      this.numStrides = this._io.readU4be();
      this.ofsStrides = this._io.readU4be();
      if (this._root.layout != Open64Feedback.Layouts.NOKEY) {
        this.reserved = this._io.readU4be();
      }
    }

    /**
     * Offsets are cast to 64 bits, so that their sum wraps in no language.
     */
    Object.defineProperty(PuHeader.prototype, 'base', {
      get: function() {
        if (this._m_base !== undefined)
          return this._m_base;
        this._m_base = (this._root.header.ofsProfile + this.ofsData);
        return this._m_base;
      }
    });
    Object.defineProperty(PuHeader.prototype, 'branches', {
      get: function() {
        if (this._m_branches !== undefined)
          return this._m_branches;
        if ( ((this._root.isWhirl) && (this.numBranches > 0)) ) {
          var _pos = this._io.pos;
          this._io.seek(this.base + this.ofsBranches);
          if (this._is_le) {
            this._m_branches = [];
            for (var i = 0; i < this.numBranches; i++) {
              this._m_branches.push(new Branch(this._io, this, this._root, this._is_le));
            }
          } else {
            this._m_branches = [];
            for (var i = 0; i < this.numBranches; i++) {
              this._m_branches.push(new Branch(this._io, this, this._root, this._is_le));
            }
          }
          this._io.seek(_pos);
        }
        return this._m_branches;
      }
    });
    Object.defineProperty(PuHeader.prototype, 'caches', {
      get: function() {
        if (this._m_caches !== undefined)
          return this._m_caches;
        if ( ((!(this._root.isWhirl)) && (this._root.layout == Open64Feedback.Layouts.LOONGSON) && (this.numCaches > 0)) ) {
          var _pos = this._io.pos;
          this._io.seek(this.base + this.ofsCaches);
          if (this._is_le) {
            this._m_caches = [];
            for (var i = 0; i < this.numCaches; i++) {
              this._m_caches.push(new Cache(this._io, this, this._root, this._is_le));
            }
          } else {
            this._m_caches = [];
            for (var i = 0; i < this.numCaches; i++) {
              this._m_caches.push(new Cache(this._io, this, this._root, this._is_le));
            }
          }
          this._io.seek(_pos);
        }
        return this._m_caches;
      }
    });
    Object.defineProperty(PuHeader.prototype, 'calls', {
      get: function() {
        if (this._m_calls !== undefined)
          return this._m_calls;
        if ( ((this._root.isWhirl) && (this.numCalls > 0)) ) {
          var _pos = this._io.pos;
          this._io.seek(this.base + this.ofsCalls);
          if (this._is_le) {
            this._m_calls = [];
            for (var i = 0; i < this.numCalls; i++) {
              this._m_calls.push(new Call(this._io, this, this._root, this._is_le));
            }
          } else {
            this._m_calls = [];
            for (var i = 0; i < this.numCalls; i++) {
              this._m_calls.push(new Call(this._io, this, this._root, this._is_le));
            }
          }
          this._io.seek(_pos);
        }
        return this._m_calls;
      }
    });
    Object.defineProperty(PuHeader.prototype, 'cgValues', {
      get: function() {
        if (this._m_cgValues !== undefined)
          return this._m_cgValues;
        if ( ((!(this._root.isWhirl)) && (this.numCgValues > 0)) ) {
          var _pos = this._io.pos;
          this._io.seek(this.base + (this._root.layout == Open64Feedback.Layouts.NOKEY ? this.ofsValuesNokey : this.ofsValues));
          if (this._is_le) {
            this._m_cgValues = [];
            for (var i = 0; i < this.numCgValues; i++) {
              this._m_cgValues.push(new TopValues(this._io, this, this._root, this._is_le));
            }
          } else {
            this._m_cgValues = [];
            for (var i = 0; i < this.numCgValues; i++) {
              this._m_cgValues.push(new TopValues(this._io, this, this._root, this._is_le));
            }
          }
          this._io.seek(_pos);
        }
        return this._m_cgValues;
      }
    });
    Object.defineProperty(PuHeader.prototype, 'compgotoLengths', {
      get: function() {
        if (this._m_compgotoLengths !== undefined)
          return this._m_compgotoLengths;
        if ( ((this._root.isWhirl) && (this.numCompgotos > 0)) ) {
          var _pos = this._io.pos;
          this._io.seek(this.base + this.ofsCompgotoLengths);
          if (this._is_le) {
            this._m_compgotoLengths = [];
            for (var i = 0; i < this.numCompgotos; i++) {
              this._m_compgotoLengths.push(new SwitchLength(this._io, this, this._root, this._is_le));
            }
          } else {
            this._m_compgotoLengths = [];
            for (var i = 0; i < this.numCompgotos; i++) {
              this._m_compgotoLengths.push(new SwitchLength(this._io, this, this._root, this._is_le));
            }
          }
          this._io.seek(_pos);
        }
        return this._m_compgotoLengths;
      }
    });
    Object.defineProperty(PuHeader.prototype, 'compgotos', {
      get: function() {
        if (this._m_compgotos !== undefined)
          return this._m_compgotos;
        if ( ((this._root.isWhirl) && (this.numCompgotos > 0)) ) {
          var _pos = this._io.pos;
          this._io.seek(this.base + this.ofsCompgotos);
          if (this._is_le) {
            this._m_compgotos = [];
            for (var i = 0; i < this.numCompgotos; i++) {
              this._m_compgotos.push(new SwitchTargets(this._io, this, this._root, this._is_le, this.compgotoLengths[i].numTargets));
            }
          } else {
            this._m_compgotos = [];
            for (var i = 0; i < this.numCompgotos; i++) {
              this._m_compgotos.push(new SwitchTargets(this._io, this, this._root, this._is_le, this.compgotoLengths[i].numTargets));
            }
          }
          this._io.seek(_pos);
        }
        return this._m_compgotos;
      }
    });
    Object.defineProperty(PuHeader.prototype, 'edges', {
      get: function() {
        if (this._m_edges !== undefined)
          return this._m_edges;
        if ( ((!(this._root.isWhirl)) && (this.numEdges > 0)) ) {
          var _pos = this._io.pos;
          this._io.seek(this.base + this.ofsEdges);
          if (this._is_le) {
            this._m_edges = [];
            for (var i = 0; i < this.numEdges; i++) {
              this._m_edges.push(new Edge(this._io, this, this._root, this._is_le));
            }
          } else {
            this._m_edges = [];
            for (var i = 0; i < this.numEdges; i++) {
              this._m_edges.push(new Edge(this._io, this, this._root, this._is_le));
            }
          }
          this._io.seek(_pos);
        }
        return this._m_edges;
      }
    });
    Object.defineProperty(PuHeader.prototype, 'icalls', {
      get: function() {
        if (this._m_icalls !== undefined)
          return this._m_icalls;
        if ( ((this._root.isWhirl) && (this.numIcalls > 0)) ) {
          var _pos = this._io.pos;
          this._io.seek(this.base + this.ofsIcalls);
          if (this._is_le) {
            this._m_icalls = [];
            for (var i = 0; i < this.numIcalls; i++) {
              this._m_icalls.push(new TopValues(this._io, this, this._root, this._is_le));
            }
          } else {
            this._m_icalls = [];
            for (var i = 0; i < this.numIcalls; i++) {
              this._m_icalls.push(new TopValues(this._io, this, this._root, this._is_le));
            }
          }
          this._io.seek(_pos);
        }
        return this._m_icalls;
      }
    });
    Object.defineProperty(PuHeader.prototype, 'invokes', {
      get: function() {
        if (this._m_invokes !== undefined)
          return this._m_invokes;
        if ( ((this._root.isWhirl) && (this.numInvokes > 0)) ) {
          var _pos = this._io.pos;
          this._io.seek(this.base + this.ofsInvokes);
          if (this._is_le) {
            this._m_invokes = [];
            for (var i = 0; i < this.numInvokes; i++) {
              this._m_invokes.push(new Invoke(this._io, this, this._root, this._is_le));
            }
          } else {
            this._m_invokes = [];
            for (var i = 0; i < this.numInvokes; i++) {
              this._m_invokes.push(new Invoke(this._io, this, this._root, this._is_le));
            }
          }
          this._io.seek(_pos);
        }
        return this._m_invokes;
      }
    });
    Object.defineProperty(PuHeader.prototype, 'loops', {
      get: function() {
        if (this._m_loops !== undefined)
          return this._m_loops;
        if ( ((this._root.isWhirl) && (this.numLoops > 0)) ) {
          var _pos = this._io.pos;
          this._io.seek(this.base + this.ofsLoops);
          if (this._is_le) {
            this._m_loops = [];
            for (var i = 0; i < this.numLoops; i++) {
              this._m_loops.push(new Loop(this._io, this, this._root, this._is_le));
            }
          } else {
            this._m_loops = [];
            for (var i = 0; i < this.numLoops; i++) {
              this._m_loops.push(new Loop(this._io, this, this._root, this._is_le));
            }
          }
          this._io.seek(_pos);
        }
        return this._m_loops;
      }
    });

    /**
     * Source path, `/` and function name, in no declared encoding.
     */
    Object.defineProperty(PuHeader.prototype, 'name', {
      get: function() {
        if (this._m_name !== undefined)
          return this._m_name;
        var _pos = this._io.pos;
        this._io.seek(this._root.header.ofsStrings + this.ofsName);
        if (this._is_le) {
          this._m_name = this._io.readBytesTerm(0, false, true, true);
        } else {
          this._m_name = this._io.readBytesTerm(0, false, true, true);
        }
        this._io.seek(_pos);
        return this._m_name;
      }
    });
    Object.defineProperty(PuHeader.prototype, 'shortCircuits', {
      get: function() {
        if (this._m_shortCircuits !== undefined)
          return this._m_shortCircuits;
        if ( ((this._root.isWhirl) && (this.numShortCircuits > 0)) ) {
          var _pos = this._io.pos;
          this._io.seek(this.base + this.ofsShortCircuits);
          if (this._is_le) {
            this._m_shortCircuits = [];
            for (var i = 0; i < this.numShortCircuits; i++) {
              this._m_shortCircuits.push(new ShortCircuit(this._io, this, this._root, this._is_le));
            }
          } else {
            this._m_shortCircuits = [];
            for (var i = 0; i < this.numShortCircuits; i++) {
              this._m_shortCircuits.push(new ShortCircuit(this._io, this, this._root, this._is_le));
            }
          }
          this._io.seek(_pos);
        }
        return this._m_shortCircuits;
      }
    });
    Object.defineProperty(PuHeader.prototype, 'strides', {
      get: function() {
        if (this._m_strides !== undefined)
          return this._m_strides;
        if ( ((!(this._root.isWhirl)) && (this.numStrides > 0)) ) {
          var _pos = this._io.pos;
          this._io.seek(this.base + this.ofsStrides);
          if (this._is_le) {
            this._m_strides = [];
            for (var i = 0; i < this.numStrides; i++) {
              this._m_strides.push(new TopValues(this._io, this, this._root, this._is_le));
            }
          } else {
            this._m_strides = [];
            for (var i = 0; i < this.numStrides; i++) {
              this._m_strides.push(new TopValues(this._io, this, this._root, this._is_le));
            }
          }
          this._io.seek(_pos);
        }
        return this._m_strides;
      }
    });
    Object.defineProperty(PuHeader.prototype, 'switchLengths', {
      get: function() {
        if (this._m_switchLengths !== undefined)
          return this._m_switchLengths;
        if ( ((this._root.isWhirl) && (this.numSwitches > 0)) ) {
          var _pos = this._io.pos;
          this._io.seek(this.base + this.ofsSwitchLengths);
          if (this._is_le) {
            this._m_switchLengths = [];
            for (var i = 0; i < this.numSwitches; i++) {
              this._m_switchLengths.push(new SwitchLength(this._io, this, this._root, this._is_le));
            }
          } else {
            this._m_switchLengths = [];
            for (var i = 0; i < this.numSwitches; i++) {
              this._m_switchLengths.push(new SwitchLength(this._io, this, this._root, this._is_le));
            }
          }
          this._io.seek(_pos);
        }
        return this._m_switchLengths;
      }
    });
    Object.defineProperty(PuHeader.prototype, 'switches', {
      get: function() {
        if (this._m_switches !== undefined)
          return this._m_switches;
        if ( ((this._root.isWhirl) && (this.numSwitches > 0)) ) {
          var _pos = this._io.pos;
          this._io.seek(this.base + this.ofsSwitches);
          if (this._is_le) {
            this._m_switches = [];
            for (var i = 0; i < this.numSwitches; i++) {
              this._m_switches.push(new SwitchTargets(this._io, this, this._root, this._is_le, this.switchLengths[i].numTargets));
            }
          } else {
            this._m_switches = [];
            for (var i = 0; i < this.numSwitches; i++) {
              this._m_switches.push(new SwitchTargets(this._io, this, this._root, this._is_le, this.switchLengths[i].numTargets));
            }
          }
          this._io.seek(_pos);
        }
        return this._m_switches;
      }
    });
    Object.defineProperty(PuHeader.prototype, 'valueFpBins', {
      get: function() {
        if (this._m_valueFpBins !== undefined)
          return this._m_valueFpBins;
        if ( ((this._root.isWhirl) && (this._root.layout != Open64Feedback.Layouts.NOKEY) && (this.numValueFpBins > 0)) ) {
          var _pos = this._io.pos;
          this._io.seek(this.base + this.ofsValueFpBins);
          if (this._is_le) {
            this._m_valueFpBins = [];
            for (var i = 0; i < this.numValueFpBins; i++) {
              this._m_valueFpBins.push(new ValueFpBin(this._io, this, this._root, this._is_le));
            }
          } else {
            this._m_valueFpBins = [];
            for (var i = 0; i < this.numValueFpBins; i++) {
              this._m_valueFpBins.push(new ValueFpBin(this._io, this, this._root, this._is_le));
            }
          }
          this._io.seek(_pos);
        }
        return this._m_valueFpBins;
      }
    });
    Object.defineProperty(PuHeader.prototype, 'values', {
      get: function() {
        if (this._m_values !== undefined)
          return this._m_values;
        if ( ((this._root.isWhirl) && (this._root.layout != Open64Feedback.Layouts.NOKEY) && (this.numValues > 0)) ) {
          var _pos = this._io.pos;
          this._io.seek(this.base + this.ofsValues);
          if (this._is_le) {
            this._m_values = [];
            for (var i = 0; i < this.numValues; i++) {
              this._m_values.push(new ValueRecord(this._io, this, this._root, this._is_le));
            }
          } else {
            this._m_values = [];
            for (var i = 0; i < this.numValues; i++) {
              this._m_values.push(new ValueRecord(this._io, this, this._root, this._is_le));
            }
          }
          this._io.seek(_pos);
        }
        return this._m_values;
      }
    });

    /**
     * The number of sites (CG, of edges). It protects no bytes.
     */

    /**
     * The size of the body in WHIRL nodes. CG writes 54321.
     */

    /**
     * The function's address in that run. Garbage in CG.
     */

    /**
     * Counts from the start of the string table.
     */

    /**
     * Counts from the header's `ofs_profile`. CG writes 0.
     */

    /**
     * The frequencies of all the sites, end to end.
     */

    /**
     * How many frequencies each site owns.
     */

    /**
     * The frequencies of all the sites, end to end.
     */

    /**
     * How many frequencies each site owns.
     */

    /**
     * In CG, the offset of the CG value table.
     */

    /**
     * Garbage in CG.
     */

    /**
     * Garbage in CG.
     */

    /**
     * Garbage in CG.
     */

    /**
     * CG writes 333.
     */

    /**
     * Unused. Both families write 11111.
     */

    /**
     * WHIRL writes 222.
     */

    /**
     * The hits of all CG value sites in the PU, modulo 2^32.
     */

    /**
     * The offset of the CG value table. WHIRL writes 444.
     */

    /**
     * Always 444. Not an offset.
     */

    /**
     * Always 666. Not an offset.
     */

    /**
     * Garbage in WHIRL.
     */

    /**
     * Garbage in WHIRL.
     */

    /**
     * WHIRL writes 555.
     */

    /**
     * Written as 0.
     */

    return PuHeader;
  })();

  /**
   * A `&&` or a `||`.
   * @see {@link https://github.com/open64-compiler/open64/blob/7e934651214049860141269bbadb457056745d51/osprey/common/com/fb_info.h|open64 7e934651, fb_info.h}
   */

  var ShortCircuit = Open64Feedback.ShortCircuit = (function() {
    function ShortCircuit(_io, _parent, _root, _is_le) {
      this._io = _io;
      this._parent = _parent;
      this._root = _root;
      this._is_le = _is_le;

      this._read();
    }
    ShortCircuit.prototype._read = function() {

      if (this._is_le === true) {
        this._readLE();
      } else if (this._is_le === false) {
        this._readBE();
      } else {
        throw new KaitaiStream.UndecidedEndiannessError();
      }
    }
    ShortCircuit.prototype._readLE = function() {
      this.left = new Freq(this._io, this, this._root);
      this.right = new Freq(this._io, this, this._root);
      this.neither = new Freq(this._io, this, this._root);
    }
    ShortCircuit.prototype._readBE = function() {
      this.left = new Freq(this._io, this, this._root);
      this.right = new Freq(this._io, this, this._root);
      this.neither = new Freq(this._io, this, this._root);
    }

    /**
     * The runtimes write `unknown`.
     */

    /**
     * The right operand ran, and was false for `&&` or true for `||`.
     */

    /**
     * The right operand ran, with the other outcome.
     */

    return ShortCircuit;
  })();

  /**
   * The length of one `switch_targets`.
   */

  var SwitchLength = Open64Feedback.SwitchLength = (function() {
    function SwitchLength(_io, _parent, _root, _is_le) {
      this._io = _io;
      this._parent = _parent;
      this._root = _root;
      this._is_le = _is_le;

      this._read();
    }
    SwitchLength.prototype._read = function() {

      if (this._is_le === true) {
        this._readLE();
      } else if (this._is_le === false) {
        this._readBE();
      } else {
        throw new KaitaiStream.UndecidedEndiannessError();
      }
    }
    SwitchLength.prototype._readLE = function() {
      this.numTargets = this._io.readS4le();
      if (!(this.numTargets >= 1)) {
        throw new KaitaiStream.ValidationLessThanError(1, this.numTargets, this._io, "/types/switch_length/seq/0");
      }
    }
    SwitchLength.prototype._readBE = function() {
      this.numTargets = this._io.readS4be();
      if (!(this.numTargets >= 1)) {
        throw new KaitaiStream.ValidationLessThanError(1, this.numTargets, this._io, "/types/switch_length/seq/0");
      }
    }

    /**
     * The number of cases, plus one for the default.
     */

    return SwitchLength;
  })();

  /**
   * A `switch` or an indexed jump.
   * @see {@link https://github.com/open64-compiler/open64/blob/7e934651214049860141269bbadb457056745d51/osprey/common/com/fb_info.h|open64 7e934651, fb_info.h}
   */

  var SwitchTargets = Open64Feedback.SwitchTargets = (function() {
    function SwitchTargets(_io, _parent, _root, _is_le, numTargets) {
      this._io = _io;
      this._parent = _parent;
      this._root = _root;
      this._is_le = _is_le;
      this.numTargets = numTargets;

      this._read();
    }
    SwitchTargets.prototype._read = function() {

      if (this._is_le === true) {
        this._readLE();
      } else if (this._is_le === false) {
        this._readBE();
      } else {
        throw new KaitaiStream.UndecidedEndiannessError();
      }
    }
    SwitchTargets.prototype._readLE = function() {
      this.targets = [];
      for (var i = 0; i < this.numTargets; i++) {
        this.targets.push(new Freq(this._io, this, this._root));
      }
    }
    SwitchTargets.prototype._readBE = function() {
      this.targets = [];
      for (var i = 0; i < this.numTargets; i++) {
        this.targets.push(new Freq(this._io, this, this._root));
      }
    }

    /**
     * The default (or an index out of range), then each case.
     */

    return SwitchTargets;
  })();

  /**
   * The commonest call targets, values or strides at one site.
   * @see {@link https://github.com/open64-compiler/open64/blob/7e934651214049860141269bbadb457056745d51/osprey/common/com/fb_tnv.h|open64 7e934651, fb_tnv.h}
   */

  var TopValues = Open64Feedback.TopValues = (function() {
    function TopValues(_io, _parent, _root, _is_le) {
      this._io = _io;
      this._parent = _parent;
      this._root = _root;
      this._is_le = _is_le;

      this._read();
    }
    TopValues.prototype._read = function() {

      if (this._is_le === true) {
        this._readLE();
      } else if (this._is_le === false) {
        this._readBE();
      } else {
        throw new KaitaiStream.UndecidedEndiannessError();
      }
    }
    TopValues.prototype._readLE = function() {
      this.id = this._io.readU4le();
      this.flag = this._io.readS4le();
      switch (this._root.isSl) {
      case false:
        this.address = this._io.readU8le();
        break;
      case true:
        this.address = this._io.readU4le();
        break;
      }
      switch (this._root.isSl) {
      case false:
        this.execCounter = this._io.readU8le();
        break;
      case true:
        this.execCounter = this._io.readU4le();
        break;
      }
      switch (this._root.isSl) {
      case false:
        this.clearCounter = this._io.readU8le();
        break;
      case true:
        this.clearCounter = this._io.readU4le();
        break;
      }
      switch (this._root.isSl) {
      case false:
        this.sampleCounter = this._io.readU8le();
        break;
      case true:
        this.sampleCounter = this._io.readU4le();
        break;
      }
      switch (this._root.isSl) {
      case false:
        this.strideSteps = this._io.readU8le();
        break;
      case true:
        this.strideSteps = this._io.readU4le();
        break;
      }
      switch (this._root.isSl) {
      case false:
        this.zeroStdCounter = this._io.readU8le();
        break;
      case true:
        this.zeroStdCounter = this._io.readU4le();
        break;
      }
      if (!(this._root.isSl)) {
        this.values = [];
        for (var i = 0; i < 10; i++) {
          this.values.push(this._io.readU8le());
        }
      }
      if (!(this._root.isSl)) {
        this.counters = [];
        for (var i = 0; i < 10; i++) {
          this.counters.push(this._io.readU8le());
        }
      }
      if (this._root.isSl) {
        this.values32 = [];
        for (var i = 0; i < 10; i++) {
          this.values32.push(this._io.readU4le());
        }
      }
      if (this._root.isSl) {
        this.counters32 = [];
        for (var i = 0; i < 10; i++) {
          this.counters32.push(this._io.readU4le());
        }
      }
    }
    TopValues.prototype._readBE = function() {
      this.id = this._io.readU4be();
      this.flag = this._io.readS4be();
      switch (this._root.isSl) {
      case false:
        this.address = this._io.readU8be();
        break;
      case true:
        this.address = this._io.readU4be();
        break;
      }
      switch (this._root.isSl) {
      case false:
        this.execCounter = this._io.readU8be();
        break;
      case true:
        this.execCounter = this._io.readU4be();
        break;
      }
      switch (this._root.isSl) {
      case false:
        this.clearCounter = this._io.readU8be();
        break;
      case true:
        this.clearCounter = this._io.readU4be();
        break;
      }
      switch (this._root.isSl) {
      case false:
        this.sampleCounter = this._io.readU8be();
        break;
      case true:
        this.sampleCounter = this._io.readU4be();
        break;
      }
      switch (this._root.isSl) {
      case false:
        this.strideSteps = this._io.readU8be();
        break;
      case true:
        this.strideSteps = this._io.readU4be();
        break;
      }
      switch (this._root.isSl) {
      case false:
        this.zeroStdCounter = this._io.readU8be();
        break;
      case true:
        this.zeroStdCounter = this._io.readU4be();
        break;
      }
      if (!(this._root.isSl)) {
        this.values = [];
        for (var i = 0; i < 10; i++) {
          this.values.push(this._io.readU8be());
        }
      }
      if (!(this._root.isSl)) {
        this.counters = [];
        for (var i = 0; i < 10; i++) {
          this.counters.push(this._io.readU8be());
        }
      }
      if (this._root.isSl) {
        this.values32 = [];
        for (var i = 0; i < 10; i++) {
          this.values32.push(this._io.readU4be());
        }
      }
      if (this._root.isSl) {
        this.counters32 = [];
        for (var i = 0; i < 10; i++) {
          this.counters32.push(this._io.readU4be());
        }
      }
    }

    /**
     * The site's index, or 0 if it never ran.
     */

    /**
     * Written as 0.
     */

    /**
     * For strides, the last address seen.
     */

    /**
     * Hits.
     */

    /**
     * Hits since the last clearing.
     */

    /**
     * Written as 0.
     */

    /**
     * For strides, the last stride.
     */

    /**
     * For strides, hits whose stride equalled the one before.
     */

    /**
     * Six steady slots, then four scratch slots.
     */

    /**
     * The count of each value. 0 marks an empty slot.
     */

    /**
     * In place of `values`.
     */

    /**
     * In place of `counters`.
     */

    return TopValues;
  })();

  /**
   * A binary64 multiplication.
   * @see {@link https://github.com/open64-compiler/open64/blob/7e934651214049860141269bbadb457056745d51/osprey/common/com/fb_info.h|open64 7e934651, fb_info.h}
   */

  var ValueFpBin = Open64Feedback.ValueFpBin = (function() {
    function ValueFpBin(_io, _parent, _root, _is_le) {
      this._io = _io;
      this._parent = _parent;
      this._root = _root;
      this._is_le = _is_le;

      this._read();
    }
    ValueFpBin.prototype._read = function() {

      if (this._is_le === true) {
        this._readLE();
      } else if (this._is_le === false) {
        this._readBE();
      } else {
        throw new KaitaiStream.UndecidedEndiannessError();
      }
    }
    ValueFpBin.prototype._readLE = function() {
      this.exeCounter = new Freq(this._io, this, this._root);
      this.zopnd0 = new Freq(this._io, this, this._root);
      this.zopnd1 = new Freq(this._io, this, this._root);
      this.uopnd0 = new Freq(this._io, this, this._root);
      this.uopnd1 = new Freq(this._io, this, this._root);
    }
    ValueFpBin.prototype._readBE = function() {
      this.exeCounter = new Freq(this._io, this, this._root);
      this.zopnd0 = new Freq(this._io, this, this._root);
      this.zopnd1 = new Freq(this._io, this, this._root);
      this.uopnd0 = new Freq(this._io, this, this._root);
      this.uopnd1 = new Freq(this._io, this, this._root);
    }

    /**
     * Times run.
     */

    /**
     * The first operand was zero.
     */

    /**
     * The second operand was zero.
     */

    /**
     * The first operand was one.
     */

    /**
     * The second operand was one.
     */

    return ValueFpBin;
  })();

  /**
   * The commonest divisors of an integer division or remainder.
   * @see {@link https://github.com/open64-compiler/open64/blob/7e934651214049860141269bbadb457056745d51/osprey/common/com/fb_info.h|open64 7e934651, fb_info.h}
   */

  var ValueRecord = Open64Feedback.ValueRecord = (function() {
    function ValueRecord(_io, _parent, _root, _is_le) {
      this._io = _io;
      this._parent = _parent;
      this._root = _root;
      this._is_le = _is_le;

      this._read();
    }
    ValueRecord.prototype._read = function() {

      if (this._is_le === true) {
        this._readLE();
      } else if (this._is_le === false) {
        this._readBE();
      } else {
        throw new KaitaiStream.UndecidedEndiannessError();
      }
    }
    ValueRecord.prototype._readLE = function() {
      switch (this._root.isSl) {
      case false:
        this.numUsed = this._io.readS8le();
        break;
      case true:
        this.numUsed = this._io.readS4le();
        break;
      }
      if (!(this.numUsed >= 0)) {
        throw new KaitaiStream.ValidationLessThanError(0, this.numUsed, this._io, "/types/value_record/seq/0");
      }
      if (!(this.numUsed <= 10)) {
        throw new KaitaiStream.ValidationGreaterThanError(10, this.numUsed, this._io, "/types/value_record/seq/0");
      }
      this.exeCounter = new Freq(this._io, this, this._root);
      if (!(this._root.isSl)) {
        this.values = [];
        for (var i = 0; i < 10; i++) {
          this.values.push(this._io.readS8le());
        }
      }
      if (this._root.isSl) {
        this.values32 = [];
        for (var i = 0; i < 10; i++) {
          this.values32.push(this._io.readS4le());
        }
      }
      this.freqs = [];
      for (var i = 0; i < 10; i++) {
        this.freqs.push(new Freq(this._io, this, this._root));
      }
    }
    ValueRecord.prototype._readBE = function() {
      switch (this._root.isSl) {
      case false:
        this.numUsed = this._io.readS8be();
        break;
      case true:
        this.numUsed = this._io.readS4be();
        break;
      }
      if (!(this.numUsed >= 0)) {
        throw new KaitaiStream.ValidationLessThanError(0, this.numUsed, this._io, "/types/value_record/seq/0");
      }
      if (!(this.numUsed <= 10)) {
        throw new KaitaiStream.ValidationGreaterThanError(10, this.numUsed, this._io, "/types/value_record/seq/0");
      }
      this.exeCounter = new Freq(this._io, this, this._root);
      if (!(this._root.isSl)) {
        this.values = [];
        for (var i = 0; i < 10; i++) {
          this.values.push(this._io.readS8be());
        }
      }
      if (this._root.isSl) {
        this.values32 = [];
        for (var i = 0; i < 10; i++) {
          this.values32.push(this._io.readS4be());
        }
      }
      this.freqs = [];
      for (var i = 0; i < 10; i++) {
        this.freqs.push(new Freq(this._io, this, this._root));
      }
    }

    /**
     * How many slots of `values` and `freqs` count.
     */

    /**
     * Times run.
     */

    /**
     * Garbage in unused slots.
     */

    /**
     * In place of `values`.
     */

    /**
     * The runtimes write `uninit` in unused slots.
     */

    return ValueRecord;
  })();
  Object.defineProperty(Open64Feedback.prototype, 'isSl', {
    get: function() {
      if (this._m_isSl !== undefined)
        return this._m_isSl;
      this._m_isSl = this.layout == Open64Feedback.Layouts.SL;
      return this._m_isSl;
    }
  });

  /**
   * Otherwise the file is of the code generator's (CG) family.
   */
  Object.defineProperty(Open64Feedback.prototype, 'isWhirl', {
    get: function() {
      if (this._m_isWhirl !== undefined)
        return this._m_isWhirl;
      this._m_isWhirl = this.header.ident[0] == 127;
      return this._m_isWhirl;
    }
  });
  Object.defineProperty(Open64Feedback.prototype, 'pus', {
    get: function() {
      if (this._m_pus !== undefined)
        return this._m_pus;
      if (this.header.numPus > 0) {
        var _pos = this._io.pos;
        this._io.seek(this.header.ofsPus);
        if (this._is_le) {
          this._m_pus = [];
          for (var i = 0; i < this.header.numPus; i++) {
            this._m_pus.push(new PuHeader(this._io, this, this._root, this._is_le));
          }
        } else {
          this._m_pus = [];
          for (var i = 0; i < this.header.numPus; i++) {
            this._m_pus.push(new PuHeader(this._io, this, this._root, this._is_le));
          }
        }
        this._io.seek(_pos);
      }
      return this._m_pus;
    }
  });
  Object.defineProperty(Open64Feedback.prototype, 'strings', {
    get: function() {
      if (this._m_strings !== undefined)
        return this._m_strings;
      if (this.header.lenStrings > 0) {
        var _pos = this._io.pos;
        this._io.seek(this.header.ofsStrings);
        if (this._is_le) {
          this._m_strings = this._io.readBytes(this.header.lenStrings);
        } else {
          this._m_strings = this._io.readBytes(this.header.lenStrings);
        }
        this._io.seek(_pos);
      }
      return this._m_strings;
    }
  });

  return Open64Feedback;
})();
Open64Feedback_.Open64Feedback = Open64Feedback;
});
