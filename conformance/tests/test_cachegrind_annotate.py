"""The cases of `cachegrind.out` files agree with what real `cg_annotate` makes of them."""

import json
from collections import Counter

import pytest

from casegen.cachegrind import annotate

ANSWERS = json.loads(annotate.ANSWERS.read_bytes())
REFUSALS = json.loads(annotate.REFUSALS.read_bytes())
# Where the specification decides otherwise than 3.27.1, and says so.
ONLY_WE_READ = {"bom", "command-of-two-lines", "dot", "latin-1"}
ONLY_WE_REFUSE = {
    *("65-events", "after-summary", "count-2-64", "event-not-ascii", "event-twice"),
    *("line-2-32", "no-break-space", "no-file", "not-a-count", "sum-2-64"),
}
# The first three rows of the table "Where cg_annotate reads less", in spec/cachegrind/output.md.
NEITHER_VERSION_READS = {
    "command-of-two-lines",
    "the-command-goes-on-with-an-empty-first-line-cr-and-crlf",
    "the-command-goes-on-with-keywords",
    "the-command-goes-on-with-lines-like-the-events-line",
    "the-command-goes-on-with-white-space-a-comment-and-a-blank-line",
    "descriptions-keep-their-order-and-repeats",
    "each-keyword-is-followed-by-itself",
    "no-blank-follows-a-keyword",
    "a-byte-order-mark-comes-before-a-comment",
    "comments-and-blank-lines-are-everywhere",
}


def in_the_form_of_an_answer(case):
    if case.stored.rejected:
        return "refused"
    document, counts = case.expected(), Counter()
    for line in document["lines"]:
        counts[f"{line['file']}:{line['function']}"] += int(line["counts"][document["events"][0]])
    return {name: str(count) for name, count in counts.items() if count}


def test_the_cases_differ_from_the_current_cg_annotate_only_where_that_was_decided():
    ours = {name: in_the_form_of_an_answer(case) for name, case in annotate.output_files().items()}
    theirs = ANSWERS["3.27.1"]
    assert ours.keys() == theirs.keys()
    differing = {name for name in ours if ours[name] != theirs[name]}
    assert differing == ONLY_WE_READ | {f"invalid/{name}" for name in ONLY_WE_REFUSE}


def test_some_cg_annotate_reads_each_valid_file_unless_that_was_decided():
    assert set(REFUSALS["3.19.0"]) & set(REFUSALS["3.27.1"]) == NEITHER_VERSION_READS


@pytest.mark.live
@pytest.mark.confirms("CG-OUT-TOTALS", "CG-OUT-BODY", "CG-OUT-LOSS", "CG-OUT-WRITE")
def test_the_installed_cg_annotate_gives_the_answers_that_were_kept():
    major, minor = map(int, annotate.installed_version().split(".")[:2])
    # It was rewritten for 3.21.
    version = "3.19.0" if (major, minor) < (3, 21) else "3.27.1"
    assert annotate.ask_about_all() == ANSWERS[version]
    assert annotate.refusals() == REFUSALS[version]
