"""What the real compiler and runtime printed, as the answers of cases."""

from io import BytesIO
from typing import Any

from elftools.elf.elffile import ELFFile

from casegen.ghc.packing import document
from profspec.values.scalars import Json

COUNTERS = ("scc_count", "time_ticks", "mem_alloc", "inherited_alloc", "inherited_ticks")


def answer(script: str, printed: Json) -> Json:
    """Real ids depend on the libraries linked in, so each becomes its rank among the script's."""
    lines = map(bytes.split, script.encode().split(b"\n"))
    labels = [words[1].decode() for words in lines if words[:1] in ([b"cc"], [b"caf"])]
    centres = {label: str(number) for number, label in enumerate([*labels, "MAIN"], 1)}
    real = sorted(stack["ccsID"] for stack in printed["before_report"])
    ids = {number: str(rank) for rank, number in enumerate(real)}

    def stacks(key: str) -> Json:
        return [
            live_stack({"selected": 1} | each, centres[each["cc"]], ids) for each in printed[key]
        ]

    return {
        "current": [ids[number] for number in printed["current_after_each_op"]],
        "before_report": stacks("before_report"),
        "after_report": stacks("after_report"),
    }


def live_stack(printed: Json, centre: str, ids: dict[int, str]) -> Json:
    """A stack as the oracle and probe.c print it, as a document holds it."""
    return {
        "id": ids[printed["ccsID"]],
        "cost_centre": centre,
        "parent": ids.get(printed["prevStack"]),
        "root": ids[printed["root"]],
        "depth": printed["depth"],
        **{key: str(printed[key]) for key in ("selected", *COUNTERS)},
        "index_table": [
            {"stack": ids[number], "is_back_edge": is_back_edge}
            for _, number, is_back_edge in printed["indexTable"]
        ],
    }


def flat_report(report: Json) -> Json:
    """A -pj file, as the answer to `json-report` and `recover`."""
    nodes, waiting = [], [(0, report["profile"])]
    while waiting:
        depth, node = waiting.pop()
        costs = {key: str(node[key]) for key in ("id", "entries", "alloc", "ticks")}
        nodes.append({"depth": depth, **costs})
        waiting += [(depth + 1, child) for child in reversed(node["children"])]
    return {
        "total_ticks": str(report["total_ticks"]),
        "total_alloc": str(report["total_alloc"]),
        "cost_centres": [each | {"id": str(each["id"])} for each in report["cost_centres"]],
        "nodes": nodes,
    }


def object_document(said: Json, data: bytes) -> Json:
    """The records of -ddump-cmm. pyelftools gives the closures' order, and each one's `info`."""
    keys = ("symbol", "label", "module", "srcloc", "is_caf")
    stacks = {each["symbol"]: each["ccs"] for each in said["static_closures"]}
    if "Main_main_closure" in stacks:
        # The wrapper of `main` has the stack of `main`.
        stacks["ZCMain_main_closure"] = stacks["Main_main_closure"]
    elf: Any = ELFFile(BytesIO(data))
    symbols = list(elf.get_section_by_name(".symtab").iter_symbols())
    closures = sorted((each for each in symbols if each.name in stacks), key=_place)
    infos = _first_words(elf, symbols, {_place(each) for each in closures})
    return document(
        "ghc-object",
        said["arch"],
        cost_centres=[{key: each[key] for key in keys} for each in said["cost_centres"]],
        stacks=[{"symbol": x["symbol"], "cost_centre": x["cc"]} for x in said["singleton_stacks"]],
        static_closures=[
            {"symbol": x.name, "info": infos[_place(x)], "ccs": stacks[x.name]} for x in closures
        ],
    )


def _place(symbol: Any) -> tuple[Any, int]:
    return symbol["st_shndx"], symbol["st_value"]


def _first_words(elf: Any, symbols: list[Any], places: set[tuple[int, int]]) -> Json:
    """The symbol that the pointer at each place leads to."""
    found, sections = {}, {section for section, _ in places}
    named = [x for x in symbols if x.name.isidentifier()]
    named.sort(key=lambda x: (x["st_info"]["bind"] == "STB_LOCAL", x.name), reverse=True)
    names = {_place(x): x.name for x in named}
    for table in elf.iter_sections("SHT_RELA" if elf.elfclass == 64 else "SHT_REL"):
        section = table["sh_info"]
        for row in table.iter_relocations() if section in sections else ():
            if (section, at := row["r_offset"]) in places:
                symbol = symbols[row["r_info_sym"]]
                stored = int.from_bytes(elf.get_section(section).data()[at : at + 4], "little")
                to, offset = _place(symbol)
                offset += row["r_addend"] if row.is_RELA() else stored
                found[section, at] = symbol.name if to == "SHN_UNDEF" else names.get((to, offset))
    return found
