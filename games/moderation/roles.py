"""The Moderator group, and what each of its rights allows."""

from typing import Any

from django.apps import AppConfig, apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.db.models import Q, QuerySet
from django.db.models.signals import post_migrate
from django.dispatch import receiver

from config.core.errors import Errors
from games.moderation.models import Action
from players.models import Player

GROUP = "Moderator"

ACT_ON_MATCHES = "moderation.act_on_matches"
ACT_ON_PLAYERS = "moderation.act_on_players"
DECIDE_REPORTS = "moderation.decide_reports"
RIGHTS = (
    "games.view_match",
    "players.view_player",
    "players.view_app",
    "tournaments.view_tournament",
    "reports.view_report",
    "moderation.view_auditentry",
    ACT_ON_MATCHES,
    ACT_ON_PLAYERS,
    DECIDE_REPORTS,
)
CHOOSING_MODERATORS = (Action.APPOINT, Action.STAND_DOWN)
_SUPERUSER_ONLY_AGAINST_STAFF = (
    Action.MUTE,
    Action.UNMUTE,
    Action.RESET_NAME,
    Action.RESTORE_NAME,
    Action.SUSPEND,
    Action.UNSUSPEND,
    Action.REVOKE_TOKENS,
)


def moderators() -> QuerySet[Player]:
    in_group = Player.objects.filter(groups__name=GROUP).values("pk")
    return Player.objects.filter(Q(is_superuser=True) | Q(pk__in=in_group), is_staff=True)


def needs_superuser(action: Action, player: Player) -> bool:
    return player.is_staff and action in _SUPERUSER_ONLY_AGAINST_STAFF


def require_right(moderator: Player, right: str) -> None:
    if not (moderator.is_staff and moderator.has_perm(right)):
        raise Errors.not_allowed()


def grant_role(player: Player) -> None:
    player.is_staff = True
    player.save(update_fields=["is_staff"])
    player.groups.add(Group.objects.get(name=GROUP))


def revoke_role(player: Player) -> None:
    player.is_staff = player.is_superuser = False
    player.save(update_fields=["is_staff", "is_superuser"])
    player.groups.clear()
    player.user_permissions.clear()


@receiver(post_migrate, sender=apps.get_app_config("moderation"))
def _sync_group(sender: AppConfig, using: str, **migrated: Any) -> None:
    """Every `migrate` leaves the group with exactly `RIGHTS`."""
    state = migrated.get("apps", apps)
    if sender.label not in state.all_models or not state.all_models[sender.label]:
        return
    rights = []
    for right in RIGHTS:
        label, codename = right.split(".")
        # Django makes an app's permissions on this same signal, and may not have got there yet.
        create_permissions(apps.get_app_config(label), verbosity=0, using=using, apps=state)
        rights.append(Permission.objects.get(content_type__app_label=label, codename=codename))
    Group.objects.get_or_create(name=GROUP)[0].permissions.set(rights)
