"""Files that are the rounds or parts of one event."""

import re
from collections import Counter, defaultdict
from functools import cached_property
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import asdict, replace

from crosstab.base import limits, names, sameness
from crosstab.base.findings import Code, Finding, Refusal, place_in
from crosstab.base.options import Hints
from crosstab.base.place import Place
from crosstab.base.results import Kind
from crosstab.base.roles import RATING_ROLES, Role
from crosstab.base.text import fold
from crosstab.base.words import Phrase
from crosstab.reading.draft import Claim, Column, Draft, Facts, Shape
from crosstab.reading.entrants import Entrants, Presence
from crosstab.reading.layouts.layout import (
    Detail,
    DetailCell,
    Side,
)
from crosstab.reading.reconciling.comparison import (
    OF_THE_STANDINGS,
    ONE_EVENT,
    OPEN,
    Comparison,
    games_in,
    is_reversed,
    named,
)
from crosstab.reading.vocabulary import headers

Part = tuple[str, Draft]  # with the name of its file

_OF_ONE_PART = (Role.NUMBER, *OF_THE_STANDINGS)
_DIGITS = 2  # of a round's number in a file's name; up to an ID, the gap is too long to list
_SHARED = 0.25  # of the smaller field, at least, where files are rounds of one event
_TELLING = 4  # claims, or two games; in a match one game may well go as the last did


class _EventPart(Struct, eq=False, dict=True):
    """A file's claims, with the players numbered as in the whole event."""

    label: str
    claims: list[Claim]
    has_rounds: bool
    is_one_round: bool

    @property
    def rounds(self) -> set[int]:
        """Those in which somebody is paired."""
        return {claim.slot for claim in self.claims if claim.is_pairing}

    @cached_property
    def games(self) -> sameness.Games:
        """The pairings with their colours."""
        paired = (claim for claim in self.claims if claim.is_pairing)
        return sameness.Games((one.player, one.opponent, one.result.colour) for one in paired)

    @cached_property
    def results(self) -> sameness.Games:
        """The games that have a result."""
        known = (one for one in self.claims if one.is_pairing and one.result.kind not in OPEN)
        return sameness.Games((one.player, one.opponent, one.result[:2]) for one in known)

    def moved_by(self, rounds: int) -> "_EventPart":
        """The same games, so many rounds later."""
        claims = [claim.but(slot=claim.slot + rounds) for claim in self.claims]
        return _EventPart(self.label, claims, True, self.is_one_round)


def as_one_event(by_file: list[tuple[str, list[Draft]]], hints: Hints) -> list[Draft]:
    """A draft for each section, from each file's name and drafts, in natural order."""
    drafts = []
    for section in _by_section(by_file):
        events, question = _events(section, hints)
        for parts in events:
            needed = _without_repeats(parts, hints)
            is_left_alone = len(needed) == 1 < len(section)
            drafts.append(_in_its_file(*needed[0]) if is_left_alone else _joined(needed, hints))
            drafts[-1].findings += question
    return drafts


def _events(parts: list[Part], hints: Hints) -> tuple[list[list[Part]], list[Finding]]:
    """Files of several rounds that share few players may be different events. That is asked."""
    fields: list[tuple[set[names.Key], list[int]]] = []
    for at, (_, draft) in enumerate(parts):
        own = set(map(names.key, draft.names))
        players, files = set(own), [at]
        for other in list(fields):
            if len(own & other[0]) >= _SHARED * min(len(own), len(other[0])):
                fields.remove(other)
                players, files = players | other[0], other[1] + files
        fields.append((players, files))
    events = [[parts[at] for at in own] for own in sorted(sorted(files) for _, files in fields)]
    wholes = [own for own in events if any(not draft.is_one_round() for _, draft in own)]
    if len(wholes) < 2:
        return [parts], []
    meanings = {
        "one": Phrase("they are parts of one event"),
        "separate": Phrase("they are separate events"),
    }
    guess = hints.guess("files", meanings)
    text = Phrase(
        "{files:and} have few or no players in common, and each has several rounds. They are "
        "taken for one event.",
        files=[own[0][0] for own in wholes],
    )
    return [parts] if guess.taken == "one" else events, guess.question(Code.OTHER_EVENT, text)


def _without_repeats(parts: list[Part], hints: Hints) -> list[Part]:
    """Without the games that a fuller file has too, as a crosstable has those of its rounds."""
    kept = sorted(parts, key=lambda part: (-len(games_in(part[1])), part[1].shape is Shape.GAMES))
    for at, (label, whole) in enumerate(kept):
        if not whole.claims or whole.is_one_round():
            continue
        compared = [(name, Comparison(whole, draft)) for name, draft in kept[at + 1 :]]
        repeats = [(name, found) for name, found in compared if _repeats(found)]
        agreed = sum(len(found.agreed) for _, found in repeats)
        differing = sum(len(found.differing) for _, found in repeats)
        if agreed >= max(_TELLING, ONE_EVENT * (agreed + differing)):
            for name, found in repeats:
                _count_once(label, name, found, hints)
    has_ratings = any(draft.claims and draft.has_ratings() for _, draft in parts)
    return [
        one for one in parts if one[1].claims or (not has_ratings and one[1].has_ratings())
    ] or parts


def _repeats(found: Comparison) -> bool:
    """Whether a file's pairings are another's, in the same rounds and colours where both say."""
    are_numbered = found.first.has_rounds and found.other.has_rounds
    if are_numbered and (found.differing or found.more):
        return False  # they are merged round by round
    if found.differing and not found.lacking and found.first.shape is found.other.shape:
        return False  # a second cycle
    if (found.more or found.with_strangers) and len(found.agreed) < sameness.BEYOND_CHANCE:
        return False
    for ours, theirs in found.agreed + found.differing:
        if is_reversed(ours, theirs) or (are_numbered and ours.slot != theirs.slot):
            return False
    return bool(found.agreed or found.differing)


def _count_once(used: str, left: str, found: Comparison, hints: Hints) -> None:
    whole, repeat = found.first, found.other
    if found.differing:
        meanings = {
            "skip": Phrase("the results of {file} hold", file=used),
            "use": Phrase("the results of {file} hold", file=left),
            "count": Phrase("they are different games"),
        }
        guess = hints.guess(left, meanings)
        text = Phrase(
            "{left} has pairings of {used}, but other results for {games:and}. Those of {used} "
            "are taken.",
            left=left,
            used=used,
            games=named([theirs for _, theirs in found.differing], repeat),
        )
        whole.findings += guess.question(Code.ROUND_TWICE, text)
        if guess.taken == "count":
            return
        if guess.taken == "use":
            found.take_results(found.differing)
    repeat.claims = found.more + found.with_strangers


def _in_its_file(label: str, draft: Draft) -> Draft:
    """The one file that counts of several, with its name in every place."""
    draft.claims = [claim.but(place=claim.place.in_file(label)) for claim in draft.claims]
    for column in draft.columns:
        column.places = [place.in_file(label) for place in column.places]
    draft.findings = [replace(one, where=place_in(label, one.where)) for one in draft.findings]
    return draft


def _by_section(by_file: list[tuple[str, list[Draft]]]) -> list[list[Part]]:
    """The parts of each event. A file's tables are its sections, if nobody plays in two."""
    if not any(_are_sections(drafts) for _, drafts in by_file):
        return [[(name, draft) for name, drafts in by_file for draft in drafts]]
    headings = {tuple(fold(draft.facts.section) for draft in drafts) for _, drafts in by_file}
    if len(headings) > 1:
        text = Phrase(
            "the files have different sections, so it is not clear which tables make one "
            "event. Pick a section with {@section}."
        )
        raise Refusal(Code.NO_SUCH_SECTION, text)
    each = ([(name, draft) for draft in drafts] for name, drafts in by_file)
    return [list(parts) for parts in zip(*each, strict=True)]


def _are_sections(drafts: list[Draft]) -> bool:
    fields = [set(map(names.key, draft.names)) for draft in drafts]
    return len(fields) > 1 and sum(map(len, fields)) == len(set().union(*fields))


def _joined(parts: list[Part], hints: Hints) -> Draft:
    """One draft from several, each with its file's name."""
    if len(parts) == 1:
        return parts[0][1]
    entrants, players = _everyone(parts, hints)
    pieces, before = [], 0
    for (label, draft), own in zip(parts, players, strict=True):
        pieces.append(_renumbered(label, draft, own, before))
        before += len(draft.claims)
    merged = _merged([piece for piece in pieces if piece.claims], entrants.names, hints)
    numbers = list(range(1, len(entrants.names) + 1))
    layout = Phrase("{n:whole} files as one event", n=len(parts))
    columns = _as_judged(entrants.columns, parts)
    whole = Draft(
        Shape.GAMES,
        layout,
        entrants.names,
        numbers,
        columns,
        merged.claims,
        merged.has_rounds,
    )
    whole.facts = _facts([draft.facts for _, draft in parts])
    whole.findings = merged.findings + entrants.findings + _findings(parts)
    whole.doubtful = merged.doubtful
    whole.team_order = [0] * len(numbers)
    for (_, draft), own in zip(parts, players, strict=True):
        whole.doubtful |= {own[player] for player in draft.doubtful}
        whole.fillers |= {own[player] for player in draft.fillers}
        for player, place in enumerate(draft.team_order):
            whole.team_order[own[player]] = whole.team_order[own[player]] or place
    return whole


def _details(draft: Draft, known: dict[tuple[object, int], Detail]) -> dict[int, Detail]:
    """By column. Files head them differently, so each takes the header that it had first."""
    found = {}
    times: Counter[object] = Counter()
    for at, column in enumerate(draft.columns):
        if column.role in _OF_ONE_PART or not (column.role or column.header):
            continue
        role = Role.RATING if column.role is Role.FIDE_RATING else column.role
        kind = (
            (column.header if role in (None, Role.OTHER) else role),
            column.after_results and role in RATING_ROLES,
        )
        times[kind] += 1
        found[at] = known.setdefault((kind, times[kind]), Detail(column.header, column.role))
    return found


def _everyone(parts: list[Part], hints: Hints) -> tuple[Entrants, list[list[int]]]:
    """The event's players, and which of them each part's players are."""
    known: dict[tuple[object, int], Detail] = {}
    present: dict[Side, Presence] = {}
    sides: list[list[Side]] = []
    for order, (label, draft) in enumerate(parts):
        details = _details(draft, known)
        sides.append([])
        for player, name in enumerate(draft.names):
            said = (
                DetailCell(detail, draft.columns[at].cells[player], at)
                for at, detail in details.items()
            )
            side = Side(name, tuple(one for one in said if one.text))
            columns = [draft.columns[one.column] for one in side.said] or draft.columns[:1]
            places = [column.places[player].in_file(label) for column in columns]
            present.setdefault(side, Presence(places or [Place(label)])).seats.add(order)
            sides[-1].append(side)
    entrants = Entrants(present, hints)
    return entrants, [[entrants.player[side] for side in own] for own in sides]


def _as_judged(columns: list[Column], parts: list[Part]) -> list[Column]:
    """A column that was doubted for its place or its lack of a header is doubted still."""
    models = {(one.header, one.role): one for _, draft in reversed(parts) for one in draft.columns}
    return [
        replace(models[one.header, one.role], cells=one.cells, places=one.places) for one in columns
    ]


def _renumbered(label: str, draft: Draft, players: list[int], before: int) -> _EventPart:
    """`before` is where its games begin, in the order of all files."""
    orders = {one: at for at, one in enumerate(sorted({c.position for c in draft.claims}), before)}
    claims = []
    for claim in draft.claims:
        moved = claim.but(
            player=players[claim.player],
            place=claim.place.in_file(label),
            order=orders[claim.position],
        )
        if claim.opponent is not None:
            result = claim.result._replace(number=None)
            moved = moved.but(opponent=players[claim.opponent], result=result)
        claims.append(moved)
    return _EventPart(label, claims, draft.has_rounds, draft.is_one_round())


def _findings(parts: list[Part]) -> list[Finding]:
    """Each part's own, with its file. Near names in the file of one round are two people."""
    return [
        replace(one, where=place_in(label, one.where))
        for label, draft in parts
        for one in draft.findings
        if one.code is not Code.NEAR_NAMES
        or "player" in one.text.values
        or not draft.is_one_round()
    ]


def _facts(said: list[Facts]) -> Facts:
    """What the first file to speak says, but the days and rounds of all."""
    first = {
        name: value for facts in reversed(said) for name, value in asdict(facts).items() if value
    }
    days = [day for facts in said for day in (facts.start, facts.end) if day]
    return replace(
        Facts(**first),
        name=_common_name([facts.name for facts in said if facts.name]),
        section="",
        start=min(days, default=None),
        end=max(days, default=None),
        play_offs=tuple(header for facts in said for header in facts.play_offs),
        planned_rounds=max(facts.planned_rounds or 0 for facts in said) or None,
    )


def _common_name(titles: list[str]) -> str:
    """ "Spring Open", of "Spring Open - Round 1" and "Spring Open - Round 2"."""
    shared: list[str] = []
    for words in zip(*(title.split() for title in titles), strict=False):
        if len(set(words)) > 1:
            shared = shared[:-1] if Role.ROUND in headers.roles("".join(shared[-1:])) else shared
            return " ".join(shared).rstrip(" -–:,(")
        shared.append(words[0])
    return " ".join(shared)


# The rounds of such files: their order, and those that come twice or not at all.


class _Merged(Struct):
    has_rounds: bool
    claims: list[Claim] = []
    findings: list[Finding] = []
    doubtful: set[int] = set()


def _merged(parts: list[_EventPart], names: list[str], hints: Hints) -> _Merged:
    found = _Merged(has_rounds=all(part.has_rounds or part.is_one_round for part in parts))
    if not any(part.has_rounds for part in parts):
        found.findings += _gaps_in_names([part.label for part in parts])
    parts = _without_copies(parts, found, hints)
    if not found.has_rounds:
        found.claims = _as_meetings(parts)
        return found
    _merge_rounds(_in_rounds(parts, found, hints), names, found)
    rounds = {claim.slot for claim in found.claims if claim.is_pairing}
    limits.check(max(rounds, default=0), limits.ROUNDS, Phrase("rounds"))
    # TRF pads the rounds before its own, and that must not hide a round that no file holds.
    found.claims = [claim for claim in found.claims if claim.slot in rounds or claim.result.halves]
    return found


def _gaps_in_names(labels: list[str]) -> list[Finding]:
    """Files that give no round can show a missing one only by their names: 1, 2 and 4."""
    pieces = [re.split(r"([0-9]+)", label) for label in labels]
    differing = [own for own in zip(*pieces, strict=False) if len(set(own)) > 1]
    if len(differing) != 1 or not all(
        text.isdecimal() and len(text) <= _DIGITS for text in differing[0]
    ):
        return []
    numbers = sorted(map(int, differing[0]))
    missing = [number for low, high in pairwise([0, *numbers]) for number in range(low + 1, high)]
    is_count = 0 < len(missing) < len(numbers)  # days of the month leave wider gaps
    return (
        [
            Finding.warning(
                Code.MISSING_ROUND,
                Phrase(
                    "The files' names skip {numbers:and}. If a round is missing, so are its games "
                    "from every figure: add its file.",
                    numbers=missing,
                ),
            )
        ]
        if is_count
        else []
    )


def _without_copies(parts: list[_EventPart], found: _Merged, hints: Hints) -> list[_EventPart]:
    """Where there are no rounds to go by, the same games with the same results are a copy."""
    kept: list[_EventPart] = []
    for part in parts:
        is_numbered = found.has_rounds and part.has_rounds
        rivals = (one for one in kept if not (is_numbered and one.has_rounds))
        twin = next((one for one in rivals if one.games == part.games), None)
        if twin is None or part.games.total() < _TELLING:
            kept.append(part)
            continue
        answer = _of_twins(twin, part, found, hints)
        if answer == "count":
            kept.append(part)
        elif answer == "use":
            kept[kept.index(twin)] = part
    return kept


def _of_twins(twin: _EventPart, part: _EventPart, found: _Merged, hints: Hints) -> str:
    """What to do with a file that has an earlier one's pairings: "skip", "use" or "count" both."""
    for left, used in ((part, twin), (twin, part)):
        if left.results <= used.results:
            text = Phrase(
                "{left} has the same games as {used}, and is left out.",
                left=left.label,
                used=used.label,
            )
            found.findings.append(Finding.note(Code.ROUND_TWICE, text))
            return "skip" if left is part else "use"
    if not any(claim.result.colour for claim in part.claims):
        return "count"  # the grids of two cycles
    meanings = {
        "count": Phrase("they are different games"),
        "use": Phrase("the results of {file} hold", file=part.label),
        "skip": Phrase("the results of {file} hold", file=twin.label),
    }
    guess = hints.guess(part.label, meanings)
    text = Phrase(
        "{one} and {other} have the same pairings with other results, and both count.",
        one=twin.label,
        other=part.label,
    )
    found.findings += guess.question(Code.ROUND_TWICE, text)
    return guess.taken


def _as_meetings(parts: list[_EventPart]) -> list[Claim]:
    met: Counter[object] = Counter()
    claims = []
    for part in parts:
        for claim in sorted(part.claims, key=lambda claim: claim.slot):
            if claim.result.kind is not Kind.UNPAIRED:
                met[claim.player, claim.opponent] += 1
                claims.append(claim.but(slot=met[claim.player, claim.opponent]))
    return sorted(claims, key=lambda claim: claim.player)


def _in_rounds(parts: list[_EventPart], found: _Merged, hints: Hints) -> list[_EventPart]:
    """Each part in its own rounds, or else in those that follow the part before."""
    numbered = [part for part in parts if part.has_rounds]
    is_counted_afresh = _all_begin_afresh(numbered)
    if is_counted_afresh:
        meanings = {
            "follow": Phrase("they follow one another"),
            "last": Phrase("the last replaces the others"),
        }
        guess = hints.guess("round 1", meanings)
        text = Phrase(
            "{files:and} each begin with round 1, but have different games. They are taken to "
            "follow one another in this order.",
            files=[one.label for one in numbered],
        )
        found.findings += guess.question(Code.ROUND_TWICE, text)
        if guess.taken == "last":
            parts = [part for part in parts if part not in numbered[:-1]]
    taken = set() if is_counted_afresh else {slot for part in numbered for slot in part.rounds}
    placed: list[_EventPart] = []
    for part in parts:
        last = max(placed[-1].rounds, default=0) if placed else 0
        if not part.has_rounds and placed and _is_same_round(part, placed, last):
            part = part.moved_by(last - 1)
        elif is_counted_afresh or not part.has_rounds:
            while last + 1 in taken:
                last += 1
            part = part.moved_by(last)
        placed.append(part)
    return placed


def _is_same_round(part: _EventPart, placed: list[_EventPart], last: int) -> bool:
    """A file for each match: nobody in it has played in the latest round."""
    busy = {claim.player for one in placed for claim in one.claims if claim.slot == last}
    return busy.isdisjoint(claim.player for claim in part.claims)


def _all_begin_afresh(parts: list[_EventPart]) -> bool:
    """Whether every file counts from round 1, though it has other games of the same players."""
    if len(parts) < 2 or any(min(part.rounds, default=0) != 1 for part in parts):
        return False
    seats = [
        {
            one.player: (one.opponent, one.result.colour)
            for one in part.claims
            if one.slot == 1 and one.is_pairing
        }
        for part in parts
    ]
    for one, other in pairwise(seats):
        both = one.keys() & other.keys()
        if 2 * sum(one[player] != other[player] for player in both) <= len(both):
            return False
    return True


def _merge_rounds(parts: list[_EventPart], names: list[str], found: _Merged) -> None:
    """Of two files' claims for one player's round, the first holds, unless it has no result."""
    held: dict[tuple[int, int], tuple[str, list[Claim]]] = {}
    for part in parts:
        own: dict[tuple[int, int], list[Claim]] = defaultdict(list)
        for claim in part.claims:
            own[claim.player, claim.slot].append(claim)
        twice: dict[tuple[str, bool], list[Claim]] = defaultdict(list)
        for seat, claims in own.items():
            label, earlier = held.get(seat, ("", []))
            if earlier and earlier[0].is_pairing and claims[0].is_pairing:
                twice[label, _agree(earlier[0], claims[0])].append(claims[0])
            if not earlier or (
                earlier[0].result.kind in OPEN and claims[0].result.kind is not Kind.UNPAIRED
            ):
                held[seat] = part.label, claims
        for (label, do_agree), claims in twice.items():
            found.findings.append(_round_twice(label, part.label, claims, do_agree, names))
            found.doubtful.update(() if do_agree else (claim.player for claim in claims))
    found.claims = [claim for seat in sorted(held) for claim in held[seat][1]]


def _round_twice(
    one: str, other: str, claims: list[Claim], do_agree: bool, names: list[str]
) -> Finding:
    rounds = sorted({claim.slot for claim in claims})
    if do_agree:
        text = Phrase(
            "{one} and {other} both give round {rounds:and}. Each game counts once.",
            one=one,
            other=other,
            rounds=rounds,
        )
        return Finding.note(Code.ROUND_TWICE, text)
    players = [names[player] for player in sorted({claim.player for claim in claims})]
    text = Phrase(
        "{one} and {other} both give round {rounds:and}, and differ on the games of "
        "{names:and}. Leave one file out, or correct its round.",
        one=one,
        other=other,
        rounds=rounds,
        names=players,
    )
    return Finding.error(Code.ROUND_TWICE, text)


def _agree(one: Claim, other: Claim) -> bool:
    is_open = Kind.UNFINISHED in (one.result.kind, other.result.kind)
    return one.opponent == other.opponent and (is_open or one.result[:2] == other.result[:2])
