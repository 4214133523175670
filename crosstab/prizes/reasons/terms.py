"""The words for a prize's figures and conditions, and for the rule that allocates it."""

from collections.abc import Iterator, Sequence
from datetime import date

from crosstab.base import words
from crosstab.base.words import FileOrForm, Joined, Money, Phrase, Text
from crosstab.figures import ranking, tie_breaks
from crosstab.prizes.regulations.prize import CENT, Prize, PrizeFile

LABELS: dict[str, Text] = {
    **ranking.LABELS,
    "upset": Phrase("widest rating gap beaten"),
    "percent": Phrase("percentage scored"),
    "youngest": Phrase("age, youngest first"),
    "oldest": Phrase("age, oldest first"),
}
REQUIREMENTS: dict[str, Text] = {
    "last-round": Phrase("last round played"),
    "no-forfeit-loss": Phrase("no game forfeited"),
    "no-withdrawal": Phrase("paired in the last round"),
}
TIES: dict[str, Text] = {
    "more-games": Phrase("more games"),
    "lower-rating": Phrase("lower rating"),
    "tpr": Phrase("TPR"),
    "standing": Phrase("final place"),
    "percent": Phrase("percentage scored"),
}
BIRTHDAY = "birthday"  # parts those of one year, in a prize by age
_UNRATED: dict[object, Text] = {
    True: Phrase("or unrated"),
    False: Phrase("rated players only"),
    "only": Phrase("unrated players only"),
}
# A prize file may name a column by its role, which is English whatever the file's header is.
_ROLES: dict[str, Text] = {
    "sex": Phrase("sex"),
    "federation": Phrase("federation"),
    "club": Phrase("club"),
    "team": Phrase("team"),
    "title": Phrase("title"),
    "board": Phrase("board"),
    "born": Phrase("year of birth"),
}
_SHARINGS = {
    "hort": Phrase("shared by the Hort system"),
    "hort-places": Phrase("shared by the Hort system, within the paid places"),
}
GIVE_THE_ORDER = Phrase(
    "Bring the final ranking, or name the event's tie-breaks with {@tie_breaks:BH/C1,SB}."
)
SETTLE = FileOrForm(
    Phrase("If the regulations are clear, add {#settled:true} to the prize in a prize file."),
    Phrase("If the regulations are clear, add {#settled:true} to the prize."),
)


class _Sentence(Joined):
    def __str__(self) -> str:
        return words.sentence(super().__str__())


def shown(value: float, by: str) -> Text:
    """A figure, which is negated where the lower is the better."""
    match by:
        case "gain":
            return Phrase("TPR minus rating {gain:signed}", gain=value)
        case "w-we":
            sign = "+" if value > 0 else "−" if value else ""
            return Phrase("W − We {sign}{size:hundredths}", sign=sign, size=abs(value))
        case "linear":
            return Phrase("linear {linear:tenths}", linear=value)
        case "points":
            return words.points(value)
        case "standing":
            return Phrase("{place:ordinal} place", place=int(-value))
        case "upset":
            return Phrase("gap {gap:score}", gap=value)
        case "percent":
            return Phrase("{percent:tenths}%", percent=value)
        case "youngest" | "oldest":
            return Phrase("born {year}", year=int(abs(value)))
    return Phrase("TPR {tpr}", tpr=round(value))


def short_by(gap: float, by: str) -> Text:
    match by:
        case "points":
            return Phrase("{points} behind the last winner", points=words.points(gap))
        case "standing":
            return Phrase(
                "{n} place behind the last winner", "{n} places behind the last winner", n=int(gap)
            )
        case "upset":
            return Phrase("a gap {gap:score} narrower than the last winner's", gap=gap)
        case "percent":
            return Phrase("{gap:tenths} percentage points behind the last winner", gap=gap)
    return Phrase(
        "{gap:decimal} behind the last winner in {figure}", gap=round(gap, 2), figure=LABELS[by]
    )


def tie_name(tie: str) -> Text:
    return Phrase("date of birth") if tie == BIRTHDAY else TIES.get(tie) or tie_breaks.label(tie)


def column_name(column: str) -> Text:
    return _ROLES.get(column, column)


def conditions(prize: Prize, by: str, needed: Sequence[int], currency: str) -> Text:
    """In a line, to be checked against the entry form. `needed` is each section's games."""
    parts: list[Text] = [Phrase("by {figure}", figure=LABELS[by])]
    if prize.min_gap:
        parts.append(Phrase("gap of {gap} or more", gap=prize.min_gap))
    if prize.draws:
        parts.append(Phrase("a draw counts half"))
    if len(needed) > 1:
        parts.append(Phrase("across all sections"))
    parts += [*_ratings(prize), *_category(prize), *_eligibility(prize, needed)]
    return _Sentence([*parts, *_sharing(prize, currency)])


def _ratings(prize: Prize) -> Iterator[Text]:
    low, high = prize.rating_from, prize.rating_under
    if low and high:
        yield Phrase("rated {low} to {high}", low=low, high=high - 1)
    elif high:
        yield Phrase("rated under {high}", high=high)
    elif prize.has_band:
        yield Phrase("rated {low} and over", low=low)
    if prize.unrated_players is not None:
        yield _UNRATED[prize.unrated_players]
    if prize.rating == "highest":
        yield Phrase("the highest of a player's ratings counts")
    elif prize.rating:
        yield Phrase("the rating under {column} counts", column=prize.rating)


def _category(prize: Prize) -> Iterator[Text]:
    for column, cells in prize.where.items():
        if column == "sex" and list(cells) == ["w"]:
            yield Phrase("women only")
        else:
            yield Phrase("{column} {values:or}", column=column_name(column), values=cells)
    for column, cells in prize.where_not.items():
        yield Phrase("{column} not {values:or}", column=column_name(column), values=cells)
    if prize.only:
        yield Phrase("for {n} named player", "for {n} named players", n=len(prize.only))
    if isinstance(prize.born_from, date):
        yield Phrase("born on {day:day} or later", day=prize.born_from)
    elif prize.born_from:
        yield Phrase("born in {year} or later", year=prize.born_from)
    if isinstance(prize.born_until, date):
        yield Phrase("born on {day:day} or earlier", day=prize.born_until)
    elif prize.born_until:
        yield Phrase("born in {year} or earlier", year=prize.born_until)


def _eligibility(prize: Prize, needed: Sequence[int]) -> Iterator[Text]:
    if len(set(needed)) > 1:
        yield Phrase("at least {counts:or} games, by section", counts=sorted(set(needed)))
    elif needed[0]:
        yield Phrase("at least {games}", games=words.games(needed[0]))
    if (reserves := prize.reserve_min_games) and reserves.endswith("%"):
        yield Phrase("reserves at least {share} of the rounds", share=reserves)
    elif reserves:
        yield Phrase("reserves at least {games}", games=words.games(int(reserves)))
    if prize.min_points:
        yield Phrase("at least {points}", points=words.points(prize.min_points))
    yield from (REQUIREMENTS[requirement] for requirement in prize.require)
    if prize.exclude_top:
        yield Phrase("not the first {places} of the standings", places=prize.exclude_top)


def _sharing(prize: Prize, currency: str) -> Iterator[Text]:
    if prize.is_hort:
        yield _SHARINGS[prize.sharing]
    ties = [tie_name(tie) for tie in prize.ties]
    if len(ties) > 1:
        yield Phrase("ties by {first} then {last}", first=Joined(ties[:-1], ", "), last=ties[-1])
    elif ties:
        yield Phrase("ties by {tie}", tie=ties[0])
    if prize.unrated_limit is not None:
        limit = Money(prize.unrated_limit, currency)
        yield Phrase("at most {limit} for an unrated player", limit=limit)
    if prize.stack:
        yield Phrase("on top of other prizes")


_LARGER = Phrase(
    "One prize a player: whoever could win two takes the larger, and the other passes down."
)
_EQUAL = Phrase("Players who tie share the money for their places equally.")
_US_CHESS = Phrase(
    "US Chess rule 32B: one cash prize a player. Players level on points pool the prizes that "
    "they bring in and share them equally, unless some do better with a prize that the others "
    "cannot win. Nobody gets more than the largest prize that they could have won alone."
)
_HORT = Phrase(
    "Hort system: players level on points each keep half of the money for their own place, "
    "and share the other halves equally."
)


def rule(file: PrizeFile, prizes: Sequence[Prize], entrants: int) -> Phrase:
    parts: list[Text] = [_US_CHESS if file.allocation else _LARGER]
    paying = [prize for prize in prizes if prize.amounts]
    if any(prize.is_hort for prize in paying):
        parts.append(_HORT)
    elif paying and not file.allocation:
        parts.append(_EQUAL)
    if file.part_paid(entrants) < 1:
        parts.append(shrunk(file, entrants))
    if file.round_to != CENT:
        unit = Money(file.round_to, file.currency)
        parts.append(Phrase("Amounts are rounded down to a multiple of {unit}.", unit=unit))
    return Joined(parts, " ")


def shrunk(file: PrizeFile, entrants: int) -> Phrase:
    if (part := file.part_paid(entrants)) == file.guaranteed:
        return Phrase(
            "The prizes are based on {based_on} players and {entrants} entered, so the guaranteed "
            "{percent:decimal}% of each amount is paid.",
            based_on=file.based_on,
            entrants=entrants,
            percent=float(100 * part),
        )
    return Phrase(
        "The prizes are based on {based_on} players and {entrants} entered, so "
        "{entrants}/{based_on} of each amount is paid.",
        based_on=file.based_on,
        entrants=entrants,
    )
