"""Who is in a prize's category: by rating, year of birth and the file's other columns."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from crosstab import names, values, words
from crosstab.event import Event, Kept
from crosstab.figures.records import Player
from crosstab.model import CrosstabError, Finding, Role
from crosstab.prizes.prize import Prize

_BRING = "--players can bring it from a starting list."
_ROLES: dict[Role, Callable[[Player], object]] = {
    Role.SEX: lambda player: player.sex,
    Role.FEDERATION: lambda player: player.federation,
    Role.CLUB: lambda player: player.club,
    Role.TITLE: lambda player: player.title,
    Role.BORN: lambda player: player.born,  # the year, so that no date of birth is shown
}


class Column(NamedTuple):
    name: str
    role: Role | None
    cells: list[str]
    meanings: Mapping[str, str] = {}  # of the file's own letters for the sexes

    def key(self, cell: str) -> str:
        """Equal for cells that mean the same: F and w are both a woman."""
        if self.role is Role.SEX:
            cell = values.sex(cell) or cell
        return names.fold(names.title_of(cell) or cell if self.role is Role.TITLE else cell)

    def wanted(self, cell: str) -> str:
        return self.key(self.meanings.get(cell.casefold(), cell))

    def found(self) -> dict[str, str]:
        """Each value once, in order."""
        spellings = {self.key(cell): cell for cell in sorted(set(self.cells), reverse=True) if cell}
        return dict(
            sorted(
                spellings.items(),
                key=lambda entry: (len(entry[0]) if entry[0][-1:].isdigit() else 0, entry),
            )
        )


def _find(event: Event, wanted: str) -> Kept | None:
    """By its header, or else by its role."""
    folded = names.fold(wanted).strip(". ")
    headed = (kept for kept in event.columns if names.fold(kept.header).strip(". ") == folded)
    kept = next(headed, None) or next((k for k in event.columns if k.role == folded), None)
    if not kept and folded == Role.TITLE and any(event.players["title"]):  # with the names
        return Kept(wanted, Role.TITLE, [""] * len(event.players))
    return kept


def check(prize: Prize, events: Sequence[Event]) -> None:
    """One section may well have no women or juniors, so a column need only be in some."""
    source = events[0].source
    for wanted in [*prize.where, *filter(None, [prize.per])]:
        if not any(_find(event, wanted) for event in events):
            columns = [kept for event in events for kept in event.columns]
            known = [
                *(k.header for k in columns),
                *(k.role for k in columns if k.role and k.role in _ROLES),
            ]
            raise CrosstabError(
                f"{source} has no column {words.quoted(wanted)}, or only an empty one. "
                f"{words.did_you_mean(wanted, known)} {_BRING}"
            )
    by_age = prize.born_from or prize.born_until
    if by_age and not any(event.players["born"].notna().any() for event in events):
        raise CrosstabError(f"{source} has no years of birth. {_BRING}")


def column(event: Event, players: list[Player], wanted: str) -> Column:
    if not (kept := _find(event, wanted)):
        return Column(wanted, None, [""] * len(players))
    role, printed = kept.role, kept.cells
    # A table's Club and a list's Team have one role, but a header means that column alone.
    by_header = role in (Role.CLUB, Role.FEDERATION) and names.fold(wanted) != role
    if role and role in _ROLES and not by_header:
        fallback = [""] * len(players) if role is Role.BORN else printed
        printed = [str(_ROLES[role](p) or cell) for p, cell in zip(players, fallback, strict=True)]
    if role is Role.SEX and names.fold(wanted) != role:
        return Column(
            wanted, role, printed, dict(zip(map(str.casefold, kept.cells), printed, strict=True))
        )
    return Column(wanted, role, printed)


class Outside(NamedTuple):
    reason: str
    plainly: bool = True  # False where the player might have expected to be in


def outsiders(
    prize: Prize, event: Event, players: list[Player]
) -> tuple[dict[int, Outside], list[Finding]]:
    """Who is not in the category, and why."""
    found = {p.at: why for p in players if (why := _by_rating(prize, p) or _by_birth(prize, p))}
    findings = []
    by_age = prize.born_from or prize.born_until
    if by_age and (unknown := [player.name for player in players if not player.born]):
        message = f"{prize.name}: left out for want of a year of birth: {words.listed(unknown)}."
        findings.append(Finding("warning", "prize-born", None, message))
    for name, cells in prize.where.items():
        its = column(event, players, name)
        present, wanted = its.found(), {its.wanted(cell) for cell in cells}
        for cell in (cell for cell in cells if cell and its.wanted(cell) not in present):
            message = (
                f"{prize.name}: nobody has {name} {words.quoted(cell)}. "
                f"The values found are {words.listed([*present.values()], most=40) or 'none'}."
            )
            findings.append(Finding("warning", "prize-value", None, message))
        for at, cell in enumerate(its.cells):
            if its.key(cell) not in wanted:
                found.setdefault(at, Outside(f"{name} is {cell or 'empty'}"))
    return found, findings


def _by_rating(prize: Prize, player: Player) -> Outside | None:
    if not player.rating:
        let_in = not prize.has_band if prize.unrated_players is None else prize.unrated_players
        return None if let_in else Outside("unrated", plainly=False)
    if prize.unrated_players == "only":
        return Outside(f"rated {player.rating}")
    if prize.rating_from and player.rating < prize.rating_from:
        return Outside(f"rated {player.rating}, under {prize.rating_from}")
    if prize.rating_under and player.rating >= prize.rating_under:
        return Outside(f"rated {player.rating}, not under {prize.rating_under}")
    return None


def _by_birth(prize: Prize, player: Player) -> Outside | None:
    if not (prize.born_from or prize.born_until):
        return None
    if not player.born:
        return Outside("year of birth unknown", plainly=False)
    fits = (prize.born_from or 0) <= player.born <= (prize.born_until or player.born)
    return None if fits else Outside("not in the age group")
