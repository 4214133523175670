"""The report on a season, as one page."""

from crosstab.base.options import Style
from crosstab.reports import season_view, view
from crosstab.reports.page import addresses, charts, templating
from crosstab.reports.page.prizes import Prizegiving
from crosstab.seasons.standings import Season


def render(season: Season, style: Style) -> bytes:
    givings = []
    if season.prizes:
        givings.append(
            Prizegiving(season_view.title(season), None, season.provisional, season.prizes)
        )
    if style.certificates:
        return templating.render("certificates_alone.html", givings=givings, view=view)
    ranked_by = season_view.ranked_by(season)
    return templating.render(
        "season.html",
        season=season,
        givings=givings,
        on_a_phone=("events", ranked_by),
        ranked_by=ranked_by,
        named=addresses.Named({}),
        norm_sheets=[],
        total="",
        style=style,
        charts=charts,
        season_view=season_view,
        view=view,
    )
