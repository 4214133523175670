"""Lists of games: their columns, their results, and which tables are one list."""

import pytest

from crosstab import CrosstabError
from crosstab.base.options import Hints
from crosstab.reading import lists
from crosstab.reading.layouts import known
from crosstab.reading.tables.search import tables_in
from crosstab.sources.grid import from_values
from tests.support import containers, invented, layouts, printing
from tests.support.named_games import (
    FOUR_PLAYERS,
    HEADER,
    LIST,
    ROWS,
    results_of,
    rewritten,
    without_rounds,
)
from tests.support.small import rows
from tests.support.truth import (
    by_name,
    codes,
    finding,
    games,
    of_players,
    read,
    read_all,
    true_games,
)

OTHERS = (
    LIST.replace("Reed", "Vane")
    .replace("Toft", "Holm")
    .replace("Marsh", "Quist")
    .replace("Ulven", "Wick")
)
FORMS = {
    "black first": ("Black,Elo,White,Elo,Result", "{b},{br},{w},{wr},{result}"),
    "ratings turned": ("White,Black,BlackElo,WhiteElo,Result", "{w},{b},{br},{wr},{result}"),
    "no header": ("", "{w},{wr},{b},{br},{result}"),
    "ratings in the names": ("White,Black,Result", "{w} ({wr}),{b} [{br}],{result}"),
    "ratings after the game": (
        "White,Elo,New Elo,Black,Elo,New Elo,Result",
        "{w},{wr},1,{b},{br},2,{result}",
    ),
    "places under Rank": ("White,Rank,Elo,Black,Rank,Elo,Result", "{w},1,{wr},{b},2,{br},{result}"),
    "a match beside the names": (
        "Match,White,Elo,Black,Elo,Result",
        "North - South,{w},{wr},{b},{br},{result}",
    ),
    "one cell": ("Round,Game,Result", "{round},{w} ({wr}) - {b} ({br}),{result}"),
    "one cell, no header": ("", "{round};{w} ({wr}) vs {b} ({br});{result}"),
    "one cell, ratings apart": (
        "Players,White Elo,Black Elo,Result",
        "{w} - {b},{wr},{br},{result}",
    ),
    "one cell with scores": (
        "No|White [Elo] (Pt) - Black [Elo] (Pt)|Result",
        "{round}|{w} [{wr}] (1 ) - {b} [{br}] (0 )|{result}",
    ),
    "one cell, spaced": ("Round, Game, Result", "{round}, {w} ({wr}) - {b} ({br}), {result}"),
    "one rating unheaded": ("White,Elo,Black,,Result", "{w},{wr},{b},{br},{result}"),
    "typed": ("", "{w} {wr} – {b} {br} {result}"),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("in_a_workbook", [False, True])
def test_every_form_gives_the_same_games(form, in_a_workbook):
    data = rewritten(*FORMS[form])
    if in_a_workbook:
        data = containers.xlsx(
            [line.replace(";", ",").replace("|", ",").split(",") for line in data.splitlines()]
        )
    event = read(data)
    assert (games(event), codes(event)) == (FOUR_PLAYERS, [])


@pytest.mark.parametrize("draw", ["½-½", "1/2-1/2", "0,5 - 0,5", "½–½", "0.5:0.5", "draw", "="])
def test_a_draw_however_typed(draw):
    assert games(read(LIST.replace(",", ";").replace("½-½", draw))) == FOUR_PLAYERS


def test_typed_names_may_hold_commas():
    text = rewritten("", "{w} ({wr}) - {b} ({br}), {result}").replace("Alma Reed", "Reed, Alma")
    assert games(read(text)) == FOUR_PLAYERS


@pytest.mark.parametrize("row", ["{w} - {b} {result}", "{round};{w} - {b};{result}"])
@pytest.mark.parametrize("pair", ["Alma Reed - Dan", "Alma Reed - Ben"])
def test_a_game_without_its_dash_is_not_lost_in_silence(row, pair):
    assert "no-opponent" in codes(read(rewritten("", row).replace(pair, pair.replace(" -", ""))))


def test_a_match_before_two_names_is_no_typed_game():
    assert read(rewritten("Match,White,Black,Result", "North - South,{w},{b},{result}")).size == 4


def test_forfeits_are_no_games():
    more = "4,Alma Reed,2100,Ben Toft,1950,+/-\n4,Cleo Marsh,1820,Dan Ulven,1700,0-0\n"
    assert games(read(LIST + more)) == FOUR_PLAYERS
    assert of_players(read(LIST + more), "points") == [3, 1, 1.5, 1.5]


@pytest.mark.parametrize(
    "text",
    [
        LIST.replace("½-½", "½-0"),
        rewritten(
            "White,Black,White score,Black score", "{w},{b},{result}", ("0,1", "0.5,0", "1,0")
        ),
    ],
)
def test_an_arbiter_may_rule_half_to_nil(text):
    assert results_of(text, "Ben Toft")[0] == ("played", 0.5)
    assert results_of(text, "Cleo Marsh")[0] == ("played", 0)


def test_a_dash_for_the_result_is_a_forfeit_only_beside_a_plus():
    table = rewritten("White,Black,Score", "{w},{b},{result}", "0½1") + "Ben Toft,Alma Reed,-\n"
    assert results_of(table, "Ben Toft").count(("unfinished", None)) == 1
    assert ("forfeit", 0) in results_of(table + "Alma Reed,Cleo Marsh,+\n", "Ben Toft")


def test_the_user_says_what_a_result_means():
    text = LIST.replace("1-0", "V").replace("0-1", "T")
    assert games(read(text, marks={"V": "win", "T": "loss"})) == FOUR_PLAYERS
    marks = {"1-0": "forfeit-win"}
    assert results_of(LIST, "Dan Ulven", marks=marks)[0] == ("forfeit", 0)


def test_a_mark_for_a_bye_leaves_no_opponent():
    text = LIST + "4,Alma Reed,2100,at home,,HB\n"
    assert results_of(text, "Alma Reed", marks={"HB": "half-bye"})[-1] == ("bye", 0.5)
    assert games(read(text, marks={"HB": "half-bye"})) == FOUR_PLAYERS


def test_the_user_names_the_columns():
    text = rewritten("Left,Right,Elo,Elo,Result", "{b},{w},{br},{wr},{result}")
    event = read(text, columns={"Right": "white", "Left": "black"})
    assert (games(event), of_players(event, "name")[0]) == (FOUR_PLAYERS, "Alma Reed")


def test_a_result_that_became_a_time_is_repaired():
    event = read(LIST.replace("1-0", "01:00:00"))
    assert games(event) == FOUR_PLAYERS
    assert codes(event, "warning", "note").count("repaired") == 3


def test_two_nil_is_one_game_with_a_warning():
    event = read(LIST.replace("1-0", "2-0"))
    assert (games(event), codes(event)) == (FOUR_PLAYERS, ["two-nil"])


def test_a_national_rating_stands_in():
    header = "White,White FIDE Elo,White DWZ,Black,Black FIDE Elo,Black DWZ,Result"
    text = rewritten(header, "{w},{wr},1600,{b},{br},1600,{result}").replace("1700", "")
    assert list(by_name(read(text), "rating").values()) == [2100, 1600, 1950, 1820]


def test_a_players_own_two_ratings_are_not_shared_with_the_opponent():
    own = rewritten("Player,Elo,DWZ,Opponent,Result", "{w},{wr},1600,{b},{result}", "0½1")
    assert games(read(own + rewritten("", "{b},{br},1600,{w},{result}", "1½0"))) == FOUR_PLAYERS


def test_first_names_in_a_column_of_their_own():
    header = "White first name,White surname,Elo,Black first name,Black surname,Elo,Result\n"
    assert games(read(header + without_rounds("".join(ROWS)).replace(" ", ","))) == FOUR_PLAYERS


def test_points_so_far_are_not_the_results_of_a_round_still_to_play():
    header = "White,Pts.,Result,Pts.,Black"
    played = rewritten(f"Round 1\n{header}", "{w},0,{result},0,{b}").splitlines()[:4]
    paired = ["Round 2", header, "Alma Reed,1,,0,Ben Toft", "Cleo Marsh,½,,½,Dan Ulven"]
    assert results_of("\n".join(played + paired), "Alma Reed")[1] == ("unfinished", None)


def test_a_note_between_the_games_is_no_game():
    assert games(read(LIST + "4,-,,,,no play\n")) == FOUR_PLAYERS


def test_a_pdfs_new_page_does_not_split_the_list():
    tournament = invented.swiss(40, 5)
    assert games(read(containers.pdf(layouts.game_list(tournament)))) == true_games(tournament)


def test_titles_need_no_header():
    text = rewritten(",White,Elo,,Black,Elo,Result", ",{w},{wr},,{b},{br},{result}")
    event = read(text.replace(",Alma", "WFM,Alma"))
    assert by_name(event, "title")["Alma Reed"] == "WFM"


def test_two_games_are_not_taken_for_a_grid_of_two_players():
    event = read(
        "| Round | White | Black | Result |\n|---|---|---|---|\n"
        "| 1 | Alma Reed | Ben Toft | 1-0 |\n| 1 | Cleo Marsh | Dan Ulven | 0-1 |\n"
    )
    assert len(games(event)) == 4


def test_pasted_names_that_ran_together_are_parted_by_other_games_or_refused():
    pasted = rewritten("", "{round} {w} {wr} {b} {br} {result}")
    assert games(read(pasted)) == FOUR_PLAYERS
    found = games(read(pasted + "4 Eli Frost Alma Reed 2100 1-0"))
    assert found["eli frost"] == (None, [("alma reed", 1)])
    with pytest.raises(CrosstabError):
        read(pasted + "4 Eli Frost Fay Holm 2100 1-0")


def test_a_round_is_written_on_its_first_game_only():
    text = HEADER + "".join(f"Rd {row}" if at % 2 == 0 else row[1:] for at, row in enumerate(ROWS))
    assert read(text).has_rounds


def test_games_above_round_two_are_round_one():
    bare = [without_rounds(row) for row in (HEADER, *ROWS)]
    assert read("".join([*bare[:3], "Round 2\n", *bare[3:5], "Round 3\n", *bare[5:]])).has_rounds


def test_numbered_games_are_no_rounds():
    event = read(HEADER + "".join(f"{at}{row[1:]}" for at, row in enumerate(ROWS, 1)))
    assert (event.has_rounds, event.rounds) == (False, 3)


def test_two_games_a_round_are_no_fault():
    returns = rewritten("", "{round},{b},{br},{w},{wr},{result}")
    event = read(HEADER + "".join(sorted(ROWS + returns.splitlines(keepends=True))))
    assert (event.rounds, codes(event)) == (6, [])


def test_a_list_sorted_by_player_whose_rounds_begin_again_and_again():
    own = rewritten("", "{round},{w},{wr},{b},{result}", "0½1")
    own += rewritten("", "{round},{b},{br},{w},{result}", "1½0")
    lines = sorted(own.splitlines(), key=lambda line: (line[2], line[0]))
    event = read("\n".join(["Round,Player,Rating,Opponent,Result", *lines]))
    assert (games(event), event.has_rounds) == (FOUR_PLAYERS, True)


def test_each_game_from_both_sides_counts_once():
    own = rewritten("Player,Rating,Opponent,Result", "{w},{wr},{b},{result}", "0½1")
    event = read(own + rewritten("", "{b},{br},{w},{result}", "1½0"))
    assert (games(event), codes(event)) == (FOUR_PLAYERS, [])


@pytest.mark.parametrize("at", range(1, len(ROWS)))
@pytest.mark.parametrize("between", ["", "\n", "Page 2\n", "Club Cup\n"])
@pytest.mark.parametrize("form", [str, without_rounds])
def test_a_repeated_header_does_not_split_the_list(at, between, form):
    event = read(form("Club Cup\n" + HEADER + "".join([*ROWS[:at], between, HEADER, *ROWS[at:]])))
    assert (games(event), codes(event)) == (FOUR_PLAYERS, [])


def test_a_header_above_every_game():
    assert games(read(without_rounds("".join(HEADER + row for row in ROWS)))) == FOUR_PLAYERS
    assert len(games(read(without_rounds("".join(HEADER + row for row in ROWS[:2]))))) == 4


def test_other_players_under_the_same_header_are_another_event():
    assert len(read_all(without_rounds(LIST + OTHERS))) == 2


def test_the_same_players_are_another_event_under_a_new_title_or_from_round_one_again():
    again = rewritten(HEADER.strip(), "{round},{b},{br},{w},{wr},{result}")
    assert len(read_all(without_rounds(f"Rapid\n{LIST}\nBlitz\n{again}"))) == 2
    assert len(read_all(LIST + again)) == 2


@pytest.mark.parametrize("at", [2, 4])
def test_rounds_that_go_on_under_a_new_title_are_the_same_event(at):
    text = "".join(["Saturday\n", HEADER, *ROWS[:at], "\nSunday\n", HEADER, *ROWS[at:]])
    assert games(read(text)) == FOUR_PLAYERS


def test_a_bye_is_no_player_that_two_sections_have_in_common():
    major, minor = LIST + "4,Alma Reed,2100,bye,,1-0\n", OTHERS + "4,Alma Vane,2100,bye,,1-0\n"
    assert [event.size for event in read_all(without_rounds(major + minor))] == [4, 4]


def test_the_same_players_on_another_sheet_are_another_event():
    again = rewritten(HEADER.strip(), "{round},{b},{br},{w},{wr},{result}")
    rapid, blitz = (rows(without_rounds(text)) for text in (LIST, again))
    assert len(read_all(containers.xlsx([["Club Cup"]], Rapid=rapid, Blitz=blitz))) == 2


def test_any_line_may_stand_above_the_header_on_a_pdfs_next_page():
    header, *body = without_rounds(LIST).replace(",", ";").splitlines()
    pages = ["Club Cup", header, *body[:3]], ["Town hall", header, *body[3:]]
    data = printing.pdf(*(printing.placed([[line] for line in page]) for page in pages))
    assert games(read(data)) == FOUR_PLAYERS


def test_a_table_with_nobody_on_any_board_is_passed_over():
    assert games(read(f"{LIST}\nReserves\n{HEADER}1,bye,,bye,,0-0\n")) == FOUR_PLAYERS


def test_a_section_without_a_player_is_no_event():
    text = f"Section,{HEADER}" + "".join(f"A,{row}" for row in ROWS) + "B,1,N.N.,,bye,,+/-\n"
    (table,) = tables_in(from_values("Games", rows(text)))
    made = lists.drafts([known.list_in(table, Hints())], Hints())
    assert [draft.facts.section for _, draft in made] == ["A"]


def _round(text, number):
    return [row[1:] for row in rows(text) if row[0] in ("Round", str(number))]


def test_a_sheet_for_each_round():
    sheets = {f"Round {number}": _round(LIST, number) for number in (3, 1, 2)}
    event = read(containers.xlsx([["Club Cup"]], **sheets))
    assert games(event) == FOUR_PLAYERS
    assert results_of(containers.xlsx([["Club Cup"]], **sheets), "Ben Toft")[0] == ("played", 0.5)


def test_sections_whose_rounds_take_turns():
    table = [
        row
        for number in (1, 2, 3)
        for name, text in (("Major", LIST), ("Minor", OTHERS))
        for row in [[f"{name} section"], *_round(text, number)]
    ]
    assert [event.rounds for event in read_all(containers.csv(table))] == [3, 3]


def test_a_column_of_sections():
    header = "Section," + HEADER
    text = header + "".join(f"A,{row}" for row in ROWS)
    text += "".join(f"B,{row}\n" for row in OTHERS.splitlines()[1:])
    assert [event.facts.section for event in read_all(text)] == ["A", "B"]


def test_a_round_that_is_only_paired_is_still_to_play():
    paired = (
        f"Round 4\n{HEADER}4,Dan Ulven,1700,Alma Reed,2100,\n4,Cleo Marsh,1820,Ben Toft,1950,\n"
    )
    assert "2 games" in finding(read(LIST + paired), "unfinished").message
    with pytest.raises(CrosstabError):
        read(paired)


def test_the_pairings_of_one_round_are_read_only_as_part_of_an_event():
    text = HEADER.replace("Round", "Board") + ROWS[0] + "2" + ROWS[1][1:]
    with pytest.raises(CrosstabError, match="one round"):
        read(text)
    assert len(games(read(text, one_event=True))) == 4


def test_a_column_of_names_may_have_a_slip_but_is_mostly_names():
    table = layouts.game_list(invented.swiss(12, 4))
    table[5][1] = "12"
    assert read(containers.csv(table)).size == 13
    remarks = rewritten("White,White,Black,Result", "{round},{w},{b},{result}")
    assert read(remarks.replace("3,Alma", "late,Alma")).size == 4


def test_lines_may_stand_between_a_rounds_caption_and_its_table():
    table = [row for n in (1, 2, 3) for row in [[f"Round {n}"], ["Tuesday"], *_round(LIST, n)]]
    assert read(containers.csv(table)).has_rounds


@pytest.mark.parametrize("cell", ["n/a", "2025"])
def test_one_round_that_cannot_be_read_is_named(cell):
    event = read("".join([HEADER, *ROWS[:2], cell + ROWS[2][1:], *ROWS[3:]]))
    told = finding(event, "unused")
    assert (event.has_rounds, games(event)) == (False, games(read(LIST)))
    assert (told.severity, f'"{cell}" for its round' in told.message) == ("warning", True)
    assert told.where.startswith("line 4,")


def test_a_first_game_without_a_round_is_named():
    event = read("".join([HEADER, ROWS[0][1:], *ROWS[1:]]))
    assert "has no round" in finding(event, "unused").message


def test_rounds_that_are_all_words_are_no_slip():
    assert codes(read("".join([HEADER, *("Final" + row[1:] for row in ROWS)]))) == []


@pytest.mark.parametrize(("more", "kept"), [("(new)", ""), ("(unr.)", ""), ("(New Ross)", "Ross")])
def test_a_word_for_unrated_behind_a_name(more, kept):
    text = rewritten("White,Black,Result", "{w} ({wr}),{b} ({br}),{result}")
    names = of_players(read(text.replace("(1700)", more)), "name")
    assert [name.endswith(f"{kept})") for name in names if "Ulven" in name] == [bool(kept)]


def _round_under_a_caption(text, number, *between):
    header, *lines = without_rounds(text).splitlines()
    return "\n".join([f"Round {number}", *between, header, *lines[2 * number - 2 : 2 * number], ""])


@pytest.mark.parametrize(("lines", "has_rounds"), [(3, True), (8, False)])
def test_only_a_caption_near_its_table_gives_the_round(lines, has_rounds):
    between = [f"Notice {letter}" for letter in "abcdefgh"[:lines]]
    assert read(_round_under_a_caption(LIST, 3, *between)).has_rounds == has_rounds
