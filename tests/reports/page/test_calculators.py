import json
import random
import re

import pytest
from playwright.sync_api import expect

from crosstab.api import calculators
from crosstab.base.findings import Refusal
from crosstab.reports import arithmetic
from crosstab.reports.page import templating
from crosstab.rules import performance


@pytest.fixture
def address(tmp_path):
    (tmp_path / "calculator.html").write_bytes(templating.calculator())
    return (tmp_path / "calculator.html").as_uri()


def in_the_page(page, function, cases):
    script = """all => JSON.stringify(all.map(each => {
        try { return calculators.%s(...each) } catch (error) { return null }
    }))"""
    return json.loads(page.evaluate(script % function, cases))


def test_the_calculators_address_keeps_the_numbers(visit, address):
    page = visit(address)
    page.get_by_label("Opponents' ratings").fill("1800, 1900\n2000 2100")
    page.get_by_label("Score", exact=True).fill("5")
    expect(page.locator("#performance")).to_contain_text("more than 4 games can give")
    page.get_by_label("Score", exact=True).fill("4")
    expect(page.locator("#notional")).to_be_visible()
    page.get_by_label("Score", exact=True).fill("2½")
    expect(page).to_have_url(re.compile("score=2%C2%BD"))
    expect(visit(page.url).locator("#performance")).to_contain_text("1950 + 95 = 2045")


def test_a_link_of_version_1_still_opens(visit, address):
    saved = "#ratings=1800,1900,2000,2100&score=3&rating=1450&opponent=1600&k=32&result=win"
    page = visit(address + saved)
    assert page.locator(".figures b").all_inner_texts() == ["2143", "2150.0", "0.297", "+22.5"]


def test_round_numbers_and_results_are_queried(visit, address):
    page = visit(f"{address}#score=1")
    for typed, query, figures in (
        ("1 1850\n2 1900", "1, 2 cannot be one", 0),
        ("1850 ½ 1900 ½", "looks like a result", 0),
        ("185 1900", "185 is far below", 2),
    ):
        page.get_by_label("Opponents' ratings").fill(typed)
        expect(page.locator("#performance .alert")).to_contain_text(query)
        expect(page.locator("#performance b")).to_have_count(figures)


def test_the_page_queries_what_python_does(visit, address):
    parts = ["0", "1", "12", "99", "100", "500", "501", "1850", "½", "1-0", "0.5", "=", "1.0", "x"]
    typed = [f"{one} {other}" for one in parts for other in parts]
    answers = in_the_page(visit(address), "performance", [[text, "1"] for text in typed])
    for text, found in zip(typed, answers, strict=True):
        try:
            doubted = bool(calculators.doubts(calculators.opponents(text)))
        except Refusal:
            doubted = None
        assert (found and bool(found["doubt"])) == doubted, text


def test_the_pages_calculators_equal_pythons(visit, address):
    page, chance = visit(address), random.Random(6)
    results = []
    for _ in range(2000):
        ratings = [chance.randint(100, 2900) for _ in range(chance.randint(1, 40))]
        results.append((ratings, chance.randint(0, 2 * len(ratings))))
    typed = [[" ".join(map(str, ratings)), str(halves / 2)] for ratings, halves in results]
    answers = in_the_page(page, "performance", typed)
    for (ratings, halves), found in zip(results, answers, strict=True):
        assert calculators.performance(ratings, halves / 2).items() <= found.items()
        steps = arithmetic.steps(performance.against(ratings, halves))
        assert [tuple(step) for step in found["steps"]] == steps

    games = [(1500, 1500, 12.5), (1500, 1500, 0.5)]
    for _ in range(2000):
        k = chance.choice([10, 12.5, 20, 32, 64])
        games.append((chance.randint(100, 2900), chance.randint(100, 2900), k))
    answers = in_the_page(page, "elo", [[*map(str, game), ""] for game in games])
    for game, found in zip(games, answers, strict=True):
        assert calculators.elo(*game, None).items() <= (found | {"change": None}).items()
