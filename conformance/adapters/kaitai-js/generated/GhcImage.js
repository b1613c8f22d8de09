// This is a generated file! Please edit source .ksy file and use kaitai-struct-compiler to rebuild

(function (root, factory) {
  if (typeof define === 'function' && define.amd) {
    define(['exports', 'kaitai-struct/KaitaiStream'], factory);
  } else if (typeof exports === 'object' && exports !== null && typeof exports.nodeType !== 'number') {
    factory(exports, require('kaitai-struct/KaitaiStream'));
  } else {
    factory(root.GhcImage || (root.GhcImage = {}), root.KaitaiStream);
  }
})(typeof self !== 'undefined' ? self : this, function (GhcImage_, KaitaiStream) {
/**
 * Ranges of a process's memory, and where to start reading them. This container
 * is profspec's invention, and no GHC tool writes it. Its own numbers are
 * little-endian on every target.
 */

var GhcImage = (function() {
  GhcImage.Contents = Object.freeze({
    STACKS: 1,
    IPE_9_10_1: 2,
    IPE_9_12: 3,
    IPE_9_6: 6,

    1: "STACKS",
    2: "IPE_9_10_1",
    3: "IPE_9_12",
    6: "IPE_9_6",
  });

  GhcImage.Targets = Object.freeze({
    X86_64: 1,
    I386: 2,
    ARMHF: 3,
    S390X: 4,

    1: "X86_64",
    2: "I386",
    3: "ARMHF",
    4: "S390X",
  });

  function GhcImage(_io, _parent, _root) {
    this._io = _io;
    this._parent = _parent;
    this._root = _root || this;

    this._read();
  }
  GhcImage.prototype._read = function() {
    this.header = new Header(this._io, this, this._root);
    this.ranges = [];
    for (var i = 0; i < this.header.numRanges; i++) {
      this.ranges.push(new MemoryRange(this._io, this, this._root));
    }
  }

  /**
   * The start of every image.
   */

  var Header = GhcImage.Header = (function() {
    function Header(_io, _parent, _root) {
      this._io = _io;
      this._parent = _parent;
      this._root = _root;

      this._read();
    }
    Header.prototype._read = function() {
      this.magic = this._io.readBytes(8);
      if (!((KaitaiStream.byteArrayCompare(this.magic, new Uint8Array([71, 72, 67, 73, 77, 71, 13, 10])) == 0))) {
        throw new KaitaiStream.ValidationNotEqualError(new Uint8Array([71, 72, 67, 73, 77, 71, 13, 10]), this.magic, this._io, "/types/header/seq/0");
      }
      this.version = this._io.readU1();
      if (!(this.version == 1)) {
        throw new KaitaiStream.ValidationNotEqualError(1, this.version, this._io, "/types/header/seq/1");
      }
      this.content = this._io.readU1();
      if (!Object.prototype.hasOwnProperty.call(GhcImage.Contents, this.content)) {
        throw new KaitaiStream.ValidationNotInEnumError(this.content, this._io, "/types/header/seq/2");
      }
      this.target = this._io.readU1();
      if (!Object.prototype.hasOwnProperty.call(GhcImage.Targets, this.target)) {
        throw new KaitaiStream.ValidationNotInEnumError(this.target, this._io, "/types/header/seq/3");
      }
      this.reserved = this._io.readU1();
      this.numRanges = this._io.readU4le();
      this.start = this._io.readU8le();
      this.ccList = this._io.readU8le();
    }

    /**
     * Written as 0, and not read.
     */

    /**
     * The address of `CCS_MAIN`, or of the IPE node.
     */

    /**
     * The address of the pointer variable `CC_LIST`. Not read for IPE.
     */

    return Header;
  })();

  /**
   * Bytes at consecutive addresses.
   */

  var MemoryRange = GhcImage.MemoryRange = (function() {
    function MemoryRange(_io, _parent, _root) {
      this._io = _io;
      this._parent = _parent;
      this._root = _root;

      this._read();
    }
    MemoryRange.prototype._read = function() {
      this.address = this._io.readU8le();
      this.lenData = this._io.readU4le();
      this.data = this._io.readBytes(this.lenData);
    }

    return MemoryRange;
  })();

  return GhcImage;
})();
GhcImage_.GhcImage = GhcImage;
});
