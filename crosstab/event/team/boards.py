"""The board on which a player competes for a prize."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import fmean

from crosstab.base import numbers
from crosstab.base.findings import Code, Finding
from crosstab.base.roles import Role
from crosstab.base.words import Phrase
from crosstab.event.team import line_ups
from crosstab.event.team.line_ups import LineUp, Meeting
from crosstab.reading.draft import Draft, Shape


@dataclass
class Boards:
    places: dict[int, int] = field(default_factory=dict)  # by player
    unsettled: set[int] = field(default_factory=set)
    findings: list[Finding] = field(default_factory=list)
    is_contradicted: bool = False  # two players of a team have sat either way round


def in_the_list(draft: Draft, teams: list[str | None], met: list[Meeting]) -> Boards:
    """The place in the team's list. Whoever is in no list is placed by the line-ups."""
    seated, said = _line_ups(draft, teams, met)
    listed = _listed(draft, teams, met, seated)
    found = _from_line_ups(teams, seated)
    unlisted = found.places.keys() - listed.keys()
    with_a_list = {teams[player] for player in listed}
    found.unsettled &= unlisted
    found.unsettled |= {player for player in unlisted if teams[player] in with_a_list}
    found.unsettled |= {
        at for at, cell in enumerate(draft.cells(Role.BOARD)) if cell[1:].endswith("?")
    }
    found.places |= listed
    if not found.places:
        found.findings.append(
            Finding.note(
                Code.BOARDS,
                Phrase(
                    "The file names the teams but does not show the boards. For board prizes, "
                    "give {@players} a list with the columns Name, Team and Board."
                ),
            )
        )
    elif unlisted:
        found.findings += [
            *said,
            Finding.note(
                Code.BOARDS,
                Phrase(
                    "Each player's board is their place in the team's order, as the line-ups show "
                    "it. To give the teams' lists, use {@players} with the columns Name, Team and "
                    "Board."
                ),
            ),
        ]
    if found.unsettled:
        names = [draft.names[player] for player in sorted(found.unsettled)]
        found.findings.append(
            Finding.note(
                Code.BOARDS,
                Phrase(
                    "The line-ups do not settle the board of {names:and}. The likeliest is used.",
                    names=names,
                ),
            )
        )
    return found


def most_played(draft: Draft, teams: list[str | None], met: list[Meeting]) -> Boards:
    """The board on which each player sat most often; of two, the higher."""
    seated, said = _line_ups(draft, teams, met)
    if (
        not draft.has_boards()
        and draft.has_rounds
        and (listed := _listed(draft, teams, met, seated))
    ):
        seated, said = line_ups.by_list(met, listed), []
    found = Boards(
        findings=said
        if seated
        else [
            Finding.note(
                Code.BOARDS,
                Phrase(
                    "The file names the teams but does not show the boards. For board prizes, "
                    "give {@players} a list with the columns Name, Team and Board."
                ),
            )
        ]
    )
    for player, own in _boards_by_player(seated).items():
        times = Counter(own)
        usual = [board for board in times if times[board] == max(times.values())]
        found.places[player] = min(usual)
        if len(usual) > 1:
            found.unsettled.add(player)
    if found.unsettled:
        names = [draft.names[player] for player in sorted(found.unsettled)]
        found.findings.append(
            Finding.note(
                Code.BOARDS,
                Phrase(
                    "Two boards were played equally often by {names:and}. The higher is used.",
                    names=names,
                ),
            )
        )
    return found


def _line_ups(
    draft: Draft, teams: list[str | None], met: list[Meeting]
) -> tuple[list[LineUp], list[Finding]]:
    if draft.has_boards():
        return line_ups.as_numbered(draft, met), []
    seated = line_ups.in_file_order(draft, met) if draft.shape is Shape.GAMES else []
    if not seated or _from_line_ups(teams, seated).is_contradicted:
        return [], []
    return seated, [
        Finding.note(
            Code.BOARDS,
            Phrase(
                "The file gives no boards, so each match's games are taken to stand in board order."
            ),
        )
    ]


def _listed(
    draft: Draft, teams: list[str | None], met: list[Meeting], seated: list[LineUp]
) -> dict[int, int]:
    """From a column of boards, else from the order of a list, if the games bear that out."""
    cells = enumerate(cell.removesuffix("?") for cell in draft.cells(Role.BOARD))
    if given := {at: board for at, cell in cells if teams[at] and (board := numbers.place(cell))}:
        return given
    places = {at: place for at, place in enumerate(draft.team_order) if place and teams[at]}
    for seats in seated:
        order = [
            places[player] for player in sorted(seats, key=seats.__getitem__) if player in places
        ]
        if order != sorted(order):
            return {}
    return places if places and (seated or line_ups.follow(met, places)) else {}


def _boards_by_player(seated: list[LineUp]) -> dict[int, list[int]]:
    found = defaultdict(list)
    for seats in seated:
        for player, board in seats.items():
            found[player].append(board)
    return found


def _from_line_ups(teams: list[str | None], seated: list[LineUp]) -> Boards:
    """A team always sits in the order of its list, so each line-up shows a part of that order."""
    by_team: dict[str | None, list[LineUp]] = defaultdict(list)
    for seats in filter(None, seated):
        by_team[teams[next(iter(seats))]].append(seats)
    found = Boards()
    for own in by_team.values():
        _place_team(own, found)
    return found


def _place_team(seated: list[LineUp], found: Boards) -> None:
    sat, above = _boards_by_player(seated), _above(seated)
    # Whoever sits above another has fewer above them, so this order breaks no line-up.
    order = sorted(sat, key=lambda player: (len(above[player] | {player}), fmean(sat[player])))
    place = 0
    for player in order:
        is_contradicted = player in above[player]
        # Nobody sits below their place in the list, but the file may lack the games above.
        place = place + 1 if is_contradicted else max(place + 1, *sat[player])
        found.places[player] = place
        others = (other for other in order if other != player)
        is_open = any(other not in above[player] and player not in above[other] for other in others)
        if is_contradicted or is_open:
            found.unsettled.add(player)
        found.is_contradicted |= is_contradicted


def _above(seated: list[LineUp]) -> dict[int, set[int]]:
    """For each player, all who sat above them, or above one who did."""
    above: dict[int, set[int]] = {player: set() for seats in seated for player in seats}
    for seats in seated:
        for higher, lower in pairwise(sorted(seats, key=seats.__getitem__)):
            above[lower].add(higher)
    for between, theirs in above.items():
        for own in above.values():
            if between in own:
                own.update(theirs)
    return above
