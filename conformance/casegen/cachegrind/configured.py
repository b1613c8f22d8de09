"""Cases for `cache_t`, option names, detected caches and defaults."""

from functools import partial

from casegen.builder import Cases
from casegen.cachegrind.common import LEVELS, OUT, caches, geometry, upstream
from profspec.values.scalars import Json

_AMD64 = "65536,2,64 65536,2,64 262144,8,64"
DEFAULTS = {
    "x86": _AMD64,
    "ppc": _AMD64,
    "arm": "16384,4,64 16384,4,64 262144,8,64",
    "mips": "32768,4,32 32768,4,32 524288,8,32",
    "riscv64": "32768,4,64 32768,8,64 2097152,16,64",
    "s390x": "65536,4,256 131072,8,256 50331648,24,256",
}
_DETECTIONS = {
    "ll-rounding": ("CG-ROUND-LL", "A detected LL gets a power of two of sets."),
    "micro-op": ("CG-MICRO-OP", "A micro-op cache stands for I1."),
    "not-detected": ("CG-DEFAULTS", "Nothing is detected."),
    "not-detected-one-override": ("CG-OVERRIDE CG-DEFAULTS", "An option replaces one default."),
    "l1-is-not-rounded": ("CG-DETECT-CHECK", "A detected D1 of 96 sets is not rounded."),
    "bad-l1-overridden": ("CG-OVERRIDE CG-DETECT-CHECK", "An option replaces an unusable D1."),
    "bad-l1-other-overridden": ("CG-DETECT-CHECK", "An option for I1 does not excuse D1."),
    "ll-less-than-one-set": ("CG-DETECT-CHECK CG-ROUND-LL", "An LL of less than one set."),
    "override-beats-rounding": ("CG-OVERRIDE", "An option replaces a rounded LL."),
}


def add(cases: Cases) -> None:
    _detections(cases)
    _packed(cases)
    _options(cases)
    _hardware(cases)


def _configure(
    cases: Cases,
    name: str,
    rules: str,
    about: str,
    used: str | None,
    parent: str = "options/all-three",
    origin: str = "constructed",
    **given: Json,
) -> None:
    """`used` is the three geometries. With None, the request is refused under its first rule."""
    given = {"options": [], "detected": [], "platform": "amd64"} | given
    given["register_size"] = 32 if given["platform"] == "amd64" else 16
    refusal = {"rejected": rules.split()[0], "parent": f"cachegrind/configure/{parent}"}
    outcome = {"expected": caches(*used.split())} if used else refusal
    cases.add("configure", name, about, rules, format=OUT, origin=origin, input=given, **outcome)


def _cache(level: int, kind: str, numbers: str | list[int], is_micro_op: bool = False) -> Json:
    return {"level": level, "kind": kind, **geometry(numbers), "is_micro_op": is_micro_op}


def _detections(cases: Cases) -> None:
    """What real Cachegrind made of the caches that it was told of."""
    add = partial(_configure, cases, origin="captured", parent="detected/ll-rounding-8388608-16-64")
    for row in upstream("autodetect.json"):
        name, found, detected = row["name"], row["detected"], []
        rules, about = _DETECTIONS[name]
        if varied := {"ll-rounding": "LL", "micro-op": "I1"}.get(name):
            name += "-" + "-".join(map(str, found[varied]))
        if found:
            i1 = _cache(1, "instruction", found["I1"], found["I1_micro_op"])
            detected = [i1, _cache(1, "data", found["D1"]), _cache(3, "unified", found["LL"])]
        used = row["used"] and " ".join(",".join(map(str, row["used"][each])) for each in LEVELS)
        add(f"detected/{name}", rules, about, used, options=row["options"], detected=detected)


def _packed(cases: Cases) -> None:
    def packed(name: str, rules: str, about: str, digits: str, numbers: str) -> None:
        given, data = {"is_big_endian": name == "big-endian"}, bytes.fromhex(digits)
        answer = {"geometry": geometry(numbers), "is_undefined": name == "undefined"}
        cases.add(
            "unpack-geometry", name, about, rules, data, format=OUT, input=given, expected=answer
        )

    order = "Size, ways, line size."
    packed("little-endian", "CG-CACHE-T", order, "00800000 08000000 40000000", "32768,8,64")
    packed("big-endian", "CG-CACHE-T", order, "00008000 00000008 00000040", "32768,8,64")
    packed("undefined", "CG-UNDEFINED CG-CACHE-T", "All three are -1.", "ff" * 12, "-1,-1,-1")
    for name, digits, numbers in (
        ("only-size", "feffffff ffffffff ffffffff", "-2,-1,-1"),
        ("only-assoc", "ffffffff feffffff ffffffff", "-1,-2,-1"),
        ("only-line-size", "ffffffff ffffffff feffffff", "-1,-1,-2"),
    ):
        packed(name, "CG-UNDEFINED", "One field is not -1.", digits, numbers)
    whole = cases["unpack-geometry/little-endian"]
    cases.damaged(whole, "cut", "11 bytes.", "CG-CACHE-T", cases.bytes_of(whole)[:11])


def _options(cases: Cases) -> None:
    def accepted(name: str, rules: str, about: str, *last: str) -> None:
        used, options = (
            "1024,2,32 4096,4,64 24576,3,128",
            ["--I1=1024,2,32", "--D1=4096,4,64", *last],
        )
        _configure(cases, f"options/{name}", rules, about, used, options=options)

    def refused(name: str, rules: str, about: str, *options: str) -> None:
        _configure(cases, f"options/{name}", rules, about, None, options=list(options))

    ll, l2 = "--LL=24576,3,128", "--L2=24576,3,128"
    accepted("all-three", "CG-OPTION-NAME CG-OVERRIDE", "Each option sets its cache.", ll)
    accepted("l2", "CG-OPTION-NAME", "--L2 is --LL.", l2)
    accepted("tool-prefix", "CG-OPTION-NAME", "The tool's name may lead.", f"--cachegrind:{ll[2:]}")
    about = "A line feed is white space."
    accepted("line-feed", "CG-OPTION-NAME CG-VALUE", about, "--LL=24576,\n3,128")
    accepted("last-wins", "CG-OPTION-ORDER", "--LL twice.", "--LL=8192,1,64", ll)
    accepted("l2-after-ll", "CG-OPTION-ORDER", "--L2 replaces --LL.", "--LL=8192,1,64", l2)
    accepted("ll-after-l2", "CG-OPTION-ORDER", "--LL replaces --L2.", "--L2=8192,1,64", ll)
    refused("lower-case", "CG-OPTION-NAME", "Names are upper case.", "--d1=4096,4,64")
    refused("l3", "CG-OPTION-NAME", "There is no --L3.", "--L3=4096,4,64")
    refused("no-value", "CG-OPTION-NAME", "A name needs its `=`.", "--D1")
    about = "A replaced value is checked."
    refused("bad-then-good", "CG-LINE-MIN CG-OPTION-ORDER", about, "--D1=1,1,1", "--D1=4096,4,64")
    about = "An option is never rounded."
    refused("not-rounded", "CG-SET-COUNT CG-OVERRIDE", about, "--LL=12582912,16,64")
    refused("short-i1-lines", "CG-REGISTER", "I1's lines count too.", "--I1=1024,2,16")


def _hardware(cases: Cases) -> None:
    def picked(
        name: str, rules: str, about: str, used: str | None, *found: Json, **given: Json
    ) -> None:
        _configure(cases, f"picked/{name}", rules, about, used, detected=list(found), **given)

    for platform, used in DEFAULTS.items():
        about = f"Nothing is detected on {platform}."
        _configure(cases, f"defaults/{platform}", "CG-DEFAULTS", about, used, platform=platform)
    i1, d1 = _cache(1, "instruction", "16384,4,64"), _cache(1, "data", "32768,8,64")
    l2, l3 = _cache(2, "unified", "524288,8,64"), _cache(3, "unified", "4194304,16,64")
    split_l2 = [_cache(2, "instruction", "131072,8,64"), _cache(2, "data", "262144,8,64")]
    first = "16384,4,64 32768,8,64"
    with_l2, with_l3 = f"{first} 524288,8,64", f"{first} 4194304,16,64"
    picked("deepest", "CG-DETECT-PICK", "L3 is LL; L2 is left out.", with_l3, d1, l3, i1, l2)
    picked("two-levels", "CG-DETECT-PICK", "L2 is LL.", with_l2, i1, d1, l2)
    picked(
        "split-l2", "CG-DETECT-PICK", "I1 and D1 are of level 1.", with_l3, *split_l2, i1, d1, l3
    )
    picked("no-i1", "CG-DEFAULTS", "Without an I1 all three are defaults.", _AMD64, d1, l3)
    picked("no-d1", "CG-DEFAULTS", "Without a D1 all three are defaults.", _AMD64, i1, l3)
    picked("no-ll", "CG-DEFAULTS", "The deepest level is not unified.", _AMD64, i1, d1, *split_l2)

    about = "Any other number of micro-ops becomes 32768 bytes."
    micro, used = _cache(1, "instruction", "8192,4,0", True), "32768,4,32 32768,8,64 524288,8,64"
    picked("other-micro-op-size", "CG-MICRO-OP", about, used, micro, d1, l2)

    about = "An LL of one set and a remainder loses the remainder."
    ll = _cache(2, "unified", "1100,16,64")
    picked("ll-of-one-set", "CG-ROUND-LL", about, f"{first} 1024,16,64", i1, d1, ll)

    about, ll = "An LL of 0 ways is not rounded.", _cache(2, "unified", "524288,0,64")
    picked("ll-no-ways", "CG-DETECT-CHECK", about, None, i1, d1, ll)
    about, rules = f"{about} An option replaces it.", "CG-OVERRIDE CG-ROUND-LL"
    used, options = f"{first} 8192,1,64", ["--LL=8192,1,64"]
    picked("ll-no-ways-overridden", rules, about, used, i1, d1, ll, options=options)
