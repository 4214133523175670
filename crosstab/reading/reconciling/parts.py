"""Files that are the rounds or parts of one event: which belong together, and who plays."""

from collections import Counter

from msgspec.structs import asdict, replace

from crosstab.base import names, sameness
from crosstab.base.findings import Code, Finding, Refusal, place_in
from crosstab.base.options import Hints
from crosstab.base.place import Place
from crosstab.base.roles import RATING_ROLES, Role
from crosstab.base.text import fold
from crosstab.base.words import Phrase
from crosstab.reading.draft import Column, Draft, Facts, Shape
from crosstab.reading.entrants import Entrants, Presence
from crosstab.reading.layouts.layout import Detail, DetailCell, Side
from crosstab.reading.reconciling import rounds
from crosstab.reading.reconciling.comparison import (
    OF_THE_STANDINGS,
    ONE_EVENT,
    Comparison,
    games_in,
    is_reversed,
    named,
)
from crosstab.reading.vocabulary import headers

FileDraft = tuple[str, Draft]  # with the name of its file

_OF_ONE_PART = (Role.NUMBER, *OF_THE_STANDINGS)
_SHARED = 0.25  # of the smaller field, at least, where files are rounds of one event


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


def _events(parts: list[FileDraft], hints: Hints) -> tuple[list[list[FileDraft]], list[Finding]]:
    """The files as one event. Where some of several rounds share few players, that is asked."""
    events = _by_shared_players(parts)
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


def _by_shared_players(parts: list[FileDraft]) -> list[list[FileDraft]]:
    """The files in groups that have players in common, each group in the files' order."""
    fields: dict[tuple[int, ...], set[names.Key]] = {}  # each group's files, and its players
    for at, (_, draft) in enumerate(parts):
        own = _players(draft)
        files, players = [at], set(own)
        for group, theirs in list(fields.items()):
            if len(own & theirs) >= _SHARED * min(len(own), len(theirs)):
                files += group
                players |= fields.pop(group)
        fields[tuple(sorted(files))] = players
    return [[parts[at] for at in group] for group in sorted(fields)]


def _without_repeats(parts: list[FileDraft], hints: Hints) -> list[FileDraft]:
    """Without the games that a fuller file has too, as a crosstable has those of its rounds."""
    kept = sorted(parts, key=lambda part: (-len(games_in(part[1])), part[1].shape is Shape.GAMES))
    for at, (label, whole) in enumerate(kept):
        if not whole.claims or whole.is_one_round():
            continue
        compared = [(name, Comparison(whole, draft)) for name, draft in kept[at + 1 :]]
        repeats = [(name, found) for name, found in compared if _repeats(found)]
        agreed = sum(len(found.agreed) for _, found in repeats)
        differing = sum(len(found.differing) for _, found in repeats)
        if agreed >= max(rounds.TELLING, ONE_EVENT * (agreed + differing)):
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
    """Take from the file `left` the games that `used` has too. Other results are asked about."""
    whole, repeat = found.first, found.other
    if found.differing:
        guess = rounds.which_holds(used, left, ["skip", "use", "count"], hints)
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


def _by_section(by_file: list[tuple[str, list[Draft]]]) -> list[list[FileDraft]]:
    """The parts of each event. A file's tables are its sections, if nobody plays in two."""
    if not any(sameness.are_sections([*map(_players, drafts)]) for _, drafts in by_file):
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


def _players(draft: Draft) -> set[names.Key]:
    return set(map(names.key, draft.names))


def _joined(parts: list[FileDraft], hints: Hints) -> Draft:
    """One draft from several, each with its file's name."""
    if len(parts) == 1:
        return parts[0][1]
    entrants, players = _everyone(parts, hints)
    pieces, before = [], 0
    for (label, draft), own in zip(parts, players, strict=True):
        pieces.append(_renumbered(label, draft, own, before))
        before += len(draft.claims)
    merged = rounds.merged([piece for piece in pieces if piece.claims], entrants.names, hints)
    numbers = list(range(1, len(entrants.names) + 1))
    layout = Phrase("{n:whole} files as one event", n=len(parts))
    columns = _as_judged(entrants.columns, parts)
    whole = Draft(Shape.GAMES, layout, entrants.names, numbers, columns, [], merged.has_rounds)
    whole.claims, whole.doubtful = merged.claims, merged.doubtful
    whole.facts = _facts([draft.facts for _, draft in parts])
    whole.findings = merged.findings + entrants.findings + _findings(parts)
    whole.team_order = [0] * len(numbers)
    for (_, draft), own in zip(parts, players, strict=True):
        whole.doubtful |= {own[player] for player in draft.doubtful}
        whole.fillers |= {own[player] for player in draft.fillers}
        for player, place in enumerate(draft.team_order):
            whole.team_order[own[player]] = whole.team_order[own[player]] or place
    return whole


def _details(draft: Draft, known: dict[tuple[object, int], Detail]) -> dict[int, Detail]:
    """A file's columns that describe a player, each as the detail that it is in the whole event.

    Files head them differently, so a detail keeps the header that it had first. `known` has those
    of the files so far, by their kind and by which of that kind they are, and is added to.
    """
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


def _everyone(parts: list[FileDraft], hints: Hints) -> tuple[Entrants, list[list[int]]]:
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


def _as_judged(columns: list[Column], parts: list[FileDraft]) -> list[Column]:
    """The event's columns, each still marked as guessed or as behind the results if it was so."""
    models = {(one.header, one.role): one for _, draft in reversed(parts) for one in draft.columns}
    return [
        replace(models[one.header, one.role], cells=one.cells, places=one.places) for one in columns
    ]


def _renumbered(label: str, draft: Draft, players: list[int], before: int) -> rounds.FileGames:
    """A file's games with the event's numbers for its players. `before` games precede them."""
    orders = {one: at for at, one in enumerate(sorted({c.position for c in draft.claims}), before)}
    claims = []
    for claim in draft.claims:
        moved = claim.but(
            player=players[claim.player],
            place=claim.place.in_file(label),
            order=orders[claim.position],
        )
        if claim.opponent is not None:
            result = claim.result.but(number=None)
            moved = moved.but(opponent=players[claim.opponent], result=result)
        claims.append(moved)
    return rounds.FileGames(label, claims, draft.has_rounds, draft.is_one_round())


def _findings(parts: list[FileDraft]) -> list[Finding]:
    """Each part's own, with its file.

    In the file of one round nobody plays twice, so near names there are two people. A short name
    that was taken for a "player" is still to be told.
    """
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
    """What all titles begin with: "Spring Open", of "Spring Open - Round 1" and so on."""
    shared: list[str] = []
    for words in zip(*(title.split() for title in titles), strict=False):
        if len(set(words)) > 1:
            shared = shared[:-1] if Role.ROUND in headers.roles("".join(shared[-1:])) else shared
            return " ".join(shared).rstrip(" -–:,(")
        shared.append(words[0])
    return " ".join(shared)
