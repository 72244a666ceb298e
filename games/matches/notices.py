"""What a notification says of its match when it is shown or sent, so that no move stores it.

These join the log's rows. A seat's `packed_turn` stands for those that have been packed.
"""

from collections.abc import Collection
from datetime import datetime

from django.db.models import Exists, F, IntegerField, OuterRef, Q, Subquery
from django.db.models.functions import Cast

from games.matches.log.reader import move_answering
from games.matches.models import LIVE_STATUSES, Actor, FormerSeat, Move, Seat, SeatKind, Visibility
from players.models import Block
from players.notifications.hooks import NotificationTableJson
from players.notifications.models import Notification
from players.public.selectors import public_player


def turn_is_unanswered() -> Q:
    live = Seat.objects.filter(player=OuterRef("player"), match__status__in=LIVE_STATUSES)
    turn = Cast(OuterRef(OuterRef("turn_text")), IntegerField())
    answer = Move.objects.filter(match=OuterRef("match"), seat=OuterRef("number"), turn=turn)
    after_packs = Q(packed_turn__lt=Cast(OuterRef("turn_text"), IntegerField()))
    return Q(Exists(live.filter(after_packs, ~Exists(answer), match=OuterRef("match_id"))))


def match_name(player_id: str) -> Subquery:
    """Only while the player has a seat or an invitation there, and does not block its author."""
    blocked = Block.objects.filter(blocker=player_id).values("blocked")
    theirs = Q(player=player_id) | Q(substitute=player_id)
    seat = Seat.objects.filter(theirs, match=OuterRef("match_id")).order_by()
    named = seat.exclude(match__name="").exclude(match__named_by__in=blocked)
    return Subquery(named.values("match__name")[:1])


def tables(player_id: str, match_ids: Collection[str]) -> dict[str, NotificationTableJson]:
    """It names nobody who is only invited, and nobody whom the player blocks."""
    theirs = Seat.objects.filter(Q(player=player_id) | Q(substitute=player_id))
    may_open = (
        Q(match__visibility=Visibility.PUBLIC)
        | Q(Exists(theirs.filter(match=OuterRef("match"))))
        | Q(Exists(FormerSeat.objects.filter(player=player_id, match=OuterRef("match"))))
    )
    seats = (
        Seat.objects.filter(may_open, match__in=match_ids)
        .select_related("player")
        .annotate(
            preset=F("match__preset"),
            status=F("match__status"),
            is_blocked=Exists(Block.objects.filter(blocker=player_id, blocked=OuterRef("player"))),
        )
    )
    found: dict[str, NotificationTableJson] = {}
    for seat in seats:
        table = found.setdefault(
            seat.match_id,
            {"preset": seat.preset, "players": [], "invited": False, "replaces": None},
        )
        is_own, other = seat.player_id == player_id, None
        if seat.player and seat.kind == SeatKind.PLAYER and not (is_own or seat.is_blocked):
            table["players"].append(other := public_player(seat.player))
        is_kept = seat.substitute_id == player_id or (is_own and seat.kind == SeatKind.INVITED)
        if is_kept and seat.status in LIVE_STATUSES:
            table["invited"], table["replaces"] = True, other
    return found


def last_moved_at(item: Notification) -> datetime | None:
    turn = item.details["turn"] - 1
    row = Move.objects.filter(match=item.match_id, seat=OuterRef("number"), turn=turn)
    seats = Seat.objects.filter(match=item.match_id, player=item.player_id)
    seat = seats.annotate(moved_at=Subquery(row.filter(actor=Actor.PLAYER).values("at"))).first()
    if seat and 0 < turn <= seat.packed_turn:
        packed = move_answering(item.match_id, seat.number, turn)
        return packed.at if packed and packed.actor == Actor.PLAYER else None
    return seat.moved_at if seat else None
