"""The byes that a PGN file leaves out, or a list of the games that followed a crosstable."""

from crosstab.base.findings import Code
from crosstab.base.options import Hints
from crosstab.base.place import Place
from crosstab.base.results import BYES, MEANINGS, Kind
from crosstab.base.roles import Role
from crosstab.base.words import Phrase
from crosstab.reading.draft import Claim, Draft, Shape

_WORTH = {
    "nothing": Phrase("those rounds are worth nothing"),
    "full-bye": Phrase("each is a bye worth a win"),
    "half-bye": Phrase("each is a bye worth a draw"),
}


def add_left_out(draft: Draft, hints: Hints) -> None:
    """Asks what the rounds are worth that players sat out, and enters them as the user says."""
    if not (missed := _rounds_missed(draft)):
        return
    guess = hints.guess("byes", _WORTH)
    text = Phrase(
        "The file holds no byes. The rounds that {names:and} sat out are taken to be worth "
        "nothing.",
        names=[draft.names[player] for player in missed],
    )
    draft.findings += guess.question(Code.BYES, text)
    if guess.taken in MEANINGS:
        for player, rounds in missed.items():
            bye = MEANINGS[guess.taken]
            draft.claims += [Claim(player, number, None, bye, "", Place()) for number in rounds]


def _rounds_missed(draft: Draft) -> dict[int, list[int]]:
    """The rounds that each player sat out, where the file cannot show byes.

    Several rounds at the start or the end are a late entry or a withdrawal.
    """
    if not (draft.facts.omits_byes and draft.has_rounds) or _has_no_use_for_byes(draft):
        return {}
    stated: list[set[int]] = [set() for _ in draft.names]
    present: list[set[int]] = [set() for _ in draft.names]
    for claim in draft.claims:
        stated[claim.player].add(claim.slot)
        if claim.result.kind is not Kind.UNPAIRED:
            present[claim.player].add(claim.slot)
    rounds = sorted(set[int]().union(*present))
    found = {}
    for player, own in enumerate(present):
        early = [number for number in rounds if number < min(own, default=0)]
        late = [number for number in rounds if number > max(own, default=0)]
        away = {*(early if early[1:] else ()), *(late if late[1:] else ())}
        if missed := [number for number in rounds if number not in stated[player] | away]:
            found[player] = missed
    return found


def _has_no_use_for_byes(draft: Draft) -> bool:
    """Whether it shows them after all, or is of teams or a round robin, where a rest is no bye."""
    if draft.facts.teams or draft.column(Role.TEAM):
        return True
    pairs = {(claim.player, claim.opponent) for claim in draft.claims}
    size = len(draft.names)
    shows_them = draft.shape is Shape.GAMES and any(c.result.kind in BYES for c in draft.claims)
    return shows_them or len(pairs - {(at, None) for at in range(size)}) >= size * (size - 1)
