"""The words that the pages' scripts show. They find each by its key, and fill in its values."""

from crosstab.base.language import spoken
from crosstab.base.words import say


def texts() -> dict[str, str]:
    return {
        "decimalMark": spoken().decimal_mark,
        # tables.js
        "someOf": say("{shown} of {all} players"),
        # entries.js and course.js
        "copied": say("Link copied"),
        "copyByHand": say("Copy this link:"),
        "course": say("The TPR after each game, within its likely range."),
        "ownRating": say("rating"),
        # calculators.js
        "noRating": say("“{text}” is no rating. Give a whole number, such as 1850."),
        "thousands": say("Write a rating as 1850, not 1,850: commas part the ratings."),
        "resultAsRating": say(
            "“{text}” looks like a result, not a rating. Give only the opponents' ratings, and "
            "the total as the score."
        ),
        "roundsAsRatings": say(
            "Among these ratings, {numbers} cannot be one. If round numbers or results came "
            "along, take them out: give only the opponents' ratings."
        ),
        "slip": say("{rating} is far below the other ratings. Check for a slip."),
        "noScore": say("“{text}” is no score. Give whole or half points, such as 4, 4.5 or 4½."),
        "oneOfTwo": say("With two games, 1/2 may be one point or a half. Write 1 or 0.5."),
        "tooHighForOne": say("A score of {score} is more than 1 game can give."),
        "tooHigh": say("A score of {score} is more than {games} games can give."),
        "noK": say("Give K as a number, such as 20."),
        "ra": say("Ra"),
        "score": say("Score"),
        "dp": say("dp"),
        "tpr": say("TPR"),
        "linear": say("Linear"),
        "rounded": say("{exact}, rounded {rounded}"),
        "percent": say("{share}%"),
        "outOf": say("{score:score} of {games}"),
        "row": say("{dp}, the table's row for {row}"),
        "notional": say("{figure} (notional)"),
        "performance": say("FIDE performance"),
        "estimate": say("linear estimate"),
        "expectedFigure": say("expected score"),
        "changeFigure": say("rating change"),
        "expected": say("Expected score"),
        "win": say("Win"),
        "draw": say("Draw"),
        "loss": say("Loss"),
        "newRating": say("{change}, to {rating}"),
    }
