"""Teams and boards, from every kind of file that shows them."""

import json
import re
from dataclasses import replace

import pytest

from tests.support import SAMPLES, containers, invented, layouts, opened, teams
from tests.support.truth import (
    by_name,
    codes,
    games,
    of_games,
    of_players,
    plain,
    read,
    told,
    true_games,
)

LEAGUE = teams.league()
BACKWARDS = replace(LEAGUE, games=LEAGUE.games[::-1])
PAIRINGS, LIST = teams.board_pairings(LEAGUE), teams.game_list(LEAGUE)
TRUTH = {plain(name): seat for name, seat in LEAGUE.truth().items()}
LISTS = containers.csv(teams.team_lists(LEAGUE))


def seats(event):
    return {plain(player.name): (player.team, player.board) for player in event.players}


def unsettled(event):
    return {name for name, is_open in by_name(event, "board_unsettled").items() if is_open}


def said(event):
    return " ".join(one.message for one in told(event) if one.code == "boards")


def without(table, *headers):
    kept = [at for at, header in enumerate(table[0]) if header not in headers]
    return [[row[at] for at in kept] for row in table]


def as_page(table):
    """With each player's colour in a class, as Chess-Results has it."""
    lines = []
    for row in table:
        cells = list(row)
        if len(row) > 1 and row[0] != "Bo.":
            classes = ("FarbewT", "FarbesT")[:: 1 if int(row[0][-1]) % 2 else -1]
            cells[2], cells[6] = (
                f'<div class="{c}"></div>{row[at]}' for c, at in zip(classes, (2, 6), strict=True)
            )
        lines.append("<tr>" + "".join(f"<td>{cell}</td>" for cell in cells))
    return f'<html><meta charset="utf-8"><table>{"".join(lines)}</table>'


def home_and_away():
    header = "Rd,Board,Home,Home player,Rating,Away,Away player,Rating,Result"
    return [header.split(",")] + [
        [r[0], r[1], r[4], r[2], r[3], r[7], r[5], r[6], r[8]] for r in LIST[1:]
    ]


def by_match():
    """The teams are home and away, and the players White and Black."""
    players = LEAGUE.event.players
    clubs = ([players[game.home].club, players[game.away].club] for game in LEAGUE.games)
    table = without(LIST, "White Team", "Black Team")
    return [
        [*own, *row] for own, row in zip([["Home team", "Away team"], *clubs], table, strict=True)
    ]


def as_dates(table):
    """A German spreadsheet takes 1.2 for the first of February."""
    return [
        [f"0{row[0][0]}.0{row[0][2]}.2025", *row[1:]]
        if row and re.fullmatch(r"\d\.\d", row[0])
        else row
        for row in table
    ]


FILES = {
    "board pairings": containers.csv(PAIRINGS),
    "board pairings in a workbook": containers.xlsx(PAIRINGS),
    "board pairings as a page": as_page(PAIRINGS),
    "board pairings copied": "\n".join(map("\t".join, PAIRINGS)),
    "board numbers that became dates": containers.csv(as_dates(PAIRINGS)),
    "board pairings in another language": containers.csv(PAIRINGS).replace(b"Bo.", b"M."),
    "board pairings with long dashes": containers.csv(PAIRINGS).replace(b"-", "–".encode()),
    "a list with countries": containers.csv(LIST).replace(b" Team", b" Country"),
    "a list that names the match": containers.csv(by_match()),
    "a list": containers.csv(LIST),
    "a list sorted by name": containers.csv([LIST[0], *sorted(LIST[1:], key=lambda row: row[2])]),
    "a list without rounds": containers.csv(without(LIST, "Round")),
    "a list without boards": containers.csv(without(LIST, "Board")),
    "a list with clubs": containers.csv(LIST).replace(b" Team", b" Club"),
    "a list with home and away": containers.csv(home_and_away()),
    "PGN with Board": teams.pgn(BACKWARDS, Board="{board}"),
    "PGN with match and board": teams.pgn(BACKWARDS, Board="{match}.{board}"),
    "PGN with all in Round": teams.pgn(BACKWARDS, Round="{round}.{match}.{board}"),
    "PGN without boards": teams.pgn(LEAGUE),
    "TRF 310": teams.trf(LEAGUE),
    "TRF 013": teams.trf(LEAGUE, "013"),
}


@pytest.mark.parametrize("kind", FILES)
def test_the_games_teams_and_places_in_the_list(kind):
    event = read(FILES[kind])
    assert games(event) == true_games(LEAGUE.event)
    assert (seats(event), unsettled(event), codes(event)) == (TRUTH, set(), [])
    assert event.facts.teams


def test_boards_that_are_numbered_through_the_hall():
    rows = [[row[0], str(at % 12 + 1), *row[2:]] for at, row in enumerate(LIST[1:])]
    assert seats(read(containers.csv([LIST[0], *rows]))) == TRUTH


def test_board_pairings_give_rounds_titles_and_only_the_colours_that_they_show():
    event = read(as_page(PAIRINGS))
    first = LEAGUE.games[0]
    assert (event.rounds, event.has_rounds) == (5, True)
    assert by_name(event, "title") == {p.name: p.title or None for p in LEAGUE.event.players}
    assert of_games(event, "colour")[0] == ("white" if first.entry.colour == "w" else "black")
    assert set(of_games(read(containers.csv(PAIRINGS)), "colour")) == {""}


def test_one_match_does_not_show_whose_team_had_white():
    assert not read(containers.csv(by_match()[:13])).has_teams


def test_federations_are_no_teams_unless_they_play_matches():
    assert not read(layouts.trf(LEAGUE.event).replace(b"Individual", b"Team")).has_teams


def test_one_round_of_matches_is_read():
    event = read(containers.csv(teams.board_pairings(LEAGUE, rounds=(2,))))
    assert (event.rounds, set(of_players(event, "board"))) == (2, {1, 2, 3, 4})


def test_an_empty_board_is_a_point_and_moves_nobody_up():
    table = [list(row) for row in teams.board_pairings(LEAGUE, rounds=(1,))]
    table[4][5:] = ["", "", "0", "+ - -"]
    event = read(containers.csv(table))
    assert (event.size, codes(event)) == (23, [])
    assert [by_name(event, "board")[name] for name in (table[4][2], table[5][6])] == [1, 2]


def test_a_team_without_an_opponent():
    free = [["Bo.", "7", "Quay", "Rtg", "-", "", "bye", "Rtg", "2 : 0"]]
    free += [[f"4.{n}", "", f"Quay Player{n}", "1500", "-", "", "", "0", "+ - -"] for n in (1, 2)]
    event = read(containers.csv(PAIRINGS + free))
    assert (len(set(of_players(event, "team"))), codes(event)) == (7, [])


def test_a_match_that_is_only_paired():
    table = [
        [*row[:-1], ":" if row[0] == "Bo." else ""] if row[1:] else row for row in PAIRINGS[-16:]
    ]
    assert codes(read(containers.csv(PAIRINGS[:-16] + table))) == ["unfinished"]


@pytest.mark.parametrize(
    "table", [layouts.swiss_table(LEAGUE.event), without(LIST, "Board", "White Team", "Black Team")]
)
def test_a_starting_list_gives_teams_and_boards(table):
    assert seats(read(containers.csv(table), players=LISTS)) == TRUTH


def test_a_starting_list_in_board_order_needs_no_column_of_boards():
    listed = containers.csv(without(teams.team_lists(LEAGUE), "Board"))
    assert seats(read(containers.csv(layouts.swiss_table(LEAGUE.event)), players=listed)) == TRUTH


@pytest.mark.parametrize("columns", [(), ("Board",)])
def test_a_list_outranks_the_line_ups(columns):
    listed = containers.csv(without(teams.team_lists(LEAGUE), *columns))
    found = seats(read(containers.csv(teams.board_pairings(LEAGUE, rounds=(1,))), players=listed))
    assert found.items() <= TRUTH.items()


def test_a_list_in_another_order_is_not_believed():
    header, *rows = without(teams.team_lists(LEAGUE), "Board")
    assert (
        seats(read(containers.csv(LIST), players=containers.csv([header, *sorted(rows)]))) == TRUTH
    )
    event = read(teams.trf(LEAGUE, "013", alphabetical=True))
    assert seats(event) == {name: (team, None) for name, (team, _) in TRUTH.items()}
    assert "does not show the boards" in said(event)


def test_a_board_for_each_player_in_a_list_and_one_that_is_doubted():
    table = [[*LIST[0], "White Board", "Black Board"]]
    table += [[*row, *(str(TRUTH[plain(row[at])][1]) for at in (2, 5))] for row in LIST[1:13]]
    table[1][-1] += "?"
    event = read(containers.csv(without(table, "Board")))
    assert seats(event).items() <= TRUTH.items()
    assert unsettled(event) == {table[1][5]}


def test_whoever_the_list_forgets_is_unsettled():
    *listed, forgotten = teams.team_lists(LEAGUE)
    assert unsettled(read(containers.csv(LIST), players=containers.csv(listed))) == {forgotten[2]}


def test_line_ups_do_not_order_two_who_never_sat_together():
    event = read(containers.csv(teams.board_pairings(LEAGUE, rounds=(1, 2))))
    first, second = (player.name for _, player in teams.members(LEAGUE, "Harbour Rooks")[:2])
    assert {first, second} <= unsettled(event)
    assert (
        len(unsettled(event)) == 10
    )  # two in each team but the one that rested its last and first
    assert "do not settle" in said(event)


def test_a_team_that_sat_either_way_round():
    table = [list(row) for row in LIST]
    table[1][1], table[2][1] = "2", "1"
    assert unsettled(read(containers.csv(table))) >= {table[1][2], table[2][5]}


def test_the_files_order_is_not_believed_where_it_cannot_be_board_order():
    header, *rows = without(LIST, "Board")
    for order in (sorted(rows), [*rows[:12][::-1], *rows[12:]]):
        assert set(of_players(read(containers.csv([header, *order])), "board")) == {None}


@pytest.mark.parametrize("kind", ["a list", "board pairings", "TRF 310", "TRF 013"])
def test_the_board_played_most(kind):
    """Each sits out once, and moves up whenever someone above does."""
    event = read(FILES[kind], boards="played")
    usual = {1: 1, 2: 2, 3: 2, 4: 3, 5: 4}
    assert seats(event) == {name: (team, usual[place]) for name, (team, place) in TRUTH.items()}
    assert {TRUTH[plain(name)][1] for name in unsettled(event)} == {3}


@pytest.mark.parametrize("header", ["Team", "Club"])
@pytest.mark.parametrize("tournament", [invented.swiss(40, 5), invented.round_robin(8)])
def test_an_individual_event_has_no_teams(header, tournament):
    table = containers.csv(layouts.swiss_table(tournament, details=True))
    event = read(table.replace(b"Club/City", header.encode()))
    assert set(seats(event).values()) == {(None, None)}
    assert not event.facts.teams


def test_tables_in_a_hall_are_no_boards_of_teams():
    tournament = invented.swiss(20, 5, byes=0)
    clubs = {player.name: player.club for player in tournament.players}
    header, *rows = layouts.game_list(tournament)
    table = [[*header, "Board", "White Team", "Black Team"]]
    table += [
        [*row, str(at % 10 + 1), clubs[row[1]], clubs.get(row[3], "")]
        for at, row in enumerate(rows)
    ]
    assert not read(containers.csv(table)).has_teams


def test_namesakes_in_two_teams_are_two_players():
    one, other = (player.name for player in LEAGUE.event.players[:2])
    table = without(LIST, "White Elo", "Black Elo")
    assert (
        read(
            containers.csv([[one if cell == other else cell for cell in row] for row in table])
        ).size
        == 30
    )


def test_a_player_in_two_teams_or_in_none_is_pointed_out():
    moved = [*LIST[:-1], [*LIST[-1][:4], "Elsewhere", *LIST[-1][5:]]]
    assert codes(read(containers.csv(moved))) == ["teams"]
    assert codes(read(teams.trf(LEAGUE).removesuffix("   30"))) == ["teams"]


@pytest.mark.parametrize("code", ["310", "013"])
@pytest.mark.parametrize("name", ["Öld Mill", "Öld Mil"], ids=["letters", "bytes"])
def test_a_teams_record_counts_letters_or_bytes(code, name):
    found = seats(read(teams.trf(LEAGUE, code).replace("Old Mill", name)))
    assert found == {
        who: (team.replace("Old Mill", name), place) for who, (team, place) in TRUTH.items()
    }


def test_a_teams_record_out_of_its_columns():
    assert seats(read(teams.trf(LEAGUE, "013").replace("Old Mill       ", "Old Mill"))) == TRUTH
    event = read(teams.trf(LEAGUE).replace("Old Mill       ", "Old Mill"))
    assert any("not in TRF's columns" in one.message for one in told(event))


def test_the_sample_has_two_medals_on_each_board(run):
    report = run(
        SAMPLES / "teams.csv", "--prizes", SAMPLES / "teams-prizes.toml", "--format", "json"
    )
    awards = json.loads(report.stdout)["events"][0]["awards"]
    expected = [(f"Board prize ({board})", place) for board in range(1, 6) for place in (1, 2)]
    assert [(award["prize"], award["place"]) for award in awards] == expected


def test_a_teams_name_is_no_caption_of_a_round():
    assert read(containers.csv(PAIRINGS).replace(b"Northgate", b"Round 2")).has_rounds


def test_a_dash_and_a_link_are_no_teams():
    header, *rows = without(LIST, "White Team", "Black Team")
    table = [[*header, "", ""], *([*row, "vs", "PGN"] for row in rows[:12])]
    assert not read(containers.csv(table), one_event=True).has_teams


def test_one_match_out_of_order_does_not_discredit_a_list():
    rows = [list(row) for row in LEAGUE.event.rows]
    one, other = LEAGUE.games[:2]
    for home, away in ((one.home, other.away), (other.home, one.away)):
        rows[home][0] = invented.Entry("played", 1, away, "w")
        rows[away][0] = invented.Entry("played", 1, home, "b")
    swapped = replace(LEAGUE, event=replace(LEAGUE.event, rows=rows))
    assert seats(read(teams.trf(swapped, "013"))) == TRUTH


@pytest.mark.parametrize("caption", [r"Round \1 on", r"\1. Runde am"])
def test_lined_up_board_pairings_keep_their_rounds(caption):
    widths = [max(len(row[at]) for row in PAIRINGS if row[1:]) + 2 for at in range(9)]
    text = "\n".join("".join(map(str.ljust, row, widths)) for row in PAIRINGS)
    event = read(re.sub(r"Round (\d) on", caption, text))
    assert (event.rounds, seats(event), codes(event)) == (5, TRUTH, [])


@pytest.mark.parametrize(("strays", "are_teams"), [(1, True), (12, False)])
def test_teams_are_known_by_nearly_all_games_falling_into_matches(strays, are_teams):
    header, *body = without(LIST, "Board")
    own, other = header.index("White Team"), header.index("Black Team")
    club, guest = body[0][own], header.index("White")
    for number in range(strays):  # games within one club, in a round of their own
        row = list(body[0])
        row[0], row[own], row[other] = "6", club, club
        row[guest], row[header.index("Black")] = (
            f"Al {'ABCDEFGHIJKL'[number]}sh",
            f"Bo {'MNOPQRSTUVWX'[number]}ay",
        )
        body.append(row)
    assert read(containers.csv([header, *body])).has_teams == are_teams


@pytest.mark.parametrize(
    ("printed", "boards"), [((1, 2, 4, 5), [1, 2, 4, 5]), ((21, 22, 23, 24), [1, 2, 3, 4])]
)
def test_boards_may_be_left_out_but_high_numbers_are_tables(printed, boards):
    match = [[f"1.{board}", *row[1:]] for board, row in zip(printed, PAIRINGS[4:8], strict=True)]
    found = opened.draft(containers.csv(PAIRINGS[:4] + match))
    assert sorted({claim.place: claim.board for claim in found.claims}.values()) == boards
