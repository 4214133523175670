"""The server, without a browser."""

import re
import socket
import tempfile
from importlib.resources import files

import pytest

from crosstab.api import loading, pipeline
from crosstab.base import options
from crosstab.base.measures import MEASURES, RANKINGS
from crosstab.prizes.conditions import REQUIREMENTS
from crosstab.prizes.prize import FILE_KEYS, PRIZE_KEYS, SHARINGS
from crosstab.prizes.ties import TIES
from crosstab.rules.tie_breaks import SYSTEMS
from crosstab.web import app, controls, memory
from tests.support.four import (
    BOTH_WIN,
    DETAILED,
    FOUR,
    OTHER_RESULTS,
    SAMPLES,
    STARTING_LIST,
    UNFINISHED,
)
from tests.support.pages import texts_in
from tests.support.server import HERE, client, post
from tests.support.truth import by_name, read
from tools import texts


@pytest.mark.parametrize("route", ["/", "/calculator"])
def test_the_lasting_addresses(route):
    answer = client().get(route, base_url=HERE)
    assert (answer.status_code, answer.mimetype) == (200, "text/html")


def test_other_hosts_and_origins_are_refused():
    assert post("report", headers={"Origin": HERE}).status_code == 200
    assert post("report", base_url="http://localhost:8064").status_code == 200
    for host in ("http://elsewhere.test:8064", "http://127.0.0.1:9"):
        assert post("report", base_url=host).status_code == 403
    for origin in ("http://elsewhere.test", "http://127.0.0.1:9", "null"):
        assert post("report", headers={"Origin": origin}).status_code == 403


def test_a_files_name_is_never_a_path():
    answer = post("report", "\n", name=str(SAMPLES / "open.csv"))
    assert answer.status_code == 422 and answer.json["error"]["text"].startswith("open.csv: ")


def test_an_option_is_never_a_path():
    path = str(SAMPLES / "prizes.toml")
    assert "Giant killer" not in post("report", choices={"options": {"prizes": path}}).json["html"]
    assert post("report", choices={"prizes": path}).status_code == 400


def test_a_large_upload_is_not_spooled_to_disk(monkeypatch):
    head = b'--b\r\nContent-Disposition: form-data; name="files"; filename="a.csv"\r\n\r\n'
    body = head + FOUR.encode() + b" " * 1_000_000 + b"\r\n--b--\r\n"
    monkeypatch.setattr(tempfile, "TemporaryFile", None)
    kind = "multipart/form-data; boundary=b"
    answer = client().post("/page/report", data=body, base_url=HERE, content_type=kind)
    assert "Una Vale" in answer.json["html"]


def test_too_large_an_upload_is_a_sentence(monkeypatch):
    monkeypatch.setattr(app, "UPLOAD_BYTES", 100)
    answer = post("report")
    assert answer.status_code == 413 and "Bring less" in answer.json["error"]["text"]


def test_large_settings_are_taken():
    choices = {"prizes": {"prize": [{"name": "A", "labels": ["cup" + " " * 600_000]}]}}
    assert post("report", choices=choices).status_code == 200


def test_it_listens_on_loopback_and_on_another_port_if_need_be():
    with (
        socket.create_server(("127.0.0.1", 0)) as taken,
        app.listen(taken.getsockname()[1]) as ours,
    ):
        assert ours.getsockname()[0] == "127.0.0.1"
        assert ours.getsockname()[1] != taken.getsockname()[1]


def test_the_pages_sample_is_the_sample_open():
    sample = files("crosstab.web") / "static" / "sample.csv"
    assert sample.read_bytes() == (SAMPLES / "open.csv").read_bytes()


def test_every_key_and_rule_has_its_control():
    page = client().get("/", base_url=HERE).text
    on_page = set(re.findall(r'data-(?:key|also)="(\w+)"', page))
    kinds = (options.Hints, options.Rules, options.SeasonRules)
    wanted = {name for kind in kinds for name in kind.__struct_fields__} - {"bands"}
    wanted |= {*PRIZE_KEYS, *FILE_KEYS}
    assert wanted <= controls.LABELS.keys() <= on_page


def test_whatever_a_finding_names_has_its_control():
    sentences = (str(message.id) for message in texts.gathered())
    named = {name for sentence in sentences for name in re.findall(r"{[@#](\w+)", sentence)}
    assert named - controls.LABELS.keys() <= {"bands"}  # which only the command line makes


@pytest.mark.parametrize(
    ("prize", "said"),
    [
        ({"amounts": ["100,50"]}, "“Amounts” cannot be"),
        ({"rating_under": "U1800"}, "“Rated under” cannot be"),
        ({"rating_from": 1900, "rating_under": 1800}, "“Rated from”"),
        ({"where": {"Typ": "U12"}}, "“Starting list”"),
        ({"sharing": "hort"}, "“Goes by”"),
        ({"name": ""}, "name"),
    ],
)
def test_errors_speak_of_the_form(prize, said):
    answer = post("report", choices={"prizes": {"prize": [{"name": "A", **prize}]}}).json
    text = answer["error"]["text"]
    assert said in text and not re.search(r"--|quotes|=|_|\[", text)
    assert "Una Vale" in dict(answer["facts"]["players"])


@pytest.mark.parametrize(
    ("name", "value", "said"),
    [
        ("cap", "none", "“Cap on rating gaps” set to “no cap”"),
        ("marks", "+WO=full-bye", "“Marks in the cells” (+WO is full bye)"),
    ],
)
def test_a_value_is_named_as_its_control_shows_it(name, value, said):
    assert controls.PAGE.option(name, value) == said


def test_a_seasons_best_and_a_teams_best_have_their_own_labels():
    page = client().get("/", base_url=HERE).text
    for label, named in [
        ("Best events that count", controls.PAGE.option("best")),
        ("Members who count", controls.PAGE.key("best")),
    ]:
        assert (page.count(f">{label}<"), named) == (1, f"“{label}”")


def test_a_faulty_prize_file_is_told_of_in_its_own_terms():
    answer = post("files", brought={"p.toml": '[[prize]]\nname = "A"\nrating_under = "U18"'})
    assert answer.json["error"]["text"].startswith('p.toml: prize "A": rating_under cannot be')


YORK = FOUR.replace("Yorke", "York")
ROUND = "White,Black,Result\nTor Wren,Sol Yorke,1-0\nRae Zinn,Una Vale,½-½\n"


@pytest.mark.parametrize(
    ("held", "name", "content", "belongs", "replaces"),
    [
        (BOTH_WIN, "mended.csv", FOUR, "yes", [0]),
        (UNFINISHED, "final.csv", FOUR, "yes", [0]),
        (FOUR, "four.csv", YORK, "yes", [0]),
        (FOUR, "other.csv", YORK, "yes", [0]),
        (FOUR, "other.csv", YORK.replace("Zinn", "Abel"), "no", []),
        (FOUR, "four.csv", OTHER_RESULTS, "no", []),
        (FOUR, "four.csv", "unreadable", "no", []),
        (FOUR, "round.csv", ROUND, "perhaps", [0]),
        (ROUND, "whole.csv", FOUR, "yes", [0]),
        (
            ROUND,
            "r2.csv",
            "White,Black,Result\nRae Zinn,Tor Wren,0-1\nUna Vale,Sol Yorke,1-0\n",
            "perhaps",
            [],
        ),
        ("unreadable", "four.csv", FOUR, "yes", [0]),
        ("unreadable", "other.csv", FOUR, "perhaps", []),
        ("Date : 2025/07/12\n" + FOUR, "four.csv", "Date : 2025/07/19\n" + FOUR, "perhaps", [0]),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_crosstable_belongs_by_its_players_and_games(held, name, content, belongs, replaces):
    (told,) = post("files", held, brought={name: content}).json["files"]
    assert (told["role"], told["belongs"], told["replaces"]) == ("crosstable", belongs, replaces)


@pytest.mark.parametrize(
    ("content", "role", "belongs"),
    [
        (STARTING_LIST, "list", "yes"),
        (STARTING_LIST.replace("Tor Wren", "Kit Abel"), "list", "perhaps"),
        ("Name,Rtg\nKit Abel,1500\nMax Bork,1400\n", "list", "no"),
        ("Name,Rtg,Gr,Typ,Paid\nTor Wren,1900,A,S60,x\nUna Vale,1800,B,U40,x\n", "list", "yes"),
        # Results that cannot be read: by their look, under a round's header, and as games.
        ("Name,Rtg,A,B,C\nTor Wren,1900,?7,!8,?9\nUna Vale,1800,!9,?7,!8\n", "crosstable", "no"),
        ("Name,Rtg,Round 1\nTor Wren,1900,good\nUna Vale,1800,bad\n", "crosstable", "no"),
        ("Name,Rtg,How\n" + "Tor Wren,1900,good\nUna Vale,1800,bad\n" * 2, "crosstable", "no"),
    ],
)
def test_a_starting_list_shows_no_sign_of_results(content, role, belongs):
    (told,) = post("files", brought={"four.csv": content}).json["files"]
    assert (told["role"], told["belongs"]) == (role, belongs)


def test_corrections_pass_to_a_newer_file_unless_it_has_them():
    corrections = [["Sol Yorke", "1.Rd", "1b0", "1b1"], ["Una Vale", "sex", "w"]]
    choices = {"reading": [{"corrections": corrections}]}
    (newer,) = post("files", BOTH_WIN, choices, brought={"new.csv": BOTH_WIN}).json["files"]
    assert (newer["belongs"], newer["reading"]) == ("yes", {"corrections": corrections})

    table = post("download/table", BOTH_WIN, choices).data
    (own,) = post("files", BOTH_WIN, choices, brought={"table.xlsx": table}).json["files"]
    assert (own["belongs"], own["reading"]) == ("yes", {})


@pytest.mark.parametrize(
    ("column", "text", "was"), [("Typ", "U16", "U18"), ("FED", "SWE", "NOR"), ("Title", "FM", "")]
)
def test_a_correction_of_any_column_passes_to_a_newer_file(column, text, was):
    reading = {"corrections": [["Sol Yorke", column, text, was]]}
    choices, brought = {"reading": [reading]}, {"new.csv": DETAILED}
    (newer,) = post("files", DETAILED, choices, brought=brought).json["files"]
    assert newer["reading"] == reading


def test_before_the_last_round_the_report_says_who_needs_what():
    assert "Una Vale" in texts_in(".needs", post("report", UNFINISHED).json["html"])[0]


def test_a_file_of_matches_is_known_by_its_content():
    (told,) = post("files", brought={"a.toml": 'same = [["A", "B"]]'}).json["files"]
    assert (told["role"], told["settings"]) == ("matches", {"same": [["A", "B"]]})


@pytest.fixture
def steps(monkeypatch):
    """The slow steps that the server takes, from an empty memory."""
    taken = []

    def noted(step):
        return lambda *given: taken.append(step.__name__) or step(*given)

    monkeypatch.setattr(memory, "_held", {})
    monkeypatch.setattr(loading, "load", noted(loading.load))
    monkeypatch.setattr(pipeline, "figures", noted(pipeline.figures))
    return taken


@pytest.mark.parametrize(
    ("content", "choices", "again", "shown"),
    [
        (FOUR, {"prizes": {"prize": [{"name": "A", "amounts": [7531]}]}}, [], "7,531"),
        (FOUR, {"prizes": {"title": "Autumn Cup"}}, ["figures"], "Autumn Cup"),
        (FOUR, {"prizes": {"cap": 100}}, ["figures"], "2040"),  # 1767 + 273
        (FOUR, {"reading": [{"columns": {"Born": "other"}}]}, ["load", "figures"], "1973"),
        (FOUR.replace("1900", "2200"), {}, ["load", "figures"], "2073"),
    ],
)
def test_only_what_a_change_bears_on_is_done_again(steps, content, choices, again, shown):
    post("report")
    assert shown in post("report", content, choices).json["html"]
    assert steps == ["load", "figures", *again]


def test_a_remembered_report_is_the_one_that_is_made_afresh(steps):
    choices = {"prizes": {"lang": "fr", "prize": [{"name": "A", "amounts": [5]}]}}
    afresh = post("report", choices=choices).json
    memory._held.clear()
    post("report")
    assert post("report", choices=choices).json == post("report", choices=choices).json == afresh


def test_the_servers_memory_is_bounded(steps, monkeypatch):
    monkeypatch.setattr(memory, "MOST_ROUNDS", 40)  # room for one event of four, with its figures
    for content in (FOUR, YORK, YORK, FOUR):
        post("report", content)
    assert steps.count("load") == 3


@pytest.mark.parametrize("boards", options.BOARDS)
def test_the_crosstable_to_correct_has_the_boards_of_the_report(boards):
    teams = (SAMPLES / "teams.csv").read_text(encoding="utf-8")
    choices = {"prizes": {"boards": boards, "prize": [{"name": "A", "amounts": ["wrong"]}]}}
    table = read(post("download/table", teams, choices).data)
    assert by_name(table, "board") == by_name(read(teams, boards=boards), "board")


@pytest.mark.parametrize(
    ("control", "known"),
    [
        ("rank_by", RANKINGS),
        ("time_control", options.TIME_CONTROLS),
        ("edition", options.EDITIONS),
        ("boards", options.BOARDS),
        ("season_by", options.SEASON_MEASURES),
        ("by", MEASURES),
        ("require", REQUIREMENTS),
        ("sharing", SHARINGS),
        ("tie_breaks", SYSTEMS),
        ("ties", {*TIES, *SYSTEMS} - {"TPR"}),  # which is "tpr" there
    ],
)
def test_the_form_offers_every_choice_and_no_other(control, known):
    without_cuts = {value.partition("/")[0] for value in controls.CHOICES[control] if value}
    assert without_cuts == set(known)
