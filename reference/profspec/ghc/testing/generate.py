"""Realistic documents from a seed, one function for each format that is written."""

from collections.abc import Callable
from functools import cache

from profspec.documents import Document
from profspec.formats import Options
from profspec.ghc.codec.single_records import word_reading
from profspec.ghc.document import CostCentreRecord, Header, Ipe, Provenance, Snapshot, StackRecord
from profspec.ghc.model import profiling_word
from profspec.ghc.model.snapshot import to_document
from profspec.ghc.model.symbols import module_prefix
from profspec.ghc.model.z_encoding import z_encode
from profspec.ghc.runtime import CostCentre, Runtime, Stack
from profspec.ghc.variants import COMPILED_CAF, Target
from profspec.values.scalars import Address, Int64, Name, UInt64
from profspec.values.seeded import Seeded

_MODULES = ("Main", "Data.Graph.Search", "Parser", "Server.Route", "Text.Render")
_LABELS = ("main", "parse", "go", "step", "render", "lookup", "<+>", "merge.\\", "größe", "eval'")
_TYPES = ("Int", "[Char]", "Map k v", "IO ()", "Maybe Token", "")
_CLOSURE_TYPES = (1, 2, 4, 8, 9, 14, 15, 16, 21, 30)
_SMALL = 6000
_BYTES_PER_ENTRY = 76
_DEEPEST = 24
_WIDEST = 12
_STACKS_PER_CENTRE = 8


def cost_centres(
    random: Seeded, target: Target, size: int | None, options: Options
) -> CostCentreRecord:
    word, label = COMPILED_CAF if random.one_in(3) else 0, _address(random)
    return CostCentreRecord(
        variant=target.name,
        id=Int64(random.between(1, 5000)),
        label=label,
        module=Address(label + 8),
        srcloc=Address(label + 13),
        mem_alloc=UInt64(random.skewed(40)),
        time_ticks=UInt64(random.skewed(16)),
        is_caf_word=UInt64(word),
        is_caf=bool(word),
        runtime_sees_caf=bool(word) and not target.is_big_endian,
        link=_address(random),
    )


def stacks(random: Seeded, target: Target, size: int | None, options: Options) -> StackRecord:
    ticks, alloc = random.skewed(16), random.skewed(40)
    return StackRecord(
        variant=target.name,
        id=Int64(random.between(100, 50_000)),
        cost_centre=_address(random),
        parent=_address(random),
        index_table=_address(random),
        root=_address(random),
        depth=UInt64(random.between(1, _DEEPEST)),
        scc_count=UInt64(random.skewed(36)),
        selected=UInt64(1),
        time_ticks=UInt64(ticks),
        mem_alloc=UInt64(alloc),
        inherited_alloc=UInt64(alloc + random.skewed(40)),
        inherited_ticks=UInt64(ticks + random.skewed(16)),
    )


def headers(random: Seeded, target: Target, size: int | None, options: Options) -> Header:
    profile, era = options.get("heap_profile"), random.between(1, 200)
    word = profiling_word.dynamic_word(target, era)
    if profile == "retainer":
        word = _address(random) | random.below(2)
    elif profile == "era":
        word = era
    elif random.one_in(2):
        word = profiling_word.ldv_enter(target, word, era + random.below(50))
    return Header(
        variant=target.name,
        info=_address(random),
        ccs=_address(random),
        word=Address(word),
        **word_reading(target, word, profile),
    )


def snapshots(random: Seeded, target: Target, size: int | None, options: Options) -> Snapshot:
    """The tree that a random walk of pushes leaves, before the report."""
    # Roughly the bytes that a stack adds to the image, with its cell and its share of the rest.
    per_centre = target.cost_centre.size + 20
    per_stack = target.stack.size + target.cell.size * 9 // 8 + per_centre // _STACKS_PER_CENTRE
    count = max((_SMALL if size is None else size) // per_stack, 16)
    centres = [_centre(random, i) for i in range(max(count // _STACKS_PER_CENTRE, 8))]
    cafs = [CostCentre(b"CAF", name.encode(), b"<entire-module>", True) for name in _MODULES]
    runtime = Runtime([*centres, *cafs])
    callers: list[Stack] = [runtime.main, *(runtime.singletons[each] for each in cafs)]
    while runtime.last_id - runtime.main.id < count:
        caller = random.choice(callers)
        if len(caller.table) > _WIDEST + (len(runtime.singletons) if caller.depth == 0 else 0):
            continue
        is_recursive = caller.depth > 2 and random.one_in(8)
        centre = random.choice(centres)
        if is_recursive and caller.parent:
            centre = caller.parent.cost_centre
        stack = runtime.push(caller, centre)
        if stack.scc_count == 0 and stack.depth < _DEEPEST:
            callers.append(stack)
        stack.scc_count += 1 + random.skewed(20)
        stack.mem_alloc += random.skewed(24)
        stack.time_ticks += random.skewed(8)
    return to_document(runtime.tree, target)


def ipe_nodes(random: Seeded, target: Target, size: int | None, options: Options) -> Ipe:
    module, info = random.choice(_MODULES), _address(random)
    # Most of an entry's strings recur, so each of those is made once.
    name, file, entries = cache(_name), _name(_file(module)), []
    stems = {label: f"{module_prefix(module)}_{z_encode(label)}" for label in _LABELS}
    for index in range(max((_SMALL if size is None else size) // _BYTES_PER_ENTRY, 1)):
        label = random.choice(_LABELS)
        info = Address(info + 8 * random.between(4, 40))
        entries.append(
            Provenance(
                info=info,
                table_name=_name(f"{stems[label]}{index}_info"),
                closure_type=random.choice(_CLOSURE_TYPES),
                type=name(random.choice(_TYPES)),
                label=name(label),
                file=file,
                span=_name(_span(random)),
            )
        )
    return Ipe(
        variant=target.name,
        layout="9.10.1" if random.one_in(4) else "9.12",
        # Compressed bytes would vary with the version of zstd, and fixtures must not.
        is_compressed=False,
        module=_name(module),
        entries=entries,
    )


BY_FORMAT: dict[str, Callable[[Seeded, Target, int | None, Options], Document]] = {
    "ghc-memory": snapshots,
    "ghc-cost-centre": cost_centres,
    "ghc-stack": stacks,
    "ghc-header": headers,
    "ghc-ipe": ipe_nodes,
}


def _centre(random: Seeded, index: int) -> CostCentre:
    module, (repeat, which) = random.choice(_MODULES), divmod(index, len(_LABELS))
    srcloc = f"{_file(module)}:{_span(random)}"
    return CostCentre(f"{_LABELS[which]}{repeat or ''}".encode(), module.encode(), srcloc.encode())


def _file(module: str) -> str:
    return f"{module.replace('.', '/')}.hs"


def _span(random: Seeded) -> str:
    column = random.between(1, 30)
    return f"{random.between(1, 900)}:{column}-{column + random.between(1, 50)}"


def _address(random: Seeded) -> Address:
    return Address(0x400000 + 8 * random.below(0x40000))


def _name(text: str) -> Name:
    return Name(text.encode())
