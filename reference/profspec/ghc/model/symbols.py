"""The symbols that GHC gives to cost centres and stacks: how to know one, and to make one."""

import re

from profspec.ghc.model.z_encoding import z_encode
from profspec.ghc.runtime import BUILT_INS

_BUILT_IN = "|".join(BUILT_INS).encode()
_COMPILED = rb"(?:[A-Za-z0-9]+_)?(?:[A-Z]|z[0-9a-f]+U)[A-Za-z0-9]*_(?:\w*_)?cc"
"""As in `base_GHCziBase_CAFs_cc`: perhaps a unit, a module, and perhaps a label, all z-encoded."""
CENTRE_SYMBOL = re.compile(rb"CC_(?:%b)|%b" % (_BUILT_IN, _COMPILED))
STACK_SYMBOL = re.compile(rb"CCS_(?:%b)|%b_ccs" % (_BUILT_IN, _COMPILED))
NODE_SUFFIX = b"_ipe_buf"
"""Of a module's node of info-table provenance."""
IDENTIFIER = re.compile(rb"[A-Za-z_]\w*")


def module_prefix(module: str, unit: str = "main") -> str:
    """What the symbols of a module start with."""
    return z_encode(module) if unit == "main" else f"{z_encode(unit)}_{z_encode(module)}"


def cost_centre_symbol(prefix: str, label: str, is_caf: bool = False, repeat: int = 0) -> str:
    """The symbol of a CAF's cost centre or of an SCC on an expression, from GHC 8.6.

    `repeat` counts the module's earlier uses of the label.
    """
    if is_caf and not repeat:
        name = "CAFs" if label == "CAF" else f"{z_encode(label.removeprefix('CAF:'))}_CAF"
        return f"{prefix}_{name}_cc"
    return f"{prefix}_{z_encode(label)}_EXPR{repeat or ''}_cc"
