from pathlib import Path

from playwright.sync_api import expect

from tests.support.analysed import CLUB
from tests.support.four import FOUR, UNFINISHED
from tests.support.pages import sections


def test_the_index_gives_files_and_reasons_and_the_pages_link_up(browser, run):
    Path("events").mkdir()
    Path("events/late #1.csv").write_text(UNFINISHED, encoding="utf-8")
    Path("events/minutes.docx").write_text("not chess")
    Path("events/broken.csv").write_text("not,chess")
    Path("events/congress.xlsx").write_bytes(sections(Major=FOUR, Minor=CLUB.decode()))
    run("events", "-o", "site/", code=3)

    with browser.new_page() as page:
        page.goto(Path("site/index.html").absolute().as_uri())
        late = page.get_by_role("row").filter(has_text="late #1.csv")
        expect(late).to_contain_text("Provisional. 1 game")
        expect(page.locator("#failures + ul")).to_contain_text("broken.csv")
        expect(page.locator("ul").last).to_have_text("minutes.docx")
        assert "events/" not in page.content()

        page.get_by_role("row").filter(has_text="congress.xlsx").get_by_role("link").first.click()
        page.get_by_role("navigation").get_by_role("link", name="Minor").click()
        expect(page.locator(".ranking")).to_contain_text("Ada Voss")
        expect(page.locator("nav [aria-current=page]")).to_contain_text("Minor")
        page.get_by_role("link", name="All events").click()
        expect(page.get_by_role("heading", level=1)).to_have_text("3 events")
