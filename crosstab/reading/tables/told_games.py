"""Games that are told in words, cut into cells: "Ada Voss beat Bo Ek"."""

import re
from collections.abc import Iterable

from crosstab.reading import vocabulary
from crosstab.reading.vocabulary import notations
from crosstab.reading.vocabulary.game_rows import LONGEST_LINE
from crosstab.sources.grid import Grid, Lines

_RESULTS = {
    verb: result for result, own in vocabulary.load("words")["verbs"].items() for verb in own
}
_VERB = re.compile(f" ({'|'.join(_RESULTS)}) ")
_LABEL = re.compile(r"[-–•* ]*(?:([^\W\d]+\.? ?\d{1,3})[:.)]|\d{1,3}[.)])? *")  # "Round 2:", "3."
_RATING = re.compile(r"\(\d{3,4}\),?")
_SCORE = re.compile(r"[\d½/.]*[\d½] ?[-–:] ?[\d½][\d½/.]*")
_MOSTLY = 0.5  # of the lines; in fewer, it is a report that mentions some games


def from_lines(text: Lines) -> Grid | None:
    """None unless most lines tell of a game. They do not say who had White."""
    typed = [(line.number, line.text.strip()[:LONGEST_LINE]) for line in text.lines]
    typed = [(number, line) for number, line in typed if line]
    if sum(bool(_VERB.search(line)) for _, line in typed) <= max(1, _MOSTLY * len(typed)):
        return None
    lines = [(number, part) for number, line in typed for part in _without_its_label(line)]
    games = [_game(line) for _, line in lines]
    players = {name for game in games if game for name in game[:2]}
    if not players:
        return None
    grid, has_header = text.new_grid(), False
    for (number, line), game in zip(lines, games, strict=True):
        row = game or _not_understood(line, players)
        if row[1:] and not has_header:
            grid.add(number - 1, ["Name", "Opponent", "Result"])
            has_header = True
        grid.add(number, row)
    return grid


def _without_its_label(line: str) -> list[str]:
    """A label may name the round, and so becomes a caption."""
    label = _LABEL.match(line)
    return list(filter(None, (label[1], line[label.end() :]))) if label else [line]


def _game(line: str) -> list[str] | None:
    """Both names, the result, and what else is said, as "by default"."""
    if len(parts := _VERB.split(line.rstrip(".!"))) != 3:
        return None
    (first, before), (second, note) = _name_and_rest(parts[0]), _name_and_rest(parts[2])
    result = _RESULTS[parts[1]]
    if score := _SCORE.search(note):  # it may be the winner's, or White's
        if notations.normalised(score[0]) not in (result, result[::-1]):
            return None
        note = note.replace(score[0], "")
    return [first, second, result, note.strip("()[] ")] if first and second and not before else None


def _name_and_rest(text: str) -> tuple[str, str]:
    """A name is the words with capitals that a text begins with, and any "van" among them."""
    words, end = text.split(), 0
    for at, word in enumerate(words, 1):
        if word[0].isupper() or word.startswith("d'") or _RATING.fullmatch(word):
            end = at
        elif word not in vocabulary.known("particles"):
            break
    return " ".join(words[:end]).rstrip(","), " ".join(words[end:])


def _not_understood(line: str, players: Iterable[str]) -> list[str]:
    """A line that may tell of a game must not pass for a caption: it is an unreadable result."""
    bare = {_RATING.sub("", name).strip(): name for name in players}
    named = sorted(
        (name for name in bare if name in line), key=lambda name: (line.index(name), name)
    )
    sides = [bare[name] for name in named] if named[1:] else _VERB.split(line)[::2]
    return [*sides[:2], line] if sides[1:] else [line]
