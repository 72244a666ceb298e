"""Training the belief network to name the hidden cards in the finished policy's games."""

import numpy as np

from bots.fast.belief import BELIEF, BELIEF_FEATURES, gather_clues, hidden_cards, placed_cards
from bots.fast.game import is_settled, move
from bots.fast.jit import Array, Record, blank, compiled, inner
from bots.fast.layout import SUIT
from bots.fast.policy import POLICY, SCRATCH, draw, run_policy
from bots.fast.rng import below, new_key, new_rng, uniform
from bots.fast.styles import OWN
from bots.fast.weights import as_network
from bots.training import optimizer
from bots.training.dealing import DEALING, deal
from bots.training.learner import gate, relu
from bots.training.optimizer import Matrices
from bots.training.tables import training_settings

_ROWS = 2048
_SAMPLED_SHARE = 0.25  # of a hand's positions, which are much alike
_RATE = 0.004

_EXAMPLES = np.dtype(
    [
        ("scratch", SCRATCH),
        ("clues", "f4", (_ROWS, BELIEF_FEATURES)),
        ("odds", "f4", (_ROWS, 1)),
        ("asked", "f4", (_ROWS, 13)),
        ("answers", "f4", (_ROWS, 13)),
        ("size", "i8"),
        ("dealing", DEALING),
    ]
)


class BeliefTrainer:
    def __init__(self, policy: Matrices, rival: Matrices, shares: Array, seed: int) -> None:
        """`rival` plays the styles other than the policy's own, as often as `shares` says."""
        self.weights = optimizer.random_matrices([BELIEF], seed)
        self._state = optimizer.new_state(self.weights)
        self._players = as_network(policy, POLICY), as_network(rival, POLICY), shares
        self._examples = blank(_EXAMPLES)[0]
        self._settings, self._rng = training_settings(), new_rng(seed)

    def step(self, step: int, steps: int) -> float:
        """Returns how much likelier it found the truth than counting does, in nats a card."""
        examples, weights = self._examples, self.weights
        _fill_examples(*self._players, self._settings, self._rng, examples)
        first = relu(examples["clues"] @ weights["belief_clues"])
        second = relu(first @ weights["belief_hidden"])
        logits = second @ weights["belief_ranks"] + examples["odds"]

        chances = (1 + np.tanh(logits / 2)) / 2
        to_logits = (chances - examples["answers"]) * examples["asked"] / _ROWS
        to_second = gate(to_logits @ weights["belief_ranks"].T, second)
        to_first = gate(to_second @ weights["belief_hidden"].T, first)
        gradients = (examples["clues"].T @ to_first, first.T @ to_second, second.T @ to_logits)
        rate = _RATE * min(step / 20, 1 - (step - 1) / steps)
        for (name, matrix), gradient in zip(weights.items(), gradients, strict=True):
            optimizer.descend(name, matrix, gradient, self._state, step, rate)
        return self._loss(examples["odds"]) - self._loss(logits)

    def _loss(self, logits: Array) -> float:
        softplus = np.maximum(logits, 0) + np.log1p(np.exp(-np.abs(logits)))
        losses = softplus - logits * self._examples["answers"]
        return float(np.average(losses, weights=self._examples["asked"]))


@compiled
def _fill_examples(
    policy: Record, rival: Record, shares: Array, settings: Array, rng: Array, examples: Record
) -> None:
    scratch, examples.size = examples.scratch, 0
    while examples.size < _ROWS:
        setting = settings[below(rng, len(settings))]
        table, hand = setting.table, deal(setting, shares, rng, examples.dealing)
        while not is_settled(table, hand):
            style = hand.styles[hand.turn]
            run_policy(policy if style == OWN else rival, table, hand, 0.0, scratch)
            option = draw(scratch, style, new_key(rng))
            if not hand.picks_left and uniform(rng) < _SAMPLED_SHARE:
                _add_examples(table, hand, examples)
            move(table, hand, scratch.inputs.options[option])


@inner
def _add_examples(table: Record, hand: Record, examples: Record) -> None:
    hidden, _ = hidden_cards(table, hand)
    for seat in range(table.players):
        for suit in range(4 * (seat != hand.turn)):
            asked = (hidden & ~hand.lacks[seat] & ~placed_cards(table, hand)) >> 13 * suit & SUIT
            if asked and examples.size < _ROWS:
                row = examples.size
                examples.odds[row, 0] = gather_clues(table, hand, seat, suit, examples.clues[row])
                for rank in range(13):
                    examples.asked[row, rank] = asked >> rank & 1
                    examples.answers[row, rank] = hand.held[seat] >> 13 * suit + rank & 1
                examples.size += 1
