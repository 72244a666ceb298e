"""What the admin's pages read."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Count, Q, QuerySet

from games.chat.models import Message
from games.engine.cards import Cards
from games.matches.api.presentation import match_json
from games.matches.models import FormerSeat, Match, Seat
from games.matches.selectors import tournament_places
from games.matches.table import Table
from games.moderation import audit, conflicts
from games.moderation.admin.holders import Holders, seat_name
from games.moderation.decisions import SANCTIONS
from games.moderation.models import Action
from games.moderation.reports.models import Outcome
from games.ratings.tally import Tally
from players.models import Player

CONTEXT_MESSAGES = 5


@dataclass(frozen=True)
class SeatLine:
    seat: Seat
    name: str
    total: int | None
    place: int | None
    to_move: bool
    deadline: datetime | None
    on_vacation: bool
    wants_stop: bool
    formerly: list[FormerSeat]


@dataclass(frozen=True)
class OpenHandLine:
    number: int
    phase: str
    tricks_played: int
    trick: Cards
    waiting_for: list[str]


def table_summary(table: Table) -> dict[str, Any]:
    """The seats and scores. They come from a spectator's view, so that no hidden card shows.

    A sealed match gives nothing of its play, since others have yet to play the same deals.
    """
    seen, sealed = match_json(table, None), table.match.sealed
    places, holders = _places(table) if seen["result"] and not sealed else {}, Holders(table)
    seats = [
        SeatLine(
            seat=seat,
            name=seat_name(seat),
            total=None if sealed else shown["total"],
            place=places.get(seat.number),
            to_move=seat.number in table.waiting_for and not sealed,
            deadline=datetime.fromisoformat(shown["deadline"]) if shown["deadline"] else None,
            on_vacation=bool(shown["vacation_until"]),
            wants_stop=seat.number in seen["stop_votes"],
            formerly=holders.former(seat.number),
        )
        for seat, shown in zip(table.seats, seen["seats"], strict=True)
    ]
    return {
        "seats": seats,
        "scores": [] if sealed else seen["scores"],
        "open_hands": [] if sealed else _open_hands(table),
        "custom_deals": seen["custom_deals"],
        "rules": seen["rules"],
    }


def _open_hands(table: Table) -> list[OpenHandLine]:
    def trick(number: int) -> Cards:
        hand = table.view(None, number).hand
        return hand.trick.cards if hand and hand.trick else ()

    return [
        OpenHandLine(
            number=hand.number,
            phase=hand.phase,
            tricks_played=hand.tricks_played,
            trick=trick(hand.number),
            waiting_for=[seat_name(table.seats[seat]) for seat in hand.waiting_for],
        )
        for hand in table.view(None).open_hands
    ]


def _places(table: Table) -> dict[int, int | None]:
    """As its Swiss gave them, or else as ratings count them, with whoever was absent last."""
    if given := tournament_places([table.match]).get(table.match.pk):
        return dict(enumerate(given))
    tally = Tally(table)
    return {seat.number: tally.place(seat.number) for seat in table.seats}


def latest_chat(match: Match, count: int) -> list[Message]:
    return list(_chat(match).reverse()[:count])[::-1]


def chat_for_report(match: Match, reported: Message | None) -> list[Message]:
    """What was said around the reported message or, without one, most lately."""
    if reported is None:
        return latest_chat(match, 2 * CONTEXT_MESSAGES)
    before = _chat(match).filter(seq__lt=reported.seq).reverse()[:CONTEXT_MESSAGES]
    after = _chat(match).filter(seq__gte=reported.seq)[: CONTEXT_MESSAGES + 1]
    return [*list(before)[::-1], *after]


def _chat(match: Match) -> QuerySet[Message]:
    return match.messages.filter(match__sealed=False).select_related("author").order_by("seq")


def history(player: Player, moderator: Player) -> dict[str, Any]:
    """What bears on a decision about a player."""
    outcomes = {
        "open": Count("pk", filter=Q(resolved_at=None)),
        "upheld": Count("pk", filter=Q(outcome=Outcome.UPHELD)),
        "dismissed": Count("pk", filter=Q(outcome=Outcome.DISMISSED)),
    }
    entries = audit.entries_for(moderator).filter(player=player)
    return {
        "bio": player.bio,
        "reported": conflicts.readable_reports(moderator)
        .filter(player=player)
        .aggregate(**outcomes),
        "sanctions": entries.filter(action__in=SANCTIONS).exclude(audit.lifted()).count(),
        "entries": entries.exclude(action__in=(Action.UPHOLD_REPORT, Action.DISMISS_REPORT))[:8],
        **conflicts.readable_signs(moderator, player),
    }


def reporting_record(reporter: Player, moderator: Player) -> dict[str, int]:
    """Count their reports. The moderator's own cases are left out, to hide who reported those."""
    reports = conflicts.readable_reports(moderator).filter(reporter=reporter)
    return reports.aggregate(
        made=Count("pk"), dismissed=Count("pk", filter=Q(outcome=Outcome.DISMISSED))
    )
