"""The columns of a list of games that describe each player: a rating, a title, a team."""

from collections import Counter, defaultdict
from itertools import combinations

from crosstab.base.roles import RATING_ROLES, Role
from crosstab.reading.layouts.games.game_survey import FITTING, WIDEST, Naming, Survey
from crosstab.reading.pairings.game import Detail
from crosstab.reading.tables import roles

Twins = tuple[int | None, int | None]  # the first player's column, and the second's

_BY_HEADER = (
    Role.FIRST_NAME,
    Role.TITLE,
    Role.FEDERATION,
    Role.FIDE_ID,
    Role.CLUB,
    Role.TEAM,
    Role.SEX,
    Role.BORN,
)
_LONGEST_MARK = 3  # characters of a dash, a colour or the link "PGN", which are no teams


def detail_columns(
    survey: Survey, players: tuple[int, int], naming: Naming, taken: tuple[int, ...]
) -> dict[Detail, Twins]:
    unheaded = survey.unheaded(taken)
    found = _ratings(survey, unheaded, naming)
    found |= {Detail.plain(role): survey.having(role) for role in _BY_HEADER}
    of_players = [at for at in survey.having(Role.BOARD) if survey.headings[at].side is not None]
    found[Detail.plain(Role.BOARD)] = of_players  # their places in their teams' lists
    titles, teams = Detail.plain(Role.TITLE), Detail.plain(Role.TEAM)
    found[titles] = found[titles] or _unheaded_titles(survey, unheaded, players)
    found[teams] = found[teams] or _unheaded_teams(survey, unheaded, players)
    twins = {
        detail: _twins(survey, [at for at in columns if at not in taken], players, naming)
        for detail, columns in found.items()
    }
    return {detail: pair for detail, pair in twins.items() if pair}


def _ratings(survey: Survey, unheaded: list[int], naming: Naming) -> dict[Detail, list[int]]:
    """One for each player, or several kinds, each under its own header."""
    columns = list(filter(survey.is_of_ratings, survey.having(*RATING_ROLES)))
    own = [at for at in columns if survey.headings[at].side != 1]
    if len(columns) < (1 if naming is Naming.OPPONENT else 2):
        columns = sorted([*columns, *filter(survey.holds_ratings, unheaded)])
    if len(columns) <= 2 and not (
        naming is Naming.OPPONENT and len(own) == 2 and _differ(survey, own)
    ):
        return {Detail.plain(Role.RATING): columns}
    kinds = defaultdict(list)
    for at in columns:
        _, held, rest = survey.headings[at]
        role = next((role for role in held if role in RATING_ROLES), Role.RATING)
        kinds[Detail(rest.upper(), role)].append(at)
    return kinds


def _differ(survey: Survey, pair: list[int]) -> bool:
    return survey.headings[pair[0]].rest != survey.headings[pair[1]].rest


def _unheaded_titles(survey: Survey, unheaded: list[int], players: tuple[int, int]) -> list[int]:
    """Just before the names. Where one side has none, its column may be gone."""
    before = [at - 1 for at in sorted(players) if at - 1 in unheaded]
    return [
        at for at in before if roles.from_cells(survey.cells[at], beside_name=True) is Role.TITLE
    ]


def _unheaded_teams(survey: Survey, unheaded: list[int], players: tuple[int, int]) -> list[int]:
    """Beside boards, two columns such as Home and Away in which each player keeps one name."""
    worded = list(filter(survey.holds_names, unheaded)) if survey.having(Role.BOARD) else []
    worded = [at for at in worded if len(max(survey.cells[at], key=len)) > _LONGEST_MARK]
    for pair in combinations(worded[:WIDEST], 2):
        seats = {
            seat
            for player, team in zip(sorted(players), pair, strict=True)
            for seat in zip(survey.cells[player], survey.cells[team], strict=True)
        }
        teams_each = Counter(name for name, _ in seats if name)
        is_kept = sum(n == 1 for n in teams_each.values()) > FITTING * len(teams_each)
        if is_kept and 2 * len({team for _, team in seats}) <= len(teams_each):
            return list(pair)
    return []


def _twins(
    survey: Survey, columns: list[int], players: tuple[int, int], naming: Naming
) -> Twins | None:
    """Each player's column: by the headers, or else in the order of the names."""
    sides = [survey.headings[at].side for at in columns]
    if len(columns) == 2:
        by_header = sides[0] == 1 or sides[1] == 0
        is_turned = players[0] > players[1] if sides == [None, None] else by_header
        return (columns[1], columns[0]) if is_turned else (columns[0], columns[1])
    if len(columns) != 1:
        return None
    if naming is Naming.OPPONENT:  # a column without a twin is the player's own
        return (None, columns[0]) if sides[0] == 1 else (columns[0], None)
    if not survey.headings[columns[0]].roles and columns[0] + 1 in players:  # one side's titles
        return (columns[0], None) if columns[0] + 1 == players[0] else (None, columns[0])
    return None


def name_the_match(survey: Survey, details: dict[Detail, Twins]) -> bool:
    """Whether the two teams stand side by side, under headers that name no colour."""
    home, away = details.get(Detail.plain(Role.TEAM), (None, None))
    if home is None or away is None or abs(home - away) > 1:
        return False
    return survey.headings[home].side is None and _differ(survey, [home, away])
