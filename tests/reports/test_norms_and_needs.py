"""What is said of norms, and of what the last round must bring."""

import pickle

import pytest

from crosstab.api import pipeline
from crosstab.reports import needs, norm_view
from crosstab.reports.data import fields
from tests.support import invented, layouts
from tests.support.analysed import solo
from tests.support.masters import analysis, field

OPPONENTS = [("IM", "GER"), ("IM", "FRA"), ("IM", "ESP"), ("FM", "GER"), ("FM", "NED")]
OPPONENTS += [("", "NED")] * 2 + [("", "GER")] * 4


def hero(scores, last=None, above="", opponents=OPPONENTS, **columns):
    """Against 2400s, an IM norm is 5½ of 9. `last` is the rating of an opponent still to play."""
    rounds = [(2400, score, *who) for score, who in zip(scores, opponents, strict=False)]
    if last:
        rounds.append((last, "+", "", "GER"))
    table = solo(2300, rounds, above, **{"FED": "NED", "sex": "m"} | columns).decode()
    return table.replace("w+", "w").replace("b-", "b")


def norm_lines(found):
    return [line for line in dict(needs.paragraphs(found))["Title norms"] if "Hero" in line[:4]]


@pytest.mark.parametrize(
    ("scores", "clause"),
    [
        ([1, 1, 1, 1, 0.5, 0, 0, 0], "needs a win"),
        ([1, 1, 1, 1, 1, 0, 0, 0], "needs a draw"),
        ([1, 1, 1, 1, 1, 0.5, 0, 0], "has it with any result, but must play"),
        ([1, 1, 1, 1, 1, 0.5, 0, 0, 0], "has it already, with any result"),
    ],
)
def test_the_sentence_and_the_verdict_say_the_same(scores, clause):
    found = analysis(hero(scores, 2400))
    assert f": {clause}." in norm_lines(found)[0]
    (player, norm), *_ = norm_view.title_norms(found)
    assert norm_view.verdict(found, player, norm) == clause
    assert not norm_view.to_sign(found)


def test_a_norm_against_too_weak_an_opponent_is_no_longer_possible():
    """2050 for the last makes Ra 2361, and 5½ of 9 is +80."""
    (line,) = norm_lines(analysis(hero([1, 1, 1, 1, 0.5, 0, 0, 0], 1900)))
    assert line.endswith("no longer possible: even a win leaves a performance under 2450 (2441).")


def test_a_norm_that_lacks_titled_opponents_is_no_longer_possible():
    opponents = [("FM", "GER"), *OPPONENTS[1:]]
    table = hero([1, 1, 1, 1, 1, 1, 0, 0], 2400, opponents=opponents)
    found = analysis(with_spare(table, 9))
    assert "too few opponents who are GM or IM (2 of 3)" in norm_lines(found)[-1]


def with_spare(table, rounds):
    return f"{table}99,Spare Master,2700,GM,NED,m{',-0' * rounds}\n"


def test_before_the_pairing_each_result_has_its_least_rating():
    """5½ of 9 is +80, so Ra 2370 and a sum of 21,326 are needed; 5 is +43, and 4½ is 0."""
    table = with_spare(hero([1, 1, 1, 1, 0.5, 0, 0, 0], above="Number of rounds : 9\n"), 8)
    (need,) = (n for n in fields.last_round(analysis(table))["norms"] if n["title"] == "IM")
    least = {result: wanted["rating_from"] for result, wanted in need["opponent_needed"].items()}
    assert least == {"win": 21_326 - 19_200, "draw": 21_659 - 19_200}
    assert need["message"] == (
        "needs a win against someone who is rated 2126 or more; "
        "or a draw against someone who is rated 2459 or more"
    )


def test_before_the_pairing_a_title_or_federation_may_still_be_needed():
    opponents = [("IM", "GER"), ("IM", "FRA"), ("FM", "GER"), *[("FM", "NED")] * 5]
    table = hero([1] * 6 + [0] * 2, above="Number of rounds : 9\n", opponents=opponents)
    (need,) = (
        n for n in fields.last_round(analysis(with_spare(table, 8)))["norms"] if n["title"] == "IM"
    )
    assert need["opponent_needed"]["win"] == {
        "rating_from": None,
        "titles": ["GM", "IM"],
        "federation_not": ["NED"],
    }


def test_only_who_asks_is_told_of_a_round_that_the_file_does_not_announce():
    found = analysis(with_spare(hero([1, 1, 1, 1, 0.5, 0, 0, 0]), 8))
    assert not needs.paragraphs(found)
    assert "2126" in " ".join(norm_lines(pipeline.before_a_round(found)))
    finished = pipeline.before_a_round(analysis(hero([1] * 9)))
    assert not needs.paragraphs(finished) and "Every game has a result" in needs.nothing(finished)


def test_nothing_is_foretold_of_a_round_that_is_not_the_last():
    found = analysis(hero([1] * 8, 2400, above="Number of rounds : 11\n"))
    assert not needs.paragraphs(found) and "too early" in needs.nothing(found)


# All are rated alike, so the TPR goes by the score. Ann and Ben have 2, Cal and Dot 1.
RACE = """\
No.,Name,Rtg,1.Rd,2.Rd,3.Rd
1,Ann Tate,1800,5w1,3b1,4w
2,Ben Usher,1800,6w1,4b1,3w
3,Cal Vane,1800,7w1,1w0,2b
4,Dot West,1800,8w1,2w0,1b
5,Eve Yule,1800,1b0,7w½,6w½
6,Fay Zane,1800,2b0,8w½,5b½
7,Gil Amis,1800,3b0,5b½,8w½
8,Hal Bale,1800,4b0,6b½,7b½
"""


def test_a_prize_says_what_a_rival_must_not_do_and_uses_results_that_are_in():
    ann, *_, out = dict(needs.paragraphs(analysis(RACE)))["Best performance"]
    assert "with a draw (TPR 2073, which Ben Usher could equal) unless Ben Usher wins" in ann
    assert "with a loss (TPR 1925, which " in ann and "equal) unless Ben Usher avoids a loss" in ann
    assert out == "Nobody else can have the best figure."
    decided = RACE.replace("4b1,3w", "4b1,3w0").replace("1w0,2b", "1w0,2b1")
    ann, ben, *_ = dict(needs.paragraphs(analysis(decided)))["Best performance"]
    assert ann.startswith("Ann Tate is sure of the best figure")
    assert "unless Ann Tate avoids a loss" in ben


@pytest.mark.parametrize(("stack", "is_told"), [(False, True), (True, False)])
def test_it_says_where_another_prize_could_take_a_player_away(stack, is_told):
    prizes = [{"name": "Open", "by": "points"}, {"name": "Form", "by": "tpr", "stack": stack}]
    found = dict(needs.paragraphs(analysis(RACE, prizes={"version": 1, "prize": prizes})))
    assert "Open" not in found
    assert any("takes Open instead" in line for line in found["Form"]) == is_told


def test_nothing_is_guessed_of_a_player_with_a_postponed_game_too():
    table = RACE.replace("5w1,3b1", "5w,3b1").replace("1b0,7w", "1b,7w")
    found = analysis(table)
    assert "Ann Tate" not in [player["name"] for player in fields.last_round(found)["players"]]
    ((_, assumed),) = needs.paragraphs(found)
    assert any("Nothing is said of Best performance" in line for line in assumed)


def test_a_round_robins_norm_gets_no_sheet_while_it_may_be_lost():
    event = invented.round_robin(field(12, 3), seed=3)
    assert norm_view.to_sign(analysis(layouts.trf(event)))
    event.rows = [row[:9] for row in event.rows]
    found = analysis(layouts.trf(event).replace(b"XXR 9", b"XXR 11"))
    standing = [entry for entry in norm_view.title_norms(found) if entry[1].status != "missed"]
    assert {norm_view.verdict(found, *entry) for entry in standing} == {
        "on course, with games to play"
    }
    assert not norm_view.to_sign(found)


def test_one_line_stands_for_the_womens_norms_of_players_whose_sex_is_not_shown():
    found = analysis(hero([1] * 6 + [0] * 3).replace(",sex,", ",Note,"))
    assert [norm.title for _, norm in norm_view.title_norms(found)] == ["IM"]
    assert "who is a woman" in norm_view.if_women(found) and "Hero" not in norm_view.if_women(found)
    assert not norm_view.if_women(analysis(hero([1] * 6 + [0] * 3)))


def test_the_sheet_has_what_the_form_asks_for_and_blanks_for_the_rest():
    """With 1900 raised to 2050, Ra is 2361, and 6 of 9 (+125) is the least that reaches 2450."""
    rounds = [(2400, 1, *who) for who in OPPONENTS[:6]] + [(2400, 0, "", "GER")] * 2
    rounds += [(1900, 1, "", "NED"), "-½", (1500, 0, "", "NED")]
    found = analysis(solo(2300, rounds, FED="NED", sex="m"))
    ((player, norm),) = norm_view.to_sign(found)
    sheet = norm_view.sheet(found, player, norm)
    parts = {heading: dict(rows) for heading, rows in sheet.parts}
    assert "not FIDE's form" in sheet.caveat
    assert parts["Player"] == {"Norm": "IM", "Name": "Hero", "FIDE ID": "", "Federation": "NED"}
    assert list(parts["Opponents"].values()) == ["4", "6", "", "9", "5", *"032000"]
    assert list(parts["Result"].values()) == ["9", "2361", "2581", "6", "7", "1"]
    assert [row[5:] for row in sheet.rounds[8:]] == [
        ["1900", "2050", "1", ""],
        ["", "", "=", "bye"],
        ["1500", "", "0", "ignored (1.4.1)"],
    ]


def test_it_says_why_a_norm_has_fewer_games_than_were_played():
    opponents, scores = [*OPPONENTS[:5], ("", "NON"), *OPPONENTS[6:]], [1, 1, 1, 1, 1, 1, 0, 0.5]
    finished = analysis(hero([*scores, 0], opponents=opponents))
    _, norm = norm_view.title_norms(finished)[0]
    (note,) = norm_view.notes(finished, norm)
    assert note == f"Games against {finished.players[6].name} do not count (1.4.2)."
    assert note in norm_lines(analysis(hero(scores, 2400, opponents=opponents)))[0]


def test_an_analysis_from_another_process_lists_the_same_norms():
    found = analysis(hero([1] * 6 + [0] * 3, sex=""))
    copy = pickle.loads(pickle.dumps(found))
    assert [norm.title for _, norm in norm_view.title_norms(copy)] == ["IM"]
    assert norm_view.if_women(copy) == norm_view.if_women(found) != ""


def test_estimated_ratings_make_no_norm():
    table = hero([1] * 6 + [0] * 3)
    assert [norm.title for _, norm in norm_view.title_norms(analysis(table))] == ["IM"]
    assert norm_view.title_norms(analysis(table.replace(",2400,", ",2400 E,"))) == []


def test_each_player_is_told_of_their_own_prizes_and_of_those_not_covered():
    prizes = [{"name": "Open", "by": "points"}, {"name": "Form", "by": "tpr", "places": 2}]
    found = analysis(RACE, prizes={"version": 1, "prize": prizes})
    assert "This does not cover Open." in dict(needs.paragraphs(found))["What is assumed"]
    told = needs.by_player(found)
    form, rest = told[0]
    assert form.startswith("Form: Ann Tate, against Dot West, has the best figure with a win")
    assert "takes Open instead" in form and rest == "This does not cover Open."
    assert told[7][0] == "Out of reach, unless a prize passes down: Form."


def test_a_player_is_told_of_their_norm_first():
    found = analysis(hero([1, 1, 1, 1, 0.5, 0, 0, 0], 2400))
    assert ": needs a win." in needs.by_player(found)[0][0]
