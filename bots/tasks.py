import logging
import time
from contextlib import suppress
from datetime import timedelta
from functools import partial

from django.utils.crypto import salted_hmac

from bots.coach import services as analyses
from bots.duplicate import par_hand
from bots.strategies import choose
from config.core.problems import Conflict, NotFound
from config.core.turns import FairQueue, Job
from games.engine.commands import Choice
from games.engine.view import View
from games.matches import bot_queue, damage
from games.matches.hooks import MOVE_AT_DEADLINE, PLAY_BOTS, PLAY_EXPERTS, bots_task
from games.matches.levels import STAND_IN_LEVEL
from games.matches.moves.services import submit
from games.matches.selectors import load_table
from games.matches.table import Table
from games.matches.timers import urgent_seats
from games.tournaments.duplicate import par
from games.tournaments.duplicate.replies import reply

SLICE_SECONDS = 0.1

logger = logging.getLogger(__name__)


@PLAY_BOTS.body()
def play() -> None:
    _quick_tables.take_turn()


@PLAY_EXPERTS.body()
def play_experts() -> None:
    _expert_tables.take_turn()


@MOVE_AT_DEADLINE.body()
def move_at_deadline(match_id: str) -> None:
    with damage.setting_aside_on_failure(match_id), suppress(NotFound):
        table = load_table(match_id)
        while urgent := urgent_seats(table):
            table = _move_for(table, urgent[0])
        if table.bot_seats_due:
            bots_task(table.match.has_expert).enqueue_unless_backed_up()


@analyses.COMPUTE_DUE.body(every=timedelta(seconds=10))
@par.PLAY_PAR.body()
def study() -> None:
    """Analyses and par share a thread, so they share its turns too."""
    _studies.take_turn()


def decide(table: Table, seat: int) -> Choice:
    level = table.seats[seat].bot or STAND_IN_LEVEL
    if table.match.sealed:
        return reply(table.match.tournament_id, table.view(seat), partial(_choose, level))
    return _choose(level, table.view(seat), _seed(table.match.pk, seat, table.state.turn(seat)))


def _play_slice(match_id: str) -> bool:
    """Whether any bot was due. Thinking happens outside the match's lock."""
    with damage.setting_aside_on_failure(match_id), suppress(NotFound):
        table, ends_at = load_table(match_id), time.monotonic() + SLICE_SECONDS
        was_due = bool(table.bot_seats_due)
        while due := table.seats_out_of_time or table.bot_seats_due:
            table = _move_for(table, due[0])
            if time.monotonic() >= ends_at:
                break
        return was_due
    return False


def _find_studies() -> list[Job]:
    return [*analyses.find_jobs(), *par.find_jobs(partial(par_hand, choose=_choose))]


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


_quick_tables = bot_queue.queue(_play_slice, expert=False)
_expert_tables = bot_queue.queue(_play_slice, expert=True)
_studies = FairQueue(analyses.COMPUTE_DUE, _find_studies)
