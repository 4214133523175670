"""Pages to open in the browser, and ways to read them."""

import re

from selectolax.lexbor import LexborHTMLParser

import crosstab
from crosstab.base.language import Language
from tests.support import containers

PHONE = {"width": 375, "height": 700}
# Two teams of two, who meet twice. Ann has 2 of 2 on board 1, and Dan 1½ of 2 on board 2.
TEAMS = b"""\
Round,Board,White,White Elo,White Team,Black,Black Elo,Black Team,Result
1,1,Ann Tate,2100,Mill,Cal Vane,2000,Quay,1-0
1,2,Dan West,1800,Quay,Bea Amis,1900,Mill,1-0
2,1,Cal Vane,2000,Quay,Ann Tate,2100,Mill,0-1
2,2,Bea Amis,1900,Mill,Dan West,1800,Quay,1/2-1/2
"""


def html_of(source, *prizes, style=None, **options):
    source = source.encode() if isinstance(source, str) else source
    listed = {"currency": "€", "prize": list(prizes)} if prizes else None
    report = crosstab.analyse(crosstab.read(source), prizes=listed, **options)
    return report.render("html", **style or {}).decode()


def sections(**tables):
    """A workbook with a sheet for each section, from their tables as CSV."""
    sheets = {
        name: [line.split(",") for line in table.splitlines()] for name, table in tables.items()
    }
    return containers.xlsx([], **sheets)


def texts_in(selector, html):
    """The text of each element that a selector finds, without a browser."""
    found = LexborHTMLParser(html).css(selector)
    return [" ".join(node.text(separator=" ").split()) for node in found]


class Marking(Language):
    """Puts each text in brackets, and remembers it."""

    code, decimal_mark, group_mark = "xx", ",", "."

    def __init__(self):
        self.asked = set()

    def text(self, english, plural="", number=1):
        self.asked.add(english)
        return f"[{super().text(english, plural, number)}]"


def words_outside_brackets(html):
    page = LexborHTMLParser(html)
    for code in page.css("script, style"):
        code.decompose()
    text = page.text(separator=" ")
    while (shorter := re.sub(r"\[[^\[\]]*\]", " ", text)) != text:
        text = shorter
    return set(re.findall(r"[A-Za-z]{4,}", text))


def names(page):
    return page.locator(".ranking tbody tr:visible a").all_inner_texts()


def headers(page):
    return page.locator(".ranking th:visible").all_inner_texts()


def printed(page):
    """The text of each sheet of paper."""
    import pypdfium2

    sheets = pypdfium2.PdfDocument(page.pdf(format="A4"))
    return [" ".join(sheet.get_textpage().get_text_range().split()) for sheet in sheets]


def choose_to_print(page, what):
    page.evaluate("() => { window.print = () => {} }")  # the dialog is the browser's own
    page.locator("summary", has_text="Print").click()
    page.get_by_role("button", name=what, exact=True).click()
    return printed(page)
