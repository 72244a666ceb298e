"""What follows from a change by itself: the start, a pause, a deal, and automatic plays."""

from games.engine import early_finish, events
from games.engine.commands import Act, Deal
from games.engine.dealing import shuffled_deal, written_deal
from games.engine.hand import HandState
from games.engine.state import as_prompt
from games.engine.view import view
from games.matches import company
from games.matches.hooks import before_start
from games.matches.models import Actor, SeatKind, Status, Visibility
from games.matches.plans import planned_play
from games.matches.table import Table

ALL_AWAY = "all_away"


def settle(table: Table) -> None:
    if table.match.status == Status.WAITING:
        before_start(table)
        _start_when_full(table)
    elif table.match.is_live:
        company.follow_departures(table)
        company.keep_a_host(table)
        _follow_absences(table)
        company.end_if_agreed(table)
    # A new plan, a player's return or the end of a pause can bring a card in any hand.
    if table.changed_seats or any(isinstance(new, events.MatchResumed) for new in table.new_events):
        table.hands_to_settle.update(hand.number for hand in table.state.hands)
    while table.is_active and (command := _next_command(table)):
        table.run(command)
    company.drop_dead_invitations(table)
    company.note_waits(table)


def _start_when_full(table: Table) -> None:
    if not any(seat.kind == SeatKind.PLAYER for seat in table.seats):
        table.log(Actor.SYSTEM, events.MatchCancelled("abandoned"))
    elif table.is_full:
        table.match.salt = table.match.salt or "|".join(seat.entropy for seat in table.seats)
        if table.match.quick or table.match.visibility == Visibility.PUBLIC:
            _join_strangers(table)
        table.log(Actor.SYSTEM, events.MatchStarted())


def _join_strangers(table: Table) -> None:
    """They did not choose to wait for someone who went on vacation while the table filled."""
    for seat in table.seats:
        if seat.player and seat.vacation_end:
            table.update_seat(seat, joined_in_vacation=seat.player.vacation_number)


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
    for number in sorted(table.hands_to_settle):
        hand = table.state.find_hand(number)
        if hand and hand.phase == "playing" and (play := _automatic_play(table, hand)):
            return play
        table.hands_to_settle.remove(number)
    return None


def _automatic_play(table: Table, hand: HandState) -> Act | None:
    """It does not wait for the hand to reach the front of its seat's queue."""
    if table.match.finish_early and early_finish.is_settled(table.rules, hand):
        return early_finish.next_automatic_play(table.rules, hand, "settled")
    (number,) = hand.waiting_for
    seat = table.seats[number]
    if not (seat.plan and seat.is_present):
        return None
    play = planned_play(seat.plan, view(as_prompt(table.state, number, hand.number), number))
    return Act(number, play, hand=hand.number, planned=True) if play else None


def _next_deal(table: Table) -> Deal:
    match, number = table.match, table.state.next_deal
    if match.deals and number <= len(match.deals):
        return written_deal(table.rules, match.deals[number - 1])
    return shuffled_deal(table.rules, bytes.fromhex(match.secret), match.salt, number)
