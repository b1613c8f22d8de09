// This is a generated file! Please edit source .ksy file and use kaitai-struct-compiler to rebuild

(function (root, factory) {
  if (typeof define === 'function' && define.amd) {
    define(['exports', 'kaitai-struct/KaitaiStream'], factory);
  } else if (typeof exports === 'object' && exports !== null && typeof exports.nodeType !== 'number') {
    factory(exports, require('kaitai-struct/KaitaiStream'));
  } else {
    factory(root.GhcIpeInlineEntry || (root.GhcIpeInlineEntry = {}), root.KaitaiStream);
  }
})(typeof self !== 'undefined' ? self : this, function (GhcIpeInlineEntry_, KaitaiStream) {
/**
 * Where one info table came from.
 * @see {@link https://gitlab.haskell.org/ghc/ghc/-/blob/ghc-9.6.6-release/rts/include/rts/IPE.h|GHC 9.6.6, IPE.h}
 */

var GhcIpeInlineEntry = (function() {
  function GhcIpeInlineEntry(_io, _parent, _root, lenWord, isBigEndian) {
    this._io = _io;
    this._parent = _parent;
    this._root = _root || this;
    this.lenWord = lenWord;
    this.isBigEndian = isBigEndian;

    this._read();
  }
  GhcIpeInlineEntry.prototype._read = function() {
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
  GhcIpeInlineEntry.prototype._readLE = function() {
    switch (this.lenWord) {
    case 4:
      this.info = this._io.readU4le();
      break;
    case 8:
      this.info = this._io.readU8le();
      break;
    }
    this.ofsTableName = this._io.readU4le();
    this.closureType = this._io.readU4le();
    this.ofsType = this._io.readU4le();
    this.ofsLabel = this._io.readU4le();
    this.ofsModule = this._io.readU4le();
    this.ofsFile = this._io.readU4le();
    this.ofsSpan = this._io.readU4le();
    this.padding = this._io.readBytes(4);
  }
  GhcIpeInlineEntry.prototype._readBE = function() {
    switch (this.lenWord) {
    case 4:
      this.info = this._io.readU4be();
      break;
    case 8:
      this.info = this._io.readU8be();
      break;
    }
    this.ofsTableName = this._io.readU4be();
    this.closureType = this._io.readU4be();
    this.ofsType = this._io.readU4be();
    this.ofsLabel = this._io.readU4be();
    this.ofsModule = this._io.readU4be();
    this.ofsFile = this._io.readU4be();
    this.ofsSpan = this._io.readU4be();
    this.padding = this._io.readBytes(4);
  }

  /**
   * The info table's address.
   */

  /**
   * Counts from the start of the string table, like every offset.
   */

  /**
   * The offset of the number's decimal text.
   */

  /**
   * The span, without its file.
   */

  /**
   * Written as 0, and not read.
   */

  return GhcIpeInlineEntry;
})();
GhcIpeInlineEntry_.GhcIpeInlineEntry = GhcIpeInlineEntry;
});
