"""The report as one HTML page that needs nothing else."""

from collections import defaultdict
from collections.abc import Sequence

from crosstab.analysis import Analysis
from crosstab.figures import groups, norms
from crosstab.figures.records import Player
from crosstab.prizes.prize import for_bands
from crosstab.reports import as_read, charts, templating, view, working
from crosstab.rules.performance import likely_range

Groups = dict[str, list[int]]


def join(analyses: Sequence[Analysis], failures: Sequence[tuple[str, str]], style: object) -> bytes:
    return templating.render(
        "report.html",
        analyses=analyses,
        failures=view.without_folders(failures),
        view=view,
        working=working,
        charts=charts,
        as_read=as_read,
        filters=filters,
        what_if=what_if,
        ranges=ranges,
        section_names=section_names,
        emphasis=emphasis,
        hangs_on_sex=norms.hangs_on_sex,
    )


def section_names(analyses: Sequence[Analysis]) -> tuple[str, list[str]]:
    """What the events' names have in common, and the rest of each."""
    wholes, _, parts = zip(*(one.event.name.rpartition(": ") for one in analyses), strict=True)
    if len(set(wholes)) == 1 and wholes[0]:
        return wholes[0], list(parts)
    return f"{len(analyses)} events", [one.event.name for one in analyses]


def _by_value(cells: Sequence[str | None]) -> Groups:
    found = defaultdict(list)
    for at, cell in enumerate(cells):
        if cell:
            found[cell].append(at)
    return dict(sorted(found.items()))


def filters(analysis: Analysis) -> dict[str, Groups]:
    """The groups that the ranking can be narrowed to, under their headings."""
    players = analysis.players
    bands = {
        band.name: [player.at for player in players if band.in_band(player.rating)]
        for band in for_bands(analysis.bands or groups.even_bands(players))
    }
    bands["Unrated"] = [player.at for player in players if not player.rating]
    found = {
        "Rating": bands,
        "Prize category": {
            o.name: o.category for o in analysis.prizes.outcomes if o.name not in bands
        },
        "Sex": {"Women": [player.at for player in players if player.sex == "w"]},
        **{
            header: _by_value(cells)
            for header, cells in groups.other_categories(analysis.event).items()
        },
        "Federation": _by_value([player.federation for player in players]),
        "Club": _by_value([player.club for player in players]),
    }
    narrower = {
        heading: {
            name: members for name, members in each.items() if 0 < len(members) < len(players)
        }
        for heading, each in found.items()
    }
    return {heading: each for heading, each in narrower.items() if each}


def emphasis(column: view.Column, analysis: Analysis) -> str:
    """Marks the figures that a phone still shows."""
    return " class=tpr" if column.key == "tpr" else " class=by" * (column.key == analysis.by)


def what_if(player: Player) -> str:
    """The calculator's address, filled in with the player's games."""
    ratings = ",".join(str(game.rating_used) for game in player.counted)
    own = f"&rating={player.rating}" if player.rating else ""
    k = f"&k={player.change.k:g}" if player.change else ""
    return (
        f"#ratings={ratings}&score={player.performance.score:g}{own}{k}"
        if player.performance
        else ""
    )


def ranges(rounds: Sequence[working.Round]) -> str:
    """The likely range after each counted game, for the script that draws it."""
    ends = (likely_range(game.so_far) for game in rounds if game.so_far)
    return " ".join(",".join("" if end is None else str(end) for end in pair) for pair in ends)
