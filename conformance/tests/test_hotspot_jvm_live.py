"""`profspec hotspot profile` on real JVMs, which the tests start.

PROFSPEC_JDKS names further JDKs to try, as folders with colons between.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path
from random import Random

import pytest

import profspec
from casegen.hotspot import printed
from casegen.hotspot.real import host
from profspec.documents import to_json
from profspec.errors import UsageError
from profspec.hotspot import document as doc
from profspec.hotspot.codec.records.addresses import pointers_in
from profspec.hotspot.jvm import read_profiles
from profspec.hotspot.jvm.library import load_libjvm
from profspec.hotspot.jvm.reading import Reader
from profspec.hotspot.jvm.tables import Tables
from profspec.hotspot.releases import RELEASES
from profspec.native.live import LiveProcess

pytestmark = pytest.mark.live
JDK_17 = Path(shutil.which("javac") or "javac").resolve().parents[1]
JDKS = [JDK_17, *map(Path, filter(None, os.environ.get("PROFSPEC_JDKS", "").split(":")))]
ALL_TYPES = "-XX:TypeProfileLevel=222"
UNUSUAL = (
    "-Xbatch",
    "-XX:TieredStopAtLevel=3",
    "-XX:TypeProfileWidth=5",
    "-Xshare:off",
    "-XX:-UseCompressedOops",
)
PROFSPEC = Path(sys.executable).with_name("profspec")
CALLS = doc.Counter | doc.VirtualCall


@pytest.fixture(scope="module")
def folder_of(tmp_path_factory):
    @cache
    def compiled(jdk):
        folder = tmp_path_factory.mktemp("host")
        host.compile_host(jdk, folder)
        return folder

    return compiled


@pytest.fixture(scope="module", params=JDKS, ids=lambda jdk: jdk.name)
def jdk(request):
    return request.param


@cache
def version_of(jdk):
    """The JDK's number, and its exact release."""
    said = subprocess.run([jdk / "bin/java", "-version"], capture_output=True, text=True).stderr
    exact = re.search(r"Runtime Environment.*\(build (\S+)\)", said)[1]
    return int(re.match(r"(?:1\.)?(\d+)", exact)[1]), exact


def read(process):
    with LiveProcess(process.pid) as view:
        return read_profiles(view).document


def command(*words):
    return subprocess.run([PROFSPEC, *map(str, words)], capture_output=True, text=True)


def is_whole(document):
    return (document.jvm.classes_given_up, document.jvm.profiles_given_up) == (0, 0)


@pytest.fixture(scope="module")
def after_javac(jdk, folder_of):
    """The profiles of a JVM that has run javac, and what it printed of them."""
    options = ["-Xbatch", ALL_TYPES, *(host.PRINTING if version_of(jdk)[0] > 8 else ())]
    with host.running(jdk, folder_of(jdk), ["shapes", "javac"], options) as process:
        return read(process), host.printed_at_end(process)


def test_the_jdk_is_exact_and_nothing_is_given_up(jdk, after_javac):
    document, _ = after_javac
    number, exact = version_of(jdk)
    (release,) = (RELEASES[name] for name in document.candidates)
    assert release.jdks[0] <= number <= release.jdks[1]
    assert str(document.jvm.release) == exact
    assert is_whole(document)
    assert len(document.methods) > 500


def test_the_document_builds_a_valid_replay_file(after_javac):
    document, _ = after_javac
    data = profspec.encode(document)
    assert [each.rule for each in profspec.check(data)] == ["HS-REPLAY-WHOLE"]
    back = profspec.decode(
        data, None, document.variant, jdk=RELEASES[document.candidates[0]].jdks[0]
    )
    for ours, theirs in zip(document.methods, back.methods, strict=True):
        for key in ("holder", "name", "records", "counters", "trap_history", "count", "state"):
            assert getattr(ours, key) == getattr(theirs, key)


def bears_out(ours, theirs):
    if isinstance(theirs, dict):
        return all(bears_out(ours[key], value) for key, value in theirs.items())
    if isinstance(theirs, list):
        return len(ours) == len(theirs) and all(map(bears_out, ours, theirs))
    return str(ours) == str(theirs)


def test_records_and_counts_are_those_that_the_jvm_prints(jdk, after_javac):
    (document, said), (number, _) = after_javac, version_of(jdk)
    if number == 8:
        pytest.skip("only a debug build of JDK 8 prints them")
    # The JVM runs a little Java as it ends, so only javac's own profiles stand still.
    own = [
        x for x in document.methods if x.holder.startswith(b"com/sun/") and b"$$" not in x.holder
    ]
    assert {*map(host.heading_of, own)} == {x for x in said if re.match(r"com\.sun\.(?!.*\$\$)", x)}
    for method in own:
        lines = said[host.heading_of(method)]
        areas, ours = printed.areas(lines, number), to_json(method)
        assert bears_out(ours, {key: areas[key] for key in ("records", "parameters")}), lines
        counts = dict(re.findall(r"(\w+)_count(?:er)?: +(\d+)", "\n".join(lines[:5])))
        assert method.code.invocations == int(counts["invocation"])
        assert method.code.backedges == int(counts["backedge"])
        assert method.counters.decompiles == int(counts.get("decompile", 0))


def from_javap(jdk, folder, holders):
    """For each method, its source file, the callee at each bci, and where each line starts."""
    words = [jdk / "bin/javap", "-J-Dfile.encoding=UTF-8", "-J-Dstdout.encoding=UTF-8"]
    words += [
        "-cp",
        f".:{jdk}/lib/tools.jar",
        "-J-XX:TieredStopAtLevel=1",
        "-c",
        "-l",
        "-p",
        "-s",
        *holders,
    ]
    text, found = subprocess.check_output(words, cwd=folder, text=True), {}
    for holder, part in zip(holders, text.split("\n}\n")[:-1], strict=True):
        source = re.match(r'Compiled from "(.*)"', part)
        heading = r"^  (?=\S).*?([^ (]+)\(.*\n    descriptor: (.*)\n((?:    .*\n?)*)"
        for name, descriptor, body in re.findall(heading, part + "\n", re.MULTILINE):
            callees = {}
            for bci, kind, callee in re.findall(r"(\d+): invoke(\w+) .*// \w+ (.*)", body):
                callee = callee.replace('"', "")
                owner = "invokedynamic" if kind == "dynamic" else holder
                *named, types = re.split(r"[.:]", re.sub(r"^#\d+:", "", callee))
                callees[int(bci)] = " ".join([*[owner, *named][-2:], types])
            starts = [(int(bci), int(line)) for line, bci in re.findall(r"line (\d+): (\d+)", body)]
            name = "<init>" if name == holder.replace("/", ".") else name
            found[holder, name, descriptor] = source and source[1], callees, starts
    return found


def test_callees_and_lines_are_javaps(jdk, folder_of, after_javac):
    generated = re.compile(rb"\$\$|\+0x|LambdaForm\$|\$Holder|Species_|Proxy\d|Generated")
    methods = [each for each in after_javac[0].methods if not generated.search(each.holder)]
    methods = [each for each in methods if each.name != b"<clinit>"]
    known = from_javap(jdk, folder_of(jdk), sorted({str(each.holder) for each in methods}))
    for method in methods:
        source, callees, starts = known[
            str(method.holder), str(method.name), str(method.descriptor)
        ]
        assert method.code.source_file == (source and source.encode())
        assert {bci: str(name) for bci, name in method.code.callees.items()} == callees
        lines = {
            each.bci: max((x for x in starts if x[0] <= each.bci), key=lambda x: x[0])[1]
            for each in (*method.records, *method.traps, *method.handlers)
            if starts
        }
        assert method.code.lines == lines
    assert sum(len(each.code.callees) for each in methods) > 2000


@pytest.mark.confirms("HS-REPLAY-RELEASE")
def test_the_trap_reasons_are_the_jvms_own(jdk, folder_of):
    with host.running(jdk, folder_of(jdk), []) as process, LiveProcess(process.pid) as view:
        (name,) = read_profiles(view).document.candidates
        constants = Tables(Reader(view), load_libjvm(view)).constants
    prefix = "Deoptimization::Reason_"
    theirs = {key.removeprefix(prefix): n for key, n in constants.items() if key.startswith(prefix)}
    ours = {reason: n for n, reason in enumerate(RELEASES[name].history(True)) if reason in theirs}
    assert ours == {reason: theirs[reason] for reason in ours}
    assert len(ours) >= 18


def test_other_widths_without_sharing_and_their_objects(jdk, folder_of, tmp_path):
    with host.running(jdk, folder_of(jdk), ["shapes"], UNUSUAL) as process:
        done = command("hotspot", "profile", "--pid", process.pid, "--objects", tmp_path / "new")
    document = profspec.read_document(done.stdout.encode())
    assert is_whole(document)
    assert document.layout.type_profile_width == 5
    (method,) = (each for each in document.methods if str(each.name) == "gr\xf6\U0001d465")
    code = method.code
    assert (code.source_file, code.invocations, code.backedges) == (b"Host.java", 3000, 21000)
    seen = {str(row.name) for row in method.records[0].receivers}
    assert seen == {
        "[I",
        "java/util/ArrayList",
        *(f"java/lang/{x}" for x in ("String", "Integer", "Long")),
    }
    files = sorted((tmp_path / "new").glob("*.mdo"))
    options = done.stderr.partition("read them with ")[2].split()
    path = files[document.methods.index(method)]
    assert json.loads(command("dump", path, *options).stdout)["records"] == to_json(method.records)
    assert command("check", *files, *options).stdout.count(": valid\n") == len(document.methods)


def test_a_busy_jvm_that_unloads_classes_survives_100_reads(jdk, folder_of):
    guests = set()
    with host.running(jdk, folder_of(jdk), ["churn"], ["-Xbatch"]) as process:
        for _ in range(100 if jdk == JDK_17 else 15):
            for method in read(process).methods:
                if method.holder.startswith(b"Host$Guest"):
                    guests.add(method.holder)
                    assert {row.name for row in pointers_in(method)} <= {method.holder, None}
        assert process.poll() is None
        unloaded = guests - {each.holder for each in read(process).methods}
    assert unloaded


# How jhsdb words each part of a profile.
def klass(name):
    depth = len(name) - len(name.lstrip(b"["))
    if depth and not name.endswith(b";"):
        return "ObjArrayKlass for " * (depth - 1) + f"TypeArrayKlass for [{name.decode()[-1]}"
    inner = name.decode()[depth + 1 : -1] if depth else name.decode()
    return "ObjArrayKlass for " * depth + f"InstanceKlass for {inner}"


def entry(each):
    kind = "unknown" if each.unknown else klass(each.name) if each.address else "none"
    return kind + " (null seen)" * each.null_seen


def arguments(title, entries):
    rows = [f"{n}: stack({each.slot}) {entry(each)}" for n, each in enumerate(entries)]
    return [title, *rows] if rows else []


def header(each):
    if each.trap:
        reason = each.trap.reason
        number = 2**31 - 1 if reason == "many" else RELEASES["jdk17"].reasons.index(reason)
        yield f"trap(#{number - 2**31 * each.trap.recompiled})"
    if each.flags:
        yield f"flags({sum(1 << RELEASES['jdk17'].flags.index(x) for x in each.flags)})"


def as_jhsdb_prints(method):
    """Each record's words. It leaves out the second count, handlers and free slots."""

    def jump(each, target):
        end = method.records[-1].position + method.records[-1].size
        place = next((x.position for x in method.records if x.bci == target), end)
        return f"displacement({place - each.position})"

    def cells(each):
        match each:
            case doc.Counter():
                return "Counter", [f"count({each.count})"]
            case doc.Jump():
                return "Jump", [f"taken({each.taken})", jump(each, each.target)]
            case doc.Branch():
                taken = f"taken({each.taken}) {jump(each, each.target)}"
                return "Branch", [taken, f"not taken({each.not_taken})"]
            case doc.MultiBranch():
                arms = [
                    f"count({x.count}) {jump(each, x.target)}" for x in (each.default, *each.cases)
                ]
                return "MultiBranch", ["default_" + arms[0], *arms[1:]]
        rows = [f"{klass(x.name)}({x.count})" for x in each.receivers if x.address]
        count = (each.count + 2**31) % 2**32 - 2**31
        kind = "VirtualCall" if isinstance(each, CALLS) else "ReceiverType"
        return kind, [f"count({count}) entries({len(rows)})", *rows]

    words = arguments("parameter types", method.parameters)
    for each in method.records:
        kind, rest = cells(each)
        words += [f"{each.position} bci: {each.bci} {kind}Data", *header(each), *rest]
        words += arguments("argument types", getattr(each, "arguments", ()))
        words += ["return type", entry(each.returned)] if getattr(each, "returned", None) else []
    words.append("--- Extra data:")
    for each in method.traps:
        is_bit = isinstance(each, doc.BitSlot)
        words += [f"bci: {each.bci} {'Bit' if is_bit else 'SpeculativeTrap'}Data", *header(each)]
        words += [] if is_bit else ["Method {}.{}{}".format(*str(each.method.name).split())]
    return " ".join([*words, "bci: 0 ArgInfoData", *(hex(x % 2**32) for x in method.arg_info)])


def from_jhsdb(pid):
    words = [JDK_17 / "bin/jhsdb", "-J-Dfile.encoding=UTF-8", "clhsdb", "--pid", str(pid)]
    text = subprocess.run(words, input="printmdo -a\n", capture_output=True, text=True).stdout
    _, *parts = re.split(r"MethodData 0x\w+ for method (.*)@0x\w+\n", text.rpartition("hsdb>")[0])
    for name, body in zip(parts[::2], parts[1::2], strict=True):
        main, mark, slots = body.partition("--- Extra data:")
        slots = re.sub(r"\d+ (?=bci:)|@0x\w+", "", slots)
        yield name, " ".join((main + mark + slots).split())


@pytest.fixture(scope="module")
def dumped(folder_of, tmp_path_factory):
    """What jhsdb and profspec say of one JVM, and its core."""
    assert version_of(JDK_17)[0] == 17, "`javac` must be JDK 17's"
    core = tmp_path_factory.mktemp("core") / "core"
    options = ["-Xbatch", "-XX:+UseSerialGC", "-XX:CompressedClassSpaceSize=32m", ALL_TYPES]
    # An archive that is not moved is not changed, so the core can leave it out.
    options += ["-XX:+UnlockDiagnosticVMOptions", "-XX:ArchiveRelocationMode=0"]
    with host.running(JDK_17, folder_of(JDK_17), ["Flow", "Shapes", "javac"], options) as process:
        said = sorted(from_jhsdb(process.pid))
        done = command("hotspot", "profile", "--pid", process.pid)
        # The kernel's default, which JDK 8 keeps: leave out the unchanged pages of files.
        Path(f"/proc/{process.pid}/coredump_filter").write_text("0x33")
        subprocess.run(["gcore", "-o", core, str(process.pid)], capture_output=True, check=True)
    core.with_suffix(f".{process.pid}").rename(core)
    yield said, done, core
    core.unlink()


@pytest.mark.parametrize("source", ["process", "core"])
def test_every_record_is_what_jhsdb_prints(dumped, source):
    said, done, core = dumped
    done = done if source == "process" else command("hotspot", "profile", core)
    assert (done.returncode, done.stderr) == (0, "")
    methods = profspec.read_document(done.stdout.encode()).methods
    ours = sorted((f"{x.holder}.{x.name}{x.descriptor}", as_jhsdb_prints(x)) for x in methods)
    assert ours == said
    assert len(said) > 500


@pytest.mark.parametrize("name", ["libjvm.so", "classes.jsa"])
def test_a_core_that_lacks_a_file_says_so_and_takes_a_copy(dumped, name, monkeypatch, capsys):
    from profspec.cli.hotspot import profile
    from profspec.native.core import Core

    _, done, core = dumped
    places = Core._places
    monkeypatch.setattr(
        Core,
        "_places",
        lambda *x: [p.with_name("gone") if p.name == name else p for p in places(*x)],
    )
    with pytest.raises(UsageError, match=f"{name}' cannot be read.*--files"):
        profile(core)
    profile(core, files=JDK_17)
    is_same = capsys.readouterr().out == done.stdout
    assert is_same


def test_the_guides_commands_run(dumped, folder_of, tmp_path):
    page = (Path(__file__).parents[2] / "docs/guides/profile-a-running-jvm.md").read_text()
    script = "".join(re.findall(r"```sh\n(.*?)```", page, re.DOTALL))
    with host.running(JDK_17, folder_of(JDK_17), ["shapes"], ["-Xbatch"]) as process:
        path = f"{PROFSPEC.parent}:{os.environ['PATH']}"
        variables = os.environ | {"PATH": path, "PID": str(process.pid), "CORE": str(dumped[2])}
        said = subprocess.check_output(["sh", "-ec", script], cwd=tmp_path, env=variables)
    assert b"profiles.log: no errors" in said


class Damaged(LiveProcess):
    """Some words outside libjvm read as noise: always, or only until all is forgotten."""

    def __init__(self, pid, seed, is_lasting):
        super().__init__(pid)
        self.seed, self.is_lasting, self.is_healed = seed, is_lasting, False

    def forget(self, address=None, size=1):
        self.is_healed |= address is None and not self.is_lasting
        super().forget(address, size)

    def peek(self, address, size):
        is_hit = size == 8 and hash((address, self.seed)) % 1999 == 0 and not self.is_healed
        if not is_hit or self.file_at(address) is self.file_named("libjvm.so"):
            return super().peek(address, size)
        random = Random(address)
        return random.choice([b"", random.randbytes(8), address.to_bytes(8, sys.byteorder)])


def test_what_fails_its_checks_is_read_again_or_counted(folder_of):
    def counts(document):
        return {
            (each.holder, each.name, each.descriptor): [
                x.profile.execution_count for x in each.records
            ]
            for each in document.methods
        }

    with host.running(JDK_17, folder_of(JDK_17), ["shapes"], ["-Xbatch"]) as process:
        whole, given_up = counts(read(process)), 0
        for seed in range(12):
            with Damaged(process.pid, seed, is_lasting=seed % 2) as view:
                try:
                    document = read_profiles(view).document
                except UsageError:  # The noise hit java.lang.Object itself.
                    assert view.is_lasting
                    continue
            found = counts(document)
            assert all(whole[key] == each for key, each in found.items())
            assert found == whole or not is_whole(document)
            assert view.is_lasting or is_whole(document)
            given_up += not is_whole(document)
    assert given_up


def test_a_jvm_that_exits_meanwhile_gets_a_plain_error(folder_of):
    with host.running(JDK_17, folder_of(JDK_17), []) as process, LiveProcess(process.pid) as view:
        process.communicate()
        with pytest.raises(UsageError, match=r"exited.*give a core dump"):
            read_profiles(view)
