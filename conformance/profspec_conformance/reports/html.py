"""A report as one page that needs no other file, and runs no script."""

import html
import re
from collections.abc import Iterator

from profspec.terminal import printable
from profspec_conformance.reports import wording
from profspec_conformance.reports.report import Report
from profspec_conformance.reports.wording import COLUMNS, Group, cases_text
from profspec_conformance.results import Status

_STYLE = """
:root { color-scheme: light dark; --line: #8884; --dim: light-dark(#59636e, #9aa4af);
  --passed: light-dark(#1a7f37, #4ac26b); --failed: light-dark(#cf222e, #ff7b72);
  --known: light-dark(#9a6700, #d4a72c); }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 68rem; margin: 2rem auto; padding: 0 1rem; }
h1, dd, summary, li, p { overflow-wrap: anywhere; }
h2 { border-bottom: 1px solid var(--line); margin-top: 2rem; }
h3 { margin-bottom: 0; } h3 + p { margin-top: .2rem; }
dl { display: grid; grid-template-columns: max-content 1fr; gap: .1rem 1rem; }
dt, small, .unclaimed, .zero { color: var(--dim); } dd { margin: 0; }
.passed { color: var(--passed); } .failed { color: var(--failed); }
.known, .unfinished { color: var(--known); }
.bar { display: flex; height: .6rem; border-radius: .3rem; overflow: hidden; }
.bar span { background: currentColor; } .bar .unclaimed { color: var(--line); }
pre, code, summary { font: 13px/1.45 ui-monospace, monospace; }
summary { cursor: pointer; padding: .15rem 0; }
pre { background: #8881; padding: .7rem; margin: .3rem 0; overflow-x: auto; border-radius: .3rem; }
mark { background: #fd04; color: inherit; }
.scroll { overflow-x: auto; } table { border-collapse: collapse; width: 100%; }
th, td { border-bottom: 1px solid var(--line); padding: .3rem .5rem; vertical-align: top; }
th { text-align: left; white-space: nowrap; } .number { text-align: right; }
"""
_STATES = ("passed", "failed", "known", "unclaimed", "unfinished")
_MARKED = re.compile(r"(  input|  output)? +> ")


def to_html(report: Report) -> str:
    return "\n".join(_page(report)) + "\n"


def _page(report: Report) -> Iterator[str]:
    name, verdict = _text(wording.adapter_name(report)), wording.verdict(report)
    yield '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">'
    policy = "default-src 'none'; style-src 'unsafe-inline'"
    yield f'<meta http-equiv="Content-Security-Policy" content="{policy}">'
    yield '<meta name="viewport" content="width=device-width, initial-scale=1">'
    yield f"<title>{verdict}: {name}</title>\n<style>{_STYLE}</style>"
    yield f'<h1><span class="{verdict.lower()}">{verdict}</span> {name}</h1>\n<div class="bar">'
    for state, count in zip(_STATES, wording.numbers(report.counts), strict=True):
        yield f'<span class="{state}" style="flex: {count}" title="{count} {state}"></span>'
    yield "</div>\n<dl>"
    for label, text in wording.facts(report):
        yield f"<dt>{label}</dt><dd>{_text(text)}</dd>"
    for problem in report.problems:
        yield f'<dt class="failed">problem</dt><dd>{_text(problem)}</dd>'
    yield '</dl>\n<p><a href="#rules">Cases by rule</a></p>'
    groups = wording.groups(report)
    if groups:
        yield "<h2>Failures, by likeliest rule</h2>"
    for group in groups:
        yield from _group(group)
    if known := [case for case in report.cases if case.status is Status.KNOWN]:
        yield "<h2>Known failures</h2>\n<ul>"
        yield from (f"<li><code>{_text(c.name)}</code>: {_text(c.reason)}</li>" for c in known)
        yield "</ul>"
    yield from _rule_table(report, {group.title for group in groups})
    yield "</html>"


def _group(group: Group) -> Iterator[str]:
    title, count = _text(group.title), cases_text(len(group.cases))
    yield f'<h3 id="{title.replace(" ", "-")}">{title} <small>{count}</small></h3>'
    yield f"<p>{_prose(group.text)}</p>"
    for index, case in enumerate(group.cases):
        lines = "\n".join(
            f"<mark>{_text(line)}</mark>" if _MARKED.match(line) else _text(line)
            for line in wording.details(case)
        )
        summary = f"<summary>{_text(wording.headline(case))}</summary>"
        yield f"<details{' open' * (index == 0)}>{summary}<pre>{lines}</pre></details>"


def _rule_table(report: Report, linked: set[str]) -> Iterator[str]:
    heads = "".join(f'<th class="number">{column}</th>' for column in COLUMNS)
    yield '<h2 id="rules">Cases by rule</h2>\n<div class="scroll"><table>'
    yield f"<tr><th>Rule</th>{heads}<th>Text</th></tr>"
    for name, rule in report.rules.items():
        label = f'<a href="#{_text(name)}">{_text(name)}</a>' if name in linked else _text(name)
        cells = "".join(
            f'<td class="number {state if count else "zero"}">{count}</td>'
            for state, count in zip(_STATES, wording.numbers(rule.counts), strict=True)
        )
        head = f'<th class="{wording.rule_state(rule.counts)}">{label}</th>'
        yield f"<tr>{head}{cells}<td>{_prose(rule.text)}</td></tr>"
    yield "</table></div>"


def _text(text: str) -> str:
    return html.escape(printable(text))


def _prose(rule_text: str) -> str:
    return re.sub(r"(?:\{\w+\})?`([^`]+)`", r"<code>\1</code>", _text(rule_text))
