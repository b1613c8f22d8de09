"""A report as JUnit XML, in the dialect that Jenkins, GitLab and GitHub's actions read."""

from collections import defaultdict
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from profspec.views.terminal import printable
from profspec_conformance.reports import wording
from profspec_conformance.reports.groups import failure_of
from profspec_conformance.reports.report import CaseReport, Report
from profspec_conformance.results import Status


def to_junit(report: Report) -> str:
    """A suite for each area, after one for the run, whose properties hold the totals by rule."""
    root = Element("testsuites", name=f"profspec: {wording.adapter_name(report)}")
    _add_run(_child(root, "testsuite", name="profspec"), report)
    areas: dict[str, list[CaseReport]] = defaultdict(list)
    for case in report.cases:
        areas[case.name.partition("/")[0]].append(case)
    for area, cases in areas.items():
        suite = _child(root, "testsuite", name=area)
        for case in cases:
            _add_case(suite, case)
    for element in (root, *root):
        tests = list(element.iter("testcase"))
        element.set("tests", str(len(tests)))
        element.set("failures", str(len(list(element.iter("failure")))))
        element.set("errors", "0")
        element.set("time", f"{sum(float(test.attrib['time']) for test in tests):.3f}")
    for suite in root:
        suite.set("skipped", str(len(list(suite.iter("skipped")))))
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, "unicode")}\n'


def _add_run(suite: Element, report: Report) -> None:
    properties = _child(suite, "properties")
    claims = wording.claim_lines(report)
    for name, value in {
        **dict(wording.totals(report)),
        "adapter": wording.adapter_name(report),
        "claims": " ".join(f"{claim}." for claim, _ in claims),
        **{f"claim.{n}": " - ".join(each) for n, each in enumerate(claims, 1)},
        **{f"rule.{id}": wording.counts_text(rule.counts) for id, rule in report.rules.items()},
    }.items():
        _child(properties, "property", name=name, value=value)
    # A CI server counts only test cases, so the run's other problems are reported as one more.
    if report.problems:
        test = _child(suite, "testcase", classname="profspec", name="the run", time="0")
        failure = _child(test, "failure", type="problem", message=report.problems[0])
        failure.text = "\n".join(map(printable, report.problems))


def _add_case(suite: Element, case: CaseReport) -> None:
    group = ".".join(case.name.split("/")[:2])
    test = _child(suite, "testcase", classname=group, name=case.name, time=f"{case.seconds:.3f}")
    if case.status is Status.FAILED:
        found = failure_of(case)
        message = wording.headline(case) + "".join(f" [{rule}]" for rule in found.suspects[:1])
        failure = _child(test, "failure", type=found.fault, message=message)
        failure.text = "\n".join(wording.details(case))
    elif case.status is not Status.PASSED:
        _child(test, "skipped", message=": ".join(filter(None, [case.status, case.reason])))


def _child(parent: Element, tag: str, **attributes: str) -> Element:
    # XML 1.0 forbids most control characters, even escaped. `printable` leaves none.
    return SubElement(parent, tag, {key: printable(str(text)) for key, text in attributes.items()})
