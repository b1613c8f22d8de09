// This is a generated file! Please edit source .ksy file and use kaitai-struct-compiler to rebuild

(function (root, factory) {
  if (typeof define === 'function' && define.amd) {
    define(['exports', 'kaitai-struct/KaitaiStream'], factory);
  } else if (typeof exports === 'object' && exports !== null && typeof exports.nodeType !== 'number') {
    factory(exports, require('kaitai-struct/KaitaiStream'));
  } else {
    factory(root.CachegrindCache || (root.CachegrindCache = {}), root.KaitaiStream);
  }
})(typeof self !== 'undefined' ? self : this, function (CachegrindCache_, KaitaiStream) {
/**
 * The shape of one simulated cache. It exists only in Valgrind's memory, in the
 * byte order of the host. Any three numbers can be stored; the checks of the
 * profspec specification say which of them can be simulated.
 * @see {@link https://sourceware.org/git/?p=valgrind.git;a=blob;f=cachegrind/cg_arch.h;hb=VALGRIND_3_27_1|Valgrind 3.27.1, cg_arch.h}
 */

var CachegrindCache = (function() {
  CachegrindCache.Limits = Object.freeze({
    MIN_LINE_SIZE: 16,

    16: "MIN_LINE_SIZE",
  });

  function CachegrindCache(_io, _parent, _root, isBigEndian) {
    this._io = _io;
    this._parent = _parent;
    this._root = _root || this;
    this.isBigEndian = isBigEndian;

    this._read();
  }
  CachegrindCache.prototype._read = function() {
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
  CachegrindCache.prototype._readLE = function() {
    this.size = this._io.readS4le();
    this.assoc = this._io.readS4le();
    this.lineSize = this._io.readS4le();
  }
  CachegrindCache.prototype._readBE = function() {
    this.size = this._io.readS4be();
    this.assoc = this._io.readS4be();
    this.lineSize = this._io.readS4be();
  }

  /**
   * No option gave this cache.
   */
  Object.defineProperty(CachegrindCache.prototype, 'isUndefined', {
    get: function() {
      if (this._m_isUndefined !== undefined)
        return this._m_isUndefined;
      this._m_isUndefined =  ((this.size == -1) && (this.assoc == -1) && (this.lineSize == -1)) ;
      return this._m_isUndefined;
    }
  });

  /**
   * Capacity in bytes.
   */

  /**
   * Ways, which is the number of lines in each set.
   */

  /**
   * Bytes in each line.
   */

  return CachegrindCache;
})();
CachegrindCache_.CachegrindCache = CachegrindCache;
});
