"""Valid objects and files of profiles, for readers and for writers."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from casegen.builder import Cases
from casegen.cover import Point
from casegen.hotspot import documents
from casegen.hotspot.agreed import add_decoded
from casegen.hotspot.captured import rules_for
from casegen.hotspot.medleys import spelling, text
from casegen.hotspot.medleys.draw import Draw, until
from casegen.hotspot.medleys.profiles import ADDRESSES, Profiles
from casegen.hotspot.medleys.storing import Record, Storing, cells_of, object_of
from casegen.hotspot.model.headers import in_object, keys_of
from casegen.hotspot.model.jvms import JDKS, Jvm
from casegen.hotspot.model.lines import WRITERS
from casegen.hotspot.model.names import bytes_of, json_of, unescaped
from casegen.hotspot.model.whole import complete
from casegen.hotspot.points.listed import listed
from profspec.values.scalars import Json

_RELEASES = [(each, jdk) for each in JDKS for jdk in JDKS[each] if jdk not in (13, 14, 15, 19)]
"""Those that are left out are like the JDKs on both sides of them."""
_LONG = (128, 144, 264, 312, 320, 328, 336)
_HOSTS = list(product((8, 4), ("little", "big")))


class Object(NamedTuple):
    name: str
    jvm: Jvm
    header: bytes
    records: list[Record]
    names: Json
    document: Json


class Replay(NamedTuple):
    name: str
    rule: str
    jvm: Jvm
    profiles: list[text.Profile]

    def content(self) -> str:
        return "".join(f"{text.joined(profile.words)}\n" for profile in self.profiles)

    def document(self) -> Json:
        return document_of(self.jvm, self.profiles)


def points() -> Iterator[Point]:
    yield from (listed("HS-LAYOUT", each.name) for each in objects())
    yield from (listed(each.rule, each.name) for each in _replays())


def add(cases: Cases) -> None:
    for name, jvm, header, records, names, document in objects():
        decoded = cases.add(
            "decode",
            f"valid/{name}",
            "A drawn object, with garbage wherever a reader ignores it.",
            ["HS-LAYOUT", "HS-OBJECT", *rules_for(document)],
            object_of(records, jvm, header),
            input={"options": jvm.changes | {"names": names}},
            expected=document,
            points=[listed("HS-LAYOUT", name)],
        )
        cases.also_written(decoded, "HS-WRITE HS-WRITE-DISPLACEMENT")
    for each in _replays():
        rules = [each.rule, "HS-REPLAY-CELLS", "HS-REPLAY-ORIG", "HS-REPLAY-NAMES"]
        rules += ["HS-REPLAY-JHSDB"] if "jhsdb" in each.profiles[0].line.form else []
        add_replay(cases, each.name, rules, each.jvm, each.content(), each.document())


def add_replay(
    cases: Cases, name: str, rules: list[str], jvm: Jvm, content: str, document: Json
) -> None:
    """It reaches the point of its name, under the first rule."""
    fields = {"input": {"options": jvm.replay_options}, "points": [listed(rules[0], name)]}
    about = "A drawn replay file."
    add_decoded(cases, f"valid/{name}", about, rules, data_of(content), expected=document, **fields)


def data_of(content: str) -> str | bytes:
    decoded = json_of(content)
    return decoded if isinstance(decoded, str) else bytes_of(content)


def document_of(jvm: Jvm, profiles: Sequence[text.Profile], **keys: Json) -> Json:
    document = {"format": "hotspot-replay", "variant": jvm.variant, "layout": jvm.layout}
    document |= {"version": None, "jvmti_exports": {}} | keys
    document["methods"] = [text.method_of(profile, jvm) for profile in profiles]
    complete(document)
    return document


def drawn_names(draw: Draw, jvm: Jvm) -> Json:
    """The option `names`, with some addresses that no pointer has."""

    def name() -> str:
        return unescaped(draw.choice((spelling.any_name, spelling.any_method))(draw))

    addresses = [(each + low) % 256**jvm.cell for each in ADDRESSES for low in (0, 1)]
    chosen = draw.shuffled(addresses)[: draw.choice((0, 8, 12))]
    return {hex(address): json_of(until(name, spelling.is_spelt)) for address in chosen}


def name_pointers(records: Sequence[Record], jvm: Jvm, names: Json) -> None:
    for cell in cells_of(records, jvm):
        if cell.list_for_name:
            cell.of["name"] = names.get(cell.of["address"])


@cache
def objects() -> list[Object]:
    return [_object(variant, *host) for variant in JDKS for host in _HOSTS]


def _object(variant: str, cell_size: int, byte_order: str) -> Object:
    name = f"medley-object-{variant}-{cell_size}-{byte_order}"
    draw = Draw(name)
    jvm = draw.jvm(variant, cell_size=cell_size, byte_order=byte_order)
    body, names = Profiles(draw, jvm).areas(7), drawn_names(draw, jvm)
    header, records = draw.garbage(documents.VARIANTS[variant][3]), Storing(draw, jvm).areas(body)
    name_pointers(records, jvm, names)
    document = {"format": "hotspot-mdo", "variant": variant, "layout": jvm.layout}
    document |= body | keys_of(header, in_object(jvm), jvm)
    complete(document)
    return Object(name, jvm, header, records, names, document)


@cache
def _replays() -> list[Replay]:
    return [*lines(), *_long_origs(), *_short_origs(), *_names()]


def _replay(name: str, rule: str, jvm: Jvm, form: str, length: int, sizes: list[int]) -> Replay:
    """A line for each of `sizes`, with at most that many records."""
    draw = Draw(f"lines of {name}")
    bodies = [text.drawn_body(draw, jvm, form, most) for most in draw.shuffled(sizes)]
    return Replay(name, rule, jvm, [text.drawn(draw, jvm, form, length, body) for body in bodies])


@cache
def lines() -> list[Replay]:
    """Each form in each JDK that writes it, and each variant on each host."""
    made = []
    for (variant, jdk), form in product(_RELEASES, WRITERS):
        if jdk in WRITERS[form]:
            name = f"medley-{variant}-{jdk}-{form}"
            draw = Draw(name)
            length = draw.choice({"short": (0, 48, 80), "jhsdb": (128, 312)}.get(form, (128, 144)))
            made.append(_replay(name, "HS-REPLAY-FORM", draw.jvm(variant, jdk), form, length, [4]))
    for variant, (cell_size, byte_order) in product(JDKS, _HOSTS):
        name = f"medley-lines-{variant}-{cell_size}-{byte_order}"
        jvm = Draw(name).jvm(variant, cell_size=cell_size, byte_order=byte_order)
        form, length = ("old", 128) if jvm.jdk == 8 else ("short", 44)
        made.append(_replay(name, "HS-LAYOUT", jvm, form, length, [0, 1, 4]))
    return made


def _long_origs() -> Iterator[Replay]:
    for form, length, cell_size in product(("old", "long", "old-jhsdb", "jhsdb"), _LONG, (8, 4)):
        name = f"medley-orig-{form}-{length}-{cell_size}"
        draw = Draw(name)
        variant, jdk = draw.choice([each for each in _RELEASES if each[1] in WRITERS[form]])
        if form == "long" and draw.one_in(2):
            # No other JDK with this form can be asked of a writer.
            variant, jdk = "jdk11", 11
        jvm = draw.jvm(variant, jdk, cell_size=cell_size)
        sizes = [1] if form == "jhsdb" else [0, 0, 0, int("jhsdb" in form)]
        yield _replay(name, "HS-REPLAY-ORIG", jvm, form, length, sizes)
        if (length, cell_size) == (312, 8):
            other = {"nonprofiled_cells": 1 - jvm.layout["nonprofiled_cells"]}
            jvm = Jvm(variant, jdk, jvm.layout | other)
            yield _replay(f"{name}-other-build", "HS-REPLAY-ORIG", jvm, form, length, sizes)


def _short_origs() -> Iterator[Replay]:
    """The history just fits, or just does not."""
    for variant, jdk in _RELEASES:
        for is_jvmci, spare in product((False, True), (-1, 0)):
            if jdk in (11, 12, 16, 17, 21, 24, 25, 26, 27):
                fit = f"{'jvmci-' * is_jvmci}{'unfit' if spare else 'fit'}"
                name = f"medley-orig-{variant}-{jdk}-{fit}"
                jvm = Draw(name).jvm(variant, jdk)
                end = jvm.up(16 if jdk <= 16 else 12) + len(jvm.history_keys(is_jvmci))
                length = max(end, 72 * is_jvmci) + spare
                yield _replay(name, "HS-REPLAY-ORIG", jvm, "short", length, [0])


def _names() -> Iterator[Replay]:
    """Many lines with little in them but names."""
    for number, variant in enumerate([*JDKS, "jdk17", "jdk21", "jdk25"]):
        name = f"medley-names-{number}"
        draw = Draw(name)
        jvm = draw.jvm(variant, type_profile_width=2, method_profile_width=2)
        form, length = ("old", 128) if jvm.jdk == 8 else ("short", 0)
        profiles = []
        for at in range(6 if form == "old" else 24):
            body = text.empty_body()
            if form == "old" or at % 3 == 0:
                body["records"] = [Profiles(draw, jvm).record(5, 1, [])]
                body["arg_info"] = None if form == "old" else []
            profiles.append(text.drawn(draw, jvm, form, length, body))
        yield Replay(name, "HS-REPLAY-NAMES", jvm, profiles)
