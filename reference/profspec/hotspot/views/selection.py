"""The methods that `--method` names."""

from msgspec.structs import replace

from profspec.errors import UsageError
from profspec.hotspot import document as doc
from profspec.hotspot.model import java_text
from profspec.hotspot.views.names import signature
from profspec.values.wording import brief


def only_method(left: doc.Replay, right: doc.Replay, wanted: str) -> tuple[doc.Replay, doc.Replay]:
    """Just those profiles of each. Both are searched as one, so the name means the same in each."""
    chosen = set(map(id, matching([*left.methods, *right.methods], wanted)))
    if not chosen:
        raise UsageError(f"neither file has a profile of a method {brief(wanted)}")

    def narrowed(document: doc.Replay) -> doc.Replay:
        methods = [each for each in document.methods if id(each) in chosen]
        return replace(document, methods=methods, jvmti_exports={}, source=[])

    return narrowed(left), narrowed(right)


def matching(methods: list[doc.Method], wanted: str) -> list[doc.Method]:
    """By whole names from the right, as in `hashCode` or `String.hashCode`; else by any part."""

    def plain(name: str) -> str:
        return name.replace("::", ".").replace("/", ".").replace(" ", ".")

    query = plain(wanted.strip())
    spellings = [
        [
            plain(f".{each.holder}.{each.name}{suffix}")
            for suffix in ("", str(each.descriptor), f" {each.descriptor}")
        ]
        + [plain("." + java_text.signature(each.holder, each.name, each.descriptor))]
        + [plain(f".{shown}") for shown in (signature(each), signature(each).rpartition("(")[0])]
        for each in methods
    ]
    pairs = list(zip(methods, spellings, strict=True))
    exact = [each for each, names in pairs if any(name.endswith(f".{query}") for name in names)]
    return exact or [each for each, names in pairs if query.lower() in names[0].lower()]
