"""What ccs_oracle.c prints, as the answer to `run-stacks`."""

from profspec.values.scalars import Json

COUNTERS = ("scc_count", "time_ticks", "mem_alloc", "inherited_alloc", "inherited_ticks")


def answer(script: str, printed: Json) -> Json:
    """Real ids depend on the libraries linked in, so each becomes its rank among the script's."""
    lines = [line.split() for line in script.splitlines()]
    labels = [words[1] for words in lines if words[:1] in (["cc"], ["caf"])]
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
