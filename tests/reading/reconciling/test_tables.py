"""A file is one body of evidence: its tables confirm, complete or contradict each other."""

import random
from dataclasses import replace

import pytest

from tests.support import containers, invented, layouts
from tests.support.small import CLUB, GAMES, rows
from tests.support.truth import by_name, codes, finding, games, read, read_all, true_games

EVENT = invented.swiss(11, 4, seed=5, unrated=0)
TABLE = layouts.swiss_table(EVENT)
LIST = layouts.game_list(EVENT)
BARE = [[row[0], row[1], row[3], row[5]] for row in LIST]
PLAYERS = layouts.starting_list(EVENT)
POINTS = {player.name: EVENT.points(at) for at, player in enumerate(EVENT.players)}
CLUB_GAMES = """\
Round,White,Black,Result
1,Alma Reed,Dan Ulven,1-0
1,Eli Frost,Ben Toft,0-1
2,Ben Toft,Alma Reed,½-½
2,Cleo Marsh,Eli Frost,1-0
3,Alma Reed,Cleo Marsh,+/-
3,Dan Ulven,Ben Toft,1-0
"""
BY_SURNAME = CLUB_GAMES
for first in ("Alma ", "Ben ", "Cleo ", "Dan ", "Eli "):
    BY_SURNAME = BY_SURNAME.replace(first, "")


def after(rounds):
    return replace(EVENT, rows=[row[:rounds] for row in EVENT.rows])


def club_with(more, **options):
    return read(containers.xlsx(rows(CLUB), Games=rows(more)), **options)


def is_whole(event):
    return (games(event), by_name(event, "points"), codes(event)) == (true_games(EVENT), POINTS, [])


@pytest.mark.parametrize("seed", range(24))
def test_an_event_in_two_layouts_comes_back_once_and_without_a_warning(seed):
    chance = random.Random(seed)
    if seed % 2:
        event = invented.round_robin(chance.randint(6, 10), chance.choice((1, 2)), seed=seed)
        scales = ["0½1", "013", "123"] if event.rounds < 10 else ["0½1"]
        shown = [layouts.grid(event, chance.choice(scales))]
    else:
        event = invented.swiss(chance.randint(12, 24), 5, seed=seed)
        shown = [layouts.swiss_table(event, chance.choice(["chess-results", "letter-first"]))]
    by_rounds = layouts.swiss_table(event, by_rank=False)
    total, factor = by_rounds[0].index("Pts."), chance.choice((1, 2))
    for row in by_rounds[1:]:
        row[total] = f"{factor * float(row[total]):g}"
    shown.append(chance.choice([by_rounds, layouts.game_list(event)]))
    one, other = chance.sample(shown, 2)
    data = chance.choice(
        [
            containers.xlsx(one, Other=other),
            containers.html(one) + containers.html(other),
            containers.csv([*one, [], *other]),
        ]
    )
    found = read(data)
    assert (games(found), codes(found)) == (true_games(event), [])


def test_an_interim_sheet_is_no_second_event():
    data = containers.xlsx(layouts.swiss_table(after(2)), Final=TABLE)
    assert is_whole(read(data))


def test_an_interim_sheet_can_be_picked_by_its_name():
    data = containers.xlsx(TABLE, Interim=layouts.swiss_table(after(2)))
    assert read(data, section="Interim").rounds == 2


@pytest.mark.parametrize("newer", [LIST, [LIST[0], *(row for row in LIST if row[0] == "4")]])
def test_an_old_table_does_not_beat_newer_games(newer):
    assert is_whole(read(containers.xlsx(layouts.swiss_table(after(3)), Games=newer)))


def test_games_fill_the_empty_cells_of_a_grid():
    event = invented.round_robin(6, seed=3)
    grid = layouts.grid(replace(event, rows=[row[:3] for row in event.rows]))
    found = read(containers.xlsx(grid, Games=layouts.game_list(event)))
    assert (games(found), codes(found)) == (true_games(event), [])


def test_a_late_entrant_comes_with_the_newer_games():
    event = club_with(CLUB_GAMES + "4,Fay Holm,Eli Frost,1-0\n4,Cleo Marsh,Ben Toft,0-1\n")
    assert games(event)["fay holm"] == (None, [("eli frost", 1)])


@pytest.mark.parametrize(
    "more",
    [
        BY_SURNAME,
        CLUB_GAMES.replace("Ben Toft", "Benjamin Tofte"),
        CLUB_GAMES + "2,Dan Ulven,Away,½-½\n3,Eli Frost,Away,0-1\n",
    ],
    ids=["surnames", "another spelling", "a word for an absence"],
)
def test_games_confirm_a_crosstable_in_their_own_words(more):
    event = club_with(more)
    assert (games(event), codes(event)) == (GAMES, [])


def test_pairings_that_a_page_shows_twice_are_no_further_games():
    pairing = containers.html(rows("Bd,White,Result,Black\n1,Cleo Marsh,1-0,Eli Frost"))
    event = read(containers.html(rows(CLUB)) + pairing + pairing)
    assert (games(event), codes(event)) == (GAMES, [])


def test_another_result_is_a_question():
    other = CLUB_GAMES.replace("Dan Ulven,1-0", "Dan Ulven,0-1")
    asked = club_with(other)
    assert (games(asked), codes(asked)) == (GAMES, ["sheet-twice"])
    answered = club_with(other, answers={"Games": "use"})
    assert (by_name(answered, "points")["Dan Ulven"], codes(answered)) == (2.5, [])


def test_a_corrected_copy_is_a_question():
    corrected = CLUB.replace("4w1,2b½,3w+,2.5", "4w0,2b½,3w+,1.5")
    corrected = corrected.replace("1b0,-½,2w1,1.5", "1b1,-½,2w1,2.5")
    assert codes(club_with(corrected)) == ["sheet-twice"]
    data = containers.xlsx(rows(CLUB), Games=rows(corrected))
    assert len(read_all(data, answers={"Games": "event"})) == 2


def test_the_same_pairings_with_new_ratings_and_results_are_the_next_event():
    again = CLUB.replace("4w1,2b½,3w+,2.5", "4w0,2b½,3w+,1.5")
    again = again.replace("1b0,-½,2w1,1.5", "1b1,-½,2w1,2.5")
    again = again.replace("2100", "2105").replace("1950", "1945").replace("1820", "1815")
    assert [codes(one) for one in read_all(containers.xlsx(rows(CLUB), Next=rows(again)))] == [
        [],
        [],
    ]


def test_a_slip_in_the_crosstable_is_its_own_error():
    data = containers.xlsx(rows(CLUB.replace("1b0", "1b1")), Games=rows(CLUB_GAMES))
    assert "sheet-twice" not in codes(read(data))


def test_a_forfeit_that_only_the_pairings_mark():
    unmarked = CLUB.replace("3w+", "3w1").replace("1b-", "1b0")
    assert games(read(containers.xlsx(rows(unmarked), Games=rows(CLUB_GAMES)))) == GAMES


def test_a_further_game_of_two_players_may_be_a_play_off():
    event = club_with(CLUB_GAMES + "4,Alma Reed,Ben Toft,1-0\n")
    assert (games(event), codes(event)) == (GAMES, ["sheet-twice"])


def test_one_list_confirms_two_sections():
    juniors = invented.swiss(invented.people(30, seed=9)[20:], 4, seed=1)
    both = rows(CLUB_GAMES) + [[r[0], r[1], r[3], r[5]] for r in layouts.game_list(juniors)[1:]]
    found = read_all(containers.xlsx(rows(CLUB), Juniors=layouts.swiss_table(juniors), Games=both))
    assert [(games(one), codes(one)) for one in found] == [(GAMES, []), (true_games(juniors), [])]


def test_a_sheet_for_each_round_and_one_for_the_players():
    sheets = {f"Round {n}": [r[1:] for r in BARE if r[0] in ("Round", n)] for n in "4321"}
    event = read(containers.xlsx(PLAYERS, **sheets))
    assert is_whole(event)
    assert by_name(event, "club") == {player.name: player.club for player in EVENT.players}


@pytest.mark.parametrize("suffix", ["", " ID"])
def test_games_by_the_numbers_of_a_list_of_players(suffix):
    numbers = {row[2]: row[0] for row in PLAYERS[1:]}
    numbers |= {side: side + suffix for side in ("White", "Black")}
    assert is_whole(
        read(containers.xlsx(PLAYERS, Games=[[numbers.get(c, c) for c in row] for row in BARE]))
    )


def test_games_by_surname():
    listed = [row[1:3] for row in rows(CLUB)]
    assert games(read(containers.xlsx(listed, Games=rows(BY_SURNAME)))) == GAMES


def test_a_sheet_of_players_needs_no_header():
    listed = [row[1:3] for row in rows(CLUB)[1:]]
    assert games(read(containers.xlsx(listed, Games=rows(CLUB_GAMES)))) == GAMES


def test_a_name_that_the_sheet_of_players_misspells_is_a_question():
    listed = [row[1:3] for row in rows(CLUB.replace("Reed", "Read"))]
    data = containers.xlsx(listed, Games=rows(CLUB_GAMES))
    assert (games(read(data)), codes(read(data))) == (GAMES, ["not-listed"])
    assert by_name(read(data, answers={"Alma Read": "other"}), "rating")["Alma Reed"] is None


def test_a_ranking_does_not_replace_the_ratings():
    event = club_with("Rk,Name,Rtg,Pts\n1,Alma Reed,2110,2.5\n2,Cleo Marsh,1830,2\n")
    assert (games(event), codes(event)) == (GAMES, [])


def test_standings_between_the_rounds_do_not_part_a_list():
    header, *body = rows(CLUB_GAMES)
    standings = rows("Standings\nPl,Name,Rtg,Pts\n1,Alma Reed,2100,1.5\n2,Ben Toft,1950,1.5")
    later = [
        *body[4:],
        ["4", "Eli Frost", "Alma Reed", "0-1"],
        ["4", "Ben Toft", "Cleo Marsh", "1-0"],
    ]
    tables = ([header, *body[:4]], standings, [header, *later])
    event = read(b"\n".join(map(containers.fixed_width, tables)))
    assert (event.size, event.rounds) == (5, 4)


def test_results_of_the_events_players_that_cannot_be_read_are_an_error():
    late = rows("White,Black,Result\nAlma Reed,Eli Frost,yes\nBen Toft,Cleo Marsh,no")
    event = read(containers.xlsx(rows(CLUB_GAMES), Late=late))
    assert finding(event, "unused").severity == "error"


def test_results_in_hidden_rows_are_a_question():
    data = containers.with_part(
        containers.xlsx(rows(CLUB_GAMES)),
        "xl/worksheets/",
        lambda xml: xml.replace(b'<row r="7"', b'<row r="7" hidden="1"'),
    )
    assert (len(games(read(data))["dan ulven"][1]), codes(read(data))) == (2, ["unused"])
    assert len(games(read(data, answers={"hidden rows": "skip"}))["dan ulven"][1]) == 1


def renamed(event, first_names):
    players = zip(event.players, first_names.split(), strict=True)
    return replace(event, players=[replace(one, name=f"{name} Holt") for one, name in players])


@pytest.mark.parametrize("layout", [layouts.grid, layouts.swiss_table, layouts.game_list])
@pytest.mark.parametrize("seed", [1, 2], ids=["the same results", "other results"])
def test_a_rapid_and_a_blitz_of_the_same_players_are_two_events(layout, seed):
    rapid = invented.round_robin(8, seed=1)
    blitz = invented.round_robin(rapid.players, seed=seed)
    on_sheets = containers.xlsx([["Club night"]], Rapid=layout(rapid), Blitz=layout(blitz))
    under_titles = containers.csv([["Rapid"], *layout(rapid), [], ["Blitz"], *layout(blitz)])
    for data in (on_sheets, under_titles)[: 1 if layout is layouts.game_list else 2]:
        found = [(games(one), codes(one)) for one in read_all(data)]
        assert found == [(true_games(rapid), []), (true_games(blitz), [])]


@pytest.mark.parametrize("others", ["Jana Paula Alexa Evan Ben Tom", "Jan Paul Alex Eva Mia Zoe"])
def test_like_sections_with_the_same_results_are_not_taken_for_one(others):
    one = renamed(invented.round_robin(6, seed=1), "Jan Paul Alex Eva Ben Tom")
    found = read_all(containers.xlsx(layouts.grid(one), B=layouts.grid(renamed(one, others))))
    assert [codes(event) for event in found] == [["sheet-twice"], []]


def test_four_players_may_have_the_same_results_twice():
    quad = layouts.grid(invented.round_robin(4))
    data = containers.xlsx(quad, February=quad)
    assert codes(read(data)) == ["sheet-twice"]
    assert len(read_all(data, answers={"February": "event"})) == 2


def test_a_ranking_tells_the_byes_that_a_list_leaves_out():
    ranking = [["Name", "Rating", "Points"]]
    ranking += [[one.name, str(one.rating), f"{POINTS[one.name]:g}"] for one in EVENT.players]
    assert is_whole(read(containers.xlsx(ranking, Games=[row for row in BARE if "bye" not in row])))


def test_newer_games_without_rounds_bring_their_byes():
    data = containers.xlsx(layouts.swiss_table(after(1)), Games=[row[1:] for row in BARE])
    assert is_whole(read(data))


def test_newer_games_without_byes_are_asked_about_them():
    played = [row for row in LIST if "bye" not in row]
    data = containers.xlsx(layouts.swiss_table(after(1)), Games=played)
    assert codes(read(data)) == ["byes"]
    assert is_whole(read(data, answers={"byes": "full-bye"}))


def test_players_may_be_listed_on_two_sheets():
    assert is_whole(read(containers.xlsx(BARE, A=PLAYERS[:7], B=[PLAYERS[0], *PLAYERS[7:]])))


def test_a_listed_player_may_have_nothing_but_a_name():
    listed = [row[1:3] for row in rows(CLUB.replace("Frost,0", "Frost,"))]
    event = read(containers.xlsx(listed, Games=rows(BY_SURNAME)))
    assert (games(event), codes(event)) == (GAMES, [])


@pytest.mark.parametrize("winners", [4, 11])
def test_prize_money_is_no_rating(winners):
    paid = [[row[2], str(2000 - 110 * at)] for at, row in enumerate(TABLE[1 : winners + 1])]
    prizes = [["Name", "Amount"], *paid]
    assert is_whole(read(containers.xlsx(BARE, Prizes=prizes, Players=PLAYERS)))
    assert is_whole(read(containers.xlsx(TABLE, Prizes=prizes)))


def test_a_sheet_of_births_is_joined_to_short_names():
    births = rows("Name,Born\nAlma Reed,1990\nBen Toft,2011")
    event = read(containers.xlsx(rows(CLUB.replace("Ben Toft", "B. Toft")), Born=births))
    assert (by_name(event, "born")["B. Toft"], codes(event)) == (2011, [])


def test_a_sister_in_the_sheet_of_players_is_a_question():
    listed = [row[1:3] for row in rows(CLUB.replace("Dan ", "Dana "))]
    event = read(containers.xlsx(listed, Games=rows(CLUB_GAMES)))
    assert ("Dan Ulven" in by_name(event, "rating"), codes(event)) == (True, ["not-listed"])


def test_a_sheet_that_shows_a_round_again_is_no_further_round():
    sheets = {f"Round {n}": [r[1:] for r in LIST if r[0] in ("Round", n)] for n in "1234"}
    assert is_whole(read(containers.xlsx([["Club night"]], **sheets, Tonight=sheets["Round 4"])))


def test_a_forfeit_in_a_list_is_not_the_game_that_the_same_two_played():
    grid = "Name,Elo,1,2,3\nAl Ash,1900,*,1 +,1 1\nBo Bay,1800,0 -,*,1 0\nCy Cox,1700,0 0,0 1,*"
    listed = "White,Black,Result\nAl Ash,Bo Bay,+/-\nCy Cox,Al Ash,0-1\nBo Bay,Cy Cox,1-0"
    assert games(read(containers.xlsx(rows(grid), Games=rows(listed)))) == games(read(grid))
