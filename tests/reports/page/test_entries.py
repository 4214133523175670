import re
from html import escape

import pytest
from playwright.sync_api import expect

from crosstab.reports.page import entries
from tests.support import invented, layouts
from tests.support.analysed import EIGHT
from tests.support.four import FOUR, UNFINISHED
from tests.support.pages import html_of, sections, texts_in

HEADING = ".sheet:visible h2"


def open_entry(page, name):
    page.locator(".ranking").get_by_role("link", name=name).click()
    expect(page.locator(HEADING)).to_have_text(name)
    return page.get_by_role("dialog")


def upside_down(table):
    header, *rows = table.splitlines()
    return "\n".join([header, *reversed(rows), ""])


def test_a_player_opens_and_closes_by_keyboard(visit, made):
    page = visit(made(FOUR))
    link = page.locator(".ranking").get_by_role("link", name="Una Vale")
    assert page.locator(".rounds").count() == 0  # an entry is only text until it is opened
    link.press("Enter")
    sheet = page.get_by_role("dialog", name="Una Vale")
    expect(sheet).to_contain_text("1700 + 273 = 1973")
    assert page.locator(".rounds").count() == 1
    expect(sheet.locator("svg circle")).to_have_count(3)
    page.keyboard.press("Escape")
    expect(sheet).to_be_hidden()
    expect(link).to_be_focused()
    link.press("Enter")
    expect(sheet).to_be_visible()


@pytest.mark.parametrize("scripts", [True, False])
def test_a_link_of_version_1_opens_its_player(visit, made, scripts):
    page = visit(f"{made(FOUR)}#e1-p2", java_script_enabled=scripts)
    expect(page.locator(HEADING)).to_have_text("Una Vale")
    page.locator(".sheet:visible").get_by_role("link", name="Tor Wren").click()
    expect(page.locator(HEADING)).to_have_text("Tor Wren")
    page.get_by_role("link", name="Close").click()
    expect(page.locator(".sheet:visible")).to_have_count(0)


def test_the_copied_link_follows_the_person(visit, made):
    table = FOUR.replace("Una Vale", "Юна Vále")
    page = visit(f"{made(table)}#e1-p2", permissions=["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Copy link").click()
    expect(page.get_by_role("dialog")).to_contain_text("Link copied")
    link = page.evaluate("navigator.clipboard.readText()")
    made(upside_down(table).replace("Юна Vále", '"Vale, Юна"'))
    expect(visit(link).locator(HEADING)).to_have_text("Vale, Юна")
    made(FOUR)
    expect(visit(link).get_by_text("who is not in this report")).to_be_visible()


def test_without_a_clipboard_the_link_is_shown(visit, made):
    page = visit(address := made(FOUR))
    page.evaluate("delete Navigator.prototype.clipboard")
    open_entry(page, "Una Vale").get_by_role("button", name="Copy link").click()
    expect(page.get_by_label("Copy this link")).to_have_value(f"{address}#p-una-vale")


def test_namesakes_keep_their_own_links():
    table = FOUR.replace("Rae Zinn", "Tor Wren")
    pages = html_of(table), html_of(upside_down(table))
    one, other = (dict(re.findall(r'id="(p-.*?)" data-rating="(\d+)', page)) for page in pages)
    assert len(one) == 4 and one == other


def test_an_entry_says_how_far_off_each_prize_was():
    prizes = [
        {"name": "Performance", "amounts": [50]},
        {"name": "Women", "where": {"sex": "w"}, "amounts": [20]},
        {"name": "Juniors", "born_from": 2008, "amounts": [10]},
    ]
    page = html_of(EIGHT, *prizes)
    # Eve's TPR is 1575. Ann has 2633 and the first prize, Dot 1758 and Cal 1751.
    assert texts_in("#p-eve-usher .chances td", page) == [
        *("Performance", "6/8", "1058 behind the last winner in TPR"),
        *("Women", "3/4", "183 behind the last winner in TPR"),
        *("Juniors", "3/3", "176 behind the last winner in TPR"),
    ]
    assert texts_in("#p-ann-tate .won", page) == ["★ Performance: 1st, €50."]
    assert re.search("Women.*1/4.*Performance", texts_in("#p-ann-tate .chances tbody", page)[0])


def test_an_entry_has_the_working_of_its_tie_breaks():
    steps = texts_in("#p-una-vale :is(dt, dd)", html_of(FOUR, tie_breaks="SB"))
    # Half of Rae's ½, Sol's 1 and Tor's 2.
    assert "3.25" in steps[steps.index("SB") + 1]


def test_selecting_text_leaves_the_panel_open_and_a_click_beside_it_closes(visit, made):
    page = visit(made(FOUR))
    entry = open_entry(page, "Una Vale")
    box = entry.locator("dd").first.bounding_box()
    page.mouse.move(box["x"] + 60, box["y"] + 5)
    page.mouse.down()
    page.mouse.move(50, box["y"] + 5, steps=2)
    page.mouse.up()
    expect(entry).to_be_visible()
    page.mouse.click(50, 300)
    expect(entry).to_be_hidden()


def test_closing_keeps_the_readers_place(visit, made):
    page = visit(address := made(layouts.trf(invented.swiss(80, 3))))
    link = page.locator(".ranking a").nth(60)
    link.scroll_into_view_if_needed()
    place = page.evaluate("scrollY")
    link.click()
    page.get_by_role("dialog").locator(".rounds a").first.click()
    page.mouse.move(50, 300)
    page.mouse.wheel(0, 500)
    page.get_by_role("link", name="Close").click()
    expect(link).to_be_focused()
    assert page.evaluate("scrollY") == place > 0

    page = visit(address + link.get_attribute("href"))
    page.get_by_role("link", name="Close").click()
    expect(page.locator(".ranking a").nth(60)).to_be_in_viewport()


def test_what_if_opens_the_calculator_with_the_players_games(visit, made):
    page = visit(f"{made(FOUR)}#p-una-vale")
    page.get_by_role("link", name="What if").click()
    expect(page.locator("#performance")).to_contain_text("1700 + 273 = 1973")
    page.get_by_label("Score", exact=True).fill("2")
    expect(page.locator("#performance")).to_contain_text("1700 + 125 = 1825")
    page.go_back()
    expect(page.locator(HEADING)).to_have_text("Una Vale")


def test_entries_open_in_a_notebooks_frame(visit, tmp_path):
    (tmp_path / "notebook.html").write_text(
        f'<iframe width="900" height="600" srcdoc="{escape(html_of(FOUR))}"></iframe>',
        encoding="utf-8-sig",
    )
    frame = visit(tmp_path / "notebook.html").frame_locator("iframe")
    open_entry(frame, "Una Vale").get_by_role("link", name="Close").click()
    expect(frame.get_by_role("dialog")).to_be_hidden()


def test_packed_entries_open_by_either_link(visit, made, monkeypatch):
    monkeypatch.setattr(entries, "_MOST_UNPACKED", 0)
    assert "1700 + 273" not in html_of(FOUR)
    page = visit(f"{made(FOUR)}#e1-p2")
    expect(page.get_by_role("dialog")).to_contain_text("1700 + 273 = 1973")
    page.get_by_role("dialog").get_by_role("link", name="Rae Zinn").click()
    expect(page.get_by_role("dialog")).to_contain_text("1800 − 273 = 1527")


def test_where_room_is_short_an_entry_has_the_nearest_prizes(monkeypatch):
    monkeypatch.setattr(entries, "_CHANCES_IN_ALL", 0)
    monkeypatch.setattr(entries, "_CHANCES_AT_LEAST", 1)
    page = html_of(EIGHT, {"name": "All"}, {"name": "Juniors", "born_from": 2008})
    eve = page.partition('id="p-eve-usher"')[2].partition("</section>")[0]
    assert "Juniors<td>3/3" in eve and "All<td>" not in eve and "And 1 prize that is" in eve


def test_a_thousand_players_open_without_scripts():
    page = html_of(layouts.trf(invented.swiss(1000, 11)), bands=[1600, 1800, 2000])
    found, size = page.count('<section class="sheet"'), len(page.encode())
    assert found == 1000 and size < 3_600_000


def test_2000_players_with_150_prizes_stay_under_five_megabytes():
    prizes = [
        {"name": f"Under {limit}", "by": by, "rating_under": limit, "amounts": [100, 50, 25]}
        for limit, by in zip(range(1500, 2700, 8), ["tpr", "points", "w-we"] * 50, strict=True)
    ]
    # Nearly everyone stands in dozens of prizes, and most share one.
    size = len(html_of(layouts.trf(invented.swiss(2000, 9)), *prizes).encode())
    assert size < 5_000_000


@pytest.mark.parametrize("scripts", [True, False])
def test_a_link_still_opens_once_its_player_is_in_a_second_section(visit, made, scripts):
    address = made(sections(Major=FOUR, Blitz=EIGHT.decode().replace("Ann Tate", "Una Vale")))
    page = visit(f"{address}#p-una-vale", java_script_enabled=scripts)
    entry = page.locator(".sheet:visible")
    expect(entry).to_contain_text("1700 + 273 = 1973")
    entry.get_by_role("link", name="Blitz").click()
    expect(entry).to_contain_text("TPR 2633")


def test_so_do_the_links_of_namesakes():
    table = FOUR.replace("Rae Zinn", "Tor Wren")
    both = html_of(sections(Major=table, Blitz=EIGHT.decode().replace("Ann Tate", "Tor Wren")))
    sent = re.findall(r'id="(p-tor-wren.*?)"', html_of(table))
    assert len(sent) == 2 and [both.count(f'id="{one}"') for one in sent] == [1, 1]


def test_back_keeps_the_keyboards_place(visit, made):
    page = visit(made(FOUR))
    link = page.locator(".ranking").get_by_role("link", name="Una Vale")
    link.press("Enter")
    opponent = page.get_by_role("dialog").get_by_role("link", name="Sol Yorke")
    opponent.press("Enter")
    expect(page.locator(HEADING)).to_have_text("Sol Yorke")
    page.go_back()
    expect(opponent).to_be_focused()
    page.go_back()
    expect(link).to_be_focused()


def test_before_the_last_round_an_entry_begins_with_what_is_needed():
    (text,) = texts_in("#p-una-vale", html_of(UNFINISHED))
    assert text.index("Best performance: Una Vale, against Tor Wren,") < text.index("TPR so far")
    assert text.index("Before the last round") < text.index("so far in 2nd place")


def test_without_ratings_a_remark_stands_beside_the_result_and_nothing_is_drawn(visit, made):
    table = re.sub(r",(Rtg|1[5789]00),", ",", FOUR).replace("4b1,2w0", "4b+,2w0")
    table = (
        table.replace("1w0,3b0", "1w-,3b0").replace("2w0,2", "2w1,3").replace("1b1,2.5", "1b0,1.5")
    )
    entry = open_entry(visit(made(table)), "Tor Wren")
    assert entry.locator(".rounds th").all_inner_texts() == ["Rd", "Opponent", "Result"]
    assert entry.locator(".rounds td:last-child").all_inner_texts() == ["1", "1 (forfeit)", "1"]
    assert entry.locator("svg").count() == 0
