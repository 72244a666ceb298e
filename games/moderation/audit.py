"""Writing and reading the audit log."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from config.core.errors import Errors, InvalidRequest
from games.moderation import conflicts, roles
from games.moderation.conflicts import Case
from games.moderation.models import Action, AuditEntry
from games.moderation.reports.models import Report
from players.models import Player

_LIFTED_BY = {Action.MUTE: Action.UNMUTE, Action.SUSPEND: Action.UNSUSPEND}
_SUBJECTS = ("player", "match", "tournament", "lifts")


@dataclass(frozen=True)
class ActionContext:
    """Who acts, and why. Every action takes one, so none can go without a reason.

    A player reads the `reason` for a sanction or its lifting. Only moderators read the `note`.
    The `submission` is the same when one form arrives twice, as it does after a double click.
    With `anyway`, the moderator acts despite a tie, provided that no other moderator is free to.
    """

    moderator: Player
    reason: str
    note: str = ""
    report: Report | None = None
    submission: str = ""
    anyway: bool = False

    def __post_init__(self) -> None:
        if not self.reason.strip():
            raise InvalidRequest({"reason": "Give a reason."})

    def record(self, action: Action, **fields: Any) -> AuditEntry:
        """Write the action's audit entry. Call it in the transaction that locked the subject.

        It raises on a repeated form or a conflict of interest, which rolls the action back.
        """
        subjects = {name: fields[name] for name in _SUBJECTS if name in fields}
        if written_for(self.submission).filter(action=action, report=self.report, **subjects):
            raise Errors.already_done()
        case = case_of(action, report=self.report, **subjects)
        if conflicts.require_impartial(self.moderator, case, anyway=self.anyway):
            fields["details"] = fields.get("details", {}) | {"despite_conflict": True}
        return AuditEntry.objects.create(
            moderator=self.moderator,
            action=action,
            reason=self.reason,
            note=self.note,
            report=self.report,
            submission=self.submission,
            **fields,
        )


def written_for(submission: str) -> QuerySet[AuditEntry]:
    """The entries that one sending of a form has written."""
    found = AuditEntry.objects.filter(submission=submission)
    return found if submission else found.none()


def entries_for(moderator: Player) -> QuerySet[AuditEntry]:
    """The entries that the moderator may read, newest first. Each says whether it was `lifted`."""
    entries = conflicts.readable_entries(moderator)
    shown = entries.select_related("moderator", "player", "tournament", "lifted_by")
    return shown.annotate(lifted=lifted())


def case_of(
    action: Action, player: Player | None = None, lifts: AuditEntry | None = None, **subjects: Any
) -> Case:
    """Who and what the action would affect, for the check of conflicts of interest."""
    if action in roles.CHOOSING_MODERATORS:
        return Case()  # A superuser can always appoint a moderator who has no conflict.
    if player is None:
        return Case(**subjects)
    return Case(
        player,
        undoes=tuple(_undone_by(action, player)) or ((lifts,) if lifts else ()),
        needs_superuser=roles.needs_superuser(action, player),
        **subjects,
    )


def _undone_by(action: Action, player: Player) -> Iterable[AuditEntry]:
    if action == Action.RESTORE_NAME:
        return unlifted(player, Action.RESET_NAME)[:1]
    for sanction, lifting in _LIFTED_BY.items():
        if action == lifting:
            return unlifted(player, sanction).filter(until__gt=timezone.now()).exclude(lifted())
    return ()


def lifted() -> Q:
    """Filters lifted sanctions. One lifting ends every mute, or suspension, then in force."""
    later = AuditEntry.objects.filter(
        player=OuterRef("player"), pk__gt=OuterRef("pk"), at__lt=OuterRef("until")
    )
    condition = Q(lifted_by__isnull=False)
    for sanction, lifting in _LIFTED_BY.items():
        condition |= Q(Exists(later.filter(action=lifting)), action=sanction)
    return condition


def unlifted(player: Player, action: Action) -> QuerySet[AuditEntry]:
    return player.audit_entries.filter(action=action, lifted_by=None)


def reset_in_force(player: Player) -> AuditEntry | None:
    """The reset that gave the player their present name, if one did."""
    reset = unlifted(player, Action.RESET_NAME).first()
    return reset if reset and reset.details["new_name"] == player.display_name else None
