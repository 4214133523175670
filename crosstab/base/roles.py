"""What a column of a table can hold."""

from enum import StrEnum


class Role(StrEnum):
    """What a column holds. The values are what users write to say so."""

    NUMBER = "number"
    RANK = "rank"
    NAME = "name"
    FIRST_NAME = "first-name"
    TITLE = "title"
    FIDE_RATING = "fide-rating"
    RATING = "rating"
    NATIONAL_RATING = "national-rating"
    FEDERATION = "federation"
    FIDE_ID = "fide-id"
    SEX = "sex"
    BORN = "born"
    CLUB = "club"
    TEAM = "team"
    K = "k"
    POINTS = "points"
    TIE_BREAK = "tie-break"
    PERFORMANCE = "performance"
    ROUND = "round"
    WHITE = "white"
    BLACK = "black"
    OPPONENT = "opponent"
    RESULT = "result"
    BOARD = "board"
    SECTION = "section"
    OTHER = "other"


RATING_ROLES = (Role.FIDE_RATING, Role.RATING, Role.NATIONAL_RATING)  # in order of preference
OF_GAMES = (Role.WHITE, Role.BLACK, Role.OPPONENT, Role.RESULT, Role.ROUND)
