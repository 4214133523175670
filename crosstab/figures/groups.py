"""The groups that an event's players fall into: rating bands, and the file's own categories."""

import re
from collections.abc import Sequence

from crosstab.base.roles import Role
from crosstab.event.model import Event, Player
from crosstab.rules.tables import half_up

_SMALLEST_BAND, _MOST_BANDS = 8, 4
_ROUND_RATING = 50  # bands end at multiples of this
_MOST_CATEGORIES = 12
_WORD = re.compile(r"[^\W\d_]")
_YEAR = re.compile(r"(19|20)\d\d|\d\d?[-./ ]\w+[-./ ]\d\d")


def even_bands(players: Sequence[Player]) -> list[int]:
    """Round ratings that part the rated players into bands of about equal size."""
    rated = sorted(player.rating for player in players if player.rating)
    bands = min(_MOST_BANDS, len(rated) // _SMALLEST_BAND)
    cuts = (rated[len(rated) * n // bands] for n in range(1, bands))
    limits = {_ROUND_RATING * half_up(cut, _ROUND_RATING) for cut in cuts}
    return sorted(limit for limit in limits if rated[0] < limit <= rated[-1])


def other_categories(event: Event) -> dict[str, list[str]]:
    """Columns of no known role that hold a few words, each for several players: U12, U14, S60."""
    found = {}
    for header, role, cells in event.columns:
        kinds = set(filter(None, cells))
        filled = len(cells) - cells.count("")
        if (
            role in (None, Role.OTHER)
            and len(kinds) <= min(_MOST_CATEGORIES, filled // 2)
            and (len(kinds) > 1 or filled < len(cells))
            and all(_WORD.search(kind) and not _YEAR.search(kind) for kind in kinds)
        ):
            found[header] = cells
    return found
