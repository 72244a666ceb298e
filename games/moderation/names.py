"""What moderators' decisions mean for the names that a player may choose."""

from django.db.models import Q

from config.core.errors import InvalidRequest
from games.moderation import audit
from games.moderation.models import Action, AuditEntry
from games.moderation.reports.models import Outcome, Reason
from players.availability.services import require_not_muted
from players.models import Player
from players.names.rules import username_key


def require_allowed_name(player: Player, name: str) -> None:
    """A name is a way to talk, so a muted player may only replace the one that a reset gave."""
    if player.is_muted and not reset_in_force(player):
        require_not_muted(player)
    if _letters(name) in map(_letters, _barred_names(player)):
        raise InvalidRequest({"display_name": "A moderator has barred this name. Choose another."})


def reset_in_force(player: Player) -> AuditEntry | None:
    """The reset that gave the player their present name, if one did."""
    reset = audit.unlifted(player, Action.RESET_NAME).first()
    return reset if reset and reset.details["new_name"] == player.display_name else None


def _barred_names(player: Player) -> list[str]:
    """Those that were reset, or reported and upheld, unless the sanction was taken back."""
    taken_back = player.audit_entries.filter(
        Q(action__in=(Action.RESET_NAME, Action.WARN), report__isnull=False),
        lifted_by__isnull=False,
    )
    upheld = player.reports_against.filter(
        reason=Reason.NAME, outcome=Outcome.UPHELD, tournament=None
    )
    return [
        *(reset.details["old_name"] for reset in audit.unlifted(player, Action.RESET_NAME)),
        *upheld.exclude(pk__in=taken_back.values("report")).values_list("player_name", flat=True),
    ]


def _letters(name: str) -> str:
    """Another case, spacing or punctuation does not make another name."""
    return "".join(filter(str.isalnum, username_key(name))) or name
