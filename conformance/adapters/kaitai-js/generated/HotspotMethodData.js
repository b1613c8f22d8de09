// This is a generated file! Please edit source .ksy file and use kaitai-struct-compiler to rebuild

(function (root, factory) {
  if (typeof define === 'function' && define.amd) {
    define(['exports', 'kaitai-struct/KaitaiStream'], factory);
  } else if (typeof exports === 'object' && exports !== null && typeof exports.nodeType !== 'number') {
    factory(exports, require('kaitai-struct/KaitaiStream'));
  } else {
    factory(root.HotspotMethodData || (root.HotspotMethodData = {}), root.KaitaiStream);
  }
})(typeof self !== 'undefined' ? self : this, function (HotspotMethodData_, KaitaiStream) {
/**
 * The profile of one Java method, as it lies in the JVM's memory.
 * 
 * The bytes describe nothing of their own layout, so all of it is passed in.
 * With `is_bare`, the input is records alone, such as the `data` cells of a
 * replay file's `ciMethodData` line, and all of them are in `rest`.
 * 
 * The schema walks records and bounds their lengths. The order of the areas and
 * the displacements are left to the rules of the profspec specification.
 * @see {@link https://github.com/openjdk/jdk17u/blob/jdk-17.0.15%2B6/src/hotspot/share/oops/methodData.hpp|OpenJDK 17.0.15, methodData.hpp}
 */

var HotspotMethodData = (function() {
  HotspotMethodData.Tags = Object.freeze({
    FREE: 0,
    BIT: 1,
    COUNTER: 2,
    JUMP: 3,
    RECEIVER_TYPE: 4,
    VIRTUAL_CALL: 5,
    RET: 6,
    BRANCH: 7,
    MULTI_BRANCH: 8,
    ARG_INFO: 9,
    CALL_TYPE: 10,
    VIRTUAL_CALL_TYPE: 11,
    PARAMETERS_TYPE: 12,
    SPECULATIVE_TRAP: 13,

    0: "FREE",
    1: "BIT",
    2: "COUNTER",
    3: "JUMP",
    4: "RECEIVER_TYPE",
    5: "VIRTUAL_CALL",
    6: "RET",
    7: "BRANCH",
    8: "MULTI_BRANCH",
    9: "ARG_INFO",
    10: "CALL_TYPE",
    11: "VIRTUAL_CALL_TYPE",
    12: "PARAMETERS_TYPE",
    13: "SPECULATIVE_TRAP",
  });

  function HotspotMethodData(_io, _parent, _root, lenCell, isBigEndian, isWide, hasNonprofiledCell, typeProfileWidth, bciProfileWidth, methodProfileWidth, isBare, ofsCounters, ofsHistory, lenHistory, ofsLenMain, hasHandlers, lenHeader) {
    this._io = _io;
    this._parent = _parent;
    this._root = _root || this;
    this.lenCell = lenCell;
    this.isBigEndian = isBigEndian;
    this.isWide = isWide;
    this.hasNonprofiledCell = hasNonprofiledCell;
    this.typeProfileWidth = typeProfileWidth;
    this.bciProfileWidth = bciProfileWidth;
    this.methodProfileWidth = methodProfileWidth;
    this.isBare = isBare;
    this.ofsCounters = ofsCounters;
    this.ofsHistory = ofsHistory;
    this.lenHistory = lenHistory;
    this.ofsLenMain = ofsLenMain;
    this.hasHandlers = hasHandlers;
    this.lenHeader = lenHeader;

    this._read();
  }
  HotspotMethodData.prototype._read = function() {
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
  HotspotMethodData.prototype._readLE = function() {
    if (!(this.isBare)) {
      this.header = new ObjectHeader(this._io, this, this._root, this._is_le);
    }
    if (!(this.isBare)) {
      this._raw_main = this._io.readBytes(this.header.lenMain);
      var _io__raw_main = new KaitaiStream(this._raw_main);
      this.main = new Area(_io__raw_main, this, this._root, this._is_le);
    }
    this.rest = new Area(this._io, this, this._root, this._is_le);
  }
  HotspotMethodData.prototype._readBE = function() {
    if (!(this.isBare)) {
      this.header = new ObjectHeader(this._io, this, this._root, this._is_le);
    }
    if (!(this.isBare)) {
      this._raw_main = this._io.readBytes(this.header.lenMain);
      var _io__raw_main = new KaitaiStream(this._raw_main);
      this.main = new Area(_io__raw_main, this, this._root, this._is_le);
    }
    this.rest = new Area(this._io, this, this._root, this._is_le);
  }

  var Area = HotspotMethodData.Area = (function() {
    function Area(_io, _parent, _root, _is_le) {
      this._io = _io;
      this._parent = _parent;
      this._root = _root;
      this._is_le = _is_le;

      this._read();
    }
    Area.prototype._read = function() {

      if (this._is_le === true) {
        this._readLE();
      } else if (this._is_le === false) {
        this._readBE();
      } else {
        throw new KaitaiStream.UndecidedEndiannessError();
      }
    }
    Area.prototype._readLE = function() {
      this.records = [];
      var i = 0;
      while (!this._io.isEof()) {
        this.records.push(new Record(this._io, this, this._root, this._is_le));
        i++;
      }
    }
    Area.prototype._readBE = function() {
      this.records = [];
      var i = 0;
      while (!this._io.isEof()) {
        this.records.push(new Record(this._io, this, this._root, this._is_le));
        i++;
      }
    }

    return Area;
  })();

  /**
   * Tag 9, what escape analysis knows of each argument slot.
   */

  var ArgInfoData = HotspotMethodData.ArgInfoData = (function() {
    function ArgInfoData(_io, _parent, _root, _is_le) {
      this._io = _io;
      this._parent = _parent;
      this._root = _root;
      this._is_le = _is_le;

      this._read();
    }
    ArgInfoData.prototype._read = function() {

      if (this._is_le === true) {
        this._readLE();
      } else if (this._is_le === false) {
        this._readBE();
      } else {
        throw new KaitaiStream.UndecidedEndiannessError();
      }
    }
    ArgInfoData.prototype._readLE = function() {
      this.length = new Length(this._io, this, this._root);
      if (this._root.lenCell == 8) {
        this.masks = [];
        for (var i = 0; i < this.length.numCells; i++) {
          this.masks.push(this._io.readU8le());
        }
      }
      if (this._root.lenCell == 4) {
        this.masks32 = [];
        for (var i = 0; i < this.length.numCells; i++) {
          this.masks32.push(this._io.readU4le());
        }
      }
    }
    ArgInfoData.prototype._readBE = function() {
      this.length = new Length(this._io, this, this._root);
      if (this._root.lenCell == 8) {
        this.masks = [];
        for (var i = 0; i < this.length.numCells; i++) {
          this.masks.push(this._io.readU8be());
        }
      }
      if (this._root.lenCell == 4) {
        this.masks32 = [];
        for (var i = 0; i < this.length.numCells; i++) {
          this.masks32.push(this._io.readU4be());
        }
      }
    }

    /**
     * In place of `masks`.
     */

    return ArgInfoData;
  })();

  /**
   * One reference argument.
   */

  var Argument = HotspotMethodData.Argument = (function() {
    function Argument(_io, _parent, _root) {
      this._io = _io;
      this._parent = _parent;
      this._root = _root;

      this._read();
    }
    Argument.prototype._read = function() {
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
    Argument.prototype._readLE = function() {
      switch (this._root.lenCell) {
      case 4:
        this.slot = this._io.readU4le();
        break;
      case 8:
        this.slot = this._io.readU8le();
        break;
      }
      switch (this._root.lenCell) {
      case 4:
        this.entry = this._io.readU4le();
        break;
      case 8:
        this.entry = this._io.readU8le();
        break;
      }
    }
    Argument.prototype._readBE = function() {
      switch (this._root.lenCell) {
      case 4:
        this.slot = this._io.readU4be();
        break;
      case 8:
        this.slot = this._io.readU8be();
        break;
      }
      switch (this._root.lenCell) {
      case 4:
        this.entry = this._io.readU4be();
        break;
      case 8:
        this.entry = this._io.readU8be();
        break;
      }
    }

    /**
     * Its place among the callee's argument slots.
     */

    /**
     * A class pointer, with bit 0 for null seen and bit 1 for unknown.
     */

    return Argument;
  })();

  /**
   * One way out of a switch.
   */

  var Arm = HotspotMethodData.Arm = (function() {
    function Arm(_io, _parent, _root, _is_le) {
      this._io = _io;
      this._parent = _parent;
      this._root = _root;
      this._is_le = _is_le;

      this._read();
    }
    Arm.prototype._read = function() {

      if (this._is_le === true) {
        this._readLE();
      } else if (this._is_le === false) {
        this._readBE();
      } else {
        throw new KaitaiStream.UndecidedEndiannessError();
      }
    }
    Arm.prototype._readLE = function() {
      switch (this._root.lenCell) {
      case 4:
        this.count = this._io.readU4le();
        break;
      case 8:
        this.count = this._io.readU8le();
        break;
      }
      switch (this._root.lenCell) {
      case 4:
        this.displacement = this._io.readS4le();
        break;
      case 8:
        this.displacement = this._io.readS8le();
        break;
      }
    }
    Arm.prototype._readBE = function() {
      switch (this._root.lenCell) {
      case 4:
        this.count = this._io.readU4be();
        break;
      case 8:
        this.count = this._io.readU8be();
        break;
      }
      switch (this._root.lenCell) {
      case 4:
        this.displacement = this._io.readS4be();
        break;
      case 8:
        this.displacement = this._io.readS8be();
        break;
      }
    }

    return Arm;
  })();

  /**
   * Tag 7, a conditional branch.
   */

  var BranchData = HotspotMethodData.BranchData = (function() {
    function BranchData(_io, _parent, _root, _is_le) {
      this._io = _io;
      this._parent = _parent;
      this._root = _root;
      this._is_le = _is_le;

      this._read();
    }
    BranchData.prototype._read = function() {

      if (this._is_le === true) {
        this._readLE();
      } else if (this._is_le === false) {
        this._readBE();
      } else {
        throw new KaitaiStream.UndecidedEndiannessError();
      }
    }
    BranchData.prototype._readLE = function() {
      switch (this._root.lenCell) {
      case 4:
        this.taken = this._io.readU4le();
        break;
      case 8:
        this.taken = this._io.readU8le();
        break;
      }
      switch (this._root.lenCell) {
      case 4:
        this.displacement = this._io.readS4le();
        break;
      case 8:
        this.displacement = this._io.readS8le();
        break;
      }
      switch (this._root.lenCell) {
      case 4:
        this.notTaken = this._io.readU4le();
        break;
      case 8:
        this.notTaken = this._io.readU8le();
        break;
      }
    }
    BranchData.prototype._readBE = function() {
      switch (this._root.lenCell) {
      case 4:
        this.taken = this._io.readU4be();
        break;
      case 8:
        this.taken = this._io.readU8be();
        break;
      }
      switch (this._root.lenCell) {
      case 4:
        this.displacement = this._io.readS4be();
        break;
      case 8:
        this.displacement = this._io.readS8be();
        break;
      }
      switch (this._root.lenCell) {
      case 4:
        this.notTaken = this._io.readU4be();
        break;
      case 8:
        this.notTaken = this._io.readU8be();
        break;
      }
    }

    return BranchData;
  })();

  /**
   * Tag 10, which is tag 2 with argument and return types.
   */

  var CallTypeData = HotspotMethodData.CallTypeData = (function() {
    function CallTypeData(_io, _parent, _root, _is_le) {
      this._io = _io;
      this._parent = _parent;
      this._root = _root;
      this._is_le = _is_le;

      this._read();
    }
    CallTypeData.prototype._read = function() {

      if (this._is_le === true) {
        this._readLE();
      } else if (this._is_le === false) {
        this._readBE();
      } else {
        throw new KaitaiStream.UndecidedEndiannessError();
      }
    }
    CallTypeData.prototype._readLE = function() {
      switch (this._root.lenCell) {
      case 4:
        this.count = this._io.readU4le();
        break;
      case 8:
        this.count = this._io.readU8le();
        break;
      }
      this.types = new CallTypes(this._io, this, this._root);
    }
    CallTypeData.prototype._readBE = function() {
      switch (this._root.lenCell) {
      case 4:
        this.count = this._io.readU4be();
        break;
      case 8:
        this.count = this._io.readU8be();
        break;
      }
      this.types = new CallTypes(this._io, this, this._root);
    }

    /**
     * Executions.
     */

    return CallTypeData;
  })();

  /**
   * The types that passed through a call.
   */

  var CallTypes = HotspotMethodData.CallTypes = (function() {
    function CallTypes(_io, _parent, _root) {
      this._io = _io;
      this._parent = _parent;
      this._root = _root;

      this._read();
    }
    CallTypes.prototype._read = function() {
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
    CallTypes.prototype._readLE = function() {
      this.length = new Length(this._io, this, this._root);
      this.arguments = [];
      for (var i = 0; i < Math.floor(this.length.numCells / 2); i++) {
        this.arguments.push(new Argument(this._io, this, this._root));
      }
      if (KaitaiStream.mod(this.length.numCells, 2) == 1) {
        switch (this._root.lenCell) {
        case 4:
          this.returned = this._io.readU4le();
          break;
        case 8:
          this.returned = this._io.readU8le();
          break;
        }
      }
    }
    CallTypes.prototype._readBE = function() {
      this.length = new Length(this._io, this, this._root);
      this.arguments = [];
      for (var i = 0; i < Math.floor(this.length.numCells / 2); i++) {
        this.arguments.push(new Argument(this._io, this, this._root));
      }
      if (KaitaiStream.mod(this.length.numCells, 2) == 1) {
        switch (this._root.lenCell) {
        case 4:
          this.returned = this._io.readU4be();
          break;
        case 8:
          this.returned = this._io.readU8be();
          break;
        }
      }
    }

    /**
     * A type entry.
     */

    return CallTypes;
  })();

  /**
   * Tag 2, a call with one possible target.
   */

  var CounterData = HotspotMethodData.CounterData = (function() {
    function CounterData(_io, _parent, _root, _is_le) {
      this._io = _io;
      this._parent = _parent;
      this._root = _root;
      this._is_le = _is_le;

      this._read();
    }
    CounterData.prototype._read = function() {

      if (this._is_le === true) {
        this._readLE();
      } else if (this._is_le === false) {
        this._readBE();
      } else {
        throw new KaitaiStream.UndecidedEndiannessError();
      }
    }
    CounterData.prototype._readLE = function() {
      switch (this._root.lenCell) {
      case 4:
        this.count = this._io.readU4le();
        break;
      case 8:
        this.count = this._io.readU8le();
        break;
      }
    }
    CounterData.prototype._readBE = function() {
      switch (this._root.lenCell) {
      case 4:
        this.count = this._io.readU4be();
        break;
      case 8:
        this.count = this._io.readU8be();
        break;
      }
    }

    /**
     * Executions.
     */

    return CounterData;
  })();

  /**
   * What happened to the method's compiled code.
   */

  var Counters = HotspotMethodData.Counters = (function() {
    function Counters(_io, _parent, _root, _is_le) {
      this._io = _io;
      this._parent = _parent;
      this._root = _root;
      this._is_le = _is_le;

      this._read();
    }
    Counters.prototype._read = function() {

      if (this._is_le === true) {
        this._readLE();
      } else if (this._is_le === false) {
        this._readBE();
      } else {
        throw new KaitaiStream.UndecidedEndiannessError();
      }
    }
    Counters.prototype._readLE = function() {
      this.decompiles = this._io.readU4le();
      this.overflowRecompiles = this._io.readU4le();
      this.overflowTraps = this._io.readU4le();
    }
    Counters.prototype._readBE = function() {
      this.decompiles = this._io.readU4be();
      this.overflowRecompiles = this._io.readU4be();
      this.overflowTraps = this._io.readU4be();
    }

    /**
     * Traps that came after their history byte reached 255.
     */

    return Counters;
  })();

  /**
   * Tag 3, a `goto` or `jsr`.
   */

  var JumpData = HotspotMethodData.JumpData = (function() {
    function JumpData(_io, _parent, _root, _is_le) {
      this._io = _io;
      this._parent = _parent;
      this._root = _root;
      this._is_le = _is_le;

      this._read();
    }
    JumpData.prototype._read = function() {

      if (this._is_le === true) {
        this._readLE();
      } else if (this._is_le === false) {
        this._readBE();
      } else {
        throw new KaitaiStream.UndecidedEndiannessError();
      }
    }
    JumpData.prototype._readLE = function() {
      switch (this._root.lenCell) {
      case 4:
        this.taken = this._io.readU4le();
        break;
      case 8:
        this.taken = this._io.readU8le();
        break;
      }
      switch (this._root.lenCell) {
      case 4:
        this.displacement = this._io.readS4le();
        break;
      case 8:
        this.displacement = this._io.readS8le();
        break;
      }
    }
    JumpData.prototype._readBE = function() {
      switch (this._root.lenCell) {
      case 4:
        this.taken = this._io.readU4be();
        break;
      case 8:
        this.taken = this._io.readU8be();
        break;
      }
      switch (this._root.lenCell) {
      case 4:
        this.displacement = this._io.readS4be();
        break;
      case 8:
        this.displacement = this._io.readS8be();
        break;
      }
    }

    return JumpData;
  })();

  /**
   * A cell that counts the cells after it. Only its low 32 bits are read.
   */

  var Length = HotspotMethodData.Length = (function() {
    function Length(_io, _parent, _root) {
      this._io = _io;
      this._parent = _parent;
      this._root = _root;

      this._read();
    }
    Length.prototype._read = function() {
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
    Length.prototype._readLE = function() {
      if ( ((this._root.lenCell == 8) && (this._root.isBigEndian)) ) {
        this.highHalfFirst = this._io.readBytes(4);
      }
      this.numCells = this._io.readS4le();
      if (!(this.numCells >= 0)) {
        throw new KaitaiStream.ValidationLessThanError(0, this.numCells, this._io, "/types/length/seq/1");
      }
      if (!(this.numCells <= Math.floor((this._io.size - this._io.pos) / this._root.lenCell))) {
        throw new KaitaiStream.ValidationGreaterThanError(Math.floor((this._io.size - this._io.pos) / this._root.lenCell), this.numCells, this._io, "/types/length/seq/1");
      }
      if ( ((this._root.lenCell == 8) && (!(this._root.isBigEndian))) ) {
        this.highHalfLast = this._io.readBytes(4);
      }
    }
    Length.prototype._readBE = function() {
      if ( ((this._root.lenCell == 8) && (this._root.isBigEndian)) ) {
        this.highHalfFirst = this._io.readBytes(4);
      }
      this.numCells = this._io.readS4be();
      if (!(this.numCells >= 0)) {
        throw new KaitaiStream.ValidationLessThanError(0, this.numCells, this._io, "/types/length/seq/1");
      }
      if (!(this.numCells <= Math.floor((this._io.size - this._io.pos) / this._root.lenCell))) {
        throw new KaitaiStream.ValidationGreaterThanError(Math.floor((this._io.size - this._io.pos) / this._root.lenCell), this.numCells, this._io, "/types/length/seq/1");
      }
      if ( ((this._root.lenCell == 8) && (!(this._root.isBigEndian))) ) {
        this.highHalfLast = this._io.readBytes(4);
      }
    }

    return Length;
  })();

  /**
   * Tag 8, a `tableswitch` or `lookupswitch`.
   */

  var MultiBranchData = HotspotMethodData.MultiBranchData = (function() {
    function MultiBranchData(_io, _parent, _root, _is_le) {
      this._io = _io;
      this._parent = _parent;
      this._root = _root;
      this._is_le = _is_le;

      this._read();
    }
    MultiBranchData.prototype._read = function() {

      if (this._is_le === true) {
        this._readLE();
      } else if (this._is_le === false) {
        this._readBE();
      } else {
        throw new KaitaiStream.UndecidedEndiannessError();
      }
    }
    MultiBranchData.prototype._readLE = function() {
      this.length = new Length(this._io, this, this._root);
      this.arms = [];
      for (var i = 0; i < Math.floor(this.length.numCells / 2); i++) {
        this.arms.push(new Arm(this._io, this, this._root, this._is_le));
      }
      if (KaitaiStream.mod(this.length.numCells, 2) == 1) {
        switch (this._root.lenCell) {
        case 4:
          this.oddCell = this._io.readU4le();
          break;
        case 8:
          this.oddCell = this._io.readU8le();
          break;
        }
      }
    }
    MultiBranchData.prototype._readBE = function() {
      this.length = new Length(this._io, this, this._root);
      this.arms = [];
      for (var i = 0; i < Math.floor(this.length.numCells / 2); i++) {
        this.arms.push(new Arm(this._io, this, this._root, this._is_le));
      }
      if (KaitaiStream.mod(this.length.numCells, 2) == 1) {
        switch (this._root.lenCell) {
        case 4:
          this.oddCell = this._io.readU4be();
          break;
        case 8:
          this.oddCell = this._io.readU8be();
          break;
        }
      }
    }

    /**
     * The default, then the cases in bytecode order.
     */

    /**
     * No JVM writes a switch of odd length.
     */

    return MultiBranchData;
  })();

  /**
   * The object's own fields. The opaque ones hold pointers, a lock and garbage.
   */

  var ObjectHeader = HotspotMethodData.ObjectHeader = (function() {
    function ObjectHeader(_io, _parent, _root, _is_le) {
      this._io = _io;
      this._parent = _parent;
      this._root = _root;
      this._is_le = _is_le;

      this._read();
    }
    ObjectHeader.prototype._read = function() {

      if (this._is_le === true) {
        this._readLE();
      } else if (this._is_le === false) {
        this._readBE();
      } else {
        throw new KaitaiStream.UndecidedEndiannessError();
      }
    }
    ObjectHeader.prototype._readLE = function() {
      this.opaqueStart = this._io.readBytes(2 * this._root.lenCell);
      this.lenObject = this._io.readS4le();
      this.opaqueBeforeCounters = this._io.readBytes((this._root.ofsCounters - 2 * this._root.lenCell) - 4);
      this.counters = new Counters(this._io, this, this._root, this._is_le);
      this.opaqueBeforeHistory = this._io.readBytes((this._root.ofsHistory - this._root.ofsCounters) - 12);
      this.trapHistory = this._io.readBytes(this._root.lenHistory);
      this.opaqueAfterHistory = this._io.readBytes((this._root.ofsLenMain - this._root.ofsHistory) - this._root.lenHistory);
      this.lenMain = this._io.readS4le();
      if (!(this.lenMain >= 0)) {
        throw new KaitaiStream.ValidationLessThanError(0, this.lenMain, this._io, "/types/object_header/seq/7");
      }
      this.ofsParameters = this._io.readS4le();
      if (this._root.hasHandlers) {
        this.ofsHandlers = this._io.readS4le();
      }
      this.opaqueEnd = this._io.readBytes((this._root.lenHeader - this._root.ofsLenMain) - (this._root.hasHandlers ? 12 : 8));
    }
    ObjectHeader.prototype._readBE = function() {
      this.opaqueStart = this._io.readBytes(2 * this._root.lenCell);
      this.lenObject = this._io.readS4be();
      this.opaqueBeforeCounters = this._io.readBytes((this._root.ofsCounters - 2 * this._root.lenCell) - 4);
      this.counters = new Counters(this._io, this, this._root, this._is_le);
      this.opaqueBeforeHistory = this._io.readBytes((this._root.ofsHistory - this._root.ofsCounters) - 12);
      this.trapHistory = this._io.readBytes(this._root.lenHistory);
      this.opaqueAfterHistory = this._io.readBytes((this._root.ofsLenMain - this._root.ofsHistory) - this._root.lenHistory);
      this.lenMain = this._io.readS4be();
      if (!(this.lenMain >= 0)) {
        throw new KaitaiStream.ValidationLessThanError(0, this.lenMain, this._io, "/types/object_header/seq/7");
      }
      this.ofsParameters = this._io.readS4be();
      if (this._root.hasHandlers) {
        this.ofsHandlers = this._io.readS4be();
      }
      this.opaqueEnd = this._io.readBytes((this._root.lenHeader - this._root.ofsLenMain) - (this._root.hasHandlers ? 12 : 8));
    }

    /**
     * The C++ virtual table and the method.
     */

    /**
     * This header included.
     */

    /**
     * One byte for each reason. It stops at 255.
     */

    /**
     * A position. For none, -1 with narrow headers and -2 with wide ones.
     */

    /**
     * A position. The end of the object if there are none.
     */

    return ObjectHeader;
  })();

  /**
   * Tag 12, the types that the method itself was given.
   */

  var ParametersTypeData = HotspotMethodData.ParametersTypeData = (function() {
    function ParametersTypeData(_io, _parent, _root, _is_le) {
      this._io = _io;
      this._parent = _parent;
      this._root = _root;
      this._is_le = _is_le;

      this._read();
    }
    ParametersTypeData.prototype._read = function() {

      if (this._is_le === true) {
        this._readLE();
      } else if (this._is_le === false) {
        this._readBE();
      } else {
        throw new KaitaiStream.UndecidedEndiannessError();
      }
    }
    ParametersTypeData.prototype._readLE = function() {
      this.length = new Length(this._io, this, this._root);
      this.parameters = [];
      for (var i = 0; i < Math.floor(this.length.numCells / 2); i++) {
        this.parameters.push(new Argument(this._io, this, this._root));
      }
      if (KaitaiStream.mod(this.length.numCells, 2) == 1) {
        switch (this._root.lenCell) {
        case 4:
          this.oddCell = this._io.readU4le();
          break;
        case 8:
          this.oddCell = this._io.readU8le();
          break;
        }
      }
    }
    ParametersTypeData.prototype._readBE = function() {
      this.length = new Length(this._io, this, this._root);
      this.parameters = [];
      for (var i = 0; i < Math.floor(this.length.numCells / 2); i++) {
        this.parameters.push(new Argument(this._io, this, this._root));
      }
      if (KaitaiStream.mod(this.length.numCells, 2) == 1) {
        switch (this._root.lenCell) {
        case 4:
          this.oddCell = this._io.readU4be();
          break;
        case 8:
          this.oddCell = this._io.readU8be();
          break;
        }
      }
    }

    /**
     * No JVM writes parameters of odd length.
     */

    return ParametersTypeData;
  })();

  /**
   * Tag 4, a `checkcast`, `instanceof` or `aastore`.
   */

  var ReceiverTypeData = HotspotMethodData.ReceiverTypeData = (function() {
    function ReceiverTypeData(_io, _parent, _root, _is_le) {
      this._io = _io;
      this._parent = _parent;
      this._root = _root;
      this._is_le = _is_le;

      this._read();
    }
    ReceiverTypeData.prototype._read = function() {

      if (this._is_le === true) {
        this._readLE();
      } else if (this._is_le === false) {
        this._readBE();
      } else {
        throw new KaitaiStream.UndecidedEndiannessError();
      }
    }
    ReceiverTypeData.prototype._readLE = function() {
      switch (this._root.lenCell) {
      case 4:
        this.count = this._io.readS4le();
        break;
      case 8:
        this.count = this._io.readS8le();
        break;
      }
      if (this._root.hasNonprofiledCell) {
        switch (this._root.lenCell) {
        case 4:
          this.nonprofiledCount = this._io.readU4le();
          break;
        case 8:
          this.nonprofiledCount = this._io.readU8le();
          break;
        }
      }
      this.receivers = [];
      for (var i = 0; i < this._root.typeProfileWidth; i++) {
        this.receivers.push(new Row(this._io, this, this._root));
      }
    }
    ReceiverTypeData.prototype._readBE = function() {
      switch (this._root.lenCell) {
      case 4:
        this.count = this._io.readS4be();
        break;
      case 8:
        this.count = this._io.readS8be();
        break;
      }
      if (this._root.hasNonprofiledCell) {
        switch (this._root.lenCell) {
        case 4:
          this.nonprofiledCount = this._io.readU4be();
          break;
        case 8:
          this.nonprofiledCount = this._io.readU8be();
          break;
        }
      }
      this.receivers = [];
      for (var i = 0; i < this._root.typeProfileWidth; i++) {
        this.receivers.push(new Row(this._io, this, this._root));
      }
    }

    /**
     * Up to JDK 21, minus the number of failed checks.
     */

    return ReceiverTypeData;
  })();

  /**
   * A header, then the cells that the tag calls for.
   */

  var Record = HotspotMethodData.Record = (function() {
    function Record(_io, _parent, _root, _is_le) {
      this._io = _io;
      this._parent = _parent;
      this._root = _root;
      this._is_le = _is_le;

      this._read();
    }
    Record.prototype._read = function() {

      if (this._is_le === true) {
        this._readLE();
      } else if (this._is_le === false) {
        this._readBE();
      } else {
        throw new KaitaiStream.UndecidedEndiannessError();
      }
    }
    Record.prototype._readLE = function() {
      this.tag = this._io.readU1();
      if (!Object.prototype.hasOwnProperty.call(HotspotMethodData.Tags, this.tag)) {
        throw new KaitaiStream.ValidationNotInEnumError(this.tag, this._io, "/types/record/seq/0");
      }
      this.flagByte = this._io.readU1();
      this.bci = this._io.readU2le();
      if (this._root.isWide) {
        this.wideTrapState = this._io.readU4le();
      }
      if (!(this._root.isWide)) {
        this.padding = this._io.readBytes(this._root.lenCell - 4);
      }
      switch (this.tag) {
      case HotspotMethodData.Tags.ARG_INFO:
        this.body = new ArgInfoData(this._io, this, this._root, this._is_le);
        break;
      case HotspotMethodData.Tags.BRANCH:
        this.body = new BranchData(this._io, this, this._root, this._is_le);
        break;
      case HotspotMethodData.Tags.CALL_TYPE:
        this.body = new CallTypeData(this._io, this, this._root, this._is_le);
        break;
      case HotspotMethodData.Tags.COUNTER:
        this.body = new CounterData(this._io, this, this._root, this._is_le);
        break;
      case HotspotMethodData.Tags.JUMP:
        this.body = new JumpData(this._io, this, this._root, this._is_le);
        break;
      case HotspotMethodData.Tags.MULTI_BRANCH:
        this.body = new MultiBranchData(this._io, this, this._root, this._is_le);
        break;
      case HotspotMethodData.Tags.PARAMETERS_TYPE:
        this.body = new ParametersTypeData(this._io, this, this._root, this._is_le);
        break;
      case HotspotMethodData.Tags.RECEIVER_TYPE:
        this.body = new ReceiverTypeData(this._io, this, this._root, this._is_le);
        break;
      case HotspotMethodData.Tags.RET:
        this.body = new RetData(this._io, this, this._root, this._is_le);
        break;
      case HotspotMethodData.Tags.SPECULATIVE_TRAP:
        this.body = new SpeculativeTrapData(this._io, this, this._root, this._is_le);
        break;
      case HotspotMethodData.Tags.VIRTUAL_CALL:
        this.body = new VirtualCallData(this._io, this, this._root);
        break;
      case HotspotMethodData.Tags.VIRTUAL_CALL_TYPE:
        this.body = new VirtualCallTypeData(this._io, this, this._root, this._is_le);
        break;
      }
    }
    Record.prototype._readBE = function() {
      this.tag = this._io.readU1();
      if (!Object.prototype.hasOwnProperty.call(HotspotMethodData.Tags, this.tag)) {
        throw new KaitaiStream.ValidationNotInEnumError(this.tag, this._io, "/types/record/seq/0");
      }
      this.flagByte = this._io.readU1();
      this.bci = this._io.readU2be();
      if (this._root.isWide) {
        this.wideTrapState = this._io.readU4be();
      }
      if (!(this._root.isWide)) {
        this.padding = this._io.readBytes(this._root.lenCell - 4);
      }
      switch (this.tag) {
      case HotspotMethodData.Tags.ARG_INFO:
        this.body = new ArgInfoData(this._io, this, this._root, this._is_le);
        break;
      case HotspotMethodData.Tags.BRANCH:
        this.body = new BranchData(this._io, this, this._root, this._is_le);
        break;
      case HotspotMethodData.Tags.CALL_TYPE:
        this.body = new CallTypeData(this._io, this, this._root, this._is_le);
        break;
      case HotspotMethodData.Tags.COUNTER:
        this.body = new CounterData(this._io, this, this._root, this._is_le);
        break;
      case HotspotMethodData.Tags.JUMP:
        this.body = new JumpData(this._io, this, this._root, this._is_le);
        break;
      case HotspotMethodData.Tags.MULTI_BRANCH:
        this.body = new MultiBranchData(this._io, this, this._root, this._is_le);
        break;
      case HotspotMethodData.Tags.PARAMETERS_TYPE:
        this.body = new ParametersTypeData(this._io, this, this._root, this._is_le);
        break;
      case HotspotMethodData.Tags.RECEIVER_TYPE:
        this.body = new ReceiverTypeData(this._io, this, this._root, this._is_le);
        break;
      case HotspotMethodData.Tags.RET:
        this.body = new RetData(this._io, this, this._root, this._is_le);
        break;
      case HotspotMethodData.Tags.SPECULATIVE_TRAP:
        this.body = new SpeculativeTrapData(this._io, this, this._root, this._is_le);
        break;
      case HotspotMethodData.Tags.VIRTUAL_CALL:
        this.body = new VirtualCallData(this._io, this, this._root);
        break;
      case HotspotMethodData.Tags.VIRTUAL_CALL_TYPE:
        this.body = new VirtualCallTypeData(this._io, this, this._root, this._is_le);
        break;
      }
    }
    Object.defineProperty(Record.prototype, 'flags', {
      get: function() {
        if (this._m_flags !== undefined)
          return this._m_flags;
        this._m_flags = (this._root.isWide ? this.flagByte : this.flagByte & 15);
        return this._m_flags;
      }
    });

    /**
     * The casts keep all 32 bits in languages with fixed integer types.
     */
    Object.defineProperty(Record.prototype, 'trapState', {
      get: function() {
        if (this._m_trapState !== undefined)
          return this._m_trapState;
        this._m_trapState = (this._root.isWide ? this.wideTrapState : (this.flagByte >>> 4));
        return this._m_trapState;
      }
    });

    /**
     * In a narrow header, bits 4 to 7 are the trap state.
     */

    /**
     * The index of the bytecode.
     */

    return Record;
  })();

  /**
   * Tag 6, a `ret`.
   */

  var RetData = HotspotMethodData.RetData = (function() {
    function RetData(_io, _parent, _root, _is_le) {
      this._io = _io;
      this._parent = _parent;
      this._root = _root;
      this._is_le = _is_le;

      this._read();
    }
    RetData.prototype._read = function() {

      if (this._is_le === true) {
        this._readLE();
      } else if (this._is_le === false) {
        this._readBE();
      } else {
        throw new KaitaiStream.UndecidedEndiannessError();
      }
    }
    RetData.prototype._readLE = function() {
      switch (this._root.lenCell) {
      case 4:
        this.count = this._io.readU4le();
        break;
      case 8:
        this.count = this._io.readU8le();
        break;
      }
      this.returns = [];
      for (var i = 0; i < this._root.bciProfileWidth; i++) {
        this.returns.push(new RetRow(this._io, this, this._root, this._is_le));
      }
    }
    RetData.prototype._readBE = function() {
      switch (this._root.lenCell) {
      case 4:
        this.count = this._io.readU4be();
        break;
      case 8:
        this.count = this._io.readU8be();
        break;
      }
      this.returns = [];
      for (var i = 0; i < this._root.bciProfileWidth; i++) {
        this.returns.push(new RetRow(this._io, this, this._root, this._is_le));
      }
    }

    /**
     * Executions.
     */

    return RetData;
  })();

  /**
   * One place that a subroutine returned to. Unused, it is -1, 0, -1.
   */

  var RetRow = HotspotMethodData.RetRow = (function() {
    function RetRow(_io, _parent, _root, _is_le) {
      this._io = _io;
      this._parent = _parent;
      this._root = _root;
      this._is_le = _is_le;

      this._read();
    }
    RetRow.prototype._read = function() {

      if (this._is_le === true) {
        this._readLE();
      } else if (this._is_le === false) {
        this._readBE();
      } else {
        throw new KaitaiStream.UndecidedEndiannessError();
      }
    }
    RetRow.prototype._readLE = function() {
      switch (this._root.lenCell) {
      case 4:
        this.bci = this._io.readS4le();
        break;
      case 8:
        this.bci = this._io.readS8le();
        break;
      }
      switch (this._root.lenCell) {
      case 4:
        this.count = this._io.readU4le();
        break;
      case 8:
        this.count = this._io.readU8le();
        break;
      }
      switch (this._root.lenCell) {
      case 4:
        this.displacement = this._io.readS4le();
        break;
      case 8:
        this.displacement = this._io.readS8le();
        break;
      }
    }
    RetRow.prototype._readBE = function() {
      switch (this._root.lenCell) {
      case 4:
        this.bci = this._io.readS4be();
        break;
      case 8:
        this.bci = this._io.readS8be();
        break;
      }
      switch (this._root.lenCell) {
      case 4:
        this.count = this._io.readU4be();
        break;
      case 8:
        this.count = this._io.readU8be();
        break;
      }
      switch (this._root.lenCell) {
      case 4:
        this.displacement = this._io.readS4be();
        break;
      case 8:
        this.displacement = this._io.readS8be();
        break;
      }
    }

    return RetRow;
  })();

  /**
   * A class or a method, and how often it was seen.
   */

  var Row = HotspotMethodData.Row = (function() {
    function Row(_io, _parent, _root) {
      this._io = _io;
      this._parent = _parent;
      this._root = _root;

      this._read();
    }
    Row.prototype._read = function() {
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
    Row.prototype._readLE = function() {
      switch (this._root.lenCell) {
      case 4:
        this.pointer = this._io.readU4le();
        break;
      case 8:
        this.pointer = this._io.readU8le();
        break;
      }
      switch (this._root.lenCell) {
      case 4:
        this.count = this._io.readU4le();
        break;
      case 8:
        this.count = this._io.readU8le();
        break;
      }
    }
    Row.prototype._readBE = function() {
      switch (this._root.lenCell) {
      case 4:
        this.pointer = this._io.readU4be();
        break;
      case 8:
        this.pointer = this._io.readU8be();
        break;
      }
      switch (this._root.lenCell) {
      case 4:
        this.count = this._io.readU4be();
        break;
      case 8:
        this.count = this._io.readU8be();
        break;
      }
    }

    /**
     * 0 in an empty row.
     */

    return Row;
  })();

  /**
   * Tag 13, a trap in code that speculated on a type.
   */

  var SpeculativeTrapData = HotspotMethodData.SpeculativeTrapData = (function() {
    function SpeculativeTrapData(_io, _parent, _root, _is_le) {
      this._io = _io;
      this._parent = _parent;
      this._root = _root;
      this._is_le = _is_le;

      this._read();
    }
    SpeculativeTrapData.prototype._read = function() {

      if (this._is_le === true) {
        this._readLE();
      } else if (this._is_le === false) {
        this._readBE();
      } else {
        throw new KaitaiStream.UndecidedEndiannessError();
      }
    }
    SpeculativeTrapData.prototype._readLE = function() {
      switch (this._root.lenCell) {
      case 4:
        this.method = this._io.readU4le();
        break;
      case 8:
        this.method = this._io.readU8le();
        break;
      }
      if ( ((this._root.isWide) && (this._root.lenCell == 4)) ) {
        this.padding = this._io.readBytes(4);
      }
    }
    SpeculativeTrapData.prototype._readBE = function() {
      switch (this._root.lenCell) {
      case 4:
        this.method = this._io.readU4be();
        break;
      case 8:
        this.method = this._io.readU8be();
        break;
      }
      if ( ((this._root.isWide) && (this._root.lenCell == 4)) ) {
        this.padding = this._io.readBytes(4);
      }
    }

    /**
     * The method whose compilation trapped.
     */

    return SpeculativeTrapData;
  })();

  /**
   * Tag 5, an `invokevirtual` or `invokeinterface`.
   */

  var VirtualCallData = HotspotMethodData.VirtualCallData = (function() {
    function VirtualCallData(_io, _parent, _root) {
      this._io = _io;
      this._parent = _parent;
      this._root = _root;

      this._read();
    }
    VirtualCallData.prototype._read = function() {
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
    VirtualCallData.prototype._readLE = function() {
      switch (this._root.lenCell) {
      case 4:
        this.count = this._io.readU4le();
        break;
      case 8:
        this.count = this._io.readU8le();
        break;
      }
      if (this._root.hasNonprofiledCell) {
        switch (this._root.lenCell) {
        case 4:
          this.nonprofiledCount = this._io.readU4le();
          break;
        case 8:
          this.nonprofiledCount = this._io.readU8le();
          break;
        }
      }
      this.receivers = [];
      for (var i = 0; i < this._root.typeProfileWidth; i++) {
        this.receivers.push(new Row(this._io, this, this._root));
      }
      this.methods = [];
      for (var i = 0; i < this._root.methodProfileWidth; i++) {
        this.methods.push(new Row(this._io, this, this._root));
      }
    }
    VirtualCallData.prototype._readBE = function() {
      switch (this._root.lenCell) {
      case 4:
        this.count = this._io.readU4be();
        break;
      case 8:
        this.count = this._io.readU8be();
        break;
      }
      if (this._root.hasNonprofiledCell) {
        switch (this._root.lenCell) {
        case 4:
          this.nonprofiledCount = this._io.readU4be();
          break;
        case 8:
          this.nonprofiledCount = this._io.readU8be();
          break;
        }
      }
      this.receivers = [];
      for (var i = 0; i < this._root.typeProfileWidth; i++) {
        this.receivers.push(new Row(this._io, this, this._root));
      }
      this.methods = [];
      for (var i = 0; i < this._root.methodProfileWidth; i++) {
        this.methods.push(new Row(this._io, this, this._root));
      }
    }

    /**
     * Calls that no row counted. It is not a total.
     */

    return VirtualCallData;
  })();

  /**
   * Tag 11, which is tag 5 with argument and return types.
   */

  var VirtualCallTypeData = HotspotMethodData.VirtualCallTypeData = (function() {
    function VirtualCallTypeData(_io, _parent, _root, _is_le) {
      this._io = _io;
      this._parent = _parent;
      this._root = _root;
      this._is_le = _is_le;

      this._read();
    }
    VirtualCallTypeData.prototype._read = function() {

      if (this._is_le === true) {
        this._readLE();
      } else if (this._is_le === false) {
        this._readBE();
      } else {
        throw new KaitaiStream.UndecidedEndiannessError();
      }
    }
    VirtualCallTypeData.prototype._readLE = function() {
      this.call = new VirtualCallData(this._io, this, this._root);
      this.types = new CallTypes(this._io, this, this._root);
    }
    VirtualCallTypeData.prototype._readBE = function() {
      this.call = new VirtualCallData(this._io, this, this._root);
      this.types = new CallTypes(this._io, this, this._root);
    }

    return VirtualCallTypeData;
  })();

  /**
   * Trap slots, argument info, parameters and exception handlers.
   */

  /**
   * The size of a pointer, 4 or 8.
   */

  /**
   * Whether a record's header has a trap state of 32 bits.
   */

  /**
   * If true, there is no object header, and the rest are unused.
   */

  /**
   * Whether the object ends with exception handler records.
   */

  return HotspotMethodData;
})();
HotspotMethodData_.HotspotMethodData = HotspotMethodData;
});
