"""Writer cases whose documents leave keys out, or have keys that disagree."""

from casegen.ghc.collect import Cases, document
from profspec.values.scalars import Json

_CENTRE = dict.fromkeys(("id", "label", "module", "srcloc", "mem_alloc", "time_ticks", "link"), "0")
_COSTS = dict.fromkeys(
    ("scc_count", "time_ticks", "mem_alloc", "inherited_alloc", "inherited_ticks"), "0"
)


def add(cases: Cases) -> None:
    def filled(
        format: str, variant: str, name: str, given: Json, whole: Json, **more: Json
    ) -> None:
        cases.add(
            *("encode", format, variant, f"valid/{format}/fills-{name}"),
            *("Keys that can be derived are left out.", "WRITE-DEFAULTS"),
            expected=document(format, variant, **whole),
            input={"document": document(format, variant, **given), **more},
        )

    for name, given, word in (
        ("plain", {}, 0),
        ("caf", {"is_caf": True}, 99),
        ("seen", {"runtime_sees_caf": True}, 99),
    ):
        views = dict.fromkeys(("is_caf", "runtime_sees_caf"), bool(word))
        filled("cost-centre", "i386", name, given, _CENTRE | views | {"is_caf_word": str(word)})
    for name, view, stored in (
        ("zero", {}, "0x0"),
        ("era", {"era": "7"}, "0x7"),
        ("retainer", {"retainer": {"set": "0x40", "mark": True}}, "0x41"),
    ):
        filled("header", "armhf", name, view, {"info": "0x0", "ccs": "0x0", "word": stored})
    filled("memory", "x86_64", "tree", *_tree())
    _converted(cases)
    for format, name, about, keys in (
        (
            "cost-centre",
            "caf-disagrees",
            "`is_caf` is true of the word 0.",
            {"is_caf": True, "is_caf_word": "0"},
        ),
        (
            "cost-centre",
            "seen-disagrees",
            "The runtime would see this CAF.",
            {"runtime_sees_caf": False, "is_caf_word": "99"},
        ),
        ("header", "era-disagrees", "`era` is not the word.", {"word": "0x1", "era": "2"}),
        (
            "header",
            "eras-disagree",
            "`biography` is not the word's.",
            {"word": "0x1", "biography": {"created": 1}},
        ),
        ("header", "frame-with-word", "A frame has a word.", {"word": "0x1", "updatee": "0x2"}),
        ("header", "frame-with-era", "A frame has an era.", {"era": "1", "updatee": "0x2"}),
    ):
        cases.refused(format, "i386", name, about, "WRITE-AGREE", keys)


def _tree() -> tuple[Json, Json]:
    """MAIN has the children CAF and f, and each of those has the other's cost centre below it."""
    centres = [
        {"id": str(i), "label": x, "is_caf": x == "CAF"} for i, x in enumerate(["MAIN", "CAF", "f"])
    ]
    rows = [
        ("0", "0", None, "0", 0, "12"),
        ("1", "1", "0", "1", 1, "3"),
        ("3", "2", "1", "1", 2, ""),
        ("2", "2", "0", "0", 1, "4"),
        ("4", "1", "2", "0", 2, ""),
    ]
    stacks = [{"id": x[0], "cost_centre": x[1], "parent": x[2]} for x in rows]
    rest = {"module": "", "srcloc": "", "is_listed": True, "mem_alloc": "0", "time_ticks": "0"}
    whole = [
        stack
        | _COSTS
        | {"root": root, "depth": depth, "selected": "1"}
        | {"index_table": [{"stack": each, "is_back_edge": False} for each in table]}
        for stack, (*_, root, depth, table) in zip(stacks, rows, strict=True)
    ]
    given = {"cost_centres": centres, "stacks": stacks}
    return given, {"cost_centres": [each | rest for each in centres], "stacks": whole}


def _converted(cases: Cases) -> None:
    keys = _CENTRE | {"is_caf": True, "is_caf_word": "99"}
    cases.add(
        *("encode", "cost-centre", "s390x", "valid/cost-centre/converted"),
        *("An i386 CAF is written for s390x, whose runtime does not see it.", "WRITE-DEFAULTS"),
        expected=document("cost-centre", "s390x", **keys, runtime_sees_caf=False),
        input={"document": document("cost-centre", "i386", **keys, runtime_sees_caf=True)},
    )
    for key in ("created", "last_used"):
        life = {"created": 1, "is_used": True, "last_used": 1} | {key: 2**15}
        word = hex(1 << 60 | life["created"] << 30 | life["last_used"])
        wide = document("header", "x86_64", info="0x0", ccs="0x0", word=word, biography=life)
        cases.add(
            *("encode", "header", "i386", f"invalid/header/{key.replace('_', '-')}-wide"),
            *(f"`{key}` of a 64-bit header is 2^15, too large at 32 bits.", "WRITE-RANGE"),
            input={"document": wide},
            rejected="GHC-WRITE-RANGE",
        )
