"""Performance ratings and prizes from any chess crosstable."""

from typing import TYPE_CHECKING

from crosstab.model import CrosstabError
from crosstab.version import __version__

if TYPE_CHECKING:
    from crosstab.api import Event, Report, analyse, read

__all__ = ["CrosstabError", "Event", "Report", "__version__", "analyse", "read"]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """The library needs pandas, and `crosstab --help` must not wait for that."""
        if name not in __all__:
            raise AttributeError(f"module 'crosstab' has no attribute {name!r}")
        from crosstab import api

        return getattr(api, name)
