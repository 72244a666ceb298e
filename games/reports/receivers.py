"""Reports' part in exporting and deleting an account. Those about a player are not theirs."""

from config.core.keysets import in_batches
from games.reports.answers import ReportsExport
from games.reports.selectors import report_json
from players.models import Player


def export_reports(player: Player) -> ReportsExport:
    made = in_batches(player.reports_made.select_related("message"), "created_at")
    return {"reports": map(report_json, made)}


def erase_reporter(player: Player) -> None:
    """What they reported is still judged, without their name or their words."""
    player.reports_made.update(reporter=None, details="")
