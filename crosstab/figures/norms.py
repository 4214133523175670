"""Title norms: whose games count against whom, and who made a norm or came near one."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import pandas as pd

from crosstab.base.findings import Code, Finding
from crosstab.base.options import Rules
from crosstab.base.results import DRAW, LOSS, PLAYED, WIN, Kind
from crosstab.base.words import Phrase, Text
from crosstab.event.model import Event, Game, met
from crosstab.figures.tables import Tables
from crosstab.rules import norms, performance
from crosstab.rules.norms import Circumstances, Norm, NormGame, Title
from crosstab.rules.performance import Performance
from crosstab.rules.rating import LOWEST

IF_A_WOMAN = Phrase("the file does not show whether the player is a woman")
_MAY_HOLD_IT = Phrase("the player may hold the title already")
_PRESENT = (Kind.PLAYED, Kind.ALLOCATED_BYE, Kind.UNFINISHED)
_LONGEST = 30  # rounds; anything longer is a league or an arena
_NEAR_AVERAGE = 50  # an average that falls short by more is no near miss
# Whoever is not near the lowest title, even with the highest one's floor, is near none.
_EASIEST = norms.TITLES[-1]._replace(floor=norms.TITLES[0].floor)
_MASTERLY = 2300  # in a file without titles, only ratings tell who may be a master


class Guests(NamedTuple):
    """Rated players of other federations than the host's, who miss one round at most."""

    players: int
    federations: int
    masters: int


_EXEMPTING = Guests(players=20, federations=3, masters=10)  # 1.4.3d, in every round


class NormField:
    """An event as the title regulations see it. Players go by their `at`."""

    def __init__(self, event: Event) -> None:
        self.event = event
        self.titles = [player.title for player in event.players]
        self.federations = [player.federation for player in event.players]
        self.ratings = [player.fide_rating for player in event.players]
        self.titles_shown = any(self.titles)
        self.meetings = event.meetings

    def open_to(self, player: int) -> list[Title]:
        """The titles above a player's own."""
        return norms.open_to(self.titles[player], self.event.players[player].sex)

    def within_reach(self, player: int, to_beat: int | None = None) -> list[Title]:
        """A sieve: the titles that a player could come near, as if all their points and a half more
        were made against the strongest opponents alone. `to_beat` is one more opponent's rating.
        """
        own, fewest = self.event.players[player], norms.GAMES
        ratings, halves = ([to_beat], WIN + DRAW) if to_beat else ([], DRAW)
        for game in own.rounds:
            if game.kind is PLAYED:
                halves += game.halves or LOSS
            elif game.halves == WIN:
                fewest = norms.GAMES - 1
            else:
                continue
            if game.opponent is not None:
                ratings.append(self.ratings[game.opponent] or LOWEST)
        if own.withheld or len(ratings) < norms.FEWEST_GAMES:
            return []
        strongest = sorted(ratings)[-(norms.FEWEST_GAMES if self.event.facts.teams else fewest) :]

        def could_do(title: Title) -> bool:
            raised = norms.floored(title, strongest)
            if self.meetings > 1:
                raised = norms.floored(title, raised)
            return _is_near(title, performance.against(raised, min(halves, WIN * len(raised))))

        return list(filter(could_do, self.open_to(player))) if could_do(_EASIEST) else []

    def game(self, number: int, opponent: int, halves: int) -> NormGame:
        """A game in the round of this number, real or imagined."""
        title, federation = self.titles[opponent], self.federations[opponent]
        return NormGame(number, opponent, self.ratings[opponent], title, federation, halves)

    def played(self, player: int) -> list[NormGame]:
        """A player's games over the board."""
        return [
            self.game(game.round, opponent.at, game.halves or LOSS)._replace(
                rated=game.rated, adjudicated=game.adjudicated
            )
            for game, opponent in met(self.event.players[player], self.event.players)
        ]

    def games(self, player: int) -> list[NormGame]:
        """A player's games that count for a norm."""
        return norms.counting(self.played(player), self.scoreless)

    def setting(self, player: int) -> Circumstances:
        """All that bears on a player's norm besides their games."""
        event = self.event
        return Circumstances(
            federation=self.federations[player],
            round_robin=self.meetings > 0,
            double=self.meetings > 1,
            teams=event.facts.teams,
            titles_shown=self.titles_shown,
            exempt=self.is_exempt,
            free_point=self._free_point(player),
            rounds=event.length,
            in_order=event.has_rounds,
            forfeited=self._forfeited(player),
        )

    def assess(
        self, player: int, title: Title, games: Sequence[NormGame], setting: Circumstances
    ) -> Norm:
        """The norm that these games make or miss, with whatever the file leaves open."""
        doubts: list[Text] = []
        if title.for_women and self.event.players[player].sex is None:
            doubts.append(IF_A_WOMAN)
        if not self.titles_shown:
            doubts.append(_MAY_HOLD_IT)
        minutes = self.event.facts.minutes
        if _needs_approval(self.event):
            doubts.append(Phrase("FIDE must have approved the event's rate of play for norms"))
        elif minutes and minutes < norms.MINUTES:  # and the user says that the file is wrong
            clock = Phrase("each player must have had {n} minutes for 60 moves", n=norms.MINUTES)
            doubts.append(clock)
        uncounted = [game for game in self.played(player) if game not in games]
        norm = norms.assess(title, games, setting)._replace(uncounted=uncounted)
        return norm.doubting(*doubts)

    @cached_property
    def scoreless(self) -> set[int]:
        """In a round robin, the unrated who scored nothing against rated players."""
        if not self.meetings:
            return set()
        unrated = (player.at for player in self.event.players if not player.fide_rating)
        return {at for at in unrated if not any(g.halves and g.rating for g in self.played(at))}

    def _free_points(self, player: int) -> list[Game]:
        """A player's full points without a game."""
        return [
            game
            for game in self.event.players[player].rounds
            if game.halves == WIN and not game.played and game.round <= self.event.rounds
        ]

    def _free_point(self, player: int) -> bool | None:
        """1.4.1c."""
        kinds = [game.kind for game in self._free_points(player)]
        if Kind.FORFEIT in kinds or Kind.ALLOCATED_BYE in kinds:
            return True
        return None if Kind.BYE in kinds else False

    def _forfeited(self, player: int) -> NormGame | None:
        """1.4.2c."""
        if self.event.has_rounds:
            for game in self._free_points(player):
                if game.round == self.event.length and game.opponent is not None:
                    as_loss = self.game(game.round, game.opponent, LOSS)
                    return as_loss if norms.counting([as_loss], self.scoreless) else None
        return None

    @cached_property
    def is_exempt(self) -> bool:
        """1.4.3d."""
        players = zip(self.titles, self.federations, strict=True)
        masters = [federation for title, federation in players if title in norms.MASTERS]
        foreign = len(masters) - masters.count(self.event.facts.host)
        if self.meetings or not self.event.has_rounds or foreign < _EXEMPTING.masters:
            return False
        return all(have >= need for have, need in zip(self.guests, _EXEMPTING, strict=True))

    @cached_property
    def guests(self) -> Guests:
        """The fewest of any round. Where the file names no host, whoever the host may be."""
        regulars = self._regulars()
        federations = {self.federations[player] for player in regulars}
        host = self.event.facts.host
        hosts = {host} if host in federations else federations
        counts = []
        for number in range(1, self.event.rounds + 1):
            present = [player for player, rounds in regulars.items() if number in rounds]
            players = Counter(self.federations[player] for player in present)
            masters = Counter(
                self.federations[p] for p in present if self.titles[p] in norms.MASTERS
            )
            for host in hosts:
                others = len(players.keys() - {host})
                counts.append(
                    Guests(players.total() - players[host], others, masters.total() - masters[host])
                )
        return Guests(*map(min, zip(*counts, strict=True))) if counts else Guests(0, 0, 0)

    def _regulars(self) -> dict[int, set[int]]:
        """The rated players of a federation who miss one round at most, with their rounds."""
        found = {}
        for player in self.event.players:
            is_member = player.federation not in (None, norms.FIDE_FLAG, norms.OUTSIDE_FIDE)
            if player.fide_rating and is_member:
                rounds = {game.round for game in player.rounds if _was_present(game)}
                if len(rounds) >= self.event.rounds - 1:
                    found[player.at] = rounds
        return found


def _was_present(game: Game) -> bool:
    return game.kind in _PRESENT or (game.kind is Kind.FORFEIT and game.halves == WIN)


def add(tables: Tables, rules: Rules) -> None:
    """Adds each player's norms: those that are made, to be confirmed, or narrowly missed."""
    found: list[Sequence[Norm]] = [()] * len(tables.players)
    for at, event in enumerate(tables.events):
        if are_sought(event, rules):
            field = NormField(event)
            found[tables.rows(at)] = [_worth_listing(field, one.at) or () for one in event.players]
    tables.players["norms"] = pd.Series(found, dtype="object")


def why_not_sought(event: Event, rules: Rules) -> list[Finding]:
    """A note, where the field is strong enough for norms but the event rules them out."""
    reason = _obstacle(event, rules)
    return [reason] if reason and _is_strong(event) else []


def hangs_on_sex(norm: Norm) -> bool:
    """Whether it is a women's norm of somebody who may not be a woman."""
    return IF_A_WOMAN in norm.doubts


def are_sought(event: Event, rules: Rules) -> bool:
    """Whether anyone could make a norm in this event."""
    return _is_strong(event) and not _obstacle(event, rules)


def _needs_approval(event: Event) -> bool:
    """Whether its rate of play is one that counts only in events that FIDE has approved."""
    is_recent = (event.facts.year or 0) >= norms.APPROVED_FROM
    return is_recent and norms.APPROVED_MINUTES <= (event.facts.minutes or 0) < norms.MINUTES


def _is_strong(event: Event) -> bool:
    """Whether three games against masters are possible, which every norm needs."""
    if titles := [player.title for player in event.players if player.title]:
        masters = sum(title in norms.MASTERS for title in titles)
    else:
        masters = sum((player.fide_rating or 0) >= _MASTERLY for player in event.players)
    return masters > 0 and masters * (event.meetings or 1) >= norms.REQUIRED_AT_LEAST


def _obstacle(event: Event, rules: Rules) -> Finding | None:
    """Why no norms are sought in a strong event, if none are."""
    facts, length = event.facts, event.length
    speed = event.time_control(rules)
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
    if (
        facts.minutes
        and facts.minutes < norms.MINUTES
        and not (is_overruled or _needs_approval(event))
    ):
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
    if not any(player.fide_rating for player in event.players):
        return Finding.note(
            Code.NORMS_NOT_SOUGHT,
            Phrase(
                "No title norms were sought, since the file has no FIDE ratings. Name their "
                "column with {@rating_column}, or bring them with {@players}."
            ),
        )
    return None


def _worth_listing(field: NormField, player: int) -> list[Norm]:
    if not (titles := field.within_reach(player)):
        return []
    games, setting = field.games(player), field.setting(player)
    if len(games) + bool(setting.forfeited) < norms.FEWEST_GAMES:
        return []
    found = []
    for title in titles:
        norm = field.assess(player, title, games, setting)
        own = norm.result
        better = performance.from_sums(
            own.games, min(own.halves + DRAW, WIN * own.games), own.total
        )
        if norm.status != "missed" or (not hangs_on_sex(norm) and _is_near(title, better)):
            found.append(norm)
    return found


def _is_near(title: Title, with_half_more: Performance) -> bool:
    """Whether half a point more would give the performance, against an average that nearly does."""
    return with_half_more.tpr >= title.rp and with_half_more.ra >= title.ra - _NEAR_AVERAGE
