"""Joining a starting list or a rating list to an event's players."""

from collections import Counter
from dataclasses import replace

from crosstab import names, values, words
from crosstab.model import Column, Draft, Finding, Role

Entry = tuple[Draft, int]  # a list, and a row of it
_EVENTS_OWN = (Role.NUMBER, Role.RANK, Role.POINTS, Role.PERFORMANCE)


def _value(draft: Draft, row: int, role: Role) -> str:
    column = draft.column(role)
    text = column.cells[row] if column else ""
    if role is Role.BORN:
        return str(values.year(text) or "")
    return "" if values.is_blank(text) else text.upper()


def _details(entry: Entry) -> list[str]:
    draft, row = entry
    return [column.cells[row] for column in draft.columns if column.role not in _EVENTS_OWN]


class _Roster:
    def __init__(self, lists: list[Draft]) -> None:
        self.by_id: dict[str, Entry] = {}
        self.by_name: dict[tuple[str, ...], list[Entry]] = {}
        for draft in lists:
            for row, name in enumerate(draft.names):
                namesakes = self.by_name.setdefault(names.key(name), [])
                if all(_details(other) != _details((draft, row)) for other in namesakes):
                    namesakes.append((draft, row))
                if fide_id := _value(draft, row, Role.FIDE_ID):
                    self.by_id[fide_id] = draft, row

    def candidates(self, event: Draft, player: int, has_namesake: bool) -> list[Entry]:
        own_id = _value(event, player, Role.FIDE_ID)
        if own_id in self.by_id:
            return [self.by_id[own_id]]
        found = self.by_name.get(names.key(event.names[player]), [])
        found = [entry for entry in found if not (own_id and _value(*entry, Role.FIDE_ID))]
        if len(found) < 2 and not has_namesake:
            return found
        for role in (Role.BORN, Role.FEDERATION, Role.NUMBER):
            if own := _value(event, player, role):
                found = [entry for entry in found if _value(*entry, role) == own] or found
        return found


def join(event: Draft, lists: list[Draft], source: str) -> None:
    """Add the list's columns to the event. They are marked with the players that they cover."""
    roster = _Roster(lists)
    namesakes = Counter(map(names.key, event.names))
    candidates = [
        roster.candidates(event, player, namesakes[names.key(name)] > 1)
        for player, name in enumerate(event.names)
    ]
    claimed = Counter((id(draft), row) for found in candidates for draft, row in found)
    entries = [
        found[0] if len(found) == 1 and claimed[id(found[0][0]), found[0][1]] == 1 else None
        for found in candidates
    ]
    used = {(id(entry[0]), entry[1]) for entry in entries if entry}
    spare = [n for d in lists for row, n in enumerate(d.names) if (id(d), row) not in used]
    near = names.NearNames(spare if None in entries else [])
    for name, found, entry in zip(event.names, candidates, entries, strict=True):
        if entry is None:
            event.findings.append(_unmatched(name, source, bool(found), near.of(name)))
    added = {
        (column.header or str(column.role), column.role): column
        for draft in lists
        for column in draft.columns
        if column.role not in _EVENTS_OWN and (column.header or column.role)
    }
    event.listed = [entry is not None for entry in entries]
    event.list_columns = [_joined(column, entries, source) for column in added.values()]
    for player, entry in enumerate(entries):
        title = names.split_title(entry[0].names[entry[1]])[1] if entry else None
        if title and not names.split_title(event.names[player])[1]:
            event.names[player] = f"{title} {event.names[player]}"


def _joined(model: Column, entries: list[Entry | None], source: str) -> Column:
    def twin(draft: Draft) -> Column | None:
        same = (c for c in draft.columns if (c.header, c.role) == (model.header, model.role))
        return next(same, None)

    found = [(twin(entry[0]), entry[1]) if entry else (None, 0) for entry in entries]

    def locate(player: int) -> str:
        column, row = found[player]
        return f"{source}, {column.locate(row)}" if column else source

    cells = [column.cells[row] if column else "" for column, row in found]
    return replace(model, cells=cells, locate=locate)


def _unmatched(name: str, source: str, is_ambiguous: bool, near: list[str]) -> Finding:
    if is_ambiguous:
        why = f"shares a name with another player, so no row of {source} was taken. Add FIDE IDs."
    else:
        why = f"is not in {source}, and keeps what the crosstable says."
    if near:
        suggested = words.listed([words.quoted(other) for other in near], most=3, last="or")
        why += f" If {suggested} is the same person, spell the name alike in both files."
    return Finding("warning", "not-listed", None, f"{name} {why}")
