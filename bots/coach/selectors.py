"""Who may be coached, and on what."""

from bots.coach.answers import AnalysisJson, PendingAnalysisJson
from bots.coach.models import Analysis
from config.core.errors import Errors
from games.engine.view import View
from games.matches.models import SeatKind
from games.matches.selectors import load_table, require_seat
from players.models import Player


def view_to_hint(player: Player, match_id: str) -> View:
    """The player's view, if they are to move in a match that allows hints."""
    table = load_table(match_id)
    seat = require_seat(table, player)
    if table.match.rated:
        raise Errors.hints_off("rated")
    if table.match.tournament_id:
        raise Errors.hints_off("tournament")
    alone = all(other.kind == SeatKind.BOT for other in table.seats if other != seat)
    if not alone and not table.match.hints:
        raise Errors.hints_off("not_agreed")
    if not table.is_active:
        raise Errors.match_not_active(status=table.match.status)
    if seat.number not in table.prompts:
        raise Errors.not_your_turn()
    return table.view(seat.number)


def analysis_json(analysis: Analysis) -> AnalysisJson | PendingAnalysisJson:
    hand, seat, decisions = analysis.hand.number, analysis.seat, analysis.decisions
    if decisions is None:
        return PendingAnalysisJson(hand=hand, seat=seat, status="pending")
    # Analyses stored by 1.0.0 lack these two fields.
    decisions = [{"reason_facts": [], "risk": None} | decision for decision in decisions]
    total = round(sum(decision["cost"] or 0 for decision in decisions), 2)
    return AnalysisJson(hand=hand, seat=seat, status="ready", total_cost=total, decisions=decisions)
