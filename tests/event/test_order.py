"""The final order, however a file shows it."""

import pytest

from tests.support.analysed import prize_file, report, said
from tests.support.truth import codes, finding, of_players, read, told

# Points: 2, 2, 1, 1, 0, 0. The ratings and the names follow neither order.
ROWS = [
    ["Mo Kerr", "1700", "6w1", "3b1", "2"],
    ["Al Ash", "1900", "5b1", "4w1", "2"],
    ["Zoe Day", "1600", "4b1", "1w0", "1"],
    ["Bo Bay", "2000", "3w0", "2b0", "0"],
    ["Jo Hale", "1500", "2w0", "6b1", "1"],
    ["Cy Cox", "1800", "1b0", "5w0", "0"],
]
SORTED = """\
No.,Name,Rtg,1.Rd,2.Rd,Pts.,{header}
1,Mo Kerr,1700,6w1,3b1,2,{0}
2,Al Ash,1900,4b1,5w1,2,{1}
3,Zoe Day,1600,5b1,1w0,1,{2}
4,Jo Hale,1500,2w0,6b1,1,{3}
5,Bo Bay,2000,3w0,2b0,0,{4}
6,Cy Cox,1800,1b0,4w0,0,{5}
"""


def in_order(*cells, header="Buchholz"):
    return SORTED.format(*cells, header=header)


def unsorted(header, *cells):
    rows = [
        [str(n), *row, str(cell)] for n, (row, cell) in enumerate(zip(ROWS, cells, strict=True), 1)
    ]
    return f"No.,Name,Rtg,1.Rd,2.Rd,Pts.,{header}\n" + "".join(",".join(row) + "\n" for row in rows)


def standing(text):
    event = read(text)
    return of_players(event, "standing"), event.order_known


def test_rows_in_the_order_of_a_printed_tie_break_are_the_final_order():
    assert standing(in_order(3, 2, 4, 1, 3, 2)) == ([1, 2, 3, 4, 5, 6], True)


def test_those_whom_no_printed_tie_break_parts_share_a_place():
    assert standing(in_order(3, 3, 4, 1, 3, 2)) == ([1, 1, 3, 4, 5, 6], True)


def test_rows_that_are_only_sorted_by_points_show_no_order():
    assert standing(in_order(*"abcdef", header="Club")) == ([1, 1, 3, 3, 5, 5], False)


def test_rows_that_contradict_their_tie_break_show_no_order():
    assert standing(in_order(2, 3, 4, 1, 2, 3)) == ([1, 1, 3, 3, 5, 5], False)


def test_an_unnamed_column_needs_more_than_chance():
    assert standing(in_order(3, 2, 4, 1, 3, 2, header="Paid"))[1] is False


def test_tie_breaks_order_rows_that_stand_in_another_order():
    text = unsorted("Buchholz", 1, 2, 2, 3, 3, 1)
    assert standing(text) == ([2, 1, 4, 5, 3, 6], True)
    assert "then by Buchholz" in finding(read(text), "places").message


def test_a_correction_keeps_the_order_of_those_still_level():
    text = in_order(*range(1, 7), header="Rk.")
    corrected = text.replace("2w0,6b1,1", "2w0,6b0,0").replace("1b0,4w0,0", "1b0,4w1,1")
    assert standing(corrected) == ([1, 2, 3, 5, 6, 4], True)
    assert codes(read(corrected)) == ["places"]


def test_a_starting_rank_is_no_final_order():
    text = "Rank,Name,Rtg,1.Rd,Pts.\n1,Mo Kerr,1900,3w1,1\n2,Al Ash,1800,4w0,0\n"
    text += "3,Zoe Day,1700,1b0,0\n4,Bo Bay,1600,2b1,1\n"
    assert standing(text) == ([1, 3, 3, 1], False)
    assert [found.severity for found in told(read(text))] == ["note"]


def test_an_empty_place_is_shared_by_the_level_and_else_comes_last():
    assert standing(in_order(1, "", 3, 4, 5, 6, header="Rk."))[0] == [1, 1, 3, 4, 5, 6]
    assert standing(in_order(1, 2, "", 3, 4, 5, header="Rk."))[0] == [1, 2, 6, 3, 4, 5]
    assert standing(in_order(1, 0, 2, 3, 4, 5, header="Rk."))[0] == [1, 6, 2, 3, 4, 5]


def test_a_shared_place_does_not_outlast_a_correction_that_parts_the_points():
    text = in_order(1, 1, 3, 3, 5, 5, header="Rk.")
    corrected = text.replace("2w0,6b1,1", "2w0,6b½,0.5").replace("1b0,4w0,0", "1b0,4w½,0.5")
    assert standing(corrected.replace("0.5", "½"))[0] == [1, 1, 3, 4, 6, 5]


def ranked(*buchholz):
    """Four winners and four losers, in their printed order."""
    names = ["Mo Kerr", "Al Ash", "Zoe Day", "Jo Hale", "Bo Bay", "Cy Cox", "Ty Fox", "Di Gay"]
    games = ["5w1,1", "6w1,1", "7w1,1", "8w1,1", "1b0,0", "2b0,0", "3b0,0", "4b0,0"]
    rows = enumerate(zip(names, games, buchholz, strict=True), 1)
    return "Rk.,Name,Rtg,1.Rd,Pts.,Buchholz\n" + "".join(
        f"{place},{name},1800,{game},{figure}\n" for place, (name, game, figure) in rows
    )


@pytest.mark.parametrize(
    ("buchholz", "named"),
    [
        ((9, 8, 7, 6, 2, 5, 4, 3), ["Bo Bay"]),  # fell from the foot of the score above
        ((8, 7, 6, 9, 5, 4, 3, 2), ["Jo Hale"]),
        ((9, 7, 8, 6, 5, 4, 3, 2), []),  # no correction leaves anyone in the middle
        ((6, 7, 8, 9, 2, 3, 4, 5), []),  # not the tie-break that decides
    ],
)
def test_the_printed_tie_breaks_give_away_a_correction_that_fits_the_order(buchholz, named):
    event = read(ranked(*buchholz))
    assert of_players(event, "standing") == [1, 2, 3, 4, 5, 6, 7, 8]
    assert [name for one in event.findings for name in one.text.values.get("players", ())] == named


@pytest.mark.parametrize(("places", "is_warned"), [(4, False), (5, True)])
def test_an_unexplained_place_is_warned_of_where_a_prize_hangs_on_it(places, is_warned):
    prizes = prize_file({"name": "Main", "by": "standing", "places": places})
    found = report(ranked(9, 8, 7, 6, 2, 5, 4, 3).encode(), prizes=prizes)
    assert bool(said(found, "order-unknown")) == is_warned


def test_places_for_the_prize_winners_alone_count_and_leave_the_rest_open():
    assert standing(in_order(2, 1, "", "", "", "", header="Rk.")) == ([2, 1, 3, 3, 5, 5], False)
    assert standing(in_order(2, 1, 3, "", "", "", header="Rk.")) == ([2, 1, 3, 4, 5, 5], False)
