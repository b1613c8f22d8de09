"""Open64's cover points.

A listed point is an operation and some words, as in `decode sl loop exit above`: a variant, a
table, a field and a clause. Tables and fields come from the schema, so a new one brings its points.
"""

from collections.abc import Iterator
from itertools import combinations, combinations_with_replacement, permutations, product

from casegen.cover import Cover, Point
from casegen.open64.documents import TOP_TABLES, table_names
from casegen.open64.medleys import (
    coincidences,
    counts,
    defects,
    fills,
    mergers,
    operands,
    readers,
    writers,
)
from casegen.open64.medleys.palette import EVERY_TABLE
from casegen.open64.off_schema import CLAUSES
from casegen.open64.sweeps.crowds import ADDRESSES, ROUNDS
from casegen.open64.sweeps.places import (
    BOTH_FAMILIES,
    EVERY_LAYOUT,
    EVERY_VARIANT,
    FAMILIES,
    LAYOUTS,
    OTHER_VARIANTS,
    POSITIONS,
    VARIANTS,
    variants_of,
)
from casegen.open64.sweeps.regions import nested_pairs
from profspec.open64.operations.key_rules import TABLE_RULES
from profspec.open64.variants import Table, variant_named
from profspec.rules import RuleId


def _pairs(pairs: list[tuple[str, str]]) -> str:
    return "|".join(f"{variant},{family}" for variant, family in pairs)


_VARIANT, _LAYOUT, _FAMILY, _POSITION = map("|".join, (VARIANTS, LAYOUTS, FAMILIES, POSITIONS))
_BOTH, _EACH_LAYOUT, _EACH_VARIANT = map(_pairs, (BOTH_FAMILIES, EVERY_LAYOUT, EVERY_VARIANT))
_OTHER = "|".join(OTHER_VARIANTS)
_TOP = "|".join(TOP_TABLES)
_RUNTIME = "libinstr2|libinstr|libcginstr"
_WORD_AND_ORDER = "loongson|loongson-be|sl|sl-be"


def _numbered(stem: str, count: int) -> str:
    return "|".join(f"{stem}{number}" for number in range(count))


_AMONG_FIVE = "merge invoke 1-of-five|2-of-five|3-of-five"
_MAGIC_BYTES = [f"key whirl {_numbered('byte-', 5)}", f"sl-be cg {_numbered('byte-', 16)}"]
_PATTERNS: dict[RuleId, list[str]] = {
    "O64-BYTE-ORDER": [f"decode {'|'.join(VARIANTS[4:])} {_FAMILY}"],
    "O64-HEADER-SIZE": [f"decode {_EACH_LAYOUT} cut", f"identify {_BOTH} cut"],
    "O64-MAGIC": [f"decode {each}" for each in _MAGIC_BYTES],
    "ID-UNKNOWN": [f"identify {each}" for each in _MAGIC_BYTES],
    "O64-VERSION": [
        f"decode {_EACH_LAYOUT} below|above|high-bits|swapped|both-orders",
        f"identify {_BOTH} below|above|high-bits|both-orders",
    ],
    "O64-PU-HEADER-SIZE": [
        f"decode {_EACH_LAYOUT} below|above|high-bits|lesser-other|greater-other",
        f"identify {_BOTH} below|above|high-bits",
    ],
    "O64-PHASE": [
        f"decode {_BOTH} below|above|high-bits|least",
        f"decode {_EACH_LAYOUT} with-units",
    ],
    "O64-HEADER": [f"decode {_FAMILY} {_numbered('phase-', 5)}"],
    "O64-PU-BOUNDS": [
        f"decode {_EACH_VARIANT} last",
        f"decode {_EACH_LAYOUT} cut|size-wraps|count-signed|end-wraps",
    ],
    "O64-PU-ORDER": ["decode many"],
    "O64-NO-UNITS": [f"decode {_EACH_VARIANT}", f"decode {_FAMILY} strings"],
    "O64-PU-FIELDS": [f"decode {_VARIANT} {_FAMILY}"],
    "O64-STRING-BOUNDS": [
        f"decode {_EACH_VARIANT} last",
        f"decode {_BOTH} cut|end-wraps|no-units",
        f"decode {_BOTH} size-bit-16|size-bit-31|offset-bit-16|offset-bit-31",
    ],
    "O64-NAME-BOUNDS": [
        f"decode {place} unterminated|at-end|wraps|high-bits"
        for place in (f"key whirl {_POSITION}", f"{_EACH_LAYOUT} last")
    ],
    "O64-NAME-OVERLAP": [
        *(
            f"decode key whirl {a} {b} same|suffix|terminator"
            for a, b in permutations(POSITIONS, 2)
        ),
        f"decode {_EACH_LAYOUT} first,last,same|first,last,suffix|first,last,terminator|empty",
        f"decode {_FAMILY} touching",
    ],
    "O64-NAME-BYTES": [f"decode {_FAMILY} long|every-byte"],
    "O64-FAMILY": [f"decode {_EACH_VARIANT}"],
    "O64-TABLE-BASE": ["decode key|nokey-be|sl|loongson cg mixed"],
    "O64-STRIDE-BASE": [f"decode key|sl|nokey-be stride {_POSITION}|profile"],
    "O64-EMPTY-REGION": [f"decode {_EACH_VARIANT} inside|outside", f"decode {_FAMILY} no-units"],
    "O64-EDGE": ["decode count-past-16-bits"],
    "O64-FREE-LAYOUT": [f"decode loongson|sl-be {_FAMILY} far|roomy"],
    "O64-OVERLAP": [f"decode loongson|sl-be {_FAMILY} touching", f"decode {_BOTH} no-units"],
    "O64-GARBAGE": [f"decode {_EACH_VARIANT}"],
    "O64-FREQ": [f"decode loongson|loongson-be|nokey {_FAMILY} edges"],
    "O64-FREQ-SL": [f"decode sl|sl-be {_FAMILY} edges"],
    "O64-INT64": [f"decode {_WORD_AND_ORDER}|nokey {_FAMILY} edges"],
    "O64-CALL": ["decode key|sl|nokey-be flags"],
    "O64-SWITCH-LENGTH": [
        "decode key|sl switch|compgoto zero-first|zero-middle|zero-last|zero-all|negative|sign-bit"
    ],
    "O64-TABLE-BOUNDS": [
        "decode key|sl switch|compgoto high-bits|size-wraps|total-size-wraps",
        "decode key|sl switch|compgoto sum-wraps|sum-wraps-to-0",
    ],
    "O64-VALUE-COUNT": ["decode key|sl|key-be value above|below|high-bits|sign-bit"],
    "O64-IDENTIFY": [f"identify {_VARIANT} {_FAMILY}", f"identify {_VARIANT} {_FAMILY} bare"],
    "O64-IDENTIFY-LOONGSON": [
        "identify loongson|loongson-be first-whole|first-cut|count-0|count-signed|end-wraps",
        "identify loongson|loongson-be high-bits|offset-0|unchecked|444-high-bits|666-high-bits",
        "identify loongson|loongson-be markers-first|markers-last",
        "identify loongson|loongson-be markers-exchanged|markers-swapped",
    ],
    "O64-WRITE": [
        f"encode {_LAYOUT}|sl-be {_FAMILY} long-forms|empty-tables",
        "encode document-version",
        f"encode {_FAMILY} twins",
    ],
    "DOC-SCHEMA": [f"encode {'|'.join(CLAUSES)}"],
    "O64-WRITE-ROUND": [
        f"encode key|loongson-be {_FAMILY}",
        "encode key-be|nokey|nokey-be|loongson invoke",
    ],
    "O64-WRITE-MARKERS": [
        "encode headers-first|names-first|headers-first-be|names-first-be|later-unit"
    ],
    "O64-WRITE-RANGE": [
        f"encode key cg size|address|name {_POSITION}",
        f"encode key,whirl,instr_exec_count|key,whirl,name|sl,whirl,address {_POSITION}",
        "encode sl invoke,invoke|edge,edge nan|infinity|exact-below|guess-above|wraps-at-64",
        "encode sl invoke,invoke|edge,edge negative-type-fraction|negative-type-infinity",
        "encode sl value values-0|values-4|values-9 above|below|high-bits",
        f"encode sl {_TOP} address|stride_steps|values-0 sign-extended",
        f"encode {_OTHER} invoke above|below",
        "encode sl-be invoke fraction|negative-type-below|negative-type-above",
        "encode sl-be counter|value|address above",
        "encode sl exact|guess|unknown|uninit|error below|above|half",
        f"encode sl {_TOP} values|counters behind-empty",
        "encode sl value last-of-1|last-of-2|last-of-9",
        f"encode key {'|'.join(TABLE_RULES)} never-ran",
        "encode nokey-be whirl value|value_fp_bin",
        "encode key-be|nokey-be|sl-be cg cache",
    ],
    "O64-MERGE-KIND": [
        f"merge {_FAMILY} phase|family {_POSITION} own-units|no-units",
        "merge phase|family none-has-units",
        _AMONG_FIVE,
        f"merge {_WORD_AND_ORDER} {_FAMILY} no-units",
    ],
    "O64-MERGE-UNITS": [
        f"merge {_VARIANT} {_FAMILY}",
        f"merge {_WORD_AND_ORDER} {_FAMILY} edges",
        f"merge {_FAMILY} namesakes|long-ties",
        "merge many-namesakes|many-files",
    ],
    "O64-MERGE-CHECKSUM": [
        f"merge {_FAMILY} {_POSITION} zero|high-bits|negated|absent",
        _AMONG_FIVE,
    ],
    "O64-MERGE-SITES": [
        f"merge {'|'.join(TABLE_RULES)} {_POSITION} longer|empty",
        f"merge switch|compgoto {_POSITION} more-targets|fewer-targets",
        "merge switch|compgoto moved-target",
        _AMONG_FIVE,
        f"merge {_OTHER} switch|compgoto then-1|then-2",
        f"merge switch|edge {_POSITION} absent",
    ],
    "O64-MERGE-ADDRESS": [
        f"merge {'|'.join(ADDRESSES)} {_numbered('', ROUNDS)}",
        "merge foreign-extended|foreign-not-extended|foreign-later|foreign-dropped|wanted-extended",
        "merge callee-extended|namesakes-doubles|namesakes-signed|spare-given-up|last-slot",
        "merge values-stay",
        f"merge {_OTHER} targets",
    ],
    "O64-MERGE-SUM": [f"merge {_WORD_AND_ORDER} {_FAMILY} alone", f"merge {_OTHER} each-kind"],
    "O64-MERGE-RANGE": [
        f"merge key|sl value|{_TOP} one-record",
        "merge key invoke|switch|value|edge before-nan|before-infinity|sixth-file",
        "merge key|sl instr_exec_count at-last|at-once",
        f"merge {_OTHER} invoke|edge|icall|stride|instr_exec_count overflows",
        f"merge key|sl value|{_TOP} dropped",
    ],
    "O64-MERGE-CALL": ["merge key|sl tolerance|sums"],
    "O64-MERGE-VALUE": [
        "merge key|sl|key-be value files-1|files-2|files-3",
        "merge key nan-ties|empty-record|empty-records|unshared|comeback",
    ],
    "O64-MERGE-TOP": [
        f"merge key|sl|nokey-be {_TOP} files-1|files-2|files-3",
        f"merge key {_TOP} comeback",
    ],
    "O64-MERGE-COUNTERS": [f"merge key|sl|nokey-be {_TOP}", "merge loongson|loongson-be cache"],
    "O64-LOOKUP": [
        f"lookup {_VARIANT} {_FAMILY}",
        "lookup no-names|no-units|empty-name|many|long-ties",
    ],
    "O64-FILL-VALUE": [
        f"fill-value {_VARIANT} mixed-20|mixed-40|mixed-80|rounded",
        f"fill-value key|sl no-hits|ten|{_numbered('new-', 4)}|no-hit-drops|drop-exact",
        "fill-value key|sl twice-wraps|twice-signed|overtakes|edges|alike|most",
    ],
    "O64-FILL-TOP": [
        f"fill-top key|sl {_TOP} {_RUNTIME} mixed-25|mixed-60",
        f"fill-top {_VARIANT} icall|cg_value alike",
        "fill-top key|sl icall|cg_value no-hits|empty|zero|edges|wraps|many",
        "fill-top long-interval",
    ],
    "O64-FILL-TOP-MOVE": [f"fill-top key {_TOP} {_RUNTIME} steady|scratch|ties"],
    "O64-FILL-STRIDE": [
        f"fill-top {_VARIANT} stride alike",
        f"fill-top key|sl stride no-hits|empty|zero|edges|wraps|many|{_numbered('edge-', 7)}",
    ],
}
"""A pattern stands for every choice of its words' alternatives. A comma joins words in one."""
Patterns = Iterator[tuple[RuleId, str]]


def _listed() -> Iterator[Point]:
    patterns = [(rule, each) for rule, some in _PATTERNS.items() for each in some]
    patterns += [*_of_overlaps(), *_of_medleys(), *_of_operands(), *_of_counts()]
    for name, family in product(LAYOUTS, FAMILIES):
        lacking = TABLE_RULES.keys() - variant_named(name).kinds(family).keys()
        patterns.append(("O64-WRITE-RANGE", f"encode {name} {family} {'|'.join(sorted(lacking))}"))
    for name, rule in TABLE_RULES.items():
        patterns.append((rule, f"decode {name} many"))
        for variant in variants_of(name):
            kinds = variant_named(variant).kinds("whirl") | variant_named(variant).kinds("cg")
            patterns += [*_of_regions(variant, kinds[name]), *_of_fields(variant, kinds[name])]
    for rule, pattern in patterns:
        for words in product(*(word.split("|") for word in pattern.split())):
            yield Point(rule, " ".join(words).replace(",", " "))


def _of_overlaps() -> Patterns:
    for family in FAMILIES:
        for variant in ("loongson", "sl-be"):
            kinds = ["header", "pus", *variant_named(variant).kinds(family)]
            yield "O64-OVERLAP", f"decode {variant} {family} {'|'.join(kinds)} strings"
        kinds = ["header", "pus", *variant_named("loongson").kinds(family)]
        stem = f"decode loongson {family}"
        yield "O64-OVERLAP", f"{stem} strings pus|{kinds[-1]}"
        yield "O64-OVERLAP", f"{stem} {'|'.join(kinds[2:])} shared"
        for outer, inner in nested_pairs(kinds[2:]):
            yield "O64-OVERLAP", f"{stem} {outer} around {inner}"
        for one, other in combinations_with_replacement(kinds, 2):
            if one != other or one in kinds[2:]:
                yield "O64-OVERLAP", f"{stem} {one} {other}"


def _of_medleys() -> Patterns:
    def damaged(stem: str, kinds: defects.Defects) -> Patterns:
        return ((rule, f"{stem} {clause}") for clause, (rule, _) in kinds.items())

    for variant, family in product(VARIANTS, FAMILIES):
        stem = f"medley {variant} {family}"
        yield "O64-FREE-LAYOUT", f"decode {stem} no-units"
        yield from damaged(f"decode {stem}", defects.of_file(family))
        yield from damaged(f"decode {stem}", defects.of_file_without_units(variant, family))
        yield "O64-IDENTIFY", f"identify {stem} {_numbered('', readers.IDENTITIES)}"
        yield from damaged(f"identify {stem}", defects.FOR_IDENTIFIERS)
        yield "O64-LOOKUP", f"lookup {stem}"
    for variant, table in EVERY_TABLE:
        stem = f"medley {variant} {table}"
        yield "O64-FREE-LAYOUT", f"decode {stem}"
        yield from damaged(f"decode {stem}", defects.of_table(table))
        yield "O64-MERGE-UNITS", f"merge {stem} {_numbered('', mergers.ROUNDS.get(table, 1))}"
        yield mergers.refusal_of(variant, table), f"merge {stem}"
    for variant, table in writers.SUBJECTS:
        yield "O64-WRITE", f"encode medley {variant} {table}"
        turns = _numbered("", writers.misfits_of(variant, table))
        yield "O64-WRITE-RANGE", f"encode medley {variant} {table} {turns}"
    yield "O64-TABLE-BASE", f"decode {'|'.join(coincidences.PLACEHOLDERS)} placeholder"
    yield "O64-GARBAGE", "decode like-cg"
    yield "O64-NAME-OVERLAP", "decode nameless"
    yield "O64-NAME-BOUNDS", "decode nameless"
    yield "O64-SWITCH-LENGTH", "decode switch|compgoto lone"
    yield "O64-OVERLAP", "decode switch|compgoto one-offset"
    yield "O64-NAME-BYTES", "decode nameless|medley,every-name"
    yield "O64-MERGE-UNITS", "merge medley every-name"
    for variant in VARIANTS:
        yield "O64-FREQ-SL" if "sl" in variant else "O64-FREQ", f"decode medley {variant} types"
    yield "O64-MERGE-SUM", "merge medley key-be,pairs|sl,pairs|whirl,order|cg,order"
    yield "O64-MERGE-CALL", "merge medley key-be|sl pairs"
    yield "O64-FILL-VALUE", f"fill-value medley {_VARIANT} {_numbered('', fills.VALUE_ROUNDS)}"
    turns = _numbered("", fills.TOP_ROUNDS)
    yield "O64-FILL-TOP", f"fill-top medley {_VARIANT} {_TOP} {_RUNTIME} {turns}"


def _of_operands() -> Patterns:
    bases = "|".join(operands.BASES)
    yield "O64-STRIDE-BASE", f"decode key|sl-be|nokey|loongson-be {bases}|base-0"
    yield "O64-STRIDE-BASE", "decode sl-be many|far"
    yield "O64-TABLE-BASE", f"decode loongson {_FAMILY} {bases}"
    yield "O64-WRITE-MARKERS", f"encode {'|'.join(operands.BEFORE_CACHE)}"
    yield "O64-OVERLAP", f"decode {_FAMILY} {_numbered('header-word-', 12)}"
    yield "O64-IDENTIFY", f"identify key|loongson {'|'.join(operands.UNCHECKED)} zero|ones"
    yield "O64-MERGE-RANGE", "merge key|sl stride|instr_exec_count small-first"
    for family in FAMILIES:
        for one, other in combinations(table_names("loongson", family), 2):
            yield "O64-MERGE-SITES", f"merge {one} then {other}"


def _of_counts() -> Patterns:
    yield "O64-FILL-VALUE", "fill-value one-bit"
    yield "O64-WRITE-RANGE", f"encode {'|'.join(TABLE_RULES)} two"
    yield "O64-MERGE-ADDRESS", "merge lone moves|yields"
    yield "O64-MERGE-SITES", "merge invoke|switch|compgoto|edge 256-more"
    yield "O64-MERGE-SITES", "merge switch|compgoto 256-more-targets"
    yield "O64-MERGE-SUM", "merge 257-sites"
    yield "O64-SWITCH-LENGTH", "decode long"
    for bits, runtime in counts.HIGH_COUNTS:
        yield "O64-FILL-TOP", f"fill-top leader-{bits} {runtime}"


def _of_regions(variant: str, table: Table) -> Patterns:
    for kind in filter(None, (table, table.lengths)):
        yield TABLE_RULES[table.name], f"decode {variant} {kind.name} last"
        clauses = ["cut"]
        if not variant.endswith("-be"):
            clauses += ["end-wraps"] if kind.lengths else ["end-wraps|size-wraps|count-signed"]
        if variant in ("key", "loongson") and kind.name != "stride":
            clauses += ["offset-wraps"] if kind.lengths else ["offset-wraps|base-wraps"]
        yield "O64-TABLE-BOUNDS", f"decode {variant} {kind.name} {'|'.join(clauses)}"


def _of_fields(variant: str, table: Table) -> Patterns:
    def named(types: tuple[str, ...], slots: range | tuple[int, ...]) -> list[str]:
        fields = [(name, each.count) for name, each in table.fields.items() if each.type in types]
        return [
            f"{n}-{at}" if count else n for n, count in fields for at in (slots if count else [0])
        ]

    stem, is_sl = f"{variant} {table.name}", variant == "sl"
    every, some = named(("freq",), range(10)), named(("freq",), (0, 4, 9))
    if table.lengths:
        every = some = ["targets-0", "targets-1", "targets-2"]
    if variant.endswith("-be"):
        yield from (("O64-FREQ-TYPE", f"decode {stem} {name} swapped") for name in every[-1:])
    elif every:
        types = "above|below" if is_sl else "above|below|high-bits"
        yield "O64-FREQ-TYPE", f"decode {stem} {'|'.join(every)} {types}"
        misfits = "|fraction|negative-type-below|negative-type-above" * is_sl
        yield "O64-WRITE-RANGE", f"encode {stem} {'|'.join(some)} above|below{misfits}"
        sums = "at-last|before-unknown" if is_sl else "at-last|before-unknown|negative-guess"
        yield "O64-MERGE-RANGE", f"merge {stem} {'|'.join(some)} {sums}"
        rule: RuleId = "O64-MERGE-FP-BIN" if table.name == "value_fp_bin" else "O64-MERGE-SUM"
        yield rule, f"merge {stem}"
    else:
        words = [name for name in named(("u4", "u8"), (0, 4, 9)) if name not in ("id", "flag")]
        added = [name for name in words if "counter" in name and name not in _RUNNING_STATE]
        sums = "at-last" if is_sl else "at-last|at-once"
        yield "O64-MERGE-RANGE", f"merge {stem} {'|'.join(added)} {sums}"
        if is_sl:
            yield "O64-WRITE-RANGE", f"encode {stem} {'|'.join(words)} above"


def _family_of(format: str, op: str, variant: str | None) -> str:
    width = "narrow" if str(variant).startswith("sl") else "wide"
    if op.startswith("fill"):
        return width
    return "any" if op == "lookup" else f"{width}-{'be' if str(variant).endswith('-be') else 'le'}"


_RUNNING_STATE = ("address", "clear_counter", "sample_counter", "stride_steps")

COVER = Cover(
    listed=_listed,
    family_of=_family_of,
    unreachable={
        "SL has no cache table, and no field of 64 bits.": [
            "* narrow*.cache[]*",
            "* narrow*.cache has 3*",
            "* decode narrow*.cache is empty",
            "* merge narrow*.cache is empty",
            "* narrow* is negative and no double",
            "* narrow*.value is its *",
            *(
                f"* {op} narrow* {edge}"
                for op in ("decode", "encode", "merge", "fill-value")
                for edge in ("is past 32 bits*", "has bit 63*")[: 1 if op == "fill-value" else 2]
            ),
            "* narrow*.value has bit 31*",
            "* fill-value narrow: input.hits[][0] has bit 31*",
            "* fill-value narrow: input.hits[][0] is its *",
            *(
                f"* narrow*{key} is its greatest"
                for key in ("address", "_counter", "stride_steps", "values[]", "counters[]")
            ),
            *(
                f"* fill-top narrow: {key} {edge}"
                for key in ("address", "stride_steps", "values[]")
                for edge in ("is past 32 bits*", "has bit 63*")
            ),
        ],
        "A whole document has every key, and all ten slots.": [
            *(
                f"* {key} is null"
                for key in ("family", "phase", "id", "exec_counter", "exe_counter")
            ),
            *(f"*.{key} is null" for key in ("checksum", "id", "exec_counter", "exe_counter")),
            *(f"*.{key} is null" for key in ("iterate", "exit", "in_out_same")),
            "*counters is empty",
            "* fill-top * values is empty",
            *(f"*.{table}[].values is empty" for table in TOP_TABLES),
        ],
        "A switch has a target, and a merger gets a file.": [
            "*.targets is empty",
            "*.files is empty",
        ],
        "A merger drops the state of a run.": [
            f"* merge *.tables.*.{key} {edge}"
            for key in _RUNNING_STATE
            for edge in ("has bit *", "is past *", "is its greatest")
        ],
        "No hit changes these fields.": [
            "* fill-top * flag is negative*",
            "* fill-top * flag is its *",
            "* fill-top * sample_counter has *",
            "* fill-top * sample_counter is past *",
            "* fill-top * sample_counter is its *",
        ],
        "A request for fill-top has at most a million hits.": [
            *(
                f"* fill-top *{key} {edge}"
                for key in ("_counter", "counters[]")
                for edge in ("has bit *", "is past *", "is its greatest")
            ),
            "* fill-top * input.hits[][1] has bit 31*",
            "* fill-top * input.hits[][1] is its greatest",
        ],
    },
)
