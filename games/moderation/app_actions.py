"""What a moderator can do to an app."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone

from config.core.errors import Errors
from games.moderation import conflicts, roles
from games.moderation.audit import ActionContext
from games.moderation.conflicts import Case
from games.moderation.models import Action
from players.models import App, Player
from players.oauth.registration import end_grants


def require_possible(moderator: Player, app: App, action: Action) -> None:
    roles.require_right(moderator, roles.ACT_ON_PLAYERS)
    conflicts.require_outsider(moderator, Case(app.owner))
    if bool(app.disabled_at) == (action == Action.DISABLE_APP):
        raise Errors.action_does_not_fit("app_disabled" if app.disabled_at else "app_enabled")


def disable(context: ActionContext, app_id: str) -> None:
    with _acting(context, app_id, Action.DISABLE_APP) as app:
        app.disabled_at = timezone.now()
        end_grants(app)


def enable(context: ActionContext, app_id: str) -> None:
    with _acting(context, app_id, Action.ENABLE_APP) as app:
        app.disabled_at = None


@contextmanager
def _acting(context: ActionContext, app_id: str, action: Action) -> Iterator[App]:
    with transaction.atomic():
        app = App.objects.select_for_update(no_key=True).filter(pk=app_id).first()
        if app is None:
            raise Errors.not_found("deleted_app")
        require_possible(context.moderator, app, action)
        yield app
        app.save(update_fields=["disabled_at"])
        # The entry names the app by copy, since its owner may delete it.
        context.record(action, player=app.owner, details={"app": app.pk, "app_name": app.name})
