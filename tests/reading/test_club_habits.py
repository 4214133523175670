"""Ways in which clubs keep their results, each of which once gave wrong games or a refusal."""

import pytest

from crosstab import CrosstabError
from crosstab.sources.grid import Line, Lines, Word
from crosstab.sources.passages import passages
from tests.support import containers
from tests.support.named_games import FOUR_PLAYERS, LIST, results_of, rewritten
from tests.support.small import rows
from tests.support.truth import by_name, codes, finding, games, read

SWISS = """No,Name,Elo,1,2,3,Pts
1,Alma Reed,2100,+4,+3,-2,2
2,Ben Toft,1950,=3,-4,+1,1½
3,Cleo Marsh,1820,=2,-1,+4,1½
4,Dan Ulven,1700,-1,+2,-3,1
"""
UNRATED = {name: (None, own) for name, (_, own) in FOUR_PLAYERS.items()}


def test_a_game_with_the_figures_1_2_and_3_is_no_header():
    text = rewritten("Round,Bo,White,Pts,Black,Pts,Result", "{round},3,{w},1,{b},1,{result}")
    assert games(read(text.replace("-", ":"))) == UNRATED


def test_a_first_round_with_few_players_belongs_to_the_list():
    first = "Round 1\nAl Ash - Bo Bay 1-0\nCy Cox - Di Day 1-0\n"
    second = "Round 2\nAl Ash - Cy Cox 1-0\nBo Bay - Ed Elm 1-0\nFi Fox - Gus Gale 0-1\n"
    page = "".join(
        f"<h2>{caption}</h2><table>"
        + "".join(f"<tr><td>{game[:-4]}<td>{game[-3:]}" for game in own)
        + "</table>"
        for caption, *own in map(str.splitlines, (first, second))
    )
    assert results_of(page, "Al Ash") == [("played", 1), ("played", 1)]


def test_a_result_may_stand_between_the_names():
    assert games(read(rewritten("", "{w} ({wr}) {result} {b} ({br})"))) == FOUR_PLAYERS
    lines = rewritten("", "<tr><td>{w}<td>{result}<td>{b}").splitlines()
    page = "".join(
        f"<h2>Round {at + 1}</h2><table>{''.join(lines[2 * at : 2 * at + 2])}</table>"
        for at in range(3)
    )
    assert games(read(page)) == UNRATED


def test_a_day_and_a_month_are_no_rating():
    event = read(rewritten("Day,White,Black,Result,Entered", "13.05,{w},{b},{result},14.05"))
    assert games(event) == UNRATED


@pytest.mark.parametrize("cell", ["wo-def", "1-bye", "1-0 kl", "1-0 (w.o.)"])
def test_more_spellings_of_a_forfeit(cell):
    assert results_of(LIST.replace("1-0", cell, 1), "Alma Reed")[0] == ("forfeit", 1)


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Round,White,Score,Black,Score", "{},{},{},{},{}"),
        ("Round,White,Black,Result", "{0},{1},{3},{2}-{4}"),
    ],
)
def test_a_row_may_add_up_two_games(header, row):
    matches = [
        (1, "Al Ash", "2", "Bo Bay", "0"),
        (1, "Cy Cox", "½", "Di Day", "1½"),
        (2, "Di Day", "1", "Al Ash", "1"),
        (2, "Bo Bay", "0F", "Cy Cox", "2F"),
    ]
    text = "\n".join([header, *(row.format(*match) for match in matches)])
    event = read(text)
    assert by_name(event, "points") == {"Al Ash": 3, "Bo Bay": 0, "Cy Cox": 2.5, "Di Day": 2.5}
    assert [kind for kind, _ in results_of(text, "Cy Cox")] == ["played"] * 2 + ["forfeit"] * 2
    assert (event.facts.summed, codes(event)) == (True, [])


def test_a_list_scored_2_1_0_is_of_single_games_unless_told():
    text = LIST.replace("1-0", "2-0").replace("0-1", "0-2").replace("½-½", "1-1")
    assert (games(read(text)), codes(read(text))) == (FOUR_PLAYERS, ["notation"])
    assert len(results_of(text, "Ben Toft", notation="sums")) == 6


@pytest.mark.parametrize(("name", "players", "said"), [("Blind", 3, ["dummy"]), ("WO", 3, [])])
def test_a_row_of_one_word_without_a_rating_or_a_point_is_doubted(name, players, said):
    event = read(
        "Name,Elo,1,2,3,4\nAl Ash,1900,X,1,½,1\nBo Bay,1800,0,X,1,1\nCy Cox,1700,½,0,X,1\n"
        f"{name},0,0,0,0,X\n"
    )
    assert (event.size, codes(event)) == (players, said)


@pytest.mark.parametrize("mark", ["¹", "†", " prov", " +12", "→1990"])
def test_marks_behind_every_rating(mark):
    table = rows(SWISS)
    for row in table[1:]:
        row[2] += mark
    assert games(read(containers.csv(table))) == FOUR_PLAYERS


def test_ratings_in_an_unknown_spelling_are_named_and_not_replaced():
    table = [[*row[:2], f"{row[2]} or so", "1500", *row[3:]] for row in rows(SWISS)]
    table[0][2:4] = ["Elo", "DWZ"]
    assert codes(read(containers.csv(table)), "error") == ["rating"] * 4


@pytest.mark.parametrize("header", ["Elo 2026", "Final rating"])
def test_the_only_ratings_are_doubted_behind_the_results(header):
    table = [[*row[:2], *row[3:], row[2]] for row in rows(SWISS.replace("Elo", header))]
    assert "after the event" in finding(read(containers.csv(table)), "rating-column").message


def test_a_game_to_come_is_no_damaged_draw_beside_whole_ones():
    text = SWISS.replace("+4,1½", "4,½").replace("-3,1", "3,1")
    assert results_of(text, "Dan Ulven")[-1] == ("unfinished", None)


def test_a_question_mark_is_no_lost_half_beside_whole_ones():
    text = """Name,Elo,1,2,3,4,Pts
Al Ash,1900,X,1,½,1,2½
Bo Bay,1800,0,X,1,1,2
Cy Cox,1700,½,0,X,?,½
Di Day,1600,0,0,?,X,0
"""
    assert ("unfinished", None) in results_of(text, "Di Day")


def test_the_points_before_a_round_are_no_results():
    text = "Round,White,Pts,Black,Pts\n1,Al Ash,0,Bo Bay,0\n1,Cy Cox,0,Di Day,0\n"
    with pytest.raises(CrosstabError):
        read(text + "2,Al Ash,1,Cy Cox,1\n2,Bo Bay,0,Di Day,0\n")


@pytest.mark.parametrize("cell", ["{}/{}", "{} ({})"])
def test_the_score_so_far_may_follow_the_opponent_closely(cell):
    met = ["4 1 3 2 2 2", "3 0.5 4 0.5 1 1.5", "2 0.5 1 0.5 4 1.5", "1 0 2 1 3 1"]
    table = rows(SWISS)
    for row, own in zip(table[1:], map(str.split, met), strict=True):
        row[3:6] = map(cell.format, own[::2], own[1::2])
    assert games(read(containers.html(table))) == FOUR_PLAYERS


def test_a_year_above_a_column_is_no_missing_player():
    text = """No,Name,Elo,2015,1,2,3,Pts
1,Al Ash,1900,1,X,1,½,1½
2,Bo Bay,1800,7,0,X,1,1
3,Cy Cox,1700,4,½,0,X,½
"""
    assert codes(read(text)) == []


def test_a_rating_at_the_end_of_a_name_is_read_or_named():
    named = read(SWISS.replace("Dan Ulven,1700", "Dan Ulven 1700,"))
    assert "Dan Ulven 1700" in finding(named, "rating").message
    table = [[row[0], f"{row[1]} {row[2]}", *row[3:]] for row in rows(SWISS)]
    table[0][1], table[4][1] = "Name", "Dan Ulven1700"
    assert games(read(containers.csv(table))) == FOUR_PLAYERS


def test_a_copy_of_a_page_whose_cells_are_paragraphs():
    text = "\n\n".join("\n\n\t\n\n".join(row) for row in rows(SWISS))
    assert games(read(text)) == FOUR_PLAYERS


def test_a_copy_whose_header_has_lost_its_spans():
    text = """No,Name,Elo,1.Rd,2.Rd,3.Rd,Pts,Res.
1,Alma Reed,2100,4,w,1,3,b,1,2,w,0,2,0
2,Ben Toft,1950,3,w,½,4,b,0,1,b,1,1½,½
3,Cleo Marsh,1820,2,b,½,1,w,0,4,w,1,1½,½
4,Dan Ulven,1700,1,b,0,2,w,1,3,b,0,1,0
"""
    event = read(text.replace(",", "\t"))
    assert (games(event), codes(event)) == (FOUR_PLAYERS, [])
    assert "all totals agree" in str(event.summary)


def test_a_rating_that_touches_the_first_result():
    text = """No  Name         Elo 1   2   3   Pts
1   Alma Reed   2100+4   +3  -2  2
2   Ben Toft    1950 =3  -4  +1  1½
3   Cleo Marsh  1820 =2  -1  +4  1½
4   Dan Ulven   1700 -1  +2  -3  1
"""
    assert games(read(text)) == FOUR_PLAYERS


@pytest.mark.parametrize("third", ["3 Cleo Marsh 1820 =2 -1 +4 1½", "Northside 2w 1b 4w 4.5"])
def test_a_printed_row_without_a_wide_gap_is_no_caption(third):
    def line(number, row, gap):
        return Line(number, " ".join(row), [Word(at, at + 1, c, gap) for at, c in enumerate(row)])

    lines = [line(at, row, 2) for at, row in enumerate(rows(SWISS), 1)]
    lines[3] = line(4, third.split(), 1)
    (passage,) = passages(Lines(lines, pages=[0]))
    assert passage.body == {2, 3, 4, 5}


def test_byes_do_not_hide_the_two_columns_of_scores():
    text = "Round,White,Score,Black,Score\n1,Al Ash,0,Bo Bay,1\n1,Cy Cox,1,BYE,\n"
    text += "2,Bo Bay,1,Cy Cox,0\n2,Al Ash,1,BYE,\n"
    assert results_of(text, "Al Ash") == [("played", 0), ("bye", 1)]
