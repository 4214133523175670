"""What a table teaches of its own marks, what it cannot, and what the user may say."""

from random import Random

import pytest

from crosstab.base.findings import Refusal
from tests.support import containers, dialects, invented, layouts
from tests.support.sheets import swiss
from tests.support.small import CLUB, GAMES, rows, with_rounds
from tests.support.truth import (
    answers,
    by_name,
    codes,
    finding,
    games,
    of_games,
    read,
    told,
    true_games,
)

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


def test_a_lone_mark_without_totals_is_no_game_and_is_asked_about():
    event = read(without_totals(CLUB.replace(",-1,", ",WO,")))
    assert (games(event), codes(event)) == (GAMES, ["marks"])
    offered = ["marks WO=not-paired", "marks WO=full-bye", "marks WO=half-bye"]
    assert answers(event, "marks") == offered


def test_the_total_of_a_row_with_a_lost_result_does_not_value_its_lone_mark():
    event = read(CLUB.replace("-1,5w1,1b-,2", "WO,#NAME?,1b-,1"))  # the point is the lost cell's
    assert "no totals show what it is worth" in finding(event, "marks").message


def test_two_points_for_a_lone_mark_are_no_full_bye_where_a_win_has_three():
    event = read(swiss("W4,D2,W3,8", "W5,D1,L4,6", "B,W5,L1,7", "L1,Fri!,W2,6", "L2,L3,B,5"))
    assert 'Read "Fri!" as half-bye' in finding(event, "marks").message


def test_byes_and_a_forfeit_that_make_up_for_each_other_are_told_apart():
    cells = ["R3,G4,G5,2.5", "K6,G5,Ab,2", "R1,G6,V4,1.5", "Hb,V1,G3,1.5", "Fr,V2,V1,1"]
    event = read(swiss(*cells, "N2,V3,Fr,1"))
    assert of_games(event, "kind")[3:6] == ["forfeit", "played", "not paired"]
    assert codes(event) == ["marks"]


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


def test_a_column_that_does_not_add_up_does_not_value_an_unknown_draw():
    cells = ["W4,R2,W3,1", "W5,R1,L4,2", "B,W5,L1,2", "L1,H,W2,3", "L2,L3,B,4"]
    event = read(swiss(*cells, header="R1,R2,R3,Ryhmä"))
    assert ("bay bo", 0.5) in games(event)["al ash"][1]


def test_a_rare_pair_stays_open_where_its_two_players_have_no_totals():
    cells = ["W4,W2,K3,", "W5,L1,W6,2", "W6,W5,N1,", "L1,W6,W5,2", "L2,L3,L4,0", "L3,L4,L2,0"]
    assert '"K" and "N" answer each other' in finding(read(swiss(*cells)), "marks").message


def test_a_rare_pair_without_totals_stays_open():
    event = read(without_totals(CLUB.replace("3w+", "3w△").replace("1b-", "1b▽")))
    assert "forfeit-win" in finding(event, "marks").message
    assert "unreadable" in codes(event, "error")


def test_letters_of_one_colour_are_no_game_to_come():
    event = read(with_rounds("+4|=2|W3", "+5|=1|-4", "+|+5|w1", "-1|=|+2", "-2|-3|"))
    assert (games(event), codes(event)) == (GAMES, ["marks"])


def test_nor_are_colour_letters_of_two_languages():
    event = read(with_rounds("+4|=2|S3", "+5|=1|-4", "+|+5|N1", "-1|=|+2", "-2|-3|"))
    assert (of_games(event, "kind")[2], codes(event)) == ("forfeit", ["marks"])


def test_white_and_black_in_an_adjourned_game_are_no_marks_to_ask_about():
    cells = ["G4,=2,W3,", "G5,=1,=6,2", "=6,G5,B1,", "V1,=6,=5,1", "V2,V3,=4,0.5"]
    event = read(swiss(*cells, "=3,=4,=2,1.5"))
    assert of_games(event, "kind")[2] == "unfinished"
    assert 'Read "G" as win and "V" as loss' in finding(event, "marks").message


def test_one_letter_on_both_sides_without_a_point_is_a_double_forfeit():
    text = with_rounds("+4|w2|+3", "+5|w1|-4", "+|+5|-1", "-1|=|+2", "-2|-3|")
    event = read(text.replace("+3,2.5", "+3,2").replace("-4,1.5", "-4,1"))
    assert (of_games(event, "kind").count("forfeit"), codes(event)) == (2, ["marks"])


def test_a_second_mark_for_a_draw_is_warned_of():
    table = rows(written("L{n}|D{n}|W{n}", PLAIN).decode().replace(", ", " "))
    for row in table[1:]:
        row[3:5] = [cell.replace("D", "R") for cell in row[3:5]]
    assert finding(read(containers.csv(table)), "marks").severity == "warning"


def test_one_draw_that_its_two_rows_spell_differently_is_no_second_kind():
    cells = ["L4,L2,D3,2.5", "L5,W1,L6,2", "L6,L5,R1,2.5", "W1,L6,L5,2", "W2,W3,W4,0"]
    event = read(swiss(*cells, "W3,W4,W2,0"))
    assert [severity for severity, message in said(event) if "as draw" in message] == ["note"]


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


def test_a_forfeit_that_both_players_claim_is_a_slip_and_no_mark():
    event = read(CLUB.replace("-1,5w1,1b-", "WO,5w1,1b+"))
    assert codes(event, "error") == ["contradiction"]


def test_a_few_games_that_both_players_claim_leave_the_mark_for_a_win_known():
    table = rows(written("L{n}|D{n}|W{n}", PLAIN).decode().replace(", ", " "))
    losers = [row for row in table[1:] if row[3].startswith("L")]
    for row in losers[:3]:
        row[3] = row[3].replace("L", "W")
    winner = table[int(losers[3][3][1:])]
    winner[3], losers[3][3] = winner[3].replace("W", "K"), losers[3][3].replace("L", "N")
    event = read(containers.csv([row[:-1] for row in table]))
    assert codes(event, "error").count("contradiction") == 3
    assert '"K" and "N" answer each other' in finding(event, "marks").message


def test_one_forfeit_among_nothing_but_draws_is_still_a_forfeit():
    event = read(swiss("D4,D2,X3,2", "D3,D1,D4,1.5", "D2,D4,F1,1", "D1,D3,D2,1.5"))
    assert (of_games(event, "kind")[2], said(event)) == ("forfeit", [])


def test_marks_that_would_make_forfeits_of_most_games_are_not_learnt():
    cells = ["G4,S2,K3,3", "G5,T1,K6,2", "G6,S5,M1,2", "V1,S6,K5,2", "V2,T3,M4,0", "V3,T4,M2,0"]
    assert refusal(swiss(*cells)) == "no-crosstable"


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
    assert list(of_games(event, "colour")[:3]) == ["white", "black", "white"]


def test_games_without_points_in_the_last_round_are_to_come():
    tournament = invented.swiss(20, 5, seed=4, unfinished=0.5, forfeits=0, byes=0, withdrawals=0)
    event = read(written("V{n}|R{n}|G{n}|||~{n}", tournament))
    assert games(event) == true_games(tournament)
    assert "unfinished" in codes(event)


def test_the_last_round_is_the_last_that_has_been_paired():
    cells = ["G4,G2,~3,,2", "G5,V1,G6,,2", "G6,G5,~1,,2", "V1,G6,G5,,2", "V2,V3,V4,,0"]
    event = read(swiss(*cells, "V3,V4,V2,,0", header="R1,R2,R3,R4,Pts"))
    assert of_games(event, "kind")[2] == "unfinished"


def test_the_users_word_goes_before_a_known_notation():
    event = read(CLUB, marks={"+": "win", "-1": "half-bye"})
    assert ("cleo marsh", 1) in games(event)["alma reed"][1]
    assert by_name(event, "points")["Cleo Marsh"] == 2  # as printed
    assert codes(event) == ["total"]


def test_a_bye_that_the_user_names_leaves_the_games_alone():
    signs = with_rounds("+4|=2|+F3", "+5|=1|-4", "+|+5|-F1", "-1|=|+2", "-2|-3|")
    assert games(read(signs, marks={"+": "full-bye"})) == GAMES


def test_a_bye_that_the_user_names_leaves_a_forfeit_with_the_same_letter_alone():
    text = with_rounds("W4|D2|X3", "W5|D1|L4", "X|W5|F1", "L1|H|W2", "L2|L3|")
    event = read(text, marks={"X": "full-bye"})
    assert (of_games(event, "kind")[2], of_games(event, "kind")[6], codes(event)) == (
        "forfeit",
        "bye",
        [],
    )


def test_a_win_that_the_user_names_is_a_bye_where_it_has_no_opponent():
    event = read(CLUB.replace(",-1,", ",WO,"), marks={"WO": "forfeit-win"})
    assert (of_games(event, "kind")[6], codes(event)) == ("bye", [])


def test_a_pairing_that_the_user_calls_a_bye_has_no_opponent():
    event = read(CLUB, marks={"3w+": "full-bye", "1b-": "not-paired"})
    assert (of_games(event, "kind")[2], of_games(event, "kind")[8], codes(event)) == (
        "bye",
        "not paired",
        [],
    )


def test_a_mark_that_no_cell_has_is_noted():
    event = read(CLUB, marks={"+": "forfeit-win", "Q": "draw"})
    assert "No cell has the mark Q," in finding(event, "marks").message


def test_no_marks_are_learnt_in_place_of_a_notation_that_the_user_names():
    with pytest.raises(Refusal):
        read(OWN, notation="letter-first")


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
    return refused.value.code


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


# Events written in notations that no list holds give their true games.


SYMBOLS = [*"GVRNPSTUJKMEgvrp", *"ПНВ", *"胜负和", *"▲▼◆●○√×~^!&$", "Sg", "Nl", "Rm", "ok", "ko"]
COLOURS = ["", "", "wb", "ws", "BN", "бч", "白黑", "□■", "xy"]
ORDERS = ["{m}{c}{n}", "{n}{c}{m}", "{m} {n}{c}", "{c}{n} {m}", "{n}{c}/{m}", "{m}({c}{n})"]
HEADERS = ["No;Name;Rtg;@;Pts", "No;Name;Rtg;@;Pontszám"]


def marks(random, colours=""):
    return random.sample([s for s in SYMBOLS if s.lower() not in colours.lower()], 8)


def assert_learnt(table, tournament):
    event = read(containers.csv(table))
    assert games(event) == true_games(tournament)
    assert set(codes(event)) <= {"marks"}
    names = [player.name for player in tournament.players]
    assert by_name(event, "points") == {name: tournament.points(p) for p, name in enumerate(names)}


@pytest.mark.parametrize("seed", range(60))
def test_a_swiss_table(seed):
    random = Random(seed)
    tournament = invented.swiss(random.randint(12, 40), random.randint(4, 7), seed, forfeits=0.04)
    colours, order = random.choice(COLOURS), random.choice(ORDERS)
    *of_games, half_bye, bye, absent = marks(random, colours)
    colour = "{c}" if colours else ""
    cells = [order.replace("{m}", mark).replace("{c}", colour) for mark in of_games]
    spellings = "|".join([*cells, "", half_bye, bye, random.choice([absent, ""])])
    row = "{place};{name};{rating};@;{points}"
    table = dialects.swiss(
        tournament, random.choice(HEADERS), row, "R{}", spellings, colours or "wb"
    )
    assert_learnt(table, tournament)


@pytest.mark.parametrize("seed", range(30))
def test_a_grid(seed):
    random = Random(seed)
    cycles = random.choice([1, 1, 2])
    tournament = invented.round_robin(random.randint(7, 12), cycles, seed, forfeits=0.04)
    symbols, row = "|".join(marks(random)[:5]), "{place};{name};{rating};@;{points}"
    diagonal = random.choice(["*", "", "X", "—"])
    table = dialects.grid(tournament, random.choice(HEADERS), row, "{n}", symbols, diagonal)
    assert_learnt(table, tournament)


@pytest.mark.parametrize("notation", layouts.NOTATIONS)
def test_a_known_notation_with_its_own_byes_and_forfeits(notation):
    tournament = invented.swiss(21, 6, seed=5, forfeits=0.06, byes=0.05)
    spellings = layouts.NOTATIONS[notation].split("|")
    spellings[3:5], spellings[6:8] = ["{n}▽", "{n}△"], ["Hv", "Fri!"]
    row = "{place};{name};{rating};@;{points}"
    assert_learnt(
        dialects.swiss(tournament, HEADERS[0], row, "R{}", "|".join(spellings)), tournament
    )


def test_a_half_is_no_guess_beside_unknown_marks():
    table = swiss("4wG,2bG,3w½", "3bG,1wV,4b½", "2wV,4bG,1b½", "1bV,3wV,2w½", header="R1,R2,R3")
    event = read(table, marks={"G": "win"})
    assert by_name(event, "points") == {"Al Ash": 2.5, "Bo Bay": 1.5, "Cy Cox": 1.5, "Di Day": 0.5}
    assert codes(event) == []
