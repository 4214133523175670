"""What every report is made from: a section with its figures, prizes and findings."""

from functools import cached_property

from crosstab.base import words
from crosstab.base.findings import Finding
from crosstab.base.measures import ABOVE_EXPECTATION
from crosstab.event.model import Player
from crosstab.figures import ranking, surprises
from crosstab.figures.section import Section
from crosstab.prizes.forecast import Needs
from crosstab.prizes.prize_list import PrizeList


class Analysis(Section, frozen=True):
    """A section with its figures and prizes. Its findings include theirs, the gravest first."""

    prizes: PrizeList
    needs: Needs | None  # only before the end of the last round

    @property
    def errors(self) -> list[Finding]:
        """The findings that keep the report from being signed."""
        return [finding for finding in self.findings if finding.severity == "error"]

    @property
    def provisional(self) -> str:
        """Why the report cannot be signed yet, if it cannot."""
        reasons = [self.event.unfinished] if self.event.unfinished else []
        if errors := len(self.errors):
            reasons.append(
                words.say(
                    "the file has {n} error to correct",
                    "the file has {n} errors to correct",
                    n=errors,
                )
            )
        return words.sentence(words.listed(reasons)) if reasons else ""

    @cached_property
    def best_against_rating(self) -> list[Player]:
        """Those who scored most above what their ratings expected."""
        return ranking.best(self.players, ABOVE_EXPECTATION, self.needed)

    @cached_property
    def upsets(self) -> list[surprises.Upset]:
        """The wins against the widest gaps in rating."""
        return surprises.biggest_upsets(self.players)

    @cached_property
    def seeding(self) -> surprises.Seeding | None:
        """How well the ratings foretold the results, if that can be said."""
        return surprises.seeding(self.players)
