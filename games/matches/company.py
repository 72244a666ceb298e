"""What follows when the people at a match in play come and go. These steps take no query."""

from games.engine import events
from games.engine.commands import End
from games.matches.models import Actor, Seat, Visibility
from games.matches.table import Table
from players.notifications.models import NotificationType


def follow_departures(table: Table) -> None:
    """Tell the others, and let the vote of whoever has gone lapse."""
    for event in table.new_events:
        if isinstance(event, events.SeatChanged) and event.away:
            gone = table.seats[event.seat]
            table.update_seat(gone, wants_stop=False)
            for other in table.seats:
                if other.is_present:
                    table.tell(
                        other,
                        NotificationType.PLAYER_AWAY,
                        seat=event.seat,
                        away=event.away,
                        other_player=gone.player_id,
                    )


def keep_a_host(table: Table) -> None:
    """While a seat could take a substitute, the host is someone who is there to invite one."""
    host = table.match.host_seat
    if host is None or table.seats[host].is_present:
        return
    if table.match.visibility != Visibility.PRIVATE:
        return
    present = [seat for seat in table.seats if seat.is_present]
    if present and any(seat.is_given_up for seat in table.seats):
        people = (seat for seat in present if seat.player and not seat.player.automated)
        table.match.host_seat = next(people, present[0]).number


def end_if_agreed(table: Table) -> None:
    if table.is_active and all(seat.wants_stop for seat in table.seats if seat.is_present):
        if table.state.scores:
            table.run(End())
        else:
            table.log(Actor.PLAYER, events.MatchCancelled("agreed"))


def ended_by_agreement(table: Table) -> bool:
    """The votes stay with the seats, and are unanimous only if they ended the match."""
    if table.match.is_live:
        return False
    votes = [seat.wants_stop for seat in table.seats if seat.is_present]
    return bool(votes) and all(votes)


def drop_votes(table: Table) -> None:
    """For whoever ends a paused match, where a unanimous vote may be waiting to take effect."""
    for seat in table.seats:
        if seat.wants_stop:
            table.update_seat(seat, wants_stop=False)


def drop_dead_invitations(table: Table) -> None:
    """Those to a match that is over, and those of a player who is deleted or suspended."""
    for seat in table.seats:
        if seat.substitute_id is None:
            continue
        if not table.match.is_live:  # The event that ended it stays the last.
            table.tell_substitute(seat, NotificationType.MATCH_STOPPED, reason="seat_freed")
            table.update_seat(seat, substitute=None)
        elif seat.substitute and not seat.substitute.is_active:
            decline_invitation(table, seat)


def note_waits(table: Table) -> None:
    """With no clock to say so, keep when each hand began to wait, for those who would nudge."""
    match, now = table.match, int(table.now.timestamp())
    if match.turn_seconds is None and sum(seat.is_present for seat in table.seats) > 1:
        before, match.waits = match.waits or {}, {}
        for seat in table.prompts:
            known, unanswered = before.get(str(seat), {}), table.hands_left_waiting(seat)
            match.waits[str(seat)] = {
                str(hand): known.get(str(hand), now) if hand in unanswered else now
                for hand in table.state.queues[seat]
            }
    else:
        match.waits = None


def decline_invitation(table: Table, seat: Seat, reason: str | None = None) -> None:
    invitee_id = seat.substitute_id
    _end_invitation(table, seat, "declined")
    if (host := table.match.host_seat) is not None and table.seats[host].is_kept:
        why = {"decline_reason": reason} if reason else {}
        table.tell(
            table.seats[host],
            NotificationType.MATCH_STOPPED,
            reason="declined",
            open_seat=seat.number,
            other_player=invitee_id,
            **why,
        )


def withdraw_invitation(table: Table, seat: Seat) -> None:
    table.tell_substitute(seat, NotificationType.MATCH_STOPPED, reason="seat_freed")
    _end_invitation(table, seat, "withdrawn")


def _end_invitation(table: Table, seat: Seat, reason: str) -> None:
    table.update_seat(seat, substitute=None)
    table.log(Actor.PLAYER, events.SubstituteChanged(seat.number, reason))
