import io
import json
import socket
import subprocess
import sys
import tempfile
import tomllib
from importlib.resources import files
from pathlib import Path

import openpyxl
import pytest
from playwright.sync_api import expect

from crosstab.web import app, server
from tests.support.four import BOTH_WIN, FOUR, SAMPLES, STARTING_LIST

HERE = "http://127.0.0.1:8064"
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def address():
    command = [sys.executable, "-m", "crosstab", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as running:
        yield running.stderr.readline().split()[-1]
        running.terminate()


def post(route, content=None, choices=None, name="four.csv", **more):
    data = {
        "files": (io.BytesIO(content or FOUR.encode()), name),
        "choices": json.dumps(choices or {}),
    }
    return (
        app.create(8064)
        .test_client()
        .post(f"/page/{route}", data=data, **{"base_url": HERE} | more)
    )


def drop(page, **contents):
    script = """contents => {
        const dataTransfer = new DataTransfer();
        for (const [name, text] of Object.entries(contents))
            dataTransfer.items.add(new File([text], name + ".csv"));
        document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
    }"""
    page.evaluate(script, contents)


def winner(page, prize):
    return (
        page.frame_locator("#report")
        .locator(".prize", has=page.get_by_role("heading", name=prize))
        .locator(".who")
    )


def downloaded(page, button):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    return Path(download.value.path()).read_bytes()


def test_the_arbiters_whole_evening(visit, address, run, barriers):
    page = visit(address)
    drop(page, evening=BOTH_WIN)
    expect(page.locator("#findings")).to_contain_text('Tor Wren has "3w1", but Sol Yorke has "1b1"')
    page.get_by_role("button", name="Add a prize").click()
    prize = page.get_by_role("group", name="Prize").last
    prize.get_by_label("Name", exact=True).fill("Under 1750")
    prize.get_by_label("Rated under").fill("1750")
    prize.get_by_label("Amounts").fill("40")
    expect(winner(page, "Under 1750 (provisional)")).to_have_text("Rae Zinn")

    drop(page, evening=FOUR)
    expect(winner(page, "Under 1750")).to_have_text("Sol Yorke")
    expect(page.locator("#findings")).to_be_empty()
    assert barriers(page) == []
    winner(page, "Under 1750").click()
    expect(page.frame_locator("#report").get_by_role("dialog")).to_contain_text("1733 − 125 = 1608")

    Path("evening.csv").write_text(FOUR, encoding="utf-8", newline="")
    Path("prizes.toml").write_bytes(downloaded(page, "Save prize file"))
    run("evening.csv", "--prizes", "prizes.toml", "-o", "evening.xlsx")
    books = [
        openpyxl.load_workbook(f, data_only=True)
        for f in (io.BytesIO(downloaded(page, "Workbook")), "evening.xlsx")
    ]
    from_page, from_command = (
        {sheet.title: list(sheet.values) for sheet in book} for book in books
    )
    assert from_page == from_command
    assert ("Under 1750", 1, "Sol Yorke", "TPR 1608", 40, None) in from_page["Prizes"]


def test_a_starting_list_gets_a_helpful_message(visit, address):
    page = visit(address)
    drop(page, entries=STARTING_LIST)
    expect(page.get_by_role("alert")).to_contain_text("entries.csv")
    expect(page.get_by_role("alert")).to_contain_text("crosstable")
    assert "--" not in page.get_by_role("alert").inner_text()


def test_a_pasted_table_without_ratings_is_pointed_to_the_starting_list(visit, address, tmp_path):
    page = visit(address)
    page.get_by_text("Or paste it").click()
    rows = (line.split(",") for line in FOUR.splitlines())
    page.locator("#pasted").fill("\n".join("\t".join(row[:2] + row[4:]) for row in rows))
    page.get_by_role("button", name="Go to Starting list").click()
    expect(page.get_by_role("button", name="Choose the list")).to_be_focused()
    (tmp_path / "list.csv").write_text(STARTING_LIST + "4,Rae Zinn,1500,NOR\n")
    page.set_input_files("#list", tmp_path / "list.csv")
    expect(page.frame_locator("#report").locator(".prize")).to_contain_text("TPR 1973")


def test_an_error_hides_the_old_figures_and_loses_nothing_typed(visit, address):
    page = visit(address)
    page.get_by_role("button", name="Try the sample").click()
    page.get_by_label("Minimum of games").fill("3")
    page.get_by_label("Amounts").fill("100,50")
    expect(page.get_by_role("alert")).to_contain_text('"100,50"')
    expect(page.locator("#report")).to_be_hidden()
    expect(page.get_by_label("Minimum of games")).to_have_value("3")
    page.get_by_label("Amounts").fill("100, 50")
    expect(winner(page, "Best performance")).to_have_count(2)


def test_a_loaded_prize_file_is_saved_whole(visit, address):
    page = visit(address)
    page.get_by_role("button", name="Try the sample").click()
    page.set_input_files("#prize-file", SAMPLES / "prizes.toml")
    expect(winner(page, "Giant killer")).to_have_count(1)
    assert tomllib.loads(downloaded(page, "Save prize file").decode()) == tomllib.loads(
        (SAMPLES / "prizes.toml").read_text(encoding="utf-8")
    )


def test_several_files_give_a_season_whose_doubts_can_be_settled(visit, address):
    page = visit(address)
    drop(page, spring=FOUR, autumn=FOUR.replace("Sol Yorke", "Sol York"))
    expect(page.locator("#readings")).to_contain_text("2 events, 5 players")
    page.get_by_role("button", name="One person").click()
    expect(page.locator("#readings")).to_contain_text("2 events, 4 players")


def test_other_hosts_and_origins_are_refused():
    assert post("report", headers={"Origin": HERE}).status_code == 200
    assert post("report", base_url="http://localhost:8064").status_code == 200
    for host in ("http://elsewhere.test:8064", "http://127.0.0.1:9"):
        assert post("report", base_url=host).status_code == 403
    for origin in ("http://elsewhere.test", "http://127.0.0.1:9", "null"):
        assert post("report", headers={"Origin": origin}).status_code == 403


def test_a_files_name_is_never_a_path():
    answer = post("report", b"\n", name=str(SAMPLES / "open.csv"))
    assert answer.status_code == 422 and answer.json["error"]["text"].startswith("open.csv: ")


def test_a_large_upload_is_not_spooled_to_disk(monkeypatch):
    head = b'--b\r\nContent-Disposition: form-data; name="files"; filename="a.csv"\r\n\r\n'
    body = head + FOUR.encode() + b" " * 1_000_000 + b"\r\n--b--\r\n"
    monkeypatch.setattr(tempfile, "TemporaryFile", None)
    answer = (
        app.create(8064)
        .test_client()
        .post(
            "/page/report", data=body, base_url=HERE, content_type="multipart/form-data; boundary=b"
        )
    )
    assert "Una Vale" in answer.json["html"]


def test_too_large_an_upload_is_a_sentence(monkeypatch):
    monkeypatch.setattr(app, "UPLOAD_BYTES", 100)
    answer = post("report")
    assert answer.status_code == 413 and "Bring less" in answer.json["error"]["text"]


def test_it_listens_on_loopback_and_on_another_port_if_need_be():
    with (
        socket.create_server(("127.0.0.1", 0)) as taken,
        server.listen(taken.getsockname()[1]) as ours,
    ):
        assert ours.getsockname()[0] == "127.0.0.1"
        assert ours.getsockname()[1] != taken.getsockname()[1]


def test_the_pages_sample_is_the_sample_open():
    assert (files("crosstab.web") / "static" / "sample.csv").read_bytes() == (
        SAMPLES / "open.csv"
    ).read_bytes()


def test_a_crosstable_dropped_with_its_starting_list(visit, address):
    page = visit(address)
    drop(
        page, entries=STARTING_LIST.replace("1900", "2200") + "4,Rae Zinn,1500,NOR\n", evening=FOUR
    )
    expect(page.frame_locator("#report").locator(".prize")).to_contain_text("TPR 2073")


def test_the_usual_prizes_come_in_the_drafts_order(visit, address):
    page = visit(address)
    page.get_by_role("button", name="Try the sample").click()
    page.get_by_role("button", name="Add the usual ones").click()
    expect(page.get_by_label("Name", exact=True).first).to_have_value("Main prizes")


@pytest.mark.parametrize(
    ("prize", "said"),
    [
        ({"amounts": ["100,50"]}, "each comma followed by a space"),
        ({"rating_under": "U1800"}, "“Rated under” cannot be"),
        ({"where": "women"}, "sex = w."),
        ({"where": {"Typ": "U12"}}, "Add it under “Starting list”"),
    ],
)
def test_errors_speak_of_the_form(prize, said):
    text = post("report", choices={"prizes": {"prize": [{"name": "A", **prize}]}}).json["error"][
        "text"
    ]
    assert said in text and "--" not in text and "quotes" not in text
