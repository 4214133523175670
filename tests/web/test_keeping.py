"""Nothing is lost to a reload, a restart or a slip."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.support.desk import Desk, serving
from tests.support.four import FOUR, SAMPLES, STARTING_LIST

PRIZES = (SAMPLES / "prizes.toml").read_text(encoding="utf-8")


def test_work_survives_a_reload_and_back_until_one_starts_afresh(desk, address):
    desk.drop(evening=FOUR, entries=STARTING_LIST)
    desk.set("Goes by", "points")
    desk.set("Amounts", "500/300/200")
    desk.set("Minimum of games", "2")

    def is_all_there():
        expect(desk.files).to_have_text(["evening.csv", "entries.csv"])
        expect(desk.field("Goes by")).to_have_value("points")
        expect(desk.field("Amounts")).to_have_value("500/300/200")
        expect(desk.field("Minimum of games")).to_have_value("2")
        expect(desk.prize("Best performance")).to_contain_text("2½ points")

    desk.reload()
    is_all_there()
    desk.page.goto(address + "calculator")
    desk.page.go_back()
    is_all_there()

    desk.press("Start afresh")
    assert desk.kept() == []
    desk.press("Undo")
    is_all_there()
    desk.press("Start afresh")
    desk.reload()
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
            expect(desk.prize("Best performance")).to_contain_text("75")
            desk.reload()
            expect(desk.prize("Best performance")).to_contain_text("75")


def test_a_second_tab_shows_the_same_work(desk, address):
    desk.drop(evening=FOUR)
    page = desk.page.context.new_page()
    page.goto(address)
    Desk(page).set("Amounts", "75")
    expect(desk.field("Amounts")).to_have_value("75")


def test_a_browser_that_keeps_nothing_says_so(desk):
    desk.page.add_init_script("indexedDB.open = () => { throw new Error('forbidden') }")
    desk.reload()
    desk.drop(evening=FOUR)
    expect(desk.page.get_by_text("not keeping your work")).to_be_visible()
    expect(desk.winners("Best performance")).to_have_text("Una Vale")


def test_a_double_click_removes_one_prize_and_that_is_undone(desk):
    desk.drop(evening=FOUR)
    desk.add_prize("Second")
    desk.add_prize("Third")
    desk.button("Remove", desk.prizes.first).dblclick()
    expect(desk.prizes.locator(".name")).to_have_text(["Second", "Third"])
    desk.press("Undo", desk.notice)
    expect(desk.prizes.locator(".name")).to_have_text(["Best performance", "Second", "Third"])
    desk.press("Redo")
    expect(desk.prizes).to_have_count(2)


def test_loading_a_prize_file_and_typing_are_undone_step_by_step(desk):
    desk.sample()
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
