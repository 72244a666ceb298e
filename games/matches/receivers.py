"""Matches' part in merging a guest, and in deciding what a push says and whether to send it."""

from django.db.models import Q
from django.utils import timezone

from config.core.errors import Errors
from games.matches.log.reader import moves_by
from games.matches.models import LIVE_STATUSES, Actor, Away, Seat, SeatKind, Status
from games.matches.selectors import load_table, lock_matches, matches_of, seats_needing
from players.models import Player
from players.notifications.models import Notification, NotificationType


def merge_seats(guest: Player, account: Player) -> None:
    """Give the account the guest's seats, except where both sat: nobody can have two seats."""
    lock_matches(matches_of(guest, LIVE_STATUSES))
    matches_of(guest, LIVE_STATUSES).update(revised_at=timezone.now())
    seated = account.seats.values("match")
    shared = guest.seats.filter(match__in=seated)
    in_use = shared.filter(match__status__in=LIVE_STATUSES).exclude(
        away__in=[Away.LEFT, Away.REMOVED]
    )
    if in_use.exists():
        raise Errors.shared_match()
    # The account joins these tables now. Its vacation counts only where the guest's already did.
    moved = guest.seats.exclude(match__in=seated)
    live = moved.filter(match__status__in=LIVE_STATUSES)
    on_vacation = [seat.pk for seat in live if seat.vacation_end]
    moved.update(player=account, joined_in_vacation=account.vacation_number)
    Seat.objects.filter(pk__in=on_vacation).update(joined_in_vacation=None)
    guest.removals.update(player=account)


def badge_count(player_id: str) -> int:
    return seats_needing(player_id).count()


def turn_is_open(player_id: str, match_id: str, turn: int) -> bool:
    table = load_table(match_id)
    return any(
        table.seats[seat].player_id == player_id and open_turn == turn
        for seat, open_turn in table.prompts.items()
    )


def is_relevant(item: Notification) -> bool:
    if not item.match_id:
        return True
    seats = Seat.objects.filter(match=item.match_id, player=item.player_id)
    seat = seats.select_related("match").first()
    live = seat if seat and seat.match.is_live else None
    match item.type:
        case NotificationType.INVITED | NotificationType.REMATCH_OFFERED:
            return (live is not None and live.kind == SeatKind.INVITED) or _is_substitute(item)
        case NotificationType.MATCH_STARTED | NotificationType.ROUND_STARTED:
            return live is not None and live.is_kept and not _has_moved(live)
        case NotificationType.STOOD_IN:
            return live is not None and live.away == item.details["away"]
        case NotificationType.PLAYER_AWAY:
            return live is not None and live.is_kept and _is_still_away(item)
        case NotificationType.STOP_PROPOSED:
            return live is not None and live.is_present and _awaits_vote(live)
        case NotificationType.MATCH_STOPPED:
            return _is_still_stopped(item, live)
    return True


def _has_moved(seat: Seat) -> bool:
    return bool(moves_by(seat.match_id, [seat.number], [Actor.PLAYER]))


def _is_substitute(item: Notification) -> bool:
    return Seat.objects.filter(match=item.match_id, substitute=item.player_id).exists()


def _awaits_vote(seat: Seat) -> bool:
    votes = Seat.objects.filter(match=seat.match_id, wants_stop=True)
    return not seat.wants_stop and votes.exists()


def _is_still_away(item: Notification) -> bool:
    seat = Seat.objects.filter(match=item.match_id, number=item.details["seat"])
    return seat.filter(away=item.details["away"]).exists()


def _is_still_stopped(item: Notification, seat: Seat | None) -> bool:
    """`seat` is the one that the player has now, if the match is live."""
    if "open_seat" in item.details:
        opened = Seat.objects.filter(match=item.match_id, number=item.details["open_seat"])
        to_fill = Q(kind=SeatKind.OPEN) | Q(away__in=[Away.LEFT, Away.REMOVED], substitute=None)
        return seat is not None and opened.filter(to_fill).exists()
    if item.details["status"] == Status.PAUSED:
        return seat is not None and seat.is_kept and seat.match.status == Status.PAUSED
    return seat is None  # The match is over, or they lost their seat and have no other.
