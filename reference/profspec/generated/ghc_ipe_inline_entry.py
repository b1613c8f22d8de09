# This is a generated file! Please edit source .ksy file and use kaitai-struct-compiler to rebuild
# type: ignore

import kaitaistruct
from kaitaistruct import ReadWriteKaitaiStruct, KaitaiStream, BytesIO


if getattr(kaitaistruct, 'API_VERSION', (0, 9)) < (0, 11):
    raise Exception("Incompatible Kaitai Struct Python API: 0.11 or later is required, but you have %s" % (kaitaistruct.__version__))

class GhcIpeInlineEntry(ReadWriteKaitaiStruct):
    """Where one info table came from.
    
    .. seealso::
       GHC 9.6.6, IPE.h - https://gitlab.haskell.org/ghc/ghc/-/blob/ghc-9.6.6-release/rts/include/rts/IPE.h
    """
    def __init__(self, len_word, is_big_endian, _io=None, _parent=None, _root=None):
        super(GhcIpeInlineEntry, self).__init__(_io)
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
            self.info = self._io.read_u4le()
        elif _on == 8:
            pass
            self.info = self._io.read_u8le()
        self.ofs_table_name = self._io.read_u4le()
        self.closure_type = self._io.read_u4le()
        self.ofs_type = self._io.read_u4le()
        self.ofs_label = self._io.read_u4le()
        self.ofs_module = self._io.read_u4le()
        self.ofs_file = self._io.read_u4le()
        self.ofs_span = self._io.read_u4le()
        self.padding = self._io.read_bytes(4)
        self._dirty = False

    def _read_be(self):
        _on = self.len_word
        if _on == 4:
            pass
            self.info = self._io.read_u4be()
        elif _on == 8:
            pass
            self.info = self._io.read_u8be()
        self.ofs_table_name = self._io.read_u4be()
        self.closure_type = self._io.read_u4be()
        self.ofs_type = self._io.read_u4be()
        self.ofs_label = self._io.read_u4be()
        self.ofs_module = self._io.read_u4be()
        self.ofs_file = self._io.read_u4be()
        self.ofs_span = self._io.read_u4be()
        self.padding = self._io.read_bytes(4)
        self._dirty = False


    def _fetch_instances(self):
        pass
        _on = self.len_word
        if _on == 4:
            pass
        elif _on == 8:
            pass


    def _write__seq(self, io=None):
        super(GhcIpeInlineEntry, self)._write__seq(io)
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
            self._io.write_u4le(self.info)
        elif _on == 8:
            pass
            self._io.write_u8le(self.info)
        self._io.write_u4le(self.ofs_table_name)
        self._io.write_u4le(self.closure_type)
        self._io.write_u4le(self.ofs_type)
        self._io.write_u4le(self.ofs_label)
        self._io.write_u4le(self.ofs_module)
        self._io.write_u4le(self.ofs_file)
        self._io.write_u4le(self.ofs_span)
        self._io.write_bytes(self.padding)


    def _write__seq_be(self):
        _on = self.len_word
        if _on == 4:
            pass
            self._io.write_u4be(self.info)
        elif _on == 8:
            pass
            self._io.write_u8be(self.info)
        self._io.write_u4be(self.ofs_table_name)
        self._io.write_u4be(self.closure_type)
        self._io.write_u4be(self.ofs_type)
        self._io.write_u4be(self.ofs_label)
        self._io.write_u4be(self.ofs_module)
        self._io.write_u4be(self.ofs_file)
        self._io.write_u4be(self.ofs_span)
        self._io.write_bytes(self.padding)


    def _check(self):
        _on = self.len_word
        if _on == 4:
            pass
        elif _on == 8:
            pass
        if len(self.padding) != 4:
            raise kaitaistruct.ConsistencyError(u"padding", 4, len(self.padding))
        self._dirty = False


