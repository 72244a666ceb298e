"""What moderation does when a tie ends, a guest is merged, or a push is about to be sent."""

from games.moderation.models import Action, AuditEntry, FormerTie, MergedGuest
from players.models import Player
from players.notifications.models import Notification, NotificationType

_SANCTIONS = (Action.WARN, Action.MUTE, Action.SUSPEND)


def note_parting(player: Player, other: Player) -> None:
    if player.is_staff:
        FormerTie.objects.create(moderator=player, player=other)


def note_withdrawal(player: Player, tournament_id: str) -> None:
    if player.is_staff:
        FormerTie.objects.create(moderator=player, tournament_id=tournament_id)


def merge_former_ties(guest: Player, account: Player) -> None:
    FormerTie.objects.filter(player=guest).update(player=account)


def carry_sanctions_over(guest: Player, account: Player) -> None:
    """No entry is ever edited, so each one that stands is repeated in the account's history."""
    if guest.audit_entries.exists():
        MergedGuest.objects.create(guest=guest, account=account)
    standing = guest.audit_entries.filter(action__in=_SANCTIONS, lifted_by=None).order_by("pk")
    AuditEntry.objects.bulk_create(
        AuditEntry(
            player=account,
            at=entry.at,
            moderator_id=entry.moderator_id,
            action=entry.action,
            reason=entry.reason,
            until=entry.until,
            report_id=entry.report_id,
            note=f"Carried over from the merged guest {guest.pk}.",
        )
        for entry in standing
    )


def is_relevant(item: Notification) -> bool:
    """A mute or a suspension is not, once it has been lifted or has run out."""
    if item.type != NotificationType.MODERATION:
        return True
    in_force = {"muted": item.player.is_muted, "suspended": item.player.is_suspended}
    return in_force.get(item.details["action"], True)
