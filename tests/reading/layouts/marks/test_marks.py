"""What a table teaches of its own marks, what it cannot, and what the user may say."""

import pytest

from crosstab.base.errors import Refusal
from tests.support import containers, dialects, invented
from tests.support.small import CLUB, GAMES, rows, with_rounds
from tests.support.truth import by_name, codes, finding, games, read, told, true_games

EVENT = invented.swiss(20, 6, seed=5, forfeits=0.08, byes=0, withdrawals=0)
PLAIN = invented.swiss(20, 6, seed=6, forfeits=0, byes=0, withdrawals=0)
OWN = with_rounds("G4|R2|K3", "G5|R1|V4", "Frei!|G5|N1", "V1|Hb|G2", "V2|V3|")


def written(spellings, event=EVENT, header="Pts", total="{points}", colours="wb"):
    row = "{place};{name};{rating};@;" + total
    table = dialects.swiss(event, f"No;Name;Rtg;@;{header}", row, "R{}", spellings, colours)
    return containers.csv(table)


def without_totals(text):
    return containers.csv([row[:-1] for row in rows(text)])


def said(event):
    return [(f.severity, f.message) for f in told(event) if f.code == "marks"]


def test_a_lone_mark_is_worth_what_the_totals_need():
    event = read(with_rounds("+4|=2|+F3", "+5|=1|-4", "+WO|+5|-F1", "-1|=WO|+2", "-2|-3|-WO"))
    assert (games(event), codes(event)) == (GAMES, [])
    assert [message.split(" (")[0] for _, message in said(event)] == [
        'Read "+WO" as full-bye',
        'Read "=WO" as half-bye',
        'Read "-WO" as not-paired',
    ]


def test_a_lone_mark_without_totals_is_no_game_and_is_warned_of():
    event = read(without_totals(CLUB.replace(",-1,", ",WO,")))
    assert (games(event), codes(event)) == (GAMES, ["marks"])
    assert 'marks={"WO": "full-bye"}' in finding(event, "marks").message


def test_a_mark_is_not_lone_where_an_opponent_lists_the_player():
    assert codes(read(CLUB.replace("4w1", "won")), "error") == ["unreadable"]


@pytest.mark.parametrize("cell", ["#NAME?", "Err:509", "?won", "2025-03-07"])
def test_what_became_of_a_result_is_no_mark(cell):
    event = read(CLUB.replace("2b½", cell).replace("1w½", cell))
    assert codes(event, "error") == ["unreadable"] * 2


def test_a_whole_notation_is_learnt_and_said():
    event = read(OWN)
    assert games(event) == GAMES
    assert [
        (severity, message.split(" (")[0].split(":")[0]) for severity, message in said(event)
    ] == [
        ("note", 'Read "G" as win and "V" as loss'),
        ("warning", 'Read "K" as forfeit-win and "N" as forfeit-loss'),
        ("note", 'Read "R" as draw'),
        ("note", 'Read "Frei!" as full-bye'),
        ("note", 'Read "Hb" as half-bye'),
    ]


def test_the_user_can_say_that_a_rare_pair_was_played():
    event = read(OWN, marks={"K": "win"})
    assert ("cleo marsh", 1) in games(event)["alma reed"][1]
    assert codes(event) == []


@pytest.mark.parametrize("colour", ["", "{c}"])
def test_without_totals_it_asks_and_one_answer_is_enough(colour):
    data = written("{n}@V|{n}@R|{n}@G".replace("@", colour), PLAIN, "Club", "{club}")
    with pytest.raises(Refusal, match=r'"G" and "V".*marks={"G": "win"}'):
        read(data)
    assert games(read(data, marks={"G": "win"})) == true_games(PLAIN)


def test_totals_that_are_all_nought_teach_nothing():
    with pytest.raises(Refusal, match="no totals show"):
        read(written("V{n}|R{n}|G{n}", PLAIN, total="0"))
    assert games(read(written("L{n}|D{n}|W{n}", PLAIN, total="0"))) == true_games(PLAIN)


def test_totals_of_three_points_a_win():
    table = rows(written("V{n}|R{n}|G{n}", PLAIN, total="").decode().replace(", ", " "))
    for row in table[1:]:
        row[-1] = str(sum({"G": 3, "R": 1, "V": 0}[cell[0]] for cell in row[3:-1]))
    assert games(read(containers.csv(table))) == true_games(PLAIN)


def test_an_unknown_draw_without_totals_is_a_guess():
    event = read(written("L{n}|R{n}|W{n}", PLAIN, "Club", "{club}"))
    assert (games(event), codes(event)) == (true_games(PLAIN), ["marks"])


def test_a_rare_pair_without_totals_stays_open():
    event = read(without_totals(CLUB.replace("3w+", "3w△").replace("1b-", "1b▽")))
    assert "forfeit-win" in finding(event, "marks").message
    assert "unreadable" in codes(event, "error")


def test_letters_of_one_colour_are_no_game_to_come():
    event = read(with_rounds("+4|=2|W3", "+5|=1|-4", "+|+5|w1", "-1|=|+2", "-2|-3|"))
    assert (games(event), codes(event)) == (GAMES, ["marks"])


def test_one_letter_on_both_sides_without_a_point_is_a_double_forfeit():
    text = with_rounds("+4|w2|+3", "+5|w1|-4", "+|+5|-1", "-1|=|+2", "-2|-3|")
    event = read(text.replace("+3,2.5", "+3,2").replace("-4,1.5", "-4,1"))
    assert (list(event.games["kind"]).count("forfeit"), codes(event)) == (2, ["marks"])


def test_a_second_mark_for_a_draw_is_warned_of():
    table = rows(written("L{n}|D{n}|W{n}", PLAIN).decode().replace(", ", " "))
    for row in table[1:]:
        row[3:5] = [cell.replace("D", "R") for cell in row[3:5]]
    assert finding(read(containers.csv(table)), "marks").severity == "warning"


def test_the_totals_overrule_a_known_notation():
    event = read(written("W{n}|D{n}|L{n}", PLAIN))
    assert games(event) == true_games(PLAIN)
    assert 'Read "L" as win and "W" as loss' in finding(event, "marks").message
    assert codes(event) == ["marks"]


def test_but_not_one_that_the_user_names():
    assert "marks" not in codes(read(written("W{n}|D{n}|L{n}", PLAIN), notation="letter-first"))


@pytest.mark.parametrize(
    "spellings",
    [
        "L{n}|X{n}|W{n}|F{n}|K{n}",  # X is a won forfeit elsewhere
        "{n}{c}-|{n}{c}R|{n}{c}+|{n}{c}N|{n}{c}K",  # signs are forfeits elsewhere
        "V{n}|={n}|G{n}|-{n}|+{n}",  # and played games in another place
        "V{n}|{n}|G{n}|N{n}|K{n}",
        "0 {n}|1 {n}|2 {n}|- {n}|+ {n}",
    ],
)
def test_marks_that_mean_something_else_in_other_tables(spellings):
    assert games(read(written(spellings))) == true_games(EVENT)


def test_a_forfeit_that_only_the_winners_cell_marks():
    event = read(written("L{n}|D{n}|W{n}|L{n}|W{n}wo"))
    assert (games(event), codes(event)) == (true_games(EVENT), ["marks"])


def test_a_slip_on_one_side_is_no_mark():
    assert codes(read(CLUB.replace("4w1", "4wI")), "error") == ["unreadable"]


def test_colours_that_are_words_do_not_make_forfeits():
    table = rows(written("{n} {c}V|{n} {c}R|{n} {c}G", PLAIN).decode().replace(", ", " "))
    for row in table[1:]:
        row[3:-1] = [cell.replace("w", "wit").replace("b", "zwart") for cell in row[3:-1]]
    assert games(read(containers.csv(table))) == true_games(PLAIN)


def test_a_mark_in_a_column_of_its_own():
    table = dialects.swiss(
        PLAIN,
        "No;Name;Rtg;@;Pts",
        "{place};{name};{rating};@;{points}",
        "R{};",
        "{n};V|{n};R|{n};G",
    )
    assert games(read(containers.csv(table))) == true_games(PLAIN)


def test_known_colours_are_kept():
    event = read(with_rounds("4wG|2bR|3wK", "5bG|1wR|4bV", "bye|5wG|1bN", "1bV|Hb|2wG", "2wV|3bV|"))
    assert list(event.games["colour"][:3]) == ["white", "black", "white"]


def test_games_without_points_in_the_last_round_are_to_come():
    tournament = invented.swiss(20, 5, seed=4, unfinished=0.5, forfeits=0, byes=0, withdrawals=0)
    event = read(written("V{n}|R{n}|G{n}|||~{n}", tournament))
    assert games(event) == true_games(tournament)
    assert "unfinished" in codes(event)


def test_the_users_word_goes_before_a_known_notation():
    event = read(CLUB, marks={"+": "win", "-1": "half-bye"})
    assert ("cleo marsh", 1) in games(event)["alma reed"][1]
    assert by_name(event, "points")["Cleo Marsh"] == 2  # as printed
    assert codes(event) == ["total"]


def test_a_bye_that_the_user_names_leaves_the_games_alone():
    signs = with_rounds("+4|=2|+F3", "+5|=1|-4", "+|+5|-F1", "-1|=|+2", "-2|-3|")
    assert games(read(signs, marks={"+": "full-bye"})) == GAMES


def test_a_mark_that_no_cell_has_is_noted():
    assert "No cell has the mark Q" in finding(read(CLUB, marks={"Q": "draw"}), "marks").message


def test_a_grid_without_totals_asks():
    grid = "Name,Elo,1,2,3,4\nAl Ash,1900,*,G,G,R\nBo Bay,1800,V,*,G,G\n"
    grid += "Cy Cox,1700,V,V,*,G\nDi Day,1600,R,V,V,*"
    with pytest.raises(Refusal, match='"G" and "V"'):
        read(grid)
    assert games(read(grid, marks={"V": "loss"}))["al ash"][1] == [
        ("bay bo", 1),
        ("cox cy", 1),
        ("day di", 0.5),
    ]


def refusal(data):
    with pytest.raises(Refusal) as refused:
        read(data)
    return refused.value.finding.code


def test_totals_of_which_many_differ_do_not_tell_a_win_from_a_loss():
    table = rows(written("V{n}|R{n}|G{n}", PLAIN).decode().replace(", ", " "))
    for row in table[1::3]:
        row[-1] = str(float(row[-1]) + 0.5)
    assert refusal(containers.csv(table)) == "marks"


def test_it_does_not_ask_about_marks_that_keep_to_no_answer():
    table = rows(written("{n}v|{n}r|{n}g", PLAIN, "Club", "{club}").decode().replace(", ", " "))
    for row in table[1:]:
        pairs = zip(row[3:-1], "αβγδεζ", strict=True)
        row[3:-1] = [cell + letter for cell, letter in pairs]
    assert refusal(containers.csv(table)) == "no-crosstable"


def test_nor_about_a_grid_of_three():
    grid = "Name,Elo,1,2,3\nAl Ash,1900,*,G,G\nBo Bay,1800,V,*,G\nCy Cox,1700,V,V,*"
    assert refusal(grid) == "no-crosstable"


def test_a_table_in_which_every_win_is_a_forfeit_is_misread():
    assert games(read(written("{n}{c}-|{n}{c}R|{n}{c}+", PLAIN))) == true_games(PLAIN)


@pytest.mark.parametrize("cell", ["3-Mar", "77qq"])
def test_a_cell_that_may_have_had_an_opponent_is_no_bye(cell):
    assert codes(read(CLUB.replace(",-1,", f",{cell},")), "error") == ["unreadable"]


def test_totals_that_half_answer_each_other_are_no_round():
    tournament = invented.round_robin(10, seed=460, forfeits=0.04)
    row = "{place};{name};{rating};@;{points}"
    table = dialects.grid(tournament, "No;Name;Rtg;@;Zzz", row, "{n}", "~|V|d|和|^", "—")
    assert games(read(containers.csv(table))) == true_games(tournament)


def test_an_unreadable_cell_still_lists_its_opponent():
    event = read(CLUB.replace("4w1", "4qq").replace("1b0", "zz"))
    assert codes(event, "error") == ["unreadable"] * 2
