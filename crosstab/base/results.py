"""What can happen to a player in a round."""

from enum import StrEnum

from msgspec import Struct, structs


class Kind(StrEnum):
    """What a player had in a round: a game, a forfeit, a bye, or none of them."""

    PLAYED = "played"
    FORFEIT = "forfeit"
    BYE = "bye"
    ALLOCATED_BYE = "allocated bye"  # given by the pairing, which matters for norms
    UNPAIRED = "not paired"
    UNFINISHED = "unfinished"
    FAULTY = "faulty"


PLAYED = Kind.PLAYED  # for loops over all games: Python 3.11 is slow to look up an enum's member
BYES = (Kind.BYE, Kind.ALLOCATED_BYE)
PAIRINGS = (Kind.PLAYED, Kind.FORFEIT, Kind.UNFINISHED)  # the kinds that have an opponent
LOSS, DRAW, WIN = 0, 1, 2
RESULT_NAMES = {WIN: "win", DRAW: "draw", LOSS: "loss"}  # in options and in JSON

Scale = tuple[float, float, float]  # an event's points for a loss, a draw and a win
USUAL_SCALE: Scale = (0, 0.5, 1)
SCALES: tuple[Scale, ...] = (USUAL_SCALE, (0, 1, 3), (0, 1, 2), (1, 2, 3), (0, 2, 4))


class Result(Struct, frozen=True, gc=False):
    """One side's result. Scores are in half points, so that sums are exact."""

    kind: Kind
    halves: int | None = None
    number: int | None = None  # the opponent's, as written
    colour: str = ""
    rated: bool = True  # false for a game of under one move
    adjudicated: bool = False

    @property
    def outcome(self) -> tuple[Kind, int | None]:
        """What happened and what it scored, without the opponent and the colour."""
        return self.kind, self.halves

    def but(self, **fields: object) -> "Result":
        """A copy with these fields changed."""
        return structs.replace(self, **fields)

    def agrees_with(self, other: "Result") -> bool:
        """Whether two opponents can both be right."""
        if self.kind is not other.kind:
            return False
        total = (self.halves or 0) + (other.halves or 0)
        if self.kind is PLAYED:
            return total == WIN
        return total <= WIN and self.kind is not Kind.FAULTY

    def falls_short_with(self, other: "Result") -> bool:
        """½-0 or 0-0 in a played game, as an arbiter may rule."""
        both_played = self.kind is other.kind is Kind.PLAYED
        return both_played and (self.halves or 0) + (other.halves or 0) < WIN

    def mirrored(self) -> "Result":
        """The opponent's result in the same game."""
        return Result(self.kind, None if self.halves is None else WIN - self.halves)

    def without_opponent(self) -> "Result":
        """The same points against nobody, which makes a bye."""
        if self.kind is Kind.ALLOCATED_BYE:
            return Result(self.kind, self.halves)
        return Result(Kind.BYE, self.halves) if self.halves else NOT_PAIRED

    @property
    def meaning(self) -> str:
        """Its name in MEANINGS."""
        return next(name for name, known in MEANINGS.items() if known.outcome == self.outcome)


MEANINGS = {
    "win": Result(Kind.PLAYED, WIN),
    "draw": Result(Kind.PLAYED, DRAW),
    "loss": Result(Kind.PLAYED, LOSS),
    "forfeit-win": Result(Kind.FORFEIT, WIN),
    "forfeit-loss": Result(Kind.FORFEIT, LOSS),
    "unfinished": Result(Kind.UNFINISHED),
    "full-bye": Result(Kind.BYE, WIN),
    "half-bye": Result(Kind.BYE, DRAW),
    "allocated-bye": Result(Kind.ALLOCATED_BYE, WIN),
    "not-paired": Result(Kind.UNPAIRED, LOSS),
}
NOT_PAIRED, TO_PLAY = MEANINGS["not-paired"], MEANINGS["unfinished"]
UNREADABLE = Result(Kind.FAULTY)
