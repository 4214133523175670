"""A card for each player: whose it is, and which cards make an event."""

import csv
from dataclasses import replace

import pytest

from crosstab import CrosstabError
from tests.support import containers, dialects, invented
from tests.support.truth import by_name, codes, games, of_games, read, read_all, true_games

EVENT = invented.swiss(9, 4, seed=5, byes=0.1)
HEADER, ROW = "Rd;Colour;Opponent;Rating;Result", "{round};{c};{b[name]};{b[rating]};{result}"


def sheet(event=EVENT, heading="{w[name]} ({w[unr]})", foot=()):
    found = dialects.cards(event, heading, HEADER, ROW)
    return [line for title, rows in found for line in ([title], *rows, *foot)]


def test_the_owner_is_the_name_that_other_cards_have():
    event = read(containers.csv(sheet(heading="Games of {w[name]} this spring")))
    assert (games(event), codes(event)) == (true_games(EVENT), [])


def test_a_total_at_the_foot_of_a_card_is_no_game_and_no_owner():
    event = read(containers.csv(sheet(foot=[["", "", "Gesamtpunkte", "1500", "3 - 1"]])))
    assert (games(event), codes(event)) == (true_games(EVENT), [])


def test_the_header_may_stand_only_once():
    rows = sheet()
    rows = rows[:2] + [row for row in rows[2:] if row != rows[1]]
    assert games(read(containers.csv(rows))) == true_games(EVENT)


def test_cards_with_tabs_are_not_cut_as_lined_up_text():
    data = dialects.cards_on_one_sheet(event := invented.swiss(8, 3, seed=1, forfeits=0.1))
    rows = list(csv.reader(data.decode("utf-8-sig").splitlines()))
    assert games(read(containers.csv(rows, "\t"))) == true_games(event)


def test_the_colour_is_the_owners():
    event = read(containers.csv(sheet()))
    first = next(one for one in event.players if one.name == EVENT.players[0].name)
    assert [game.colour[0] for game in first.played] == [one.colour for one in EVENT.played(0)]
    assert of_games(event, "colour").count("white") == of_games(event, "colour").count("black")


def test_a_page_is_named_by_its_title_and_not_by_a_player():
    assert read(dialects.vega_cards(EVENT)).name == "Spring Open"


def test_cards_that_name_other_players_are_another_section():
    other = sheet(invented.swiss(9, 4, seed=6), heading="Z{w[name]} ({w[unr]})")
    for row in other:
        if row[0].isdigit() and row[2] != "bye":
            row[2] = "Z" + row[2]
    assert [len(one.players) for one in read_all(containers.csv(sheet() + other))] == [9, 9]


def test_after_one_round_each_pair_is_no_section():
    rows = []
    for one, other in [("Alma Reed", "Ben Toft"), ("Cleo Marsh", "Dan Ulven")]:
        rows += [[one], HEADER.split(";"), ["1", "W", other, "", "1"]]
        rows += [[other], HEADER.split(";"), ["1", "B", one, "", "0"]]
    assert len(read(containers.csv(rows)).players) == 4


def test_two_cards_that_differ_on_a_game_are_an_error():
    rows = sheet()
    row = next(row for row in rows if row[-1] == "1" and row[2] != "bye")
    row[-1] = "0"
    assert codes(read(containers.csv(rows)), "error") == ["contradiction"]


def test_a_lone_card_is_no_event():
    with pytest.raises(CrosstabError):
        read(containers.csv(sheet()[: 2 + EVENT.rounds]))


def test_whoever_never_played_is_known_by_their_heading():
    absent = [["Zoe Quill (1850)"], HEADER.split(";"), ["1", "", "bye", "", "0"]]
    assert by_name(read(containers.csv(sheet() + absent)), "rating")["Zoe Quill"] == 1850


def test_a_bye_needs_no_word_since_no_other_card_claims_the_game():
    rows = [["" if cell == "bye" else cell for cell in row] for row in sheet()]
    assert codes(read(containers.csv(rows))) == []


@pytest.mark.parametrize("signs", [("1F", "0F"), ("+", "-")])
def test_a_forfeit_is_marked_on_each_card(signs):
    rows = [
        *sheet(),
        *(["Zoe Quill (1850)"], HEADER.split(";"), ["1", "W", "Yan Roe", "1700", signs[0]]),
        *(["Yan Roe (1700)"], HEADER.split(";"), ["1", "B", "Zoe Quill", "1850", signs[1]]),
    ]
    own = by_name(read(containers.csv(rows)), "rounds")["Zoe Quill"][0]
    assert (own.kind, own.result) == ("forfeit", 1)


def test_namesakes_are_told_apart_by_their_ratings():
    event = invented.swiss(12, 4, seed=2, unrated=0, byes=0)
    event.players[11] = replace(event.players[11], name=event.players[3].name)
    found = read(containers.csv(sheet(event)))
    assert (len(found.players), codes(found)) == (12, ["same-name"])


def test_a_later_column_of_sexes_is_not_taken_for_the_colours():
    rows = [[*row, "Att" if row[0] == "Rd" else "M"] if row[1:] else row for row in sheet()]
    assert codes(read(containers.csv(rows))) == []


def test_in_lined_up_text_the_next_owners_number_is_no_round():
    event, lines = invented.swiss(14, 7, seed=3, byes=0, forfeits=0, withdrawals=0), []
    for at, (player, own) in enumerate(zip(event.players, event.rows, strict=True), 1):
        lines += [f"{at:4}     {player.name:25}, K= 20, Elo={player.rating or 0:4}, ID=0", ""]
        lines += [f"  R  C    N {'OPPONENT':30} Rtg   res   Pts"]
        for round_, one in enumerate(own, 1):
            other = event.players[one.opponent]
            said = f"{other.name:29} {other.rating or 0:4}   {one.halves / 2}   2.0"
            lines.append(f"{round_:3}  {one.colour.upper()}  {one.opponent + 1:3} {said}")
        lines.append("")
    found = read("\n".join(lines))
    assert (games(found), codes(found)) == (true_games(event), [])


def test_a_letter_is_no_winners_initial():
    rows = sheet()
    row = next(row for row in rows if row[-1] == "1" and row[2] != "bye")
    rows = [[cell.replace(row[2], f"{row[2]} Q") for cell in own] for own in rows]
    next(own for own in rows if own[-1] == "1" and own[2].endswith(" Q"))[-1] = "Q"
    assert codes(read(containers.csv(rows)), "error") == ["unreadable"]
