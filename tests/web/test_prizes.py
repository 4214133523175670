"""The prize form, and what is printed and saved from it."""

import io
import json
import re
import tomllib
from pathlib import Path

import openpyxl
import pytest
from playwright.sync_api import expect

from crosstab.base import language
from tests.support.four import BOTH_WIN, DETAILED, FOUR, SAMPLES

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
    desk.unfold_all()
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
    desk.set("The ranking goes by", "TPR above own rating")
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
    women = desk.add_prize("Women", Open_to="women or girls")
    expect(desk.page.get_by_role("dialog")).to_contain_text("tick the women")
    assert barriers(desk.page) == []
    desk.tick("Sol Yorke")
    expect(desk.winners("Women")).to_have_text("Sol Yorke")
    desk.set("Goes by", "points: equal scores share", women)
    desk.set("Money of tied players", "Hort system", women)
    desk.set("Amounts", "500/300/200", women)
    assert desk.saved()["prize"] == [
        {"name": "Junior", "age_under": 15},
        {"name": "Women", "only": ["Sol Yorke"], "by": "points", "sharing": "hort"}
        | {"amounts": [500, 300, 200]},
    ]


def test_sections_and_columns_are_chosen_from_lists(desk):
    rows = zip(FOUR.splitlines(), ["Sex,Club", "M,Ås", "M,Ås", "F,Vik", "F,Ås"], strict=True)
    table = "".join(f"{row},{more}\n" for row, more in rows)
    minor = table.replace("Sol Yorke", "Kit Abel").replace("Rae Zinn", "Max Bork")
    desk.drop(two=f"Major\n{table}\n\nMinor\n{minor}")
    card = desk.add_prize("Local woman", Open_to="women or girls", Section="Minor")
    expect(desk.winners("Local woman")).to_have_text("Kit Abel")
    desk.field("Not where", card).select_option("Club")
    desk.tick("Vik")
    expect(desk.winners("Local woman")).to_have_text("Max Bork")
    assert desk.saved()["prize"][0] == {
        "name": "Local woman",
        "where": {"sex": "w"},
        "section": "Minor",
        "where_not": {"club": ["Vik"]},
    }


def test_an_error_leads_to_its_control(desk):
    desk.press("Try the sample")
    desk.drop({"prizes.toml": (SAMPLES / "prizes.toml").read_text(encoding="utf-8")})
    card = desk.prizes.nth(4)
    desk.set("Entrants needed", "few", card)
    expect(desk.error).to_contain_text('“Entrants needed” cannot be "few"')
    desk.reload()
    expect(desk.page.locator("#report")).to_be_hidden()
    card.locator("summary").first.click()  # which folds it
    desk.press("Go to Entrants needed")
    expect(card.get_by_label("Entrants needed")).to_be_focused()
    expect(card.get_by_label("Entrants needed")).to_be_in_viewport()
    desk.page.keyboard.press("Control+A")
    desk.page.keyboard.type("2")
    expect(desk.winners("Best woman")).to_have_count(1)


def test_a_slip_stands_at_its_control_and_the_last_good_report_stays(desk, barriers):
    desk.drop(four=FOUR)
    card = desk.add_prize("Main", Amounts="40")
    desk.set("Amounts", "40 + cup", card)
    expect(desk.field("Amounts")).to_have_accessible_description(re.compile("cannot be"))
    expect(desk.page.get_by_text("the last good report")).to_be_in_viewport()
    expect(desk.winners("Main")).to_be_in_viewport()
    expect(desk.page.locator("#outputs")).to_be_hidden()
    assert barriers(desk.page) == []

    desk.set("Amounts", "45", card)
    expect(desk.page.locator("#slip, [aria-invalid]")).to_have_count(0)
    expect(desk.page.get_by_text("the last good report")).to_be_hidden()

    desk.set("Amounts", "lots", card)
    desk.drop(four=BOTH_WIN)  # that report was of another file
    expect(desk.page.locator("#report")).to_be_hidden()


def test_women_are_ticked_where_only_titles_tell_some(desk, barriers):
    desk.drop(four=FOUR.replace("Sol Yorke", "WFM Sol Yorke"))
    card = desk.add_prize("Women", Open_to="women or girls")
    expect(desk.page.get_by_label("WFM Sol Yorke")).to_be_checked()
    assert barriers(desk.page) == []
    desk.tick("Rae Zinn")
    assert desk.saved()["prize"] == [{"name": "Women", "only": ["Sol Yorke", "Rae Zinn"]}]

    desk.set("Open to", "men or boys", card)
    expect(desk.page.get_by_label("WFM Sol Yorke")).not_to_be_checked()
    desk.page.get_by_role("dialog").get_by_label("Una Vale").uncheck()
    desk.press("Done")
    expect(desk.winners("Women")).to_have_text("Tor Wren")

    desk.drop({"prizes.toml": '[[prize]]\nname = "Loaded"\nwhere = { sex = "w" }\n'})
    desk.press("Go to Only these players")
    desk.page.keyboard.press("Enter")
    desk.tick("Rae Zinn")
    expect(desk.winners("Loaded")).to_have_text("Rae Zinn")


@pytest.mark.parametrize("table", [DETAILED, DETAILED.replace(",m,", ",,")], ids=["m", "blank"])
def test_a_prize_for_boys(desk, table):
    desk.drop(four=table)
    desk.add_prize("Boys", Open_to="men or boys", Born_from="2008")
    expect(desk.winners("Boys")).to_have_text("Sol Yorke")


def test_a_new_prize_asks_what_it_goes_by_and_the_placeholder_goes(desk, barriers):
    desk.drop(four=FOUR)
    expect(desk.field("Goes by").locator(":checked")).to_have_text("as the ranking: TPR")
    desk.press("Add a prize")
    expect(desk.field("Goes by")).to_have_accessible_description(re.compile("What decides it"))
    assert barriers(desk.page) == []
    desk.set("Goes by", "final place, after tie-breaks")
    desk.set("Rated under", "1850")
    expect(desk.prizes.locator(".name")).to_have_text(["Under 1850"])
    expect(desk.winners("Under 1850")).to_have_text("Una Vale")  # who has the best performance

    desk.press("Remove")
    desk.set("Name", "Main prizes")  # typed over the placeholder's
    expect(desk.field("Goes by")).to_have_accessible_description(re.compile("What decides it"))


def test_amounts_and_labels_are_typed_as_on_the_entry_form(desk):
    desk.drop(four=FOUR)
    desk.add_prize("Main", Amounts="2,000/1,500 kr", Cups_and_medals="Gold, Silver/Bronze")
    expect(desk.prize("Main").locator(".reward")).to_have_text(["kr 2,000", "kr 1,500", "Bronze"])
    desk.add_prize("Book", Cups_and_medals="Endgames, volume 1;")
    desk.reload()
    expect(desk.field("Amounts", desk.prizes.first)).to_have_value("2,000/1,500 kr")
    assert desk.saved()["currency"] == "kr"
    assert desk.saved()["prize"] == [
        {"name": "Main", "amounts": [2000, 1500], "labels": ["Gold", "Silver", "Bronze"]},
        {"name": "Book", "labels": ["Endgames, volume 1"]},
    ]


def test_a_drafted_prize_follows_what_is_typed(desk):
    desk.press("Try the sample")
    desk.press("Add the usual ones")
    desk.set("Amounts", "$500-300-200-100", desk.prizes.first)
    expect(desk.error).to_be_empty()
    band = desk.prizes.filter(has=desk.page.locator(".name", has_text="Under "))
    desk.set("Amounts", "50/25", band)
    desk.field("Rated under", band).fill("")
    desk.page.keyboard.type("1555")
    expect(desk.winners("Under 1555")).to_have_count(2)
    desk.set("Name", "Under 1555 (Smith Cup)", band)
    desk.set("Rated under", "1556", band)
    expect(band.locator(".name")).to_have_text("Under 1555 (Smith Cup)")


def test_undo_takes_back_one_visit_to_a_field(desk):
    desk.drop(four=FOUR)
    desk.field("Amounts").press_sequentially("90/45")
    desk.field("Name").focus()
    desk.field("Amounts").fill("90/45/20")
    desk.field("Excluded players", desk.prizes.first).click()
    desk.tick("Una Vale", "Tor Wren")
    desk.press("Undo")
    expect(desk.winners("Best performance")).to_have_text(["Una Vale", "Tor Wren", "Sol Yorke"])
    desk.press("Undo")
    expect(desk.field("Amounts")).to_have_value("90/45")


def test_the_preview_and_a_slip_follow_the_section(desk):
    minor = FOUR.replace("Una Vale", "Kit Abel").replace("Tor Wren", "Max Bork")
    desk.drop(two=f"Major\n{FOUR}\n\nMinor\n{minor}")
    prize = '[[prize]]\nname = "Main"\nby = "points"\nsection = "{}"\n'
    desk.drop({"prizes.toml": prize.format("Major") + prize.format("Minor")})
    upper, lower = desk.prizes.all()
    desk.set("Amounts", "70", lower)
    expect(desk.winners("Main").get_by_text("Kit Abel")).to_be_in_viewport()
    desk.field("Amounts", upper).focus()
    expect(desk.winners("Main").get_by_text("Una Vale")).to_be_in_viewport()
    desk.set("Amounts", "lots", lower)
    desk.reload()
    expect(lower.locator("#slip")).to_be_visible()


def test_the_newer_kinds_of_prize(desk):
    desk.drop(four=DETAILED)
    desk.add_prize("Club", Goes_by="points: equal scores share", Teams_by="Club")
    desk.set("Members who count", "2w")
    expect(desk.winners("Club")).to_have_text("Old Mill")
    desk.add_prize("Ribbon", Places="all", Cups_and_medals="ribbon", Minimum_of_points="2")
    expect(desk.winners("Ribbon")).to_have_count(2)
    desk.add_prize("Class", Rating_groups_of_equal_size="2", Group_of_prizes="trophies")
    expect(desk.winners("Class")).to_have_text(["Una Vale", "Sol Yorke"])
    desk.add_prize("Junior", Aged_under="15")
    expect(desk.field("Year for ages")).to_have_accessible_description(re.compile("no date"))
    desk.set("Year for ages", "2025")
    expect(desk.winners("Junior")).to_have_text("Rae Zinn")


def test_a_field_that_has_a_say_is_never_hidden(desk):
    desk.drop(four=FOUR)
    expect(desk.field("Least gap of an upset")).to_be_hidden()
    desk.set("Goes by", "biggest upset, by rating gap")
    desk.set("Least gap of an upset", "50")
    desk.set("Goes by", "performance rating (TPR)")
    desk.reload()
    expect(desk.error).to_contain_text("“Least gap of an upset”")
    expect(desk.field("Least gap of an upset")).to_be_visible()


def test_the_prize_list_stays_in_view_on_a_small_laptop(desk):
    table = (SAMPLES / "open.csv").read_text(encoding="utf-8-sig")
    desk.drop(faulty=table.replace("w1", "w0", 3))  # so that errors stand above the prizes
    expect(desk.winners("Best performance")).to_be_in_viewport(ratio=1)
    expect(desk.page.locator("#tally")).to_contain_text("3 errors")
    desk.drop(mended=table)
    desk.press("Add the usual ones")
    expect(desk.prizes.locator(".name").first).to_have_text("Main prizes")
    desk.add_prize("Last", Entrants_needed="2")
    expect(desk.winners("Last")).to_be_in_viewport()
    expect(desk.page.locator("#report")).to_be_in_viewport(ratio=1)


def test_long_amounts_in_a_cards_heading_leave_its_fields_alone(desk):
    desk.drop(four=FOUR)
    card = desk.add_prize("Prizes of the general standings")
    width = desk.field("Amounts", card).bounding_box()["width"]
    desk.set("Amounts", "2,000/1,500/1,000 kr", card)
    assert desk.field("Amounts", card).bounding_box()["width"] == width


def test_a_phone_needs_no_sideways_scrolling(desk):
    desk.page.set_viewport_size({"width": 360, "height": 700})
    desk.press("Try the sample")
    desk.unfold_all()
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
    warning = "but the results add up to ½"
    assert warning.encode() in desk.download("Download the page")
    desk.set("Without the arbiter's notes", True)
    assert warning.encode() not in desk.download("Download the page")
    expect(desk.page.locator("#questions")).to_contain_text(warning)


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
