# This is a generated file! Please edit source .ksy file and use kaitai-struct-compiler to rebuild
# type: ignore

import kaitaistruct
from kaitaistruct import ReadWriteKaitaiStruct, KaitaiStream, BytesIO


if getattr(kaitaistruct, 'API_VERSION', (0, 9)) < (0, 11):
    raise Exception("Incompatible Kaitai Struct Python API: 0.11 or later is required, but you have %s" % (kaitaistruct.__version__))

class GhcHeader(ReadWriteKaitaiStruct):
    """The start of every closure. The last two words are `StgProfHeader`.
    
    .. seealso::
       GHC 9.0.2, Closures.h - https://gitlab.haskell.org/ghc/ghc/-/blob/ghc-9.0.2-release/includes/rts/storage/Closures.h
    """
    def __init__(self, len_word, is_big_endian, _io=None, _parent=None, _root=None):
        super(GhcHeader, self).__init__(_io)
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
        _on = self.len_word
        if _on == 4:
            pass
            self.ccs = self._io.read_u4le()
        elif _on == 8:
            pass
            self.ccs = self._io.read_u8le()
        _on = self.len_word
        if _on == 4:
            pass
            self.word = self._io.read_u4le()
        elif _on == 8:
            pass
            self.word = self._io.read_u8le()
        self._dirty = False

    def _read_be(self):
        _on = self.len_word
        if _on == 4:
            pass
            self.info = self._io.read_u4be()
        elif _on == 8:
            pass
            self.info = self._io.read_u8be()
        _on = self.len_word
        if _on == 4:
            pass
            self.ccs = self._io.read_u4be()
        elif _on == 8:
            pass
            self.ccs = self._io.read_u8be()
        _on = self.len_word
        if _on == 4:
            pass
            self.word = self._io.read_u4be()
        elif _on == 8:
            pass
            self.word = self._io.read_u8be()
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


    def _write__seq(self, io=None):
        super(GhcHeader, self)._write__seq(io)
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
        _on = self.len_word
        if _on == 4:
            pass
            self._io.write_u4le(self.ccs)
        elif _on == 8:
            pass
            self._io.write_u8le(self.ccs)
        _on = self.len_word
        if _on == 4:
            pass
            self._io.write_u4le(self.word)
        elif _on == 8:
            pass
            self._io.write_u8le(self.word)


    def _write__seq_be(self):
        _on = self.len_word
        if _on == 4:
            pass
            self._io.write_u4be(self.info)
        elif _on == 8:
            pass
            self._io.write_u8be(self.info)
        _on = self.len_word
        if _on == 4:
            pass
            self._io.write_u4be(self.ccs)
        elif _on == 8:
            pass
            self._io.write_u8be(self.ccs)
        _on = self.len_word
        if _on == 4:
            pass
            self._io.write_u4be(self.word)
        elif _on == 8:
            pass
            self._io.write_u8be(self.word)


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
        _on = self.len_word
        if _on == 4:
            pass
        elif _on == 8:
            pass
        self._dirty = False


