# This is a generated file! Please edit source .ksy file and use kaitai-struct-compiler to rebuild
# type: ignore

import kaitaistruct
from kaitaistruct import ReadWriteKaitaiStruct, KaitaiStream, BytesIO


if getattr(kaitaistruct, 'API_VERSION', (0, 9)) < (0, 11):
    raise Exception("Incompatible Kaitai Struct Python API: 0.11 or later is required, but you have %s" % (kaitaistruct.__version__))

class GhcIndexCell(ReadWriteKaitaiStruct):
    """One cell of the list in which a stack remembers its pushes.
    
    .. seealso::
       GHC 9.0.2, CCS.h - https://gitlab.haskell.org/ghc/ghc/-/blob/ghc-9.0.2-release/includes/rts/prof/CCS.h
    """
    def __init__(self, len_word, is_big_endian, _io=None, _parent=None, _root=None):
        super(GhcIndexCell, self).__init__(_io)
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
            self.cost_centre = self._io.read_u4le()
        elif _on == 8:
            pass
            self.cost_centre = self._io.read_u8le()
        _on = self.len_word
        if _on == 4:
            pass
            self.stack = self._io.read_u4le()
        elif _on == 8:
            pass
            self.stack = self._io.read_u8le()
        _on = self.len_word
        if _on == 4:
            pass
            self.next = self._io.read_u4le()
        elif _on == 8:
            pass
            self.next = self._io.read_u8le()
        self.back_edge = self._io.read_u1()
        self.garbage = self._io.read_bytes(self.len_word - 1)
        self._dirty = False

    def _read_be(self):
        _on = self.len_word
        if _on == 4:
            pass
            self.cost_centre = self._io.read_u4be()
        elif _on == 8:
            pass
            self.cost_centre = self._io.read_u8be()
        _on = self.len_word
        if _on == 4:
            pass
            self.stack = self._io.read_u4be()
        elif _on == 8:
            pass
            self.stack = self._io.read_u8be()
        _on = self.len_word
        if _on == 4:
            pass
            self.next = self._io.read_u4be()
        elif _on == 8:
            pass
            self.next = self._io.read_u8be()
        self.back_edge = self._io.read_u1()
        self.garbage = self._io.read_bytes(self.len_word - 1)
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
        super(GhcIndexCell, self)._write__seq(io)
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
            self._io.write_u4le(self.cost_centre)
        elif _on == 8:
            pass
            self._io.write_u8le(self.cost_centre)
        _on = self.len_word
        if _on == 4:
            pass
            self._io.write_u4le(self.stack)
        elif _on == 8:
            pass
            self._io.write_u8le(self.stack)
        _on = self.len_word
        if _on == 4:
            pass
            self._io.write_u4le(self.next)
        elif _on == 8:
            pass
            self._io.write_u8le(self.next)
        self._io.write_u1(self.back_edge)
        self._io.write_bytes(self.garbage)


    def _write__seq_be(self):
        _on = self.len_word
        if _on == 4:
            pass
            self._io.write_u4be(self.cost_centre)
        elif _on == 8:
            pass
            self._io.write_u8be(self.cost_centre)
        _on = self.len_word
        if _on == 4:
            pass
            self._io.write_u4be(self.stack)
        elif _on == 8:
            pass
            self._io.write_u8be(self.stack)
        _on = self.len_word
        if _on == 4:
            pass
            self._io.write_u4be(self.next)
        elif _on == 8:
            pass
            self._io.write_u8be(self.next)
        self._io.write_u1(self.back_edge)
        self._io.write_bytes(self.garbage)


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
        if len(self.garbage) != self.len_word - 1:
            raise kaitaistruct.ConsistencyError(u"garbage", self.len_word - 1, len(self.garbage))
        self._dirty = False


