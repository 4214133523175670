from tests.support.analysed import solo
from tests.support.four import FOUR, UNFINISHED
from tests.support.pages import choose_to_print, printed

PRIZES = [
    {"name": "Main", "by": "points", "amounts": [100, 50]},
    {"name": "Performance", "stack": True, "amounts": [25], "labels": ["cup"]},
]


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


def test_with_a_player_open_only_their_working_is_printed(visit, made):
    page = visit(f"{made(FOUR)}#p-una-vale")
    page.get_by_role("dialog").wait_for()
    (sheet,) = printed(page)
    assert "1700 + 273 = 1973" in sheet and "Ranking" not in sheet


def test_a_norm_has_a_sheet_of_one_page(visit, made):
    # 4½ of 9 against 2450 is a performance of 2450, which an IM needs.
    games = [(2450, 0.5, "GM", federation) for federation in ["GER", "FRA", "ESP"] * 3]
    page = visit(made(solo(2300, games, FED="NOR", Sex="m")))
    (sheet,) = choose_to_print(page, "Norm sheets")
    assert "IM norm: Hero" in sheet and "not FIDE's form IT1" in sheet
    assert sheet.count("GM 2450") == 9 and "Chief arbiter" in sheet
