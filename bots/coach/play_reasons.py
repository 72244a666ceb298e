"""What is true of playing a card, the most important fact first."""

from collections.abc import Iterator

from bots.coach.facts import FactJson
from bots.coach.pass_reasons import caught_by
from bots.strategies.knowledge import Knowledge
from bots.strategies.medium.danger import is_heavy
from games.engine.cards import Card, Cards, of_suit, rank_of, suit_of
from games.engine.tricks import winning_card
from games.engine.view import PlayPrompt


class Outlook:
    """What is certain about a trick once `card` is added, wherever the unseen cards lie."""

    def __init__(self, known: Knowledge, card: Card) -> None:
        assert isinstance(known.you.prompt, PlayPrompt)
        self.known, self.rules, self.card = known, known.rules, card
        self.legal = known.you.prompt.legal
        self.trick = (*known.trick.cards, card)
        self.led = suit_of(self.trick[0])
        self.unseen = known.unseen[self.led]
        self.higher = tuple(other for other in self.unseen if rank_of(other) > rank_of(card))
        self.points = known.rules.points(card)
        self.on_table = sum(map(known.rules.points, known.at_stake))
        self.leading_seat = known.winner_after(card)
        self.sure_winner = known.sure_winner_after(card)
        self.team = known.rules.team_of(known.seat)
        self.threat = known.opposing_shooter

    def facts(self) -> Iterator[FactJson]:
        """Use only the first: each later one assumes that those before it did not apply."""
        if len(self.legal) == 1:
            yield FactJson(code="only_card", card=self.card)
        if self.wins():
            yield from self._taking()
        if not self.known.trick.cards:
            yield from self._leading()
        if self.loses():
            yield from self._giving()
            yield from self._losing()
        yield from self._contesting()

    def wins(self) -> bool:
        return self.sure_winner == self.known.seat

    def loses(self) -> bool:
        """Whether the card is sure to lose. A higher one counts only if no twin can cancel it."""
        if suit_of(self.card) != self.led or self.trick.count(self.card) > 1:
            return True
        return any(
            rank_of(other) > rank_of(self.card)
            and self.trick.count(other) == 1
            and not (self.known.later and other in self.unseen)
            for other in of_suit(self.trick, self.led)
        )

    def _taking(self) -> Iterator[FactJson]:
        known, card, teams = self.known, self.card, self.rules.teams
        cards = (*known.at_stake, card)
        penalty = any(self.rules.points(each) > 0 for each in cards)
        if bonus := sum(min(self.rules.points(each), 0) for each in cards):
            yield FactJson(code="take_bonus", card=card, points=-bonus)
        if penalty and self.threat is not None:
            yield FactJson(code="stop_moon", card=card, seat=self.threat, teams=teams)
        forced = all(self._instead(other).wins() for other in self.legal)
        if penalty and known.moon_candidate == known.side and not forced and not known.has_revoked:
            yield FactJson(code="moon_alive", card=card, teams=teams)
        if not known.later and not penalty and not self._brings_hidden_cards():
            yield FactJson(code="free_trick", card=card)
        if len(self.trick) > 1 and forced:
            yield FactJson(code="must_take", card=card)

    def _leading(self) -> Iterator[FactJson]:
        card = self.card
        if not self.unseen:
            yield FactJson(code="lead_dead_suit", card=card)
        heavy = [other for other in self.higher if is_heavy(self.rules, other)]
        if heavy and self.rules.decks == 1 and self._all_face_up():
            yield FactJson(code="lead_flush", card=card, other_card=heavy[0])
        if self.higher == self.unseen:
            yield FactJson(code="lead_lowest", card=card)
        if self.higher and len(self.known.mine[self.led]) == 1:
            yield FactJson(code="lead_last", card=card)
        if self.higher:
            count, out_of = len(self.higher), len(self.unseen)
            yield FactJson(code="lead_beatable", card=card, count=count, out_of=out_of)
        yield FactJson(code="lead_top", card=card)

    def _giving(self) -> Iterator[FactJson]:
        """What the card's points, or their absence, mean for whoever takes the trick."""
        card, points, winner, teams = self.card, self.points, self.sure_winner, self.rules.teams
        could_give = max(map(self.rules.points, self._losers()))
        if winner is not None and winner in self.team and points < could_give:
            yield FactJson(code="spare_partner", card=card, seat=winner)
        if winner is not None and self.threat is not None:
            if winner % self.rules.sides != self.threat and points > 0:
                yield FactJson(code="split_points", card=card, seat=self.threat, teams=teams)
            others = any(map(self.known.completes_moon, self._losers()))
            if others and could_give > max(points, 0) and not self.known.completes_moon(card):
                yield FactJson(code="deny_moon", card=card, seat=self.threat, teams=teams)
        if points <= 0:
            return
        if winner is not None and winner in self.team:
            yield FactJson(code="partner_takes", card=card, points=points, seat=winner)
        if self._partner_may_win():
            yield FactJson(code="shed_unless_partner", card=card, points=points)
        # Points are not shed if the trick is held over, or if they complete an opponent's moon.
        if self.leading_seat is not None and not self.known.completes_moon(card):
            yield FactJson(code="shed_points", card=card, points=points)

    def _losing(self) -> Iterator[FactJson]:
        card = self.card
        if suit_of(card) != self.led:
            yield from self._discarding()
        if self.on_table > 0:
            yield FactJson(code="duck_points", card=card, points=self.on_table)
        if card == max(self._losers(), key=rank_of):
            yield FactJson(code="duck_high", card=card)
        yield FactJson(code="duck", card=card)

    def _discarding(self) -> Iterator[FactJson]:
        card, void = self.card, [self.led]
        if other := caught_by(self.known, card):
            yield FactJson(code="discard_catcher", card=card, suits=void, other_card=other)
        mine = self.known.mine[suit_of(card)]
        if len(mine) == 1:
            yield FactJson(code="discard_last", card=card, suits=void)
        if card == mine[-1]:
            yield FactJson(code="discard_high", card=card, suits=void)
        yield FactJson(code="discard", card=card, suits=void)

    def _contesting(self) -> Iterator[FactJson]:
        card = self.card
        guarded = not self.known.hand.tricks and not self.rules.first_trick_points
        if guarded and not self._brings_hidden_cards() and self.on_table <= 0 >= self.points:
            yield FactJson(code="first_trick", card=card)
        if self.wins():
            yield FactJson(code="take", card=card)
        if winning_card(self.trick) == card:
            if not self.higher:
                yield FactJson(code="twin_out", card=card)
            yield FactJson(code="contest", card=card, count=len(self.higher))
        yield FactJson(code="duck_for_now", card=card)

    def _partner_may_win(self) -> bool:
        if self.sure_winner is not None:
            return self.sure_winner in self.team
        later = (seat for seat in self.known.later if self.known.may_hold(seat, self.led))
        return any(seat in self.team for seat in (self.leading_seat, *later) if self.rules.teams)

    def _all_face_up(self) -> bool:
        rules = self.rules
        return len(rules.deck) - rules.hand_size * rules.players == len(self.known.hand.leftovers)

    def _brings_hidden_cards(self) -> bool:
        due = len(self.known.hand.tricks) + 1 >= self.rules.leftovers_trick
        return due and not self._all_face_up()

    def _losers(self) -> Cards:
        return tuple(card for card in self.legal if self._instead(card).loses())

    def _instead(self, card: Card) -> "Outlook":
        return Outlook(self.known, card)
