"""Games that are found by their cells, where no header or separator says where they are."""

import pytest

from crosstab import CrosstabError
from tests.support import containers, dialects, invented
from tests.support.named_games import FOUR_PLAYERS, HEADER, LIST, results_of, rewritten
from tests.support.truth import by_name, codes, finding, games, read, true_games

UNRATED = {name: (None, own) for name, (_, own) in FOUR_PLAYERS.items()}


def test_a_column_without_a_header_counts_the_rounds():
    event = read(rewritten("", "{round},{w},{b},{result}", ("0", "0.5", "1")))
    assert (games(event), event.has_rounds) == (UNRATED, True)


def test_names_of_two_words_part_where_they_come_again():
    assert games(read(rewritten("", "{w} {b} {result}"))) == UNRATED
    assert games(read(rewritten("", "{w}-{b} {result}"))) == UNRATED


def test_a_line_of_two_such_names_is_a_game_whatever_follows():
    text = rewritten("", "{w} {b} {result}") * 2
    assert "unfinished" in codes(read(text + "Ben Toft Alma Reed"))
    assert "unreadable" in codes(read(text + "Ben Toft Alma Reed 1-O"))


def test_two_words_are_two_surnames_where_most_lines_have_two():
    text = "Reed Toft 1-0\nMarsh Ulven 0-1\nToft Marsh ½-½\nUlven Reed 0-1\nFrost Holm 1-0\n"
    assert games(read(text))["holm"] == (None, [("frost", 0)])


def test_a_line_whose_names_never_come_again_is_an_error():
    text = rewritten("", "{w} {b} {result}") * 2
    assert "unreadable" in codes(read(text + "Eli Frost Fay Holm 1-0"), "error")


def test_one_round_may_have_a_cell_for_the_dash():
    text = "Alma Reed,1,-,0,Ben Toft\nCleo Marsh,½,-,½,Dan Ulven\n"
    assert by_name(read(text), "points")["Alma Reed"] == 1


def test_under_a_header_of_as_many_words_each_word_is_a_column():
    text = rewritten(
        "round day month white black result moves", "{round} 7 May {w} {b} {result} 40"
    )
    for first in ("Alma ", "Ben ", "Cleo ", "Dan "):
        text = text.replace(first, "")
    assert by_name(read(text), "points") == {"Reed": 2, "Ulven": 1, "Toft": 1.5, "Marsh": 1.5}


def test_a_space_may_be_missing_beside_the_dash():
    text = rewritten("", "{w} - {b} {result}").replace("Reed - ", "Reed- ")
    event = read(text.replace(" - Cleo", " -Cleo"))
    assert (games(event), codes(event)) == (UNRATED, [])


def test_the_points_so_far_are_no_part_of_a_name():
    text = rewritten("White,Black,Result", "{w} ({round}),{b} (½),{result}")
    assert games(read(text)) == UNRATED


def test_a_version_is_a_part_of_a_programs_name():
    text = rewritten("White,Black,Result", "{w},{b},{result}").replace("Alma Reed", "Rook 101")
    text = text.replace("Ben Toft", "Rook 102").replace("Cleo Marsh", "Pawn 230")
    assert {"Rook 101", "Rook 102"} < set(by_name(read(text), "points"))


def test_the_points_so_far_are_not_the_results():
    text = (
        "Round,Name,Pts,Res.,Name,Pts\n2,Alma Reed,1,0-1,Ben Toft,0\n2,Cleo Marsh,½,-,Dan Ulven,½\n"
        "2,Eli Frost,0,0,bye,\n2,Fay Holm,0,0,bye,\n"
    )
    assert by_name(read(text, one_event=True), "points")["Ben Toft"] == 1


def test_columns_that_say_which_colour_one_player_had_are_no_result():
    rows = ["White,Elo,Black,Elo,Own_White,Own_Black,Opp_Rating,Colour_Winner"]
    for at, other in enumerate(["Ben Toft", "Cleo Marsh", "Dan Ulven"] * 2):
        own, theirs = "Alma Reed,2100", f"{other},1800"
        rows.append(
            f"{own},{theirs},1,0,1800,Black" if at % 2 else f"{theirs},{own},0,1,1800,White"
        )
    event = read("\n".join(rows))
    assert (by_name(event, "points")["Alma Reed"], by_name(event, "rating")["Ben Toft"]) == (
        0,
        1800,
    )
    with pytest.raises(CrosstabError):
        read("\n".join(row.rpartition(",")[0] for row in rows))


def test_a_section_is_written_on_its_first_game_only():
    rows = LIST.splitlines()[1:]
    text = "Section," + HEADER + "Open," + "\n,".join(rows)
    assert games(read(text)) == FOUR_PLAYERS


# Forfeits in words.


def noted(note):
    return HEADER.replace("\n", ",Notes\n") + LIST.removeprefix(HEADER).replace(
        "\n", f",{note}\n", 1
    )


def test_a_note_that_says_more_is_a_question():
    text = noted("nearly a default")
    assert results_of(text, "Alma Reed")[0] == ("forfeit", 1)
    assert "nearly a default" in finding(read(text), "notation").message
    event = read(text, answers={"nearly a default": "played"})
    assert (games(event), codes(event)) == (FOUR_PLAYERS, [])


@pytest.mark.parametrize("text", [noted("Sicilian Def."), LIST.replace("\n", ",KL\n")])
def test_an_opening_or_a_place_is_no_forfeit(text):
    assert (games(read(text)), codes(read(text))) == (FOUR_PLAYERS, [])


def test_what_follows_a_typed_game_is_a_note():
    text = rewritten("", "{w} - {b} {result} good game")
    assert games(read(text)) == UNRATED
    assert results_of(text.replace("good game", "no show", 1), "Alma Reed")[0] == ("forfeit", 1)


def test_the_word_may_stand_behind_a_name():
    event = read(LIST.replace("Dan Ulven", "Dan Ulven (default)", 1))
    assert (len(event.players), len(games(event)["dan ulven"][1])) == (4, 2)


def test_the_word_in_a_grid():
    text = "Name,1,2,3\nAlma Reed,x,1 (default),1\nBen Toft,0 (default),x,½\nCleo Marsh,0,½,x\n"
    assert sorted(results_of(text, "Alma Reed")) == [("forfeit", 1), ("played", 1)]


def test_a_table_that_tells_its_forfeits_in_words_is_not_said_to_hide_them():
    event = invented.swiss(12, 5, seed=1, forfeits=0.1)
    spellings = "0 ({n})|½ ({n})|1 ({n})|0 (def)|1 (def)||½ (bye)|1 (bye)|"
    row = "{place};{name};{rating};@;{points}"
    table = dialects.swiss(event, "#;Player;Rating;@;Score", row, "Round {}", spellings)
    found = read(containers.csv(table))
    assert (games(found), codes(found)) == (true_games(event), [])


# Boards under a heading for each match.

MATCHES = [
    ("Round 1", "Northgate", "Old Mill", "1½-½"),
    ("Alma Reed (Cap)", "Dan Ulven", "1-0"),
    ("Cleo Marsh", "Ben Toft", "½½"),
    ("Round 2", "Old Mill", "Northgate", "1-1"),
    ("Ben Toft", "Alma Reed (Cap)", "1-0"),
    ("Dan Ulven", "Cleo Marsh", "0-1"),
]
TEAMS = {"Alma Reed": "Northgate", "Cleo Marsh": "Northgate"}
TEAMS |= {"Dan Ulven": "Old Mill", "Ben Toft": "Old Mill"}


def matches(heading, board, rows=MATCHES):
    lines = (
        f"{row[0]}\n" + heading.format(*row[1:]) if row[3:] else board.format(*row) for row in rows
    )
    return "\n".join(lines).replace("½½", "½-½" if "," in board or " - " in board else "½½") + "\n"


@pytest.mark.parametrize(
    "text",
    [
        matches("{},{},{}", "{},{},{}"),
        matches("{0},{2},{1}", "{0},{2},{1}"),
        matches("{} - {} {}", "{} - {} {}"),
        matches("BOARD {:^26}{:^26}{}", " 1-a  {:^26}{:^26}{}")
        + "AFTER ROUND 2\n1  Northgate  2  1½  1½  2  1  2½\n",
    ],
)
def test_a_heading_names_the_teams_and_is_no_game(text):
    event = read(text)
    assert (by_name(event, "team"), codes(event)) == (TEAMS, [])
    points = {"Alma Reed": 1, "Cleo Marsh": 1.5, "Dan Ulven": 0, "Ben Toft": 1.5}
    assert by_name(event, "points") == points


def test_a_mistyped_result_heads_no_match():
    event = read(LIST.replace("1-0", "1-1", 1))
    assert (len(event.players), codes(event, "error")) == (4, ["unreadable"])


# A Swiss that is kept as a grid.

SWISS = invented.swiss(12, 5, seed=2)


def sparse(label="{name}", diagonal="X"):
    return dialects.grid(SWISS, ";Rating;@", "{name};{rating};@", label, "0|0.5|1|-|+", diagonal)


def test_in_a_swiss_those_who_never_met_have_no_game_to_come():
    event = read(containers.xlsx(sparse()))
    assert (games(event), "unfinished" in codes(event)) == (true_games(SWISS), False)
    assert "Swiss" in finding(event, "notation").message
    assert "unfinished" in codes(read(containers.xlsx(sparse()), answers={"grid": "round-robin"}))


def test_a_numbered_grid_is_a_round_robin_until_the_user_says_otherwise():
    data = containers.xlsx(sparse("{n}"))
    assert "unfinished" in codes(read(data))
    assert "unfinished" not in codes(read(data, answers={"grid": "swiss"}))


def test_a_cross_off_the_diagonal_is_no_game():
    rows = sparse("{n}")
    other = rows[1].index("", 2)
    rows[1][other] = rows[other - 1][2] = "X"
    event = read(containers.xlsx(rows))
    assert (games(event), "unfinished" in codes(event)) == (true_games(SWISS), False)


def test_workings_below_the_grid_are_no_players():
    rows = sparse()
    event = read(containers.xlsx([*rows, [rows[3][0], "", "", "X", *[""] * 11, "150"]]))
    assert (len(event.players), games(event)) == (12, true_games(SWISS))


def test_of_two_with_one_surname_the_opponent_is_the_one_who_answers():
    text = (
        "Name,R1,R2,R3\nAlma Reed,Ulven 1,Marsh 1,Reed 0\nBen Reed,Marsh ½,Ulven 0,Reed 1\n"
        "Cleo Marsh,Reed ½,Reed 0,Ulven 1\nDan Ulven,Reed 0,Reed 1,Marsh 0\n"
    )
    assert games(read(text))["dan ulven"][1] == [
        ("alma reed", 0),
        ("ben reed", 1),
        ("cleo marsh", 0),
    ]
