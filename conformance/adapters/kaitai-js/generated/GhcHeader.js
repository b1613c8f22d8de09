// This is a generated file! Please edit source .ksy file and use kaitai-struct-compiler to rebuild

(function (root, factory) {
  if (typeof define === 'function' && define.amd) {
    define(['exports', 'kaitai-struct/KaitaiStream'], factory);
  } else if (typeof exports === 'object' && exports !== null && typeof exports.nodeType !== 'number') {
    factory(exports, require('kaitai-struct/KaitaiStream'));
  } else {
    factory(root.GhcHeader || (root.GhcHeader = {}), root.KaitaiStream);
  }
})(typeof self !== 'undefined' ? self : this, function (GhcHeader_, KaitaiStream) {
/**
 * The start of every closure. The last two words are `StgProfHeader`.
 * @see {@link https://gitlab.haskell.org/ghc/ghc/-/blob/ghc-9.0.2-release/includes/rts/storage/Closures.h|GHC 9.0.2, Closures.h}
 */

var GhcHeader = (function() {
  function GhcHeader(_io, _parent, _root, lenWord, isBigEndian) {
    this._io = _io;
    this._parent = _parent;
    this._root = _root || this;
    this.lenWord = lenWord;
    this.isBigEndian = isBigEndian;

    this._read();
  }
  GhcHeader.prototype._read = function() {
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
  GhcHeader.prototype._readLE = function() {
    switch (this.lenWord) {
    case 4:
      this.info = this._io.readU4le();
      break;
    case 8:
      this.info = this._io.readU8le();
      break;
    }
    switch (this.lenWord) {
    case 4:
      this.ccs = this._io.readU4le();
      break;
    case 8:
      this.ccs = this._io.readU8le();
      break;
    }
    switch (this.lenWord) {
    case 4:
      this.word = this._io.readU4le();
      break;
    case 8:
      this.word = this._io.readU8le();
      break;
    }
  }
  GhcHeader.prototype._readBE = function() {
    switch (this.lenWord) {
    case 4:
      this.info = this._io.readU4be();
      break;
    case 8:
      this.info = this._io.readU8be();
      break;
    }
    switch (this.lenWord) {
    case 4:
      this.ccs = this._io.readU4be();
      break;
    case 8:
      this.ccs = this._io.readU8be();
      break;
    }
    switch (this.lenWord) {
    case 4:
      this.word = this._io.readU4be();
      break;
    case 8:
      this.word = this._io.readU8be();
      break;
    }
  }

  /**
   * The info pointer.
   */

  /**
   * Points at the stack that was current at the closure's birth.
   */

  /**
   * The profiling word. The run's flags say what it holds.
   */

  return GhcHeader;
})();
GhcHeader_.GhcHeader = GhcHeader;
});
