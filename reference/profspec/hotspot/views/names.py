"""Classes and methods as a person reads them. Above all, the JVM's names for lambdas are not."""

import re
from collections.abc import Iterable
from functools import lru_cache

from profspec.hotspot import document as doc
from profspec.hotspot.model import java_text
from profspec.hotspot.model.names import MethodName, split_method
from profspec.values.scalars import Name

Bodies = dict[Name, str]
"""For a lambda's class, the method that holds its code."""
# From JDK 18, a replay file names a hidden class by the way to it from a call or a constant.
_AT_A_CALL = re.compile(rb"@bci (\S+) (.+?) \(.*?\)\S+ (\d+) (.*);")
_AT_A_CONSTANT = re.compile(rb"@cpi (\S+) (\d+) (.*);")
_TO_A_FORM = re.compile(rb"<adapter>|\bvmentry\b")
_AFTER_A_NUMBER = re.compile(rb"(\$\$Lambda\$\d+)[+/](?:0x[0-9a-f]+|\d+)\Z")
_ADDRESS = re.compile(r"[/.]0x[0-9a-f]{2,10}([0-9a-f]{6})\Z")
_PACKAGE = re.compile(r"(?<![\w$.])(?:[a-z_][a-z_0-9]*+\.)++(?=[A-Z])")
_BOXING = re.compile(rb"java/lang/\w+ (?:valueOf \([BCDFIJSZ]\)|[a-z]+Value \(\))")


@lru_cache(maxsize=8192)
def class_name(name: bytes) -> str:
    if found := _AT_A_CALL.fullmatch(name):
        place = f"{class_name(found[1])}.{Name(found[2])} bci {int(found[3][:9])}"
    elif found := _AT_A_CONSTANT.fullmatch(name):
        place = f"{class_name(found[1])} constant {int(found[2][:9])}"
    else:
        # Where a lambda has no number, the end of its address tells it from its class's others.
        return _ADDRESS.sub(r"/\1", java_text.class_name(Name(_AFTER_A_NUMBER.sub(rb"\1", name))))
    kind = "method handle" if _TO_A_FORM.search(found.groups()[-1]) else "lambda"
    return f"<{kind} at {place}>"


def signature(method: doc.Method | MethodName) -> str:
    return class_name(method.holder) + _after_holder(method.name, method.descriptor)


@lru_cache(maxsize=8192)
def _after_holder(name: bytes, descriptor: bytes) -> str:
    return java_text.signature(Name(), Name(name), Name(descriptor))


@lru_cache(maxsize=8192)
def method_name(written: Name) -> str:
    """For `HOLDER NAME DESCRIPTOR`."""
    return signature(parts) if (parts := split_method(written)) else str(written)


def without_packages(text: str) -> str:
    return _PACKAGE.sub("", text)


def pointed_class(pointer: doc.Pointer, bodies: Bodies) -> str:
    if pointer.name is None:
        return f"unnamed {pointer.address or 0:#x}"
    body = bodies.get(pointer.name)
    return f"{class_name(pointer.name)} ({body})" if body else class_name(pointer.name)


def pointed_method(pointer: doc.Pointer) -> str:
    return method_name(pointer.name) if pointer.name else pointed_class(pointer, {})


def is_lambda(name: bytes) -> bool:
    return b"$$Lambda" in name or name.startswith(b"@bci")


def lambda_bodies(methods: Iterable[doc.Method]) -> Bodies:
    """A lambda's class has a method that only boxes, unboxes and makes one call: of its body."""
    bodies = {}
    for method in methods:
        if method.code and is_lambda(method.holder) and not method.name.startswith(b"<"):
            calls = [each for each in method.code.callees.values() if not _BOXING.match(each)]
            body = split_method(calls[0]) if len(calls) == 1 else None
            if body and body.holder != method.holder:
                holder = without_packages(class_name(body.holder))
                bodies[method.holder] = f"{holder}.{Name(body.name)}"
    return bodies


def place(body: doc.Body, bci: int) -> str:
    """A bytecode, after its method if that is known."""
    where = spot(body, bci)
    return f"{signature(body)} {where}" if isinstance(body, doc.Method) else where


def spot(body: doc.Body, bci: int) -> str:
    """A bytecode, with its source line if that is known."""
    if isinstance(body, doc.Method) and body.code and bci in body.code.lines:
        source, line = body.code.source_file, body.code.lines[bci]
        return f"bci {bci} ({source}:{line})" if source else f"bci {bci} (line {line})"
    return f"bci {bci}"


def callee(body: doc.Body, bci: int) -> Name | None:
    return body.code.callees.get(bci) if isinstance(body, doc.Method) and body.code else None
