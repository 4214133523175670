"""Small invented events, and short ways to run them."""

import json

import tomli_w
from click.testing import CliRunner

import crosstab
from crosstab.cli import commands

CLUB = """\
No.,Name,Rtg,1.Rd,2.Rd,3.Rd,Pts.
1,Ada Voss,2300,4w1,3b1,2w-,2
2,Ida Moen,1850,5b1,6w0,1b+,2
3,Bo Ek,1800,6w½,1w0,-½,1
4,Cy Lund,1700,1b0,-1,6b1,2
5,Jo Hale,1801,2w0,7b1,-0,1
6,Mo Kerr,1900,3b½,2b1,4w0,1.5
7,Kit Roe,0,-1,5w0,-0,1
""".encode()

# TPRs with unrated Eve as 1200: Ann 2633, Gil 1825, Rob 1442, Cal 1591, Eve 1575, Dot 1758,
# Lu 1492, Bea 833. By default she counts as 1680, which gives Cal 1751, Lu 1652 and Bea 993.
EIGHT = b"""\
Rk.,Name,Rtg,sex,Born,Club,Typ,1.Rd,2.Rd,3.Rd,Pts.
1,Ann Tate,2100,w,1980,Mill,,7w1,5b1,4w1,3
2,Eve Usher,0,w,2012,Quay,U14,8b1,3w0,6b1,2
3,Cal Vane,1750,,2008,mill,U18,6w1,2b1,5w0,2
4,Gil West,1800,,1960,Quay,,5b1,8w1,1b0,2
5,Dot Yule,1799,w,2007,Quay,U18,4w0,1w0,3b1,1
6,Lu Zane,1400,,2011,,U14,3b0,7b1,2w0,1
7,Rob Bale,1900,,1959,Mill,,1b0,6w0,8b1,1
8,Bea Amis,1200,w,,Mill,,2w0,4b0,7w0,0
"""

SHORT = b"""\
No,Name,Rating,R1,R2,R3,R4,R5
1,Ed Marsh,1900,W3,W4,D5,W6,D2
2,Flo Nash,1950,D4,L3,L6,W5,D1
3,Gus Orme,1880,L1,W2,L7,L4,D5
4,Hal Penn,1820,D2,L1,H,W3,W6
5,Ivy Quill,1760,W6,B,D1,L2,D3
6,Jon Rook,1700,L5,U,W2,L1,L4
7,Di Shaw,1600,U,U,W3,U,U
"""


def events_of(source, **options):
    events = crosstab.read(source) if isinstance(source, bytes) else source
    return json.loads(crosstab.analyse(events, **options).render("json"))["events"]


def report(source, **options):
    (event,) = events_of(source, **options)
    return event


def players(source, **options):
    return {player["name"]: player for player in report(source, **options)["players"]}


def prize_file(*prizes, **rules):
    return tomli_w.dumps({"version": 1, **rules, "prize": prizes}).encode()


def awards(event):
    return [(a["prize"], a["place"], a["player"], a["amount"]) for a in event["awards"]]


def said(event, code):
    return [finding["message"] for finding in event["findings"] if finding["code"] == code]


def run(*arguments):
    return CliRunner().invoke(commands.crosstab, [str(argument) for argument in arguments])


def solo(own, rounds, above="", **columns):
    """A Swiss table in which only Hero's games are filled in.

    A round is (rating, score), with a title and a federation if wanted, or else Hero's cell.
    `columns` are Hero's further cells, by header.
    """
    columns = {"Title": "", "FED": ""} | columns
    cells, others = [], []
    for at, round_ in enumerate(rounds):
        if isinstance(round_, str):
            cells.append(round_)
            continue
        rating, score, title, federation = (*round_, "", "")[:4]
        marks = {1: "10", 0.5: "½½", 0: "01", "+": "+-", "-": "-+"}[score]
        number = len(others) + 2
        cells.append(f"{number}w{marks[0]}")
        theirs = [f"1b{marks[1]}" if n == at else "-0" for n in range(len(rounds))]
        details = [title, federation, *[""] * (len(columns) - 2)]
        others.append(
            [
                number,
                f"Opponent {chr(65 + at % 26) * (2 + at // 26)}",
                rating or 0,
                *details,
                *theirs,
            ]
        )
    header = ["No.", "Name", "Rtg", *columns, *(f"{n + 1}.Rd" for n in range(len(rounds)))]
    rows = [header, [1, "Hero", own or 0, *columns.values(), *cells], *others]
    return (above + "".join(",".join(map(str, row)) + "\n" for row in rows)).encode()


def hero(own, rounds, **options):
    return players(solo(own, rounds), **options)["Hero"]
