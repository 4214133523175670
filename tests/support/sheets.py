"""Small tables made of a test's own cells, and ways to change a table."""

from itertools import zip_longest

from tests.support import containers
from tests.support.small import rows

NAMES = ["Al Ash", "Bo Bay", "Cy Cox", "Di Day", "Ed Elm", "Fay Fir"]


def swiss(*cells, header="R1,R2,R3,Pts"):
    """A numbered row for each of `cells`. The ratings fall from 1900 by 50."""
    body = (f"{at + 1},{NAMES[at]},{1900 - 50 * at},{own}" for at, own in enumerate(cells))
    return "\n".join([f"No,Name,Rtg,{header}", *body])


def grid(*cells, more=""):
    """The same players with a column for each. `more` goes on the end of the header."""
    header = ",".join(["Name,Elo", *map(str, range(1, len(cells) + 1))]) + more
    body = (f"{NAMES[at]},{1900 - 50 * at},{own}" for at, own in enumerate(cells))
    return "\n".join([header, *body])


def with_column(text, header, cells, at=None):
    """CSV with one more column, by default the last."""
    table = rows(text)
    for row, cell in zip(table, [header, *cells], strict=True):
        row.insert(len(row) if at is None else at, str(cell))
    return containers.csv(table)


def beside(left, right, gap=1):
    """Two tables side by side, with so many empty columns between them."""
    widths = max(map(len, left)) + gap, max(map(len, right))
    return [
        one + [""] * (widths[0] - len(one)) + other + [""] * (widths[1] - len(other))
        for one, other in zip_longest(left, right, fillvalue=[])
    ]
