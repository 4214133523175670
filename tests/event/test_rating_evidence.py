"""A column of ratings has to earn its place, and every doubtful cell is named."""

from random import Random

import pytest

from crosstab import CrosstabError
from tests.support import containers, invented, layouts
from tests.support.small import CLUB
from tests.support.truth import (
    by_name,
    codes,
    finding,
    games,
    of_players,
    plain,
    read,
    told,
    true_games,
)

OPEN = invented.swiss(40, 7, unrated=0)
RATING, POINTS = 3, -2  # columns


def table(event=OPEN):
    return layouts.swiss_table(event, by_rank=False)[:]


def with_column(rows, header, cells, at):
    cells = [header, *(str(cell or "") for cell in cells)]
    return [[*row[:at], cell, *row[at:]] for row, cell in zip(rows, cells, strict=True)]


def new_ratings(event):
    """By Elo's formula, with a K of 20."""

    def after(player):
        own = event.players[player].rating
        theirs = [(event.players[e.opponent].rating, e.halves / 2) for e in event.played(player)]
        surplus = sum(s - 1 / (1 + 10 ** ((r - own) / 400)) for r, s in theirs if r)
        return round(own + 20 * surplus)

    return [one.rating and after(at) for at, one in enumerate(event.players)]


def performances(event):
    """By the linear formula."""

    def made(played):
        each = [(event.players[e.opponent].rating or 1400) + 400 * (e.halves - 1) for e in played]
        return sum(each) // len(each) if each else None

    return [made(event.played(at)) for at in range(len(event.players))]


def ratings(event):
    return of_players(event, "rating")


TRUE = [player.rating for player in OPEN.players]


@pytest.mark.parametrize("later", [new_ratings, performances])
def test_a_column_that_follows_from_the_results_loses_though_it_stands_first(later):
    event = read(containers.csv(with_column(table(), "Elo", later(OPEN), RATING)))
    assert ratings(event) == TRUE
    assert "not from Elo" in finding(event, "rating-column").message


def test_a_column_behind_the_results_neither_wins_nor_stands_in():
    rows = [line.split(",") for line in CLUB.splitlines()]
    event = read(containers.csv(with_column(rows, "Elo", [2000, 2000, 1900, 1650, 1333], 7)))
    assert ratings(event) == [2100, 1950, 1820, 1700, None]
    assert "not from Elo" in finding(event, "rating-column").message
    assert codes(event) == []


def test_a_rival_before_the_results_is_named():
    other = [rating + (-1) ** at * 30 for at, rating in enumerate(TRUE)]
    event = read(containers.csv(with_column(table(), "Elo", other, RATING)))
    assert finding(event, "rating-column").severity == "warning"
    assert "from Elo, not from Rtg" in finding(event, "rating-column").message


def test_a_column_that_only_repeats_the_ratings_is_no_rival():
    assert codes(read(containers.csv(with_column(table(), "Elo", TRUE, RATING)))) == []


def test_the_elo_scale_wins_over_another():
    rows = with_column(table(), "Elo", [20 + at % 7 for at in range(40)], RATING)
    assert ratings(read(containers.csv(rows))) == TRUE


def replaced(cells, at=RATING, header="Rtg"):
    rows = [[*row[:RATING], *row[RATING + 1 :]] for row in table()]
    return read(containers.csv(with_column(rows, header, cells, at)))


def test_a_clubs_own_scale_works_and_is_noted():
    grades = [(rating - 700) * 2 // 15 for rating in TRUE]
    event = replaced(grades)
    assert (ratings(event), codes(event)) == (grades, [])
    assert "no Elo scale" in finding(event, "rating-column").message


def test_figures_as_small_as_points_are_queried():
    event = replaced([10 + at % 14 for at in range(40)])
    assert "look like points" in finding(event, "rating-column").message


def test_performances_alone_behind_the_results_are_queried():
    own = TRUE
    for _ in range(20):  # what a program does that has no ratings to begin with
        players = [invented.Player("", rating, 0) for rating in own]
        made = performances(invented.Tournament("", OPEN.start, players, OPEN.rows))
        own = [(a + b) // 2 for a, b in zip(own, made, strict=True)]
    assert "may hold performances" in finding(replaced(own, at=99), "rating-column").message
    assert codes(replaced(TRUE, at=99)) == []


def test_ratings_sorted_without_their_names_are_queried():
    shuffled = Random(1).sample(TRUE, len(TRUE))
    assert "does not foretell" in finding(replaced(shuffled), "rating-column").message


def test_two_slips_do_not_hide_each_other():
    event = read(CLUB.replace("1950", "195").replace("1820", "182"))
    assert [f.where for f in told(event) if f.code == "odd-rating"] == [
        "line 3, column 3",
        "line 4, column 3",
    ]


def test_a_wrong_first_digit_is_queried():
    assert "3950" in finding(read(CLUB.replace("1950", "3950")), "odd-rating").message


def test_thousands_that_became_decimals_are_restored_and_named():
    text = CLUB.replace("2100", "2").replace("1950", "1.95").replace("1820", "1.821")
    event = read(text)
    assert ratings(event) == [2000, 1950, 1821, 1700, None]
    assert "1.95 as 1950" in finding(event, "rating").message


@pytest.mark.parametrize("cell", ["#N/A", "#NV", "0 (2010)"])
def test_a_cell_that_is_not_plainly_unrated_is_named(cell):
    event = read(CLUB.replace("1950", cell))
    fault = finding(event, "rating")
    assert (ratings(event)[1], fault.severity, fault.where) == (None, "warning", "line 3, column 3")
    assert cell in fault.message


def test_an_estimate_is_said_to_be_one():
    event = read(CLUB.replace("1700", "1399 E").replace("1820", "1570!"))
    assert ratings(event)[2:4] == [1570, 1399]
    assert finding(event, "estimated-rating").message.endswith("Dan Ulven.")


def test_a_corrected_rating_is_reported_and_nobody_else_is():
    event = read(CLUB, players="Name,Rating\nBen Toft,1905\n")
    assert (ratings(event), codes(event)) == ([2100, 1905, 1820, 1700, None], [])
    assert "Ben Toft from 1950 to 1905" in finding(event, "rating-changed").message
    assert str(event.rating_source) == "Rtg"


def test_a_named_column_that_holds_something_else_is_queried():
    event = read(CLUB, rating_column="No.")
    assert any("something else (number)" in found.message for found in told(event))


def _add_a_column(rows, event, random):
    cells = random.choice(
        [
            new_ratings(event),
            performances(event),
            [random.randint(1950, 2015) for _ in event.players],
            [random.randint(1, 40) for _ in event.players],
            [random.randint(1000, 2400) for _ in event.players],
        ]
    )
    header = random.choice(["Elo", "Elo 2026", "Rating", "Ny elo", "Blitz", "X", "", "Rp", "DWZ"])
    places = [RATING, RATING + 1, len(rows[0]) - 1, len(rows[0])]
    return with_column(rows, header, cells, random.choice(places))


def _move_the_ratings(rows, event, random):
    at = random.choice([0, 1, len(rows[0]) - 2, len(rows[0]) - 1])
    without = [[*row[:RATING], *row[RATING + 1 :]] for row in rows]
    return with_column(without, "Rtg", [row[RATING] for row in rows[1:]], at)


def _spoil_ratings(rows, event, random):
    for row in random.sample([row for row in rows[1:] if row[RATING] != "0"], 2):
        old = row[RATING]
        slips = [old[:3], old + "0", f"{int(old) / 1000:g}", "#N/A", f"0 ({old})", "O" + old[1:]]
        row[RATING] = random.choice([*slips, f"{old}!", f"{old} E", f"{old[0]}.{old[1:]}"])
    return rows


def _change_the_rows(rows, event, random):
    at = random.randrange(1, len(rows))
    averages = ["", "", "Average", "1843", *[""] * (len(rows[0]) - 4)]
    extra = random.choice([[], [rows[at], rows[at]], [rows[0], rows[at]], [averages, rows[at]]])
    return [*rows[:at], *extra, *rows[at + 1 :]]


@pytest.mark.parametrize(
    "change", [_add_a_column, _move_the_ratings, _spoil_ratings, _change_the_rows]
)
def test_a_changed_table_gives_the_same_figures_or_a_finding_with_its_place(change):
    for seed in range(60):
        random = Random(f"{change.__name__} {seed}")
        tournament = invented.swiss(random.randint(8, 30), 5, seed)
        try:
            event = read(containers.csv(change(table(tournament), tournament, random)))
        except CrosstabError as refusal:
            assert "line" in str(refusal), seed
            continue
        found = games(event)
        doubted = {plain(name) for name, is_so in by_name(event, "withheld").items() if is_so}
        if found != true_games(tournament) or doubted:
            placed = [f for f in told(event) if f.where and f.severity != "note"]
            # A national rating stands in by rule, with a note that names the players.
            assert placed or "fallback-rating" in codes(event, "note"), (seed, told(event))


def test_a_band_by_a_column_has_the_ratings_as_mended_and_corrected():
    event = read(CLUB.replace("1820", "1.82"), players="Name,Rtg\nBen Toft,1905\n")
    assert event.ratings == {"Rtg": [2100, 1905, 1820, 1700, None]}


def two_speeds(clock, headers):
    return (
        f"Time control : {clock}\nNo.,Name,{headers},1.Rd,2.Rd,3.Rd\n"
        "1,Ann Tate,1610,1650,4w1,3b1,2w1\n2,Ben Usher,1560,1600,3w1,4b1,1b0\n"
        "3,Cal Vane,,1490,2b0,1w0,4w1\n4,Dot West,1470,1400,1b0,2w0,3b0\n"
    )


@pytest.mark.parametrize("headers", ["Rapid,Standard", "FIDE Rapid,FIDE Std"])
@pytest.mark.parametrize(
    ("clock", "ratings"),
    [("15 min + 10 sec", [1610, 1560, 1490, 1470]), ("90 min + 30 sec", [1650, 1600, 1490, 1400])],
)
def test_the_rating_is_of_the_events_speed_or_else_the_standard_one(headers, clock, ratings):
    event = read(two_speeds(clock, headers))
    assert ([player.rating for player in event.players], codes(event)) == (ratings, [])
