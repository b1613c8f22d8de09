# This is a generated file! Please edit source .ksy file and use kaitai-struct-compiler to rebuild
# type: ignore

import kaitaistruct
from kaitaistruct import ReadWriteKaitaiStruct, KaitaiStream, BytesIO
from enum import IntEnum


if getattr(kaitaistruct, 'API_VERSION', (0, 9)) < (0, 11):
    raise Exception("Incompatible Kaitai Struct Python API: 0.11 or later is required, but you have %s" % (kaitaistruct.__version__))

class GhcImage(ReadWriteKaitaiStruct):
    """Ranges of a process's memory, and where to start reading them. This container
    is profspec's invention, and no GHC tool writes it. Its own numbers are
    little-endian on every target.
    """

    class Contents(IntEnum):
        stacks = 1
        ipe_9_10_1 = 2
        ipe_9_12 = 3
        ipe_9_6 = 6

    class Targets(IntEnum):
        x86_64 = 1
        i386 = 2
        armhf = 3
        s390x = 4
    def __init__(self, _io=None, _parent=None, _root=None):
        super(GhcImage, self).__init__(_io)
        self._parent = _parent
        self._root = _root or self

    def _read(self):
        self.header = GhcImage.Header(self._io, self, self._root)
        self.header._read()
        self.ranges = []
        for i in range(self.header.num_ranges):
            _t_ranges = GhcImage.MemoryRange(self._io, self, self._root)
            try:
                _t_ranges._read()
            finally:
                self.ranges.append(_t_ranges)

        self._dirty = False


    def _fetch_instances(self):
        pass
        self.header._fetch_instances()
        for i in range(len(self.ranges)):
            pass
            self.ranges[i]._fetch_instances()



    def _write__seq(self, io=None):
        super(GhcImage, self)._write__seq(io)
        self.header._write__seq(self._io)
        for i in range(len(self.ranges)):
            pass
            self.ranges[i]._write__seq(self._io)



    def _check(self):
        if self.header._root != self._root:
            raise kaitaistruct.ConsistencyError(u"header", self._root, self.header._root)
        if self.header._parent != self:
            raise kaitaistruct.ConsistencyError(u"header", self, self.header._parent)
        if len(self.ranges) != self.header.num_ranges:
            raise kaitaistruct.ConsistencyError(u"ranges", self.header.num_ranges, len(self.ranges))
        for i in range(len(self.ranges)):
            pass
            if self.ranges[i]._root != self._root:
                raise kaitaistruct.ConsistencyError(u"ranges", self._root, self.ranges[i]._root)
            if self.ranges[i]._parent != self:
                raise kaitaistruct.ConsistencyError(u"ranges", self, self.ranges[i]._parent)

        self._dirty = False

    class Header(ReadWriteKaitaiStruct):
        """The start of every image."""
        def __init__(self, _io=None, _parent=None, _root=None):
            super(GhcImage.Header, self).__init__(_io)
            self._parent = _parent
            self._root = _root

        def _read(self):
            self.magic = self._io.read_bytes(8)
            if not self.magic == b"\x47\x48\x43\x49\x4D\x47\x0D\x0A":
                raise kaitaistruct.ValidationNotEqualError(b"\x47\x48\x43\x49\x4D\x47\x0D\x0A", self.magic, self._io, u"/types/header/seq/0")
            self.version = self._io.read_u1()
            if not self.version == 1:
                raise kaitaistruct.ValidationNotEqualError(1, self.version, self._io, u"/types/header/seq/1")
            self.content = KaitaiStream.resolve_enum(GhcImage.Contents, self._io.read_u1())
            if not isinstance(self.content, GhcImage.Contents):
                raise kaitaistruct.ValidationNotInEnumError(self.content, self._io, u"/types/header/seq/2")
            self.target = KaitaiStream.resolve_enum(GhcImage.Targets, self._io.read_u1())
            if not isinstance(self.target, GhcImage.Targets):
                raise kaitaistruct.ValidationNotInEnumError(self.target, self._io, u"/types/header/seq/3")
            self.reserved = self._io.read_u1()
            self.num_ranges = self._io.read_u4le()
            self.start = self._io.read_u8le()
            self.cc_list = self._io.read_u8le()
            self._dirty = False


        def _fetch_instances(self):
            pass


        def _write__seq(self, io=None):
            super(GhcImage.Header, self)._write__seq(io)
            self._io.write_bytes(self.magic)
            self._io.write_u1(self.version)
            self._io.write_u1(int(self.content))
            self._io.write_u1(int(self.target))
            self._io.write_u1(self.reserved)
            self._io.write_u4le(self.num_ranges)
            self._io.write_u8le(self.start)
            self._io.write_u8le(self.cc_list)


        def _check(self):
            if len(self.magic) != 8:
                raise kaitaistruct.ConsistencyError(u"magic", 8, len(self.magic))
            if not self.magic == b"\x47\x48\x43\x49\x4D\x47\x0D\x0A":
                raise kaitaistruct.ValidationNotEqualError(b"\x47\x48\x43\x49\x4D\x47\x0D\x0A", self.magic, None, u"/types/header/seq/0")
            if not self.version == 1:
                raise kaitaistruct.ValidationNotEqualError(1, self.version, None, u"/types/header/seq/1")
            if not isinstance(self.content, GhcImage.Contents):
                raise kaitaistruct.ValidationNotInEnumError(self.content, None, u"/types/header/seq/2")
            if not isinstance(self.target, GhcImage.Targets):
                raise kaitaistruct.ValidationNotInEnumError(self.target, None, u"/types/header/seq/3")
            self._dirty = False


    class MemoryRange(ReadWriteKaitaiStruct):
        """Bytes at consecutive addresses."""
        def __init__(self, _io=None, _parent=None, _root=None):
            super(GhcImage.MemoryRange, self).__init__(_io)
            self._parent = _parent
            self._root = _root

        def _read(self):
            self.address = self._io.read_u8le()
            self.len_data = self._io.read_u4le()
            self.data = self._io.read_bytes(self.len_data)
            self._dirty = False


        def _fetch_instances(self):
            pass


        def _write__seq(self, io=None):
            super(GhcImage.MemoryRange, self)._write__seq(io)
            self._io.write_u8le(self.address)
            self._io.write_u4le(self.len_data)
            self._io.write_bytes(self.data)


        def _check(self):
            if len(self.data) != self.len_data:
                raise kaitaistruct.ConsistencyError(u"data", self.len_data, len(self.data))
            self._dirty = False



