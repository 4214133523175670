"""Whether an event is one of teams, who sat down in each match, and each player's board."""

from collections import Counter, defaultdict
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from msgspec import Struct

from crosstab.base import numbers
from crosstab.base.findings import Code, Finding
from crosstab.base.options import Hints
from crosstab.base.results import BYES
from crosstab.base.roles import Role
from crosstab.base.text import fold
from crosstab.base.words import Phrase
from crosstab.reading.draft import Claim, Draft, Shape

LineUp = dict[int, int]  # each player's board

_AGREEING = 0.9  # of the matches; a team may be let off for sitting in the wrong order
_IN_MATCHES = 0.9  # of the games; a few may carry a misspelt team, or none


class Meeting(NamedTuple):
    """One team's games against another: in a round, or in all if the file has no rounds."""

    team: str
    other: str | None
    slot: int
    claims: list[Claim]  # in the file's order


def _meetings(draft: Draft, teams: list[str | None]) -> list[Meeting]:
    """A point against an empty board belongs to the match that the team had in that round."""
    found: dict[tuple[str, str | None, int], list[Claim]] = defaultdict(list)
    latest: dict[tuple[str, int], list[Claim]] = {}
    alone = []
    for claim in draft.claims:
        if not (team := teams[claim.player]):
            continue
        slot = claim.slot if draft.has_rounds else 0
        if claim.opponent is not None:
            latest[team, slot] = found[team, teams[claim.opponent], slot]
            latest[team, slot].append(claim)
        elif draft.has_rounds and (claim.result.kind in BYES or claim.board):
            alone.append((team, claim))
    for team, claim in alone:
        latest.get((team, claim.slot), []).append(claim)
    return [
        Meeting(*key, sorted(own, key=lambda claim: claim.position)) for key, own in found.items()
    ]


def _as_numbered(draft: Draft, met: list[Meeting]) -> list[LineUp]:
    """By the boards that the file gives. Where a board comes again, a return match begins."""
    found: list[LineUp] = []
    for meeting in met:
        own: list[LineUp] = []
        for claim in meeting.claims:
            if board := claim.board:
                free = (seats for seats in own if board not in seats.values())
                if (seats := next(free, None)) is None:
                    own.append(seats := {})
                seats[claim.player] = board
        found += own
    return _from_one(found)


def _from_one(line_ups: list[LineUp]) -> list[LineUp]:
    """A hall may number its boards right through, so that the second match has 5 to 8."""
    size = Counter(map(len, line_ups)).most_common(1)[0][0] if line_ups else 0
    beyond = sum(min(seats.values()) > size for seats in line_ups)
    if size < 2 or 3 * beyond < len(line_ups):  # with two matches a round, half are beyond
        return line_ups
    return [{who: (board - 1) % size + 1 for who, board in seats.items()} for seats in line_ups]


def _in_file_order(draft: Draft, met: list[Meeting]) -> list[LineUp]:
    """For games without boards. Nothing, unless the games of each match stand together."""
    order = {spot: at for at, spot in enumerate(sorted({claim.position for claim in draft.claims}))}
    found = []
    for meeting in met:
        first, last = order[meeting.claims[0].position], order[meeting.claims[-1].position]
        seats = {claim.player: board for board, claim in enumerate(meeting.claims, 1)}
        if last - first + 1 != len(seats):
            return []
        found.append(seats)
    return found


def _by_list(met: list[Meeting], places: dict[int, int]) -> list[LineUp]:
    """As a team sits if it keeps to its list. A board left empty shows on the other side."""
    ranks: dict[tuple[int, int], int] = {}
    for meeting in met:
        listed = sorted(
            {claim.player for claim in meeting.claims} & places.keys(), key=places.__getitem__
        )
        ranks |= {(player, meeting.slot): rank for rank, player in enumerate(listed, 1)}

    def board(claim: Claim, slot: int) -> int:
        facing = 0 if claim.opponent is None else ranks.get((claim.opponent, slot), 0)
        return max(ranks[claim.player, slot], facing)

    return [
        {c.player: board(c, meeting.slot) for c in meeting.claims if c.player in places}
        for meeting in met
    ]


def _are_in_board_order(met: list[Meeting], places: dict[int, int]) -> bool:
    """Whether a list is in board order: then in every match the opponents are in order too."""
    verdicts = []
    for meeting in met:
        pairs = sorted(
            (places[claim.player], places[claim.opponent])
            for claim in meeting.claims
            if claim.player in places and claim.opponent in places and claim.opponent is not None
        )
        if len(pairs) > 1:
            verdicts.append(pairs == sorted(pairs, key=lambda pair: pair[1]))
    return bool(verdicts) and sum(verdicts) >= _AGREEING * len(verdicts)


class Boards(Struct):
    """The players' boards, and whose are in doubt."""

    places: dict[int, int] = {}  # by player
    unsettled: set[int] = set()
    findings: list[Finding] = []
    is_contradicted: bool = False  # two players of a team have sat either way round


def _by_place_in_the_list(draft: Draft, teams: list[str | None], met: list[Meeting]) -> Boards:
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
    if unlisted:
        text = Phrase(
            "Each player's board is their place in the team's order, as the line-ups show it. To "
            "give the teams' lists, use {@players} with the columns Name, Team and Board."
        )
        found.findings += [*said, Finding.note(Code.BOARDS, text)]
    if found.unsettled:
        names = [draft.names[player] for player in sorted(found.unsettled)]
        text = Phrase(
            "The line-ups do not settle the board of {names:and}. The likeliest is used.",
            names=names,
        )
        found.findings.append(Finding.note(Code.BOARDS, text))
    return found


def _most_played(draft: Draft, teams: list[str | None], met: list[Meeting]) -> Boards:
    """The board on which each player sat most often; of two, the higher."""
    seated, said = _line_ups(draft, teams, met)
    goes_by_the_list = draft.has_rounds and not draft.has_boards()
    if goes_by_the_list and (listed := _listed(draft, teams, met, seated)):
        seated, said = _by_list(met, listed), []
    found = Boards(findings=said)
    for player, own in _boards_by_player(seated).items():
        times = Counter(own)
        usual = [board for board in times if times[board] == max(times.values())]
        found.places[player] = min(usual)
        if len(usual) > 1:
            found.unsettled.add(player)
    if found.unsettled:
        names = [draft.names[player] for player in sorted(found.unsettled)]
        text = Phrase(
            "Two boards were played equally often by {names:and}. The higher is used.",
            names=names,
        )
        found.findings.append(Finding.note(Code.BOARDS, text))
    return found


def _line_ups(
    draft: Draft, teams: list[str | None], met: list[Meeting]
) -> tuple[list[LineUp], list[Finding]]:
    if draft.has_boards():
        return _as_numbered(draft, met), []
    seated = _in_file_order(draft, met) if draft.shape is Shape.GAMES else []
    if not seated or _from_line_ups(teams, seated).is_contradicted:
        return [], []
    text = Phrase(
        "The file gives no boards, so each match's games are taken to stand in board order."
    )
    return seated, [Finding.note(Code.BOARDS, text)]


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
    return places if places and (seated or _are_in_board_order(met, places)) else {}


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


class Seating(NamedTuple):
    """Each player's team and board."""

    names: list[str | None]
    boards: list[int | None]
    unsettled: set[int]  # players whose board is only the likeliest
    findings: list[Finding]


def teams_and_boards(draft: Draft, hints: Hints) -> Seating:
    """The teams and boards; all None in an individual event, even if its players have clubs."""
    count = len(draft.names)
    is_said = draft.facts.teams or any(draft.cells(Role.BOARD))
    role = _column_of_teams(draft, is_said)
    teams = _as_first_spelt(draft.cells(role))
    met = _meetings(draft, teams) if any(teams) else []
    if not any(teams) or not (
        (is_said and role is not Role.FEDERATION) or _are_matches(draft, met)
    ):
        return Seating([None] * count, [None] * count, set(), [])
    found = (_most_played if hints.boards == "played" else _by_place_in_the_list)(draft, teams, met)
    findings = [*_without_a_team(draft, teams), *found.findings]
    if not found.places:
        text = Phrase(
            "The file names the teams but does not show the boards. For board prizes, give "
            "{@players} a list with the columns Name, Team and Board."
        )
        findings.append(Finding.note(Code.BOARDS, text))
    return Seating(teams, [found.places.get(at) for at in range(count)], found.unsettled, findings)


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
    text = Phrase(
        "No team is given for {names:and}, so they have no board either. Add it in the file, or in "
        "a list given with {@players}.",
        names=strays,
    )
    return [Finding.warning(Code.TEAMS, text)] if strays else []
