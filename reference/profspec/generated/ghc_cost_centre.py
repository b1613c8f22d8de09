# This is a generated file! Please edit source .ksy file and use kaitai-struct-compiler to rebuild
# type: ignore

import kaitaistruct
from kaitaistruct import ReadWriteKaitaiStruct, KaitaiStream, BytesIO


if getattr(kaitaistruct, 'API_VERSION', (0, 9)) < (0, 11):
    raise Exception("Incompatible Kaitai Struct Python API: 0.11 or later is required, but you have %s" % (kaitaistruct.__version__))

class GhcCostCentre(ReadWriteKaitaiStruct):
    """A place in the source to which costs are charged. On armhf the C structure has
    4 more bytes of padding, which the compiler does not emit.
    
    .. seealso::
       GHC 9.0.2, CCS.h - https://gitlab.haskell.org/ghc/ghc/-/blob/ghc-9.0.2-release/includes/rts/prof/CCS.h
    """
    def __init__(self, len_word, is_big_endian, _io=None, _parent=None, _root=None):
        super(GhcCostCentre, self).__init__(_io)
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
            self.id = self._io.read_s4le()
        elif _on == 8:
            pass
            self.id = self._io.read_s8le()
        _on = self.len_word
        if _on == 4:
            pass
            self.label = self._io.read_u4le()
        elif _on == 8:
            pass
            self.label = self._io.read_u8le()
        _on = self.len_word
        if _on == 4:
            pass
            self.module = self._io.read_u4le()
        elif _on == 8:
            pass
            self.module = self._io.read_u8le()
        _on = self.len_word
        if _on == 4:
            pass
            self.srcloc = self._io.read_u4le()
        elif _on == 8:
            pass
            self.srcloc = self._io.read_u8le()
        self.mem_alloc = self._io.read_u8le()
        _on = self.len_word
        if _on == 4:
            pass
            self.time_ticks = self._io.read_u4le()
        elif _on == 8:
            pass
            self.time_ticks = self._io.read_u8le()
        _on = self.len_word
        if _on == 4:
            pass
            self.is_caf_word = self._io.read_u4le()
        elif _on == 8:
            pass
            self.is_caf_word = self._io.read_u8le()
        _on = self.len_word
        if _on == 4:
            pass
            self.link = self._io.read_u4le()
        elif _on == 8:
            pass
            self.link = self._io.read_u8le()
        self._dirty = False

    def _read_be(self):
        _on = self.len_word
        if _on == 4:
            pass
            self.id = self._io.read_s4be()
        elif _on == 8:
            pass
            self.id = self._io.read_s8be()
        _on = self.len_word
        if _on == 4:
            pass
            self.label = self._io.read_u4be()
        elif _on == 8:
            pass
            self.label = self._io.read_u8be()
        _on = self.len_word
        if _on == 4:
            pass
            self.module = self._io.read_u4be()
        elif _on == 8:
            pass
            self.module = self._io.read_u8be()
        _on = self.len_word
        if _on == 4:
            pass
            self.srcloc = self._io.read_u4be()
        elif _on == 8:
            pass
            self.srcloc = self._io.read_u8be()
        self.mem_alloc = self._io.read_u8be()
        _on = self.len_word
        if _on == 4:
            pass
            self.time_ticks = self._io.read_u4be()
        elif _on == 8:
            pass
            self.time_ticks = self._io.read_u8be()
        _on = self.len_word
        if _on == 4:
            pass
            self.is_caf_word = self._io.read_u4be()
        elif _on == 8:
            pass
            self.is_caf_word = self._io.read_u8be()
        _on = self.len_word
        if _on == 4:
            pass
            self.link = self._io.read_u4be()
        elif _on == 8:
            pass
            self.link = self._io.read_u8be()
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


    def _write__seq(self, io=None):
        super(GhcCostCentre, self)._write__seq(io)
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
            self._io.write_s4le(self.id)
        elif _on == 8:
            pass
            self._io.write_s8le(self.id)
        _on = self.len_word
        if _on == 4:
            pass
            self._io.write_u4le(self.label)
        elif _on == 8:
            pass
            self._io.write_u8le(self.label)
        _on = self.len_word
        if _on == 4:
            pass
            self._io.write_u4le(self.module)
        elif _on == 8:
            pass
            self._io.write_u8le(self.module)
        _on = self.len_word
        if _on == 4:
            pass
            self._io.write_u4le(self.srcloc)
        elif _on == 8:
            pass
            self._io.write_u8le(self.srcloc)
        self._io.write_u8le(self.mem_alloc)
        _on = self.len_word
        if _on == 4:
            pass
            self._io.write_u4le(self.time_ticks)
        elif _on == 8:
            pass
            self._io.write_u8le(self.time_ticks)
        _on = self.len_word
        if _on == 4:
            pass
            self._io.write_u4le(self.is_caf_word)
        elif _on == 8:
            pass
            self._io.write_u8le(self.is_caf_word)
        _on = self.len_word
        if _on == 4:
            pass
            self._io.write_u4le(self.link)
        elif _on == 8:
            pass
            self._io.write_u8le(self.link)


    def _write__seq_be(self):
        _on = self.len_word
        if _on == 4:
            pass
            self._io.write_s4be(self.id)
        elif _on == 8:
            pass
            self._io.write_s8be(self.id)
        _on = self.len_word
        if _on == 4:
            pass
            self._io.write_u4be(self.label)
        elif _on == 8:
            pass
            self._io.write_u8be(self.label)
        _on = self.len_word
        if _on == 4:
            pass
            self._io.write_u4be(self.module)
        elif _on == 8:
            pass
            self._io.write_u8be(self.module)
        _on = self.len_word
        if _on == 4:
            pass
            self._io.write_u4be(self.srcloc)
        elif _on == 8:
            pass
            self._io.write_u8be(self.srcloc)
        self._io.write_u8be(self.mem_alloc)
        _on = self.len_word
        if _on == 4:
            pass
            self._io.write_u4be(self.time_ticks)
        elif _on == 8:
            pass
            self._io.write_u8be(self.time_ticks)
        _on = self.len_word
        if _on == 4:
            pass
            self._io.write_u4be(self.is_caf_word)
        elif _on == 8:
            pass
            self._io.write_u8be(self.is_caf_word)
        _on = self.len_word
        if _on == 4:
            pass
            self._io.write_u4be(self.link)
        elif _on == 8:
            pass
            self._io.write_u8be(self.link)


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


