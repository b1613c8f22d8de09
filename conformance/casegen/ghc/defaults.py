"""Writer cases whose documents leave keys out, or have keys that disagree."""

from casegen.builder import Cases
from casegen.ghc.packing import document
from profspec.values.scalars import Json

_CENTRE = dict.fromkeys(("id", "label", "module", "srcloc", "mem_alloc", "time_ticks", "link"), "0")
_COSTS = dict.fromkeys(
    ("scc_count", "time_ticks", "mem_alloc", "inherited_alloc", "inherited_ticks"), "0"
)


def add(cases: Cases) -> None:
    def filled(kind: str, variant: str, name: str, given: Json, whole: Json) -> None:
        name, about = f"valid/{kind}/fills-{name}", "Keys that can be derived are left out."
        sent, expected = (document(f"ghc-{kind}", variant, **keys) for keys in (given, whole))
        cases.add(
            "encode", name, about, "GHC-WRITE-DEFAULTS", input={"document": sent}, expected=expected
        )

    for name, given, word in (
        ("plain", {}, 0),
        ("caf", {"is_caf": True}, 99),
        ("seen", {"runtime_sees_caf": True}, 99),
    ):
        readings = dict.fromkeys(("is_caf", "runtime_sees_caf"), bool(word))
        filled("cost-centre", "i386", name, given, _CENTRE | readings | {"is_caf_word": str(word)})
    for name, reading, stored in (
        ("zero", {}, "0x0"),
        ("era", {"era": "7"}, "0x7"),
        ("retainer", {"retainer": {"set": "0x40", "mark": True}}, "0x41"),
    ):
        filled("header", "armhf", name, reading, {"info": "0x0", "ccs": "0x0", "word": stored})
    filled("memory", "x86_64", "tree", *_tree())
    _converted(cases)

    def disagrees(kind: str, name: str, about: str, keys: Json) -> None:
        rule, given = "GHC-WRITE-AGREE", {"document": document(f"ghc-{kind}", "i386", **keys)}
        cases.add("encode", f"invalid/{kind}/{name}", about, rule, input=given, rejected=rule)

    about = "`is_caf` is true of the word 0."
    disagrees("cost-centre", "caf-disagrees", about, {"is_caf": True, "is_caf_word": "0"})
    about = "The runtime would see this CAF."
    disagrees(
        "cost-centre", "seen-disagrees", about, {"runtime_sees_caf": False, "is_caf_word": "99"}
    )
    disagrees("header", "era-disagrees", "`era` is not the word.", {"word": "0x1", "era": "2"})
    about = "`biography` is not the word's."
    disagrees("header", "eras-disagree", about, {"word": "0x1", "biography": {"created": 1}})
    disagrees("header", "frame-with-word", "A frame has a word.", {"word": "0x1", "updatee": "0x2"})
    disagrees("header", "frame-with-era", "A frame has an era.", {"era": "1", "updatee": "0x2"})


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
    name, rule = "valid/cost-centre/converted", "GHC-WRITE-DEFAULTS"
    about = "An i386 CAF is written for s390x, whose runtime does not see it."
    given = {"document": document("ghc-cost-centre", "i386", **keys, runtime_sees_caf=True)}
    expected = document("ghc-cost-centre", "s390x", **keys, runtime_sees_caf=False)
    cases.add("encode", name, about, rule, variant="s390x", input=given, expected=expected)
    for key in ("created", "last_used"):
        life = {"created": 1, "is_used": True, "last_used": 1} | {key: 2**15}
        word = hex(1 << 60 | life["created"] << 30 | life["last_used"])
        wide = document("ghc-header", "x86_64", info="0x0", ccs="0x0", word=word, biography=life)
        name, rule = f"invalid/header/{key.replace('_', '-')}-wide", "GHC-WRITE-RANGE"
        about = f"`{key}` of a 64-bit header is 2^15, too large at 32 bits."
        cases.add(
            "encode", name, about, rule, variant="i386", input={"document": wide}, rejected=rule
        )
