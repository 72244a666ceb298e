"""Keeping what entrants were told of their places true, when standings change after the close."""

from games.tournaments.changes import changing_tournament
from games.tournaments.models import STRUCK_OUT, Entrant, EntrantStatus, Tournament
from games.tournaments.notices import notice_for, place_details
from players.notifications.inbox import lock_inboxes, notify
from players.notifications.models import PLACE_TYPES, Notification, NotificationType

_ENTRANTS_A_STEP = 100


def correct_some(seen: Tournament, after: int) -> None:
    """Correct the next few entrants' places and old notices, and tell those who have moved."""
    following = seen.entrants.filter(pk__gt=after).select_related("player").order_by("pk")
    entrants = list(following[:_ENTRANTS_A_STEP])
    places = {entrant: place_details(seen, entrant) for entrant in entrants}
    with changing_tournament(seen.pk) as tournament:
        if (tournament.seq, tournament.placed_up_to) != (seen.seq, after):
            return
        tournament.placed_up_to = entrants[-1].pk if len(entrants) == _ENTRANTS_A_STEP else None
        lock_inboxes(entrant.player_id for entrant in entrants)
        _correct_notices(tournament, places)
        moved = [entrant for entrant in entrants if entrant.place != places[entrant].get("rank")]
        kind = NotificationType.PLACE_CHANGED
        notices = [
            notice_for(each.player_id, kind, tournament, previous_rank=each.place, **places[each])
            for each in moved
            if _should_hear(each)
        ]
        for entrant in moved:
            entrant.place = places[entrant].get("rank")
        Entrant.objects.bulk_update(moved, ["place"])
        notify(notices)


def _should_hear(entrant: Entrant) -> bool:
    """Whoever is struck out has been told that already."""
    had_a_place = entrant.place is not None
    return had_a_place and entrant.status not in STRUCK_OUT and not entrant.player.deleted_at


def _correct_notices(tournament: Tournament, places: dict[Entrant, dict[str, int]]) -> None:
    # After a merge a player has two entries, and only one stands.
    by_player = {
        entrant.player_id: place
        for entrant, place in places.items()
        if entrant.status != EntrantStatus.MERGED
    }
    told = Notification.objects.filter(
        player__in=by_player, type__in=PLACE_TYPES, details__tournament=tournament.pk
    )
    wrong = []
    for item in told:
        rest = {key: value for key, value in item.details.items() if key not in ("rank", "out_of")}
        if item.details != (right := rest | by_player[item.player_id]):
            item.details = right
            wrong.append(item)
    Notification.objects.bulk_update(wrong, ["details"])
