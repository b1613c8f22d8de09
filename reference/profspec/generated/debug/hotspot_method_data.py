# This is a generated file! Please edit source .ksy file and use kaitai-struct-compiler to rebuild
# type: ignore

import kaitaistruct
from kaitaistruct import ReadWriteKaitaiStruct, KaitaiStream, BytesIO
from enum import IntEnum
import collections


if getattr(kaitaistruct, 'API_VERSION', (0, 9)) < (0, 11):
    raise Exception("Incompatible Kaitai Struct Python API: 0.11 or later is required, but you have %s" % (kaitaistruct.__version__))

class HotspotMethodData(ReadWriteKaitaiStruct):
    """The profile of one Java method, as it lies in the JVM's memory.
    
    The bytes describe nothing of their own layout, so all of it is passed in.
    With `is_bare`, the input is records alone, such as the `data` cells of a
    replay file's `ciMethodData` line, and all of them are in `rest`.
    
    The schema walks records and bounds their lengths. The order of the areas and
    the displacements are left to the rules of the profspec specification.
    
    .. seealso::
       OpenJDK 17.0.15, methodData.hpp - https://github.com/openjdk/jdk17u/blob/jdk-17.0.15%2B6/src/hotspot/share/oops/methodData.hpp
    """

    class Tags(IntEnum):
        free = 0
        bit = 1
        counter = 2
        jump = 3
        receiver_type = 4
        virtual_call = 5
        ret = 6
        branch = 7
        multi_branch = 8
        arg_info = 9
        call_type = 10
        virtual_call_type = 11
        parameters_type = 12
        speculative_trap = 13
    SEQ_FIELDS = ["header", "main", "rest"]
    def __init__(self, len_cell, is_big_endian, is_wide, has_nonprofiled_cell, type_profile_width, bci_profile_width, method_profile_width, is_bare, ofs_counters, ofs_history, len_history, ofs_len_main, has_handlers, len_header, _io=None, _parent=None, _root=None):
        super(HotspotMethodData, self).__init__(_io)
        self._parent = _parent
        self._root = _root or self
        self.len_cell = len_cell
        self.is_big_endian = is_big_endian
        self.is_wide = is_wide
        self.has_nonprofiled_cell = has_nonprofiled_cell
        self.type_profile_width = type_profile_width
        self.bci_profile_width = bci_profile_width
        self.method_profile_width = method_profile_width
        self.is_bare = is_bare
        self.ofs_counters = ofs_counters
        self.ofs_history = ofs_history
        self.len_history = len_history
        self.ofs_len_main = ofs_len_main
        self.has_handlers = has_handlers
        self.len_header = len_header
        self._debug = collections.defaultdict(dict)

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
        if (not (self.is_bare)):
            pass
            self._debug['header']['start'] = self._io.pos()
            self.header = HotspotMethodData.ObjectHeader(self._io, self, self._root, self._is_le)
            self.header._read()
            self._debug['header']['end'] = self._io.pos()

        if (not (self.is_bare)):
            pass
            self._debug['main']['start'] = self._io.pos()
            self._raw_main = self._io.read_bytes(self.header.len_main)
            _io__raw_main = KaitaiStream(BytesIO(self._raw_main))
            self.main = HotspotMethodData.Area(_io__raw_main, self, self._root, self._is_le)
            self.main._read()
            self._debug['main']['end'] = self._io.pos()

        self._debug['rest']['start'] = self._io.pos()
        self.rest = HotspotMethodData.Area(self._io, self, self._root, self._is_le)
        self.rest._read()
        self._debug['rest']['end'] = self._io.pos()
        self._dirty = False

    def _read_be(self):
        if (not (self.is_bare)):
            pass
            self._debug['header']['start'] = self._io.pos()
            self.header = HotspotMethodData.ObjectHeader(self._io, self, self._root, self._is_le)
            self.header._read()
            self._debug['header']['end'] = self._io.pos()

        if (not (self.is_bare)):
            pass
            self._debug['main']['start'] = self._io.pos()
            self._raw_main = self._io.read_bytes(self.header.len_main)
            _io__raw_main = KaitaiStream(BytesIO(self._raw_main))
            self.main = HotspotMethodData.Area(_io__raw_main, self, self._root, self._is_le)
            self.main._read()
            self._debug['main']['end'] = self._io.pos()

        self._debug['rest']['start'] = self._io.pos()
        self.rest = HotspotMethodData.Area(self._io, self, self._root, self._is_le)
        self.rest._read()
        self._debug['rest']['end'] = self._io.pos()
        self._dirty = False


    def _fetch_instances(self):
        pass
        if (not (self.is_bare)):
            pass
            self.header._fetch_instances()

        if (not (self.is_bare)):
            pass
            self.main._fetch_instances()

        self.rest._fetch_instances()


    def _write__seq(self, io=None):
        super(HotspotMethodData, self)._write__seq(io)
        if not hasattr(self, '_is_le'):
            raise kaitaistruct.UndecidedEndiannessError("/")
        elif self._is_le == True:
            self._write__seq_le()
        elif self._is_le == False:
            self._write__seq_be()


    def _write__seq_le(self):
        if (not (self.is_bare)):
            pass
            self.header._write__seq(self._io)

        if (not (self.is_bare)):
            pass
            _io__raw_main = KaitaiStream(BytesIO(bytearray(self.header.len_main)))
            self._io.add_child_stream(_io__raw_main)
            _pos2 = self._io.pos()
            self._io.seek(self._io.pos() + (self.header.len_main))
            def handler(parent, _io__raw_main=_io__raw_main):
                self._raw_main = _io__raw_main.to_byte_array()
                if len(self._raw_main) != self.header.len_main:
                    raise kaitaistruct.ConsistencyError(u"raw(main)", self.header.len_main, len(self._raw_main))
                parent.write_bytes(self._raw_main)
            _io__raw_main.write_back_handler = KaitaiStream.WriteBackHandler(_pos2, handler)
            self.main._write__seq(_io__raw_main)

        self.rest._write__seq(self._io)


    def _write__seq_be(self):
        if (not (self.is_bare)):
            pass
            self.header._write__seq(self._io)

        if (not (self.is_bare)):
            pass
            _io__raw_main = KaitaiStream(BytesIO(bytearray(self.header.len_main)))
            self._io.add_child_stream(_io__raw_main)
            _pos2 = self._io.pos()
            self._io.seek(self._io.pos() + (self.header.len_main))
            def handler(parent, _io__raw_main=_io__raw_main):
                self._raw_main = _io__raw_main.to_byte_array()
                if len(self._raw_main) != self.header.len_main:
                    raise kaitaistruct.ConsistencyError(u"raw(main)", self.header.len_main, len(self._raw_main))
                parent.write_bytes(self._raw_main)
            _io__raw_main.write_back_handler = KaitaiStream.WriteBackHandler(_pos2, handler)
            self.main._write__seq(_io__raw_main)

        self.rest._write__seq(self._io)


    def _check(self):
        if (not (self.is_bare)):
            pass
            if self.header._root != self._root:
                raise kaitaistruct.ConsistencyError(u"header", self._root, self.header._root)
            if self.header._parent != self:
                raise kaitaistruct.ConsistencyError(u"header", self, self.header._parent)

        if (not (self.is_bare)):
            pass
            if self.main._root != self._root:
                raise kaitaistruct.ConsistencyError(u"main", self._root, self.main._root)
            if self.main._parent != self:
                raise kaitaistruct.ConsistencyError(u"main", self, self.main._parent)

        if self.rest._root != self._root:
            raise kaitaistruct.ConsistencyError(u"rest", self._root, self.rest._root)
        if self.rest._parent != self:
            raise kaitaistruct.ConsistencyError(u"rest", self, self.rest._parent)
        self._dirty = False

    class Area(ReadWriteKaitaiStruct):
        SEQ_FIELDS = ["records"]
        def __init__(self, _io=None, _parent=None, _root=None, _is_le=None):
            super(HotspotMethodData.Area, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self._is_le = _is_le
            self._debug = collections.defaultdict(dict)

        def _read(self):
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/area")
            elif self._is_le == True:
                self._read_le()
            elif self._is_le == False:
                self._read_be()
            self._dirty = False

        def _read_le(self):
            self._debug['records']['start'] = self._io.pos()
            self._debug['records']['arr'] = []
            self.records = []
            i = 0
            while not self._io.is_eof():
                self._debug['records']['arr'].append({'start': self._io.pos()})
                _t_records = HotspotMethodData.Record(self._io, self, self._root, self._is_le)
                try:
                    _t_records._read()
                finally:
                    self.records.append(_t_records)
                self._debug['records']['arr'][len(self.records) - 1]['end'] = self._io.pos()
                i += 1

            self._debug['records']['end'] = self._io.pos()
            self._dirty = False

        def _read_be(self):
            self._debug['records']['start'] = self._io.pos()
            self._debug['records']['arr'] = []
            self.records = []
            i = 0
            while not self._io.is_eof():
                self._debug['records']['arr'].append({'start': self._io.pos()})
                _t_records = HotspotMethodData.Record(self._io, self, self._root, self._is_le)
                try:
                    _t_records._read()
                finally:
                    self.records.append(_t_records)
                self._debug['records']['arr'][len(self.records) - 1]['end'] = self._io.pos()
                i += 1

            self._debug['records']['end'] = self._io.pos()
            self._dirty = False


        def _fetch_instances(self):
            pass
            for i in range(len(self.records)):
                pass
                self.records[i]._fetch_instances()



        def _write__seq(self, io=None):
            super(HotspotMethodData.Area, self)._write__seq(io)
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/area")
            elif self._is_le == True:
                self._write__seq_le()
            elif self._is_le == False:
                self._write__seq_be()


        def _write__seq_le(self):
            for i in range(len(self.records)):
                pass
                if self._io.is_eof():
                    raise kaitaistruct.ConsistencyError(u"records", 0, self._io.size() - self._io.pos())
                self.records[i]._write__seq(self._io)

            if not self._io.is_eof():
                raise kaitaistruct.ConsistencyError(u"records", 0, self._io.size() - self._io.pos())


        def _write__seq_be(self):
            for i in range(len(self.records)):
                pass
                if self._io.is_eof():
                    raise kaitaistruct.ConsistencyError(u"records", 0, self._io.size() - self._io.pos())
                self.records[i]._write__seq(self._io)

            if not self._io.is_eof():
                raise kaitaistruct.ConsistencyError(u"records", 0, self._io.size() - self._io.pos())


        def _check(self):
            for i in range(len(self.records)):
                pass
                if self.records[i]._root != self._root:
                    raise kaitaistruct.ConsistencyError(u"records", self._root, self.records[i]._root)
                if self.records[i]._parent != self:
                    raise kaitaistruct.ConsistencyError(u"records", self, self.records[i]._parent)

            self._dirty = False


    class ArgInfoData(ReadWriteKaitaiStruct):
        """Tag 9, what escape analysis knows of each argument slot."""
        SEQ_FIELDS = ["length", "masks", "masks_32"]
        def __init__(self, _io=None, _parent=None, _root=None, _is_le=None):
            super(HotspotMethodData.ArgInfoData, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self._is_le = _is_le
            self._debug = collections.defaultdict(dict)

        def _read(self):
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/arg_info_data")
            elif self._is_le == True:
                self._read_le()
            elif self._is_le == False:
                self._read_be()
            self._dirty = False

        def _read_le(self):
            self._debug['length']['start'] = self._io.pos()
            self.length = HotspotMethodData.Length(self._io, self, self._root)
            self.length._read()
            self._debug['length']['end'] = self._io.pos()
            if self._root.len_cell == 8:
                pass
                self._debug['masks']['start'] = self._io.pos()
                self._debug['masks']['arr'] = []
                self.masks = []
                for i in range(self.length.num_cells):
                    self._debug['masks']['arr'].append({'start': self._io.pos()})
                    self.masks.append(self._io.read_u8le())
                    self._debug['masks']['arr'][i]['end'] = self._io.pos()

                self._debug['masks']['end'] = self._io.pos()

            if self._root.len_cell == 4:
                pass
                self._debug['masks_32']['start'] = self._io.pos()
                self._debug['masks_32']['arr'] = []
                self.masks_32 = []
                for i in range(self.length.num_cells):
                    self._debug['masks_32']['arr'].append({'start': self._io.pos()})
                    self.masks_32.append(self._io.read_u4le())
                    self._debug['masks_32']['arr'][i]['end'] = self._io.pos()

                self._debug['masks_32']['end'] = self._io.pos()

            self._dirty = False

        def _read_be(self):
            self._debug['length']['start'] = self._io.pos()
            self.length = HotspotMethodData.Length(self._io, self, self._root)
            self.length._read()
            self._debug['length']['end'] = self._io.pos()
            if self._root.len_cell == 8:
                pass
                self._debug['masks']['start'] = self._io.pos()
                self._debug['masks']['arr'] = []
                self.masks = []
                for i in range(self.length.num_cells):
                    self._debug['masks']['arr'].append({'start': self._io.pos()})
                    self.masks.append(self._io.read_u8be())
                    self._debug['masks']['arr'][i]['end'] = self._io.pos()

                self._debug['masks']['end'] = self._io.pos()

            if self._root.len_cell == 4:
                pass
                self._debug['masks_32']['start'] = self._io.pos()
                self._debug['masks_32']['arr'] = []
                self.masks_32 = []
                for i in range(self.length.num_cells):
                    self._debug['masks_32']['arr'].append({'start': self._io.pos()})
                    self.masks_32.append(self._io.read_u4be())
                    self._debug['masks_32']['arr'][i]['end'] = self._io.pos()

                self._debug['masks_32']['end'] = self._io.pos()

            self._dirty = False


        def _fetch_instances(self):
            pass
            self.length._fetch_instances()
            if self._root.len_cell == 8:
                pass
                for i in range(len(self.masks)):
                    pass


            if self._root.len_cell == 4:
                pass
                for i in range(len(self.masks_32)):
                    pass




        def _write__seq(self, io=None):
            super(HotspotMethodData.ArgInfoData, self)._write__seq(io)
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/arg_info_data")
            elif self._is_le == True:
                self._write__seq_le()
            elif self._is_le == False:
                self._write__seq_be()


        def _write__seq_le(self):
            self.length._write__seq(self._io)
            if self._root.len_cell == 8:
                pass
                for i in range(len(self.masks)):
                    pass
                    self._io.write_u8le(self.masks[i])


            if self._root.len_cell == 4:
                pass
                for i in range(len(self.masks_32)):
                    pass
                    self._io.write_u4le(self.masks_32[i])




        def _write__seq_be(self):
            self.length._write__seq(self._io)
            if self._root.len_cell == 8:
                pass
                for i in range(len(self.masks)):
                    pass
                    self._io.write_u8be(self.masks[i])


            if self._root.len_cell == 4:
                pass
                for i in range(len(self.masks_32)):
                    pass
                    self._io.write_u4be(self.masks_32[i])




        def _check(self):
            if self.length._root != self._root:
                raise kaitaistruct.ConsistencyError(u"length", self._root, self.length._root)
            if self.length._parent != self:
                raise kaitaistruct.ConsistencyError(u"length", self, self.length._parent)
            if self._root.len_cell == 8:
                pass
                if len(self.masks) != self.length.num_cells:
                    raise kaitaistruct.ConsistencyError(u"masks", self.length.num_cells, len(self.masks))
                for i in range(len(self.masks)):
                    pass


            if self._root.len_cell == 4:
                pass
                if len(self.masks_32) != self.length.num_cells:
                    raise kaitaistruct.ConsistencyError(u"masks_32", self.length.num_cells, len(self.masks_32))
                for i in range(len(self.masks_32)):
                    pass


            self._dirty = False


    class Argument(ReadWriteKaitaiStruct):
        """One reference argument."""
        SEQ_FIELDS = ["slot", "entry"]
        def __init__(self, _io=None, _parent=None, _root=None):
            super(HotspotMethodData.Argument, self).__init__(_io)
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
                raise kaitaistruct.UndecidedEndiannessError("/types/argument")
            elif self._is_le == True:
                self._read_le()
            elif self._is_le == False:
                self._read_be()
            self._dirty = False

        def _read_le(self):
            self._debug['slot']['start'] = self._io.pos()
            _on = self._root.len_cell
            if _on == 4:
                pass
                self.slot = self._io.read_u4le()
            elif _on == 8:
                pass
                self.slot = self._io.read_u8le()
            self._debug['slot']['end'] = self._io.pos()
            self._debug['entry']['start'] = self._io.pos()
            _on = self._root.len_cell
            if _on == 4:
                pass
                self.entry = self._io.read_u4le()
            elif _on == 8:
                pass
                self.entry = self._io.read_u8le()
            self._debug['entry']['end'] = self._io.pos()
            self._dirty = False

        def _read_be(self):
            self._debug['slot']['start'] = self._io.pos()
            _on = self._root.len_cell
            if _on == 4:
                pass
                self.slot = self._io.read_u4be()
            elif _on == 8:
                pass
                self.slot = self._io.read_u8be()
            self._debug['slot']['end'] = self._io.pos()
            self._debug['entry']['start'] = self._io.pos()
            _on = self._root.len_cell
            if _on == 4:
                pass
                self.entry = self._io.read_u4be()
            elif _on == 8:
                pass
                self.entry = self._io.read_u8be()
            self._debug['entry']['end'] = self._io.pos()
            self._dirty = False


        def _fetch_instances(self):
            pass
            _on = self._root.len_cell
            if _on == 4:
                pass
            elif _on == 8:
                pass
            _on = self._root.len_cell
            if _on == 4:
                pass
            elif _on == 8:
                pass


        def _write__seq(self, io=None):
            super(HotspotMethodData.Argument, self)._write__seq(io)
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/argument")
            elif self._is_le == True:
                self._write__seq_le()
            elif self._is_le == False:
                self._write__seq_be()


        def _write__seq_le(self):
            _on = self._root.len_cell
            if _on == 4:
                pass
                self._io.write_u4le(self.slot)
            elif _on == 8:
                pass
                self._io.write_u8le(self.slot)
            _on = self._root.len_cell
            if _on == 4:
                pass
                self._io.write_u4le(self.entry)
            elif _on == 8:
                pass
                self._io.write_u8le(self.entry)


        def _write__seq_be(self):
            _on = self._root.len_cell
            if _on == 4:
                pass
                self._io.write_u4be(self.slot)
            elif _on == 8:
                pass
                self._io.write_u8be(self.slot)
            _on = self._root.len_cell
            if _on == 4:
                pass
                self._io.write_u4be(self.entry)
            elif _on == 8:
                pass
                self._io.write_u8be(self.entry)


        def _check(self):
            _on = self._root.len_cell
            if _on == 4:
                pass
            elif _on == 8:
                pass
            _on = self._root.len_cell
            if _on == 4:
                pass
            elif _on == 8:
                pass
            self._dirty = False


    class Arm(ReadWriteKaitaiStruct):
        """One way out of a switch."""
        SEQ_FIELDS = ["count", "displacement"]
        def __init__(self, _io=None, _parent=None, _root=None, _is_le=None):
            super(HotspotMethodData.Arm, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self._is_le = _is_le
            self._debug = collections.defaultdict(dict)

        def _read(self):
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/arm")
            elif self._is_le == True:
                self._read_le()
            elif self._is_le == False:
                self._read_be()
            self._dirty = False

        def _read_le(self):
            self._debug['count']['start'] = self._io.pos()
            _on = self._root.len_cell
            if _on == 4:
                pass
                self.count = self._io.read_u4le()
            elif _on == 8:
                pass
                self.count = self._io.read_u8le()
            self._debug['count']['end'] = self._io.pos()
            self._debug['displacement']['start'] = self._io.pos()
            _on = self._root.len_cell
            if _on == 4:
                pass
                self.displacement = self._io.read_s4le()
            elif _on == 8:
                pass
                self.displacement = self._io.read_s8le()
            self._debug['displacement']['end'] = self._io.pos()
            self._dirty = False

        def _read_be(self):
            self._debug['count']['start'] = self._io.pos()
            _on = self._root.len_cell
            if _on == 4:
                pass
                self.count = self._io.read_u4be()
            elif _on == 8:
                pass
                self.count = self._io.read_u8be()
            self._debug['count']['end'] = self._io.pos()
            self._debug['displacement']['start'] = self._io.pos()
            _on = self._root.len_cell
            if _on == 4:
                pass
                self.displacement = self._io.read_s4be()
            elif _on == 8:
                pass
                self.displacement = self._io.read_s8be()
            self._debug['displacement']['end'] = self._io.pos()
            self._dirty = False


        def _fetch_instances(self):
            pass
            _on = self._root.len_cell
            if _on == 4:
                pass
            elif _on == 8:
                pass
            _on = self._root.len_cell
            if _on == 4:
                pass
            elif _on == 8:
                pass


        def _write__seq(self, io=None):
            super(HotspotMethodData.Arm, self)._write__seq(io)
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/arm")
            elif self._is_le == True:
                self._write__seq_le()
            elif self._is_le == False:
                self._write__seq_be()


        def _write__seq_le(self):
            _on = self._root.len_cell
            if _on == 4:
                pass
                self._io.write_u4le(self.count)
            elif _on == 8:
                pass
                self._io.write_u8le(self.count)
            _on = self._root.len_cell
            if _on == 4:
                pass
                self._io.write_s4le(self.displacement)
            elif _on == 8:
                pass
                self._io.write_s8le(self.displacement)


        def _write__seq_be(self):
            _on = self._root.len_cell
            if _on == 4:
                pass
                self._io.write_u4be(self.count)
            elif _on == 8:
                pass
                self._io.write_u8be(self.count)
            _on = self._root.len_cell
            if _on == 4:
                pass
                self._io.write_s4be(self.displacement)
            elif _on == 8:
                pass
                self._io.write_s8be(self.displacement)


        def _check(self):
            _on = self._root.len_cell
            if _on == 4:
                pass
            elif _on == 8:
                pass
            _on = self._root.len_cell
            if _on == 4:
                pass
            elif _on == 8:
                pass
            self._dirty = False


    class BranchData(ReadWriteKaitaiStruct):
        """Tag 7, a conditional branch."""
        SEQ_FIELDS = ["taken", "displacement", "not_taken"]
        def __init__(self, _io=None, _parent=None, _root=None, _is_le=None):
            super(HotspotMethodData.BranchData, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self._is_le = _is_le
            self._debug = collections.defaultdict(dict)

        def _read(self):
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/branch_data")
            elif self._is_le == True:
                self._read_le()
            elif self._is_le == False:
                self._read_be()
            self._dirty = False

        def _read_le(self):
            self._debug['taken']['start'] = self._io.pos()
            _on = self._root.len_cell
            if _on == 4:
                pass
                self.taken = self._io.read_u4le()
            elif _on == 8:
                pass
                self.taken = self._io.read_u8le()
            self._debug['taken']['end'] = self._io.pos()
            self._debug['displacement']['start'] = self._io.pos()
            _on = self._root.len_cell
            if _on == 4:
                pass
                self.displacement = self._io.read_s4le()
            elif _on == 8:
                pass
                self.displacement = self._io.read_s8le()
            self._debug['displacement']['end'] = self._io.pos()
            self._debug['not_taken']['start'] = self._io.pos()
            _on = self._root.len_cell
            if _on == 4:
                pass
                self.not_taken = self._io.read_u4le()
            elif _on == 8:
                pass
                self.not_taken = self._io.read_u8le()
            self._debug['not_taken']['end'] = self._io.pos()
            self._dirty = False

        def _read_be(self):
            self._debug['taken']['start'] = self._io.pos()
            _on = self._root.len_cell
            if _on == 4:
                pass
                self.taken = self._io.read_u4be()
            elif _on == 8:
                pass
                self.taken = self._io.read_u8be()
            self._debug['taken']['end'] = self._io.pos()
            self._debug['displacement']['start'] = self._io.pos()
            _on = self._root.len_cell
            if _on == 4:
                pass
                self.displacement = self._io.read_s4be()
            elif _on == 8:
                pass
                self.displacement = self._io.read_s8be()
            self._debug['displacement']['end'] = self._io.pos()
            self._debug['not_taken']['start'] = self._io.pos()
            _on = self._root.len_cell
            if _on == 4:
                pass
                self.not_taken = self._io.read_u4be()
            elif _on == 8:
                pass
                self.not_taken = self._io.read_u8be()
            self._debug['not_taken']['end'] = self._io.pos()
            self._dirty = False


        def _fetch_instances(self):
            pass
            _on = self._root.len_cell
            if _on == 4:
                pass
            elif _on == 8:
                pass
            _on = self._root.len_cell
            if _on == 4:
                pass
            elif _on == 8:
                pass
            _on = self._root.len_cell
            if _on == 4:
                pass
            elif _on == 8:
                pass


        def _write__seq(self, io=None):
            super(HotspotMethodData.BranchData, self)._write__seq(io)
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/branch_data")
            elif self._is_le == True:
                self._write__seq_le()
            elif self._is_le == False:
                self._write__seq_be()


        def _write__seq_le(self):
            _on = self._root.len_cell
            if _on == 4:
                pass
                self._io.write_u4le(self.taken)
            elif _on == 8:
                pass
                self._io.write_u8le(self.taken)
            _on = self._root.len_cell
            if _on == 4:
                pass
                self._io.write_s4le(self.displacement)
            elif _on == 8:
                pass
                self._io.write_s8le(self.displacement)
            _on = self._root.len_cell
            if _on == 4:
                pass
                self._io.write_u4le(self.not_taken)
            elif _on == 8:
                pass
                self._io.write_u8le(self.not_taken)


        def _write__seq_be(self):
            _on = self._root.len_cell
            if _on == 4:
                pass
                self._io.write_u4be(self.taken)
            elif _on == 8:
                pass
                self._io.write_u8be(self.taken)
            _on = self._root.len_cell
            if _on == 4:
                pass
                self._io.write_s4be(self.displacement)
            elif _on == 8:
                pass
                self._io.write_s8be(self.displacement)
            _on = self._root.len_cell
            if _on == 4:
                pass
                self._io.write_u4be(self.not_taken)
            elif _on == 8:
                pass
                self._io.write_u8be(self.not_taken)


        def _check(self):
            _on = self._root.len_cell
            if _on == 4:
                pass
            elif _on == 8:
                pass
            _on = self._root.len_cell
            if _on == 4:
                pass
            elif _on == 8:
                pass
            _on = self._root.len_cell
            if _on == 4:
                pass
            elif _on == 8:
                pass
            self._dirty = False


    class CallTypeData(ReadWriteKaitaiStruct):
        """Tag 10, which is tag 2 with argument and return types."""
        SEQ_FIELDS = ["count", "types"]
        def __init__(self, _io=None, _parent=None, _root=None, _is_le=None):
            super(HotspotMethodData.CallTypeData, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self._is_le = _is_le
            self._debug = collections.defaultdict(dict)

        def _read(self):
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/call_type_data")
            elif self._is_le == True:
                self._read_le()
            elif self._is_le == False:
                self._read_be()
            self._dirty = False

        def _read_le(self):
            self._debug['count']['start'] = self._io.pos()
            _on = self._root.len_cell
            if _on == 4:
                pass
                self.count = self._io.read_u4le()
            elif _on == 8:
                pass
                self.count = self._io.read_u8le()
            self._debug['count']['end'] = self._io.pos()
            self._debug['types']['start'] = self._io.pos()
            self.types = HotspotMethodData.CallTypes(self._io, self, self._root)
            self.types._read()
            self._debug['types']['end'] = self._io.pos()
            self._dirty = False

        def _read_be(self):
            self._debug['count']['start'] = self._io.pos()
            _on = self._root.len_cell
            if _on == 4:
                pass
                self.count = self._io.read_u4be()
            elif _on == 8:
                pass
                self.count = self._io.read_u8be()
            self._debug['count']['end'] = self._io.pos()
            self._debug['types']['start'] = self._io.pos()
            self.types = HotspotMethodData.CallTypes(self._io, self, self._root)
            self.types._read()
            self._debug['types']['end'] = self._io.pos()
            self._dirty = False


        def _fetch_instances(self):
            pass
            _on = self._root.len_cell
            if _on == 4:
                pass
            elif _on == 8:
                pass
            self.types._fetch_instances()


        def _write__seq(self, io=None):
            super(HotspotMethodData.CallTypeData, self)._write__seq(io)
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/call_type_data")
            elif self._is_le == True:
                self._write__seq_le()
            elif self._is_le == False:
                self._write__seq_be()


        def _write__seq_le(self):
            _on = self._root.len_cell
            if _on == 4:
                pass
                self._io.write_u4le(self.count)
            elif _on == 8:
                pass
                self._io.write_u8le(self.count)
            self.types._write__seq(self._io)


        def _write__seq_be(self):
            _on = self._root.len_cell
            if _on == 4:
                pass
                self._io.write_u4be(self.count)
            elif _on == 8:
                pass
                self._io.write_u8be(self.count)
            self.types._write__seq(self._io)


        def _check(self):
            _on = self._root.len_cell
            if _on == 4:
                pass
            elif _on == 8:
                pass
            if self.types._root != self._root:
                raise kaitaistruct.ConsistencyError(u"types", self._root, self.types._root)
            if self.types._parent != self:
                raise kaitaistruct.ConsistencyError(u"types", self, self.types._parent)
            self._dirty = False


    class CallTypes(ReadWriteKaitaiStruct):
        """The types that passed through a call."""
        SEQ_FIELDS = ["length", "arguments", "returned"]
        def __init__(self, _io=None, _parent=None, _root=None):
            super(HotspotMethodData.CallTypes, self).__init__(_io)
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
                raise kaitaistruct.UndecidedEndiannessError("/types/call_types")
            elif self._is_le == True:
                self._read_le()
            elif self._is_le == False:
                self._read_be()
            self._dirty = False

        def _read_le(self):
            self._debug['length']['start'] = self._io.pos()
            self.length = HotspotMethodData.Length(self._io, self, self._root)
            self.length._read()
            self._debug['length']['end'] = self._io.pos()
            self._debug['arguments']['start'] = self._io.pos()
            self._debug['arguments']['arr'] = []
            self.arguments = []
            for i in range(self.length.num_cells // 2):
                self._debug['arguments']['arr'].append({'start': self._io.pos()})
                _t_arguments = HotspotMethodData.Argument(self._io, self, self._root)
                try:
                    _t_arguments._read()
                finally:
                    self.arguments.append(_t_arguments)
                self._debug['arguments']['arr'][i]['end'] = self._io.pos()

            self._debug['arguments']['end'] = self._io.pos()
            if self.length.num_cells % 2 == 1:
                pass
                self._debug['returned']['start'] = self._io.pos()
                _on = self._root.len_cell
                if _on == 4:
                    pass
                    self.returned = self._io.read_u4le()
                elif _on == 8:
                    pass
                    self.returned = self._io.read_u8le()
                self._debug['returned']['end'] = self._io.pos()

            self._dirty = False

        def _read_be(self):
            self._debug['length']['start'] = self._io.pos()
            self.length = HotspotMethodData.Length(self._io, self, self._root)
            self.length._read()
            self._debug['length']['end'] = self._io.pos()
            self._debug['arguments']['start'] = self._io.pos()
            self._debug['arguments']['arr'] = []
            self.arguments = []
            for i in range(self.length.num_cells // 2):
                self._debug['arguments']['arr'].append({'start': self._io.pos()})
                _t_arguments = HotspotMethodData.Argument(self._io, self, self._root)
                try:
                    _t_arguments._read()
                finally:
                    self.arguments.append(_t_arguments)
                self._debug['arguments']['arr'][i]['end'] = self._io.pos()

            self._debug['arguments']['end'] = self._io.pos()
            if self.length.num_cells % 2 == 1:
                pass
                self._debug['returned']['start'] = self._io.pos()
                _on = self._root.len_cell
                if _on == 4:
                    pass
                    self.returned = self._io.read_u4be()
                elif _on == 8:
                    pass
                    self.returned = self._io.read_u8be()
                self._debug['returned']['end'] = self._io.pos()

            self._dirty = False


        def _fetch_instances(self):
            pass
            self.length._fetch_instances()
            for i in range(len(self.arguments)):
                pass
                self.arguments[i]._fetch_instances()

            if self.length.num_cells % 2 == 1:
                pass
                _on = self._root.len_cell
                if _on == 4:
                    pass
                elif _on == 8:
                    pass



        def _write__seq(self, io=None):
            super(HotspotMethodData.CallTypes, self)._write__seq(io)
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/call_types")
            elif self._is_le == True:
                self._write__seq_le()
            elif self._is_le == False:
                self._write__seq_be()


        def _write__seq_le(self):
            self.length._write__seq(self._io)
            for i in range(len(self.arguments)):
                pass
                self.arguments[i]._write__seq(self._io)

            if self.length.num_cells % 2 == 1:
                pass
                _on = self._root.len_cell
                if _on == 4:
                    pass
                    self._io.write_u4le(self.returned)
                elif _on == 8:
                    pass
                    self._io.write_u8le(self.returned)



        def _write__seq_be(self):
            self.length._write__seq(self._io)
            for i in range(len(self.arguments)):
                pass
                self.arguments[i]._write__seq(self._io)

            if self.length.num_cells % 2 == 1:
                pass
                _on = self._root.len_cell
                if _on == 4:
                    pass
                    self._io.write_u4be(self.returned)
                elif _on == 8:
                    pass
                    self._io.write_u8be(self.returned)



        def _check(self):
            if self.length._root != self._root:
                raise kaitaistruct.ConsistencyError(u"length", self._root, self.length._root)
            if self.length._parent != self:
                raise kaitaistruct.ConsistencyError(u"length", self, self.length._parent)
            if len(self.arguments) != self.length.num_cells // 2:
                raise kaitaistruct.ConsistencyError(u"arguments", self.length.num_cells // 2, len(self.arguments))
            for i in range(len(self.arguments)):
                pass
                if self.arguments[i]._root != self._root:
                    raise kaitaistruct.ConsistencyError(u"arguments", self._root, self.arguments[i]._root)
                if self.arguments[i]._parent != self:
                    raise kaitaistruct.ConsistencyError(u"arguments", self, self.arguments[i]._parent)

            if self.length.num_cells % 2 == 1:
                pass
                _on = self._root.len_cell
                if _on == 4:
                    pass
                elif _on == 8:
                    pass

            self._dirty = False


    class CounterData(ReadWriteKaitaiStruct):
        """Tag 2, a call with one possible target."""
        SEQ_FIELDS = ["count"]
        def __init__(self, _io=None, _parent=None, _root=None, _is_le=None):
            super(HotspotMethodData.CounterData, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self._is_le = _is_le
            self._debug = collections.defaultdict(dict)

        def _read(self):
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/counter_data")
            elif self._is_le == True:
                self._read_le()
            elif self._is_le == False:
                self._read_be()
            self._dirty = False

        def _read_le(self):
            self._debug['count']['start'] = self._io.pos()
            _on = self._root.len_cell
            if _on == 4:
                pass
                self.count = self._io.read_u4le()
            elif _on == 8:
                pass
                self.count = self._io.read_u8le()
            self._debug['count']['end'] = self._io.pos()
            self._dirty = False

        def _read_be(self):
            self._debug['count']['start'] = self._io.pos()
            _on = self._root.len_cell
            if _on == 4:
                pass
                self.count = self._io.read_u4be()
            elif _on == 8:
                pass
                self.count = self._io.read_u8be()
            self._debug['count']['end'] = self._io.pos()
            self._dirty = False


        def _fetch_instances(self):
            pass
            _on = self._root.len_cell
            if _on == 4:
                pass
            elif _on == 8:
                pass


        def _write__seq(self, io=None):
            super(HotspotMethodData.CounterData, self)._write__seq(io)
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/counter_data")
            elif self._is_le == True:
                self._write__seq_le()
            elif self._is_le == False:
                self._write__seq_be()


        def _write__seq_le(self):
            _on = self._root.len_cell
            if _on == 4:
                pass
                self._io.write_u4le(self.count)
            elif _on == 8:
                pass
                self._io.write_u8le(self.count)


        def _write__seq_be(self):
            _on = self._root.len_cell
            if _on == 4:
                pass
                self._io.write_u4be(self.count)
            elif _on == 8:
                pass
                self._io.write_u8be(self.count)


        def _check(self):
            _on = self._root.len_cell
            if _on == 4:
                pass
            elif _on == 8:
                pass
            self._dirty = False


    class Counters(ReadWriteKaitaiStruct):
        """What happened to the method's compiled code."""
        SEQ_FIELDS = ["decompiles", "overflow_recompiles", "overflow_traps"]
        def __init__(self, _io=None, _parent=None, _root=None, _is_le=None):
            super(HotspotMethodData.Counters, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self._is_le = _is_le
            self._debug = collections.defaultdict(dict)

        def _read(self):
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/counters")
            elif self._is_le == True:
                self._read_le()
            elif self._is_le == False:
                self._read_be()
            self._dirty = False

        def _read_le(self):
            self._debug['decompiles']['start'] = self._io.pos()
            self.decompiles = self._io.read_u4le()
            self._debug['decompiles']['end'] = self._io.pos()
            self._debug['overflow_recompiles']['start'] = self._io.pos()
            self.overflow_recompiles = self._io.read_u4le()
            self._debug['overflow_recompiles']['end'] = self._io.pos()
            self._debug['overflow_traps']['start'] = self._io.pos()
            self.overflow_traps = self._io.read_u4le()
            self._debug['overflow_traps']['end'] = self._io.pos()
            self._dirty = False

        def _read_be(self):
            self._debug['decompiles']['start'] = self._io.pos()
            self.decompiles = self._io.read_u4be()
            self._debug['decompiles']['end'] = self._io.pos()
            self._debug['overflow_recompiles']['start'] = self._io.pos()
            self.overflow_recompiles = self._io.read_u4be()
            self._debug['overflow_recompiles']['end'] = self._io.pos()
            self._debug['overflow_traps']['start'] = self._io.pos()
            self.overflow_traps = self._io.read_u4be()
            self._debug['overflow_traps']['end'] = self._io.pos()
            self._dirty = False


        def _fetch_instances(self):
            pass


        def _write__seq(self, io=None):
            super(HotspotMethodData.Counters, self)._write__seq(io)
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/counters")
            elif self._is_le == True:
                self._write__seq_le()
            elif self._is_le == False:
                self._write__seq_be()


        def _write__seq_le(self):
            self._io.write_u4le(self.decompiles)
            self._io.write_u4le(self.overflow_recompiles)
            self._io.write_u4le(self.overflow_traps)


        def _write__seq_be(self):
            self._io.write_u4be(self.decompiles)
            self._io.write_u4be(self.overflow_recompiles)
            self._io.write_u4be(self.overflow_traps)


        def _check(self):
            self._dirty = False


    class JumpData(ReadWriteKaitaiStruct):
        """Tag 3, a `goto` or `jsr`."""
        SEQ_FIELDS = ["taken", "displacement"]
        def __init__(self, _io=None, _parent=None, _root=None, _is_le=None):
            super(HotspotMethodData.JumpData, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self._is_le = _is_le
            self._debug = collections.defaultdict(dict)

        def _read(self):
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/jump_data")
            elif self._is_le == True:
                self._read_le()
            elif self._is_le == False:
                self._read_be()
            self._dirty = False

        def _read_le(self):
            self._debug['taken']['start'] = self._io.pos()
            _on = self._root.len_cell
            if _on == 4:
                pass
                self.taken = self._io.read_u4le()
            elif _on == 8:
                pass
                self.taken = self._io.read_u8le()
            self._debug['taken']['end'] = self._io.pos()
            self._debug['displacement']['start'] = self._io.pos()
            _on = self._root.len_cell
            if _on == 4:
                pass
                self.displacement = self._io.read_s4le()
            elif _on == 8:
                pass
                self.displacement = self._io.read_s8le()
            self._debug['displacement']['end'] = self._io.pos()
            self._dirty = False

        def _read_be(self):
            self._debug['taken']['start'] = self._io.pos()
            _on = self._root.len_cell
            if _on == 4:
                pass
                self.taken = self._io.read_u4be()
            elif _on == 8:
                pass
                self.taken = self._io.read_u8be()
            self._debug['taken']['end'] = self._io.pos()
            self._debug['displacement']['start'] = self._io.pos()
            _on = self._root.len_cell
            if _on == 4:
                pass
                self.displacement = self._io.read_s4be()
            elif _on == 8:
                pass
                self.displacement = self._io.read_s8be()
            self._debug['displacement']['end'] = self._io.pos()
            self._dirty = False


        def _fetch_instances(self):
            pass
            _on = self._root.len_cell
            if _on == 4:
                pass
            elif _on == 8:
                pass
            _on = self._root.len_cell
            if _on == 4:
                pass
            elif _on == 8:
                pass


        def _write__seq(self, io=None):
            super(HotspotMethodData.JumpData, self)._write__seq(io)
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/jump_data")
            elif self._is_le == True:
                self._write__seq_le()
            elif self._is_le == False:
                self._write__seq_be()


        def _write__seq_le(self):
            _on = self._root.len_cell
            if _on == 4:
                pass
                self._io.write_u4le(self.taken)
            elif _on == 8:
                pass
                self._io.write_u8le(self.taken)
            _on = self._root.len_cell
            if _on == 4:
                pass
                self._io.write_s4le(self.displacement)
            elif _on == 8:
                pass
                self._io.write_s8le(self.displacement)


        def _write__seq_be(self):
            _on = self._root.len_cell
            if _on == 4:
                pass
                self._io.write_u4be(self.taken)
            elif _on == 8:
                pass
                self._io.write_u8be(self.taken)
            _on = self._root.len_cell
            if _on == 4:
                pass
                self._io.write_s4be(self.displacement)
            elif _on == 8:
                pass
                self._io.write_s8be(self.displacement)


        def _check(self):
            _on = self._root.len_cell
            if _on == 4:
                pass
            elif _on == 8:
                pass
            _on = self._root.len_cell
            if _on == 4:
                pass
            elif _on == 8:
                pass
            self._dirty = False


    class Length(ReadWriteKaitaiStruct):
        """A cell that counts the cells after it. Only its low 32 bits are read."""
        SEQ_FIELDS = ["high_half_first", "num_cells", "high_half_last"]
        def __init__(self, _io=None, _parent=None, _root=None):
            super(HotspotMethodData.Length, self).__init__(_io)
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
                raise kaitaistruct.UndecidedEndiannessError("/types/length")
            elif self._is_le == True:
                self._read_le()
            elif self._is_le == False:
                self._read_be()
            self._dirty = False

        def _read_le(self):
            if  ((self._root.len_cell == 8) and (self._root.is_big_endian)) :
                pass
                self._debug['high_half_first']['start'] = self._io.pos()
                self.high_half_first = self._io.read_bytes(4)
                self._debug['high_half_first']['end'] = self._io.pos()

            self._debug['num_cells']['start'] = self._io.pos()
            self.num_cells = self._io.read_s4le()
            self._debug['num_cells']['end'] = self._io.pos()
            if not self.num_cells >= 0:
                raise kaitaistruct.ValidationLessThanError(0, self.num_cells, self._io, u"/types/length/seq/1")
            if not self.num_cells <= ((self._io.size() - self._io.pos()) // self._root.len_cell):
                raise kaitaistruct.ValidationGreaterThanError(((self._io.size() - self._io.pos()) // self._root.len_cell), self.num_cells, self._io, u"/types/length/seq/1")
            if  ((self._root.len_cell == 8) and ((not (self._root.is_big_endian)))) :
                pass
                self._debug['high_half_last']['start'] = self._io.pos()
                self.high_half_last = self._io.read_bytes(4)
                self._debug['high_half_last']['end'] = self._io.pos()

            self._dirty = False

        def _read_be(self):
            if  ((self._root.len_cell == 8) and (self._root.is_big_endian)) :
                pass
                self._debug['high_half_first']['start'] = self._io.pos()
                self.high_half_first = self._io.read_bytes(4)
                self._debug['high_half_first']['end'] = self._io.pos()

            self._debug['num_cells']['start'] = self._io.pos()
            self.num_cells = self._io.read_s4be()
            self._debug['num_cells']['end'] = self._io.pos()
            if not self.num_cells >= 0:
                raise kaitaistruct.ValidationLessThanError(0, self.num_cells, self._io, u"/types/length/seq/1")
            if not self.num_cells <= ((self._io.size() - self._io.pos()) // self._root.len_cell):
                raise kaitaistruct.ValidationGreaterThanError(((self._io.size() - self._io.pos()) // self._root.len_cell), self.num_cells, self._io, u"/types/length/seq/1")
            if  ((self._root.len_cell == 8) and ((not (self._root.is_big_endian)))) :
                pass
                self._debug['high_half_last']['start'] = self._io.pos()
                self.high_half_last = self._io.read_bytes(4)
                self._debug['high_half_last']['end'] = self._io.pos()

            self._dirty = False


        def _fetch_instances(self):
            pass
            if  ((self._root.len_cell == 8) and (self._root.is_big_endian)) :
                pass

            if  ((self._root.len_cell == 8) and ((not (self._root.is_big_endian)))) :
                pass



        def _write__seq(self, io=None):
            super(HotspotMethodData.Length, self)._write__seq(io)
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/length")
            elif self._is_le == True:
                self._write__seq_le()
            elif self._is_le == False:
                self._write__seq_be()


        def _write__seq_le(self):
            if  ((self._root.len_cell == 8) and (self._root.is_big_endian)) :
                pass
                self._io.write_bytes(self.high_half_first)

            self._io.write_s4le(self.num_cells)
            if  ((self._root.len_cell == 8) and ((not (self._root.is_big_endian)))) :
                pass
                self._io.write_bytes(self.high_half_last)



        def _write__seq_be(self):
            if  ((self._root.len_cell == 8) and (self._root.is_big_endian)) :
                pass
                self._io.write_bytes(self.high_half_first)

            self._io.write_s4be(self.num_cells)
            if  ((self._root.len_cell == 8) and ((not (self._root.is_big_endian)))) :
                pass
                self._io.write_bytes(self.high_half_last)



        def _check(self):
            if  ((self._root.len_cell == 8) and (self._root.is_big_endian)) :
                pass
                if len(self.high_half_first) != 4:
                    raise kaitaistruct.ConsistencyError(u"high_half_first", 4, len(self.high_half_first))

            if  ((self._root.len_cell == 8) and ((not (self._root.is_big_endian)))) :
                pass
                if len(self.high_half_last) != 4:
                    raise kaitaistruct.ConsistencyError(u"high_half_last", 4, len(self.high_half_last))

            self._dirty = False


    class MultiBranchData(ReadWriteKaitaiStruct):
        """Tag 8, a `tableswitch` or `lookupswitch`."""
        SEQ_FIELDS = ["length", "arms", "odd_cell"]
        def __init__(self, _io=None, _parent=None, _root=None, _is_le=None):
            super(HotspotMethodData.MultiBranchData, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self._is_le = _is_le
            self._debug = collections.defaultdict(dict)

        def _read(self):
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/multi_branch_data")
            elif self._is_le == True:
                self._read_le()
            elif self._is_le == False:
                self._read_be()
            self._dirty = False

        def _read_le(self):
            self._debug['length']['start'] = self._io.pos()
            self.length = HotspotMethodData.Length(self._io, self, self._root)
            self.length._read()
            self._debug['length']['end'] = self._io.pos()
            self._debug['arms']['start'] = self._io.pos()
            self._debug['arms']['arr'] = []
            self.arms = []
            for i in range(self.length.num_cells // 2):
                self._debug['arms']['arr'].append({'start': self._io.pos()})
                _t_arms = HotspotMethodData.Arm(self._io, self, self._root, self._is_le)
                try:
                    _t_arms._read()
                finally:
                    self.arms.append(_t_arms)
                self._debug['arms']['arr'][i]['end'] = self._io.pos()

            self._debug['arms']['end'] = self._io.pos()
            if self.length.num_cells % 2 == 1:
                pass
                self._debug['odd_cell']['start'] = self._io.pos()
                _on = self._root.len_cell
                if _on == 4:
                    pass
                    self.odd_cell = self._io.read_u4le()
                elif _on == 8:
                    pass
                    self.odd_cell = self._io.read_u8le()
                self._debug['odd_cell']['end'] = self._io.pos()

            self._dirty = False

        def _read_be(self):
            self._debug['length']['start'] = self._io.pos()
            self.length = HotspotMethodData.Length(self._io, self, self._root)
            self.length._read()
            self._debug['length']['end'] = self._io.pos()
            self._debug['arms']['start'] = self._io.pos()
            self._debug['arms']['arr'] = []
            self.arms = []
            for i in range(self.length.num_cells // 2):
                self._debug['arms']['arr'].append({'start': self._io.pos()})
                _t_arms = HotspotMethodData.Arm(self._io, self, self._root, self._is_le)
                try:
                    _t_arms._read()
                finally:
                    self.arms.append(_t_arms)
                self._debug['arms']['arr'][i]['end'] = self._io.pos()

            self._debug['arms']['end'] = self._io.pos()
            if self.length.num_cells % 2 == 1:
                pass
                self._debug['odd_cell']['start'] = self._io.pos()
                _on = self._root.len_cell
                if _on == 4:
                    pass
                    self.odd_cell = self._io.read_u4be()
                elif _on == 8:
                    pass
                    self.odd_cell = self._io.read_u8be()
                self._debug['odd_cell']['end'] = self._io.pos()

            self._dirty = False


        def _fetch_instances(self):
            pass
            self.length._fetch_instances()
            for i in range(len(self.arms)):
                pass
                self.arms[i]._fetch_instances()

            if self.length.num_cells % 2 == 1:
                pass
                _on = self._root.len_cell
                if _on == 4:
                    pass
                elif _on == 8:
                    pass



        def _write__seq(self, io=None):
            super(HotspotMethodData.MultiBranchData, self)._write__seq(io)
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/multi_branch_data")
            elif self._is_le == True:
                self._write__seq_le()
            elif self._is_le == False:
                self._write__seq_be()


        def _write__seq_le(self):
            self.length._write__seq(self._io)
            for i in range(len(self.arms)):
                pass
                self.arms[i]._write__seq(self._io)

            if self.length.num_cells % 2 == 1:
                pass
                _on = self._root.len_cell
                if _on == 4:
                    pass
                    self._io.write_u4le(self.odd_cell)
                elif _on == 8:
                    pass
                    self._io.write_u8le(self.odd_cell)



        def _write__seq_be(self):
            self.length._write__seq(self._io)
            for i in range(len(self.arms)):
                pass
                self.arms[i]._write__seq(self._io)

            if self.length.num_cells % 2 == 1:
                pass
                _on = self._root.len_cell
                if _on == 4:
                    pass
                    self._io.write_u4be(self.odd_cell)
                elif _on == 8:
                    pass
                    self._io.write_u8be(self.odd_cell)



        def _check(self):
            if self.length._root != self._root:
                raise kaitaistruct.ConsistencyError(u"length", self._root, self.length._root)
            if self.length._parent != self:
                raise kaitaistruct.ConsistencyError(u"length", self, self.length._parent)
            if len(self.arms) != self.length.num_cells // 2:
                raise kaitaistruct.ConsistencyError(u"arms", self.length.num_cells // 2, len(self.arms))
            for i in range(len(self.arms)):
                pass
                if self.arms[i]._root != self._root:
                    raise kaitaistruct.ConsistencyError(u"arms", self._root, self.arms[i]._root)
                if self.arms[i]._parent != self:
                    raise kaitaistruct.ConsistencyError(u"arms", self, self.arms[i]._parent)

            if self.length.num_cells % 2 == 1:
                pass
                _on = self._root.len_cell
                if _on == 4:
                    pass
                elif _on == 8:
                    pass

            self._dirty = False


    class ObjectHeader(ReadWriteKaitaiStruct):
        """The object's own fields. The opaque ones hold pointers, a lock and garbage."""
        SEQ_FIELDS = ["opaque_start", "len_object", "opaque_before_counters", "counters", "opaque_before_history", "trap_history", "opaque_after_history", "len_main", "ofs_parameters", "ofs_handlers", "opaque_end"]
        def __init__(self, _io=None, _parent=None, _root=None, _is_le=None):
            super(HotspotMethodData.ObjectHeader, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self._is_le = _is_le
            self._debug = collections.defaultdict(dict)

        def _read(self):
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/object_header")
            elif self._is_le == True:
                self._read_le()
            elif self._is_le == False:
                self._read_be()
            self._dirty = False

        def _read_le(self):
            self._debug['opaque_start']['start'] = self._io.pos()
            self.opaque_start = self._io.read_bytes(2 * self._root.len_cell)
            self._debug['opaque_start']['end'] = self._io.pos()
            self._debug['len_object']['start'] = self._io.pos()
            self.len_object = self._io.read_s4le()
            self._debug['len_object']['end'] = self._io.pos()
            self._debug['opaque_before_counters']['start'] = self._io.pos()
            self.opaque_before_counters = self._io.read_bytes((self._root.ofs_counters - 2 * self._root.len_cell) - 4)
            self._debug['opaque_before_counters']['end'] = self._io.pos()
            self._debug['counters']['start'] = self._io.pos()
            self.counters = HotspotMethodData.Counters(self._io, self, self._root, self._is_le)
            self.counters._read()
            self._debug['counters']['end'] = self._io.pos()
            self._debug['opaque_before_history']['start'] = self._io.pos()
            self.opaque_before_history = self._io.read_bytes((self._root.ofs_history - self._root.ofs_counters) - 12)
            self._debug['opaque_before_history']['end'] = self._io.pos()
            self._debug['trap_history']['start'] = self._io.pos()
            self.trap_history = self._io.read_bytes(self._root.len_history)
            self._debug['trap_history']['end'] = self._io.pos()
            self._debug['opaque_after_history']['start'] = self._io.pos()
            self.opaque_after_history = self._io.read_bytes((self._root.ofs_len_main - self._root.ofs_history) - self._root.len_history)
            self._debug['opaque_after_history']['end'] = self._io.pos()
            self._debug['len_main']['start'] = self._io.pos()
            self.len_main = self._io.read_s4le()
            self._debug['len_main']['end'] = self._io.pos()
            if not self.len_main >= 0:
                raise kaitaistruct.ValidationLessThanError(0, self.len_main, self._io, u"/types/object_header/seq/7")
            self._debug['ofs_parameters']['start'] = self._io.pos()
            self.ofs_parameters = self._io.read_s4le()
            self._debug['ofs_parameters']['end'] = self._io.pos()
            if self._root.has_handlers:
                pass
                self._debug['ofs_handlers']['start'] = self._io.pos()
                self.ofs_handlers = self._io.read_s4le()
                self._debug['ofs_handlers']['end'] = self._io.pos()

            self._debug['opaque_end']['start'] = self._io.pos()
            self.opaque_end = self._io.read_bytes((self._root.len_header - self._root.ofs_len_main) - (12 if self._root.has_handlers else 8))
            self._debug['opaque_end']['end'] = self._io.pos()
            self._dirty = False

        def _read_be(self):
            self._debug['opaque_start']['start'] = self._io.pos()
            self.opaque_start = self._io.read_bytes(2 * self._root.len_cell)
            self._debug['opaque_start']['end'] = self._io.pos()
            self._debug['len_object']['start'] = self._io.pos()
            self.len_object = self._io.read_s4be()
            self._debug['len_object']['end'] = self._io.pos()
            self._debug['opaque_before_counters']['start'] = self._io.pos()
            self.opaque_before_counters = self._io.read_bytes((self._root.ofs_counters - 2 * self._root.len_cell) - 4)
            self._debug['opaque_before_counters']['end'] = self._io.pos()
            self._debug['counters']['start'] = self._io.pos()
            self.counters = HotspotMethodData.Counters(self._io, self, self._root, self._is_le)
            self.counters._read()
            self._debug['counters']['end'] = self._io.pos()
            self._debug['opaque_before_history']['start'] = self._io.pos()
            self.opaque_before_history = self._io.read_bytes((self._root.ofs_history - self._root.ofs_counters) - 12)
            self._debug['opaque_before_history']['end'] = self._io.pos()
            self._debug['trap_history']['start'] = self._io.pos()
            self.trap_history = self._io.read_bytes(self._root.len_history)
            self._debug['trap_history']['end'] = self._io.pos()
            self._debug['opaque_after_history']['start'] = self._io.pos()
            self.opaque_after_history = self._io.read_bytes((self._root.ofs_len_main - self._root.ofs_history) - self._root.len_history)
            self._debug['opaque_after_history']['end'] = self._io.pos()
            self._debug['len_main']['start'] = self._io.pos()
            self.len_main = self._io.read_s4be()
            self._debug['len_main']['end'] = self._io.pos()
            if not self.len_main >= 0:
                raise kaitaistruct.ValidationLessThanError(0, self.len_main, self._io, u"/types/object_header/seq/7")
            self._debug['ofs_parameters']['start'] = self._io.pos()
            self.ofs_parameters = self._io.read_s4be()
            self._debug['ofs_parameters']['end'] = self._io.pos()
            if self._root.has_handlers:
                pass
                self._debug['ofs_handlers']['start'] = self._io.pos()
                self.ofs_handlers = self._io.read_s4be()
                self._debug['ofs_handlers']['end'] = self._io.pos()

            self._debug['opaque_end']['start'] = self._io.pos()
            self.opaque_end = self._io.read_bytes((self._root.len_header - self._root.ofs_len_main) - (12 if self._root.has_handlers else 8))
            self._debug['opaque_end']['end'] = self._io.pos()
            self._dirty = False


        def _fetch_instances(self):
            pass
            self.counters._fetch_instances()
            if self._root.has_handlers:
                pass



        def _write__seq(self, io=None):
            super(HotspotMethodData.ObjectHeader, self)._write__seq(io)
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/object_header")
            elif self._is_le == True:
                self._write__seq_le()
            elif self._is_le == False:
                self._write__seq_be()


        def _write__seq_le(self):
            self._io.write_bytes(self.opaque_start)
            self._io.write_s4le(self.len_object)
            self._io.write_bytes(self.opaque_before_counters)
            self.counters._write__seq(self._io)
            self._io.write_bytes(self.opaque_before_history)
            self._io.write_bytes(self.trap_history)
            self._io.write_bytes(self.opaque_after_history)
            self._io.write_s4le(self.len_main)
            self._io.write_s4le(self.ofs_parameters)
            if self._root.has_handlers:
                pass
                self._io.write_s4le(self.ofs_handlers)

            self._io.write_bytes(self.opaque_end)


        def _write__seq_be(self):
            self._io.write_bytes(self.opaque_start)
            self._io.write_s4be(self.len_object)
            self._io.write_bytes(self.opaque_before_counters)
            self.counters._write__seq(self._io)
            self._io.write_bytes(self.opaque_before_history)
            self._io.write_bytes(self.trap_history)
            self._io.write_bytes(self.opaque_after_history)
            self._io.write_s4be(self.len_main)
            self._io.write_s4be(self.ofs_parameters)
            if self._root.has_handlers:
                pass
                self._io.write_s4be(self.ofs_handlers)

            self._io.write_bytes(self.opaque_end)


        def _check(self):
            if len(self.opaque_start) != 2 * self._root.len_cell:
                raise kaitaistruct.ConsistencyError(u"opaque_start", 2 * self._root.len_cell, len(self.opaque_start))
            if len(self.opaque_before_counters) != (self._root.ofs_counters - 2 * self._root.len_cell) - 4:
                raise kaitaistruct.ConsistencyError(u"opaque_before_counters", (self._root.ofs_counters - 2 * self._root.len_cell) - 4, len(self.opaque_before_counters))
            if self.counters._root != self._root:
                raise kaitaistruct.ConsistencyError(u"counters", self._root, self.counters._root)
            if self.counters._parent != self:
                raise kaitaistruct.ConsistencyError(u"counters", self, self.counters._parent)
            if len(self.opaque_before_history) != (self._root.ofs_history - self._root.ofs_counters) - 12:
                raise kaitaistruct.ConsistencyError(u"opaque_before_history", (self._root.ofs_history - self._root.ofs_counters) - 12, len(self.opaque_before_history))
            if len(self.trap_history) != self._root.len_history:
                raise kaitaistruct.ConsistencyError(u"trap_history", self._root.len_history, len(self.trap_history))
            if len(self.opaque_after_history) != (self._root.ofs_len_main - self._root.ofs_history) - self._root.len_history:
                raise kaitaistruct.ConsistencyError(u"opaque_after_history", (self._root.ofs_len_main - self._root.ofs_history) - self._root.len_history, len(self.opaque_after_history))
            if not self.len_main >= 0:
                raise kaitaistruct.ValidationLessThanError(0, self.len_main, None, u"/types/object_header/seq/7")
            if self._root.has_handlers:
                pass

            if len(self.opaque_end) != (self._root.len_header - self._root.ofs_len_main) - (12 if self._root.has_handlers else 8):
                raise kaitaistruct.ConsistencyError(u"opaque_end", (self._root.len_header - self._root.ofs_len_main) - (12 if self._root.has_handlers else 8), len(self.opaque_end))
            self._dirty = False


    class ParametersTypeData(ReadWriteKaitaiStruct):
        """Tag 12, the types that the method itself was given."""
        SEQ_FIELDS = ["length", "parameters", "odd_cell"]
        def __init__(self, _io=None, _parent=None, _root=None, _is_le=None):
            super(HotspotMethodData.ParametersTypeData, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self._is_le = _is_le
            self._debug = collections.defaultdict(dict)

        def _read(self):
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/parameters_type_data")
            elif self._is_le == True:
                self._read_le()
            elif self._is_le == False:
                self._read_be()
            self._dirty = False

        def _read_le(self):
            self._debug['length']['start'] = self._io.pos()
            self.length = HotspotMethodData.Length(self._io, self, self._root)
            self.length._read()
            self._debug['length']['end'] = self._io.pos()
            self._debug['parameters']['start'] = self._io.pos()
            self._debug['parameters']['arr'] = []
            self.parameters = []
            for i in range(self.length.num_cells // 2):
                self._debug['parameters']['arr'].append({'start': self._io.pos()})
                _t_parameters = HotspotMethodData.Argument(self._io, self, self._root)
                try:
                    _t_parameters._read()
                finally:
                    self.parameters.append(_t_parameters)
                self._debug['parameters']['arr'][i]['end'] = self._io.pos()

            self._debug['parameters']['end'] = self._io.pos()
            if self.length.num_cells % 2 == 1:
                pass
                self._debug['odd_cell']['start'] = self._io.pos()
                _on = self._root.len_cell
                if _on == 4:
                    pass
                    self.odd_cell = self._io.read_u4le()
                elif _on == 8:
                    pass
                    self.odd_cell = self._io.read_u8le()
                self._debug['odd_cell']['end'] = self._io.pos()

            self._dirty = False

        def _read_be(self):
            self._debug['length']['start'] = self._io.pos()
            self.length = HotspotMethodData.Length(self._io, self, self._root)
            self.length._read()
            self._debug['length']['end'] = self._io.pos()
            self._debug['parameters']['start'] = self._io.pos()
            self._debug['parameters']['arr'] = []
            self.parameters = []
            for i in range(self.length.num_cells // 2):
                self._debug['parameters']['arr'].append({'start': self._io.pos()})
                _t_parameters = HotspotMethodData.Argument(self._io, self, self._root)
                try:
                    _t_parameters._read()
                finally:
                    self.parameters.append(_t_parameters)
                self._debug['parameters']['arr'][i]['end'] = self._io.pos()

            self._debug['parameters']['end'] = self._io.pos()
            if self.length.num_cells % 2 == 1:
                pass
                self._debug['odd_cell']['start'] = self._io.pos()
                _on = self._root.len_cell
                if _on == 4:
                    pass
                    self.odd_cell = self._io.read_u4be()
                elif _on == 8:
                    pass
                    self.odd_cell = self._io.read_u8be()
                self._debug['odd_cell']['end'] = self._io.pos()

            self._dirty = False


        def _fetch_instances(self):
            pass
            self.length._fetch_instances()
            for i in range(len(self.parameters)):
                pass
                self.parameters[i]._fetch_instances()

            if self.length.num_cells % 2 == 1:
                pass
                _on = self._root.len_cell
                if _on == 4:
                    pass
                elif _on == 8:
                    pass



        def _write__seq(self, io=None):
            super(HotspotMethodData.ParametersTypeData, self)._write__seq(io)
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/parameters_type_data")
            elif self._is_le == True:
                self._write__seq_le()
            elif self._is_le == False:
                self._write__seq_be()


        def _write__seq_le(self):
            self.length._write__seq(self._io)
            for i in range(len(self.parameters)):
                pass
                self.parameters[i]._write__seq(self._io)

            if self.length.num_cells % 2 == 1:
                pass
                _on = self._root.len_cell
                if _on == 4:
                    pass
                    self._io.write_u4le(self.odd_cell)
                elif _on == 8:
                    pass
                    self._io.write_u8le(self.odd_cell)



        def _write__seq_be(self):
            self.length._write__seq(self._io)
            for i in range(len(self.parameters)):
                pass
                self.parameters[i]._write__seq(self._io)

            if self.length.num_cells % 2 == 1:
                pass
                _on = self._root.len_cell
                if _on == 4:
                    pass
                    self._io.write_u4be(self.odd_cell)
                elif _on == 8:
                    pass
                    self._io.write_u8be(self.odd_cell)



        def _check(self):
            if self.length._root != self._root:
                raise kaitaistruct.ConsistencyError(u"length", self._root, self.length._root)
            if self.length._parent != self:
                raise kaitaistruct.ConsistencyError(u"length", self, self.length._parent)
            if len(self.parameters) != self.length.num_cells // 2:
                raise kaitaistruct.ConsistencyError(u"parameters", self.length.num_cells // 2, len(self.parameters))
            for i in range(len(self.parameters)):
                pass
                if self.parameters[i]._root != self._root:
                    raise kaitaistruct.ConsistencyError(u"parameters", self._root, self.parameters[i]._root)
                if self.parameters[i]._parent != self:
                    raise kaitaistruct.ConsistencyError(u"parameters", self, self.parameters[i]._parent)

            if self.length.num_cells % 2 == 1:
                pass
                _on = self._root.len_cell
                if _on == 4:
                    pass
                elif _on == 8:
                    pass

            self._dirty = False


    class ReceiverTypeData(ReadWriteKaitaiStruct):
        """Tag 4, a `checkcast`, `instanceof` or `aastore`."""
        SEQ_FIELDS = ["count", "nonprofiled_count", "receivers"]
        def __init__(self, _io=None, _parent=None, _root=None, _is_le=None):
            super(HotspotMethodData.ReceiverTypeData, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self._is_le = _is_le
            self._debug = collections.defaultdict(dict)

        def _read(self):
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/receiver_type_data")
            elif self._is_le == True:
                self._read_le()
            elif self._is_le == False:
                self._read_be()
            self._dirty = False

        def _read_le(self):
            self._debug['count']['start'] = self._io.pos()
            _on = self._root.len_cell
            if _on == 4:
                pass
                self.count = self._io.read_s4le()
            elif _on == 8:
                pass
                self.count = self._io.read_s8le()
            self._debug['count']['end'] = self._io.pos()
            if self._root.has_nonprofiled_cell:
                pass
                self._debug['nonprofiled_count']['start'] = self._io.pos()
                _on = self._root.len_cell
                if _on == 4:
                    pass
                    self.nonprofiled_count = self._io.read_u4le()
                elif _on == 8:
                    pass
                    self.nonprofiled_count = self._io.read_u8le()
                self._debug['nonprofiled_count']['end'] = self._io.pos()

            self._debug['receivers']['start'] = self._io.pos()
            self._debug['receivers']['arr'] = []
            self.receivers = []
            for i in range(self._root.type_profile_width):
                self._debug['receivers']['arr'].append({'start': self._io.pos()})
                _t_receivers = HotspotMethodData.Row(self._io, self, self._root)
                try:
                    _t_receivers._read()
                finally:
                    self.receivers.append(_t_receivers)
                self._debug['receivers']['arr'][i]['end'] = self._io.pos()

            self._debug['receivers']['end'] = self._io.pos()
            self._dirty = False

        def _read_be(self):
            self._debug['count']['start'] = self._io.pos()
            _on = self._root.len_cell
            if _on == 4:
                pass
                self.count = self._io.read_s4be()
            elif _on == 8:
                pass
                self.count = self._io.read_s8be()
            self._debug['count']['end'] = self._io.pos()
            if self._root.has_nonprofiled_cell:
                pass
                self._debug['nonprofiled_count']['start'] = self._io.pos()
                _on = self._root.len_cell
                if _on == 4:
                    pass
                    self.nonprofiled_count = self._io.read_u4be()
                elif _on == 8:
                    pass
                    self.nonprofiled_count = self._io.read_u8be()
                self._debug['nonprofiled_count']['end'] = self._io.pos()

            self._debug['receivers']['start'] = self._io.pos()
            self._debug['receivers']['arr'] = []
            self.receivers = []
            for i in range(self._root.type_profile_width):
                self._debug['receivers']['arr'].append({'start': self._io.pos()})
                _t_receivers = HotspotMethodData.Row(self._io, self, self._root)
                try:
                    _t_receivers._read()
                finally:
                    self.receivers.append(_t_receivers)
                self._debug['receivers']['arr'][i]['end'] = self._io.pos()

            self._debug['receivers']['end'] = self._io.pos()
            self._dirty = False


        def _fetch_instances(self):
            pass
            _on = self._root.len_cell
            if _on == 4:
                pass
            elif _on == 8:
                pass
            if self._root.has_nonprofiled_cell:
                pass
                _on = self._root.len_cell
                if _on == 4:
                    pass
                elif _on == 8:
                    pass

            for i in range(len(self.receivers)):
                pass
                self.receivers[i]._fetch_instances()



        def _write__seq(self, io=None):
            super(HotspotMethodData.ReceiverTypeData, self)._write__seq(io)
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/receiver_type_data")
            elif self._is_le == True:
                self._write__seq_le()
            elif self._is_le == False:
                self._write__seq_be()


        def _write__seq_le(self):
            _on = self._root.len_cell
            if _on == 4:
                pass
                self._io.write_s4le(self.count)
            elif _on == 8:
                pass
                self._io.write_s8le(self.count)
            if self._root.has_nonprofiled_cell:
                pass
                _on = self._root.len_cell
                if _on == 4:
                    pass
                    self._io.write_u4le(self.nonprofiled_count)
                elif _on == 8:
                    pass
                    self._io.write_u8le(self.nonprofiled_count)

            for i in range(len(self.receivers)):
                pass
                self.receivers[i]._write__seq(self._io)



        def _write__seq_be(self):
            _on = self._root.len_cell
            if _on == 4:
                pass
                self._io.write_s4be(self.count)
            elif _on == 8:
                pass
                self._io.write_s8be(self.count)
            if self._root.has_nonprofiled_cell:
                pass
                _on = self._root.len_cell
                if _on == 4:
                    pass
                    self._io.write_u4be(self.nonprofiled_count)
                elif _on == 8:
                    pass
                    self._io.write_u8be(self.nonprofiled_count)

            for i in range(len(self.receivers)):
                pass
                self.receivers[i]._write__seq(self._io)



        def _check(self):
            _on = self._root.len_cell
            if _on == 4:
                pass
            elif _on == 8:
                pass
            if self._root.has_nonprofiled_cell:
                pass
                _on = self._root.len_cell
                if _on == 4:
                    pass
                elif _on == 8:
                    pass

            if len(self.receivers) != self._root.type_profile_width:
                raise kaitaistruct.ConsistencyError(u"receivers", self._root.type_profile_width, len(self.receivers))
            for i in range(len(self.receivers)):
                pass
                if self.receivers[i]._root != self._root:
                    raise kaitaistruct.ConsistencyError(u"receivers", self._root, self.receivers[i]._root)
                if self.receivers[i]._parent != self:
                    raise kaitaistruct.ConsistencyError(u"receivers", self, self.receivers[i]._parent)

            self._dirty = False


    class Record(ReadWriteKaitaiStruct):
        """A header, then the cells that the tag calls for."""
        SEQ_FIELDS = ["tag", "flag_byte", "bci", "wide_trap_state", "padding", "body"]
        def __init__(self, _io=None, _parent=None, _root=None, _is_le=None):
            super(HotspotMethodData.Record, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self._is_le = _is_le
            self._debug = collections.defaultdict(dict)

        def _read(self):
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/record")
            elif self._is_le == True:
                self._read_le()
            elif self._is_le == False:
                self._read_be()
            self._dirty = False

        def _read_le(self):
            self._debug['tag']['start'] = self._io.pos()
            self.tag = KaitaiStream.resolve_enum(HotspotMethodData.Tags, self._io.read_u1())
            self._debug['tag']['end'] = self._io.pos()
            if not isinstance(self.tag, HotspotMethodData.Tags):
                raise kaitaistruct.ValidationNotInEnumError(self.tag, self._io, u"/types/record/seq/0")
            self._debug['flag_byte']['start'] = self._io.pos()
            self.flag_byte = self._io.read_u1()
            self._debug['flag_byte']['end'] = self._io.pos()
            self._debug['bci']['start'] = self._io.pos()
            self.bci = self._io.read_u2le()
            self._debug['bci']['end'] = self._io.pos()
            if self._root.is_wide:
                pass
                self._debug['wide_trap_state']['start'] = self._io.pos()
                self.wide_trap_state = self._io.read_u4le()
                self._debug['wide_trap_state']['end'] = self._io.pos()

            if (not (self._root.is_wide)):
                pass
                self._debug['padding']['start'] = self._io.pos()
                self.padding = self._io.read_bytes(self._root.len_cell - 4)
                self._debug['padding']['end'] = self._io.pos()

            self._debug['body']['start'] = self._io.pos()
            _on = self.tag
            if _on == HotspotMethodData.Tags.arg_info:
                pass
                self.body = HotspotMethodData.ArgInfoData(self._io, self, self._root, self._is_le)
                self.body._read()
            elif _on == HotspotMethodData.Tags.branch:
                pass
                self.body = HotspotMethodData.BranchData(self._io, self, self._root, self._is_le)
                self.body._read()
            elif _on == HotspotMethodData.Tags.call_type:
                pass
                self.body = HotspotMethodData.CallTypeData(self._io, self, self._root, self._is_le)
                self.body._read()
            elif _on == HotspotMethodData.Tags.counter:
                pass
                self.body = HotspotMethodData.CounterData(self._io, self, self._root, self._is_le)
                self.body._read()
            elif _on == HotspotMethodData.Tags.jump:
                pass
                self.body = HotspotMethodData.JumpData(self._io, self, self._root, self._is_le)
                self.body._read()
            elif _on == HotspotMethodData.Tags.multi_branch:
                pass
                self.body = HotspotMethodData.MultiBranchData(self._io, self, self._root, self._is_le)
                self.body._read()
            elif _on == HotspotMethodData.Tags.parameters_type:
                pass
                self.body = HotspotMethodData.ParametersTypeData(self._io, self, self._root, self._is_le)
                self.body._read()
            elif _on == HotspotMethodData.Tags.receiver_type:
                pass
                self.body = HotspotMethodData.ReceiverTypeData(self._io, self, self._root, self._is_le)
                self.body._read()
            elif _on == HotspotMethodData.Tags.ret:
                pass
                self.body = HotspotMethodData.RetData(self._io, self, self._root, self._is_le)
                self.body._read()
            elif _on == HotspotMethodData.Tags.speculative_trap:
                pass
                self.body = HotspotMethodData.SpeculativeTrapData(self._io, self, self._root, self._is_le)
                self.body._read()
            elif _on == HotspotMethodData.Tags.virtual_call:
                pass
                self.body = HotspotMethodData.VirtualCallData(self._io, self, self._root)
                self.body._read()
            elif _on == HotspotMethodData.Tags.virtual_call_type:
                pass
                self.body = HotspotMethodData.VirtualCallTypeData(self._io, self, self._root, self._is_le)
                self.body._read()
            self._debug['body']['end'] = self._io.pos()
            self._dirty = False

        def _read_be(self):
            self._debug['tag']['start'] = self._io.pos()
            self.tag = KaitaiStream.resolve_enum(HotspotMethodData.Tags, self._io.read_u1())
            self._debug['tag']['end'] = self._io.pos()
            if not isinstance(self.tag, HotspotMethodData.Tags):
                raise kaitaistruct.ValidationNotInEnumError(self.tag, self._io, u"/types/record/seq/0")
            self._debug['flag_byte']['start'] = self._io.pos()
            self.flag_byte = self._io.read_u1()
            self._debug['flag_byte']['end'] = self._io.pos()
            self._debug['bci']['start'] = self._io.pos()
            self.bci = self._io.read_u2be()
            self._debug['bci']['end'] = self._io.pos()
            if self._root.is_wide:
                pass
                self._debug['wide_trap_state']['start'] = self._io.pos()
                self.wide_trap_state = self._io.read_u4be()
                self._debug['wide_trap_state']['end'] = self._io.pos()

            if (not (self._root.is_wide)):
                pass
                self._debug['padding']['start'] = self._io.pos()
                self.padding = self._io.read_bytes(self._root.len_cell - 4)
                self._debug['padding']['end'] = self._io.pos()

            self._debug['body']['start'] = self._io.pos()
            _on = self.tag
            if _on == HotspotMethodData.Tags.arg_info:
                pass
                self.body = HotspotMethodData.ArgInfoData(self._io, self, self._root, self._is_le)
                self.body._read()
            elif _on == HotspotMethodData.Tags.branch:
                pass
                self.body = HotspotMethodData.BranchData(self._io, self, self._root, self._is_le)
                self.body._read()
            elif _on == HotspotMethodData.Tags.call_type:
                pass
                self.body = HotspotMethodData.CallTypeData(self._io, self, self._root, self._is_le)
                self.body._read()
            elif _on == HotspotMethodData.Tags.counter:
                pass
                self.body = HotspotMethodData.CounterData(self._io, self, self._root, self._is_le)
                self.body._read()
            elif _on == HotspotMethodData.Tags.jump:
                pass
                self.body = HotspotMethodData.JumpData(self._io, self, self._root, self._is_le)
                self.body._read()
            elif _on == HotspotMethodData.Tags.multi_branch:
                pass
                self.body = HotspotMethodData.MultiBranchData(self._io, self, self._root, self._is_le)
                self.body._read()
            elif _on == HotspotMethodData.Tags.parameters_type:
                pass
                self.body = HotspotMethodData.ParametersTypeData(self._io, self, self._root, self._is_le)
                self.body._read()
            elif _on == HotspotMethodData.Tags.receiver_type:
                pass
                self.body = HotspotMethodData.ReceiverTypeData(self._io, self, self._root, self._is_le)
                self.body._read()
            elif _on == HotspotMethodData.Tags.ret:
                pass
                self.body = HotspotMethodData.RetData(self._io, self, self._root, self._is_le)
                self.body._read()
            elif _on == HotspotMethodData.Tags.speculative_trap:
                pass
                self.body = HotspotMethodData.SpeculativeTrapData(self._io, self, self._root, self._is_le)
                self.body._read()
            elif _on == HotspotMethodData.Tags.virtual_call:
                pass
                self.body = HotspotMethodData.VirtualCallData(self._io, self, self._root)
                self.body._read()
            elif _on == HotspotMethodData.Tags.virtual_call_type:
                pass
                self.body = HotspotMethodData.VirtualCallTypeData(self._io, self, self._root, self._is_le)
                self.body._read()
            self._debug['body']['end'] = self._io.pos()
            self._dirty = False


        def _fetch_instances(self):
            pass
            if self._root.is_wide:
                pass

            if (not (self._root.is_wide)):
                pass

            _on = self.tag
            if _on == HotspotMethodData.Tags.arg_info:
                pass
                self.body._fetch_instances()
            elif _on == HotspotMethodData.Tags.branch:
                pass
                self.body._fetch_instances()
            elif _on == HotspotMethodData.Tags.call_type:
                pass
                self.body._fetch_instances()
            elif _on == HotspotMethodData.Tags.counter:
                pass
                self.body._fetch_instances()
            elif _on == HotspotMethodData.Tags.jump:
                pass
                self.body._fetch_instances()
            elif _on == HotspotMethodData.Tags.multi_branch:
                pass
                self.body._fetch_instances()
            elif _on == HotspotMethodData.Tags.parameters_type:
                pass
                self.body._fetch_instances()
            elif _on == HotspotMethodData.Tags.receiver_type:
                pass
                self.body._fetch_instances()
            elif _on == HotspotMethodData.Tags.ret:
                pass
                self.body._fetch_instances()
            elif _on == HotspotMethodData.Tags.speculative_trap:
                pass
                self.body._fetch_instances()
            elif _on == HotspotMethodData.Tags.virtual_call:
                pass
                self.body._fetch_instances()
            elif _on == HotspotMethodData.Tags.virtual_call_type:
                pass
                self.body._fetch_instances()


        def _write__seq(self, io=None):
            super(HotspotMethodData.Record, self)._write__seq(io)
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/record")
            elif self._is_le == True:
                self._write__seq_le()
            elif self._is_le == False:
                self._write__seq_be()


        def _write__seq_le(self):
            self._io.write_u1(int(self.tag))
            self._io.write_u1(self.flag_byte)
            self._io.write_u2le(self.bci)
            if self._root.is_wide:
                pass
                self._io.write_u4le(self.wide_trap_state)

            if (not (self._root.is_wide)):
                pass
                self._io.write_bytes(self.padding)

            _on = self.tag
            if _on == HotspotMethodData.Tags.arg_info:
                pass
                self.body._write__seq(self._io)
            elif _on == HotspotMethodData.Tags.branch:
                pass
                self.body._write__seq(self._io)
            elif _on == HotspotMethodData.Tags.call_type:
                pass
                self.body._write__seq(self._io)
            elif _on == HotspotMethodData.Tags.counter:
                pass
                self.body._write__seq(self._io)
            elif _on == HotspotMethodData.Tags.jump:
                pass
                self.body._write__seq(self._io)
            elif _on == HotspotMethodData.Tags.multi_branch:
                pass
                self.body._write__seq(self._io)
            elif _on == HotspotMethodData.Tags.parameters_type:
                pass
                self.body._write__seq(self._io)
            elif _on == HotspotMethodData.Tags.receiver_type:
                pass
                self.body._write__seq(self._io)
            elif _on == HotspotMethodData.Tags.ret:
                pass
                self.body._write__seq(self._io)
            elif _on == HotspotMethodData.Tags.speculative_trap:
                pass
                self.body._write__seq(self._io)
            elif _on == HotspotMethodData.Tags.virtual_call:
                pass
                self.body._write__seq(self._io)
            elif _on == HotspotMethodData.Tags.virtual_call_type:
                pass
                self.body._write__seq(self._io)


        def _write__seq_be(self):
            self._io.write_u1(int(self.tag))
            self._io.write_u1(self.flag_byte)
            self._io.write_u2be(self.bci)
            if self._root.is_wide:
                pass
                self._io.write_u4be(self.wide_trap_state)

            if (not (self._root.is_wide)):
                pass
                self._io.write_bytes(self.padding)

            _on = self.tag
            if _on == HotspotMethodData.Tags.arg_info:
                pass
                self.body._write__seq(self._io)
            elif _on == HotspotMethodData.Tags.branch:
                pass
                self.body._write__seq(self._io)
            elif _on == HotspotMethodData.Tags.call_type:
                pass
                self.body._write__seq(self._io)
            elif _on == HotspotMethodData.Tags.counter:
                pass
                self.body._write__seq(self._io)
            elif _on == HotspotMethodData.Tags.jump:
                pass
                self.body._write__seq(self._io)
            elif _on == HotspotMethodData.Tags.multi_branch:
                pass
                self.body._write__seq(self._io)
            elif _on == HotspotMethodData.Tags.parameters_type:
                pass
                self.body._write__seq(self._io)
            elif _on == HotspotMethodData.Tags.receiver_type:
                pass
                self.body._write__seq(self._io)
            elif _on == HotspotMethodData.Tags.ret:
                pass
                self.body._write__seq(self._io)
            elif _on == HotspotMethodData.Tags.speculative_trap:
                pass
                self.body._write__seq(self._io)
            elif _on == HotspotMethodData.Tags.virtual_call:
                pass
                self.body._write__seq(self._io)
            elif _on == HotspotMethodData.Tags.virtual_call_type:
                pass
                self.body._write__seq(self._io)


        def _check(self):
            if not isinstance(self.tag, HotspotMethodData.Tags):
                raise kaitaistruct.ValidationNotInEnumError(self.tag, None, u"/types/record/seq/0")
            if self._root.is_wide:
                pass

            if (not (self._root.is_wide)):
                pass
                if len(self.padding) != self._root.len_cell - 4:
                    raise kaitaistruct.ConsistencyError(u"padding", self._root.len_cell - 4, len(self.padding))

            _on = self.tag
            if _on == HotspotMethodData.Tags.arg_info:
                pass
                if self.body._root != self._root:
                    raise kaitaistruct.ConsistencyError(u"body", self._root, self.body._root)
                if self.body._parent != self:
                    raise kaitaistruct.ConsistencyError(u"body", self, self.body._parent)
            elif _on == HotspotMethodData.Tags.branch:
                pass
                if self.body._root != self._root:
                    raise kaitaistruct.ConsistencyError(u"body", self._root, self.body._root)
                if self.body._parent != self:
                    raise kaitaistruct.ConsistencyError(u"body", self, self.body._parent)
            elif _on == HotspotMethodData.Tags.call_type:
                pass
                if self.body._root != self._root:
                    raise kaitaistruct.ConsistencyError(u"body", self._root, self.body._root)
                if self.body._parent != self:
                    raise kaitaistruct.ConsistencyError(u"body", self, self.body._parent)
            elif _on == HotspotMethodData.Tags.counter:
                pass
                if self.body._root != self._root:
                    raise kaitaistruct.ConsistencyError(u"body", self._root, self.body._root)
                if self.body._parent != self:
                    raise kaitaistruct.ConsistencyError(u"body", self, self.body._parent)
            elif _on == HotspotMethodData.Tags.jump:
                pass
                if self.body._root != self._root:
                    raise kaitaistruct.ConsistencyError(u"body", self._root, self.body._root)
                if self.body._parent != self:
                    raise kaitaistruct.ConsistencyError(u"body", self, self.body._parent)
            elif _on == HotspotMethodData.Tags.multi_branch:
                pass
                if self.body._root != self._root:
                    raise kaitaistruct.ConsistencyError(u"body", self._root, self.body._root)
                if self.body._parent != self:
                    raise kaitaistruct.ConsistencyError(u"body", self, self.body._parent)
            elif _on == HotspotMethodData.Tags.parameters_type:
                pass
                if self.body._root != self._root:
                    raise kaitaistruct.ConsistencyError(u"body", self._root, self.body._root)
                if self.body._parent != self:
                    raise kaitaistruct.ConsistencyError(u"body", self, self.body._parent)
            elif _on == HotspotMethodData.Tags.receiver_type:
                pass
                if self.body._root != self._root:
                    raise kaitaistruct.ConsistencyError(u"body", self._root, self.body._root)
                if self.body._parent != self:
                    raise kaitaistruct.ConsistencyError(u"body", self, self.body._parent)
            elif _on == HotspotMethodData.Tags.ret:
                pass
                if self.body._root != self._root:
                    raise kaitaistruct.ConsistencyError(u"body", self._root, self.body._root)
                if self.body._parent != self:
                    raise kaitaistruct.ConsistencyError(u"body", self, self.body._parent)
            elif _on == HotspotMethodData.Tags.speculative_trap:
                pass
                if self.body._root != self._root:
                    raise kaitaistruct.ConsistencyError(u"body", self._root, self.body._root)
                if self.body._parent != self:
                    raise kaitaistruct.ConsistencyError(u"body", self, self.body._parent)
            elif _on == HotspotMethodData.Tags.virtual_call:
                pass
                if self.body._root != self._root:
                    raise kaitaistruct.ConsistencyError(u"body", self._root, self.body._root)
                if self.body._parent != self:
                    raise kaitaistruct.ConsistencyError(u"body", self, self.body._parent)
            elif _on == HotspotMethodData.Tags.virtual_call_type:
                pass
                if self.body._root != self._root:
                    raise kaitaistruct.ConsistencyError(u"body", self._root, self.body._root)
                if self.body._parent != self:
                    raise kaitaistruct.ConsistencyError(u"body", self, self.body._parent)
            self._dirty = False

        @property
        def flags(self):
            if hasattr(self, '_m_flags'):
                return self._m_flags

            self._m_flags = (self.flag_byte if self._root.is_wide else self.flag_byte & 15)
            return getattr(self, '_m_flags', None)

        def _invalidate_flags(self):
            del self._m_flags
        @property
        def trap_state(self):
            """The casts keep all 32 bits in languages with fixed integer types."""
            if hasattr(self, '_m_trap_state'):
                return self._m_trap_state

            self._m_trap_state = (self.wide_trap_state if self._root.is_wide else (self.flag_byte >> 4))
            return getattr(self, '_m_trap_state', None)

        def _invalidate_trap_state(self):
            del self._m_trap_state

    class RetData(ReadWriteKaitaiStruct):
        """Tag 6, a `ret`."""
        SEQ_FIELDS = ["count", "returns"]
        def __init__(self, _io=None, _parent=None, _root=None, _is_le=None):
            super(HotspotMethodData.RetData, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self._is_le = _is_le
            self._debug = collections.defaultdict(dict)

        def _read(self):
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/ret_data")
            elif self._is_le == True:
                self._read_le()
            elif self._is_le == False:
                self._read_be()
            self._dirty = False

        def _read_le(self):
            self._debug['count']['start'] = self._io.pos()
            _on = self._root.len_cell
            if _on == 4:
                pass
                self.count = self._io.read_u4le()
            elif _on == 8:
                pass
                self.count = self._io.read_u8le()
            self._debug['count']['end'] = self._io.pos()
            self._debug['returns']['start'] = self._io.pos()
            self._debug['returns']['arr'] = []
            self.returns = []
            for i in range(self._root.bci_profile_width):
                self._debug['returns']['arr'].append({'start': self._io.pos()})
                _t_returns = HotspotMethodData.RetRow(self._io, self, self._root, self._is_le)
                try:
                    _t_returns._read()
                finally:
                    self.returns.append(_t_returns)
                self._debug['returns']['arr'][i]['end'] = self._io.pos()

            self._debug['returns']['end'] = self._io.pos()
            self._dirty = False

        def _read_be(self):
            self._debug['count']['start'] = self._io.pos()
            _on = self._root.len_cell
            if _on == 4:
                pass
                self.count = self._io.read_u4be()
            elif _on == 8:
                pass
                self.count = self._io.read_u8be()
            self._debug['count']['end'] = self._io.pos()
            self._debug['returns']['start'] = self._io.pos()
            self._debug['returns']['arr'] = []
            self.returns = []
            for i in range(self._root.bci_profile_width):
                self._debug['returns']['arr'].append({'start': self._io.pos()})
                _t_returns = HotspotMethodData.RetRow(self._io, self, self._root, self._is_le)
                try:
                    _t_returns._read()
                finally:
                    self.returns.append(_t_returns)
                self._debug['returns']['arr'][i]['end'] = self._io.pos()

            self._debug['returns']['end'] = self._io.pos()
            self._dirty = False


        def _fetch_instances(self):
            pass
            _on = self._root.len_cell
            if _on == 4:
                pass
            elif _on == 8:
                pass
            for i in range(len(self.returns)):
                pass
                self.returns[i]._fetch_instances()



        def _write__seq(self, io=None):
            super(HotspotMethodData.RetData, self)._write__seq(io)
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/ret_data")
            elif self._is_le == True:
                self._write__seq_le()
            elif self._is_le == False:
                self._write__seq_be()


        def _write__seq_le(self):
            _on = self._root.len_cell
            if _on == 4:
                pass
                self._io.write_u4le(self.count)
            elif _on == 8:
                pass
                self._io.write_u8le(self.count)
            for i in range(len(self.returns)):
                pass
                self.returns[i]._write__seq(self._io)



        def _write__seq_be(self):
            _on = self._root.len_cell
            if _on == 4:
                pass
                self._io.write_u4be(self.count)
            elif _on == 8:
                pass
                self._io.write_u8be(self.count)
            for i in range(len(self.returns)):
                pass
                self.returns[i]._write__seq(self._io)



        def _check(self):
            _on = self._root.len_cell
            if _on == 4:
                pass
            elif _on == 8:
                pass
            if len(self.returns) != self._root.bci_profile_width:
                raise kaitaistruct.ConsistencyError(u"returns", self._root.bci_profile_width, len(self.returns))
            for i in range(len(self.returns)):
                pass
                if self.returns[i]._root != self._root:
                    raise kaitaistruct.ConsistencyError(u"returns", self._root, self.returns[i]._root)
                if self.returns[i]._parent != self:
                    raise kaitaistruct.ConsistencyError(u"returns", self, self.returns[i]._parent)

            self._dirty = False


    class RetRow(ReadWriteKaitaiStruct):
        """One place that a subroutine returned to. Unused, it is -1, 0, -1."""
        SEQ_FIELDS = ["bci", "count", "displacement"]
        def __init__(self, _io=None, _parent=None, _root=None, _is_le=None):
            super(HotspotMethodData.RetRow, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self._is_le = _is_le
            self._debug = collections.defaultdict(dict)

        def _read(self):
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/ret_row")
            elif self._is_le == True:
                self._read_le()
            elif self._is_le == False:
                self._read_be()
            self._dirty = False

        def _read_le(self):
            self._debug['bci']['start'] = self._io.pos()
            _on = self._root.len_cell
            if _on == 4:
                pass
                self.bci = self._io.read_s4le()
            elif _on == 8:
                pass
                self.bci = self._io.read_s8le()
            self._debug['bci']['end'] = self._io.pos()
            self._debug['count']['start'] = self._io.pos()
            _on = self._root.len_cell
            if _on == 4:
                pass
                self.count = self._io.read_u4le()
            elif _on == 8:
                pass
                self.count = self._io.read_u8le()
            self._debug['count']['end'] = self._io.pos()
            self._debug['displacement']['start'] = self._io.pos()
            _on = self._root.len_cell
            if _on == 4:
                pass
                self.displacement = self._io.read_s4le()
            elif _on == 8:
                pass
                self.displacement = self._io.read_s8le()
            self._debug['displacement']['end'] = self._io.pos()
            self._dirty = False

        def _read_be(self):
            self._debug['bci']['start'] = self._io.pos()
            _on = self._root.len_cell
            if _on == 4:
                pass
                self.bci = self._io.read_s4be()
            elif _on == 8:
                pass
                self.bci = self._io.read_s8be()
            self._debug['bci']['end'] = self._io.pos()
            self._debug['count']['start'] = self._io.pos()
            _on = self._root.len_cell
            if _on == 4:
                pass
                self.count = self._io.read_u4be()
            elif _on == 8:
                pass
                self.count = self._io.read_u8be()
            self._debug['count']['end'] = self._io.pos()
            self._debug['displacement']['start'] = self._io.pos()
            _on = self._root.len_cell
            if _on == 4:
                pass
                self.displacement = self._io.read_s4be()
            elif _on == 8:
                pass
                self.displacement = self._io.read_s8be()
            self._debug['displacement']['end'] = self._io.pos()
            self._dirty = False


        def _fetch_instances(self):
            pass
            _on = self._root.len_cell
            if _on == 4:
                pass
            elif _on == 8:
                pass
            _on = self._root.len_cell
            if _on == 4:
                pass
            elif _on == 8:
                pass
            _on = self._root.len_cell
            if _on == 4:
                pass
            elif _on == 8:
                pass


        def _write__seq(self, io=None):
            super(HotspotMethodData.RetRow, self)._write__seq(io)
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/ret_row")
            elif self._is_le == True:
                self._write__seq_le()
            elif self._is_le == False:
                self._write__seq_be()


        def _write__seq_le(self):
            _on = self._root.len_cell
            if _on == 4:
                pass
                self._io.write_s4le(self.bci)
            elif _on == 8:
                pass
                self._io.write_s8le(self.bci)
            _on = self._root.len_cell
            if _on == 4:
                pass
                self._io.write_u4le(self.count)
            elif _on == 8:
                pass
                self._io.write_u8le(self.count)
            _on = self._root.len_cell
            if _on == 4:
                pass
                self._io.write_s4le(self.displacement)
            elif _on == 8:
                pass
                self._io.write_s8le(self.displacement)


        def _write__seq_be(self):
            _on = self._root.len_cell
            if _on == 4:
                pass
                self._io.write_s4be(self.bci)
            elif _on == 8:
                pass
                self._io.write_s8be(self.bci)
            _on = self._root.len_cell
            if _on == 4:
                pass
                self._io.write_u4be(self.count)
            elif _on == 8:
                pass
                self._io.write_u8be(self.count)
            _on = self._root.len_cell
            if _on == 4:
                pass
                self._io.write_s4be(self.displacement)
            elif _on == 8:
                pass
                self._io.write_s8be(self.displacement)


        def _check(self):
            _on = self._root.len_cell
            if _on == 4:
                pass
            elif _on == 8:
                pass
            _on = self._root.len_cell
            if _on == 4:
                pass
            elif _on == 8:
                pass
            _on = self._root.len_cell
            if _on == 4:
                pass
            elif _on == 8:
                pass
            self._dirty = False


    class Row(ReadWriteKaitaiStruct):
        """A class or a method, and how often it was seen."""
        SEQ_FIELDS = ["pointer", "count"]
        def __init__(self, _io=None, _parent=None, _root=None):
            super(HotspotMethodData.Row, self).__init__(_io)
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
                raise kaitaistruct.UndecidedEndiannessError("/types/row")
            elif self._is_le == True:
                self._read_le()
            elif self._is_le == False:
                self._read_be()
            self._dirty = False

        def _read_le(self):
            self._debug['pointer']['start'] = self._io.pos()
            _on = self._root.len_cell
            if _on == 4:
                pass
                self.pointer = self._io.read_u4le()
            elif _on == 8:
                pass
                self.pointer = self._io.read_u8le()
            self._debug['pointer']['end'] = self._io.pos()
            self._debug['count']['start'] = self._io.pos()
            _on = self._root.len_cell
            if _on == 4:
                pass
                self.count = self._io.read_u4le()
            elif _on == 8:
                pass
                self.count = self._io.read_u8le()
            self._debug['count']['end'] = self._io.pos()
            self._dirty = False

        def _read_be(self):
            self._debug['pointer']['start'] = self._io.pos()
            _on = self._root.len_cell
            if _on == 4:
                pass
                self.pointer = self._io.read_u4be()
            elif _on == 8:
                pass
                self.pointer = self._io.read_u8be()
            self._debug['pointer']['end'] = self._io.pos()
            self._debug['count']['start'] = self._io.pos()
            _on = self._root.len_cell
            if _on == 4:
                pass
                self.count = self._io.read_u4be()
            elif _on == 8:
                pass
                self.count = self._io.read_u8be()
            self._debug['count']['end'] = self._io.pos()
            self._dirty = False


        def _fetch_instances(self):
            pass
            _on = self._root.len_cell
            if _on == 4:
                pass
            elif _on == 8:
                pass
            _on = self._root.len_cell
            if _on == 4:
                pass
            elif _on == 8:
                pass


        def _write__seq(self, io=None):
            super(HotspotMethodData.Row, self)._write__seq(io)
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/row")
            elif self._is_le == True:
                self._write__seq_le()
            elif self._is_le == False:
                self._write__seq_be()


        def _write__seq_le(self):
            _on = self._root.len_cell
            if _on == 4:
                pass
                self._io.write_u4le(self.pointer)
            elif _on == 8:
                pass
                self._io.write_u8le(self.pointer)
            _on = self._root.len_cell
            if _on == 4:
                pass
                self._io.write_u4le(self.count)
            elif _on == 8:
                pass
                self._io.write_u8le(self.count)


        def _write__seq_be(self):
            _on = self._root.len_cell
            if _on == 4:
                pass
                self._io.write_u4be(self.pointer)
            elif _on == 8:
                pass
                self._io.write_u8be(self.pointer)
            _on = self._root.len_cell
            if _on == 4:
                pass
                self._io.write_u4be(self.count)
            elif _on == 8:
                pass
                self._io.write_u8be(self.count)


        def _check(self):
            _on = self._root.len_cell
            if _on == 4:
                pass
            elif _on == 8:
                pass
            _on = self._root.len_cell
            if _on == 4:
                pass
            elif _on == 8:
                pass
            self._dirty = False


    class SpeculativeTrapData(ReadWriteKaitaiStruct):
        """Tag 13, a trap in code that speculated on a type."""
        SEQ_FIELDS = ["method", "padding"]
        def __init__(self, _io=None, _parent=None, _root=None, _is_le=None):
            super(HotspotMethodData.SpeculativeTrapData, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self._is_le = _is_le
            self._debug = collections.defaultdict(dict)

        def _read(self):
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/speculative_trap_data")
            elif self._is_le == True:
                self._read_le()
            elif self._is_le == False:
                self._read_be()
            self._dirty = False

        def _read_le(self):
            self._debug['method']['start'] = self._io.pos()
            _on = self._root.len_cell
            if _on == 4:
                pass
                self.method = self._io.read_u4le()
            elif _on == 8:
                pass
                self.method = self._io.read_u8le()
            self._debug['method']['end'] = self._io.pos()
            if  ((self._root.is_wide) and (self._root.len_cell == 4)) :
                pass
                self._debug['padding']['start'] = self._io.pos()
                self.padding = self._io.read_bytes(4)
                self._debug['padding']['end'] = self._io.pos()

            self._dirty = False

        def _read_be(self):
            self._debug['method']['start'] = self._io.pos()
            _on = self._root.len_cell
            if _on == 4:
                pass
                self.method = self._io.read_u4be()
            elif _on == 8:
                pass
                self.method = self._io.read_u8be()
            self._debug['method']['end'] = self._io.pos()
            if  ((self._root.is_wide) and (self._root.len_cell == 4)) :
                pass
                self._debug['padding']['start'] = self._io.pos()
                self.padding = self._io.read_bytes(4)
                self._debug['padding']['end'] = self._io.pos()

            self._dirty = False


        def _fetch_instances(self):
            pass
            _on = self._root.len_cell
            if _on == 4:
                pass
            elif _on == 8:
                pass
            if  ((self._root.is_wide) and (self._root.len_cell == 4)) :
                pass



        def _write__seq(self, io=None):
            super(HotspotMethodData.SpeculativeTrapData, self)._write__seq(io)
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/speculative_trap_data")
            elif self._is_le == True:
                self._write__seq_le()
            elif self._is_le == False:
                self._write__seq_be()


        def _write__seq_le(self):
            _on = self._root.len_cell
            if _on == 4:
                pass
                self._io.write_u4le(self.method)
            elif _on == 8:
                pass
                self._io.write_u8le(self.method)
            if  ((self._root.is_wide) and (self._root.len_cell == 4)) :
                pass
                self._io.write_bytes(self.padding)



        def _write__seq_be(self):
            _on = self._root.len_cell
            if _on == 4:
                pass
                self._io.write_u4be(self.method)
            elif _on == 8:
                pass
                self._io.write_u8be(self.method)
            if  ((self._root.is_wide) and (self._root.len_cell == 4)) :
                pass
                self._io.write_bytes(self.padding)



        def _check(self):
            _on = self._root.len_cell
            if _on == 4:
                pass
            elif _on == 8:
                pass
            if  ((self._root.is_wide) and (self._root.len_cell == 4)) :
                pass
                if len(self.padding) != 4:
                    raise kaitaistruct.ConsistencyError(u"padding", 4, len(self.padding))

            self._dirty = False


    class VirtualCallData(ReadWriteKaitaiStruct):
        """Tag 5, an `invokevirtual` or `invokeinterface`."""
        SEQ_FIELDS = ["count", "nonprofiled_count", "receivers", "methods"]
        def __init__(self, _io=None, _parent=None, _root=None):
            super(HotspotMethodData.VirtualCallData, self).__init__(_io)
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
                raise kaitaistruct.UndecidedEndiannessError("/types/virtual_call_data")
            elif self._is_le == True:
                self._read_le()
            elif self._is_le == False:
                self._read_be()
            self._dirty = False

        def _read_le(self):
            self._debug['count']['start'] = self._io.pos()
            _on = self._root.len_cell
            if _on == 4:
                pass
                self.count = self._io.read_u4le()
            elif _on == 8:
                pass
                self.count = self._io.read_u8le()
            self._debug['count']['end'] = self._io.pos()
            if self._root.has_nonprofiled_cell:
                pass
                self._debug['nonprofiled_count']['start'] = self._io.pos()
                _on = self._root.len_cell
                if _on == 4:
                    pass
                    self.nonprofiled_count = self._io.read_u4le()
                elif _on == 8:
                    pass
                    self.nonprofiled_count = self._io.read_u8le()
                self._debug['nonprofiled_count']['end'] = self._io.pos()

            self._debug['receivers']['start'] = self._io.pos()
            self._debug['receivers']['arr'] = []
            self.receivers = []
            for i in range(self._root.type_profile_width):
                self._debug['receivers']['arr'].append({'start': self._io.pos()})
                _t_receivers = HotspotMethodData.Row(self._io, self, self._root)
                try:
                    _t_receivers._read()
                finally:
                    self.receivers.append(_t_receivers)
                self._debug['receivers']['arr'][i]['end'] = self._io.pos()

            self._debug['receivers']['end'] = self._io.pos()
            self._debug['methods']['start'] = self._io.pos()
            self._debug['methods']['arr'] = []
            self.methods = []
            for i in range(self._root.method_profile_width):
                self._debug['methods']['arr'].append({'start': self._io.pos()})
                _t_methods = HotspotMethodData.Row(self._io, self, self._root)
                try:
                    _t_methods._read()
                finally:
                    self.methods.append(_t_methods)
                self._debug['methods']['arr'][i]['end'] = self._io.pos()

            self._debug['methods']['end'] = self._io.pos()
            self._dirty = False

        def _read_be(self):
            self._debug['count']['start'] = self._io.pos()
            _on = self._root.len_cell
            if _on == 4:
                pass
                self.count = self._io.read_u4be()
            elif _on == 8:
                pass
                self.count = self._io.read_u8be()
            self._debug['count']['end'] = self._io.pos()
            if self._root.has_nonprofiled_cell:
                pass
                self._debug['nonprofiled_count']['start'] = self._io.pos()
                _on = self._root.len_cell
                if _on == 4:
                    pass
                    self.nonprofiled_count = self._io.read_u4be()
                elif _on == 8:
                    pass
                    self.nonprofiled_count = self._io.read_u8be()
                self._debug['nonprofiled_count']['end'] = self._io.pos()

            self._debug['receivers']['start'] = self._io.pos()
            self._debug['receivers']['arr'] = []
            self.receivers = []
            for i in range(self._root.type_profile_width):
                self._debug['receivers']['arr'].append({'start': self._io.pos()})
                _t_receivers = HotspotMethodData.Row(self._io, self, self._root)
                try:
                    _t_receivers._read()
                finally:
                    self.receivers.append(_t_receivers)
                self._debug['receivers']['arr'][i]['end'] = self._io.pos()

            self._debug['receivers']['end'] = self._io.pos()
            self._debug['methods']['start'] = self._io.pos()
            self._debug['methods']['arr'] = []
            self.methods = []
            for i in range(self._root.method_profile_width):
                self._debug['methods']['arr'].append({'start': self._io.pos()})
                _t_methods = HotspotMethodData.Row(self._io, self, self._root)
                try:
                    _t_methods._read()
                finally:
                    self.methods.append(_t_methods)
                self._debug['methods']['arr'][i]['end'] = self._io.pos()

            self._debug['methods']['end'] = self._io.pos()
            self._dirty = False


        def _fetch_instances(self):
            pass
            _on = self._root.len_cell
            if _on == 4:
                pass
            elif _on == 8:
                pass
            if self._root.has_nonprofiled_cell:
                pass
                _on = self._root.len_cell
                if _on == 4:
                    pass
                elif _on == 8:
                    pass

            for i in range(len(self.receivers)):
                pass
                self.receivers[i]._fetch_instances()

            for i in range(len(self.methods)):
                pass
                self.methods[i]._fetch_instances()



        def _write__seq(self, io=None):
            super(HotspotMethodData.VirtualCallData, self)._write__seq(io)
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/virtual_call_data")
            elif self._is_le == True:
                self._write__seq_le()
            elif self._is_le == False:
                self._write__seq_be()


        def _write__seq_le(self):
            _on = self._root.len_cell
            if _on == 4:
                pass
                self._io.write_u4le(self.count)
            elif _on == 8:
                pass
                self._io.write_u8le(self.count)
            if self._root.has_nonprofiled_cell:
                pass
                _on = self._root.len_cell
                if _on == 4:
                    pass
                    self._io.write_u4le(self.nonprofiled_count)
                elif _on == 8:
                    pass
                    self._io.write_u8le(self.nonprofiled_count)

            for i in range(len(self.receivers)):
                pass
                self.receivers[i]._write__seq(self._io)

            for i in range(len(self.methods)):
                pass
                self.methods[i]._write__seq(self._io)



        def _write__seq_be(self):
            _on = self._root.len_cell
            if _on == 4:
                pass
                self._io.write_u4be(self.count)
            elif _on == 8:
                pass
                self._io.write_u8be(self.count)
            if self._root.has_nonprofiled_cell:
                pass
                _on = self._root.len_cell
                if _on == 4:
                    pass
                    self._io.write_u4be(self.nonprofiled_count)
                elif _on == 8:
                    pass
                    self._io.write_u8be(self.nonprofiled_count)

            for i in range(len(self.receivers)):
                pass
                self.receivers[i]._write__seq(self._io)

            for i in range(len(self.methods)):
                pass
                self.methods[i]._write__seq(self._io)



        def _check(self):
            _on = self._root.len_cell
            if _on == 4:
                pass
            elif _on == 8:
                pass
            if self._root.has_nonprofiled_cell:
                pass
                _on = self._root.len_cell
                if _on == 4:
                    pass
                elif _on == 8:
                    pass

            if len(self.receivers) != self._root.type_profile_width:
                raise kaitaistruct.ConsistencyError(u"receivers", self._root.type_profile_width, len(self.receivers))
            for i in range(len(self.receivers)):
                pass
                if self.receivers[i]._root != self._root:
                    raise kaitaistruct.ConsistencyError(u"receivers", self._root, self.receivers[i]._root)
                if self.receivers[i]._parent != self:
                    raise kaitaistruct.ConsistencyError(u"receivers", self, self.receivers[i]._parent)

            if len(self.methods) != self._root.method_profile_width:
                raise kaitaistruct.ConsistencyError(u"methods", self._root.method_profile_width, len(self.methods))
            for i in range(len(self.methods)):
                pass
                if self.methods[i]._root != self._root:
                    raise kaitaistruct.ConsistencyError(u"methods", self._root, self.methods[i]._root)
                if self.methods[i]._parent != self:
                    raise kaitaistruct.ConsistencyError(u"methods", self, self.methods[i]._parent)

            self._dirty = False


    class VirtualCallTypeData(ReadWriteKaitaiStruct):
        """Tag 11, which is tag 5 with argument and return types."""
        SEQ_FIELDS = ["call", "types"]
        def __init__(self, _io=None, _parent=None, _root=None, _is_le=None):
            super(HotspotMethodData.VirtualCallTypeData, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self._is_le = _is_le
            self._debug = collections.defaultdict(dict)

        def _read(self):
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/virtual_call_type_data")
            elif self._is_le == True:
                self._read_le()
            elif self._is_le == False:
                self._read_be()
            self._dirty = False

        def _read_le(self):
            self._debug['call']['start'] = self._io.pos()
            self.call = HotspotMethodData.VirtualCallData(self._io, self, self._root)
            self.call._read()
            self._debug['call']['end'] = self._io.pos()
            self._debug['types']['start'] = self._io.pos()
            self.types = HotspotMethodData.CallTypes(self._io, self, self._root)
            self.types._read()
            self._debug['types']['end'] = self._io.pos()
            self._dirty = False

        def _read_be(self):
            self._debug['call']['start'] = self._io.pos()
            self.call = HotspotMethodData.VirtualCallData(self._io, self, self._root)
            self.call._read()
            self._debug['call']['end'] = self._io.pos()
            self._debug['types']['start'] = self._io.pos()
            self.types = HotspotMethodData.CallTypes(self._io, self, self._root)
            self.types._read()
            self._debug['types']['end'] = self._io.pos()
            self._dirty = False


        def _fetch_instances(self):
            pass
            self.call._fetch_instances()
            self.types._fetch_instances()


        def _write__seq(self, io=None):
            super(HotspotMethodData.VirtualCallTypeData, self)._write__seq(io)
            if not hasattr(self, '_is_le'):
                raise kaitaistruct.UndecidedEndiannessError("/types/virtual_call_type_data")
            elif self._is_le == True:
                self._write__seq_le()
            elif self._is_le == False:
                self._write__seq_be()


        def _write__seq_le(self):
            self.call._write__seq(self._io)
            self.types._write__seq(self._io)


        def _write__seq_be(self):
            self.call._write__seq(self._io)
            self.types._write__seq(self._io)


        def _check(self):
            if self.call._root != self._root:
                raise kaitaistruct.ConsistencyError(u"call", self._root, self.call._root)
            if self.call._parent != self:
                raise kaitaistruct.ConsistencyError(u"call", self, self.call._parent)
            if self.types._root != self._root:
                raise kaitaistruct.ConsistencyError(u"types", self._root, self.types._root)
            if self.types._parent != self:
                raise kaitaistruct.ConsistencyError(u"types", self, self.types._parent)
            self._dirty = False



