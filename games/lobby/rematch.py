"""The same table again. The first to ask opens it, and the others' seats are kept for them."""

from config.core.errors import Errors
from games.care.names import carried_name
from games.engine.events import RematchOffered
from games.lobby import chain
from games.lobby.creation import open_for_locked_players
from games.lobby.invitations import why_unable, why_unwilling
from games.matches import series
from games.matches.caps import count_table_change
from games.matches.changes import changing
from games.matches.levels import DEFAULT_LEVEL
from games.matches.models import Actor, Away, FormerSeat, Match, Seat, SeatKind
from games.matches.opening import Opening
from games.matches.seating import removed_from, seat_refusal, take_seat
from games.matches.selectors import lock_matches, require_seat, sound_table
from games.matches.table import Table
from players.availability.locks import acting
from players.models import Player
from players.notifications.models import NotificationType


def rematch(match_id: str, player: Player, entropy: str = "") -> Table:
    seated = list(Player.objects.filter(seats__match=match_id))
    # A stranger is refused, so locks nobody else.
    company = [*seated, *Player.objects.filter(named_matches=match_id)] if player in seated else []
    with acting(player, *company), changing(match_id) as old:
        seat = require_seat(old, player)
        if old.match.tournament_id:
            raise Errors.no_rematch()
        if old.match.is_live:
            raise Errors.match_not_over()
        if seat.away == Away.REMOVED:
            raise Errors.cannot_return("rematch")
        later = _lock_later(old.match)
        for match_id in _to_join(old.match, later or [], player):
            with changing(match_id) as new:
                if new.match.is_live:
                    take_seat(new, player, entropy)
                    return new
        removed = _removed(old)
        if refusal := seat_refusal(player, [], removed):
            raise refusal
        if old.match.rematch_id:  # Each offer is in the old match's log.
            count_table_change(old, player)
        name, named_by = carried_name(old.match, player)
        latest = _latest(old, later)
        opening = Opening(
            rules=old.rules,
            seats=_same_seats(old, player, entropy, removed),
            removed=removed,
            invitation=NotificationType.REMATCH_OFFERED,
            preset=old.match.preset,
            visibility=old.match.visibility,
            turn_seconds=old.match.turn_seconds,
            hints=old.match.hints,
            play_forced=old.match.play_forced,
            finish_early=old.match.finish_early,
            name=name,
            named_by=named_by,
            previous=latest.match if latest else None,
            earlier=series.tally_after(latest) if latest else None,
        )
        new = open_for_locked_players(player, opening, _just_played(old))
        old.match.rematch = new.match
        old.log(Actor.PLAYER, RematchOffered(seat.number, new.match.pk))
    return new


def _lock_later(match: Match) -> list[Match] | None:
    """The later matches of its chain, as they are once locked. None if there are too many."""
    if not (later := chain.later_matches(match)):
        return later
    rows = Match.objects.filter(pk__in=[each.pk for each in later])
    lock_matches(rows)
    return list(rows)


def _to_join(match: Match, later: list[Match], player: Player) -> list[str]:
    """Its own rematch, and then any later one that is live and has a seat for the player."""
    seats = player.seats.filter(match__in=[each for each in later if each.is_live])
    own = [match.rematch_id] if match.rematch_id else []
    return [*own, *seats.values_list("match", flat=True)]


def _latest(old: Table, later: list[Match] | None) -> Table | None:
    """Where the series has got to. From a match too far back to tell, a new series starts."""
    if later is None:
        return None
    latest = chain.latest_over([old.match, *later])
    return old if latest == old.match else sound_table(latest.pk)


def _removed(old: Table) -> set[str]:
    """A removal from the table, or from its last rematch, holds for the next."""
    held: list[Seat | FormerSeat] = [*old.seats, *old.match.former_seats.all()]
    in_play = {seat.player_id for seat in held if seat.player_id and seat.away == Away.REMOVED}
    return in_play | removed_from(old.match.pk, old.match.rematch_id or "")


def _just_played(old: Table) -> list[Player]:
    """Whose invitation is spared the limit for strangers, as they have just played with the host.

    It holds only for the first offer after a deal, as any other could be used to pester them.
    """
    if old.match.rematch_id or not old.match.hand_start_seq:
        return []
    return [seat.player for seat in old.seats if seat.player]


def _same_seats(old: Table, asker: Player, entropy: str, removed: set[str]) -> list[Seat]:
    """A bot takes the place of anyone who is gone or removed, or whom a block now keeps away."""
    own = Seat(kind=SeatKind.PLAYER, player=asker, entropy=entropy)
    seats: list[Seat] = []
    for seat in old.seats:
        person = seat.player
        if person == asker:
            seats.append(own)
        elif seat.kind == SeatKind.OPEN:
            seats.append(Seat(kind=SeatKind.OPEN))
        elif person is None or why_unable(person, [own, *seats], removed):
            seats.append(Seat(kind=SeatKind.BOT, bot=seat.bot or DEFAULT_LEVEL))
        elif why_unwilling(person, asker, old.match.preset, old.match.turn_seconds):
            seats.append(Seat(kind=SeatKind.OPEN))  # They can still ask for it themselves.
        else:
            seats.append(Seat(kind=SeatKind.INVITED, player=person))
    return seats
