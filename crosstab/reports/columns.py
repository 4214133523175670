"""The one list of a player's columns in an event, with every output's fields and labels.

A new figure needs its formula in `figures` and one entry at the end of COLUMNS.
"""

from collections.abc import Callable
from enum import Flag, auto
from typing import Any, NamedTuple

from crosstab.base import words
from crosstab.base.measures import MEASURES
from crosstab.base.words import Phrase, Text
from crosstab.event.model import Player
from crosstab.figures.section import Section

NOTIONAL_MARK = "*"
_MAY_BE_NOTIONAL = {measure.column for measure in MEASURES.values() if measure.may_be_notional}
ESTIMATED_MARK = "e"


class Output(Flag):
    """The outputs in which a column can appear."""

    JSON = auto()
    CSV = auto()
    FRAME = auto()
    TERMINAL = auto()
    PAGE = auto()
    WORKBOOK = auto()
    DATA = JSON | CSV | FRAME
    RANKINGS = TERMINAL | PAGE | WORKBOOK
    ALL = DATA | RANKINGS


class Form(NamedTuple):
    """How a value is written in text, and in a spreadsheet."""

    show: Callable[[Any], str]
    number_format: str = "General"


PLAIN = Form(str)
SCORE = Form(words.score)
DECIMAL = Form(words.decimal)
TENTHS = Form(lambda value: words.decimal(value, 1), "0.0")
SIGNED = Form(words.signed, "+0;-0;0")
SIGNED_TENTHS = Form(lambda value: words.signed(value, 1), "+0.0;-0.0;0.0")
SIGNED_HUNDREDTHS = Form(lambda value: words.signed(value, 2), "+0.00;-0.00;0.00")


class ReportColumn(NamedTuple):
    """One fact or figure of a player, with its name in data and its look in a ranking."""

    name: str  # of the Player's attribute, and of the field in JSON, CSV and DataFrames
    dtype: str
    label: Text = ""
    meaning: Text = ""
    form: Form = PLAIN
    outputs: Output = Output.ALL
    tie_break: str = ""  # which of the player's `tie_breaks` this is

    def value(self, player: Player) -> Any:
        """What the column holds for a player."""
        value = getattr(player, self.name)
        return value.get(self.tie_break) if self.tie_break else value

    def text(self, player: Player) -> str:
        """The value as a ranking shows it, with any mark beside it."""
        value = self.value(player)
        if self.name == "counted_games" and value != player.games:
            return words.say("{counted} of {played}", counted=value, played=player.games)
        if value is None or (self.name == "counted_score" and player.tpr is None):
            return ""
        if self.name in _MAY_BE_NOTIONAL and player.notional:
            return self.form.show(value) + NOTIONAL_MARK
        if self.name == "rating" and player.estimated:
            return self.form.show(value) + ESTIMATED_MARK
        return self.form.show(value)

    @property
    def is_text(self) -> bool:
        """Whether it holds words, which are set to the left."""
        return self.dtype == "string"


def _data(name: str, dtype: str, outputs: Output = Output.DATA) -> ReportColumn:
    """A column for programs, which has no label in a ranking."""
    return ReportColumn(name, dtype, outputs=outputs)


_AUDIT = Output.DATA | Output.WORKBOOK

# Programs rely on the names and on their order.
COLUMNS = (
    _data("rank", "Int64"),
    _data("name", "string"),
    _data("number", "Int64"),
    _data("title", "string"),
    _data("federation", "string"),
    _data("fide_id", "string"),
    ReportColumn("rating", "Int64", Phrase("Rating"), Phrase("the player's own rating")),
    ReportColumn(
        "points",
        "Float64",
        Phrase("Points"),
        Phrase("tournament points, with byes and forfeits"),
        SCORE,
    ),
    ReportColumn("standing", "Int64", Phrase("Place"), Phrase("the final place in the tournament")),
    _data("games", "Int64"),
    _data("score", "Float64"),
    ReportColumn(
        "counted_games",
        "Int64",
        Phrase("Games"),
        Phrase("games counted, of those played over the board"),
    ),
    ReportColumn(
        "counted_score", "Float64", Phrase("Score"), Phrase("the score in those games"), SCORE
    ),
    ReportColumn("ra", "Int64", Phrase("Ra"), Phrase("the opponents' average rating")),
    ReportColumn("percent", "Int64", "%", Phrase("the score as a percentage")),
    ReportColumn(
        "dp", "Int64", "dp", Phrase("FIDE's rating difference for that percentage"), SIGNED
    ),
    ReportColumn("tpr", "Int64", Phrase("TPR"), Phrase("the performance rating, Ra + dp")),
    _data("notional", "boolean"),
    ReportColumn(
        "linear",
        "Float64",
        Phrase("Linear"),
        Phrase("a shortcut: the average + 400 × (wins − losses) ÷ games"),
        TENTHS,
    ),
    ReportColumn("gain", "Int64", Phrase("TPR−Rtg"), Phrase("TPR minus own rating"), SIGNED),
    _data("eligible", "boolean"),
    _data("reason", "string"),
    ReportColumn(
        "w_we",
        "Float64",
        Phrase("W−We"),
        Phrase("the score minus what the ratings expected"),
        SIGNED_HUNDREDTHS,
    ),
    ReportColumn(
        "rating_change",
        "Float64",
        Phrase("Change"),
        Phrase("the rating change, K × (W − We)"),
        SIGNED_TENTHS,
    ),
    ReportColumn("k", "Float64", "K", Phrase("the factor of the rating change"), DECIMAL, _AUDIT),
    _data("k_estimated", "boolean"),
    _data("first_rating", "Int64"),
    ReportColumn(
        "ptp", "Int64", "PTP", Phrase("the perfect tournament performance"), PLAIN, _AUDIT
    ),
    ReportColumn("apro", "Int64", "APRO", Phrase("the opponents' average TPR"), PLAIN, _AUDIT),
    ReportColumn("appo", "Int64", "APPO", Phrase("the opponents' average PTP"), PLAIN, _AUDIT),
    ReportColumn("team", "string", Phrase("Team"), Phrase("the player's team")),
    ReportColumn("board", "Int64", Phrase("Board"), Phrase("the player's board in the team")),
    ReportColumn("tie_breaks", "object", form=DECIMAL),
    # Pages and JSON are posted, so these are only where an organizer filters.
    _data("sex", "string", Output.CSV | Output.FRAME),
    _data("born", "Int64", Output.CSV | Output.FRAME),
    _data("club", "string", Output.CSV | Output.FRAME),
)
NAMED = {column.name: column for column in COLUMNS}
OF_TEAMS = ("team", "board")
_NEED_RATINGS = ("rating", "gain", "w_we", "rating_change", "k")
# All that there is to show where nobody has a performance.
_WITHOUT_PERFORMANCES = (
    NAMED["points"],
    NAMED["standing"],
    ReportColumn("games", "Int64", Phrase("Games"), Phrase("games played over the board")),
    ReportColumn("score", "Float64", Phrase("Score"), Phrase("the score in those games"), SCORE),
)


def of_data(output: Output) -> list[ReportColumn]:
    """All the columns of an output, whatever the event."""
    return [column for column in COLUMNS if output in column.outputs]


def of_ranking(section: Section, output: Output) -> list[ReportColumn]:
    """The columns after the rank and the name, without those that the event has not."""
    shown = [c for c in of_data(output) if c.name not in (*OF_TEAMS, "tie_breaks")]
    if not section.has_performances:
        shown = list(_WITHOUT_PERFORMANCES)
    elif not section.event.has_ratings:
        shown = [column for column in shown if column.name not in _NEED_RATINGS]
    after_place = shown.index(NAMED["standing"]) + 1
    shown[after_place:after_place] = tie_breaks(section)
    players = section.players if section.event.has_teams else []
    teams = [NAMED[name] for name in OF_TEAMS if any(getattr(p, name) for p in players)]
    return teams + shown


def tie_breaks(section: Section) -> list[ReportColumn]:
    """A column for each tie-break that was asked for."""
    meaning = Phrase("a tie-break for the final place")
    return [
        ReportColumn("tie_breaks", "Float64", code, meaning, DECIMAL, tie_break=code)
        for code in section.players[0].tie_breaks
    ]
