"""Values and numbers in messages."""


def brief(value: object, width: int = 60) -> str:
    """Quote a value from the input in a message, however long it is."""
    text = repr(value)
    return text if len(text) <= width else text[: width - 1] + "…"


def counted(number: int, noun: str) -> str:
    """As in `1 warning` and `2,000 warnings`."""
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"
