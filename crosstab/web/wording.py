"""The command line's messages, with the page's controls in place of options."""

import re

CONTROLS = {
    "players": "Starting list",
    "unrated": "Unrated opponents",
    "cap": "Cap on rating gaps",
    "section": "Section",
    "rating-column": "Rating column",
    "column": "Column roles",
    "notation": "Notation",
    "encoding": "Encoding",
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
    named = dict.fromkeys(_OPTION.findall(message))
    return {"text": text, "controls": [{"id": name, "label": CONTROLS[name]} for name in named]}
