# This is a generated file! Please edit source .ksy file and use kaitai-struct-compiler to rebuild
# type: ignore

import kaitaistruct
from kaitaistruct import ReadWriteKaitaiStruct, KaitaiStream, BytesIO


if getattr(kaitaistruct, 'API_VERSION', (0, 9)) < (0, 11):
    raise Exception("Incompatible Kaitai Struct Python API: 0.11 or later is required, but you have %s" % (kaitaistruct.__version__))

class GhcIpeNode(ReadWriteKaitaiStruct):
    """One module's table of source positions.
    
    .. seealso::
       GHC 9.12.2, IPE.h - https://gitlab.haskell.org/ghc/ghc/-/blob/ghc-9.12.2-release/rts/include/rts/IPE.h
    """
    def __init__(self, len_word, is_big_endian, _io=None, _parent=None, _root=None):
        super(GhcIpeNode, self).__init__(_io)
        self._parent = _parent
        self._root = _root or self
        self.len_word = len_word
        self.is_big_endian = is_big_endian

    def _read(self):
        _on = self.is_big_endian
        if _on == True:
            pass
            self._is_le = False
        elif _on == False:
            pass
            self._is_le = True
        if not hasattr(self, '_is_le'):
            raise kaitaistruct.UndecidedEndiannessError("/")
        elif self._is_le == True:
            self._read_le()
        elif self._is_le == False:
            self._read_be()
        self._dirty = False

    def _read_le(self):
        _on = self.len_word
        if _on == 4:
            pass
            self.next = self._io.read_u4le()
        elif _on == 8:
            pass
            self.next = self._io.read_u8le()
        _on = self.len_word
        if _on == 4:
            pass
            self.compressed = self._io.read_u4le()
        elif _on == 8:
            pass
            self.compressed = self._io.read_u8le()
        if not self.compressed <= 1:
            raise kaitaistruct.ValidationGreaterThanError(1, self.compressed, self._io, u"/seq/1")
        _on = self.len_word
        if _on == 4:
            pass
            self.num_entries = self._io.read_u4le()
        elif _on == 8:
            pass
            self.num_entries = self._io.read_u8le()
        _on = self.len_word
        if _on == 4:
            pass
            self.tables = self._io.read_u4le()
        elif _on == 8:
            pass
            self.tables = self._io.read_u8le()
        _on = self.len_word
        if _on == 4:
            pass
            self.entries = self._io.read_u4le()
        elif _on == 8:
            pass
            self.entries = self._io.read_u8le()
        _on = self.len_word
        if _on == 4:
            pass
            self.len_entries = self._io.read_u4le()
        elif _on == 8:
            pass
            self.len_entries = self._io.read_u8le()
        _on = self.len_word
        if _on == 4:
            pass
            self.strings = self._io.read_u4le()
        elif _on == 8:
            pass
            self.strings = self._io.read_u8le()
        _on = self.len_word
        if _on == 4:
            pass
            self.len_strings = self._io.read_u4le()
        elif _on == 8:
            pass
            self.len_strings = self._io.read_u8le()
        self.ofs_unit = self._io.read_u4le()
        self.ofs_module = self._io.read_u4le()
        self._dirty = False

    def _read_be(self):
        _on = self.len_word
        if _on == 4:
            pass
            self.next = self._io.read_u4be()
        elif _on == 8:
            pass
            self.next = self._io.read_u8be()
        _on = self.len_word
        if _on == 4:
            pass
            self.compressed = self._io.read_u4be()
        elif _on == 8:
            pass
            self.compressed = self._io.read_u8be()
        if not self.compressed <= 1:
            raise kaitaistruct.ValidationGreaterThanError(1, self.compressed, self._io, u"/seq/1")
        _on = self.len_word
        if _on == 4:
            pass
            self.num_entries = self._io.read_u4be()
        elif _on == 8:
            pass
            self.num_entries = self._io.read_u8be()
        _on = self.len_word
        if _on == 4:
            pass
            self.tables = self._io.read_u4be()
        elif _on == 8:
            pass
            self.tables = self._io.read_u8be()
        _on = self.len_word
        if _on == 4:
            pass
            self.entries = self._io.read_u4be()
        elif _on == 8:
            pass
            self.entries = self._io.read_u8be()
        _on = self.len_word
        if _on == 4:
            pass
            self.len_entries = self._io.read_u4be()
        elif _on == 8:
            pass
            self.len_entries = self._io.read_u8be()
        _on = self.len_word
        if _on == 4:
            pass
            self.strings = self._io.read_u4be()
        elif _on == 8:
            pass
            self.strings = self._io.read_u8be()
        _on = self.len_word
        if _on == 4:
            pass
            self.len_strings = self._io.read_u4be()
        elif _on == 8:
            pass
            self.len_strings = self._io.read_u8be()
        self.ofs_unit = self._io.read_u4be()
        self.ofs_module = self._io.read_u4be()
        self._dirty = False


    def _fetch_instances(self):
        pass
        _on = self.len_word
        if _on == 4:
            pass
        elif _on == 8:
            pass
        _on = self.len_word
        if _on == 4:
            pass
        elif _on == 8:
            pass
        _on = self.len_word
        if _on == 4:
            pass
        elif _on == 8:
            pass
        _on = self.len_word
        if _on == 4:
            pass
        elif _on == 8:
            pass
        _on = self.len_word
        if _on == 4:
            pass
        elif _on == 8:
            pass
        _on = self.len_word
        if _on == 4:
            pass
        elif _on == 8:
            pass
        _on = self.len_word
        if _on == 4:
            pass
        elif _on == 8:
            pass
        _on = self.len_word
        if _on == 4:
            pass
        elif _on == 8:
            pass


    def _write__seq(self, io=None):
        super(GhcIpeNode, self)._write__seq(io)
        if not hasattr(self, '_is_le'):
            raise kaitaistruct.UndecidedEndiannessError("/")
        elif self._is_le == True:
            self._write__seq_le()
        elif self._is_le == False:
            self._write__seq_be()


    def _write__seq_le(self):
        _on = self.len_word
        if _on == 4:
            pass
            self._io.write_u4le(self.next)
        elif _on == 8:
            pass
            self._io.write_u8le(self.next)
        _on = self.len_word
        if _on == 4:
            pass
            self._io.write_u4le(self.compressed)
        elif _on == 8:
            pass
            self._io.write_u8le(self.compressed)
        _on = self.len_word
        if _on == 4:
            pass
            self._io.write_u4le(self.num_entries)
        elif _on == 8:
            pass
            self._io.write_u8le(self.num_entries)
        _on = self.len_word
        if _on == 4:
            pass
            self._io.write_u4le(self.tables)
        elif _on == 8:
            pass
            self._io.write_u8le(self.tables)
        _on = self.len_word
        if _on == 4:
            pass
            self._io.write_u4le(self.entries)
        elif _on == 8:
            pass
            self._io.write_u8le(self.entries)
        _on = self.len_word
        if _on == 4:
            pass
            self._io.write_u4le(self.len_entries)
        elif _on == 8:
            pass
            self._io.write_u8le(self.len_entries)
        _on = self.len_word
        if _on == 4:
            pass
            self._io.write_u4le(self.strings)
        elif _on == 8:
            pass
            self._io.write_u8le(self.strings)
        _on = self.len_word
        if _on == 4:
            pass
            self._io.write_u4le(self.len_strings)
        elif _on == 8:
            pass
            self._io.write_u8le(self.len_strings)
        self._io.write_u4le(self.ofs_unit)
        self._io.write_u4le(self.ofs_module)


    def _write__seq_be(self):
        _on = self.len_word
        if _on == 4:
            pass
            self._io.write_u4be(self.next)
        elif _on == 8:
            pass
            self._io.write_u8be(self.next)
        _on = self.len_word
        if _on == 4:
            pass
            self._io.write_u4be(self.compressed)
        elif _on == 8:
            pass
            self._io.write_u8be(self.compressed)
        _on = self.len_word
        if _on == 4:
            pass
            self._io.write_u4be(self.num_entries)
        elif _on == 8:
            pass
            self._io.write_u8be(self.num_entries)
        _on = self.len_word
        if _on == 4:
            pass
            self._io.write_u4be(self.tables)
        elif _on == 8:
            pass
            self._io.write_u8be(self.tables)
        _on = self.len_word
        if _on == 4:
            pass
            self._io.write_u4be(self.entries)
        elif _on == 8:
            pass
            self._io.write_u8be(self.entries)
        _on = self.len_word
        if _on == 4:
            pass
            self._io.write_u4be(self.len_entries)
        elif _on == 8:
            pass
            self._io.write_u8be(self.len_entries)
        _on = self.len_word
        if _on == 4:
            pass
            self._io.write_u4be(self.strings)
        elif _on == 8:
            pass
            self._io.write_u8be(self.strings)
        _on = self.len_word
        if _on == 4:
            pass
            self._io.write_u4be(self.len_strings)
        elif _on == 8:
            pass
            self._io.write_u8be(self.len_strings)
        self._io.write_u4be(self.ofs_unit)
        self._io.write_u4be(self.ofs_module)


    def _check(self):
        _on = self.len_word
        if _on == 4:
            pass
        elif _on == 8:
            pass
        _on = self.len_word
        if _on == 4:
            pass
        elif _on == 8:
            pass
        if not self.compressed <= 1:
            raise kaitaistruct.ValidationGreaterThanError(1, self.compressed, None, u"/seq/1")
        _on = self.len_word
        if _on == 4:
            pass
        elif _on == 8:
            pass
        _on = self.len_word
        if _on == 4:
            pass
        elif _on == 8:
            pass
        _on = self.len_word
        if _on == 4:
            pass
        elif _on == 8:
            pass
        _on = self.len_word
        if _on == 4:
            pass
        elif _on == 8:
            pass
        _on = self.len_word
        if _on == 4:
            pass
        elif _on == 8:
            pass
        _on = self.len_word
        if _on == 4:
            pass
        elif _on == 8:
            pass
        self._dirty = False


