// This is a generated file! Please edit source .ksy file and use kaitai-struct-compiler to rebuild

(function (root, factory) {
  if (typeof define === 'function' && define.amd) {
    define(['exports', 'kaitai-struct/KaitaiStream'], factory);
  } else if (typeof exports === 'object' && exports !== null && typeof exports.nodeType !== 'number') {
    factory(exports, require('kaitai-struct/KaitaiStream'));
  } else {
    factory(root.GhcStack || (root.GhcStack = {}), root.KaitaiStream);
  }
})(typeof self !== 'undefined' ? self : this, function (GhcStack_, KaitaiStream) {
/**
 * One node of the call tree, with the costs charged to it.
 * @see {@link https://gitlab.haskell.org/ghc/ghc/-/blob/ghc-9.0.2-release/includes/rts/prof/CCS.h|GHC 9.0.2, CCS.h}
 */

var GhcStack = (function() {
  function GhcStack(_io, _parent, _root, lenWord, isBigEndian, isPadded) {
    this._io = _io;
    this._parent = _parent;
    this._root = _root || this;
    this.lenWord = lenWord;
    this.isBigEndian = isBigEndian;
    this.isPadded = isPadded;

    this._read();
  }
  GhcStack.prototype._read = function() {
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
  GhcStack.prototype._readLE = function() {
    switch (this.lenWord) {
    case 4:
      this.id = this._io.readS4le();
      break;
    case 8:
      this.id = this._io.readS8le();
      break;
    }
    switch (this.lenWord) {
    case 4:
      this.costCentre = this._io.readU4le();
      break;
    case 8:
      this.costCentre = this._io.readU8le();
      break;
    }
    switch (this.lenWord) {
    case 4:
      this.parent = this._io.readU4le();
      break;
    case 8:
      this.parent = this._io.readU8le();
      break;
    }
    switch (this.lenWord) {
    case 4:
      this.indexTable = this._io.readU4le();
      break;
    case 8:
      this.indexTable = this._io.readU8le();
      break;
    }
    switch (this.lenWord) {
    case 4:
      this.root = this._io.readU4le();
      break;
    case 8:
      this.root = this._io.readU8le();
      break;
    }
    switch (this.lenWord) {
    case 4:
      this.depth = this._io.readU4le();
      break;
    case 8:
      this.depth = this._io.readU8le();
      break;
    }
    this.sccCount = this._io.readU8le();
    switch (this.lenWord) {
    case 4:
      this.selected = this._io.readU4le();
      break;
    case 8:
      this.selected = this._io.readU8le();
      break;
    }
    switch (this.lenWord) {
    case 4:
      this.timeTicks = this._io.readU4le();
      break;
    case 8:
      this.timeTicks = this._io.readU8le();
      break;
    }
    this.memAlloc = this._io.readU8le();
    this.inheritedAlloc = this._io.readU8le();
    switch (this.lenWord) {
    case 4:
      this.inheritedTicks = this._io.readU4le();
      break;
    case 8:
      this.inheritedTicks = this._io.readU8le();
      break;
    }
    if (this.isPadded) {
      this.padding = this._io.readBytes(4);
    }
  }
  GhcStack.prototype._readBE = function() {
    switch (this.lenWord) {
    case 4:
      this.id = this._io.readS4be();
      break;
    case 8:
      this.id = this._io.readS8be();
      break;
    }
    switch (this.lenWord) {
    case 4:
      this.costCentre = this._io.readU4be();
      break;
    case 8:
      this.costCentre = this._io.readU8be();
      break;
    }
    switch (this.lenWord) {
    case 4:
      this.parent = this._io.readU4be();
      break;
    case 8:
      this.parent = this._io.readU8be();
      break;
    }
    switch (this.lenWord) {
    case 4:
      this.indexTable = this._io.readU4be();
      break;
    case 8:
      this.indexTable = this._io.readU8be();
      break;
    }
    switch (this.lenWord) {
    case 4:
      this.root = this._io.readU4be();
      break;
    case 8:
      this.root = this._io.readU8be();
      break;
    }
    switch (this.lenWord) {
    case 4:
      this.depth = this._io.readU4be();
      break;
    case 8:
      this.depth = this._io.readU8be();
      break;
    }
    this.sccCount = this._io.readU8be();
    switch (this.lenWord) {
    case 4:
      this.selected = this._io.readU4be();
      break;
    case 8:
      this.selected = this._io.readU8be();
      break;
    }
    switch (this.lenWord) {
    case 4:
      this.timeTicks = this._io.readU4be();
      break;
    case 8:
      this.timeTicks = this._io.readU8be();
      break;
    }
    this.memAlloc = this._io.readU8be();
    this.inheritedAlloc = this._io.readU8be();
    switch (this.lenWord) {
    case 4:
      this.inheritedTicks = this._io.readU4be();
      break;
    case 8:
      this.inheritedTicks = this._io.readU8be();
      break;
    }
    if (this.isPadded) {
      this.padding = this._io.readBytes(4);
    }
  }

  /**
   * A serial number.
   */

  /**
   * Points at the topmost cost centre.
   */

  /**
   * Points at the stack below. It is 0 in `CCS_MAIN`.
   */

  /**
   * Points at the first index cell, or is 0.
   */

  /**
   * Points at the static stack from which this one grew.
   */

  /**
   * It is 0 in `CCS_MAIN`.
   */

  /**
   * The report's entries.
   */

  /**
   * It is 1 unless a heap-profile filter excludes the stack.
   */

  /**
   * The stack's own timer ticks.
   */

  /**
   * The stack's own allocation, in words.
   */

  /**
   * It is 0 until the report.
   */

  /**
   * It is 0 until the report.
   */

  /**
   * The target has 4-byte words and aligns a 64-bit member to 8 bytes.
   */

  return GhcStack;
})();
GhcStack_.GhcStack = GhcStack;
});
