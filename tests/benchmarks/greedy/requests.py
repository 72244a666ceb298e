"""Requests that cost far more than most."""

import asyncio
from itertools import repeat

from games.engine.presets import resolve_rules
from games.matches.models import Hand, Match, Seat
from games.tournaments.models import Pairing
from players.models import Block
from tests.benchmarks.catch_up import FULL_PAGE, fill_a_page
from tests.benchmarks.client import Connection
from tests.benchmarks.fixtures import account, copy_match, crowd, four_people, new_guests
from tests.benchmarks.greedy.sending import at_once, in_turn
from tests.benchmarks.tournaments import EARLIER_ROUNDS, swiss_with_history


async def hints(rig, service):
    """60 hints at once"""
    (me,) = new_guests(1)
    match = await (await Connection.to(service.url)).request("POST", "/matches", me, {})
    return at_once(service, [("GET", f"/matches/{match['id']}/hint", me)] * 60)


async def sign_ins(rig, service):
    """60 wrong sign-ins at once"""
    guesses = [{"username": f"name{number}", "password": "wrong"} for number in range(60)]
    return at_once(service, [("POST", "/tokens", "", guess) for guess in guesses])


async def export(rig, service):
    """an export of 1,000 matches"""
    people = four_people(resolve_rules()).skip_to_hand(1000)
    copy_match(people.id, 999, Match, Seat, Hand)
    return at_once(service, [("GET", "/me/export", people.authorizations[0])])


async def merge(rig, service):
    """15,000 blocks, as 1.1.0 let a player store, and then 20 merges of an empty guest"""
    player, me = account()
    Block.objects.bulk_create(Block(blocker=player, blocked=other) for other in crowd(15_000))
    tokens = [guest.removeprefix("Bearer ") for guest in new_guests(20)]
    return in_turn(service, [("POST", "/me/merges", me, {"guest_token": each}) for each in tokens])


async def swiss_round(rig, service):
    """a round of a Swiss of 1,000, read on four connections for 10 s"""
    swiss, organiser = swiss_with_history()
    number, connection = EARLIER_ROUNDS + 1, await Connection.to(service.url)
    await connection.request("POST", f"/tournaments/{swiss.pk}/start", organiser)
    tables = Pairing.objects.filter(tournament=swiss, round=number)
    while not tables.exists() or tables.filter(match=None).exists():
        await asyncio.sleep(0.5)
    read = ("GET", f"/tournaments/{swiss.pk}/rounds/{number}", organiser)
    return in_turn(service, repeat(read), seconds=10, connections=4)


async def lists(rig, service):
    """100 matches of 12 open hands, listed on four connections for 10 s"""
    return _listing(service, f"/matches?limit={FULL_PAGE}")


async def unread(rig, service):
    """the same with `include=unread`, when all of them are packed and unread"""
    return _listing(service, f"/matches?limit={FULL_PAGE}&include=unread")


def _listing(service, path):
    read = ("GET", path, f"Bearer {fill_a_page()}")
    return in_turn(service, repeat(read), seconds=10, connections=4)
