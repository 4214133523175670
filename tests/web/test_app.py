"""The server, without a browser."""

import io
import json
import re
import socket
import tempfile
from dataclasses import fields
from importlib.resources import files

import pytest

from crosstab.base import options
from crosstab.base.measures import MEASURES, RANKINGS
from crosstab.prizes.conditions import REQUIREMENTS
from crosstab.prizes.prize import FILE_KEYS, PRIZE_KEYS, SHARINGS
from crosstab.prizes.ties import TIES
from crosstab.rules.tie_breaks import SYSTEMS
from crosstab.web import app, controls
from tests.support.four import BOTH_WIN, FOUR, SAMPLES, STARTING_LIST
from tests.support.truth import by_name, read
from tools import texts

HERE = "http://127.0.0.1:8064"


def client():
    return app.create(8064).test_client()


def post(route, content=FOUR, choices=None, name="four.csv", brought=None, **more):
    data = {
        "files": (io.BytesIO(content.encode()), name),
        "brought": [(io.BytesIO(text.encode()), own) for own, text in (brought or {}).items()],
        "choices": json.dumps(choices or {}),
    }
    return client().post(f"/page/{route}", data=data, **{"base_url": HERE} | more)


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
    wanted = {field.name for kind in kinds for field in fields(kind)} - {"bands"}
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
    assert "Una Vale" in answer["facts"]["players"]


def test_a_faulty_prize_file_is_told_of_in_its_own_terms():
    answer = post("files", brought={"p.toml": '[[prize]]\nname = "A"\nrating_under = "U18"'})
    assert answer.json["error"]["text"].startswith('p.toml: prize "A": rating_under cannot be')


OTHER_RESULTS = """\
No.,Name,Rtg,1.Rd,2.Rd,3.Rd,Pts.
1,Tor Wren,1900,3w0,4b1,2w1,2
2,Una Vale,1800,4b0,3w0,1b0,0
3,Sol Yorke,1700,1b1,2b1,4w1,3
4,Rae Zinn,1500,2w1,1w0,3b0,1
"""


@pytest.mark.parametrize(
    ("held", "name", "content", "found"),
    [
        (BOTH_WIN, "mended.csv", FOUR, {"role": "crosstable", "replaces": 0}),
        (FOUR, "four.csv", FOUR.replace("Yorke", "York"), {"role": "crosstable", "replaces": 0}),
        (
            FOUR,
            "other.csv",
            FOUR.replace("Yorke", "York"),
            {"role": "crosstable", "replaces": None},
        ),
        (FOUR, "four.csv", OTHER_RESULTS, {"role": "crosstable", "replaces": None}),
        ("unreadable", "four.csv", FOUR, {"role": "crosstable", "replaces": 0}),
        ("unreadable", "other.csv", FOUR, {"role": "crosstable", "replaces": None}),
        (
            "Date : 2025/07/12\n" + FOUR,
            "four.csv",
            "Date : 2025/07/19\n" + FOUR,
            {"role": "crosstable", "replaces": None},
        ),
        (FOUR, "four.csv", STARTING_LIST, {"role": "list"}),
        (
            FOUR,
            "a.toml",
            'same = [["A", "B"]]',
            {"role": "matches", "settings": {"same": [["A", "B"]]}},
        ),
    ],
)
def test_a_brought_file_is_known_by_its_content(held, name, content, found):
    (told,) = post("files", held, brought={name: content}).json
    assert told.items() >= found.items()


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
