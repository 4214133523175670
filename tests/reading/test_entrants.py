"""Names, IDs and fillers in games that name their players."""

import pytest

from tests.support.named_games import FOUR_PLAYERS, LIST, results_of, rewritten, without_rounds
from tests.support.small import GRID_GAMES
from tests.support.truth import answers, by_name, codes, finding, games, of_players, read

IDS = {"2100": "9001", "1950": "9002", "1820": "9003", "1700": "9004"}


def with_ids(ids=IDS):
    text = rewritten(
        "Round,White,Elo,FideID,Black,Elo,FideID,Result",
        "{round},{w},{wr},#{wr},{b},{br},#{br},{result}",
    )
    for rating, fide_id in ids.items():
        text = text.replace(f"#{rating}", fide_id)
    return text


def in_round_three(old, new, text=LIST):
    return text.replace(f"3,{old}", f"3,{new}")


def test_word_order_and_case_do_not_make_a_person():
    assert games(read(in_round_three("Alma Reed", '"REED, Alma"'))) == FOUR_PLAYERS


def test_a_misspelt_name_is_pointed_out_and_not_merged():
    event = read(in_round_three("Alma Reed", "Alma Read"))
    assert event.size == 5
    assert '"Alma Read" and "Alma Reed"' in finding(event, "near-names").message


def test_near_names_are_two_people_if_they_play_at_once_or_are_rated_apart():
    assert codes(read(LIST.replace("Ben Toft,1950", "Alma Read,2100"))) == []
    assert codes(read(in_round_three("Alma Reed,2100", "Alma Read,1500"))) == []


@pytest.mark.parametrize("short", ["Reed", "A. Reed", "Alma"])
@pytest.mark.parametrize("form", [str, without_rounds])
def test_a_short_name_with_the_same_rating_is_the_same_player(short, form):
    event = read(form(in_round_three("Alma Reed", short)))
    assert games(event) == FOUR_PLAYERS
    assert "taken for Alma Reed" in finding(event, "near-names").message


@pytest.mark.parametrize("rating", ["", "2110"])
def test_a_surname_without_that_evidence_is_pointed_out(rating):
    event = read(in_round_three("Alma Reed,2100", f"Reed,{rating}"))
    assert event.size == 5
    assert "apart from Alma Reed" in finding(event, "near-names").message


def test_a_rating_that_many_share_joins_nobody():
    event = read(in_round_three("Alma Reed", "Reed").replace("1700", "2100"))
    assert (event.size, codes(event)) == (5, ["near-names"])


def test_a_surname_is_another_player_in_the_same_round_or_far_apart_in_rating():
    assert read(LIST.replace("Ben Toft,1950", "Reed,2100")).size == 4
    assert codes(read(in_round_three("Alma Reed,2100", "Reed,1500"))) == []


@pytest.mark.parametrize("spelt", ["9001", "'9001", "009001", "9001.0"])
def test_an_id_joins_two_spellings(spelt):
    text = in_round_three("Alma Reed,2100,9001", f"Альма Рид,2100,{spelt}", with_ids())
    assert games(read(text)) == FOUR_PLAYERS


@pytest.mark.parametrize("junk", ["0", "-1", "none", "?", "#N/A", "pending"])
def test_junk_for_an_id_joins_nobody(junk):
    assert games(read(with_ids(IDS | {"2100": junk, "1700": junk}))) == FOUR_PLAYERS


def test_an_id_that_two_players_share_is_not_believed():
    event = read(with_ids(IDS | {"1700": "9001"}))
    assert games(event) == FOUR_PLAYERS
    assert "fide-id" in codes(event)
    stranger = in_round_three("Alma Reed,2100", "Eli Frost,1500", with_ids())
    assert read(stranger).size == 5


def test_namesakes_are_told_apart_by_id_or_by_playing_at_once():
    assert read(in_round_three("Alma Reed,2100,9001", "Alma Reed,2100,9009", with_ids())).size == 5
    assert sorted(of_players(read(LIST.replace("Dan Ulven", "Ben Toft")), "rating")) == [
        1700,
        1820,
        1950,
        2100,
    ]


def test_the_first_rating_holds():
    event = read(in_round_three("Alma Reed,2100", "Alma Reed,2111"))
    assert (games(event), codes(event)) == (FOUR_PLAYERS, ["rating-changes"])


def test_a_rating_may_be_given_late_or_in_another_spelling():
    event = read(LIST.replace("2100", "0", 1).replace("1950", "1950.0", 1))
    assert (games(event), codes(event)) == (FOUR_PLAYERS, [])


@pytest.mark.parametrize("nobody", ["Riposo", "No Player", "BYE", "(spielfrei)", "-"])
def test_a_placeholder_is_no_player(nobody):
    text = LIST.replace("Dan Ulven,1700", f"{nobody},")
    assert read(text).size == 3
    assert results_of(text, "Alma Reed")[0] == ("bye", 1)


def test_a_bye_without_a_result_is_a_point():
    assert results_of(LIST + "4,Alma Reed,2100,bye,,\n", "Alma Reed")[-1] == ("bye", 1)


def test_someone_called_ghost_who_is_rated_and_scores_is_a_player():
    assert "Ghost" in by_name(read(LIST.replace("Dan Ulven", "Ghost")), "rating")


def test_nn_is_nobody_unless_a_game_was_played():
    assert read(LIST + "4,Alma Reed,2100,N.N.,,+/-\n").size == 4
    assert read(LIST + "4,Alma Reed,2100,N.N.,,1-0\n").size == 5


def test_an_unknown_placeholder_is_asked_about_and_can_be_settled():
    text = LIST + "4,Alma Reed,2100,Ledig,,1-0\n5,Ben Toft,1950,Ledig,,1-0\n"
    assert answers(read(text), "dummy") == ["answers Ledig=filler", "answers Ledig=player"]
    event = read(text, marks={"Ledig": "full-bye"})
    assert (games(event), codes(event)) == (FOUR_PLAYERS, [])
    assert codes(read(text.replace("Ledig,,", "Ledig,1500,"))) == []


def test_a_name_left_out_is_a_slip_beside_a_rating_and_else_perhaps_a_bye():
    assert "unreadable" in codes(read(LIST.replace("Dan Ulven,1700,1-0", ",1700,1-0", 1)), "error")
    assert codes(read(LIST + "4,Alma Reed,2100,,,1-0\n")) == ["no-opponent"]


@pytest.mark.parametrize(
    "table",
    [
        "No,Name,Elo,1,2,3,4,Pts\n1,Alma Reed,2100,*,½,1,1,2.5\n2,Ben Toft,1950,½,*,0,1,1.5\n"
        "3,Cleo Marsh,1820,0,1,*,1,2\n4,Bye,,0,0,0,*,0\n",
        "No,Name,Elo,1.Rd,2.Rd,3.Rd,Pts\n1,Alma Reed,2100,3w½,4w1,2w1,2.5\n"
        "2,No Player,0,4w0,3w0,1b0,0\n"
        "3,Ben Toft,1950,1b½,2b1,4w0,1.5\n4,Cleo Marsh,1820,2b1,1b0,3b1,2\n",
    ],
    ids=["grid", "swiss"],
)
def test_a_row_for_the_bye_is_taken_out_of_a_crosstable(table):
    event = read(table)
    assert (games(event), codes(event)) == (GRID_GAMES, [])
    assert of_players(event, "points") == [2.5, 1.5, 2]


def test_one_loss_or_a_field_of_single_words_makes_no_placeholder():
    assert codes(read(LIST + "4,Alma Reed,2100,Ledig,,1-0\n")) == []
    text = LIST + "4,Alma Reed,2100,Ledig,,1-0\n5,Ben Toft,1950,Ledig,,1-0\n"
    assert codes(read(text.replace(" Reed", "").replace(" Toft", ""))) == []


def test_a_mark_for_a_result_does_not_make_a_bye_of_a_player_with_those_initials():
    text = LIST.replace("Dan Ulven", "WD") + "4,Alma Reed,2100,Ben Toft,1950,WD\n"
    event = read(text, marks={"WD": "forfeit-win"})
    assert by_name(event, "points")["WD"] == 1
    assert by_name(event, "points")["Alma Reed"] == 3


def test_taking_out_the_row_for_the_bye_hides_no_unreadable_cell():
    event = read(
        "No,Name,Elo,1.Rd,2.Rd,3.Rd\n1,Alma Reed,2100,2w½,4w1,3w1\n2,Ben Toft,1950,1b½,3w0,#REF!\n"
        "3,Cleo Marsh,1820,4b1,2b1,1b0\n4,Bye,,3w0,1b0,2w0\n"
    )
    assert "#REF!" in finding(event, "unreadable").message


def with_teams(later):
    text = rewritten(
        "Round,White,White Team,Black,Black Team,Result", "{round},{w},North,{b},North,{result}"
    )
    return in_round_three("Alma Reed,North", f"Alma Reed,{later}", text)


def test_a_player_who_changes_teams_is_pointed_out():
    message = finding(read(with_teams("South")), "teams").message
    assert "Alma Reed plays for South here; the first team, North," in message


def test_a_team_in_capitals_is_the_same_team():
    assert "teams" not in codes(read(with_teams("NORTH")))


def test_a_rating_mistyped_in_the_first_game_is_a_question():
    slip = LIST.replace("2100", "1100", 1)
    assert (games(read(slip)), codes(read(slip))) == (FOUR_PLAYERS, ["rating-changes"])
    assert games(read(slip, answers={"Alma Reed:rating": "first"}))["alma reed"][0] == 1100
