"""Whether a move costs more late in a match, or in a full database."""

from games.matches.models import Match, Move
from tests.benchmarks.client import Connection
from tests.benchmarks.fixtures import copy_match, four_people
from tests.benchmarks.rig import Meter

ROUNDS = 40


def scripts(hand):
    """For each round, the moves of that hand in a new match."""
    return [four_people().skip_to_hand(hand).script() for _ in range(ROUNDS + 1)]


def copy_log_until(moves):
    """Copy one long match, log and all, until the database holds this many moves."""
    model = four_people().skip_to_hand(11).id
    copies = moves // Move.objects.filter(match=model).count() + 1
    copy_match(model, copies, Match, Move)


async def compare(rig, what, *sides):
    """Each side is a service and its rounds. Passes are made, but only card plays are measured."""
    meters = [Meter(await Connection.to(service.url), *service.processes) for service, _ in sides]
    turns = list(zip(meters, sides, strict=True))
    for number in range(ROUNDS + 1):
        turns.reverse()  # Neither side is always the one to follow the other.
        for meter, (_, rounds) in turns:
            await meter.warm(
                [request for request in rounds[number] if request[3]["type"] == "pass"]
            )
            plays = [request for request in rounds[number] if request[3]["type"] == "play"]
            await (meter.run(plays) if number else meter.warm(plays))
    base, grown = meters
    rig.report(
        f"{what}, CPU ({len(base.times)} plays each)", grown.cpu_ms / base.cpu_ms, "x", at_most=1.1
    )
    rig.report(f"{what}, median time", grown.median_ms / base.median_ms, "x", at_most=1.1)


async def measure(rig):
    with rig.service() as service:
        await compare(
            rig, "hand 100 against hand 1", (service, scripts(1)), (service, scripts(100))
        )
    with rig.service() as empty:
        in_empty = scripts(1)
        with rig.service() as full:
            copy_log_until(1_000_000)
            await compare(
                rig, "a million moves against none", (empty, in_empty), (full, scripts(1))
            )
