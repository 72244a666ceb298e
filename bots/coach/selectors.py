"""Who may be coached, and on what."""

from bots.coach.answers import AnalysisJson, PendingAnalysisJson
from bots.coach.models import Analysis
from config.core.problems import Conflict, Forbidden
from games.engine.view import View
from games.matches.models import SeatKind
from games.matches.selectors import load_table, not_active, require_seat
from players.models import Player


def view_to_hint(player: Player, match_id: str) -> View:
    """The player's view, if they are to move in a match that allows hints."""
    table = load_table(match_id)
    seat = require_seat(table, player)
    if table.match.rated:
        raise Forbidden("hints_off", "There are no hints in rated matches.")
    if table.match.tournament_id:
        raise Forbidden("hints_off", "There are no hints in tournaments.")
    alone = all(other.kind == SeatKind.BOT for other in table.seats if other != seat)
    if not alone and not table.match.hints:
        raise Forbidden("hints_off", "With other people, a match needs `hints: true` for hints.")
    if not table.is_active:
        raise not_active(table)
    if seat.number not in table.prompts:
        raise Conflict("not_your_turn", "The match is not waiting for you.")
    return table.view(seat.number)


def analysis_json(analysis: Analysis) -> AnalysisJson | PendingAnalysisJson:
    hand, seat, decisions = analysis.hand.number, analysis.seat, analysis.decisions
    if decisions is None:
        return PendingAnalysisJson(hand=hand, seat=seat, status="pending")
    # Analyses stored by 1.0.0 lack these two fields.
    decisions = [{"reason_facts": [], "risk": None} | decision for decision in decisions]
    total = round(sum(decision["cost"] or 0 for decision in decisions), 2)
    return AnalysisJson(hand=hand, seat=seat, status="ready", total_cost=total, decisions=decisions)
