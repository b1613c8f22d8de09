// This is a generated file! Please edit source .ksy file and use kaitai-struct-compiler to rebuild

(function (root, factory) {
  if (typeof define === 'function' && define.amd) {
    define(['exports', 'kaitai-struct/KaitaiStream'], factory);
  } else if (typeof exports === 'object' && exports !== null && typeof exports.nodeType !== 'number') {
    factory(exports, require('kaitai-struct/KaitaiStream'));
  } else {
    factory(root.GhcCostCentre || (root.GhcCostCentre = {}), root.KaitaiStream);
  }
})(typeof self !== 'undefined' ? self : this, function (GhcCostCentre_, KaitaiStream) {
/**
 * A place in the source to which costs are charged. On armhf the C structure has
 * 4 more bytes of padding, which the compiler does not emit.
 * @see {@link https://gitlab.haskell.org/ghc/ghc/-/blob/ghc-9.0.2-release/includes/rts/prof/CCS.h|GHC 9.0.2, CCS.h}
 */

var GhcCostCentre = (function() {
  function GhcCostCentre(_io, _parent, _root, lenWord, isBigEndian) {
    this._io = _io;
    this._parent = _parent;
    this._root = _root || this;
    this.lenWord = lenWord;
    this.isBigEndian = isBigEndian;

    this._read();
  }
  GhcCostCentre.prototype._read = function() {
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
  GhcCostCentre.prototype._readLE = function() {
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
      this.label = this._io.readU4le();
      break;
    case 8:
      this.label = this._io.readU8le();
      break;
    }
    switch (this.lenWord) {
    case 4:
      this.module = this._io.readU4le();
      break;
    case 8:
      this.module = this._io.readU8le();
      break;
    }
    switch (this.lenWord) {
    case 4:
      this.srcloc = this._io.readU4le();
      break;
    case 8:
      this.srcloc = this._io.readU8le();
      break;
    }
    this.memAlloc = this._io.readU8le();
    switch (this.lenWord) {
    case 4:
      this.timeTicks = this._io.readU4le();
      break;
    case 8:
      this.timeTicks = this._io.readU8le();
      break;
    }
    switch (this.lenWord) {
    case 4:
      this.isCafWord = this._io.readU4le();
      break;
    case 8:
      this.isCafWord = this._io.readU8le();
      break;
    }
    switch (this.lenWord) {
    case 4:
      this.link = this._io.readU4le();
      break;
    case 8:
      this.link = this._io.readU8le();
      break;
    }
  }
  GhcCostCentre.prototype._readBE = function() {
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
      this.label = this._io.readU4be();
      break;
    case 8:
      this.label = this._io.readU8be();
      break;
    }
    switch (this.lenWord) {
    case 4:
      this.module = this._io.readU4be();
      break;
    case 8:
      this.module = this._io.readU8be();
      break;
    }
    switch (this.lenWord) {
    case 4:
      this.srcloc = this._io.readU4be();
      break;
    case 8:
      this.srcloc = this._io.readU8be();
      break;
    }
    this.memAlloc = this._io.readU8be();
    switch (this.lenWord) {
    case 4:
      this.timeTicks = this._io.readU4be();
      break;
    case 8:
      this.timeTicks = this._io.readU8be();
      break;
    }
    switch (this.lenWord) {
    case 4:
      this.isCafWord = this._io.readU4be();
      break;
    case 8:
      this.isCafWord = this._io.readU8be();
      break;
    }
    switch (this.lenWord) {
    case 4:
      this.link = this._io.readU4be();
      break;
    case 8:
      this.link = this._io.readU8be();
      break;
    }
  }

  /**
   * Given at registration, from 1. It is 0 in a file.
   */

  /**
   * Points at a string.
   */

  /**
   * Points at the module's dotted name, without its unit.
   */

  /**
   * Points at the source span, as free text.
   */

  /**
   * In words. It is 0 until the report.
   */

  /**
   * It is 0 until the report.
   */

  /**
   * The compiler writes 99 or 0 as a whole word. From GHC 8.8 the runtime
   * reads only the first 4 bytes.
   */

  /**
   * Points at the next cost centre of `CC_LIST`, or is 0.
   */

  return GhcCostCentre;
})();
GhcCostCentre_.GhcCostCentre = GhcCostCentre;
});
