"""The symbols that GHC gives to cost centres."""

from profspec.ghc.z_encoding import z_encode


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
