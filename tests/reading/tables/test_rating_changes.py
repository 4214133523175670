"""A rating that is printed with its change."""

from tests.support.truth import codes, finding, of_players, read

GAMES = ["Alma Reed,,1,1,1", "Ben Toft,0,,1,½", "Cleo Marsh,0,0,,1", "Dan Ulven,0,½,0,"]
PRINTED, BEFORE = [2110, 1945, 1820, 1695], [2100, 1950, 1820, 1700]


def table(header, row):
    values = zip(GAMES, PRINTED, ["+10", "-5", "0", "-5"], strict=True)
    return "\n".join([header, *(row.format(*own) for own in values)])


def test_behind_the_results_it_includes_the_change_and_that_is_asked():
    for header, row in [("Rating,", "{},{}"), ("Rating,+/-", "{},{}"), ("Rating", "{} ({})")]:
        text = table(f"Name,1,2,3,4,{header}", "{}," + row)
        assert of_players(read(text), "rating") == BEFORE
        assert "include the change" in finding(read(text), "rating-column").message


def test_the_answer_keeps_the_ratings_as_printed():
    event = read(table("Name,1,2,3,4,Rating,", "{},{},{}"), answers={"Rating": "before"})
    assert (of_players(event, "rating"), codes(event)) == (PRINTED, [])


def test_before_the_results_it_is_taken_as_printed():
    text = table("Rating,,Name,1,2,3,4", "{1},{2},{0}")
    assert of_players(read(text), "rating") == PRINTED


def test_a_header_that_says_old_settles_it():
    event = read(table("Name,1,2,3,4,Old rating,+/-", "{},{},{}"))
    assert (of_players(event, "rating"), codes(event)) == (PRINTED, [])
