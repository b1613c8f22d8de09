"""Filling an HTML template, so that text from a file or an adapter stays text."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from profspec.views.terminal import printable


def render(package: str, template: str, **values: object) -> str:
    """`template` is a file in the package's folder."""
    environment = Environment(
        loader=PackageLoader(package, ""),
        autoescape=True,
        # Exactly str: a macro's result is Markup, whose line ends are the template's own.
        finalize=lambda value: printable(value) if type(value) is str else value,
        keep_trailing_newline=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template(template).render(values)
