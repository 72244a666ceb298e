"""What a moderator can do to a tournament."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext

from django.db import transaction
from django.db.models import Q, QuerySet

from config.core.errors import Errors
from games.matches.changes import changing
from games.matches.models import Damage, Match
from games.matches.selectors import lock_matches, sound_table
from games.matches.table import Table
from games.moderation import conflicts
from games.moderation.audit import ActionContext
from games.moderation.conflicts import Case
from games.moderation.models import Action
from games.moderation.roles import ACT_ON_MATCHES, require_right
from games.ratings.services import discount_tournament
from games.tournaments import entering, lifecycle
from games.tournaments.changes import changing_tournament, record
from games.tournaments.models import ANNULLABLE, EntrantStatus, NewsType, Pairing, Tournament
from games.tournaments.progress import advance_after_commit
from games.tournaments.results import BY_MODERATOR, log_annulment, void_table
from games.tournaments.seasons import every_season
from games.tournaments.selectors import entry_of
from players.availability.locks import lock_players
from players.models import Player
from players.notifications.inbox import Notice, notify
from players.notifications.models import NotificationType

# An action whose test fails is refused with its own sentence in `Errors.action_does_not_fit`.
_PRECONDITIONS: dict[Action, Callable[[Tournament], object]] = {
    Action.CANCEL_TOURNAMENT: lambda row: row.is_live,
    Action.RENAME_TOURNAMENT: lambda row: not row.day,
    Action.DISQUALIFY: lambda row: row.entrant_count,
    Action.ANNUL_TABLE: lambda row: tables_to_annul(row).exists(),
}


def require_possible(moderator: Player, tournament: Tournament, action: Action) -> None:
    require_right(moderator, ACT_ON_MATCHES)
    conflicts.require_outsider(moderator, Case(tournament=tournament))
    if not _PRECONDITIONS[action](tournament):
        raise Errors.action_does_not_fit(action)


def cancel(context: ActionContext, tournament_id: str) -> None:
    with _acting(context, tournament_id, Action.CANCEL_TOURNAMENT) as tournament:
        context.record(Action.CANCEL_TOURNAMENT, tournament=tournament)
        tournament.cancelled_by_moderator = True
        lifecycle.cancel(tournament)
        _tell(context, tournament.organiser, tournament, Action.CANCEL_TOURNAMENT)


def rename(context: ActionContext, tournament_id: str, name: str) -> None:
    """The other seasons that carry the same name change with it."""
    with transaction.atomic():
        others = lock_with_namesakes(tournament_id)
        with _acting(context, tournament_id, Action.RENAME_TOURNAMENT) as tournament:
            details: dict[str, object] = {"old_name": tournament.name, "new_name": name}
            if others:
                details["other_seasons"] = sorted(others.values())
            context.record(Action.RENAME_TOURNAMENT, tournament=tournament, details=details)
            _set_name(tournament, name)
        for other_id in others:
            with changing_tournament(other_id) as other:
                _set_name(other, name)
        _tell(context, tournament.organiser, tournament, Action.RENAME_TOURNAMENT)


def lock_with_namesakes(tournament_id: str) -> dict[str, int]:
    """Returns the number of each other season that has its name, by id.

    The organiser is locked first, so that no new season copies the name meanwhile.
    """
    found = Tournament.objects.filter(pk=tournament_id)
    lock_players(found.exclude(organiser=None).values_list("organiser", flat=True))
    tournament = found.get()
    namesakes = every_season(tournament).filter(Q(name=tournament.name) | Q(pk=tournament_id))
    locked = namesakes.select_for_update(no_key=True).order_by("pk").values_list("pk", "season")
    return {pk: season for pk, season in locked if pk != tournament_id}


def _set_name(tournament: Tournament, name: str) -> None:
    tournament.name = name
    record(tournament, NewsType.RENAMED)


def disqualify(context: ActionContext, tournament_id: str, player_id: str) -> None:
    """It works after the close too, since cheating is often found late."""
    with _acting(context, tournament_id, Action.DISQUALIFY) as tournament:
        entrant = entry_of(tournament, player_id)
        if entrant is None or entrant.status == EntrantStatus.DISQUALIFIED:
            raise Errors.action_does_not_fit("not_entered")
        context.record(Action.DISQUALIFY, tournament=tournament, player=entrant.player)
        discount_tournament(entrant.player, tournament.pk)
        entering.bar(tournament, entrant, EntrantStatus.DISQUALIFIED)
        _tell(context, entrant.player, tournament, Action.DISQUALIFY)


def tables_to_annul(tournament: Tournament) -> QuerySet[Pairing]:
    return tournament.pairings.filter(status__in=ANNULLABLE)


def annul_table(context: ActionContext, tournament_id: str, pairing_id: int) -> None:
    """Any Swiss table. A damaged match cannot be changed, so it follows once it is repaired."""
    found = Pairing.objects.filter(tournament=tournament_id, pk=pairing_id, match__isnull=False)
    if (match_id := found.values_list("match", flat=True).first()) is None:
        raise Errors.action_does_not_fit("table_not_counting")
    with (
        _changing_if_sound(match_id) as table,
        _acting(context, tournament_id, Action.ANNUL_TABLE) as tournament,
    ):
        if (pairing := tables_to_annul(tournament).filter(pk=pairing_id).first()) is None:
            raise Errors.action_does_not_fit("table_not_counting")
        where = {"round": pairing.round, "table": pairing.number}
        context.record(
            Action.ANNUL_TABLE, tournament=tournament, match=pairing.match, details=where
        )
        if table is None:
            notify(void_table(tournament, pairing, BY_MODERATOR))
        else:
            log_annulment(table)


@contextmanager
def _changing_if_sound(match_id: str) -> Iterator[Table | None]:
    """A damaged match is locked too, so that its repair sees what was done meanwhile."""
    with transaction.atomic():
        lock_matches(Match.objects.filter(pk=match_id))
        is_damaged = sound_table(match_id) is None or Damage.objects.filter(pk=match_id).exists()
        with nullcontext() if is_damaged else changing(match_id) as table:
            yield table


def _tell(
    context: ActionContext, player: Player | None, tournament: Tournament, action: Action
) -> None:
    if player and not player.deleted_at:
        details = {"action": action.value, "reason": context.reason, "tournament": tournament.pk}
        notify([Notice(player.pk, NotificationType.MODERATION, details=details)])


@contextmanager
def _acting(context: ActionContext, tournament_id: str, action: Action) -> Iterator[Tournament]:
    with changing_tournament(tournament_id) as tournament:
        require_possible(context.moderator, tournament, action)
        yield tournament
        advance_after_commit(tournament_id)
