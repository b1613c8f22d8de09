"""The reference against the JDK 17 on this machine: fresh captures, and generated cells."""

import base64
import re
import subprocess
from functools import cache

import pytest
from hypothesis import given, settings
from msgspec.structs import replace

import profspec
from casegen.hotspot import asked, jvm, jvmci, logged
from profspec.documents import to_json
from profspec.errors import InvalidInputError
from profspec.hotspot.document import Layout
from profspec.hotspot.operations.handlers import answer
from profspec.hotspot.operations.strategies import requests

pytestmark = pytest.mark.live
WORKLOADS = ("Shapes", "Flow", "JsrRet", "Names")
RUNS = {
    2: [],
    3: ["-XX:-TieredCompilation", "-XX:TypeProfileLevel=222", "-XX:TypeProfileWidth=3"],
    8: ["-XX:TypeProfileWidth=8"],
}


@pytest.fixture(scope="module")
def compiled(tmp_path_factory):
    version = subprocess.run(["java", "--version"], capture_output=True, text=True, check=True)
    assert version.stdout.split()[1].startswith("17"), "`java` must be JDK 17"
    folder = tmp_path_factory.mktemp("java")
    jvm.compile_programs(folder)
    return folder


@pytest.fixture(scope="module")
def runs(compiled, tmp_path_factory):
    @cache
    def at_width(width):
        folder = tmp_path_factory.mktemp("run")
        methods = jvm.capture(compiled, folder, RUNS[width], WORKLOADS)["methods"]
        assert len(methods) > 10
        return width, methods, sorted(folder.glob("replay_pid*.log"), key=compile_id)

    return at_width


@pytest.fixture(params=RUNS)
def run(request, runs):
    return runs(request.param)


def compile_id(path):
    return int(path.stem.rpartition("compid")[2])


def answers_in(body):
    keys = ("position", "tag", "bci", "size", "profile")
    return [{key: record[key] for key in keys} for record in body["records"]]


@pytest.mark.confirms(
    "HS-LAYOUT",
    "HS-OBJECT",
    "HS-HEADER",
    "HS-CELLS",
    "HS-ROWS",
    "HS-SWITCH",
    "HS-WRITE",
    "HS-ORDER",
    "HS-BCI-ORDER",
    "HS-DISPLACEMENT",
    "HS-LENGTH-SHAPE",
    "HS-AREA-OFFSETS",
    "HS-BLANK",
    "HS-FLAGS-KNOWN",
)
def test_fresh_objects_get_jvmcis_answers_and_are_written_back(run):
    width, methods, _ = run
    for method in methods:
        data, names = base64.b64decode(method["base64"]), method["klasses"] | method["methods"]
        document = profspec.decode(data, None, "jdk17", type_profile_width=width, names=names)
        expected = [jvmci.record(each) for each in method["jvmci"]["records"]]
        assert answers_in(to_json(document)) == expected, method["name"]
        assert profspec.encode(document) == data
        assert list(profspec.check(data, None, "jdk17", type_profile_width=width)) == []


@pytest.mark.confirms("HS-WRITE-DISPLACEMENT", "HS-TARGET")
def test_a_profile_built_wider_has_the_displacements_that_a_wider_jvm_gives(runs):
    def displacements(texts):
        return re.findall(r"displacement\((-?\d+)\)", " ".join(texts))

    wide, moved = {(each["holder"], each["name"]): each for each in runs(8)[1]}, 0
    for method in runs(2)[1]:
        document = profspec.decode(base64.b64decode(method["base64"]), None, "jdk17")
        data = profspec.encode(replace(document, layout=Layout(type_profile_width=8)))
        records = profspec.decode(data, None, "jdk17", type_profile_width=8).records
        own, wanted = (
            displacements(record["appendTo"] for record in each["jvmci"]["records"])
            for each in (method, wide[method["holder"], method["name"]])
        )
        assert displacements(record.profile.text for record in records) == wanted
        moved += own != wanted
    assert moved


@pytest.mark.confirms(
    "HS-REPLAY-SYNTAX",
    "HS-REPLAY-CELLS",
    "HS-REPLAY-INDEX",
    "HS-REPLAY-NAMED",
    "HS-REPLAY-END",
    "HS-REPLAY-WHOLE",
    "HS-REPLAY-NAMES",
    "HS-WRITE",
    "HS-WRITE-NAMES",
)
def test_fresh_replay_files_get_jvmcis_answers_and_are_written_back(run):
    width, methods, files = run
    latest, settled = {}, 0
    for path in files:
        data = path.read_bytes()
        assert list(profspec.check(data)) == []
        document = profspec.decode(data, type_profile_width=width)
        assert "jdk17" in document.candidates
        lines = [row for row in data.splitlines() if row.startswith((b"Jvmti", b"ciMethodData"))]
        assert profspec.encode(document) == data
        assert profspec.encode(replace(document, source=[])).splitlines() == lines
        if not any("all fit" in reason for reason in profspec.identify(data).reasons):
            assert profspec.decode(data).methods == document.methods
            settled += 1
        latest |= {(each["holder"], each["name"]): each for each in to_json(document)["methods"]}
    assert settled
    for method in methods:
        expected = [jvmci.record(each) for each in method["jvmci"]["records"]]
        assert answers_in(latest[method["holder"], method["name"]]) == expected, method["name"]


@pytest.mark.confirms("HS-REPLAY-LINES", "HS-REPLAY-FORM")
def test_a_crash_leaves_a_file_that_reads_with_no_options(compiled, tmp_path):
    command = [
        *("java", "-Xbatch", "-XX:+UnlockDiagnosticVMOptions", "-XX:+AbortVMOnCompilationFailure"),
        *("-XX:CompileCommand=MaxNodeLimit,Shapes::casts,100", "-XX:-CreateCoredumpOnCrash"),
        *("-cp", compiled / "classes", "Run", "Shapes"),
    ]
    subprocess.run(command, cwd=tmp_path, capture_output=True, timeout=120)
    (path,) = tmp_path.glob("replay_pid*.log")
    methods = to_json(profspec.decode(path.read_bytes()))["methods"]
    (casts,) = (method for method in methods if method["name"] == "casts")
    assert [record["tag"] for record in casts["records"]] == [4, 4, 7, 4, 5, 4, 7, 3]


@pytest.mark.confirms("HS-REPLAY-ORIG", "HS-HISTORY")
def test_the_history_is_what_the_compiler_logs(compiled, tmp_path):
    command = [
        *("java", "-Xbatch", "-XX:+UnlockDiagnosticVMOptions", "-XX:-TieredCompilation"),
        *("-XX:-UseOnStackReplacement", "-XX:+LogCompilation", "-XX:LogFile=log.xml"),
        "-XX:CompileCommand=option,Flow::traps,DumpReplay",
        *("-cp", compiled / "classes", "Run", "Flow"),
    ]
    subprocess.run(command, cwd=tmp_path, capture_output=True, timeout=120, check=True)
    last = max(tmp_path.glob("replay_pid*.log"), key=compile_id)
    task = re.search(f"<task compile_id='{compile_id(last)}'.*", (tmp_path / "log.xml").read_text())
    said = logged.history_in(task[0])
    (traps,) = (
        m for m in profspec.decode(last.read_bytes(), None, "jdk17").methods if m.name == b"traps"
    )
    assert len(said["trap_history"]) > 3
    assert traps.trap_history == said["trap_history"]
    assert traps.counters.decompiles == said["counters"]["decompiles"]


@pytest.mark.confirms(
    "HS-WALK",
    "HS-EXECUTION-COUNT",
    "HS-BRANCH-PROBABILITY",
    "HS-SWITCH-PROBABILITIES",
    "HS-SEEN",
    "HS-TYPE-PROFILE",
    "HS-TEXT",
    "HS-ROUNDING",
    "HS-BY-BCI",
)
@pytest.mark.parametrize(("width", "examples"), [(2, 600), (0, 60), (1, 60), (5, 200)])
def test_generated_cells_get_jvmcis_answers(compiled, width, examples):
    with jvm.asking(compiled, [f"-XX:TypeProfileWidth={width}"]) as ask:

        @settings(max_examples=examples, deadline=None)
        @given(requests("jdk17", Layout(type_profile_width=width)))
        def compare(request):
            try:
                ours = to_json(answer(request, "hotspot-mdo", "jdk17"))
                for profile in ours["by_bci"]:
                    assert profile.pop("text") is None
            except InvalidInputError:
                ours = None
            plain = to_json(request)
            assert ours == jvmci.answers(ask(jvmci.line_for(plain)), plain["names"])

        compare()


@pytest.mark.confirms("HS-TAG", "HS-EMPTY-SWITCH", "HS-LENGTH")
def test_the_recorded_answers_of_jdk_17_still_hold(compiled):
    questions = [each for each in asked.questions() if each["jdk"] == 17 and not each["options"]]
    assert questions
    with jvm.asking(compiled) as ask:
        for question in questions:
            assert ask(question["line"]) == question["answer"], question["name"]
