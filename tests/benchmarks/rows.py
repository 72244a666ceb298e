"""Each statement of a move, through `config.core.rows` and through the ORM."""

import itertools
import time

from django.db import transaction

from config.core import rows
from games.matches.models import Match, Move, Seat
from games.matches.selectors import _LOCKED_MATCH, _SEATS
from players.models import Token
from players.notifications.models import Notification
from players.tokens.services import _BY_DIGEST
from tests.benchmarks.fixtures import four_people

ROUNDS, CALLS = 10, 30


def cpu_ms(*ways):
    """This process's CPU for one call of each. They take turns."""
    totals = [0.0] * len(ways)
    for turn in range(ROUNDS + 1):
        for number, way in enumerate(ways):
            with transaction.atomic():
                before = time.process_time()
                for _ in range(CALLS):
                    way()
                totals[number] += (time.process_time() - before) * (turn > 0)
    return [1000 * total / ROUNDS / CALLS for total in totals]


def statements_of_a_move():
    people, numbers = four_people().skip_to_hand(2), itertools.count(1000)
    match, token = Match.objects.get(pk=people.id), Token.objects.first()
    move, notice = Move.objects.filter(seat=None).first(), Notification.objects.first()

    def new(row, numbered):
        row.pk = None
        setattr(row, numbered, next(numbers))
        return row

    def update_by_rows():
        before = rows.remember(match)
        match.seq, match.snapshot = next(numbers), match.snapshot | {"n": match.seq}
        rows.update(match, since=before)

    def update_by_orm():
        match.seq, match.snapshot = next(numbers), match.snapshot | {"n": match.seq}
        match.save(update_fields=["seq", "snapshot"])

    return {
        "find the token": (
            lambda: _BY_DIGEST(token.digest),
            lambda: Token.objects.select_related("player").get(digest=token.digest),
        ),
        "lock the match": (
            lambda: _LOCKED_MATCH(match.pk),
            lambda: Match.objects.select_for_update().get(pk=match.pk),
        ),
        "load its seats": (
            lambda: _SEATS(match.pk),
            lambda: list(Seat.objects.filter(match=match.pk).select_related("player")),
        ),
        "add the move": (
            lambda: rows.insert([new(move, "first_seq")]),
            lambda: Move.objects.bulk_create([new(move, "first_seq")]),
        ),
        "update the match": (update_by_rows, update_by_orm),
        "add a notification": (
            lambda: rows.insert([new(notice, "seq")]),
            lambda: Notification.objects.bulk_create([new(notice, "seq")]),
        ),
    }


async def measure(rig):
    rig.use_new_database()
    timed = {what: cpu_ms(*ways) for what, ways in statements_of_a_move().items()}
    timed["all six"] = [sum(way) for way in zip(*timed.values(), strict=True)]
    for what, (by_rows, by_orm) in timed.items():
        rig.report(f"{what} ({by_rows:.2f} ms, and {by_orm:.2f} by the ORM)", by_orm / by_rows, "x")
