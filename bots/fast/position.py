"""One seat's view as a `HAND`, in which the other seats hold nothing."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

import numpy as np

from bots.fast.game import begin, move
from bots.fast.jit import Array, Record, blank, compiled
from bots.fast.layout import (
    HAND,
    INDEX,
    MATCH_ODDS,
    SCATTERED,
    mask_of,
    offset_of,
    table_of,
    twins_of,
)
from bots.fast.match_odds import match_odds_at
from bots.fast.policy import SCRATCH, run_policy
from bots.fast.styles import OWN
from bots.fast.unscored import unscored_before
from bots.fast.weights import WEIGHTS_FILE, networks
from games.engine.cards import DECK, Card, Cards, sort_cards, without
from games.engine.rules import Rules
from games.engine.tricks import OpenTrick, Trick
from games.engine.view import View, You


@dataclass(frozen=True)
class Position:
    table: Record
    hand: Record
    odds: Record = field(default_factory=lambda: blank(MATCH_ODDS)[0])
    tricks: Sequence[Trick | OpenTrick] = ()
    weights: Path = WEIGHTS_FILE  # of the networks that judge it

    @classmethod
    def of(cls, view: View, weights: Path = WEIGHTS_FILE) -> Self:
        """The view must have a prompt to pass or to play."""
        rules, shown, you = view.rules, view.hand, view.you
        assert shown is not None
        assert you is not None
        table, hand = table_of(rules), blank(HAND)[0]
        tricks: list[Trick | OpenTrick] = [*shown.tricks, shown.trick] if shown.trick else []
        plays = np.array([INDEX[card] for trick in tricks for card in trick.cards], np.int64)
        hand["held"][rules.players] = mask_of(shown.leftovers)
        hand["twins"][rules.players] = twins_of(shown.leftovers)
        offset = offset_of(rules, shown.pass_direction)
        _replay(table, hand, offset, tricks[0].leader if tricks else you.seat, plays)

        hand["held"][you.seat], hand["twins"][you.seat] = mask_of(you.cards), twins_of(you.cards)
        _note_passes(hand, rules, shown.pass_direction, you)
        if shown.phase == "passing":
            hand["picks_left"] = hand["pass_count"]
            hand["leader"] = (shown.dealer + 1) % rules.players
        totals = tuple(seat.total for seat in view.seats)
        odds = match_odds_at(rules, totals, shown.number, unscored_before(view))
        return cls(table, hand, odds, tricks, weights)

    @property
    def picks_left(self) -> int:
        return int(self.hand["picks_left"])

    def line(self, cards: Cards) -> Cards:
        """The cards sorted, so that equal passes compare equal. A scatter keeps its order."""
        return cards if self.hand["scatter"] else sort_cards(cards)

    def after(self, card: Card) -> Self:
        hand = blank(HAND)
        hand[0] = self.hand
        move(self.table, hand[0], INDEX[card])
        return replace(self, hand=hand[0])

    def rewound(self) -> Record:
        """The `HAND` before the first lead, with no seat's cards in it."""
        hand, spare = blank(HAND)[0], self.table["players"]
        offset = SCATTERED if self.hand["scatter"] else int(self.hand["pass_offset"])
        _replay(self.table, hand, offset, self.tricks[0].leader, np.empty(0, np.int64))
        for name in ("passed", "received"):
            hand[name] = self.hand[name]
        for name in ("held", "twins"):
            hand[name][spare] = self.hand[name][spare]
        return hand

    def log_chances(self) -> dict[Card, float]:
        """The policy's log-probability for each option, best first."""
        scratch = blank(SCRATCH)[0]
        scratch["inputs"]["odds"][0] = self.odds
        run_policy(networks(self.weights)["policy"], self.table, self.hand, 0.0, scratch)
        size = scratch["inputs"]["size"]
        logits = scratch["logits"][:size, OWN]
        logits = logits - np.logaddexp.reduce(logits)
        options = zip(scratch["inputs"]["options"][:size].tolist(), logits.tolist(), strict=True)
        return {DECK[card]: logit for card, logit in sorted(options, key=lambda pair: -pair[1])}

    def chance_of(self, cards: Cards) -> float:
        """The policy's log-probability of picking these cards, in any order that means the same."""
        if not cards:
            return 0.0
        logits = self.log_chances()
        orders = [
            logits[equivalent_option(card, logits)]
            + self.after(card).chance_of(without(cards, [card]))
            for card in dict.fromkeys(cards[:1] if self.hand["scatter"] else cards)
        ]
        return float(np.logaddexp.reduce(orders))


def equivalent_option(card: Card, options: Iterable[Card]) -> Card:
    """The option that stands for a legal card: itself, or the next one up."""
    return min(
        (option for option in options if INDEX[option] >= INDEX[card]), key=INDEX.__getitem__
    )


def _note_passes(hand: Record, rules: Rules, direction: str, you: You) -> None:
    """Who was given which of this seat's cards, and who gave it which. Twins count once."""
    offsets = [offset % rules.players for offset in rules.pass_offsets(direction)]
    for card, offset in dict(zip(you.passed, offsets, strict=False)).items():
        hand["received"][(you.seat + offset) % rules.players] |= 1 << INDEX[card]
    for card, offset in zip(you.received, reversed(offsets), strict=False):
        hand["passed"][(you.seat - offset) % rules.players] |= 1 << INDEX[card]
    hand["passed"][you.seat] = mask_of(you.passed)
    hand["received"][you.seat] = mask_of(you.received)


@compiled
def _replay(table: Record, hand: Record, pass_offset: int, leader: int, plays: Array) -> None:
    begin(table, hand, pass_offset, leader)
    hand.picks_left = 0
    for card in plays:
        move(table, hand, card)
