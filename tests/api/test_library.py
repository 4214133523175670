import inspect
import io
import json
from importlib.resources import files

import pandas as pd
import pytest

import crosstab
from tests.support import SAMPLES
from tests.support.four import BOTH_WIN, FOUR, OTHER_PLAYERS, STARTING_LIST, TPRS, UNFINISHED


def tprs(report):
    return report.players.set_index("name")["tpr"].to_dict()


# Programs rely on these. Add to them; change none.
SIGNATURES = {
    "read": "source * players section rating_column columns notation encoding marks boards "
    "one_event answers corrections",
    "analyse": "events * unrated cap min_games by prizes bands k time_control plain_elo "
    "tie_breaks edition title",
    "season": "events * by best min_events matches prizes unrated cap min_games improver_gain "
    "improver_events title place_points weights answers",
    "tpr": "ratings score",
    "elo": "rating opponent * k result",
}
MEMBERS = {
    "Report": "awards findings games needs players provisional render teams",
    "Season": "awards by_event doubts findings players provisional render results",
}
DTYPES = {
    "players": {
        "string": "event name title federation fide_id reason team sex club",
        "Int64": "rank number rating standing games counted_games ra percent dp tpr gain "
        "first_rating ptp apro appo board born",
        "Float64": "points score counted_score linear w_we rating_change k",
        "boolean": "notional eligible k_estimated",
        "object": "norms",
    },
    "games": {
        "string": "event player opponent",
        "Int64": "player_number round opponent_number opponent_rating rating_used",
        "Float64": "result expected change",
    },
    "awards": {"string": "event prize player label", "Int64": "place number", "Float64": "amount"},
    "findings": {"string": "event severity code where message"},
}


def parameters(function):
    own = inspect.signature(function).parameters.values()
    positional = [each.name for each in own if each.kind is each.POSITIONAL_OR_KEYWORD]
    named = [each.name for each in own if each.kind is each.KEYWORD_ONLY]
    assert all(each.default is not each.empty for each in own if each.name in named)
    return " * ".join(filter(None, map(" ".join, (positional, named))))


def test_the_public_names():
    public = ["CrosstabError", "Event", "__version__", *MEMBERS, *SIGNATURES]
    assert dir(crosstab) == sorted(public) == sorted(crosstab.__all__)
    assert {name: parameters(getattr(crosstab, name)) for name in SIGNATURES} == SIGNATURES
    for name, members in MEMBERS.items():
        assert [own for own in dir(getattr(crosstab, name)) if own[0] != "_"] == members.split()
    assert parameters(crosstab.Report.render) == (
        "self format * semicolons lang no_notes certificates"
    )
    assert (files("crosstab") / "py.typed").is_file()


WHOLE = "Name,Rtg,1.Rd\nAl Ash,1900,2w1\nBo Bay,1800,1b0\n"


@pytest.mark.parametrize(
    "text", [FOUR, BOTH_WIN, WHOLE, WHOLE.replace(",1900", ",").replace("1800", "")]
)
def test_the_dtypes_do_not_depend_on_the_data(text):
    report = crosstab.analyse(crosstab.read(text.encode()))
    for table, kinds in DTYPES.items():
        wanted = {name: dtype for dtype, names in kinds.items() for name in names.split()}
        assert {name: str(getattr(report, table)[name].dtype) for name in wanted} == wanted


def test_a_path_bytes_or_a_dataframe(tmp_path):
    (path := tmp_path / "four.csv").write_text(FOUR, encoding="utf-8")
    frame = pd.read_csv(io.StringIO(FOUR))
    headless = pd.read_csv(io.StringIO(FOUR), header=None)
    for source in (
        path,
        str(path),
        FOUR.encode(),
        io.BytesIO(FOUR.encode()),
        io.StringIO(FOUR),
        frame,
        frame.set_index("No."),
        headless,
    ):
        assert tprs(crosstab.analyse(crosstab.read(source))) == TPRS


def test_a_workbook_as_pandas_reads_it_gives_the_same_figures():
    direct = crosstab.analyse(crosstab.read(SAMPLES / "open.xlsx"))
    assert tprs(crosstab.analyse(crosstab.read(pd.read_excel(SAMPLES / "open.xlsx")))) == tprs(
        direct
    )


def test_the_tables_of_a_report():
    (event,) = crosstab.read(FOUR.encode())
    report = crosstab.analyse(
        event, bands=[1750], prizes=b'[[prize]]\nname = "Best"\namounts = [10]'
    )
    assert (event.rounds, report.provisional) == (3, False)
    assert report.games.query("player == 'Una Vale'")["opponent"].tolist() == [
        "Rae Zinn",
        "Sol Yorke",
        "Tor Wren",
    ]
    assert report.awards[["prize", "player"]].to_numpy().tolist() == [
        ["Best", "Una Vale"],
        ["1750 and over", "Tor Wren"],
        ["Under 1750", "Sol Yorke"],
    ]
    assert report.findings.empty and "message" in report.findings
    assert json.loads(report.render("json"))["events"][0]["money"]["paid"] == 10


def test_what_is_unknown_is_missing():
    report = crosstab.analyse(crosstab.read(BOTH_WIN.encode()))
    assert report.provisional and report.players["tpr"].isna().sum() == 2
    assert report.awards["amount"].iloc[0] is pd.NA
    assert report.findings["severity"].tolist() == ["error"]


def test_one_error_class():
    with pytest.raises(crosstab.CrosstabError, match="crosstable"):
        crosstab.read(STARTING_LIST.encode())
    events = crosstab.read(FOUR.encode())
    with pytest.raises(crosstab.CrosstabError, match="w-we"):
        crosstab.analyse(events, by="w_we")
    with pytest.raises(crosstab.CrosstabError, match=r"crosstab\.read"):
        crosstab.analyse("open.csv")
    with pytest.raises(crosstab.CrosstabError, match="html"):
        crosstab.analyse(events).render("htm")


def test_text_is_not_decoded_again_by_the_charset_that_it_declares():
    rows = "".join(f"<tr><td>{line.replace(',', '<td>')}" for line in FOUR.splitlines())
    page = f"<meta charset=iso-8859-1><table>{rows.replace('Una', 'Uña')}</table>"
    assert tprs(crosstab.analyse(crosstab.read(io.StringIO(page))))["Uña Vale"] == 1973


def test_a_cell_of_a_dataframe_may_hold_what_would_part_a_csv():
    frame = pd.read_csv(io.StringIO(FOUR)).replace("Una Vale", 'Vale; "Una",\nV.')
    assert tprs(crosstab.analyse(crosstab.read(frame)))['Vale; "Una", V.'] == 1973


def test_prizes_as_a_dict():
    prizes = {"currency": "€", "prize": [{"name": "Best", "amounts": [10.5, 5]}]}
    report = crosstab.analyse(crosstab.read(FOUR.encode()), prizes=prizes)
    assert report.awards[["player", "amount"]].to_numpy().tolist() == [
        ["Una Vale", 10.5],
        ["Tor Wren", 5],
    ]


def test_the_files_other_columns_come_along():
    frame = pd.read_csv(io.StringIO(FOUR)).assign(Sex=list("mwmw"), Club="Mill", Paid=list("yyny"))
    players = crosstab.analyse(crosstab.read(frame)).players.set_index("name")
    assert players.loc["Sol Yorke", ["sex", "club", "born", "Paid"]].tolist() == [
        "m",
        "Mill",
        2009,
        "n",
    ]


def test_a_report_displays_itself():
    report = crosstab.analyse(crosstab.read(FOUR.encode()))
    assert "1973" in repr(report)
    assert report._repr_html_().startswith("<iframe") and "Una Vale" in report._repr_html_()


def test_what_is_needed_in_the_last_round():
    needs = crosstab.analyse(crosstab.read(UNFINISHED.encode())).needs
    assert sorted(needs["name"].unique()) == ["Tor Wren", "Una Vale"]
    assert TPRS["Una Vale"] in needs.select_dtypes("number").to_numpy(na_value=0)


def test_a_season_of_several_files():
    rematch = FOUR.replace("2w0,2", "2w1,3").replace("1b1,2.5", "1b0,1.5")
    season = crosstab.season(crosstab.read([FOUR.encode(), rematch.encode()]), by="points")
    assert season.players.set_index("name")["points"].to_dict() == {
        "Tor Wren": 5,
        "Una Vale": 4,
        "Sol Yorke": 2,
        "Rae Zinn": 1,
    }
    assert season.doubts.empty and "Tor Wren" in repr(season)
    assert json.loads(season.render("json"))["players"][0]["events"] == 2


def test_the_calculators():
    assert crosstab.tpr(pd.Series([1800, 1900, 2000, 2100]), 3)["tpr"] == 1950 + 193
    assert crosstab.elo(1450, 1600, result="win")["change"] == 22.5


SERIES = pd.Series([1700, 1800])
WRONG = [1700.5, SERIES, object(), ["x", 3], {"a": 1}]


@pytest.mark.parametrize("name", SIGNATURES)
def test_a_wrong_argument_is_a_clear_error(name):
    events = crosstab.read(FOUR.encode())
    sound = {
        "read": {"source": FOUR.encode()},
        "analyse": {"events": events},
        "season": {"events": events},
        "tpr": {"ratings": [1800], "score": 1},
        "elo": {"rating": 1800, "opponent": 1700},
    }[name]
    accepted = {("bands", 1), ("k", 0), ("answers", 4)}  # the only sensible ones among them
    for argument in SIGNATURES[name].replace("* ", "").split():
        for number, value in enumerate(WRONG):
            if (argument, number) not in accepted and (argument, number) != ("ratings", 1):
                with pytest.raises(crosstab.CrosstabError):
                    getattr(crosstab, name)(**sound | {argument: value})
                    pytest.fail(f"{argument}={value!r} was accepted")


def test_each_file_has_its_own_prizes_and_a_name_need_be_in_only_one():
    events = crosstab.read([FOUR.encode(), FOUR.replace("Una Vale", "Uma Vane").encode()])
    best = {"name": "Best", "amounts": [100], "exclude": ["Uma Vane"]}
    report = crosstab.analyse(events, prizes={"based_on": 8, "prize": [best]})
    assert report.awards[["player", "amount"]].to_numpy().tolist() == [
        ["Una Vale", 50],
        ["Tor Wren", 50],
    ]


def test_a_prize_files_boards_are_not_ignored():
    prizes = {"boards": "played", "prize": [{"name": "Board", "per": "board"}]}
    with pytest.raises(crosstab.CrosstabError, match='boards="played" to'):
        crosstab.analyse(crosstab.read(SAMPLES / "teams.csv"), prizes=prizes)
    played = crosstab.read(SAMPLES / "teams.csv", boards="played")
    assert not crosstab.analyse(played, prizes=prizes).awards.empty


def a_round(*games):
    return ("Section,White,Elo,Black,Elo,Result\n" + "\n".join(games)).encode()


ROUND_1 = a_round(
    "A,Al Ash,1900,Bo Bay,1800,1-0",
    "A,Cy Cox,1700,Di Day,1600,1-0",
    "B,Ed Eck,1500,Flo Fry,1450,0-1",
    "B,Gus Gow,1420,Hal Hay,1410,0-1",
)
ROUND_2 = a_round(
    "A,Cy Cox,1700,Al Ash,1900,1-0",
    "A,Bo Bay,1800,Di Day,1600,1-0",
    "B,Flo Fry,1450,Hal Hay,1410,0-1",
    "B,Ed Eck,1500,Gus Gow,1420,0-1",
)


def test_rounds_in_several_files_keep_their_sections_apart():
    events = crosstab.read([ROUND_1, ROUND_2], one_event=True)
    assert [event.summary[:19] for event in events] == ["4 players, 2 rounds"] * 2
    with pytest.raises(crosstab.CrosstabError, match="different sections"):
        crosstab.read([ROUND_1, ROUND_2.replace(b"B,", b"C,")], one_event=True)


def test_two_like_files_of_several_sections_each_pay_their_own_prizes():
    both = f"Open\n{FOUR}\nMinor\n{OTHER_PLAYERS}".encode()
    prizes = {"prize": [{"name": "Best", "by": "points", "section": "all", "amounts": [100]}]}
    events = crosstab.read(both)
    alone = crosstab.analyse(events, prizes=prizes).awards["amount"].tolist()
    assert alone == [50, 50]
    for given in (crosstab.read([both, both]), events + events, sorted(events * 2, key=id)):
        assert crosstab.analyse(given, prizes=prizes).awards["amount"].tolist() == alone * 2
    by_section = [event for n in (1, 2) for event in crosstab.read(both, section=n)]
    assert crosstab.analyse(by_section, prizes=prizes).awards["amount"].tolist() == alone


def test_a_folder_is_read_as_the_command_line_reads_it(tmp_path):
    table = "No.,Name,Rtg,1.Rd,2.Rd\n1,Ann Ash,1800,2w1,2b1\n2,Bo Bay,1700,1b0,1w0\n"
    (tmp_path / "later").mkdir()
    for name in ("10.csv", "9.csv", "later/1.csv", ".hidden.csv"):
        (tmp_path / name).write_text(table)
    (tmp_path / "photo.jpg").write_bytes(b"\xff\xd8")
    (tmp_path / "list.csv").write_text(
        "No.,Name,Rtg,Club\n1,Ann Ash,1800,Mill\n2,Bo Bay,1700,Dam\n"
    )
    report = crosstab.analyse(crosstab.read(table.encode()))
    (tmp_path / "report.html").write_bytes(report.render("html"))
    events = crosstab.read(tmp_path, players=tmp_path / "list.csv")
    found = [tmp_path / name for name in ("9.csv", "10.csv", "later/1.csv")]
    assert [event.source for event in events] == list(map(str, found))
