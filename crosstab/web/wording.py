"""The command line's messages, with the page's controls in place of options."""

import re

CONTROLS = {
    "players": "Starting list",
    "unrated": "Unrated opponents",
    "cap": "Cap on rating gaps",
    "min-events": "Events needed in a season",
    "section": "Section",
    "rating-column": "Rating column",
    "column": "Column roles",
    "notation": "Notation",
    "encoding": "Encoding",
}
FORM = "Rules and prizes"  # what the form's prize file is called in a message
_FIELDS = {
    "rating_from": "Rated from",
    "rating_under": "Rated under",
    "born_from": "Born from",
    "born_until": "Born until",
    "min_entrants": "Entrants needed",
    "exclude_top": "Not the first",
    "min_gap": "Least gap of an upset",
}
_SYNTAX = {
    r'An amount in amounts cannot be (".*")\. Give numbers.*': (
        r"\1 is no amount. Write plain numbers, each comma followed by a space: 100, 49.50."
    ),
    r'where cannot be (".*")\. Write.*': r"\1 is no condition. Name a column, as in sex = w.",
    r", without quotes|, as in name = .*\"": "",
    **{rf"\b{key}\b": f"“{label}”" for key, label in _FIELDS.items()},
}
_OPTION = re.compile(rf"--({'|'.join(CONTROLS)})\b(?: FILE| NAME| HEADER=ROLE)?")


def for_page(message: str) -> dict[str, object]:
    """The sentence, and the controls that settle it."""
    text = re.sub(r"with (--\S+) (\S+) or \1 ", r"by setting \1 to \2 or ", message)
    text = text.replace("--players can bring it from a starting list", "Add it under --players")
    text = _OPTION.sub(lambda found: f"“{CONTROLS[found[1]]}”", text)
    text = text.replace(
        "add settled = true to the prize in a prize file",
        "tick “The wording is settled” in the prize",
    )
    for in_a_file, in_the_form in _SYNTAX.items() if message.startswith(FORM) else ():
        text = re.sub(in_a_file, in_the_form, text)
    named = dict.fromkeys(_OPTION.findall(message))
    return {"text": text, "controls": [{"id": name, "label": CONTROLS[name]} for name in named]}
