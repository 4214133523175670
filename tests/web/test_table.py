"""The file's table on the page, and what pointing at it settles."""

import pytest
from playwright.sync_api import expect

from tests.api.test_questions import TABLE
from tests.reading.test_corrections import GAMES, PGN, TRF
from tests.support.four import BOTH_WIN, FOUR, OTHER_RESULTS
from tests.support.server import post
from tests.support.truth import by_name, read

# A header that misleads: the names are taken for clubs.
MISHEADED = FOUR.replace("Name", "Club")


def cell(desk, name, text):
    row = desk.page.locator("#cells tbody tr", has_text=name)
    return row.get_by_text(text).first


def save(desk, **fields):
    for name, value in fields.items():
        field = desk.page.locator(f"#cell [name={name}]")
        is_select = field.evaluate("field => field.matches('select')")
        field.select_option(label=value) if is_select else field.fill(value)
    desk.press("Save", desk.page.locator("#cell"))


def explain(desk, marked, meaning):
    marked.click()
    desk.page.locator("#cell-mark summary").click()
    save(desk, meaning=meaning)


def correct_the_result(desk):
    desk.drop(four=BOTH_WIN)
    desk.press("Show the table")
    cell(desk, "Sol Yorke", "1b1").click()
    save(desk, text="1b0")


@pytest.mark.parametrize(
    ("content", "roles"),
    [
        (FOUR, "number name rating born round round round points"),
        (GAMES, "round white black result"),
        (PGN, "round white black result -"),
        (TRF, "number - - name fide-rating - - - points - round round round"),
        ("No.;Name;Fee\n1;Tor Wren;paid\n2;Una Vale;due\n", "number name -"),
    ],
    ids=["crosstable", "list", "pgn", "trf", "refused"],
)
def test_each_column_is_told_with_what_it_was_taken_for(content, roles):
    (table,) = post("tables", content).json
    assert " ".join(column["role"] or "-" for column in table["columns"]) == roles
    assert "Tor Wren" in table["rows"][0]["players"].values()


def test_a_refused_sheet_is_shown_and_settled_by_pointing(desk, barriers):
    desk.drop(four=MISHEADED)
    expect(desk.error).to_contain_text("four.csv")
    expect(desk.page.get_by_label("Role of Club")).to_have_value("club")
    assert barriers(desk.page) == []
    expect(desk.field("Goes by").locator(":checked")).to_have_text("as the ranking")
    desk.page.get_by_label("Role of Born").select_option(label="name")  # a slip
    desk.settle()
    desk.page.get_by_label("Role of Club").select_option(label="name")
    expect(desk.settled).to_have_text(["The column “Club”: name Take back"])
    expect(desk.error).to_be_empty()
    desk.press("Show the report")
    expect(desk.winners("Best performance")).to_contain_text("Una Vale")


def test_a_new_event_opens_at_its_report(desk):
    desk.drop(four=FOUR)
    desk.press("Show the table")
    desk.drop(other=OTHER_RESULTS)
    expect(desk.winners("Best performance")).to_be_visible()
    expect(desk.page.locator("#table")).to_be_hidden()


def test_a_cell_is_not_corrected_in_the_event_that_back_leads_to(desk):
    desk.drop(four=FOUR)
    desk.drop(four=OTHER_RESULTS)
    desk.press("Show the table")
    cell(desk, "Tor Wren", "1900").click()
    desk.page.go_back()
    expect(desk.winners("Best performance")).to_have_text("Una Vale")
    assert desk.page.locator("#cell").is_hidden()


def test_a_finding_leads_to_its_cell_which_is_corrected_by_keyboard(desk, barriers):
    desk.drop(four=BOTH_WIN)
    desk.findings.get_by_role("button", name="Go to").first.click()
    expect(desk.page.locator("td.faulty:focus")).to_have_text("3w1")
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        desk.page.keyboard.press(key)
    expect(desk.page.locator("#cell-title")).to_have_text("Sol Yorke · 1.Rd")
    assert barriers(desk.page) == []
    desk.page.keyboard.type("1b0\n")
    desk.settle()
    expect(desk.page.locator("td:focus")).to_have_text("1b0 1b1")
    expect(desk.page.locator("td.faulty")).to_have_count(0)
    assert barriers(desk.page) == []


def test_a_correction_is_listed_stated_downloaded_kept_and_taken_back(desk):
    correct_the_result(desk)
    desk.reload()
    expect(desk.settled).to_contain_text(["3 Sol Yorke, 1.Rd: “1b0” in place of “1b1”"])
    assert b"Corrected by hand" in desk.download("Download the page")
    desk.page.locator("#more summary").click()
    assert by_name(read(desk.download("Crosstable to correct")), "points")["Sol Yorke"] == 1
    desk.settled.get_by_role("button").click()
    expect(desk.findings.locator(".error")).not_to_have_count(0)
    desk.press("Undo")
    expect(desk.findings.locator(".error")).to_have_count(0)


def test_a_correction_never_lands_on_another_player_of_a_newer_file(desk):
    correct_the_result(desk)
    desk.choose("Replace four.csv", "four.csv", BOTH_WIN.replace("Sol Yorke", "Kit Ash"))
    expect(desk.findings).to_contain_text('The correction to "1b0" is not made')
    expect(cell(desk, "Kit Ash", "1b1")).to_have_text("1b1")
    desk.press("Go to Corrections")
    expect(desk.page.locator("#settled")).to_be_focused()


def test_a_players_details_are_added_in_one_step(desk):
    desk.drop(games=GAMES)
    desk.press("Show the table")
    cell(desk, "Rae Zinn", "Una Vale").click()
    save(desk, rating="18x0")
    expect(desk.page.locator("#cell")).to_be_visible()
    save(desk, rating="1800", sex="female", born="1987", club="<b>Old Mill")
    expect(desk.settled).to_have_count(4)
    expect(desk.page.locator("#cells ins").first).to_have_text("1800, w, 1987, <b>Old Mill")
    assert b"&lt;b&gt;Old Mill" in desk.download("Download the page")
    desk.press("Undo")
    expect(desk.settled).to_have_count(0)


def test_a_click_says_what_a_mark_means(desk):
    desk.drop(four=FOUR.replace("4b½", "4b&").replace("2w½", "2w&"))
    desk.press("Show the table")
    explain(desk, cell(desk, "Una Vale", "4b&"), "unfinished")
    explain(desk, cell(desk, "Rae Zinn", "2w&"), "unfinished")
    expect(desk.settled).to_contain_text(["The mark “b&”: unfinished", "“w&”"])
    expect(desk.readings).to_contain_text("1 unfinished game")


def test_a_click_says_that_a_name_is_a_filler(desk):
    desk.drop(four=FOUR)
    desk.press("Show the table")
    cell(desk, "Rae Zinn", "Rae Zinn").click()
    save(desk, filler="no player")
    expect(desk.readings).to_contain_text("3 players")


def test_a_question_stands_above_the_prizes_and_a_button_answers_it(desk, barriers):
    desk.drop(six=TABLE.decode())
    desk.add_prize("Junior", Rated_under="1750", Amounts="40")
    question = desk.page.locator("#questions .question")
    expect(question).to_contain_text("would go to")
    assert barriers(desk.page) == []
    question.get_by_role("button", name="is a player").click()
    expect(question).to_have_count(0)
    desk.drop(six=TABLE.decode() + "\n")  # a newer export
    expect(desk.notice).not_to_contain_text("no longer")
    expect(desk.settled).to_contain_text(["Ledig is a player"])
    desk.settled.get_by_role("button").click()
    expect(question).to_have_count(1)


def test_a_long_table_is_fetched_on_demand_and_drawn_in_part(desk):
    rows = (
        f"{n},Player {n:03},1500,{n + 1}w1\n{n + 1},Player {n + 1:03},1500,{n}b0\n"
        for n in range(1, 250, 2)
    )
    asked = []
    desk.page.on("request", lambda sent: asked.append(sent.url))
    desk.drop(long="No.,Name,Rtg,1.Rd\n" + "".join(rows).replace("249b0", "249b?x"))
    assert not any(url.endswith("/tables") for url in asked)
    desk.findings.get_by_role("button", name="Go to").first.click()
    expect(desk.page.locator("#table-count")).to_have_text("201 to 250 of 250")
    desk.press("Earlier rows")
    expect(desk.page.locator("#cells tbody tr")).to_have_count(100)
    desk.page.get_by_label("Find a row").fill("player 007")
    expect(desk.page.locator("#cells tbody tr")).to_have_count(1)


def test_a_paste_takes_the_html_of_a_copied_page(desk):
    # As text, each of these names would take two lines.
    lines = FOUR.replace(" ", "<br>").replace(",", "<td>").splitlines()
    table = "".join(f"<tr><td>{line}" for line in lines)
    other = desk.page.context.new_page()
    other.set_content(f"<p>Search</p><h2>Höst Cup</h2><table>{table}</table><p>Contact</p>")
    other.keyboard.press("Control+A")
    other.keyboard.press("Control+C")
    desk.page.bring_to_front()
    desk.page.keyboard.press("Control+V")
    expect(desk.readings).to_contain_text("Höst Cup: 4 players")
    expect(desk.winners("Best performance")).to_contain_text("Una Vale")
