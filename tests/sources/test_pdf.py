"""Tables on pages, read by where their words stand."""

import pytest

from crosstab.base import limits
from tests.support import containers, invented, layouts
from tests.support.opened import draft, drafts, games, refusal, said
from tests.support.printing import LETTER, STEP, Text, lefts, pdf, placed
from tests.support.small import CLUB, GAMES, GRID, GRID_GAMES, rows
from tests.support.truth import true_games

TABLE = rows(CLUB)
EVENT = invented.swiss(24, 5, seed=3)
HEADER, *BODY = OPEN = layouts.swiss_table(EVENT)
COLUMNS = lefts(OPEN)


def footer(page):
    return Text(30, 40 + 14 * STEP, f"Page {page} / 2 made on 17.01.2025 at 13:17")


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
@pytest.mark.parametrize("rotate", [0, 90])
def test_a_page_turned_any_way(turn, rotate):
    assert games(draft(pdf(placed(TABLE), turn=turn, rotate=rotate))) == GAMES


def test_the_order_of_drawing_does_not_matter():
    assert games(draft(pdf(sorted(placed(TABLE), reverse=True)))) == GAMES


def test_empty_cells_keep_their_places():
    assert games(draft(containers.pdf(rows(GRID.replace("*", ""))))) == GRID_GAMES


def test_text_that_runs_off_the_page():
    assert games(draft(pdf(placed(TABLE, [30, 60, 400, 500, 600, 700, 800])))) == GAMES


def test_places_are_pages_and_lines():
    found = draft(pdf([Text(30, 40, "Welcome")], placed([["Spring Cup"], *TABLE])))
    assert str(found.claims[0].place) == "page 2, line 3"


@pytest.mark.parametrize("again", [[], [HEADER], [["Spring Cup 2025 / 3, group 1"], HEADER]])
def test_a_table_that_runs_over_pages(again):
    first = placed([["Spring Cup 2025 / 3, group 1"], HEADER, *BODY[:12]], COLUMNS)
    found = draft(pdf([*first, footer(1)], [*placed(again + BODY[12:], COLUMNS), footer(2)]))
    assert (games(found), len(found.names), said(found)) == (true_games(EVENT), 24, [])


def test_a_last_page_of_players_who_share_a_place():
    last = [["", *row[1:]] for row in BODY[22:]]
    pages = placed([["Cup"], HEADER, *BODY[:22]], COLUMNS), placed([HEADER, *last], COLUMNS)
    assert games(draft(pdf(*pages))) == true_games(EVENT)


def test_a_footer_far_below_is_no_player():
    assert len(draft(pdf([*placed(TABLE), footer(1)])).names) == 5


def test_a_section_on_each_page():
    other = rows(CLUB.replace("Reed", "Rowe").replace("Toft", "Tarn"))
    found = drafts(pdf(placed([["Masters"], *TABLE]), placed([["Juniors"], *other])))
    assert [(one.facts.name, one.names[0]) for one in found] == [
        ("Masters", "Alma Reed"),
        ("Juniors", "Alma Rowe"),
    ]


@pytest.mark.parametrize("order", [(0, 1, 2, 3), (0, 2, 1, 3)], ids=["down first", "across first"])
def test_columns_that_a_spreadsheet_put_on_further_pages(order):
    last_round = HEADER.index("5.Rd")
    halves = [row[:last_round] for row in OPEN], [row[last_round:] for row in OPEN]
    pages = [placed(part, lefts(half)) for half in halves for part in (half[:13], half[13:])]
    assert games(draft(pdf(*(pages[at] for at in order)))) == true_games(EVENT)


def test_figures_at_other_heights_are_not_joined_to_the_table():
    figures = placed([["1500", "7"]] * 6, top=40 + STEP / 3)
    assert [column.header for column in draft(pdf(placed(TABLE), figures)).columns] == [
        "No.",
        "Rtg",
        "Pts.",
    ]


def test_a_name_on_two_lines_in_the_middle_of_its_row():
    page = []
    for x, y, text in placed(TABLE):
        upper, _, lower = text.partition(" ")
        wrapped = [Text(x, 2 * y - 5, upper), Text(x, 2 * y + 5, lower)]
        page += wrapped if lower else [Text(x, 2 * y, text)]
    assert games(draft(pdf(page))) == GAMES


@pytest.mark.parametrize("name", ["Ben Toftenham", "Ben Toftenhamm", "Benedict Amos Toft"])
def test_a_name_that_touches_or_runs_under_the_rating(name):
    columns = [30, 50, 50 + 13 * LETTER, 160, 200, 240, 280]
    found = draft(pdf(placed(rows(CLUB.replace("Ben Toft", name)), columns)))
    assert found.names[1] == name
    assert [rating for rating, _ in games(found).values()] == [2100, 1950, 1820, 1700, None]


def test_words_drawn_twice_to_look_bold():
    page = placed(TABLE)
    assert games(draft(pdf(page + [Text(x + 0.3, y, text) for x, y, text in page]))) == GAMES


def test_two_lines_a_player_under_a_header_of_two_lines():
    table = [
        ["No.", "Name", "Elo", "Pts", "TB1", "1", "2", "3"],
        ["", "", "", "", "TB2", "", "", ""],
    ]
    for number, name, rating, *rounds, points in TABLE[1:]:
        scores = [cell[-1] for cell in rounds]
        opponents = [cell[:-1].strip("-") for cell in rounds]
        table += [
            [number, name, rating, points, "4", *scores],
            ["", "Mill", "", "", "9", *opponents],
        ]
    assert games(draft(containers.pdf(table))) == GAMES


def test_a_scan():
    assert "no text in it, such as a scan" in refusal(pdf([], []))


def test_a_damaged_file():
    assert "damaged PDF" in refusal(containers.pdf(TABLE)[:200])


def test_a_locked_file():
    lock = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'ab' * 32}>/U<{'cd' * 32}>>>/ID[<01><01>]"
    assert "locked with a password" in refusal(pdf(placed(TABLE), trailer=lock))


def test_too_many_pages():
    assert f"more than {limits.PAGES} pages" in refusal(pdf(*[[]] * (limits.PAGES + 1)))


def with_second_lines(seconds):
    page = [Text(x, 2 * y, text) for x, y, text in placed(TABLE)]
    left = lefts(TABLE)[1]
    return pdf(page + [Text(left, 2 * (40 + STEP * at) + 9, text) for at, text in seconds.items()])


def test_the_end_of_a_name_on_a_second_line():
    assert draft(with_second_lines({2: "Junior"})).names[1:3] == ["Ben Toft Junior", "Cleo Marsh"]


def test_a_club_below_each_name_is_no_part_of_it():
    assert games(draft(with_second_lines(dict.fromkeys(range(1, 6), "Mill")))) == GAMES


def test_a_right_aligned_rating_that_touches_the_club():
    table = [[*row[:3], "Club" if at == 0 else "Harbour", *row[3:]] for at, row in enumerate(TABLE)]
    table[0][2], table[5][2] = "Elo", "1500"
    columns = [30, 50, 120, 120 + 4 * LETTER, 200, 240, 280, 320]
    assert games(draft(pdf(placed(table, columns))))["ben toft"] == GAMES["ben toft"]


def test_a_numbered_caption_is_no_row():
    other = rows(CLUB.replace("Reed", "Rowe"))
    page = placed([*TABLE, ["2. Blitz evening on 12. 3. 2025"], *other])
    assert [len(one.names) for one in drafts(pdf(page))] == [5, 5]


def test_a_numbered_caption_is_no_row_on_a_page_that_is_mostly_prose():
    report = [["It was a long evening at the club"]] * 15
    other = rows(CLUB.replace("Reed", "Rowe"))
    page = placed([*report, *TABLE, ["2. Blitz evening on 12. 3. 2025"], *other])
    assert [len(one.names) for one in drafts(pdf(page))] == [5, 5]


def test_players_who_share_the_last_place_below_the_next_pages_title():
    last = [["", *row[1:]] for row in BODY[22:]]
    pages = [placed([["Spring Cup"], HEADER, *part], COLUMNS) for part in (BODY[:22], last)]
    assert games(draft(pdf(*pages))) == true_games(EVENT)


def test_an_empty_page_after_the_table():
    assert games(draft(pdf(placed(TABLE), []))) == GAMES
