"""The boards of team matches: which rows head a match, and what stands under them."""

import pytest

from crosstab import CrosstabError
from tests.support import containers
from tests.support.named_games import FOUR_PLAYERS, rewritten
from tests.support.truth import by_name, codes, games, of_games, of_players, read

FIRST = """\
Round 1
Bo.,5,Northgate,Rtg,-,8,Old Mill,Rtg,1½ : ½
1.1,,Alma Reed,2100,-,,Ben Toft,1950,1 - 0
1.2,,Cleo Marsh,1820,-,,Dan Ulven,1700,½ - ½
"""
SECOND = """\
Round 2
Bo.,8,Old Mill,Rtg,-,5,Northgate,Rtg,1 : 1
1.1,,Ben Toft,1950,-,,Alma Reed,2100,1 - 0
1.2,,Dan Ulven,1700,-,,Cleo Marsh,1820,0 - 1
"""
MATCHES = FIRST + SECOND
GAMES = {
    "alma reed": (2100, [("ben toft", 0), ("ben toft", 1)]),
    "ben toft": (1950, [("alma reed", 0), ("alma reed", 1)]),
    "cleo marsh": (1820, [("dan ulven", 0.5), ("dan ulven", 1)]),
    "dan ulven": (1700, [("cleo marsh", 0), ("cleo marsh", 0.5)]),
}
TEAMS = {
    "Alma Reed": "Northgate",
    "Ben Toft": "Old Mill",
    "Cleo Marsh": "Northgate",
    "Dan Ulven": "Old Mill",
}


def assert_both_matches(text):
    event = read(text)
    assert (games(event), by_name(event, "team"), codes(event)) == (GAMES, TEAMS, [])


def test_the_matches_may_begin_in_the_second_column():
    assert_both_matches("".join(f",{line}\n" for line in MATCHES.splitlines()))


def test_a_table_with_its_room_and_time_heads_no_match():
    assert_both_matches(MATCHES.replace("1.2,,Dan", "Table,2,Library,,,,,,19:00\n1.2,,Dan"))


def test_a_game_with_a_dash_for_its_board_heads_no_match():
    event = read(
        "Round 1\nBo.,No.,White,,No.,Black,Result\n"
        "1,1,Alma Reed,-,4,Dan Ulven,1-0\n"
        "-,2,Ben Toft,-,3,Cleo Marsh,0-1\n",
        one_event=True,
    )
    points = {"Alma Reed": 1, "Ben Toft": 0, "Cleo Marsh": 1, "Dan Ulven": 0}
    assert by_name(event, "points") == points


@pytest.mark.parametrize("win", ["1-0", "+/-", "-"])
def test_a_list_that_spells_out_each_board_has_no_matches(win):
    text = rewritten("Board,White,Elo,Black,Elo,Result", "Board {round},{w},{wr},{b},{br},{result}")
    assert (
        games(read(f"{text}Board 4,Eli Frost,1500,Fay Holm,1400,{win}\n")).items()
        >= FOUR_PLAYERS.items()
    )


def test_a_match_may_be_headed_by_the_number_of_its_table():
    assert_both_matches(MATCHES.replace("Bo.", "Table 1"))


def test_a_match_that_was_given_up_has_no_boards():
    assert_both_matches(FIRST + "Bo.,3,Quay,Rtg,-,4,Riverside,Rtg,2 : 0\n" + SECOND)


@pytest.mark.parametrize(
    "boards",
    ["", "1.1,,Alma Reed,2100,-,,,,\n1.2,,Cleo Marsh,1820,-,,,,\n"],
    ids=["no boards", "one team's line-up"],
)
def test_matches_without_games_are_refused(boards):
    with pytest.raises(CrosstabError):
        read(
            "Bo.,3,Quay,Rtg,-,4,Riverside,Rtg,2 : 0\n"
            f"Bo.,5,Northgate,Rtg,-,8,Old Mill,Rtg,0 : 0\n{boards}"
            "Venue,Town hall\nArbiter,Eli Frost\n"
        )


def test_the_players_stand_under_their_teams_and_not_in_a_column_of_openings():
    openings = iter(["Sicilian", "French", "English", "Dutch"])
    twice = (FIRST + FIRST.replace("Round 1", "Round 2")).splitlines()
    lines = [f"{line},{next(openings)}" if line[0] == "1" else line for line in twice]
    assert by_name(read("\n".join(lines)), "team") == TEAMS


def test_the_score_of_a_match_may_stand_between_its_teams():
    rows = [line.split(",") for line in MATCHES.splitlines()]
    assert_both_matches("\n".join(",".join(row[:4] + row[8:] + row[5:8]) for row in rows))


def test_a_match_against_an_unnamed_team_puts_nobody_in_a_second_team():
    assert_both_matches(FIRST.replace("Old Mill", "?") + SECOND)


def test_a_page_shows_the_colours_among_its_other_styles():
    page = "".join(f"<tr><td>{line.replace(',', '<td>')}" for line in FIRST.splitlines())
    for name, style in zip(TEAMS, ("FarbewT", "FarbesT", "FarbesT", "FarbewT"), strict=True):
        page = page.replace(name, f'<div class="CR {style}"></div>{name}')
    event = read(f'<html><meta charset="utf-8"><table>{page}</table>')
    sides = zip(of_games(event, "player"), of_games(event, "colour"), strict=True)
    whites = {of_players(event, "name")[player] for player, colour in sides if colour == "white"}
    assert whites == {"Alma Reed", "Dan Ulven"}


def rewritten_matches(heading, board):
    """Each row by the cells of MATCHES, with the two scores as x and y."""
    rows = []
    for line in MATCHES.splitlines():
        cells = line.split(",")
        x, _, y = cells[-1].partition(" : " if cells[0] == "Bo." else " - ")
        shape = (heading if cells[0] == "Bo." else board) if cells[1:] else line
        rows.append(shape.format(*cells, x=x, y=y, board=cells[0][-1]).split(","))
    return rows


@pytest.mark.parametrize(
    ("heading", "board"),
    [
        ("Bd,{2},Grade,,,{6},Grade", "{0},{2},{3},{x},{y},{6},{7}"),
        (",{2},,{x},{y},{6},", "{0},{2},{3},{x},{y},{6},{7}"),
        (",{2},,{x},-,{y},{6},", "{0},{2},{3},{x},-,{y},{6},{7}"),
        (",{2},,{x},{6},,{y}", "{0},{2},{3},{x},{6},{7},{y}"),
        (",{2},,{6},,{x},{y}", "{0},{2},{3},{6},{7},{x},{y}"),
        (",{2},,,{6}", "{board},{2},{3},{8},{6},{7}"),
        ("Board,Rating,{2},V,{6},Rating", "{0} (W),{3},{2},{8},{6},{7}"),
    ],
)
def test_a_heading_may_lack_its_score_or_have_it_in_two_cells(heading, board):
    assert_both_matches(containers.csv(rewritten_matches(heading, board)))


def test_each_match_may_have_its_own_table_or_sheet():
    other = FIRST.replace("Northgate", "Quay").replace("Old Mill", "Riverside")
    for name in TEAMS:
        other = other.replace(name, name.split()[1] + "son Eli")
    one, two = ([line.split(",") for line in text.splitlines()[1:]] for text in (FIRST, other))
    assert len(read(containers.html(one) + containers.html(two)).players) == 8
    assert len(read(containers.xlsx(one, Second=two)).players) == 8


def test_boards_above_the_first_heading_are_an_error():
    board = FIRST.splitlines(keepends=True)[2]
    assert codes(read(board + SECOND), "error") == ["unused"]
