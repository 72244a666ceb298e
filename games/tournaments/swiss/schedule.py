"""When a Swiss round starts, and who sits it out. Repeating a change has no further effect."""

from datetime import datetime, timedelta

from django.utils import timezone

from config.core.errors import Errors
from games.matches.caps import count_change
from games.tournaments import limits, organising
from games.tournaments.changes import changing_tournament, make_due, record, require_live
from games.tournaments.models import NewsType, Tournament, TournamentStatus
from games.tournaments.notices import rescheduling_notices
from games.tournaments.selectors import require_entered, require_round, require_visible
from players.models import Player
from players.notifications.inbox import notify_many


def coming_rounds(tournament: Tournament) -> dict[int, datetime | None]:
    """When each round still to be paired starts, if it has a time and no table runs late."""
    if tournament.rounds is None or not tournament.is_live:
        return {}
    starts: dict[int, datetime | None] = {}
    start, days = tournament.next_round_time, tournament.round_every_days
    for number in range(tournament.round + 1, tournament.rounds + 1):
        starts[number] = start
        # A round that is overdue pushes back those after it.
        start = max(start, timezone.now()) + timedelta(days=days) if start and days else None
    return starts


def expected_start(tournament: Tournament, number: int) -> datetime:
    """It refuses a round whose start is not a known time ahead."""
    _require_to_come(tournament, number)
    if (start := coming_rounds(tournament)[number]) and start > timezone.now():
        return start
    raise Errors.round_not_timed(
        "after_tables" if tournament.starts_at else "by_hand", round=number
    )


def bring_forward(tournament_id: str, organiser: Player, number: int) -> None:
    """It takes the round's number, so that a repeated request cannot hurry the one after."""
    with organising.as_organiser(tournament_id, organiser) as tournament:
        require_round(tournament, number)
        if number <= tournament.round:
            return
        require_live(tournament)
        if number > tournament.round + 1:
            raise Errors.round_not_next(round=tournament.round + 1)
        now = timezone.now()
        if tournament.status == TournamentStatus.OPEN:
            organising.start_now(tournament)
        elif tournament.next_round_at and tournament.next_round_at > now:
            planned, tournament.next_round_at = tournament.next_round_at, now
            record(tournament, NewsType.ROUND_SCHEDULED)
            make_due(tournament)
            notify_many(rescheduling_notices(tournament, planned))


def set_sitting_out(tournament_id: str, player: Player, number: int, *, sits_out: bool) -> None:
    with changing_tournament(tournament_id) as tournament:
        require_visible(tournament, player)
        require_round(tournament, number)
        entrant = require_entered(tournament, player)
        if (number in entrant.sits_out) == sits_out:
            return
        _require_to_come(tournament, number)
        if sits_out:
            count_change(limits.ENTRY_CHANGES, tournament.pk, player)
        limits.SIT_OUTS.spend(player.pk)
        entrant.sits_out = sorted({*entrant.sits_out} ^ {number})
        entrant.save(update_fields=["sits_out"])
        record(tournament, NewsType.ENTRANTS_CHANGED)  # A pairing under way is then done again.


def _require_to_come(tournament: Tournament, number: int) -> None:
    require_round(tournament, number)
    if number <= tournament.round:
        raise Errors.round_paired(round=number)
    require_live(tournament)
