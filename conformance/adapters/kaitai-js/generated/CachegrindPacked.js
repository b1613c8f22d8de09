// This is a generated file! Please edit source .ksy file and use kaitai-struct-compiler to rebuild

(function (root, factory) {
  if (typeof define === 'function' && define.amd) {
    define(['exports', 'kaitai-struct/KaitaiStream'], factory);
  } else if (typeof exports === 'object' && exports !== null && typeof exports.nodeType !== 'number') {
    factory(exports, require('kaitai-struct/KaitaiStream'));
  } else {
    factory(root.CachegrindPacked || (root.CachegrindPacked = {}), root.KaitaiStream);
  }
})(typeof self !== 'undefined' ? self : this, function (CachegrindPacked_, KaitaiStream) {
/**
 * What `profspec cachesim --pack` writes. The form is this project's own.
 * Valgrind neither writes nor reads it, and no implementation is asked to.
 * 
 * The chunks stand in the order of the trace, so an object is loaded or
 * unloaded after all the records before its chunk. Nothing follows the end.
 */

var CachegrindPacked = (function() {
  CachegrindPacked.ChunkKind = Object.freeze({
    BLOCK: 1,
    COMMAND: 2,
    LOAD: 3,
    UNLOAD: 4,
    NOTE: 5,
    FINISH: 6,

    1: "BLOCK",
    2: "COMMAND",
    3: "LOAD",
    4: "UNLOAD",
    5: "NOTE",
    6: "FINISH",
  });

  CachegrindPacked.TraceFormat = Object.freeze({
    LACKEY: 1,
    DIN: 2,
    XDIN: 3,

    1: "LACKEY",
    2: "DIN",
    3: "XDIN",
  });

  function CachegrindPacked(_io, _parent, _root) {
    this._io = _io;
    this._parent = _parent;
    this._root = _root || this;

    this._read();
  }
  CachegrindPacked.prototype._read = function() {
    this.header = new Header(this._io, this, this._root);
    this.chunks = [];
    var i = 0;
    do {
      var _ = new Chunk(this._io, this, this._root);
      this.chunks.push(_);
      i++;
    } while (!(_.head.kind == CachegrindPacked.ChunkKind.FINISH));
  }

  /**
   * From 1 to 2^18 records, which need no other block to be read. Fetches and
   * data records are kept apart. Each record has a head of fixed size, and
   * then takes its numbers from a second column. Every column is stored as
   * one Zstandard frame, whose window is at most 2^23 bytes.
   * 
   * A record's numbers are unsigned and little-endian. They are, in order:
   * its gap in 4 bytes, if its head has 255 for that; its size in 2 bytes, if
   * its head has 0 for that; and its step, in as many bytes as its head's
   * `width` says, where 7 stands for 8. An even step adds step / 2 to a base,
   * and an odd one takes away (step + 1) / 2, modulo 2^64. That gives the
   * address. Every base is 0 at the start of a block.
   * 
   * No size is 0, and no record's bytes reach 2^64.
   */

  var Block = CachegrindPacked.Block = (function() {
    function Block(_io, _parent, _root) {
      this._io = _io;
      this._parent = _parent;
      this._root = _root;

      this._read();
    }
    Block.prototype._read = function() {
      this.numFetches = this._io.readU4le();
      this.numData = this._io.readU4le();
      this.fetchHeads = new Column(this._io, this, this._root);
      this.fetchNumbers = new Column(this._io, this, this._root);
      this.dataHeads = new Column(this._io, this, this._root);
      this.dataNumbers = new Column(this._io, this, this._root);
    }

    /**
     * A `fetch_head` for each fetch.
     */

    /**
     * A `data_head` for each load, store and modify.
     */

    return Block;
  })();

  var Chunk = CachegrindPacked.Chunk = (function() {
    function Chunk(_io, _parent, _root) {
      this._io = _io;
      this._parent = _parent;
      this._root = _root;

      this._read();
    }
    Chunk.prototype._read = function() {
      this.head = new ChunkHead(this._io, this, this._root);
      switch (this.head.kind) {
      case CachegrindPacked.ChunkKind.BLOCK:
        this._raw_body = this._io.readBytes(this.head.lenBody);
        var _io__raw_body = new KaitaiStream(this._raw_body);
        this.body = new Block(_io__raw_body, this, this._root);
        break;
      case CachegrindPacked.ChunkKind.COMMAND:
        this._raw_body = this._io.readBytes(this.head.lenBody);
        var _io__raw_body = new KaitaiStream(this._raw_body);
        this.body = new Command(_io__raw_body, this, this._root);
        break;
      case CachegrindPacked.ChunkKind.FINISH:
        this._raw_body = this._io.readBytes(this.head.lenBody);
        var _io__raw_body = new KaitaiStream(this._raw_body);
        this.body = new Finish(_io__raw_body, this, this._root);
        break;
      case CachegrindPacked.ChunkKind.LOAD:
        this._raw_body = this._io.readBytes(this.head.lenBody);
        var _io__raw_body = new KaitaiStream(this._raw_body);
        this.body = new Load(_io__raw_body, this, this._root);
        break;
      case CachegrindPacked.ChunkKind.NOTE:
        this._raw_body = this._io.readBytes(this.head.lenBody);
        var _io__raw_body = new KaitaiStream(this._raw_body);
        this.body = new Note(_io__raw_body, this, this._root);
        break;
      case CachegrindPacked.ChunkKind.UNLOAD:
        this._raw_body = this._io.readBytes(this.head.lenBody);
        var _io__raw_body = new KaitaiStream(this._raw_body);
        this.body = new Unload(_io__raw_body, this, this._root);
        break;
      default:
        this.body = this._io.readBytes(this.head.lenBody);
        break;
      }
      this.checksum = this._io.readU4le();
    }

    /**
     * zlib's CRC-32 of all the file's bytes before it, but for the earlier
     * checksums. So it also shows a chunk that was lost or moved.
     */

    return Chunk;
  })();

  var ChunkHead = CachegrindPacked.ChunkHead = (function() {
    function ChunkHead(_io, _parent, _root) {
      this._io = _io;
      this._parent = _parent;
      this._root = _root;

      this._read();
    }
    ChunkHead.prototype._read = function() {
      this.kind = this._io.readU4le();
      this.lenBody = this._io.readU4le();
    }

    /**
     * At most 2^23.
     */

    return ChunkHead;
  })();

  var Column = CachegrindPacked.Column = (function() {
    function Column(_io, _parent, _root) {
      this._io = _io;
      this._parent = _parent;
      this._root = _root;

      this._read();
    }
    Column.prototype._read = function() {
      this.lenFrame = this._io.readU4le();
      this.frame = this._io.readBytes(this.lenFrame);
    }

    return Column;
  })();

  var Command = CachegrindPacked.Command = (function() {
    function Command(_io, _parent, _root) {
      this._io = _io;
      this._parent = _parent;
      this._root = _root;

      this._read();
    }
    Command.prototype._read = function() {
      this.text = this._io.readBytesFull();
    }

    /**
     * The traced program and its arguments.
     */

    return Command;
  })();

  var DataHead = CachegrindPacked.DataHead = (function() {
    function DataHead(_io, _parent, _root) {
      this._io = _io;
      this._parent = _parent;
      this._root = _root;

      this._read();
    }
    DataHead.prototype._read = function() {
      this.gap = this._io.readU1();
      this.slot = this._io.readU1();
      this.size = this._io.readU1();
      this.widthAndKind = this._io.readU1();
    }

    /**
     * 1 for a load, 2 for a store and 3 for a modify.
     */
    Object.defineProperty(DataHead.prototype, 'kind', {
      get: function() {
        if (this._m_kind !== undefined)
          return this._m_kind;
        this._m_kind = this.widthAndKind & 31;
        return this._m_kind;
      }
    });
    Object.defineProperty(DataHead.prototype, 'width', {
      get: function() {
        if (this._m_width !== undefined)
          return this._m_width;
        this._m_width = this.widthAndKind >>> 5;
        return this._m_width;
      }
    });

    /**
     * The fetches since the data record before, or the block's start.
     */

    /**
     * The base is the address of the last record with the same slot. A
     * writer may choose any slot.
     */

    return DataHead;
  })();

  /**
   * A fetch's base is the address just past the fetch before it.
   */

  var FetchHead = CachegrindPacked.FetchHead = (function() {
    function FetchHead(_io, _parent, _root) {
      this._io = _io;
      this._parent = _parent;
      this._root = _root;

      this._read();
    }
    FetchHead.prototype._read = function() {
      this.widthAndSize = this._io.readU1();
    }
    Object.defineProperty(FetchHead.prototype, 'size', {
      get: function() {
        if (this._m_size !== undefined)
          return this._m_size;
        this._m_size = this.widthAndSize & 31;
        return this._m_size;
      }
    });
    Object.defineProperty(FetchHead.prototype, 'width', {
      get: function() {
        if (this._m_width !== undefined)
          return this._m_width;
        this._m_width = this.widthAndSize >>> 5;
        return this._m_width;
      }
    });

    return FetchHead;
  })();

  var Finish = CachegrindPacked.Finish = (function() {
    function Finish(_io, _parent, _root) {
      this._io = _io;
      this._parent = _parent;
      this._root = _root;

      this._read();
    }
    Finish.prototype._read = function() {
      this.numRecords = this._io.readU8le();
    }

    /**
     * In all the blocks together. At least 1.
     */

    return Finish;
  })();

  var Header = CachegrindPacked.Header = (function() {
    function Header(_io, _parent, _root) {
      this._io = _io;
      this._parent = _parent;
      this._root = _root;

      this._read();
    }
    Header.prototype._read = function() {
      this.magic = this._io.readBytes(8);
      if (!((KaitaiStream.byteArrayCompare(this.magic, new Uint8Array([137, 80, 84, 82, 65, 67, 69, 10])) == 0))) {
        throw new KaitaiStream.ValidationNotEqualError(new Uint8Array([137, 80, 84, 82, 65, 67, 69, 10]), this.magic, this._io, "/types/header/seq/0");
      }
      this.version = this._io.readU4le();
      this.origin = this._io.readU4le();
    }

    /**
     * This schema is of version 1.
     */

    /**
     * The format of the text that was packed.
     */

    return Header;
  })();

  /**
   * Valgrind read the symbols of an object.
   */

  var Load = CachegrindPacked.Load = (function() {
    function Load(_io, _parent, _root) {
      this._io = _io;
      this._parent = _parent;
      this._root = _root;

      this._read();
    }
    Load.prototype._read = function() {
      this.svma = this._io.readU8le();
      this.avma = this._io.readU8le();
      this.path = this._io.readBytesFull();
    }

    /**
     * The address that the file states for its `.text` section.
     */

    /**
     * The address that the section had in the run.
     */

    return Load;
  })();

  /**
   * What was said of the text, such as that its log has no end.
   */

  var Note = CachegrindPacked.Note = (function() {
    function Note(_io, _parent, _root) {
      this._io = _io;
      this._parent = _parent;
      this._root = _root;

      this._read();
    }
    Note.prototype._read = function() {
      this.line = this._io.readU8le();
      this.lenRule = this._io.readU1();
      this.rule = this._io.readBytes(this.lenRule);
      this.message = this._io.readBytesFull();
    }

    /**
     * Of the text, from 1; or 0 for none.
     */

    /**
     * The id of a rule of the specification, or nothing.
     */

    /**
     * In UTF-8.
     */

    return Note;
  })();

  /**
   * Valgrind dropped the symbols of an object.
   */

  var Unload = CachegrindPacked.Unload = (function() {
    function Unload(_io, _parent, _root) {
      this._io = _io;
      this._parent = _parent;
      this._root = _root;

      this._read();
    }
    Unload.prototype._read = function() {
      this.avma = this._io.readU8le();
      this.path = this._io.readBytesFull();
    }

    return Unload;
  })();

  return CachegrindPacked;
})();
CachegrindPacked_.CachegrindPacked = CachegrindPacked;
});
