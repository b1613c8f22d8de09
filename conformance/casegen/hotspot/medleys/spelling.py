"""Drawing names, as a line would have them, out of the format's own words and punctuation."""

import re

from casegen.hotspot.medleys.draw import Draw, until
from casegen.hotspot.model.names import DESCRIPTOR, TYPE, split_list, split_method, unescaped

# fmt: off
_WORDS = (
    "a", "a", "b/C", "b/C", "/", "", "", ";", ";", "a;", ";;", "@bci", "@cpi", "@bcix", "@BCI", "@",
    "<init>", "<clinit>", "<init", "<INIT>", "<a>", "()V", "(La", "(I)", "0", "7", "007", "-7",
    "+7", "7x", "1e3", "0x7", "9999999999", "12345678901", "٣", "methods", "Methods", "xmethods",
    "methods 0", "methods 1 x", "methods -1", "oops 0", "data 0", "orig", "1 2 orig 3",
    "1 -2 orig", "-1 2 orig 3", "1 +2 orig 3", "1 --2 orig 3", "1 2 orig 3x", "1 - orig 3",
    "compile", "ciMethodData", "#", '"a', 'b"', "__proto__", "null", "[I", "[[Lb/L;", "L", "I",
)
_PARTS = (
    "a", "L", "/", "$", "$1", "%s", "7", "+0x1f", "+0x", "+", "(", ")", "[", "\\", "\\", "u",
    "u0041", r"\u", r"\u004", r"\u0020", r"\u0009", r"\u000A", r"\u000d", r"\u000c", r"\u0000",
    r"\u002f",
    r"\u005c", r"\u0037", r"\u0040", r"\u007F", r"\u00e9", r"\u00A0", r"\ufeff", r"\ufffd",
    r"\ud83d", r"\uDE00", r"\udbff\udfff", r"\ud840\udc00", r"\u-041", r"\u0x41", r"\u0_41",
    r"\uu0041", "é", "e\u0301", "😀", "\ufffd", "\ufeff", "\u00a0", "\x85", "\u2028", "\f", "\v",
    "\0", "\x1c", "\x7f", "~", "\udcff", "\udcc3", "\udca0", "\udced\udca0\udcbd",
)
_JAVA_PARTS = (
    "a", "L", "I", "V", "/", "/", "$", "$&", "+", "+0x0", "+0X1", "F", "@", " ", "(", ")", "[",
    "\n", "%d", "\\", "é", "😀", "\ufffd", "\udc80", "\udcf0\udc9f", "java/lang/",
)
_DESCRIPTORS = (
    "(I)V", "()[[J", "(La;)V", "([La/B;Z)La;", "(BCDFIJSZ)B", "(La b;)V", "(L);)L(;",
)
BORDERLINE = (
    "a/B  ()V", "a/B   ()V", "a/B ()V", "<init> ()V", "a  <init> ()V", "a/B ()V ()V",
    "@bci ; f ()V", "@bci a ; ()V", "@cpi a ;  ()V", "@bci a; f ()V", "@bci a f (La ; b;)V",
    "@bci a ; <init> ()V", "@bci a b <init> ()V", "a f (La b (Lc;)V", "a (La;)V (Lb c;)V",
    r"a/B\u0020f ()V", "a/B\ff ()V", "a/B\u00a0f ()V", "a/B f" + r"\u0020" * 256 + " ()V",
    r"@bci 1 2 \u006frig 3 ; f ()V", r"@cpi \u006dethods 0 ; f ()V",
    "a/B f \t\t g\t(La\t \tb;)V", "a/B \udced\udca0\udcbd\udced\udcb8\udc80 ()V",
    *(f"a/B f{' ' * (pieces - 2)}()V" for pieces in (256, 257)),
    *(f"a/B f (La{' b' * (pieces - 3)};)V" for pieces in (256, 257)),
    *(f"{'a ' * (pieces - 3)}b/C f ()V" for pieces in (256, 257)),
)
"""Methods that can only just be split, or only just not."""
# fmt: on


def any_name(draw: Draw) -> str:
    def piece() -> str:
        return draw.choice(_WORDS) if draw.below(5) < 3 else "".join(draw.some_of(_PARTS, 3, 1))

    name = " ".join(draw.several(piece, draw.choice((1, 2, 4)), 1))
    if draw.one_in(8):
        name = f"{draw.choice(('@bci', '@cpi'))} {name} ;{draw.rarely('', ' a', ' ;')}"
    return draw.rarely(name, name, name, name.replace(" ", "\t", 1))


def any_method(draw: Draw) -> str:
    def type() -> str:
        element = draw.choice(("a", "L", "b/c/D$E", "V", "()V", "a (I", any_name(draw)))
        return "[" * draw.rarely(0, 1, 3) + draw.choice((draw.choice("BCDFIJSZ"), f"L{element};"))

    descriptor = f"({''.join(draw.several(type, 3))}){draw.rarely('V', type())}"
    return f"{any_name(draw)} {draw.rarely(any_name(draw), '<init>', '<clinit>')} {descriptor}"


def class_name(draw: Draw) -> str:
    return until(
        lambda: any_name(draw),
        lambda text: _is_one_entry(text) and is_spelt(unescaped(text.replace("\t", " "))),
    )


def method_name(draw: Draw, is_listed: bool) -> str:
    def fits(text: str) -> bool:
        parts = split_method(text.replace("\t", " "))
        if not (parts and DESCRIPTOR.fullmatch(unescaped(parts[2]))):
            return False
        # A writer may refuse a pointer's name that cannot be split once its escapes are undone.
        name = " ".join(map(unescaped, parts))
        is_split_again = " ".join(split_method(name) or ()) == name
        return not is_listed or (_is_one_entry(text) and is_split_again and is_spelt(name))

    return until(lambda: any_method(draw), fits)


def java_name(draw: Draw, is_method: bool) -> str:
    """A name as it is meant, out of what matters to its spelling in `text`."""

    def word() -> str:
        return "".join(draw.some_of(_JAVA_PARTS, 4, 1))

    def type() -> str:
        element = draw.rarely(f"L{word()};", *"BCDFIJSZ")
        return "[" * draw.choice((0, 0, 1, 2, 255)) + element

    def attempt() -> str:
        name = draw.choice((word(), f"{word()}+0x1f{draw.rarely('', *_JAVA_PARTS)}", type()))
        method = f"{name} {word()} ({''.join(draw.several(type, 3))}){type()}"
        return method if is_method else name

    return until(attempt, is_spelt)


def is_spelt(name: str) -> bool:
    """Whether the chapter leaves no doubt of the name's spelling in `text`."""
    holder, _, descriptor = split_method(name) or (name, "", "")
    is_bad_array = any(each[:1] == "[" and not re.fullmatch(TYPE, each) for each in (name, holder))
    is_odd = re.search(r"L[\[@]|^ +@", name) or re.search(r"\+0x|/[\[@;]", descriptor)
    return bool(name) and not (is_bad_array or is_odd)


def _is_one_entry(text: str) -> bool:
    text = text.replace("\t", " ")
    return split_list(f"1 {text}") == [(1, text.strip(" "))] and text == text.strip(" ")


def with_edited_descriptors() -> list[str]:
    """Methods whose descriptor has one character left out, or one more. Some are still valid."""
    edits = [text[:at] + text[at + 1 :] for text in _DESCRIPTORS for at in range(len(text))]
    text = "([La;I)[J"
    edits += [text[:at] + more + text[at:] for at in range(len(text) + 1) for more in "[;V)( "]
    edits += [f"({letter})V" for letter in "AEGHKMNOPRTUWXYz"] + ["()v", "(la;)V", "()Q", "()L;"]
    edits += [r"(\u0049)V", r"\u0028)V", r"(La\u003b)V", "()V\u00a0", "()Ljava", "()BV"]
    return [f"a/B f {descriptor}" for descriptor in dict.fromkeys(edits)]
