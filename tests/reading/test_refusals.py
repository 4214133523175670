"""A refusal says what a file holds and lacks, and which table it is about."""

import re

import pytest

from crosstab import CrosstabError
from tests.support import containers, invented, layouts
from tests.support.small import CLUB, rows
from tests.support.truth import read

TWO_GAMES = "Al Reed,Bo Ek{}\nCy Lund,Al Reed{}\nBo Ek,Cy Lund{}\n"
ROUNDS = "No,Name,Rtg,R1,R2,R3\n" + "".join(
    f"{at},{name},1900,{{0}}\n"
    for at, name in enumerate(["Al Ek", "Bo Ash", "Cy Lu", "Di Ulm", "Ed Oak"], 1)
)
TABLES = {
    "a ranking of 3": "1. Al Reed 2000 3.5\n2. Bo Ek 1900 2\n3. Cy Lund 1800 1\n",
    "table of teams": "Rk,Team,P,W,MP\n1,Old Mill,3,3,6\n2,Quay,3,2,4\n3,Northgate,3,1,2\n",
    "teams, not": "Round,Home,Away,Result\n1,Mill,Quay,2½-1½\n2,Quay,Bay,2-2\n3,Bay,Mill,0-4\n",
    "pairings at .* no result": "White,Black,Result\n" + TWO_GAMES.format(*",,,"),
    "columns A and B, but no Result": "White,Black\n" + TWO_GAMES.format("", "", ""),
    'such as "ja", are in no known': "White,Black,Result\n"
    + TWO_GAMES.format(",ja", ",nei", ",ja"),
    "players by number": "Round,White,Black,Result\n1,1,4,1-0\n1,2,3,0-1\n2,4,3,1-0\n",
    "one column of them": "White,Result\nAl Reed,1-0\nBo Ek,0-1\nCy Lund,1-0\n",
    "one player's games": "Rd,Opponent,Rtg,Result\n1,Bo Ek,1900,1\n2,Cy Lund,1800,0.5\n",
    'such as "1", but not the opponent': ROUNDS.format("1,0,0.5"),
    'such as "W", but not the opponent': ROUNDS.format("W,L,D"),
    'such as "0", but not the opponent': "Round,Board,Player,Score\n"
    + "".join(f"{r},1,Al Reed,0\n{r},1,Bo Ek,1\n" for r in "123"),
    "opponent, but no result": "Name,Rtg,R1,R2\nAl Ek,1900,Ulm,Lu\nBo Ash,1800,Lu,Ulm\n"
    "Cy Lu,1700,Ash,Ek\nDi Ulm,1600,Ek,Ash\n",
    "3 players with rounds but no games": "Name,1,2,3\nAl Ek,X,,\nBo Ash,,X,\nCy Lu,,,X\n",
    "a row for each round": "No,1,2,3,4\nName,Al Ek,Bo Ash,Cy Lu,Di Ulm\n"
    "R1,4w1,3b1,2w0,1b0\nR2,3b1,4w1,1w0,2b0\nR3,2w1,1b0,4b1,3w0\n",
    "higher numbers, up to 23": ROUNDS.format("14w1,23b1,12w0"),
    "The table at .* begins with": "Item,Cost\nHall rent,200\nScore sheets,15\nTea and coffee,40\n",
}
TEXTS = {
    "no row below": "No,Name,Rtg,1.Rd,2.Rd,Pts\n",
    "web page without a table": "<!doctype html><div id=root></div>",
    "XML or JSON": '{"players": []}',
    "web address": "https://example.org/open\n",
    "moves of a game": "1. e4 e5 2. Nf3 Nc6 1-0\n",
    'only text that begins with "Dear': "Dear members,\n",
}


@pytest.mark.parametrize("says", TABLES)
def test_a_table_that_is_no_crosstable(says):
    with pytest.raises(CrosstabError, match=says) as raised:
        read(TABLES[says])
    assert raised.value.where.row in (1, 2)


@pytest.mark.parametrize("says", TEXTS)
def test_a_text_without_a_table(says):
    with pytest.raises(CrosstabError, match=says) as raised:
        read(TEXTS[says])
    assert raised.value.where is None


def test_a_formula_without_a_value_is_no_name():
    def as_formulas(xml):
        return re.sub(rb'<c r="B([2-6])".*?</c>', rb'<c r="B\1"><f>Entries!A\1</f></c>', xml)

    data = containers.with_part(containers.xlsx(rows(CLUB)), "xl/worksheets/", as_formulas)
    with pytest.raises(CrosstabError, match='Sheet1!B2 holds the formula "=Entries!A2"'):
        read(data)


def test_a_trf_file_that_was_pasted_into_a_sheet():
    lines = layouts.trf(invented.swiss(8, 3)).decode().splitlines()
    with pytest.raises(CrosstabError, match="lines of a TRF file, but their columns are lost"):
        read(containers.xlsx([[line] for line in lines]))
