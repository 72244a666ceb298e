"""A Swiss's rounds and tables. No match is read, so a damaged one is shown like the rest."""

from dataclasses import dataclass
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Prefetch

from games.matches.models import Damage
from games.tournaments.models import ANNULLABLE, Pairing, PairingStatus, Placing, Tournament
from games.tournaments.selectors import sitting_out
from games.tournaments.swiss.tables import places_at

_STATES: dict[str, tuple[str, str]] = {  # The words and tone of a badge.
    PairingStatus.WAITING: ("Opening", "info"),
    PairingStatus.PLAYING: ("In play", "good"),
    PairingStatus.COUNTED: ("Counted", "plain"),
    PairingStatus.VOID: ("Annulled", "bad"),
    PairingStatus.UNFINISHED: ("Unfinished", "warn"),
}


@dataclass(frozen=True)
class TableLine:
    pairing: Pairing
    people: list[tuple[Placing, int | None]]  # Each with the place that they were given.
    bots: int
    state: str
    tone: str
    is_damaged: bool
    can_be_annulled: bool


def round_summary(tournament: Tournament, asked: str | None) -> dict[str, Any] | None:
    """One round, as all of them could be thousands of tables. The default is the latest."""
    if not tournament.round:
        return None
    numbers = range(1, tournament.round + 1)
    number = Paginator(numbers, 1).get_page(asked or tournament.round).number
    return {
        "number": number,
        "numbers": numbers,
        "tables": table_lines(tournament, round=number),
        "sitting_out": [entrant.player for entrant in sitting_out(tournament, number)],
    }


def table_lines(tournament: Tournament, **which: Any) -> list[TableLine]:
    pairings = tournament.pairings.filter(**which).order_by("number")
    damaged = set(
        Damage.objects.filter(pk__in=pairings.values("match")).values_list("pk", flat=True)
    )
    people = Prefetch(
        "placings", Placing.objects.select_related("entrant__player").order_by("seat")
    )

    def line(pairing: Pairing) -> TableLine:
        placings = list(pairing.placings.all())
        places = places_at(pairing, placings)
        state, tone = _STATES[pairing.status]
        if pairing.status == PairingStatus.COUNTED and all(each.away for each in placings):
            state, tone = "Deserted", "warn"
        return TableLine(
            pairing=pairing,
            people=[(placing, places[placing.seat]) for placing in placings],
            bots=len(places) - len(placings),
            state=state,
            tone=tone,
            is_damaged=pairing.match_id in damaged,
            can_be_annulled=pairing.status in ANNULLABLE,
        )

    return [line(pairing) for pairing in pairings.prefetch_related(people)]
