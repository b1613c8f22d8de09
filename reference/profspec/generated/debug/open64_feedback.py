# This is a generated file! Please edit source .ksy file and use kaitai-struct-compiler to rebuild
# type: ignore

import kaitaistruct
from kaitaistruct import ReadWriteKaitaiStruct, KaitaiStream, BytesIO
from enum import IntEnum
import collections


if getattr(kaitaistruct, 'API_VERSION', (0, 9)) < (0, 11):
    raise Exception("Incompatible Kaitai Struct Python API: 0.11 or later is required, but you have %s" % (kaitaistruct.__version__))

class Open64Feedback(ReadWriteKaitaiStruct):
    """The counts that an instrumented program writes as it exits, by function
    (program unit, PU) and by kind of site.
    
    No field names the variant, so it is passed in; rules O64-IDENTIFY and
    O64-IDENTIFY-LOONGSON of the profspec specification tell it from the bytes.
    A table that is empty, or that the file's family lacks, is absent. A reader of
    untrusted files must check each count against the file's size before it asks
    for the table.
    
    .. seealso::
       open64 7e934651, instr_reader.cxx - https://github.com/open64-compiler/open64/blob/7e934651214049860141269bbadb457056745d51/osprey/common/instrument/instr_reader.cxx
    """

    class FreqTypes(IntEnum):
        error = -3
        uninit = -2
        unknown = -1
        guess = 0
        exact = 1

    class Layouts(IntEnum):
        key = 0
        nokey = 1
        sl = 2
        loongson = 3

    class Phases(IntEnum):
        before_vho = 0
        before_lno = 1
        before_wopt = 2
        before_cg = 3
        before_region = 4
    SEQ_FIELDS = ["header"]
    def __init__(self, layout, is_big_endian, _io=None, _parent=None, _root=None):
        super(Open64Feedback, self).__init__(_io)
        self._parent = _parent
        self._root = _root or self
        self.layout = layout
        self.is_big_endian = is_big_endian
        self._debug = collections.defaultdict(dict)
        self._should_write_pus = False
        self.pus__enabled = True
        self._should_write_strings = False
        self.strings__enabled = True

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
        self._debug['header']['start'] = self._io.pos()
        self.header = Open64Feedback.Header(self._io, self, self._root, self._is_le)
        self.header._read()
        self._debug['header']['end'] = self._io.pos()
        self._dirty = False

    def _read_be(self):
        self._debug['header']['start'] = self._io.pos()
        self.header = Open64Feedback.Header(self._io, self, self._root, self._is_le)
        self.header._read()
        self._debug['header']['end'] = self._io.pos()
        self._dirty = False


    def _fetch_instances(self):
        pass
        self.header._fetch_instances()
        _ = self.pus
        if hasattr(self, '_m_pus'):
            pass
            for i in range(len(self._m_pus)):
                pass
                self._m_pus[i]._fetch_instances()


        _ = self.strings
        if hasattr(self, '_m_strings'):
            pass



    def _write__seq(self, io=None):
        super(Open64Feedback, self)._write__seq(io)
        if not hasattr(self, '_is_le'):
            raise kaitaistruct.UndecidedEndiannessError("/")
        elif self._is_le == True:
            self._write__seq_le()
        elif self._is_le == False:
            self._write__seq_be()


    def _write__seq_le(self):
        self._should_write_pus = self.pus__enabled
        self._should_write_strings = self.strings__enabled
        self.header._write__seq(self._io)


    def _write__seq_be(self):
        self._should_write_pus = self.pus__enabled
        self._should_write_strings = self.strings__enabled
        self.header._write__seq(self._io)


    def _check(self):
        if self.header._root != self._root:
            raise kaitaistruct.ConsistencyError(u"header", self._root, self.header._root)
        if self.header._parent != self:
            raise kaitaistruct.ConsistencyError(u"header", self, self.header._parent)
        if self.pus__enabled:
            pass
            if self.header.num_pus > 0:
                pass
                if len(self._m_pus) != self.header.num_pus:
                    raise kaitaistruct.ConsistencyError(u"pus", self.header.num_pus, len(self._m_pus))
                for i in range(len(self._m_pus)):
                    pass
                    if self._m_pus[i]._root != self._root:
                        raise kaitaistruct.ConsistencyError(u"pus", self._root, self._m_pus[i]._root)
                    if self._m_pus[i]._parent != self:
                        raise kaitaistruct.ConsistencyError(u"pus", self, self._m_pus[i]._parent)



        if self.strings__enabled:
            pass
            if self.header.len_strings > 0:
                pass
                if len(self._m_strings) != self.header.len_strings:
                    raise kaitaistruct.ConsistencyError(u"strings", self.header.len_strings, len(self._m_strings))


        self._dirty = False

    class Branch(ReadWriteKaitaiStruct):
        """An `if`, a `?:` or a conditional jump.
        
        .. seealso::
           open64 7e934651, fb_info.h - https://github.com/open64-compiler/open64/blob/7e934651214049860141269bbadb457056745d51/osprey/common/com/fb_info.h
        """
        SEQ_FIELDS = ["taken", "not_taken"]
        def __init__(self, _io=None, _parent=None, _root=None, _is_le=None):
            super(Open64Feedback.Branch, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self._is_le = _is_le
            self._debug = collections.defaultdict(dict)

        def _read(self):
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/branch")
            elif self._is_le == True:
                self._read_le()
            elif self._is_le == False:
                self._read_be()
            self._dirty = False

        def _read_le(self):
            self._debug['taken']['start'] = self._io.pos()
            self.taken = Open64Feedback.Freq(self._io, self, self._root)
            self.taken._read()
            self._debug['taken']['end'] = self._io.pos()
            self._debug['not_taken']['start'] = self._io.pos()
            self.not_taken = Open64Feedback.Freq(self._io, self, self._root)
            self.not_taken._read()
            self._debug['not_taken']['end'] = self._io.pos()
            self._dirty = False

        def _read_be(self):
            self._debug['taken']['start'] = self._io.pos()
            self.taken = Open64Feedback.Freq(self._io, self, self._root)
            self.taken._read()
            self._debug['taken']['end'] = self._io.pos()
            self._debug['not_taken']['start'] = self._io.pos()
            self.not_taken = Open64Feedback.Freq(self._io, self, self._root)
            self.not_taken._read()
            self._debug['not_taken']['end'] = self._io.pos()
            self._dirty = False


        def _fetch_instances(self):
            pass
            self.taken._fetch_instances()
            self.not_taken._fetch_instances()


        def _write__seq(self, io=None):
            super(Open64Feedback.Branch, self)._write__seq(io)
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/branch")
            elif self._is_le == True:
                self._write__seq_le()
            elif self._is_le == False:
                self._write__seq_be()


        def _write__seq_le(self):
            self.taken._write__seq(self._io)
            self.not_taken._write__seq(self._io)


        def _write__seq_be(self):
            self.taken._write__seq(self._io)
            self.not_taken._write__seq(self._io)


        def _check(self):
            if self.taken._root != self._root:
                raise kaitaistruct.ConsistencyError(u"taken", self._root, self.taken._root)
            if self.taken._parent != self:
                raise kaitaistruct.ConsistencyError(u"taken", self, self.taken._parent)
            if self.not_taken._root != self._root:
                raise kaitaistruct.ConsistencyError(u"not_taken", self._root, self.not_taken._root)
            if self.not_taken._parent != self:
                raise kaitaistruct.ConsistencyError(u"not_taken", self, self.not_taken._parent)
            self._dirty = False


    class Cache(ReadWriteKaitaiStruct):
        """Simulated hits and misses of one memory access (Loongson).
        
        .. seealso::
           open64 192635b6, fb_cache.h - https://github.com/open64-compiler/open64/blob/192635b62bd4f0e791d75d343e285fd297279b52/osprey/common/com/loongson/fb_cache.h
        """
        SEQ_FIELDS = ["id", "flag", "exec_counter", "l1miss_counter", "l1hit_counter", "tlbmiss_counter", "tlbhit_counter"]
        def __init__(self, _io=None, _parent=None, _root=None, _is_le=None):
            super(Open64Feedback.Cache, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self._is_le = _is_le
            self._debug = collections.defaultdict(dict)

        def _read(self):
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/cache")
            elif self._is_le == True:
                self._read_le()
            elif self._is_le == False:
                self._read_be()
            self._dirty = False

        def _read_le(self):
            self._debug['id']['start'] = self._io.pos()
            self.id = self._io.read_u4le()
            self._debug['id']['end'] = self._io.pos()
            self._debug['flag']['start'] = self._io.pos()
            self.flag = self._io.read_u4le()
            self._debug['flag']['end'] = self._io.pos()
            self._debug['exec_counter']['start'] = self._io.pos()
            self.exec_counter = self._io.read_u8le()
            self._debug['exec_counter']['end'] = self._io.pos()
            self._debug['l1miss_counter']['start'] = self._io.pos()
            self.l1miss_counter = self._io.read_u8le()
            self._debug['l1miss_counter']['end'] = self._io.pos()
            self._debug['l1hit_counter']['start'] = self._io.pos()
            self.l1hit_counter = self._io.read_u8le()
            self._debug['l1hit_counter']['end'] = self._io.pos()
            self._debug['tlbmiss_counter']['start'] = self._io.pos()
            self.tlbmiss_counter = self._io.read_u8le()
            self._debug['tlbmiss_counter']['end'] = self._io.pos()
            self._debug['tlbhit_counter']['start'] = self._io.pos()
            self.tlbhit_counter = self._io.read_u8le()
            self._debug['tlbhit_counter']['end'] = self._io.pos()
            self._dirty = False

        def _read_be(self):
            self._debug['id']['start'] = self._io.pos()
            self.id = self._io.read_u4be()
            self._debug['id']['end'] = self._io.pos()
            self._debug['flag']['start'] = self._io.pos()
            self.flag = self._io.read_u4be()
            self._debug['flag']['end'] = self._io.pos()
            self._debug['exec_counter']['start'] = self._io.pos()
            self.exec_counter = self._io.read_u8be()
            self._debug['exec_counter']['end'] = self._io.pos()
            self._debug['l1miss_counter']['start'] = self._io.pos()
            self.l1miss_counter = self._io.read_u8be()
            self._debug['l1miss_counter']['end'] = self._io.pos()
            self._debug['l1hit_counter']['start'] = self._io.pos()
            self.l1hit_counter = self._io.read_u8be()
            self._debug['l1hit_counter']['end'] = self._io.pos()
            self._debug['tlbmiss_counter']['start'] = self._io.pos()
            self.tlbmiss_counter = self._io.read_u8be()
            self._debug['tlbmiss_counter']['end'] = self._io.pos()
            self._debug['tlbhit_counter']['start'] = self._io.pos()
            self.tlbhit_counter = self._io.read_u8be()
            self._debug['tlbhit_counter']['end'] = self._io.pos()
            self._dirty = False


        def _fetch_instances(self):
            pass


        def _write__seq(self, io=None):
            super(Open64Feedback.Cache, self)._write__seq(io)
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/cache")
            elif self._is_le == True:
                self._write__seq_le()
            elif self._is_le == False:
                self._write__seq_be()


        def _write__seq_le(self):
            self._io.write_u4le(self.id)
            self._io.write_u4le(self.flag)
            self._io.write_u8le(self.exec_counter)
            self._io.write_u8le(self.l1miss_counter)
            self._io.write_u8le(self.l1hit_counter)
            self._io.write_u8le(self.tlbmiss_counter)
            self._io.write_u8le(self.tlbhit_counter)


        def _write__seq_be(self):
            self._io.write_u4be(self.id)
            self._io.write_u4be(self.flag)
            self._io.write_u8be(self.exec_counter)
            self._io.write_u8be(self.l1miss_counter)
            self._io.write_u8be(self.l1hit_counter)
            self._io.write_u8be(self.tlbmiss_counter)
            self._io.write_u8be(self.tlbhit_counter)


        def _check(self):
            self._dirty = False


    class Call(ReadWriteKaitaiStruct):
        """A call, direct or not.
        
        .. seealso::
           open64 7e934651, fb_info.h - https://github.com/open64-compiler/open64/blob/7e934651214049860141269bbadb457056745d51/osprey/common/com/fb_info.h
        """
        SEQ_FIELDS = ["entry", "exit", "in_out_same", "reserved"]
        def __init__(self, _io=None, _parent=None, _root=None, _is_le=None):
            super(Open64Feedback.Call, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self._is_le = _is_le
            self._debug = collections.defaultdict(dict)

        def _read(self):
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/call")
            elif self._is_le == True:
                self._read_le()
            elif self._is_le == False:
                self._read_be()
            self._dirty = False

        def _read_le(self):
            self._debug['entry']['start'] = self._io.pos()
            self.entry = Open64Feedback.Freq(self._io, self, self._root)
            self.entry._read()
            self._debug['entry']['end'] = self._io.pos()
            self._debug['exit']['start'] = self._io.pos()
            self.exit = Open64Feedback.Freq(self._io, self, self._root)
            self.exit._read()
            self._debug['exit']['end'] = self._io.pos()
            self._debug['in_out_same']['start'] = self._io.pos()
            self.in_out_same = self._io.read_s4le()
            self._debug['in_out_same']['end'] = self._io.pos()
            self._debug['reserved']['start'] = self._io.pos()
            self.reserved = self._io.read_s4le()
            self._debug['reserved']['end'] = self._io.pos()
            self._dirty = False

        def _read_be(self):
            self._debug['entry']['start'] = self._io.pos()
            self.entry = Open64Feedback.Freq(self._io, self, self._root)
            self.entry._read()
            self._debug['entry']['end'] = self._io.pos()
            self._debug['exit']['start'] = self._io.pos()
            self.exit = Open64Feedback.Freq(self._io, self, self._root)
            self.exit._read()
            self._debug['exit']['end'] = self._io.pos()
            self._debug['in_out_same']['start'] = self._io.pos()
            self.in_out_same = self._io.read_s4be()
            self._debug['in_out_same']['end'] = self._io.pos()
            self._debug['reserved']['start'] = self._io.pos()
            self.reserved = self._io.read_s4be()
            self._debug['reserved']['end'] = self._io.pos()
            self._dirty = False


        def _fetch_instances(self):
            pass
            self.entry._fetch_instances()
            self.exit._fetch_instances()


        def _write__seq(self, io=None):
            super(Open64Feedback.Call, self)._write__seq(io)
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/call")
            elif self._is_le == True:
                self._write__seq_le()
            elif self._is_le == False:
                self._write__seq_be()


        def _write__seq_le(self):
            self.entry._write__seq(self._io)
            self.exit._write__seq(self._io)
            self._io.write_s4le(self.in_out_same)
            self._io.write_s4le(self.reserved)


        def _write__seq_be(self):
            self.entry._write__seq(self._io)
            self.exit._write__seq(self._io)
            self._io.write_s4be(self.in_out_same)
            self._io.write_s4be(self.reserved)


        def _check(self):
            if self.entry._root != self._root:
                raise kaitaistruct.ConsistencyError(u"entry", self._root, self.entry._root)
            if self.entry._parent != self:
                raise kaitaistruct.ConsistencyError(u"entry", self, self.entry._parent)
            if self.exit._root != self._root:
                raise kaitaistruct.ConsistencyError(u"exit", self._root, self.exit._root)
            if self.exit._parent != self:
                raise kaitaistruct.ConsistencyError(u"exit", self, self.exit._parent)
            self._dirty = False


    class Edge(ReadWriteKaitaiStruct):
        """A control-flow edge in the code generator.
        
        .. seealso::
           open64 7e934651, fb_info.h - https://github.com/open64-compiler/open64/blob/7e934651214049860141269bbadb457056745d51/osprey/common/com/fb_info.h
        """
        SEQ_FIELDS = ["edge"]
        def __init__(self, _io=None, _parent=None, _root=None, _is_le=None):
            super(Open64Feedback.Edge, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self._is_le = _is_le
            self._debug = collections.defaultdict(dict)

        def _read(self):
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/edge")
            elif self._is_le == True:
                self._read_le()
            elif self._is_le == False:
                self._read_be()
            self._dirty = False

        def _read_le(self):
            self._debug['edge']['start'] = self._io.pos()
            self.edge = Open64Feedback.Freq(self._io, self, self._root)
            self.edge._read()
            self._debug['edge']['end'] = self._io.pos()
            self._dirty = False

        def _read_be(self):
            self._debug['edge']['start'] = self._io.pos()
            self.edge = Open64Feedback.Freq(self._io, self, self._root)
            self.edge._read()
            self._debug['edge']['end'] = self._io.pos()
            self._dirty = False


        def _fetch_instances(self):
            pass
            self.edge._fetch_instances()


        def _write__seq(self, io=None):
            super(Open64Feedback.Edge, self)._write__seq(io)
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/edge")
            elif self._is_le == True:
                self._write__seq_le()
            elif self._is_le == False:
                self._write__seq_be()


        def _write__seq_le(self):
            self.edge._write__seq(self._io)


        def _write__seq_be(self):
            self.edge._write__seq(self._io)


        def _check(self):
            if self.edge._root != self._root:
                raise kaitaistruct.ConsistencyError(u"edge", self._root, self.edge._root)
            if self.edge._parent != self:
                raise kaitaistruct.ConsistencyError(u"edge", self, self.edge._parent)
            self._dirty = False


    class Freq(ReadWriteKaitaiStruct):
        """How often something ran, and how far that is known.
        
        .. seealso::
           open64 7e934651, fb_freq.h - https://github.com/open64-compiler/open64/blob/7e934651214049860141269bbadb457056745d51/osprey/common/com/fb_freq.h
        """
        SEQ_FIELDS = ["type", "value", "biased_value"]
        def __init__(self, _io=None, _parent=None, _root=None):
            super(Open64Feedback.Freq, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self._debug = collections.defaultdict(dict)

        def _read(self):
            _on = self._root.is_big_endian
            if _on == True:
                pass
                self._is_le = False
            elif _on == False:
                pass
                self._is_le = True
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/freq")
            elif self._is_le == True:
                self._read_le()
            elif self._is_le == False:
                self._read_be()
            self._dirty = False

        def _read_le(self):
            self._debug['type']['start'] = self._io.pos()
            self.type = KaitaiStream.resolve_enum(Open64Feedback.FreqTypes, self._io.read_s4le())
            self._debug['type']['end'] = self._io.pos()
            if (not (self._root.is_sl)):
                pass
                self._debug['value']['start'] = self._io.pos()
                self.value = self._io.read_f4le()
                self._debug['value']['end'] = self._io.pos()

            if self._root.is_sl:
                pass
                self._debug['biased_value']['start'] = self._io.pos()
                self.biased_value = self._io.read_u4le()
                self._debug['biased_value']['end'] = self._io.pos()

            self._dirty = False

        def _read_be(self):
            self._debug['type']['start'] = self._io.pos()
            self.type = KaitaiStream.resolve_enum(Open64Feedback.FreqTypes, self._io.read_s4be())
            self._debug['type']['end'] = self._io.pos()
            if (not (self._root.is_sl)):
                pass
                self._debug['value']['start'] = self._io.pos()
                self.value = self._io.read_f4be()
                self._debug['value']['end'] = self._io.pos()

            if self._root.is_sl:
                pass
                self._debug['biased_value']['start'] = self._io.pos()
                self.biased_value = self._io.read_u4be()
                self._debug['biased_value']['end'] = self._io.pos()

            self._dirty = False


        def _fetch_instances(self):
            pass
            if (not (self._root.is_sl)):
                pass

            if self._root.is_sl:
                pass



        def _write__seq(self, io=None):
            super(Open64Feedback.Freq, self)._write__seq(io)
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/freq")
            elif self._is_le == True:
                self._write__seq_le()
            elif self._is_le == False:
                self._write__seq_be()


        def _write__seq_le(self):
            self._io.write_s4le(int(self.type))
            if (not (self._root.is_sl)):
                pass
                self._io.write_f4le(self.value)

            if self._root.is_sl:
                pass
                self._io.write_u4le(self.biased_value)



        def _write__seq_be(self):
            self._io.write_s4be(int(self.type))
            if (not (self._root.is_sl)):
                pass
                self._io.write_f4be(self.value)

            if self._root.is_sl:
                pass
                self._io.write_u4be(self.biased_value)



        def _check(self):
            if (not (self._root.is_sl)):
                pass

            if self._root.is_sl:
                pass

            self._dirty = False


    class Header(ReadWriteKaitaiStruct):
        """The start of every file.
        
        .. seealso::
           open64 7e934651, profile_com.h - https://github.com/open64-compiler/open64/blob/7e934651214049860141269bbadb457056745d51/osprey/common/com/profile_com.h
        """
        SEQ_FIELDS = ["ident", "version", "ofs_profile", "ofs_pus", "len_pu_header", "num_pus", "ofs_strings", "len_strings", "phase"]
        def __init__(self, _io=None, _parent=None, _root=None, _is_le=None):
            super(Open64Feedback.Header, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self._is_le = _is_le
            self._debug = collections.defaultdict(dict)

        def _read(self):
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/header")
            elif self._is_le == True:
                self._read_le()
            elif self._is_le == False:
                self._read_be()
            self._dirty = False

        def _read_le(self):
            self._debug['ident']['start'] = self._io.pos()
            self.ident = self._io.read_bytes(16)
            self._debug['ident']['end'] = self._io.pos()
            self._debug['version']['start'] = self._io.pos()
            self.version = self._io.read_u4le()
            self._debug['version']['end'] = self._io.pos()
            if not self.version == 2:
                raise kaitaistruct.ValidationNotEqualError(2, self.version, self._io, u"/types/header/seq/1")
            self._debug['ofs_profile']['start'] = self._io.pos()
            self.ofs_profile = self._io.read_u4le()
            self._debug['ofs_profile']['end'] = self._io.pos()
            self._debug['ofs_pus']['start'] = self._io.pos()
            self.ofs_pus = self._io.read_u4le()
            self._debug['ofs_pus']['end'] = self._io.pos()
            self._debug['len_pu_header']['start'] = self._io.pos()
            self.len_pu_header = self._io.read_u4le()
            self._debug['len_pu_header']['end'] = self._io.pos()
            if not self.len_pu_header == (148 if self._root.is_sl else (128 if self._root.layout == Open64Feedback.Layouts.nokey else 152)):
                raise kaitaistruct.ValidationNotEqualError((148 if self._root.is_sl else (128 if self._root.layout == Open64Feedback.Layouts.nokey else 152)), self.len_pu_header, self._io, u"/types/header/seq/4")
            self._debug['num_pus']['start'] = self._io.pos()
            self.num_pus = self._io.read_u4le()
            self._debug['num_pus']['end'] = self._io.pos()
            self._debug['ofs_strings']['start'] = self._io.pos()
            self.ofs_strings = self._io.read_u4le()
            self._debug['ofs_strings']['end'] = self._io.pos()
            self._debug['len_strings']['start'] = self._io.pos()
            self.len_strings = self._io.read_u4le()
            self._debug['len_strings']['end'] = self._io.pos()
            self._debug['phase']['start'] = self._io.pos()
            self.phase = KaitaiStream.resolve_enum(Open64Feedback.Phases, self._io.read_s4le())
            self._debug['phase']['end'] = self._io.pos()
            if not isinstance(self.phase, Open64Feedback.Phases):
                raise kaitaistruct.ValidationNotInEnumError(self.phase, self._io, u"/types/header/seq/8")
            self._dirty = False

        def _read_be(self):
            self._debug['ident']['start'] = self._io.pos()
            self.ident = self._io.read_bytes(16)
            self._debug['ident']['end'] = self._io.pos()
            self._debug['version']['start'] = self._io.pos()
            self.version = self._io.read_u4be()
            self._debug['version']['end'] = self._io.pos()
            if not self.version == 2:
                raise kaitaistruct.ValidationNotEqualError(2, self.version, self._io, u"/types/header/seq/1")
            self._debug['ofs_profile']['start'] = self._io.pos()
            self.ofs_profile = self._io.read_u4be()
            self._debug['ofs_profile']['end'] = self._io.pos()
            self._debug['ofs_pus']['start'] = self._io.pos()
            self.ofs_pus = self._io.read_u4be()
            self._debug['ofs_pus']['end'] = self._io.pos()
            self._debug['len_pu_header']['start'] = self._io.pos()
            self.len_pu_header = self._io.read_u4be()
            self._debug['len_pu_header']['end'] = self._io.pos()
            if not self.len_pu_header == (148 if self._root.is_sl else (128 if self._root.layout == Open64Feedback.Layouts.nokey else 152)):
                raise kaitaistruct.ValidationNotEqualError((148 if self._root.is_sl else (128 if self._root.layout == Open64Feedback.Layouts.nokey else 152)), self.len_pu_header, self._io, u"/types/header/seq/4")
            self._debug['num_pus']['start'] = self._io.pos()
            self.num_pus = self._io.read_u4be()
            self._debug['num_pus']['end'] = self._io.pos()
            self._debug['ofs_strings']['start'] = self._io.pos()
            self.ofs_strings = self._io.read_u4be()
            self._debug['ofs_strings']['end'] = self._io.pos()
            self._debug['len_strings']['start'] = self._io.pos()
            self.len_strings = self._io.read_u4be()
            self._debug['len_strings']['end'] = self._io.pos()
            self._debug['phase']['start'] = self._io.pos()
            self.phase = KaitaiStream.resolve_enum(Open64Feedback.Phases, self._io.read_s4be())
            self._debug['phase']['end'] = self._io.pos()
            if not isinstance(self.phase, Open64Feedback.Phases):
                raise kaitaistruct.ValidationNotInEnumError(self.phase, self._io, u"/types/header/seq/8")
            self._dirty = False


        def _fetch_instances(self):
            pass


        def _write__seq(self, io=None):
            super(Open64Feedback.Header, self)._write__seq(io)
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/header")
            elif self._is_le == True:
                self._write__seq_le()
            elif self._is_le == False:
                self._write__seq_be()


        def _write__seq_le(self):
            self._io.write_bytes(self.ident)
            self._io.write_u4le(self.version)
            self._io.write_u4le(self.ofs_profile)
            self._io.write_u4le(self.ofs_pus)
            self._io.write_u4le(self.len_pu_header)
            self._io.write_u4le(self.num_pus)
            self._io.write_u4le(self.ofs_strings)
            self._io.write_u4le(self.len_strings)
            self._io.write_s4le(int(self.phase))


        def _write__seq_be(self):
            self._io.write_bytes(self.ident)
            self._io.write_u4be(self.version)
            self._io.write_u4be(self.ofs_profile)
            self._io.write_u4be(self.ofs_pus)
            self._io.write_u4be(self.len_pu_header)
            self._io.write_u4be(self.num_pus)
            self._io.write_u4be(self.ofs_strings)
            self._io.write_u4be(self.len_strings)
            self._io.write_s4be(int(self.phase))


        def _check(self):
            if len(self.ident) != 16:
                raise kaitaistruct.ConsistencyError(u"ident", 16, len(self.ident))
            if not self.version == 2:
                raise kaitaistruct.ValidationNotEqualError(2, self.version, None, u"/types/header/seq/1")
            if not self.len_pu_header == (148 if self._root.is_sl else (128 if self._root.layout == Open64Feedback.Layouts.nokey else 152)):
                raise kaitaistruct.ValidationNotEqualError((148 if self._root.is_sl else (128 if self._root.layout == Open64Feedback.Layouts.nokey else 152)), self.len_pu_header, None, u"/types/header/seq/4")
            if not isinstance(self.phase, Open64Feedback.Phases):
                raise kaitaistruct.ValidationNotInEnumError(self.phase, None, u"/types/header/seq/8")
            self._dirty = False


    class Invoke(ReadWriteKaitaiStruct):
        """An entry point of the PU.
        
        .. seealso::
           open64 7e934651, fb_info.h - https://github.com/open64-compiler/open64/blob/7e934651214049860141269bbadb457056745d51/osprey/common/com/fb_info.h
        """
        SEQ_FIELDS = ["invoke"]
        def __init__(self, _io=None, _parent=None, _root=None, _is_le=None):
            super(Open64Feedback.Invoke, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self._is_le = _is_le
            self._debug = collections.defaultdict(dict)

        def _read(self):
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/invoke")
            elif self._is_le == True:
                self._read_le()
            elif self._is_le == False:
                self._read_be()
            self._dirty = False

        def _read_le(self):
            self._debug['invoke']['start'] = self._io.pos()
            self.invoke = Open64Feedback.Freq(self._io, self, self._root)
            self.invoke._read()
            self._debug['invoke']['end'] = self._io.pos()
            self._dirty = False

        def _read_be(self):
            self._debug['invoke']['start'] = self._io.pos()
            self.invoke = Open64Feedback.Freq(self._io, self, self._root)
            self.invoke._read()
            self._debug['invoke']['end'] = self._io.pos()
            self._dirty = False


        def _fetch_instances(self):
            pass
            self.invoke._fetch_instances()


        def _write__seq(self, io=None):
            super(Open64Feedback.Invoke, self)._write__seq(io)
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/invoke")
            elif self._is_le == True:
                self._write__seq_le()
            elif self._is_le == False:
                self._write__seq_be()


        def _write__seq_le(self):
            self.invoke._write__seq(self._io)


        def _write__seq_be(self):
            self.invoke._write__seq(self._io)


        def _check(self):
            if self.invoke._root != self._root:
                raise kaitaistruct.ConsistencyError(u"invoke", self._root, self.invoke._root)
            if self.invoke._parent != self:
                raise kaitaistruct.ConsistencyError(u"invoke", self, self.invoke._parent)
            self._dirty = False


    class Loop(ReadWriteKaitaiStruct):
        """A structured loop.
        
        .. seealso::
           open64 7e934651, fb_info.h - https://github.com/open64-compiler/open64/blob/7e934651214049860141269bbadb457056745d51/osprey/common/com/fb_info.h
        """
        SEQ_FIELDS = ["zero", "positive", "out", "back", "exit", "iterate"]
        def __init__(self, _io=None, _parent=None, _root=None, _is_le=None):
            super(Open64Feedback.Loop, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self._is_le = _is_le
            self._debug = collections.defaultdict(dict)

        def _read(self):
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/loop")
            elif self._is_le == True:
                self._read_le()
            elif self._is_le == False:
                self._read_be()
            self._dirty = False

        def _read_le(self):
            self._debug['zero']['start'] = self._io.pos()
            self.zero = Open64Feedback.Freq(self._io, self, self._root)
            self.zero._read()
            self._debug['zero']['end'] = self._io.pos()
            self._debug['positive']['start'] = self._io.pos()
            self.positive = Open64Feedback.Freq(self._io, self, self._root)
            self.positive._read()
            self._debug['positive']['end'] = self._io.pos()
            self._debug['out']['start'] = self._io.pos()
            self.out = Open64Feedback.Freq(self._io, self, self._root)
            self.out._read()
            self._debug['out']['end'] = self._io.pos()
            self._debug['back']['start'] = self._io.pos()
            self.back = Open64Feedback.Freq(self._io, self, self._root)
            self.back._read()
            self._debug['back']['end'] = self._io.pos()
            self._debug['exit']['start'] = self._io.pos()
            self.exit = Open64Feedback.Freq(self._io, self, self._root)
            self.exit._read()
            self._debug['exit']['end'] = self._io.pos()
            self._debug['iterate']['start'] = self._io.pos()
            self.iterate = Open64Feedback.Freq(self._io, self, self._root)
            self.iterate._read()
            self._debug['iterate']['end'] = self._io.pos()
            self._dirty = False

        def _read_be(self):
            self._debug['zero']['start'] = self._io.pos()
            self.zero = Open64Feedback.Freq(self._io, self, self._root)
            self.zero._read()
            self._debug['zero']['end'] = self._io.pos()
            self._debug['positive']['start'] = self._io.pos()
            self.positive = Open64Feedback.Freq(self._io, self, self._root)
            self.positive._read()
            self._debug['positive']['end'] = self._io.pos()
            self._debug['out']['start'] = self._io.pos()
            self.out = Open64Feedback.Freq(self._io, self, self._root)
            self.out._read()
            self._debug['out']['end'] = self._io.pos()
            self._debug['back']['start'] = self._io.pos()
            self.back = Open64Feedback.Freq(self._io, self, self._root)
            self.back._read()
            self._debug['back']['end'] = self._io.pos()
            self._debug['exit']['start'] = self._io.pos()
            self.exit = Open64Feedback.Freq(self._io, self, self._root)
            self.exit._read()
            self._debug['exit']['end'] = self._io.pos()
            self._debug['iterate']['start'] = self._io.pos()
            self.iterate = Open64Feedback.Freq(self._io, self, self._root)
            self.iterate._read()
            self._debug['iterate']['end'] = self._io.pos()
            self._dirty = False


        def _fetch_instances(self):
            pass
            self.zero._fetch_instances()
            self.positive._fetch_instances()
            self.out._fetch_instances()
            self.back._fetch_instances()
            self.exit._fetch_instances()
            self.iterate._fetch_instances()


        def _write__seq(self, io=None):
            super(Open64Feedback.Loop, self)._write__seq(io)
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/loop")
            elif self._is_le == True:
                self._write__seq_le()
            elif self._is_le == False:
                self._write__seq_be()


        def _write__seq_le(self):
            self.zero._write__seq(self._io)
            self.positive._write__seq(self._io)
            self.out._write__seq(self._io)
            self.back._write__seq(self._io)
            self.exit._write__seq(self._io)
            self.iterate._write__seq(self._io)


        def _write__seq_be(self):
            self.zero._write__seq(self._io)
            self.positive._write__seq(self._io)
            self.out._write__seq(self._io)
            self.back._write__seq(self._io)
            self.exit._write__seq(self._io)
            self.iterate._write__seq(self._io)


        def _check(self):
            if self.zero._root != self._root:
                raise kaitaistruct.ConsistencyError(u"zero", self._root, self.zero._root)
            if self.zero._parent != self:
                raise kaitaistruct.ConsistencyError(u"zero", self, self.zero._parent)
            if self.positive._root != self._root:
                raise kaitaistruct.ConsistencyError(u"positive", self._root, self.positive._root)
            if self.positive._parent != self:
                raise kaitaistruct.ConsistencyError(u"positive", self, self.positive._parent)
            if self.out._root != self._root:
                raise kaitaistruct.ConsistencyError(u"out", self._root, self.out._root)
            if self.out._parent != self:
                raise kaitaistruct.ConsistencyError(u"out", self, self.out._parent)
            if self.back._root != self._root:
                raise kaitaistruct.ConsistencyError(u"back", self._root, self.back._root)
            if self.back._parent != self:
                raise kaitaistruct.ConsistencyError(u"back", self, self.back._parent)
            if self.exit._root != self._root:
                raise kaitaistruct.ConsistencyError(u"exit", self._root, self.exit._root)
            if self.exit._parent != self:
                raise kaitaistruct.ConsistencyError(u"exit", self, self.exit._parent)
            if self.iterate._root != self._root:
                raise kaitaistruct.ConsistencyError(u"iterate", self._root, self.iterate._root)
            if self.iterate._parent != self:
                raise kaitaistruct.ConsistencyError(u"iterate", self, self.iterate._parent)
            self._dirty = False


    class PuHeader(ReadWriteKaitaiStruct):
        """One function, and where its tables lie. Their offsets count from `base`.
        
        .. seealso::
           open64 7e934651, profile_com.h - https://github.com/open64-compiler/open64/blob/7e934651214049860141269bbadb457056745d51/osprey/common/com/profile_com.h
        """
        SEQ_FIELDS = ["checksum", "num_nodes", "address", "ofs_name", "ofs_data", "ofs_invokes", "num_invokes", "ofs_branches", "num_branches", "ofs_switches", "ofs_switch_lengths", "num_switches", "ofs_compgotos", "ofs_compgoto_lengths", "num_compgotos", "ofs_loops", "num_loops", "ofs_short_circuits", "num_short_circuits", "ofs_calls", "num_calls", "ofs_values", "num_values", "ofs_value_fp_bins", "num_value_fp_bins", "ofs_icalls", "num_icalls", "handle", "ofs_edges", "num_edges", "num_cg_values", "instr_exec_count", "ofs_values_nokey", "marker_444", "marker_666", "num_caches", "ofs_caches", "num_strides", "ofs_strides", "reserved"]
        def __init__(self, _io=None, _parent=None, _root=None, _is_le=None):
            super(Open64Feedback.PuHeader, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self._is_le = _is_le
            self._debug = collections.defaultdict(dict)
            self._should_write_branches = False
            self.branches__enabled = True
            self._should_write_caches = False
            self.caches__enabled = True
            self._should_write_calls = False
            self.calls__enabled = True
            self._should_write_cg_values = False
            self.cg_values__enabled = True
            self._should_write_compgoto_lengths = False
            self.compgoto_lengths__enabled = True
            self._should_write_compgotos = False
            self.compgotos__enabled = True
            self._should_write_edges = False
            self.edges__enabled = True
            self._should_write_icalls = False
            self.icalls__enabled = True
            self._should_write_invokes = False
            self.invokes__enabled = True
            self._should_write_loops = False
            self.loops__enabled = True
            self._should_write_name = False
            self.name__enabled = True
            self._should_write_short_circuits = False
            self.short_circuits__enabled = True
            self._should_write_strides = False
            self.strides__enabled = True
            self._should_write_switch_lengths = False
            self.switch_lengths__enabled = True
            self._should_write_switches = False
            self.switches__enabled = True
            self._should_write_value_fp_bins = False
            self.value_fp_bins__enabled = True
            self._should_write_values = False
            self.values__enabled = True

        def _read(self):
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/pu_header")
            elif self._is_le == True:
                self._read_le()
            elif self._is_le == False:
                self._read_be()
            self._dirty = False

        def _read_le(self):
            self._debug['checksum']['start'] = self._io.pos()
            self.checksum = self._io.read_s4le()
            self._debug['checksum']['end'] = self._io.pos()
            self._debug['num_nodes']['start'] = self._io.pos()
            self.num_nodes = self._io.read_s4le()
            self._debug['num_nodes']['end'] = self._io.pos()
            self._debug['address']['start'] = self._io.pos()
            _on = self._root.is_sl
            if _on == False:
                pass
                self.address = self._io.read_u8le()
            elif _on == True:
                pass
                self.address = self._io.read_u4le()
            self._debug['address']['end'] = self._io.pos()
            self._debug['ofs_name']['start'] = self._io.pos()
            self.ofs_name = self._io.read_u4le()
            self._debug['ofs_name']['end'] = self._io.pos()
            self._debug['ofs_data']['start'] = self._io.pos()
            self.ofs_data = self._io.read_u4le()
            self._debug['ofs_data']['end'] = self._io.pos()
            self._debug['ofs_invokes']['start'] = self._io.pos()
            self.ofs_invokes = self._io.read_u4le()
            self._debug['ofs_invokes']['end'] = self._io.pos()
            self._debug['num_invokes']['start'] = self._io.pos()
            self.num_invokes = self._io.read_u4le()
            self._debug['num_invokes']['end'] = self._io.pos()
            self._debug['ofs_branches']['start'] = self._io.pos()
            self.ofs_branches = self._io.read_u4le()
            self._debug['ofs_branches']['end'] = self._io.pos()
            self._debug['num_branches']['start'] = self._io.pos()
            self.num_branches = self._io.read_u4le()
            self._debug['num_branches']['end'] = self._io.pos()
            self._debug['ofs_switches']['start'] = self._io.pos()
            self.ofs_switches = self._io.read_u4le()
            self._debug['ofs_switches']['end'] = self._io.pos()
            self._debug['ofs_switch_lengths']['start'] = self._io.pos()
            self.ofs_switch_lengths = self._io.read_u4le()
            self._debug['ofs_switch_lengths']['end'] = self._io.pos()
            self._debug['num_switches']['start'] = self._io.pos()
            self.num_switches = self._io.read_u4le()
            self._debug['num_switches']['end'] = self._io.pos()
            self._debug['ofs_compgotos']['start'] = self._io.pos()
            self.ofs_compgotos = self._io.read_u4le()
            self._debug['ofs_compgotos']['end'] = self._io.pos()
            self._debug['ofs_compgoto_lengths']['start'] = self._io.pos()
            self.ofs_compgoto_lengths = self._io.read_u4le()
            self._debug['ofs_compgoto_lengths']['end'] = self._io.pos()
            self._debug['num_compgotos']['start'] = self._io.pos()
            self.num_compgotos = self._io.read_u4le()
            self._debug['num_compgotos']['end'] = self._io.pos()
            self._debug['ofs_loops']['start'] = self._io.pos()
            self.ofs_loops = self._io.read_u4le()
            self._debug['ofs_loops']['end'] = self._io.pos()
            self._debug['num_loops']['start'] = self._io.pos()
            self.num_loops = self._io.read_u4le()
            self._debug['num_loops']['end'] = self._io.pos()
            self._debug['ofs_short_circuits']['start'] = self._io.pos()
            self.ofs_short_circuits = self._io.read_u4le()
            self._debug['ofs_short_circuits']['end'] = self._io.pos()
            self._debug['num_short_circuits']['start'] = self._io.pos()
            self.num_short_circuits = self._io.read_u4le()
            self._debug['num_short_circuits']['end'] = self._io.pos()
            self._debug['ofs_calls']['start'] = self._io.pos()
            self.ofs_calls = self._io.read_u4le()
            self._debug['ofs_calls']['end'] = self._io.pos()
            self._debug['num_calls']['start'] = self._io.pos()
            self.num_calls = self._io.read_u4le()
            self._debug['num_calls']['end'] = self._io.pos()
            if self._root.layout != Open64Feedback.Layouts.nokey:
                pass
                self._debug['ofs_values']['start'] = self._io.pos()
                self.ofs_values = self._io.read_u4le()
                self._debug['ofs_values']['end'] = self._io.pos()

            if self._root.layout != Open64Feedback.Layouts.nokey:
                pass
                self._debug['num_values']['start'] = self._io.pos()
                self.num_values = self._io.read_u4le()
                self._debug['num_values']['end'] = self._io.pos()

            if self._root.layout != Open64Feedback.Layouts.nokey:
                pass
                self._debug['ofs_value_fp_bins']['start'] = self._io.pos()
                self.ofs_value_fp_bins = self._io.read_u4le()
                self._debug['ofs_value_fp_bins']['end'] = self._io.pos()

            if self._root.layout != Open64Feedback.Layouts.nokey:
                pass
                self._debug['num_value_fp_bins']['start'] = self._io.pos()
                self.num_value_fp_bins = self._io.read_u4le()
                self._debug['num_value_fp_bins']['end'] = self._io.pos()

            self._debug['ofs_icalls']['start'] = self._io.pos()
            self.ofs_icalls = self._io.read_u4le()
            self._debug['ofs_icalls']['end'] = self._io.pos()
            self._debug['num_icalls']['start'] = self._io.pos()
            self.num_icalls = self._io.read_u4le()
            self._debug['num_icalls']['end'] = self._io.pos()
            self._debug['handle']['start'] = self._io.pos()
            self.handle = self._io.read_u4le()
            self._debug['handle']['end'] = self._io.pos()
            self._debug['ofs_edges']['start'] = self._io.pos()
            self.ofs_edges = self._io.read_u4le()
            self._debug['ofs_edges']['end'] = self._io.pos()
            self._debug['num_edges']['start'] = self._io.pos()
            self.num_edges = self._io.read_u4le()
            self._debug['num_edges']['end'] = self._io.pos()
            self._debug['num_cg_values']['start'] = self._io.pos()
            self.num_cg_values = self._io.read_u4le()
            self._debug['num_cg_values']['end'] = self._io.pos()
            self._debug['instr_exec_count']['start'] = self._io.pos()
            self.instr_exec_count = self._io.read_u4le()
            self._debug['instr_exec_count']['end'] = self._io.pos()
            if self._root.layout == Open64Feedback.Layouts.nokey:
                pass
                self._debug['ofs_values_nokey']['start'] = self._io.pos()
                self.ofs_values_nokey = self._io.read_u4le()
                self._debug['ofs_values_nokey']['end'] = self._io.pos()

            if  ((self._root.layout == Open64Feedback.Layouts.key) or (self._root.is_sl)) :
                pass
                self._debug['marker_444']['start'] = self._io.pos()
                self.marker_444 = self._io.read_u4le()
                self._debug['marker_444']['end'] = self._io.pos()

            if  ((self._root.layout == Open64Feedback.Layouts.key) or (self._root.is_sl)) :
                pass
                self._debug['marker_666']['start'] = self._io.pos()
                self.marker_666 = self._io.read_u4le()
                self._debug['marker_666']['end'] = self._io.pos()

            if self._root.layout == Open64Feedback.Layouts.loongson:
                pass
                self._debug['num_caches']['start'] = self._io.pos()
                self.num_caches = self._io.read_u4le()
                self._debug['num_caches']['end'] = self._io.pos()

            if self._root.layout == Open64Feedback.Layouts.loongson:
                pass
                self._debug['ofs_caches']['start'] = self._io.pos()
                self.ofs_caches = self._io.read_u4le()
                self._debug['ofs_caches']['end'] = self._io.pos()

            self._debug['num_strides']['start'] = self._io.pos()
            self.num_strides = self._io.read_u4le()
            self._debug['num_strides']['end'] = self._io.pos()
            self._debug['ofs_strides']['start'] = self._io.pos()
            self.ofs_strides = self._io.read_u4le()
            self._debug['ofs_strides']['end'] = self._io.pos()
            if self._root.layout != Open64Feedback.Layouts.nokey:
                pass
                self._debug['reserved']['start'] = self._io.pos()
                self.reserved = self._io.read_u4le()
                self._debug['reserved']['end'] = self._io.pos()

            self._dirty = False

        def _read_be(self):
            self._debug['checksum']['start'] = self._io.pos()
            self.checksum = self._io.read_s4be()
            self._debug['checksum']['end'] = self._io.pos()
            self._debug['num_nodes']['start'] = self._io.pos()
            self.num_nodes = self._io.read_s4be()
            self._debug['num_nodes']['end'] = self._io.pos()
            self._debug['address']['start'] = self._io.pos()
            _on = self._root.is_sl
            if _on == False:
                pass
                self.address = self._io.read_u8be()
            elif _on == True:
                pass
                self.address = self._io.read_u4be()
            self._debug['address']['end'] = self._io.pos()
            self._debug['ofs_name']['start'] = self._io.pos()
            self.ofs_name = self._io.read_u4be()
            self._debug['ofs_name']['end'] = self._io.pos()
            self._debug['ofs_data']['start'] = self._io.pos()
            self.ofs_data = self._io.read_u4be()
            self._debug['ofs_data']['end'] = self._io.pos()
            self._debug['ofs_invokes']['start'] = self._io.pos()
            self.ofs_invokes = self._io.read_u4be()
            self._debug['ofs_invokes']['end'] = self._io.pos()
            self._debug['num_invokes']['start'] = self._io.pos()
            self.num_invokes = self._io.read_u4be()
            self._debug['num_invokes']['end'] = self._io.pos()
            self._debug['ofs_branches']['start'] = self._io.pos()
            self.ofs_branches = self._io.read_u4be()
            self._debug['ofs_branches']['end'] = self._io.pos()
            self._debug['num_branches']['start'] = self._io.pos()
            self.num_branches = self._io.read_u4be()
            self._debug['num_branches']['end'] = self._io.pos()
            self._debug['ofs_switches']['start'] = self._io.pos()
            self.ofs_switches = self._io.read_u4be()
            self._debug['ofs_switches']['end'] = self._io.pos()
            self._debug['ofs_switch_lengths']['start'] = self._io.pos()
            self.ofs_switch_lengths = self._io.read_u4be()
            self._debug['ofs_switch_lengths']['end'] = self._io.pos()
            self._debug['num_switches']['start'] = self._io.pos()
            self.num_switches = self._io.read_u4be()
            self._debug['num_switches']['end'] = self._io.pos()
            self._debug['ofs_compgotos']['start'] = self._io.pos()
            self.ofs_compgotos = self._io.read_u4be()
            self._debug['ofs_compgotos']['end'] = self._io.pos()
            self._debug['ofs_compgoto_lengths']['start'] = self._io.pos()
            self.ofs_compgoto_lengths = self._io.read_u4be()
            self._debug['ofs_compgoto_lengths']['end'] = self._io.pos()
            self._debug['num_compgotos']['start'] = self._io.pos()
            self.num_compgotos = self._io.read_u4be()
            self._debug['num_compgotos']['end'] = self._io.pos()
            self._debug['ofs_loops']['start'] = self._io.pos()
            self.ofs_loops = self._io.read_u4be()
            self._debug['ofs_loops']['end'] = self._io.pos()
            self._debug['num_loops']['start'] = self._io.pos()
            self.num_loops = self._io.read_u4be()
            self._debug['num_loops']['end'] = self._io.pos()
            self._debug['ofs_short_circuits']['start'] = self._io.pos()
            self.ofs_short_circuits = self._io.read_u4be()
            self._debug['ofs_short_circuits']['end'] = self._io.pos()
            self._debug['num_short_circuits']['start'] = self._io.pos()
            self.num_short_circuits = self._io.read_u4be()
            self._debug['num_short_circuits']['end'] = self._io.pos()
            self._debug['ofs_calls']['start'] = self._io.pos()
            self.ofs_calls = self._io.read_u4be()
            self._debug['ofs_calls']['end'] = self._io.pos()
            self._debug['num_calls']['start'] = self._io.pos()
            self.num_calls = self._io.read_u4be()
            self._debug['num_calls']['end'] = self._io.pos()
            if self._root.layout != Open64Feedback.Layouts.nokey:
                pass
                self._debug['ofs_values']['start'] = self._io.pos()
                self.ofs_values = self._io.read_u4be()
                self._debug['ofs_values']['end'] = self._io.pos()

            if self._root.layout != Open64Feedback.Layouts.nokey:
                pass
                self._debug['num_values']['start'] = self._io.pos()
                self.num_values = self._io.read_u4be()
                self._debug['num_values']['end'] = self._io.pos()

            if self._root.layout != Open64Feedback.Layouts.nokey:
                pass
                self._debug['ofs_value_fp_bins']['start'] = self._io.pos()
                self.ofs_value_fp_bins = self._io.read_u4be()
                self._debug['ofs_value_fp_bins']['end'] = self._io.pos()

            if self._root.layout != Open64Feedback.Layouts.nokey:
                pass
                self._debug['num_value_fp_bins']['start'] = self._io.pos()
                self.num_value_fp_bins = self._io.read_u4be()
                self._debug['num_value_fp_bins']['end'] = self._io.pos()

            self._debug['ofs_icalls']['start'] = self._io.pos()
            self.ofs_icalls = self._io.read_u4be()
            self._debug['ofs_icalls']['end'] = self._io.pos()
            self._debug['num_icalls']['start'] = self._io.pos()
            self.num_icalls = self._io.read_u4be()
            self._debug['num_icalls']['end'] = self._io.pos()
            self._debug['handle']['start'] = self._io.pos()
            self.handle = self._io.read_u4be()
            self._debug['handle']['end'] = self._io.pos()
            self._debug['ofs_edges']['start'] = self._io.pos()
            self.ofs_edges = self._io.read_u4be()
            self._debug['ofs_edges']['end'] = self._io.pos()
            self._debug['num_edges']['start'] = self._io.pos()
            self.num_edges = self._io.read_u4be()
            self._debug['num_edges']['end'] = self._io.pos()
            self._debug['num_cg_values']['start'] = self._io.pos()
            self.num_cg_values = self._io.read_u4be()
            self._debug['num_cg_values']['end'] = self._io.pos()
            self._debug['instr_exec_count']['start'] = self._io.pos()
            self.instr_exec_count = self._io.read_u4be()
            self._debug['instr_exec_count']['end'] = self._io.pos()
            if self._root.layout == Open64Feedback.Layouts.nokey:
                pass
                self._debug['ofs_values_nokey']['start'] = self._io.pos()
                self.ofs_values_nokey = self._io.read_u4be()
                self._debug['ofs_values_nokey']['end'] = self._io.pos()

            if  ((self._root.layout == Open64Feedback.Layouts.key) or (self._root.is_sl)) :
                pass
                self._debug['marker_444']['start'] = self._io.pos()
                self.marker_444 = self._io.read_u4be()
                self._debug['marker_444']['end'] = self._io.pos()

            if  ((self._root.layout == Open64Feedback.Layouts.key) or (self._root.is_sl)) :
                pass
                self._debug['marker_666']['start'] = self._io.pos()
                self.marker_666 = self._io.read_u4be()
                self._debug['marker_666']['end'] = self._io.pos()

            if self._root.layout == Open64Feedback.Layouts.loongson:
                pass
                self._debug['num_caches']['start'] = self._io.pos()
                self.num_caches = self._io.read_u4be()
                self._debug['num_caches']['end'] = self._io.pos()

            if self._root.layout == Open64Feedback.Layouts.loongson:
                pass
                self._debug['ofs_caches']['start'] = self._io.pos()
                self.ofs_caches = self._io.read_u4be()
                self._debug['ofs_caches']['end'] = self._io.pos()

            self._debug['num_strides']['start'] = self._io.pos()
            self.num_strides = self._io.read_u4be()
            self._debug['num_strides']['end'] = self._io.pos()
            self._debug['ofs_strides']['start'] = self._io.pos()
            self.ofs_strides = self._io.read_u4be()
            self._debug['ofs_strides']['end'] = self._io.pos()
            if self._root.layout != Open64Feedback.Layouts.nokey:
                pass
                self._debug['reserved']['start'] = self._io.pos()
                self.reserved = self._io.read_u4be()
                self._debug['reserved']['end'] = self._io.pos()

            self._dirty = False


        def _fetch_instances(self):
            pass
            _on = self._root.is_sl
            if _on == False:
                pass
            elif _on == True:
                pass
            if self._root.layout != Open64Feedback.Layouts.nokey:
                pass

            if self._root.layout != Open64Feedback.Layouts.nokey:
                pass

            if self._root.layout != Open64Feedback.Layouts.nokey:
                pass

            if self._root.layout != Open64Feedback.Layouts.nokey:
                pass

            if self._root.layout == Open64Feedback.Layouts.nokey:
                pass

            if  ((self._root.layout == Open64Feedback.Layouts.key) or (self._root.is_sl)) :
                pass

            if  ((self._root.layout == Open64Feedback.Layouts.key) or (self._root.is_sl)) :
                pass

            if self._root.layout == Open64Feedback.Layouts.loongson:
                pass

            if self._root.layout == Open64Feedback.Layouts.loongson:
                pass

            if self._root.layout != Open64Feedback.Layouts.nokey:
                pass

            _ = self.branches
            if hasattr(self, '_m_branches'):
                pass
                for i in range(len(self._m_branches)):
                    pass
                    self._m_branches[i]._fetch_instances()


            _ = self.caches
            if hasattr(self, '_m_caches'):
                pass
                for i in range(len(self._m_caches)):
                    pass
                    self._m_caches[i]._fetch_instances()


            _ = self.calls
            if hasattr(self, '_m_calls'):
                pass
                for i in range(len(self._m_calls)):
                    pass
                    self._m_calls[i]._fetch_instances()


            _ = self.cg_values
            if hasattr(self, '_m_cg_values'):
                pass
                for i in range(len(self._m_cg_values)):
                    pass
                    self._m_cg_values[i]._fetch_instances()


            _ = self.compgoto_lengths
            if hasattr(self, '_m_compgoto_lengths'):
                pass
                for i in range(len(self._m_compgoto_lengths)):
                    pass
                    self._m_compgoto_lengths[i]._fetch_instances()


            _ = self.compgotos
            if hasattr(self, '_m_compgotos'):
                pass
                for i in range(len(self._m_compgotos)):
                    pass
                    self._m_compgotos[i]._fetch_instances()


            _ = self.edges
            if hasattr(self, '_m_edges'):
                pass
                for i in range(len(self._m_edges)):
                    pass
                    self._m_edges[i]._fetch_instances()


            _ = self.icalls
            if hasattr(self, '_m_icalls'):
                pass
                for i in range(len(self._m_icalls)):
                    pass
                    self._m_icalls[i]._fetch_instances()


            _ = self.invokes
            if hasattr(self, '_m_invokes'):
                pass
                for i in range(len(self._m_invokes)):
                    pass
                    self._m_invokes[i]._fetch_instances()


            _ = self.loops
            if hasattr(self, '_m_loops'):
                pass
                for i in range(len(self._m_loops)):
                    pass
                    self._m_loops[i]._fetch_instances()


            _ = self.name
            if hasattr(self, '_m_name'):
                pass

            _ = self.short_circuits
            if hasattr(self, '_m_short_circuits'):
                pass
                for i in range(len(self._m_short_circuits)):
                    pass
                    self._m_short_circuits[i]._fetch_instances()


            _ = self.strides
            if hasattr(self, '_m_strides'):
                pass
                for i in range(len(self._m_strides)):
                    pass
                    self._m_strides[i]._fetch_instances()


            _ = self.switch_lengths
            if hasattr(self, '_m_switch_lengths'):
                pass
                for i in range(len(self._m_switch_lengths)):
                    pass
                    self._m_switch_lengths[i]._fetch_instances()


            _ = self.switches
            if hasattr(self, '_m_switches'):
                pass
                for i in range(len(self._m_switches)):
                    pass
                    self._m_switches[i]._fetch_instances()


            _ = self.value_fp_bins
            if hasattr(self, '_m_value_fp_bins'):
                pass
                for i in range(len(self._m_value_fp_bins)):
                    pass
                    self._m_value_fp_bins[i]._fetch_instances()


            _ = self.values
            if hasattr(self, '_m_values'):
                pass
                for i in range(len(self._m_values)):
                    pass
                    self._m_values[i]._fetch_instances()




        def _write__seq(self, io=None):
            super(Open64Feedback.PuHeader, self)._write__seq(io)
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/pu_header")
            elif self._is_le == True:
                self._write__seq_le()
            elif self._is_le == False:
                self._write__seq_be()


        def _write__seq_le(self):
            self._should_write_branches = self.branches__enabled
            self._should_write_caches = self.caches__enabled
            self._should_write_calls = self.calls__enabled
            self._should_write_cg_values = self.cg_values__enabled
            self._should_write_compgoto_lengths = self.compgoto_lengths__enabled
            self._should_write_compgotos = self.compgotos__enabled
            self._should_write_edges = self.edges__enabled
            self._should_write_icalls = self.icalls__enabled
            self._should_write_invokes = self.invokes__enabled
            self._should_write_loops = self.loops__enabled
            self._should_write_name = self.name__enabled
            self._should_write_short_circuits = self.short_circuits__enabled
            self._should_write_strides = self.strides__enabled
            self._should_write_switch_lengths = self.switch_lengths__enabled
            self._should_write_switches = self.switches__enabled
            self._should_write_value_fp_bins = self.value_fp_bins__enabled
            self._should_write_values = self.values__enabled
            self._io.write_s4le(self.checksum)
            self._io.write_s4le(self.num_nodes)
            _on = self._root.is_sl
            if _on == False:
                pass
                self._io.write_u8le(self.address)
            elif _on == True:
                pass
                self._io.write_u4le(self.address)
            self._io.write_u4le(self.ofs_name)
            self._io.write_u4le(self.ofs_data)
            self._io.write_u4le(self.ofs_invokes)
            self._io.write_u4le(self.num_invokes)
            self._io.write_u4le(self.ofs_branches)
            self._io.write_u4le(self.num_branches)
            self._io.write_u4le(self.ofs_switches)
            self._io.write_u4le(self.ofs_switch_lengths)
            self._io.write_u4le(self.num_switches)
            self._io.write_u4le(self.ofs_compgotos)
            self._io.write_u4le(self.ofs_compgoto_lengths)
            self._io.write_u4le(self.num_compgotos)
            self._io.write_u4le(self.ofs_loops)
            self._io.write_u4le(self.num_loops)
            self._io.write_u4le(self.ofs_short_circuits)
            self._io.write_u4le(self.num_short_circuits)
            self._io.write_u4le(self.ofs_calls)
            self._io.write_u4le(self.num_calls)
            if self._root.layout != Open64Feedback.Layouts.nokey:
                pass
                self._io.write_u4le(self.ofs_values)

            if self._root.layout != Open64Feedback.Layouts.nokey:
                pass
                self._io.write_u4le(self.num_values)

            if self._root.layout != Open64Feedback.Layouts.nokey:
                pass
                self._io.write_u4le(self.ofs_value_fp_bins)

            if self._root.layout != Open64Feedback.Layouts.nokey:
                pass
                self._io.write_u4le(self.num_value_fp_bins)

            self._io.write_u4le(self.ofs_icalls)
            self._io.write_u4le(self.num_icalls)
            self._io.write_u4le(self.handle)
            self._io.write_u4le(self.ofs_edges)
            self._io.write_u4le(self.num_edges)
            self._io.write_u4le(self.num_cg_values)
            self._io.write_u4le(self.instr_exec_count)
            if self._root.layout == Open64Feedback.Layouts.nokey:
                pass
                self._io.write_u4le(self.ofs_values_nokey)

            if  ((self._root.layout == Open64Feedback.Layouts.key) or (self._root.is_sl)) :
                pass
                self._io.write_u4le(self.marker_444)

            if  ((self._root.layout == Open64Feedback.Layouts.key) or (self._root.is_sl)) :
                pass
                self._io.write_u4le(self.marker_666)

            if self._root.layout == Open64Feedback.Layouts.loongson:
                pass
                self._io.write_u4le(self.num_caches)

            if self._root.layout == Open64Feedback.Layouts.loongson:
                pass
                self._io.write_u4le(self.ofs_caches)

            self._io.write_u4le(self.num_strides)
            self._io.write_u4le(self.ofs_strides)
            if self._root.layout != Open64Feedback.Layouts.nokey:
                pass
                self._io.write_u4le(self.reserved)



        def _write__seq_be(self):
            self._should_write_branches = self.branches__enabled
            self._should_write_caches = self.caches__enabled
            self._should_write_calls = self.calls__enabled
            self._should_write_cg_values = self.cg_values__enabled
            self._should_write_compgoto_lengths = self.compgoto_lengths__enabled
            self._should_write_compgotos = self.compgotos__enabled
            self._should_write_edges = self.edges__enabled
            self._should_write_icalls = self.icalls__enabled
            self._should_write_invokes = self.invokes__enabled
            self._should_write_loops = self.loops__enabled
            self._should_write_name = self.name__enabled
            self._should_write_short_circuits = self.short_circuits__enabled
            self._should_write_strides = self.strides__enabled
            self._should_write_switch_lengths = self.switch_lengths__enabled
            self._should_write_switches = self.switches__enabled
            self._should_write_value_fp_bins = self.value_fp_bins__enabled
            self._should_write_values = self.values__enabled
            self._io.write_s4be(self.checksum)
            self._io.write_s4be(self.num_nodes)
            _on = self._root.is_sl
            if _on == False:
                pass
                self._io.write_u8be(self.address)
            elif _on == True:
                pass
                self._io.write_u4be(self.address)
            self._io.write_u4be(self.ofs_name)
            self._io.write_u4be(self.ofs_data)
            self._io.write_u4be(self.ofs_invokes)
            self._io.write_u4be(self.num_invokes)
            self._io.write_u4be(self.ofs_branches)
            self._io.write_u4be(self.num_branches)
            self._io.write_u4be(self.ofs_switches)
            self._io.write_u4be(self.ofs_switch_lengths)
            self._io.write_u4be(self.num_switches)
            self._io.write_u4be(self.ofs_compgotos)
            self._io.write_u4be(self.ofs_compgoto_lengths)
            self._io.write_u4be(self.num_compgotos)
            self._io.write_u4be(self.ofs_loops)
            self._io.write_u4be(self.num_loops)
            self._io.write_u4be(self.ofs_short_circuits)
            self._io.write_u4be(self.num_short_circuits)
            self._io.write_u4be(self.ofs_calls)
            self._io.write_u4be(self.num_calls)
            if self._root.layout != Open64Feedback.Layouts.nokey:
                pass
                self._io.write_u4be(self.ofs_values)

            if self._root.layout != Open64Feedback.Layouts.nokey:
                pass
                self._io.write_u4be(self.num_values)

            if self._root.layout != Open64Feedback.Layouts.nokey:
                pass
                self._io.write_u4be(self.ofs_value_fp_bins)

            if self._root.layout != Open64Feedback.Layouts.nokey:
                pass
                self._io.write_u4be(self.num_value_fp_bins)

            self._io.write_u4be(self.ofs_icalls)
            self._io.write_u4be(self.num_icalls)
            self._io.write_u4be(self.handle)
            self._io.write_u4be(self.ofs_edges)
            self._io.write_u4be(self.num_edges)
            self._io.write_u4be(self.num_cg_values)
            self._io.write_u4be(self.instr_exec_count)
            if self._root.layout == Open64Feedback.Layouts.nokey:
                pass
                self._io.write_u4be(self.ofs_values_nokey)

            if  ((self._root.layout == Open64Feedback.Layouts.key) or (self._root.is_sl)) :
                pass
                self._io.write_u4be(self.marker_444)

            if  ((self._root.layout == Open64Feedback.Layouts.key) or (self._root.is_sl)) :
                pass
                self._io.write_u4be(self.marker_666)

            if self._root.layout == Open64Feedback.Layouts.loongson:
                pass
                self._io.write_u4be(self.num_caches)

            if self._root.layout == Open64Feedback.Layouts.loongson:
                pass
                self._io.write_u4be(self.ofs_caches)

            self._io.write_u4be(self.num_strides)
            self._io.write_u4be(self.ofs_strides)
            if self._root.layout != Open64Feedback.Layouts.nokey:
                pass
                self._io.write_u4be(self.reserved)



        def _check(self):
            _on = self._root.is_sl
            if _on == False:
                pass
            elif _on == True:
                pass
            if self._root.layout != Open64Feedback.Layouts.nokey:
                pass

            if self._root.layout != Open64Feedback.Layouts.nokey:
                pass

            if self._root.layout != Open64Feedback.Layouts.nokey:
                pass

            if self._root.layout != Open64Feedback.Layouts.nokey:
                pass

            if self._root.layout == Open64Feedback.Layouts.nokey:
                pass

            if  ((self._root.layout == Open64Feedback.Layouts.key) or (self._root.is_sl)) :
                pass

            if  ((self._root.layout == Open64Feedback.Layouts.key) or (self._root.is_sl)) :
                pass

            if self._root.layout == Open64Feedback.Layouts.loongson:
                pass

            if self._root.layout == Open64Feedback.Layouts.loongson:
                pass

            if self._root.layout != Open64Feedback.Layouts.nokey:
                pass

            if self.branches__enabled:
                pass
                if  ((self._root.is_whirl) and (self.num_branches > 0)) :
                    pass
                    if len(self._m_branches) != self.num_branches:
                        raise kaitaistruct.ConsistencyError(u"branches", self.num_branches, len(self._m_branches))
                    for i in range(len(self._m_branches)):
                        pass
                        if self._m_branches[i]._root != self._root:
                            raise kaitaistruct.ConsistencyError(u"branches", self._root, self._m_branches[i]._root)
                        if self._m_branches[i]._parent != self:
                            raise kaitaistruct.ConsistencyError(u"branches", self, self._m_branches[i]._parent)



            if self.caches__enabled:
                pass
                if  (((not (self._root.is_whirl))) and (self._root.layout == Open64Feedback.Layouts.loongson) and (self.num_caches > 0)) :
                    pass
                    if len(self._m_caches) != self.num_caches:
                        raise kaitaistruct.ConsistencyError(u"caches", self.num_caches, len(self._m_caches))
                    for i in range(len(self._m_caches)):
                        pass
                        if self._m_caches[i]._root != self._root:
                            raise kaitaistruct.ConsistencyError(u"caches", self._root, self._m_caches[i]._root)
                        if self._m_caches[i]._parent != self:
                            raise kaitaistruct.ConsistencyError(u"caches", self, self._m_caches[i]._parent)



            if self.calls__enabled:
                pass
                if  ((self._root.is_whirl) and (self.num_calls > 0)) :
                    pass
                    if len(self._m_calls) != self.num_calls:
                        raise kaitaistruct.ConsistencyError(u"calls", self.num_calls, len(self._m_calls))
                    for i in range(len(self._m_calls)):
                        pass
                        if self._m_calls[i]._root != self._root:
                            raise kaitaistruct.ConsistencyError(u"calls", self._root, self._m_calls[i]._root)
                        if self._m_calls[i]._parent != self:
                            raise kaitaistruct.ConsistencyError(u"calls", self, self._m_calls[i]._parent)



            if self.cg_values__enabled:
                pass
                if  (((not (self._root.is_whirl))) and (self.num_cg_values > 0)) :
                    pass
                    if len(self._m_cg_values) != self.num_cg_values:
                        raise kaitaistruct.ConsistencyError(u"cg_values", self.num_cg_values, len(self._m_cg_values))
                    for i in range(len(self._m_cg_values)):
                        pass
                        if self._m_cg_values[i]._root != self._root:
                            raise kaitaistruct.ConsistencyError(u"cg_values", self._root, self._m_cg_values[i]._root)
                        if self._m_cg_values[i]._parent != self:
                            raise kaitaistruct.ConsistencyError(u"cg_values", self, self._m_cg_values[i]._parent)



            if self.compgoto_lengths__enabled:
                pass
                if  ((self._root.is_whirl) and (self.num_compgotos > 0)) :
                    pass
                    if len(self._m_compgoto_lengths) != self.num_compgotos:
                        raise kaitaistruct.ConsistencyError(u"compgoto_lengths", self.num_compgotos, len(self._m_compgoto_lengths))
                    for i in range(len(self._m_compgoto_lengths)):
                        pass
                        if self._m_compgoto_lengths[i]._root != self._root:
                            raise kaitaistruct.ConsistencyError(u"compgoto_lengths", self._root, self._m_compgoto_lengths[i]._root)
                        if self._m_compgoto_lengths[i]._parent != self:
                            raise kaitaistruct.ConsistencyError(u"compgoto_lengths", self, self._m_compgoto_lengths[i]._parent)



            if self.compgotos__enabled:
                pass
                if  ((self._root.is_whirl) and (self.num_compgotos > 0)) :
                    pass
                    if len(self._m_compgotos) != self.num_compgotos:
                        raise kaitaistruct.ConsistencyError(u"compgotos", self.num_compgotos, len(self._m_compgotos))
                    for i in range(len(self._m_compgotos)):
                        pass
                        if self._m_compgotos[i]._root != self._root:
                            raise kaitaistruct.ConsistencyError(u"compgotos", self._root, self._m_compgotos[i]._root)
                        if self._m_compgotos[i]._parent != self:
                            raise kaitaistruct.ConsistencyError(u"compgotos", self, self._m_compgotos[i]._parent)



            if self.edges__enabled:
                pass
                if  (((not (self._root.is_whirl))) and (self.num_edges > 0)) :
                    pass
                    if len(self._m_edges) != self.num_edges:
                        raise kaitaistruct.ConsistencyError(u"edges", self.num_edges, len(self._m_edges))
                    for i in range(len(self._m_edges)):
                        pass
                        if self._m_edges[i]._root != self._root:
                            raise kaitaistruct.ConsistencyError(u"edges", self._root, self._m_edges[i]._root)
                        if self._m_edges[i]._parent != self:
                            raise kaitaistruct.ConsistencyError(u"edges", self, self._m_edges[i]._parent)



            if self.icalls__enabled:
                pass
                if  ((self._root.is_whirl) and (self.num_icalls > 0)) :
                    pass
                    if len(self._m_icalls) != self.num_icalls:
                        raise kaitaistruct.ConsistencyError(u"icalls", self.num_icalls, len(self._m_icalls))
                    for i in range(len(self._m_icalls)):
                        pass
                        if self._m_icalls[i]._root != self._root:
                            raise kaitaistruct.ConsistencyError(u"icalls", self._root, self._m_icalls[i]._root)
                        if self._m_icalls[i]._parent != self:
                            raise kaitaistruct.ConsistencyError(u"icalls", self, self._m_icalls[i]._parent)



            if self.invokes__enabled:
                pass
                if  ((self._root.is_whirl) and (self.num_invokes > 0)) :
                    pass
                    if len(self._m_invokes) != self.num_invokes:
                        raise kaitaistruct.ConsistencyError(u"invokes", self.num_invokes, len(self._m_invokes))
                    for i in range(len(self._m_invokes)):
                        pass
                        if self._m_invokes[i]._root != self._root:
                            raise kaitaistruct.ConsistencyError(u"invokes", self._root, self._m_invokes[i]._root)
                        if self._m_invokes[i]._parent != self:
                            raise kaitaistruct.ConsistencyError(u"invokes", self, self._m_invokes[i]._parent)



            if self.loops__enabled:
                pass
                if  ((self._root.is_whirl) and (self.num_loops > 0)) :
                    pass
                    if len(self._m_loops) != self.num_loops:
                        raise kaitaistruct.ConsistencyError(u"loops", self.num_loops, len(self._m_loops))
                    for i in range(len(self._m_loops)):
                        pass
                        if self._m_loops[i]._root != self._root:
                            raise kaitaistruct.ConsistencyError(u"loops", self._root, self._m_loops[i]._root)
                        if self._m_loops[i]._parent != self:
                            raise kaitaistruct.ConsistencyError(u"loops", self, self._m_loops[i]._parent)



            if self.name__enabled:
                pass
                if KaitaiStream.byte_array_index_of(self._m_name, 0) != -1:
                    raise kaitaistruct.ConsistencyError(u"name", -1, KaitaiStream.byte_array_index_of(self._m_name, 0))

            if self.short_circuits__enabled:
                pass
                if  ((self._root.is_whirl) and (self.num_short_circuits > 0)) :
                    pass
                    if len(self._m_short_circuits) != self.num_short_circuits:
                        raise kaitaistruct.ConsistencyError(u"short_circuits", self.num_short_circuits, len(self._m_short_circuits))
                    for i in range(len(self._m_short_circuits)):
                        pass
                        if self._m_short_circuits[i]._root != self._root:
                            raise kaitaistruct.ConsistencyError(u"short_circuits", self._root, self._m_short_circuits[i]._root)
                        if self._m_short_circuits[i]._parent != self:
                            raise kaitaistruct.ConsistencyError(u"short_circuits", self, self._m_short_circuits[i]._parent)



            if self.strides__enabled:
                pass
                if  (((not (self._root.is_whirl))) and (self.num_strides > 0)) :
                    pass
                    if len(self._m_strides) != self.num_strides:
                        raise kaitaistruct.ConsistencyError(u"strides", self.num_strides, len(self._m_strides))
                    for i in range(len(self._m_strides)):
                        pass
                        if self._m_strides[i]._root != self._root:
                            raise kaitaistruct.ConsistencyError(u"strides", self._root, self._m_strides[i]._root)
                        if self._m_strides[i]._parent != self:
                            raise kaitaistruct.ConsistencyError(u"strides", self, self._m_strides[i]._parent)



            if self.switch_lengths__enabled:
                pass
                if  ((self._root.is_whirl) and (self.num_switches > 0)) :
                    pass
                    if len(self._m_switch_lengths) != self.num_switches:
                        raise kaitaistruct.ConsistencyError(u"switch_lengths", self.num_switches, len(self._m_switch_lengths))
                    for i in range(len(self._m_switch_lengths)):
                        pass
                        if self._m_switch_lengths[i]._root != self._root:
                            raise kaitaistruct.ConsistencyError(u"switch_lengths", self._root, self._m_switch_lengths[i]._root)
                        if self._m_switch_lengths[i]._parent != self:
                            raise kaitaistruct.ConsistencyError(u"switch_lengths", self, self._m_switch_lengths[i]._parent)



            if self.switches__enabled:
                pass
                if  ((self._root.is_whirl) and (self.num_switches > 0)) :
                    pass
                    if len(self._m_switches) != self.num_switches:
                        raise kaitaistruct.ConsistencyError(u"switches", self.num_switches, len(self._m_switches))
                    for i in range(len(self._m_switches)):
                        pass
                        if self._m_switches[i]._root != self._root:
                            raise kaitaistruct.ConsistencyError(u"switches", self._root, self._m_switches[i]._root)
                        if self._m_switches[i]._parent != self:
                            raise kaitaistruct.ConsistencyError(u"switches", self, self._m_switches[i]._parent)



            if self.value_fp_bins__enabled:
                pass
                if  ((self._root.is_whirl) and (self._root.layout != Open64Feedback.Layouts.nokey) and (self.num_value_fp_bins > 0)) :
                    pass
                    if len(self._m_value_fp_bins) != self.num_value_fp_bins:
                        raise kaitaistruct.ConsistencyError(u"value_fp_bins", self.num_value_fp_bins, len(self._m_value_fp_bins))
                    for i in range(len(self._m_value_fp_bins)):
                        pass
                        if self._m_value_fp_bins[i]._root != self._root:
                            raise kaitaistruct.ConsistencyError(u"value_fp_bins", self._root, self._m_value_fp_bins[i]._root)
                        if self._m_value_fp_bins[i]._parent != self:
                            raise kaitaistruct.ConsistencyError(u"value_fp_bins", self, self._m_value_fp_bins[i]._parent)



            if self.values__enabled:
                pass
                if  ((self._root.is_whirl) and (self._root.layout != Open64Feedback.Layouts.nokey) and (self.num_values > 0)) :
                    pass
                    if len(self._m_values) != self.num_values:
                        raise kaitaistruct.ConsistencyError(u"values", self.num_values, len(self._m_values))
                    for i in range(len(self._m_values)):
                        pass
                        if self._m_values[i]._root != self._root:
                            raise kaitaistruct.ConsistencyError(u"values", self._root, self._m_values[i]._root)
                        if self._m_values[i]._parent != self:
                            raise kaitaistruct.ConsistencyError(u"values", self, self._m_values[i]._parent)



            self._dirty = False

        @property
        def base(self):
            """Offsets are cast to 64 bits, so that their sum wraps in no language."""
            if hasattr(self, '_m_base'):
                return self._m_base

            self._m_base = (self._root.header.ofs_profile + self.ofs_data)
            return getattr(self, '_m_base', None)

        def _invalidate_base(self):
            del self._m_base
        @property
        def branches(self):
            if self._should_write_branches:
                self._write_branches()
            if hasattr(self, '_m_branches'):
                return self._m_branches

            if not self.branches__enabled:
                return None

            if  ((self._root.is_whirl) and (self.num_branches > 0)) :
                pass
                _pos = self._io.pos()
                self._io.seek(self.base + self.ofs_branches)
                self._debug['_m_branches']['start'] = self._io.pos()
                self._debug['_m_branches']['arr'] = []
                if self._is_le:
                    self._m_branches = []
                    for i in range(self.num_branches):
                        self._debug['_m_branches']['arr'].append({'start': self._io.pos()})
                        _t__m_branches = Open64Feedback.Branch(self._io, self, self._root, self._is_le)
                        try:
                            _t__m_branches._read()
                        finally:
                            self._m_branches.append(_t__m_branches)
                        self._debug['_m_branches']['arr'][i]['end'] = self._io.pos()

                else:
                    self._m_branches = []
                    for i in range(self.num_branches):
                        self._debug['_m_branches']['arr'].append({'start': self._io.pos()})
                        _t__m_branches = Open64Feedback.Branch(self._io, self, self._root, self._is_le)
                        try:
                            _t__m_branches._read()
                        finally:
                            self._m_branches.append(_t__m_branches)
                        self._debug['_m_branches']['arr'][i]['end'] = self._io.pos()

                self._debug['_m_branches']['end'] = self._io.pos()
                self._io.seek(_pos)

            return getattr(self, '_m_branches', None)

        @branches.setter
        def branches(self, v):
            self._dirty = True
            self._m_branches = v

        def _write_branches(self):
            self._should_write_branches = False
            if  ((self._root.is_whirl) and (self.num_branches > 0)) :
                pass
                _pos = self._io.pos()
                self._io.seek(self.base + self.ofs_branches)
                if self._is_le:
                    for i in range(len(self._m_branches)):
                        pass
                        self._m_branches[i]._write__seq(self._io)

                else:
                    for i in range(len(self._m_branches)):
                        pass
                        self._m_branches[i]._write__seq(self._io)

                self._io.seek(_pos)


        @property
        def caches(self):
            if self._should_write_caches:
                self._write_caches()
            if hasattr(self, '_m_caches'):
                return self._m_caches

            if not self.caches__enabled:
                return None

            if  (((not (self._root.is_whirl))) and (self._root.layout == Open64Feedback.Layouts.loongson) and (self.num_caches > 0)) :
                pass
                _pos = self._io.pos()
                self._io.seek(self.base + self.ofs_caches)
                self._debug['_m_caches']['start'] = self._io.pos()
                self._debug['_m_caches']['arr'] = []
                if self._is_le:
                    self._m_caches = []
                    for i in range(self.num_caches):
                        self._debug['_m_caches']['arr'].append({'start': self._io.pos()})
                        _t__m_caches = Open64Feedback.Cache(self._io, self, self._root, self._is_le)
                        try:
                            _t__m_caches._read()
                        finally:
                            self._m_caches.append(_t__m_caches)
                        self._debug['_m_caches']['arr'][i]['end'] = self._io.pos()

                else:
                    self._m_caches = []
                    for i in range(self.num_caches):
                        self._debug['_m_caches']['arr'].append({'start': self._io.pos()})
                        _t__m_caches = Open64Feedback.Cache(self._io, self, self._root, self._is_le)
                        try:
                            _t__m_caches._read()
                        finally:
                            self._m_caches.append(_t__m_caches)
                        self._debug['_m_caches']['arr'][i]['end'] = self._io.pos()

                self._debug['_m_caches']['end'] = self._io.pos()
                self._io.seek(_pos)

            return getattr(self, '_m_caches', None)

        @caches.setter
        def caches(self, v):
            self._dirty = True
            self._m_caches = v

        def _write_caches(self):
            self._should_write_caches = False
            if  (((not (self._root.is_whirl))) and (self._root.layout == Open64Feedback.Layouts.loongson) and (self.num_caches > 0)) :
                pass
                _pos = self._io.pos()
                self._io.seek(self.base + self.ofs_caches)
                if self._is_le:
                    for i in range(len(self._m_caches)):
                        pass
                        self._m_caches[i]._write__seq(self._io)

                else:
                    for i in range(len(self._m_caches)):
                        pass
                        self._m_caches[i]._write__seq(self._io)

                self._io.seek(_pos)


        @property
        def calls(self):
            if self._should_write_calls:
                self._write_calls()
            if hasattr(self, '_m_calls'):
                return self._m_calls

            if not self.calls__enabled:
                return None

            if  ((self._root.is_whirl) and (self.num_calls > 0)) :
                pass
                _pos = self._io.pos()
                self._io.seek(self.base + self.ofs_calls)
                self._debug['_m_calls']['start'] = self._io.pos()
                self._debug['_m_calls']['arr'] = []
                if self._is_le:
                    self._m_calls = []
                    for i in range(self.num_calls):
                        self._debug['_m_calls']['arr'].append({'start': self._io.pos()})
                        _t__m_calls = Open64Feedback.Call(self._io, self, self._root, self._is_le)
                        try:
                            _t__m_calls._read()
                        finally:
                            self._m_calls.append(_t__m_calls)
                        self._debug['_m_calls']['arr'][i]['end'] = self._io.pos()

                else:
                    self._m_calls = []
                    for i in range(self.num_calls):
                        self._debug['_m_calls']['arr'].append({'start': self._io.pos()})
                        _t__m_calls = Open64Feedback.Call(self._io, self, self._root, self._is_le)
                        try:
                            _t__m_calls._read()
                        finally:
                            self._m_calls.append(_t__m_calls)
                        self._debug['_m_calls']['arr'][i]['end'] = self._io.pos()

                self._debug['_m_calls']['end'] = self._io.pos()
                self._io.seek(_pos)

            return getattr(self, '_m_calls', None)

        @calls.setter
        def calls(self, v):
            self._dirty = True
            self._m_calls = v

        def _write_calls(self):
            self._should_write_calls = False
            if  ((self._root.is_whirl) and (self.num_calls > 0)) :
                pass
                _pos = self._io.pos()
                self._io.seek(self.base + self.ofs_calls)
                if self._is_le:
                    for i in range(len(self._m_calls)):
                        pass
                        self._m_calls[i]._write__seq(self._io)

                else:
                    for i in range(len(self._m_calls)):
                        pass
                        self._m_calls[i]._write__seq(self._io)

                self._io.seek(_pos)


        @property
        def cg_values(self):
            if self._should_write_cg_values:
                self._write_cg_values()
            if hasattr(self, '_m_cg_values'):
                return self._m_cg_values

            if not self.cg_values__enabled:
                return None

            if  (((not (self._root.is_whirl))) and (self.num_cg_values > 0)) :
                pass
                _pos = self._io.pos()
                self._io.seek(self.base + (self.ofs_values_nokey if self._root.layout == Open64Feedback.Layouts.nokey else self.ofs_values))
                self._debug['_m_cg_values']['start'] = self._io.pos()
                self._debug['_m_cg_values']['arr'] = []
                if self._is_le:
                    self._m_cg_values = []
                    for i in range(self.num_cg_values):
                        self._debug['_m_cg_values']['arr'].append({'start': self._io.pos()})
                        _t__m_cg_values = Open64Feedback.TopValues(self._io, self, self._root, self._is_le)
                        try:
                            _t__m_cg_values._read()
                        finally:
                            self._m_cg_values.append(_t__m_cg_values)
                        self._debug['_m_cg_values']['arr'][i]['end'] = self._io.pos()

                else:
                    self._m_cg_values = []
                    for i in range(self.num_cg_values):
                        self._debug['_m_cg_values']['arr'].append({'start': self._io.pos()})
                        _t__m_cg_values = Open64Feedback.TopValues(self._io, self, self._root, self._is_le)
                        try:
                            _t__m_cg_values._read()
                        finally:
                            self._m_cg_values.append(_t__m_cg_values)
                        self._debug['_m_cg_values']['arr'][i]['end'] = self._io.pos()

                self._debug['_m_cg_values']['end'] = self._io.pos()
                self._io.seek(_pos)

            return getattr(self, '_m_cg_values', None)

        @cg_values.setter
        def cg_values(self, v):
            self._dirty = True
            self._m_cg_values = v

        def _write_cg_values(self):
            self._should_write_cg_values = False
            if  (((not (self._root.is_whirl))) and (self.num_cg_values > 0)) :
                pass
                _pos = self._io.pos()
                self._io.seek(self.base + (self.ofs_values_nokey if self._root.layout == Open64Feedback.Layouts.nokey else self.ofs_values))
                if self._is_le:
                    for i in range(len(self._m_cg_values)):
                        pass
                        self._m_cg_values[i]._write__seq(self._io)

                else:
                    for i in range(len(self._m_cg_values)):
                        pass
                        self._m_cg_values[i]._write__seq(self._io)

                self._io.seek(_pos)


        @property
        def compgoto_lengths(self):
            if self._should_write_compgoto_lengths:
                self._write_compgoto_lengths()
            if hasattr(self, '_m_compgoto_lengths'):
                return self._m_compgoto_lengths

            if not self.compgoto_lengths__enabled:
                return None

            if  ((self._root.is_whirl) and (self.num_compgotos > 0)) :
                pass
                _pos = self._io.pos()
                self._io.seek(self.base + self.ofs_compgoto_lengths)
                self._debug['_m_compgoto_lengths']['start'] = self._io.pos()
                self._debug['_m_compgoto_lengths']['arr'] = []
                if self._is_le:
                    self._m_compgoto_lengths = []
                    for i in range(self.num_compgotos):
                        self._debug['_m_compgoto_lengths']['arr'].append({'start': self._io.pos()})
                        _t__m_compgoto_lengths = Open64Feedback.SwitchLength(self._io, self, self._root, self._is_le)
                        try:
                            _t__m_compgoto_lengths._read()
                        finally:
                            self._m_compgoto_lengths.append(_t__m_compgoto_lengths)
                        self._debug['_m_compgoto_lengths']['arr'][i]['end'] = self._io.pos()

                else:
                    self._m_compgoto_lengths = []
                    for i in range(self.num_compgotos):
                        self._debug['_m_compgoto_lengths']['arr'].append({'start': self._io.pos()})
                        _t__m_compgoto_lengths = Open64Feedback.SwitchLength(self._io, self, self._root, self._is_le)
                        try:
                            _t__m_compgoto_lengths._read()
                        finally:
                            self._m_compgoto_lengths.append(_t__m_compgoto_lengths)
                        self._debug['_m_compgoto_lengths']['arr'][i]['end'] = self._io.pos()

                self._debug['_m_compgoto_lengths']['end'] = self._io.pos()
                self._io.seek(_pos)

            return getattr(self, '_m_compgoto_lengths', None)

        @compgoto_lengths.setter
        def compgoto_lengths(self, v):
            self._dirty = True
            self._m_compgoto_lengths = v

        def _write_compgoto_lengths(self):
            self._should_write_compgoto_lengths = False
            if  ((self._root.is_whirl) and (self.num_compgotos > 0)) :
                pass
                _pos = self._io.pos()
                self._io.seek(self.base + self.ofs_compgoto_lengths)
                if self._is_le:
                    for i in range(len(self._m_compgoto_lengths)):
                        pass
                        self._m_compgoto_lengths[i]._write__seq(self._io)

                else:
                    for i in range(len(self._m_compgoto_lengths)):
                        pass
                        self._m_compgoto_lengths[i]._write__seq(self._io)

                self._io.seek(_pos)


        @property
        def compgotos(self):
            if self._should_write_compgotos:
                self._write_compgotos()
            if hasattr(self, '_m_compgotos'):
                return self._m_compgotos

            if not self.compgotos__enabled:
                return None

            if  ((self._root.is_whirl) and (self.num_compgotos > 0)) :
                pass
                _pos = self._io.pos()
                self._io.seek(self.base + self.ofs_compgotos)
                self._debug['_m_compgotos']['start'] = self._io.pos()
                self._debug['_m_compgotos']['arr'] = []
                if self._is_le:
                    self._m_compgotos = []
                    for i in range(self.num_compgotos):
                        self._debug['_m_compgotos']['arr'].append({'start': self._io.pos()})
                        _t__m_compgotos = Open64Feedback.SwitchTargets(self.compgoto_lengths[i].num_targets, self._io, self, self._root, self._is_le)
                        try:
                            _t__m_compgotos._read()
                        finally:
                            self._m_compgotos.append(_t__m_compgotos)
                        self._debug['_m_compgotos']['arr'][i]['end'] = self._io.pos()

                else:
                    self._m_compgotos = []
                    for i in range(self.num_compgotos):
                        self._debug['_m_compgotos']['arr'].append({'start': self._io.pos()})
                        _t__m_compgotos = Open64Feedback.SwitchTargets(self.compgoto_lengths[i].num_targets, self._io, self, self._root, self._is_le)
                        try:
                            _t__m_compgotos._read()
                        finally:
                            self._m_compgotos.append(_t__m_compgotos)
                        self._debug['_m_compgotos']['arr'][i]['end'] = self._io.pos()

                self._debug['_m_compgotos']['end'] = self._io.pos()
                self._io.seek(_pos)

            return getattr(self, '_m_compgotos', None)

        @compgotos.setter
        def compgotos(self, v):
            self._dirty = True
            self._m_compgotos = v

        def _write_compgotos(self):
            self._should_write_compgotos = False
            if  ((self._root.is_whirl) and (self.num_compgotos > 0)) :
                pass
                _pos = self._io.pos()
                self._io.seek(self.base + self.ofs_compgotos)
                if self._is_le:
                    for i in range(len(self._m_compgotos)):
                        pass
                        if self._m_compgotos[i].num_targets != self.compgoto_lengths[i].num_targets:
                            raise kaitaistruct.ConsistencyError(u"compgotos", self.compgoto_lengths[i].num_targets, self._m_compgotos[i].num_targets)
                        self._m_compgotos[i]._write__seq(self._io)

                else:
                    for i in range(len(self._m_compgotos)):
                        pass
                        if self._m_compgotos[i].num_targets != self.compgoto_lengths[i].num_targets:
                            raise kaitaistruct.ConsistencyError(u"compgotos", self.compgoto_lengths[i].num_targets, self._m_compgotos[i].num_targets)
                        self._m_compgotos[i]._write__seq(self._io)

                self._io.seek(_pos)


        @property
        def edges(self):
            if self._should_write_edges:
                self._write_edges()
            if hasattr(self, '_m_edges'):
                return self._m_edges

            if not self.edges__enabled:
                return None

            if  (((not (self._root.is_whirl))) and (self.num_edges > 0)) :
                pass
                _pos = self._io.pos()
                self._io.seek(self.base + self.ofs_edges)
                self._debug['_m_edges']['start'] = self._io.pos()
                self._debug['_m_edges']['arr'] = []
                if self._is_le:
                    self._m_edges = []
                    for i in range(self.num_edges):
                        self._debug['_m_edges']['arr'].append({'start': self._io.pos()})
                        _t__m_edges = Open64Feedback.Edge(self._io, self, self._root, self._is_le)
                        try:
                            _t__m_edges._read()
                        finally:
                            self._m_edges.append(_t__m_edges)
                        self._debug['_m_edges']['arr'][i]['end'] = self._io.pos()

                else:
                    self._m_edges = []
                    for i in range(self.num_edges):
                        self._debug['_m_edges']['arr'].append({'start': self._io.pos()})
                        _t__m_edges = Open64Feedback.Edge(self._io, self, self._root, self._is_le)
                        try:
                            _t__m_edges._read()
                        finally:
                            self._m_edges.append(_t__m_edges)
                        self._debug['_m_edges']['arr'][i]['end'] = self._io.pos()

                self._debug['_m_edges']['end'] = self._io.pos()
                self._io.seek(_pos)

            return getattr(self, '_m_edges', None)

        @edges.setter
        def edges(self, v):
            self._dirty = True
            self._m_edges = v

        def _write_edges(self):
            self._should_write_edges = False
            if  (((not (self._root.is_whirl))) and (self.num_edges > 0)) :
                pass
                _pos = self._io.pos()
                self._io.seek(self.base + self.ofs_edges)
                if self._is_le:
                    for i in range(len(self._m_edges)):
                        pass
                        self._m_edges[i]._write__seq(self._io)

                else:
                    for i in range(len(self._m_edges)):
                        pass
                        self._m_edges[i]._write__seq(self._io)

                self._io.seek(_pos)


        @property
        def icalls(self):
            if self._should_write_icalls:
                self._write_icalls()
            if hasattr(self, '_m_icalls'):
                return self._m_icalls

            if not self.icalls__enabled:
                return None

            if  ((self._root.is_whirl) and (self.num_icalls > 0)) :
                pass
                _pos = self._io.pos()
                self._io.seek(self.base + self.ofs_icalls)
                self._debug['_m_icalls']['start'] = self._io.pos()
                self._debug['_m_icalls']['arr'] = []
                if self._is_le:
                    self._m_icalls = []
                    for i in range(self.num_icalls):
                        self._debug['_m_icalls']['arr'].append({'start': self._io.pos()})
                        _t__m_icalls = Open64Feedback.TopValues(self._io, self, self._root, self._is_le)
                        try:
                            _t__m_icalls._read()
                        finally:
                            self._m_icalls.append(_t__m_icalls)
                        self._debug['_m_icalls']['arr'][i]['end'] = self._io.pos()

                else:
                    self._m_icalls = []
                    for i in range(self.num_icalls):
                        self._debug['_m_icalls']['arr'].append({'start': self._io.pos()})
                        _t__m_icalls = Open64Feedback.TopValues(self._io, self, self._root, self._is_le)
                        try:
                            _t__m_icalls._read()
                        finally:
                            self._m_icalls.append(_t__m_icalls)
                        self._debug['_m_icalls']['arr'][i]['end'] = self._io.pos()

                self._debug['_m_icalls']['end'] = self._io.pos()
                self._io.seek(_pos)

            return getattr(self, '_m_icalls', None)

        @icalls.setter
        def icalls(self, v):
            self._dirty = True
            self._m_icalls = v

        def _write_icalls(self):
            self._should_write_icalls = False
            if  ((self._root.is_whirl) and (self.num_icalls > 0)) :
                pass
                _pos = self._io.pos()
                self._io.seek(self.base + self.ofs_icalls)
                if self._is_le:
                    for i in range(len(self._m_icalls)):
                        pass
                        self._m_icalls[i]._write__seq(self._io)

                else:
                    for i in range(len(self._m_icalls)):
                        pass
                        self._m_icalls[i]._write__seq(self._io)

                self._io.seek(_pos)


        @property
        def invokes(self):
            if self._should_write_invokes:
                self._write_invokes()
            if hasattr(self, '_m_invokes'):
                return self._m_invokes

            if not self.invokes__enabled:
                return None

            if  ((self._root.is_whirl) and (self.num_invokes > 0)) :
                pass
                _pos = self._io.pos()
                self._io.seek(self.base + self.ofs_invokes)
                self._debug['_m_invokes']['start'] = self._io.pos()
                self._debug['_m_invokes']['arr'] = []
                if self._is_le:
                    self._m_invokes = []
                    for i in range(self.num_invokes):
                        self._debug['_m_invokes']['arr'].append({'start': self._io.pos()})
                        _t__m_invokes = Open64Feedback.Invoke(self._io, self, self._root, self._is_le)
                        try:
                            _t__m_invokes._read()
                        finally:
                            self._m_invokes.append(_t__m_invokes)
                        self._debug['_m_invokes']['arr'][i]['end'] = self._io.pos()

                else:
                    self._m_invokes = []
                    for i in range(self.num_invokes):
                        self._debug['_m_invokes']['arr'].append({'start': self._io.pos()})
                        _t__m_invokes = Open64Feedback.Invoke(self._io, self, self._root, self._is_le)
                        try:
                            _t__m_invokes._read()
                        finally:
                            self._m_invokes.append(_t__m_invokes)
                        self._debug['_m_invokes']['arr'][i]['end'] = self._io.pos()

                self._debug['_m_invokes']['end'] = self._io.pos()
                self._io.seek(_pos)

            return getattr(self, '_m_invokes', None)

        @invokes.setter
        def invokes(self, v):
            self._dirty = True
            self._m_invokes = v

        def _write_invokes(self):
            self._should_write_invokes = False
            if  ((self._root.is_whirl) and (self.num_invokes > 0)) :
                pass
                _pos = self._io.pos()
                self._io.seek(self.base + self.ofs_invokes)
                if self._is_le:
                    for i in range(len(self._m_invokes)):
                        pass
                        self._m_invokes[i]._write__seq(self._io)

                else:
                    for i in range(len(self._m_invokes)):
                        pass
                        self._m_invokes[i]._write__seq(self._io)

                self._io.seek(_pos)


        @property
        def loops(self):
            if self._should_write_loops:
                self._write_loops()
            if hasattr(self, '_m_loops'):
                return self._m_loops

            if not self.loops__enabled:
                return None

            if  ((self._root.is_whirl) and (self.num_loops > 0)) :
                pass
                _pos = self._io.pos()
                self._io.seek(self.base + self.ofs_loops)
                self._debug['_m_loops']['start'] = self._io.pos()
                self._debug['_m_loops']['arr'] = []
                if self._is_le:
                    self._m_loops = []
                    for i in range(self.num_loops):
                        self._debug['_m_loops']['arr'].append({'start': self._io.pos()})
                        _t__m_loops = Open64Feedback.Loop(self._io, self, self._root, self._is_le)
                        try:
                            _t__m_loops._read()
                        finally:
                            self._m_loops.append(_t__m_loops)
                        self._debug['_m_loops']['arr'][i]['end'] = self._io.pos()

                else:
                    self._m_loops = []
                    for i in range(self.num_loops):
                        self._debug['_m_loops']['arr'].append({'start': self._io.pos()})
                        _t__m_loops = Open64Feedback.Loop(self._io, self, self._root, self._is_le)
                        try:
                            _t__m_loops._read()
                        finally:
                            self._m_loops.append(_t__m_loops)
                        self._debug['_m_loops']['arr'][i]['end'] = self._io.pos()

                self._debug['_m_loops']['end'] = self._io.pos()
                self._io.seek(_pos)

            return getattr(self, '_m_loops', None)

        @loops.setter
        def loops(self, v):
            self._dirty = True
            self._m_loops = v

        def _write_loops(self):
            self._should_write_loops = False
            if  ((self._root.is_whirl) and (self.num_loops > 0)) :
                pass
                _pos = self._io.pos()
                self._io.seek(self.base + self.ofs_loops)
                if self._is_le:
                    for i in range(len(self._m_loops)):
                        pass
                        self._m_loops[i]._write__seq(self._io)

                else:
                    for i in range(len(self._m_loops)):
                        pass
                        self._m_loops[i]._write__seq(self._io)

                self._io.seek(_pos)


        @property
        def name(self):
            """Source path, `/` and function name, in no declared encoding."""
            if self._should_write_name:
                self._write_name()
            if hasattr(self, '_m_name'):
                return self._m_name

            if not self.name__enabled:
                return None

            _pos = self._io.pos()
            self._io.seek(self._root.header.ofs_strings + self.ofs_name)
            if self._is_le:
                self._debug['_m_name']['start'] = self._io.pos()
                self._m_name = self._io.read_bytes_term(0, False, True, True)
                self._debug['_m_name']['end'] = self._io.pos()
            else:
                self._debug['_m_name']['start'] = self._io.pos()
                self._m_name = self._io.read_bytes_term(0, False, True, True)
                self._debug['_m_name']['end'] = self._io.pos()
            self._io.seek(_pos)
            return getattr(self, '_m_name', None)

        @name.setter
        def name(self, v):
            self._dirty = True
            self._m_name = v

        def _write_name(self):
            self._should_write_name = False
            _pos = self._io.pos()
            self._io.seek(self._root.header.ofs_strings + self.ofs_name)
            if self._is_le:
                self._io.write_bytes(self._m_name)
                self._io.write_u1(0)
            else:
                self._io.write_bytes(self._m_name)
                self._io.write_u1(0)
            self._io.seek(_pos)

        @property
        def short_circuits(self):
            if self._should_write_short_circuits:
                self._write_short_circuits()
            if hasattr(self, '_m_short_circuits'):
                return self._m_short_circuits

            if not self.short_circuits__enabled:
                return None

            if  ((self._root.is_whirl) and (self.num_short_circuits > 0)) :
                pass
                _pos = self._io.pos()
                self._io.seek(self.base + self.ofs_short_circuits)
                self._debug['_m_short_circuits']['start'] = self._io.pos()
                self._debug['_m_short_circuits']['arr'] = []
                if self._is_le:
                    self._m_short_circuits = []
                    for i in range(self.num_short_circuits):
                        self._debug['_m_short_circuits']['arr'].append({'start': self._io.pos()})
                        _t__m_short_circuits = Open64Feedback.ShortCircuit(self._io, self, self._root, self._is_le)
                        try:
                            _t__m_short_circuits._read()
                        finally:
                            self._m_short_circuits.append(_t__m_short_circuits)
                        self._debug['_m_short_circuits']['arr'][i]['end'] = self._io.pos()

                else:
                    self._m_short_circuits = []
                    for i in range(self.num_short_circuits):
                        self._debug['_m_short_circuits']['arr'].append({'start': self._io.pos()})
                        _t__m_short_circuits = Open64Feedback.ShortCircuit(self._io, self, self._root, self._is_le)
                        try:
                            _t__m_short_circuits._read()
                        finally:
                            self._m_short_circuits.append(_t__m_short_circuits)
                        self._debug['_m_short_circuits']['arr'][i]['end'] = self._io.pos()

                self._debug['_m_short_circuits']['end'] = self._io.pos()
                self._io.seek(_pos)

            return getattr(self, '_m_short_circuits', None)

        @short_circuits.setter
        def short_circuits(self, v):
            self._dirty = True
            self._m_short_circuits = v

        def _write_short_circuits(self):
            self._should_write_short_circuits = False
            if  ((self._root.is_whirl) and (self.num_short_circuits > 0)) :
                pass
                _pos = self._io.pos()
                self._io.seek(self.base + self.ofs_short_circuits)
                if self._is_le:
                    for i in range(len(self._m_short_circuits)):
                        pass
                        self._m_short_circuits[i]._write__seq(self._io)

                else:
                    for i in range(len(self._m_short_circuits)):
                        pass
                        self._m_short_circuits[i]._write__seq(self._io)

                self._io.seek(_pos)


        @property
        def strides(self):
            if self._should_write_strides:
                self._write_strides()
            if hasattr(self, '_m_strides'):
                return self._m_strides

            if not self.strides__enabled:
                return None

            if  (((not (self._root.is_whirl))) and (self.num_strides > 0)) :
                pass
                _pos = self._io.pos()
                self._io.seek(self.base + self.ofs_strides)
                self._debug['_m_strides']['start'] = self._io.pos()
                self._debug['_m_strides']['arr'] = []
                if self._is_le:
                    self._m_strides = []
                    for i in range(self.num_strides):
                        self._debug['_m_strides']['arr'].append({'start': self._io.pos()})
                        _t__m_strides = Open64Feedback.TopValues(self._io, self, self._root, self._is_le)
                        try:
                            _t__m_strides._read()
                        finally:
                            self._m_strides.append(_t__m_strides)
                        self._debug['_m_strides']['arr'][i]['end'] = self._io.pos()

                else:
                    self._m_strides = []
                    for i in range(self.num_strides):
                        self._debug['_m_strides']['arr'].append({'start': self._io.pos()})
                        _t__m_strides = Open64Feedback.TopValues(self._io, self, self._root, self._is_le)
                        try:
                            _t__m_strides._read()
                        finally:
                            self._m_strides.append(_t__m_strides)
                        self._debug['_m_strides']['arr'][i]['end'] = self._io.pos()

                self._debug['_m_strides']['end'] = self._io.pos()
                self._io.seek(_pos)

            return getattr(self, '_m_strides', None)

        @strides.setter
        def strides(self, v):
            self._dirty = True
            self._m_strides = v

        def _write_strides(self):
            self._should_write_strides = False
            if  (((not (self._root.is_whirl))) and (self.num_strides > 0)) :
                pass
                _pos = self._io.pos()
                self._io.seek(self.base + self.ofs_strides)
                if self._is_le:
                    for i in range(len(self._m_strides)):
                        pass
                        self._m_strides[i]._write__seq(self._io)

                else:
                    for i in range(len(self._m_strides)):
                        pass
                        self._m_strides[i]._write__seq(self._io)

                self._io.seek(_pos)


        @property
        def switch_lengths(self):
            if self._should_write_switch_lengths:
                self._write_switch_lengths()
            if hasattr(self, '_m_switch_lengths'):
                return self._m_switch_lengths

            if not self.switch_lengths__enabled:
                return None

            if  ((self._root.is_whirl) and (self.num_switches > 0)) :
                pass
                _pos = self._io.pos()
                self._io.seek(self.base + self.ofs_switch_lengths)
                self._debug['_m_switch_lengths']['start'] = self._io.pos()
                self._debug['_m_switch_lengths']['arr'] = []
                if self._is_le:
                    self._m_switch_lengths = []
                    for i in range(self.num_switches):
                        self._debug['_m_switch_lengths']['arr'].append({'start': self._io.pos()})
                        _t__m_switch_lengths = Open64Feedback.SwitchLength(self._io, self, self._root, self._is_le)
                        try:
                            _t__m_switch_lengths._read()
                        finally:
                            self._m_switch_lengths.append(_t__m_switch_lengths)
                        self._debug['_m_switch_lengths']['arr'][i]['end'] = self._io.pos()

                else:
                    self._m_switch_lengths = []
                    for i in range(self.num_switches):
                        self._debug['_m_switch_lengths']['arr'].append({'start': self._io.pos()})
                        _t__m_switch_lengths = Open64Feedback.SwitchLength(self._io, self, self._root, self._is_le)
                        try:
                            _t__m_switch_lengths._read()
                        finally:
                            self._m_switch_lengths.append(_t__m_switch_lengths)
                        self._debug['_m_switch_lengths']['arr'][i]['end'] = self._io.pos()

                self._debug['_m_switch_lengths']['end'] = self._io.pos()
                self._io.seek(_pos)

            return getattr(self, '_m_switch_lengths', None)

        @switch_lengths.setter
        def switch_lengths(self, v):
            self._dirty = True
            self._m_switch_lengths = v

        def _write_switch_lengths(self):
            self._should_write_switch_lengths = False
            if  ((self._root.is_whirl) and (self.num_switches > 0)) :
                pass
                _pos = self._io.pos()
                self._io.seek(self.base + self.ofs_switch_lengths)
                if self._is_le:
                    for i in range(len(self._m_switch_lengths)):
                        pass
                        self._m_switch_lengths[i]._write__seq(self._io)

                else:
                    for i in range(len(self._m_switch_lengths)):
                        pass
                        self._m_switch_lengths[i]._write__seq(self._io)

                self._io.seek(_pos)


        @property
        def switches(self):
            if self._should_write_switches:
                self._write_switches()
            if hasattr(self, '_m_switches'):
                return self._m_switches

            if not self.switches__enabled:
                return None

            if  ((self._root.is_whirl) and (self.num_switches > 0)) :
                pass
                _pos = self._io.pos()
                self._io.seek(self.base + self.ofs_switches)
                self._debug['_m_switches']['start'] = self._io.pos()
                self._debug['_m_switches']['arr'] = []
                if self._is_le:
                    self._m_switches = []
                    for i in range(self.num_switches):
                        self._debug['_m_switches']['arr'].append({'start': self._io.pos()})
                        _t__m_switches = Open64Feedback.SwitchTargets(self.switch_lengths[i].num_targets, self._io, self, self._root, self._is_le)
                        try:
                            _t__m_switches._read()
                        finally:
                            self._m_switches.append(_t__m_switches)
                        self._debug['_m_switches']['arr'][i]['end'] = self._io.pos()

                else:
                    self._m_switches = []
                    for i in range(self.num_switches):
                        self._debug['_m_switches']['arr'].append({'start': self._io.pos()})
                        _t__m_switches = Open64Feedback.SwitchTargets(self.switch_lengths[i].num_targets, self._io, self, self._root, self._is_le)
                        try:
                            _t__m_switches._read()
                        finally:
                            self._m_switches.append(_t__m_switches)
                        self._debug['_m_switches']['arr'][i]['end'] = self._io.pos()

                self._debug['_m_switches']['end'] = self._io.pos()
                self._io.seek(_pos)

            return getattr(self, '_m_switches', None)

        @switches.setter
        def switches(self, v):
            self._dirty = True
            self._m_switches = v

        def _write_switches(self):
            self._should_write_switches = False
            if  ((self._root.is_whirl) and (self.num_switches > 0)) :
                pass
                _pos = self._io.pos()
                self._io.seek(self.base + self.ofs_switches)
                if self._is_le:
                    for i in range(len(self._m_switches)):
                        pass
                        if self._m_switches[i].num_targets != self.switch_lengths[i].num_targets:
                            raise kaitaistruct.ConsistencyError(u"switches", self.switch_lengths[i].num_targets, self._m_switches[i].num_targets)
                        self._m_switches[i]._write__seq(self._io)

                else:
                    for i in range(len(self._m_switches)):
                        pass
                        if self._m_switches[i].num_targets != self.switch_lengths[i].num_targets:
                            raise kaitaistruct.ConsistencyError(u"switches", self.switch_lengths[i].num_targets, self._m_switches[i].num_targets)
                        self._m_switches[i]._write__seq(self._io)

                self._io.seek(_pos)


        @property
        def value_fp_bins(self):
            if self._should_write_value_fp_bins:
                self._write_value_fp_bins()
            if hasattr(self, '_m_value_fp_bins'):
                return self._m_value_fp_bins

            if not self.value_fp_bins__enabled:
                return None

            if  ((self._root.is_whirl) and (self._root.layout != Open64Feedback.Layouts.nokey) and (self.num_value_fp_bins > 0)) :
                pass
                _pos = self._io.pos()
                self._io.seek(self.base + self.ofs_value_fp_bins)
                self._debug['_m_value_fp_bins']['start'] = self._io.pos()
                self._debug['_m_value_fp_bins']['arr'] = []
                if self._is_le:
                    self._m_value_fp_bins = []
                    for i in range(self.num_value_fp_bins):
                        self._debug['_m_value_fp_bins']['arr'].append({'start': self._io.pos()})
                        _t__m_value_fp_bins = Open64Feedback.ValueFpBin(self._io, self, self._root, self._is_le)
                        try:
                            _t__m_value_fp_bins._read()
                        finally:
                            self._m_value_fp_bins.append(_t__m_value_fp_bins)
                        self._debug['_m_value_fp_bins']['arr'][i]['end'] = self._io.pos()

                else:
                    self._m_value_fp_bins = []
                    for i in range(self.num_value_fp_bins):
                        self._debug['_m_value_fp_bins']['arr'].append({'start': self._io.pos()})
                        _t__m_value_fp_bins = Open64Feedback.ValueFpBin(self._io, self, self._root, self._is_le)
                        try:
                            _t__m_value_fp_bins._read()
                        finally:
                            self._m_value_fp_bins.append(_t__m_value_fp_bins)
                        self._debug['_m_value_fp_bins']['arr'][i]['end'] = self._io.pos()

                self._debug['_m_value_fp_bins']['end'] = self._io.pos()
                self._io.seek(_pos)

            return getattr(self, '_m_value_fp_bins', None)

        @value_fp_bins.setter
        def value_fp_bins(self, v):
            self._dirty = True
            self._m_value_fp_bins = v

        def _write_value_fp_bins(self):
            self._should_write_value_fp_bins = False
            if  ((self._root.is_whirl) and (self._root.layout != Open64Feedback.Layouts.nokey) and (self.num_value_fp_bins > 0)) :
                pass
                _pos = self._io.pos()
                self._io.seek(self.base + self.ofs_value_fp_bins)
                if self._is_le:
                    for i in range(len(self._m_value_fp_bins)):
                        pass
                        self._m_value_fp_bins[i]._write__seq(self._io)

                else:
                    for i in range(len(self._m_value_fp_bins)):
                        pass
                        self._m_value_fp_bins[i]._write__seq(self._io)

                self._io.seek(_pos)


        @property
        def values(self):
            if self._should_write_values:
                self._write_values()
            if hasattr(self, '_m_values'):
                return self._m_values

            if not self.values__enabled:
                return None

            if  ((self._root.is_whirl) and (self._root.layout != Open64Feedback.Layouts.nokey) and (self.num_values > 0)) :
                pass
                _pos = self._io.pos()
                self._io.seek(self.base + self.ofs_values)
                self._debug['_m_values']['start'] = self._io.pos()
                self._debug['_m_values']['arr'] = []
                if self._is_le:
                    self._m_values = []
                    for i in range(self.num_values):
                        self._debug['_m_values']['arr'].append({'start': self._io.pos()})
                        _t__m_values = Open64Feedback.ValueRecord(self._io, self, self._root, self._is_le)
                        try:
                            _t__m_values._read()
                        finally:
                            self._m_values.append(_t__m_values)
                        self._debug['_m_values']['arr'][i]['end'] = self._io.pos()

                else:
                    self._m_values = []
                    for i in range(self.num_values):
                        self._debug['_m_values']['arr'].append({'start': self._io.pos()})
                        _t__m_values = Open64Feedback.ValueRecord(self._io, self, self._root, self._is_le)
                        try:
                            _t__m_values._read()
                        finally:
                            self._m_values.append(_t__m_values)
                        self._debug['_m_values']['arr'][i]['end'] = self._io.pos()

                self._debug['_m_values']['end'] = self._io.pos()
                self._io.seek(_pos)

            return getattr(self, '_m_values', None)

        @values.setter
        def values(self, v):
            self._dirty = True
            self._m_values = v

        def _write_values(self):
            self._should_write_values = False
            if  ((self._root.is_whirl) and (self._root.layout != Open64Feedback.Layouts.nokey) and (self.num_values > 0)) :
                pass
                _pos = self._io.pos()
                self._io.seek(self.base + self.ofs_values)
                if self._is_le:
                    for i in range(len(self._m_values)):
                        pass
                        self._m_values[i]._write__seq(self._io)

                else:
                    for i in range(len(self._m_values)):
                        pass
                        self._m_values[i]._write__seq(self._io)

                self._io.seek(_pos)



    class ShortCircuit(ReadWriteKaitaiStruct):
        """A `&&` or a `||`.
        
        .. seealso::
           open64 7e934651, fb_info.h - https://github.com/open64-compiler/open64/blob/7e934651214049860141269bbadb457056745d51/osprey/common/com/fb_info.h
        """
        SEQ_FIELDS = ["left", "right", "neither"]
        def __init__(self, _io=None, _parent=None, _root=None, _is_le=None):
            super(Open64Feedback.ShortCircuit, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self._is_le = _is_le
            self._debug = collections.defaultdict(dict)

        def _read(self):
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/short_circuit")
            elif self._is_le == True:
                self._read_le()
            elif self._is_le == False:
                self._read_be()
            self._dirty = False

        def _read_le(self):
            self._debug['left']['start'] = self._io.pos()
            self.left = Open64Feedback.Freq(self._io, self, self._root)
            self.left._read()
            self._debug['left']['end'] = self._io.pos()
            self._debug['right']['start'] = self._io.pos()
            self.right = Open64Feedback.Freq(self._io, self, self._root)
            self.right._read()
            self._debug['right']['end'] = self._io.pos()
            self._debug['neither']['start'] = self._io.pos()
            self.neither = Open64Feedback.Freq(self._io, self, self._root)
            self.neither._read()
            self._debug['neither']['end'] = self._io.pos()
            self._dirty = False

        def _read_be(self):
            self._debug['left']['start'] = self._io.pos()
            self.left = Open64Feedback.Freq(self._io, self, self._root)
            self.left._read()
            self._debug['left']['end'] = self._io.pos()
            self._debug['right']['start'] = self._io.pos()
            self.right = Open64Feedback.Freq(self._io, self, self._root)
            self.right._read()
            self._debug['right']['end'] = self._io.pos()
            self._debug['neither']['start'] = self._io.pos()
            self.neither = Open64Feedback.Freq(self._io, self, self._root)
            self.neither._read()
            self._debug['neither']['end'] = self._io.pos()
            self._dirty = False


        def _fetch_instances(self):
            pass
            self.left._fetch_instances()
            self.right._fetch_instances()
            self.neither._fetch_instances()


        def _write__seq(self, io=None):
            super(Open64Feedback.ShortCircuit, self)._write__seq(io)
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/short_circuit")
            elif self._is_le == True:
                self._write__seq_le()
            elif self._is_le == False:
                self._write__seq_be()


        def _write__seq_le(self):
            self.left._write__seq(self._io)
            self.right._write__seq(self._io)
            self.neither._write__seq(self._io)


        def _write__seq_be(self):
            self.left._write__seq(self._io)
            self.right._write__seq(self._io)
            self.neither._write__seq(self._io)


        def _check(self):
            if self.left._root != self._root:
                raise kaitaistruct.ConsistencyError(u"left", self._root, self.left._root)
            if self.left._parent != self:
                raise kaitaistruct.ConsistencyError(u"left", self, self.left._parent)
            if self.right._root != self._root:
                raise kaitaistruct.ConsistencyError(u"right", self._root, self.right._root)
            if self.right._parent != self:
                raise kaitaistruct.ConsistencyError(u"right", self, self.right._parent)
            if self.neither._root != self._root:
                raise kaitaistruct.ConsistencyError(u"neither", self._root, self.neither._root)
            if self.neither._parent != self:
                raise kaitaistruct.ConsistencyError(u"neither", self, self.neither._parent)
            self._dirty = False


    class SwitchLength(ReadWriteKaitaiStruct):
        """The length of one `switch_targets`."""
        SEQ_FIELDS = ["num_targets"]
        def __init__(self, _io=None, _parent=None, _root=None, _is_le=None):
            super(Open64Feedback.SwitchLength, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self._is_le = _is_le
            self._debug = collections.defaultdict(dict)

        def _read(self):
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/switch_length")
            elif self._is_le == True:
                self._read_le()
            elif self._is_le == False:
                self._read_be()
            self._dirty = False

        def _read_le(self):
            self._debug['num_targets']['start'] = self._io.pos()
            self.num_targets = self._io.read_s4le()
            self._debug['num_targets']['end'] = self._io.pos()
            if not self.num_targets >= 1:
                raise kaitaistruct.ValidationLessThanError(1, self.num_targets, self._io, u"/types/switch_length/seq/0")
            self._dirty = False

        def _read_be(self):
            self._debug['num_targets']['start'] = self._io.pos()
            self.num_targets = self._io.read_s4be()
            self._debug['num_targets']['end'] = self._io.pos()
            if not self.num_targets >= 1:
                raise kaitaistruct.ValidationLessThanError(1, self.num_targets, self._io, u"/types/switch_length/seq/0")
            self._dirty = False


        def _fetch_instances(self):
            pass


        def _write__seq(self, io=None):
            super(Open64Feedback.SwitchLength, self)._write__seq(io)
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/switch_length")
            elif self._is_le == True:
                self._write__seq_le()
            elif self._is_le == False:
                self._write__seq_be()


        def _write__seq_le(self):
            self._io.write_s4le(self.num_targets)


        def _write__seq_be(self):
            self._io.write_s4be(self.num_targets)


        def _check(self):
            if not self.num_targets >= 1:
                raise kaitaistruct.ValidationLessThanError(1, self.num_targets, None, u"/types/switch_length/seq/0")
            self._dirty = False


    class SwitchTargets(ReadWriteKaitaiStruct):
        """A `switch` or an indexed jump.
        
        .. seealso::
           open64 7e934651, fb_info.h - https://github.com/open64-compiler/open64/blob/7e934651214049860141269bbadb457056745d51/osprey/common/com/fb_info.h
        """
        SEQ_FIELDS = ["targets"]
        def __init__(self, num_targets, _io=None, _parent=None, _root=None, _is_le=None):
            super(Open64Feedback.SwitchTargets, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self._is_le = _is_le
            self.num_targets = num_targets
            self._debug = collections.defaultdict(dict)

        def _read(self):
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/switch_targets")
            elif self._is_le == True:
                self._read_le()
            elif self._is_le == False:
                self._read_be()
            self._dirty = False

        def _read_le(self):
            self._debug['targets']['start'] = self._io.pos()
            self._debug['targets']['arr'] = []
            self.targets = []
            for i in range(self.num_targets):
                self._debug['targets']['arr'].append({'start': self._io.pos()})
                _t_targets = Open64Feedback.Freq(self._io, self, self._root)
                try:
                    _t_targets._read()
                finally:
                    self.targets.append(_t_targets)
                self._debug['targets']['arr'][i]['end'] = self._io.pos()

            self._debug['targets']['end'] = self._io.pos()
            self._dirty = False

        def _read_be(self):
            self._debug['targets']['start'] = self._io.pos()
            self._debug['targets']['arr'] = []
            self.targets = []
            for i in range(self.num_targets):
                self._debug['targets']['arr'].append({'start': self._io.pos()})
                _t_targets = Open64Feedback.Freq(self._io, self, self._root)
                try:
                    _t_targets._read()
                finally:
                    self.targets.append(_t_targets)
                self._debug['targets']['arr'][i]['end'] = self._io.pos()

            self._debug['targets']['end'] = self._io.pos()
            self._dirty = False


        def _fetch_instances(self):
            pass
            for i in range(len(self.targets)):
                pass
                self.targets[i]._fetch_instances()



        def _write__seq(self, io=None):
            super(Open64Feedback.SwitchTargets, self)._write__seq(io)
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/switch_targets")
            elif self._is_le == True:
                self._write__seq_le()
            elif self._is_le == False:
                self._write__seq_be()


        def _write__seq_le(self):
            for i in range(len(self.targets)):
                pass
                self.targets[i]._write__seq(self._io)



        def _write__seq_be(self):
            for i in range(len(self.targets)):
                pass
                self.targets[i]._write__seq(self._io)



        def _check(self):
            if len(self.targets) != self.num_targets:
                raise kaitaistruct.ConsistencyError(u"targets", self.num_targets, len(self.targets))
            for i in range(len(self.targets)):
                pass
                if self.targets[i]._root != self._root:
                    raise kaitaistruct.ConsistencyError(u"targets", self._root, self.targets[i]._root)
                if self.targets[i]._parent != self:
                    raise kaitaistruct.ConsistencyError(u"targets", self, self.targets[i]._parent)

            self._dirty = False


    class TopValues(ReadWriteKaitaiStruct):
        """The commonest call targets, values or strides at one site.
        
        .. seealso::
           open64 7e934651, fb_tnv.h - https://github.com/open64-compiler/open64/blob/7e934651214049860141269bbadb457056745d51/osprey/common/com/fb_tnv.h
        """
        SEQ_FIELDS = ["id", "flag", "address", "exec_counter", "clear_counter", "sample_counter", "stride_steps", "zero_std_counter", "values", "counters", "values_32", "counters_32"]
        def __init__(self, _io=None, _parent=None, _root=None, _is_le=None):
            super(Open64Feedback.TopValues, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self._is_le = _is_le
            self._debug = collections.defaultdict(dict)

        def _read(self):
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/top_values")
            elif self._is_le == True:
                self._read_le()
            elif self._is_le == False:
                self._read_be()
            self._dirty = False

        def _read_le(self):
            self._debug['id']['start'] = self._io.pos()
            self.id = self._io.read_u4le()
            self._debug['id']['end'] = self._io.pos()
            self._debug['flag']['start'] = self._io.pos()
            self.flag = self._io.read_s4le()
            self._debug['flag']['end'] = self._io.pos()
            self._debug['address']['start'] = self._io.pos()
            _on = self._root.is_sl
            if _on == False:
                pass
                self.address = self._io.read_u8le()
            elif _on == True:
                pass
                self.address = self._io.read_u4le()
            self._debug['address']['end'] = self._io.pos()
            self._debug['exec_counter']['start'] = self._io.pos()
            _on = self._root.is_sl
            if _on == False:
                pass
                self.exec_counter = self._io.read_u8le()
            elif _on == True:
                pass
                self.exec_counter = self._io.read_u4le()
            self._debug['exec_counter']['end'] = self._io.pos()
            self._debug['clear_counter']['start'] = self._io.pos()
            _on = self._root.is_sl
            if _on == False:
                pass
                self.clear_counter = self._io.read_u8le()
            elif _on == True:
                pass
                self.clear_counter = self._io.read_u4le()
            self._debug['clear_counter']['end'] = self._io.pos()
            self._debug['sample_counter']['start'] = self._io.pos()
            _on = self._root.is_sl
            if _on == False:
                pass
                self.sample_counter = self._io.read_u8le()
            elif _on == True:
                pass
                self.sample_counter = self._io.read_u4le()
            self._debug['sample_counter']['end'] = self._io.pos()
            self._debug['stride_steps']['start'] = self._io.pos()
            _on = self._root.is_sl
            if _on == False:
                pass
                self.stride_steps = self._io.read_u8le()
            elif _on == True:
                pass
                self.stride_steps = self._io.read_u4le()
            self._debug['stride_steps']['end'] = self._io.pos()
            self._debug['zero_std_counter']['start'] = self._io.pos()
            _on = self._root.is_sl
            if _on == False:
                pass
                self.zero_std_counter = self._io.read_u8le()
            elif _on == True:
                pass
                self.zero_std_counter = self._io.read_u4le()
            self._debug['zero_std_counter']['end'] = self._io.pos()
            if (not (self._root.is_sl)):
                pass
                self._debug['values']['start'] = self._io.pos()
                self._debug['values']['arr'] = []
                self.values = []
                for i in range(10):
                    self._debug['values']['arr'].append({'start': self._io.pos()})
                    self.values.append(self._io.read_u8le())
                    self._debug['values']['arr'][i]['end'] = self._io.pos()

                self._debug['values']['end'] = self._io.pos()

            if (not (self._root.is_sl)):
                pass
                self._debug['counters']['start'] = self._io.pos()
                self._debug['counters']['arr'] = []
                self.counters = []
                for i in range(10):
                    self._debug['counters']['arr'].append({'start': self._io.pos()})
                    self.counters.append(self._io.read_u8le())
                    self._debug['counters']['arr'][i]['end'] = self._io.pos()

                self._debug['counters']['end'] = self._io.pos()

            if self._root.is_sl:
                pass
                self._debug['values_32']['start'] = self._io.pos()
                self._debug['values_32']['arr'] = []
                self.values_32 = []
                for i in range(10):
                    self._debug['values_32']['arr'].append({'start': self._io.pos()})
                    self.values_32.append(self._io.read_u4le())
                    self._debug['values_32']['arr'][i]['end'] = self._io.pos()

                self._debug['values_32']['end'] = self._io.pos()

            if self._root.is_sl:
                pass
                self._debug['counters_32']['start'] = self._io.pos()
                self._debug['counters_32']['arr'] = []
                self.counters_32 = []
                for i in range(10):
                    self._debug['counters_32']['arr'].append({'start': self._io.pos()})
                    self.counters_32.append(self._io.read_u4le())
                    self._debug['counters_32']['arr'][i]['end'] = self._io.pos()

                self._debug['counters_32']['end'] = self._io.pos()

            self._dirty = False

        def _read_be(self):
            self._debug['id']['start'] = self._io.pos()
            self.id = self._io.read_u4be()
            self._debug['id']['end'] = self._io.pos()
            self._debug['flag']['start'] = self._io.pos()
            self.flag = self._io.read_s4be()
            self._debug['flag']['end'] = self._io.pos()
            self._debug['address']['start'] = self._io.pos()
            _on = self._root.is_sl
            if _on == False:
                pass
                self.address = self._io.read_u8be()
            elif _on == True:
                pass
                self.address = self._io.read_u4be()
            self._debug['address']['end'] = self._io.pos()
            self._debug['exec_counter']['start'] = self._io.pos()
            _on = self._root.is_sl
            if _on == False:
                pass
                self.exec_counter = self._io.read_u8be()
            elif _on == True:
                pass
                self.exec_counter = self._io.read_u4be()
            self._debug['exec_counter']['end'] = self._io.pos()
            self._debug['clear_counter']['start'] = self._io.pos()
            _on = self._root.is_sl
            if _on == False:
                pass
                self.clear_counter = self._io.read_u8be()
            elif _on == True:
                pass
                self.clear_counter = self._io.read_u4be()
            self._debug['clear_counter']['end'] = self._io.pos()
            self._debug['sample_counter']['start'] = self._io.pos()
            _on = self._root.is_sl
            if _on == False:
                pass
                self.sample_counter = self._io.read_u8be()
            elif _on == True:
                pass
                self.sample_counter = self._io.read_u4be()
            self._debug['sample_counter']['end'] = self._io.pos()
            self._debug['stride_steps']['start'] = self._io.pos()
            _on = self._root.is_sl
            if _on == False:
                pass
                self.stride_steps = self._io.read_u8be()
            elif _on == True:
                pass
                self.stride_steps = self._io.read_u4be()
            self._debug['stride_steps']['end'] = self._io.pos()
            self._debug['zero_std_counter']['start'] = self._io.pos()
            _on = self._root.is_sl
            if _on == False:
                pass
                self.zero_std_counter = self._io.read_u8be()
            elif _on == True:
                pass
                self.zero_std_counter = self._io.read_u4be()
            self._debug['zero_std_counter']['end'] = self._io.pos()
            if (not (self._root.is_sl)):
                pass
                self._debug['values']['start'] = self._io.pos()
                self._debug['values']['arr'] = []
                self.values = []
                for i in range(10):
                    self._debug['values']['arr'].append({'start': self._io.pos()})
                    self.values.append(self._io.read_u8be())
                    self._debug['values']['arr'][i]['end'] = self._io.pos()

                self._debug['values']['end'] = self._io.pos()

            if (not (self._root.is_sl)):
                pass
                self._debug['counters']['start'] = self._io.pos()
                self._debug['counters']['arr'] = []
                self.counters = []
                for i in range(10):
                    self._debug['counters']['arr'].append({'start': self._io.pos()})
                    self.counters.append(self._io.read_u8be())
                    self._debug['counters']['arr'][i]['end'] = self._io.pos()

                self._debug['counters']['end'] = self._io.pos()

            if self._root.is_sl:
                pass
                self._debug['values_32']['start'] = self._io.pos()
                self._debug['values_32']['arr'] = []
                self.values_32 = []
                for i in range(10):
                    self._debug['values_32']['arr'].append({'start': self._io.pos()})
                    self.values_32.append(self._io.read_u4be())
                    self._debug['values_32']['arr'][i]['end'] = self._io.pos()

                self._debug['values_32']['end'] = self._io.pos()

            if self._root.is_sl:
                pass
                self._debug['counters_32']['start'] = self._io.pos()
                self._debug['counters_32']['arr'] = []
                self.counters_32 = []
                for i in range(10):
                    self._debug['counters_32']['arr'].append({'start': self._io.pos()})
                    self.counters_32.append(self._io.read_u4be())
                    self._debug['counters_32']['arr'][i]['end'] = self._io.pos()

                self._debug['counters_32']['end'] = self._io.pos()

            self._dirty = False


        def _fetch_instances(self):
            pass
            _on = self._root.is_sl
            if _on == False:
                pass
            elif _on == True:
                pass
            _on = self._root.is_sl
            if _on == False:
                pass
            elif _on == True:
                pass
            _on = self._root.is_sl
            if _on == False:
                pass
            elif _on == True:
                pass
            _on = self._root.is_sl
            if _on == False:
                pass
            elif _on == True:
                pass
            _on = self._root.is_sl
            if _on == False:
                pass
            elif _on == True:
                pass
            _on = self._root.is_sl
            if _on == False:
                pass
            elif _on == True:
                pass
            if (not (self._root.is_sl)):
                pass
                for i in range(len(self.values)):
                    pass


            if (not (self._root.is_sl)):
                pass
                for i in range(len(self.counters)):
                    pass


            if self._root.is_sl:
                pass
                for i in range(len(self.values_32)):
                    pass


            if self._root.is_sl:
                pass
                for i in range(len(self.counters_32)):
                    pass




        def _write__seq(self, io=None):
            super(Open64Feedback.TopValues, self)._write__seq(io)
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/top_values")
            elif self._is_le == True:
                self._write__seq_le()
            elif self._is_le == False:
                self._write__seq_be()


        def _write__seq_le(self):
            self._io.write_u4le(self.id)
            self._io.write_s4le(self.flag)
            _on = self._root.is_sl
            if _on == False:
                pass
                self._io.write_u8le(self.address)
            elif _on == True:
                pass
                self._io.write_u4le(self.address)
            _on = self._root.is_sl
            if _on == False:
                pass
                self._io.write_u8le(self.exec_counter)
            elif _on == True:
                pass
                self._io.write_u4le(self.exec_counter)
            _on = self._root.is_sl
            if _on == False:
                pass
                self._io.write_u8le(self.clear_counter)
            elif _on == True:
                pass
                self._io.write_u4le(self.clear_counter)
            _on = self._root.is_sl
            if _on == False:
                pass
                self._io.write_u8le(self.sample_counter)
            elif _on == True:
                pass
                self._io.write_u4le(self.sample_counter)
            _on = self._root.is_sl
            if _on == False:
                pass
                self._io.write_u8le(self.stride_steps)
            elif _on == True:
                pass
                self._io.write_u4le(self.stride_steps)
            _on = self._root.is_sl
            if _on == False:
                pass
                self._io.write_u8le(self.zero_std_counter)
            elif _on == True:
                pass
                self._io.write_u4le(self.zero_std_counter)
            if (not (self._root.is_sl)):
                pass
                for i in range(len(self.values)):
                    pass
                    self._io.write_u8le(self.values[i])


            if (not (self._root.is_sl)):
                pass
                for i in range(len(self.counters)):
                    pass
                    self._io.write_u8le(self.counters[i])


            if self._root.is_sl:
                pass
                for i in range(len(self.values_32)):
                    pass
                    self._io.write_u4le(self.values_32[i])


            if self._root.is_sl:
                pass
                for i in range(len(self.counters_32)):
                    pass
                    self._io.write_u4le(self.counters_32[i])




        def _write__seq_be(self):
            self._io.write_u4be(self.id)
            self._io.write_s4be(self.flag)
            _on = self._root.is_sl
            if _on == False:
                pass
                self._io.write_u8be(self.address)
            elif _on == True:
                pass
                self._io.write_u4be(self.address)
            _on = self._root.is_sl
            if _on == False:
                pass
                self._io.write_u8be(self.exec_counter)
            elif _on == True:
                pass
                self._io.write_u4be(self.exec_counter)
            _on = self._root.is_sl
            if _on == False:
                pass
                self._io.write_u8be(self.clear_counter)
            elif _on == True:
                pass
                self._io.write_u4be(self.clear_counter)
            _on = self._root.is_sl
            if _on == False:
                pass
                self._io.write_u8be(self.sample_counter)
            elif _on == True:
                pass
                self._io.write_u4be(self.sample_counter)
            _on = self._root.is_sl
            if _on == False:
                pass
                self._io.write_u8be(self.stride_steps)
            elif _on == True:
                pass
                self._io.write_u4be(self.stride_steps)
            _on = self._root.is_sl
            if _on == False:
                pass
                self._io.write_u8be(self.zero_std_counter)
            elif _on == True:
                pass
                self._io.write_u4be(self.zero_std_counter)
            if (not (self._root.is_sl)):
                pass
                for i in range(len(self.values)):
                    pass
                    self._io.write_u8be(self.values[i])


            if (not (self._root.is_sl)):
                pass
                for i in range(len(self.counters)):
                    pass
                    self._io.write_u8be(self.counters[i])


            if self._root.is_sl:
                pass
                for i in range(len(self.values_32)):
                    pass
                    self._io.write_u4be(self.values_32[i])


            if self._root.is_sl:
                pass
                for i in range(len(self.counters_32)):
                    pass
                    self._io.write_u4be(self.counters_32[i])




        def _check(self):
            _on = self._root.is_sl
            if _on == False:
                pass
            elif _on == True:
                pass
            _on = self._root.is_sl
            if _on == False:
                pass
            elif _on == True:
                pass
            _on = self._root.is_sl
            if _on == False:
                pass
            elif _on == True:
                pass
            _on = self._root.is_sl
            if _on == False:
                pass
            elif _on == True:
                pass
            _on = self._root.is_sl
            if _on == False:
                pass
            elif _on == True:
                pass
            _on = self._root.is_sl
            if _on == False:
                pass
            elif _on == True:
                pass
            if (not (self._root.is_sl)):
                pass
                if len(self.values) != 10:
                    raise kaitaistruct.ConsistencyError(u"values", 10, len(self.values))
                for i in range(len(self.values)):
                    pass


            if (not (self._root.is_sl)):
                pass
                if len(self.counters) != 10:
                    raise kaitaistruct.ConsistencyError(u"counters", 10, len(self.counters))
                for i in range(len(self.counters)):
                    pass


            if self._root.is_sl:
                pass
                if len(self.values_32) != 10:
                    raise kaitaistruct.ConsistencyError(u"values_32", 10, len(self.values_32))
                for i in range(len(self.values_32)):
                    pass


            if self._root.is_sl:
                pass
                if len(self.counters_32) != 10:
                    raise kaitaistruct.ConsistencyError(u"counters_32", 10, len(self.counters_32))
                for i in range(len(self.counters_32)):
                    pass


            self._dirty = False


    class ValueFpBin(ReadWriteKaitaiStruct):
        """A binary64 multiplication.
        
        .. seealso::
           open64 7e934651, fb_info.h - https://github.com/open64-compiler/open64/blob/7e934651214049860141269bbadb457056745d51/osprey/common/com/fb_info.h
        """
        SEQ_FIELDS = ["exe_counter", "zopnd0", "zopnd1", "uopnd0", "uopnd1"]
        def __init__(self, _io=None, _parent=None, _root=None, _is_le=None):
            super(Open64Feedback.ValueFpBin, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self._is_le = _is_le
            self._debug = collections.defaultdict(dict)

        def _read(self):
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/value_fp_bin")
            elif self._is_le == True:
                self._read_le()
            elif self._is_le == False:
                self._read_be()
            self._dirty = False

        def _read_le(self):
            self._debug['exe_counter']['start'] = self._io.pos()
            self.exe_counter = Open64Feedback.Freq(self._io, self, self._root)
            self.exe_counter._read()
            self._debug['exe_counter']['end'] = self._io.pos()
            self._debug['zopnd0']['start'] = self._io.pos()
            self.zopnd0 = Open64Feedback.Freq(self._io, self, self._root)
            self.zopnd0._read()
            self._debug['zopnd0']['end'] = self._io.pos()
            self._debug['zopnd1']['start'] = self._io.pos()
            self.zopnd1 = Open64Feedback.Freq(self._io, self, self._root)
            self.zopnd1._read()
            self._debug['zopnd1']['end'] = self._io.pos()
            self._debug['uopnd0']['start'] = self._io.pos()
            self.uopnd0 = Open64Feedback.Freq(self._io, self, self._root)
            self.uopnd0._read()
            self._debug['uopnd0']['end'] = self._io.pos()
            self._debug['uopnd1']['start'] = self._io.pos()
            self.uopnd1 = Open64Feedback.Freq(self._io, self, self._root)
            self.uopnd1._read()
            self._debug['uopnd1']['end'] = self._io.pos()
            self._dirty = False

        def _read_be(self):
            self._debug['exe_counter']['start'] = self._io.pos()
            self.exe_counter = Open64Feedback.Freq(self._io, self, self._root)
            self.exe_counter._read()
            self._debug['exe_counter']['end'] = self._io.pos()
            self._debug['zopnd0']['start'] = self._io.pos()
            self.zopnd0 = Open64Feedback.Freq(self._io, self, self._root)
            self.zopnd0._read()
            self._debug['zopnd0']['end'] = self._io.pos()
            self._debug['zopnd1']['start'] = self._io.pos()
            self.zopnd1 = Open64Feedback.Freq(self._io, self, self._root)
            self.zopnd1._read()
            self._debug['zopnd1']['end'] = self._io.pos()
            self._debug['uopnd0']['start'] = self._io.pos()
            self.uopnd0 = Open64Feedback.Freq(self._io, self, self._root)
            self.uopnd0._read()
            self._debug['uopnd0']['end'] = self._io.pos()
            self._debug['uopnd1']['start'] = self._io.pos()
            self.uopnd1 = Open64Feedback.Freq(self._io, self, self._root)
            self.uopnd1._read()
            self._debug['uopnd1']['end'] = self._io.pos()
            self._dirty = False


        def _fetch_instances(self):
            pass
            self.exe_counter._fetch_instances()
            self.zopnd0._fetch_instances()
            self.zopnd1._fetch_instances()
            self.uopnd0._fetch_instances()
            self.uopnd1._fetch_instances()


        def _write__seq(self, io=None):
            super(Open64Feedback.ValueFpBin, self)._write__seq(io)
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/value_fp_bin")
            elif self._is_le == True:
                self._write__seq_le()
            elif self._is_le == False:
                self._write__seq_be()


        def _write__seq_le(self):
            self.exe_counter._write__seq(self._io)
            self.zopnd0._write__seq(self._io)
            self.zopnd1._write__seq(self._io)
            self.uopnd0._write__seq(self._io)
            self.uopnd1._write__seq(self._io)


        def _write__seq_be(self):
            self.exe_counter._write__seq(self._io)
            self.zopnd0._write__seq(self._io)
            self.zopnd1._write__seq(self._io)
            self.uopnd0._write__seq(self._io)
            self.uopnd1._write__seq(self._io)


        def _check(self):
            if self.exe_counter._root != self._root:
                raise kaitaistruct.ConsistencyError(u"exe_counter", self._root, self.exe_counter._root)
            if self.exe_counter._parent != self:
                raise kaitaistruct.ConsistencyError(u"exe_counter", self, self.exe_counter._parent)
            if self.zopnd0._root != self._root:
                raise kaitaistruct.ConsistencyError(u"zopnd0", self._root, self.zopnd0._root)
            if self.zopnd0._parent != self:
                raise kaitaistruct.ConsistencyError(u"zopnd0", self, self.zopnd0._parent)
            if self.zopnd1._root != self._root:
                raise kaitaistruct.ConsistencyError(u"zopnd1", self._root, self.zopnd1._root)
            if self.zopnd1._parent != self:
                raise kaitaistruct.ConsistencyError(u"zopnd1", self, self.zopnd1._parent)
            if self.uopnd0._root != self._root:
                raise kaitaistruct.ConsistencyError(u"uopnd0", self._root, self.uopnd0._root)
            if self.uopnd0._parent != self:
                raise kaitaistruct.ConsistencyError(u"uopnd0", self, self.uopnd0._parent)
            if self.uopnd1._root != self._root:
                raise kaitaistruct.ConsistencyError(u"uopnd1", self._root, self.uopnd1._root)
            if self.uopnd1._parent != self:
                raise kaitaistruct.ConsistencyError(u"uopnd1", self, self.uopnd1._parent)
            self._dirty = False


    class ValueRecord(ReadWriteKaitaiStruct):
        """The commonest divisors of an integer division or remainder.
        
        .. seealso::
           open64 7e934651, fb_info.h - https://github.com/open64-compiler/open64/blob/7e934651214049860141269bbadb457056745d51/osprey/common/com/fb_info.h
        """
        SEQ_FIELDS = ["num_used", "exe_counter", "values", "values_32", "freqs"]
        def __init__(self, _io=None, _parent=None, _root=None, _is_le=None):
            super(Open64Feedback.ValueRecord, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self._is_le = _is_le
            self._debug = collections.defaultdict(dict)

        def _read(self):
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/value_record")
            elif self._is_le == True:
                self._read_le()
            elif self._is_le == False:
                self._read_be()
            self._dirty = False

        def _read_le(self):
            self._debug['num_used']['start'] = self._io.pos()
            _on = self._root.is_sl
            if _on == False:
                pass
                self.num_used = self._io.read_s8le()
            elif _on == True:
                pass
                self.num_used = self._io.read_s4le()
            self._debug['num_used']['end'] = self._io.pos()
            if not self.num_used >= 0:
                raise kaitaistruct.ValidationLessThanError(0, self.num_used, self._io, u"/types/value_record/seq/0")
            if not self.num_used <= 10:
                raise kaitaistruct.ValidationGreaterThanError(10, self.num_used, self._io, u"/types/value_record/seq/0")
            self._debug['exe_counter']['start'] = self._io.pos()
            self.exe_counter = Open64Feedback.Freq(self._io, self, self._root)
            self.exe_counter._read()
            self._debug['exe_counter']['end'] = self._io.pos()
            if (not (self._root.is_sl)):
                pass
                self._debug['values']['start'] = self._io.pos()
                self._debug['values']['arr'] = []
                self.values = []
                for i in range(10):
                    self._debug['values']['arr'].append({'start': self._io.pos()})
                    self.values.append(self._io.read_s8le())
                    self._debug['values']['arr'][i]['end'] = self._io.pos()

                self._debug['values']['end'] = self._io.pos()

            if self._root.is_sl:
                pass
                self._debug['values_32']['start'] = self._io.pos()
                self._debug['values_32']['arr'] = []
                self.values_32 = []
                for i in range(10):
                    self._debug['values_32']['arr'].append({'start': self._io.pos()})
                    self.values_32.append(self._io.read_s4le())
                    self._debug['values_32']['arr'][i]['end'] = self._io.pos()

                self._debug['values_32']['end'] = self._io.pos()

            self._debug['freqs']['start'] = self._io.pos()
            self._debug['freqs']['arr'] = []
            self.freqs = []
            for i in range(10):
                self._debug['freqs']['arr'].append({'start': self._io.pos()})
                _t_freqs = Open64Feedback.Freq(self._io, self, self._root)
                try:
                    _t_freqs._read()
                finally:
                    self.freqs.append(_t_freqs)
                self._debug['freqs']['arr'][i]['end'] = self._io.pos()

            self._debug['freqs']['end'] = self._io.pos()
            self._dirty = False

        def _read_be(self):
            self._debug['num_used']['start'] = self._io.pos()
            _on = self._root.is_sl
            if _on == False:
                pass
                self.num_used = self._io.read_s8be()
            elif _on == True:
                pass
                self.num_used = self._io.read_s4be()
            self._debug['num_used']['end'] = self._io.pos()
            if not self.num_used >= 0:
                raise kaitaistruct.ValidationLessThanError(0, self.num_used, self._io, u"/types/value_record/seq/0")
            if not self.num_used <= 10:
                raise kaitaistruct.ValidationGreaterThanError(10, self.num_used, self._io, u"/types/value_record/seq/0")
            self._debug['exe_counter']['start'] = self._io.pos()
            self.exe_counter = Open64Feedback.Freq(self._io, self, self._root)
            self.exe_counter._read()
            self._debug['exe_counter']['end'] = self._io.pos()
            if (not (self._root.is_sl)):
                pass
                self._debug['values']['start'] = self._io.pos()
                self._debug['values']['arr'] = []
                self.values = []
                for i in range(10):
                    self._debug['values']['arr'].append({'start': self._io.pos()})
                    self.values.append(self._io.read_s8be())
                    self._debug['values']['arr'][i]['end'] = self._io.pos()

                self._debug['values']['end'] = self._io.pos()

            if self._root.is_sl:
                pass
                self._debug['values_32']['start'] = self._io.pos()
                self._debug['values_32']['arr'] = []
                self.values_32 = []
                for i in range(10):
                    self._debug['values_32']['arr'].append({'start': self._io.pos()})
                    self.values_32.append(self._io.read_s4be())
                    self._debug['values_32']['arr'][i]['end'] = self._io.pos()

                self._debug['values_32']['end'] = self._io.pos()

            self._debug['freqs']['start'] = self._io.pos()
            self._debug['freqs']['arr'] = []
            self.freqs = []
            for i in range(10):
                self._debug['freqs']['arr'].append({'start': self._io.pos()})
                _t_freqs = Open64Feedback.Freq(self._io, self, self._root)
                try:
                    _t_freqs._read()
                finally:
                    self.freqs.append(_t_freqs)
                self._debug['freqs']['arr'][i]['end'] = self._io.pos()

            self._debug['freqs']['end'] = self._io.pos()
            self._dirty = False


        def _fetch_instances(self):
            pass
            _on = self._root.is_sl
            if _on == False:
                pass
            elif _on == True:
                pass
            self.exe_counter._fetch_instances()
            if (not (self._root.is_sl)):
                pass
                for i in range(len(self.values)):
                    pass


            if self._root.is_sl:
                pass
                for i in range(len(self.values_32)):
                    pass


            for i in range(len(self.freqs)):
                pass
                self.freqs[i]._fetch_instances()



        def _write__seq(self, io=None):
            super(Open64Feedback.ValueRecord, self)._write__seq(io)
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/value_record")
            elif self._is_le == True:
                self._write__seq_le()
            elif self._is_le == False:
                self._write__seq_be()


        def _write__seq_le(self):
            _on = self._root.is_sl
            if _on == False:
                pass
                self._io.write_s8le(self.num_used)
            elif _on == True:
                pass
                self._io.write_s4le(self.num_used)
            self.exe_counter._write__seq(self._io)
            if (not (self._root.is_sl)):
                pass
                for i in range(len(self.values)):
                    pass
                    self._io.write_s8le(self.values[i])


            if self._root.is_sl:
                pass
                for i in range(len(self.values_32)):
                    pass
                    self._io.write_s4le(self.values_32[i])


            for i in range(len(self.freqs)):
                pass
                self.freqs[i]._write__seq(self._io)



        def _write__seq_be(self):
            _on = self._root.is_sl
            if _on == False:
                pass
                self._io.write_s8be(self.num_used)
            elif _on == True:
                pass
                self._io.write_s4be(self.num_used)
            self.exe_counter._write__seq(self._io)
            if (not (self._root.is_sl)):
                pass
                for i in range(len(self.values)):
                    pass
                    self._io.write_s8be(self.values[i])


            if self._root.is_sl:
                pass
                for i in range(len(self.values_32)):
                    pass
                    self._io.write_s4be(self.values_32[i])


            for i in range(len(self.freqs)):
                pass
                self.freqs[i]._write__seq(self._io)



        def _check(self):
            _on = self._root.is_sl
            if _on == False:
                pass
            elif _on == True:
                pass
            if not self.num_used >= 0:
                raise kaitaistruct.ValidationLessThanError(0, self.num_used, None, u"/types/value_record/seq/0")
            if not self.num_used <= 10:
                raise kaitaistruct.ValidationGreaterThanError(10, self.num_used, None, u"/types/value_record/seq/0")
            if self.exe_counter._root != self._root:
                raise kaitaistruct.ConsistencyError(u"exe_counter", self._root, self.exe_counter._root)
            if self.exe_counter._parent != self:
                raise kaitaistruct.ConsistencyError(u"exe_counter", self, self.exe_counter._parent)
            if (not (self._root.is_sl)):
                pass
                if len(self.values) != 10:
                    raise kaitaistruct.ConsistencyError(u"values", 10, len(self.values))
                for i in range(len(self.values)):
                    pass


            if self._root.is_sl:
                pass
                if len(self.values_32) != 10:
                    raise kaitaistruct.ConsistencyError(u"values_32", 10, len(self.values_32))
                for i in range(len(self.values_32)):
                    pass


            if len(self.freqs) != 10:
                raise kaitaistruct.ConsistencyError(u"freqs", 10, len(self.freqs))
            for i in range(len(self.freqs)):
                pass
                if self.freqs[i]._root != self._root:
                    raise kaitaistruct.ConsistencyError(u"freqs", self._root, self.freqs[i]._root)
                if self.freqs[i]._parent != self:
                    raise kaitaistruct.ConsistencyError(u"freqs", self, self.freqs[i]._parent)

            self._dirty = False


    @property
    def is_sl(self):
        if hasattr(self, '_m_is_sl'):
            return self._m_is_sl

        self._m_is_sl = self.layout == Open64Feedback.Layouts.sl
        return getattr(self, '_m_is_sl', None)

    def _invalidate_is_sl(self):
        del self._m_is_sl
    @property
    def is_whirl(self):
        """Otherwise the file is of the code generator's (CG) family."""
        if hasattr(self, '_m_is_whirl'):
            return self._m_is_whirl

        self._m_is_whirl = KaitaiStream.byte_array_index(self.header.ident, 0) == 127
        return getattr(self, '_m_is_whirl', None)

    def _invalidate_is_whirl(self):
        del self._m_is_whirl
    @property
    def pus(self):
        if self._should_write_pus:
            self._write_pus()
        if hasattr(self, '_m_pus'):
            return self._m_pus

        if not self.pus__enabled:
            return None

        if self.header.num_pus > 0:
            pass
            _pos = self._io.pos()
            self._io.seek(self.header.ofs_pus)
            self._debug['_m_pus']['start'] = self._io.pos()
            self._debug['_m_pus']['arr'] = []
            if self._is_le:
                self._m_pus = []
                for i in range(self.header.num_pus):
                    self._debug['_m_pus']['arr'].append({'start': self._io.pos()})
                    _t__m_pus = Open64Feedback.PuHeader(self._io, self, self._root, self._is_le)
                    try:
                        _t__m_pus._read()
                    finally:
                        self._m_pus.append(_t__m_pus)
                    self._debug['_m_pus']['arr'][i]['end'] = self._io.pos()

            else:
                self._m_pus = []
                for i in range(self.header.num_pus):
                    self._debug['_m_pus']['arr'].append({'start': self._io.pos()})
                    _t__m_pus = Open64Feedback.PuHeader(self._io, self, self._root, self._is_le)
                    try:
                        _t__m_pus._read()
                    finally:
                        self._m_pus.append(_t__m_pus)
                    self._debug['_m_pus']['arr'][i]['end'] = self._io.pos()

            self._debug['_m_pus']['end'] = self._io.pos()
            self._io.seek(_pos)

        return getattr(self, '_m_pus', None)

    @pus.setter
    def pus(self, v):
        self._dirty = True
        self._m_pus = v

    def _write_pus(self):
        self._should_write_pus = False
        if self.header.num_pus > 0:
            pass
            _pos = self._io.pos()
            self._io.seek(self.header.ofs_pus)
            if self._is_le:
                for i in range(len(self._m_pus)):
                    pass
                    self._m_pus[i]._write__seq(self._io)

            else:
                for i in range(len(self._m_pus)):
                    pass
                    self._m_pus[i]._write__seq(self._io)

            self._io.seek(_pos)


    @property
    def strings(self):
        if self._should_write_strings:
            self._write_strings()
        if hasattr(self, '_m_strings'):
            return self._m_strings

        if not self.strings__enabled:
            return None

        if self.header.len_strings > 0:
            pass
            _pos = self._io.pos()
            self._io.seek(self.header.ofs_strings)
            if self._is_le:
                self._debug['_m_strings']['start'] = self._io.pos()
                self._m_strings = self._io.read_bytes(self.header.len_strings)
                self._debug['_m_strings']['end'] = self._io.pos()
            else:
                self._debug['_m_strings']['start'] = self._io.pos()
                self._m_strings = self._io.read_bytes(self.header.len_strings)
                self._debug['_m_strings']['end'] = self._io.pos()
            self._io.seek(_pos)

        return getattr(self, '_m_strings', None)

    @strings.setter
    def strings(self, v):
        self._dirty = True
        self._m_strings = v

    def _write_strings(self):
        self._should_write_strings = False
        if self.header.len_strings > 0:
            pass
            _pos = self._io.pos()
            self._io.seek(self.header.ofs_strings)
            if self._is_le:
                self._io.write_bytes(self._m_strings)
            else:
                self._io.write_bytes(self._m_strings)
            self._io.seek(_pos)



