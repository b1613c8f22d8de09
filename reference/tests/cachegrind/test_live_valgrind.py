"""Fresh programs, traced by the guide's recipe, against the installed Cachegrind."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from msgspec.structs import asdict

import profspec
from profspec.cachegrind.api import configure, parse_geometry, simulate, sweep
from profspec.cachegrind.model.configure import Detected
from profspec.values.seeded import Seeded

pytestmark = pytest.mark.live
SOURCES = Path(__file__).parents[3] / "conformance/casegen/cachegrind/upstream/src"
FREESTANDING = "-O1 -static -nostdlib -ffreestanding -fno-pie -no-pie -fno-stack-protector"
LACKEY = [
    "--tool=lackey",
    "--trace-mem=yes",
    "--vex-iropt-register-updates=sp-at-mem-access",
    "--px-file-backed=sp-at-mem-access",
]
CACHESIM = [sys.executable, "-m", "profspec", "cachesim"]
DESKTOP = ["--I1=32768,8,64", "--D1=32768,8,64", "--LL=8388608,16,64"]


def valgrind(folder, *words, check=True):
    program = shutil.which("valgrind")
    assert program, "Valgrind is not installed"
    return subprocess.run(
        [program, *words],
        cwd=folder,
        env={"LD_PRELOAD": "", "PAD": "0123456789abcdef"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        check=check,
    )


def cachegrind(folder, options, command):
    """The real profile, and the terminal summary."""
    tool = ["--tool=cachegrind", "--cache-sim=yes", "--cachegrind-out-file=real.out"]
    printed = valgrind(folder, *tool, *options, *command).stderr.decode()
    return profspec.decode((folder / "real.out").read_bytes()), printed


def cg_annotate(path):
    return subprocess.run(["cg_annotate", path], capture_output=True, text=True)


def counts_beside(label, report):
    line = next(line for line in report.splitlines() if line.endswith(label))
    return list(map(int, re.sub(r"\(.*?\)|,", "", line).removesuffix(label).lstrip("<>").split()))


def build(folder, source):
    flags = [*FREESTANDING.split(), "-mno-red-zone", f"-I{SOURCES}"]
    subprocess.run(["gcc", *flags, source, "-o", folder / "program"], check=True)
    return ["./program"]


def random_options(random):
    def geometry():
        # Lines of 256 in all three caches would meet the defect under CG-WIDE-SIZE.
        line, ways = random.choice([32, 64, 128]), random.choice([1, 2, 3, 4, 5, 8, 12, 33])
        return f"{line * ways << random.between(ways == 1, 7)},{ways},{line}"

    return [f"--{level}={geometry()}" for level in ("I1", "D1", "LL")]


def random_program(random):
    """Unaligned loads, stores and updates of every width, at seeded strides."""
    steps = []
    for _ in range(40):
        at = f"(i * {random.skewed(12)} + {random.below(4096)}) % 60000"
        cell = f"*(volatile u{random.choice([8, 16, 32, 64])} *)(memory + {at})"
        step = random.choice(
            [f"sum += {cell};", f"{cell} = sum;", f'asm("not%z0 %0" : "+m"({cell}));']
        )
        steps.append(f"if (rnd(&state) % 4) {{ {step} }}")
    loop = f"for (u32 i = 0; i < 400; i++) {{ {' '.join(steps)} }}"
    run = f"void run(void) {{ u32 state = 1; u64 sum = 0; {loop} }}"
    return f'#include "rt.h"\nu8 memory[60008];\n{run}'


@pytest.mark.confirms(
    "CG-COUNTERS",
    "CG-SET-INDEX",
    "CG-LRU",
    "CG-WRITE-ALLOCATE",
    "CG-STRADDLE-BOTH",
    "CG-STRADDLE-ONCE",
    "CG-MODIFY-ONCE",
    "CG-MODIFY-READ",
    "CG-SPLIT",
    "CG-LL-SHARED",
    "CG-LACKEY-RECORD",
    "CG-VALUE",
    "CG-OVERRIDE",
    "CG-OUT-CACHES",
)
@pytest.mark.parametrize(
    "name", ["seeded-1", "seeded-2", "wide", "rmw", "deadload", "sort", "gzip"]
)
def test_counters_equal_cachegrinds_on_random_geometries(name, tmp_path):
    random = Seeded(int.from_bytes(name.encode()))
    (tmp_path / "input.c").write_text(random_program(random))
    if name in ("sort", "gzip"):
        command = [shutil.which(name), *(["-9c"] if name == "gzip" else []), "input.c"]
    else:
        command = build(
            tmp_path, tmp_path / "input.c" if "seeded" in name else SOURCES / f"{name}.c"
        )
    valgrind(tmp_path, *LACKEY, "--log-file=trace", *command)
    runs = [random_options(random) for _ in range(6)]
    ours = sweep(tmp_path / "trace", [configure(options) for options in runs])
    for options, counters in zip(runs, ours, strict=True):
        profile, _ = cachegrind(tmp_path, options, command)
        assert profile.caches == configure(options)
        assert asdict(counters) == profile.summary, options
        assert profspec.encode(profile) == (tmp_path / "real.out").read_bytes()


@pytest.mark.parametrize(
    ("level", "events"),
    [("I1", ["I1mr"]), ("D1", ["D1mr", "D1mw"]), ("LL", ["ILmr", "DLmr", "DLmw"])],
)
def test_a_curve_of_a_packed_trace_equals_cachegrinds_counts(level, events, tmp_path):
    random = Seeded(int.from_bytes(level.encode()))
    (tmp_path / "input.c").write_text(random_program(random))
    command, given = build(tmp_path, tmp_path / "input.c"), random_options(random)
    valgrind(tmp_path, *LACKEY, "-v", "-v", "--log-file=trace", *command)
    words = ["trace", *given, "--pack=packed", f"--curve={level}", "--csv"]
    printed = subprocess.run([*CACHESIM, *words], cwd=tmp_path, capture_output=True, text=True)
    assert printed.stderr == ""
    rows = [row.rsplit(",", 1) for row in printed.stdout.splitlines()[1:]]
    for geometry, misses in [rows[0], rows[-1], *(random.choice(rows[:100]) for _ in range(14))]:
        profile, _ = cachegrind(tmp_path, [*given, f"--{level}={geometry}"], command)
        assert sum(profile.summary[event] for event in events) == int(misses), geometry


@pytest.mark.confirms("CG-LACKEY-MESSAGE", "CG-LACKEY-GLUED", "CG-LACKEY-OUTPUT")
def test_a_log_mixed_with_the_programs_output_through_a_pipe(tmp_path):
    command = build(tmp_path, SOURCES / "tiny.c")
    log = valgrind(tmp_path, *LACKEY, "-v", "--trace-superblocks=yes", "--time-stamp=yes", *command)
    assert b"no newline" in log.stderr
    printed = subprocess.check_output([*CACHESIM, "-", "--json", *DESKTOP], input=log.stderr)
    assert "skipped 2 lines" in json.loads(printed)["notes"][0]
    assert json.loads(printed)["counters"] == cachegrind(tmp_path, DESKTOP, command)[0].summary


@pytest.mark.confirms("CG-RATES")
def test_the_summary_rounds_a_half_as_cachegrind_does(tmp_path):
    # With the return address, three misses in 16 reads: 18.75%.
    loads = "".join(f"KEEP(*(volatile u8 *)(b + {i % 3 * 64}));" for i in range(15))
    (tmp_path / "half.c").write_text(f'#include "rt.h"\nu8 b[192];\nvoid run(void) {{ {loads} }}')
    command = build(tmp_path, tmp_path / "half.c")
    options = ["--vex-iropt-level=0"]
    valgrind(tmp_path, *LACKEY, *options, "--log-file=trace", *command)
    profile, real = cachegrind(tmp_path, [*DESKTOP, *options], command)
    assert (profile.summary["D1mr"], profile.summary["Dr"]) == (3, 16)
    ours = subprocess.check_output([*CACHESIM, tmp_path / "trace", *DESKTOP], text=True)

    def figures(text):
        return re.findall(r" \(?([\d,.]+%?)(?=[\s)])", text[re.search("I +refs", text).start() :])

    assert figures(ours) == figures(real)


@pytest.mark.confirms("CG-OUT-WRITE")
def test_cg_annotate_reads_what_cachesim_writes(tmp_path):
    valgrind(tmp_path, *LACKEY, "--log-file=trace", *build(tmp_path, SOURCES / "rmw.c"))
    subprocess.run([*CACHESIM, "trace", "-o", "ours.out"], cwd=tmp_path, check=True)
    shown = cg_annotate(tmp_path / "ours.out")
    assert (shown.returncode, shown.stderr) == (0, "")
    counts = counts_beside("PROGRAM TOTALS", shown.stdout)
    assert counts == list(asdict(simulate(tmp_path / "trace")).values())
    assert "./program" in shown.stdout


@pytest.mark.confirms("CG-OUT-HEADER")
def test_profiles_of_other_options_and_tools_are_read(tmp_path):
    command = [*build(tmp_path, SOURCES / "rmw.c"), "two\nlines"]
    plain, _ = cachegrind(tmp_path, ["--cache-sim=no", "--branch-sim=yes"], command)
    assert plain.events == ["Ir", "Bc", "Bcm", "Bi", "Bim"]
    assert plain.command == b"./program two\nlines"
    small, _ = cachegrind(tmp_path, [*DESKTOP, "--D1=128,2,64"], command[:1])
    (tmp_path / "real.out").rename(tmp_path / "small.out")
    large, _ = cachegrind(tmp_path, DESKTOP, command[:1])
    difference = subprocess.check_output(["cg_diff", "small.out", "real.out"], cwd=tmp_path)
    saved = large.summary["D1mr"] - small.summary["D1mr"]
    assert profspec.decode(difference).summary["D1mr"] == saved < 0
    worse = subprocess.check_output(["cg_diff", "real.out", "small.out"], cwd=tmp_path)
    assert b"%" not in subprocess.check_output([*CACHESIM[:-1], "show", "-"], input=worse)
    subprocess.run(["cg_merge", "-o", "sum", "real.out", "real.out"], cwd=tmp_path, check=True)
    merged = profspec.decode((tmp_path / "sum").read_bytes())
    assert merged.summary == {event: 2 * count for event, count in large.summary.items()}


@pytest.mark.confirms("CG-SET-COUNT", "CG-LINE-POWER", "CG-ONE-LINE", "CG-SYNTAX")
def test_cachegrind_accepts_the_geometry_that_a_refusal_suggests(tmp_path):
    command = build(tmp_path, SOURCES / "tiny.c")
    for value in (
        "12582912,16,64",
        "32768,3,64",
        "3072,1,48",
        "64,1,64",
        "32k,8,64",
        "4096,128,64",
    ):
        refused = valgrind(tmp_path, "--tool=cachegrind", f"--D1={value}", *command, check=False)
        assert refused.returncode == 1
        with pytest.raises(profspec.InvalidInputError) as caught:
            parse_geometry(value)
        nearest = caught.value.finding.message.split()[-1]
        assert str(cachegrind(tmp_path, [f"--D1={nearest}"], command)[0].caches.D1) == nearest


@pytest.mark.confirms("CG-DETECT-PICK")
def test_the_caches_of_this_host_are_picked_as_cachegrind_picks_them(tmp_path):
    profile, debug = cachegrind(tmp_path, ["-d"], build(tmp_path, SOURCES / "tiny.c"))
    kinds = {"insn": "instruction", "data": "data", "unified": "unified"}
    fields = re.findall(r"(?:kind|level|size|assoc) = (\w+)", debug[debug.index("Cache info:") :])
    detected = [
        Detected(kind=kinds[kind], level=int(n), size=int(s), line_size=int(line), assoc=int(ways))
        for kind, n, s, line, ways in zip(*[iter(fields)] * 5, strict=True)
    ]
    assert len(detected) >= 3, "Valgrind detects no caches on this host"
    assert configure([], detected) == profile.caches


@pytest.mark.confirms("CG-OUT-COUNTS", "CG-OUT-SUMMARY")
@pytest.mark.parametrize(
    ("end", "rule"),
    [("9 70 5 1\nsummary: 70 5\n", "CG-OUT-COUNTS"), ("9 70 5\n", "CG-OUT-SUMMARY")],
)
def test_cg_annotate_refuses_the_same_files(end, rule, tmp_path):
    path, start = tmp_path / "a.out", "cmd: a\nevents: Ir Dr\nfl=a.c\nfn=f\n"
    path.write_text(f"{start}9 70 5\nsummary: 70 5\n")
    assert cg_annotate(path).returncode == 0
    path.write_text(start + end)
    assert cg_annotate(path).returncode != 0
    assert [finding.rule for finding in profspec.check(path.read_bytes())] == [rule]


@pytest.mark.confirms("CG-OUT-LINE")
def test_cg_annotate_complains_of_an_unknown_line(tmp_path):
    path = tmp_path / "a.out"
    path.write_text("cmd: a\nevents: Ir\nfl=a.c\nfn=f\n9 70\nfi=b.c\nsummary: 70\n")
    assert "malformed" in cg_annotate(path).stderr
    assert [finding.rule for finding in profspec.check(path.read_bytes())] == ["CG-OUT-LINE"]
