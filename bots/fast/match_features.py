"""The features that tell the policy the score. All are 0 early in a match."""

from bots.fast.game import wrap
from bots.fast.inputs import AIM, SPARE, neighbour
from bots.fast.intrinsics import count, write
from bots.fast.jit import Record, inner

_FIRST, _FIRST_NEIGHBOUR, _END = 68, 84, 96


@inner
def running_total(odds: Record, hand: Record, side: int) -> int:
    return int(odds.totals[side] + hand.penalty[side] + hand.bonus[side])


@inner
def describe_match(table: Record, hand: Record, inputs: Record) -> None:
    row, odds, players = inputs.table, inputs.odds[0], table.players
    for place in range(_FIRST, _END):
        row[place] = 0
    if not odds.urgency:
        return
    side, urgency = wrap(hand.turn, table.sides), odds.urgency
    best = 1 << 30
    for other in range(table.sides):
        if other != side:
            best = min(best, running_total(odds, hand, other))
    winner_aim = target_aim = nearest = 0.0
    for distance in range(1, players):
        other = wrap(wrap(hand.turn + distance, players), table.sides)
        aim, near = odds.aims[side, other], _nearness(table, odds, hand, other)
        winner_aim += aim * (distance == inputs.winner)
        target_aim += aim * (distance == hand.pass_offset)
        nearest = max(nearest, near)
        place, share = neighbour(table, distance)
        start = _FIRST_NEIGHBOUR + 4 * place
        row[start] += share * max(aim, 0.0)
        row[start + 1] += share * max(-aim, 0.0)
        row[start + 2] += share * near
        row[start + 3] += share * urgency * (running_total(odds, hand, other) == best)
    lead = (best - running_total(odds, hand, side)) * table.unit / 13
    our_moon = odds.moons[side, side]
    their_moon = odds.moons[side, max(inputs.shooter, 0)] * (0 <= inputs.shooter != side)
    features = (
        max(winner_aim, 0.0),
        max(-winner_aim, 0.0),
        urgency,
        urgency * odds.chances[side],
        odds.can_end,
        urgency * min(max(lead, 0.0), 2.0) / 2,
        urgency * min(max(-lead, 0.0), 2.0) / 2,
        _nearness(table, odds, hand, side),
        nearest,
        (nearest == 1) | (odds.hands_left <= 0),
        max(our_moon, 0.0),
        max(-our_moon, 0.0),
        max(their_moon, 0.0),
        max(-their_moon, 0.0),
        max(target_aim, 0.0),
        max(-target_aim, 0.0),
    )
    write(row, _FIRST, features)


@inner
def describe_stakes(table: Record, hand: Record, inputs: Record, option: int) -> None:
    """What leaving this trick to the seat that is winning it would do, to the match or a moon."""
    card, row, odds = inputs.options[option], inputs.cards[option], inputs.odds[0]
    if not inputs.winner or row[30]:  # it leads, or goes ahead
        write(row, 48, (0, 0, 0, 0, 0, 0, 0, 0))
        return
    winner = wrap(wrap(hand.turn + inputs.winner, table.players), table.sides)
    points = max(table.points[card], 0)
    given, pot = points * table.unit / 8, hand.pot_penalty * table.unit / 8
    room = odds.ending_total - running_total(odds, hand, winner)
    goes_out = (odds.can_end != 0) & (0 < room <= hand.pot_penalty + points)
    feeds = (winner == inputs.shooter) & (inputs.winner != inputs.partner) & (points > 0)
    features = (
        given * inputs.table[AIM],
        given * inputs.table[SPARE],
        pot * inputs.table[AIM],
        pot * inputs.table[SPARE],
        goes_out * odds.chances[wrap(hand.turn, table.sides)],
        goes_out,
        feeds * (hand.penalty[winner] + hand.pot_penalty + points) / table.penalty_total,
        feeds / max(count(hand.live & table.penalties), 1),
    )
    write(row, 48, features)


@inner
def _nearness(table: Record, odds: Record, hand: Record, side: int) -> float:
    """How near a side is to ending the match: 0 if a hand's points away, 1 if it is there."""
    if odds.hands_open:  # No total ends a match before its set does.
        return 0.0
    room = odds.ending_total - running_total(odds, hand, side)
    return float(min(max(1 - room / table.penalty_total, 0.0), 1.0))
