"""The manual's prize files work, and its reference is whole."""

import re
import tomllib

import pytest

from crosstab.base.measures import MEASURES
from crosstab.base.options import games_needed
from crosstab.prizes.conditions import REQUIREMENTS
from crosstab.prizes.prize import FILE_KEYS, PRIZE_KEYS
from crosstab.prizes.prize_file import OPTIONS
from crosstab.prizes.ties import TIES
from tests.support import ROOT, containers
from tests.support.analysed import CLUB, EIGHT, events_of, report
from tests.support.small import rows
from tests.support.standings import LEAGUE

GUIDE = (ROOT / "docs" / "prizes.md").read_text("utf-8")
REFERENCE = (ROOT / "docs" / "prize-file.md").read_text("utf-8")
FILES = dict(re.findall(r"^## ([^\n]+)\n\n>.*?```toml\n(.*?)```", GUIDE, re.DOTALL | re.MULTILINE))
WORDINGS = re.findall(r"^\| .+ \| (`.+`) \|$", GUIDE, re.MULTILINE)
CONGRESS = containers.xlsx(rows(EIGHT.decode()), Minor=rows(CLUB.decode()))
# In EIGHT, Ann has 3 points; Eve (unrated), Cal and Gil have 2; Dot, Lu and Rob have 1.
WON = {
    "A performance prize": (EIGHT, "Ann 100, Gil 50"),
    # By Buchholz it is Gil, Cal, Eve: they keep 120, 60 and 0, and share 180.
    "An open with the Hort system": (
        EIGHT,
        "Ann 400 cup, Gil 180, Cal 120, Eve 60, Dot 100, Bea 60",
    ),
    # The three pool 150, 90 and 120, of which Eve may have 60.
    "A US Chess section": (EIGHT, "Ann 300 trophy, Eve 60, Gil 150, Cal 150, Lu 60"),
    "An English congress": (
        CONGRESS,
        "Ann 200, Eve 33.33, Cal 33.33, Gil 33.33, Lu 40, Rob 25, Mill 30, Ada 100, Ida 100, "
        "Cy 100",
    ),
    # Eve is the only one under 14, and first place in the wider group goes first.
    "A school event": (EIGHT, "Ann 20, Eve 10, Eve trophy, Mill shield, Ann ribbon"),
    "A junior event with age groups": (
        EIGHT,
        "Ann cup, Eve gold, Lu silver, Cal gold, Dot silver, Eve book",
    ),
    "Board medals": (LEAGUE, "Ash gold, Dee silver, Bay gold, Elm silver, Cob gold"),
}


def handed(award):
    amount = award["amount"] and f"{award['amount']:g}"
    return " ".join(filter(None, [award["player"].split()[0], amount, award["label"]]))


@pytest.mark.parametrize("heading", sorted(FILES.keys() | WON.keys()))
def test_each_file_pays_what_its_regulations_say(heading):
    table, expected = WON[heading]
    events = events_of(table, prizes=FILES[heading].encode())
    assert ", ".join(handed(award) for event in events for award in event["awards"]) == expected


def test_the_board_medals_ask_for_70_percent_to_the_nearest_game():
    (prize,) = tomllib.loads(FILES["Board medals"])["prize"]
    assert [games_needed(prize["min_games"], rounds) for rounds in (7, 9, 11)] == [5, 6, 8]


def test_each_wording_is_a_prize():
    prizes = [
        "\n".join(["[[prize]]", f'name = "{number}"', *re.findall(r"`(.+?)`", wording), ""])
        for number, wording in enumerate(WORDINGS)
    ]
    table = EIGHT.replace(b"Club", b"FED").replace(b"Mill", b"NOR").replace(b"mill", b"NOR")
    assert (
        len(report(table, prizes="".join(["year = 2026\n", *prizes]).encode())["prizes"])
        >= len(prizes)
        > 10
    )


def test_every_key_and_value_is_in_the_reference():
    known = [*PRIZE_KEYS, *FILE_KEYS, *OPTIONS]
    known += [*MEASURES, *REQUIREMENTS, *TIES]
    assert [word for word in known if not re.search(rf"`{word}[` ]", REFERENCE)] == []
