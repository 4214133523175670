"""Holds a prize file against the event: its columns, names and sections must be there."""

from collections.abc import Sequence

from crosstab.base import names, words
from crosstab.base.findings import Code, Finding, Refusal, within
from crosstab.base.options import MEASURES
from crosstab.base.roles import Role
from crosstab.base.text import fold
from crosstab.base.words import FileOrForm, Phrase, suggestion
from crosstab.figures import tie_breaks
from crosstab.figures.section import Section
from crosstab.prizes.contest import columns, contests
from crosstab.prizes.contest.field import Field
from crosstab.prizes.reasons.terms import TIES
from crosstab.prizes.regulations.prize import BY_AGE, Prize, PrizeFile, for_bands

_WORDS_FOR_SEX = (Role.SEX, "gender")


def check(file: PrizeFile, field: Field) -> None:
    with within(file.source):
        _check_names("exclude", file.exclude, field.sections, field.is_whole)
        named = {str(prize.name) for prize in file.prizes}
        for band in for_bands(field.sections[0].rules.bands):
            if str(band.name) in named:
                raise Refusal(
                    Code.BAD_PRIZE,
                    Phrase(
                        "it has a prize {prize:quoted} already. Rename it, or leave out {@bands}.",
                        prize=band.name,
                    ),
                )
        for prize in file.prizes:
            with within(contests.place_of(prize)):
                _check_prize(prize, field, bool(file.allocation))


def _check_prize(prize: Prize, field: Field, is_us_chess: bool) -> None:
    """One section may well have no women or juniors, so a column need only be in some."""
    scopes = contests.scopes(prize, field)
    own = [field.sections[at] for scope in scopes for at in scope]
    if not own:
        return
    _check_columns(prize, own)
    _check_facts(prize, own)
    if prize.rating:
        _check_rating(prize.rating, own)
    by = prize.by or own[0].by
    is_pooled = prize.is_hort or (is_us_chess and by == "points")
    if is_pooled and list(prize.amounts) != sorted(prize.amounts, reverse=True):
        raise Refusal(
            Code.BAD_PRIZE,
            Phrase(
                "a later place pays more than an earlier one, so they cannot be pooled. Give "
                "{#amounts} from the largest down."
            ),
        )
    within_a_section = by == "standing" or any(tie.startswith("DE") for tie in prize.ties)
    if len(scopes[0]) > 1 and within_a_section:
        raise Refusal(
            Code.BAD_PRIZE,
            Phrase(
                "final places and direct encounters cannot be compared across sections. Use "
                '{#by:"points"} or {#by:"tpr"}, with other tie-breaks.'
            ),
        )
    words = (contests.ACROSS, contests.IN_EACH)
    is_for_one = bool(prize.section) and not any(contests.says(prize, w, field) for w in words)
    _check_names("exclude", prize.exclude, own, field.is_whole or is_for_one)
    _check_names("only", prize.only, own, field.is_whole or is_for_one)
    for section in own:  # whether or not anybody is level today
        for code in (tie for tie in prize.ties if tie not in TIES):
            tie_breaks.check(code, section)


def _check_columns(prize: Prize, sections: Sequence[Section]) -> None:
    source = sections[0].event.source
    for wanted in prize.columns:
        if any(columns.find(section, wanted) for section in sections):
            continue
        if fold(wanted) in _WORDS_FOR_SEX and not any(columns.find(s, Role.SEX) for s in sections):
            raise Refusal(
                Code.BAD_PRIZE,
                FileOrForm(
                    Phrase(
                        "{source} does not say who is a woman. Name the women with {#only} in "
                        'place of the condition, as in only = ["Ada Voss", "Ida Moen"], or bring '
                        "a starting list with {@players}.",
                        source=source,
                    ),
                    Phrase(
                        "{source} does not say who is a woman. Name the women with {#only} in "
                        "place of the condition, or bring a starting list with {@players}.",
                        source=source,
                    ),
                ),
            )
        hint = suggestion(wanted, columns.known_names(sections))
        raise Refusal(
            Code.BAD_PRIZE,
            Phrase(
                "{source} has no column {column:quoted}, or only an empty one. {hint} Bring it "
                "from a starting list with {@players}.",
                source=source,
                column=wanted,
                hint=hint,
            ),
        )


def _check_rating(wanted: str, sections: Sequence[Section]) -> None:
    """Without that column, a section's players would all pass for unrated."""
    for section in sections:
        event = section.event
        if not columns.ratings(section, wanted) and (len(sections) == 1 or event.ratings):
            source = f"{event.source} ({event.name})" if len(sections) > 1 else event.source
            hint = suggestion(wanted, [*event.ratings, columns.HIGHEST])
            raise Refusal(
                Code.BAD_PRIZE,
                Phrase(
                    "{source} has no ratings under {column:quoted}. {hint} Bring it from a "
                    "starting list with {@players}.",
                    source=source,
                    column=wanted,
                    hint=hint,
                ),
            )


def _check_facts(prize: Prize, sections: Sequence[Section]) -> None:
    source = sections[0].event.source
    by_age = prize.has_ages or prize.by in BY_AGE
    if by_age and not any(player.born for section in sections for player in section.players):
        raise Refusal(
            Code.BAD_PRIZE,
            Phrase(
                "{source} has no years of birth. Bring it from a starting list with {@players}.",
                source=source,
            ),
        )
    with_line_ups = (s for s in sections if s.event.has_teams and s.event.has_rounds)
    if prize.reserve_min_games and not any(with_line_ups):
        raise Refusal(
            Code.BAD_PRIZE,
            Phrase(
                "{source} does not show teams round by round, so nobody is known to be a reserve. "
                "Remove {#reserve_min_games}.",
                source=source,
            ),
        )


def _check_names(
    key: str, wanted: Sequence[str], sections: Sequence[Section], all_read: bool
) -> None:
    """In a section that was not read there may be a name that these lack."""
    if not wanted:
        return
    known = [player.name for section in sections for player in section.players]
    keys = set(map(names.key, known))
    for name in (name for name in wanted if names.key(name) not in keys):
        near = names.NearNames(known).like(name)
        if all_read or near:
            near += [other for other in known if set(names.key(name)) <= set(names.key(other))]
            hint = Phrase("Correct it or remove it.")
            if near:
                hint = words.did_you_mean(near[0])
            raise Refusal(
                Code.BAD_PRIZE,
                Phrase(
                    "{key:key} names {name:quoted}, and nobody has that name. {hint}",
                    key=key,
                    name=name,
                    hint=hint,
                ),
            )


def about_sections(prizes: Sequence[Prize], field: Field) -> list[Finding]:
    found = []
    repeated = [prize.name for prize in prizes if any(prize.amounts) and not prize.section]
    if repeated and (count := len(field.sections)) > 1:
        found.append(
            Finding.warning(
                Code.PRIZE_SECTION,
                Phrase(
                    "The money for {prizes:and} is paid in each of the {count} sections. Name one "
                    'with {#section}, use {#section:"all"} for one contest across them, or '
                    '{#section:"each"} if this is meant.',
                    prizes=repeated,
                    count=count,
                ),
            )
        )
    for prize in prizes:
        if not field.is_whole and contests.says(prize, contests.ACROSS, field):
            found.append(
                Finding.warning(
                    Code.PRIZE_SECTION,
                    Phrase(
                        "{prize} is one contest across all sections, but not all of them were "
                        "read, so its winners may be others.",
                        prize=prize.name,
                    ),
                )
            )
    return found


def about_us_chess(file: PrizeFile, ranked_by: str) -> list[Finding]:
    """Whoever names 32B has points in mind, but a prize goes by the ranking unless it says."""
    unsaid = [prize.name for prize in file.prizes if prize.amounts and not prize.by]
    return (
        [
            Finding.warning(
                Code.PRIZE_VALUE,
                Phrase(
                    "Rule 32B pools prizes by points, but {prizes:and} will go by performance. "
                    'Add {#by:"points"}, or {#by:"tpr"} if that is meant.',
                    prizes=unsaid,
                ),
            )
        ]
        if file.allocation and unsaid and ranked_by in MEASURES
        else []
    )


def about_ties(prize: Prize, section: Section) -> list[Finding]:
    if not (codes := tie_breaks.left_out([t for t in prize.ties if t not in TIES], section)):
        return []
    system = section.tie_break_field.system
    return [
        Finding.warning(
            Code.TIE_BREAKS,
            Phrase(
                "{prize}: this section is {system}, so FIDE's C.07 does not allow {codes:and} "
                "here. Its ties go by the other tie-breaks or are shared.",
                prize=prize.name,
                codes=codes,
                system=system,
            ),
        )
    ]


def about_rounds(prize: Prize, section: Section) -> list[Finding]:
    if section.event.has_rounds or not {"last-round", "no-withdrawal"} & set(prize.require):
        return []
    return [
        Finding.warning(
            Code.PRIZE_LAST_ROUND,
            Phrase(
                "{prize}: the table has no rounds, so check by hand that the winners played the "
                "last.",
                prize=prize.name,
            ),
        )
    ]
