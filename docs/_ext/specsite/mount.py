"""Make spec/, which lies beside the source folder, part of the project without a link or a copy."""

import os
from collections.abc import Iterable
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.project import Project
from sphinx.util._pathlib import _StrPath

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

    def doc2path(self, docname: str, absolute: bool) -> _StrPath:
        if docname.startswith(f"{FOLDER}/"):
            return _StrPath(self.srcdir.parent if absolute else "..", f"{docname}.md")
        return super().doc2path(docname, absolute)


def mount_spec(app: Sphinx) -> None:
    app.project = app.env.project = ProjectWithSpec(app.srcdir, app.config.source_suffix)
