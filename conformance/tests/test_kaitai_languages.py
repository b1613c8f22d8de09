"""What docs/reference/schemas.md says of each of Kaitai's languages."""

import fcntl
import io
import json
import os
import re
import runpy
import shutil
import subprocess
from functools import cache
from importlib import import_module
from pathlib import Path

import pytest
from kaitaistruct import KaitaiStream, KaitaiStruct

from profspec.schema import layouts
from profspec_conformance.suite.cases import load_cases

KIT = Path(__file__).with_name("kaitai")
KSY = Path(__file__).parents[2] / "ksy"
SCHEMAS = sorted(KSY.glob("*/*.ksy"))
VARIANT_FILES = sorted(KSY.glob("*/variants/*.ksy"))
PACKED = KSY.parent / "reference/tests/cachegrind/stored/1.packed"
FORMATS = {
    "open64_feedback": "open64",
    "hotspot_method_data": "hotspot-mdo",
    "ghc_image": "ghc-memory",
    "ghc_header": "ghc-header",
    "ghc_cost_centre": "ghc-cost-centre",
    "ghc_stack": "ghc-stack",
}


def call(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stderr[-3000:]
    return done.stdout


def class_name(schema_id):
    return "".join(word.capitalize() for word in schema_id.split("_"))


@cache
def install_compiler():
    with (KSY / "package.json").open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # Tests run side by side.
        call("npm", "install", "--prefix", KSY, "--no-package-lock", "--no-audit", "--no-fund")


def translate(language, folder, schemas):
    """Compile into the folder, and return the ids of the schemas that the compiler refuses."""
    install_compiler()
    return set(call("node", KIT / "translate.mjs", language, folder, *schemas).split())


def files_of(schema_id, variant):
    """The suite's valid files of a variant; for a record that has none, one of distinct bytes."""
    if schema_id == "cachegrind_packed":
        return [PACKED.read_bytes()]
    found = [
        case.data()
        for case in load_cases()
        if (case.stored.op, case.stored.format) == ("decode", FORMATS.get(schema_id))
        and variant in (case.stored.variant, "default")
        and not case.stored.rejected
        and set(case.input().get("options", {})) <= {"names"}
    ]
    if found:
        return found
    layout = layouts.load(schema_id).variants[variant].types[schema_id]
    assert layout.is_whole
    record = bytearray(range(128, 128 + layout.size))
    for field in layout.fields.values():
        if field.max is not None:
            record[field.offset : field.offset + field.size] = bytes(field.size)
    return [bytes(record)]


def leaves(value, path=""):
    """Each number and byte string that a Python parser holds, by its path."""
    if isinstance(value, KaitaiStruct):
        for name in dir(value):
            if not name.startswith("_") and "__" not in name:
                yield from leaves(getattr(value, name), f"{path}.{name.replace('_', '')}")
    elif isinstance(value, list):
        for index, item in enumerate(value):
            yield from leaves(item, f"{path}.{index}")
    elif isinstance(value, int | float | bytes):
        yield path, value


def variants():
    """Each variant: the id of its schema, its name, its parameters and the id of its own file."""
    for schema_id in (schema.stem for schema in SCHEMAS):
        for variant, laid_out in layouts.load(schema_id).variants.items():
            infix = f"_{variant.replace('-', '_')}_" if laid_out.params else "_"
            yield schema_id, variant, laid_out.params, schema_id.replace("_", infix, 1)


@cache
def samples():
    """For each schema without parameters: its id, a file, and what the reference reads there."""
    found = []
    for schema_id, variant, params, own_id in variants():
        parser = getattr(import_module(f"profspec.generated.{schema_id}"), class_name(schema_id))
        given = {f".{name.replace('_', '')}" for name in params}
        for data in files_of(schema_id, variant):
            root = parser(*params.values(), KaitaiStream(io.BytesIO(data)))
            root._read()
            values = {path: value for path, value in leaves(root) if path not in given}
            found.append((own_id, data, values))
    assert {own_id for own_id, _, _ in found} > {file.stem for file in VARIANT_FILES}
    return found


def as_printed(expected, text, integer):
    """A value of the reference and the text of a `dump` program, in one form."""
    if isinstance(expected, bytes):
        return f"x{expected.hex()}", text
    if isinstance(expected, float):
        return repr(expected + 0), repr(float(text) + 0)
    return integer(int(expected)), integer({"true": 1, "false": 0}.get(text, text))


def assert_reads_every_sample(folder, *command, integer=int, is_lost=lambda *_: False, **options):
    requests = ""
    for index, (own_id, data, _) in enumerate(samples()):
        (folder / f"{index}.bin").write_bytes(data)
        requests += f"{class_name(own_id)} {index}.bin\n"
    dumps = call(*command, cwd=folder, input=requests, **options).lower().split("\n\n")[:-1]
    for (own_id, _, values), dump in zip(samples(), dumps, strict=True):
        printed = dict(line.split() for line in dump.splitlines())
        for path, value in values.items():
            if not is_lost(path, value):
                expected, actual = as_printed(value, printed[path], integer)
                assert expected == actual, (own_id, path)


def test_each_doc_ref_links_to_a_fixed_revision():
    fixed = r"https://\S*([0-9a-f]{40}|jdk-[\d.]+%2B|ghc-[\d.]+-release|VALGRIND_\d)\S* \S"
    references = [ref for each in SCHEMAS for ref in re.findall("doc-ref: (.*)", each.read_text())]
    assert references
    assert [reference for reference in references if not re.match(fixed, reference)] == []


@pytest.mark.live
def test_the_compiler_accepts_every_schema_for_the_languages_that_are_not_run(tmp_path):
    assert translate("csharp,graphviz,html,lua,nim,perl,php,ruby,rust", tmp_path, SCHEMAS) == set()


@pytest.mark.live
def test_construct_takes_only_schemas_without_parameters(tmp_path):
    refused = translate("construct", tmp_path, SCHEMAS + VARIANT_FILES)
    assert refused == {schema.stem for schema in SCHEMAS} - {"ghc_image", "cachegrind_packed"}


@pytest.mark.live
def test_cpp_passes_the_type_checks(tmp_path):
    assert translate("cpp_stl", tmp_path, SCHEMAS) == set()
    sources = "".join(f'#include "{schema.stem}.cpp"\n' for schema in SCHEMAS)
    call("g++", "-fsyntax-only", "-I", KIT / "cpp", "-xc++", "-", input=sources, cwd=tmp_path)


@pytest.mark.live
def test_python_reads_every_variant(tmp_path):
    assert translate("python", tmp_path, SCHEMAS + VARIANT_FILES) == set()
    parsers = {
        file.stem: runpy.run_path(file)[class_name(file.stem)] for file in tmp_path.glob("*.py")
    }
    for own_id, data, values in samples():
        read = dict(leaves(parsers[own_id].from_bytes(data)))
        # As text, since NaN differs from itself.
        assert repr({path: read[path] for path in values}) == repr(values), own_id


@pytest.mark.live
def test_javascript_reads_every_variant_to_the_precision_of_a_double(tmp_path):
    assert translate("javascript", tmp_path, SCHEMAS + VARIANT_FILES) == set()
    environment = os.environ | {"NODE_PATH": str(KSY / "node_modules")}
    # The runtime's readS8 is also off by 2^32 for some numbers below -2^31.
    assert_reads_every_sample(
        tmp_path,
        *("node", KIT / "dump.cjs"),
        integer=float,
        is_lost=lambda _, value: isinstance(value, int) and value < -(2**31),
        env=environment,
    )


@pytest.mark.live
def test_java_reads_every_variant(tmp_path):
    def is_outside_its_enum(path, value):
        return path.endswith(".type") and value not in range(-3, 2)

    assert translate("java", tmp_path, SCHEMAS + VARIANT_FILES) == set()
    call(
        "javac",
        "-J-XX:TieredStopAtLevel=1",
        "-d",
        tmp_path,
        *tmp_path.glob("*.java"),
        *KIT.glob("java/**/*.java"),
    )
    # Java has no unsigned long, and reads a number that its enum lacks as null.
    assert_reads_every_sample(
        tmp_path, "java", "Dump", integer=lambda n: int(n) % 2**64, is_lost=is_outside_its_enum
    )


@pytest.mark.live
def test_go_reads_every_variant_with_its_own_file_and_with_the_schema(tmp_path):
    assert translate("go", tmp_path, SCHEMAS + VARIANT_FILES) == set()
    for source in tmp_path.glob("*.go"):
        # The compiler's npm build cannot be given a package name.
        source.write_text(f"package main\n{source.read_text()}")
    constructors = ""
    for schema_id, _, params, own_id in variants():
        name, arguments = class_name(own_id), ", ".join(map(json.dumps, params.values()))
        for key, made in (
            (f"variant {name}", f"New{name}()"),
            (f"schema {name}", f"New{class_name(schema_id)}({arguments})"),
        ):
            constructors += f'classes["{key}"] = func() any {{ return {made} }}\n'
    (tmp_path / "classes.go").write_text(f"package main\nfunc init() {{\n{constructors}}}\n")
    shutil.copytree(KIT / "go", tmp_path, dirs_exist_ok=True)
    call("go", "build", "-gcflags=-N -l", "-o", "dump", cwd=tmp_path)
    assert_reads_every_sample(tmp_path, "./dump", "variant")
    assert_reads_every_sample(tmp_path, "./dump", "schema")
