"""The same match as a viewer sees it, with the hidden cards somewhere else."""

from dataclasses import replace

from games.engine.cards import DECK, sort_cards


def redealt(piles, known, rng):
    """The same cards, in piles of the same sizes. Those `known` stay where they are."""
    pool = [card for pile in piles for card in pile if card not in known]
    source = iter(rng.sample(pool, len(pool)))
    return [sort_cards(card if card in known else next(source) for card in pile) for pile in piles]


def lowest_clubs(rules, hand):
    """With a kitty, the clubs up to the lowest that was dealt."""
    if rules.kitty == "off":
        return ()
    return DECK[: 1 + min(DECK.index(card) for card in DECK if card not in hand.leftovers)]


def scrambled(by_seat, viewer, rng):
    """Any cards at all, for each seat but the viewer."""
    return tuple(
        cards if seat == viewer else sort_cards(rng.sample(DECK, len(cards)))
        for seat, cards in enumerate(by_seat)
    )


def other_world(state, viewer, rng):
    hands = (other_hand(state.rules, hand, viewer, rng) for hand in state.hands)
    return replace(state, hands=tuple(hands))


def other_hand(rules, hand, viewer, rng):
    """Swap the other seats' cards, passes and revokes, and the leftovers while face down."""
    others = [seat for seat in range(rules.players) if seat != viewer]
    face_down = all(trick.winner is None for trick in hand.tricks)
    if rules.kitty == "last_trick":
        face_down = any(hand.held) or hand.trick is not None
    piles = {("held", seat): hand.held[seat] for seat in others}
    if hand.phase == "passing":  # passes are still piles of their own
        piles |= {("passed", seat): hand.passed[seat] for seat in others}
    if face_down:
        piles["leftovers"] = hand.leftovers
    # Who leads the first trick shows that the clubs below theirs are in the kitty.
    known = lowest_clubs(rules, hand) if hand.phase == "playing" and not hand.tricks else ()
    swapped = dict(zip(piles, redealt(piles.values(), known, rng), strict=True))
    passed = scrambled(hand.passed, viewer, rng)
    return replace(
        hand,
        held=tuple(swapped.get(("held", seat), own) for seat, own in enumerate(hand.held)),
        leftovers=swapped.get("leftovers", hand.leftovers),
        passed=tuple(swapped.get(("passed", seat), own) for seat, own in enumerate(passed)),
        received=scrambled(hand.received, viewer, rng),
        revokers=tuple(s for s in hand.revokers if s == viewer) or (rng.choice(others),),
    )
