// This is a generated file! Please edit source .ksy file and use kaitai-struct-compiler to rebuild

(function (root, factory) {
  if (typeof define === 'function' && define.amd) {
    define(['exports', 'kaitai-struct/KaitaiStream'], factory);
  } else if (typeof exports === 'object' && exports !== null && typeof exports.nodeType !== 'number') {
    factory(exports, require('kaitai-struct/KaitaiStream'));
  } else {
    factory(root.GhcIpeInlineNode || (root.GhcIpeInlineNode = {}), root.KaitaiStream);
  }
})(typeof self !== 'undefined' ? self : this, function (GhcIpeInlineNode_, KaitaiStream) {
/**
 * The start of one module's table of source positions. Its entries follow it.
 * @see {@link https://gitlab.haskell.org/ghc/ghc/-/blob/ghc-9.6.6-release/rts/include/rts/IPE.h|GHC 9.6.6, IPE.h}
 */

var GhcIpeInlineNode = (function() {
  function GhcIpeInlineNode(_io, _parent, _root, lenWord, isBigEndian) {
    this._io = _io;
    this._parent = _parent;
    this._root = _root || this;
    this.lenWord = lenWord;
    this.isBigEndian = isBigEndian;

    this._read();
  }
  GhcIpeInlineNode.prototype._read = function() {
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
  GhcIpeInlineNode.prototype._readLE = function() {
    switch (this.lenWord) {
    case 4:
      this.next = this._io.readU4le();
      break;
    case 8:
      this.next = this._io.readU8le();
      break;
    }
    switch (this.lenWord) {
    case 4:
      this.strings = this._io.readU4le();
      break;
    case 8:
      this.strings = this._io.readU8le();
      break;
    }
    switch (this.lenWord) {
    case 4:
      this.numEntries = this._io.readU4le();
      break;
    case 8:
      this.numEntries = this._io.readU8le();
      break;
    }
  }
  GhcIpeInlineNode.prototype._readBE = function() {
    switch (this.lenWord) {
    case 4:
      this.next = this._io.readU4be();
      break;
    case 8:
      this.next = this._io.readU8be();
      break;
    }
    switch (this.lenWord) {
    case 4:
      this.strings = this._io.readU4be();
      break;
    case 8:
      this.strings = this._io.readU8be();
      break;
    }
    switch (this.lenWord) {
    case 4:
      this.numEntries = this._io.readU4be();
      break;
    case 8:
      this.numEntries = this._io.readU8be();
      break;
    }
  }

  /**
   * Points at the next registered node. It is 0 in a file.
   */

  /**
   * Points at the string table.
   */

  /**
   * How many entries follow.
   */

  return GhcIpeInlineNode;
})();
GhcIpeInlineNode_.GhcIpeInlineNode = GhcIpeInlineNode;
});
