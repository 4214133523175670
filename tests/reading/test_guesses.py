"""What a file leaves open about games, people and ratings is asked, and each answer is obeyed."""

import pytest

from tests.support import containers, invented, layouts, sheets
from tests.support.analysed import report
from tests.support.truth import answers, by_name, codes, games, of_players, read, true_games

SWISS = """\
No.,Name,Rtg,1.Rd,2.Rd,3.Rd
1,Nia Holt,2010,6w1,3b1,2w0
2,Oz Perry,1930,5b1,4w½,1b1
3,Pia Quist,1820,4w1,1w0,6b1
4,Ray Sole,1740,3b0,2b½,5w1
5,Sam Tuck,1610,2w0,6b1,4b0
6,{name},,1b0,5w0,3w0
"""
GAMES = """\
White,Black,Result
Nia Holt,Oz Perry,1-0
Pia Quist,Ray Sole,½-½
Oz Perry,Pia Quist,0-1
Ray Sole,Sam Tuck,1-0
Sam Tuck,Nia Holt,0-1
"""
ROBIN = invented.round_robin(6, seed=3)


def counts(event):
    return {player.name: len(player.played) for player in event.players}


@pytest.mark.parametrize("name", ["Bye (odd)", "Absent", "Afwezig"])
def test_a_known_word_is_a_filler_without_a_question(name):
    event = read(SWISS.format(name=name))
    assert (event.size, codes(event)) == (5, [])


@pytest.mark.parametrize("name", ["Ungerade", "Bye Player"])
def test_a_name_that_may_be_a_fillers_is_asked_about(name):
    event = read(SWISS.format(name=name))
    assert (event.size, answers(event, "dummy")[0]) == (5, f"answers {name}=filler")
    event = read(SWISS.format(name=name), answers={name: "player"})
    assert (event.size, codes(event)) == (6, [])


def test_somebody_who_loses_every_game_is_a_player():
    event = read(SWISS.format(name="Tia Usher"))
    assert (event.size, codes(event)) == (6, [])


def test_a_name_of_one_word_with_a_club_is_a_player():
    lines = SWISS.format(name="Tia").splitlines()
    event = read("\n".join([lines[0] + ",Club", *(line + ",Millpond" for line in lines[1:])]))
    assert (event.size, codes(event)) == (6, [])


def test_a_nickname_that_wins_is_a_player():
    assert "Ghost77" in counts(read(GAMES.replace("Nia Holt", "Ghost77")))


def test_the_last_row_of_a_sparse_grid_is_asked_about():
    grid = """\
No.,Name,1,2,3,4,5,6
1,Nia Holt,*,1,,,½,1
2,Oz Perry,0,*,1,,,1
3,Pia Quist,,0,*,1,1,
4,Ray Sole,,,0,*,0,1
5,Sam Tuck,½,,0,1,*,
6,Odd Number,0,0,,0,,*
"""
    assert answers(read(grid), "dummy")[0] == "answers Odd Number=player"
    assert answers(read(grid.replace("Odd Number", "Odd")), "dummy")[0] == "answers Odd=filler"


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(containers.csv(layouts.swiss_table(ROBIN)), id="rounds"),
        pytest.param(containers.csv(layouts.grid(ROBIN)), id="grid"),
        pytest.param(containers.csv(layouts.game_list(ROBIN)), id="list"),
        pytest.param(layouts.pgn(ROBIN), id="pgn"),
        pytest.param(layouts.trf(ROBIN), id="trf"),
    ],
)
def test_any_name_can_be_made_a_filler(data):
    event = read(data, answers={ROBIN.players[0].name: "filler"})
    assert [len(one.played) for one in event.players if not one.is_filler] == [4] * 5


@pytest.mark.parametrize("data", [SWISS.format(name="Ghost"), GAMES.replace("Oz Perry", "Ghost")])
def test_any_name_can_be_made_a_player(data):
    assert "Ghost" not in counts(read(data))
    assert "Ghost" in counts(read(data, answers={"Ghost": "player"}))


def test_letters_under_bye_are_byes_of_any_worth():
    grid = """\
No.,Name,Rtg,1,2,3,Bye,Pts
1,Nia Holt,2010,*,11,½1,bb,{}
2,Oz Perry,1930,00,*,1FF1FF,bb,{}
3,Pia Quist,1820,½0,0ff0ff,*,bb,{}
"""
    for points in ([5.5, 4, 2.5], [3.5, 2, 0.5]):
        event = read(grid.format(*points))
        assert (of_players(event, "points"), codes(event)) == (points, [])


def scored_4_2_0():
    def cell(text):
        return text[:-1] + {"0": "0", "½": "2", "1": "4"}[text[-1]]

    rounds = [row[:-2] for row in layouts.swiss_table(ROBIN)]
    rounds[1:] = [row[:5] + list(map(cell, row[5:])) for row in rounds[1:]]
    listed = layouts.game_list(ROBIN)
    for row in listed[1:]:
        row[-1] = {"1-0": "4-0", "½-½": "2-2", "0-1": "0-4"}[row[-1]]
    tables = {"grid": layouts.grid(ROBIN, "024"), "rounds": rounds, "list": listed}
    return [pytest.param(containers.csv(rows), id=name) for name, rows in tables.items()]


@pytest.mark.parametrize("data", scored_4_2_0())
def test_4_2_0_is_one_game_or_four_in_every_layout(data):
    event = read(data)
    assert games(event) == true_games(ROBIN)
    one, four = (answer.split()[1] for answer in answers(event, "notation"))
    event = read(data, notation=one)
    assert (games(event), codes(event)) == (true_games(ROBIN), [])
    assert set(counts(read(data, notation=four)).values()) == {20}


def test_a_grid_of_2_1_0_is_not_signed_unanswered():
    assert report(containers.csv(layouts.grid(ROBIN, "012")))["provisional"]


def test_near_names_are_two_players_or_one():
    data = GAMES.replace("Sam Tuck,Nia Holt", "Sam Tuck,Nia Hollt")
    asked = "Nia Hollt/Nia Holt"
    assert answers(read(data), "near-names") == [f"answers {asked}=two", f"answers {asked}=one"]
    event = read(data, answers={asked: "one"})
    assert (games(event), codes(event)) == (games(read(GAMES)), [])


def test_a_game_that_is_listed_again_counts_twice_or_once():
    data = GAMES + "Nia Holt,Oz Perry,1-0\n"
    assert answers(read(data), "game-twice") == ["answers repeats=count", "answers repeats=drop"]
    for word, count in (("count", 3), ("drop", 2)):
        event = read(data, answers={"repeats": word})
        assert (counts(event)["Nia Holt"], codes(event)) == (count, [])


def test_where_most_games_are_forfeits_they_may_have_been_played():
    data = SWISS.format(name="Tia Usher")
    signs = data.replace("w1", "w+").replace("b0", "b-").replace("b1", "b+").replace("w0", "w-")
    signs = signs.replace("6w+", "6w1").replace("1b-", "1b0")
    assert answers(read(signs), "many-forfeits")[1] == "answers forfeits=played"
    assert games(read(signs, answers={"forfeits": "played"})) == games(read(data))


def with_column(header, cells, at):
    return sheets.with_column(SWISS.format(name="Tia Usher"), header, cells, at)


def test_bands_are_no_ratings():
    event = read(with_column("Rating band", [2200, 2000, 2000, 1800, 1800, ""], 2))
    assert (by_name(event, "rating")["Nia Holt"], codes(event)) == (2010, [])


def test_a_plain_header_goes_before_a_longer_one_and_the_rival_is_offered():
    data = with_column("Rating 2019", [1711, 1985, 1790, 1802, 1555, ""], 2)
    offered = ["rating_column Rtg", "rating_column Rating 2019"]
    assert answers(read(data), "rating-column") == offered
    assert codes(read(data, rating_column=["Rtg"])) == []


def test_ratings_behind_the_results_may_be_none():
    data = with_column("Final rating", [1711, 1985, 1790, 1802, 1555, ""], 6)
    data = data.replace(b"Rtg", b"Member")
    assert answers(read(data), "rating-column")[1] == "answers Final rating=other"
    assert not read(data, answers={"Final rating": "other"}).has_ratings


def test_a_rating_that_has_lost_a_digit_is_asked_about():
    data = SWISS.format(name="Tia Usher").replace("1930", "193")
    assert answers(read(data), "odd-rating")[1] == "answers Oz Perry:rating=1930"
    event = read(data, answers={"Oz Perry:rating": "1930"})
    assert (by_name(event, "rating")["Oz Perry"], codes(event)) == (1930, [])
