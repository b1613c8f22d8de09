"""Constructed cases for `cache_t`, option names, picking and defaults."""

from collections.abc import Iterator, Sequence

from casegen.cachegrind.common import OUT, caches, case, geometry, refused
from profspec.values.scalars import Json
from profspec_conformance.suite.manifest import Change, Data, StoredCase

_AMD64 = "65536,2,64 65536,2,64 262144,8,64"
_DEFAULTS = {
    "x86": _AMD64,
    "ppc": _AMD64,
    "arm": "16384,4,64 16384,4,64 262144,8,64",
    "mips": "32768,4,32 32768,4,32 524288,8,32",
    "riscv64": "32768,4,64 32768,8,64 2097152,16,64",
    "s390x": "65536,4,256 131072,8,256 50331648,24,256",
}


def cases() -> Iterator[StoredCase]:
    yield from _packed()
    yield from _options()
    yield from _hardware()


def _packed() -> Iterator[StoredCase]:
    def packed(name: str, rules: str, about: str, digits: str, numbers: str) -> StoredCase:
        return case(
            "unpack-geometry",
            OUT,
            name,
            about,
            rules,
            data=Data(hex=digits.replace(" ", "")),
            input={"is_big_endian": name == "big-endian"},
            expected={"geometry": geometry(numbers), "is_undefined": name == "undefined"},
        )

    order = "Size, ways, line size."
    yield (
        little := packed(
            "little-endian", "CACHE-T", order, "00800000 08000000 40000000", "32768,8,64"
        )
    )
    yield packed("big-endian", "CACHE-T", order, "00008000 00000008 00000040", "32768,8,64")
    yield packed("undefined", "UNDEFINED CACHE-T", "All three are -1.", "ff" * 12, "-1,-1,-1")
    for index, field in enumerate(("size", "assoc", "line-size")):
        digits, numbers = ["ffffffff"] * 3, ["-1"] * 3
        digits[index], numbers[index] = "feffffff", "-2"
        about = "One field is not -1."
        yield packed(f"only-{field}", "UNDEFINED", about, "".join(digits), ",".join(numbers))
    fields = {"origin": "damaged", "input": little.input, "change": Change(cut_at=11)}
    yield refused(
        case("unpack-geometry", OUT, "cut", "11 bytes.", "CACHE-T", **fields), little.name
    )


def _configured(
    name: str,
    rules: str,
    about: str,
    used: str | None,
    options: str = "",
    detected: Sequence[Json] = (),
    platform: str = "amd64",
) -> StoredCase:
    given = {
        "options": options.split(" ") if options else [],
        "detected": list(detected),
        "platform": platform,
    }
    made = case(
        "configure",
        OUT,
        name,
        about,
        rules,
        input=given | {"register_size": 32 if platform == "amd64" else 16},
        expected=used and caches(*used.split()),
    )
    return made if used else refused(made, "cachegrind/configure/options/all-three")


def _options() -> Iterator[StoredCase]:
    used = "1024,2,32 4096,4,64 24576,3,128"
    first_two = "--I1=1024,2,32 --D1=4096,4,64"
    for name, rules, about, rest in (
        ("all-three", "OPTION-NAME OVERRIDE", "Each option sets its cache.", "--LL=24576,3,128"),
        ("l2", "OPTION-NAME", "--L2 is --LL.", "--L2=24576,3,128"),
        ("tool-prefix", "OPTION-NAME", "The tool's name may lead.", "--cachegrind:LL=24576,3,128"),
        ("line-feed", "OPTION-NAME VALUE", "A line feed is white space.", "--LL=24576,\n3,128"),
        ("last-wins", "OPTION-ORDER", "--LL twice.", "--LL=8192,1,64 --LL=24576,3,128"),
        ("l2-after-ll", "OPTION-ORDER", "--L2 replaces --LL.", "--LL=8192,1,64 --L2=24576,3,128"),
        ("ll-after-l2", "OPTION-ORDER", "--LL replaces --L2.", "--L2=8192,1,64 --LL=24576,3,128"),
    ):
        yield _configured(f"options/{name}", rules, about, used, f"{first_two} {rest}")
    for name, rules, about, options in (
        ("lower-case", "OPTION-NAME", "Names are upper case.", "--d1=4096,4,64"),
        ("l3", "OPTION-NAME", "There is no --L3.", "--L3=4096,4,64"),
        ("no-value", "OPTION-NAME", "A name needs its `=`.", "--D1"),
        (
            "bad-then-good",
            "LINE-MIN OPTION-ORDER",
            "A replaced value is checked.",
            "--D1=1,1,1 --D1=4096,4,64",
        ),
        ("not-rounded", "SET-COUNT OVERRIDE", "An option is never rounded.", "--LL=12582912,16,64"),
        ("short-i1-lines", "REGISTER", "I1's lines count too.", "--I1=1024,2,16"),
    ):
        yield _configured(f"options/{name}", rules, about, None, options)


def _hardware() -> Iterator[StoredCase]:
    def cache(level: int, kind: str, numbers: str, is_micro_op: bool = False) -> Json:
        return {"level": level, "kind": kind, **geometry(numbers), "is_micro_op": is_micro_op}

    for platform, used in _DEFAULTS.items():
        about = f"Nothing is detected on {platform}."
        yield _configured(f"defaults/{platform}", "DEFAULTS", about, used, platform=platform)
    i1, d1 = cache(1, "instruction", "16384,4,64"), cache(1, "data", "32768,8,64")
    l2, l3 = cache(2, "unified", "524288,8,64"), cache(3, "unified", "4194304,16,64")
    split_l2 = [cache(2, "instruction", "131072,8,64"), cache(2, "data", "262144,8,64")]
    first = "16384,4,64 32768,8,64"
    for name, rules, about, used, detected in (
        (
            "deepest",
            "DETECT-PICK",
            "L3 is LL; L2 is left out.",
            f"{first} 4194304,16,64",
            [d1, l3, i1, l2],
        ),
        ("two-levels", "DETECT-PICK", "L2 is LL.", f"{first} 524288,8,64", [i1, d1, l2]),
        (
            "split-l2",
            "DETECT-PICK",
            "I1 and D1 are of level 1.",
            f"{first} 4194304,16,64",
            [*split_l2, i1, d1, l3],
        ),
        ("no-i1", "DEFAULTS", "Without an I1 all three are defaults.", _AMD64, [d1, l3]),
        ("no-d1", "DEFAULTS", "Without a D1 all three are defaults.", _AMD64, [i1, l3]),
        ("no-ll", "DEFAULTS", "The deepest level is not unified.", _AMD64, [i1, d1, *split_l2]),
    ):
        yield _configured(f"picked/{name}", rules, about, used, detected=detected)
    yield _configured(
        "picked/other-micro-op-size",
        "MICRO-OP",
        "Any other number of micro-ops becomes 32768 bytes.",
        "32768,4,32 32768,8,64 524288,8,64",
        detected=[cache(1, "instruction", "8192,4,0", True), d1, l2],
    )
    yield _configured(
        "picked/ll-of-one-set",
        "ROUND-LL",
        "An LL of one set and a remainder loses the remainder.",
        f"{first} 1024,16,64",
        detected=[i1, d1, cache(2, "unified", "1100,16,64")],
    )
    no_ways = [i1, d1, cache(2, "unified", "524288,0,64")]
    about = "An LL of 0 ways is not rounded."
    yield _configured("picked/ll-no-ways", "DETECT-CHECK", about, None, detected=no_ways)
    yield _configured(
        "picked/ll-no-ways-overridden",
        "OVERRIDE ROUND-LL",
        f"{about} An option replaces it.",
        f"{first} 8192,1,64",
        "--LL=8192,1,64",
        no_ways,
    )
