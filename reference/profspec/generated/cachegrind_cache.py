# This is a generated file! Please edit source .ksy file and use kaitai-struct-compiler to rebuild
# type: ignore

import kaitaistruct
from kaitaistruct import ReadWriteKaitaiStruct, KaitaiStream, BytesIO
from enum import IntEnum


if getattr(kaitaistruct, 'API_VERSION', (0, 9)) < (0, 11):
    raise Exception("Incompatible Kaitai Struct Python API: 0.11 or later is required, but you have %s" % (kaitaistruct.__version__))

class CachegrindCache(ReadWriteKaitaiStruct):
    """The shape of one simulated cache. It exists only in Valgrind's memory, in the
    byte order of the host. Any three numbers can be stored; the checks of the
    profspec specification say which of them can be simulated.
    
    .. seealso::
       Valgrind 3.27.1, cg_arch.h - https://sourceware.org/git/?p=valgrind.git;a=blob;f=cachegrind/cg_arch.h;hb=VALGRIND_3_27_1
    """

    class Limits(IntEnum):
        min_line_size = 16
    def __init__(self, is_big_endian, _io=None, _parent=None, _root=None):
        super(CachegrindCache, self).__init__(_io)
        self._parent = _parent
        self._root = _root or self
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
        self.size = self._io.read_s4le()
        self.assoc = self._io.read_s4le()
        self.line_size = self._io.read_s4le()
        self._dirty = False

    def _read_be(self):
        self.size = self._io.read_s4be()
        self.assoc = self._io.read_s4be()
        self.line_size = self._io.read_s4be()
        self._dirty = False


    def _fetch_instances(self):
        pass


    def _write__seq(self, io=None):
        super(CachegrindCache, self)._write__seq(io)
        if not hasattr(self, '_is_le'):
            raise kaitaistruct.UndecidedEndiannessError("/")
        elif self._is_le == True:
            self._write__seq_le()
        elif self._is_le == False:
            self._write__seq_be()


    def _write__seq_le(self):
        self._io.write_s4le(self.size)
        self._io.write_s4le(self.assoc)
        self._io.write_s4le(self.line_size)


    def _write__seq_be(self):
        self._io.write_s4be(self.size)
        self._io.write_s4be(self.assoc)
        self._io.write_s4be(self.line_size)


    def _check(self):
        self._dirty = False

    @property
    def is_undefined(self):
        """No option gave this cache."""
        if hasattr(self, '_m_is_undefined'):
            return self._m_is_undefined

        self._m_is_undefined =  ((self.size == -1) and (self.assoc == -1) and (self.line_size == -1)) 
        return getattr(self, '_m_is_undefined', None)

    def _invalidate_is_undefined(self):
        del self._m_is_undefined

