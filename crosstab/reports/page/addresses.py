"""Each player's own link. It goes by the name, so it survives a file that was sorted anew."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from markupsafe import Markup, escape

from crosstab.base import names
from crosstab.base.text import slug
from crosstab.event.model import Player
from crosstab.figures.section import Section

_Entrant = tuple[Player, Section]
_Difference = Callable[[Player, Section], object]
# What tells namesakes apart, from the most lasting to the least.
_DIFFERENCES: tuple[_Difference, ...] = (
    lambda player, section: section.event.facts.section or section.event.name,
    lambda player, section: player.fide_id,
    lambda player, section: player.team or player.club,
    lambda player, section: player.rating,
    lambda player, section: player.number,
)


def _told_apart(
    start: str, namesakes: list[_Entrant], differences: Sequence[_Difference]
) -> Iterator[tuple[Player, str]]:
    if len(namesakes) == 1 or not differences:
        for count, (player, _) in enumerate(namesakes, 1):
            yield player, start if count == 1 else f"{start}_{count}"
        return
    groups: dict[str, list[_Entrant]] = defaultdict(list)
    for entrant in namesakes:
        groups[slug(str(differences[0](*entrant) or ""))].append(entrant)
    for difference, group in groups.items():
        longer = f"{start}.{difference}" if len(groups) > 1 else start
        yield from _told_apart(longer, group, differences[1:])


def ids(sections: Sequence[Section]) -> dict[Player, str]:
    """For all players of one page: p-ada-voss."""
    by_name: dict[str, list[_Entrant]] = defaultdict(list)
    for section in sections:
        for player in section.players:
            by_name[slug(" ".join(names.key(player.name)))].append((player, section))
    found: dict[Player, str] = {}
    for name, namesakes in by_name.items():
        found.update(_told_apart(f"p-{name}", namesakes, _DIFFERENCES))
    return found


class Named(dict[Player | None, Markup]):
    """Each player's name as a link to their entry, or as text if this page has none."""

    def __init__(self, ids: dict[Player, str]) -> None:
        for player, own in ids.items():  # an id is letters and digits
            self[player] = Markup(f'<a href="#{own}">{escape(player.name)}</a>')

    def __missing__(self, player: Player | None) -> Markup:
        return escape(player.name if player else "")
