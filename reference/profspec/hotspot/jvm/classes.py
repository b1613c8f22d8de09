"""A JVM's classes and methods, and their names."""

from contextlib import suppress
from functools import partial
from typing import NamedTuple

from profspec.errors import UsageError
from profspec.hotspot.jvm.reading import Reader, UnsoundError, require
from profspec.hotspot.jvm.tables import Tables
from profspec.hotspot.model.names import MethodName, is_descriptor
from profspec.values.scalars import Name

MOST_CLASSES = 2_000_000
_MOST_METHODS = 2**17
"""A class file holds fewer than 2^16, and the JVM adds some."""
_UTF8_TAG = 1
_OBJECT = Name(b"java/lang/Object")


class Walked(NamedTuple):
    classes: dict[int, Name]
    broken_lists: int
    """How many lists of subclasses could not be read whole."""


class Pool(NamedTuple):
    """A class's constant pool."""

    address: int
    holder: int
    tags: bytes
    """What kind of constant each slot holds."""


class Method(NamedTuple):
    address: int
    fixed_part: int
    """The address of its ConstMethod, which the bytecodes follow."""
    pool: Pool
    name: MethodName


class Classes:
    """Each method raises UnsoundError for an address that does not hold what it should."""

    def __init__(self, reader: Reader, tables: Tables) -> None:
        self._reader, self._tables, self._at = reader, tables, tables.offsets
        self._pools: dict[int, Pool] = reader.new_cache()
        self._symbols: dict[int, Name] = reader.new_cache()
        self._names: dict[int, Name] = reader.new_cache()

    def walk(self) -> Walked:
        """Every class but the arrays. An interface counts as a subclass of Object."""
        root = self._reader.insisting(self._object)
        classes, waiting, broken_lists = {root: _OBJECT}, [root], 0
        for parent in waiting:
            children: dict[int, Name] = {}
            try:
                self._reader.insisting(partial(self._add_subclasses, parent, children))
            except UnsoundError:
                broken_lists += 1
            waiting += [each for each in children if each not in classes]
            classes |= children
            if len(classes) > MOST_CLASSES:
                raise UsageError(f"the JVM has more than the limit of {MOST_CLASSES:,} classes")
        return Walked(classes, broken_lists)

    def methods_of(self, klass: int) -> list[int]:
        reader = self._reader
        array = reader.word(klass + self._at["InstanceKlass::_methods"])
        count = self.length_of(array)
        require(count < _MOST_METHODS)
        data = reader.data(array + self._at["Array<Method*>::_data"], count * reader.word_size)
        return reader.view.machine.words(data)

    def method(self, address: int) -> Method:
        reader, at = self._reader, self._at
        fixed_part = reader.word(address + at["Method::_constMethod"])
        pool = self._pool(reader.word(fixed_part + at["ConstMethod::_constants"]))
        name = self.text(pool, reader.number(fixed_part + at["ConstMethod::_name_index"], 2))
        types = self.text(pool, reader.number(fixed_part + at["ConstMethod::_signature_index"], 2))
        require(name and is_descriptor(types))
        return Method(address, fixed_part, pool, MethodName(self.name_of(pool.holder), name, types))

    def name_of(self, klass: int) -> Name:
        if klass not in self._names:
            reader, at = self._reader, self._at
            name = self.symbol(reader.word(klass + at["Klass::_name"]))
            if self._is_array(klass):
                # The collector's own array, which fills gaps, may lack the bracket, as in JDK 22.
                require(name.startswith(b"[") or name.endswith(b"/FillerArray;"))
            else:
                pool = reader.word(klass + at["InstanceKlass::_constants"])
                require(name and reader.word(pool + at["ConstantPool::_pool_holder"]) == klass)
            self._names[klass] = name
        return self._names[klass]

    def pointed_at(self, address: int) -> Name | None:
        """The name of the class or the method that a record points to, if it is one."""
        with suppress(UnsoundError):
            return self.name_of(address)
        with suppress(UnsoundError):
            return Name(b" ".join(self.method(address).name))
        return None

    def slot(self, pool: Pool, index: int, *tags: int) -> int:
        """The address of a constant, which has to have one of these tags."""
        require(index < len(pool.tags) and pool.tags[index] in tags)
        return pool.address + self._tables.sizes["ConstantPool"] + index * self._reader.word_size

    def text(self, pool: Pool, index: int) -> Name:
        return self.symbol(self._reader.word(self.slot(pool, index, _UTF8_TAG)))

    def symbol(self, address: int) -> Name:
        if address not in self._symbols:
            length = self._reader.number(address + self._at["Symbol::_length"], 2)
            stored = self._reader.data(address + self._at["Symbol::_body"], length)
            self._symbols[address] = Name(stored if stored.isascii() else _as_utf8(stored))
        return self._symbols[address]

    def length_of(self, array: int) -> int:
        return self._reader.number(array + self._at["Array<int>::_length"], 4)

    def _is_array(self, klass: int) -> bool:
        return self._reader.number(klass + self._at["Klass::_layout_helper"], 4, signed=True) < 0

    def _pool(self, address: int) -> Pool:
        if address not in self._pools:
            reader, at = self._reader, self._at
            tags = reader.word(address + at["ConstantPool::_tags"])
            length = reader.number(address + at["ConstantPool::_length"], 4)
            require(0 < length <= min(self.length_of(tags), 2**16))
            holder = reader.word(address + at["ConstantPool::_pool_holder"])
            stored = reader.data(tags + at["Array<u1>::_data"], length)
            self._pools[address] = Pool(address, holder, stored)
        return self._pools[address]

    def _object(self) -> int:
        statics = self._tables.statics
        field = next((name for name in statics if "::Object_klass_knum" in name), "class Object")
        root = self._reader.word(statics[field])
        if not root:
            raise UsageError("the JVM has not loaded any class yet")
        require(self.name_of(root) == _OBJECT)
        return root

    def _add_subclasses(self, parent: int, found: dict[int, Name]) -> None:
        """What is found is kept even on failure. One unsound class does not hide those after it."""
        word, at, met = self._reader.word, self._at, set[int]()
        is_whole = True
        child = word(parent + at["Klass::_subklass"])
        while child:
            # If a class is freed and another takes its place, its link leads to another list, or
            # back to the start of this one.
            require(child not in met and word(child + at["Klass::_super"]) == parent)
            require(len(met) < MOST_CLASSES)
            met.add(child)
            try:
                if not self._is_array(child):
                    found[child] = self.name_of(child)
            except UnsoundError:
                is_whole = False
            child = word(child + at["Klass::_next_sibling"])
        require(is_whole)


def _as_utf8(stored: bytes) -> bytes:
    """The JVM stores a zero in two bytes, and each half of a surrogate pair in three."""
    try:
        halves = stored.replace(b"\xc0\x80", b"\0").decode("utf-8", "surrogatepass")
    except UnicodeDecodeError:
        raise UnsoundError from None
    joined = halves.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")
    return joined.encode("utf-8", "surrogatepass")
