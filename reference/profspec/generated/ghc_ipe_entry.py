# This is a generated file! Please edit source .ksy file and use kaitai-struct-compiler to rebuild
# type: ignore

import kaitaistruct
from kaitaistruct import ReadWriteKaitaiStruct, KaitaiStream, BytesIO


if getattr(kaitaistruct, 'API_VERSION', (0, 9)) < (0, 11):
    raise Exception("Incompatible Kaitai Struct Python API: 0.11 or later is required, but you have %s" % (kaitaistruct.__version__))

class GhcIpeEntry(ReadWriteKaitaiStruct):
    """Where one info table came from.
    
    .. seealso::
       GHC 9.12.2, IPE.h - https://gitlab.haskell.org/ghc/ghc/-/blob/ghc-9.12.2-release/rts/include/rts/IPE.h
    """
    def __init__(self, len_word, is_big_endian, _io=None, _parent=None, _root=None):
        super(GhcIpeEntry, self).__init__(_io)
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
        self.ofs_table_name = self._io.read_u4le()
        self.closure_type = self._io.read_u4le()
        self.ofs_type = self._io.read_u4le()
        self.ofs_label = self._io.read_u4le()
        self.ofs_file = self._io.read_u4le()
        self.ofs_span = self._io.read_u4le()
        self._dirty = False

    def _read_be(self):
        self.ofs_table_name = self._io.read_u4be()
        self.closure_type = self._io.read_u4be()
        self.ofs_type = self._io.read_u4be()
        self.ofs_label = self._io.read_u4be()
        self.ofs_file = self._io.read_u4be()
        self.ofs_span = self._io.read_u4be()
        self._dirty = False


    def _fetch_instances(self):
        pass


    def _write__seq(self, io=None):
        super(GhcIpeEntry, self)._write__seq(io)
        if not hasattr(self, '_is_le'):
            raise kaitaistruct.UndecidedEndiannessError("/")
        elif self._is_le == True:
            self._write__seq_le()
        elif self._is_le == False:
            self._write__seq_be()


    def _write__seq_le(self):
        self._io.write_u4le(self.ofs_table_name)
        self._io.write_u4le(self.closure_type)
        self._io.write_u4le(self.ofs_type)
        self._io.write_u4le(self.ofs_label)
        self._io.write_u4le(self.ofs_file)
        self._io.write_u4le(self.ofs_span)


    def _write__seq_be(self):
        self._io.write_u4be(self.ofs_table_name)
        self._io.write_u4be(self.closure_type)
        self._io.write_u4be(self.ofs_type)
        self._io.write_u4be(self.ofs_label)
        self._io.write_u4be(self.ofs_file)
        self._io.write_u4be(self.ofs_span)


    def _check(self):
        self._dirty = False


