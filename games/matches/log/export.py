"""A player's matches, for the export of their account."""

from collections.abc import Iterator
from itertools import islice
from typing import cast

from config.core.keysets import in_batches
from games.matches.api.presentation import match_json
from games.matches.log.answers import DamagedMatchJson, ExportedMatchJson, MatchesExport
from games.matches.log.hands import record_json
from games.matches.log.salvage import damaged_match_json
from games.matches.models import Match
from games.matches.selectors import (
    forget_prefetched,
    matches_ever_of,
    shown_unless_damaged,
    tournament_billings,
    tournament_places,
    with_seats,
)
from games.matches.table import Billing, Table
from players.models import Player

BATCH = 20


def export_matches(player: Player) -> MatchesExport:
    """Sections are read in order, and it is reading `matches` that finds the damaged ones."""
    damaged_ids: list[str] = []
    former_seats = dict(player.former_seats.values_list("match", "number"))
    places: dict[str, list[int | None]] = {}
    billings: dict[str, Billing] = {}

    def exported(table: Table) -> ExportedMatchJson:
        table.tournament_places = places.get(table.match.pk)
        table.billing = billings.get(table.match.pk)
        shown = cast(ExportedMatchJson, match_json(table, player))
        shown["record"] = record_json(table.match, table.state)
        if table.match.pk in former_seats and not table.seat_of(player):
            shown["former_seat"] = former_seats[table.match.pk]
        return shown

    def sound() -> Iterator[ExportedMatchJson]:
        played = with_seats(matches_ever_of(player)).prefetch_related("hands")
        matches = in_batches(played, "created_at", size=BATCH)
        while batch := list(islice(matches, BATCH)):
            places.update(tournament_places(batch))
            billings.update(tournament_billings(batch))
            for match in batch:
                if shown := shown_unless_damaged(match, exported):
                    yield shown
                else:
                    damaged_ids.append(match.pk)
                forget_prefetched(match, "hands")

    def damaged() -> Iterator[DamagedMatchJson]:
        for match_id in damaged_ids:
            yield damaged_match_json(with_seats(Match.objects.all()).get(pk=match_id), player)

    return {"matches": sound(), "damaged_matches": damaged()}
