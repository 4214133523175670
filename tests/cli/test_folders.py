"""A batch's folder is posted, and people keep links to its pages."""

import re
from pathlib import Path

import pytest

from tests.support import containers
from tests.support.four import FOUR, UNFINISHED, files_in
from tests.support.small import CLUB


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")


def page(name):
    return Path("site", name).read_text(encoding="utf-8")


def pages():
    return [name for name in files_in("site") if name.endswith(".html")]


def links(name):
    return set(re.findall(r'href="([\w-]+\.html)"', page(name)))


def test_an_event_keeps_its_address_when_a_namesake_comes_and_goes(run):
    write("events/b/open.csv", FOUR)
    run("events", "-o", "site/")
    write("events/a/open.csv", CLUB)
    run("events", "-o", "site/")
    assert "Una Vale" in page("open.html") and "Alma Reed" in page("open-2.html")
    Path("events/b/open.csv").unlink()
    assert "Removed site" in run("events", "-o", "site/").stderr
    assert pages() == ["index.html", "open-2.html"] and "Alma Reed" in page("open-2.html")


def test_a_file_that_fails_keeps_its_page_and_its_address(run):
    write("events/b/open.csv", FOUR)
    write("events/club.csv", CLUB)
    run("events", "-o", "site/")
    write("events/b/open.csv", "nothing")
    write("events/a/open.csv", CLUB)
    run("events", "-o", "site/", code=3)
    assert pages() == ["club.html", "index.html", "open-2.html", "open.html"]
    assert "Una Vale" in page("open.html") and "open.html" in links("index.html")
    assert page("index.html").count("Not up to date") == 1
    write("events/b/open.csv", FOUR)
    run("events", "-o", "site/")
    assert "Una Vale" in page("open.html") and "Not up to date" not in page("index.html")


@pytest.mark.parametrize("has_memory", [True, False])
def test_a_kept_page_stays_listed_by_its_name_however_often_its_file_fails(run, has_memory):
    write("cup.csv", f"Tom & Ida's Cup\n{CLUB}")
    run("four.csv", "cup.csv", "-o", "site/")
    published = page("cup.html")
    if not has_memory:
        next(Path("site").glob(".*")).unlink()
    Path("cup.csv").unlink()
    for _ in range(2):
        run("four.csv", "cup.csv", "-o", "site/", "--no-notes", code=3)
        assert page("cup.html") == published
        assert '"cup.html">Tom &amp; Ida&#39;s Cup<' in page("index.html")


def test_a_section_that_cannot_be_read_keeps_its_page(run):
    four, club = ([line.split(",") for line in text.splitlines()] for text in (FOUR, CLUB))
    Path("congress.xlsx").write_bytes(containers.xlsx(four, Minor=club))
    run("congress.xlsx", "-o", "site/")
    published = pages()
    spoilt = [club[0], *([*row[:3], "@@", "@@", "@@", *row[6:]] for row in club[1:])]
    Path("congress.xlsx").write_bytes(containers.xlsx(four, Minor=spoilt))
    run("congress.xlsx", "-o", "site/", code=3)
    assert pages() == published and page("index.html").count("Not up to date") == 1


def test_a_seasons_folder_keeps_the_page_of_a_file_that_fails(run):
    write("club.csv", CLUB)
    run("season", "four.csv", "club.csv", "-o", "site/")
    write("club.csv", "nothing")
    run("season", "four.csv", "club.csv", "-o", "site/", code=3)
    assert "Alma Reed" in page("club.html") and "club.csv" in page("index.html")


def test_a_read_only_page_is_neither_replaced_nor_removed(run):
    write("club.csv", CLUB)
    run("four.csv", "club.csv", "-o", "site/")
    published = page("four.html")
    Path("site/four.html").chmod(0o444)
    assert "read-only" in run("four.csv", "club.csv", "-o", "site/", "--cap", 9, code=3).stderr
    assert "Not up to date" in page("index.html")
    run("club.csv", "-o", "site/")
    assert page("four.html") == published


def test_only_its_own_pages_are_removed(run):
    write("club.csv", CLUB)
    run("four.csv", "-o", "site/by-hand.html")
    run("four.csv", "club.csv", "-o", "site/")
    write("site/four.html", "the club's own page")
    run("club.csv", "-o", "site/")
    assert pages() == ["by-hand.html", "club.html", "four.html", "index.html"]


@pytest.mark.parametrize("memory", [None, "{", "[1]", '{"a": {"1": "../elsewhere.html"}}'])
def test_without_its_memory_the_index_tells_the_stale_pages(run, memory):
    write("club.csv", CLUB)
    run("four.csv", "club.csv", "-o", "site/", "-o", "elsewhere.html")
    (kept,) = Path("site").glob(".*")
    kept.unlink() if memory is None else kept.write_text(memory)
    run("club.csv", "-o", "site/")
    assert pages() == ["club.html", "index.html"] and Path("elsewhere.html").exists()


def test_the_folder_does_not_show_where_the_files_are_kept(run):
    write("private/open.csv", FOUR)
    run("private", "-o", "site/")
    assert not [path for path in Path("site").iterdir() if b"private" in path.read_bytes()]


def test_a_named_report_in_the_folder_is_not_a_pages_address(run):
    run("four.csv", "-o", "site/", "-o", "site/four.html")
    assert links("index.html") == {"four-2.html"}


def test_sections_link_to_each_other_and_back(run):
    write("congress.csv", f"Open\n{FOUR}\nMinor\n{CLUB}")
    run("congress.csv", "four.csv", "-o", "site/")
    first, second = sorted(links("index.html") - {"four.html"})
    assert {second, "index.html"} <= links(first) and {first, "index.html"} <= links(second)
    assert links("four.html") == {"index.html"}


def test_the_index_names_files_reasons_and_what_was_skipped(run):
    write("events/early.csv", UNFINISHED)
    write("events/photo.jpg", "")
    run("events", "-o", "site/")
    assert all(said in page("index.html") for said in ("early.csv", "photo.jpg", "without a"))


def test_a_pdf_in_a_folder_is_read(run):
    write("events/four.csv", FOUR)
    write("events/scan.pdf", "%PDF-1.4 and no more")
    assert "scan.pdf" in run("events", code=3).stderr
