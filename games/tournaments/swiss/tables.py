"""The places that a Swiss gave at a table, which are not always those of its cards."""

from collections.abc import Collection

from django.db.models import Prefetch

from games.tournaments.models import STRUCK_OUT, Pairing, Placing, TournamentStatus
from games.tournaments.swiss.places import table_places


def given_places(match_ids: Collection[str]) -> dict[str, list[int | None]]:
    """`places_at` for each of these matches that is a Swiss table."""
    placings = Prefetch("placings", Placing.objects.select_related("entrant"))
    pairings = Pairing.objects.filter(match__in=match_ids).select_related("tournament")
    return {
        str(pairing.match_id): places_at(pairing, [*pairing.placings.all()])
        for pairing in pairings.prefetch_related(placings)
    }


def places_at(pairing: Pairing, placings: Collection[Placing]) -> list[int | None]:
    """By seat. Nobody moves up when an entrant is struck out, as their points do not either."""
    tournament = pairing.tournament
    away = {placing.seat for placing in placings if placing.away}
    is_deserted = len(away) == len(placings)
    if pairing.totals is None or is_deserted or tournament.status == TournamentStatus.CANCELLED:
        return [None] * tournament.game.players
    places = table_places(pairing.totals, away)
    for placing in placings:
        if placing.entrant.status in STRUCK_OUT:
            places[placing.seat] = None
    return places
