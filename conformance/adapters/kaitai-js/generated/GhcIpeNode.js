// This is a generated file! Please edit source .ksy file and use kaitai-struct-compiler to rebuild

(function (root, factory) {
  if (typeof define === 'function' && define.amd) {
    define(['exports', 'kaitai-struct/KaitaiStream'], factory);
  } else if (typeof exports === 'object' && exports !== null && typeof exports.nodeType !== 'number') {
    factory(exports, require('kaitai-struct/KaitaiStream'));
  } else {
    factory(root.GhcIpeNode || (root.GhcIpeNode = {}), root.KaitaiStream);
  }
})(typeof self !== 'undefined' ? self : this, function (GhcIpeNode_, KaitaiStream) {
/**
 * One module's table of source positions.
 * @see {@link https://gitlab.haskell.org/ghc/ghc/-/blob/ghc-9.12.2-release/rts/include/rts/IPE.h|GHC 9.12.2, IPE.h}
 */

var GhcIpeNode = (function() {
  function GhcIpeNode(_io, _parent, _root, lenWord, isBigEndian) {
    this._io = _io;
    this._parent = _parent;
    this._root = _root || this;
    this.lenWord = lenWord;
    this.isBigEndian = isBigEndian;

    this._read();
  }
  GhcIpeNode.prototype._read = function() {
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
  GhcIpeNode.prototype._readLE = function() {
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
      this.compressed = this._io.readU4le();
      break;
    case 8:
      this.compressed = this._io.readU8le();
      break;
    }
    if (!(this.compressed <= 1)) {
      throw new KaitaiStream.ValidationGreaterThanError(1, this.compressed, this._io, "/seq/1");
    }
    switch (this.lenWord) {
    case 4:
      this.numEntries = this._io.readU4le();
      break;
    case 8:
      this.numEntries = this._io.readU8le();
      break;
    }
    switch (this.lenWord) {
    case 4:
      this.tables = this._io.readU4le();
      break;
    case 8:
      this.tables = this._io.readU8le();
      break;
    }
    switch (this.lenWord) {
    case 4:
      this.entries = this._io.readU4le();
      break;
    case 8:
      this.entries = this._io.readU8le();
      break;
    }
    switch (this.lenWord) {
    case 4:
      this.lenEntries = this._io.readU4le();
      break;
    case 8:
      this.lenEntries = this._io.readU8le();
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
      this.lenStrings = this._io.readU4le();
      break;
    case 8:
      this.lenStrings = this._io.readU8le();
      break;
    }
    this.ofsUnit = this._io.readU4le();
    this.ofsModule = this._io.readU4le();
  }
  GhcIpeNode.prototype._readBE = function() {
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
      this.compressed = this._io.readU4be();
      break;
    case 8:
      this.compressed = this._io.readU8be();
      break;
    }
    if (!(this.compressed <= 1)) {
      throw new KaitaiStream.ValidationGreaterThanError(1, this.compressed, this._io, "/seq/1");
    }
    switch (this.lenWord) {
    case 4:
      this.numEntries = this._io.readU4be();
      break;
    case 8:
      this.numEntries = this._io.readU8be();
      break;
    }
    switch (this.lenWord) {
    case 4:
      this.tables = this._io.readU4be();
      break;
    case 8:
      this.tables = this._io.readU8be();
      break;
    }
    switch (this.lenWord) {
    case 4:
      this.entries = this._io.readU4be();
      break;
    case 8:
      this.entries = this._io.readU8be();
      break;
    }
    switch (this.lenWord) {
    case 4:
      this.lenEntries = this._io.readU4be();
      break;
    case 8:
      this.lenEntries = this._io.readU8be();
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
      this.lenStrings = this._io.readU4be();
      break;
    case 8:
      this.lenStrings = this._io.readU8be();
      break;
    }
    this.ofsUnit = this._io.readU4be();
    this.ofsModule = this._io.readU4be();
  }

  /**
   * Points at the next registered node. It is 0 in a file.
   */

  /**
   * It is 1 if the entries and the strings are each a zstd frame.
   */

  /**
   * Points at an info pointer for each entry. Never compressed.
   */

  /**
   * Points at the entries.
   */

  /**
   * Their size when not compressed.
   */

  /**
   * Points at the string table.
   */

  /**
   * Its size when not compressed.
   */

  /**
   * Counts from the start of the string table, like every offset.
   */

  return GhcIpeNode;
})();
GhcIpeNode_.GhcIpeNode = GhcIpeNode;
});
