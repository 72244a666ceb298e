"""Finding tournaments and entrants, and who may see them."""

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.expressions import Combinable
from django.utils.crypto import constant_time_compare

from config.core.errors import Errors
from games.matches.invite_codes import read_code
from games.matches.models import Match, Visibility
from games.tournaments.models import (
    STRUCK_OUT,
    Entrant,
    EntrantStatus,
    Pairing,
    PairingStatus,
    Tournament,
)
from players.blocks.selectors import kept_apart
from players.models import Player


def load_tournament(tournament_id: str) -> Tournament:
    tournament = Tournament.objects.filter(pk=tournament_id).first()
    if tournament is None:
        raise Errors.not_found("tournament")
    return tournament


def tournament_for(player: Player, tournament_id: str, invite_code: str = "") -> Tournament:
    tournament = load_tournament(tournament_id)
    require_visible(tournament, player, invite_code)
    return tournament


def require_visible(tournament: Tournament, player: Player, invite_code: str = "") -> None:
    has_code = constant_time_compare(read_code(invite_code), tournament.invite_code)
    if not (has_code or is_visible(tournament, player)):
        raise Errors.not_found("tournament")


def is_visible(tournament: Tournament, player: Player) -> bool:
    """Whether the player may see it with no invite code."""
    if tournament.visibility == Visibility.PUBLIC or tournament.organiser_id == player.pk:
        return True
    return entry_of(tournament, player.pk) is not None


def visible_to(player: Player) -> QuerySet[Tournament]:
    """Those for which `is_visible` holds."""
    return Tournament.objects.filter(Q(visibility=Visibility.PUBLIC) | _is_own(player))


def billing_columns() -> dict[str, Combinable]:
    tournament = Tournament.objects.filter(pk=OuterRef("match__tournament_id"))
    return {
        "name": Subquery(tournament.values("name")),
        "round": F("match__pairing__round"),
        "organiser_id": Subquery(tournament.values("organiser")),
    }


def require_round(tournament: Tournament, number: int) -> None:
    if tournament.rounds is None:
        raise Errors.not_found("duplicate_round", round=number)
    if not 1 <= number <= tournament.rounds:
        raise Errors.not_found("round_number", round=number, last=tournament.rounds)


def entries_of(player_id: str) -> QuerySet[Entrant]:
    return Entrant.objects.filter(player=player_id).exclude(status=EntrantStatus.MERGED)


def entry_of(tournament: Tournament, player_id: str) -> Entrant | None:
    return entries_of(player_id).filter(tournament=tournament).first()


def require_entered(tournament: Tournament, player: Player) -> Entrant:
    entrant = entry_of(tournament, player.pk)
    if entrant is None or entrant.status != EntrantStatus.ENTERED:
        raise Errors.nothing_to_play("not_entered")
    return entrant


def is_ranked(tournament: Tournament, entrant: Entrant) -> bool:
    """`Entrant.ranked` is set only in a duplicate. A Swiss ranks everyone."""
    return entrant.ranked or not tournament.is_duplicate


def counted_entrants(tournament: Tournament) -> QuerySet[Entrant]:
    """The entrants whose results count, whether or not they still play."""
    return Entrant.objects.filter(tournament=tournament).exclude(status__in=STRUCK_OUT)


def sitting_out(tournament: Tournament, number: int) -> list[Entrant]:
    skipping = counted_entrants(tournament).exclude(sits_out=[]).select_related("player")
    return [entrant for entrant in skipping.order_by("pk") if number in entrant.sits_out]


def tournaments_for(player: Player, *, own_only: bool) -> QuerySet[Tournament]:
    own = _is_own(player)
    if own_only:
        return Tournament.objects.filter(own)
    offered = Q(visibility=Visibility.PUBLIC) & ~kept_apart(player.pk, "organiser")
    return Tournament.objects.filter(own | offered)


def _is_own(player: Player) -> Q:
    return Q(Exists(entries_of(player.pk).filter(tournament=OuterRef("pk")))) | Q(organiser=player)


def counts_in_tournament(match: Match) -> bool:
    if match.is_swiss_table:
        return Pairing.objects.filter(match=match, status=PairingStatus.COUNTED).exists()
    return Entrant.objects.filter(match=match, void=False).exists()


def latest_matches(tournament: Tournament, entrant_ids: list[int]) -> QuerySet[Match]:
    """These entrants' attempts, or their tables in the last round that was paired."""
    if tournament.is_duplicate:
        return Match.objects.filter(attempt__in=entrant_ids)
    tables = tournament.pairings.filter(round=tournament.round, placings__entrant__in=entrant_ids)
    return Match.objects.filter(pk__in=tables.values("match"))
