"""How the command line names what a user can set."""

import re

from crosstab.base.words import Voice

_SPELT_OTHERWISE = {"columns": "column", "marks": "mark", "season_by": "by"}
_NEEDS_NO_QUOTES = re.compile(r"(?!=)[\w%+,./:=½-]+")


class CommandLine(Voice):
    def option(self, name: str, value: str = "") -> str:
        if name == "check":
            return "`crosstab check`"
        flag = "--" + _SPELT_OTHERWISE.get(name, name).replace("_", "-")
        if value in ("", "true"):
            return flag
        return f"{flag} {value}" if _NEEDS_NO_QUOTES.fullmatch(value) else f'{flag} "{value}"'


VOICE = CommandLine()
