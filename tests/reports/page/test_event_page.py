import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import crosstab
from crosstab.reports.page import pages
from tests.support import invented, layouts
from tests.support.analysed import EIGHT
from tests.support.four import BOTH_WIN, FOUR, ODD_NAMES, SAMPLES, UNFINISHED, WITH_ODD_NAMES
from tests.support.pages import PHONE, TEAMS, headers, html_of, names, sections

MASTERS = layouts.trf(invented.swiss(invented.people(40, mean=2400), 9))
WRONG_TOTAL = FOUR.replace("3b0,0.5", "3b0,1.5")
MAIN = {"name": "Main", "by": "standing", "amounts": [100, 50]}


def test_births_and_folders_never_appear(run):
    Path("private").mkdir()
    Path("four.csv").rename("private/four.csv")
    Path("junior.toml").write_text('[[prize]]\nname = "Junior"\nborn_from = 2008')
    run("private/four.csv", "--prizes", "junior.toml", "-o", "report.html")
    page = Path("report.html").read_text(encoding="utf-8")
    assert "Sol Yorke" in page and "four.csv" in page and "private" not in page
    assert not re.search(r"1961|1987-|2009-|2011-", page.replace(">1961<", ""))


def test_a_section_with_nothing_to_say_is_left_out():
    small, full = html_of(FOUR), html_of(MASTERS) + html_of(BOTH_WIN) + html_of(UNFINISHED)
    for heading in (">Title norms", ">Findings", ">Seeding check", "who needs what"):
        assert heading in full and heading not in small


def test_a_warning_is_at_the_top():
    top = html_of(WRONG_TOTAL).partition("<article")[2].partition('class="prizes"')[0]
    assert "For the arbiter: 1 warning" in top and "Rae Zinn" in top


def test_findings_that_are_left_out_are_counted(monkeypatch):
    monkeypatch.setattr(pages, "_MOST_OF_A_CODE", 1)
    page = html_of(EIGHT.replace(b"4w1,3", b"4w1,2.5").replace(b"7w0,0", b"7w0,0.5"))
    assert page.count('<li class="warning">') == 1 and "And 1 more of the same kinds" in page


def test_a_page_to_publish_has_nothing_for_the_arbiter_but_stays_provisional():
    whole, public = (html_of(BOTH_WIN, MAIN, style={"no_notes": on}) for on in (False, True))
    for part in (">Findings", '<p class="small">line ', 'class="treasurer"'):
        assert part in whole and part not in public
    assert "Provisional." in public
    assert "For the arbiter" not in html_of(WRONG_TOTAL, style={"no_notes": True})
    assert 'class="norm-sheet"' not in html_of(MASTERS, style={"no_notes": True})


def test_a_page_to_publish_states_the_corrections_without_a_day_of_birth():
    corrections = [("Sol Yorke", "1.Rd", "1b0"), ("Rae Zinn", "born", "2008-09-01")]
    events = crosstab.read(BOTH_WIN.encode(), corrections=corrections)
    page = crosstab.analyse(events).render("html", no_notes=True).decode()
    stated = page.partition("<dt>Corrections")[2].partition("<dt>")[0]
    assert "Corrected by hand" in stated and "2008" in stated and "2008-09" not in page


def test_the_organizers_prizes_stand_alone_with_their_rule():
    assert "Best against own rating" in html_of(FOUR)
    page = html_of(FOUR, MAIN)
    assert "Best against own rating" not in page
    assert "One prize a player" in page
    assert "1st · 2½ points" in page and "1st · 1st place" not in page


def test_a_sections_only_winner_has_their_place_across_sections():
    # Ann has 2633 and Una 1973; Gil's 1825 is third.
    prize = {"name": "All", "section": "all", "amounts": [30, 20, 10]}
    cards = html_of(sections(Major=FOUR, Minor=EIGHT.decode()), prize).partition('class="prizes"')[
        2
    ]
    assert "<small>2nd · TPR 1973" in cards


def test_a_shared_amount_shows_its_sum():
    # Eve, Cal and Gil have 2 points each.
    page = html_of(EIGHT, {"name": "Main", "by": "points", "amounts": [100, 60, 30]})
    assert re.search(r"Eve Usher, Cal Vane and Gil West: €60 \+ €30.* 3", page)


@pytest.mark.parametrize(
    ("prizes", "laptop", "phone"),
    [
        ([], "Rating Games Score TPR Linear", "Rating TPR Linear"),
        (
            [{"name": "A", "by": "points"}, {"name": "B", "by": "w-we"}],
            "Rating Points Place Games TPR Linear W−We",
            "Points TPR Linear W−We",
        ),
    ],
)
def test_the_ranking_leads_with_what_the_prizes_go_by(visit, made, prizes, laptop, phone):
    page = visit(made(FOUR, *prizes))
    assert headers(page)[2:] == laptop.split()
    page.set_viewport_size(PHONE)
    assert headers(page)[2:] == phone.split()
    page.get_by_label("All figures").check()
    assert len(headers(page)) == 15
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_sort_search_and_filter(visit, made):
    page = visit(made(FOUR, bands=[1750]))
    assert names(page) == ["Una Vale", "Tor Wren", "Sol Yorke", "Rae Zinn"]
    page.get_by_label("All figures").check()
    page.get_by_role("button", name="TPR−Rtg").click()  # +173, +27, −92, −108
    assert names(page) == ["Una Vale", "Rae Zinn", "Sol Yorke", "Tor Wren"]
    page.get_by_role("button", name="Points").click()
    page.get_by_role("button", name="Points").click()
    assert names(page) == ["Rae Zinn", "Sol Yorke", "Tor Wren", "Una Vale"]
    page.get_by_label("Find a player").fill("ÖR")
    assert names(page) == ["Sol Yorke", "Tor Wren"]
    page.get_by_label("Show").select_option(label="Under 1750")
    assert names(page) == ["Sol Yorke"]


def test_search_knows_titles_and_each_spelling_of_an_umlaut(visit, made):
    table = FOUR.replace("Tor Wren", "IM Tor Mueller").replace("Sol Yorke", "Sol Weiß-Köhl")
    page = visit(made(table))
    for typed, found in {
        "IM Mueller": "Tor Mueller",
        "müller": "Tor Mueller",
        "Muller, T.": "Tor Mueller",
        "ell": "Tor Mueller",
        "weiss": "Sol Weiß-Köhl",
        "koehl": "Sol Weiß-Köhl",
    }.items():
        page.get_by_label("Find a player").fill(typed)
        assert names(page) == [found], typed


def test_after_back_the_filter_and_the_rows_agree(visit, made):
    page = visit(made(EIGHT))
    page.get_by_label("Show").select_option(label="Women")
    assert len(names(page)) == 4
    page.goto("about:blank")
    page.go_back()
    chosen = page.get_by_label("Show").locator("option:checked").inner_text()
    expect(page.locator(".ranking tbody tr:visible")).to_have_count(4 if chosen == "Women" else 8)


def test_a_band_that_admits_the_unrated_has_them_in_its_filter(visit, made):
    band = {"name": "Under 1500", "rating_under": 1500, "unrated_players": True}
    page = visit(made(EIGHT, band))
    page.get_by_label("Show").select_option(label="Under 1500")
    assert names(page) == ["Lu Zane", "Eve Usher", "Bea Amis"]  # 1652, 1575 and 993


def test_teams_and_boards_are_shown_and_filtered(visit, made):
    page = visit(made(TEAMS))
    assert headers(page)[2:4] == ["Team", "Board"]
    page.get_by_label("Show").select_option(label="Board 2")
    assert names(page) == ["Dan West", "Bea Amis"]
    page.get_by_label("Show").select_option(label="Mill")
    assert names(page) == ["Ann Tate", "Bea Amis"]
    page.get_by_label("Show").select_option(label="Everyone")
    page.get_by_label("Find a player").fill("quay")
    assert sorted(names(page)) == ["Cal Vane", "Dan West"]
    page.locator(".ranking").get_by_role("link", name="Dan West").click()
    expect(page.get_by_role("dialog")).to_contain_text("Quay, board 2")
    assert not re.search(r"\b(Team|Board)\b", html_of(EIGHT))


def test_an_estimated_rating_is_marked():
    page = html_of(FOUR.replace("1500", "1500e"))
    assert ">1500e" in page and "e marks a rating that is an estimate" in page
    assert "is an estimate" not in html_of(FOUR)


def test_names_are_inert_text(visit, made):
    page = visit(made(WITH_ODD_NAMES, {"name": "<img src=x>", "amounts": [4, 3, 2, 1]}))
    assert names(page) == ODD_NAMES
    page.locator(".ranking a").last.click()
    expect(page.get_by_role("dialog", name=ODD_NAMES[-1])).to_be_visible()
    assert page.locator("img").count() == 0


def test_a_long_ranking_is_whole_after_sorting(visit, made):
    event = invented.swiss(400, 3, unrated=0)
    page = visit(made(layouts.trf(event)))
    page.locator(".ranking th", has_text="Rating").click()
    ratings = page.locator(".ranking td:nth-child(3)")
    expect(ratings).to_have_count(400)
    assert ratings.all_inner_texts() == [str(player.rating) for player in event.players]


def test_every_page_is_accessible_and_fits(visit, barriers, run):
    Path("masters.trf").write_bytes(layouts.trf(invented.swiss(invented.people(12, mean=2500), 9)))
    for name, table in {"bad": BOTH_WIN, "open": UNFINISHED, "teams": TEAMS.decode()}.items():
        Path(f"{name}.csv").write_text(table, encoding="utf-8")
    events = ["masters.trf", "bad.csv", "open.csv", "teams.csv"]
    run(*events, "--bands", "2300", "-o", "full.html", "-o", "site/", code=3)
    run("four.csv", "--certificates", "-o", "certificates.html")
    run("calculator", "-o", "calculator.html")
    run("season", *sorted((SAMPLES / "season").iterdir())[:2], "-o", "season.html")
    # The looks that pages share need be seen only once in each light.
    dark_phone = {"color_scheme": "dark", "viewport": PHONE}
    for name, options in (
        ("full.html", {}),
        ("site/open.html", dark_phone),
        ("site/teams.html#e1-p2", dark_phone),
        ("certificates.html", {}),
        ("calculator.html#ratings=1800&score=1", {"viewport": PHONE}),
        ("season.html", dark_phone),
        ("site/index.html", {"viewport": PHONE}),
    ):
        page = visit(f"{Path.cwd().as_uri()}/{name}", **options)
        page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
        assert barriers(page) == [], name
        page.set_viewport_size(PHONE)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), name


def test_before_the_last_round_nobody_has_finished():
    assert "finished 1st" in html_of(FOUR)
    juniors = {"name": "Juniors", "by": "standing", "born_from": 2008}
    for page in html_of(UNFINISHED), html_of(UNFINISHED, juniors, {"name": "B", "exclude_top": 2}):
        assert not re.search(r"finished \d", page)


def test_the_filter_has_each_team_once():
    page = html_of(TEAMS)
    assert page.count(">Mill</option>") == 1 and 'label="Club"' not in page


@pytest.mark.parametrize("scripts", [True, False])
def test_the_crosstable_is_built_when_it_is_unfolded(visit, made, scripts):
    page = visit(made(WITH_ODD_NAMES), java_script_enabled=scripts)
    fold = page.locator("details", has_text="The crosstable as it was read")
    assert fold.locator("table").count() == (0 if scripts else 1)
    fold.locator("summary").click()
    expect(fold.locator("td:nth-child(2)")).to_have_count(4)
    assert sorted(fold.locator("td:nth-child(2)").all_inner_texts()) == sorted(ODD_NAMES)
