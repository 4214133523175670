"""Each event is kept by itself, and nothing is lost to a reload, a restart, a tab or a slip."""

import json
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.support.desk import Desk, serving
from tests.support.four import FOUR, OTHER_PLAYERS, SAMPLES, STARTING_LIST

PRIZES = (SAMPLES / "prizes.toml").read_text(encoding="utf-8")
# What the page of release 1.1.0 left in Chromium, as Playwright's storage_state() gave it.
EARLIER = json.loads(Path(__file__).with_name("kept_by_1.1.0.json").read_text(encoding="utf-8"))


def test_work_survives_a_reload_and_back_until_it_is_removed(desk, address, barriers):
    desk.drop(evening=FOUR, entries=STARTING_LIST)
    desk.set("Goes by", "points: equal scores share")
    desk.set("Amounts", "500/300/200")
    desk.set("Minimum of games", "2")

    def is_all_there():
        expect(desk.files).to_have_text(["evening.csv", "entries.csv"])
        expect(desk.field("Goes by")).to_have_value("points")
        expect(desk.field("Amounts")).to_have_value("500/300/200")
        expect(desk.field("Minimum of games")).to_have_value("2")
        expect(desk.best).to_contain_text("2½ points")

    desk.reload()
    is_all_there()
    desk.page.goto(address + "calculator")
    desk.page.go_back()
    is_all_there()

    own = desk.page.url
    expect(desk.recent()).to_have_text(["evening"])
    assert barriers(desk.page) == []
    desk.press("Remove evening")
    expect(desk.notice).to_contain_text("evening is removed")
    assert desk.kept() == [0, 0]
    desk.press("Undo", desk.notice)
    desk.page.get_by_role("link", name="evening").click()
    is_all_there()
    assert desk.page.url == own

    desk.recent()
    desk.press("Remove all")
    expect(desk.notice).to_contain_text("All events are removed")
    desk.page.goto(own)
    expect(desk.notice).to_contain_text("not kept in this browser")
    expect(desk.button("Try the sample")).to_be_visible()


def test_work_survives_a_restart_of_the_server(browser):
    # Not `visit`: the browser complains of each request that the stopped server misses.
    with browser.new_context() as context:
        page = context.new_page()
        with serving() as address:
            page.goto(address)
            desk = Desk(page)
            desk.drop(evening=FOUR)
        desk.set("Amounts", "75")
        expect(desk.error).to_contain_text("does not answer")
        with serving(urlsplit(address).port):
            expect(desk.best).to_contain_text("75")
            desk.reload()
            expect(desk.best).to_contain_text("75")


def test_a_file_that_is_dropped_while_the_page_opens_joins_the_kept_event(desk):
    desk.drop(evening=FOUR)
    desk.page.add_init_script(
        f"""addEventListener("DOMContentLoaded", () => {{
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([{json.dumps(STARTING_LIST)}], "entries.csv"));
            dispatchEvent(new DragEvent("drop", {{ dataTransfer }}));
        }})"""
    )
    desk.reload()
    assert desk.files.all_inner_texts() == ["evening.csv", "entries.csv"]


def test_two_tabs_hold_two_events(desk, address):
    desk.drop(major=FOUR)
    desk.set("Amounts", "75")
    other = desk.another_tab(address)
    other.drop(minor=OTHER_PLAYERS)
    other.press("Take over the prizes of “major”")
    expect(other.best).to_contain_text("75")
    other.set("Amounts", "30")
    other.reload()
    expect(other.winners("Best performance")).to_have_text("Ida Holm")
    expect(other.page).to_have_title("minor – crosstab")

    expect(desk.files).to_have_text(["major.csv"])
    expect(desk.field("Amounts")).to_have_value("75")
    desk.press("Undo")
    expect(desk.field("Amounts")).to_have_value("")
    expect(desk.recent()).to_have_text(["major", "minor"])


def test_two_tabs_on_one_event_lose_nothing(desk):
    desk.drop(evening=FOUR)
    desk.set("Amounts", "75")
    other = desk.another_tab(desk.page.url)
    other.add_prize("Second")
    expect(desk.prizes.locator(".name").last).to_have_text("Second")
    desk.press("Undo")  # its own step, and not the other tab's
    expect(other.prizes.locator(".name")).to_have_text(["Second"])

    # As a tab does that sleeps, this one hears nothing of the other.
    desk.page.add_init_script("BroadcastChannel = class { postMessage() {} }")
    desk.reload()
    other.add_prize("Third")
    desk.set("Amounts", "20")
    desk.kept()
    other.reload()
    expect(other.prizes.locator(".name")).to_have_text(["Second", "Third"])
    expect(other.field("Amounts", other.prizes.first)).to_have_value("20")


def test_an_event_that_another_tab_removes_can_be_brought_back(desk, address):
    desk.drop(evening=FOUR)
    desk.another_tab(address).press("Remove evening")
    expect(desk.notice).to_contain_text("removed in another tab")
    desk.press("Undo", desk.notice)
    assert desk.kept() == [1, 1]


def after_the_release(visit, address, work):
    origin = {"origin": address.rstrip("/"), "localStorage": [], "indexedDB": EARLIER[work]}
    return Desk(visit(address, storage_state={"cookies": [], "origins": [origin]}))


def test_an_event_that_the_release_kept_opens_whole(visit, address):
    desk = after_the_release(visit, address, "event")
    expect(desk.files).to_have_text(["evening.csv", "entries.csv"])
    expect(desk.readings).to_contain_text("Autumn Cup")
    # Only with its list and its two marks: (1500 + 1700 + 2200) / 3 + 273.
    expect(desk.best).to_contain_text("2073")
    expect(desk.prize("Under 1750")).to_contain_text("€40")
    expect(desk.field("b&")).to_have_value("win")
    expect(desk.field("CSV with semicolons")).to_be_checked()

    desk.recent()
    desk.press("Remove Autumn Cup")
    expect(desk.notice).to_contain_text("is removed")
    desk.reload()
    assert desk.kept() == [0, 0]  # it was moved, and not copied


def test_a_season_that_the_release_kept_opens_whole(visit, address):
    desk = after_the_release(visit, address, "season")
    expect(desk.readings).to_contain_text("2 events, 4 players")
    expect(desk.winners("Circuit")).to_have_text(["Una Vale", "Tor Wren"])
    expect(desk.field("The season goes by")).to_have_value("points")


def test_a_browser_that_keeps_nothing_says_so(desk):
    desk.page.add_init_script("indexedDB.open = () => { throw new Error('forbidden') }")
    desk.reload()
    desk.drop(evening=FOUR)
    expect(desk.page.get_by_text("not keeping your work")).to_be_visible()
    expect(desk.winners("Best performance")).to_have_text("Una Vale")


def test_a_double_click_removes_one_prize_and_that_is_undone(desk):
    desk.drop(evening=FOUR)
    for name in ("First", "Second", "Third"):
        desk.add_prize(name)
    desk.button("Remove", desk.prizes.first).dblclick()
    expect(desk.prizes.locator(".name")).to_have_text(["Second", "Third"])
    desk.press("Undo", desk.notice)
    expect(desk.prizes.locator(".name")).to_have_text(["First", "Second", "Third"])
    desk.press("Redo")
    expect(desk.prizes).to_have_count(2)


def test_loading_a_prize_file_and_typing_are_undone_step_by_step(desk):
    desk.press("Try the sample")
    desk.field("Amounts").press_sequentially("90/45")
    desk.choose("Load prize file", "prizes.toml", PRIZES)
    expect(desk.winners("Giant killer")).to_have_count(1)
    desk.page.keyboard.press("Control+Z")
    expect(desk.field("Amounts")).to_have_value("90/45")
    expect(desk.winners("Best performance")).to_have_count(2)
    desk.press("Undo")
    expect(desk.field("Amounts")).to_have_value("")


def test_a_seasons_decision_is_kept_and_can_be_taken_back(desk):
    desk.drop(spring=FOUR, autumn=FOUR.replace("Sol Yorke", "Sol York"))
    expect(desk.readings).to_contain_text("2 events, 5 players")
    desk.press("One person")
    expect(desk.readings).to_contain_text("2 events, 4 players")
    desk.press("Undo")
    expect(desk.readings).to_contain_text("2 events, 5 players")
    desk.press("One person")
    desk.reload()
    expect(desk.readings).to_contain_text("2 events, 4 players")
    assert b'"Sol York"' in desk.download("Save matches file")
    desk.page.get_by_role("button", name="Take back").click()
    expect(desk.readings).to_contain_text("2 events, 5 players")


def test_a_settled_name_that_is_corrected_does_not_stop_the_season(desk):
    autumn = "Date : 2025/10/04\n" + FOUR
    desk.drop(spring="Date : 2025/04/05\n" + FOUR, autumn=autumn.replace("Yorke", "York"))
    desk.press("One person")
    desk.drop(autumn=autumn)
    expect(desk.notice).to_contain_text("autumn.csv is read anew")
    expect(desk.readings).to_contain_text("2 events, 4 players")
    expect(desk.error).to_be_empty()
