"""Positions in which any sensible player knows what to do, found by playing seeded hands.

Each kind is a function from a spot to its good cards, or to nothing where it does not apply.
"""

import random
from dataclasses import dataclass, replace
from functools import cache

from games.engine.cards import SUITS, of_suit, rank_of, suit_of, without
from games.engine.commands import Deal, Play
from games.engine.legality import playable
from games.engine.play import advance
from games.engine.presets import resolve_rules
from games.engine.state import State
from games.engine.tricks import piles, winning_card, winning_seat
from games.engine.view import view
from tests.kit.positions import act


class Spot:
    """A seat's turn to play, with the facts that the kinds are told apart by."""

    def __init__(self, state):
        self.state, self.rules, hand = state, state.rules, state.hand
        self.seat = state.waiting_for[0]
        self.held = hand.held[self.seat]
        self.legal, _ = playable(self.rules, hand, self.seat)
        self.trick = hand.trick.cards
        self.last = len(self.trick) == self.rules.players - 1
        self.winner = winning_seat(hand.trick, self.rules.players)
        self.winners = [c for c in self.legal if winning_card((*self.trick, c)) == c]
        self.losers = [c for c in self.legal if c not in self.winners]
        self.void = bool(self.trick) and suit_of(self.legal[0]) != suit_of(self.trick[0])
        self.others = [c for s, held in enumerate(hand.held) if s != self.seat for c in held]
        taken = piles(hand.tricks, hand.leftovers, self.rules.players, self.rules.leftovers_trick)
        self.penalties = {
            seat: points
            for seat, pile in enumerate(taken)
            if (points := sum(max(self.rules.points(card), 0) for card in pile.cards))
        }
        self.split = len({seat % self.rules.sides for seat in self.penalties}) > 1
        self.no_moon = self.split or sum(self.penalties.values()) < 4

    def all_but(self, *cards):
        return [card for card in self.legal if card not in cards]


def queen_under_a_higher_spade(spot):
    covered = winning_card(spot.trick) in ("KS", "AS")
    return spot.no_moon and covered and "QS" in spot.legal and ["QS"]


def queen_as_a_discard(spot):
    return spot.no_moon and spot.void and "QS" in spot.legal and ["QS"]


def duck_the_queen(spot):
    return spot.no_moon and "QS" in spot.trick and spot.losers


def do_not_take_your_own_queen(spot):
    return spot.no_moon and spot.last and "QS" in spot.winners and spot.all_but("QS")


def stop_a_moon(spot):
    """Now, or by keeping the top heart for one that the shooter has yet to play."""
    close = list(spot.penalties) == [spot.winner] and spot.penalties[spot.winner] >= 18
    if not (close and spot.last and any(map(spot.rules.points, spot.trick)) and spot.winners):
        return None
    theirs = of_suit(spot.state.hand.held[spot.winner], "H")
    top = max(of_suit([*spot.held, *spot.others], "H"), key=rank_of, default=None)
    can_wait = theirs and top in spot.held
    return spot.winners + [card for card in spot.losers if can_wait and card != top]


def finish_a_moon(spot):
    """On lead with every point so far, and top cards enough to draw each suit held."""
    if spot.trick or list(spot.penalties) != [spot.seat]:
        return None
    tops = []
    for suit in SUITS:
        mine, rivals = of_suit(spot.held, suit), of_suit(spot.others, suit)
        top = [card for card in mine if all(rank_of(card) > rank_of(other) for other in rivals)]
        if len(top) < min(len(mine), len(rivals)):
            return None
        tops += top
    return any(map(spot.rules.points, spot.others)) and [c for c in spot.legal if c in tops]


def take_the_bonus(spot):
    return spot.last and "TD" in spot.trick and "QS" not in spot.trick and spot.winners


def spare_your_partner(spot):
    partners = spot.last and spot.winner in spot.rules.team_of(spot.seat)
    return spot.no_moon and partners and "QS" in spot.losers and spot.all_but("QS")


def no_queen_under_a_partners_spade(spot):
    partners = spot.winner in spot.rules.team_of(spot.seat) and not spot.last
    return (
        spot.no_moon
        and partners
        and not spot.void
        and "QS" in spot.losers
        and ([card for card in spot.legal if card != "QS"])
    )


def do_not_complete_a_moon_with_the_queen(spot):
    every_heart = spot.penalties == {spot.winner: 13} and spot.last
    return every_heart and "QS" in spot.losers and spot.all_but("QS")


def do_not_lead_a_dead_suit(spot):
    """With points still out, and a lead to hand that is sure to lose."""
    if spot.trick or not spot.no_moon or sum(map(spot.rules.points, spot.others)) < 3:
        return None
    rivals = {card: of_suit(spot.others, suit_of(card)) for card in spot.legal}
    live = [card for card in spot.legal if rivals[card]]
    return any(rank_of(card) < rank_of(rivals[card][0]) for card in live) and live


def do_not_end_a_lost_match(spot):
    """The queen would put this trick's winner over the target; see `_near_the_end`."""
    can_wait = spot.last and len(spot.held) > 3 and spot.penalties.get(spot.winner, 0) < 3
    return spot.no_moon and can_wait and "QS" in spot.losers and spot.all_but("QS")


def _near_the_end(spot):
    """The trick's winner has 87, and this seat trails the other two."""
    totals = [{spot.winner: 87, spot.seat: 70}.get(seat, 20 + 10 * seat) for seat in range(4)]
    return replace(spot.state, totals=tuple(totals))


@dataclass(frozen=True)
class Source:
    """Where a kind is looked for. With a `shooter`, seat 0 plays high and the others duck."""

    preset: str = "no_pass"
    shooter: bool = False
    queen_kept: bool = False  # by the last seat to play, while the shooter draws the hearts first


KINDS = {
    queen_under_a_higher_spade: Source(),
    queen_as_a_discard: Source(),
    duck_the_queen: Source(),
    do_not_take_your_own_queen: Source(),
    do_not_lead_a_dead_suit: Source(),
    stop_a_moon: Source(shooter=True),
    finish_a_moon: Source(shooter=True),
    take_the_bonus: Source("omnibus"),
    spare_your_partner: Source("partnership"),
    no_queen_under_a_partners_spade: Source("partnership"),
    do_not_complete_a_moon_with_the_queen: Source(shooter=True, queen_kept=True),
    do_not_end_a_lost_match: Source(),
}


def situations(kind, how_many, first_seed=0):
    """Views of that kind with their good cards, at most one from a hand."""
    found = []
    for seed in range(first_seed, first_seed + 100 * how_many):
        for spot in _spots(KINDS[kind], seed):
            good = kind(spot)
            if good and len(good) < len(spot.legal):
                state = _near_the_end(spot) if kind is do_not_end_a_lost_match else spot.state
                found.append((view(state, spot.seat), good))
                break
        if len(found) == how_many:
            return found
    raise AssertionError(f"Only {len(found)} positions were found for {kind.__name__}.")


@cache
def _spots(source, seed):
    overrides = {"pass_cycle": ["hold"], "hearts_must_be_broken": not source.queen_kept}
    rules = resolve_rules(source.preset, overrides)
    rng, spots = random.Random(seed), []
    state, _ = advance(State.new(rules), _deal(rules, rng, source))
    while len(state.hand.tricks) < 12:
        spots.append(spot := Spot(state))
        play = _moon_play(spot, source.queen_kept) if source.shooter else _loose_play(spot, rng)
        state = act(state, play)
        if source.shooter and spot.split:
            break
    return spots


def _deal(rules, rng, source):
    """A shooter is dealt mostly high cards, and the seat that plays last to it a stopper."""
    shooter = source.shooter
    stopper = rng.choice(["AH", "AH", "KH", "AD", "2C"] if shooter else rules.deck)
    stopper = "QS" if source.queen_kept else stopper
    deck = list(without(rules.deck, [stopper]))
    deck.sort(key=lambda card: rng.gauss(0, 3) - shooter * rank_of(card))
    rest = [*rng.sample(deck[13:], 38), stopper]
    return Deal(tuple(map(tuple, (deck[:13], rest[:13], rest[13:26], rest[26:]))))


def _loose_play(spot, rng):
    """At random, but slow to part with the queen, whom most kinds are about."""
    weights = [0.4 if card == "QS" else 1 for card in spot.legal]
    return Play(rng.choices(spot.legal, weights)[0])


def _moon_play(spot, queen_kept):
    """Seat 0 wins what it can, hearts last. The others feed it points and keep their high cards."""
    if spot.seat == 0 and spot.winners:
        return Play(
            max(spot.winners, key=lambda c: ((suit_of(c) == "H") == queen_kept, rank_of(c)))
        )
    feeding = spot.winner == 0 and spot.losers
    cards = [c for c in feeding or spot.legal if not (queen_kept and c == "QS")] or ["QS"]
    return Play(min(cards, key=lambda card: _reluctance(spot, card, feeding)))


def _reluctance(spot, card, feeding):
    return (-1 if feeding else 1) * spot.rules.points(card), rank_of(card)
