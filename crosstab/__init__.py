"""Performance ratings and prizes from any chess crosstable."""

from typing import TYPE_CHECKING

from crosstab.base.version import __version__

if TYPE_CHECKING:
    from crosstab.api.library import Event, Report, Season, analyse, elo, read, season, tpr
    from crosstab.base.findings import CrosstabError

__all__ = [
    "CrosstabError",
    "Event",
    "Report",
    "Season",
    "__version__",
    "analyse",
    "elo",
    "read",
    "season",
    "tpr",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Nothing is imported before it is used: the command line must be ready for Ctrl-C."""
        if name not in __all__:
            raise AttributeError(f"module 'crosstab' has no attribute {name!r}")
        if name == "CrosstabError":
            from crosstab.base.findings import CrosstabError

            return CrosstabError
        from crosstab.api import library

        return getattr(library, name)

    def __dir__() -> list[str]:
        return __all__
