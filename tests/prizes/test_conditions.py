"""The ordinary conditions of regulations, on whole files."""

from datetime import date

import pytest

import crosstab
from crosstab import CrosstabError
from tests.support import containers, invented, layouts
from tests.support.analysed import CLUB, EIGHT, SHORT, awards, events_of, prize_file, report, said
from tests.support.masters import analysis
from tests.support.small import rows
from tests.support.standings import decided, sections_of

BIRTHS = b"""\
No.,Name,FIDE,National,Born,1.Rd,2.Rd,3.Rd
1,Tor Wren,1900,1750,2011-08-31,3w1,4b1,2w0
2,Una Vale,1790,1850,2011-09-01,4b1,3w1,1b1
3,Sol Yorke,1700,,2011-12-23,1b0,2b0,4w1
4,Rae Zinn,,1500,1961-01-30,2w0,1w0,3b0
"""


def judged(table=EIGHT, above=(), **keys):
    return report(table, prizes=prize_file({"name": "P", "by": "points", **keys}, **dict(above)))


def winners(table=EIGHT, above=(), **keys):
    return " ".join(award[2].split()[0] for award in awards(judged(table, above, **keys)))


@pytest.mark.parametrize(
    ("table", "keys", "expected"),
    [
        (EIGHT, {"min_points": 2, "by": "standing", "places": 8}, "Ann Eve Cal Gil"),
        (EIGHT, {"min_points": 2.5, "places": 8}, "Ann"),
        (EIGHT, {"where_not": {"club": "Mill"}}, "Eve Gil"),
        (EIGHT, {"where_not": {"club": ["Mill", "Quay"]}}, "Lu"),
        (EIGHT, {"where": {"sex": "w"}, "where_not": {"Typ": "U14", "club": "Mill"}}, "Dot"),
        (EIGHT, {"only": ["yule, dot", "Bea Amis"]}, "Dot"),
        (EIGHT, {"by": "youngest", "places": 2}, "Eve Lu"),
        (EIGHT, {"by": "oldest", "min_points": 2}, "Gil"),
        (CLUB, {"by": "percent", "min_games": 2}, "Ada"),  # byes and forfeits are no games
        (CLUB, {"exclude": ["Ada Voss"], "ties": ["percent"]}, "Ida Cy"),
        (CLUB, {"ties": ["percent"]}, "Ada"),
        (BIRTHS, {"by": "youngest", "places": 3}, "Sol Una Tor"),
        (BIRTHS, {"by": "oldest", "places": 2}, "Rae Tor"),
        (BIRTHS, {"born_from": date(2011, 9, 1), "places": 4}, "Una Sol"),
        (BIRTHS, {"born_until": "2011-08-31", "places": 4}, "Tor Rae"),
        (BIRTHS, {"rating_under": 1800}, "Una"),
        (BIRTHS, {"rating_under": 1800, "rating": "national", "places": 4}, "Tor Rae"),
        (BIRTHS, {"rating_under": 1800, "rating": "highest", "places": 4}, "Sol Rae"),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else str(value),
)
def test_who_wins(table, keys, expected):
    assert winners(table, **keys) == expected


def test_two_columns_make_a_prize_for_each_pair():
    table = EIGHT.replace(b"1750,,", b"1750,m,").replace(b"1400,,", b"1400,m,")
    assert [award[::2] for award in awards(judged(table, per=["Typ", "sex"]))] == [
        ("P (U14, m)", "Lu Zane"),
        ("P (U14, w)", "Eve Usher"),
        ("P (U18, m)", "Cal Vane"),
        ("P (U18, w)", "Dot Yule"),
    ]


def test_a_french_category_is_more_than_the_sex():
    table = (
        b"No.,Name,Rtg,Cat.,1.Rd,2.Rd,3.Rd\n1,Tor,1900,SenM,3w1,4b1,2w0\n"
        b"2,Una,1790,SenF,4b1,3w1,1b1\n3,Sol,1700,BenM,1b0,2b0,4w1\n4,Rae,1500,BenF,2w0,1w0,3b0\n"
    )
    assert winners(table, where={"Cat.": "BenF"}) == "Rae"
    assert winners(table, where={"sex": "w"}) == "Una"
    assert winners(table, per="Cat.") == "Rae Sol Una Tor"


@pytest.mark.parametrize("column", ["FED", "federation"])
def test_a_dash_is_no_foreign_federation(column):
    table = (
        b"No.,Name,Rtg,FED,1.Rd,2.Rd,3.Rd\n1,Tor,1900,NOR,3w1,4b1,2w0\n"
        b"2,Una,1790,---,4b1,3w1,1b1\n3,Sol,1700,SWE,1b0,2b0,4w1\n4,Rae,1500,NOR,2w0,1w0,3b0\n"
    )
    assert winners(table, where_not={column: "NOR"}) == "Sol"
    assert "that of Una" in said(judged(table, where_not={column: "NOR"}), "prize-value")[0]


def test_a_year_alone_does_not_settle_a_date_within_it():
    found = judged(born_from=date(2008, 9, 1), places=9)
    assert [award[2] for award in awards(found)] == ["Eve Usher", "Lu Zane"]
    assert any("day is not given: Cal Vane" in text for text in said(found, "prize-born"))
    assert winners(born_from=date(2008, 1, 1)) == "Eve Cal"


def test_the_youngest_of_one_year_share_if_a_day_is_missing_but_not_one_who_is_older():
    found = judged(BIRTHS.replace(b"2011-08-31", b"2011"), by="youngest")
    assert {name for _, _, name, _ in awards(found)} == {"Tor Wren", "Sol Yorke"}
    assert "born in one year" in said(found, "prize-born")[0]


def test_a_date_of_birth_is_never_shown():
    assert "12-23" not in str(judged(BIRTHS, by="youngest", rating_from=1750)["prizes"])


def test_someone_disqualified_takes_nothing_and_still_counts_as_an_opponent():
    found = judged(above={"exclude": ["Ann Tate"]}, by="tpr")
    assert awards(found)[0][2] == "Gil West"
    assert found["players"] == report(EIGHT)["players"]


@pytest.mark.parametrize(
    ("last", "reply", "has_stayed"),
    [
        ("2w+", "1b-", True),
        ("2w-", "1b+", True),
        ("-1", "-0", True),
        ("-½", "-0", False),
        ("-0", "-0", False),
    ],
)
def test_who_has_not_withdrawn(last, reply, has_stayed):
    table = f"No,Name,Rtg,1.Rd,2.Rd\n1,Al,1900,3w1,{last}\n2,Bo,1800,4w1,{reply}\n"
    table += "3,Cy,1700,1b0,4w1\n4,Di,1600,2b0,3b0\n"
    assert bool(winners(table.encode(), only=["Al"], require=["no-withdrawal"])) == has_stayed
    assert not winners(table.encode(), only=["Al"], require=["last-round"])


def test_being_free_in_the_last_round_of_a_round_robin_is_no_withdrawal():
    table = b"No,Name,Rtg,1.Rd,2.Rd,3.Rd\n1,Al,1900,2w1,3b1,-0\n"
    table += b"2,Bo,1800,1b0,-0,3w1\n3,Cy,1700,-0,1w0,2b0\n"
    assert winners(table, require=["no-withdrawal"]) == "Al"


def test_a_percentage_from_few_games_is_warned_of():
    assert "Di Shaw on few" in said(judged(SHORT, by="percent"), "winner-depends")[0]
    assert not said(judged(SHORT, by="percent", min_games=1), "winner-depends")


def test_a_womens_prize_without_the_column_says_how_to_name_them():
    with pytest.raises(CrosstabError, match=r"who is a woman\. Name the women with only"):
        judged(CLUB.replace(b"Ida", b"WFM Ida"), where={"sex": "w"})


def test_the_files_options_name_the_same_winners_as_the_arguments():
    filed = report(EIGHT, prizes=prize_file({"name": "P"}, by="w-we", k=32, title="Spring"))
    assert (awards(filed)[0][2], filed["name"]) == ("Lu Zane", "Spring")
    assert filed["players"] == report(EIGHT, by="w-we", k=32)["players"]


@pytest.mark.parametrize("text", [b"", b"version = 1\n# name = 'Main'\n", b"cap = 400\n"])
def test_a_prize_file_without_prizes_is_not_silently_the_default(text):
    found = report(EIGHT, prizes=text)
    assert awards(found)[0][0] == "Best performance"
    assert "no prize" in said(found, "prize-value")[0]


# Eve, Cal and Gil are printed in that order. Their Buchholz is 3, 4 and 4, and Cal beat Eve.
@pytest.mark.parametrize(
    ("ties", "expected"), [(["DE"], "Cal"), (["bh"], "Cal"), (["WIN"], "Eve Cal")]
)
def test_fides_tie_breaks_part_those_who_are_level(ties, expected):
    assert winners(only=["Eve Usher", "Cal Vane"], ties=ties) == expected


def test_tie_breaks_that_contradict_the_printed_order_are_warned_of_where_a_prize_is_at_stake():
    def warned(above=(), **keys):
        return [
            text for text in said(judged(EIGHT, above, **keys), "order-differs") if "P:" in text
        ]

    by_buchholz = {"tie_breaks": ["BH"]}
    assert "Eve Usher (2nd)" in warned(by_buchholz, by="standing", places=2)[0]
    assert warned(by_buchholz, amounts=[9, 6], labels=["gold", "silver"])
    assert warned(ties=["BH"], places=2)
    assert not warned(by_buchholz, by="standing")
    assert not warned(by_buchholz, amounts=[9, 6])


def test_a_tie_break_that_the_file_cannot_support_is_refused_though_nobody_ties():
    grid = containers.csv(layouts.grid(invented.round_robin()))
    with pytest.raises(CrosstabError, match=r'prize "P".*PS'):
        judged(grid, by="standing", ties=["PS"])


SECTIONS = containers.xlsx(rows(EIGHT.decode()), Minor=rows(CLUB.decode()))
MAIN = {"name": "Main", "by": "standing", "amounts": [100]}


def test_one_contest_across_sections_is_paid_once_where_it_is_won():
    across = {
        "name": "U1750",
        "by": "points",
        "rating_under": 1750,
        "amounts": [40],
        "section": "all",
    }
    first, second = events_of(
        SECTIONS, prizes=prize_file(MAIN | {"section": "each", "by": "tpr"}, across)
    )
    assert [award[2] for award in awards(first)] == ["Ann Tate"]
    assert awards(second)[-1] == ("U1750", 1, "Cy Lund", 40)
    assert (first["money"]["fund"], second["money"]["fund"]) == (100, 140)
    assert "Cy Lund in" in first["prizes"][1]["why_not_awarded"]


def test_a_prize_across_sections_passes_down_into_another():
    across = {"name": "Best", "by": "tpr", "amounts": [30], "section": "all"}
    first, second = events_of(SECTIONS, prizes=prize_file(MAIN | {"section": "1"}, across))
    assert [award[::2] for award in awards(first) + awards(second)] == [
        ("Main", "Ann Tate"),
        ("Best", "Ada Voss"),
    ]


def test_money_is_not_repeated_in_every_section_without_saying_so():
    def warned(prize):
        return said(events_of(SECTIONS, prizes=prize_file(prize))[0], "prize-section")

    assert "each of the 2 sections" in warned(MAIN)[0]
    assert warned(MAIN | {"section": "each"}) == warned(MAIN | {"amounts": []}) == []


def test_the_fund_is_based_on_all_sections_even_if_one_is_read():
    prizes = prize_file(MAIN, {"name": "Best", "section": "all"}, based_on=30)
    (minor,) = events_of(crosstab.read(SECTIONS, section="Minor"), prizes=prizes)
    assert minor["money"]["fund"] == 50  # 15 of 30
    assert "not all of them were read" in said(minor, "prize-section")[0]


def test_a_band_that_admits_the_unrated_has_them_in_its_category():
    band = {"name": "P", "rating_under": 1500, "unrated_players": True}
    assert decided(sections_of(EIGHT), band)[0].outcomes[0].category == [1, 5, 7]


def test_each_sections_money_adds_up_when_a_pool_crosses_them():
    """Cy leaves the tie with Eve, Cal and Gil for 26, and pools it with their 90."""
    across = {"name": "All", "by": "points", "section": "all", "amounts": [90]}
    across["only"] = ["Eve Usher", "Cal Vane", "Gil West", "Cy Lund"]
    own = {"name": "Own", "section": "Minor", "only": ["Cy Lund"], "amounts": [26]}
    first, second = decided(sections_of(SECTIONS), across, own)
    assert [(one.fund, one.paid) for one in (first, second)] == [(87, 87), (29, 29)]


def test_after_a_correction_the_old_order_is_doubted_only_where_a_prize_hangs_on_it():
    """Rob turns out to have beaten Lu, and joins Eve, Cal and Gil on 2 points."""
    table = EIGHT.replace(b"7b1,2w0,1", b"7b0,2w0,0").replace(b"6w0,8b1,1", b"6w1,8b1,2")
    (warned,) = said(judged(table, by="standing", places=2), "order-unknown")
    assert "Rob Bale (2nd), not to Ann Tate (1st) and Eve Usher (2nd)" in warned
    assert not said(judged(table, by="standing"), "order-unknown")
    assert not said(judged(table, amounts=[9, 6]), "order-unknown")


def test_no_margin_tells_a_players_age():
    found = analysis(BIRTHS, prizes={"prize": [{"name": "P", "by": "oldest"}]})
    told = [str(chance.text) for one in found.players for chance in found.prizes.chances(one)]
    assert sorted(told) == ["1st of 4", "2nd of 4", "2nd of 4", "2nd of 4"]


def test_a_section_without_the_bands_column_is_refused_and_not_all_unrated():
    table = [line.split(",") for line in EIGHT.decode().splitlines()]
    other = [[cell.replace("Rtg", "DWZ") for cell in row] for row in table]
    for row in other[1:]:
        row[1] = row[1][::-1].title()  # other players
    band = {"name": "Low", "rating": "Rtg", "rating_under": 1600, "unrated_players": True}
    with pytest.raises(CrosstabError, match=r"Minor.*Rtg"):
        events_of(containers.xlsx(table, Minor=other), prizes=prize_file(band))
