"""The emitter against captured headers, and the commands `ghc header` and `ghc emit`."""

import json
import re
from pathlib import Path

import pytest

from casegen.ghc.captured import UPSTREAM, header_histories, load
from profspec.cli.main import app
from profspec.documents import from_json
from profspec.errors import InvalidInputError, UsageError
from profspec.ghc import assembly
from profspec.ghc.document import Object
from profspec.ghc.emitter import Emitter, untag, update_frame_bytes
from profspec.ghc.operations.handlers import run_stacks
from profspec.ghc.operations.messages import RunStacks
from profspec.ghc.runtime import CostCentre, Runtime
from profspec.ghc.variants import target_named
from profspec.registry import operations
from tests.command_kit import invoke

RUNS = [path.name.removesuffix(".json.xz") for path in sorted(UPSTREAM.glob("headers-*-hb.*"))]


def profspec(*words):
    return invoke(app, list(map(str, words)))


@pytest.mark.parametrize("run", RUNS)
def test_the_header_command_reproduces_every_captured_header(run):
    said = load(run)
    for item, steps in header_histories(said):
        eras = {"--era": 0, "--entered": 0}
        for step in steps:
            is_entry = step["action"] == "enter"
            eras |= (
                {"--entered": step["era"]}
                if is_entry
                else {"--era": step.get("era", 0), "--entered": 0}
            )
        options = [f"{name}={value}" for name, value in eras.items()]
        pointers = "--info", hex(item["info"]), "--ccs", item["ccs"]
        printed = profspec("ghc", "header", "--variant", said["arch"], *pointers, *options)
        assert printed.stdout == item["hex"] + "\n"


@pytest.mark.parametrize("number", ["0x100000000", "-1", "ten", "1e3", ""])
def test_the_header_command_refuses_what_is_no_word(number):
    with pytest.raises(UsageError, match=r"--ccs is .* below 2\^32"):
        profspec("ghc", "header", "--variant", "i386", "--info", "0", f"--ccs={number}")


def test_the_emitter_replays_the_captured_program():
    """The steps of Headers.hs, with its stacks, words and update frames as the answers."""
    said = load("headers-9.0.2-x86_64-hb.expected")
    names = ("makesFun", "makesThunk", "makesOuter", "forcesOuter", "forcesInner")
    centres = {name: CostCentre(name.encode(), b"Main") for name in names}
    target = target_named("x86_64")
    emitter = Emitter(target, Runtime(centres.values()))

    def born(label, era, is_thunk):
        saved, emitter.era = emitter.save(), era
        emitter.set_cost_centre(centres[label])
        closure = emitter.allocate(0, 1, is_thunk)
        emitter.restore(saved)
        return closure

    def path(stack):
        return [
            f"{x.cost_centre.module.decode()}.{x.cost_centre.label.decode()}" for x in stack.chain()
        ][::-1]

    function, thunk = born("makesFun", 3, False), born("makesThunk", 4, True)
    assert (function.ccs.mem_alloc, thunk.ccs.mem_alloc, thunk.ccs.scc_count) == (2, 3, 1)
    emitter.era = 9
    emitter.update(emitter.enter_thunk(thunk))
    emitter.enter_function(emitter.static_header(0, function.ccs))
    assert emitter.current is emitter.runtime.main
    emitter.enter_function(function)
    assert emitter.current is function.ccs
    emitter.restore(emitter.runtime.main)
    last = {item["name"]: item for item in said["timeline"] if item["event"] == "header"}
    for name, closure in ("fun", function), ("thunk", thunk):
        assert (closure.word, path(closure.ccs)) == (last[name]["word"], last[name]["ccs_path"])

    outer = born("makesOuter", 9, True)
    emitter.set_cost_centre(centres["forcesOuter"])
    frames = [emitter.enter_thunk(outer)]
    emitter.set_cost_centre(centres["forcesInner"])
    frames.insert(0, emitter.enter_thunk(emitter.allocate(0, 1, True)))
    real = [item for item in said["timeline"] if item["event"] == "update_frame"][:2]
    assert [path(frame.ccs) for frame in frames] == [item["ccs_path"] for item in real]
    stored = bytes.fromhex(real[0]["hex"])
    updatee = target.number(stored[24:])
    assert update_frame_bytes(target, real[0]["info"], real[0]["ccs"], updatee) == stored


def test_start_up_numbers_the_stacks_as_the_runtime_does():
    said, report = load("basic-9.0.2-x86_64-pj.expected"), load("basic-9.0.2-x86_64-pj.pj")
    own = report["cost_centres"][:6:-1]
    runtime = Runtime(CostCentre(b"", b"", is_caf=each["is_caf"]) for each in own)
    real = said["before_stacks"][0]
    assert (runtime.main.id, runtime.main.cost_centre.id) == (real["ccsID"], real["cc"])
    table = [[cell.stack.cost_centre.id, cell.stack.id, False] for cell in runtime.main.table]
    assert table == real["indexTable"][1:]


def test_a_tag_takes_three_bits_or_two():
    assert [untag(target_named(name), 0x1007) for name in ("s390x", "armhf")] == [0x1000, 0x1004]


def test_a_wrong_model_is_traced_to_its_first_wrong_step():
    request = RunStacks(script="cc a\ncc b\nscc a 1 1\nalloc 5\nscc b 1 0\nticks 1\n")

    def always_pushes(shorter):
        script = shorter.script.replace("1 0", "1 1")
        return run_stacks(RunStacks(script=script), "ghc-memory", "x86_64")

    (line,) = operations()["run-stacks"].diagnose(request, "ghc-memory", "x86_64", always_pushes)
    assert "after 2 steps" in line
    assert "`scc b 1 0`" in line


def test_missing_symbols_are_named_as_ghc_names_them():
    in_a_unit = json.dumps(load("names-9.0.2-x86_64.expected"))
    real = json.loads(in_a_unit.replace("zzoozm0zi1_", ""))
    centres = [x for x in real["cost_centres"] if "_EXPR" in x["symbol"] or x["is_caf"]]
    short = [{key: each[key] for key in ("label", "module", "is_caf")} for each in centres]
    document = {
        "cost_centres": short,
        "stacks": [{"cost_centre": real["singleton_stacks"][0]["cc"]}],
    }
    done = assembly.complete(from_json(document, Object))
    assert sorted(x.symbol for x in done.cost_centres) == sorted(x["symbol"] for x in centres)
    assert done.stacks[0].symbol == real["singleton_stacks"][0]["symbol"]


CENTRE = {"symbol": "M_f_cc", "label": "f", "module": "M"}


@pytest.mark.parametrize(
    ("document", "path"),
    [
        ({"cost_centres": [CENTRE | {"symbol": "a\n.byte 0"}]}, "$.cost_centres[0].symbol"),
        ({"cost_centres": [CENTRE | {"symbol": "local_cc_M"}]}, "$.cost_centres[0].symbol"),
        ({"cost_centres": [CENTRE, CENTRE]}, "$.cost_centres[1].symbol"),
        ({"cost_centres": [CENTRE | {"label": "a\0"}]}, "$.cost_centres[0].label"),
        ({"stacks": [{"cost_centre": "M_f_cc"}]}, "$.stacks[0].cost_centre"),
        ({"static_closures": [{"symbol": "M_f"}]}, "$.static_closures[0].symbol"),
        ({"static_closures": [{"symbol": "f_closure", "info": "1;"}]}, "$.static_closures[0].info"),
        ({"static_closures": [{"symbol": "f_closure", "ccs": "x"}]}, "$.static_closures[0].ccs"),
    ],
)
def test_emit_refuses_what_would_not_stay_data(document, path):
    with pytest.raises(InvalidInputError) as caught:
        assembly.emit(from_json(document, Object))
    assert caught.value.finding.path == path


def test_a_failed_emit_writes_nothing(tmp_path):
    source, output = tmp_path / "in.json", tmp_path / "out.s"
    source.write_text(json.dumps({"cost_centres": [CENTRE, CENTRE]}))
    result = profspec("ghc", "emit", source, "-o", output)
    assert (result.exit_code, output.exists()) == (1, False)
    assert "GHC-EMIT-SYMBOL" in result.stderr


def test_the_guides_examples_hold():
    guide = (Path(__file__).parents[3] / "docs/guides/emit-ghc-records.md").read_text("utf-8")
    command, printed = re.search(r"\$ profspec (ghc header .*)\n(.*\n)", guide).groups()
    assert profspec(*command.split()).stdout == printed
    document, code = re.findall(r"```(?:json|python)\n(.*?)```", guide, re.DOTALL)
    assert "Ffi_parse_EXPR_cc:" in assembly.emit(from_json(json.loads(document), Object))
    exec(code, {})
