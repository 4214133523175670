"""Games with both names together get a header of their own, above the first game."""

from itertools import groupby

import pytest

from crosstab.reading.tables import typed_games
from crosstab.sources.grid import Grid, Lines
from tests.support import containers, invented, layouts, printing
from tests.support.truth import codes, finding, games, read, read_all, true_games

TYPED = ["Ada Voss - Bo Ek 1-0", "Cy Cox - Di Lund 0-1", "Ada Voss - Cy Cox 0-1"]


def test_a_title_with_a_dash_in_it_is_no_game():
    grid = typed_games.with_signs(Lines.numbered(["Bay Club - Winter Cup", *TYPED]))
    assert grid.rows[:3] == [
        ["Bay Club - Winter Cup"],
        ["White", "Black", "Result"],
        ["Ada Voss", "Bo Ek", "1-0"],
    ]


def test_a_sheet_without_a_header_has_white_first():
    sheet = Grid()
    for line, game in enumerate(TYPED, 2):
        sheet.add(line, game.rsplit(" ", 1))
    rows = typed_games.in_one_cell([sheet])[0].rows
    assert rows[:2] == [["White", "", "Black"], ["Ada Voss", "1-0", "Bo Ek"]]


# A list of games in lined-up text or a PDF is read whole, however its rounds are set apart.


EVENT = invented.swiss(12, 4)
HEADER, *GAMES = layouts.game_list(EVENT)


def listed(lead, caption=""):
    """`lead` are the columns before White."""
    rows = [[*lead, *HEADER[1:]]]
    for round_, own in groupby(GAMES, key=lambda game: game[0]):
        if caption:
            rows.append([caption.format(round_)])
        for board, game in enumerate(own, 1):
            numbers = {"Round": round_, "Board": str(board)}
            rows.append([*(numbers[label] for label in lead), *game[1:]])
    return rows


def on_two_pages(rows):
    columns, half = printing.lefts(rows), len(rows) // 2
    pages = rows[:half], [["Continued"], rows[0], *rows[half:]]
    return printing.pdf(*(printing.placed(page, columns) for page in pages))


@pytest.mark.parametrize("save", [containers.fixed_width, containers.pdf, on_two_pages])
@pytest.mark.parametrize(
    "caption",
    ["", "Round {}", "Round {0} on 2026/05/0{0} at 10:00", "Round {}    2026/05/03    10:00"],
)
@pytest.mark.parametrize("lead", [[], ["Board"], ["Board", "Round"], ["Round"]], ids=str)
def test_every_round_is_read(lead, caption, save):
    assert games(read(save(listed(lead, caption)))) == true_games(EVENT)


def test_a_row_may_begin_with_the_word_for_its_round():
    rows = listed(["Round"])
    rows[1:] = [[f"Round {row[0]}", *row[1:]] for row in rows[1:]]
    assert games(read(containers.fixed_width(rows))) == true_games(EVENT)


def test_a_pages_title_is_no_game():
    rows, title = listed(["Board"]), ["Harbour Open    3 May 2026    Town Hall"]
    columns, half = printing.lefts(rows), len(rows) // 2
    pages = [title, *rows[:half]], [title, *rows[half:]]
    event = read(printing.pdf(*(printing.placed(page, columns) for page in pages)))
    assert (games(event), codes(event)) == (true_games(EVENT), [])


def test_a_ranking_below_the_list_holds_no_games():
    ranking = [["Rank", "Name", "Rating", "Points"]] + [
        [str(rank), player.name, "1800", "2"] for rank, player in enumerate(EVENT.players, 1)
    ]
    event = read(containers.fixed_width(listed(["Board"])) + containers.fixed_width(ranking))
    assert (games(event), codes(event)) == (true_games(EVENT), [])


@pytest.mark.parametrize(
    "below",
    [
        "The prizes are given in the hall after the last round",
        "       Chief arbiter Eva Holm         Deputy Finn Ash        Signed",
        "Winners\n1  Alma Reed   100 EUR   cup\n2  Ben Toft   50 EUR   medal",
    ],
)
def test_what_stands_below_the_list_is_no_game(below):
    event = read(containers.fixed_width(listed([])) + b"\n" + below.encode())
    assert (games(event), codes(event)) == (true_games(EVENT), [])


def test_a_last_game_may_have_nothing_but_its_names():
    rows = [[white, black, result] for _, white, _, black, _, result in [HEADER, *GAMES]]
    rows.append([rows[1][0], rows[2][0], ""])
    assert "unfinished" in codes(read(containers.fixed_width(rows), unrated=1400))


def test_the_widest_row_may_be_the_last():
    event = read(
        "Board  White       Elo  Black       Elo  Result\n"
        "    1  Ada Voss    1900 Bo Ek       1800 1-0\n"
        "    2  Cy Cox      1700 Di Lund     1600 0-1\n"
        "    1  Di Lund     1600 Ada Voss    1900 1-0\n"
        "    2  Bo Ek       1800 Cy Cox      1700 1-0\n"
        "    3 Edda Hartung 1500 Finn Ashton 1400 0-1\n"
    )
    assert games(event)["ashton finn"] == (1400, [("edda hartung", 1)])


@pytest.mark.parametrize("marks", ["0½1", "LDW"])
def test_each_players_rounds_may_be_listed_in_turn(marks):
    rows = [["Round", "Player", "Rating", "Opponent", "Result"]]
    for at, player in enumerate(EVENT.players):
        for round_, entry in enumerate(EVENT.rows[at], 1):
            if entry in EVENT.played(at):
                other, result = EVENT.players[entry.opponent].name, marks[entry.halves]
                rows.append([str(round_), player.name, str(player.rating or ""), other, result])
    assert games(read(containers.fixed_width(rows))) == true_games(EVENT)


def test_a_remark_among_the_games_is_none():
    rows = listed([])
    rows.insert(4, ["Played in the Library - as the hall was too cold - and no draw was agreed"])
    event = read(containers.fixed_width(rows))
    assert (games(event), codes(event)) == (true_games(EVENT), [])


def test_a_typed_game_counts_though_it_is_out_of_line():
    rows = [[white, "-", black, result] for _, white, _, black, _, result in GAMES]
    rows = [["White", "", "Black", "Result"], *(row for row in rows if "bye" not in row)]
    lines = containers.fixed_width(rows).decode().splitlines()
    lines[5] = " ".join(lines[5].split())
    event = read("\n".join(lines))
    unrated = {name: (None, own) for name, (_, own) in true_games(EVENT).items()}
    assert (games(event), codes(event)) == (unrated, [])


def test_results_that_stand_under_no_header_are_told_of():
    stray = "1  Eva Holm   1600  Finn Ash   1500  1-0\n2  Gus Birch  1400  Hana Wolf  1300  0-1\n"
    (event,) = read_all(stray.encode() + containers.fixed_width(listed(["Board"])))
    assert games(event) == true_games(EVENT)
    assert "line" in finding(event, "unused").where


def test_typed_games_that_fill_two_pages_alike():
    lines = [
        "Alma Reed (2100) - Dan Ulven (1700); 1-0",
        "Ben Toft (1950) - Cleo Marsh (1820); 0-1",
        "Alma Reed (2100) - Cleo Marsh (1820); 1-0",
        "Ben Toft (1950) - Dan Ulven (1700); 1-0",
        "Alma Reed (2100) - Ben Toft (1950); 0-1",
        "Cleo Marsh (1820) - Dan Ulven (1700); 1-0",
    ]
    pages = ([["Club games"], *([line] for line in own)] for own in (lines[:3], lines[3:]))
    event = read(printing.pdf(*map(printing.placed, pages)))
    points = {name: sum(result for _, result in own) for name, (_, own) in games(event).items()}
    assert points == {"alma reed": 2, "ben toft": 2, "cleo marsh": 2, "dan ulven": 0}
