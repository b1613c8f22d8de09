"""Whether a Lackey log is one whole run. In the tables, `@` stands for the records."""

from collections.abc import Iterator

from casegen.cachegrind.common import Access, spelt
from casegen.cachegrind.points.meaning import read, refused, written
from casegen.cachegrind.points.probe import POSITIONS, Probe, placed
from casegen.cachegrind.points.traces import NAMES, sample

_BANNER = "==7== Lackey, an example Valgrind tool\n"
_COUNT = "==7==   guest instrs:  "
_LOAD = " L 00001000,4"
_LARGE_COUNTS = {f"2^{bits}": 2**bits for bits in (31, 32, 63, 64)} | {"10^26": 10**26}
# The records hold two fetches.
_ONE_RUN = {
    "the count equals the fetches": f"{_BANNER}@==7== \n{_COUNT}2\n",
    "the count has commas anywhere": f"@{_COUNT}0,0,,2,\n",
    "the count has seven groups": f"@{_COUNT}000,000,000,000,000,000,002\n",
    "the count is 1,000": f"@{_COUNT}1,000\n",
    "the count has a zero first": f"@{_COUNT}08\n",
    **{f"the count is {name}": f"@{_COUNT}{count}\n" for name, count in _LARGE_COUNTS.items()},
    "there are two counts": f"@{_COUNT}3\n{_COUNT}2\n",
    "a superblock line follows the count": f"@{_COUNT}2\nSB 00001000\n",
    "a count of 28 digits is none": f"{_COUNT}{'0' * 28}\n@",
    "a count of 28 digits and commas is none": f"{_COUNT}{'0,' * 14}\n@",
    "a count with no digit first is none": f"{_COUNT},0\n{_COUNT}\n{_COUNT}-1\n{_COUNT}+1\n@",
    "a count with no space is none": "==7== guest instrs:0\n==7== guest instrs:\t0\n@",
    "a count among other text is none": f"{_COUNT}0 a\n{_COUNT}0.0\n==7== a guest instrs: 0\n@",
    "another statistic is no count": "@==7== IRStmts: 0\n==7== guest instrs : SB entered = 0\n",
    "a count beside VT or FF is none": f"{_COUNT}0\f\n{_COUNT}0\v\n==7== \fguest instrs: 0\n@",
    "a warning is no count": "--7-- guest instrs: 0\n@",
    "a count with no line end is none": f"@{_COUNT}1",
    "records follow an empty message": "==7== \n@",
    "two banners come before the records": f"{_BANNER}SB 00001000\n{_BANNER}@",
    "near banners follow the records": "@==7== Lackey is\n==7== Lackey,a\n==7== a Lackey, b\n",
    "a banner after VT or FF is none": "@==7== \vLackey, a\n==7== \fLackey, a\n",
    "a warning is no banner": "@--7-- Lackey, a\n",
    "a banner with no line end is none": f"@{_BANNER[:-1]}",
    "warnings have other pids": "--8-- a\n==7== a\n@--9-- a\n==7== a\n",
    "a message with no line end has another pid": "==7== a\n@==8== a",
    "stamps differ and the pid does not": "==0:1 7== a\n@==2 7== a\n==7== a\n",
}
_TWO_RUNS = {
    **{
        f"the {position} of three pids differs": "=={}== a\n@=={}== a\n=={}== a\n".format(
            *placed(position, 8, [7, 7])
        )
        for position in POSITIONS
    },
    **{
        f"the pids are {first} and {second}": f"=={first}== a\n@=={second}== a\n"
        for first, second in (
            *((7, 7 + 2**bits) for bits in (16, 32, 64)),
            *((2**53, 2**53 + 1), (2**64 + 1, 2**64 + 2), (7, 71), (71, 7), (0, 7)),
            *(("07", 7), (7, "07"), (7, 0), (8, 7), (17, 7), (7, 17), (0, "00")),
            *((1001, 2001), (1001, 1101), (1001, 1010), (4194304, 4195304)),
        )
    },
    "pids differ before any record": "==7== a\n==8== a\n@",
    "pids differ under one stamp": "==1 7== a\n@==1 8== a\n",
    "an empty message has another pid": "==7== a\n@==8==\n",
    "the pid differs after the count": f"@{_COUNT}2\n==8== a\n",
    "the only banner follows the records": f"@{_BANNER}",
    "a banner follows only a load": f"{_BANNER}{_LOAD}\n{_BANNER}@",
    "a banner follows the count": f"{_BANNER}@{_COUNT}2\n{_BANNER}",
    "a stamped banner follows the records": "@==0:1 7== Lackey, a\n",
    "an indented banner follows the records": "@==7==  \tLackey, a\n",
    "the count comes before every record": f"{_COUNT}9\n@",
    **{
        f"{name} follows a high count": f"@{_COUNT}9\n{spelt('lackey', [Access(kind, 0x1000)])}"
        for kind, name in NAMES.items()
    },
    "a glued record follows the count": f"@{_COUNT}9\na{_LOAD}\n",
    "a record comes between two counts": f"@{_COUNT}9\n{_LOAD}\n{_COUNT}9\n",
    "a record and an empty message follow the count": f"@{_COUNT}9\n{_LOAD}\n==7== \n",
    "a record with no line end follows the count": f"@{_COUNT}9\n{_LOAD}",
    "a record follows a count of 27 digits": f"@{_COUNT}{'9' * 27}\n{_LOAD}\n",
    "the count is one too low": f"@{_COUNT}1\n",
    "the count is 0": f"@{_COUNT}0\n",
    "a low count has commas": f"@{_COUNT}0,0,,1,\n",
    "a low count has 27 digits": f"@{_COUNT}{1:027}\n",
    "a low count has 25 commas": f"@{_COUNT}0{',' * 25}1\n",
    "a high count has many commas": f"@{_COUNT}{10**20:,}\n{_LOAD}\n",
    "a low count has one space": "@==7== guest instrs: 1\n",
    "a low count has blanks around it": "@==7== \t guest instrs: 1 \t\n",
    "a low count is stamped": "@==0:1 7== guest instrs: 1\n",
    "a low count ends in CRLF": f"@{_COUNT}1\r\n",
    "a low count ends the log in CR": f"@{_COUNT}1\r",
    "another pid ends the log in CR": "==7== a\n@==8== a\r",
    "a glued fetch is one too many": f"{_BANNER}@aI  00001000,4\n{_COUNT}2\n",
    **{
        f"the {position} of three counts is low": "@"
        + "".join(f"{_COUNT}{count}\n" for count in placed(position, 1, [2, 2]))
        for position in POSITIONS
    },
}
_ENDS = {
    "the count": f"{_COUNT}2\n",
    "an empty message": "==7== \n",
    "an empty message with no space": "==7==\n",
    "a message of blanks": "==7==  \t\n",
    "a stamped empty message": "==0:1 7==\n",
    "an empty message and more lines": "==7== \n==7== a\n--7-- a\nSB 0\noutput\n",
}
_WHOLE = {
    "the last line is a message": f"{_BANNER}@==7== a{_LOAD}",
    "the last line is a warning": f"{_BANNER}@--7-- a{_LOAD}",
    "the last line is a message with no text": f"{_BANNER}@==7==",
}
_CUT = {
    "a whole record": f"{_BANNER}@{_LOAD}",
    "a whole fetch": f"{_BANNER}@I  00001000,4",
    "the first record": f"{_BANNER}{_LOAD}",
    "the first record, below an empty message": f"{_BANNER}==7== \n{_LOAD}",
    "a glued record": f"{_BANNER}@a{_LOAD}",
    "output": f"{_BANNER}@output",
    "a superblock line": f"{_BANNER}@SB 00001000",
    "a tab": f"{_BANNER}@\t",
    "a message's pid": f"{_BANNER}@==7",
    "a message's closing marks": f"{_BANNER}@==7=",
    "a warning's opening marks": f"{_BANNER}@--",
    "a record, and its only message is a warning": f"--7-- a\n@{_LOAD}",
    "output after a message with text": f"{_BANNER}@==7== a\noutput",
    "output after messages of VT and of FF": f"{_BANNER}@==7== \v\n==7== \f\noutput",
    "output after an empty warning": f"{_BANNER}@--7-- \noutput",
    "output after a warning's count": f"{_BANNER}@--7-- guest instrs: 2\noutput",
    "output after a count of 28 digits": f"{_BANNER}@{_COUNT}{2:028}\noutput",
    "output, and a load follows its empty message": f"@==7== \n{_LOAD}\noutput",
    "output, and a fetch follows its empty message": "@==7== \nI  00001000,4\noutput",
    "output, and a glued record follows its empty message": f"@==7== \na{_LOAD}\noutput",
}


def probes() -> Iterator[Probe]:
    accesses = sample("lackey")
    records = spelt("lackey", accesses)

    def valid(rule: str, clause: str, log: str, *parts: str) -> list[Probe]:
        return read("lackey", rule, clause, log.replace("@", records), accesses, *parts)

    rule = "CG-LACKEY-PROCESS"
    runs = [valid(rule, clause, log) for clause, log in _ONE_RUN.items()]
    yield from (probe for pair in runs for probe in pair)
    yield from valid(rule, "output follows the count", f"@{_COUNT}2\noutput\n", "program-output")
    clause, loads = "a count of 0 follows only loads", [Access("L", 0x1000)] * 2
    yield from read("lackey", rule, clause, f"{spelt('lackey', loads)}{_COUNT}0\n", loads)
    yield written("lackey", "two equal loads", loads)
    for clause, log in _TWO_RUNS.items():
        yield from refused(runs[0], rule, clause, log.replace("@", records))

    rule = "CG-LACKEY-CUT"
    for clause, log in _WHOLE.items():
        yield from valid(rule, clause, log)
    for clause, end in _ENDS.items():
        log = f"{_BANNER}@{end}output"
        yield from valid(rule, f"output with no line end follows {clause}", log, "program-output")
    *first, last = records.splitlines(keepends=True)
    for clause, log in (
        ("the last record ends in CR", _BANNER + records[:-1] + "\r"),
        ("a record with no line end follows an end", f"{''.join(first)}==7== \n{last[:-1]}"),
        ("a blank follows an end in CRLF", "@==7==\r\n "),
    ):
        yield from valid(rule, clause, log, "typed")
    for clause, log in _CUT.items():
        yield from refused(runs[0], rule, f"the log stops in {clause}", log.replace("@", records))
