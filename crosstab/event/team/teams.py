"""Whether an event is one of teams, and each player's team and board."""

from collections import Counter, defaultdict
from typing import NamedTuple

from crosstab.base.findings import Code, Finding
from crosstab.base.options import Hints
from crosstab.base.roles import Role
from crosstab.base.text import fold
from crosstab.base.words import Phrase
from crosstab.event.team import boards
from crosstab.event.team.line_ups import Meeting, meetings
from crosstab.reading.draft import Draft, Shape

_IN_MATCHES = 0.9  # of the games; a few may carry a misspelt team, or none


class Teams(NamedTuple):
    names: list[str | None]
    boards: list[int | None]
    unsettled: set[int]  # players whose board is only the likeliest
    findings: list[Finding]


def teams_and_boards(draft: Draft, hints: Hints) -> Teams:
    """All None for an individual event, even if its players have clubs or teams."""
    count = len(draft.names)
    is_said = draft.facts.teams or any(draft.cells(Role.BOARD))
    role = _column_of_teams(draft, is_said)
    teams = _as_first_spelt(draft.cells(role))
    met = meetings(draft, teams) if any(teams) else []
    if not any(teams) or not (
        (is_said and role is not Role.FEDERATION) or _are_matches(draft, met)
    ):
        return Teams([None] * count, [None] * count, set(), [])
    find = boards.most_played if hints.boards == "played" else boards.in_the_list
    found = find(draft, teams, met)
    findings = [*_without_a_team(draft, teams), *found.findings]
    return Teams(teams, [found.places.get(at) for at in range(count)], found.unsettled, findings)


def _column_of_teams(draft: Draft, is_said: bool) -> Role:
    """Clubs or countries may be the teams, but only where the file speaks of teams or boards."""
    roles = (Role.TEAM, Role.CLUB, Role.FEDERATION) if is_said or draft.has_boards() else ()
    return next((role for role in roles if any(draft.cells(role))), Role.TEAM)


def _as_first_spelt(printed: list[str]) -> list[str | None]:
    spellings: dict[str, str] = {}
    return [
        spellings.setdefault(fold(team), team) if team.strip("?-") else None for team in printed
    ]


def _are_matches(draft: Draft, met: list[Meeting]) -> bool:
    """Whether the games fall into matches: several boards, against one other team at a time."""
    if not draft.has_rounds and draft.shape is not Shape.GAMES:
        return False
    largest: dict[object, int] = defaultdict(int)
    for meeting in met:
        games = sum(claim.opponent is not None for claim in meeting.claims)
        if meeting.other not in (None, meeting.team) and games > 1:
            occasion = meeting.team, meeting.slot if draft.has_rounds else meeting.other
            largest[occasion] = max(largest[occasion], games)
    paired = sum(claim.opponent is not None for claim in draft.claims)
    return bool(paired) and sum(largest.values()) >= _IN_MATCHES * paired


def _without_a_team(draft: Draft, teams: list[str | None]) -> list[Finding]:
    games = Counter(claim.player for claim in draft.claims if claim.opponent is not None)
    strays = [name for at, name in enumerate(draft.names) if games[at] and not teams[at]]
    return (
        [
            Finding.warning(
                Code.TEAMS,
                Phrase(
                    "No team is given for {names:and}, so they have no board either. Add it in "
                    "the file, or in a list given with {@players}.",
                    names=strays,
                ),
            )
        ]
        if strays
        else []
    )
