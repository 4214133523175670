"""Files by name and role."""

from playwright.sync_api import expect

from tests.support.four import BOTH_WIN, FOUR, OTHER_PLAYERS, OTHER_RESULTS, STARTING_LIST

# With Tor Wren at 2200, Una Vale's opponents average 1800, so she has 1800 + 273.
HIGHER = STARTING_LIST.replace("1900", "2200") + "4,Rae Zinn,1500,NOR\n"
NEXT_WEEK = FOUR.replace("Sol Yorke", "Kit Abel").replace("Rae Zinn", "Max Bork")
THEIR_LIST = "Name,Rtg\nMax Pike,2500\nIda Holm,1800\nJoy Lund,1700\nEd Garth,1500\n"
HEAD = "White,WhiteElo,Black,BlackElo,Result\n"
ROUNDS = {
    "r1": HEAD + "Tor Wren,1900,Sol Yorke,1700,1-0\nRae Zinn,1500,Una Vale,1800,½-½\n",
    "r2": HEAD + "Rae Zinn,1500,Tor Wren,1900,0-1\nUna Vale,1800,Sol Yorke,1700,1-0\n",
    "r3": HEAD + "Tor Wren,1900,Una Vale,1800,0-1\nSol Yorke,1700,Rae Zinn,1500,1-0\n",
}
UNREADABLE = """\
Name,Rtg,A,B,C
Tor Wren,1900,!!,!!,??
Una Vale,1800,?!,!!,!!
Sol Yorke,1700,??,??,!!
Rae Zinn,1500,?!,??,??
"""
TABS = FOUR.replace(",", "\t")


def test_a_starting_list_stays_with_its_event_and_no_other(desk):
    desk.drop(entries=HIGHER, evening=BOTH_WIN)
    desk.set("Name of the event", "Autumn Cup")
    desk.drop(mended=FOUR)
    expect(desk.files).to_have_text(["mended.csv", "entries.csv"])
    expect(desk.page.get_by_label("Role of entries.csv")).to_have_value("list")
    expect(desk.best).to_contain_text("2073")
    expect(desk.report.get_by_role("heading", level=1)).to_have_text("Autumn Cup")

    desk.drop(later=NEXT_WEEK)
    expect(desk.files).to_have_text(["later.csv"])
    expect(desk.best).to_contain_text("1973")
    expect(desk.field("Name of the event")).to_have_value("")
    desk.press("Use entries.csv")
    expect(desk.best).to_contain_text("2073")


def test_a_list_may_come_before_or_after_and_be_replaced_or_removed(desk):
    desk.drop(evening=FOUR)
    desk.drop(entries=HIGHER)
    expect(desk.best).to_contain_text("2073")
    desk.choose("Replace entries.csv", "new.csv", HIGHER.replace("2200", "2500"))
    expect(desk.best).to_contain_text("2173")
    desk.press("Remove evening.csv")
    expect(desk.error).to_contain_text("Now drop the crosstable")
    desk.drop(evening=FOUR)
    expect(desk.best).to_contain_text("2173")
    desk.press("Remove new.csv")
    expect(desk.best).to_contain_text("1973")


def test_a_corrected_file_replaces_only_its_own_event_of_a_season(desk):
    desk.drop(spring=BOTH_WIN)
    desk.drop(autumn=NEXT_WEEK)
    desk.press("Add it to “spring” instead")
    expect(desk.findings).to_contain_text('Tor Wren has "3w1"')
    desk.drop({"spring (1).csv": FOUR})
    expect(desk.files).to_have_text(["spring (1).csv", "autumn.csv"])
    expect(desk.findings).not_to_contain_text("Tor Wren has")
    expect(desk.field("A season")).to_be_checked()

    desk.button("Print the prize list").click()
    expect(desk.notice).to_contain_text("Set the prizes first")
    desk.set("The season goes by", "points (a circuit)")
    desk.add_prize("Circuit", Amounts="90/40")
    expect(desk.winners("Circuit")).to_have_text(["Una Vale", "Tor Wren"])
    desk.set("Separate events", True)
    expect(desk.readings.locator("details")).to_have_count(2)
    desk.button("Add the usual ones").click()
    expect(desk.winners("Main prizes").first).to_be_attached()


def test_it_asks_whether_single_rounds_are_one_event(desk):
    desk.drop(**ROUNDS)
    expect(desk.error).to_contain_text("one event, or a season?")
    desk.press("One event")
    expect(desk.best).to_contain_text("1973")


def test_another_event_begins_by_itself_and_may_take_over_the_prizes(desk, barriers):
    desk.drop(entries=HIGHER, evening=FOUR)
    desk.set("Name of the event", "Autumn Cup")
    desk.set("Amounts", "75")
    desk.choose("Replace evening.csv", "later.csv", NEXT_WEEK)
    expect(desk.files).to_have_text(["later.csv"])
    expect(desk.best).to_contain_text("1973")
    expect(desk.field("Amounts")).to_have_value("")
    assert barriers(desk.page) == []
    desk.set("Take over the rules and prizes of", "Autumn Cup")
    expect(desk.best).to_contain_text("75")
    expect(desk.field("Name of the event")).to_have_value("")
    desk.page.go_back()
    expect(desk.files).to_have_text(["evening.csv", "entries.csv"])
    expect(desk.best).to_contain_text("2073")


def test_an_event_that_was_begun_by_a_slip_is_undone(desk):
    desk.drop(evening=FOUR)
    own = desk.page.url
    desk.drop(other=OTHER_PLAYERS)
    assert desk.page.url != own
    desk.press("Undo")
    assert (desk.page.url, desk.kept()) == (own, [1, 1])
    desk.press("Redo")
    expect(desk.recent()).to_have_text(["other", "evening"])


def test_a_starting_list_goes_with_the_event_whose_players_it_names(desk):
    desk.drop(evening=FOUR)
    desk.drop(theirs=THEIR_LIST)
    expect(desk.files).to_have_text(["theirs.csv"])
    desk.drop(other=OTHER_PLAYERS)
    expect(desk.best).to_contain_text("2173")
    desk.drop(entries=HIGHER)
    expect(desk.notice).to_contain_text("It seems to belong to “evening”")
    desk.press("Put it there")
    expect(desk.files).to_have_text(["evening.csv", "entries.csv"])
    expect(desk.best).to_contain_text("2073")
    expect(desk.recent()).to_have_text(["evening", "other"])


def test_next_weeks_list_leaves_last_weeks_event(desk):
    desk.drop(evening=FOUR)
    desk.drop(entries=HIGHER.replace("Rae Zinn", "Max Bork"))
    desk.drop(later="Date : 2025/10/04\n" + OTHER_RESULTS.replace("Rae Zinn", "Max Bork"))
    expect(desk.files).to_have_text(["later.csv", "entries.csv"])
    desk.page.go_back()
    expect(desk.files).to_have_text(["evening.csv"])
    expect(desk.best).to_contain_text("1973")


def test_a_new_event_is_not_fused_with_last_weeks_rounds(desk, barriers):
    desk.drop(r1=ROUNDS["r1"], r2=ROUNDS["r2"])
    desk.press("One event")
    desk.drop(r3=ROUNDS["r3"])
    expect(desk.notice).to_contain_text("Does r3.csv belong")
    assert barriers(desk.page) == []
    desk.press("It is another round")
    expect(desk.best).to_contain_text("1973")
    desk.drop(later=OTHER_RESULTS)
    expect(desk.files).to_have_text(["later.csv"])
    desk.press("Undo")
    desk.drop(whole=FOUR)
    expect(desk.files).to_have_text(["whole.csv"])
    assert desk.kept() == [1, 1]


def test_a_part_of_the_event_replaces_it_only_if_the_arbiter_says_so(desk):
    desk.drop(evening=FOUR)
    desk.drop(r1=ROUNDS["r1"])
    expect(desk.notice).to_contain_text("Does r1.csv belong to “evening”?")
    expect(desk.files).to_have_text(["evening.csv"])
    desk.press("Replace evening.csv", desk.notice)
    expect(desk.files).to_have_text(["r1.csv"])


def test_reading_settings_belong_to_their_file(desk):
    desk.drop(evening=FOUR.replace("Rtg", "Strength"))
    desk.set("Rating column", "Strength")
    desk.drop(evening=FOUR.replace("Rtg", "Strength").replace("1900", "2200"))
    expect(desk.field("Rating column")).to_have_value("Strength")
    expect(desk.best).to_contain_text("2073")

    desk.page.get_by_text("More", exact=True).click()
    desk.choose("Replace evening.csv", "table.xlsx", desk.download("Crosstable to correct"))
    expect(desk.files).to_have_text(["table.xlsx"])
    expect(desk.best).to_contain_text("2073")
    desk.press("Undo")
    desk.choose("Add files", "later.csv", NEXT_WEEK)
    expect(desk.readings).to_contain_text("2 events, 6 players")


def test_an_unreadable_crosstable_is_no_list_and_replaces_no_good_one(desk):
    desk.drop(evening=FOUR)
    desk.drop(evening=UNREADABLE)
    expect(desk.notice).to_contain_text("Not taken")
    expect(desk.notice).not_to_contain_text("starting list")
    expect(desk.best).to_contain_text("1973")
    desk.press("Open it by itself")
    expect(desk.page.get_by_label("Role of evening.csv")).to_have_value("crosstable")
    expect(desk.error.locator(".error")).to_be_visible()
    assert desk.kept() == [2, 2]


def test_ctrl_v_works_at_once_and_the_paste_can_be_corrected(desk):
    desk.paste(TABS)
    expect(desk.best).to_contain_text("1973")
    desk.report.get_by_role("heading", level=1).click()
    desk.paste("a stray word")
    expect(desk.notice).to_contain_text("no table")
    desk.paste("Dear arbiter,\nwhen does the last round begin?")
    expect(desk.notice).to_contain_text("Not taken")
    desk.page.get_by_text("Paste into a box").click()
    expect(desk.page.locator("#pasted")).to_have_value(TABS)
    desk.page.locator("#pasted").fill(TABS.replace("1900", "2200"))
    expect(desk.best).to_contain_text("2073")

    desk.field("Amounts").focus()
    desk.paste(TABS)
    expect(desk.best).to_contain_text("1973")
    expect(desk.field("Amounts")).to_have_value("")


def test_a_table_without_ratings_is_pointed_to_the_starting_list(desk):
    rows = (line.split(",") for line in FOUR.splitlines())
    desk.page.get_by_text("Paste into a box").click()
    desk.page.locator("#pasted").fill("\n".join("\t".join(row[:2] + row[4:]) for row in rows))
    desk.press("Read it")
    desk.press("Go to Starting list")
    expect(desk.button("Starting list")).to_be_focused()
    desk.choose("Starting list", "list.csv", HIGHER)
    expect(desk.best).to_contain_text("2073")


def test_a_mark_is_settled_from_its_finding(desk):
    # Forfeits in marks that no notation has. As played games, they would give Una Vale 1973.
    desk.drop(evening=FOUR.replace("2w0,2", "2w@,2").replace("1b1,2.5", "1b&,2.5"))
    desk.press('"b&" means forfeit-win and "w@" means forfeit-loss')
    expect(desk.winners("Best performance")).to_have_text("Tor Wren")
    desk.set("b&", "win")
    desk.set("w@", "loss")
    expect(desk.best).to_contain_text("1973")
    desk.download("Save prize file")
    expect(desk.notice).to_contain_text("cannot hold “Marks in the cells”")


def test_a_circuit_goes_by_places_and_weights_and_its_question_is_answered(desk):
    head = "No.,Name,Rtg,1.Rd,2.Rd,Pts.\n"
    desk.drop(
        spring=head + "1,Al Ash,1900,2w1,2b½,1.5\n2,Bo Bay,1800,1b0,1w½,0.5\n",
        autumn=head + "1,Bo Bay,1800,2w3,2b1,4\n2,Al Ash,1900,1b0,1w1,1\n",
    )
    desk.set("The season goes by", "points (a circuit)")
    totals = desk.report.locator("td.figure")
    expect(totals).to_have_text(["2", "2"])
    desk.press("Each event's own points are added")
    expect(totals).to_have_text(["4½", "2½"])
    expect(desk.settled).to_have_text(["Each event's own points are added Take back"])
    desk.set("Points for places", "10, 6")
    desk.set("Weights of events", "spring.csv=2")
    expect(totals).to_have_text(["26", "22"])
    desk.set("The season goes by", "pooled TPR")
    expect(totals).to_have_text(["1900", "1800"])
    desk.settled.get_by_role("button").click()  # from both files
    expect(desk.settled).to_have_count(0)
