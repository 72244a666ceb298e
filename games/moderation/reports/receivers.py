"""Reports' part in exporting, deleting and merging an account."""

from config.core.keysets import in_batches
from games.moderation.reports.answers import ReportsExport
from games.moderation.reports.selectors import report_json
from players.models import Player


def export_reports(player: Player) -> ReportsExport:
    made = in_batches(player.reports_made.select_related("message"), "created_at")
    return {"reports": map(report_json, made)}


def erase_reporter(player: Player) -> None:
    """What they reported is still judged, without their name or their words."""
    player.reports_made.update(reporter=None, details="")


def merge_reports(guest: Player, account: Player) -> None:
    """A report between the guest and the account is not moved, as nobody reports themselves."""
    guest.reports_against.exclude(reporter=account).update(player=account)
    guest.reports_made.exclude(player__in=[account, guest]).update(reporter=account)
