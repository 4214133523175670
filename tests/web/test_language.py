"""The page's own words, in the language of the browser or the one that is chosen."""

import re

import pytest
from playwright.sync_api import expect
from selectolax.lexbor import LexborHTMLParser

from crosstab.base import language
from tests.support.desk import Desk
from tests.support.four import FOUR
from tests.support.pages import Marking, words_outside_brackets
from tests.support.server import HERE, client, post
from tools import texts


@pytest.mark.parametrize(
    ("asked", "code"), [("fr-CH,en;q=0.5", "fr"), ("it,de;q=0.8,en;q=0.5", "de"), ("it", "en")]
)
def test_the_page_is_in_the_first_of_the_browsers_languages_that_it_has(asked, code):
    page = client().get("/", base_url=HERE, headers={"Accept-Language": asked}).text
    assert f'<html lang="{code}">' in page


def test_every_word_of_the_page_comes_through_the_catalogue(monkeypatch):
    marking = Marking()
    monkeypatch.setattr(language, "language", lambda code: marking)
    page = re.sub("</?template[^>]*>", "", client().get("/", base_url=HERE).text)
    names = {"crosstab", "English", "Deutsch", "Espa", "Fran"}
    assert words_outside_brackets(page) == names
    for name in ("aria-label", "placeholder"):
        for control in LexborHTMLParser(page).css(f"[{name}]"):
            assert not words_outside_brackets(control.attributes[name] or "")
    gathered = texts.gathered()
    assert [english for english in marking.asked if english not in gathered] == []


def test_the_report_follows_the_page_unless_it_has_a_language_and_csv_never_does():
    french = {"Accept-Language": "fr"}
    assert '<html lang="fr">' in post("report", headers=french).json["html"]
    german = {"prizes": {"lang": "de"}}
    assert '<html lang="de">' in post("report", choices=german, headers=french).json["html"]
    assert post("download/csv", headers=french).data == post("download/csv").data


def test_a_chosen_language_outlasts_a_reload_and_keeps_the_work(visit, address):
    desk = Desk(visit(address, locale="de-DE"))
    desk.drop(four=FOUR)
    expect(desk.readings).to_contain_text("4 Spieler")
    desk.speak("fr")
    desk.reload()
    expect(desk.readings).to_contain_text("4 joueurs")


def test_usual_names_and_what_was_settled_follow_the_language(desk):
    desk.press("Try the sample")
    desk.press("Show the table")
    desk.page.get_by_label("Role of Born").select_option(label="other")
    desk.speak("fr")
    expect(desk.settled).to_contain_text(["autre"])
    names = desk.prizes.locator(".name")
    expect(names).to_have_text(["Meilleure performance"])
    desk.set("Montants", "40")
    desk.page.locator("#draft").click()
    expect(names.nth(1)).to_have_text("Prix du classement général")
    expect(desk.field("Nom", desk.prizes.nth(1))).to_have_value("Prix du classement général")
    expect(desk.prize("Prix du classement général")).to_be_attached()

    desk.speak("en")
    expect(names).to_contain_text(["Best performance", "Main prizes", "Under 1700"])
    assert [prize["name"] for prize in desk.saved()["prize"]].count("Best performance") == 1
