"""The catalogues are whole and fit the code, and reports come out in each language."""

import io
import json
import re
from datetime import date
from decimal import Decimal
from pathlib import Path
from string import ascii_letters

import pytest
from babel.messages import pofile
from openpyxl import load_workbook
from selectolax.lexbor import LexborHTMLParser

import crosstab
from crosstab.base import words
from crosstab.base.language import CATALOGUES, Language, codes, language, speaking
from crosstab.cli import site
from crosstab.reading import own_tables
from crosstab.reports import formats
from tests.support.analysed import EIGHT, prize_file, solo
from tests.support.four import BOTH_WIN, FOUR, SAMPLES
from tools import texts

TRANSLATED = codes()[1:]
UPDATE = "run `python -m tools.texts`"


def messages(code):
    with (CATALOGUES / f"{code}.po").open("rb") as file:
        catalogue = pofile.read_po(file, code, abort_invalid=True)
    assert not catalogue.obsolete
    return [message for message in catalogue if message.id]


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


def values_in(template):
    return {(name, form) for _, name, form in words.parsed(template) if name is not None}


def plain(text):
    """With "~" for a space that does not break, so that the tests show it."""
    return str(text).replace("\N{NO-BREAK SPACE}", "~").replace("\N{NARROW NO-BREAK SPACE}", "~")


@pytest.fixture(scope="module")
def english():
    return {forms(message.id) for message in texts.gathered() if message.id}


@pytest.mark.parametrize("code", TRANSLATED)
def test_a_catalogue_has_every_text_and_no_other(code, english):
    own = messages(code)
    assert {forms(message.id) for message in own} == english, UPDATE
    assert [m.id for m in own if m.fuzzy or not all(forms(m.string))] == []


@pytest.mark.parametrize("code", TRANSLATED)
def test_a_translation_has_the_values_of_the_english_in_the_same_forms(code):
    for message in messages(code):
        for english, translation in zip(forms(message.id), forms(message.string), strict=True):
            # A singular may do without the values that the English one does without.
            as_the_plural = values_in(forms(message.id)[-1])
            assert values_in(translation) in (values_in(english), as_the_plural), translation


@pytest.mark.parametrize("code", TRANSLATED)
def test_the_header_says_model_made_and_the_tool_adds_no_date_or_person(
    code, tmp_path, monkeypatch
):
    before = (CATALOGUES / f"{code}.po").read_text("utf-8")
    (tmp_path / f"{code}.po").write_text(before, "utf-8")
    monkeypatch.setattr(texts, "CATALOGUES", tmp_path)
    texts.update(code, texts.Catalog())
    header = (tmp_path / f"{code}.po").read_text("utf-8")
    assert before.startswith(header) and "model-made" in header
    assert not re.search(r"\d{4}|@|Translator|Date", header)


WRITTEN = {
    "en": {
        "ordinals": ["1st", "2nd", "3rd", "11th", "21st"],
        "money": ["€1,250.50", "€80", "SEK 12,000"],
        "days": ["1 March 2026", "21 August 2026"],
        "figures": ["1966.7", "−0.25", "4½"],
        "games": ["0 games", "1 game", "1,200 games"],
        "marks": ['"x"', "a; b", "a, b and c"],
    },
    "de": {
        "ordinals": ["1.", "2.", "3.", "11.", "21."],
        "money": ["1.250,50~€", "80~€", "12.000~SEK"],
        "days": ["1. März 2026", "21. August 2026"],
        "figures": ["1966,7", "−0,25", "4½"],
        "games": ["0 Partien", "1 Partie", "1.200 Partien"],
        "marks": ["„x“", "a; b", "a, b und c"],
    },
    "fr": {
        "ordinals": ["1er", "2e", "3e", "11e", "21e"],
        "money": ["1~250,50~€", "80~€", "12~000~SEK"],
        "days": ["1er mars 2026", "21 août 2026"],
        "figures": ["1966,7", "−0,25", "4½"],
        "games": ["0 partie", "1 partie", "1~200 parties"],
        "marks": ["«~x~»", "a~; b", "a, b et c"],
    },
    "es": {
        "ordinals": ["1.º", "2.º", "3.º", "11.º", "21.º"],
        "money": ["1.250,50~€", "80~€", "12.000~SEK"],
        "days": ["1 de marzo de 2026", "21 de agosto de 2026"],
        "figures": ["1966,7", "−0,25", "4½"],
        "games": ["0 partidas", "1 partida", "1.200 partidas"],
        "marks": ["«x»", "a; b", "a, b y c"],
    },
}


@pytest.mark.parametrize("code", WRITTEN)
def test_numbers_dates_and_marks_are_written_as_the_country_writes_them(code):
    amounts = [("1250.5", "€"), ("80", "€"), ("12000", "SEK")]
    with speaking(language(code)):
        found = {
            "ordinals": map(words.ordinal, (1, 2, 3, 11, 21)),
            "money": [words.Money(Decimal(amount), unit) for amount, unit in amounts],
            "days": map(words.day, (date(2026, 3, 1), date(2026, 8, 21))),
            "figures": [words.decimal(1966.67, 1), words.signed(-0.25, 2), words.score(4.5)],
            "games": map(words.games, (0, 1, 1200)),
            "marks": [words.quoted("x"), words.parts("ab"), words.listed("abc")],
        }
        assert {kind: list(map(plain, each)) for kind, each in found.items()} == WRITTEN[code]


@pytest.mark.parametrize(
    ("code", "written"),
    [
        ("en", "0 points, ½ point, 1 point, 1½ points, 2½ points"),
        ("de", "0 Punkte, ½ Punkt, 1 Punkt, 1½ Punkte, 2½ Punkte"),
        ("fr", "0 point, ½ point, 1 point, 1½ point, 2½ points"),
    ],
)
def test_half_points_take_the_languages_own_plural(code, written):
    with speaking(language(code)):
        assert ", ".join(str(words.points(total)) for total in (0, 0.5, 1, 1.5, 2.5)) == written


def test_a_usual_name_of_a_prize_is_translated_and_any_other_is_not():
    prizes = prize_file(
        {"name": "Main prizes", "by": "points"},
        {"name": "Under 1900", "rating_under": 1900},
        {"name": "Under 1500", "rating_under": 2000},
    )
    report = crosstab.analyse(crosstab.read(FOUR.encode()), prizes=prizes)
    page = report.render("html", lang="de").decode()
    assert "Hauptpreise" in page and "Main prizes" not in page and "Under 1900" not in page
    assert "Under 1500" in page
    assert "Main prizes" in report.render("json", lang="de").decode()


@pytest.mark.usefixtures("greek")
@pytest.mark.parametrize("sample", ["open.csv", "teams.csv"])
def test_no_drafted_prize_keeps_an_english_name(run, sample):
    run("prizes", SAMPLES / sample, "-o", "draft.toml")
    run(SAMPLES / sample, "--prizes", "draft.toml", "--certificates", "-o", "page.html")
    own = latin_words(f"{_UNIVERSAL} {sample} {(SAMPLES / sample).read_text('utf-8')}")
    assert words_of_a_page("page.html") - own == set()


@pytest.fixture(scope="module")
def cup():
    """Una wins with 2½ of 3: a TPR of 1973, and a linear 1700 + 800 ÷ 3. She drew with Black."""
    table = f"Cup\nDate : 2026/03/01\n\n{FOUR}".encode()
    prizes = prize_file({"name": "A", "by": "points", "amounts": [1250.5, 80]}, currency="€")
    return crosstab.analyse(crosstab.read(table), prizes=prizes)


def text_of(html, selector):
    found = LexborHTMLParser(html).css_first(selector)
    return " ".join(plain(found.text(separator=" ")).split())


@pytest.mark.parametrize(
    ("code", "day", "won", "performance", "round_1"),
    [
        ("de", "1. März 2026", "A: 1. Platz, 1.250,50~€.", "Turnierleistung 1973", "4s½"),
        ("fr", "1er mars 2026", "A~: 1er prix, 1~250,50~€.", "Performance de 1973", "4N½"),
        ("es", "1 de marzo de 2026", "A: puesto 1.º, 1.250,50~€.", "Rendimiento de 1973", "4n½"),
    ],
)
def test_the_page_in_each_language(cup, code, day, won, performance, round_1):
    page = cup.render("html", lang=code).decode()
    assert f'<html lang="{code}">' in page
    assert "1966,7" in text_of(page, ".ranking tbody tr")
    assert day in text_of(page, "article") and round_1 in text_of(page, ".folds")
    assert f"★ {won}" in text_of(page, "body")
    certificate = text_of(page, ".certificates section")
    assert "Una Vale" in certificate and performance in certificate and day in certificate


@pytest.mark.parametrize(
    ("code", "sheets", "won"),
    [
        ("de", ["Preise", "Auszahlung", "Rangliste", "Turniertabelle"], "A, 1. Platz: 1.250,50~€"),
        ("fr", ["Prix", "Trésorier", "Classement", "Grille"], "A, 1er prix~: 1~250,50~€"),
        (
            "es",
            ["Premios", "Tesorería", "Clasificación", "Cuadro cruzado"],
            "A, puesto 1.º: 1.250,50~€",
        ),
    ],
)
def test_the_workbook_in_each_language_keeps_its_numbers_numbers(cup, code, sheets, won):
    book = load_workbook(io.BytesIO(cup.render("xlsx", lang=code)), data_only=True)
    assert book.sheetnames[:4] == sheets
    paid = next(row for row in book[sheets[1]].values if row[0] == "Una Vale")
    assert (plain(paid[1]), paid[2]) == (won, 1250.5)
    assert {1973, 1966.7} < set(list(book[sheets[2]].values)[1])


@pytest.mark.parametrize("code", TRANSLATED)
def test_the_names_of_the_sheets_differ_and_need_no_cutting(code):
    source = "".join(p.read_text("utf-8") for p in texts.PACKAGE.glob("reports/workbook/*.py"))
    sheets = set(re.findall(r'\.(?:sheet|list_sheet)\(say\("([^"]+)"', source))
    names = {language(code).text(sheet) for sheet in sheets}
    assert len({name.casefold() for name in names}) == len(sheets) > 10
    # Of Excel's 31 characters, five are kept for an event's number.
    assert [name for name in names if len(name) > 26 or re.search(r"[][:*?/\\]", name)] == []


@pytest.mark.parametrize("code", TRANSLATED)
def test_the_longer_words_fit_a_phone(run, visit, code):
    run(SAMPLES / "teams.csv", "--lang", code, "-o", "event.html")
    run("season", SAMPLES / "season", "--lang", code, "-o", "season.html")
    for name in ("event.html", "season.html"):
        page = visit(Path(name), viewport={"width": 360, "height": 700})
        # Only a season's columns for its events may need scrolling.
        headers = page.locator("table.named").first.locator("thead th:not(.event):visible")
        last = headers.last.bounding_box()
        assert last["x"] + last["width"] <= 360
        assert page.evaluate("document.documentElement.scrollWidth") == 360


class Greek(Language):
    """Every text in other letters, so that a Latin word has not come through the catalogue."""

    code = "xx"
    _LETTERS = str.maketrans(ascii_letters, "αβγδεζηθικλμνξοπρστυφχψωϊϋ" * 2)

    def text(self, english, plural="", number=1):
        pieces = re.split(r"(\{.*?\})", super().text(english, plural, number))
        pieces[::2] = [piece.translate(self._LETTERS) for piece in pieces[::2]]
        return "".join(pieces)

    def month(self, when):
        return "μην"


def _norm(scores):
    """Against 2400s, an IM norm is 5½ of 9."""
    who = [("IM", "GER"), ("IM", "FRA"), ("IM", "ESP"), ("FM", "GER"), ("FM", "NED")]
    who += [("", "NED")] * 2 + [("", "GER")] * 2
    rounds = [(2400, score, *opponent) for score, opponent in zip(scores, who, strict=True)]
    return solo(2300, rounds, "", FED="NED", sex="w")


def _prizes(*prizes, **rules):
    """Their names have no letters, so that they hide no word."""
    named = [{"name": f"№{number}", **prize} for number, prize in enumerate(prizes, 1)]
    return prize_file(*named, **rules)


_MEASURES = ("tpr", "gain", "w-we", "linear", "standing", "percent", "upset", "youngest", "oldest")
INPUTS = {
    "eight.csv": EIGHT,
    "again.csv": EIGHT.replace(b"Ann Tate", b"Anne Tate").replace(b"1960", b"1990"),
    "faulty.csv": BOTH_WIN.encode(),
    "norm.csv": _norm([1, 1, 1, 1, 1, 0.5, 0, 0, 0]),
    "no-norm.csv": _norm([1, 1, 1, 1, 1, 0, 0, 0, 0]),
    "hort.toml": _prizes(
        {"by": "points", "amounts": [500, 300, 200], "sharing": "hort", "unrated_limit": 50},
        {"where": {"sex": "w"}, "labels": ["🏆"], "ties": ["more-games", "BH"], "min_points": 2},
        {"where_not": {"club": "Mill"}, "amounts": [9], "require": ["last-round"]},
        {"born_from": date(2008, 6, 1), "rating_under": 1800, "unrated_players": True},
        {"rating_from": 2000, "min_entrants": 5},
        {"per": "club", "exclude_top": 1, "exclude": ["Gil West"]},
        *({"by": by, "stack": True} for by in _MEASURES),
        currency="€",
        round_to=5,
        based_on=10,
    ),
    "us.toml": _prizes(
        {"by": "points", "amounts": [500, 300]},
        {"by": "points", "amounts": [250], "rating_under": 1800},
        allocation="uschess",
    ),
    "race.toml": _prizes({"by": "tpr", "amounts": [9, 5]}, {"by": "gain", "amounts": [7]}),
}
_SEASON = SAMPLES / "season"
RICH = {
    "Hort": ["eight.csv", "--prizes", "hort.toml", "--tie-breaks", "DE,BH/C1,SB,WIN,ARO"],
    "US Chess": ["eight.csv", "--prizes", "us.toml", "--unrated", "skip", "--cap", "400"],
    "teams": [SAMPLES / "teams.csv"],
    "last round": [SAMPLES / "before-last-round.csv", "--prizes", "race.toml"],
    "norms and a fault": ["norm.csv", "no-norm.csv", "faulty.csv", "--bands", "1750"],
    "season": ["season", *sorted(set(_SEASON.iterdir()) - set(_SEASON.glob("*.xlsx")))],
    "circuit": ["season", "eight.csv", "again.csv", "--by", "points", "--prizes", "us.toml"],
}
# Symbols and codes, which are the same in every language.
_UNIVERSAL = "crosstab dp PTP APRO APPO SHA DE BH SB WIN ARO GM IM WGM WIM FM WFM"


@pytest.fixture
def report(run):
    for name, content in INPUTS.items():
        Path(name).write_bytes(content)

    def write(case, *options):
        run(*RICH[case], *options, code=3 if "fault" in case else 0)

    return write


def latin_words(text):
    """But for checksums, and for settings as they must be typed."""
    prose = re.sub(r"[0-9a-f]{64}|--[a-z-]+( skip| none)?|settled = true", "", text)
    return set(re.findall(r"\b[A-Za-z]{2,}\b", prose))


def words_of_the_files(case):
    files = [Path(one) for one in RICH[case] if Path(one).suffix in (".csv", ".trf", ".txt")]
    own = [f"{file.name} {file.read_text('utf-8')}" for file in files]
    return latin_words(" ".join([_UNIVERSAL, *own]))


def words_of_a_page(path):
    page = LexborHTMLParser(Path(path).read_text("utf-8"))
    for code in page.css("script, style"):
        code.decompose()
    said = [page.text(separator=" ")]
    for attribute in ("title", "label", "aria-label", "placeholder"):
        said += [element.attributes[attribute] for element in page.css(f"[{attribute}]")]
    return latin_words(" ".join(said))


def words_of_a_workbook(path):
    book = load_workbook(path, data_only=True)
    rows = [book.sheetnames]
    for sheet in book:
        # A crosstable is input too, and stays English in a language that the reader does not know.
        is_table = any(str(cell.value).startswith(own_tables.SIGNED) for cell in sheet["A"])
        rows += [] if is_table else sheet.values
    return latin_words(" ".join(cell for row in rows for cell in row if isinstance(cell, str)))


@pytest.fixture
def greek(monkeypatch):
    for module in (formats, site):
        monkeypatch.setattr(module, "language", lambda code: Greek())


@pytest.mark.usefixtures("greek")
@pytest.mark.parametrize("case", RICH)
def test_no_english_is_left(report, case):
    report(case, "-o", "page.html", "-o", "book.xlsx")
    own = words_of_the_files(case)
    assert words_of_a_page("page.html") - own == set()
    assert words_of_a_workbook("book.xlsx") - own == set()


@pytest.mark.usefixtures("greek")
def test_no_english_is_left_in_the_certificates_or_a_batch(report):
    report("Hort", "--certificates", "-o", "certificates.html")
    assert words_of_a_page("certificates.html") - words_of_the_files("Hort") == set()
    report("norms and a fault", "-o", "site/")
    assert words_of_a_page("site/index.html") - words_of_the_files("norms and a fault") == set()


SPOILT = """Name,Rtg,Sex,ID,R1,R2,R3,Pts
Una Vale,1900,w,abc,4w1,3b1,2w1,3
Tor Berg,1800,m,,3w1,4w1,1b1,2
Ida Moen,17x0,q,,2b0,1w0,4w1,2.5
Jörg Süß,160,m,,1b0,2w0,3b0,0
"""


def test_findings_and_failures_are_german_in_the_page_and_workbook_but_not_in_json(run):
    Path("spoilt.csv").write_bytes(SPOILT.encode("cp1252"))
    Path("empty.csv").write_bytes(b"")
    outputs = ["-o", "de.html", "-o", "de.xlsx", "-o", "de.json"]
    run("spoilt.csv", "empty.csv", "--lang", "de", *outputs, code=3)
    data = json.loads(Path("de.json").read_text("utf-8"))
    findings = data["events"][0]["findings"]
    assert len({finding["code"] for finding in findings}) >= 6
    english = [found["message"] for found in [*findings, *data["failures"]]]
    assert "Correct the one that is wrong." in " ".join(english) and "it is empty" in english[-1]
    assert "line 2, column 7" in [finding["where"] for finding in findings]

    page = text_of(Path("de.html").read_text("utf-8"), "main")
    rows = [row for sheet in load_workbook("de.xlsx", data_only=True) for row in sheet.values]
    book = " ".join(cell for row in rows for cell in row if isinstance(cell, str))
    for report in (page, book):
        assert (
            "Runde 3: Una Vale hat „2w1“, aber Tor Berg hat „1b1“ in Zeile 3, Spalte 7." in report
        )
        assert "empty.csv: Die Datei ist leer." in report
        assert latin_words(report) & latin_words("the is and has line column which with") == set()
    assert 'lang="en"' not in Path("de.html").read_text("utf-8")


@pytest.mark.parametrize("case", ["Hort", "last round", "norms and a fault", "circuit"])
def test_json_and_csv_do_not_change_with_the_language(report, case):
    """Though the page is written first, from the same analysis."""
    report(case, "-o", "en.json", "-o", "en.csv")
    report(case, "--lang", "fr", "-o", "fr.html", "-o", "fr.xlsx", "-o", "fr.json", "-o", "fr.csv")
    assert Path("fr.json").read_bytes() == Path("en.json").read_bytes()
    assert Path("fr.csv").read_bytes() == Path("en.csv").read_bytes()
