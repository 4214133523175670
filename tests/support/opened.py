"""A file's drafts, for tests of what happens before an event is checked."""

import pytest

from crosstab.base.findings import Refusal
from crosstab.base.options import Hints
from crosstab.base.results import Kind
from crosstab.base.roles import RATING_ROLES
from crosstab.base.words import LIBRARY, worded
from crosstab.reading import files
from crosstab.reading.vocabulary import cells
from crosstab.sources.files import Source
from tests.support.truth import plain


def source(data):
    return Source("event", data.encode() if isinstance(data, str) else data)


def drafts(data, **hints):
    return files.events(source(data), Hints(**hints))


def draft(data, **hints):
    (only,) = drafts(data, **hints)
    return only


def refusal(data, **hints):
    with pytest.raises(Refusal) as raised:
        drafts(data, **hints)
    return str(raised.value)


def games(draft):
    """As `truth.true_games` gives them."""
    names = [plain(name.removeprefix(title(name))) for name in draft.names]
    ratings = [cells.rating_value(cell) for cell in draft.cells(*RATING_ROLES)]
    found = {}
    for claim in draft.claims:
        if claim.result.kind is Kind.PLAYED and claim.opponent is not None:
            game = names[claim.opponent], claim.result.halves / 2
            found.setdefault(claim.player, []).append(game)
    return {names[player]: (ratings[player], sorted(own)) for player, own in found.items()}


def title(name):
    first = name.partition(" ")[0]
    return first if first.isupper() and cells.title(first) else ""


def said(draft, *severities):
    """Each finding as "code at place: message"; by default, the errors and warnings."""
    return [
        f"{finding.code} at {finding.where}: {worded(finding.text, LIBRARY)}"
        for finding in draft.findings
        if finding.severity in (severities or ("error", "warning"))
    ]
