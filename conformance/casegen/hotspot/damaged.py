"""Valid cases with one change each."""

from collections.abc import Iterator

from casegen.hotspot import documents, replays
from casegen.hotspot.constructed import built
from profspec_conformance.suite.manifest import Change, Patch, StoredCase

Damage = tuple[str, str, str, Change]
"""A name, what was changed, the rule that it breaks, and the change."""


def cases() -> Iterator[StoredCase]:
    for variant, damages in (
        ("jdk17", [*_in_records("jdk17"), *_in_areas("jdk17"), *_in_header("jdk17", 296)]),
        ("jdk25", [*_in_handlers(), *_in_header("jdk25", 196)]),
        ("jdk8", _in_header("jdk8", 248)),
        ("jdk17-32bit", [each for each in _in_records("jdk17-32bit") if "length" in each[0]]),
    ):
        for damage in damages:
            yield _case(f"{variant}-", damage, "hotspot-mdo", variant, f"distinct-{variant}")
    for damage in _in_smallest():
        yield _case("", damage, "hotspot-mdo", "jdk25", "only-arg-info")
    for damage in _in_text():
        yield _case("replay-", damage, "hotspot-replay", "jdk17", "replay-plain")
    for damage in _in_old_text():
        yield _case("replay-jdk8-", damage, "hotspot-replay", "jdk8", "replay-unnamed")


def _case(prefix: str, damage: Damage, format: str, variant: str, parent: str) -> StoredCase:
    name, about, rule, change = damage
    return StoredCase(
        name=f"hotspot/decode/invalid/{prefix}{name}",
        about=about,
        origin="damaged",
        rules=[rule],
        op="decode",
        format=format,
        variant=variant,
        rejected=rule,
        parent=f"hotspot/decode/valid/{parent}",
        change=change,
    )


def _set(*fields: tuple[int, int, int], cut_at: int | None = None) -> Change:
    """Each field is an offset, a size and a value."""
    patches = [
        Patch(at=at, hex=(n % 256**size).to_bytes(size, "little").hex()) for at, size, n in fields
    ]
    return Change(patches=patches, cut_at=cut_at)


def _offsets(variant: str) -> tuple[list[int], int, int]:
    """Where each main record of the parent starts, where the main area ends, and the object."""
    document, header = documents.method_data(variant), documents.VARIANTS[variant][3]
    starts = [header + record["position"] for record in document["records"]]
    return starts, starts[-1] + document["records"][-1]["size"], len(built(document))


def _in_records(variant: str) -> Iterator[Damage]:
    (_, jump, _, _, ret, branch, switch, call, *_, last_jump, bit), _, _ = _offsets(variant)
    cell = documents.VARIANTS[variant][0]

    def cell_of(record: int, index: int, value: int) -> tuple[int, int, int]:
        return record + 8 + index * cell, cell, value

    yield "tag-14", "A header-only record has tag 14.", "HS-TAG", _set((bit, 1, 14))
    yield "tag-129", "A tag 1 has its top bit set.", "HS-TAG", _set((bit, 1, 129))
    about = "A switch's length passes the end of the object."
    yield "length-huge", about, "HS-BOUNDS", _set(cell_of(switch, 0, 2**31 - 2))
    yield "length-negative", "A switch's length is -2.", "HS-LENGTH", _set(cell_of(switch, 0, -2))
    about = "The last main record is a counter, whose cell lies in the next area."
    yield "record-crosses-area", about, "HS-BOUNDS", _set((bit, 1, 2))
    about = "A jump becomes a tag 10 of the same size, with length 0."
    yield "call-length-0", about, "HS-LENGTH-SHAPE", _set((jump, 1, 10), cell_of(jump, 1, 0))
    about = "A jump becomes a switch of the same size, with length 1."
    yield "switch-length-1", about, "HS-LENGTH-SHAPE", _set((jump, 1, 8), cell_of(jump, 0, 1))
    about = "A ret becomes a switch with length 3, and then a jump."
    odd = [
        (ret, 1, 8),
        cell_of(ret, 0, 3),
        cell_of(ret, 2, 0),
        (ret + 8 + 4 * cell, 8, 15 << 16 | 3),
    ]
    if cell == 8:
        yield "switch-length-3", about, "HS-LENGTH-SHAPE", _set(*odd, cell_of(ret, 6, 0))
    yield "slot-256", "An argument's slot is 256.", "HS-RANGE", _set(cell_of(call, 2, 256))
    yield "slot-minus-1", "An argument's slot is -1.", "HS-RANGE", _set(cell_of(call, 2, -1))
    yield "ret-bci-65536", "A ret row's bci is 65536.", "HS-RANGE", _set(cell_of(ret, 4, 65536))
    yield "ret-bci-minus-2", "A ret row's bci is -2.", "HS-RANGE", _set(cell_of(ret, 4, -2))
    for name, about, field in (
        ("jump-inside", "A jump leads into its own cells.", cell_of(jump, 1, 8)),
        ("branch-before", "A branch leads before the area.", cell_of(branch, 1, -4096)),
        ("jump-past", "A jump leads to the second trap slot.", cell_of(last_jump, 1, 40)),
        ("last-case-inside", "A switch's last case leads into it.", cell_of(switch, 8, 8)),
        ("ret-elsewhere", "A ret row leads to a record, but not its bci's.", cell_of(ret, 3, 0)),
        ("ret-to-bci-0", "A ret row's bci is 0, but it leads elsewhere.", cell_of(ret, 1, 0)),
        ("displacement-high-half", "A displacement is 2^32.", cell_of(jump, 1, 2**32)),
    ):
        yield name, about, "HS-DISPLACEMENT", _set(field)
    yield "bci-repeated", "Two records have one bci.", "HS-BCI-ORDER", _set((jump + 2, 2, 0))
    yield (
        "bci-descending",
        "A bci is below the one before.",
        "HS-BCI-ORDER",
        _set((call + 2, 2, 299)),
    )


def _in_areas(variant: str) -> Iterator[Damage]:
    (counter, *_, bit), slots, end = _offsets(variant)
    free, arg_info, parameters = slots + 32, slots + 56, end - 48
    for name, about, change in (
        ("free-in-main", "The last main record has tag 0.", _set((bit, 8, 0))),
        ("trap-in-main", "The first main record has tag 13.", _set((counter, 1, 13))),
        (
            "arg-info-in-main",
            "The first main record has tag 9.",
            _set((counter, 1, 9), (counter + 8, 8, 0)),
        ),
        ("counter-in-slots", "A trap slot has tag 2.", _set((slots + 8, 1, 2))),
        ("trap-after-free", "A used trap slot follows a free one.", _set((free + 8, 1, 1))),
        ("arg-info-twice", "Two free slots become a tag 9.", _set((free + 8, 1, 9))),
        ("no-arg-info", "Tag 9 becomes free slots.", _set((arg_info, 40, 0))),
        ("handler", "JDK 17 has no record after tag 12.", _set((end, 8, 1), (16, 4, end + 8))),
        (
            "parameters-twice",
            "A second tag 12 follows the first.",
            _set((end, 8, 12), (end + 8, 24, 2), (16, 4, end + 32)),
        ),
    ):
        yield name, about, "HS-ORDER", change
    about = "Tag 12 has length 3."
    change = _set((parameters + 8, 8, 3), (16, 4, end - 8), cut_at=end - 8)
    yield "parameters-odd", about, "HS-LENGTH-SHAPE", change
    change = _set((parameters + 8, 8, 0), (16, 4, end - 32), cut_at=end - 32)
    yield "parameters-empty", "Tag 12 has length 0.", "HS-LENGTH-SHAPE", change
    yield (
        "parameter-slot",
        "A parameter's slot is 256.",
        "HS-RANGE",
        _set((parameters + 16, 8, 256)),
    )
    about = "Tag 12's length is one pair past the end."
    yield "parameters-past-end", about, "HS-BOUNDS", _set((parameters + 8, 8, 6))


def _in_handlers() -> Iterator[Damage]:
    _, _, end = _offsets("jdk25")
    about = "The header puts the handlers one record late."
    yield "handlers-offset", about, "HS-AREA-OFFSETS", _set((204, 4, end - 208 - 8))
    yield "free-after-handler", "The last handler has tag 0.", "HS-ORDER", _set((end - 8, 8, 0))


def _in_header(variant: str, ofs_len_main: int) -> Iterator[Damage]:
    _, _, end = _offsets(variant)
    yield (
        "size-larger",
        "The header's size is 8 too many.",
        "HS-OBJECT-SIZE",
        _set((16, 4, end + 8)),
    )
    yield (
        "size-smaller",
        "The header's size is 8 too few.",
        "HS-OBJECT-SIZE",
        _set((16, 4, end - 8)),
    )
    yield (
        "cut-in-header",
        "The data ends in the header.",
        "HS-OBJECT-SIZE",
        _set((16, 4, 200), cut_at=200),
    )
    about = "The header says that there are no parameters."
    none = -1 if variant == "jdk8" else -2
    yield "parameters-offset", about, "HS-AREA-OFFSETS", _set((ofs_len_main + 4, 4, none))


def _in_smallest() -> Iterator[Damage]:
    yield "main-size-negative", "The main area's size is -8.", "HS-MAIN-SIZE", _set((196, 4, -8))
    yield "main-size-past-end", "The main area passes the end.", "HS-MAIN-SIZE", _set((196, 4, 24))
    yield "main-size-unaligned", "The main area's size is 4.", "HS-MAIN-SIZE", _set((196, 4, 4))
    about = "Tag 9's length is -1, where 0 would end the object as well."
    yield "arg-info-negative", about, "HS-LENGTH", _set((216, 8, -1))
    yield "arg-info-past-end", "Tag 9's length is 1, with no cell.", "HS-BOUNDS", _set((216, 8, 1))
    yield "ends-in-slots", "The object ends with free slots.", "HS-ORDER", _set((208, 1, 0))
    about = "No parameters is -1, as in JDK 8."
    yield "no-parameters-minus-1", about, "HS-AREA-OFFSETS", _set((200, 4, -1))


def _replace(text: str, old: str, new: str) -> Change:
    """The last occurrence, so that an earlier profile still settles the layout."""
    return Change(patches=[Patch(at=text.rindex(old), hex=new.encode().hex(), replaces=len(old))])


def _in_text() -> Iterator[Damage]:
    text = replays.PLAIN
    for name, rule, old, new in (
        ("state-3", "HS-REPLAY-SYNTAX", "()V 1 5", "()V 3 5"),
        ("count-2p31", "HS-REPLAY-SYNTAX", "()V 1 5", "()V 1 2147483648"),
        ("count-below-s4", "HS-REPLAY-SYNTAX", "()V 1 5", "()V 1 -2147483649"),
        ("no-descriptor", "HS-REPLAY-SYNTAX", "stop ()V", "stop now"),
        ("no-name", "HS-REPLAY-SYNTAX", "a/B stop ()V", "a/B ()V"),
        ("byte-256", "HS-REPLAY-SYNTAX", "orig 80 0", "orig 80 256"),
        ("byte-too-many", "HS-REPLAY-SYNTAX", "orig 80 0", "orig 80 0 0"),
        ("cell-too-few", "HS-REPLAY-SYNTAX", "data 18", "data 19"),
        ("cell-too-many", "HS-REPLAY-SYNTAX", "data 18", "data 17"),
        ("cell-decimal", "HS-REPLAY-SYNTAX", "0xff", "255"),
        ("cell-65-bits", "HS-REPLAY-SYNTAX", "0xff", "0x100000000000000ff"),
        ("class-too-few", "HS-REPLAY-SYNTAX", "oops 2", "oops 3"),
        ("class-too-many", "HS-REPLAY-SYNTAX", "oops 2", "oops 1"),
        ("class-unnamed", "HS-REPLAY-SYNTAX", "5 a/Y", "5"),
        ("class-before-index", "HS-REPLAY-SYNTAX", "oops 2 3", "oops 2 a/W 3"),
        ("holder-unended", "HS-REPLAY-SYNTAX", "a/B stop", " @bci a/B stop"),
        ("class-index-twice", "HS-REPLAY-SYNTAX", "5 a/Y", "3 a/Y"),
        ("class-unended", "HS-REPLAY-SYNTAX", "5 a/Y", "5  @bci a/B run ()V 13"),
        ("method-too-few", "HS-REPLAY-SYNTAX", "methods 0", "methods 1"),
        ("no-methods-list", "HS-REPLAY-SYNTAX", " methods 0", ""),
        ("index-of-count", "HS-REPLAY-INDEX", "oops 2 3 a/X", "oops 3 3 a/X 4 a/Z"),
        ("index-past-end", "HS-REPLAY-INDEX", "oops 2 3 a/X 5 a/Y", "oops 3 3 a/X 5 a/Y 18 a/Z"),
        ("index-of-empty-row", "HS-REPLAY-INDEX", "0x7f0010000200", "0x0"),
        ("method-index-of-class", "HS-REPLAY-INDEX", "methods 0", "methods 1 3 a/B run ()V"),
        ("two-origs", "HS-REPLAY-ONE-JVM", "orig 80 0", "orig 81 0 0"),
        ("tag-14", "HS-TAG", "0x0 0x9", "0xe 0x9"),
        ("length-negative", "HS-LENGTH", "0x9 0x1 0x0", "0x9 0xffffffffffffffff 0x0"),
        ("length-past-end", "HS-BOUNDS", "0x9 0x1", "0x9 0x2"),
        ("bci-descending", "HS-BCI-ORDER", "0x40002", "0x2"),
        ("displacement", "HS-DISPLACEMENT", "0x40002 0xff 0x0", "0x40003 0xff 0x10"),
        ("trap-after-free", "HS-ORDER", "0x0 0x9", "0x1 0x9"),
    ):
        yield name, f"`{old}` becomes `{new}`.", rule, _replace(text, old, new)
    for name, about, at in (
        ("cut-in-cells", "The file ends among the last profile's cells.", text.rindex("0xff") + 3),
        ("cut-in-name", "The file ends in a class's name.", text.rindex("a/Y") + 2),
        (
            "cut-in-keyword",
            "The file ends in a line's first word.",
            text.rindex("ciMethodData") + 6,
        ),
    ):
        yield name, about, "HS-REPLAY-CUT", Change(cut_at=at)
    about = "Twenty-five more profiles each have a tag 14."
    ruined = replays.line(f"0xe {replays.TAIL}", "oops 0 methods 0") * 25
    yield "ruined", about, "HS-TAG", _replace(text, "compile", f"{ruined}compile")
    about = "A first line gives version 3."
    yield "version-3", about, "HS-REPLAY-VERSION", _replace(text, text, f"version 3\n{text}")
    about = "The file is text, but no line is a replay file's."
    yield "other-text", about, "HS-REPLAY-LINES", _replace(text, text, "# A fatal error\n")
    about = "The lines are JDK 8's, which JDK 17 never writes."
    yield "other-jdk", about, "HS-REPLAY-JDK", _replace(text, text, replays.OLD)


def _in_old_text() -> Iterator[Damage]:
    text = replays.OLD
    about = "The file ends in the last class's name, and is otherwise whole."
    yield "cut-in-name", about, "HS-REPLAY-CUT", Change(cut_at=len(text) - 4)
    about = "A second line has a `methods` list."
    second = replays.line("", "oops 0 methods 0", length=264)
    yield "two-forms", about, "HS-REPLAY-ONE-JVM", _replace(text, "\n", f"\n{second}")
    second = replays.line("0x9 0x0", "oops 0", length=264)
    about = "A second line has tag 9, but JDK 8 writes only the main area."
    yield "arg-info", about, "HS-ORDER", _replace(text, "\n", f"\n{second}")
