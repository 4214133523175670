"""Who made a title norm in an event, or came near one."""

from collections import Counter
from statistics import median_high

from crosstab.event import Event
from crosstab.figures.records import Player, met
from crosstab.model import Kind, Shape
from crosstab.rules import norm_search, norms, performance
from crosstab.rules.norm_search import Norm
from crosstab.rules.norms import Game, Setting, Title
from crosstab.rules.rating import LOWEST

_IF_A_WOMAN = "the file does not show whether the player is a woman"
_LONGEST = 30  # rounds; anything longer is a league or an arena
_NEAR_AVERAGE = 50
_MASTERS = norms.TITLES[-1].required


def add(event: Event, players: list[Player]) -> None:
    titles_shown = any(player.title for player in players)
    # A norm needs three games with masters. Without titles, only ratings tell who may be one.
    masters = [
        p for p in players if (p.title in _MASTERS if titles_shown else (_rating(p) or 0) >= 2300)
    ]
    if not masters or not norms.FEWEST_GAMES <= event.rounds <= _LONGEST:
        return
    meetings = _meetings(event, players)
    if len(masters) * max(1, meetings) < 3:
        return
    common = Setting(
        round_robin=meetings > 0,
        double=meetings > 1,
        teams=event.facts.teams,
        titles_shown=titles_shown,
        rounds=max(event.rounds, event.facts.planned_rounds or 0),
        in_order=event.has_rounds,
        exempt=not meetings and _is_exempt(event, players),
    )
    scoreless = _scoreless_unrated(players) if meetings else set()
    for player in players:
        pairs = [(game, other) for game, other in met(player, players) if other not in scoreless]
        if player.withheld or len(pairs) < norms.FEWEST_GAMES:
            continue
        ratings = [_rating(other) for _, other in pairs]
        halves = [int(2 * (game.result or 0)) for game, _ in pairs]
        if titles := _within_reach(ratings, sum(halves), common):
            games = [
                Game(game.round, other.at, rating, other.title, other.federation, scored)
                for (game, other), rating, scored in zip(pairs, ratings, halves, strict=True)
            ]
            setting = common._replace(
                federation=player.federation, free_point=_free_point(player, event)
            )
            player.norms = _norms_of(player, titles, games, setting)


def hangs_on_sex(norm: Norm) -> bool:
    return _IF_A_WOMAN in norm.doubts


def _rating(player: Player) -> int | None:
    return None if player.national else player.rating


def _norms_of(
    player: Player, titles: list[Title], games: list[Game], setting: Setting
) -> list[Norm]:
    found = []
    for title in titles:
        if player.title in title.required or (title.for_women and player.sex == "m"):
            continue
        norm = norm_search.assess(title, games, setting)
        sex_unknown = title.for_women and player.sex is None
        if sex_unknown:
            norm.doubts.append(_IF_A_WOMAN)
        if not setting.titles_shown:
            norm.doubts.append("the player may hold the title already")
        if norm.status != "missed" or (not sex_unknown and _is_near(title, norm, setting)):
            found.append(norm)
    return found


def _within_reach(ratings: list[int | None], halves: int, setting: Setting) -> list[Title]:
    """A quick sieve: all points and a half more, as if made against the strongest opponents."""
    fewest = norms.FEWEST_GAMES if setting.teams else norms.GAMES - 1
    strongest = sorted([rating or LOWEST for rating in ratings])[-fewest:]
    halves = min(halves + 1, 2 * len(strongest))
    raised = [max(rating, norms.TITLES[0].floor) for rating in strongest[:2]]
    best = performance.of(raised + strongest[2:], halves)
    return [t for t in norms.TITLES if best.tpr >= t.rp and best.ra >= t.ra - _NEAR_AVERAGE]


def _is_near(title: Title, norm: Norm, setting: Setting) -> bool:
    """Half a point more would have given the performance, in an event long enough."""
    games, halves, total = norm.result[:3]
    better = performance.from_sums(games, min(halves + 1, 2 * games), total)
    long_enough = setting.rounds >= norms.GAMES or setting.teams
    return long_enough and better.tpr >= title.rp and better.ra >= title.ra - _NEAR_AVERAGE


def _meetings(event: Event, players: list[Player]) -> int:
    """How often everyone meets everyone else; 0 in a Swiss."""
    times = Counter((p.at, g.opponent) for p in players for g in p.rounds if g.opponent is not None)
    # A game may be missing, or a play-off added: go by the length, and by what most pairs did.
    others = len(players) - 1
    most_met = 2 * len(times) > len(players) * others
    if event.shape is Shape.GRID or (event.rounds >= others and most_met):
        return median_high(times.values() or [1])
    return 0


def _scoreless_unrated(players: list[Player]) -> set[Player]:
    """1.4.2."""
    return {
        player
        for player in players
        if not _rating(player)
        and not any(game.result for game, other in met(player, players) if _rating(other))
    }


def _free_point(player: Player, event: Event) -> bool | None:
    """1.4.1c."""
    kinds = [game.kind for game in player.rounds if game.result == 1 and game.round <= event.rounds]
    if Kind.FORFEIT in kinds or Kind.ALLOCATED_BYE in kinds:
        return True
    return None if Kind.BYE in kinds else False


def _is_exempt(event: Event, players: list[Player]) -> bool:
    """1.4.3d. Where the file does not name the host, it must hold whoever the host is."""
    regulars = []
    for player in players:
        present = {
            g.round
            for g in player.rounds
            if g.kind in (Kind.PLAYED, Kind.ALLOCATED_BYE, Kind.UNFINISHED)
            or (g.kind is Kind.FORFEIT and g.result == 1)
        }
        has_federation = player.federation not in (None, norms.NO_FEDERATION)
        if _rating(player) and has_federation and len(present) >= event.rounds - 1:
            regulars.append((player, present))
    federations = {player.federation for player, _ in regulars}
    if len(regulars) < 20 or not event.has_rounds:
        return False
    for number in range(1, event.rounds + 1):
        present_now = [player for player, present in regulars if number in present]
        guests = Counter(player.federation for player in present_now)
        masters = Counter(player.federation for player in present_now if player.title in _MASTERS)
        for host in [event.facts.host] if event.facts.host in federations else federations:
            if (
                guests.total() - guests[host] < 20
                or masters.total() - masters[host] < 10
                or len(guests.keys() - {host}) < 3
            ):
                return False
    return True
