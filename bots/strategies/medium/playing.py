"""The card that costs least: this trick's likely points, plus the danger of the cards kept."""

from bots.strategies.knowledge import Knowledge
from bots.strategies.match_sense import verdict
from bots.strategies.medium import odds
from bots.strategies.medium.danger import Danger, hand_danger, is_heavy
from bots.strategies.medium.moon import moon_threat
from bots.strategies.medium.odds import RANK, count_below
from games.engine.cards import SUITS, Card, Cards, suit_of, without
from games.engine.tricks import winning_card

FLUSH = 0.07  # what a lead under another's heavy card gains, for each of its points
STUCK_ON_LEAD = 0.35  # the share of the points still out that a seat with no exit takes
OWN_SUIT_LED = 0.04  # what leading the suit of one's own heavy card loses, likewise
QUEEN_TO_A_SHOOTER = 0.5  # how much likelier a moon is once its shooter has the heavy card
MATCH_STAKE = 1.0  # winning or losing the match, in moons


def best_card(known: Knowledge, legal: Cards) -> Card:
    return min(reversed(legal), key=Costs(known).of)


class Costs:
    def __init__(self, known: Knowledge) -> None:
        self.known = known
        self.rules = known.rules
        self.danger = Danger(known)
        self.suits = {s: self.danger.of_suit(known.mine[s], known.unseen[s]) for s in SUITS}
        self.threat = moon_threat(known)
        self.on_table = sum(map(self.rules.points, known.at_stake))
        self.penalty_on_table = any(self.rules.points(card) > 0 for card in known.at_stake)
        self._discards: dict[tuple[int, str], float] = {}

    def of(self, card: Card) -> float:
        known, suit = self.known, suit_of(card)
        kept = without(known.mine[suit], [card])
        suits = self.suits | {suit: self.danger.of_suit(kept, known.unseen[suit])}
        cost = self._trick(card) + hand_danger(suits.values()) * (1 - self.threat)
        if not known.trick.cards:
            cost += self._flushing(card, kept)
        return cost + self._stopper_lost(card, kept)

    def _trick(self, card: Card) -> float:
        """The cost of the trick in play, over the seats that may take it."""
        known, rules = self.known, self.rules
        cards = (*known.trick.cards, card)
        top, led = winning_card(cards), suit_of(cards[0])
        winner = known.winner_after(card)
        points = self.on_table + rules.points(card)
        penalty = self.penalty_on_table or rules.points(card) > 0
        rivals = [seat for seat in known.later if seat in known.holders[led]]
        overtaken = sum(self._taken_by(seat, points, penalty) for seat in rivals)
        overtaken /= len(rivals) or 1
        if top is None or winner is None:
            return overtaken
        chance, more = self._holding_up(top, rivals, wanted=points < 0)
        held = self._taken_by(winner, points, penalty)
        if winner % rules.sides == known.side:
            held += more + self._first_trick_taken()
        if winner == known.seat:
            held += self._on_lead(card)
        elif known.completes_moon(card):
            held += rules.moon_worth
        elif winner % rules.sides == known.opposing_shooter and is_heavy(rules, card):
            held += self.threat * rules.moon_worth * QUEEN_TO_A_SHOOTER
        return chance * held + (1 - chance) * overtaken

    def _holding_up(self, top: Card, rivals: list[int], *, wanted: bool) -> tuple[float, float]:
        """The chance that `top` takes the trick, and the points that will then be added to it."""
        known, rules, led = self.known, self.rules, suit_of(top)
        unseen, holders = known.unseen[led], len(known.holders[led])
        lower = count_below(top, unseen)
        chance, voids = odds.holds_up(lower, len(unseen) - lower, len(rivals), holders)
        if wanted or rules.must_beat:
            chance = odds.unbeaten(len(unseen) - lower, len(rivals), holders)
        elif top in unseen and rivals:
            chance *= 1 - len(rivals) / holders / 2  # its twin may cancel it
        more = light = 0.0
        for card in unseen[:lower]:
            points = rules.points(card)
            if is_heavy(rules, card):
                more += points * sum(known.chance_held(card, seat) for seat in rivals)
            elif points > 0:
                light += points / lower
        more += light * (len(rivals) - voids)
        for seat in known.later:
            void = voids / len(rivals) if seat in rivals else 1.0
            if void and seat % rules.sides != known.side:
                more += void * self._discard(seat, led)
        return chance, more

    def _discard(self, seat: int, led: str) -> float:
        """The points that `seat` is expected to throw if it cannot follow."""
        known, rules = self.known, self.rules
        if not known.hand.tricks and not rules.first_trick_points:
            return 0.0
        if (seat, led) not in self._discards:
            cards = (card for suit in SUITS if suit != led for card in known.unseen[suit])
            penalties = [card for card in cards if rules.points(card) > 0]
            expected, none_worse = 0.0, 1.0
            for card in sorted(penalties, key=rules.points, reverse=True)[:6]:
                chance = known.chance_held(card, seat)
                expected += none_worse * chance * rules.points(card)
                none_worse *= 1 - chance
            self._discards[seat, led] = expected
        return self._discards[seat, led]

    def _taken_by(self, seat: int, points: int, penalty: bool) -> float:
        """What it costs this seat that `seat` takes `points`."""
        known, rules = self.known, self.rules
        side = seat % rules.sides
        cost = float(points) if side == known.side else 0.0
        if penalty and side != known.moon_candidate:
            cost -= self.threat * rules.moon_worth
        if points:
            totals = known.running_totals.copy()
            before = verdict(known.view, totals, known.side)
            totals[side] += points
            after = verdict(known.view, totals, known.side)
            cost += (before - after) * MATCH_STAKE * rules.penalty_total
        return cost

    def _first_trick_taken(self) -> float:
        """What this side's first trick costs in no-tricks bonus: more, the later in the hand."""
        known, rules = self.known, self.rules
        if any(known.view.seats[seat].tricks_taken for seat in rules.team_of(known.seat)):
            return 0.0
        return rules.no_tricks_bonus * ((len(known.hand.tricks) + 1) / rules.hand_size) ** 2

    def _on_lead(self, played: Card) -> float:
        """Winning a trick means leading the next, which hurts a hand with no card to lose."""
        known = self.known
        stuck, own_points = 1.0, 0
        for suit, mine in known.mine.items():
            kept = without(mine, [played]) if suit == suit_of(played) else mine
            own_points += sum(max(self.rules.points(card), 0) for card in kept)
            if kept and not is_heavy(self.rules, kept[0]):
                unseen, holders = known.unseen[suit], len(known.holders[suit])
                lower = count_below(kept[0], unseen)
                stuck = min(stuck, odds.holds_up(lower, len(unseen) - lower, holders, holders)[0])
        return stuck**2 * STUCK_ON_LEAD * (self.danger.penalties_out + own_points)

    def _flushing(self, card: Card, kept: Cards) -> float:
        """Leading a suit wears down the guards of whoever holds its heavy cards."""
        known, rules = self.known, self.rules
        cost = sum(OWN_SUIT_LED * rules.points(own) for own in kept if is_heavy(rules, own))
        highest = max(RANK[own] for own in (card, *kept))
        for heavy in known.unseen[suit_of(card)]:
            if is_heavy(rules, heavy) and RANK[heavy] > highest:
                ours = sum(known.chance_held(heavy, seat) for seat in self._partners())
                cost -= FLUSH * rules.points(heavy) * (1 - 2 * ours)
        return cost

    def _partners(self) -> list[int]:
        return [seat for seat in self.rules.team_of(self.known.seat) if seat != self.known.seat]

    def _stopper_lost(self, card: Card, kept: Cards) -> float:
        """While a moon threatens, the top card of a suit may be the one that stops it."""
        unseen = self.known.unseen[suit_of(card)]
        if not self.threat or not unseen:
            return 0.0
        height = count_below(card, unseen) - (count_below(kept[-1], unseen) if kept else 0)
        worth = 0.3 if self.rules.points(card) > 0 else 0.1
        return max(height, 0) / len(unseen) * worth * self.threat * self.rules.moon_worth
