"""Rounds and parts in several files."""

from dataclasses import replace

import pytest

from crosstab.api import loading
from crosstab.api.job import job_for
from crosstab.sources.files import Source
from tests.support import containers, invented, layouts, teams
from tests.support.invented import NOT_PAIRED
from tests.support.named_games import FOUR_PLAYERS, HEADER, ROWS, without_rounds
from tests.support.small import CLUB, GRID
from tests.support.truth import by_name, codes, finding, games, of_games, of_players, true_games

ROUNDS = {number: HEADER + "".join(ROWS[2 * number - 2 : 2 * number]) for number in (1, 2, 3)}
BARE = {number: without_rounds(text) for number, text in ROUNDS.items()}
OPEN = invented.swiss(14, 5, seed=3, byes=0, withdrawals=0)


def events_of(files, **options):
    sources = [
        Source(f"round-{name}.txt", data.encode() if isinstance(data, str) else data)
        for name, data in files.items()
    ]
    return loading.load(sources, job_for({"one_event": True, **options}))


def joined(files, **options):
    (event,) = events_of(files, **options)
    return event


def almas_opponents(event):
    alma, names = of_players(event, "name").index("Alma Reed"), of_players(event, "name")
    own = zip(
        of_games(event, "player"),
        of_games(event, "round"),
        of_games(event, "opponent"),
        strict=True,
    )
    return {round_: names[opponent][:3] for player, round_, opponent in own if player == alma}


def only(tournament, *rounds):
    rows = [
        [e if at in rounds else NOT_PAIRED for at, e in enumerate(row, 1)]
        for row in tournament.rows
    ]
    return replace(tournament, rows=rows)


def test_rounds_go_by_the_content_whatever_the_files_are_called():
    event = joined({"a": ROUNDS[3], "b": ROUNDS[1], "c": ROUNDS[2]})
    assert (games(event), codes(event)) == (FOUR_PLAYERS, [])
    assert almas_opponents(event) == {1: "Dan", 2: "Cle", 3: "Ben"}


def test_else_in_natural_order():
    event = joined({"of 10 May": BARE[3], "of 2 May": BARE[2], "of 1 May": BARE[1]})
    assert (almas_opponents(event), codes(event)) == ({1: "Dan", 2: "Cle", 3: "Ben"}, [])


def test_a_file_without_a_round_takes_the_next_that_is_free():
    assert almas_opponents(joined({"a": ROUNDS[1], "b": BARE[3], "c": ROUNDS[2]}))[3] == "Ben"


def test_a_round_follows_the_last_that_a_crosstable_has_paired():
    so_far = """\
No.,Name,Rtg,1.Rd,2.Rd,3.Rd,4.Rd,5.Rd
1,Alma Reed,2100,4w1,3b1,-0,-0,-0
2,Ben Toft,1950,3w½,4b0,-0,-0,-0
3,Cleo Marsh,1820,2b½,1w0,-0,-0,-0
4,Dan Ulven,1700,1b0,2w1,-0,-0,-0
"""
    assert almas_opponents(joined({1: so_far, 2: BARE[3]})) == {1: "Dan", 2: "Cle", 3: "Ben"}


def test_a_single_file_is_checked_against_its_printed_totals():
    event = joined({1: CLUB.replace("3w+,2.5", "3w+,3")})
    assert finding(event, "total").where == "line 2, column 7"


def test_a_file_for_each_game():
    files = {at: without_rounds(HEADER + row) for at, row in enumerate(ROWS, 1)}
    assert almas_opponents(joined(files)) == {1: "Dan", 2: "Cle", 3: "Ben"}


def test_files_of_different_kinds():
    event = joined(
        {
            1: layouts.pgn(only(OPEN, 1)),
            2: layouts.trf(only(OPEN, 2, 3)),
            4: containers.xlsx(layouts.game_list(only(OPEN, 4))),
            5: layouts.pgn(only(OPEN, 5)),
        }
    )
    assert (games(event), event.rounds, codes(event)) == (true_games(OPEN), 5, [])
    assert sorted(of_players(event, "points")) == sorted(map(OPEN.points, range(14)))


def test_each_half_as_a_crosstable_from_round_one():
    halves = [
        replace(OPEN, rows=[row[part] for row in OPEN.rows]) for part in (slice(3), slice(3, 5))
    ]
    event = joined(
        {at: containers.csv(layouts.swiss_table(half)) for at, half in enumerate(halves)}
    )
    assert (games(event), event.rounds) == (true_games(OPEN), 5)
    assert "each begin with round 1" in finding(event, "round-twice").message


def test_a_later_crosstable_of_the_same_event_does_not_begin_afresh():
    after_three = replace(OPEN, rows=[row[:3] for row in OPEN.rows])
    tables = (layouts.swiss_table(one) for one in (after_three, OPEN))
    event = joined({at: containers.csv(table) for at, table in enumerate(tables, 1)})
    assert (games(event), event.rounds) == (true_games(OPEN), 5)


def test_two_grids_add_up_without_rounds():
    double = invented.round_robin(6, cycles=2)
    cycles = [only(double, *range(start, start + 5)) for start in (1, 6)]
    event = joined({at: containers.csv(layouts.grid(one)) for at, one in enumerate(cycles, 1)})
    assert (games(event), event.rounds, codes(event)) == (true_games(double), 10, [])


def test_with_a_grid_among_the_files_each_pairs_meetings_are_counted():
    event = joined({1: GRID, 2: ROUNDS[1], 3: ROUNDS[2]})
    alma, names = of_players(event, "name").index("Alma Reed"), of_players(event, "name")
    rows = zip(
        of_games(event, "player"),
        of_games(event, "opponent"),
        of_games(event, "round"),
        strict=True,
    )
    met = sorted((names[other][:3], meeting) for who, other, meeting in rows if who == alma)
    assert met == [("Ben", 1), ("Cle", 1), ("Cle", 2), ("Dan", 1)]


@pytest.mark.parametrize("files", [ROUNDS, BARE])
def test_a_round_twice_counts_once(files):
    event = joined(files | {"2 (copy)": files[2]})
    assert (games(event), event.rounds) == (FOUR_PLAYERS, 3)
    assert "(copy)" in finding(event, "round-twice").message


def test_a_copy_of_a_round_may_leave_out_the_bye():
    with_bye = BARE[2] + "Eli Frost,1600,bye,,1-0\n"
    event = joined(BARE | {2: with_bye, "2 (copy)": BARE[2]})
    assert (games(event), event.rounds) == (FOUR_PLAYERS, 3)


def test_a_numbered_round_may_go_just_as_an_earlier_one_did():
    event = joined(ROUNDS | {4: ROUNDS[1].replace("\n1,", "\n4,")})
    assert (almas_opponents(event), codes(event)) == ({1: "Dan", 2: "Cle", 3: "Ben", 4: "Dan"}, [])


@pytest.mark.parametrize("files", [ROUNDS, BARE])
@pytest.mark.parametrize("name", ["0", "4"])
def test_a_rounds_results_replace_its_pairings(files, name):
    event = joined(files | {name: files[3].replace("0-1", "").replace("1-0", "")})
    assert (games(event), codes(event)) == (FOUR_PLAYERS, [])
    assert finding(event, "round-twice").severity == "note"


def test_a_round_twice_with_other_results_is_an_error():
    event = joined(ROUNDS | {"3b": ROUNDS[3].replace("0-1", "1-0")})
    assert codes(event, "error") == ["round-twice"]
    assert {name for name, held in by_name(event, "withheld").items() if held} == {
        "Alma Reed",
        "Ben Toft",
    }


def test_without_rounds_it_may_be_a_later_cycle():
    event = joined(BARE | {4: BARE[3].replace("0-1", "1-0")})
    assert (event.rounds, codes(event)) == (4, ["round-twice"])


def test_the_games_of_a_match_may_go_alike():
    game = without_rounds(HEADER + ROWS[0])
    assert joined({1: game, 2: game}).rounds == 2


@pytest.mark.parametrize("files", [ROUNDS, BARE])
def test_a_missing_round(files):
    assert " 2" in finding(joined({1: files[1], 3: files[3]}), "missing-round").message


@pytest.mark.parametrize(
    "names",
    [("a", "b", "d"), ("1 of 3 May", "2 of 10 May", "4 of 17 May")],
    ids=["letters", "days"],
)
def test_only_names_that_differ_in_one_number_show_a_missing_round(names):
    assert codes(joined(dict(zip(names, BARE.values(), strict=True)))) == []


def test_a_missing_round_that_trf_pads():
    event = joined({1: layouts.trf(only(OPEN, 1)), 3: layouts.trf(only(OPEN, 3))})
    assert "missing-round" in codes(event)


def test_places_name_their_file():
    event = joined(ROUNDS | {3: ROUNDS[3].replace("2100", "2111").replace("1-0", "2-0")})
    assert finding(event, "rating-changes").where == "round-3.txt, line 2, column 3"
    assert finding(event, "two-nil").where == "round-3.txt, line 3, column 6"


def test_a_fault_is_placed_in_its_file():
    event = joined(ROUNDS | {3: ROUNDS[3].replace("0-1", "won")})
    assert finding(event, "unreadable").where == "round-3.txt, line 2, column 6"


def test_a_name_spelt_otherwise_in_one_file_is_pointed_out():
    assert codes(joined(ROUNDS | {3: ROUNDS[3].replace("Reed", "Read")})) == ["near-names"]


def test_a_name_spelt_in_two_ways_within_a_file_of_several_rounds_is_pointed_out():
    first_two = ROUNDS[1] + "".join(ROWS[2:4]).replace("Reed", "Read")
    assert codes(joined({1: first_two, 3: ROUNDS[3]})) == ["near-names"]


def test_near_names_in_the_file_of_one_round_are_two_players():
    sisters = {n: text.replace("Ben Toft,1950", "Alba Reed,2100") for n, text in BARE.items()}
    assert codes(joined(sisters)) == []


def test_a_surname_that_one_file_takes_for_a_player_is_still_pointed_out():
    first_two = ROUNDS[1] + "".join(ROWS[2:4]).replace("Alma Reed", "Reed")
    event = joined({1: first_two, 3: ROUNDS[3]})
    assert '"Reed" is taken for Alma Reed' in finding(event, "near-names").message


def test_a_surname_is_known_by_its_national_rating_where_it_has_no_other():
    first = """\
No.,Name,RtgI,RtgN,1.Rd,2.Rd
1,Alma Reed,,1650,4w1,3b1
2,Ben Toft,1950,1900,3w½,4b0
3,Cleo Marsh,1820,1800,2b½,1w0
4,Dan Ulven,1700,1750,1b0,2w1
"""
    event = joined({1: first, 2: first.replace("Alma Reed", "Reed")})
    assert of_players(event, "name") == ["Alma Reed", "Ben Toft", "Cleo Marsh", "Dan Ulven"]


def test_the_first_file_to_name_an_arbiter_holds():
    arbiters = {2: "Ida Moen", 3: "Jo Hale"}
    files = {n: f"Chief Arbiter : {name}\n{ROUNDS[n]}" for n, name in arbiters.items()}
    assert joined(ROUNDS | files).facts.arbiter == "Ida Moen"


def test_a_file_without_a_title_does_not_cost_the_event_its_name():
    assert joined(ROUNDS | {2: f"Club Cup\n{ROUNDS[2]}"}).name == "Club Cup"


def test_the_name_is_what_the_titles_share():
    assert (
        joined({n: f"Club Cup - Round {n}\n{text}" for n, text in BARE.items()}).name == "Club Cup"
    )


def test_teams_and_boards_come_from_all_rounds():
    league = teams.league()
    event = joined({n: containers.csv(teams.board_pairings(league, (n,))) for n in range(1, 6)})
    assert by_name(event, "board") == {name: place for name, (_, place) in league.truth().items()}
    assert (games(event), codes(event)) == (true_games(league.event), [])


def test_a_board_that_both_teams_left_empty():
    def with_boards(number):
        games = [*ROWS[2 * number - 2 : 2 * number], f"{number},NN,,NN,,-/-\n"]
        return f"Board,{HEADER}" + "".join(f"{at},{game}" for at, game in enumerate(games, 1))

    assert games(joined({number: with_boards(number) for number in ROUNDS})) == FOUR_PLAYERS


def whole_and_rounds(rounds):
    whole = containers.csv(layouts.swiss_table(only(OPEN, *rounds)))
    lists = {n: containers.csv(layouts.game_list(only(OPEN, n))).decode() for n in range(1, 6)}
    return {"all": whole} | {n: without_rounds(text) for n, text in lists.items()}


@pytest.mark.parametrize("rounds", [range(1, 6), range(1, 4)])
def test_round_files_beside_their_crosstable_count_once(rounds):
    event = joined(whole_and_rounds(rounds))
    assert (games(event), event.rounds, codes(event)) == (true_games(OPEN), 5, [])


def test_a_round_file_with_another_result_than_its_crosstable_is_a_question():
    files = whole_and_rounds(range(1, 6))
    files[2] = files[2].replace("1-0", "0-1", 1)
    assert (games(joined(files)), codes(joined(files))) == (true_games(OPEN), ["round-twice"])
    answered = joined(files, answers={"round-2.txt": "use"})
    assert (answered.rounds, codes(answered)) == (5, [])
    assert games(answered) != true_games(OPEN)


def test_files_of_other_players_may_be_separate_events():
    files = {"a": CLUB, "b": containers.csv(layouts.swiss_table(OPEN))}
    assert "few or no players in common" in finding(joined(files), "other-event").message
    assert [event.size for event in events_of(files, answers={"files": "separate"})] == [5, 14]


def test_of_the_same_pairings_with_other_results_one_may_hold():
    event = joined(BARE | {4: BARE[3].replace("0-1", "1-0")}, answers={"round-4.txt": "skip"})
    assert (games(event), codes(event)) == (FOUR_PLAYERS, [])


def without_their_rounds(event):
    header, *body = layouts.game_list(event)
    rounds = range(1, event.rounds + 1)
    return {n: [header[1:], *(row[1:] for row in body if row[0] == str(n))] for n in rounds}


def test_a_table_of_the_first_round_without_colours_is_no_further_round():
    table = layouts.swiss_table(replace(OPEN, rows=[row[:1] for row in OPEN.rows]), "letter-first")
    files = without_their_rounds(OPEN) | {"table": table}
    event = joined({name: containers.csv(rows) for name, rows in files.items()})
    assert (games(event), codes(event)) == (true_games(OPEN), [])


def test_nor_is_a_round_that_was_saved_before_it_was_over():
    files = without_their_rounds(OPEN)
    files["3 so far"] = files[3][:4]
    event = joined({name: containers.csv(rows) for name, rows in files.items()})
    assert (games(event), codes(event)) == (true_games(OPEN), [])


def test_the_last_rounds_file_fills_the_open_cells_of_a_grid():
    whole = invented.round_robin(6)
    grid = layouts.grid(replace(whole, rows=[row[:4] for row in whole.rows]))
    event = joined(
        {"grid": containers.csv(grid), "last": containers.csv(without_their_rounds(whole)[5])}
    )
    assert (games(event), codes(event)) == (true_games(whole), [])


def test_a_slip_is_told_by_names_where_the_files_numbers_are_gone():
    event = joined({1: CLUB.replace("4w1,2b½", "5w1,2b½"), 2: HEADER + "4" + ROWS[0][1:]})
    assert "Eli Frost does not list this game; Dan Ulven" in finding(event, "contradiction").message
