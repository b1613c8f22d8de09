"""`diff` passes over what differs between runs by chance, and over nothing else."""

import pytest

import profspec
from casegen.hotspot.replays import CALL, LOCK, OLD, START, TAIL, line
from profspec.diff import diff
from profspec.documents import to_text

LAMBDA = "a/B$$Lambda$1+0x00007f0050000a08"
TYPED = f"0x1000a 0x5 0x2 0x0 0x7f0010000100 {TAIL}"
TEXT = "".join(
    [
        START,
        "instanceKlass a/X\ninstanceKlass a/Y\n",
        'staticfield a/B S Ljava/lang/String; "at+0x00007f0050000a08"\n',
        f"ciMethod {LAMBDA} apply ()V 512 0 3584 0 0\n",
        line(lists=f"oops 2 3 {LAMBDA} 5 a/C$$Lambda$12/123456 methods 0"),
        line(TYPED, f"oops 1 4 {LAMBDA} methods 0", f"{LAMBDA} apply ()V 2 7"),
        f"compile a/B run ()V -1 4 inline 1 1 2 {LAMBDA} apply ()V\n",
    ]
)


def paths(left, right, *variants):
    texts = zip((left, right), variants or (None, None), strict=True)
    documents = (profspec.decode(text.encode(), None, variant) for text, variant in texts)
    return [each.path for each in diff(*documents)]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("0x7f001", "0x7e002"),
        ("$1+0x00007f0050000a08", "$1+0x800000029"),
        ("/123456", "/99"),
        ("a/X\ninstanceKlass a/Y", "a/Y\ninstanceKlass a/X"),
        ("\n", " \r\n\r\n"),
    ],
)
def test_chance_is_no_difference(old, new):
    assert old in TEXT
    assert paths(TEXT, TEXT.replace(old, new)) == []


@pytest.mark.parametrize(
    ("old", "new", "where"),
    [
        ("$12/", "$13/", 'receivers["a/C$$Lambda$12/*"]'),
        ("0x6 ", "0x7 ", 'receivers["a/B$$Lambda$1+*"].count'),
        (f"4 {LAMBDA}", "4 a/X", "arguments[0].name"),
        ("3584", "3585", 'other_lines["ciMethod a/B$$Lambda$1+* apply ()V"].words[2]'),
        ('a08"', 'a09"', 'other_lines["staticfield a/B S"].words[1]'),
        ("-1 4", "-1 3", 'other_lines["compile a/B run ()V"].words[1]'),
        ("instanceKlass a/Y\n", "", 'other_lines["instanceKlass a/Y"]'),
        ("100 orig 80 0", "100 orig 80 1", 'undecided_counters["a/B run ()V"]'),
    ],
)
def test_a_real_difference_is_found(old, new, where):
    assert paths(TEXT, TEXT.replace(old, new))[0].endswith(where)


def test_rows_are_matched_by_class():
    swapped = CALL.replace("0x6", "0x_").replace("0x3", "0x6").replace("0x_", "0x3")
    assert paths(line(), line(f"{swapped} {TAIL}", "oops 2 3 a/Y 5 a/X methods 0")) == []
    assert len(paths(line(), line(f"{swapped} {TAIL}"))) == 2


def test_methods_of_hidden_classes_with_one_name_are_matched_in_any_order():
    one, other = (line(method=f"a/B$$Lambda+0x80000000{n} f ()V 2 {n}") for n in (1, 2))
    assert paths(one + other, other + one) == []


def test_jdk_8s_unnamed_types_are_told_apart_as_far_as_can_be():
    for other in ("0x1", "0x7f0010000201"):
        assert paths(OLD, OLD.replace("0x7f0010000101", other))[0].endswith("returned.name")


def test_a_missing_nonprofiled_cell_equals_one_of_zero():
    cells = "0x10005 0x1 0x7f0010000100 0x6 0x7f0010000200 0x3 0x40002 0xff"
    new = line(f"{cells} {TAIL}", "oops 2 2 a/X 4 a/Y methods 0")
    old = line(cells, "oops 2 2 a/X 4 a/Y", length=264, orig=LOCK)
    assert paths(line(), new, "jdk21", "jdk25") == paths(line(), old, "jdk21", "jdk8") == []
    assert paths(line().replace("0x1 0x0 0x7f", "0x1 0x2 0x7f"), new, "jdk21", "jdk25")


def test_an_objects_rows_are_matched_by_address():
    def document(*rows):
        receivers = [{"address": address, "count": count} for address, count in rows]
        records = [{"tag": 5, "bci": 1, "receivers": receivers}]
        return profspec.read_document(to_text({"format": "hotspot-mdo", "records": records}))

    assert list(diff(document((8, 1), (16, 2)), document((16, 2), (8, 1)))) == []
    assert list(diff(document((8, 1), (16, 2)), document((24, 2), (8, 1))))
