import json
import random
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import crosstab
from crosstab.reports import arithmetic, calculations
from crosstab.rules import performance
from tests.support import invented, layouts
from tests.support.four import BOTH_WIN, FOUR, ODD_NAMES, SAMPLES, WITH_ODD_NAMES

PHONE = {"width": 375, "height": 700}


def html_of(source, **options):
    return crosstab.analyse(crosstab.read(source), **options).render("html").decode()


@pytest.fixture
def report(run):
    run("four.csv", "--bands", "1750", "-o", "report.html")
    return Path("report.html")


@pytest.fixture
def full_report(run):
    Path("masters.trf").write_bytes(layouts.trf(invented.swiss(invented.people(40, mean=2400), 9)))
    Path("bad.csv").write_text(BOTH_WIN, encoding="utf-8")
    run("masters.trf", "bad.csv", "--bands", "2300", "-o", "full.html", code=3)
    return Path("full.html")


def names(page):
    return page.locator(".ranking tbody tr:visible a").all_inner_texts()


def test_a_thousand_players_stay_under_three_megabytes():
    assert (
        len(html_of(layouts.trf(invented.swiss(1000, 11)), bands=[1600, 1800, 2000]).encode())
        < 3_000_000
    )


def test_births_and_folders_never_appear(tmp_path):
    (tmp_path / "four.csv").write_text(FOUR, encoding="utf-8")
    page = html_of(tmp_path / "four.csv", prizes=b'[[prize]]\nname = "Junior"\nborn_from = 2008')
    assert "Sol Yorke" in page and "four.csv" in page and tmp_path.name not in page
    assert not re.search(r"1961|1987-|2009-|2011-", page.replace(">1961<", ""))


def test_a_section_with_nothing_to_say_is_left_out(full_report):
    small, full = html_of(FOUR.encode()), full_report.read_text(encoding="utf-8")
    for heading in ("<summary>Title norms", "<summary>Findings", "<summary>Seeding check"):
        assert heading in full and heading not in small


def test_sort_search_and_filter(visit, report):
    page = visit(report)
    assert names(page) == ["Una Vale", "Tor Wren", "Sol Yorke", "Rae Zinn"]
    page.get_by_role("button", name="TPR−Rtg").click()  # +173, +27, −92, −108
    assert names(page) == ["Una Vale", "Rae Zinn", "Sol Yorke", "Tor Wren"]
    page.get_by_role("button", name="Points").click()
    page.get_by_role("button", name="Points").click()
    assert names(page) == ["Rae Zinn", "Sol Yorke", "Tor Wren", "Una Vale"]
    page.get_by_label("Find a player").fill("ÖR")
    assert names(page) == ["Sol Yorke", "Tor Wren"]
    page.get_by_label("Show").select_option(label="Under 1750")
    assert names(page) == ["Sol Yorke"]


def test_a_player_opens_and_closes_by_keyboard(visit, report):
    page = visit(report)
    link = page.locator(".ranking").get_by_role("link", name="Una Vale")
    link.press("Enter")
    sheet = page.get_by_role("dialog", name="Una Vale")
    expect(sheet).to_contain_text("1700 + 273 = 1973")
    expect(sheet.locator("svg circle")).to_have_count(3)
    page.keyboard.press("Escape")
    expect(sheet).to_be_hidden()
    expect(link).to_be_focused()


@pytest.mark.parametrize("scripts", [True, False])
def test_a_saved_link_opens_its_player(visit, report, scripts):
    page = visit(f"{report.absolute().as_uri()}#e1-p2", java_script_enabled=scripts)
    expect(page.locator(".sheet:visible h2")).to_have_text("Una Vale")
    page.locator(".sheet:visible").get_by_role("link", name="Tor Wren").click()
    expect(page.locator(".sheet:visible h2")).to_have_text("Tor Wren")
    page.get_by_role("link", name="Close").click()
    expect(page.locator(".sheet:visible")).to_have_count(0)


def test_what_if_opens_the_calculator_with_the_players_games(visit, report):
    page = visit(f"{report.absolute().as_uri()}#e1-p2")
    page.get_by_role("link", name="What if").click()
    expect(page.locator("#performance")).to_contain_text("1700 + 273 = 1973")
    page.get_by_label("Score", exact=True).fill("2")
    expect(page.locator("#performance")).to_contain_text("1700 + 125 = 1825")


def test_names_are_inert_text(visit, run):
    Path("odd.csv").write_text(WITH_ODD_NAMES, encoding="utf-8")
    run("odd.csv", "-o", "odd.html")
    page = visit(Path("odd.html"))
    assert names(page) == ODD_NAMES
    assert page.locator("img").count() == 0


def test_printed_the_prize_list_comes_first_and_ends_with_the_first_prize(visit, report):
    page = visit(report)
    page.emulate_media(media="print")
    assert page.locator("main > :visible").first.get_attribute("class") == "ceremony"
    assert page.locator(".ceremony td b").all_inner_texts()[::2] == [
        "Sol Yorke",
        "Tor Wren",
        "Una Vale",
    ]


@pytest.mark.parametrize(
    "options", [{}, {"color_scheme": "dark", "viewport": PHONE}], ids=["desk", "dark phone"]
)
def test_every_page_is_accessible_and_fits(visit, barriers, run, full_report, options):
    run("calculator", "-o", "calculator.html")
    run("season", SAMPLES / "season", "-o", "season.html")
    run(SAMPLES / "season", "-o", "site/")
    for name in (
        "full.html",
        "full.html#e1-p1",
        "calculator.html#ratings=1800&score=1",
        "season.html",
        "site/index.html",
    ):
        page = visit(f"{Path.cwd().as_uri()}/{name}", **options)
        page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
        assert barriers(page) == [], name
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), name


def test_the_calculators_address_keeps_the_numbers(visit, run):
    run("calculator", "-o", "calculator.html")
    page = visit(Path("calculator.html"))
    page.get_by_label("Opponents' ratings").fill("1800, 1900\n2000 2100")
    page.get_by_label("Score", exact=True).fill("5")
    expect(page.locator("#performance")).to_contain_text("more than 4 games can give")
    page.get_by_label("Score", exact=True).fill("4")
    expect(page.locator("#notional")).to_be_visible()
    page.get_by_label("Score", exact=True).fill("2½")
    expect(page).to_have_url(re.compile("score=2%C2%BD"))
    expect(visit(page.url).locator("#performance")).to_contain_text("1950 + 95 = 2045")


def test_a_link_of_version_1_still_opens(visit, run):
    run("calculator", "-o", "calculator.html")
    saved = "#ratings=1800,1900,2000,2100&score=3&rating=1450&opponent=1600&k=32&result=win"
    page = visit(Path("calculator.html").absolute().as_uri() + saved)
    assert page.locator(".figures b").all_inner_texts() == ["2143", "2150.0", "0.297", "+22.5"]


def test_the_pages_calculators_equal_pythons(visit, run):
    run("calculator", "-o", "calculator.html")
    page, chance = visit(Path("calculator.html")), random.Random(6)
    results = []
    for _ in range(3000):
        ratings = [chance.randint(100, 2900) for _ in range(chance.randint(1, 40))]
        results.append((ratings, chance.randint(0, 2 * len(ratings))))
    games = [
        (
            chance.randint(100, 2900),
            chance.randint(100, 2900),
            chance.choice([10, 12.5, 20, 32, 64]),
        )
        for _ in range(2000)
    ]
    games += [(1500, 1500, 12.5), (1500, 1500, 0.5)]
    script = "all => JSON.stringify(all.map(each => calculators.%s(...each)))"
    typed = [[" ".join(map(str, ratings)), str(halves / 2)] for ratings, halves in results]
    for (ratings, halves), found in zip(
        results, json.loads(page.evaluate(script % "performance", typed)), strict=True
    ):
        assert json.loads(calculations.tpr(ratings, halves, "json")).items() <= found.items()
        assert [tuple(step) for step in found["steps"]] == arithmetic.steps(
            performance.of(ratings, halves)
        )
    typed = [[*map(str, game), ""] for game in games]
    for game, found in zip(games, json.loads(page.evaluate(script % "elo", typed)), strict=True):
        assert (
            json.loads(calculations.elo(*game, None, "json")).items()
            <= (found | {"change": None}).items()
        )


def test_a_long_ranking_is_whole_after_sorting(visit, tmp_path):
    event = invented.swiss(400, 3, unrated=0)
    (tmp_path / "long.html").write_text(html_of(layouts.trf(event)), encoding="utf-8")
    page = visit(tmp_path / "long.html")
    page.locator(".ranking th", has_text="Rating").click()
    ratings = page.locator(".ranking td:nth-child(3)")
    expect(ratings).to_have_count(400)
    assert ratings.all_inner_texts() == [str(player.rating) for player in event.players]
