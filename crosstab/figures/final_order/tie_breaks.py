"""FIDE's tie-breaks for those who are level in a prize, and their working."""

from collections.abc import Sequence

from crosstab.base.findings import Code, Refusal
from crosstab.base.words import Phrase, Text
from crosstab.figures.final_order import tie_break_working
from crosstab.figures.final_order.tie_break_field import as_keys
from crosstab.figures.records import Player
from crosstab.figures.section import Section
from crosstab.rules import tie_breaks
from crosstab.rules.tie_breaks import SYSTEMS, TieBreak


def code(text: str) -> str | None:
    found = tie_breaks.named(text)
    return found.code if found else None


def _named(code: str) -> TieBreak:
    """A second turn of DE is shown as "DE (2)"."""
    system, _, modifier = code.split()[0].partition("/")
    return TieBreak(system, modifier)


def label(code: str) -> Text:
    return Phrase("{name} ({code})", name=SYSTEMS[_named(code).system].name, code=code.split()[0])


def check(code: str, section: Section) -> None:
    """Refuses a tie-break that could not part a prize's winners, should they tie."""
    field, asked = section.tie_break_field, _named(code)
    field.check(asked)
    if field.falls_out(asked):
        raise Refusal(
            Code.TIE_BREAK_UNSUPPORTED,
            Phrase(
                "The tie-break {tie_break} goes by ratings, and some players are unrated. It then "
                "applies only if the event says what they count as (C.07 10): give "
                "{#unrated:1400} or the like, or leave {tie_break} out.",
                tie_break=code,
            ),
        )


def applied(section: Section) -> list[str]:
    """Those that settle the standings. With none, the file's own order stands."""
    return section.tie_break_field.applied if section.rules.tie_breaks else []


def left_out(codes: Sequence[str], section: Section) -> list[str]:
    return [one for one in codes if section.tie_break_field.is_for_other_sections(_named(one))]


def keys(code: str, section: Section, level: Sequence[int]) -> dict[int, float]:
    """For players who are still level. Higher is better."""
    check(code, section)
    asked = _named(code)
    return as_keys(asked, section.tie_break_field.values(asked, level))


def working(code: str, section: Section, player: Player, level: Sequence[int] = ()) -> Text:
    """DE is among `level`; without it, among those who were level in the standings."""
    field, asked = section.tie_break_field, _named(code)
    if asked.system == "DE" and not level:
        if code in field.turns:
            level = field.turns[code].level[player.at]
        else:
            level = [other.at for other in section.players if other.points == player.points]
    return tie_break_working.told(field, asked, player.at, level)
