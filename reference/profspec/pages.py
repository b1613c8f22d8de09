"""Filling an HTML template, so that text from a file or an adapter stays text."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from profspec.terminal import printable


def render(package: str, template: str, **values: object) -> str:
    """`template` is a file in the package's folder. The filter `printable` shows control codes."""
    environment = Environment(
        loader=PackageLoader(package, ""),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["printable"] = lambda value: printable(str(value))
    return environment.get_template(template).render(values)
