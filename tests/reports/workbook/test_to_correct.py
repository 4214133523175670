"""The workbook of `check -o` holds the crosstable as read, and reads back."""

import io
from datetime import date
from pathlib import Path

import openpyxl
import pytest
from msgspec.structs import replace

import crosstab
from crosstab.base import language, limits
from crosstab.reports.workbook import to_correct
from tests.support import containers, invented, layouts
from tests.support.analysed import awards, prize_file, report
from tests.support.four import DETAILED, FOUR, SAMPLES
from tests.support.small import CLUB, GAMES, GRID, GRID_GAMES, with_rounds
from tests.support.truth import (
    by_name,
    codes,
    games,
    of_games,
    of_players,
    read,
    read_all,
    true_games,
)
from tests.support.workbooks import load, workbook_of

FILES_KEPT = Path(containers.__file__).with_name("files")
SWISS = invented.swiss(15, 5, seed=2, forfeits=0.08, byes=0.05, unfinished=0.3)
DOUBLE = invented.round_robin(5, 2, forfeits=0.1, unfinished=0.5)
FILES = {
    "by rank": (SWISS, containers.csv(layouts.swiss_table(SWISS, "letter-first", details=True))),
    "by number": (SWISS, containers.csv(layouts.swiss_table(SWISS, "papi", by_rank=False))),
    "TRF": (SWISS, layouts.trf(SWISS)),
    "PGN": (SWISS, layouts.pgn(SWISS)),
    "grid": (DOUBLE, containers.csv(layouts.grid(DOUBLE, "013"))),
    "no rounds": (DOUBLE, containers.csv([row[1:] for row in layouts.game_list(DOUBLE)])),
}


@pytest.mark.parametrize("how", FILES)
def test_it_reads_back_the_same(how):
    tournament, data = FILES[how]
    event = read(data)
    again = read(to_correct.workbook([event]))
    assert games(again) == true_games(tournament)
    for column in ("points", "standing", "title", "federation", "sex", "born", "club", "fide_id"):
        assert by_name(again, column) == by_name(event, column)
    # What a PGN file leaves open about its byes, the table spells out.
    left = [code for code in codes(event) if (how, code) != ("PGN", "byes")]
    assert (again.name, codes(again)) == (event.name, left)
    assert str(again.summary) == str(event.summary)


def test_a_sheet_for_each_event():
    events = read_all(to_correct.workbook([read(CLUB), read(GRID)]))
    assert list(map(games, events)) == [GAMES, GRID_GAMES]


def test_joined_ratings_replace_the_tables():
    listed = "Name,Rating,Club\nAlma Reed,2222,Northgate\n"
    again = read(to_correct.workbook([read(CLUB, players=listed)]))
    assert list(by_name(again, "rating").values()) == [2222, 1950, 1820, 1700, None]
    assert by_name(again, "club")["Alma Reed"] == "Northgate"
    assert codes(again) == []


def test_faulty_cells_are_marked_and_can_be_corrected():
    damaged = with_rounds("W4|D2|X3", "W15|D1|L4", "B|won|F1", "L1|H|W2", "L2|L3|U")
    book = openpyxl.load_workbook(io.BytesIO(to_correct.workbook([read(damaged)])))
    marked = {c.value: c for row in book.active for c in row if c.fill.fill_type}
    assert set(marked) == {"15u1", "2u0", "?won", "3u0"}
    marked["15u1"].value, marked["?won"].value = "5u1", "5w1"
    book.save(file := io.BytesIO())
    corrected = read(file.getvalue())
    assert (games(corrected), codes(corrected)) == (GAMES, [])


def test_a_name_is_never_written_as_a_formula():
    book = openpyxl.load_workbook(
        io.BytesIO(to_correct.workbook([read(CLUB.replace("Ben", "=Ben"))]))
    )
    assert [c.data_type for row in book.active for c in row if c.value == "=Ben Toft"] == ["s"]


def again(data, **options):
    event = read(data, **options)
    return event, read(to_correct.workbook([event]))


def same(one, other, *columns):
    return all(by_name(one, column) == by_name(other, column) for column in columns)


TEAMS = """\
Round,Board,White,White Elo,White Team,Black,Black Elo,Black Team,Result
1,1,Ann Ash,2000,North,Xia Xu,1950,South,1-0
1,2,Yan Yew,1850,South,Cy Cedar,1800,North,½-½
2,1,Xia Xu,1950,South,Bo Birch,1900,North,0-1
2,2,Cy Cedar,1800,North,Yan Yew,1850,South,1-0
"""
WITHOUT_ROUNDS = "\n".join(line.partition(",")[2] for line in TEAMS.splitlines())


@pytest.mark.parametrize("data", [TEAMS, WITHOUT_ROUNDS])
def test_teams_and_boards_come_back_with_their_doubts(data):
    event, back = again(data)
    assert by_name(back, "team")["Cy Cedar"] == "North" and by_name(back, "board")["Yan Yew"] == 2
    assert by_name(back, "board_unsettled")["Bo Birch"]  # he never sat beside Ann Ash
    assert same(event, back, "team", "board", "board_unsettled")


def test_a_result_that_the_arbiter_ruled_comes_back():
    _, back = again(TEAMS.replace("½-½", "½-0"))
    assert games(back)["cedar cy"][1] == [("yan yew", 0), ("yan yew", 1)]
    assert games(back)["yan yew"][1] == [("cedar cy", 0), ("cedar cy", 0.5)]
    assert not codes(back, "error")


def test_the_scale_comes_back():
    event = replace(read(WITHOUT_ROUNDS), scale=(0, 1, 3))
    assert by_name(read(to_correct.workbook([event])), "points")["Cy Cedar"] == 4


def test_an_order_that_only_the_rows_showed_is_written_down():
    data = "No.,Name,Rtg,1.Rd,Pts.,BH\n1,Ann Ash,1800,2w½,0.5,2\n2,Bo Birch,1700,1b½,0.5,1\n"
    sheet = openpyxl.load_workbook(io.BytesIO(to_correct.workbook([read(data)]))).active
    assert [column[-3:] for column in sheet.iter_cols(values_only=True) if "Rk." in column] == [
        ("Rk.", 1, 2)
    ]
    assert same(*again(data), "standing")


def test_estimates_and_the_events_facts_come_back():
    said = "Spring Open\nDate : 2026-05-14 to 2026-05-16\nTime control : 15 min + 10 sec\n"
    _, back = again(said + CLUB.replace("1700", "1700 E"))
    assert by_name(back, "estimated")["Dan Ulven"] and by_name(back, "rating")["Dan Ulven"] == 1700
    assert (back.facts.end, back.facts.minutes) == (date(2026, 5, 16), 25)


def test_a_national_rating_stays_one_that_a_prize_can_go_by():
    data = "No.,Name,RtgI,DWZ,1.Rd\n1,Ann Ash,1800,1950,2w1\n2,Bo Birch,,1600,1b0\n"
    _, back = again(data)
    assert back.ratings["DWZ"] == [1950, 1600] and of_players(back, "rating") == [1800, 1600]
    assert of_players(again(data, rating_column="RtgI")[1], "rating") == [1800, None]


def test_a_column_that_was_passed_over_stays_so():
    data = "No.,Name,Rtg,K,1.Rd\n1,Ann Ash,1800,3,2w1\n2,Bo Birch,1700,5,1b0\n"
    assert of_players(again(data, columns=["K=other"])[1], "given_k") == [None, None]


def test_a_name_does_not_turn_the_event_into_blitz():
    event = replace(read(CLUB), name="after-the-blitz")
    assert read(to_correct.workbook([event])).facts.time_control == "standard"


def test_a_grid_keeps_its_byes():
    data = GRID.replace("3,Points", "3,Bye,Points")
    for points in (1.5, 0.5, 1):
        data = data.replace(f",{points}\n", f",1,{points + 1}\n")
    _, back = again(data)
    assert of_games(back, "kind").count("bye") == 3 and not codes(back)


def test_a_table_of_version_1_gives_the_figures_of_its_crosstable():
    prizes = (SAMPLES / "prizes.toml").read_bytes()
    kept = report((FILES_KEPT / "table-version-1.xlsx").read_bytes(), prizes=prizes)
    whole = report((SAMPLES / "open.csv").read_bytes(), prizes=prizes)
    assert len(kept["players"]) == 61 and kept["awards"]
    assert (kept["players"], kept["awards"]) == (whole["players"], whole["awards"])


def test_a_play_off_is_not_taken_for_a_lost_round():
    tournament = invented.swiss(14, 5, seed=3)
    rows = layouts.swiss_table(tournament, "letter-first")
    top = next(at for at, row in enumerate(rows) if "Name" in row)
    for row, cell in zip(rows[top:], ["Play-off", "W2", "L1", "W4", "L3", *[""] * 10], strict=True):
        row.append(cell)
    event, back = again(containers.csv(rows))
    assert any(f.severity == "note" and "as a play-off does" in str(f.text) for f in event.findings)
    assert games(back) == true_games(tournament) and not codes(back)


def test_a_player_without_a_place_stays_so():
    data = """\
No.,Name,Rtg,1.Rd,2.Rd,Pts.,Rk.
1,Ann Ash,1800,3w1,2b1,2,0
2,Bo Birch,1700,4b1,1w0,1,2
3,Cy Cedar,1600,1b0,4w1,1,1
4,Di Dale,1500,2w0,3b0,0,3
"""
    event, back = again(data)
    assert of_players(event, "standing") == of_players(back, "standing") == [4, 2, 1, 3]
    assert not codes(back)


def test_totals_with_points_for_unplayed_matches_do_not_become_missing_players():
    data = """\
No.,Name,Rtg,1,2,3,4,5,Pts.
1,Ann Ash,1800,X,*,2,3,2½,9
2,Bo Birch,1700,*,X,2½,2,3,9
3,Cy Cedar,1600,1,½,X,*,2,5
4,Di Dale,1500,0,1,*,X,1½,4
5,Ed Elm,1400,½,0,1,1½,X,3
"""
    event, back = again(data)
    assert games(back) == games(event) and len(games(back)["ann ash"][1]) == 9
    assert codes(back, "warning") == codes(event, "warning") and not codes(back, "error")


def test_a_list_of_games_that_skips_rounds_comes_back_without_an_error():
    event, back = again(TEAMS.replace("\n2,", "\n4,"))
    assert games(back) == games(event) and not codes(back, "error")


TWO_RATINGS = """\
No.,Name,{},{},1.Rd
1,Ann Ash,1550,1750,3w1
2,Bo Birch,1500,1450,4b½
3,Cy Cedar,,1400,1b0
4,Di Dale,1700,,2w½
"""


@pytest.mark.parametrize("first_choice", [0, 1, None])
@pytest.mark.parametrize("headers", [("Elo", "Rtg"), ("Rtg", "Rapid rating"), ("Elo", "DWZ")])
def test_a_prize_finds_every_rating_again(headers, first_choice):
    data = TWO_RATINGS.format(*headers)
    event, back = again(data, rating_column=None if first_choice is None else headers[first_choice])
    twice = read(to_correct.workbook([back]))
    for one in (back, twice):
        assert of_players(one, "rating") == of_players(event, "rating") and not codes(
            one, "warning"
        )
        assert one.ratings[headers[0]] == [1550, 1500, None, 1700]
        assert one.ratings[headers[1]] == [1750, 1450, 1400, None]
    assert sorted(twice.columns) == sorted(back.columns)


def test_a_prize_by_the_highest_rating_keeps_its_winner():
    written = to_correct.workbook([read(TWO_RATINGS.format("Rtg", "Rapid rating"))])
    prize = {"name": "Under 1600", "by": "points", "rating": "highest", "rating_under": 1600}
    assert [who for _, _, who, _ in awards(report(written, prizes=prize_file(prize)))] == [
        "Bo Birch"
    ]


def with_an_unrated_game():
    """A TRF file, in which one decided game has the marks for a game of under one move."""
    lines = layouts.trf(invented.swiss(8, 3, seed=1)).decode().splitlines()
    for at, line in enumerate(lines):
        if line.startswith("001") and "1" in (line[4:8].strip(), line[91:95].strip()):
            lines[at] = line[:98] + {"1": "W", "=": "D", "0": "L"}[line[98]] + line[99:]
    return "\n".join(lines).encode()


@pytest.mark.parametrize("has_rounds", [True, False])
def test_a_game_that_is_not_rated_stays_so(has_rounds):
    event = read(with_an_unrated_game())
    table = to_correct.workbook([replace(event, has_rounds=has_rounds)])
    assert of_games(event, "rated").count(False) == of_games(read(table), "rated").count(False) == 2
    changes = [
        {player["name"]: player["rating_change"] for player in report(data, k=20)["players"]}
        for data in (with_an_unrated_game(), table)
    ]
    assert changes[0] == changes[1] and not codes(read(table), "error")


def cells_of(content, sheet=None):
    book = openpyxl.load_workbook(io.BytesIO(content))
    return list((book[sheet] if sheet else book.active).values)


@pytest.mark.parametrize("how", [how for how in FILES if how != "TRF"])  # which has birthdays
def test_a_reports_crosstable_is_the_same_table(how):
    data = FILES[how][1]
    ours = cells_of(workbook_of(data, tie_breaks="WIN"), "Crosstable")
    assert ours == cells_of(to_correct.workbook(crosstab_events(data)))


def crosstab_events(data):
    return [one._read for one in crosstab.read(data)]


FACTS = """\
Spring Cup: Open
Date : 2026-05-14 to 2026-05-16
Federation : NOR
Chief arbiter : Ida Moen
Number of rounds : 3
Time control : 15 min + 10 sec
"""


@pytest.mark.parametrize("lang", language.codes())
@pytest.mark.parametrize("how", [*FILES, "facts", "teams"])
def test_a_report_reads_back_in_every_language(how, lang):
    tables = {"facts": f"{FACTS}{DETAILED}".encode(), "teams": TEAMS.encode()}
    data = tables.get(how) or FILES[how][1]
    (event,) = crosstab_events(data)
    back = read(crosstab.analyse(crosstab.read(data)).render("xlsx", lang=lang))
    assert games(back) == games(event) and codes(back) == codes(read(to_correct.workbook([event])))
    assert same(event, back, "rating", "points", "standing", "title", "born", "club", "team")
    for fact in ("name", "start", "end", "host", "arbiter", "minutes", "teams"):
        assert getattr(back.facts, fact) == getattr(event.facts, fact)


def corrected_report(content):
    book = load(content, values=False)
    corrections = {"4b½": "4b1", "2w½": "2w0", 2.5: 3, 0.5: 0}
    for cell in (cell for row in book["Crosstable"] for cell in row if cell.value in corrections):
        cell.value = corrections[cell.value]
    return book


@pytest.mark.parametrize("has_its_mark", [True, False])
def test_a_report_is_read_by_its_crosstable_as_corrected(has_its_mark):
    book = corrected_report(workbook_of(FOUR.encode()))
    book["Crosstable"].title = "My table"
    if not has_its_mark:  # as when it was saved in another format
        book.properties.description = None
    book.save(file := io.BytesIO())
    una = report(file.getvalue())["players"][0]
    assert (una["name"], una["points"], una["tpr"]) == ("Una Vale", 3, 1700 + 800)
    assert codes(read(file.getvalue())) == []


def test_a_report_reads_back_though_its_games_are_more_rows_than_are_read(monkeypatch):
    data = FILES["TRF"][1]
    content = workbook_of(data)
    monkeypatch.setattr(limits, "SHEET_ROWS", 40)  # 15 players have some 70 rows in Games
    assert games(read(content)) == true_games(SWISS)


def with_an_unreadable_table():
    four = [line.split(",") for line in FOUR.splitlines()]
    unreadable = [four[0], *([*row[:4], "x?", "y?", "z?", row[-1]] for row in four[1:])]
    return containers.xlsx(four, Minor=unreadable)


# One game a cell, or the sum of two.
TWO_ONE_NIL = b"""\
No.,Name,Rtg,1,2,3,4
1,Ann Ash,1800,X,2,1,2
2,Bo Birch,1700,0,X,2,1
3,Cy Cedar,1600,1,0,X,2
4,Di Dale,1500,0,1,0,X
"""


@pytest.mark.parametrize(
    ("data", "code"),
    [(with_an_unreadable_table(), "table-left-out"), (TWO_ONE_NIL, "open-question")],
    ids=["a table left out", "an open question"],
)
def test_an_error_that_no_cell_shows_stays_until_its_line_is_deleted(data, code):
    for content in workbook_of(data), workbook_of(workbook_of(data)):
        assert codes(read(content), "error") == [code]
    book = load(content, values=False)
    (line,) = [cell for cell in book["Crosstable"]["A"] if "delete this line" in str(cell.value)]
    line.value = None
    book.save(file := io.BytesIO())
    assert not codes(read(file.getvalue()), "error")


def test_a_report_without_its_crosstable_is_refused():
    book = load(workbook_of(FOUR.encode()), values=False)
    del book["Crosstable"]
    book.save(file := io.BytesIO())
    with pytest.raises(crosstab.CrosstabError, match="report that crosstab wrote"):
        crosstab.read(file.getvalue())


def test_a_sheet_that_the_user_adds_to_a_table_is_read_too():
    book = load(to_correct.workbook([read(GRID)]))
    added = book.create_sheet("Minor")
    for line in CLUB.splitlines():
        added.append(line.split(","))
    book.save(file := io.BytesIO())
    assert list(map(games, read_all(file.getvalue()))) == [GRID_GAMES, GAMES]


@pytest.mark.parametrize("lang", language.codes())
def test_the_sections_of_a_report_keep_their_names(lang):
    four, club = ([line.split(",") for line in text.splitlines()] for text in (FOUR, CLUB))
    events = crosstab.read(containers.xlsx(four, Minor=[["Congress"], *club]))
    content = crosstab.analyse(events).render("xlsx", lang=lang)
    assert [one.name for one in crosstab.read(content)] == [one.name for one in events]
    assert read_all(content)[1].facts.section == "Minor"


def test_a_section_whose_notes_were_deleted_is_still_read():
    book = load(workbook_of(FOUR.encode(), CLUB.encode()), values=False)
    for cell in book["Crosstable 2"]["A"][:3]:
        cell.value = None
    book.save(file := io.BytesIO())
    assert games(read_all(file.getvalue())[1]) == GAMES


def test_only_the_table_to_correct_has_dates_of_birth():
    assert "1987-11-05" in str(cells_of(to_correct.workbook([read(FOUR)])))
    in_the_report = str(cells_of(workbook_of(FOUR.encode()), "Crosstable"))
    assert "1987," in in_the_report and "by the year alone" in in_the_report


def test_a_list_of_games_says_that_it_holds_one_rating():
    listed = "Name,Elo,DWZ\nAnn Ash,2000,2100\nXia Xu,1950,1900\n"
    for players, is_said in ((listed, True), (None, False)):
        written = to_correct.workbook([read(WITHOUT_ROUNDS, players=players)])
        sheet = openpyxl.load_workbook(io.BytesIO(written)).active
        assert any("one rating" in str(cell.value) for cell in sheet["A"]) is is_said
