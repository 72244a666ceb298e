"""Actor-critic gradients for one batch. The critic shares the policy's trunk and sees all hands."""

import math

import numpy as np

from bots.fast.critic import CRITIC
from bots.fast.jit import Array, Record, compiled
from bots.fast.policy import POLICY
from bots.fast.styles import STYLES
from bots.training.optimizer import Matrices, random_matrices

_CRITIC_WEIGHT = 0.5
_SUIT_GROUPS = ("minors", "hearts", "spades")


def first_weights(seed: int) -> Matrices:
    weights = random_matrices([POLICY, CRITIC], seed)
    for name in ("logit", "critic_value"):
        weights[name] *= 0.1
    return weights


class Backprop:
    """One pass forward and back. `gradients` are of the loss, summed over the decisions."""

    def __init__(
        self, weights: Matrices, batch: Record, entropy_bonus: float, trace: float
    ) -> None:
        self.weights, self.batch, self.size = weights, batch, int(batch["size"])
        self.gradients: Matrices = {}
        self.figures: dict[str, float] = {}
        suit_rows = batch["suits"][: self.size].reshape(4 * self.size, -1)
        tables = batch["tables"][: self.size]
        self.suits = relu(suit_rows @ weights["suit"])
        groups = _pool(self.suits)
        to_joined = np.concatenate([weights[name] for name in _SUIT_GROUPS])
        raw = tables @ weights["table"] + groups @ to_joined
        joined = relu(raw.copy())
        self.trunk = relu(raw + joined @ weights["trunk"])

        advantages, critic_suits, critic_trunk = self._critic_pass(trace)
        to_suits, to_trunk = self._policy_pass(advantages, entropy_bonus)

        to_trunk = gate(to_trunk + critic_trunk, self.trunk)
        to_raw = to_trunk + gate(self._back("trunk", joined, to_trunk), joined)
        self.gradients["table"] = tables.T @ to_raw
        self.gradients.update(zip(_SUIT_GROUPS, np.split(groups.T @ to_raw, 3), strict=True))
        to_suits += critic_suits
        to_suits += _unpool(to_raw @ to_joined.T)
        self.gradients["suit"] = suit_rows.T @ gate(to_suits, self.suits)

    def _back(self, name: str, inputs: Array, to_outputs: Array) -> Array:
        self.gradients[name] = inputs.T @ to_outputs
        matrix = self.weights[name]
        to_inputs: Array = to_outputs * matrix.T if matrix.shape[1] == 1 else to_outputs @ matrix.T
        return to_inputs

    def _critic_pass(self, trace: float) -> tuple[Array, Array, Array]:
        weights, batch = self.weights, self.batch
        secrets = batch["secrets"][: self.size].reshape(4 * self.size, -1)
        suits = relu(secrets @ weights["critic_secret"] + self.suits @ weights["critic_suit"])
        groups = _pool(suits)
        joined = relu(groups @ weights["critic_suits"] + self.trunk @ weights["critic_trunk"])
        head = relu(joined @ weights["critic_head"])
        values = head @ weights["critic_value"] + batch["banked"][: self.size]
        advantages = np.empty_like(values)
        _estimate_advantages(batch, values, trace, advantages)
        self.figures["critic's error"] = float(np.mean(advantages**2))

        to_head = gate(self._back("critic_value", head, -_CRITIC_WEIGHT * advantages), head)
        to_joined = gate(self._back("critic_head", joined, to_head), joined)
        to_suits = gate(_unpool(self._back("critic_suits", groups, to_joined)), suits)
        self.gradients["critic_secret"] = secrets.T @ to_suits
        to_trunk = self._back("critic_trunk", self.trunk, to_joined)
        return advantages, self._back("critic_suit", self.suits, to_suits), to_trunk

    def _policy_pass(self, advantages: Array, entropy_bonus: float) -> tuple[Array, Array]:
        weights, batch = self.weights, self.batch
        rows = batch["cards"][: batch["starts"][self.size]]
        shared, suited = self.trunk @ weights["trunk_to_card"], self.suits @ weights["suit_to_card"]
        cards = rows @ weights["card"]
        _add_context(batch["card_suits"], shared, suited, cards)
        head = relu(cards @ weights["head"])
        to_logits = head @ weights["logit"]
        self.figures["entropy"] = _to_policy_gradient(batch, advantages, entropy_bonus, to_logits)

        to_head = gate(self._back("logit", head, to_logits), head)
        to_cards = gate(self._back("head", cards, to_head), cards)
        self.gradients["card"] = rows.T @ to_cards
        shared[:], suited[:] = 0, 0
        _sum_by_context(batch["card_suits"], to_cards, shared, suited)
        to_suits = self._back("suit_to_card", self.suits, suited)
        return to_suits, self._back("trunk_to_card", self.trunk, shared)


class Imitation(Backprop):
    """Makes every recorded choice likelier in its style, however it turned out."""

    def __init__(self, weights: Matrices, batch: Record) -> None:
        super().__init__(weights, batch, entropy_bonus=0.0, trace=0.0)

    def _critic_pass(self, trace: float) -> tuple[Array, Array, Array]:
        nothing = np.zeros(1, np.float32)
        return np.ones((self.size, 1), np.float32), nothing, nothing


def relu(values: Array) -> Array:
    _relu(values.reshape(-1))
    return values


def gate(gradient: Array, outputs: Array) -> Array:
    """Zero a gradient, in place, wherever a ReLU's output was not positive."""
    _gate(gradient.reshape(-1), outputs.reshape(-1))
    return gradient


def _pool(suits: Array) -> Array:
    """Four rows a decision become one: clubs plus diamonds, hearts, spades."""
    width = suits.shape[1]
    wide = suits.reshape(-1, 4 * width)
    groups = wide[:, width:].copy()
    groups[:, :width] += wide[:, :width]
    return groups


def _unpool(groups: Array) -> Array:
    width = groups.shape[1] // 3
    return np.concatenate([groups[:, :width], groups], axis=1).reshape(-1, width)


@compiled
def _relu(values: Array) -> None:
    for place in range(len(values)):
        values[place] = max(values[place], np.float32(0))


@compiled
def _gate(gradient: Array, outputs: Array) -> None:
    for place in range(len(gradient)):
        gradient[place] *= np.float32(outputs[place] > 0)


@compiled
def _add_context(card_suits: Array, shared: Array, suited: Array, cards: Array) -> None:
    for row in range(len(cards)):
        card, table, suit = cards[row], shared[card_suits[row] // 4], suited[card_suits[row]]
        for unit in range(len(card)):
            card[unit] = max(card[unit] + table[unit] + suit[unit], np.float32(0))


@compiled
def _sum_by_context(card_suits: Array, cards: Array, shared: Array, suited: Array) -> None:
    for row in range(len(cards)):
        card, table, suit = cards[row], shared[card_suits[row] // 4], suited[card_suits[row]]
        for unit in range(len(card)):
            table[unit] += card[unit]
            suit[unit] += card[unit]


@compiled
def _estimate_advantages(batch: Record, values: Array, trace: float, advantages: Array) -> None:
    """Generalized advantage estimation, along each seat's own decisions."""
    for row in range(batch.size - 1, -1, -1):
        then = batch.following[row]
        target = batch.rewards[row] if then < 0 else values[then, 0] + trace * advantages[then, 0]
        advantages[row, 0] = target - values[row, 0]


@compiled
def _to_policy_gradient(batch: Record, advantages: Array, bonus: float, logits: Array) -> float:
    """Replace each logit with the loss's gradient for it. Returns the mean entropy."""
    entropies = 0.0
    for row in range(batch.size):
        options, style = range(batch.starts[row], batch.starts[row + 1]), batch.styles[row]
        peak, total, moment = -np.inf, 0.0, 0.0
        for option in options:
            peak = max(peak, logits[option, style])
        for option in options:
            weight = math.exp(logits[option, style] - peak)
            total += weight
            moment += weight * (logits[option, style] - peak)
        entropy = math.log(total) - moment / total
        entropies += entropy
        for option in options:
            surprise = min(math.log(total) + peak - logits[option, style], 25.0)
            chance = math.exp(-surprise)
            pull = advantages[row, 0] * ((option == batch.chosen[row]) - chance)
            for other in range(STYLES):
                logits[option, other] = 0
            logits[option, style] = -pull - bonus * chance * (surprise - entropy)
    return float(entropies / batch.size)
