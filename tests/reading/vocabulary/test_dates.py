import pytest

from crosstab.reading.vocabulary import dates

MARCH_12, SPAN = ["2025-03-12"], ["2025-03-12", "2025-03-14"]
TYPED = {
    "2025/03/12": MARCH_12,
    "12. 03. 2025": MARCH_12,
    "12-03-2025": MARCH_12,
    "12-Mar-2025": MARCH_12,
    "Wed, 12th March 2025": MARCH_12,
    "March 12th, 2025": MARCH_12,
    "12 de marzo de 2025": MARCH_12,
    "12 maart 2025": MARCH_12,
    "12 марта 2025": MARCH_12,
    "12 maaliskuuta 2025": MARCH_12,
    "Round 3 - 12.03.2025": MARCH_12,
    "1er août 2024": ["2024-08-01"],
    "3. června 2024": ["2024-06-03"],
    "3. července 2024": ["2024-07-03"],
    "2025/03/12 to 2025/03/14": SPAN,
    "12.-14.03.2025": SPAN,
    "12.–14. März 2025": SPAN,
    "du 12 au 14 mars 2025": SPAN,
    "March 12-14, 2025": SPAN,
    "12/03/2025 - 14/03/2025": SPAN,
    "03/12/2025 - 03/14/2025": SPAN,
    "30 Dec - 2 Jan 2025": ["2024-12-30", "2025-01-02"],
    "05/05/2025": ["2025-05-05"],
    "01/05/2025": [],
    "30.02.2025": [],
    "March 2025": [],
    "5th Junior 2025": [],
    "Round 5 Marathon 2025": [],
}


@pytest.mark.parametrize("text", TYPED)
def test_days(text):
    assert [day.isoformat() for day in dates.days(text)] == TYPED[text]


@pytest.mark.parametrize("text", ["2025", "01/05/2025", "2025.??.??", "20250301"])
def test_year(text):
    assert dates.year(text) == 2025


@pytest.mark.parametrize(
    ("cell", "year", "day"),
    [("'09", 2009, "None"), ("39448", 2008, "2008-01-01"), ("20080901", 2008, "2008-09-01")],
)
def test_a_birth_may_be_a_bare_number(cell, year, day):
    found = dates.birth(cell, "day-first", 2024)
    assert (dates.may_be_a_birth(cell), found.year, str(found.day)) == (True, year, day)
