"""Who may be invited, and how often."""

from collections.abc import Collection, Mapping, Sequence

from config.core.errors import InvalidRequest
from config.core.problems import FieldError
from config.core.rate_limits import RateLimit
from games.lobby.programs.models import Terms
from games.matches.models import Seat
from games.matches.seating import seat_refusal
from players.friends.selectors import are_friends
from players.models import InvitationsFrom, Player

INVITATIONS = RateLimit("invitations", "300/hour")
# Friends can part, and programs are there to be challenged, so this one is for strangers.
INVITATIONS_TO_ONE_PLAYER = RateLimit("invitations to this player", "10/hour")


def vet_invitations(
    host: Player,
    guests: Mapping[str, Player],
    seats: Sequence[Seat],
    preset: str,
    turn_seconds: int | None,
    just_played: Collection[Player] = (),
) -> None:
    """Refuse these invitations, or count them. Every invitation passes here, its players locked.

    `guests` are keyed by the request's field that names them. Whoever `just_played` with the host
    is no stranger for this one invitation.
    """
    for field, guest in guests.items():
        if fault := why_unable(guest, seats) or why_unwilling(guest, host, preset, turn_seconds):
            raise InvalidRequest({field: fault})
    for guest in guests.values():
        if not (guest.automated or guest in just_played or are_friends(host, guest)):
            INVITATIONS_TO_ONE_PLAYER.spend(f"{host.pk} {guest.pk}")
        INVITATIONS.spend(host.pk)


def why_unable(
    guest: Player, seats: Sequence[Seat], removed: Collection[str] = ()
) -> FieldError | None:
    """The host is not told whether it is a block, a suspension or a deletion."""
    refusal = seat_refusal(guest, seats, removed)
    if refusal and refusal.code == "people_only" and guest.is_active:
        return FieldError(refusal.detail, refusal.code)
    if refusal or not guest.is_active:
        return FieldError("This player cannot be invited to this table.", "not_invitable")
    return None


def why_unwilling(
    guest: Player, host: Player, preset: str, turn_seconds: int | None
) -> FieldError | None:
    if not _takes_invitations(guest, host):
        return FieldError("This player does not take invitations from you.", "not_invitable")
    if guest.automated and (objection := Terms.of(guest).objection(preset, turn_seconds)):
        return FieldError(objection, "outside_terms")
    return None


def _takes_invitations(guest: Player, host: Player) -> bool:
    if guest.invitations_from == InvitationsFrom.FRIENDS:
        return are_friends(guest, host)
    return guest.invitations_from == InvitationsFrom.ANYONE
