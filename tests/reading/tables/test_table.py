"""What a table's cells say, with their styles."""

from tests.support import containers
from tests.support.opened import draft, games
from tests.support.small import CLUB, GAMES, rows


def test_a_style_that_only_decorates_a_result_adds_nothing_to_it():
    page = containers.html(rows(CLUB)).replace(b"4w1", b'<span class="highlight">4w1</span>')
    assert games(draft(page)) == GAMES
