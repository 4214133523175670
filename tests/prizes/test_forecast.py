"""Every result of the last round is played out: whatever was said holds in the final report."""

from copy import copy
from dataclasses import replace
from itertools import product
from random import Random

import pytest

import crosstab
from crosstab.reports.data import fields
from tests.support import invented, layouts, masters
from tests.support.analysed import report
from tests.support.analysed import said as messages
from tests.support.invented import Entry

NAMES = ("loss", "draw", "win")
CONDITIONS = [
    {"by": "tpr"},
    {"by": "gain", "min_points": 4.5},
    {"by": "w-we", "rating_under": 2450},
    {"by": "linear", "min_games": 9},
    {"by": "percent", "require": ["last-round"]},
]
PRIZES = {
    "version": 1,
    "prize": [{"name": each["by"], "places": 2, "stack": True, **each} for each in CONDITIONS],
}


def with_results(event, results):
    """`results` are the halves of one player of each game; None leaves the game open."""
    event = copy(event)
    event.rows = [list(row) for row in event.rows]
    for player, halves in results.items():
        entry = event.rows[player][-1]
        kind = "unfinished" if halves is None else "played"
        other = event.rows[entry.opponent][-1]
        event.rows[player][-1] = entry._replace(kind=kind, halves=halves)
        theirs = None if halves is None else 2 - halves
        event.rows[entry.opponent][-1] = other._replace(kind=kind, halves=theirs)
    return event


def an_event(seed):
    if seed % 4 == 0:
        return invented.round_robin(masters.field(12, seed, unrated=1), seed=seed)
    if seed % 4 == 1:
        return invented.round_robin(masters.field(6, seed), cycles=2, seed=seed)
    return invented.swiss(masters.field(21, seed), 7 + seed % 4, seed, byes=0.03, forfeits=0.04)


def top_boards(event, count):
    """With the board of any unrated player, since a round robin's norms may hang on it."""
    boards = []
    for player in sorted(event.ranking(), key=lambda at: bool(event.players[at].rating)):
        opponent = event.rows[player][-1].opponent
        if opponent is not None and opponent not in boards:
            boards.append(player)
    return boards[:count]


def play_out(seed, open_games=3, event=None, **options):
    """What was said, and each final report with every player's last result."""
    event = event or an_event(seed)
    boards = top_boards(event, open_games)
    before = with_results(event, dict.fromkeys(boards))
    said = fields.last_round(masters.analysis(layouts.trf(before), prizes=PRIZES, **options))
    endings = [
        dict(zip(boards, each, strict=True)) for each in product(range(3), repeat=len(boards))
    ]
    files = [layouts.trf(with_results(event, ending)) for ending in endings]
    finals = []
    for final in masters.analyses(files, prizes=PRIZES, **options):
        playing = [final.players[row["number"] - 1] for row in said["players"]]
        finals.append((final, {p.name: NAMES[int(2 * p.rounds[-1].result)] for p in playing}))
    assert len(said["players"]) == 2 * len(boards)
    return said, finals


def check_players(said, finals):
    statuses = set()
    for row in said["players"]:
        for result in NAMES:
            records = [
                f.players[row["number"] - 1] for f, got in finals if got[row["name"]] == result
            ]
            told = row[result]
            figures = {(player.points, player.tpr, player.w_we) for player in records}
            assert figures == {(told["points"], told["tpr"], told["w_we"])}
            for title, status in told["norms"].items():
                real = {{n.title: n.status for n in p.norms}.get(title, "missed") for p in records}
                assert real == {status} or (status == "confirm" and len(real) > 1)
                statuses.add(status)
            assert all(norm.title in told["norms"] for player in records for norm in player.norms)
    return statuses


def check_prizes(said, finals):
    assert len(said["prizes"]) == len(CONDITIONS)
    for race in said["prizes"]:
        placed = []
        for final, got in finals:
            awards = [award for award in final.prizes.awards if award.prize == race["prize"]]
            foretold = {
                way["name"]
                for way in race["best_figure"]
                if way["result"] == got.get(way["name"])
                and not any(got.get(one["name"]) in one["results"] for one in way["unless"])
            }
            assert foretold == {award.player.name for award in awards if award.place == 1}
            placed.append({award.player.name for award in awards})
        assert set(race["sure_of_a_place"]) == set.intersection(*placed)
        assert {*race["sure_of_a_place"], *race["may_get_a_place"]} == set.union(*placed)


def test_whatever_was_said_of_a_paired_round_holds():
    statuses = set()
    for seed in (0, 1, 6, 7):
        said, finals = play_out(seed, unrated=1400)
        statuses |= check_players(said, finals)
        check_prizes(said, finals)
    assert statuses == {"met", "confirm", "missed"}


@pytest.mark.parametrize(("share", "moves"), [(0.1, False), (0.3, True), (0.8, True)])
def test_whatever_hangs_on_the_unrated_says_so(share, moves):
    field = invented.people(20, seed=2, unrated=share, mean=1500)
    if moves:  # a scale that begins below FIDE's
        field = [replace(one, rating=one.rating and one.rating - 200) for one in field]
    else:  # FIDE's, on which weak players stay at 1400
        field = [one if one.rating else replace(one, strength=900) for one in field]
    said, finals = play_out(2, event=invented.swiss(field, 9, seed=2))
    moved = set()
    for row in said["players"]:
        for final, got in finals:
            if final.players[row["number"] - 1].tpr != row[got[row["name"]]]["tpr"]:
                moved.add(row["name"])
    assert moved <= {row["name"] for row in said["players"] if row["tpr_may_move"]}
    assert bool(moved) == moves == said["prizes"][0]["may_move"]
    assert not any(race["may_move"] for race in said["prizes"] if race["by"] in ("w-we", "percent"))


def test_the_report_says_how_to_fix_the_value_beforehand():
    table = layouts.trf(invented.swiss(12, 5, unrated=0.7, unfinished=1))
    assert "unrated=1400" in messages(report(table), "unrated-may-move")[0]
    assert not messages(report(table, unrated=1400), "unrated-may-move")
    shown = crosstab.analyse(crosstab.read(table)).render("table")
    assert b"can still move" in shown and b"if the unrated still count as they do now" in shown


def against(event, player, opponent, halves):
    """The event with one more round, in which only this game is played."""
    event = copy(event)
    event.rows = [[*row, invented.NOT_PAIRED] for row in event.rows]
    event.rows[player][-1] = Entry("played", halves, opponent, "w")
    event.rows[opponent][-1] = Entry("played", 2 - halves, player, "b")
    return event


def fits(player, wanted):
    return (
        player.rating >= (wanted["rating_from"] or 0)
        and (not wanted["titles"] or player.title in wanted["titles"])
        and player.federation not in wanted["federation_not"]
    )


def check_unpaired(seed, most=1):
    event = invented.swiss(masters.field(21, seed), 8 + seed % 2, seed, byes=0.02, forfeits=0.03)
    planned = f"XXR {event.rounds + 1}".encode()
    before = layouts.trf(event).replace(f"XXR {event.rounds}".encode(), planned)
    said = fields.last_round(masters.analysis(before))["norms"]
    seen = set()
    for need in Random(seed).sample(said, min(most, len(said))):
        at = need["number"] - 1
        met = {at, *(entry.opponent for entry in event.rows[at])}
        games = list(product(sorted(set(range(len(event.players))) - met), range(3)))
        finals = masters.analyses([layouts.trf(against(event, at, *game)) for game in games])
        for (opponent, halves), final in zip(games, finals, strict=True):
            made = {norm.title: norm.status for norm in final.players[at].norms}
            status = made.get(need["title"], "missed")
            wanted = (need["opponent_needed"] or {}).get(NAMES[halves])
            if wanted and fits(event.players[opponent], wanted):
                assert status != "missed"
            elif not wanted:
                assert status == "missed"
            elif event.players[opponent].rating < (wanted["rating_from"] or 0):
                assert status != "met"
            seen.add((bool(wanted), status == "missed"))
    return seen


def test_an_opponent_who_was_said_to_do_does():
    assert check_unpaired(0) | check_unpaired(1) >= {(True, False), (False, True)}
