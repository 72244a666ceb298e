"""After each change to a match: which clocks run, and when the sweep must next look at it."""

from datetime import UTC, datetime, timedelta

from games.matches.clock import NO_REST, Clock
from games.matches.hooks import MOVE_AT_DEADLINE, bots_task
from games.matches.levels import EXPERT_LEVEL
from games.matches.models import Actor, Match, Seat, Status
from games.matches.rest import Rest
from games.matches.settling import ALL_AWAY
from games.matches.table import Table
from players.notifications.models import Preferences

MIN_TURN_SECONDS = 5
MAX_TURN_SECONDS = 14 * 86_400
DEFAULT_TURN_SECONDS = 86_400
IDLE_LIMIT = timedelta(days=14)
PAUSE_IN_A_ROUND = timedelta(hours=1)  # or one turn, if that is longer
BOT_PATIENCE = timedelta(seconds=3)  # With no bot move for this long, a message may be lost.
SECONDS_AFTER_A_MOVE = 60  # The least that the next hand of a queue gets, unless a turn is less.
RESTING_TURN_SECONDS = 3600  # Quiet hours stop clocks this long or longer, until they are slow.
SAME_REST_SECONDS = 86_400
SLOW_TURN_SECONDS = 86_400  # Vacations stop clocks this long or longer.


def run_clocks(table: Table) -> None:
    """Each person who is to move has a clock, on which each hand has a turn from when it came."""
    seconds, now = table.match.turn_seconds, table.now.timestamp()
    if seconds is None:
        return
    if table.match.rests:
        _forget_rests(table)
    running, table.clocks = table.clocks, {}
    for seat, turn in table.prompts.items():
        clock, queue = running.get(seat), table.state.queues[seat]
        if clock is not None:
            _end_waits(table, seat, clock, seconds)
        if clock is None or not clock.waits:
            clock = Clock(turn, credited_until=now, rest=_rest_of(table, table.seats[seat]))
        elif clock.turn != turn:
            clock.turn, clock.time_given = turn, False
        # A hand that comes while a bot answers the overdue ones waits from when it has done.
        if len(clock.waits) < len(queue) and not clock.expired:
            known = {wait.hand for wait in clock.waits}
            clock.begin_waits([hand for hand in queue if hand not in known], seconds, now)
        clock.stop_until(clock_stopped_until(table.match, table.seats[seat]), now)
        table.clocks[seat] = clock


def extend_clocks(table: Table, seconds: int) -> None:
    """Give everyone who is to move more time, even if theirs has just run out."""
    for clock in table.clocks.values():
        clock.extend(seconds, table.now.timestamp())


def schedule(table: Table) -> None:
    """Wake any bot that is to move, and set `due_at` to when the sweep next has work here."""
    match = table.match
    if match.expires_at is None and (limit := _idle_limit(match)):
        match.expires_at = table.now + limit
    _schedule_bots(table)
    alarms = (clock.next_alarm for clock in table.clocks.values())
    times = [datetime.fromtimestamp(alarm, UTC) for alarm in alarms if alarm is not None]
    times += filter(None, (match.fill_at, match.expires_at))
    match.due_at = min(times, default=None)


def holds_up_a_round(match: Match) -> bool:
    """Whether it is a paused Swiss table. A sealed match is a duplicate's, which has no rounds."""
    return match.status == Status.PAUSED and bool(match.tournament_id) and not match.sealed


def wake_bots(table: Table) -> None:
    """Queue the bots' task."""
    match = table.match
    match.bots_due_since, match.bots_woken_at = match.bots_due_since or table.now, table.now
    match.has_expert = any(seat.bot == EXPERT_LEVEL for seat in table.seats)
    if urgent_seats(table):
        MOVE_AT_DEADLINE.enqueue(match.pk)
    # At a deadline too, since others may have filled the urgent queue, which takes no turns.
    bots_task(match.has_expert).enqueue()


def urgent_seats(table: Table) -> list[int]:
    """Only a timeout's first move is urgent. The rest of its queue takes its player's share."""
    return [seat for seat in table.seats_out_of_time if not table.clocks[seat].timed_out]


def _end_waits(table: Table, seat: int, clock: Clock, turn_seconds: int) -> None:
    """Drop the waits that this change answered. A hand that is back already waits anew."""
    moves = [move for move in table.new_moves if move.seat == seat]
    if not moves:
        return
    waiting = table.hands_left_waiting(seat)
    clock.waits = [wait for wait in clock.waits if wait.hand in waiting]
    # Only answering the open prompt earns the extra minute. That includes a plan that was just set,
    # or the deadline would show opponents that a plan played the card.
    if clock.waits and any((move.actor, move.turn) == (Actor.PLAYER, clock.turn) for move in moves):
        clock.allow_at_least(min(SECONDS_AFTER_A_MOVE, turn_seconds), table.now.timestamp())


def _rest_of(table: Table, seat: Seat) -> Rest:
    """Like a vacation, quiet hours stop no tournament's clock: each player's would add a night."""
    match, now = table.match, table.now.timestamp()
    may_rest = RESTING_TURN_SECONDS <= (match.turn_seconds or 0) < SLOW_TURN_SECONDS
    if not may_rest or match.tournament_id or seat.player is None:
        return NO_REST
    chosen = Preferences.of(seat.player.pk)
    if chosen.quiet_start is None or chosen.quiet_end is None:
        return NO_REST
    rest = Rest(f"{chosen.quiet_start:%H:%M}", f"{chosen.quiet_end:%H:%M}", seat.player.time_zone)
    # New hours are taken up once a day, or moving them before each turn would rest all day.
    hours, since = (match.rests or {}).get(str(seat.number), ((), 0))
    if rest == Rest(*hours) or now < since + SAME_REST_SECONDS:
        return Rest(*hours)
    match.rests = (match.rests or {}) | {str(seat.number): [list(rest), now]}
    return rest


def _forget_rests(table: Table) -> None:
    """A player's hours are not kept once they have gone, or the match is over."""
    match = table.match
    kept = {str(seat.number) for seat in table.seats if seat.is_kept and match.is_live}
    match.rests = {seat: rest for seat, rest in (match.rests or {}).items() if seat in kept} or None


def _idle_limit(match: Match) -> timedelta | None:
    if holds_up_a_round(match):
        return max(PAUSE_IN_A_ROUND, timedelta(seconds=match.turn_seconds or 0))
    return IDLE_LIMIT if match.status == Status.WAITING or match.pause_reason == ALL_AWAY else None


def _schedule_bots(table: Table) -> None:
    match = table.match
    if not table.bot_seats_due:
        match.bots_due_since = match.bots_woken_at = None
    elif match.bots_due_since is None:
        wake_bots(table)
    elif any(move.actor in (Actor.BOT, Actor.CLOCK) for move in table.new_moves):
        # No message is needed, as the task that made this move also makes or queues the next.
        match.bots_due_since = match.bots_woken_at = table.now


def clock_stopped_until(match: Match, seat: Seat) -> datetime | None:
    """When the vacation that stops this seat's clock ends, if there is one."""
    return seat.vacation_end if has_vacations(match) else None


def has_vacations(match: Match) -> bool:
    """No vacation stops a tournament's clock, as a whole round would wait for it."""
    is_slow = (match.turn_seconds or 0) >= SLOW_TURN_SECONDS
    return is_slow and match.is_live and not match.tournament_id
