"""Offset tables, byte diagrams and enums, from the layout tables of ksy/."""

from collections.abc import Iterator
from html import escape

from docutils import nodes
from msgspec.structs import replace
from sphinx.util.docutils import SphinxDirective

from profspec.schema import layouts
from profspec.schema.layouts import Description, Field, Layout, Schema

from .links import doc_ref
from .markup import Cell, folded, html, paragraph, prose, table

ROW = 16
"""Bytes in a row of a diagram."""


class _SchemaDirective(SphinxDirective):
    required_arguments = 2

    def schema(self) -> Schema:
        # The schema can change while this page does not.
        self.env.note_reread()
        try:
            return layouts.load(self.arguments[0])
        except FileNotFoundError:
            raise self.error(f"there is no compiled schema {self.arguments[0]}") from None


class EnumDirective(_SchemaDirective):
    def run(self) -> list[nodes.Node]:
        schema_id, name = self.arguments
        members = self.schema().enums.get(name)
        if members is None:
            raise self.error(f"{schema_id} has no enum {name}")
        ordered = sorted(members, key=members.__getitem__)
        rows = [(str(members[member]), f"`{member}`") for member in ordered]
        return [table(("Number", "Name"), rows, "enum")]


class LayoutDirective(_SchemaDirective):
    def run(self) -> list[nodes.Node]:
        schema_id, name = self.arguments
        schema = self.schema()
        distinct = _distinct_layouts(schema, name)
        if not distinct:
            raise self.error(f"{schema_id} has no type {name}")
        description = schema.descriptions.get(name, Description())
        upstream = f" (upstream: `{description.orig_id}`)" if description.orig_id else ""
        title = prose(f"`{name}`{upstream}. {description.doc or ''} {_origin(description)}")
        sources = _sources(description) or _sources(schema.descriptions[schema_id])
        block = nodes.container("", paragraph(*title, *sources), classes=["layout"])
        for index, (layout, variants) in enumerate(distinct):
            who = "Every variant" if len(variants) == len(schema.variants) else ", ".join(variants)
            size = f"{layout.size} bytes{' with the header' if description.body_of else ''}"
            size += "" if layout.is_whole else ", then more"
            parts = html(_diagram(layout)), _offset_table(layout, description)
            block += folded(f"{who}: {size}", *parts, is_open=index == 0)
        return [block]


def _origin(description: Description) -> str:
    """Where offset 0 is, if a reader could doubt it."""
    if description.body_of:
        return f"Offsets count from the start of the `{description.body_of}`."
    if description.piece_of:
        return f"Offsets count from the start of this piece, not of its `{description.piece_of}`."
    return ""


def _sources(description: Description) -> list[nodes.Node]:
    pieces = [each for ref in description.doc_refs for each in (nodes.Text("; "), doc_ref(ref))]
    if not pieces:
        return []
    return [nodes.inline("", " Source: ", *pieces[1:], classes=["aside"])]


def _distinct_layouts(schema: Schema, name: str) -> list[tuple[Layout, list[str]]]:
    """Each way in which a type is laid out, with the variants that lay it out so."""
    groups: dict[object, tuple[Layout, list[str]]] = {}
    for variant, tables in schema.variants.items():
        if layout := tables.types.get(name):
            if record := schema.descriptions[name].body_of:
                layout = _after_header(layout, record, tables.types[record].size)
            shape = tuple((key, f.offset, f.size, f.type) for key, f in layout.fields.items())
            groups.setdefault(shape, (layout, []))[1].append(variant)
    return list(groups.values())


def _after_header(body: Layout, record: str, size: int) -> Layout:
    moved = {name: replace(each, offset=each.offset + size) for name, each in body.fields.items()}
    fields = {"(header)": Field(0, size, record), **moved}
    return replace(body, fields=fields, size=size + body.size)


def _offset_table(layout: Layout, description: Description) -> nodes.table:
    rows: list[list[Cell]] = []
    for name, field in layout.fields.items():
        about = description.fields.get(name, Description())
        names: list[nodes.Node] = [nodes.literal(text=name)]
        if about.orig_id:
            names += [nodes.Text(" "), nodes.inline(text=about.orig_id, classes=["upstream"])]
        kind = field.type if field.count is None else f"{field.type}[{field.count}]"
        notes = [*prose(about.doc or ""), *_sources(about)]
        rows.append([str(field.offset), str(field.size), f"`{kind}`", names, notes])
    return table(("Offset", "Size", "Type", "Field", "Notes"), rows, "offsets")


def _diagram(layout: Layout) -> str:
    """A grid with a column for each byte of a row, after one for the row's offset."""
    # A short type gets the whole width, so that the labels of single bytes have room.
    columns = ROW if layout.size > ROW // 2 else ROW // 2
    cells = [_cell("ruler", 0, column + 1, 1, str(column)) for column in range(columns)]
    for row in range(-(-layout.size // ROW)):
        cells.append(_cell("ruler", row + 1, 0, 1, str(row * ROW)))
    for index, (name, field) in enumerate(layout.fields.items()):
        for start, size, label in _pieces(name, field):
            row, column = divmod(start, ROW)
            cells.append(_cell(f"field shade-{index % 2}", row + 1, column + 1, size, label))
    # The table beside it says the same to a screen reader.
    opening = f'<div class="bytes" style="--columns: {columns}" aria-hidden="true">'
    return f"{opening}<div>{''.join(cells)}</div></div>"


def _pieces(name: str, field: Field) -> Iterator[tuple[int, int, str]]:
    """The start, size and label of each item of a field, cut at the ends of rows."""
    labels = [name] if field.count is None else [f"{name}[{i}]" for i in range(field.count)]
    for index, label in enumerate(labels):
        item_size = field.size // len(labels)
        start = first = field.offset + index * item_size
        while start < first + item_size:
            size = min(first + item_size - start, ROW - start % ROW)
            yield start, size, label if start == first else f"… {label}"
            start += size


def _cell(css: str, row: int, column: int, span: int, label: str) -> str:
    # A label that is wider than its bytes wraps, between words if it can.
    text = escape(label).replace("_", "_<wbr>").replace("[", "<wbr>[")
    place = f"grid-area: {row + 1} / {column + 1} / auto / span {span}"
    return f'<span class="{css}" style="{place}">{text}</span>'
