"""Joining a tournament, and the ways of being out of one."""

from django.db.models import QuerySet

from config.core.errors import Errors
from config.core.problems import Conflict, Forbidden
from games.matches.caps import count_change
from games.tournaments import limits
from games.tournaments.changes import changing_tournament, make_due, record, require_live
from games.tournaments.hooks import on_withdrawal
from games.tournaments.models import (
    BARRED,
    LIVE,
    NOT_GONE,
    STRUCK_OUT,
    Entrant,
    EntrantStatus,
    NewsType,
    Tournament,
    WhoMayEnter,
    WithdrawnFor,
)
from games.tournaments.notices import tell_of_removal, withdrawal_notice
from games.tournaments.selectors import entry_of, require_visible
from players.availability.locks import acting
from players.blocks.selectors import are_kept_apart
from players.models import Player
from players.notifications.inbox import Notice


def join(tournament_id: str, player: Player, invite_code: str = "") -> None:
    with acting(player), changing_tournament(tournament_id) as tournament:
        require_visible(tournament, player, invite_code)
        admit(tournament, player)


def has_a_place_for(tournament: Tournament, player: Player) -> bool:
    """Whether someone who has not entered could."""
    try:
        _require_something_left(tournament, None)
    except Conflict:
        return False
    return would_take(tournament, player)


def would_take(tournament: Tournament, player: Player) -> bool:
    """Whether a newcomer is welcome and has room, whatever the tournament's status."""
    try:
        _require_welcome(tournament, player)
        _require_room(tournament, player)
    except (Conflict, Forbidden):
        return False
    return True


def admit(tournament: Tournament, player: Player) -> Entrant:
    """Enter a player, or take back one who left. An entrant stays as they are."""
    entrant = entry_of(tournament, player.pk)
    if entrant and entrant.status == EntrantStatus.ENTERED:
        return entrant
    if entrant and entrant.status in BARRED:
        raise Errors.cannot_return_to_tournament(status=entrant.status)
    _require_place(tournament, player, entrant)
    limits.LIVE_ENTRIES.require_room(_live_entries(player))
    count_change(limits.ENTRY_CHANGES, tournament.pk, player)
    if entrant is None:
        entrant = Entrant(tournament=tournament, player=player)
        tournament.entrant_count += 1
    limits.ENTRIES.spend(player.pk)
    entrant.status, entrant.to_unseat, entrant.withdrawn_for = EntrantStatus.ENTERED, False, ""
    entrant.save()
    record(tournament, NewsType.ENTRANTS_CHANGED)
    return entrant


def leave(tournament_id: str, player: Player) -> None:
    with changing_tournament(tournament_id) as tournament:
        require_visible(tournament, player)
        entrant = entry_of(tournament, player.pk)
        if entrant and entrant.status in NOT_GONE:
            require_live(tournament)
            put_out(tournament, entrant, EntrantStatus.LEFT)


def bar(tournament: Tournament, entrant: Entrant, status: EntrantStatus) -> None:
    """Remove or disqualify an entrant. They are told once, as no later notice will reach them."""
    is_news = entrant.status not in BARRED and not entrant.player.deleted_at
    put_out(tournament, entrant, status)
    if is_news:
        tell_of_removal(tournament, entrant)


def withdraw(tournament: Tournament, entrant: Entrant, cause: WithdrawnFor) -> Notice:
    """Take out an entrant who did not ask, and can come back. The caller sends the notice."""
    entrant.withdrawn_for = cause.value
    entrant.save(update_fields=["withdrawn_for"])
    put_out(tournament, entrant, EntrantStatus.WITHDRAWN)
    return withdrawal_notice(tournament, entrant)


def put_out(tournament: Tournament, entrant: Entrant, status: EntrantStatus) -> None:
    """Take an entrant out of play. Their results still count, unless `status` is `STRUCK_OUT`.

    An entry that was never played is deleted, unless it keeps a barred player out or lets a
    withdrawn one back.
    """
    if entrant.status in STRUCK_OUT and status != EntrantStatus.DISQUALIFIED:
        return
    has_played = entrant.match_id is not None or entrant.placings.exists()
    is_kept = has_played or status in (*BARRED, EntrantStatus.WITHDRAWN)
    if entrant.status not in STRUCK_OUT and (status in STRUCK_OUT or not is_kept):
        tournament.entrant_count -= 1
    if is_kept:
        entrant.status, entrant.to_unseat = status, has_played
        if status != EntrantStatus.WITHDRAWN:
            entrant.sits_out = [number for number in entrant.sits_out if number <= tournament.round]
        entrant.save(update_fields=["status", "to_unseat", "sits_out"])
    else:
        on_withdrawal(entrant.player, tournament.pk)
        entrant.delete()
    record(tournament, NewsType.ENTRANTS_CHANGED)
    if has_played:
        make_due(tournament)


def is_at_the_cap_on_entries(player: Player) -> bool:
    return limits.LIVE_ENTRIES.is_reached(_live_entries(player))


def require_room_for_entries(guest: Player, account: Player) -> None:
    limits.LIVE_ENTRIES.require_room_to_merge(_live_entries(account), _live_entries(guest))


def _live_entries(player: Player) -> QuerySet[Entrant]:
    return player.entries.filter(status=EntrantStatus.ENTERED, tournament__status__in=LIVE)


def _require_place(tournament: Tournament, player: Player, entrant: Entrant | None) -> None:
    _require_something_left(tournament, entrant)
    _require_welcome(tournament, player)
    if entrant is None:
        _require_room(tournament, player)


def _require_something_left(tournament: Tournament, entrant: Entrant | None) -> None:
    require_live(tournament)
    if tournament.round == tournament.rounds:
        raise Errors.nothing_to_play("last_round")
    if entrant and entrant.match_id:
        raise Errors.nothing_to_play("attempted")


def _require_welcome(tournament: Tournament, player: Player) -> None:
    unwanted = WhoMayEnter.PEOPLE if player.automated else WhoMayEnter.PROGRAMS
    if tournament.admits == unwanted:
        raise Errors.not_eligible(admits=tournament.admits)
    if are_kept_apart(player.pk, tournament.organiser_id):
        raise Errors.blocked("tournament")


def _require_room(tournament: Tournament, player: Player) -> None:
    most = tournament.max_entrants
    if tournament.entrant_count >= most:
        raise Errors.tournament_full(limit=most)
    places_left = most - tournament.entrant_count
    if tournament.day and player.is_guest and places_left <= limits.DAILY_PLACES_KEPT_FOR_ACCOUNTS:
        raise Errors.tournament_full("for_guests")
