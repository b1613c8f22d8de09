"""What a method's code says of its records: the source line of each, and whom each call names.

When the JVM links a class, it rewrites each call. The operand is then no index into the constant
pool, but into a *cache* beside it, whose entry keeps the first index.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from contextlib import suppress

from profspec.hotspot.jvm.classes import Classes, Method, Pool
from profspec.hotspot.jvm.reading import Reader, UnsoundError, require
from profspec.hotspot.jvm.tables import Tables
from profspec.hotspot.model.names import is_descriptor
from profspec.values.scalars import Name

_INVOKEDYNAMIC, _BREAKPOINT = 186, 202
# Tags in the constant pool. The JVM adds its own for a class that is not, or cannot be, resolved.
_CLASS, _METHOD, _NAME_AND_TYPE, _DYNAMIC = (7, 100, 103, 104), (10, 11), 12, 18
_LONG_STEP = 0xFF
_LARGEST_METHOD = 2**24


class CodeReader:
    def __init__(self, reader: Reader, tables: Tables, classes: Classes, jdk: int) -> None:
        self._reader, self._classes, self._jdk = reader, classes, jdk
        self._at, self._sizes = tables.offsets, tables.sizes
        if "ConstMethod::_flags" in self._at:
            self._flags = self._at["ConstMethod::_flags"], 2
        else:
            self._flags = self._at["ConstMethod::_flags._flags"], 4
        self._has_lines = tables.constants.first(
            "ConstMethod::_has_linenumber_table", "ConstMethodFlags::_misc_has_linenumber_table"
        )

    def source_file(self, pool: Pool) -> Name | None:
        if (offset := self._at.get("ConstantPool::_source_file_name_index")) is not None:
            place = pool.address + offset
        else:
            place = pool.holder + self._at["InstanceKlass::_source_file_name_index"]
        index = self._reader.number(place, 2)
        return self._classes.text(pool, index) if index else None

    def lines(self, method: Method, bcis: Iterable[int]) -> dict[int, int]:
        """A bytecode is on the last line that starts at or before it."""
        offset, size = self._flags
        if not self._reader.number(method.fixed_part + offset, size) & self._has_lines:
            return {}
        code, rest = self._code_and_rest(method)
        # Of two lines that start at one bytecode, a stack trace gives the first.
        table = dict(reversed([*line_starts(rest, skips_zero=self._jdk >= 20)]))
        require(all(0 <= bci < len(code) and 0 <= line < 2**16 for bci, line in table.items()))
        starts = sorted(table)
        return {bci: table[starts[at - 1]] for bci in bcis if (at := bisect_right(starts, bci))}

    def callees(self, method: Method, bcis: Iterable[int]) -> dict[int, Name]:
        """A call is left out if a debugger's breakpoint hides which kind it is."""
        code, _ = self._code_and_rest(method)
        found = {}
        for bci in bcis:
            require(bci + 3 <= len(code))
            if code[bci] != _BREAKPOINT:
                with suppress(UnsoundError):
                    found[bci] = self._callee(method.pool, code[bci : bci + 5])
        return found

    def _code_and_rest(self, method: Method) -> tuple[bytes, bytes]:
        """The bytecodes, and the tables after them. The line numbers come first."""
        reader, start = self._reader, method.fixed_part
        size = reader.number(start + self._at["ConstMethod::_constMethod_size"], 4)
        len_code = reader.number(start + self._at["ConstMethod::_code_size"], 2)
        len_data = size * reader.word_size - self._sizes["ConstMethod"]
        require(len_code <= len_data < _LARGEST_METHOD)
        data = reader.data(start + self._sizes["ConstMethod"], len_data)
        return data[:len_code], data[len_code:]

    def _callee(self, pool: Pool, instruction: bytes) -> Name:
        order, text = self._reader.byte_order, self._classes.text
        if instruction[0] == _INVOKEDYNAMIC:
            # Older JDKs store the index with its bits inverted.
            operand = int.from_bytes(instruction[1:5], order, signed=True)
            index = self._pool_index(pool, "Indy", max(operand, ~operand))
            holder, (_, member) = b"invokedynamic", self._pair(pool, index, _DYNAMIC)
        else:
            index = self._pool_index(pool, "Method", int.from_bytes(instruction[1:3], order))
            klass, member = self._pair(pool, index, *_METHOD)
            holder = self._class_name(pool, klass)
        name, descriptor = (text(pool, each) for each in self._pair(pool, member, _NAME_AND_TYPE))
        require(is_descriptor(descriptor))
        return Name(b" ".join([holder, name, descriptor]))

    def _pool_index(self, pool: Pool, kind: str, index: int) -> int:
        """Dynamic calls have a table of their own from JDK 21, and the others from 22."""
        reader, at, entry = self._reader, self._at, f"Resolved{kind}Entry"
        cache = reader.word(pool.address + at["ConstantPool::_cache"])
        if entry in self._sizes:
            array = reader.word(cache + at[f"ConstantPoolCache::_resolved_{kind.lower()}_entries"])
            require(index < self._classes.length_of(array))
            start = array + at[f"Array<{entry}>::_data"] + index * self._sizes[entry]
            return reader.number(start + at[f"{entry}::_cpool_index"], 2)
        require(index < reader.number(cache + at["ConstantPoolCache::_length"], 4))
        start = self._sizes["ConstantPoolCache"] + index * self._sizes["ConstantPoolCacheEntry"]
        return reader.word(cache + start + at["ConstantPoolCacheEntry::_indices"]) & 0xFFFF

    def _pair(self, pool: Pool, index: int, *tags: int) -> tuple[int, int]:
        """The two indices that a constant holds."""
        both = self._reader.number(self._classes.slot(pool, index, *tags), 4)
        return both & 0xFFFF, both >> 16

    def _class_name(self, pool: Pool, index: int) -> Name:
        classes = self._classes
        if "ConstantPool::_resolved_klasses" in self._at:
            return classes.text(pool, self._pair(pool, index, *_CLASS)[1])
        # Before JDK 10, the slot holds the class or, with the low bit set, only its name.
        pointer = self._reader.word(classes.slot(pool, index, *_CLASS))
        return classes.symbol(pointer - 1) if pointer & 1 else classes.name_of(pointer)


def line_starts(table: bytes, skips_zero: bool) -> Iterator[tuple[int, int]]:
    """Each bci at which a line starts, and that line.

    Each row is a step from the one before. A byte holds five bits for the bci and three for the
    line, or announces that two longer numbers follow. A zero ends the table.
    """
    stream, bci, line = iter(table), 0, 0
    for step in stream:
        if step == 0:
            return
        if step == _LONG_STEP:
            bci += _signed(stream, skips_zero)
            line += _signed(stream, skips_zero)
        else:
            bci, line = bci + (step >> 3), line + (step & 7)
        yield bci, line
    raise UnsoundError


def _signed(stream: Iterator[int], skips_zero: bool) -> int:
    """Pack200's UNSIGNED5, with the sign in the lowest bit. From JDK 20, no byte of it is 0."""
    number = 0
    for place, byte in zip(range(5), stream, strict=False):
        number += (byte - skips_zero) << 6 * place
        if byte < 192:
            break
    return ~(number >> 1) if number & 1 else number >> 1
