"""Results as people write them down who have no pairing program: by winner, in words, by colour."""

from itertools import accumulate

import pytest

from crosstab import CrosstabError
from tests.support import containers, invented
from tests.support.truth import by_name, codes, games, of_games, read, told, true_games
from tests.support.volunteers import (
    EVENT,
    NAMES,
    RATED,
    RATINGS,
    ROUNDS,
    UNRATED,
    assert_sound,
    boards,
    crosstable,
)

GAMES = [(round_, *board[:3]) for round_ in ROUNDS for board in boards(round_)]
RATING = dict(zip(NAMES, RATINGS, strict=True))
DOUBLE = invented.round_robin(8, 2, seed=1)


def test_one_round_without_a_header_is_refused_with_a_cure_that_works():
    text = "".join(f"{white},{black},{own}-{other}\n" for white, black, own, other in boards(1))
    with pytest.raises(CrosstabError, match=r'games of one round.*"A": "white".*"B": "black"'):
        read(text)
    expected = {name: "0½1".index(own) / 2 for name, _, own, _ in boards(1)}
    for event in (
        read(text, columns={"A": "white", "B": "black"}),
        read("White,Black,Result\n" + text),
    ):
        assert expected.items() <= by_name(event, "points").items()


def cards_below_a_ranking(tag):
    def table(rows):
        return f"<table>{''.join('<tr><td>' + '<td>'.join(map(str, row)) for row in rows)}</table>"

    ranking = [[at + 1, name, RATING[name], EVENT.points(at)] for at, name in enumerate(NAMES)]
    page = table([["Cl.", "Nom", "Elo", "Pts"], *ranking])
    for name, row in zip(NAMES, EVENT.rows, strict=True):
        own = [[n, NAMES[one.opponent], "0½1"[one.halves]] for n, one in enumerate(row, 1)]
        page += f"<{tag}>{name}</{tag}>" + table([["Rnd", "Nom", "Res."], *own])
    return "<!doctype html>" + page


def test_cards_without_their_owners_are_not_called_a_ranking():
    with pytest.raises(CrosstabError, match=r"cards from .* whose each is cannot be told"):
        read(cards_below_a_ranking("div"))
    assert games(read(cards_below_a_ranking("h3"))) == RATED


def by_winner(header, row, marks=("", "", "")):
    """`marks` stand for White's loss, draw and win."""
    lines = [header]
    for round_, white, black, score in GAMES:
        won, lost = (black, white) if score == "0" else (white, black)
        mark = marks["0½1".index(score)]
        lines.append(row.format(r=round_, w=won, l=lost, m=mark, wr=RATING[won], lr=RATING[lost]))
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize(
    ("header", "row", "marks"),
    [
        ("Winner,Loser,Draw?", "{w},{l},{m}", ("", "Y", "")),
        ("Round,Draw,Loser,Winner", "{r},{m},{l},{w}", ("FALSE", "TRUE", "FALSE")),
        ("Winner,Loser,Result", "{w},{l},{m}", ("0-1", "½-½", "1-0")),
        ("Winner,Loser,Type", "{w},{l},{m}", ("W", "D", "W")),
        ("Winner name,Loser name,Notes", "{w},{l},{m}", ("on time", "Draw", "")),
        ("Winner,Loser", "{w},{l},{m}", ("", "stalemate", "")),
        ("Winner,Loser,Points", "{w},{l},{m}", ("1", "0.5", "1")),
        ("Winner,Loser,Draw,Division", "{w},{l},{m},D", ("", "x", "")),
        ("Sieger,Verlierer,Remis", "{w},{l},{m}", ("", "x", "")),
    ],
)
def test_a_list_under_winner_and_loser(header, row, marks):
    event = read(by_winner(header, row, marks))
    assert (games(event), codes(event)) == (UNRATED, [])
    assert not any(of_games(event, "colour"))


def test_the_winner_and_the_loser_have_their_own_ratings():
    header = "Loser's rating,Loser,Winner,Winner's rating,Draw"
    assert games(read(by_winner(header, "{lr},{l},{w},{wr},{m}", ("", "x", "")))) == RATED


def test_with_no_word_of_a_draw_every_game_is_the_winners():
    event = read(by_winner("Winner,Loser", "{w},{l}"))
    wins = [black if score == "0" else white for _, white, black, score in GAMES]
    assert by_name(event, "points") == {name: wins.count(name) for name in NAMES}


@pytest.mark.parametrize("row", ["{0},{1},draw declined", "{0} (draw),{1},", "Draw,{0} / {1},"])
def test_a_draw_that_is_told_in_another_way_is_no_win(row):
    text = by_winner("Winner,Loser,Notes", "{w},{l},") + row.format(*NAMES)
    assert "unreadable" in codes(read(text), "error")


@pytest.mark.parametrize(
    ("label", "cell"), [("Notes", "default"), ("Result", "default"), ("Result", "-/+")]
)
def test_a_winner_by_forfeit(label, cell):
    event = read(by_winner(f"Winner,Loser,{label}", "{w},{l},") + f"Zed Ash,{NAMES[0]},{cell}\n")
    assert (of_games(event, "kind").count("forfeit"), by_name(event, "points")["Zed Ash"]) == (2, 1)


def test_where_the_winner_gets_3_points_1_is_no_win():
    text = by_winner("Winner,Loser,Score", "{w},{l},{m}", "313")
    with pytest.raises(CrosstabError, match='such as "3"'):
        read(text)
    assert games(read(text, marks={"3": "win", "1": "draw"})) == UNRATED
    assert 0.5 not in of_games(read(text, columns={"Score": "other"}), "result")


def test_a_match_between_a_winner_and_a_loser_is_not_one_game():
    with pytest.raises(CrosstabError, match="table of teams"):
        read(by_winner("Winner,Loser,Score", "{w},{l},{m}", ("2-1", "2-2", "3-2")))


def test_the_user_may_say_that_winner_and_loser_are_the_colours():
    text = "Winner,Loser,Result\n" + "".join(f"{w},{b},{score}\n" for _, w, b, score in GAMES)
    assert games(read(text, columns={"Winner": "white", "Loser": "black"})) == UNRATED


def test_white_and_black_outrank_winner_and_loser():
    ends = {"1": "{1},{0}", "½": ",Draw", "0": "{0},{1}"}
    rows = [f"{w},{b},{ends[score].format(w, b)}" for _, w, b, score in GAMES]
    event = read("\n".join(["White,Black,Loser,Winner", *rows]))
    assert games(event) == UNRATED
    assert all(of_games(event, "colour"))


def as_in_the_pools(header, marks="2X1"):
    rows = [f"{r},{white},{black},{marks['0½1'.index(score)]}" for r, white, black, score in GAMES]
    return "\n".join([header, *rows]).strip() + "\n"


@pytest.mark.parametrize(
    "header", ["Round,White,Black,Result", "Round,Player 1,Player 2,Winner", ""]
)
def test_results_of_1_x_and_2(header):
    assert_sound(as_in_the_pools(header), UNRATED)


def test_beside_a_0_a_2_is_not_taken_for_blacks_win():
    with pytest.raises(CrosstabError, match=r'such as "[2X]"'):
        read(as_in_the_pools("Round,White,Black,Result") + f"6,{NAMES[0]},{NAMES[1]},0\n")


def in_words(line="{white} {verb} {black}", caption="Round {}:\n"):
    verbs = {"1": "beat", "½": "drew with", "0": "lost to"}
    text = ""
    for round_ in ROUNDS:
        text += caption.format(round_)
        for white, black, own, other in boards(round_):
            said = {"score": f"{own}-{other}", "wr": RATING[white], "br": RATING[black]}
            text += line.format(white=white, black=black, verb=verbs[own], r=round_, **said) + "\n"
    return text


@pytest.mark.parametrize(
    "text",
    [
        in_words(),
        in_words("- {white} {verb} {black}.", "\nWeek {}\n"),
        in_words("Round {r}: {white} {verb} {black} {score}", ""),
        in_words("Yesterday, {white} {verb} {black}"),
        in_words("On Monday {white} {verb} {black}"),
        in_words("1. {white} {verb} {black} in 31 moves"),
    ],
)
def test_games_told_in_words(text):
    event = read("Autumn ladder\n" + text)
    assert (games(event), codes(event), event.rounds) == (UNRATED, [], 5)
    assert not any(of_games(event, "colour"))


def test_a_told_game_may_have_ratings_a_van_and_a_forfeit():
    assert games(read(in_words("{white} ({wr}) {verb} {black} ({br})"))) == RATED
    event = read(in_words(caption="") + "Zed van Ash beat Bo de Ek by default\n")
    assert (of_games(event, "kind").count("forfeit"), by_name(event, "points")["Zed van Ash"]) == (
        2,
        1,
    )


def test_a_game_with_a_dash_among_those_told_in_words():
    event = read("Ada Voss - Bo Ek 1-0\nBo Ek drew with Cy Lund\nCy Lund lost to Ada Voss\n")
    assert by_name(event, "points") == {"Ada Voss": 2, "Bo Ek": 0.5, "Cy Lund": 0.5}
    assert codes(event) == []


@pytest.mark.parametrize(
    "line",
    [
        "{0} thrashed {1}",
        "{0} beat {1} 2-1",
        "{0} beat {1}, {2} beat {3}",
        "{0} nearly beat {1}",
        "al beat bo",
    ],
)
def test_a_line_that_is_told_in_other_words_is_not_passed_over(line):
    assert "unreadable" in codes(read(in_words(caption="") + line.format(*NAMES)), "error")


def white_rows(corner, marks=("0-1", "½-½", "1-0"), has_totals=False, event=DOUBLE):
    rows = [[corner, "Rating", *map(str, range(1, 9)), *["Points"] * has_totals]]
    for at, (player, row) in enumerate(zip(event.players, event.rows, strict=True)):
        own = {one.opponent: marks[one.halves] for one in row if one.colour == "w"}
        cells = [own.get(other, "X") for other in range(8)]
        rows.append(
            [player.name, str(player.rating), *cells, *[f"{event.points(at):g}"] * has_totals]
        )
    return containers.csv(rows)


@pytest.mark.parametrize("marks", [("0-1", "½-½", "1-0"), "0½1"])
@pytest.mark.parametrize("seed", range(4))
def test_a_grid_of_each_players_games_with_white(marks, seed):
    true = invented.round_robin(8, 2, seed=seed)
    for corner, has_totals in ("White / Black", False), ("White \\ Black", True), ("Name", True):
        event = read(white_rows(corner, marks, has_totals, true))
        assert (games(event), codes(event)) == (true_games(true), [])
    try:
        said = [
            one.message
            for one in told(read(white_rows("Name", marks, event=true)))
            if one.severity == "error"
        ]
    except CrosstabError as refused:
        said = [str(refused)]
    assert any("write White / Black" in text for text in said)


def test_a_slip_in_a_grid_headed_by_the_colours_makes_no_second_cycle():
    rows = [[NAMES[at], *("X" if at == n else "01"[at < n] for n in range(6))] for at in range(6)]
    rows[0][2] = "0"
    event = read(containers.csv([["White / Black", *"123456"], *rows]))
    assert codes(event, "error") == ["contradiction"]


@pytest.mark.parametrize("scale", [(0, 1, 3), (0, 1, 2), (1, 2, 3)])
@pytest.mark.parametrize(("labels", "cell"), [("R{0},Pts", "{0},{1}"), ("R{0}", "{0} ({1})")])
def test_running_totals_on_another_scale(scale, labels, cell):
    lines, totals = [",".join(["No,Name,Rating", *map(labels.format, ROUNDS)])], {}
    for at, (name, row) in enumerate(zip(NAMES, EVENT.rows, strict=True)):
        so_far = list(accumulate(scale[one.halves] for one in row))
        cells = map(cell.format, (one.opponent + 1 for one in row), so_far)
        lines.append(",".join([str(at + 1), name, RATING[name], *cells]))
        totals[name] = so_far[-1]
    event = read("\n".join(lines))
    assert (games(event), by_name(event, "points"), codes(event)) == (RATED, totals, [])


def with_totals(title, totals):
    header, *rows = crosstable()
    rows = [[*row, f"{points:g}"] for row, points in zip(rows, totals, strict=True)]
    return containers.csv([[title], [*header, "Points"], *rows])


@pytest.mark.parametrize("title", ["Keizer 2026", "Club ladder"])
def test_low_points_of_its_own_raise_no_alarm_where_the_title_says_so(title):
    totals = [int(2 * EVENT.points(at)) + at % 5 for at in range(len(NAMES))]
    event = read(with_totals(title, totals))
    assert (games(event), codes(event)) == (RATED, [])
    assert by_name(event, "points") == dict(zip(NAMES, totals, strict=True))
    assert "totals" in codes(read(with_totals("Harbour Open", totals)))


def test_a_ladder_with_game_points_may_still_lack_a_round():
    totals = [EVENT.points(at) + (0, 0.5, 1)[at % 3] for at in range(len(NAMES))]
    assert "totals" in codes(read(with_totals("Club ladder", totals)), "error")
