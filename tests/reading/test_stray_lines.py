"""No typed game is lost unseen: its line is read, or it is named."""

import pytest

from tests.support import opened

GAMES = [
    ("Ada Voss", "Bo Ek", "0-1"),
    ("Cyrus Dahl", "Ada Voss", "1-0"),
    ("Ada Voss", "Dina Lund", "½-½"),
    ("Elis Moor", "Ada Voss", "1-0"),
    ("Bo Ek", "Cyrus Dahl", "1-0"),
    ("Dina Lund", "Bo Ek", "0-1"),
    ("Bo Ek", "Elis Moor", "1-0"),
    ("Cyrus Dahl", "Dina Lund", "0-1"),
    ("Elis Moor", "Cyrus Dahl", "1-0"),
]
DASH, BETWEEN = "{0} - {1} {2}", "{0} {2} {1}"
LACKING = "Dina Lund", "Elis Moor"  # the one pair that has no game


def typed(form, games=GAMES):
    return [form.format(*game) for game in games]


def draft(lines):
    return opened.draft("\n".join(lines))


def is_read_rightly(lines):
    found, plain = draft(lines), draft(typed("{0},{1},{2}"))
    same = found.names == plain.names and opened.games(found) == opened.games(plain)
    return same and not opened.said(found)


@pytest.mark.parametrize("form", [DASH, BETWEEN, "{0} {2[0]} {1} {2[2]}"])
@pytest.mark.parametrize(
    "change",
    [
        lambda line: line.replace(" ", "\xa0"),
        lambda line: line.replace(" ", "\u202f"),
        lambda line: line.replace("-", "\u2011"),
        lambda line: line.replace("-", "—"),
        lambda line: f"\u200e{line}\u200b",
    ],
)
def test_a_line_is_read_as_it_looks(form, change):
    first, *rest = typed(form)
    assert is_read_rightly([change(first), *rest])


def test_a_scrambled_letter_keeps_its_no_break_space():
    lines = typed("{0},{1},{2}")
    scrambled = "Adà".encode().decode("cp1252")
    assert "Adà Voss" in draft([line.replace("Ada", scrambled) for line in lines]).names


def test_two_spaces_around_a_verb():
    verbs = {"1-0": "beat", "0-1": "lost  to", "½-½": "drew with"}
    assert is_read_rightly([f"{one}  {verbs[result]} {other}" for one, other, result in GAMES])


@pytest.mark.parametrize("form", [DASH, BETWEEN, "{0} v {1}: {2}"])
@pytest.mark.parametrize("lead", ["2025-03-04 ", "4/3 ", "19:30 ", "> "])
def test_a_date_or_a_quote_before_each_game(form, lead):
    assert is_read_rightly(typed(lead + form))


@pytest.mark.parametrize("form", ["{0:12}  {1:12}  {2}  Sicilian", "{0:12}  {1:12}  {2[0]}"])
def test_lined_up_games_without_a_header(form):
    assert is_read_rightly(typed(form))


def test_a_note_behind_every_game_is_no_player():
    assert is_read_rightly(typed("{0} {1} {2} on time"))


def test_names_that_are_made_of_each_others_words_stay_whole():
    lines = ["Ali Omar 1-0 Omar Said", "Omar Said 1-0 Said Ali", "Said Ali ½-½ Ali Omar"]
    assert draft(lines).names == ["Ali Omar", "Omar Said", "Said Ali"]


@pytest.mark.parametrize("at", [0, 4, len(GAMES)])
@pytest.mark.parametrize(
    ("form", "slip"),
    [
        (DASH, "*{} - {} 1-0*"),
        (BETWEEN, "{} 1-O {}"),
        (BETWEEN, "{}1-0 {}"),
        (BETWEEN, "{} draw {}"),
        (BETWEEN, "{} remis {}"),
        (BETWEEN, "{} = {}"),
        ("{0} {2[0]} {1} {2[2]}", "{} 1 {} 0 in 25 moves"),
        ("{0},{1},{2}", "{} {} 1-0"),
    ],
)
def test_a_game_that_passes_for_a_caption_is_an_error(form, slip, at):
    lines = typed(form)
    lines.insert(at, slip.format(*LACKING))
    (said,) = opened.said(draft(lines), "error")
    assert said.startswith(f"unused at line {at + 1},")


def test_a_first_game_that_passes_for_a_title_is_an_error():
    (said,) = opened.said(draft(["Dina Lund - Elis Moor 1-O", *typed(DASH)]), "error")
    assert '"Dina Lund - Elis Moor 1-O" looks like a game' in said


def test_a_first_game_in_two_cells_that_passes_for_a_title_is_an_error():
    (said,) = opened.said(draft(["*Dina Lund - Elis Moor;1-0*", *typed("{0} - {1};{2}")]), "error")
    assert "looks like a game" in said


def test_a_bye_in_two_cells_is_counted_and_so_no_stray():
    found = draft([*typed("{0},{1},{2}"), "Dina Lund,,1-0"])
    assert "unused" not in [finding.code for finding in found.findings]


def test_a_footnote_on_a_game_that_is_counted_is_only_a_warning():
    found = draft([*typed("{0},{1},{2}"), "(Ada Voss - Bo Ek 0-1 was adjourned)"])
    assert [finding.severity for finding in found.findings if finding.code == "unused"] == [
        "warning"
    ]


@pytest.mark.parametrize(
    "line",
    [
        "Byes in round 1: Dina Lund and Elis Moor",
        "Dina Lund & Elis Moor won a book",
        "Dina Lund / Elis Moor: game 1 is postponed",
        "1. Bo Ek",
    ],
)
def test_a_note_that_names_players_is_no_game(line):
    assert is_read_rightly([*typed(BETWEEN), line])
