"""Make spec/, which lies beside the source folder, part of the project without a link or a copy.

`Project` and the three methods overridden here are part of Sphinx's documented extension API.
"""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.project import Project

FOLDER = "spec"


class ProjectWithSpec(Project):
    """A project in which the document `spec/NAME` is the file `../spec/NAME.md`."""

    def discover(
        self, exclude_paths: Iterable[str] = (), include_paths: Iterable[str] = ("**",)
    ) -> set[str]:
        super().discover(exclude_paths, include_paths)
        pages = (self.srcdir.parent / FOLDER).rglob("*.md")
        self.docnames.update(filter(None, map(self.path2doc, pages)))
        return self.docnames

    def path2doc(self, filename: str | os.PathLike[str]) -> str | None:
        path = Path(self.srcdir, filename).resolve()
        if path.suffix == ".md" and path.is_relative_to(self.srcdir.parent / FOLDER):
            return path.relative_to(self.srcdir.parent).with_suffix("").as_posix()
        return super().path2doc(filename)

    def doc2path(self, docname: str, absolute: bool) -> Any:
        if docname.startswith(f"{FOLDER}/"):
            path = super().doc2path(f"../{docname}", absolute).with_suffix(".md")
            return path.resolve() if absolute else path
        return super().doc2path(docname, absolute)


def mount_spec(app: Sphinx) -> None:
    app.project = app.env.project = ProjectWithSpec(app.srcdir, app.config.source_suffix)
