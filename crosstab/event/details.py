"""A rating, sex, birth or club that the user gives a player. It wins over what the files say."""

from collections.abc import Callable, Sequence

from crosstab.base import names
from crosstab.base.findings import Code, Finding, Refusal
from crosstab.base.options import Correction, Hints
from crosstab.base.place import Place
from crosstab.base.roles import Role
from crosstab.base.words import Phrase
from crosstab.event import rating_columns
from crosstab.reading.draft import Column, Draft
from crosstab.reading.vocabulary import cells, dates

# What each is called, whether a text can be one, and what to give otherwise.
_DETAILS: dict[str, tuple[Phrase, Callable[[str], object], Phrase]] = {
    Role.RATING: (Phrase("Rating"), cells.rating, Phrase("Give a number such as 1850, or 0.")),
    Role.SEX: (Phrase("Sex"), cells.sex, Phrase("Give w or m.")),
    Role.BORN: (Phrase("Born"), dates.year, Phrase("Give a year, or a date such as 2008-09-01.")),
    Role.CLUB: (Phrase("Club"), bool, Phrase("Give a text.")),
}


def add(drafts: Sequence[Draft], hints: Hints) -> None:
    """Puts each detail into the columns of the sections that have its player, and says so."""
    for one in hints.corrections.values():
        if not one.is_detail:
            continue
        label, is_sound, cure = _DETAILS[one.column]
        told = {"name": one.row, "detail": label, "text": one.text}
        if not is_sound(one.text):
            text = Phrase(
                "{detail:quoted} of {name} cannot be {text:quoted} in {@corrections}. {cure}",
                cure=cure,
                **told,
            )
            raise Refusal(Code.BAD_VALUE, text)
        if one.column == Role.BORN:  # reports state it, and show no day of birth
            told["text"] = str(dates.year(one.text))
        given = Phrase("Given by hand: {detail:quoted} of {name} is {text:quoted}.", **told)
        not_given = Phrase(
            "{detail:quoted} is not set to {text:quoted}, since {name} is the name of nobody here, "
            "or of several. Change it or take it out of {@corrections}.",
            **told,
        )
        found = [_called(one.row, draft) for draft in drafts]
        for draft, players in zip(drafts, found, strict=True):
            if len(players) == 1:
                _put(one, players[0], draft, hints)
                draft.findings.append(Finding.note(Code.CORRECTED, given))
            elif players or not any(found):
                draft.findings.append(Finding.warning(Code.CORRECTED, not_given))


def _called(name: str, draft: Draft) -> list[int]:
    wanted = names.key(name)
    return [at for at, own in enumerate(draft.names) if names.key(own) == wanted]


def _put(detail: Correction, player: int, draft: Draft, hints: Hints) -> None:
    role = Role(detail.column)
    if role is Role.RATING:
        chosen = rating_columns.chosen(draft, hints)
        columns = [choice.used[0] for choice in chosen if choice.used]
    else:
        columns = draft.all_columns(role)
    if not any(column in draft.columns for column in columns):
        size = len(draft.names)
        columns.append(Column(role.capitalize(), role, [""] * size, [Place()] * size))
        draft.columns.append(columns[-1])
    for column in columns:
        column.cells = [*column.cells[:player], detail.text, *column.cells[player + 1 :]]
        if role is Role.SEX:  # where M is a woman, "m" would be read as one
            column.cells[player] = "female" if cells.sex(detail.text) == "w" else "male"
