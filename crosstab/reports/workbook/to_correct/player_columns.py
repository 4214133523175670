"""The columns about the players in the table to correct, headed so that they are read again."""

from itertools import compress

from crosstab.base import numbers
from crosstab.base.findings import Code
from crosstab.base.roles import RATING_ROLES, Role
from crosstab.event.model import Event
from crosstab.event.ratings import FOR_PRIZES
from crosstab.reading.vocabulary import cells, headers
from crosstab.reports.workbook.to_correct.result_columns import (
    Cell,
    Cells,
    GameRow,
    plain,
    ruled_short,
)

_HEADERS = {
    Role.RANK: "Rk.",
    Role.POINTS: "Pts.",
    Role.FEDERATION: "FED",
    Role.FIDE_ID: "FideID",
    Role.SEX: "Sex",
    Role.BORN: "Born",
    Role.CLUB: "Club",
    Role.TEAM: "Team",
    Role.K: "K",
    Role.PERFORMANCE: "Rp",
}
_BESIDE_A_NAME = (Role.FEDERATION, Role.FIDE_ID, Role.CLUB, Role.SEX, Role.BORN)


def _ratings(event: Event) -> list[Cell]:
    found = plain(player.rating for player in event.players)
    for player in event.players:
        if player.unreadable_rating:
            found[player.at] = Cell(player.unreadable_rating, "faulty")
        elif player.estimated:
            found[player.at] = Cell(f"{player.rating} E")
    return found


def _national(event: Event) -> Cells | None:
    """The file's own column of them, which a prize may go by, unless it would rate anyone anew."""
    used = [(player.rating, player.national) for player in event.players]
    for header, role, _ in event.columns:
        if role is Role.NATIONAL_RATING and role in headers.roles(header):
            own = event.ratings.get(header, [])
            pairs = zip(own, used, strict=False)
            if own and all(its == rating for its, (rating, is_so) in pairs if is_so or not rating):
                return header, plain(own)
    return None


def _header_of(event: Event, used: list[int | None], usual: str) -> str:
    """The file's own, by which a prize may name these ratings, if it is sure to be read so."""
    for header, own in event.ratings.items():
        role = next(iter(headers.roles(header)), None)
        is_sure = role in (Role.FIDE_RATING, Role.RATING) and not headers.only_hints(header, role)
        if own == used and is_sure:
            return header
    return usual


def _rating_columns(event: Event) -> list[Cells]:
    """Those that performances go by, and then those that only a prize may go by."""
    ratings, whole = _ratings(event), _national(event)
    used, is_national = (
        [player.rating for player in event.players],
        [player.national for player in event.players],
    )
    if whole or any(is_national):
        header, national = whole or ("RtgN", [Cell("")] * event.size)
        for at in compress(range(event.size), is_national):
            national[at], ratings[at], used[at] = ratings[at], Cell(""), None
        found = [(_header_of(event, used, "RtgI"), ratings), (header, national)]
    else:
        found = [(_header_of(event, used, "Rtg"), ratings)]
    for header, own in event.ratings.items():
        if own != used and not (whole and header == whole[0]):
            found.append((header + FOR_PRIZES, plain(own)))
    return found


def _teams(event: Event) -> list[Cells]:
    """The boards as they were worked out, since the line-ups are not kept."""
    if not event.has_teams:
        return []
    boards = plain(player.board for player in event.players)
    for player in event.players:
        if player.board_unsettled:
            boards[player.at] = Cell(f"{boards[player.at].text}?", "faulty")
    found = [("Team", plain(player.team for player in event.players))]
    return [*found, ("Board", boards)] if any(player.board for player in event.players) else found


def _shows(printed: list[str], standing: list[int]) -> bool:
    """A few players may have no place, and read again, they come last again."""
    placed = {at: place for at, cell in enumerate(printed) if (place := numbers.place(cell))}
    return 2 * len(placed) > len(standing) and all(standing[at] == placed[at] for at in placed)


def _final_order(event: Event) -> list[Cells]:
    """Where the file showed it in another way than by a column of places."""
    standing = [player.standing for player in event.players]
    if not event.order_known or standing == numbers.shared_places(
        [player.points for player in event.players]
    ):
        return []
    for _, role, printed in event.columns:
        if role is Role.RANK and _shows(printed, standing):
            return []
    return [("Rk.", plain(standing))]


def _others(event: Event, written: list[Cells]) -> list[Cells]:
    """Every other column of the file. Those that would rival what is written are set aside."""
    texts = [[cell.text.removesuffix(" E") for cell in own] for _, own in written]
    replaced = [Role.TITLE, Role.TEAM, Role.BOARD] if event.has_teams else [Role.TITLE]
    has_own_order = any(header == "Rk." for header, _ in written)
    play_offs = [one.text.values.get("header") for one in event.findings if one.code is Code.UNUSED]
    found = []
    for header, role, printed in event.columns:
        if header.endswith(FOR_PRIZES):  # of an earlier table, and written again
            continue
        if role is Role.NUMBER or role in RATING_ROLES or (role is Role.RANK and has_own_order):
            if [str(cells.rating_value(cell) or "") for cell in printed] not in texts:
                found.append((f"{header} (unused)", plain(printed)))
        elif role is Role.OTHER and headers.roles(header) and role not in headers.roles(header):
            found.append((f"{header} (unused)", plain(printed)))  # as `columns` has said
        elif header in play_offs:  # in another notation than the rounds, it would be a lost one
            found.append((f"{header} (unused)", plain(printed)))
        elif role not in replaced:
            is_misread = role in _HEADERS and role not in headers.roles(header)
            found.append((_HEADERS[role] if role and is_misread else header, plain(printed)))
    return found


def around(event: Event, results: list[Cells], sides: list[GameRow]) -> list[Cells]:
    """The results, with who the players are before them and every other column after."""
    roles = [column.role for column in event.columns]
    before = [("No.", plain(player.number for player in event.players))]
    if any(player.title for player in event.players) or Role.TITLE in roles:
        before.append(("Title", plain(player.title for player in event.players)))
    before += [
        ("Name", plain(player.name for player in event.players)),
        *_rating_columns(event),
        *_teams(event),
    ]
    after = _final_order(event)
    if Role.POINTS not in roles and ruled_short(sides):  # only totals tell a ½-0 from a slip
        after.append(("Pts.", [Cell(f"{player.points:g}") for player in event.players]))
    return before + results + after + _others(event, before + after)


def details(event: Event) -> list[Cells]:
    """What a list of games has beside each name."""
    found = [
        ("", plain(player.name for player in event.players)),
        ("Elo", _ratings(event)),
        *_teams(event),
    ]
    if any(player.title for player in event.players):
        found.append(("Title", plain(player.title for player in event.players)))
    for role in _BESIDE_A_NAME:
        own = (printed for _, its_role, printed in event.columns if its_role is role)
        if printed := next(own, None):
            found.append((_HEADERS[role], plain(printed)))
    return found
