"""A record of a random match, written from its events."""

import random

from games.engine import events
from games.engine.dealing import commitment
from tests.kit.positions import random_match


def random_record(rules, seed):
    hands = []
    for _, caused in random_match(rules, seed, revokes=True):
        for event in caused:
            _write(hands, event)
    secret = random.Random(seed).randbytes(32)  # as `random_match` draws it
    return {
        "format": "blacklady-record",
        "version": 1,
        "preset": "black_lady",
        "rules": rules.to_json(),
        "hands": hands,
        "totals": [sum(hand["scores"][seat] for hand in hands) for seat in range(rules.players)],
        "fairness": {"commitment": commitment(secret), "salt": "", "secret": secret.hex()},
    }


def _write(hands, event):
    match event:
        case events.HandDealt():
            passes = None if event.pass_direction == "hold" else [[] for _ in event.hands]
            hands.append({"deal": list(map(list, event.hands)), "passes": passes, "plays": []})
        case events.CardsPassed():
            hands[event.hand - 1]["passes"][event.seat] = list(event.cards)
        case events.CardPlayed():
            hands[event.hand - 1]["plays"].append(event.card)
        case events.HandScored():
            hands[event.hand - 1]["scores"] = list(event.scores)
            if event.moon:
                hands[event.hand - 1]["moon"] = {
                    "subtract": event.moon.subtract,
                    "add": event.moon.add,
                }
