"""Joining a starting list or a rating list to an event's players."""

import re
from collections import Counter
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from crosstab.base import names, words
from crosstab.base.findings import Code, Finding
from crosstab.base.options import Hints
from crosstab.base.place import Place
from crosstab.base.roles import Role
from crosstab.base.words import Phrase, Text
from crosstab.reading import births
from crosstab.reading.draft import Column, Draft
from crosstab.reading.vocabulary import cells, headers

_EVENTS_OWN = (Role.NUMBER, Role.RANK, Role.POINTS, Role.PERFORMANCE)
_OF_RESULTS = (Role.POINTS, Role.RESULT, Role.OPPONENT, Role.WHITE, Role.BLACK)
_LONGEST_RESULT, _ROUNDS_ALIKE = 8, 3  # characters, and columns
_SUGGESTED = 3  # names


class _Row(Struct, frozen=True, eq=False):
    """A player of a list, or of the event, with what tells them from a namesake."""

    draft: Draft
    at: int
    name: str
    born: int | None

    def value(self, role: Role) -> str:
        """In a form that is the same in any file."""
        if role is Role.BORN:
            return str(self.born or "")
        column = self.draft.column(role)
        text = column.cells[self.at] if column else ""
        if role is Role.FIDE_ID:
            return cells.fide_id(text) or ""
        return "" if cells.is_blank(text) else text.upper()

    def details(self) -> list[str]:
        """The cells that describe the player, and not their result in some event."""
        return [c.cells[self.at] for c in self.draft.columns if c.role not in _EVENTS_OWN]


def may_hold_results(draft: Draft) -> bool:
    """Whether a list of players is rather a crosstable, or standings, that cannot be read yet."""
    if any(map(draft.column, _OF_RESULTS)) or len(set(draft.names)) < 0.75 * len(draft.names):
        return True
    alike, before = 0, set[str]()
    for column in draft.columns:
        filled = [] if column.role else [cell for cell in column.cells if cell]
        if filled and headers.is_round(column.header):
            return True
        # Results in unknown marks still stand side by side, and look like each other.
        looks = {re.sub(r"\d+", "0", cell) for cell in filled if len(cell) <= _LONGEST_RESULT}
        alike, before = (alike + 1 if looks & before else 1), looks
        if alike == _ROUNDS_ALIKE:
            return True
    return False


def _rows(draft: Draft) -> list[_Row]:
    column = draft.column(Role.BORN)
    born = births.years(column, draft.facts) if column else [None] * len(draft.names)
    return [_Row(draft, at, name, born[at]) for at, name in enumerate(draft.names)]


def _roster(rows: list[_Row]) -> names.Roster[_Row]:
    """A list's rows, to be looked up by name or ID. One that it has twice is entered once."""
    roster = names.Roster[_Row]()
    for row in rows:
        if all(other.details() != row.details() for other in roster.named(row.name)):
            roster.add(row, row.name, row.value(Role.FIDE_ID))
    return roster


def _rows_for(player: _Row, roster: names.Roster[_Row], hints: Hints) -> list[_Row]:
    """The list's rows that may be this player. One with another name or age is a question."""
    same_id = roster.with_id(player.value(Role.FIDE_ID))
    if fitting := [row for row in same_id if _may_be_spelt_so(player.name, row.name)]:
        named = [row for row in fitting if names.key(row.name) == names.key(player.name)]
        return (named or fitting)[-1:]
    if same_id:
        text = Phrase(
            "{name} has the FIDE ID that the list gives {other}, and is taken for somebody else.",
            name=player.name,
            other=same_id[-1].name,
        )
        if _is_said_to_be(player, same_id[-1], text, hints):
            return same_id[-1:]
    found = _by_name(player, roster, id_is_sound=not same_id)
    own, theirs = player.value(Role.BORN), found[0].value(Role.BORN) if len(found) == 1 else ""
    if own and theirs and own != theirs:
        text = Phrase(
            "{name} was born in {year}, and is not taken for the list's namesake, born in {other}.",
            name=player.name,
            year=own,
            other=theirs,
        )
        return found if _is_said_to_be(player, found[0], text, hints) else []
    return found


def _may_be_spelt_so(name: str, other: str) -> bool:
    """Whether two names have a word in common, or cannot be compared, being in two alphabets."""
    own, theirs = names.key(name), names.key(other)
    return names.share_a_word(own, theirs) or own[0].isascii() != theirs[0].isascii()


def _is_said_to_be(player: _Row, row: _Row, text: Phrase, hints: Hints) -> bool:
    """Asks whether a row is a player's in spite of what speaks against it."""
    meanings = {
        "other": Phrase("{name} is not the list's {other}", name=player.name, other=row.name),
        "same": Phrase("{name} is the list's {other}", name=player.name, other=row.name),
    }
    guess = hints.guess(f"{player.name} in the list", meanings)
    player.draft.findings += guess.question(Code.NOT_LISTED, text)
    return guess.taken == "same"


def _by_name(player: _Row, roster: names.Roster[_Row], id_is_sound: bool) -> list[_Row]:
    """The rows of a player's name, less those that another ID or other details rule out."""
    has_id = id_is_sound and player.value(Role.FIDE_ID)
    found = [row for row in roster.named(player.name) if not (has_id and row.value(Role.FIDE_ID))]
    for role in (Role.BORN, Role.FEDERATION, Role.NUMBER):
        found = _with_the_same(role, player, found) or found
    return found


def _with_the_same(role: Role, player: _Row, rows: list[_Row]) -> list[_Row]:
    own = player.value(role)
    return [row for row in rows if own and row.value(role) == own]


def join(draft: Draft, lists: list[Draft], label: str, hints: Hints) -> None:
    """Add the list's columns to the event, and mark the players that they cover."""
    rows = [row for own in lists for row in _rows(own)]
    roster = _roster(rows)
    candidates = [_rows_for(own, roster, hints) for own in _rows(draft)]
    claimed = Counter(row for found in candidates for row in found)
    matches = [_only(found, claimed) for found in candidates]
    spare = [row.name for row in rows if row not in claimed]
    draft.findings += _about_the_rest(draft, candidates, matches, spare, label)
    for finding in lists[0].findings:
        if finding.code is Code.ENCODING:
            draft.findings.append(replace(finding, where=label))
    draft.listed = [match is not None for match in matches]
    draft.list_columns = [_joined(column, matches, label) for column in _added(lists)]
    _take_titles(draft, matches)
    if any(own.column(Role.TEAM) for own in lists):
        draft.team_order = _team_order(rows, matches)


def _only(found: list[_Row], claimed: Counter[_Row]) -> _Row | None:
    """A player's one candidate, if it is nobody else's."""
    return found[0] if len(found) == 1 and claimed[found[0]] == 1 else None


def _added(lists: list[Draft]) -> list[Column]:
    """The lists' columns that describe a player, each once."""
    added = {}
    for own in lists:
        for column in own.columns:
            if column.role not in _EVENTS_OWN and (column.header or column.role):
                added[column.header or str(column.role), column.role] = column
    return list(added.values())


def _team_order(rows: list[_Row], matches: list[_Row | None]) -> list[int]:
    """Each player's place in their team's list, from 1, counting those who did not play."""
    so_far: Counter[str] = Counter()
    places = {}
    for row in rows:
        if team := row.value(Role.TEAM):
            so_far[team] += 1
            places[row] = so_far[team]
    return [places.get(match, 0) if match else 0 for match in matches]


def _take_titles(draft: Draft, matches: list[_Row | None]) -> None:
    for player, match in enumerate(matches):
        title = names.split_title(match.name)[1] if match else None
        if title and not names.split_title(draft.names[player])[1]:
            draft.names[player] = f"{title} {draft.names[player]}"


def _joined(model: Column, matches: list[_Row | None], label: str) -> Column:
    """A column of the lists, with a cell for each of the event's players."""

    def twin(draft: Draft) -> Column | None:
        same = (c for c in draft.columns if (c.header, c.role) == (model.header, model.role))
        return next(same, None)

    found = [(twin(match.draft), match.at) if match else (None, 0) for match in matches]
    places = [(column.places[row] if column else Place()).in_file(label) for column, row in found]
    texts = [column.cells[row] if column else "" for column, row in found]
    return replace(model, cells=texts, places=places)


def _about_the_rest(
    draft: Draft,
    candidates: list[list[_Row]],
    matches: list[_Row | None],
    spare: list[str],
    label: str,
) -> Iterator[Finding]:
    """The findings on players and rows that were not matched.

    A list of most players is asked about those it lacks; a short one, about its own rows.
    """
    absent = []
    for name, found, match in zip(draft.names, candidates, matches, strict=True):
        if not found:
            absent.append(name)
        elif match is None:
            text = Phrase(
                "{name} shares a name with another player, so no row of {source} was taken. "
                "Add FIDE IDs.",
                name=name,
                source=label,
            )
            yield Finding.warning(Code.NOT_LISTED, text)
    listed, everyone = len(draft.names) - len(absent), len(draft.names)
    if 2 * (listed + len(spare)) > everyone:
        yield from _not_in_the_list(absent, spare, label, is_everyone=not listed)
    else:
        yield from _not_in_the_event(spare, absent, label, len(draft.facts.sections) > 1)
        text = Phrase(
            "{source} names {listed} of the {n:whole} player. The others keep what the "
            "crosstable says.",
            "{source} names {listed} of the {n:whole} players. The others keep what the "
            "crosstable says.",
            source=label,
            listed=listed,
            n=everyone,
        )
        yield Finding.note(Code.NOT_LISTED, text)


def _not_in_the_list(
    absent: list[str], spare: list[str], label: str, is_everyone: bool
) -> Iterator[Finding]:
    near = names.NearNames(spare if absent else [])
    if is_everyone and not any(map(near.like, absent)):
        text = Phrase(
            "Nobody in {source} plays in this event, so it changes nothing. Check that it is "
            "the right list.",
            source=label,
        )
        yield Finding.warning(Code.NOT_LISTED, text)
        return
    for name in absent:
        text = Phrase(
            "{name} is not in {source}, and keeps what the crosstable says. {hint}",
            name=name,
            source=label,
            hint=_hint(name, near),
        )
        yield Finding.warning(Code.NOT_LISTED, text)


def _not_in_the_event(
    spare: list[str], absent: list[str], label: str, has_sections: bool
) -> Iterator[Finding]:
    near = names.NearNames(absent if spare else [])
    for name in filter(near.like, spare):
        text = Phrase(
            "{name} of {source} is not in this event, so that row changes nothing. {hint}",
            name=name,
            source=label,
            hint=_hint(name, near),
        )
        yield Finding.warning(Code.NOT_LISTED, text)
    if strangers := [name for name in spare if not near.like(name)]:
        if has_sections:
            text = Phrase(
                "{source} names {names:and}, but this section has nobody of that name.",
                names=strangers,
                source=label,
            )
            yield Finding.note(Code.NOT_LISTED, text)
        else:
            text = Phrase(
                "{source} names {names:and}, but this event has nobody of that name. Spell "
                "each name as the crosstable does.",
                names=strangers,
                source=label,
            )
            yield Finding.warning(Code.NOT_LISTED, text)


def _hint(name: str, near: names.NearNames) -> Text:
    alike = [words.in_quotes(words.shortened(other)) for other in near.like(name)[:_SUGGESTED]]
    text = Phrase(
        "If {names:or} is the same person, spell the name alike in both files.", names=alike
    )
    return text if alike else ""
