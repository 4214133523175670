"""Which spellings are one name."""

import pytest

from crosstab.base import names
from crosstab.base.text import slug


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("रीना शाह", "रोना शाह"),  # a vowel sign that takes room
        ("मुकुल दास", "मकुल दास"),  # one that does not
        ("ধীমান রায়", "ধামীন রায়"),  # the same signs in other places
        ("สุดา ใจดี", "สูดา ใจดี"),
        ("கலா ராஜ்", "கலை ராஜ்"),
        ("カトウ ケン", "ガトウ ケン"),
    ],
)
def test_a_sign_that_spells_makes_another_name(one, other):
    assert names.key(one) != names.key(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("रीना शाह", "शाह, रीना"),
        ("ज़ोया दास", "जोया दास"),  # the nukta is often left out
        ("Zoë Nguyễn", "NGUYEN, Zoe"),
        ("דָּנָה לוי", "דנה לוי"),
        ("سَلمى نور", "سلمى نور"),
    ],
)
def test_accents_and_optional_points_do_not(one, other):
    assert names.key(one) == names.key(other)


def test_an_address_has_no_signs():
    assert slug("ガトウ Zoë") == "カトウ-zoe"
