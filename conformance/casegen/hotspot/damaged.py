"""Valid cases with one change each."""

from casegen.builder import Cases
from casegen.hotspot import documents, replays
from casegen.patches import patched


class _Parent:
    """A valid decode case. Each method adds a copy with one change, which breaks the rule."""

    def __init__(self, cases: Cases, name: str, prefix: str, only: str = "") -> None:
        """A copy's name begins with `prefix`. One whose name lacks `only` is left out."""
        self._cases, self._prefix, self._only = cases, prefix, only
        self._case = cases[f"decode/valid/{name}"]
        self._input = self._case.input if self._case.format == "hotspot-replay" else {}
        self.data = cases.bytes_of(self._case)

    def add(self, name: str, about: str, rule: str, data: bytes) -> None:
        if self._only in name:
            name = f"invalid/{self._prefix}{name}"
            self._cases.damaged(self._case, name, about, rule, data, input=self._input)

    def set(
        self,
        name: str,
        about: str,
        rule: str,
        *fields: tuple[int, int, int],
        cut_at: int | None = None,
    ) -> None:
        """Each field is an offset, a size and a value."""
        data = self.data
        for at, size, value in fields:
            data = patched(data, at, (value % 256**size).to_bytes(size, "little"))
        self.add(name, about, rule, data[:cut_at])

    def replace(self, name: str, about: str, rule: str, old: str, new: str) -> None:
        """Only the last occurrence is replaced."""
        before, after = self.data.rsplit(old.encode(), 1)
        self.add(name, about, rule, before + new.encode() + after)


def add(cases: Cases) -> None:
    jdk17, jdk25, jdk8 = (_Parent(cases, f"distinct-jdk{n}", f"jdk{n}-") for n in (17, 25, 8))
    _in_records(jdk17, "jdk17")
    _in_areas(jdk17, "jdk17")
    _in_header(jdk17, ofs_len_main=296, no_parameters=-2)
    _in_handlers(jdk25)
    _in_header(jdk25, ofs_len_main=196, no_parameters=-2)
    _in_header(jdk8, ofs_len_main=248, no_parameters=-1)
    _in_records(_Parent(cases, "distinct-jdk17-32bit", "jdk17-32bit-", "length"), "jdk17-32bit")
    _in_smallest(_Parent(cases, "only-arg-info", ""))
    _in_text(_Parent(cases, "replay-plain", "replay-"))
    _in_old_text(_Parent(cases, "replay-unnamed", "replay-jdk8-"))


def _offsets(variant: str) -> list[int]:
    """Where each main record of the variant's parent starts, and then where the last ends."""
    records, header = documents.method_data(variant)["records"], documents.VARIANTS[variant][3]
    starts = [header + record["position"] for record in records]
    return [*starts, starts[-1] + records[-1]["size"]]


def _in_records(parent: _Parent, variant: str) -> None:
    _, jump, _, _, ret, branch, switch, call, *_, last_jump, bit, _ = _offsets(variant)
    cell = documents.VARIANTS[variant][0]

    def cell_of(record: int, index: int, value: int) -> tuple[int, int, int]:
        return record + 8 + index * cell, cell, value

    parent.set("tag-14", "A header-only record has tag 14.", "HS-TAG", (bit, 1, 14))
    parent.set("tag-129", "A tag 1 has its top bit set.", "HS-TAG", (bit, 1, 129))
    about = "A switch's length passes the end of the object."
    parent.set("length-huge", about, "HS-BOUNDS", cell_of(switch, 0, 2**31 - 2))
    parent.set("length-negative", "A switch's length is -2.", "HS-LENGTH", cell_of(switch, 0, -2))
    about = "The last main record is a counter, whose cell lies in the next area."
    parent.set("record-crosses-area", about, "HS-BOUNDS", (bit, 1, 2))
    about = "A jump becomes a tag 10 of the same size, with length 0."
    parent.set("call-length-0", about, "HS-LENGTH-SHAPE", (jump, 1, 10), cell_of(jump, 1, 0))
    about = "A jump becomes a switch of the same size, with length 1."
    parent.set("switch-length-1", about, "HS-LENGTH-SHAPE", (jump, 1, 8), cell_of(jump, 0, 1))
    about = "A ret becomes a switch with length 3, and then a jump."
    odd = [(ret, 1, 8), cell_of(ret, 0, 3), cell_of(ret, 2, 0), cell_of(ret, 4, 15 << 16 | 3)]
    if cell == 8:
        parent.set("switch-length-3", about, "HS-LENGTH-SHAPE", *odd, cell_of(ret, 6, 0))
    parent.set("slot-256", "An argument's slot is 256.", "HS-RANGE", cell_of(call, 2, 256))
    parent.set("slot-minus-1", "An argument's slot is -1.", "HS-RANGE", cell_of(call, 2, -1))
    parent.set("ret-bci-65536", "A ret row's bci is 65536.", "HS-RANGE", cell_of(ret, 4, 65536))
    parent.set("ret-bci-minus-2", "A ret row's bci is -2.", "HS-RANGE", cell_of(ret, 4, -2))
    for name, about, field in (
        ("jump-inside", "A jump leads into its own cells.", cell_of(jump, 1, 8)),
        ("branch-before", "A branch leads before the area.", cell_of(branch, 1, -4096)),
        ("jump-past", "A jump leads to the second trap slot.", cell_of(last_jump, 1, 40)),
        ("last-case-inside", "A switch's last case leads into it.", cell_of(switch, 8, 8)),
        ("ret-elsewhere", "A ret row leads to a record, but not its bci's.", cell_of(ret, 3, 0)),
        ("ret-to-bci-0", "A ret row's bci is 0, but it leads elsewhere.", cell_of(ret, 1, 0)),
        ("displacement-high-half", "A displacement is 2^32.", cell_of(jump, 1, 2**32)),
    ):
        parent.set(name, about, "HS-DISPLACEMENT", field)
    parent.set("bci-repeated", "Two records have one bci.", "HS-BCI-ORDER", (jump + 2, 2, 0))
    about = "A bci is below the one before."
    parent.set("bci-descending", about, "HS-BCI-ORDER", (call + 2, 2, 299))


def _in_areas(parent: _Parent, variant: str) -> None:
    (counter, *_, bit, slots), end = _offsets(variant), len(parent.data)
    free, arg_info, parameters = slots + 32, slots + 56, end - 48
    first_is_arg_info = [(counter, 1, 9), (counter + 8, 8, 0)]
    second_parameters = [(end, 8, 12), (end + 8, 24, 2), (16, 4, end + 32)]
    for name, about, fields in (
        ("free-in-main", "The last main record has tag 0.", [(bit, 8, 0)]),
        ("trap-in-main", "The first main record has tag 13.", [(counter, 1, 13)]),
        ("arg-info-in-main", "The first main record has tag 9.", first_is_arg_info),
        ("counter-in-slots", "A trap slot has tag 2.", [(slots + 8, 1, 2)]),
        ("trap-after-free", "A used trap slot follows a free one.", [(free + 8, 1, 1)]),
        ("arg-info-twice", "Two free slots become a tag 9.", [(free + 8, 1, 9)]),
        ("no-arg-info", "Tag 9 becomes free slots.", [(arg_info, 40, 0)]),
        ("handler", "JDK 17 has no record after tag 12.", [(end, 8, 1), (16, 4, end + 8)]),
        ("parameters-twice", "A second tag 12 follows the first.", second_parameters),
    ):
        parent.set(name, about, "HS-ORDER", *fields)
    for name, length, size in (("odd", 3, end - 8), ("empty", 0, end - 32)):
        about, fields = f"Tag 12 has length {length}.", [(parameters + 8, 8, length), (16, 4, size)]
        parent.set(f"parameters-{name}", about, "HS-LENGTH-SHAPE", *fields, cut_at=size)
    about = "A parameter's slot is 256."
    parent.set("parameter-slot", about, "HS-RANGE", (parameters + 16, 8, 256))
    about = "Tag 12's length is one pair past the end."
    parent.set("parameters-past-end", about, "HS-BOUNDS", (parameters + 8, 8, 6))


def _in_handlers(parent: _Parent) -> None:
    end = len(parent.data)
    about = "The header puts the handlers one record late."
    parent.set("handlers-offset", about, "HS-AREA-OFFSETS", (204, 4, end - 208 - 8))
    parent.set("free-after-handler", "The last handler has tag 0.", "HS-ORDER", (end - 8, 8, 0))


def _in_header(parent: _Parent, ofs_len_main: int, no_parameters: int) -> None:
    end = len(parent.data)
    about = "The header's size is 8 too many."
    parent.set("size-larger", about, "HS-OBJECT-SIZE", (16, 4, end + 8))
    about = "The header's size is 8 too few."
    parent.set("size-smaller", about, "HS-OBJECT-SIZE", (16, 4, end - 8))
    about = "The data ends in the header."
    parent.set("cut-in-header", about, "HS-OBJECT-SIZE", (16, 4, 200), cut_at=200)
    about = "The header says that there are no parameters."
    parent.set("parameters-offset", about, "HS-AREA-OFFSETS", (ofs_len_main + 4, 4, no_parameters))


def _in_smallest(parent: _Parent) -> None:
    parent.set("main-size-negative", "The main area's size is -8.", "HS-MAIN-SIZE", (196, 4, -8))
    parent.set("main-size-past-end", "The main area passes the end.", "HS-MAIN-SIZE", (196, 4, 24))
    parent.set("main-size-unaligned", "The main area's size is 4.", "HS-MAIN-SIZE", (196, 4, 4))
    about = "Tag 9's length is -1, where 0 would end the object as well."
    parent.set("arg-info-negative", about, "HS-LENGTH", (216, 8, -1))
    parent.set("arg-info-past-end", "Tag 9's length is 1, with no cell.", "HS-BOUNDS", (216, 8, 1))
    parent.set("ends-in-slots", "The object ends with free slots.", "HS-ORDER", (208, 1, 0))
    about = "No parameters is -1, as in JDK 8."
    parent.set("no-parameters-minus-1", about, "HS-AREA-OFFSETS", (200, 4, -1))


def _in_text(parent: _Parent) -> None:
    text = replays.PLAIN
    for name, rule, old, new in (
        ("state-3", "HS-REPLAY-SYNTAX", "()V 1 5", "()V 3 5"),
        ("count-2p31", "HS-REPLAY-SYNTAX", "()V 1 5", "()V 1 2147483648"),
        ("count-below-s4", "HS-REPLAY-SYNTAX", "()V 1 5", "()V 1 -2147483649"),
        ("no-descriptor", "HS-REPLAY-SYNTAX", "stop ()V", "stop now"),
        ("no-name", "HS-REPLAY-SYNTAX", "a/B stop ()V", "a/B ()V"),
        ("byte-256", "HS-REPLAY-SYNTAX", "orig 80 0", "orig 80 256"),
        ("byte-too-many", "HS-REPLAY-SYNTAX", "orig 80 0", "orig 80 0 0"),
        ("byte-joined-to-data", "HS-REPLAY-SYNTAX", "0 data", "0data"),
        ("form-feed", "HS-REPLAY-SYNTAX", "0x40002 0xff", "0x40002\f0xff"),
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
        shown = new.replace("\f", "\\f")
        parent.replace(name, f"`{old}` becomes `{shown}`.", rule, old, new)
    for name, about, at in (
        ("cut-in-cells", "The file ends among the last profile's cells.", text.rindex("0xff") + 3),
        ("cut-in-name", "The file ends in a class's name.", text.rindex("a/Y") + 2),
        ("cut-in-keyword", "The file ends in a line's first word.", text.rindex("MethodData") + 4),
    ):
        parent.set(name, about, "HS-REPLAY-CUT", cut_at=at)
    about = "Twenty-five more profiles each have a tag 14."
    ruined = replays.line(f"0xe {replays.TAIL}", "oops 0 methods 0") * 25
    parent.replace("ruined", about, "HS-TAG", "compile", f"{ruined}compile")
    about = "A first line gives version 3."
    parent.replace("version-3", about, "HS-REPLAY-VERSION", text, f"version 3\n{text}")
    about = "The file is text, but no line is a replay file's."
    parent.replace("other-text", about, "HS-REPLAY-LINES", text, "# A fatal error\n")
    about = "The lines are JDK 8's, which JDK 17 never writes."
    parent.replace("form-of-jdk8", about, "HS-REPLAY-FORM", text, replays.OLD)
    about = "The line has a long `orig` with the lock's name, which JDK 17 never writes."
    long = replays.line(length=320, orig=replays.LOCK)
    parent.replace("long-orig", about, "HS-REPLAY-FORM", text, long)
    about = "A line of `jhsdb` is followed by one of the JVM with the same length of `orig`."
    # The header gives the object's size at 16, and the main area's at n - 16.
    of_jhsdb = replays.line("0x10002 0x5", "oops 0 methods 0", length=312, orig={17: 2, 296: 16})
    joined = of_jhsdb + replays.line(length=312)
    parent.replace("jhsdb-and-jvm", about, "HS-REPLAY-ONE-JVM", text, joined)


def _in_old_text(parent: _Parent) -> None:
    text = replays.OLD
    about = "The file ends in the last class's name, and is otherwise whole."
    parent.set("cut-in-name", about, "HS-REPLAY-CUT", cut_at=len(text) - 4)
    about = "The line has a short `orig` and a `methods` list, which JDK 8 never writes."
    newer = replays.line(replays.TAIL, "oops 0 methods 0")
    parent.replace("form-of-jdk17", about, "HS-REPLAY-FORM", text, newer)
    about = "A second line has a `methods` list."
    second = replays.line("", "oops 0 methods 0", length=264)
    parent.replace("two-forms", about, "HS-REPLAY-ONE-JVM", "\n", f"\n{second}")
    second = replays.line("0x9 0x0", "oops 0", length=264)
    about = "A second line has tag 9, but JDK 8 writes only the main area."
    parent.replace("arg-info", about, "HS-ORDER", "\n", f"\n{second}")
