"""Which tables of a file are events, and what is said of the others."""

import pytest

from crosstab import CrosstabError
from crosstab.base.findings import Code, Refusal
from crosstab.base.results import UNREADABLE
from crosstab.base.words import Phrase
from crosstab.reading import choosing
from crosstab.reading.draft import Shape
from tests.support import containers, invented, layouts, teams, truth
from tests.support.opened import draft, drafts, games, refusal, said
from tests.support.small import CLUB, GAMES, GRID, GRID_GAMES, rows

TABLE = rows(CLUB)
EVENT = invented.swiss(12, 4, seed=2)
OPEN = layouts.swiss_table(EVENT, by_rank=False)
OTHERS = CLUB.replace("Reed", "Rowe").replace("Toft", "Tarn")
UPSIDE_DOWN = [row[1:] for row in OPEN[:1] + OPEN[:0:-1]]
SECTIONS = {
    "sheets": containers.xlsx([["Prizes"]], Masters=TABLE, Juniors=rows(GRID)),
    "page": b"".join(
        containers.html([[name], *rows(text)])
        for name, text in [("Masters", CLUB), ("Prizes", "First,100\nNext,50"), ("Juniors", GRID)]
    ),
    "text": f"Masters\n{CLUB}\nJuniors\n{GRID}",
    "side by side": containers.csv(
        [
            ["Masters", *[""] * 7, "Juniors"],
            *(
                [*left, "", *right]
                for left, right in zip(
                    TABLE,
                    [
                        ["No.", *rows(GRID)[0]],
                        *([str(n), *row] for n, row in enumerate(rows(GRID)[1:], 1)),
                        [],
                        [],
                    ],
                    strict=True,
                )
            ),
        ]
    ),
}


@pytest.mark.parametrize("how", SECTIONS)
def test_each_section_is_an_event(how):
    events = truth.read_all(SECTIONS[how])
    found = [(event.name, truth.games(event)) for event in events]
    assert found == [("Masters", GAMES), ("Juniors", GRID_GAMES)]


@pytest.mark.parametrize("wanted", ["juniors", "2", "Jun"])
def test_a_section_can_be_picked(wanted):
    assert truth.games(truth.read(SECTIONS["sheets"], section=wanted)) == GRID_GAMES


def test_an_unknown_section_lists_the_choices():
    with pytest.raises(CrosstabError, match=r"1 \(Masters\) or 2 \(Juniors\)"):
        truth.read(SECTIONS["sheets"], section="Seniors")


def test_a_column_of_sections():
    lines = [f"Section,{CLUB.splitlines()[0]}"]
    for name, text in {"Open": CLUB, "U16": OTHERS}.items():
        lines += [f"{name},{line}" for line in text.splitlines()[1:]]
    found = drafts("\n".join(lines))
    assert [(one.facts.section, one.names[0]) for one in found] == [
        ("Open", "Alma Reed"),
        ("U16", "Alma Rowe"),
    ]


def test_a_copied_sheet_counts_once():
    found = draft(containers.xlsx(TABLE, Copy=TABLE))
    (note,) = said(found, "error", "warning", "note")
    assert note.startswith("sheet-twice at Copy!A2") and "Sheet1!A2" in note
    assert said(found) == []


def test_the_same_games_in_another_order_count_once():
    assert games(draft(containers.xlsx(OPEN, Final=layouts.swiss_table(EVENT))))


def test_of_two_copies_the_one_with_ratings_is_kept():
    without = [row[:2] + row[3:] for row in TABLE]
    assert games(draft(containers.xlsx(without, Rated=TABLE))) == GAMES


def test_a_copy_with_another_rating_is_a_question():
    changed = [OPEN[0], [*OPEN[1][:3], "2999", *OPEN[1][4:]], *OPEN[2:]]
    data = containers.xlsx(OPEN, Later=changed)
    (question,) = said(draft(data))
    assert question.startswith("rating-column at Later!A2")
    answered = truth.read(data, answers={"ratings in Later": "use"})
    assert answered.players[0].rating == 2999


def test_two_events_of_one_field_are_no_copies():
    people = invented.people(8)
    blitz, rapid = (layouts.grid(invented.round_robin(people, seed=seed)) for seed in (1, 2))
    assert [said(one) for one in drafts(containers.xlsx(blitz, Rapid=rapid))] == [[], []]


def hidden_in_xlsx(shown):
    data = containers.xlsx(shown, Old=rows(OTHERS))
    hide = b'name="Old" state="hidden"'
    return containers.with_part(data, "xl/workbook", lambda xml: xml.replace(b'name="Old"', hide))


def hidden_in_ods(shown):
    style = (
        b'<style:style xmlns:style="urn:oasis:names:tc:opendocument:xmlns:style:1.0" '
        b'style:name="off"><style:table-properties table:display="false"/></style:style>'
    )
    data = containers.ods([*shown, ["CUT"], *rows(OTHERS)])
    cut = b'</table:table><table:table table:name="Old" table:style-name="off"><table:table-row>'

    def change(xml):
        before, _, after = xml.partition(b"CUT")
        before, _, cell = before.rpartition(b"<table:table-row>")
        return (before + cut + cell + after).replace(b"<office:body>", style + b"<office:body>")

    return containers.with_part(data, "content.xml", change)


@pytest.mark.parametrize("hidden_beside", [hidden_in_xlsx, hidden_in_ods])
def test_a_hidden_sheet_is_named_and_not_read(hidden_beside):
    found = draft(hidden_beside(TABLE))
    assert games(found) == GAMES
    assert any('not read: "Old"' in note for note in said(found, "note"))
    assert 'on "Old", show that sheet' in refusal(hidden_beside([]))


def test_a_section_that_cannot_be_read_is_an_error():
    found = draft(containers.xlsx(TABLE, Open=UPSIDE_DOWN))
    (error,) = said(found, "error")
    assert error.startswith("table-left-out at Open!A2")
    assert said(found, "warning") == []
    assert found.facts.table_left_out


def test_a_section_that_cannot_be_read_is_told_once_however_its_text_is_cut():
    text = CLUB.encode() + b"\nOpen\n" + containers.csv(UPSIDE_DOWN)
    assert len(said(draft(text), "error")) == 1


def test_picking_another_section_lifts_that_error():
    data = containers.xlsx([["Prizes"]], Masters=TABLE, Open=UPSIDE_DOWN)
    assert "table-left-out" not in truth.codes(truth.read(data, section="Masters"))


AMBIGUOUS = """\
No,Name,Rtg,1.Rd
2,Al Ash,1900,3w1
1,Bo Bay,1800,4w1
4,Cy Cox,1700,1b0
3,Di Day,1600,2b0
"""


def test_an_ambiguous_section_does_not_cost_the_others():
    (error,) = said(draft(containers.xlsx(TABLE, Open=rows(AMBIGUOUS))), "error")
    assert "two ways" in error


def test_another_cut_does_not_settle_an_ambiguous_table():
    assert "two ways" in refusal(containers.fixed_width(rows(AMBIGUOUS)))


def test_a_ranking_of_other_players_is_a_warning():
    (warning,) = said(draft(containers.xlsx(TABLE, More=[row[:5] + row[9:] for row in OPEN])))
    assert warning.startswith("unused at More!")
    assert "12 players" in warning


def test_games_of_other_players_are_a_section():
    found = drafts(containers.xlsx(TABLE, More=layouts.game_list(EVENT)))
    assert [games(one) for one in found] == [GAMES, truth.true_games(EVENT)]


def test_a_list_of_other_players_is_a_note():
    table = layouts.starting_list(EVENT)
    found = draft(containers.xlsx(TABLE, More=table, Again=table))
    assert said(found) == []
    assert sum("list of 12" in note for note in said(found, "note")) == 1


@pytest.mark.parametrize("table", [layouts.game_list(EVENT), layouts.starting_list(EVENT)])
def test_other_tables_of_the_same_event_confirm_it_in_silence(table):
    found = draft(containers.xlsx(OPEN, More=table, Again=table))
    assert said(found, "error", "warning", "note") == []


def test_a_column_that_the_table_lacks():
    assert 'Did you mean "Rtg"' in refusal(CLUB, columns={"Rtng": "rating"})


def test_an_unknown_notation():
    assert 'cannot be "morse"' in refusal(CLUB, notation="morse")


def test_a_list_of_games_that_cannot_be_read_beside_one_that_can():
    unread = [["White", "Black", "Date"], ["Al Ash", "Bo Bay", "May"], ["Bo Bay", "Al Ash", "May"]]
    (warning,) = said(draft(containers.xlsx(layouts.game_list(EVENT), Late=unread)))
    assert warning.startswith("unused at Late!A2")


def test_typed_games_are_not_taken_for_a_faulty_grid():
    people = ["ash", "bay", "cox", "day"]
    lines = []
    for round_, pairs in enumerate([(0, 1, 2, 3), (0, 2, 1, 3), (0, 3, 1, 2)] * 2, 1):
        a, b, c, d = (people[at] for at in (pairs if round_ < 4 else pairs[::-1]))
        lines += [f"{round_} тур (13.05 - 19.05)", f"{a} - {b}\t1-0", f"{c} - {d}\t0-1"]
    assert sorted(draft("\n".join(lines)).names) == people


def test_a_section_in_marks_that_nothing_explains_is_an_error():
    marked = [OPEN[0], *([*row[:5], *["won"] * 4, *row[9:]] for row in OPEN[1:])]
    (error,) = said(draft(containers.xlsx(TABLE, Open=marked)), "error")
    assert error.startswith("table-left-out")


def test_games_typed_below_a_crosstable_are_said_to_be_passed_over():
    found = draft(CLUB + "\nPlay-off\nAlma Reed - Ben Toft 1-0\nBen Toft - Alma Reed 0-1\n")
    assert any("a play-off" in note for note in said(found, "note"))


def test_a_grid_that_cannot_be_read_is_an_error():
    header, *body = rows(GRID)
    marked = [header, *([*row[:2], "xx", "xx", "xx", row[-1]] for row in body)]
    (error,) = said(draft(containers.xlsx(TABLE, Grid=marked)), "error")
    assert error.startswith("table-left-out")


def test_pairings_do_not_stand_in_for_a_crosstable_that_cannot_be_read():
    data = containers.xlsx(UPSIDE_DOWN, Pairings=layouts.game_list(EVENT))
    assert "looks like a crosstable" in refusal(data)


def test_both_names_of_a_game_in_one_cell():
    table = [["Al Ash - Bo Bay", "1-0"], ["Cy Cox - Al Ash", "0-1"], ["Bo Bay - Cy Cox", "1-0"]]
    assert sorted(draft(containers.xlsx(table)).names) == ["Al Ash", "Bo Bay", "Cy Cox"]


def test_a_few_results_alike_make_no_copy():
    other = rows(GRID.replace("2100", "2150"))
    assert [said(one) for one in drafts(containers.xlsx(rows(GRID), Rapid=other))] == [[], []]


def test_board_pairings_that_another_cut_takes_for_a_crosstable():
    table = teams.board_pairings(teams.league())
    assert games(draft(containers.fixed_width(table))) == games(draft(containers.xlsx(table)))


def test_an_ambiguous_table_is_not_settled_by_a_cut_that_loses_its_header(monkeypatch):
    read = choosing.crosstable

    def ambiguous_at_first(table, hints):
        if table.grid.starts:
            raise Refusal(Code.AMBIGUOUS, Phrase("it can be read in two ways."))
        return read(table, hints)

    monkeypatch.setattr(choosing, "crosstable", ambiguous_at_first)
    with pytest.raises(Refusal) as raised:
        drafts(containers.fixed_width(TABLE))
    assert raised.value.code is Code.AMBIGUOUS


def test_a_reading_full_of_faults_gives_way_to_a_list_of_games(monkeypatch):
    faulty = draft(CLUB)
    faulty.claims = [claim.but(result=UNREADABLE) for claim in faulty.claims]
    monkeypatch.setattr(
        choosing, "crosstable", lambda table, hints: faulty if table.grid.starts else None
    )
    assert draft(containers.fixed_width(layouts.game_list(EVENT))).shape is Shape.GAMES


def test_only_a_table_of_two_columns_gives_the_events_details():
    details = [["Date", "2025/03/01"], ["Chief Arbiter", "Ida Moen"], ["Town", "Millbrook"]]
    costs = [["Item", "Planned", "Paid"], ["Hall", "200", "180"], ["Chief Arbiter", "50", ""]]
    assert draft(containers.xlsx(TABLE, Costs=costs, Details=details)).facts.arbiter == "Ida Moen"


def test_a_column_of_wins_headed_w_makes_no_list_of_games():
    summary = [["Club", "W", "D", "L"], ["Mill", "9", "4", "7"], ["Quay", "7", "4", "9"]]
    assert said(draft(containers.xlsx(layouts.game_list(EVENT), Clubs=summary))) == []


def test_a_bye_is_not_among_the_players_of_another_section():
    juniors = """\
Round,White,Black,Result
1,Al Ash,Bo Bay,1-0
1,Cy Cox,bye,1-0
2,Cy Cox,Al Ash,0-1
2,Bo Bay,bye,1-0
3,Bo Bay,Cy Cox,1-0
3,Al Ash,bye,1-0
"""
    assert len(drafts(containers.xlsx(TABLE, Juniors=rows(juniors)))[1].names) == 3


def test_a_ranking_with_initials_is_of_the_same_players():
    ranking = "Rk.,Name,Pts\n1,A. Reed,2.5\n2,C. Marsh,2\n3,B. Toft,1.5\n4,D. Ulven,1.5\n"
    assert said(draft(containers.xlsx(TABLE, Ranking=rows(ranking)))) == []


def test_a_caption_of_two_cells_is_no_player_of_the_section_above():
    found = drafts(containers.xlsx([*OPEN, ["Group B", "", "Cup of 2024"], *TABLE]))
    assert [len(one.names) for one in found] == [12, 5]
