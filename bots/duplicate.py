"""A duplicate tournament's par: what `expert` scores in the entrants' seat."""

from collections.abc import Callable
from functools import partial
from typing import Any

from games.engine.commands import Act, Choice
from games.engine.dealing import shuffled_deal
from games.engine.events import HandDealt, HandScored
from games.engine.play import advance
from games.engine.state import State
from games.engine.view import View, view
from games.matches.hand_rows import dealt_fields, scored_fields
from games.tournaments.duplicate.par import PAR_LEVEL
from games.tournaments.duplicate.replies import fresh_choice, reply
from games.tournaments.models import DUPLICATE_SEAT, Tournament


def par_hand(
    tournament: Tournament, number: int, choose: Callable[[str, View, int], Choice]
) -> dict[str, Any]:
    """A `Hand`'s fields, from playing the entrants' seat against the replies that they meet."""
    rules = tournament.game
    deal = shuffled_deal(rules, bytes.fromhex(tournament.secret), tournament.salt, number)
    state, caused = advance(State.new(rules, skipped_hands=number - 1), deal)
    dealt = next(event for event in caused if isinstance(event, HandDealt))
    while state.waiting_for:
        seat = state.waiting_for[0]
        if seat == DUPLICATE_SEAT:
            choice = fresh_choice(tournament.pk, view(state, seat), partial(choose, PAR_LEVEL))
        else:
            choice = reply(tournament.pk, view(state, seat), partial(choose, tournament.level))
        state, caused = advance(state, Act(seat, choice, "bot"))
    scored = next(event for event in caused if isinstance(event, HandScored))
    return dealt_fields(dealt, 0) | scored_fields(scored, state)
