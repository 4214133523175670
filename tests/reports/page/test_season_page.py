from pathlib import Path

from playwright.sync_api import expect

from tests.support import invented, layouts
from tests.support.four import FOUR, SAMPLES
from tests.support.pages import PHONE, choose_to_print, printed, texts_in

GUESS = "their order is a guess"


def write_undated_events():
    """Hero meets the same five ratings each time, and scores 1, 2 and then 4."""
    for wins in (1, 2, 4):
        games = [
            f"{n + 1},Hero,1800,Foe {wins}{letter},{1700 + n},{'1-0' if n < wins else '0-1'}"
            for n, letter in enumerate("abcde")
        ]
        header = "Round,White,White Elo,Black,Black Elo,Result"
        Path(f"{wins}.csv").write_text("\n".join([header, *games]), encoding="utf-8")
    return ["1.csv", "2.csv", "4.csv"]


def test_a_guessed_order_is_said_above_the_improvers(run):
    run("season", *write_undated_events(), "--no-notes", "-o", "season.html")
    (said,) = texts_in(".improvers", Path("season.html").read_text(encoding="utf-8"))
    assert said.index(GUESS) < said.index("Hero")
    assert "from 1462 (event 1) to 1942 (event 3)" in said  # 1702 ∓ 240
    run("season", SAMPLES / "season", "-o", "dated.html")
    dated = Path("dated.html").read_text(encoding="utf-8")
    assert "Improvers</h2>" in dated and GUESS not in dated


def test_printed_the_folds_are_open(visit, run):
    run("season", *write_undated_events(), "-o", "season.html")
    assert "as if they were one event" in " ".join(printed(visit(Path("season.html"))))


def test_printed_each_page_of_the_ranking_has_its_header(visit, run):
    Path("open.trf").write_bytes(layouts.trf(invented.swiss(70, 3)))
    run("season", "open.trf", "four.csv", "-o", "season.html")
    first, second, *_ = printed(visit(Path("season.html")))
    assert "# Player Rating" in first and second.count("# Player Rating") == 1


def test_a_circuit_shows_its_points_and_its_prizes(visit, run):
    Path("prizes.toml").write_text('[[prize]]\nname = "Grand Prix"\namounts = [70]')
    circuit = ["--by", "points", "--best", "2", "--prizes", "prizes.toml"]
    run("season", *write_undated_events(), *circuit, "-o", "season.html")
    page = visit(Path("season.html"), viewport=PHONE)
    expect(page.locator(".prize .who")).to_have_text("Hero")
    assert page.locator(".standings th:visible").all_inner_texts()[2:] == ["Points", "1", "2", "3"]
    assert page.locator(".standings tbody tr").first.inner_text().split()[-3:] == ["(1)", "2", "4"]
    expect(page.locator("td.figure").first).to_have_text("6")
    (certificate,) = choose_to_print(page, "Certificates")
    assert "Grand Prix" in certificate and "6 points" in certificate
    (prizes,) = choose_to_print(page, "The prize list")
    assert "Hero" in prizes and "70" in prizes


def test_a_page_to_publish_has_no_doubts(run):
    Path("other.csv").write_text(
        FOUR.replace("Tor Wren", "Tor Wrenn").replace("Rae Zinn", "Al Moe"), encoding="utf-8"
    )
    for switches, is_shown in (([], True), (["--no-notes"], False)):
        run("season", "four.csv", "other.csv", *switches, "-o", "season.html")
        page = Path("season.html").read_text(encoding="utf-8")
        assert ("Doubtful matches" in page) is is_shown
