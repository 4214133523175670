from pathlib import Path

import pytest

from tests.support.analysed import EIGHT, solo
from tests.support.four import FOUR, SAMPLES, UNFINISHED
from tests.support.pages import choose_to_print, html_of, printed, sections, texts_in

PRIZES = [
    {"name": "Main", "by": "points", "amounts": [100, 50]},
    {"name": "Performance", "stack": True, "amounts": [25], "labels": ["cup"]},
]
# Una wins them all.
FIVE = [
    {"name": f"The long-named memorial prize {letter}", "stack": True, "labels": [f"cup {letter}"]}
    for letter in "ABCDE"
]
TWO_SECTIONS = sections(Major=FOUR, Minor=EIGHT.decode())


def test_the_whole_report_begins_with_the_ceremony_and_ends_with_the_treasurer(visit, made):
    first, *middle, last = printed(visit(made(FOUR, *PRIZES)))
    assert first.index("Performance") < first.index("Tor Wren") < first.rindex("Una Vale")
    assert "Ranking by TPR" in middle[0] and "SHA-256" in " ".join(middle)
    assert "The treasurer's list" in last


def test_each_part_can_be_printed_alone(visit, made):
    page = visit(made(FOUR, *PRIZES))
    (prizes,) = choose_to_print(page, "The prize list")
    assert "ceremony order" in prizes and "€175 of a fund of €175" in prizes

    (treasurer,) = choose_to_print(page, "The treasurer's list")
    assert treasurer.count("Una Vale") == 1 and "€125" in treasurer and "Signature" in treasurer

    una, tor = choose_to_print(page, "Certificates")
    assert "Una Vale" in una and "Main" in una and "Performance" in una and "1973" in una
    assert "Tor Wren" in tor and "2nd" in tor and "1792" in tor

    assert "Ranking by TPR" in " ".join(printed(page))


def test_certificates_alone_need_no_scripts(visit, made):
    address = made(UNFINISHED, *PRIZES, style={"certificates": True})
    sheets = printed(visit(address, java_script_enabled=False))
    assert len(sheets) == 2 and all("Provisional" in sheet for sheet in sheets)


def test_a_norm_has_a_sheet_of_one_page(visit, made):
    # 4½ of 9 against 2450 is a performance of 2450, which an IM needs.
    games = [(2450, 0.5, "GM", federation) for federation in ["GER", "FRA", "ESP"] * 3]
    page = visit(made(solo(2300, games, FED="NOR", Sex="m")))
    (sheet,) = choose_to_print(page, "Norm sheets")
    assert "IM norm: Hero" in sheet and "not FIDE's form IT1" in sheet
    assert sheet.count("GM 2450") == 9 and "Chief arbiter" in sheet


def test_firefox_prints_no_blank_page(firefox, paper, made):
    def print_part(part):
        click = f"""document.querySelector('button[data-part="{part}"]').click()"""
        return paper(lambda: firefox.execute_script(f"setTimeout(() => {click})", sandbox=None))

    firefox.navigate(address := made(FOUR, PRIZES[0], *FIVE))
    whole = print_part("")
    assert "ceremony order" in whole[0] and "treasurer" in whole[-1] and all(map(str.strip, whole))
    (prizes,), (treasurer,) = print_part("prizes"), print_part("treasurer")
    assert "ceremony order" in prizes and "Signature" in treasurer
    una, tor = print_part("certificates")
    assert "cup E" in una and "Signature" in una and "Tor Wren" in tor

    firefox.navigate(f"{address}#p-tor-wren")
    firefox.find_element("css selector", "#entry[open]")
    (entry,) = paper(firefox.find_element("css selector", "#entry [data-part]").click)
    assert "1667 + 125 = 1792" in entry


def test_a_certificate_with_five_prizes_is_one_page_that_names_each_cup(visit, made):
    (sheet,) = printed(visit(made(FOUR, *FIVE, style={"certificates": True})))
    assert all(f"1st · cup {letter}" in sheet for letter in "ABCDE") and "Signature" in sheet


def test_a_certificate_carries_the_last_day():
    page = html_of("Winter Open\nDate : 2024/12/27 to 2025/01/05\n" + FOUR)
    assert texts_in(".certificates .signed", page) == ["5 January 2025 Signature"]
    assert texts_in("article > h1 + p", page)[0].startswith("27 December 2024")


def test_a_certificate_has_one_place_and_no_reminder():
    # Sol is the best of those born from 2008, and third of all with 1 point.
    junior = {"name": "Best junior (check the year)", "by": "standing", "born_from": 2008}
    prize = ".certificates h2 + p"
    assert texts_in(prize, html_of(FOUR, junior)) == ["Best junior 1st · 1 point"]
    (german,) = texts_in(prize, html_of(FOUR, junior, style={"lang": "de"}))
    assert german.endswith("1. Platz · 1 Punkt") and "Best junior" not in german


def test_of_tied_winners_the_one_with_the_cup_is_called_last():
    # Eve, Cal and Gil have 2 points each, and stand in that order.
    prize = {"name": "Main", "by": "points", "exclude": ["Ann Tate"]}
    prize = {**prize, "amounts": [60, 30, 15], "labels": ["cup", "silver", "bronze"]}
    called = texts_in(".ceremony td:last-child", html_of(EIGHT, prize))
    assert called == ["€35 and bronze", "€35 and silver", "€35 and cup"]


def test_a_section_without_prizes_is_not_in_the_prize_list():
    page = html_of(TWO_SECTIONS, {**PRIZES[0], "section": "Minor"})
    (title,) = texts_in(".ceremony h1", page)
    assert title.endswith("Minor") and texts_in(".treasurer h1", page) == [title]


def test_the_treasurers_lists_end_with_the_total_of_all_sections():
    first, last = texts_in(".treasurer", html_of(TWO_SECTIONS, {"name": "Main", "amounts": [150]}))
    assert last.endswith("Total to pay in all 2 events: €300.") and "€300" not in first


@pytest.mark.parametrize(
    ("header", "cell", "una"),
    [
        ("Rtg,Loc Id", "{rating},A{rating}", "Una Vale A1800 Main"),
        ("Rtg,PKZ", "{rating},10{rating}", "Una Vale 101800 Main"),
        (
            "USCF ID / Rtg (Pre->Post)",
            "1234{rating} / R: {rating} ->1750",
            "Una Vale 12341800 Main",
        ),
        ("Rtg,Club code", "{rating},C17", "Una Vale Main"),
    ],
)
def test_the_treasurer_has_national_ids(header, cell, una):
    table = FOUR.replace("Rtg", header)
    for rating in (1900, 1800, 1700, 1500):
        table = table.replace(f",{rating},", f",{cell.format(rating=rating)},")
    assert texts_in(".treasurer tbody tr", html_of(table, PRIZES[0]))[1].startswith(una)


@pytest.mark.parametrize("scripts", [True, False])
def test_with_a_player_open_only_their_entry_is_printed(visit, made, scripts):
    address = made("Winter Open\n" + FOUR)
    page = visit(f"{address}#e1-p2", java_script_enabled=scripts)
    page.locator(".sheet:visible").wait_for()
    (sheet,) = printed(page)
    assert sheet.startswith("Una Vale Winter Open")
    assert "1700 + 273 = 1973" in sheet and "Ranking" not in sheet


def test_a_seasons_ranking_names_its_order(run):
    run("season", *sorted((SAMPLES / "season").iterdir())[:2], "-o", "season.html")
    headings = texts_in("article > h2", Path("season.html").read_text(encoding="utf-8"))
    assert headings[0].startswith("Ranking by ") and "TPR" in headings[0]


def test_a_printed_ranking_names_its_order(visit, made):
    page = visit(made(FOUR))
    page.get_by_role("button", name="Rating").click()
    assert "Sorted by Rating, descending." in " ".join(printed(page))
    page.get_by_role("button", name="#").click()
    assert "Sorted by" not in " ".join(printed(page))
