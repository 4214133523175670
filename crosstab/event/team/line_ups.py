"""Who sat down for a team in each match, and on which board."""

from collections import Counter, defaultdict
from typing import NamedTuple

from crosstab.base.results import BYES
from crosstab.reading.draft import Claim, Draft

LineUp = dict[int, int]  # each player's board

_AGREEING = 0.9  # of the matches; a team may be let off for sitting in the wrong order


class Meeting(NamedTuple):
    """One team's games against another: in a round, or in all if the file has no rounds."""

    team: str
    other: str | None
    slot: int
    claims: list[Claim]  # in the file's order


def meetings(draft: Draft, teams: list[str | None]) -> list[Meeting]:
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


def as_numbered(draft: Draft, met: list[Meeting]) -> list[LineUp]:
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


def in_file_order(draft: Draft, met: list[Meeting]) -> list[LineUp]:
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


def by_list(met: list[Meeting], places: dict[int, int]) -> list[LineUp]:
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


def follow(met: list[Meeting], places: dict[int, int]) -> bool:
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
