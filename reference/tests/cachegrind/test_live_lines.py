"""Counts by line, and differences of profiles, against Cachegrind, `cg_annotate` and `cg_diff`."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import profspec
from profspec.cli.main import app
from tests.command_kit import invoke

from .test_live_valgrind import LACKEY, cachegrind, cg_annotate, valgrind

pytestmark = pytest.mark.live
PROGRAMS = Path(__file__).with_name("programs")
GUIDE = Path(__file__).parents[3] / "docs/guides/which-line-misses.md"
CACHES = ["--I1=4096,2,64", "--D1=4096,4,64", "--LL=32768,8,64"]
UNITS = "-Iinclude main.c parts/columns.c parts/library.c -o $OUT/program"
BUILDS = {
    "O0-pie-dwarf5": f"gcc -O0 -gdwarf-5 -fpie -pie {UNITS}",
    "O2-fixed-dwarf4": f"gcc -O2 -gdwarf-4 -fno-pie -no-pie {UNITS}",
    "O2-static": f"gcc -O2 -g -static {UNITS}",
    "O0-static-pie": f"gcc -O0 -gdwarf-4 -static-pie {UNITS}",
    # As Clang leaves it.
    "no-aranges": f"gcc -O2 -g -static {UNITS} && objcopy -R .debug_aranges $OUT/program",
    "debug-link": f"gcc -O2 -g -gz -static {UNITS} && cd $OUT"
    " && objcopy --only-keep-debug program program.debug"
    " && objcopy --strip-all --add-gnu-debuglink=program.debug program",
    "c++-O0-static": "g++ -O0 -g -static shapes.cc -o $OUT/program",
    "c++-O2": "g++ -O2 -g shapes.cc -o $OUT/program",
    "conventions-dwarf4": "gcc -gdwarf-4 -nostdlib -static conventions.s -o $OUT/program",
    "conventions-dwarf5": "gcc -gdwarf-5 -nostdlib -static conventions.s -o $OUT/program",
}


def shell(script, folder, **variables):
    return subprocess.check_output(["sh", "-ec", script], cwd=folder, env=os.environ | variables)


def trace(folder, build, *arguments, verbosity=("-v", "-v")):
    """Leaves the log in `trace`, and Cachegrind's file in `real.out`."""
    shell(build, PROGRAMS, OUT=str(folder))
    valgrind(folder, *verbosity, *LACKEY, "--log-file=trace", "./program", *arguments)
    return cachegrind(folder, CACHES, ["./program", *arguments])[0]


def cachesim(folder, *words, name="trace"):
    result = invoke(app, ["cachesim", folder / name, *CACHES, "-o", folder / "ours.out", *words])
    assert result.exit_code == 0
    return profspec.decode((folder / "ours.out").read_bytes()), result.stderr


def own(profile):
    return [each for each in profile.lines if each.file.startswith(bytes(PROGRAMS))]


@pytest.mark.parametrize("build", BUILDS.values(), ids=BUILDS)
def test_the_file_is_cachegrinds(build, tmp_path):
    real = trace(tmp_path, build)
    assert len(own(real)) > 10
    assert cachesim(tmp_path) == (real, "")
    assert (tmp_path / "ours.out").read_bytes() == (tmp_path / "real.out").read_bytes()


def test_libraries_that_are_linked_or_that_take_turns_at_one_address(tmp_path):
    build = """
        gcc -O2 -g -shared -fpic parts/library.c -o $OUT/linked.so
        gcc -O0 -g -shared -fpic -Dfrom_library=plugin parts/library.c -o $OUT/a.so
        gcc -O2 -s -shared -fpic -Dfrom_library=plugin parts/library.c -o $OUT/b.so
        gcc -O2 -g -DPLUGINS -Iinclude main.c parts/columns.c $OUT/linked.so -o $OUT/program
    """
    real = trace(tmp_path, build, "./a.so", "./b.so", "./a.so")
    loads = re.findall(rb"/[ab]\.so\n.*avma (0x\w+)...\n", (tmp_path / "trace").read_bytes())
    assert (len(loads), len(set(loads))) == (3, 1)
    assert cachesim(tmp_path, "--pack", tmp_path / "packed") == (real, "")
    shown = cg_annotate(tmp_path / "ours.out")
    assert (shown.returncode, shown.stderr) == (0, "")
    line = next(each for each in own(real) if (each.function, each.line) == (b"by_columns", 8))
    beside = re.search(r"(?m)^ *([\d,]+) .* row\+\+\)\n.* sum \+= cell", shown.stdout)
    assert int(beside[1].replace(",", "")) == line.counts["Ir"]

    (tmp_path / "a.so").unlink()
    ours, said = cachesim(tmp_path, name="packed")
    assert own(ours) == [each for each in own(real) if each.function != b"plugin"] != own(real)
    assert (ours.summary, said.count("a.so cannot be read")) == (real.summary, 1)


@pytest.mark.parametrize("name", ["O0-pie-dwarf5", "O2-fixed-dwarf4", "O0-static-pie"])
def test_the_executable_serves_a_log_that_names_no_objects(name, tmp_path):
    real = trace(tmp_path, BUILDS[name], verbosity=())
    ours, said = cachesim(tmp_path, "--executable", tmp_path / "program")
    assert (own(ours), said) == (own(real), "")


@pytest.mark.parametrize("flags", ["-O0 -g", "-O2 -g", "-O2"])
def test_a_rebuilt_program_is_not_used_even_if_it_seems_old(flags, tmp_path):
    build = f"gcc {flags} -static {UNITS}"
    real = trace(tmp_path, build)
    shell(f"sed 's/(row + 1)/(row % 7)/' parts/columns.c > {tmp_path}/edited.c", PROGRAMS)
    shell(build.replace("parts/columns.c", "$OUT/edited.c"), PROGRAMS, OUT=str(tmp_path))
    os.utime(tmp_path / "program", (0, 0))
    ours, said = cachesim(tmp_path)
    assert "program is not the build that was traced (an instruction" in said
    assert [(each.function, each.counts) for each in ours.lines] == [(b"???", real.summary)]


def test_diff_agrees_with_cg_diff(tmp_path):
    for name, level in ("a", "-O0"), ("b", "-O2"):
        shell(f"gcc {level} -g {UNITS}", PROGRAMS, OUT=str(tmp_path))
        cachegrind(tmp_path, CACHES, ["./program"])
        (tmp_path / "real.out").rename(tmp_path / name)
    real = profspec.decode(shell("cg_diff a b", tmp_path))
    printed = invoke(app, ["diff", tmp_path / "a", tmp_path / "b", "--top=0"]).stdout
    totals, functions = (part.splitlines()[2:] for part in printed.replace(",", "").split("\n\n"))
    assert {row[-1]: int(row[2]) for row in map(str.split, totals)} == real.summary
    rows = [line.split(maxsplit=9) for line in functions]
    changed = [each for each in real.lines if any(each.counts.values())]
    assert len(changed) > 5
    assert {row[9]: list(map(int, row[:9])) for row in rows} == {
        f"{each.file}:{each.function}": list(each.counts.values()) for each in changed
    }
    sizes = [abs(int(row[0])) for row in rows]
    assert sizes == sorted(sizes, reverse=True)


def test_the_guide(tmp_path, monkeypatch):
    def blocks(language):
        return "".join(re.findall(rf"```{language}\n(.*?)```", GUIDE.read_text(), re.DOTALL))

    (tmp_path / "prog.c").write_text(blocks("c"))
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    printed = shell(blocks("sh"), tmp_path, PATH=path).decode()
    assert re.search(r"lines by D1mr\+D1mw\n.*\n.* 65,536 +65,536 .*prog.c:9 in main\n", printed)
    assert re.search(r"change in D1mr\n.*\n.* -61,4\d\d .*prog.c:main\n", printed)
    monkeypatch.chdir(tmp_path)
    exec(blocks("python"), {})
