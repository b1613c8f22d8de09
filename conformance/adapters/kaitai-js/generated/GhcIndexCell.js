// This is a generated file! Please edit source .ksy file and use kaitai-struct-compiler to rebuild

(function (root, factory) {
  if (typeof define === 'function' && define.amd) {
    define(['exports', 'kaitai-struct/KaitaiStream'], factory);
  } else if (typeof exports === 'object' && exports !== null && typeof exports.nodeType !== 'number') {
    factory(exports, require('kaitai-struct/KaitaiStream'));
  } else {
    factory(root.GhcIndexCell || (root.GhcIndexCell = {}), root.KaitaiStream);
  }
})(typeof self !== 'undefined' ? self : this, function (GhcIndexCell_, KaitaiStream) {
/**
 * One cell of the list in which a stack remembers its pushes.
 * @see {@link https://gitlab.haskell.org/ghc/ghc/-/blob/ghc-9.0.2-release/includes/rts/prof/CCS.h|GHC 9.0.2, CCS.h}
 */

var GhcIndexCell = (function() {
  function GhcIndexCell(_io, _parent, _root, lenWord, isBigEndian) {
    this._io = _io;
    this._parent = _parent;
    this._root = _root || this;
    this.lenWord = lenWord;
    this.isBigEndian = isBigEndian;

    this._read();
  }
  GhcIndexCell.prototype._read = function() {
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
  GhcIndexCell.prototype._readLE = function() {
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
      this.stack = this._io.readU4le();
      break;
    case 8:
      this.stack = this._io.readU8le();
      break;
    }
    switch (this.lenWord) {
    case 4:
      this.next = this._io.readU4le();
      break;
    case 8:
      this.next = this._io.readU8le();
      break;
    }
    this.backEdge = this._io.readU1();
    this.garbage = this._io.readBytes(this.lenWord - 1);
  }
  GhcIndexCell.prototype._readBE = function() {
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
      this.stack = this._io.readU4be();
      break;
    case 8:
      this.stack = this._io.readU8be();
      break;
    }
    switch (this.lenWord) {
    case 4:
      this.next = this._io.readU4be();
      break;
    case 8:
      this.next = this._io.readU8be();
      break;
    }
    this.backEdge = this._io.readU1();
    this.garbage = this._io.readBytes(this.lenWord - 1);
  }

  /**
   * Points at the cost centre that was pushed.
   */

  /**
   * Points at the stack that the push gives.
   */

  /**
   * Points at the next cell, or is 0.
   */

  /**
   * Not 0 if `stack` is an ancestor, and 0 if it is a child.
   */

  /**
   * Never written from GHC 8.8 on.
   */

  return GhcIndexCell;
})();
GhcIndexCell_.GhcIndexCell = GhcIndexCell;
});
