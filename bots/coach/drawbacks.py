"""What is true of the move that was made, and not of the better one.

A reason for the better move may hold for both, and playouts may show no one cause. These facts
always tell the two apart, and follow for certain from the seat's view.
"""

from collections.abc import Iterator
from itertools import islice

from bots.coach.facts import FactJson
from bots.coach.moon_reasons import moon_resets
from bots.coach.pass_reasons import caught_by, lower_held
from bots.coach.play_reasons import Outlook
from bots.strategies.knowledge import Knowledge
from bots.strategies.match_sense import moon_outcome
from bots.strategies.medium.danger import is_heavy
from games.engine.cards import (
    QUEEN_OF_SPADES,
    SUITS,
    Card,
    Cards,
    of_suit,
    rank_of,
    sort_cards,
    suit_of,
    without,
)
from games.engine.commands import Choice, Moon, Pass, Play
from games.engine.tricks import winning_card
from games.engine.view import View

_MOST_FOR_A_PASS = 2
_ENOUGH_GUARDS = 3  # lower cards of its suit, with which a costly card is seldom forced out


def drawbacks(view: View, made: Choice, best: Choice) -> list[FactJson]:
    """The most important first. There are none if `made` is `best`."""
    match made, best:
        case Play(), Play() if made != best:
            return [next(_of_play(Knowledge(view), made, best.card))]
        case Pass(), Pass() if made != best:
            return _of_pass(Knowledge(view), made.cards, best.cards)
        case Moon(), Moon():
            return list(islice(_of_moon(view, made, best), 1))
    return []


def _of_play(known: Knowledge, made: Play, better: Card) -> Iterator[FactJson]:
    """Use only the first: each later one assumes that those before it did not apply."""
    card = made.card
    if made.revoke:
        yield FactJson(code="revoked", card=card, points=known.rules.points(QUEEN_OF_SPADES))
    own, best = Outlook(known, card), Outlook(known, better)
    for fact in (*_in_this_trick(own, best), *_in_later_tricks(own, best)):
        yield fact | {"card": card, "better_card": better}


def _in_this_trick(own: Outlook, best: Outlook) -> Iterator[FactJson]:
    if own.wins() and best.loses():
        if (points := own.on_table + own.points) > 0:
            yield FactJson(code="wins_points", points=points)
        yield FactJson(code="wins_lead")
    if best.wins() and own.loses():
        yield FactJson(code="gives_up_trick")
    if best.loses() and winning_card(own.trick) == own.card:
        yield FactJson(code="may_win")
    if own.points > max(best.points, 0):
        yield FactJson(code="adds_points", points=own.points)
    if best.points > max(own.points, 0):
        yield FactJson(code="keeps_points", points=best.points)
    if own.points < 0 <= best.points and not own.wins():
        yield FactJson(code="spends_bonus", points=-own.points)
    if best.points < 0 <= own.points and best.wins():
        yield FactJson(code="keeps_bonus", points=-best.points)
    if not (own.loses() or best.loses()):
        count, better_count = len(own.higher), len(best.higher)
        if count < better_count and not best.wins():
            yield FactJson(code="harder_to_beat", count=count, better_count=better_count)
        if count > better_count and best.wins() and not own.wins():
            yield FactJson(code="easier_to_beat", count=count)


def _in_later_tricks(own: Outlook, best: Outlook) -> Iterator[FactJson]:
    known, card, better = own.known, own.card, best.card
    if (other := caught_by(known, better)) and not caught_by(known, card):
        yield FactJson(code="keeps_catcher", other_card=other)
    if guarded := _guarded(known, known.you.cards, card, better):
        yield FactJson(code="spends_guard", other_card=guarded)
    left, better_left = (len(known.mine[suit_of(each)]) - 1 for each in (card, better))
    if left and not better_left:
        yield FactJson(code="keeps_suit")
    beaten, better_beaten = _beaten(known, card), _beaten(known, better)
    if beaten < better_beaten:
        yield FactJson(code="keeps_higher", count=beaten, better_count=better_beaten)
    if left > better_left:
        yield FactJson(code="longer_suit", count=left, better_count=better_left)
    if suit_of(card) != suit_of(better):
        yield FactJson(code="other_suit", count=left, better_count=better_left)
    if beaten > better_beaten:
        yield FactJson(code="spends_higher", count=beaten, better_count=better_beaten)
    yield FactJson(code="other_rank")


def _of_pass(known: Knowledge, made: Cards, best: Cards) -> list[FactJson]:
    if sort_cards(made) == sort_cards(best):  # A scatter, where the order says who gets which.
        moved = [card for card, other in zip(best, made, strict=True) if card != other]
        return [FactJson(code="passed_elsewhere", cards=moved)]
    if facts := list(islice(_pass_faults(known, made, best), _MOST_FOR_A_PASS)):
        return facts
    given, kept = _beyond(made, best), _beyond(best, made)
    card, better = min(given, key=rank_of), max(kept, key=rank_of)
    if rank_of(card) < rank_of(better):
        return [FactJson(code="passed_lower", card=card, better_card=better)]
    left, better_left = (
        len(of_suit(without(known.you.cards, cards), suit_of(better))) for cards in (made, best)
    )
    if left > better_left:
        suits = [suit_of(better)]
        return [FactJson(code="kept_longer", suits=suits, count=left, better_count=better_left)]
    return [FactJson(code="passed_higher", card=max(given, key=rank_of), better_card=better)]


def _pass_faults(known: Knowledge, made: Cards, best: Cards) -> Iterator[FactJson]:
    rules, rest = known.rules, without(known.you.cards, made)
    given, kept = _beyond(made, best), _beyond(best, made)
    for card in kept:
        if is_heavy(rules, card):
            yield FactJson(code="kept_costly", better_card=card, points=rules.points(card))
        elif other := caught_by(known, card):
            yield FactJson(code="kept_catcher", better_card=card, other_card=other)
    for card in given:
        if rules.points(card) < 0:
            yield FactJson(code="passed_bonus", card=card, points=-rules.points(card))
    for suit in SUITS:
        if (left := len(of_suit(rest, suit))) and of_suit(sort_cards(best), suit) == known.mine[
            suit
        ]:
            yield FactJson(code="kept_suit", suits=[suit], count=left)
    for card in given:
        if is_heavy(rules, card) and (guards := lower_held(known, card)) >= _ENOUGH_GUARDS:
            yield FactJson(code="passed_guarded", card=card, count=guards)
        elif guarded := _guarded(known, rest, card, *kept):
            yield FactJson(code="passed_guard", card=card, other_card=guarded)
            return


def _of_moon(view: View, made: Moon, best: Moon) -> Iterator[FactJson]:
    assert view.you is not None
    outcome, better = moon_outcome(view, made), moon_outcome(view, best)
    if outcome < better:
        yield FactJson(code="moon_loses_match" if outcome < 0 else "moon_misses_win")
    side = view.you.seat % view.rules.sides
    resets, better_resets = moon_resets(view, made), moon_resets(view, best)
    for other in sorted(resets - better_resets - {side}):
        yield FactJson(code="moon_resets_opponent", seat=other, teams=view.rules.teams)
    if side in better_resets - resets:
        yield FactJson(code="moon_misses_reset")
    if (less := best.subtract + best.add - made.subtract - made.add) > 0:
        yield FactJson(code="moon_gains_less", points=less)


def _beyond(cards: Cards, others: Cards) -> Cards:
    """Those of which `cards` has more copies, highest first."""
    more = {card for card in cards if cards.count(card) > others.count(card)}
    return tuple(reversed(sort_cards(more)))


def _beaten(known: Knowledge, card: Card) -> int:
    """How many cards of its suit that are out are lower."""
    return sum(rank_of(other) < rank_of(card) for other in known.unseen[suit_of(card)])


def _guarded(known: Knowledge, held: Cards, card: Card, *instead: Card) -> Card | None:
    """A costly card in `held` that `card` is under, if another suit could have gone instead."""
    if all(suit_of(other) == suit_of(card) for other in instead):
        return None
    above = (own for own in of_suit(held, suit_of(card)) if rank_of(own) > rank_of(card))
    return next((own for own in above if is_heavy(known.rules, own)), None)
