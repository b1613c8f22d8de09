"""The Sphinx extension that publishes spec/ inside this site. Nothing in it names a format.

Pages under spec/ get the document names `spec/…`. Link to them by their real relative paths.

`{rule} ID`
    States a rule, in the exact form that `profspec.rules` parses. It is shown with an anchor, its
    level, its evidence, what backs it from outside and the conformance cases that cite it. Keep its
    text free of roles and links, as terminals quote it too. Its evidence may hold Markdown links:
    `[text](URL)`, or `[label]` with a line `[label]: URL` at the foot of the same page. An
    undefined label is a warning.
{rule}`ID`
    The role that links to a rule. An unknown id is a warning. Through intersphinx, another site
    writes {spec:rule}`ID`.
`{rule-index}`
    A table of all rules, page by page.
`{implementations}`
    The real implementations' totals and findings, then its own content, then their matrix.
`{outside-evidence}`
    The captured cases and live comparisons behind each rule, with totals by area.
`{layout} SCHEMA_ID TYPE`
    The offset table and byte diagram of a type in ksy/, once for each distinct layout. The
    type's `doc-ref`, or else the schema's, is a link if it has the form `URL text`.
`{failure} ADAPTER CASE`
    What the runner prints for a case when the Python adapter's `:old:` text is replaced by `:new:`.
`{enum} SCHEMA_ID NAME`
    The numbers and names of an enum in ksy/.
`{example} OPERATION [FORMAT [VARIANT]]`
    One request of the adapter protocol and its answer, which reference/tests/test_spec_examples.py
    runs. Write it in a `:::` fence. It holds any prose, and fenced blocks in this order:

    - `hex` or `text`, the input's `data`. A `hex` line is `OFFSET: BYTES  # comment`.
    - `json`, the input's other keys.
    - `json`, the whole answer. For `encode`, the document that the written bytes mean.

    With `:rejected: RULE` there is no answer. `:capture: FILE` says that the data is that file of
    the conformance suite, which the test checks too.
"""

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from . import (
    case_pages,
    domain,
    evidence,
    examples,
    failure,
    inline_code,
    layouts,
    matrix,
    mount,
    rules,
)


def setup(app: Sphinx) -> ExtensionMetadata:
    app.connect("builder-inited", mount.mount_spec)
    app.connect("build-finished", case_pages.write_case_pages)
    inline_code.keep_spaces(app)
    app.add_domain(domain.SpecDomain)
    app.add_directive("failure", failure.FailureDirective)
    app.add_directive("rule", rules.RuleDirective)
    app.add_directive("rule-index", rules.RuleIndexDirective)
    app.add_directive("implementations", matrix.ImplementationsDirective)
    app.add_directive("outside-evidence", evidence.EvidenceDirective)
    app.add_directive("layout", layouts.LayoutDirective)
    app.add_directive("enum", layouts.EnumDirective)
    app.add_directive("example", examples.ExampleDirective)
    return {"parallel_read_safe": True}
