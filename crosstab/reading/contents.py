"""A file's tables to the drafts of its events: chosen, reconciled and described."""

from functools import partial

from msgspec import Struct

from crosstab.base.findings import Code, Finding, Refusal
from crosstab.base.options import Hints, one_of
from crosstab.base.roles import Role
from crosstab.base.words import Phrase, suggestion
from crosstab.reading import choosing, corrections, cuts, fillers, leftovers, refusals
from crosstab.reading.cuts import Cuts
from crosstab.reading.draft import Draft
from crosstab.reading.layouts import known
from crosstab.reading.reconciling import player_lists
from crosstab.reading.reconciling.comparison import games_in
from crosstab.reading.reconciling.tables import Shown, events_among
from crosstab.reading.score import Score
from crosstab.reading.tables import captions, players, roles
from crosstab.reading.tables.search import tables_in
from crosstab.reading.tables.table import Table
from crosstab.reading.vocabulary import game_rows, notations
from crosstab.sources.grid import Grid, Lines, Part

TableEvent = tuple[Table, Draft]

_DETAILS = 30  # rows of a table of two columns that may tell the date and the rate of play
_RIGHTLY_CUT = 0.9  # of a table's games agree: then its faults are slips, and not a wrong cut
_FULL_OF_FAULTS = 1 / 3  # for each result that agrees; no arbiter slips so often
_LONG_TABLE = 100  # rows, in which columns do not line up by chance


class Tables(Struct):
    """A file's tables, by what became of them."""

    events: list[TableEvent]
    unreadable: list[tuple[Table, Refusal]]  # they look like crosstables
    passed: list[Cuts]  # nothing was made of them; the unreadable may be among them
    others: list[Table] = []  # every cut in which no crosstable was found
    lists: list[Table] = []  # of games, where the events come from those; several may make one

    @property
    def read(self) -> list[Table]:
        """Those that the events come from, or would if they could be read."""
        own = self.lists or [table for table, _ in self.events + self.unreadable]
        sheets = {id(table.grid) for table in self.lists}  # one of matches is read as a whole
        return own + [ways[0] for ways in self.passed if id(ways[0].grid) in sheets]


def drafts_in(parts: list[Part], hints: Hints) -> list[Draft]:
    """Every event among a file's sheets and texts. Refuses a file that has none."""
    if hints.notation:
        one_of("notation", hints.notation, notations.all_names())
    refusals.check_for_trf(parts)
    tables, about_hidden_rows = _with_hidden_rows(parts, hints)
    _check_columns([table for table, _ in tables.events] or tables.others, hints)
    unread = _without(tables.passed, [table for table, _ in tables.unreadable])
    listed = player_lists.among(unread, hints)
    lists, unread = _lists_among(unread, [draft for _, draft in listed], tables, hints)
    if not (read := tables.events + lists):
        raise refusals.why(parts, tables.unreadable, tables.others)
    for table, draft in read:
        refusals.check_names(table, draft)
        fillers.take_out(draft, hints)
    events, again = events_among([Shown(*one) for one in read], hints)
    _describe(events, tables.others, alone=len(events) == 1 and not tables.unreadable)
    unread = _without(unread, player_lists.join_all([*listed, *again], events, hints))
    drafts = [draft for _, draft in events]
    remarks = [
        Finding.error(Code.TABLE_LEFT_OUT, Phrase("Left out: {cause}", cause=why.text), one.place())
        for one, why in tables.unreadable
    ]
    remarks += about_hidden_rows + leftovers.remarks(parts, unread, drafts)
    for draft in drafts:
        draft.facts.table_left_out = bool(tables.unreadable)
        draft.findings += remarks
    corrections.tell(tables.read, drafts, hints)
    return drafts


def _without(tables: list[Cuts], taken: list[Table]) -> list[Cuts]:
    """The tables of which no cut is among those taken."""
    ids = set(map(id, taken))
    return [ways for ways in tables if ids.isdisjoint(map(id, ways))]


def _with_hidden_rows(parts: list[Part], hints: Hints) -> tuple[Tables, list[Finding]]:
    """A file's tables, and a question if hidden rows hold results.

    They count unless the user says otherwise, since a filter hides rows too.
    """
    meanings = {"count": Phrase("hidden rows count"), "skip": Phrase("hidden rows do not count")}
    guess = hints.guess("hidden rows", meanings)
    if guess.taken == "skip":
        parts = [part.as_shown() if isinstance(part, Grid) else part for part in parts]
    tables = tables_of(parts, hints)
    grids = [part for part in parts if isinstance(part, Grid)]
    hidden = {(grid.sheet, grid.table, line) for grid in grids for line in grid.hidden_lines}
    for _, draft in tables.events if hidden else ():
        for claim in games_in(draft):
            if (claim.place.sheet, claim.place.table, claim.place.row) in hidden:
                text = Phrase("Hidden rows hold results, which are counted.")
                return tables, guess.question(Code.UNUSED, text, claim.place)
    return tables, []


def _lists_among(
    unread: list[Cuts], listed: list[Draft], tables: Tables, hints: Hints
) -> tuple[list[TableEvent], list[Cuts]]:
    """The games beside a crosstable, or by the numbers of a list of players; and the rest."""
    if not unread or (tables.unreadable and not tables.events):
        return [], unread
    from crosstab.reading import lists

    layouts, rest = lists.sorted_out(unread, listed, hints)
    try:
        return lists.drafts(layouts, hints, beside_an_event=bool(tables.events)), rest
    except Refusal:
        if not tables.events:
            raise
        return [], unread  # a list that is refused must not cost the crosstable


def _check_columns(tables: list[Table], hints: Hints) -> None:
    """Refuse a column that the user names and no table has."""
    if not tables:
        return
    for wanted in hints.columns:
        if not any(roles.is_named(t, at, wanted) for t in tables for at in range(len(t.header))):
            hint = suggestion(wanted, tables[0].header)
            text = Phrase(
                "{@columns} names {wanted:quoted}, which it lacks. {hint}",
                wanted=wanted,
                hint=hint,
            )
            raise Refusal(Code.NO_SUCH_COLUMN, text)


def _describe(found: list[Shown], passed: list[Table], alone: bool) -> None:
    """Give each event what its captions say, and any table of two columns such as Date | 3 May."""
    notes = [row for table in passed if len(table.header) == 2 for row in table.rows[:_DETAILS]]
    for table, draft in found:
        column = draft.column(Role.SECTION)
        if column and len(set(column.cells)) == 1:
            draft.facts.section = draft.facts.section or column.cells[0]
        draft.facts = captions.facts(table, draft, notes, alone)


# A file's crosstables, or else its lists of games.


def tables_of(parts: list[Part], hints: Hints) -> Tables:
    """The events that a file's sheets and texts hold, and the tables that are none."""
    tables = _as_crosstables(parts, hints)
    if any(_is_sound(table, draft) for table, draft in tables.events):
        return tables
    from crosstab.reading import lists

    cut = lists.search(parts, hints)
    listing = [table for table, _ in cut.found]
    for table, _ in tables.unreadable:
        if not any(map(table.is_cut_anew, listing)) and leftovers.looks_like_crosstable(table):
            return tables  # the pairings beside a crosstable may be of some rounds only
    events = lists.drafts([layout for _, layout in cut.found], hints)
    return Tables(events, [], cut.passed, tables.others, listing) if events else tables


def _as_crosstables(parts: list[Part], hints: Hints) -> Tables:
    cut = cuts.search(parts, partial(_draft_or_refusal, hints=hints), _weigh, _lists_games)
    events = [(table, made) for table, made in cut.found if isinstance(made, Draft)]
    refused = [(table, made) for table, made in cut.found if isinstance(made, Refusal)]
    passed = cut.passed + (_typed_games(cut.rest) if events else [])
    others = [table for ways in passed for table in ways]
    return Tables(events, refused + leftovers.unreadable_among(passed), passed, others)


def _typed_games(texts: list[Lines]) -> list[Cuts]:
    """The games that were typed above or below a crosstable, as tables."""
    found = []
    for text in texts:
        if any(game_rows.mentions_a_result(line.text) for line in text.lines):
            from crosstab.reading.tables import typed_games  # it is slow to import

            if grid := typed_games.with_signs(text):
                found += [[table] for table in tables_in(grid)]
    return found


def _draft_or_refusal(table: Table, hints: Hints) -> Draft | Refusal | None:
    """A crosstable's draft, or why it has none: that must not cost the file's other sections."""
    try:
        return choosing.crosstable(table, hints)
    except Refusal as refused:
        if refused.code is Code.LIMIT:
            raise
        return refused


def _weigh(table: Table, made: Draft | Refusal) -> tuple[Score, bool]:
    """The score of a crosstable, and whether its lines need be cut in no other way."""
    if isinstance(made, Refusal):
        # Another cut might lose the column that made two candidates fit, and so pick one unasked.
        return Score(), made.code is Code.AMBIGUOUS
    score = Score.of(made.claims)
    # Columns that are lined up by chance may hide whole rounds, and the rest still agree.
    if table.grid.starts and len(table.rows) < _LONG_TABLE:
        return score, False
    claimed = score.faults + sum(claim.is_pairing for claim in made.claims)
    return score, score.confirmed >= (_RIGHTLY_CUT if table.grid.is_separated else 1) * claimed


def _lists_games(table: Table) -> bool:
    return table.grid.is_separated and known.list_in(table, Hints()) is not None


def _is_sound(table: Table, draft: Draft) -> bool:
    """Whether a crosstable surely is one. Games that are cut wrongly may pass for a faulty grid."""
    if not table.is_cut_at_spaces:
        return True
    score = Score.of(draft.claims)
    return not score.faults or score.faults < _FULL_OF_FAULTS * score.confirmed


# A file that is brought as a list of players.


def player_lists_in(parts: list[Part]) -> list[Draft]:
    """The lists of players among a file's sheets and texts. Refuses a file that has none."""
    for read in (_headed_list, _bare_list):
        if found := cuts.search(parts, read).found:
            return [draft for _, draft in found]
    text = Phrase(
        "no list of players was found in it. It needs a column of names, headed Name, and a "
        "column such as Rating."
    )
    raise Refusal(Code.NO_CROSSTABLE, text)


def _headed_list(table: Table) -> Draft | None:
    has_names = Role.NAME in roles.from_headers(table, Hints()).values()
    return players.as_list(table, Hints()) if has_names and len(table.header) > 1 else None


def _bare_list(table: Table) -> Draft | None:
    """A table without a header as a list of players, if its cells show what some column holds."""
    draft = players.as_list(table, Hints())
    return draft if draft and any(column.role for column in draft.columns) else None
