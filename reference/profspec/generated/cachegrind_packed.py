# This is a generated file! Please edit source .ksy file and use kaitai-struct-compiler to rebuild
# type: ignore

import kaitaistruct
from kaitaistruct import ReadWriteKaitaiStruct, KaitaiStream, BytesIO
from enum import IntEnum


if getattr(kaitaistruct, 'API_VERSION', (0, 9)) < (0, 11):
    raise Exception("Incompatible Kaitai Struct Python API: 0.11 or later is required, but you have %s" % (kaitaistruct.__version__))

class CachegrindPacked(ReadWriteKaitaiStruct):
    """What `profspec cachesim --pack` writes. The form is this project's own.
    Valgrind neither writes nor reads it, and no implementation is asked to.
    
    The chunks stand in the order of the trace, so an object is loaded or
    unloaded after all the records before its chunk. Nothing follows the end.
    """

    class ChunkKind(IntEnum):
        block = 1
        command = 2
        load = 3
        unload = 4
        note = 5
        finish = 6

    class TraceFormat(IntEnum):
        lackey = 1
        din = 2
        xdin = 3
    def __init__(self, _io=None, _parent=None, _root=None):
        super(CachegrindPacked, self).__init__(_io)
        self._parent = _parent
        self._root = _root or self

    def _read(self):
        self.header = CachegrindPacked.Header(self._io, self, self._root)
        self.header._read()
        self.chunks = []
        i = 0
        while True:
            _t_chunks = CachegrindPacked.Chunk(self._io, self, self._root)
            try:
                _t_chunks._read()
            finally:
                _ = _t_chunks
                self.chunks.append(_)
            if _.head.kind == CachegrindPacked.ChunkKind.finish:
                break
            i += 1
        self._dirty = False


    def _fetch_instances(self):
        pass
        self.header._fetch_instances()
        for i in range(len(self.chunks)):
            pass
            self.chunks[i]._fetch_instances()



    def _write__seq(self, io=None):
        super(CachegrindPacked, self)._write__seq(io)
        self.header._write__seq(self._io)
        for i in range(len(self.chunks)):
            pass
            self.chunks[i]._write__seq(self._io)



    def _check(self):
        if self.header._root != self._root:
            raise kaitaistruct.ConsistencyError(u"header", self._root, self.header._root)
        if self.header._parent != self:
            raise kaitaistruct.ConsistencyError(u"header", self, self.header._parent)
        if len(self.chunks) == 0:
            raise kaitaistruct.ConsistencyError(u"chunks", 0, len(self.chunks))
        for i in range(len(self.chunks)):
            pass
            if self.chunks[i]._root != self._root:
                raise kaitaistruct.ConsistencyError(u"chunks", self._root, self.chunks[i]._root)
            if self.chunks[i]._parent != self:
                raise kaitaistruct.ConsistencyError(u"chunks", self, self.chunks[i]._parent)
            _ = self.chunks[i]
            if (_.head.kind == CachegrindPacked.ChunkKind.finish) != (i == len(self.chunks) - 1):
                raise kaitaistruct.ConsistencyError(u"chunks", i == len(self.chunks) - 1, _.head.kind == CachegrindPacked.ChunkKind.finish)

        self._dirty = False

    class Block(ReadWriteKaitaiStruct):
        """From 1 to 2^18 records, which need no other block to be read. Fetches and
        data records are kept apart. Each record has a head of fixed size, and
        then takes its numbers from a second column. Every column is stored as
        one Zstandard frame, whose window is at most 2^23 bytes.
        
        A record's numbers are unsigned and little-endian. They are, in order:
        its gap in 4 bytes, if its head has 255 for that; its size in 2 bytes, if
        its head has 0 for that; and its step, in as many bytes as its head's
        `width` says, where 7 stands for 8. An even step adds step / 2 to a base,
        and an odd one takes away (step + 1) / 2, modulo 2^64. That gives the
        address. Every base is 0 at the start of a block.
        
        No size is 0, and no record's bytes reach 2^64.
        """
        def __init__(self, _io=None, _parent=None, _root=None):
            super(CachegrindPacked.Block, self).__init__(_io)
            self._parent = _parent
            self._root = _root

        def _read(self):
            self.num_fetches = self._io.read_u4le()
            self.num_data = self._io.read_u4le()
            self.fetch_heads = CachegrindPacked.Column(self._io, self, self._root)
            self.fetch_heads._read()
            self.fetch_numbers = CachegrindPacked.Column(self._io, self, self._root)
            self.fetch_numbers._read()
            self.data_heads = CachegrindPacked.Column(self._io, self, self._root)
            self.data_heads._read()
            self.data_numbers = CachegrindPacked.Column(self._io, self, self._root)
            self.data_numbers._read()
            self._dirty = False


        def _fetch_instances(self):
            pass
            self.fetch_heads._fetch_instances()
            self.fetch_numbers._fetch_instances()
            self.data_heads._fetch_instances()
            self.data_numbers._fetch_instances()


        def _write__seq(self, io=None):
            super(CachegrindPacked.Block, self)._write__seq(io)
            self._io.write_u4le(self.num_fetches)
            self._io.write_u4le(self.num_data)
            self.fetch_heads._write__seq(self._io)
            self.fetch_numbers._write__seq(self._io)
            self.data_heads._write__seq(self._io)
            self.data_numbers._write__seq(self._io)


        def _check(self):
            if self.fetch_heads._root != self._root:
                raise kaitaistruct.ConsistencyError(u"fetch_heads", self._root, self.fetch_heads._root)
            if self.fetch_heads._parent != self:
                raise kaitaistruct.ConsistencyError(u"fetch_heads", self, self.fetch_heads._parent)
            if self.fetch_numbers._root != self._root:
                raise kaitaistruct.ConsistencyError(u"fetch_numbers", self._root, self.fetch_numbers._root)
            if self.fetch_numbers._parent != self:
                raise kaitaistruct.ConsistencyError(u"fetch_numbers", self, self.fetch_numbers._parent)
            if self.data_heads._root != self._root:
                raise kaitaistruct.ConsistencyError(u"data_heads", self._root, self.data_heads._root)
            if self.data_heads._parent != self:
                raise kaitaistruct.ConsistencyError(u"data_heads", self, self.data_heads._parent)
            if self.data_numbers._root != self._root:
                raise kaitaistruct.ConsistencyError(u"data_numbers", self._root, self.data_numbers._root)
            if self.data_numbers._parent != self:
                raise kaitaistruct.ConsistencyError(u"data_numbers", self, self.data_numbers._parent)
            self._dirty = False


    class Chunk(ReadWriteKaitaiStruct):
        def __init__(self, _io=None, _parent=None, _root=None):
            super(CachegrindPacked.Chunk, self).__init__(_io)
            self._parent = _parent
            self._root = _root

        def _read(self):
            self.head = CachegrindPacked.ChunkHead(self._io, self, self._root)
            self.head._read()
            _on = self.head.kind
            if _on == CachegrindPacked.ChunkKind.block:
                pass
                self._raw_body = self._io.read_bytes(self.head.len_body)
                _io__raw_body = KaitaiStream(BytesIO(self._raw_body))
                self.body = CachegrindPacked.Block(_io__raw_body, self, self._root)
                self.body._read()
            elif _on == CachegrindPacked.ChunkKind.command:
                pass
                self._raw_body = self._io.read_bytes(self.head.len_body)
                _io__raw_body = KaitaiStream(BytesIO(self._raw_body))
                self.body = CachegrindPacked.Command(_io__raw_body, self, self._root)
                self.body._read()
            elif _on == CachegrindPacked.ChunkKind.finish:
                pass
                self._raw_body = self._io.read_bytes(self.head.len_body)
                _io__raw_body = KaitaiStream(BytesIO(self._raw_body))
                self.body = CachegrindPacked.Finish(_io__raw_body, self, self._root)
                self.body._read()
            elif _on == CachegrindPacked.ChunkKind.load:
                pass
                self._raw_body = self._io.read_bytes(self.head.len_body)
                _io__raw_body = KaitaiStream(BytesIO(self._raw_body))
                self.body = CachegrindPacked.Load(_io__raw_body, self, self._root)
                self.body._read()
            elif _on == CachegrindPacked.ChunkKind.note:
                pass
                self._raw_body = self._io.read_bytes(self.head.len_body)
                _io__raw_body = KaitaiStream(BytesIO(self._raw_body))
                self.body = CachegrindPacked.Note(_io__raw_body, self, self._root)
                self.body._read()
            elif _on == CachegrindPacked.ChunkKind.unload:
                pass
                self._raw_body = self._io.read_bytes(self.head.len_body)
                _io__raw_body = KaitaiStream(BytesIO(self._raw_body))
                self.body = CachegrindPacked.Unload(_io__raw_body, self, self._root)
                self.body._read()
            else:
                pass
                self.body = self._io.read_bytes(self.head.len_body)
            self.checksum = self._io.read_u4le()
            self._dirty = False


        def _fetch_instances(self):
            pass
            self.head._fetch_instances()
            _on = self.head.kind
            if _on == CachegrindPacked.ChunkKind.block:
                pass
                self.body._fetch_instances()
            elif _on == CachegrindPacked.ChunkKind.command:
                pass
                self.body._fetch_instances()
            elif _on == CachegrindPacked.ChunkKind.finish:
                pass
                self.body._fetch_instances()
            elif _on == CachegrindPacked.ChunkKind.load:
                pass
                self.body._fetch_instances()
            elif _on == CachegrindPacked.ChunkKind.note:
                pass
                self.body._fetch_instances()
            elif _on == CachegrindPacked.ChunkKind.unload:
                pass
                self.body._fetch_instances()
            else:
                pass


        def _write__seq(self, io=None):
            super(CachegrindPacked.Chunk, self)._write__seq(io)
            self.head._write__seq(self._io)
            _on = self.head.kind
            if _on == CachegrindPacked.ChunkKind.block:
                pass
                _io__raw_body = KaitaiStream(BytesIO(bytearray(self.head.len_body)))
                self._io.add_child_stream(_io__raw_body)
                _pos2 = self._io.pos()
                self._io.seek(self._io.pos() + (self.head.len_body))
                def handler(parent, _io__raw_body=_io__raw_body):
                    self._raw_body = _io__raw_body.to_byte_array()
                    if len(self._raw_body) != self.head.len_body:
                        raise kaitaistruct.ConsistencyError(u"raw(body)", self.head.len_body, len(self._raw_body))
                    parent.write_bytes(self._raw_body)
                _io__raw_body.write_back_handler = KaitaiStream.WriteBackHandler(_pos2, handler)
                self.body._write__seq(_io__raw_body)
            elif _on == CachegrindPacked.ChunkKind.command:
                pass
                _io__raw_body = KaitaiStream(BytesIO(bytearray(self.head.len_body)))
                self._io.add_child_stream(_io__raw_body)
                _pos2 = self._io.pos()
                self._io.seek(self._io.pos() + (self.head.len_body))
                def handler(parent, _io__raw_body=_io__raw_body):
                    self._raw_body = _io__raw_body.to_byte_array()
                    if len(self._raw_body) != self.head.len_body:
                        raise kaitaistruct.ConsistencyError(u"raw(body)", self.head.len_body, len(self._raw_body))
                    parent.write_bytes(self._raw_body)
                _io__raw_body.write_back_handler = KaitaiStream.WriteBackHandler(_pos2, handler)
                self.body._write__seq(_io__raw_body)
            elif _on == CachegrindPacked.ChunkKind.finish:
                pass
                _io__raw_body = KaitaiStream(BytesIO(bytearray(self.head.len_body)))
                self._io.add_child_stream(_io__raw_body)
                _pos2 = self._io.pos()
                self._io.seek(self._io.pos() + (self.head.len_body))
                def handler(parent, _io__raw_body=_io__raw_body):
                    self._raw_body = _io__raw_body.to_byte_array()
                    if len(self._raw_body) != self.head.len_body:
                        raise kaitaistruct.ConsistencyError(u"raw(body)", self.head.len_body, len(self._raw_body))
                    parent.write_bytes(self._raw_body)
                _io__raw_body.write_back_handler = KaitaiStream.WriteBackHandler(_pos2, handler)
                self.body._write__seq(_io__raw_body)
            elif _on == CachegrindPacked.ChunkKind.load:
                pass
                _io__raw_body = KaitaiStream(BytesIO(bytearray(self.head.len_body)))
                self._io.add_child_stream(_io__raw_body)
                _pos2 = self._io.pos()
                self._io.seek(self._io.pos() + (self.head.len_body))
                def handler(parent, _io__raw_body=_io__raw_body):
                    self._raw_body = _io__raw_body.to_byte_array()
                    if len(self._raw_body) != self.head.len_body:
                        raise kaitaistruct.ConsistencyError(u"raw(body)", self.head.len_body, len(self._raw_body))
                    parent.write_bytes(self._raw_body)
                _io__raw_body.write_back_handler = KaitaiStream.WriteBackHandler(_pos2, handler)
                self.body._write__seq(_io__raw_body)
            elif _on == CachegrindPacked.ChunkKind.note:
                pass
                _io__raw_body = KaitaiStream(BytesIO(bytearray(self.head.len_body)))
                self._io.add_child_stream(_io__raw_body)
                _pos2 = self._io.pos()
                self._io.seek(self._io.pos() + (self.head.len_body))
                def handler(parent, _io__raw_body=_io__raw_body):
                    self._raw_body = _io__raw_body.to_byte_array()
                    if len(self._raw_body) != self.head.len_body:
                        raise kaitaistruct.ConsistencyError(u"raw(body)", self.head.len_body, len(self._raw_body))
                    parent.write_bytes(self._raw_body)
                _io__raw_body.write_back_handler = KaitaiStream.WriteBackHandler(_pos2, handler)
                self.body._write__seq(_io__raw_body)
            elif _on == CachegrindPacked.ChunkKind.unload:
                pass
                _io__raw_body = KaitaiStream(BytesIO(bytearray(self.head.len_body)))
                self._io.add_child_stream(_io__raw_body)
                _pos2 = self._io.pos()
                self._io.seek(self._io.pos() + (self.head.len_body))
                def handler(parent, _io__raw_body=_io__raw_body):
                    self._raw_body = _io__raw_body.to_byte_array()
                    if len(self._raw_body) != self.head.len_body:
                        raise kaitaistruct.ConsistencyError(u"raw(body)", self.head.len_body, len(self._raw_body))
                    parent.write_bytes(self._raw_body)
                _io__raw_body.write_back_handler = KaitaiStream.WriteBackHandler(_pos2, handler)
                self.body._write__seq(_io__raw_body)
            else:
                pass
                self._io.write_bytes(self.body)
            self._io.write_u4le(self.checksum)


        def _check(self):
            if self.head._root != self._root:
                raise kaitaistruct.ConsistencyError(u"head", self._root, self.head._root)
            if self.head._parent != self:
                raise kaitaistruct.ConsistencyError(u"head", self, self.head._parent)
            _on = self.head.kind
            if _on == CachegrindPacked.ChunkKind.block:
                pass
                if self.body._root != self._root:
                    raise kaitaistruct.ConsistencyError(u"body", self._root, self.body._root)
                if self.body._parent != self:
                    raise kaitaistruct.ConsistencyError(u"body", self, self.body._parent)
            elif _on == CachegrindPacked.ChunkKind.command:
                pass
                if self.body._root != self._root:
                    raise kaitaistruct.ConsistencyError(u"body", self._root, self.body._root)
                if self.body._parent != self:
                    raise kaitaistruct.ConsistencyError(u"body", self, self.body._parent)
            elif _on == CachegrindPacked.ChunkKind.finish:
                pass
                if self.body._root != self._root:
                    raise kaitaistruct.ConsistencyError(u"body", self._root, self.body._root)
                if self.body._parent != self:
                    raise kaitaistruct.ConsistencyError(u"body", self, self.body._parent)
            elif _on == CachegrindPacked.ChunkKind.load:
                pass
                if self.body._root != self._root:
                    raise kaitaistruct.ConsistencyError(u"body", self._root, self.body._root)
                if self.body._parent != self:
                    raise kaitaistruct.ConsistencyError(u"body", self, self.body._parent)
            elif _on == CachegrindPacked.ChunkKind.note:
                pass
                if self.body._root != self._root:
                    raise kaitaistruct.ConsistencyError(u"body", self._root, self.body._root)
                if self.body._parent != self:
                    raise kaitaistruct.ConsistencyError(u"body", self, self.body._parent)
            elif _on == CachegrindPacked.ChunkKind.unload:
                pass
                if self.body._root != self._root:
                    raise kaitaistruct.ConsistencyError(u"body", self._root, self.body._root)
                if self.body._parent != self:
                    raise kaitaistruct.ConsistencyError(u"body", self, self.body._parent)
            else:
                pass
                if len(self.body) != self.head.len_body:
                    raise kaitaistruct.ConsistencyError(u"body", self.head.len_body, len(self.body))
            self._dirty = False


    class ChunkHead(ReadWriteKaitaiStruct):
        def __init__(self, _io=None, _parent=None, _root=None):
            super(CachegrindPacked.ChunkHead, self).__init__(_io)
            self._parent = _parent
            self._root = _root

        def _read(self):
            self.kind = KaitaiStream.resolve_enum(CachegrindPacked.ChunkKind, self._io.read_u4le())
            self.len_body = self._io.read_u4le()
            self._dirty = False


        def _fetch_instances(self):
            pass


        def _write__seq(self, io=None):
            super(CachegrindPacked.ChunkHead, self)._write__seq(io)
            self._io.write_u4le(int(self.kind))
            self._io.write_u4le(self.len_body)


        def _check(self):
            self._dirty = False


    class Column(ReadWriteKaitaiStruct):
        def __init__(self, _io=None, _parent=None, _root=None):
            super(CachegrindPacked.Column, self).__init__(_io)
            self._parent = _parent
            self._root = _root

        def _read(self):
            self.len_frame = self._io.read_u4le()
            self.frame = self._io.read_bytes(self.len_frame)
            self._dirty = False


        def _fetch_instances(self):
            pass


        def _write__seq(self, io=None):
            super(CachegrindPacked.Column, self)._write__seq(io)
            self._io.write_u4le(self.len_frame)
            self._io.write_bytes(self.frame)


        def _check(self):
            if len(self.frame) != self.len_frame:
                raise kaitaistruct.ConsistencyError(u"frame", self.len_frame, len(self.frame))
            self._dirty = False


    class Command(ReadWriteKaitaiStruct):
        def __init__(self, _io=None, _parent=None, _root=None):
            super(CachegrindPacked.Command, self).__init__(_io)
            self._parent = _parent
            self._root = _root

        def _read(self):
            self.text = self._io.read_bytes_full()
            self._dirty = False


        def _fetch_instances(self):
            pass


        def _write__seq(self, io=None):
            super(CachegrindPacked.Command, self)._write__seq(io)
            self._io.write_bytes(self.text)
            if not self._io.is_eof():
                raise kaitaistruct.ConsistencyError(u"text", 0, self._io.size() - self._io.pos())


        def _check(self):
            self._dirty = False


    class DataHead(ReadWriteKaitaiStruct):
        def __init__(self, _io=None, _parent=None, _root=None):
            super(CachegrindPacked.DataHead, self).__init__(_io)
            self._parent = _parent
            self._root = _root

        def _read(self):
            self.gap = self._io.read_u1()
            self.slot = self._io.read_u1()
            self.size = self._io.read_u1()
            self.width_and_kind = self._io.read_u1()
            self._dirty = False


        def _fetch_instances(self):
            pass


        def _write__seq(self, io=None):
            super(CachegrindPacked.DataHead, self)._write__seq(io)
            self._io.write_u1(self.gap)
            self._io.write_u1(self.slot)
            self._io.write_u1(self.size)
            self._io.write_u1(self.width_and_kind)


        def _check(self):
            self._dirty = False

        @property
        def kind(self):
            """1 for a load, 2 for a store and 3 for a modify."""
            if hasattr(self, '_m_kind'):
                return self._m_kind

            self._m_kind = self.width_and_kind & 31
            return getattr(self, '_m_kind', None)

        def _invalidate_kind(self):
            del self._m_kind
        @property
        def width(self):
            if hasattr(self, '_m_width'):
                return self._m_width

            self._m_width = self.width_and_kind >> 5
            return getattr(self, '_m_width', None)

        def _invalidate_width(self):
            del self._m_width

    class FetchHead(ReadWriteKaitaiStruct):
        """A fetch's base is the address just past the fetch before it."""
        def __init__(self, _io=None, _parent=None, _root=None):
            super(CachegrindPacked.FetchHead, self).__init__(_io)
            self._parent = _parent
            self._root = _root

        def _read(self):
            self.width_and_size = self._io.read_u1()
            self._dirty = False


        def _fetch_instances(self):
            pass


        def _write__seq(self, io=None):
            super(CachegrindPacked.FetchHead, self)._write__seq(io)
            self._io.write_u1(self.width_and_size)


        def _check(self):
            self._dirty = False

        @property
        def size(self):
            if hasattr(self, '_m_size'):
                return self._m_size

            self._m_size = self.width_and_size & 31
            return getattr(self, '_m_size', None)

        def _invalidate_size(self):
            del self._m_size
        @property
        def width(self):
            if hasattr(self, '_m_width'):
                return self._m_width

            self._m_width = self.width_and_size >> 5
            return getattr(self, '_m_width', None)

        def _invalidate_width(self):
            del self._m_width

    class Finish(ReadWriteKaitaiStruct):
        def __init__(self, _io=None, _parent=None, _root=None):
            super(CachegrindPacked.Finish, self).__init__(_io)
            self._parent = _parent
            self._root = _root

        def _read(self):
            self.num_records = self._io.read_u8le()
            self._dirty = False


        def _fetch_instances(self):
            pass


        def _write__seq(self, io=None):
            super(CachegrindPacked.Finish, self)._write__seq(io)
            self._io.write_u8le(self.num_records)


        def _check(self):
            self._dirty = False


    class Header(ReadWriteKaitaiStruct):
        def __init__(self, _io=None, _parent=None, _root=None):
            super(CachegrindPacked.Header, self).__init__(_io)
            self._parent = _parent
            self._root = _root

        def _read(self):
            self.magic = self._io.read_bytes(8)
            if not self.magic == b"\x89\x50\x54\x52\x41\x43\x45\x0A":
                raise kaitaistruct.ValidationNotEqualError(b"\x89\x50\x54\x52\x41\x43\x45\x0A", self.magic, self._io, u"/types/header/seq/0")
            self.version = self._io.read_u4le()
            self.origin = KaitaiStream.resolve_enum(CachegrindPacked.TraceFormat, self._io.read_u4le())
            self._dirty = False


        def _fetch_instances(self):
            pass


        def _write__seq(self, io=None):
            super(CachegrindPacked.Header, self)._write__seq(io)
            self._io.write_bytes(self.magic)
            self._io.write_u4le(self.version)
            self._io.write_u4le(int(self.origin))


        def _check(self):
            if len(self.magic) != 8:
                raise kaitaistruct.ConsistencyError(u"magic", 8, len(self.magic))
            if not self.magic == b"\x89\x50\x54\x52\x41\x43\x45\x0A":
                raise kaitaistruct.ValidationNotEqualError(b"\x89\x50\x54\x52\x41\x43\x45\x0A", self.magic, None, u"/types/header/seq/0")
            self._dirty = False


    class Load(ReadWriteKaitaiStruct):
        """Valgrind read the symbols of an object."""
        def __init__(self, _io=None, _parent=None, _root=None):
            super(CachegrindPacked.Load, self).__init__(_io)
            self._parent = _parent
            self._root = _root

        def _read(self):
            self.svma = self._io.read_u8le()
            self.avma = self._io.read_u8le()
            self.path = self._io.read_bytes_full()
            self._dirty = False


        def _fetch_instances(self):
            pass


        def _write__seq(self, io=None):
            super(CachegrindPacked.Load, self)._write__seq(io)
            self._io.write_u8le(self.svma)
            self._io.write_u8le(self.avma)
            self._io.write_bytes(self.path)
            if not self._io.is_eof():
                raise kaitaistruct.ConsistencyError(u"path", 0, self._io.size() - self._io.pos())


        def _check(self):
            self._dirty = False


    class Note(ReadWriteKaitaiStruct):
        """What was said of the text, such as that its log has no end."""
        def __init__(self, _io=None, _parent=None, _root=None):
            super(CachegrindPacked.Note, self).__init__(_io)
            self._parent = _parent
            self._root = _root

        def _read(self):
            self.line = self._io.read_u8le()
            self.len_rule = self._io.read_u1()
            self.rule = self._io.read_bytes(self.len_rule)
            self.message = self._io.read_bytes_full()
            self._dirty = False


        def _fetch_instances(self):
            pass


        def _write__seq(self, io=None):
            super(CachegrindPacked.Note, self)._write__seq(io)
            self._io.write_u8le(self.line)
            self._io.write_u1(self.len_rule)
            self._io.write_bytes(self.rule)
            self._io.write_bytes(self.message)
            if not self._io.is_eof():
                raise kaitaistruct.ConsistencyError(u"message", 0, self._io.size() - self._io.pos())


        def _check(self):
            if len(self.rule) != self.len_rule:
                raise kaitaistruct.ConsistencyError(u"rule", self.len_rule, len(self.rule))
            self._dirty = False


    class Unload(ReadWriteKaitaiStruct):
        """Valgrind dropped the symbols of an object."""
        def __init__(self, _io=None, _parent=None, _root=None):
            super(CachegrindPacked.Unload, self).__init__(_io)
            self._parent = _parent
            self._root = _root

        def _read(self):
            self.avma = self._io.read_u8le()
            self.path = self._io.read_bytes_full()
            self._dirty = False


        def _fetch_instances(self):
            pass


        def _write__seq(self, io=None):
            super(CachegrindPacked.Unload, self)._write__seq(io)
            self._io.write_u8le(self.avma)
            self._io.write_bytes(self.path)
            if not self._io.is_eof():
                raise kaitaistruct.ConsistencyError(u"path", 0, self._io.size() - self._io.pos())


        def _check(self):
            self._dirty = False



