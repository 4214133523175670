"""Reports as plain text: an event, a season, and one player's working."""

from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from crosstab.base import words
from crosstab.base.findings import Failure
from crosstab.base.options import Style
from crosstab.event.model import Player
from crosstab.figures import tie_breaks
from crosstab.prizes.prize_list import Outcome, PrizeList
from crosstab.prizes.ties import TIES
from crosstab.reports import (
    columns,
    method,
    needs,
    norm_view,
    player_view,
    prize_view,
    season_view,
    text_layout,
)
from crosstab.reports.analysis import Analysis
from crosstab.rules.norms import Norm
from crosstab.seasons.standings import Season

_PASSED_SHOWN = 8
_PASSED_SHOWN_NARROW = 2  # so that a long prize list stays on the screen
_NEXT_NAMED = 4
_UPSETS_SHOWN = 3  # where the ranking is cut short too
_NAMED = 8  # players, where many have the same best figure
# What a narrow screen gives up, in this order. `explain` has it all.
_SPARE = (
    "dp", "percent", "counted_score", "gain", "standing", "ra", "w_we", "rating_change",
    "tie_breaks", "points", "team", "counted_games",
)  # fmt: skip
_SPARE_IN_A_SEASON = ("ra", "score", "games", "other", "pooled", "rating", "events")  # likewise


class _RankingRow(NamedTuple):
    rank: str
    name: str
    cells: Sequence[str]
    reason: str  # why there is no rank


class _Header(NamedTuple):
    label: str
    is_text: bool = False


def _ranking_table(
    headings: Sequence[_Header], rows: Sequence[_RankingRow], spare: Sequence[int], style: Style
) -> list[str]:
    """The first rows of a ranking, with as many columns as there is room for.

    `spare` are the columns that a narrow screen can do without, the least needed first.
    """
    shown = rows[: style.top]
    if not shown:
        return []
    kept = list(range(len(headings)))
    table = _table(headings, shown, kept)
    for column in spare:
        if style.narrow and max(map(text_layout.width, table)) > text_layout.WIDTH:
            kept.remove(column)
            table = _table(headings, shown, kept)
    found, widths = table[:1], [text_layout.width(line) for line in table]
    edge = max(widths)
    for line, width, row in zip(table[1:], widths[1:], shown, strict=True):
        if not row.reason:
            found.append(line)
        elif style.narrow and edge + 2 + text_layout.width(row.reason) > text_layout.WIDTH:
            found += [line, f"      {row.reason}"]
        else:
            found.append(f"{line}{' ' * (edge - width)}  {row.reason}")
    if rest := len(rows) - len(shown):
        found.append(f"and {rest:,} more; {style.voice.option('top', 'all')} shows everyone")
    return found


def _table(headings: Sequence[_Header], rows: Sequence[_RankingRow], kept: list[int]) -> list[str]:
    table = [["#", "Name", *(headings[at].label for at in kept)]]
    table += [[row.rank or "-", row.name, *(row.cells[at] for at in kept)] for row in rows]
    texts = [place for place, at in enumerate(kept, 2) if headings[at].is_text]
    return text_layout.aligned(table, [1, *texts])


def _prize_list(prizes: PrizeList, provisional: str, narrow: bool) -> list[str]:
    found = []
    for outcome in prizes.outcomes:
        found.append(prize_view.provisionally(outcome.name, provisional))
        found += _awards(outcome, prizes.currency)
        found += _reasons(outcome, _PASSED_SHOWN_NARROW if narrow else _PASSED_SHOWN)
        found += _teams(outcome, narrow)
    if total := prize_view.treasurer(prizes):
        found += [total, str(prizes.rule)]
    return found


def _awards(outcome: Outcome, currency: str) -> list[str]:
    rows = [
        [
            prize_view.place(award),
            player_view.titled(award.player),
            prize_view.figure(award, outcome),
            prize_view.reward(award, currency),
        ]
        for award in outcome.listed
    ]
    found = []
    notes = [str(award.note) for award in outcome.listed]
    for at, row in enumerate(text_layout.aligned(rows, (0, 1, 2), "  ")):
        found.append(row)
        if notes[at] and notes[at + 1 : at + 2] != [notes[at]]:  # once for those who share it
            found.append(f"    {notes[at]}")
    if outcome.not_awarded:
        found.append(f"  {outcome.not_awarded}")
    return found


def _teams(outcome: Outcome, narrow: bool) -> list[str]:
    """The table of a prize for teams. A screen shows the winners, and the first of the rest."""
    shown = outcome.teams[: len(outcome.awards) + _PASSED_SHOWN] if narrow else outcome.teams
    places = player_view.shown_ranks(row.place for row in outcome.teams)
    rows = [
        [
            places[row.place],
            row.team.name,
            row.figure,
            words.parts(filter(None, (prize_view.counted(row), row.reason))),
        ]
        for row in shown
    ]
    found = text_layout.aligned(rows, (1, 2, 3), "      ")
    if rest := len(outcome.teams) - len(shown):
        found.append(f"      {rest:,} more, listed in the report")
    return ["    the teams, and who counted:", *found] if found else []


def _reasons(outcome: Outcome, most: int) -> list[str]:
    """The lines on who was passed over for a prize, and who is next in line."""
    found = []
    for passed in outcome.passed_inside[:most]:
        who = ", ".join(filter(None, (passed.player.name, str(passed.figure))))
        found.append(f"    passed over: {who}: {passed.reason}")
    if rest := len(outcome.passed_inside[most:]):
        found.append(f"    passed over: {rest:,} more, listed in the report")
    if following := outcome.next_in_line:
        names = words.listed([passed.player.name for passed in following], _NEXT_NAMED)
        found.append(f"    next in line: {names}, {following[0].figure}")
    return found


class Part(NamedTuple):
    """An event's text, with what it pays for the total of all events."""

    text: str
    paid: Decimal = Decimal(0)
    currency: str = ""


def join(parts: Sequence[Part], failures: Sequence[Failure], style: Style) -> bytes:
    """The texts of all events, and their total to pay. Failures were told as they came."""
    texts = [part.text for part in parts]
    if total := prize_view.grand_total([part.paid for part in parts], parts[0].currency):
        texts.append(f"{total}\n")
    return "\n".join(texts).encode()


def part(analysis: Analysis, style: Style) -> Part:
    """An event's report: the winners, and unless it is to be brief, the ranking and the rest."""
    winners = _prize_list(analysis.prizes, analysis.provisional, style.narrow)
    if analysis.prizes.is_default:
        winners += _against_rating(analysis)
    blocks = [_heading(analysis), winners]
    if not style.brief:
        blocks += [
            _ranking(analysis, style),
            [] if analysis.prizes.is_default else _against_rating(analysis),
            _upsets(analysis, _UPSETS_SHOWN if style.top else None),
            _norms(analysis),
            *_needs(analysis),
            _seeding(analysis) if analysis.seeding and analysis.seeding.surprises else [],
            text_layout.labelled(method.rules(analysis)),
        ]
    text = text_layout.text(text_layout.parted(blocks), style.narrow)
    return Part(text, analysis.prizes.paid, analysis.prizes.currency)


def needs_part(analysis: Analysis, style: Style) -> Part:
    """An event's text for `crosstab needs`."""
    heading = [analysis.event.name, str(analysis.event.summary)]
    blocks = _needs(analysis) or [[needs.nothing(analysis)]]
    return Part(text_layout.text(text_layout.parted([heading, *blocks]), style.narrow))


def _provisional(reason: str) -> list[str]:
    return [f"PROVISIONAL. {reason}"] if reason else []


def _heading(analysis: Analysis) -> list[str]:
    scale = [method.about_the_unrated(analysis)] if analysis.is_on_own_scale else []
    lines = [analysis.event.name, str(analysis.event.summary), *scale]
    return lines + _provisional(analysis.provisional)


def _against_rating(analysis: Analysis) -> list[str]:
    return [
        f"Best against own rating: {player.name}, {player_view.against_rating(player)}"
        for player in analysis.best_against_rating[:_NAMED]
    ]


def _spare(analysis: Analysis, shown: list[columns.ReportColumn]) -> list[int]:
    """The places of the columns that a narrow screen can do without, the least needed first."""
    needed = {analysis.measure.column}
    if analysis.rules.tie_breaks:
        needed.add("standing")
    names = [name for name in _SPARE if name not in needed]
    last_first = list(enumerate(shown))[::-1]
    return [at for name in names for at, column in last_first if column.name == name]


def _ranking(analysis: Analysis, style: Style) -> list[str]:
    shown = columns.of_ranking(analysis, columns.Output.TERMINAL)
    headings = [_Header(str(column.label), column.is_text) for column in shown]
    rows = [
        _RankingRow(rank, player.name, [c.text(player) for c in shown], str(player.reason or ""))
        for player, rank in player_view.ranked(analysis)
    ]
    lines = _ranking_table(headings, rows, _spare(analysis, shown), style)
    return lines + player_view.legend(analysis.ranking[: style.top])


def _upsets(analysis: Analysis, most: int | None) -> list[str]:
    rows = [
        [f"{gap:.0f}", f"{winner.name} ({winner.rating}) beat {loser.name} ({loser.rating})"]
        for gap, winner, loser, _ in analysis.upsets[:most]
    ]
    return text_layout.under("Biggest upsets", text_layout.aligned(rows, (1,)))


def _norms(analysis: Analysis) -> list[str]:
    """The norms that stand, with a line for each title and verdict."""
    holders = defaultdict(list)
    for player, norm in norm_view.title_norms(analysis):
        # One that hangs on the last round is said under that.
        if norm.status != "missed" and not needs.for_norm(analysis, player, norm.title):
            verdict = norm_view.verdict(analysis, player, norm)
            holders[f"{norm.title}, {verdict}"].append(f"{player.name} ({norm.result.tpr})")
    lines = text_layout.labelled([(kind, "; ".join(names)) for kind, names in holders.items()])
    if norm_view.if_women(analysis):
        lines.append("WGM and WIM norms are not listed unless a column Sex says who is a woman.")
    return text_layout.under("Norms (`crosstab explain` shows each test, and near misses)", lines)


def _needs(analysis: Analysis) -> list[list[str]]:
    return [
        text_layout.under(heading, sentences) for heading, sentences in needs.paragraphs(analysis)
    ]


def _seeding(analysis: Analysis) -> list[str]:
    return text_layout.under(
        "Seeding check", player_view.seeding(analysis.seeding) if analysis.seeding else []
    )


def season_report(season: Season, style: Style) -> bytes:
    """A season's report: its prizes, improvers, ranking and rules."""
    top = [f"{season_view.title(season)}: {season_view.summary(season)}"]
    top += _provisional(season.provisional)
    for leader in (standing for standing in season.standings if standing.rank == 1):
        top.append(f"Best of the season: {leader.name}, {season_view.headline(leader, season)}")
    won = season.prizes
    blocks = [
        top,
        _prize_list(won, season.provisional, style.narrow) if won else [],
        _improvers(season),
        _season_ranking(season, style),
        _season_events(season),
        text_layout.labelled(season_view.rules(season)),
    ]
    return text_layout.text(text_layout.parted(blocks), style.narrow).encode()


def _improvers(season: Season) -> list[str]:
    rows = [
        [standing.name, words.signed(rise.gain), season_view.halves(rise, season)]
        for standing, rise in season.improvers
    ]
    if not rows:
        return ["No improvers."]
    caveat = [str(season_view.GUESSED_ORDER)] if season.order_is_guessed else []
    return text_layout.under("Improvers", caveat + text_layout.aligned(rows, (0, 2)))


def _season_ranking(season: Season, style: Style) -> list[str]:
    """The ranking with a column for each event. A narrow screen keeps the latest that fit."""
    figures = season_view.shown_headers(season)
    events = [f"{event.label}." for event in season_view.event_columns(season)]
    ranks = player_view.shown_ranks(standing.rank for standing in season.standings)
    rows = []
    for standing in season.standings:
        own = season_view.cells(standing)
        cells = [own[name] for name in figures]
        if events:
            cells += [str(cell or "") for cell in season_view.by_event(standing, season)]
        reason = str(standing.reason or "")
        rows.append(_RankingRow(ranks[standing.rank], standing.name, cells, reason))
    headings = [_Header(label) for label in (*figures.values(), *events)]
    may_go = figures.keys() - {season_view.ranked_by(season)}
    spare = [list(figures).index(name) for name in _SPARE_IN_A_SEASON if name in may_go]
    lines = _ranking_table(headings, rows, [*spare, *range(len(figures), len(headings))], style)
    if lines and events:
        lines.append(season_view.columns_key(season))
        if events[0] not in lines[0].split():
            lines.append("The earlier events do not fit here. The page and the workbook have all.")
    return lines


def _season_events(season: Season) -> list[str]:
    rows = [[f"{e.label}.", e.stage.name, e.details] for e in season_view.event_columns(season)]
    return text_layout.under("Events", text_layout.aligned(rows, (1, 2)))


def explanation(player: Player, analysis: Analysis, style: Style) -> bytes:
    """One player's games and working, for `crosstab explain`."""
    who = ", ".join(filter(None, (player_view.titled(player), player_view.team(player))))
    heading = [f"{who}, in {analysis.event.name}", player_view.standing(player, analysis)]
    blocks = [
        heading + _provisional(analysis.provisional),
        text_layout.under("Before the last round", needs.by_player(analysis).get(player.at, [])),
        _rounds(player, analysis),
        text_layout.labelled(player_view.steps(player)) + player_view.notes(player, analysis),
        text_layout.under("Tie-breaks", text_layout.labelled(_tie_breaks(player, analysis))),
        text_layout.under("Prizes", prize_view.of_player(player, analysis)),
        *(_norm(player, norm, analysis) for norm in player.norms),
        [str(norm_view.CAVEAT)] if player.norms else [],
        _seeding(analysis),
        text_layout.labelled(method.rules(analysis)),
    ]
    return text_layout.text(text_layout.parted(blocks), style.narrow).encode()


def _rounds(player: Player, analysis: Analysis) -> list[str]:
    headers = player_view.round_headers(analysis)
    rows = [[*headers, ""]]
    for game in player_view.rounds(player, analysis):
        opponent = game.opponent.name if game.opponent else ""
        cells = [game.number, opponent, *game.cells]
        rows.append([*cells, *[""] * (len(headers) - len(cells)), game.remark])
    return text_layout.aligned(rows, (1, len(headers)))


def _tie_breaks(player: Player, analysis: Analysis) -> list[tuple[str, str]]:
    """The working of the tie-breaks for the final place, and for the player's prizes."""
    found = dict(player_view.tie_breaks(player, analysis))
    for contest, outcome in zip(analysis.prizes.contests, analysis.prizes.outcomes, strict=True):
        if player.at not in outcome.category:
            continue
        for code in contest.prize.ties:
            # A direct encounter is among those level on the prize's figure, whom only it knows.
            if code not in (*TIES, *found) and not code.startswith("DE"):
                found[code] = str(tie_breaks.working(code, analysis, player))
    return list(found.items())


def _norm(player: Player, norm: Norm, analysis: Analysis) -> list[str]:
    tests = [[t.clause, t.what, t.figure, t.needed, norm_view.MARKS[t.passed]] for t in norm.tests]
    lines = text_layout.aligned(tests, range(5)) + norm_view.notes(analysis, norm)
    return text_layout.under(
        f"{norm.title} norm: {norm_view.verdict(analysis, player, norm)}", lines
    )
