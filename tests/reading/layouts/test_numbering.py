"""What the opponents' numbers refer to, and how that is said."""

import pytest

from crosstab.base.findings import Refusal
from tests.support.truth import games, read

# The second group of an event, whose places go on from those of the first.
GROUP = """\
11,Al Ash,1900,14w1,12b1,13w1,3
12,Bo Bay,1800,13b½,11w0,14b1,1.5
13,Cy Cox,1700,12w½,14b1,11b0,1.5
14,Di Day,1600,11b0,13w0,12w0,0
"""


def test_a_shared_place_that_is_left_blank_counts_on_from_the_one_above():
    event = read("Rank,Name,Rtg,R1,R2,R3,Pts\n" + GROUP.replace("13,Cy", ",Cy"))
    assert games(event)["al ash"][1] == [("bay bo", 1), ("cox cy", 1), ("day di", 1)]


def test_numbers_without_a_header_are_called_numbers():
    assert str(read(GROUP).layout).endswith("opponents by number")


def test_between_two_numberings_the_user_decides_by_naming_a_column():
    table = "No,Name,Rtg,1.Rd\n2,Al Ash,1900,3w1\n1,Bo Bay,1800,4w1\n"
    table += "4,Cy Cox,1700,1b0\n3,Di Day,1600,2b0"
    with pytest.raises(Refusal, match="naming the column that does not number the players"):
        read(table)
