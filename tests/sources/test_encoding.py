"""A wrong guess may cost an accent, never a figure."""

import pytest

from crosstab.base.text import unscrambled
from crosstab.prizes import prize_file as prize_files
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
        ("山田 太郎", "Shift_JIS"),
    ],
)
def test_a_declared_charset_is_honoured_without_a_note(name, charset):
    page = containers.html(rows(CLUB.replace("½", "=").replace("Ben Toft", name))).decode()
    found = draft(page.replace("utf-8", charset).encode(charset))
    assert name in found.names
    assert not any(note.startswith("encoding") for note in said(found, "note"))


@pytest.mark.parametrize(
    ("name", "charset"), [("Иван Петров", "koi8-r"), ("Zoë Brändt", "macintosh")]
)
def test_a_rare_charset_costs_no_figure_is_noted_and_can_be_named(name, charset):
    page = containers.html(rows(CLUB.replace("½", "=").replace("Ben Toft", name))).decode()
    data = page.replace("utf-8", charset).encode(charset)
    assert figures(games(draft(data))) == figures(GAMES)
    assert any(note.startswith("encoding") for note in said(draft(data), "note"))
    assert name in draft(data, encoding=charset).names


def test_latin_1_is_read_as_browsers_read_it():
    page = containers.html(rows(CLUB.replace("Ben Toft", "Šime Žic"))).decode()
    assert "Šime Žic" in draft(page.replace("utf-8", "iso-8859-1").encode("cp1252")).names


def test_a_false_claim_of_utf_8():
    assert games(draft(containers.html(rows(CLUB)).decode().encode("cp1252"))) == GAMES


def test_lines_of_utf_8_in_a_windows_file():
    data = CLUB.encode().replace(b"Ben Toft", "Łukasz Wąsik-Żółć".encode("cp1250"))
    assert figures(games(draft(data))) == figures(GAMES)


def test_text_that_is_padded_with_zeros():
    assert games(draft(CLUB.encode("cp1252") + bytes(15))) == GAMES


@pytest.mark.parametrize(
    "data",
    [b"BM 2025\n" + CLUB.encode(), CLUB.replace("½", "=").replace(",", "\x1b[0m,").encode()],
    ids=["a title like a picture's mark", "a terminal's colours"],
)
def test_text_that_looks_binary_is_read_with_the_cure_that_its_refusal_gives(data):
    assert 'If it is text, name its encoding, as in encoding="utf-8"' in refusal(data)
    assert games(draft(data, encoding="utf-8")) == GAMES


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
    ("currency", "encoding", "as_read"),
    [("€", "cp1252", {"€"}), ("zł", "cp1250", {"zł"}), ("£", "cp1252", {"£", "Ł"})],
)
def test_a_prize_file_keeps_its_amounts_and_its_note_shows_the_sign_as_read(
    currency, encoding, as_read
):
    text = f'currency = "{currency}"\n\n[[prize]]\nname = "Open"\namounts = [50]\n'
    file = prize_files.read(Source("prizes.toml", text.encode(encoding)))
    assert file.currency in as_read
    assert (file.prizes[0].name, list(file.prizes[0].amounts)) == ("Open", [50])
    assert [(note.code, note.text.values["example"]) for note in file.findings] == [
        ("encoding", file.currency)
    ]
    in_unicode = prize_files.read(Source("prizes.toml", text.encode()))
    assert (in_unicode.currency, list(in_unicode.findings)) == (currency, [])


@pytest.mark.parametrize("page", range(1250, 1258))
def test_a_half_in_utf_8_survives_any_windows_code_page(page):
    assert unscrambled("12b½".encode().decode(f"cp{page}")) == "12b½"
