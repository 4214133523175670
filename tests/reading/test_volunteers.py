"""Sheets and texts as volunteers lay them out, each written from an event whose games are known."""

from itertools import accumulate

import pytest

from crosstab import CrosstabError
from tests.support import containers, invented
from tests.support.sheets import beside
from tests.support.truth import answers, by_name, codes, finding, games, read, true_games
from tests.support.volunteers import (
    EVENT,
    NAMES,
    RATED,
    RATINGS,
    ROUNDS,
    SCORES,
    UNRATED,
    assert_sound,
    boards,
    crosstable,
)


def card(at, scores=SCORES):
    rows = [
        [str(round_), one.colour, NAMES[one.opponent], RATINGS[one.opponent], scores[one.halves]]
        for round_, one in enumerate(EVENT.rows[at], 1)
    ]
    return [[f"{NAMES[at]} ({RATINGS[at]})"], ["Rd", "Col", "Opponent", "Rating", "Result"], *rows]


def cards(owners=range(14), scores=SCORES):
    return containers.csv([row for at in owners for row in [*card(at, scores), []]])


def ranking(more=0):
    rows = [[NAMES[at], str(EVENT.points(at) + more)] for at in EVENT.ranking()]
    return [["Name", "Points"], *rows]


LIST = [["Round", "White", "Black", "Result"]] + [
    [str(round_), w, b, f"{x}-{y}"] for round_ in ROUNDS for w, b, x, y in boards(round_)
]
PLAYERS = [["Name", "Rating"], *map(list, zip(NAMES, RATINGS, strict=True))]


@pytest.mark.parametrize("save", [containers.csv, containers.xlsx])
@pytest.mark.parametrize("tables", [(LIST, PLAYERS), (PLAYERS, LIST)])
def test_the_players_may_stand_on_either_side_of_the_games(tables, save):
    assert_sound(save(beside(*tables)))


def test_the_players_may_follow_the_games_without_a_gap():
    assert_sound(containers.xlsx(beside(LIST, PLAYERS, gap=0)))


def blocks(header, gap=1, result="{}-{}"):
    own = [
        [
            [f"Round {round_}"],
            *header,
            *([w, *result.format(*s).split(), b] for w, b, *s in boards(round_)),
        ]
        for round_ in ROUNDS
    ]
    return [*beside(beside(*own[:2], gap), own[2], gap), [], *beside(*own[3:], gap)]


@pytest.mark.parametrize(
    ("header", "result"), [([], "{}-{}"), ([], "{} {}"), ([["White", "Result", "Black"]], "{}-{}")]
)
def test_rounds_may_stand_side_by_side(header, result):
    assert_sound(containers.xlsx(blocks(header, result=result)), UNRATED)


@pytest.mark.parametrize("result", ["{}-{}", "{} {}"])
def test_rounds_that_touch_are_an_error(result):
    assert "unused" in codes(read(containers.xlsx(blocks([], 0, result)[:8])), "error")


@pytest.mark.parametrize(("tick", "none"), [("x", ""), ("1", "0"), ("TRUE", "FALSE")])
def test_the_result_may_be_ticked_in_one_of_three_columns(tick, none):
    results = ["1-0", "½-½", "0-1"]
    rows = [[*row[:3], *(tick if row[3] == one else none for one in results)] for row in LIST[1:]]
    header = [*LIST[0][:3], "White wins", "Draw", "Black wins"]
    assert_sound(containers.csv([header, *rows]), UNRATED)


@pytest.mark.parametrize("winner", [lambda name: f"{name} won", lambda name: name.split()[1]])
def test_the_winner_may_be_told_in_short(winner):
    told = [
        {"1-0": winner(w), "0-1": winner(b)}.get(result, "Draw") for _, w, b, result in LIST[1:]
    ]
    rows = [[*row[:3], cell] for row, cell in zip(LIST[1:], told, strict=True)]
    assert_sound(containers.csv([LIST[0], *rows]), UNRATED)


def test_the_winner_may_be_a_colour_in_any_language_that_heads_a_list():
    words = {"1-0": "Weiß gewinnt", "½-½": "Remis", "0-1": "Schwarz"}
    rows = [[*row[:3], words[row[3]]] for row in LIST[1:]]
    assert_sound(containers.csv([["Runde", "Weiß", "Schwarz", "Ergebnis"], *rows]), UNRATED)


def test_the_header_may_be_the_questions_of_a_form():
    header = ["Timestamp", "Your email", "Who had White?", "Who had Black?", "What was the result?"]
    words = {"1-0": "White won", "½-½": "Draw", "0-1": "Black won"}
    rows = [[f"3/{r}/2025 20:15:00", "a@example.org", w, b, words[x]] for r, w, b, x in LIST[1:]]
    assert_sound(containers.csv([header, *rows]), UNRATED)


def test_a_round_under_any_words_for_the_players_is_known_by_its_results():
    rows = []
    for round_ in ROUNDS:
        own = ([str(at), w, b, f"{x}-{y}"] for at, (w, b, x, y) in enumerate(boards(round_), 1))
        rows += [[f"Round {round_}"], ["Board", "Home", "Away", "Result"], *own]
    assert_sound(containers.xlsx(rows), UNRATED)


@pytest.mark.parametrize("reason", ["Afwezig met bericht", "Absent without notice", "Extern"])
def test_the_reason_for_an_absence_is_no_player(reason):
    event = read(containers.csv([*LIST, *(["6", name, reason, ""] for name in NAMES[:2])]))
    assert (len(event.players), codes(event, "error")) == (14, [])


@pytest.mark.parametrize("spelt", ["({:,})", "({} 2.5)", "({} W 2.5 d)"])
def test_a_rating_in_brackets_may_have_a_comma_or_the_points_so_far(spelt):
    named = {name: f"{name} {spelt.format(int(rating))}" for name, rating in PLAYERS[1:]}
    assert_sound(containers.xlsx([[named.get(cell, cell) for cell in row] for row in LIST]))


def test_all_the_results_may_stand_before_all_the_opponents():
    rows = [[*crosstable()[0], "Total", *(f"Opp {round_}" for round_ in ROUNDS)]]
    for at, own in enumerate(EVENT.rows):
        results, opponents = [SCORES[one.halves] for one in own], [one.opponent + 1 for one in own]
        rows.append([at + 1, NAMES[at], RATINGS[at], *results, EVENT.points(at), *opponents])
    assert_sound(containers.csv(rows))


def test_scores_so_far_on_a_second_line_are_no_header():
    rows = crosstable()[:1]
    for at, row in enumerate(crosstable(scores=[""] * 3)[1:]):
        so_far = accumulate(one.halves / 2 for one in EVENT.rows[at])
        rows += [row, ["", "Old Mill", "", *(f"{points:g}" for points in so_far)]]
    assert ["1", "2", "3"] in [row[3:6] for row in rows]
    assert_sound(containers.csv(rows))


@pytest.mark.parametrize("result", ["{}", "{}-{}"])
def test_a_grid_may_have_each_game_in_whites_row_only(result):
    event = invented.round_robin(8, seed=1)
    rows = [["Name", "Rating", *range(1, 9)]]
    for player, own in zip(event.players, event.rows, strict=True):
        with_white = {one.opponent: one.halves for one in own if one.colour == "w"}
        cells = {at: result.format(SCORES[x], SCORES[2 - x]) for at, x in with_white.items()}
        rows.append([player.name, player.rating, *(cells.get(at, "") for at in range(8))])
    found = read(containers.csv(rows))
    assert (games(found), codes(found)) == (true_games(event), ["half-grid"])


def test_a_further_column_of_results_is_an_error_until_it_is_passed_over():
    data = containers.csv([LIST[0], *([*row, "1-0"] for row in LIST[1:])])
    assert codes(read(data), "error") == ["unused"]
    assert_sound(data, UNRATED, columns={"E": "other"})
    assert_sound(containers.csv([LIST[0], *([*row, row[-1]] for row in LIST[1:])]), UNRATED)


def test_cards_may_stand_side_by_side():
    rows = [row for at in range(0, 14, 2) for row in [*beside(card(at), card(at + 1)), []]]
    assert_sound(containers.xlsx(rows))


@pytest.mark.parametrize("owners", [range(2), range(6), range(0, 14, 2)])
def test_some_players_cards_count_each_game_once_and_are_an_error(owners):
    event = read(cards(owners))
    played = by_name(event, "played")
    assert [len(played[NAMES[at]]) for at in owners] == [5] * len(owners)
    assert codes(event, "error") == ["unknown-opponent"]


@pytest.mark.parametrize("scores", ["013", ["Lost", "Drew", "Won"]])
def test_cards_may_be_scored_as_lists_are(scores):
    assert_sound(cards(scores=scores))


def test_cards_scored_2_1_0_get_the_question_that_every_layout_gets():
    event = read(cards(scores="012"))
    assert (games(event), answers(event, "notation")[1]) == (RATED, "notation sums")
    assert_sound(cards(scores="012"), marks={"2": "win", "1": "draw", "0": "loss"})


@pytest.mark.parametrize("results", [crosstable(4), LIST[:-7]])
def test_a_ranking_that_is_a_round_ahead_is_an_error(results):
    found = finding(read(containers.xlsx(results, Ranking=ranking())), "totals")
    assert (found.severity, found.where) == ("error", "Ranking!A2")


@pytest.mark.parametrize("for_attending", [0, 1])
def test_a_ranking_of_the_same_rounds_raises_nothing(for_attending):
    assert_sound(containers.xlsx(crosstable(), Ranking=ranking(for_attending)))


def test_colours_without_results_are_refused_as_such():
    with pytest.raises(CrosstabError, match="opponents and colours, but no results"):
        read(containers.csv(crosstable(scores=[""] * 3)))


@pytest.mark.parametrize("rating", ["2,000", "2.000"])
def test_a_rating_in_thousands_makes_no_header_of_the_first_row(rating):
    rows = [
        ["No", "Name", "Rtg", "R1", "R2", "R3", "Pts"],
        ["1", "Alma Reed", rating, "4w1", "3b1", "2w1", "3"],
        ["2", "Ben Toft", "1900", "3b1", "4w1", "1b0", "2"],
        ["3", "Cleo Marsh", "1800", "2w0", "1w0", "4b1", "1"],
        ["4", "Dan Ulven", "1700", "1b0", "2b0", "3w0", "0"],
    ]
    assert by_name(read(containers.csv(rows)), "rating")["Alma Reed"] == 2000


def test_the_users_marks_find_the_results_however_they_are_spaced():
    words = {"1-0": "G – P", "½-½": "T – T", "0-1": "P – G"}
    data = containers.csv([[*row[:3], words[row[3]]] for row in LIST[1:]])
    assert_sound(data, UNRATED, marks={"G-P": "win", "T-T": "draw", "P-G": "loss"})


def test_a_cut_gains_nothing_by_taking_the_header_for_a_game():
    rows = [[row[3], f"{row[2]} (1800)", f"{row[1]} (1800)", row[0]] for row in LIST[1:]]
    event = read(containers.csv([["Result", "Black", "White", "Rd"], *rows], "\t"))
    assert sorted(by_name(event, "rating")) == sorted(NAMES)


def test_a_rounds_caption_may_have_its_date_in_another_cell():
    rows = []
    for round_ in ROUNDS:
        rows.append([f"Runde {round_}", "", f"0{round_}.03.2025"])
        rows += [[w, "-", b, x, ":", y] for w, b, x, y in boards(round_)]
    assert assert_sound(containers.xlsx(rows), UNRATED).has_rounds


@pytest.mark.parametrize(
    "line",
    [
        "{w} - {b} {x}-{y} (what a game!)",
        "- {w} vs {b}: {x}-{y}",
        "Board {board}: {w} - {b} {x}-{y}",
        "R{round} {w} - {b} {x}-{y}",
        "{b} (B) - {w} (W) {y}-{x}",
        "{w} {x} {b} {y}",
        "{w} ({x}) - {b} ({y})",
    ],
)
def test_games_as_they_are_typed(line):
    lines = []
    for round_ in ROUNDS:
        lines += [] if "{round}" in line else [f"Round {round_}"]
        for board, (w, b, x, y) in enumerate(boards(round_), 1):
            lines.append(line.format(w=w, b=b, x=x, y=y, board=board, round=round_))
    event = assert_sound("\n".join(lines), UNRATED)
    colours = [game.colour[0] for game in by_name(event, "played")[NAMES[0]]]
    assert event.has_rounds
    assert colours == [one.colour for one in EVENT.rows[0]]


def test_a_round_may_be_typed_on_one_line():
    lines = [
        f"Round {round_}: " + ", ".join(f"{w} - {b} {x}-{y}" for w, b, x, y in boards(round_))
        for round_ in ROUNDS
    ]
    assert assert_sound("\n".join(lines), UNRATED).has_rounds


@pytest.mark.parametrize("heading", [["Northgate v Old Mill"], ["", "Northgate", "v", "Old Mill"]])
@pytest.mark.parametrize("result", ["{}-{}", "{},{}"])
def test_matches_under_headings_without_a_score_are_one_event(heading, result):
    rows = []
    for round_ in ROUNDS:
        for match in (boards(round_)[:3], boards(round_)[3:]):
            rows += [[], heading]
            for board, (w, b, *scores) in enumerate(match, 1):
                rows.append([str(board), w, *result.format(*scores).split(","), b])
    assert_sound(containers.xlsx(rows), UNRATED)


def test_two_teams_above_typed_boards_are_no_game_to_come():
    lines = []
    for round_ in ROUNDS:
        lines += ["Northgate v Old Mill"]
        lines += [f"{at}. {w} {x}-{y} {b}" for at, (w, b, x, y) in enumerate(boards(round_), 1)]
    assert_sound("\n".join(lines), UNRATED)


def test_each_score_is_that_of_the_name_before_it_when_black_stands_first():
    rows = [[b, y, w, x] for round_ in ROUNDS for w, b, x, y in boards(round_)]
    assert_sound(containers.csv([["Black", "Pts", "White", "Pts"], *rows]), UNRATED)


def test_two_columns_that_only_say_who_won_are_a_question():
    rows = [[w, b, int(x == "1"), int(y == "1")] for r in ROUNDS for w, b, x, y in boards(r)]
    data = containers.csv([["White", "Black", "White won", "Black won"], *rows])
    assert answers(read(data), "marks")[1] == "marks 0 0=draw"
    assert_sound(data, UNRATED, marks={"0 0": "draw"})


def test_boards_under_an_unknown_word_are_no_rounds_though_absentees_have_none():
    rows = []
    for round_ in ROUNDS:
        rows += [[f"Round {round_}"], ["Tbl", "White", "Result", "Black"]]
        rows += [[at, w, f"{x}-{y}", b] for at, (w, b, x, y) in enumerate(boards(round_), 1)]
        rows += [["", "Zoe Quill", "0", "Absent"]]
    assert assert_sound(containers.csv(rows), UNRATED).rounds == 5


def test_a_long_first_round_needs_no_header():
    event = invented.swiss(410, 2, seed=1, byes=0, forfeits=0, unrated=1)
    names = [player.name for player in event.players]
    rows = [
        [names[at], names[one.opponent], f"{SCORES[one.halves]}-{SCORES[2 - one.halves]}"]
        for round_ in zip(*event.rows, strict=True)
        for at, one in enumerate(round_)
        if one.colour == "w"
    ]
    assert games(read(containers.csv(rows))) == true_games(event)


def test_a_few_typed_games_of_short_names_are_no_grid():
    evening = "Amberby - Kestad 1 - 0\nThornholm - Brockmark 0 - 1\nHolllund - Rookdal 1 - 0\n"
    evening += "Brockstad - Sanddal 1 - 0\n"
    event = read(f"17.5.2024\n{evening}\n24.5.2024\nKestad - Rookdal 1 - 0\n")
    assert (len(event.players), by_name(event, "points")["Kestad"]) == (8, 1)


def test_absences_in_an_unknown_mark_do_not_count_against_a_notation():
    event = invented.swiss(30, 12, seed=1, byes=0.55, forfeits=0, withdrawals=0)
    rows = [["No", "Name", "Rating", *(f"R{round_}" for round_ in range(1, 13))]]
    for at, (player, own) in enumerate(zip(event.players, event.rows, strict=True), 1):
        cells = [f"{e.opponent + 1}{e.colour}{SCORES[e.halves]}" if e.colour else "A" for e in own]
        rows.append([at, player.name, player.rating or "", *cells])
    assert games(read(containers.csv(rows))) == true_games(event)
