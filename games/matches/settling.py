"""What follows from a change by itself: the start, a pause, a deal, and automatic plays."""

from games.engine import early_finish, events
from games.engine.commands import Act, Deal
from games.engine.dealing import shuffled_deal, written_deal
from games.matches.hooks import before_start
from games.matches.models import Actor, SeatKind, Status
from games.matches.plans import planned_play
from games.matches.table import Table

ALL_AWAY = "all_away"


def settle(table: Table) -> None:
    if table.match.status == Status.WAITING:
        before_start(table)
        _start_when_full(table)
    elif table.match.is_live:
        _follow_absences(table)
    while table.is_active and (command := _next_command(table)):
        table.run(command)


def _start_when_full(table: Table) -> None:
    if not any(seat.kind == SeatKind.PLAYER for seat in table.seats):
        table.log(Actor.SYSTEM, events.MatchCancelled("abandoned"))
    elif table.is_full:
        table.match.salt = table.match.salt or "|".join(seat.entropy for seat in table.seats)
        table.log(Actor.SYSTEM, events.MatchStarted())


def _follow_absences(table: Table) -> None:
    anyone_present = any(seat.is_present for seat in table.seats)
    # A round cannot wait for a table that everyone has deserted.
    deserted = table.match.tournament_id and not anyone_present
    if deserted or not any(seat.is_kept for seat in table.seats):
        table.log(Actor.SYSTEM, events.MatchCancelled("abandoned"))
    elif table.is_active and not anyone_present:
        table.log(Actor.SYSTEM, events.MatchPaused(ALL_AWAY))
    elif table.match.pause_reason == ALL_AWAY and anyone_present:
        table.log(Actor.SYSTEM, events.MatchResumed("returned"))


def _next_command(table: Table) -> Deal | Act | None:
    if table.state.needs_deal:
        return _next_deal(table)
    hand = table.state.hand
    if table.match.finish_early and hand is not None and early_finish.is_settled(table.rules, hand):
        return early_finish.next_automatic_play(table.state, "settled")
    for number in table.prompts:
        plan = table.seats[number].plan
        if plan and (play := planned_play(plan, table.view(number))):
            return Act(number, play)
    return None


def _next_deal(table: Table) -> Deal:
    match, dealt = table.match, len(table.state.scores)
    if match.deals and dealt < len(match.deals):
        return written_deal(table.rules, match.deals[dealt])
    return shuffled_deal(table.rules, bytes.fromhex(match.secret), match.salt, dealt + 1)
