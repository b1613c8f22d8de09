# This is a generated file! Please edit source .ksy file and use kaitai-struct-compiler to rebuild
# type: ignore

import kaitaistruct
from kaitaistruct import ReadWriteKaitaiStruct, KaitaiStream, BytesIO


if getattr(kaitaistruct, 'API_VERSION', (0, 9)) < (0, 11):
    raise Exception("Incompatible Kaitai Struct Python API: 0.11 or later is required, but you have %s" % (kaitaistruct.__version__))

class GhcStack(ReadWriteKaitaiStruct):
    """One node of the call tree, with the costs charged to it.
    
    .. seealso::
       GHC 9.0.2, CCS.h - https://gitlab.haskell.org/ghc/ghc/-/blob/ghc-9.0.2-release/includes/rts/prof/CCS.h
    """
    def __init__(self, len_word, is_big_endian, is_padded, _io=None, _parent=None, _root=None):
        super(GhcStack, self).__init__(_io)
        self._parent = _parent
        self._root = _root or self
        self.len_word = len_word
        self.is_big_endian = is_big_endian
        self.is_padded = is_padded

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
            self.cost_centre = self._io.read_u4le()
        elif _on == 8:
            pass
            self.cost_centre = self._io.read_u8le()
        _on = self.len_word
        if _on == 4:
            pass
            self.parent = self._io.read_u4le()
        elif _on == 8:
            pass
            self.parent = self._io.read_u8le()
        _on = self.len_word
        if _on == 4:
            pass
            self.index_table = self._io.read_u4le()
        elif _on == 8:
            pass
            self.index_table = self._io.read_u8le()
        _on = self.len_word
        if _on == 4:
            pass
            self.root = self._io.read_u4le()
        elif _on == 8:
            pass
            self.root = self._io.read_u8le()
        _on = self.len_word
        if _on == 4:
            pass
            self.depth = self._io.read_u4le()
        elif _on == 8:
            pass
            self.depth = self._io.read_u8le()
        self.scc_count = self._io.read_u8le()
        _on = self.len_word
        if _on == 4:
            pass
            self.selected = self._io.read_u4le()
        elif _on == 8:
            pass
            self.selected = self._io.read_u8le()
        _on = self.len_word
        if _on == 4:
            pass
            self.time_ticks = self._io.read_u4le()
        elif _on == 8:
            pass
            self.time_ticks = self._io.read_u8le()
        self.mem_alloc = self._io.read_u8le()
        self.inherited_alloc = self._io.read_u8le()
        _on = self.len_word
        if _on == 4:
            pass
            self.inherited_ticks = self._io.read_u4le()
        elif _on == 8:
            pass
            self.inherited_ticks = self._io.read_u8le()
        if self.is_padded:
            pass
            self.padding = self._io.read_bytes(4)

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
            self.cost_centre = self._io.read_u4be()
        elif _on == 8:
            pass
            self.cost_centre = self._io.read_u8be()
        _on = self.len_word
        if _on == 4:
            pass
            self.parent = self._io.read_u4be()
        elif _on == 8:
            pass
            self.parent = self._io.read_u8be()
        _on = self.len_word
        if _on == 4:
            pass
            self.index_table = self._io.read_u4be()
        elif _on == 8:
            pass
            self.index_table = self._io.read_u8be()
        _on = self.len_word
        if _on == 4:
            pass
            self.root = self._io.read_u4be()
        elif _on == 8:
            pass
            self.root = self._io.read_u8be()
        _on = self.len_word
        if _on == 4:
            pass
            self.depth = self._io.read_u4be()
        elif _on == 8:
            pass
            self.depth = self._io.read_u8be()
        self.scc_count = self._io.read_u8be()
        _on = self.len_word
        if _on == 4:
            pass
            self.selected = self._io.read_u4be()
        elif _on == 8:
            pass
            self.selected = self._io.read_u8be()
        _on = self.len_word
        if _on == 4:
            pass
            self.time_ticks = self._io.read_u4be()
        elif _on == 8:
            pass
            self.time_ticks = self._io.read_u8be()
        self.mem_alloc = self._io.read_u8be()
        self.inherited_alloc = self._io.read_u8be()
        _on = self.len_word
        if _on == 4:
            pass
            self.inherited_ticks = self._io.read_u4be()
        elif _on == 8:
            pass
            self.inherited_ticks = self._io.read_u8be()
        if self.is_padded:
            pass
            self.padding = self._io.read_bytes(4)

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
        _on = self.len_word
        if _on == 4:
            pass
        elif _on == 8:
            pass
        if self.is_padded:
            pass



    def _write__seq(self, io=None):
        super(GhcStack, self)._write__seq(io)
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
            self._io.write_u4le(self.cost_centre)
        elif _on == 8:
            pass
            self._io.write_u8le(self.cost_centre)
        _on = self.len_word
        if _on == 4:
            pass
            self._io.write_u4le(self.parent)
        elif _on == 8:
            pass
            self._io.write_u8le(self.parent)
        _on = self.len_word
        if _on == 4:
            pass
            self._io.write_u4le(self.index_table)
        elif _on == 8:
            pass
            self._io.write_u8le(self.index_table)
        _on = self.len_word
        if _on == 4:
            pass
            self._io.write_u4le(self.root)
        elif _on == 8:
            pass
            self._io.write_u8le(self.root)
        _on = self.len_word
        if _on == 4:
            pass
            self._io.write_u4le(self.depth)
        elif _on == 8:
            pass
            self._io.write_u8le(self.depth)
        self._io.write_u8le(self.scc_count)
        _on = self.len_word
        if _on == 4:
            pass
            self._io.write_u4le(self.selected)
        elif _on == 8:
            pass
            self._io.write_u8le(self.selected)
        _on = self.len_word
        if _on == 4:
            pass
            self._io.write_u4le(self.time_ticks)
        elif _on == 8:
            pass
            self._io.write_u8le(self.time_ticks)
        self._io.write_u8le(self.mem_alloc)
        self._io.write_u8le(self.inherited_alloc)
        _on = self.len_word
        if _on == 4:
            pass
            self._io.write_u4le(self.inherited_ticks)
        elif _on == 8:
            pass
            self._io.write_u8le(self.inherited_ticks)
        if self.is_padded:
            pass
            self._io.write_bytes(self.padding)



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
            self._io.write_u4be(self.cost_centre)
        elif _on == 8:
            pass
            self._io.write_u8be(self.cost_centre)
        _on = self.len_word
        if _on == 4:
            pass
            self._io.write_u4be(self.parent)
        elif _on == 8:
            pass
            self._io.write_u8be(self.parent)
        _on = self.len_word
        if _on == 4:
            pass
            self._io.write_u4be(self.index_table)
        elif _on == 8:
            pass
            self._io.write_u8be(self.index_table)
        _on = self.len_word
        if _on == 4:
            pass
            self._io.write_u4be(self.root)
        elif _on == 8:
            pass
            self._io.write_u8be(self.root)
        _on = self.len_word
        if _on == 4:
            pass
            self._io.write_u4be(self.depth)
        elif _on == 8:
            pass
            self._io.write_u8be(self.depth)
        self._io.write_u8be(self.scc_count)
        _on = self.len_word
        if _on == 4:
            pass
            self._io.write_u4be(self.selected)
        elif _on == 8:
            pass
            self._io.write_u8be(self.selected)
        _on = self.len_word
        if _on == 4:
            pass
            self._io.write_u4be(self.time_ticks)
        elif _on == 8:
            pass
            self._io.write_u8be(self.time_ticks)
        self._io.write_u8be(self.mem_alloc)
        self._io.write_u8be(self.inherited_alloc)
        _on = self.len_word
        if _on == 4:
            pass
            self._io.write_u4be(self.inherited_ticks)
        elif _on == 8:
            pass
            self._io.write_u8be(self.inherited_ticks)
        if self.is_padded:
            pass
            self._io.write_bytes(self.padding)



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
        if self.is_padded:
            pass
            if len(self.padding) != 4:
                raise kaitaistruct.ConsistencyError(u"padding", 4, len(self.padding))

        self._dirty = False


