"""A file is one body of evidence: which of its tables show the same event, and which holds.

| Two tables hold                            | Then                        |
| The same games, or a part of the other's   | One event, by the fuller    |
| The same players, with other results       | A question                  |
| Other players                              | Sections                    |
"""

from collections import Counter, defaultdict
from typing import NamedTuple

from crosstab.base import names, sameness
from crosstab.base.findings import Code, Finding
from crosstab.base.options import Hints, TimeControl
from crosstab.base.results import Kind
from crosstab.base.text import fold
from crosstab.base.words import Phrase
from crosstab.reading import vocabulary
from crosstab.reading.draft import Claim, Draft, Shape
from crosstab.reading.reconciling.comparison import (
    OPEN,
    Comparison,
    Twins,
    games_in,
    named,
    other_ratings,
    pair_of,
    table_name,
)
from crosstab.reading.score import Score, mostly
from crosstab.reading.tables import captions
from crosstab.reading.tables.table import Table
from crosstab.reading.vocabulary import clocks

_NEARLY_ALL = 0.85  # of the players or results, where one table corrects the other
_A_QUAD = 4  # players, who may well have the same results twice
_MEANINGS = {
    "skip": Phrase("this table is to be passed over"),
    "use": Phrase("this table's results hold"),
    "count": Phrase("these games belong to the event"),
    "event": Phrase("this table is an event of its own"),
}


class Shown(NamedTuple):
    """A table, and the event as it shows it."""

    table: Table
    draft: Draft

    @property
    def is_a_list(self) -> bool:
        """Whether it lists games one by one."""
        return self.draft.shape is Shape.GAMES

    @property
    def speed(self) -> TimeControl | None:
        """The rate of play that its sheet or the lines above it name."""
        stated = captions.facts(self.table, self.draft, (), alone=False).time_control
        return clocks.speed_named(self.table.grid.sheet) or stated


def events_among(found: list[Shown], hints: Hints) -> tuple[list[Shown], list[Shown]]:
    """The file's events in its order, and the tables that show one of them again."""
    if len(found) < 2:  # only to save time
        return found, []
    events, again = list[Shown](), list[Shown]()
    by_word: dict[str, list[int]] = defaultdict(list)  # few of many tables share a name
    for other in sorted(found, key=_authority):
        words = {word for name in other.draft.names for word in names.key(name)}
        near = [events[at] for at in sorted({at for word in words for at in by_word[word]})]
        if _belongs_to(near, other, hints):
            again.append(other)
            continue
        for word in words:
            by_word[word].append(len(events))
        events.append(other)
    kept = {id(one.draft) for one in events}
    return [one for one in found if id(one.draft) in kept], again


def _authority(shown: Shown) -> tuple[bool, int, int, bool]:
    """Sorts first the table that an event goes by: a crosstable, the fuller, the sounder."""
    draft = shown.draft
    results = sum(one.is_pairing and one.result.kind not in OPEN for one in draft.claims)
    return shown.is_a_list, -results, Score.of(draft.claims).faults, not draft.has_ratings()


def _belongs_to(events: list[Shown], other: Shown, hints: Hints) -> bool:
    """Whether a table is no event of its own. Those that it belongs to take what it adds."""
    compared = [(one, Comparison(one.draft, other.draft)) for one in events]
    related = [
        (one, found)
        for one, found in compared
        if found.has_the_same_players and not _are_at_two_speeds(one, other)
    ]
    if not related or _is_picked(other, hints):
        return False
    related.sort(key=lambda pair: (-pair[1].agreement, -pair[1].common))
    event, found = related[0]
    if other.is_a_list and _is_headed_play_off(other.table):
        text = Phrase("These games are a play-off, and do not count.")
        event.draft.findings.append(Finding.note(Code.PASSED_OVER, text, other.table.place()))
        return True
    if not _is_like(found):
        return _other_games(event, other, found, hints)
    # One list may hold the games of several sections.
    sections, covered = [], set[int]()
    for event, found in related:
        if _is_like(found) and 2 * len(found.known & covered) < len(found.known):
            sections.append((event, found))
            covered |= found.known
    return all(_settle(event, other, found, covered, hints) for event, found in sections)


def _are_at_two_speeds(one: Shown, other: Shown) -> bool:
    """Whether they are, say, a club's rapid and its blitz. A faster play-off has few players."""
    is_whole = 2 * len(other.draft.names) > len(one.draft.names)
    return is_whole and None not in (one.speed, other.speed) and one.speed != other.speed


def _is_picked(shown: Shown, hints: Hints) -> bool:
    """Whether the user asks for this sheet by its name, as for the standings half-way."""
    return not shown.is_a_list and fold(hints.section or "?") == fold(shown.table.grid.sheet)


def _is_like(found: Comparison) -> bool:
    """Whether two tables may show one event.

    Two of a kind must be more alike than a list and a crosstable, since a club's blitz and rapid
    have the same players, and the same ones win. A few results agree by chance.
    """
    first, other = found.first, found.other
    if other.shape is Shape.GAMES and first.shape is not Shape.GAMES:
        return found.is_one_event or found.has_the_same_rounds
    if found.differing and 2 * other_ratings(first, other) > 1:
        return False  # the players were rated again in between
    fewer, more = sorted((len(first.names), len(other.names)))
    if found.has_the_same_rounds:
        return found.common >= _NEARLY_ALL * fewer
    if fewer == 2:  # in a match, results do repeat
        is_a_copy = bool(found.agreed) and not (found.lacking or found.more or found.differing)
        return is_a_copy and more == 2
    is_small = len(found.agreed) < sameness.BEYOND_CHANCE
    if is_small and (found.common < _NEARLY_ALL * more or other_ratings(first, other)):
        return False
    return _is_a_correction(found)


def _is_a_correction(found: Comparison) -> bool:
    """Whether so few results differ that one table rather corrects the other."""
    return found.agreement >= _NEARLY_ALL or (found.is_one_event and len(found.differing) <= 2)


def _ask(event: Shown, other: Shown, words: list[str], text: Phrase, hints: Hints) -> str:
    """The answer that holds of `words`, which has the likeliest first."""
    where = other.table.place()
    guess = hints.guess(table_name(where, event.table.place()), {w: _MEANINGS[w] for w in words})
    event.draft.findings += guess.question(Code.SHEET_TWICE, text, where)
    return guess.taken


def _settle(event: Shown, other: Shown, found: Comparison, covered: set[int], hints: Hints) -> bool:
    """Make one event of two tables with the same games. False if they are two after all."""
    more = found.more + _of_newcomers(found, covered)
    one_sided = found.one_sided()
    if differing := [twins for twins in found.differing if twins not in one_sided]:
        answer = _about_other_results(event, other, found, differing, hints)
    else:
        answer = _about_a_copy(event, other, found, hints)
    if answer == "event":
        return False
    if answer == "use":
        found.take_results(differing)
    if answer == "use" or not differing:
        _take_forfeits(event, other, found)
    if more:
        _take_more(event, other, found, more, hints)
    return True


def _about_other_results(
    event: Shown, other: Shown, found: Comparison, differing: list[Twins], hints: Hints
) -> str:
    """Ask which of two tables holds where their results differ, or whether they are two events."""
    is_a_correction = other.is_a_list != event.is_a_list or _is_a_correction(found)
    words = ["skip", "use", "event"] if is_a_correction else ["event", "skip", "use"]
    text = Phrase(
        "This table has the players and pairings of the one at {first}, but {n:whole} other "
        "result ({games:and}).",
        "This table has the players and pairings of the one at {first}, but {n:whole} other "
        "results ({games:and}).",
        first=event.table.place(),
        n=len(games := named([theirs for _, theirs in differing], other.draft)),
        games=games,
    )
    return _ask(event, other, words, text, hints)


def _about_a_copy(event: Shown, other: Shown, found: Comparison, hints: Hints) -> str:
    """What to do with a table whose results agree with the event's: "skip" it, or see an "event".

    That is asked where they may agree by chance: with few games, or with other names, since in two
    like sections the favourites win alike.
    """
    if other.draft.shape is not event.draft.shape:
        return "skip"
    first, fewer = event.table.place(), min(len(event.draft.names), len(other.draft.names))
    if found.named_alike < _NEARLY_ALL * fewer:
        text = Phrase(
            "This table has the results of the one at {first}, but some other names.", first=first
        )
        return _ask(event, other, ["event", "skip"], text, hints)
    text = Phrase(
        "This table repeats games of the one at {first}, and they count once.", first=first
    )
    is_small = fewer <= _A_QUAD and len(found.agreed) <= sameness.BEYOND_CHANCE
    if is_small and not (found.lacking or found.more):
        return _ask(event, other, ["skip", "event"], text, hints)
    if not other.is_a_list:
        event.draft.findings.append(Finding.note(Code.SHEET_TWICE, text, other.table.place()))
    return "skip"


def _take_forfeits(event: Shown, other: Shown, found: Comparison) -> None:
    """Take over the forfeits that only the other table marks. A grid may write 1 and 0 for them."""
    unmarked = [
        (ours, theirs)
        for ours, theirs in found.agreed
        if ours.result.kind is Kind.PLAYED and theirs.result.kind is Kind.FORFEIT
    ]
    sides = Counter(pair_of(ours) for ours, _ in unmarked)
    if not unmarked or any(count % 2 for count in sides.values()):
        return
    found.take_results(unmarked)
    text = Phrase(
        "Forfeits that only this table marks: {games:and}.",
        games=named([theirs for _, theirs in unmarked], other.draft),
    )
    event.draft.findings.append(Finding.note(Code.SHEET_TWICE, text, other.table.place()))


def _of_newcomers(found: Comparison, covered: set[int]) -> list[Claim]:
    """The games of players whom the event's own table lacks.

    `covered` are the other table's players who are in some section, and so are no newcomers.
    """
    strangers = set(range(len(found.other.names))) - covered
    real = found.known | (strangers - _other_spellings(found) - _words_for_nobody(found))
    return [one for one in found.with_strangers if {one.player, one.opponent} <= real]


def _other_spellings(found: Comparison) -> set[int]:
    """The strangers most of whose opponents have all their rounds in the event's table already.

    Such a name is another spelling of a player who is there, or a word for the bye.
    """
    ours, theirs = _rounds_had(found.first), _rounds_had(found.other)
    are_full: dict[int, list[bool]] = defaultdict(list)  # for each opponent of a stranger
    for claim in found.with_strangers:
        if (known := found.players[claim.player]) is not None:
            are_full[claim.opponent or 0].append(theirs[claim.player] <= ours[known])
    return {stranger for stranger, own in are_full.items() if mostly(own)}


def _rounds_had(draft: Draft) -> Counter[int]:
    return Counter(claim.player for claim in draft.claims if claim.result.kind not in OPEN)


def _words_for_nobody(found: Comparison) -> set[int]:
    """The names of one word, such as "Absent". Where most are so, only those who never score."""
    people = found.other.names
    short = {at for at, name in enumerate(people) if len(names.key(name)) <= 1}
    if 2 * len(short) > len(people):
        return short - {claim.player for claim in found.with_strangers if claim.result.halves}
    return short


def _take_more(
    event: Shown, other: Shown, found: Comparison, more: list[Claim], hints: Hints
) -> bool:
    """Count the games that only the other table has, unless they are a play-off.

    False if the user calls that table an event of its own.
    """
    where, games = other.table.place(), named(more, other.draft)
    met = {(claim.player, claim.opponent) for claim in games_in(event.draft)}
    pairs = [(found.players[one.player], found.players[one.opponent or 0]) for one in more]
    are_few = 2 * len({one.player for one in more}) <= len(event.draft.names)
    may_be_a_play_off = are_few and met.issuperset(pairs)
    is_of_strangers = all(None in pair for pair in pairs)
    is_newer = (found.agreed and not found.lacking) or found.fit_the_rounds(more)
    text = Phrase(
        "This table has {n:whole} game that the one at {first} lacks ({games:and}).",
        "This table has {n:whole} games that the one at {first} lacks ({games:and}).",
        n=len(more) // 2,
        first=event.table.place(),
        games=games,
    )
    if is_newer and not may_be_a_play_off and not is_of_strangers:
        answer, text = "count", Phrase("{what} Every game counts once.", what=text)
        event.draft.findings.append(Finding.note(Code.SHEET_TWICE, text, where))
    else:
        words = ["skip", "count"] if may_be_a_play_off or is_of_strangers else ["count", "skip"]
        answer = _ask(event, other, words if found.agreed else [*words, "event"], text, hints)
    if answer == "count":
        found.take_games(more)
        taken = {claim.place for claim in more}
        event.draft.findings += [one for one in other.draft.findings if one.where in taken]
    return answer != "event"


def _other_games(event: Shown, other: Shown, found: Comparison, hints: Hints) -> bool:
    """Whether a table of the same players with other games belongs to their event.

    A crosstable is another event. A list may be later rounds, a play-off or another event.
    """
    if not other.is_a_list:
        return False
    if not games_in(other.draft):
        return True
    if not found.agreed and not found.differing and found.more:
        more = found.more + _of_newcomers(found, found.known)
        return _take_more(event, other, found, more, hints)
    if event.is_a_list and not other.draft.is_one_round():
        return False
    text = Phrase(
        "These games are between players of the table at {first}, but do not fit its results.",
        first=event.table.place(),
    )
    return _ask(event, other, ["skip", "event"], text, hints) == "skip"


def _is_headed_play_off(table: Table) -> bool:
    lines = [table.grid.sheet, *table.grid.headings[-1:], *map(" ".join, table.above[-1:])]
    return any(vocabulary.pattern("play-off").search(line.lower()) for line in lines)
