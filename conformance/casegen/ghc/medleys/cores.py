"""Trees in cores, with the bytes shared in any way between the core and the executable."""

from collections.abc import Iterator, Sequence
from copy import deepcopy

from casegen.ghc.arithmetic import Report
from casegen.ghc.cores import given
from casegen.ghc.medleys.dice import Dice, medleys
from casegen.ghc.medleys.layout import BEFORE_HEADERS, Bytes, bytes_of, elf_file, in_ranges, line_up
from casegen.ghc.medleys.trees import IN_CORES, Damage, draw_tree, named, with_garbage
from casegen.ghc.packers import elf_files
from casegen.ghc.packers.elf_files import ALLOC, LOAD, NOTES, WRITE, Section, Segment, Symbol, note
from casegen.ghc.packers.pieces import STRINGS, Pieces
from casegen.ghc.packing import CENTRE, pack
from casegen.ghc.sweeps.sweep import Probe
from profspec.rules import RuleId
from profspec.values.scalars import Json

_HEADERS, _NOTES, _STATIC, _HEAP = 0x400000, 0x401000, 0x410000, 0x20000000
"""Where each lies, before the bias."""
_DYNAMIC, _TLS, _RELRO = 2, 7, 0x6474E552
_AT_PHDR, _AT_PAGESZ, _AT_BASE, _AT_ENTRY = 3, 6, 7, 9


def _tree(dice: Dice) -> Json:
    """No total reaches 2^64, which a model should reject."""
    tree = draw_tree(dice, 6)
    for stack in tree["stacks"]:
        stack |= {key: str(int(stack[key]) % 2**56) for key in ("mem_alloc", "time_ticks")}
    return tree


class _Crash:
    def __init__(self, dice: Dice, skew: int = 0) -> None:
        """`skew` is added to the bias."""
        self.dice, self.tree = dice, _tree(dice)
        far = [
            0x1000,
            -0x1000,
            2**31 - _STATIC,
            2 ** (dice.bits - 1),
            2 ** (dice.bits - 2) + 0x3000,
        ]
        self.bias = dice.choice([0, 0, *far, *[2**32 - _STATIC] * (dice.bits == 64)]) + skew
        self.kind = elf_files.DYN if self.bias or dice.one_in(2) else elf_files.EXEC
        self.memory = memory = with_garbage(dice, self.tree)
        self.main, self.entry = str(memory.start), _HEADERS + dice.choice([0, 1, 0x234])
        self._add_symbols()
        self.centres = [x for x in self.symbols.values() if x.startswith("centre")]
        self.strings = [str(memory.values[x][key]) for x in self.centres for key in STRINGS]
        self.static = [*self.symbols.values(), *self.strings]
        self.heap = [x for x in memory.addresses if x not in self.static]
        line_up(dice, memory, self.static, _STATIC + self.bias)
        line_up(dice, memory, self.heap, _HEAP)
        self._add_notes()
        self._share_strings()
        self.linked = deepcopy(memory)
        self._share_centres()
        self._spoil()

    def _add_symbols(self) -> None:
        dice, memory = self.dice, self.memory
        # No id above MAIN's was given out, so no stack is missing.
        memory.set(self.main, id=dice.choice([2, 7])).put("CCS_ID", "I", next=2)
        self.symbols = {"CCS_MAIN": self.main, "CC_LIST": "CC_LIST", "CCS_ID": "CCS_ID"}
        main_centre = str(memory.values[self.main]["cost_centre"])
        self.symbols[dice.choice(["CC_MAIN", "CC_MAIN", "M_main_cc"])] = main_centre
        for index, name in enumerate(named(memory, "centre")):
            if name != main_centre and not dice.one_in(3):
                self.symbols[f"M_{index}_cc"] = name
        if dice.one_in(2):
            memory.put("CCS_LIST", "W", first=0)
            self.symbols["CCS_LIST"] = "CCS_LIST"
        # Only a symbol leads to these, and those with the id 0 were never registered.
        for index, number in enumerate(dice.shuffled([0, 0, 5, -7])[: dice.below(4)]):
            texts = {key: f"{key} extra{index}" for key in STRINGS}
            rest: Json = {"mem_alloc": 0, "time_ticks": 0, "is_caf_word": 99, "link": 1}
            memory.put(name := f"centre extra{index}", CENTRE, id=number, **texts, **rest)
            self.symbols[f"M_extra{index}_cc"] = name
            for key, text in texts.items():
                memory.put_bytes(text, f"{key}\0".encode())
            centre = {"id": str(number), "is_caf": True} | {key: key for key in STRINGS}
            self.tree["cost_centres"] += [centre] * bool(number)

    def _add_notes(self) -> None:
        """The build id lies among other notes. The core holds all of their segment, or a start."""
        dice, self.align = self.dice, self.dice.choice([4, 8])
        self.has_id = not dice.one_in(4)
        others = [(b"GNU", 1, bytes(16)), (b"GNUX", 3, b"x"), (b"Go", 3, b"odd"), (b"", 3, b"")]
        build_id = b"GNU", 3, b"id" * dice.choice([4, 10])
        notes = dice.shuffled(dice.some(others, 1, 2) + [build_id] * self.has_id)
        self.notes = b"".join(note(dice.variant, *x, self.align) for x in notes)
        held = dice.choice([self.notes, self.notes, self.notes[:-1], b""])
        self.is_same_build = self.has_id and held == self.notes
        self.held: Bytes = dict(enumerate(held, _NOTES + self.bias))

    def _share_strings(self) -> None:
        """Where the core has a string's bytes, and no test compares them, the file has others."""
        self.lacking, self.stale = set[int](), set[int]()
        for name in self.strings:
            span = range(start := self.memory.number(name), start + self.memory.size(name))
            cut = self.dice.below(len(span))
            lacking = self.dice.choice([span, span[:0], span[:cut], span[cut:]])
            self.lacking |= set(lacking)
            if self.is_same_build or start in lacking:
                self.stale |= set(span[:-1]) - set(lacking)

    def _share_centres(self) -> None:
        """A cost centre's costs and CAF word are only in the file, or else the file's are stale."""
        word = self.dice.bits // 8
        for name in self.centres:
            start = self.memory.number(name) + 4 * word
            if self.is_same_build and self.dice.one_in(3):
                self.lacking |= set(range(start, start + 8 + 2 * word))
            else:
                self.linked.set(name, is_caf_word=self.dice.choice([0, 99]))

    def _spoil(self) -> None:
        """A crash may have changed these. None is quite a sign that the runtime had not started."""
        memory, main = self.memory, self.memory.number(self.main)
        if "CCS_LIST" in self.symbols:
            near = [main - (self.bias or 1), main ^ 2 ** (self.dice.bits // 2), main + 8]
            memory.set("CCS_LIST", first=self.dice.choice(near))
        if self.dice.one_in(2):
            memory.set(self.main, id=0, root=0).set(named(memory, "stack")[1], id=1)
        for name in (x for x in self.centres if "extra" in x and not memory.values[x]["id"]):
            memory.set(name, **{"label": 0} if self.is_same_build else {})
        fields = [(x, key) for x in named(memory, "stack") for key in ("parent", "depth", "root")]
        for cell in named(memory, "cell"):
            fields += [
                (cell, "cost_centre"),
                *[(cell, "stack")] * bool(memory.values[cell]["back_edge"]),
            ]
        for name, key in self.dice.some(fields, 0, 6):
            memory.set(name, **{key: self.dice.pointer(self.heap)})

    def _loads(self, held: Bytes, cuts: Sequence[int] = ()) -> list[Segment]:
        """A segment may take up more memory than it has bytes for, but not another's."""
        dice = self.dice
        ranges = in_ranges(held, [*dice.some(list(held), 0, 4) * dice.between(1, 2), *cuts])
        ends = [at for at, _ in ranges[1:]] + [max(held) + 9]
        return [
            Segment(LOAD, at, data, dice.choice([0, 4, 5, 6]), min(end - at - len(data), 999))
            for (at, data), end in zip(ranges, ends, strict=True)
        ]

    def executable(self) -> bytes:
        dice, linked = self.dice, self.linked
        for name, address in linked.addresses.items():
            linked.move(name, address - self.bias * (name in self.static))
        for name in self.centres:
            linked.set(name, id=0, link=0)
        held = bytes_of(linked, self.static) | {x - self.bias: ord("?") for x in self.stale}
        data = bytes(held.get(at, 0) for at in range(min(held), max(held) + 1))
        symbols = [
            Symbol(x, 1, linked.number(y), 0, dice.choice([0x01, 0x10, 0x11, 0x21]))
            for x, y in self.symbols.items()
        ]
        # A namesake does not count if it is undefined, or if it is local and the other is not.
        for symbol in symbols[:2]:
            is_local = symbol.info >= 0x10 and dice.one_in(2)
            symbols.append(
                Symbol(symbol.name, int(is_local), min(held), 1, 0x01 if is_local else 0x10)
            )
        symbols = sorted(dice.shuffled(symbols), key=lambda x: x.info >= 0x10)
        table, names = elf_files.symbol_table(dice.variant, symbols)
        kind, first_global = (
            dice.choice([elf_files.SYMTAB] * 3 + [elf_files.DYNSYM]),
            1 + sum(x.info < 0x10 for x in symbols),
        )
        sections = [Section(elf_files.PROGBITS, data, ALLOC | WRITE, min(held))]
        sections += [
            Section(kind, table, link=3, info=first_global),
            Section(elf_files.STRTAB, names),
        ]
        segments = self._loads(dict(enumerate(data, min(held))))
        segments += [Segment(NOTES, _NOTES, self.notes, align=self.align)]
        segments += [
            Segment(x, min(held), b"?" * 99) for x in dice.some([_DYNAMIC, _TLS, _RELRO], 0, 1)
        ]
        self.loads_headers = dice.one_in(2)
        segments += [Segment(LOAD, _HEADERS, b"", is_headers=True)] * self.loads_headers
        return elf_file(dice, self.kind, sections, dice.shuffled(segments), self.entry)

    def core(self, memory: Pieces, changes: Bytes | None = None, hole: Sequence[int] = ()) -> bytes:
        dice, variant = self.dice, self.dice.variant
        held = self.held | bytes_of(memory, memory.addresses)
        for gap in [at for at in held if at + 1 not in held and at + 9 in held]:
            held |= {at: held.get(at, 0xEE) for at in range(gap, gap + 9)}
        held = {at: x for at, x in held.items() if at not in self.lacking and at not in hole} | (
            changes or {}
        )
        # AT_PHDR says nothing if the executable does not load its headers.
        headers = _HEADERS + BEFORE_HEADERS + self.bias if self.loads_headers else 64
        others = [(_AT_PHDR, headers), (_AT_PAGESZ, _AT_ENTRY), (_AT_BASE, 0), (256 + _AT_ENTRY, 1)]
        pairs = dice.shuffled([(_AT_ENTRY, self.entry + self.bias), *others[dice.below(2) :]])
        vector = b"".join(pack(variant, "WW", *x) for x in (*pairs, (0, 0)))
        decoys = [
            (b"CORE", 1, b"odd"),
            (b"LINUX", 6, bytes(16)),
            (b"COR", 6, b""),
            (b"", 0, b""),
            (b"\xff", 6, b""),
        ]
        segments = self._loads(held, list(changes or {})[-1:] * dice.below(2))
        for own in [(b"CORE", 6, vector)], []:
            align = dice.choice([0, 1, 4, 8])
            notes = (
                note(variant, *x, max(align, 4))
                for x in dice.shuffled(dice.some(decoys, 0, 3) + own)
            )
            segments.append(Segment(NOTES, 0, b"".join(notes), align=align))
        return elf_file(dice, elf_files.CORE, segments=dice.shuffled(segments))

    def foreign_byte(self) -> tuple[str, Bytes]:
        """One byte of the core that tells another program, and what it is part of."""
        dice, memory = self.dice, self.memory
        if self.has_id and self.held and (self.is_same_build or dice.one_in(2)):
            at = dice.choice(list(self.held))
            return "build id", {at: self.held[at] ^ 1}
        text = bytes_of(memory, [dice.choice(self.strings)])
        if len(text) > 1 and dice.one_in(2):
            at = dice.choice(list(text)[:-1])
            return "string", {x: text[x] for x in text if x != at} | {at: text[at] ^ 0x40}
        name, wrong = dice.choice(self.centres), deepcopy(memory)
        key = dice.choice(STRINGS)
        wrong.set(
            name, **{key: dice.choice([x for x in self.strings if x != memory.values[name][key]])}
        )
        return "pointer", bytes_of(wrong, [name])


def crashes(dice: Dice) -> Iterator[Probe]:
    crash = _Crash(dice)
    executable, memory = given(crash.executable()), crash.memory

    def refused(rule: RuleId, what: str, core: bytes) -> Probe:
        return Probe(rule, what, core, input=executable)

    answer = Report(crash.tree, "pa").json()
    yield Probe("GHC-CORE-MEMORY", "", crash.core(memory), answer, executable)
    what, changes = crash.foreign_byte()
    yield refused("GHC-CORE-PROGRAM", f"with another {what}", crash.core(memory, changes))
    match dice.turn % 7:
        case 0:
            skewed = _Crash(dice, dice.choice([1, 16, 256, 1024]))
            sent, what = given(skewed.executable()), "replaced by one with an unusable bias"
            yield Probe("GHC-CORE-PROGRAM", what, skewed.core(skewed.memory), input=sent)
        case 1:
            core = crash.core(memory, hole=list(bytes_of(memory, [crash.main])))
            yield refused("GHC-CORE-PROGRAM", "without CCS_MAIN", core)
        case 2:
            records = [x for x in named(memory, "stack", "cell") if x != crash.main]
            core = crash.core(memory, hole=[dice.choice(list(bytes_of(memory, records)))])
            yield refused("GHC-POINTER", "with a hole", core)
        case _:
            defect, damage = dice.in_turn(IN_CORES, 1)[0], Damage(dice, memory)
            damage.centres = [x for x in damage.centres if "extra" not in x]
            rule = defect(damage)
            yield refused(rule, f"with a wrong {defect.__name__}", crash.core(damage.memory))


MEDLEYS = [medleys("recover", "ghc-memory", crashes, 8)]
