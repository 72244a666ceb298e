import logging
import time
from contextlib import suppress
from datetime import timedelta
from functools import partial

from django.utils.crypto import salted_hmac

from bots.duplicate import par_hand
from bots.strategies import choose
from config.core.problems import Conflict, NotFound
from games.engine.commands import Choice
from games.engine.view import View
from games.matches import bot_queue, damage
from games.matches.hooks import MOVE_BOTS
from games.matches.levels import STAND_IN_LEVEL
from games.matches.moves.services import submit
from games.matches.selectors import load_table
from games.matches.table import Table
from games.matches.timers import urgent_seats
from games.tournaments.duplicate import par
from games.tournaments.duplicate.replies import reply

SLICE_SECONDS = 0.1

logger = logging.getLogger(__name__)


@MOVE_BOTS.body()
def move(match_id: str) -> None:
    """Make bot moves for one slice of time. Thinking happens outside the match's lock."""
    holder = None
    with damage.setting_aside_on_failure(match_id), suppress(NotFound):
        table = load_table(match_id)
        while urgent := urgent_seats(table):  # These wait for nobody's share.
            table = _move_for(table, urgent[0])
        if not table.bot_seats_due:
            return
        with bot_queue.turn_at(table) as holder:
            ends_at = time.monotonic() + SLICE_SECONDS
            while holder and (due := table.seats_out_of_time or table.bot_seats_due):
                table = _move_for(table, due[0])
                if time.monotonic() >= ends_at:
                    break
    if holder:
        bot_queue.enqueue_next(holder)


@par.PLAY_PAR.body(every=timedelta(seconds=30))
def play_par() -> None:
    par.play_next(partial(par_hand, choose=_choose))


def decide(table: Table, seat: int) -> Choice:
    level = table.seats[seat].bot or STAND_IN_LEVEL
    if table.match.sealed:
        return reply(table.match.tournament_id, table.view(seat), partial(_choose, level))
    return _choose(level, table.view(seat), _seed(table.match.pk, seat, table.state.turn(seat)))


def _move_for(table: Table, seat: int) -> Table:
    try:
        return submit(table.match.pk, seat, decide(table, seat), table.state.turn(seat))
    except Conflict:  # Somebody else moved first, or the match stopped.
        return load_table(table.match.pk)


def _choose(level: str, seen: View, seed: int) -> Choice:
    try:
        return choose(level, seen, seed)
    except Exception:  # The same view would fail again, and strand the match.
        logger.exception("The %s bot failed, so the %s one moves.", level, STAND_IN_LEVEL)
        return choose(STAND_IN_LEVEL, seen, seed)


def _seed(match_id: str, seat: int, turn: int) -> int:
    """The same on a retry, unrelated to the deal's secret, and not for players to predict."""
    return int.from_bytes(salted_hmac("bots", f"{match_id}:{seat}:{turn}").digest()[:4])
