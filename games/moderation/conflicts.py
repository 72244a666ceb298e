"""The one rule of conflict of interest. `docs/moderation.md` states it for moderators.

A moderator neither reads nor judges their *own case*, and does not act where they have a *tie* to
a player. Pages get their reports, entries, chat and signs through this module. No action commits
without its audit entry, and `ActionContext.record` calls `require_impartial`, so none can skip it.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone

from config.core.errors import Errors
from config.core.problems import Forbidden, Problem
from games.chat.models import Message
from games.matches.models import LIVE_STATUSES, FormerSeat, Match, Seat, SeatKind
from games.moderation import roles
from games.moderation.models import AuditEntry
from games.moderation.reports.models import Report
from games.ratings import signs
from games.tournaments.models import LIVE, Entrant, Pairing, Tournament
from players.friends.models import FriendState
from players.models import Player

TIE_LASTS = timedelta(days=30)

_Ids = QuerySet[Any, Any]


@dataclass(frozen=True)
class Case:
    """Who and what an action affects. `undoes` holds the sanctions that it would lift."""

    player: Player | None = None
    match: Match | None = None
    tournament: Tournament | None = None
    report: Report | None = None
    undoes: tuple[AuditEntry, ...] = ()
    needs_superuser: bool = False


class Tied(Forbidden):
    """Every tie gets the same words, so that none of them says who reported whom."""

    def __init__(self, *, can_override: bool) -> None:
        super().__init__(Errors.conflict_of_interest, "nobody_is_free" if can_override else "")
        self.can_override = can_override


def readable_reports(moderator: Player) -> QuerySet[Report]:
    return Report.objects.exclude(pk__in=_own_reports(moderator))


def readable_entries(moderator: Player) -> QuerySet[AuditEntry]:
    """A sanction belongs to the case of its report, and a lifting to that of its sanction."""
    reports = _own_reports(moderator)
    own = _ids_of_any(
        AuditEntry.objects.all(),
        Q(player=moderator),
        Q(player__in=moderator.merged_guests.values("guest")),
        Q(match__in=_own_matches(moderator)),
        Q(tournament__in=_own_tournaments(moderator)),
        Q(report__in=reports),
        Q(lifts__report__in=reports),
    )
    return AuditEntry.objects.exclude(pk__in=own)


def readable_messages(moderator: Player, author: Player) -> QuerySet[Message]:
    """Leave out the moderator's own matches, as the panel shows what a removal or block hides."""
    own = author.messages.filter(match__in=_own_matches(moderator))
    return author.messages.exclude(pk__in=own.values("pk"))


def readable_signs(moderator: Player, player: Player | None = None) -> dict[str, Any]:
    return {
        "absences": signs.absentees(player=player, without=moderator),
        "easy_winners": signs.easy_winners(player=player, without=moderator),
        "pairs": signs.worst_pairs(player=player, without=moderator),
    }


def decidable_reports(moderator: Player) -> QuerySet[Report]:
    """The open reports that `require_no_known_conflict` lets through, oldest first."""
    waiting = Report.objects.filter(resolved_at=None)
    tied = _known_ties(moderator, timezone.now() - TIE_LASTS)
    conflicted = _ids_of_any(
        waiting,
        Q(player__in=tied),
        Q(reporter__in=tied),
        Q(tournament__organiser__in=tied),
        Q(match__seats__player__in=tied, match__seats__kind=SeatKind.PLAYER),
        Q(match__former_seats__player__in=tied),
    )
    return (waiting & readable_reports(moderator)).exclude(pk__in=conflicted).order_by("created_at")


def is_own_match(moderator: Player, match: Match) -> bool:
    return Match.objects.filter(pk=match.pk, pk__in=_own_matches(moderator)).exists()


def require_outsider(moderator: Player, case: Case) -> None:
    """Refuse a moderator's own case. Nothing overrides this."""
    if refusal := _own_case(moderator, case):
        raise refusal


def require_no_known_conflict(moderator: Player, case: Case) -> None:
    """The check for pages. It ignores secret ties, so that browsing reveals no reporter."""
    require_outsider(moderator, case)
    if _parties(case).filter(pk__in=_known_ties(moderator, _since(case))).exists():
        raise Tied(can_override=not _someone_is_free(moderator, case))


def require_impartial(moderator: Player, case: Case, *, anyway: bool = False) -> bool:
    """The check for actions. Returns whether this one goes ahead despite a tie."""
    require_outsider(moderator, case)
    if not _is_tied(moderator, case):
        return False
    can_override = not _someone_is_free(moderator, case)
    if not (can_override and anyway):
        raise Tied(can_override=can_override)
    return True


def _own_case(moderator: Player, case: Case) -> Problem | None:
    if case.player == moderator:
        return Errors.own_account()
    if case.match and is_own_match(moderator, case.match):
        return Errors.own_match()
    if case.tournament and case.tournament.pk in _own_tournaments(moderator):
        return Errors.own_tournament()
    if case.report and not readable_reports(moderator).filter(pk=case.report.pk).exists():
        return Errors.own_report()
    undone = [entry.pk for entry in case.undoes]
    if undone and readable_entries(moderator).filter(pk__in=undone).count() < len(undone):
        return Errors.own_case()
    return None


def _own_reports(moderator: Player) -> _Ids:
    return _ids_of_any(
        Report.objects.all(),
        Q(player=moderator),
        Q(reporter=moderator),
        Q(match__in=_own_matches(moderator)),
        Q(tournament__in=_own_tournaments(moderator)),
    )


def _own_matches(moderator: Player) -> _Ids:
    tournaments = _own_tournaments(moderator)
    return _union(
        # Invitations do not count, so that inviting every moderator cannot keep them all out.
        moderator.seats.filter(kind=SeatKind.PLAYER).values("match"),
        moderator.former_seats.values("match"),
        # Leaving a waiting table frees the seat, but what was said there stays, as does its name.
        moderator.messages.values("match"),
        moderator.named_matches.values("pk"),
        # These two reach a tournament's matches by an index, which `Match.tournament_id` lacks.
        Entrant.objects.filter(tournament__in=tournaments).values("match"),
        Pairing.objects.filter(tournament__in=tournaments).values("match"),
    )


def _own_tournaments(moderator: Player) -> _Ids:
    organised = moderator.organised.values_list("pk", flat=True)
    return _union(organised, moderator.entries.values("tournament"))


def _is_tied(moderator: Player, case: Case) -> bool:
    since = _since(case)
    tied = Q(pk__in=_known_ties(moderator, since)) | Q(pk__in=_secret_ties(moderator, since))
    return _parties(case).filter(tied).exists()


def _parties(case: Case) -> QuerySet[Player]:
    ids: list[str | None] = [case.player.pk] if case.player else []
    match_id, tournament = case.match.pk if case.match else None, case.tournament
    if report := case.report:
        ids += [report.player_id, report.reporter_id]
        match_id, tournament = match_id or report.match_id, tournament or report.tournament
    if tournament:
        ids.append(tournament.organiser_id)
    if match_id:
        seats = Seat.objects.filter(match=match_id, kind=SeatKind.PLAYER)
        ids += seats.values_list("player", flat=True)
        ids += FormerSeat.objects.filter(match=match_id).values_list("player", flat=True)
    return Player.objects.filter(pk__in=ids)


def _since(case: Case) -> datetime:
    """How far back ties count. A lifting counts from its sanction, which may have stopped play."""
    return min((entry.at for entry in case.undoes), default=timezone.now()) - TIE_LASTS


def _known_ties(moderator: Player, since: datetime) -> _Ids:
    """The players to whom the moderator is tied by something that they know of already."""
    played = Q(match__ended_at__gte=since, match__hand_start_seq__gt=0)
    recent = Q(match__status__in=LIVE_STATUSES) | played
    matches = _union(
        moderator.seats.filter(recent, kind=SeatKind.PLAYER).values("match"),
        moderator.former_seats.filter(recent).values("match"),
    )
    former = moderator.former_ties.filter(ended_at__gte=since)
    # Everybody plays the daily deal, so its entrants are rivals only until it closes.
    tournaments = Tournament.objects.filter(
        Q(status__in=LIVE) | Q(day=None, ended_at__gte=since),
        pk__in=_union(_own_tournaments(moderator), former.values("tournament")),
    )
    return _union(
        Seat.objects.filter(match__in=matches, kind=SeatKind.PLAYER, player__isnull=False).values(
            "player"
        ),
        FormerSeat.objects.filter(match__in=matches).values("player"),
        Entrant.objects.filter(tournament__in=tournaments).values("player"),
        tournaments.exclude(organiser=None).values("organiser"),
        moderator.friendships.filter(state=FriendState.FRIEND).values("other"),
        # Being blocked is no tie, so that blocking every moderator cannot keep them all out.
        moderator.blocks.values("blocked"),
        former.exclude(player=None).values("player"),
        moderator.reports_made.filter(_in_dispute(since)).values("player"),
    )


def _secret_ties(moderator: Player, since: datetime) -> _Ids:
    """The players who reported the moderator, or whom a sign pairs with them."""
    pairs = signs.sparing_pairs()
    return _union(
        moderator.reports_against.filter(_in_dispute(since)).values("reporter"),
        pairs.filter(first=moderator).values("second"),
        pairs.filter(second=moderator).values("first"),
    )


def _in_dispute(since: datetime) -> Q:
    return Q(resolved_at=None) | Q(resolved_at__gte=since)


def _someone_is_free(moderator: Player, case: Case) -> bool:
    """Whether another moderator could act.

    If none can, a tie may be overridden, so that reporting every moderator protects nobody.
    """
    others = roles.moderators().exclude(pk=moderator.pk)
    if case.needs_superuser:
        others = others.filter(is_superuser=True)
    return any(not (_is_tied(other, case) or _own_case(other, case)) for other in others)


def _ids_of_any(rows: _Ids, *conditions: Q) -> _Ids:
    return _union(*(rows.filter(condition).values("pk") for condition in conditions))


def _union(first: _Ids, *others: _Ids) -> _Ids:
    """Unlike an OR, a union lets each part use its own index."""
    return first.order_by().union(*(other.order_by() for other in others), all=True)
