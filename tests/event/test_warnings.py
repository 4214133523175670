"""Tables that agree with themselves, or nearly, and still must not pass in silence."""

import pytest

from crosstab import CrosstabError
from tests.support import containers, invented, layouts
from tests.support.small import CLUB, GRID, rows, with_rounds
from tests.support.truth import by_name, finding, games, read, read_all

LIST = """\
Round,White,Elo,Black,Elo,Result
1,Alma Reed,2100,Dan Ulven,1700,1-0
1,Ben Toft,1950,Cleo Marsh,1820,½-½
2,Cleo Marsh,1820,Alma Reed,2100,0-1
2,Dan Ulven,1700,Ben Toft,1950,1-0
3,Alma Reed,2100,Ben Toft,1950,0-1
3,Cleo Marsh,1820,Dan Ulven,1700,1-0
"""
ROUND_ROBIN = invented.round_robin(6)
PGN = layouts.pgn(ROUND_ROBIN).decode()
LEAGUE_GAME = '\n[Event "Winter Cup"]\n[White "{}"]\n[Black "{}"]\n[Result "1-0"]\n\n1-0\n'.format(
    *(player.name for player in ROUND_ROBIN.players)
)
BY_SCORE = ("1 4|½ 2|1 3", "1 5|½ 1|0 4", "1|1 5|0 1", "0 1|½|1 2", "0 2|0 3|0")


def swiss(**options):
    return layouts.swiss_table(invented.swiss(30, 5, **options))


def with_every_total_raised():
    table = swiss()
    header = next(row for row in table if "Pts." in row)
    for row in table[table.index(header) + 1 :][:14]:
        row[header.index("Pts.")] = "9"
    return containers.csv(table)


CASES = {
    "same-colour": ("warning", CLUB.replace("1b0", "1w0")),
    "one-sided-forfeit": ("warning", CLUB.replace("1b-", "0")),
    "odd-rating": ("warning", CLUB.replace("1700", "170")),
    "no-name": ("warning", CLUB.replace("Cleo Marsh", "")),
    "dummy": ("note", CLUB.replace("Eli Frost", "Bye")),
    "forfeits-unmarked": ("warning", with_rounds(*BY_SCORE)),
    "many-forfeits": ("warning", containers.csv(swiss(forfeits=0.6))),
    "totals": ("warning", with_every_total_raised()),
    "game-twice": ("warning", LIST + "1,Alma Reed,2100,Dan Ulven,1700,1-0\n"),
    "two-games": ("error", PGN.replace('[Round "2', '[Round "1', 1)),
    "unreadable": ("error", LIST.replace("Dan Ulven,1700,1-0", ",1700,1-0", 1)),
    "no-opponent": ("warning", LIST + "4,Alma Reed,2100,,,1-0\n"),
    "two-nil": ("warning", LIST.replace("1-0", "2-0", 1)),
    "other-event": ("warning", PGN + LEAGUE_GAME),
    "open-comment": ("error", PGN.replace("\n\n[Event", "\n{ never closed\n\n[Event", 1)),
}


@pytest.mark.parametrize("code", CASES)
def test_it_is_said(code):
    severity, data = CASES[code]
    assert finding(read(data), code).severity == severity


def test_a_table_left_out_is_told_in_every_section_and_bars_their_numbers():
    garbled = with_rounds(*["2w1|3w1|4w1"] * 5)
    book = containers.xlsx(rows(CLUB), Major=rows(garbled), Minor=rows(GRID))
    for event in read_all(book):
        left_out = finding(event, "table-left-out")
        assert (left_out.severity, "Major" in left_out.where) == ("error", True)
    assert read(book, section="Minor").findings == []
    with pytest.raises(CrosstabError, match="numbers would mislead"):
        read_all(book, section="2")


def test_one_mistyped_total_keeps_the_printed_order():
    table = "Rk.,Name,Rtg,1.Rd,Pts.\n1,Al Ash,1900,3w1,1\n2,Bo Bay,1800,4w1,1\n"
    table += "3,Cy Cox,1700,1b0,0\n4,Di Day,1600,2b0,0.5\n"
    assert list(by_name(read(table), "standing").values()) == [1, 2, 3, 4]


def test_numbered_games_are_no_rounds():
    header, *body = rows(LIST)
    numbered = [["Game", *header[1:]], *([str(n), *row[1:]] for n, row in enumerate(body, 1))]
    assert read(containers.csv(numbered)).rounds == 3


def test_a_player_may_be_called_sum():
    assert len(games(read(LIST.replace("Alma Reed", "Sum")))["sum"][1]) == 3
    assert len(games(read(CLUB.replace("Alma Reed", "Sum")))["sum"][1]) == 2
