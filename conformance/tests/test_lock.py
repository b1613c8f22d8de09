"""Case names and rule ids are permanent."""

from lock import RETIRED, complaints, current, locked, updated


def test_the_lock_is_current():
    assert list(complaints(locked(), current())) == [], "see conformance/lock.py"


def test_a_name_cannot_vanish_change_or_come_back_unnoticed():
    before, now = (
        {"gone": "1", "edited": "2", "old": RETIRED},
        {"edited": "3", "old": "4", "new": "5"},
    )
    assert list(complaints(updated(before, now, []), now)) == [
        "edited has changed",
        "gone has vanished",
        "old was retired, and cannot be used again",
    ]
    assert updated(before, now, ["*"]) == {
        "gone": RETIRED,
        "edited": "3",
        "old": RETIRED,
        "new": "5",
    }
