"""A wrong guess may cost an accent, never a figure."""

import pytest

from crosstab.base.text import unscrambled
from crosstab.prizes.regulations import file as prize_files
from crosstab.sources.encoding import decode
from crosstab.sources.files import Source
from tests.support import containers, invented, layouts
from tests.support.opened import draft, games, refusal, said
from tests.support.small import CLUB, GAMES, rows
from tests.support.truth import true_games

WESTERN = ["Zoë Brändt", "Jürgen Müßig", "François Lévêque", "Åsa Sjöström", "João Conceição"]


def figures(found):
    return [(rating, sorted(score for _, score in own)) for rating, own in found.values()]


@pytest.mark.parametrize("name", [*WESTERN, "Ben Toft"])
@pytest.mark.parametrize("separator", ",;\t")
def test_the_halves_of_a_windows_file_survive_any_guess(name, separator):
    data = CLUB.replace("Ben Toft", name).replace(",", separator).encode("cp1252")
    assert figures(games(draft(data))) == figures(GAMES)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Jürgen Müßig", "cp1252"), ("Łukasz Wąsik", "cp1250"), ("Иван Петров", "cp1251")],
)
def test_a_guess_is_noted_with_a_name_as_it_was_read(name, encoding):
    found = draft(CLUB.replace("½", "=").replace("Ben Toft", name).encode(encoding))
    (note,) = (note for note in said(found, "note") if note.startswith("encoding"))
    assert f'"{name}"' in note
    assert name in found.names


@pytest.mark.parametrize("write", [layouts.trf, layouts.pgn])
def test_a_guess_is_noted_in_trf_and_pgn(write):
    text = write(invented.swiss(6, 3)).decode().replace("ar", "är").encode("cp1252", "replace")
    assert any(note.startswith("encoding") for note in said(draft(text), "note"))


@pytest.mark.parametrize(
    ("name", "charset"),
    [
        ("Łukasz Śląski", "iso-8859-2"),
        ("Łukasz Śląski", "windows-1250"),
        ("Иван Петров", "koi8-r"),
        ("山田 太郎", "Shift_JIS"),
        ("Zoë Brändt", "macintosh"),
    ],
)
def test_a_declared_charset_is_honoured_without_a_note(name, charset):
    page = containers.html(rows(CLUB.replace("½", "=").replace("Ben Toft", name))).decode()
    found = draft(page.replace("utf-8", charset).encode(charset))
    assert name in found.names
    assert not any(note.startswith("encoding") for note in said(found, "note"))


def test_latin_1_is_read_as_browsers_read_it():
    page = containers.html(rows(CLUB.replace("Ben Toft", "Šime Žic"))).decode()
    assert "Šime Žic" in draft(page.replace("utf-8", "iso-8859-1").encode("cp1252")).names


def test_a_false_claim_of_utf_8():
    assert games(draft(containers.html(rows(CLUB)).decode().encode("cp1252"))) == GAMES


def test_lines_of_utf_8_in_a_windows_file():
    data = CLUB.encode().replace(b"Ben Toft", "Łukasz Wąsik-Żółć".encode("cp1250"))
    assert figures(games(draft(data))) == figures(GAMES)


@pytest.mark.parametrize(
    "data",
    [b"BM 2025\n" + CLUB.encode(), CLUB.encode("cp1252") + bytes(15)],
    ids=["a title like a picture's mark", "padded with zeros"],
)
def test_text_that_might_be_taken_for_something_else(data):
    assert games(draft(data)) == GAMES


def test_a_terminals_colours_are_not_binary_data():
    assert games(draft(CLUB.replace("½", "=").replace(",", "\x1b[0m,"))) == GAMES


def test_an_encoding_can_be_named():
    data = CLUB.replace("Ben Toft", "Zoë Brändt").encode("cp850")
    assert "Zoë Brändt" in draft(data, encoding="cp850").names
    assert "not utf-8 text throughout" in refusal(data, encoding="utf-8")


def test_a_pgn_file_in_utf_16():
    event = invented.swiss(6, 3)
    assert games(draft(layouts.pgn(event).decode().encode("utf-16"))) == true_games(event)


def test_the_currency_of_a_prize_file_from_an_old_notepad():
    text = 'version = 1\ncurrency = "€"\n\n[[prize]]\nname = "Best performance"\n'
    assert decode(text.encode("cp1252")).text == text


@pytest.mark.parametrize(
    ("currency", "name", "encoding"),
    [("£", "Open", "cp1252"), ("£", "Major £50", "cp1252"), ("zł", "Puchar Łodzi", "cp1250")],
)
def test_a_prize_file_keeps_its_pounds_and_notes_the_guess(currency, name, encoding):
    text = f'currency = "{currency}"\n\n[[prize]]\nname = "{name}"\n'
    file = prize_files.read(Source("prizes.toml", text.encode(encoding)))
    assert (file.currency, file.prizes[0].name) == (currency, name)
    assert [(note.code, note.text.values["example"]) for note in file.findings] == [
        ("encoding", currency)
    ]
    assert not prize_files.read(Source("prizes.toml", text.encode())).findings


@pytest.mark.parametrize("page", range(1250, 1258))
def test_a_half_in_utf_8_survives_any_windows_code_page(page):
    assert unscrambled("12b½".encode().decode(f"cp{page}")) == "12b½"
