"""What the page calls each option and each key of a prize file, and the choices it offers."""

from collections.abc import Collection

from babel import Locale

from crosstab.base import language
from crosstab.base.measures import MEASURES, RANKINGS
from crosstab.base.options import SeasonRules
from crosstab.base.results import MEANINGS
from crosstab.base.roles import Role
from crosstab.base.words import Voice, say
from crosstab.prizes.prize import FILE_KEYS, PRIZE_KEYS
from crosstab.reading.vocabulary import notations

USUAL_SEASON = SeasonRules()
KEYS = FILE_KEYS | PRIZE_KEYS  # each defines its own label and control

LABELS = {
    # The files.
    "players": "Starting list",
    "title": "Name of the event",
    "one_event": "One event",
    "rating_column": "Rating column",
    "columns": "Column roles",
    "marks": "Marks in the cells",
    "answers": "Answers to questions",
    "notation": "Notation",
    "encoding": "Encoding",
    "check": "Crosstable to correct",
    # The rules.
    "unrated": "Unrated opponents",
    "cap": "Cap on rating gaps",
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
    # The prizes.
    "prizes": "Prizes",
    **{name: key.label for name, key in KEYS.items()},
    # The report.
    "lang": "Language",
    "no_notes": "Without the arbiter's notes",
    "semicolons": "CSV with semicolons",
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
    "rank_by": {name: MEASURES[name].on_page for name in RANKINGS},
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
    **{name: dict(key.choices) for name, key in KEYS.items() if key.choices},
    "ties": {**KEYS["ties"].choices, **_TIE_BREAKS},
}


def offered() -> dict[str, dict[str, str]]:
    """The choices above, and those that other modules know."""
    return CHOICES | {
        "marks": {meaning: meaning.replace("-", " ") for meaning in MEANINGS},
        "answers": {"filler": "no player", "player": "a player"},
        "columns": {role.value: role.replace("-", " ") for role in Role},
        "notation": {"": "by evidence"} | {name: name for name in notations.all_names()},
        "lang": {code: str(Locale(code).display_name).title() for code in language.codes()},
    }


def rows_of_keys(placed: Collection[str]) -> list[list[str]]:
    """The keys of a prize that the form does not place itself, with short fields two in a row."""
    rows: list[list[str]] = []
    has_room = False
    for name, key in PRIZE_KEYS.items():
        if name in placed:
            continue
        is_short = key.widget in ("typed", "choice") and not key.when
        if is_short and has_room:
            rows[-1].append(name)
        else:
            rows.append([name])
        has_room = is_short and len(rows[-1]) == 1
    return rows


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
        """An option as its control is labelled, perhaps with a value."""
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
        """A key of the prize file as its control is labelled, perhaps with a value."""
        return _named(name, value)


PAGE = PageVoice()
