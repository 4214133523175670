"""The names that crosstab drafts. A file keeps them in English, and a report translates them."""

from dataclasses import replace

from crosstab.base.words import Phrase, Text
from crosstab.prizes.regulations.prize import Prize, band_name


def translatable(prize: Prize) -> Prize:
    """Any other name is the organizer's own, and stays as it is."""
    for name in _usual(prize):
        if str(name) == prize.name:
            return replace(prize, name=name)
    return prize


def _usual(prize: Prize) -> list[Text]:
    names: list[Text] = [
        Phrase("Main prizes"),
        Phrase("Best performance"),
        Phrase("Board"),
        Phrase("Best on board"),
        Phrase("Best unrated"),
        Phrase("Best woman"),
        Phrase("Best junior"),
        Phrase("Best veteran"),
        Phrase("Biggest upset"),
    ]
    if prize.has_band:
        names.append(band_name(prize.rating_from, prize.rating_under))
    return names + [Phrase("Best in {column}", column=column) for column in prize.per]
