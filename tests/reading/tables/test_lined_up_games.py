"""A list of games in lined-up text or a PDF is read whole, however its rounds are set apart."""

from itertools import groupby

import pytest

from tests.support import containers, invented, layouts, printing
from tests.support.truth import codes, finding, games, read, read_all, true_games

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
    "caption", ["", "Round {}", "Round {0} on 2026/05/0{0} at 10:00", "Round {}    3 May    10:00"]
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
