"""Performance ratings and prizes from any chess crosstable."""

from typing import TYPE_CHECKING

from crosstab.base.errors import CrosstabError
from crosstab.base.version import __version__

if TYPE_CHECKING:
    from crosstab.api.library import Event, Report, Season, analyse, elo, read, season, tpr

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
        """The library needs pandas, and `crosstab --help` must not wait for that."""
        if name not in __all__:
            raise AttributeError(f"module 'crosstab' has no attribute {name!r}")
        from crosstab.api import library

        return getattr(library, name)

    def __dir__() -> list[str]:
        return __all__
