"""Sphinx configuration. `tox -e docs` builds the site into build/site."""

import sys
from importlib import metadata
from pathlib import Path

# The extensions, and casegen/ for the cover points.
_DOCS = Path(__file__).parent
sys.path[:0] = [str(_DOCS / "_ext"), str(_DOCS.parent / "conformance")]

project = "profspec"
release = metadata.version("profspec")

extensions = ["myst_parser", "sphinx.ext.autodoc", "codepages", "specsite"]
autodoc_member_order = "bysource"
primary_domain = "spec"
default_role = "literal"
myst_enable_extensions = ["colon_fence"]
myst_heading_anchors = 3
# Rule texts are also quoted in terminals, and must read the same here.
smartquotes = False

html_theme = "furo"
html_title = "profspec"
html_static_path = ["_static"]
html_css_files = ["specsite.css"]
html_search_scorer = str(Path(__file__).with_name("_ext") / "specsite" / "search_scorer.js")
html_show_copyright = False
html_copy_source = False
