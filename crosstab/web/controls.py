"""What the page calls each option and each key of a prize file, and the choices it offers."""

from collections.abc import Collection, Mapping

from babel import Locale

from crosstab.base import language
from crosstab.base.measures import MEASURES, RANKINGS
from crosstab.base.options import SeasonRules
from crosstab.base.roles import Role
from crosstab.base.words import Phrase, Text, Voice, say
from crosstab.prizes.prize import FILE_KEYS, PRIZE_KEYS
from crosstab.reading.vocabulary import notations

USUAL_SEASON = SeasonRules()
KEYS = FILE_KEYS | PRIZE_KEYS  # each defines its own label and control

LABELS: dict[str, Text] = {
    **{name: key.label for name, key in KEYS.items()},
    # The files.
    "players": Phrase("Starting list"),
    "title": Phrase("Name of the event"),
    "one_event": Phrase("One event"),
    "rating_column": Phrase("Rating column"),
    "columns": Phrase("Column roles"),
    "marks": Phrase("Marks in the cells"),
    "answers": Phrase("Answers to questions"),
    "corrections": Phrase("Corrections"),
    "notation": Phrase("Notation"),
    "encoding": Phrase("Encoding"),
    "check": Phrase("Crosstable to correct"),
    # The rules.
    "unrated": Phrase("Unrated opponents"),
    "cap": Phrase("Cap on rating gaps"),
    "k": "K",
    "time_control": Phrase("Time control"),
    "plain_elo": Phrase("Rating changes by plain Elo"),
    "tie_breaks": Phrase("Tie-breaks"),
    "edition": Phrase("Edition of FIDE's tie-break rules"),
    "boards": Phrase("A player's board"),
    # The season.
    "season_by": Phrase("The season goes by"),
    "best": Phrase("Best events that count"),
    "place_points": Phrase("Points for places"),
    "weights": Phrase("Weights of events"),
    "min_events": Phrase("Events needed"),
    "improver_gain": Phrase("An improver's rise"),
    "improver_events": Phrase("An improver's events"),
    # The prizes.
    "prizes": Phrase("Prizes"),
    # The report.
    "lang": Phrase("Language"),
    "no_notes": Phrase("Without the arbiter's notes"),
    "semicolons": Phrase("CSV with semicolons"),
}

_TIE_BREAKS = {
    "DE": Phrase("direct encounter"),
    "BH/C1": Phrase("Buchholz cut 1"),
    "BH": Phrase("Buchholz"),
    "BH/C2": Phrase("Buchholz cut 2"),
    "BH/M1": Phrase("median Buchholz"),
    "SB": Phrase("Sonneborn-Berger"),
    "WIN": Phrase("number of wins"),
    "WON": Phrase("games won over the board"),
    "BPG": Phrase("games with Black"),
    "BWG": Phrase("wins with Black"),
    "PS": Phrase("progressive score"),
    "KS": Phrase("Koya"),
    "AOB": Phrase("opponents' average Buchholz"),
    "ARO": Phrase("opponents' average rating"),
    "ARO/C1": Phrase("opponents' average rating, cut 1"),
    "PTP": Phrase("perfect performance"),
    "APRO": Phrase("opponents' average TPR"),
    "APPO": Phrase("opponents' average perfect performance"),
    "FB": Phrase("Fore Buchholz"),
    "REP": Phrase("rounds elected to play"),
    "STD": Phrase("standard points"),
    "TPN": Phrase("pairing number"),
    "RTNG": Phrase("rating"),
}

# Each value with its label. The first is what holds when nothing is chosen.
CHOICES: dict[str, Mapping[str, Text]] = {
    "unrated": {
        "1400": "1400",
        "1000": "1000",
        "estimate": Phrase("estimate"),
        "skip": Phrase("skip"),
    },
    "cap": {"none": Phrase("no cap"), "400": "400"},
    "rank_by": {name: MEASURES[name].on_page for name in RANKINGS},
    "time_control": {
        "": Phrase("as the file says"),
        "standard": Phrase("standard"),
        "rapid": Phrase("rapid"),
        "blitz": Phrase("blitz"),
    },
    "tie_breaks": {**_TIE_BREAKS, "TPR": Phrase("TPR")},
    "edition": {"": Phrase("by the event's date"), "2024": "2024", "2026": "2026"},
    "boards": {
        "list": Phrase("place in the team's list"),
        "played": Phrase("the board played most"),
    },
    "season_by": {
        "pooled": Phrase("pooled TPR"),
        "best": Phrase("mean of the best TPRs"),
        "points": Phrase("points (a circuit)"),
    },
    **{name: dict(key.choices) for name, key in KEYS.items() if key.choices},
    "ties": {**KEYS["ties"].choices, **_TIE_BREAKS},
}

_MARKS = {
    "win": Phrase("win"),
    "draw": Phrase("draw"),
    "loss": Phrase("loss"),
    "forfeit-win": Phrase("forfeit win"),
    "forfeit-loss": Phrase("forfeit loss"),
    "unfinished": Phrase("unfinished"),
    "full-bye": Phrase("full bye"),
    "half-bye": Phrase("half bye"),
    "allocated-bye": Phrase("allocated bye"),
    "not-paired": Phrase("not paired"),
}

_ROLES = {
    Role.NUMBER: Phrase("number"),
    Role.RANK: Phrase("rank"),
    Role.NAME: Phrase("name"),
    Role.FIRST_NAME: Phrase("first name"),
    Role.TITLE: Phrase("title"),
    Role.FIDE_RATING: Phrase("FIDE rating"),
    Role.RATING: Phrase("rating"),
    Role.NATIONAL_RATING: Phrase("national rating"),
    Role.FEDERATION: Phrase("federation"),
    Role.FIDE_ID: Phrase("FIDE ID"),
    Role.SEX: Phrase("sex"),
    Role.BORN: Phrase("born"),
    Role.CLUB: Phrase("club"),
    Role.TEAM: Phrase("team"),
    Role.K: Phrase("K"),
    Role.POINTS: Phrase("points"),
    Role.TIE_BREAK: Phrase("tie-break"),
    Role.PERFORMANCE: Phrase("performance"),
    Role.ROUND: Phrase("round"),
    Role.WHITE: Phrase("white"),
    Role.BLACK: Phrase("black"),
    Role.OPPONENT: Phrase("opponent"),
    Role.RESULT: Phrase("result"),
    Role.BOARD: Phrase("board"),
    Role.SECTION: Phrase("section"),
    Role.OTHER: Phrase("other"),
}

# The options that are given as SUBJECT=WORD, with the label of each word.
_MEANINGS: dict[str, Mapping[str, Text]] = {
    "marks": _MARKS,
    "answers": {"filler": Phrase("no player"), "player": Phrase("a player")},
    "columns": {role.value: label for role, label in _ROLES.items()},
}


def offered() -> dict[str, dict[str, str]]:
    """The choices above, and those that other modules know."""
    languages = {code: str(Locale(code).display_name).title() for code in language.codes()}
    choices: dict[str, Mapping[str, Text]] = CHOICES | {
        **_MEANINGS,
        "notation": {"": Phrase("by evidence"), **{name: name for name in notations.all_names()}},
        "lang": {"": Phrase("as this page"), **languages},
        "languages": languages,
    }
    return {
        name: {value: str(label) for value, label in own.items()} for name, own in choices.items()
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


def _quoted(label: Text) -> str:
    return say("“{label}”", label=label)


def label_of(name: str, is_key: bool) -> Text:
    """The label of an option, or of a key of the prize file. "best" is both, with two meanings."""
    return KEYS[name].label if is_key and name in KEYS else LABELS.get(name, name)


def _named(name: str, value: str, is_key: bool) -> str:
    """A control by its label, and with the value that it is to be set to, if one is given."""
    control = _quoted(label_of(name, is_key))
    word = value.strip('[]"')
    if word and word in CHOICES.get(name, {}):
        return say("{control} set to {value}", control=control, value=_quoted(CHOICES[name][word]))
    if word in ("", "true"):
        return control
    return say("{control} set to {value}", control=control, value=word)


class PageVoice(Voice):
    """Options and keys are the page's controls."""

    writes_files = False

    def option(self, name: str, value: str = "") -> str:
        """An option as its control is labelled, perhaps with a value."""
        if "=" in value:
            entry, _, word = value.rpartition("=")
            return say(
                "{control} ({entry} is {meaning})",
                control=_quoted(LABELS[name]),
                entry=entry,
                meaning=_MEANINGS.get(name, {}).get(word, word),
            )
        return _named(name, value, is_key=False)

    def key(self, name: str, value: str = "") -> str:
        """A key of the prize file as its control is labelled, perhaps with a value."""
        return _named(name, value, is_key=True)


PAGE = PageVoice()
