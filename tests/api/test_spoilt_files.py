"""Files spoilt as people spoil them: the awards are the true ones, or the report is provisional."""

import random

import pytest

from crosstab.base.options import Hints
from tests.support import containers, invented, layouts
from tests.support.analysed import awards, prize_file, report
from tests.support.truth import games, read

PRIZES = prize_file(
    {"name": "Main", "by": "points", "amounts": [100, 60, 30]},
    {"name": "Performance", "amounts": [25], "stack": True},
    unrated=1400,
)
NAME, RATING, FIRST_ROUND, POINTS = 2, 3, 5, -2  # columns of a table of rounds


def rounds_of(rows):
    return [(row, at) for row in rows[1:] for at in range(FIRST_ROUND, len(row) + POINTS)]


def a_wrong_result(rows, chance):
    row, at = chance.choice([(row, at) for row, at in rounds_of(rows) if row[at][-2:] == "w1"])
    row[at] = row[at][:-1] + chance.choice("0½")


def a_wrong_total(rows, chance):
    chance.choice(rows[1:])[POINTS] = chance.choice(["0", "3.5", "4.5", "5", "35"])


def a_lost_digit(rows, chance):
    row = chance.choice([row for row in rows[1:] if len(row[RATING]) == 4])
    row[RATING] = row[RATING][:-1]


def an_odd_mark_for_draws(rows, chance):
    mark = chance.choice(["x", "~", "p"])
    for row, at in rounds_of(rows):
        row[at] = row[at].replace("½", mark)


def odd_marks_for_forfeits_and_byes(rows, chance):
    won, lost, bye = chance.choice([("1FF", "0ff", "B"), ("W", "Z", "frei!"), ("++", "=-", "N")])
    for row, at in rounds_of(rows):
        if row[at] == "-1":
            row[at] = bye
        elif row[at][0].isdigit() and row[at][-1] in "+-":
            row[at] = row[at][:-1] + (won if row[at][-1] == "+" else lost)


def a_filler(rows, chance):
    name, number = chance.choice(["Bye (odd)", "Ungerade", "Mr Bye", "Ghost"]), str(len(rows))
    filler = [number, "", name, "", "", *["-0"] * (len(rows[0]) - FIRST_ROUND + POINTS), "0", "0"]
    for row, at in rounds_of(rows):
        if row[at] == "-1" and filler[at] == "-0":
            row[at], filler[at] = f"{number}w1", f"{row[0]}b0"
    rows.append(filler)


def a_second_column_of_ratings(rows, chance):
    header, at = chance.choice(["Rating band", "Rapid rating", "Rtg 2019", "Elo"]), RATING
    rows[0].insert(at, header)
    for row in rows[1:]:
        other = int(row[RATING]) and int(row[RATING]) + chance.randint(-150, 150)
        row.insert(at, str(other // 200 * 200 if header == "Rating band" else other))


def a_game_twice(rows, chance):
    rows.append(list(chance.choice(rows[1:])))


def a_misspelt_name(rows, chance):
    row = chance.choice([row for row in rows[1:] if row[2]])
    row[1] += row[1][-1]


def an_unknown_word_for_the_bye(rows, chance):
    for row in rows[1:]:
        if row[3] == "bye" and row[-1] == "1-0":
            row[3] = "Ungerade"


def without_rounds_and_a_game_twice(rows, chance):
    rows.append(list(chance.choice([row for row in rows[1:] if row[3] != "bye"])))
    for row in rows:
        del row[0]


SPOILT = [
    *(
        (layouts.swiss_table, spoil)
        for spoil in (
            a_wrong_result,
            a_wrong_total,
            a_lost_digit,
            an_odd_mark_for_draws,
            odd_marks_for_forfeits_and_byes,
            a_filler,
            a_second_column_of_ratings,
        )
    ),
    *(
        (layouts.game_list, spoil)
        for spoil in (
            a_game_twice,
            a_misspelt_name,
            an_unknown_word_for_the_bye,
            without_rounds_and_a_game_twice,
        )
    ),
]


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(("layout", "spoil"), SPOILT, ids=[spoil.__name__ for _, spoil in SPOILT])
def test_the_awards_are_true_or_the_report_is_provisional(layout, spoil, seed):
    rows = layout(invented.swiss(11, 5, seed, byes=0, forfeits=0.06, withdrawals=0))
    true = report(containers.csv(rows), prizes=PRIZES)
    assert not true["provisional"]
    spoil(rows, random.Random(seed))
    spoilt = report(containers.csv(rows), prizes=PRIZES)
    assert spoilt["provisional"] or sorted(awards(spoilt)) == sorted(awards(true))


@pytest.mark.parametrize(("layout", "spoil"), SPOILT, ids=[spoil.__name__ for _, spoil in SPOILT])
def test_every_answer_settles_its_question(layout, spoil):
    rows = layout(invented.swiss(11, 5, 1, byes=0, forfeits=0.06, withdrawals=0))
    spoil(rows, random.Random(1))
    data = containers.csv(rows)
    for question in read(data).findings:
        for answer in question.answers:
            hints = Hints().answered(answer)
            event = read(data, **{name: getattr(hints, name) for name, _ in answer.settings})
            assert not any(answer in found.answers for found in event.findings)
            if answer is question.answers[0]:
                assert games(event) == games(read(data))
