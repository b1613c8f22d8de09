// This is a generated file! Please edit source .ksy file and use kaitai-struct-compiler to rebuild

(function (root, factory) {
  if (typeof define === 'function' && define.amd) {
    define(['exports', 'kaitai-struct/KaitaiStream'], factory);
  } else if (typeof exports === 'object' && exports !== null && typeof exports.nodeType !== 'number') {
    factory(exports, require('kaitai-struct/KaitaiStream'));
  } else {
    factory(root.GhcIpeEntry || (root.GhcIpeEntry = {}), root.KaitaiStream);
  }
})(typeof self !== 'undefined' ? self : this, function (GhcIpeEntry_, KaitaiStream) {
/**
 * Where one info table came from.
 * @see {@link https://gitlab.haskell.org/ghc/ghc/-/blob/ghc-9.12.2-release/rts/include/rts/IPE.h|GHC 9.12.2, IPE.h}
 */

var GhcIpeEntry = (function() {
  function GhcIpeEntry(_io, _parent, _root, lenWord, isBigEndian) {
    this._io = _io;
    this._parent = _parent;
    this._root = _root || this;
    this.lenWord = lenWord;
    this.isBigEndian = isBigEndian;

    this._read();
  }
  GhcIpeEntry.prototype._read = function() {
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
  GhcIpeEntry.prototype._readLE = function() {
    this.ofsTableName = this._io.readU4le();
    this.closureType = this._io.readU4le();
    this.ofsType = this._io.readU4le();
    this.ofsLabel = this._io.readU4le();
    this.ofsFile = this._io.readU4le();
    this.ofsSpan = this._io.readU4le();
  }
  GhcIpeEntry.prototype._readBE = function() {
    this.ofsTableName = this._io.readU4be();
    this.closureType = this._io.readU4be();
    this.ofsType = this._io.readU4be();
    this.ofsLabel = this._io.readU4be();
    this.ofsFile = this._io.readU4be();
    this.ofsSpan = this._io.readU4be();
  }

  /**
   * The info table's label.
   */

  /**
   * The number itself. In GHC 9.10.1, the offset of its decimal text.
   */

  /**
   * The span, without its file.
   */

  return GhcIpeEntry;
})();
GhcIpeEntry_.GhcIpeEntry = GhcIpeEntry;
});
