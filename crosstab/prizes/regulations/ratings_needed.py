"""Whether an event without ratings lacks something: a school event with trophies does not."""

from collections.abc import Sequence

from crosstab.base.findings import Code, Finding, Refusal
from crosstab.base.options import MEASURES, Rules
from crosstab.base.text import fold
from crosstab.base.words import Joined, Phrase
from crosstab.event import sections
from crosstab.event.model import Event
from crosstab.prizes.regulations.prize import BEST_PERFORMANCE, BY_RATING, Prize, for_bands
from crosstab.rules.rating import LOWEST

_OWN_NEEDED = Phrase(
    "The table has no ratings, but a prize or the ranking goes by the players' own. Bring the "
    "starting list with {@players}."
)
_PERFORMANCES_NEEDED = Phrase(
    "The table has no ratings. For performances, bring the starting list with {@players}, or have "
    "them estimated from the results alone, on the event's own scale, with {@unrated:estimate}."
)
_OR_BY_STANDING = Phrase("To go by the final places instead, use {@by:standing}.")
_OWN_SCALE = Phrase(
    "Nobody has a rating, so the performances are on the event's own scale, where the field "
    "averages {mean}. They cannot be compared with ratings or with other events.",
    mean=LOWEST,
)


def about(event: Event, rules: Rules, prizes: Sequence[Prize] | None) -> list[Finding]:
    """What there is to say of missing ratings. `prizes` is None where none are awarded."""
    if event.has_ratings:
        return []
    if isinstance(rules.unrated, int):
        text = Phrase(
            "Nobody has a rating: with everyone at {rating}, a TPR only restates the percentage.",
            rating=rules.unrated,
        )
        return [Finding.warning(Code.NO_RATINGS, text)]
    own = [] if prizes is None else [*(prizes or [BEST_PERFORMANCE]), *for_bands(rules.bands)]
    own = [prize for prize in own if _is_for(prize, event)]
    by = rules.by or "tpr"
    found = []
    if rules.by in BY_RATING or any(_needs_own_ratings(prize, by) for prize in own):
        found.append(Finding.error(Code.NO_RATINGS, _OWN_NEEDED))
    elif rules.unrated != "estimate":
        is_needed = rules.by in MEASURES or any(_needs_performances(prize, by) for prize in own)
        text = _PERFORMANCES_NEEDED
        if own == [BEST_PERFORMANCE] and not rules.by:
            text = Joined([text, _OR_BY_STANDING], " ")
        found.append(Finding("error" if is_needed else "note", Code.NO_RATINGS, text))
    if rules.unrated == "estimate":
        found.append(Finding.note(Code.NO_RATINGS, _OWN_SCALE))
    return found


def _is_for(prize: Prize, event: Event) -> bool:
    if fold(prize.section or "each") in ("each", "all"):
        return True
    try:
        return sections.pick(event.facts, prize.section or "", "section") == event.facts.order
    except Refusal:  # it is refused with the other faults of the prize file
        return False


def _needs_performances(prize: Prize, by: str) -> bool:
    return (prize.by or by) in MEASURES or "tpr" in prize.ties


def _needs_own_ratings(prize: Prize, by: str) -> bool:
    """No estimate says who is in a band, or who did better than their rating."""
    if (prize.by or by) in BY_RATING or "lower-rating" in prize.ties:
        return True
    has_limit = prize.unrated_limit is not None
    return not prize.rating and (
        prize.has_band or has_limit or prize.unrated_players in (False, "only")
    )
