"""Holds a prize file against the event: what its keys need, and what they name, must be there."""

from collections.abc import Iterator, Sequence

from crosstab.base import names, words
from crosstab.base.entrant import Need
from crosstab.base.findings import Code, Finding, Refusal, within
from crosstab.base.measures import POINTS, Measure
from crosstab.base.options import Rules
from crosstab.base.roles import Role
from crosstab.base.text import fold
from crosstab.base.words import FileOrForm, Joined, Phrase, suggestion
from crosstab.event import sections
from crosstab.event.model import Event
from crosstab.figures import ranking, tie_breaks
from crosstab.prizes import contests, keys, ties
from crosstab.prizes.conditions import AgeGroup
from crosstab.prizes.field import HIGHEST, Field, Roster
from crosstab.prizes.prize import (
    ACROSS,
    BEST_PERFORMANCE,
    IN_EACH,
    PRIZE_KEYS,
    Prize,
    PrizeFile,
    for_bands,
)
from crosstab.rules.rating import LOWEST

_WORDS_FOR_SEX = (Role.SEX, "gender")


def check(file: PrizeFile, field: Field) -> None:
    """Refuses a prize file that cannot be applied to a field."""
    with within(file.source):
        for prize in file.prizes:
            _check_games(prize, field.rosters[0])
        _check_names("exclude", file.exclude, field.rosters, field.is_whole)
        named = {str(prize.name) for prize in file.prizes}
        for band in for_bands(field.rosters[0].rules.bands):
            if str(band.name) in named:
                text = Phrase(
                    "it has a prize {prize:quoted} already. Rename it, or leave out {@bands}.",
                    prize=band.name,
                )
                raise Refusal(Code.BAD_PRIZE, text)
        for prize in file.prizes:
            with within(prize.place):
                _check_prize(prize, field, bool(file.allocation))
                if prize.condition(AgeGroup).has_ages and not (file.year or field.year):
                    text = Phrase(
                        "{source} has no date, so ages cannot be worked out. Give the year for "
                        "all prizes, as in {#year:2026}.",
                        source=field.rosters[0].source,
                    )
                    raise Refusal(Code.BAD_PRIZE, text)


def _needs(prize: Prize, of_the_ranking: Measure) -> Need:
    return keys.all_needs(prize.needs(of_the_ranking).values())


def _check_games(prize: Prize, roster: Roster) -> None:
    if roster.section:
        return
    for key, need in prize.needs(roster.measure).items():
        if Need.GAMES in need:
            text = Phrase(
                "prize {prize:quoted}: its {key:key} needs single games or rounds, and a "
                "season has only each player's sums. Change or remove it.",
                prize=prize.name,
                key=key,
            )
            raise Refusal(Code.BAD_PRIZE, text)


def _check_prize(prize: Prize, field: Field, is_us_chess: bool) -> None:
    """One section may well have no women or juniors, so a column need only be in some."""
    scopes = contests.scopes(prize, field)
    own = [field.rosters[at] for scope in scopes for at in scope]
    if not own:
        return
    needs = _needs(prize, own[0].measure)
    for column in prize.columns:
        _check_column(column, own)
    _check_births_and_line_ups(needs, own)
    if prize.band.rating:
        _check_rating(prize.band.rating, own)
    if prize.is_hort or (is_us_chess and prize.measure(own[0].measure) is POINTS):
        _check_falling_amounts(prize)
    if len(scopes[0]) > 1 and Need.ONE_SECTION in needs:
        text = Phrase(
            "final places and direct encounters cannot be compared across sections. Use "
            '{#by:"points"} or {#by:"tpr"}, with other tie-breaks.'
        )
        raise Refusal(Code.BAD_PRIZE, text)
    is_for_all = any(contests.section_is(prize, word, field) for word in (ACROSS, IN_EACH))
    all_read = field.is_whole or (bool(prize.section) and not is_for_all)
    for key, value in sorted(prize.given().items()):
        if PRIZE_KEYS[key].found == "players":
            _check_names(key, value, own, all_read)
    _check_tie_breaks(prize, own)


def _check_falling_amounts(prize: Prize) -> None:
    if list(prize.amounts) != sorted(prize.amounts, reverse=True):
        text = Phrase(
            "a later place pays more than an earlier one, so they cannot be pooled. Give "
            "{#amounts} from the largest down."
        )
        raise Refusal(Code.BAD_PRIZE, text)


def _check_tie_breaks(prize: Prize, rosters: Sequence[Roster]) -> None:
    """Each must be possible, whether or not anybody is level today."""
    for section in filter(None, (roster.section for roster in rosters)):
        for code in ties.fide_codes(prize.ties):
            tie_breaks.check(code, section)


def _check_column(wanted: str, rosters: Sequence[Roster]) -> None:
    if any(roster.column(wanted) for roster in rosters):
        return
    source = rosters[0].source
    if fold(wanted) in _WORDS_FOR_SEX and not any(roster.column(Role.SEX) for roster in rosters):
        in_a_file = Phrase(
            "{source} does not say who is a woman. Name the women with {#only} in place of the "
            'condition, as in only = ["Ada Voss", "Ida Moen"], or bring a starting list with '
            "{@players}.",
            source=source,
        )
        in_a_form = Phrase(
            "{source} does not say who is a woman. Name the women with {#only} in place of the "
            "condition, or bring a starting list with {@players}.",
            source=source,
        )
        raise Refusal(Code.BAD_PRIZE, FileOrForm(in_a_file, in_a_form))
    known = [name for one in rosters for name in one.column_names()]
    text = Phrase(
        "{source} has no column {column:quoted}, or only an empty one. {hint} Bring it from a "
        "starting list with {@players}.",
        source=source,
        column=wanted,
        hint=suggestion(wanted, known),
    )
    raise Refusal(Code.BAD_PRIZE, text)


def _check_rating(wanted: str, rosters: Sequence[Roster]) -> None:
    """Without that column, a section's players would all pass for unrated."""
    for roster in rosters:
        if not roster.band_ratings(wanted) and (len(rosters) == 1 or roster.ratings):
            text = Phrase(
                "{source} has no ratings under {column:quoted}. {hint} Bring it from a "
                "starting list with {@players}.",
                source=f"{roster.source} ({roster.name})" if rosters[1:] else roster.source,
                column=wanted,
                hint=suggestion(wanted, [*roster.ratings, HIGHEST]),
            )
            raise Refusal(Code.BAD_PRIZE, text)


def _check_births_and_line_ups(needs: Need, rosters: Sequence[Roster]) -> None:
    source = rosters[0].source
    if Need.BIRTHS in needs and not any(one.born for own in rosters for one in own.entrants):
        text = Phrase(
            "{source} has no years of birth. Bring it from a starting list with {@players}.",
            source=source,
        )
        raise Refusal(Code.BAD_PRIZE, text)
    with_rounds = [roster for roster in rosters if roster.has_rounds]
    if Need.LINE_UPS in needs and not any(one.team for own in with_rounds for one in own.entrants):
        text = Phrase(
            "{source} does not show teams round by round, so nobody is known to be a reserve. "
            "Remove {#reserve_min_games}.",
            source=source,
        )
        raise Refusal(Code.BAD_PRIZE, text)


def _check_names(
    key: str, wanted: Sequence[str], rosters: Sequence[Roster], all_read: bool
) -> None:
    """In a section that was not read there may be a name that these lack."""
    if not wanted:
        return
    known = [entrant.name for roster in rosters for entrant in roster.entrants]
    fillers = [name for roster in rosters for name in roster.facts.fillers]
    known_keys = set(map(names.key, known + fillers))
    for name in wanted:
        if names.key(name) in known_keys:
            continue
        near = names.NearNames(known).like(name)
        if all_read or near:
            near += [other for other in known if set(names.key(name)) <= set(names.key(other))]
            hint = words.did_you_mean(near[0]) if near else Phrase("Correct it or remove it.")
            text = Phrase(
                "{key:key} names {name:quoted}, and nobody has that name. {hint}",
                key=key,
                name=name,
                hint=hint,
            )
            raise Refusal(Code.BAD_PRIZE, text)


def about_the_file(file: PrizeFile, field: Field) -> Iterator[Finding]:
    """Warnings where the prizes may not go by the measure, or to the sections, that were meant."""
    # Whoever names 32B has points in mind, but a prize goes by the ranking unless it says.
    unsaid = [prize.name for prize in file.prizes if prize.amounts and not prize.by]
    if file.allocation and unsaid and field.rosters[0].measure.is_performance:
        text = Phrase(
            "Rule 32B pools prizes by points, but {prizes:and} will go by performance. "
            'Add {#by:"points"}, or {#by:"tpr"} if that is meant.',
            prizes=unsaid,
        )
        yield Finding.warning(Code.PRIZE_VALUE, text)
    repeated = [prize.name for prize in file.prizes if any(prize.amounts) and not prize.section]
    if repeated and len(field.rosters) > 1:
        text = Phrase(
            "The money for {prizes:and} is paid in each of the {count} sections. Name one with "
            '{#section}, use {#section:"all"} for one contest across them, or {#section:"each"} '
            "if this is meant.",
            prizes=repeated,
            count=len(field.rosters),
        )
        yield Finding.warning(Code.PRIZE_SECTION, text)
    for prize in file.prizes:
        if not field.is_whole and contests.section_is(prize, ACROSS, field):
            text = Phrase(
                "{prize} is one contest across all sections, but not all of them were read, so "
                "its winners may be others.",
                prize=prize.name,
            )
            yield Finding.warning(Code.PRIZE_SECTION, text)


def about_a_prize(prize: Prize, scope: list[int], field: Field) -> Iterator[Finding]:
    """Warnings of what a prize asks about, and the file does not say of some rosters' entrants."""
    roster, among = field.rosters[scope[0]], field.within(scope)
    needs = _needs(prize, roster.measure)
    if Need.BIRTHS in needs and prize.condition(AgeGroup) == AgeGroup():  # else the group tells
        yield from AgeGroup().doubts(field, among, prize.name)
    for condition in prize.conditions:
        yield from condition.doubts(field, among, prize.name)
    for name in filter(None, [*prize.per, prize.team]):
        cells = field.column(name).cells
        if not any(cells[entry] for entry in among):
            text = Phrase(
                "{prize}: nobody has a value under {column:quoted}.", prize=prize.name, column=name
            )
            yield Finding.warning(Code.PRIZE_VALUE, text)
    if Need.ROUNDS in needs and not roster.has_rounds:
        text = Phrase(
            "{prize}: the table has no rounds, so check by hand that the winners played the last.",
            prize=prize.name,
        )
        yield Finding.warning(Code.PRIZE_LAST_ROUND, text)


def about_rating_groups(prize: Prize, made: int) -> Iterator[Finding]:
    """A warning where the ratings do not make as many groups as a prize asks for."""
    if made < prize.rating_groups:
        text = Phrase(
            "{prize}: too few different ratings for {wanted} groups, so it is given in {made}.",
            prize=prize.name,
            wanted=prize.rating_groups,
            made=made,
        )
        yield Finding.warning(Code.PRIZE_VALUE, text)


def about_ties(prize: Prize, roster: Roster) -> Iterator[Finding]:
    """A warning where FIDE does not allow a prize's tie-breaks in a section of this kind."""
    section = roster.section
    if section and (codes := tie_breaks.left_out(ties.fide_codes(prize.ties), section)):
        text = Phrase(
            "{prize}: this section is {system}, so FIDE's C.07 does not allow {codes:and} here. "
            "Its ties go by the other tie-breaks or are shared.",
            prize=prize.name,
            codes=codes,
            system=section.tie_break_field.system,
        )
        yield Finding.warning(Code.TIE_BREAKS, text)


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


def about_ratings(event: Event, rules: Rules, prizes: Sequence[Prize] | None) -> list[Finding]:
    """What an event lacks without ratings, which may be nothing: a school's trophies need none.

    `prizes` is None where none are awarded.
    """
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
    needs = _needs_of_all(own, rules)
    found = []
    if Need.RATINGS in needs:
        found.append(Finding.error(Code.NO_RATINGS, _OWN_NEEDED))
    elif rules.unrated != "estimate":
        text = _PERFORMANCES_NEEDED
        if own == [BEST_PERFORMANCE] and not rules.by:
            text = Joined([text, _OR_BY_STANDING], " ")
        is_needed = Need.PERFORMANCES in needs
        found.append(Finding("error" if is_needed else "note", Code.NO_RATINGS, text))
    if rules.unrated == "estimate":
        found.append(Finding.note(Code.NO_RATINGS, _OWN_SCALE))
    return found


def _needs_of_all(prizes: Sequence[Prize], rules: Rules) -> Need:
    """What the prizes need, and the ranking if the organizer has chosen it."""
    measure = ranking.measure_of(rules)
    found = measure.needs if rules.by else Need.NOTHING
    for prize in prizes:
        needs = _needs(prize, measure)
        found |= needs
        if Need.BAND_RATINGS in needs and not prize.band.rating:
            found |= Need.RATINGS
    return found


def _is_for(prize: Prize, event: Event) -> bool:
    if fold(prize.section or IN_EACH) in (IN_EACH, ACROSS):
        return True
    try:
        return sections.pick(event.facts, prize.section or "", "section") == event.facts.order
    except Refusal:  # it is refused with the other faults of the prize file
        return False
