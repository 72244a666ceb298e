"""When a Swiss round starts, and who sits it out. Repeating a change has no further effect."""

from datetime import datetime, timedelta

from django.utils import timezone

from config.core.errors import Errors
from games.tournaments import limits, organising
from games.tournaments.changes import changing_tournament, make_due, record, require_live
from games.tournaments.models import NewsType, Tournament, TournamentStatus
from games.tournaments.notices import rescheduling_notices
from games.tournaments.selectors import require_entered, require_round, require_visible
from players.models import Player
from players.notifications.inbox import notify


def expected_start(tournament: Tournament, number: int) -> datetime:
    """When a round to come starts, if no table before it runs late."""
    _require_to_come(tournament, number)
    start, rounds_before = tournament.next_round_time, number - tournament.round - 1
    if start and rounds_before and tournament.round_every_days:
        gap = timedelta(days=rounds_before * tournament.round_every_days)
        return max(start, timezone.now()) + gap
    if start and not rounds_before and start > timezone.now():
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
            notify(rescheduling_notices(tournament, planned))


def set_sitting_out(tournament_id: str, player: Player, number: int, *, sits_out: bool) -> None:
    with changing_tournament(tournament_id) as tournament:
        require_visible(tournament, player)
        require_round(tournament, number)
        entrant = require_entered(tournament, player)
        if (number in entrant.sits_out) == sits_out:
            return
        _require_to_come(tournament, number)
        limits.SIT_OUTS.spend(player.pk)
        entrant.sits_out = sorted({*entrant.sits_out} ^ {number})
        entrant.save(update_fields=["sits_out"])
        record(tournament, NewsType.ENTRANTS_CHANGED)  # A pairing under way is then done again.


def _require_to_come(tournament: Tournament, number: int) -> None:
    require_round(tournament, number)
    if number <= tournament.round:
        raise Errors.round_paired(round=number)
    require_live(tournament)
