"""What the page calls each option and each key of a prize file, and the choices it offers."""

from babel import Locale

from crosstab.base import language
from crosstab.base.options import SeasonRules
from crosstab.base.results import MEANINGS
from crosstab.base.roles import Role
from crosstab.base.words import Voice, say
from crosstab.reading.vocabulary import notations

USUAL_SEASON = SeasonRules()

LABELS = {
    # The files.
    "players": "Starting list",
    "title": "Name of the event",
    "one_event": "One event",
    "rating_column": "Rating column",
    "columns": "Column roles",
    "marks": "Marks in the cells",
    "notation": "Notation",
    "encoding": "Encoding",
    "check": "Crosstable to correct",
    # The rules.
    "unrated": "Unrated opponents",
    "cap": "Cap on rating gaps",
    "min_games": "Minimum of games",
    "by": "Goes by",
    "k": "K",
    "time_control": "Time control",
    "plain_elo": "Rating changes by plain Elo",
    "tie_breaks": "Tie-breaks",
    "edition": "Edition of FIDE's tie-break rules",
    "boards": "A player's board",
    # The season.
    "season_by": "The season goes by",
    "best": "Best events that count",
    "min_events": "Events needed",
    "improver_gain": "An improver's rise",
    "improver_events": "An improver's events",
    # All prizes.
    "prizes": "Prizes",
    "currency": "Currency",
    "allocation": "Who gets which prize",
    "exclude": "Excluded players",
    "based_on": "Based on entries",
    "guaranteed": "Guaranteed",
    "round_to": "Round down to",
    # One prize.
    "name": "Name",
    "amounts": "Amounts",
    "section": "Section",
    "only": "Only these players",
    "rating_from": "Rated from",
    "rating_under": "Rated under",
    "born_from": "Born from",
    "born_until": "Born until",
    "sharing": "Money of tied players",
    "ties": "Ties are broken by",
    "labels": "Cups and medals",
    "places": "Places",
    "where": "Only where",
    "where_not": "Not where",
    "per": "One prize for each",
    "rating": "Rating that decides the band",
    "unrated_players": "Unrated players",
    "unrated_limit": "Most for an unrated player",
    "reserve_min_games": "Games that a reserve needs",
    "min_points": "Minimum of points",
    "min_entrants": "Entrants needed",
    "exclude_top": "Not the first",
    "min_gap": "Least gap of an upset",
    "draws": "A draw is half an upset",
    "require": "The winner must",
    "stack": "On top of other prizes",
    "settled": "The wording is settled",
    # The report.
    "lang": "Language",
    "no_notes": "Without the arbiter's notes",
    "semicolons": "CSV with semicolons",
}

_MEASURES = {
    "tpr": "TPR",
    "gain": "TPR above rating",
    "w-we": "W − We",
    "linear": "linear estimate",
}
_TIE_BREAKS = {
    "DE": "direct encounter",
    "BH/C1": "Buchholz cut 1",
    "BH": "Buchholz",
    "BH/C2": "Buchholz cut 2",
    "BH/M1": "median Buchholz",
    "SB": "Sonneborn-Berger",
    "WIN": "number of wins",
    "WON": "games won over the board",
    "BPG": "games with Black",
    "BWG": "wins with Black",
    "PS": "progressive score",
    "KS": "Koya",
    "AOB": "opponents' average Buchholz",
    "ARO": "opponents' average rating",
    "ARO/C1": "opponents' average rating, cut 1",
    "PTP": "perfect performance",
    "APRO": "opponents' average TPR",
    "APPO": "opponents' average perfect performance",
    "FB": "Fore Buchholz",
    "REP": "rounds elected to play",
    "STD": "standard points",
    "TPN": "pairing number",
    "RTNG": "rating",
}

# Each value with its label. The first is what holds when nothing is chosen.
CHOICES = {
    "unrated": {"1400": "1400", "1000": "1000", "estimate": "estimate", "skip": "skip"},
    "rank_by": _MEASURES | {"points": "points", "standing": "final place"},
    "by": {
        "": "the ranking",
        "points": "points",
        "standing": "final place",
        **_MEASURES,
        "percent": "percentage",
        "upset": "biggest upset",
        "youngest": "youngest",
        "oldest": "oldest",
    },
    "time_control": {
        "": "as the file says",
        "standard": "standard",
        "rapid": "rapid",
        "blitz": "blitz",
    },
    "tie_breaks": _TIE_BREAKS | {"TPR": "TPR"},
    "edition": {"": "by the event's date", "2024": "2024", "2026": "2026"},
    "boards": {"list": "place in the team's list", "played": "the board played most"},
    "season_by": {
        "pooled": "pooled TPR",
        "best": "mean of the best TPRs",
        "points": "points (a circuit)",
    },
    "allocation": {"": "one each, the largest", "uschess": "US Chess rule 32B"},
    "section": {"": "any", "each": "paid in each", "all": "one contest across all"},
    "sharing": {
        "equal": "shared equally",
        "hort": "Hort system",
        "hort-places": "Hort, within the paid places",
    },
    "ties": {
        "standing": "final place",
        "tpr": "TPR",
        "more-games": "more games",
        "lower-rating": "lower rating",
        "percent": "percentage",
        **_TIE_BREAKS,
    },
    "rating": {"": "as for the performance", "highest": "the highest of the file's"},
    "unrated_players": {"": "as usual", "true": "let in", "false": "shut out", "only": "only they"},
    "require": {
        "last-round": "play the last round",
        "no-withdrawal": "not withdraw",
        "no-forfeit-loss": "lose no game by forfeit",
    },
}


def offered() -> dict[str, dict[str, str]]:
    """The choices above, and those that other modules know."""
    return CHOICES | {
        "marks": {meaning: meaning.replace("-", " ") for meaning in MEANINGS},
        "columns": {role.value: role.replace("-", " ") for role in Role},
        "notation": {"": "by evidence"} | {name: name for name in notations.all_names()},
        "lang": {code: str(Locale(code).display_name).title() for code in language.codes()},
    }


def _named(name: str, value: str) -> str:
    control = f"“{LABELS.get(name, name)}”"
    word = value.strip('[]"')
    if word and word in CHOICES.get(name, {}):
        return say("{control} set to {value}", control=control, value=f"“{CHOICES[name][word]}”")
    if word in ("", "true"):
        return control
    return say("{control} set to {value}", control=control, value=word)


class PageVoice(Voice):
    """Options and keys are the page's controls."""

    writes_files = False

    def option(self, name: str, value: str = "") -> str:
        if "=" in value:
            entry, _, meaning = value.rpartition("=")
            return say(
                "{control} ({entry} is {meaning})",
                control=f"“{LABELS[name]}”",
                entry=entry,
                meaning=meaning,
            )
        return _named(name, value)

    def key(self, name: str, value: str = "") -> str:
        return _named(name, value)


PAGE = PageVoice()
