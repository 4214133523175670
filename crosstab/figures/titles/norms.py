"""Who made a title norm in an event, or came near one."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from crosstab.base.findings import Code, Finding
from crosstab.base.options import Rules
from crosstab.base.words import Phrase
from crosstab.event.event import Event
from crosstab.event.tables import Tables
from crosstab.figures import counting, schedule
from crosstab.figures.titles.norm_field import IF_A_WOMAN, NormField
from crosstab.rules import norms, performance
from crosstab.rules.norm_search import Norm
from crosstab.rules.norms import Title
from crosstab.rules.rating import LOWEST
from crosstab.rules.tables import DP, half_up

_LONGEST = 30  # rounds; anything longer is a league or an arena
_NEAR_AVERAGE = 50  # an average that falls short by more is no near miss
_MASTERLY = 2300  # in a file without titles, only ratings tell who may be a master


def add(tables: Tables, rules: Rules) -> None:
    found: list[Sequence[Norm]] = [()] * len(tables.players)
    fields = {}
    for at, event in enumerate(tables.events):
        if not _is_strong(event):
            continue
        if reason := _obstacle(event, rules):
            tables.findings[at].append(reason)
        else:
            fields[at] = NormField(event)
    if fields:
        for row, titles in _within_reach(tables, fields).items():
            at = int(np.searchsorted(tables.starts, row, side="right")) - 1
            found[row] = _worth_listing(fields[at], row - tables.starts[at], titles)
    tables.players["norms"] = pd.Series(found, dtype="object")


def hangs_on_sex(norm: Norm) -> bool:
    return IF_A_WOMAN in norm.doubts


def are_sought(event: Event, rules: Rules) -> bool:
    return _is_strong(event) and not _obstacle(event, rules)


def _is_strong(event: Event) -> bool:
    """Whether three games against masters are possible, which every norm needs."""
    players = event.players
    if any(players["title"]):
        masters = sum(map(players["title"].count, norms.MASTERS))
    else:
        masters = sum(rating >= _MASTERLY for rating in filter(None, event.fide_ratings))
    return masters > 0 and masters * (schedule.meetings(event) or 1) >= norms.REQUIRED_AT_LEAST


def _obstacle(event: Event, rules: Rules) -> Finding | None:
    """Why no norms are sought in a strong event, if none are."""
    facts, length = event.facts, schedule.length(event)
    speed = counting.time_control(event, rules)
    if speed != "standard":
        event_kind = Phrase("a rapid event") if speed == "rapid" else Phrase("a blitz event")
        return Finding.note(
            Code.NORMS_NOT_SOUGHT,
            Phrase(
                "No title norms were sought, since this is {event} and norms need standard play "
                "(B.01 1.1.3). If it was standard, say so with {@time_control:standard}.",
                event=event_kind,
            ),
        )
    is_overruled = facts.time_control not in (None, speed)
    if facts.minutes and facts.minutes < norms.MINUTES and not is_overruled:
        minutes = round(facts.minutes, 1)
        return Finding.note(
            Code.NORMS_NOT_SOUGHT,
            Phrase(
                "No title norms were sought: the rate of play {clock:quoted} gives each player "
                "{minutes:decimal} minutes for 60 moves, and a norm needs {needed} (B.01 1.1.3). "
                "If that is not the rate that was played, correct it in the file.",
                clock=facts.clock,
                minutes=minutes,
                needed=norms.MINUTES,
            ),
        )
    needed = norms.FEWEST_GAMES if facts.teams else norms.GAMES
    if length < needed:
        return Finding.note(
            Code.NORMS_NOT_SOUGHT,
            Phrase(
                "No title norms were sought: the file has {n:whole} round, and a norm needs "
                "{needed} (B.01 1.4.1).",
                "No title norms were sought: the file has {n:whole} rounds, and a norm needs "
                "{needed} (B.01 1.4.1).",
                n=event.rounds,
                needed=needed,
            ),
        )
    if event.rounds < min(norms.FEWEST_GAMES, length - 1):
        return Finding.note(
            Code.NORMS_NOT_SOUGHT,
            Phrase(
                "No title norms were sought yet, with {rounds} of {planned} rounds paired.",
                rounds=event.rounds,
                planned=length,
            ),
        )
    if event.rounds > _LONGEST:
        return Finding.note(
            Code.NORMS_NOT_SOUGHT,
            Phrase(
                "No title norms were sought: with {rounds} rounds this is taken for a league or "
                "an arena. They are sought in up to {most}.",
                rounds=event.rounds,
                most=_LONGEST,
            ),
        )
    if not any(event.fide_ratings):
        return Finding.note(
            Code.NORMS_NOT_SOUGHT,
            Phrase(
                "No title norms were sought, since the file has no FIDE ratings. Name their "
                "column with {@rating_column}, or bring them with {@players}."
            ),
        )
    return None


def _within_reach(tables: Tables, fields: dict[int, NormField]) -> dict[int, list[Title]]:
    """A sieve: all points and a half more, as if made against the strongest opponents alone."""
    best = _at_best(tables, fields)
    players = tables.players.loc[best.index, ["title", "sex"]]
    found: dict[int, list[Title]] = {}
    for title in norms.TITLES:
        raised = best["floors"] * (title.floor - best["lowest"]).clip(lower=0)
        ra = half_up(best["total"] + raised, best["games"])  # type: ignore[arg-type]
        is_open = ~players["title"].isin(title.required)
        halves = best["halves"] + 1
        if title.for_women:
            is_open &= players["sex"] != "m"
            halves -= players["sex"].isna()  # near misses are listed for known women alone
        percent = half_up(50 * halves, best["games"])  # type: ignore[arg-type]
        rp = ra + np.take(DP, percent, mode="clip")
        for row in best.index[is_open & (rp >= title.rp) & (ra >= title.ra - _NEAR_AVERAGE)]:
            found.setdefault(row, []).append(title)
    return found


def _at_best(tables: Tables, fields: dict[int, NormField]) -> pd.DataFrame:
    """For each player with games enough: their score, and the fewest opponents that could do."""
    players, games = tables.players, tables.games
    ratings = np.array([own or LOWEST for event in tables.events for own in event.fide_ratings])
    games = games.loc[games["event"].isin(fields), ["player", "opponent", "result", "played"]]
    is_free = ~games["played"] & (games["result"].fillna(0) == 1)
    met = games[(games["played"] | is_free) & games["opponent"].notna()]
    halves = (2 * met["result"]).where(met["played"], 0).astype("int64")
    theirs = ratings[met["opponent"].to_numpy("int64")]
    met = pd.DataFrame({"player": met["player"], "rating": theirs, "halves": halves})

    fewest: pd.Series[Any] = norms.GAMES - players.index.to_series().isin(games["player"][is_free])
    fewest = fewest.mask(tables.for_players(lambda e: e.facts.teams, "bool"), norms.FEWEST_GAMES)
    falling = met.sort_values("rating", ascending=False)
    strongest = falling[falling.groupby("player").cumcount() < falling["player"].map(fewest)]
    best = strongest.groupby("player").agg(
        games=("rating", "size"), total=("rating", "sum"), lowest=("rating", "min")
    )
    best["halves"] = met.groupby("player")["halves"].sum()
    doubles = [at for at, field in fields.items() if field.meetings > 1]
    best["floors"] = 1 + players["event"].isin(doubles)
    return best[(best["games"] >= norms.FEWEST_GAMES) & ~players["withheld"][best.index]]


def _worth_listing(field: NormField, player: int, titles: list[Title]) -> list[Norm]:
    games, setting = field.games(player), field.setting(player)
    if len(games) + bool(setting.forfeited) < norms.FEWEST_GAMES:
        return []
    found = []
    for title in titles:
        norm = field.assess(player, title, games, setting)
        if norm.status != "missed" or (not hangs_on_sex(norm) and _is_near(title, norm)):
            found.append(norm)
    return found


def _is_near(title: Title, norm: Norm) -> bool:
    """Half a point more would have given the performance."""
    own = norm.result
    better = performance.from_sums(own.games, min(own.halves + 1, 2 * own.games), own.total)
    return better.tpr >= title.rp and better.ra >= title.ra - _NEAR_AVERAGE
