"""Requests that leave something behind each time."""

from itertools import count

from django.utils import timezone

from games.matches.models import Actor, Move
from players.models import IdempotencyKey
from tests.benchmarks.client import Connection
from tests.benchmarks.fixtures import new_guests
from tests.benchmarks.greedy.sending import in_turn


async def vacations(rig, service):
    """290 slow matches, and a vacation changed 24 times, then ended and begun 25 times"""
    (me, friend), connection = new_guests(2), await Connection.to(service.url)
    seats = [{"kind": "me"}, {"kind": "open"}, *[{"kind": "bot", "level": "easy"}] * 2]
    for _ in range(290):
        wanted = {"seats": seats, "turn_seconds": 86_400}
        code = (await connection.request("POST", "/matches", me, wanted))["invite_code"]
        await connection.request("POST", f"/invites/{code}/accept", friend)
    week, fortnight = (("PUT", "/me/vacation", me, {"days": days}) for days in (7, 14))
    end = ("DELETE", "/me/vacation", me)
    await connection.request(*week)

    added = Move.objects.filter(match__created_at__lte=timezone.now(), actor=Actor.PLAYER)

    async def repeat():
        before = added.count()
        statuses = await in_turn(service, [fortnight, week] * 12 + [end, week] * 25)
        rig.report("rows added to their logs", added.count() - before, "", 4 * 290)
        return statuses

    return repeat()


async def keys(rig, service):
    """a call that does nothing, with a new Idempotency-Key each time, for 15 s"""
    (me,), connection = new_guests(1), await Connection.to(service.url)
    match = await connection.request("POST", "/matches", me, {})
    back = ("POST", f"/matches/{match['id']}/return", me, None, "*/*")

    async def repeat():
        keyed = ((*back, {"Idempotency-Key": f"key-{number}"}) for number in count())
        statuses = await in_turn(service, keyed, seconds=15)
        bodies = IdempotencyKey.objects.values_list("body", flat=True)
        rig.report(f"answers kept, for {len(bodies):,} keys", sum(map(len, bodies)) / 1e6, " MB")
        return statuses

    return repeat()
