"""The prize form, and what is printed and saved from it."""

import io
import json
import tomllib
from pathlib import Path

import openpyxl
import pytest
from playwright.sync_api import expect

from crosstab.base import language
from tests.support.four import BOTH_WIN, FOUR, SAMPLES, UNFINISHED

EVERY_KEY = """\
version = 1
currency = "€"
unrated = "skip"
cap = 400
min_games = "60%"
tie_breaks = "DE,BH/C1,SB"
edition = 2024
by = "gain"
k = 22.5
title = "Autumn Cup"
lang = "en"
time_control = "rapid"
plain_elo = true
boards = "played"
exclude = "Rae Zinn"
based_on = 40
guaranteed = "50%"
round_to = 0.5

[[prize]]
name = "Main"
by = "Points"
amounts = [100, 49.50]
places = 3
labels = ["cup; gold", "medal"]
sharing = "hort-places"
section = "all"
rating = "highest"
rating_from = 0
rating_under = 2000
unrated_players = false
unrated_limit = 20
where = { sex = "F", Typ = ["U12", 14] }
where_not = { club = "Østby" }
only = ["Una Vale", "Tor Wren"]
born_from = 1950-03-01
born_until = 2015
per = ["sex", "Typ"]
min_games = 2
reserve_min_games = "50%"
min_points = 1.5
require = ["no-withdrawal", "last-round"]
ties = ["SB", "percent"]
stack = false
exclude = ["Sol Yorke"]
exclude_top = 1
min_entrants = 2
settled = true

[[prize]]
name = 2025
by = "upset"
amounts = 10
min_gap = 100
draws = true
per = "club"
"""


def sheets(file):
    return {
        sheet.title: list(sheet.values) for sheet in openpyxl.load_workbook(file, data_only=True)
    }


def test_the_arbiters_whole_evening(desk, run, barriers):
    assert barriers(desk.page) == []
    desk.drop(evening=BOTH_WIN)
    expect(desk.findings).to_contain_text('Tor Wren has "3w1", but Sol Yorke has "1b1"')
    desk.add_prize("Under 1750", Rated_under="1750", Amounts="40")
    expect(desk.winners("Under 1750")).to_have_text("Rae Zinn")
    desk.page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
    assert barriers(desk.page) == []

    desk.drop(evening=FOUR)
    expect(desk.findings).not_to_contain_text("Tor Wren has")
    desk.prize("Under 1750").get_by_role("link", name="Sol Yorke").first.click()
    expect(desk.report.get_by_role("dialog")).to_contain_text("1733 − 125 = 1608")

    Path("evening.csv").write_text(FOUR, encoding="utf-8", newline="")
    Path("prizes.toml").write_bytes(desk.download("Save prize file"))
    run("evening.csv", "--prizes", "prizes.toml", "-o", "evening.xlsx")
    assert sheets(io.BytesIO(desk.download("Workbook"))) == sheets("evening.xlsx")


def test_a_saved_prize_file_names_the_same_winners(desk, run):
    # Against their own ratings Una Vale is +173 and Rae Zinn +27; by TPR, Tor Wren is second.
    desk.drop(four=FOUR)
    desk.set("Amounts", "€30 / €20")
    desk.set("The ranking goes by", "TPR above rating")
    desk.set("K", "25")
    desk.field("Tie-breaks").click()
    desk.tick("Sonneborn-Berger", "direct encounter")
    desk.set("Edition of FIDE's tie-break rules", "2024")
    expect(desk.winners("Best performance")).to_have_text(["Una Vale", "Rae Zinn"])

    Path("prizes.toml").write_bytes(desk.download("Save prize file"))
    rules = {"currency": "€", "by": "gain", "k": 25, "tie_breaks": ["SB", "DE"], "edition": "2024"}
    assert desk.saved().items() >= rules.items()
    told = run("four.csv", "--prizes", "prizes.toml", "--format", "json").stdout
    awards = json.loads(told)["events"][0]["awards"]
    assert [(a["player"], a["amount"]) for a in awards] == [("Una Vale", 30), ("Rae Zinn", 20)]


@pytest.mark.parametrize(
    "text",
    [EVERY_KEY, 'version = 1\nallocation = "uschess"\n[[prize]]\nname = "A"\nby = "points"\n'],
    ids=["every key", "US Chess"],
)
def test_a_loaded_prize_file_is_saved_whole(desk, text):
    desk.drop(four=FOUR)
    desk.drop({"prizes.toml": text})
    desk.reload()
    desk.set("Name", "Renamed", desk.prizes.first)
    wanted = tomllib.loads(text)
    wanted["prize"][0]["name"] = "Renamed"
    assert desk.saved() == wanted


def test_the_form_speaks_as_an_entry_form_does(desk, barriers):
    desk.drop(four="Date : 2025/07/12\n" + FOUR)
    desk.add_prize("Junior", Aged_under="U15")
    expect(desk.winners("Junior")).to_have_text("Rae Zinn")
    women = desk.add_prize("Women", Open_to="women only")
    expect(desk.page.get_by_role("dialog")).to_contain_text("tick the women")
    assert barriers(desk.page) == []
    desk.tick("Sol Yorke")
    expect(desk.winners("Women")).to_have_text("Sol Yorke")
    desk.set("Goes by", "points", women)
    desk.set("Money of tied players", "Hort system", women)
    desk.set("Amounts", "500/300/200", women)
    assert desk.saved()["prize"][1:] == [
        {"name": "Junior", "age_under": 15},
        {"name": "Women", "only": ["Sol Yorke"], "by": "points", "sharing": "hort"}
        | {"amounts": [500, 300, 200]},
    ]


def test_sections_and_columns_are_chosen_from_lists(desk):
    rows = zip(FOUR.splitlines(), ["Sex,Club", "M,Ås", "M,Ås", "F,Vik", "F,Ås"], strict=True)
    table = "".join(f"{row},{more}\n" for row, more in rows)
    minor = table.replace("Sol Yorke", "Kit Abel").replace("Rae Zinn", "Max Bork")
    desk.drop(two=f"Major\n{table}\n\nMinor\n{minor}")
    card = desk.add_prize("Local woman", Open_to="women only", Section="Minor")
    expect(desk.winners("Local woman")).to_have_text("Kit Abel")
    desk.field("Not where", card).select_option("Club")
    desk.tick("Vik")
    expect(desk.winners("Local woman")).to_have_text("Max Bork")
    assert desk.saved()["prize"][1] == {
        "name": "Local woman",
        "where": {"sex": "w"},
        "section": "Minor",
        "where_not": {"club": ["Vik"]},
    }


def test_an_error_hides_the_old_figures_and_leads_to_its_control(desk):
    desk.sample()
    desk.drop({"prizes.toml": (SAMPLES / "prizes.toml").read_text(encoding="utf-8")})
    card = desk.prizes.nth(4)
    desk.set("Entrants needed", "few", card)
    expect(desk.error).to_contain_text('“Entrants needed” cannot be "few"')
    expect(desk.page.locator("#report")).to_be_hidden()
    desk.reload()  # which folds every card
    desk.press("Go to Entrants needed")
    expect(card.get_by_label("Entrants needed")).to_be_focused()
    expect(card.get_by_label("Entrants needed")).to_be_in_viewport()
    desk.page.keyboard.press("Control+A")
    desk.page.keyboard.type("2")
    expect(desk.winners("Best woman")).to_have_count(1)


def test_a_field_that_has_a_say_is_never_hidden(desk):
    desk.drop(four=FOUR)
    expect(desk.field("Least gap of an upset")).to_be_hidden()
    desk.set("Goes by", "biggest upset")
    desk.set("Least gap of an upset", "50")
    desk.set("Goes by", "TPR")
    desk.reload()
    expect(desk.error).to_contain_text("“Least gap of an upset”")
    expect(desk.field("Least gap of an upset")).to_be_visible()


def test_the_prize_list_stays_in_view_on_a_small_laptop(desk):
    table = (SAMPLES / "open.csv").read_text(encoding="utf-8-sig")
    desk.drop(faulty=table.replace("w1", "w0", 3))  # so that errors stand above the prizes
    expect(desk.winners("Best performance")).to_be_in_viewport(ratio=1)
    expect(desk.page.locator("#tally")).to_contain_text("3 errors")
    desk.drop(mended=table)
    with desk.page.expect_response("**/page/report"):
        desk.press("Add the usual ones")
    expect(desk.prizes.locator(".name").first).to_have_text("Main prizes")
    desk.add_prize("Last", Entrants_needed="2")
    expect(desk.winners("Last")).to_be_in_viewport()
    expect(desk.page.locator("#report")).to_be_in_viewport(ratio=1)


def test_a_phone_needs_no_sideways_scrolling(desk):
    desk.page.set_viewport_size({"width": 360, "height": 700})
    desk.sample()
    desk.page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
    assert desk.page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_prize_list_is_printed_alone(desk):
    desk.drop(four=FOUR)
    desk.field("Amounts").fill("75")  # and no waiting for the report
    desk.page.add_init_script("window.print = () => {}")  # which would end by undoing the choice
    desk.button("Print the prize list").click()
    printed = desk.page.frame_locator("#printing iframe").locator("html[data-print] body")
    expect(printed).to_be_attached()
    desk.page.emulate_media(media="print")
    text = printed.inner_text()
    assert "Una Vale" in text and "75" in text and "Rae Zinn" not in text


def test_the_page_is_published_without_notes(desk):
    desk.drop(four=FOUR.replace("3b0,0.5", "3b0,1"))
    warning = desk.findings.locator(".warning").first.inner_text().split(": ")[-1].strip()
    assert warning.encode() in desk.download("Download the page")
    desk.set("Without the arbiter's notes", True)
    assert warning.encode() not in desk.download("Download the page")
    expect(desk.findings).to_contain_text(warning)


def test_the_reports_language_is_chosen(desk):
    desk.drop(four=FOUR)
    desk.field("Language").select_option(code := language.codes()[-1])
    expect(desk.report.locator("html")).to_have_attribute("lang", code)
    assert desk.saved()["lang"] == code


def test_a_team_event_keeps_its_board_prizes_when_one_is_changed(desk):
    games = """\
Round,Board,WhiteTeam,White,WhiteElo,BlackTeam,Black,BlackElo,Result
1,1,Vik,Tor Wren,1900,Ås,Una Vale,1800,0-1
1,2,Ås,Rae Zinn,1500,Vik,Sol Yorke,1700,0-1
"""
    desk.drop(match=games)
    expect(desk.field("A player's board")).to_be_visible()
    desk.set("Amounts", "25", desk.prizes.last)
    expect(desk.winners("Best on board")).to_have_text(["Una Vale", "Sol Yorke"])
    desk.set("A player's board", "the board played most")
    assert desk.saved()["boards"] == "played"


def test_before_the_last_round_the_report_says_who_needs_what(desk):
    desk.drop(four=UNFINISHED)
    expect(desk.report.locator(".needs")).to_contain_text("Una Vale")
