"""Playing one round: a deal, or a whole match, in every seating of every pairing.

As a round takes in all the opponents, a run that is cut short has played each equally often.
"""

import gc
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import TypeAlias

from bots.arena.contest import ArenaError, Contest, Pairing, Seating, seatings
from bots.arena.players import BuiltIn, Player, Seated
from bots.arena.protocol import Turn
from bots.arena.records import record_line
from bots.fast import warm_up
from games.engine import events
from games.engine.commands import Act, Command, Refusal
from games.engine.dealing import shuffled_deal
from games.engine.play import advance
from games.engine.state import State
from games.engine.view import PlayPrompt, view

COMPILED_OPPONENTS = ("sampler", "stranger")
COMPILED_PLAYERS = ("hard", "expert", *COMPILED_OPPONENTS)


@dataclass
class Tally:
    """One player's figures, summed over its seats."""

    hands: int = 0
    points: int = 0
    moons: int = 0
    wins: Fraction = Fraction(0)
    decisions: int = 0  # those that had a choice, and were timed
    cpu_seconds: float = 0
    longest_cpu_seconds: float = 0

    def time(self, seconds: float) -> None:
        self.decisions += 1
        self.cpu_seconds += seconds
        self.longest_cpu_seconds = max(self.longest_cpu_seconds, seconds)


Tallies: TypeAlias = tuple[Tally, Tally]  # of a pairing's two players
Round: TypeAlias = dict[Pairing, Tallies]
PlayedRound: TypeAlias = tuple[Round, bytes]  # with its records, if they are wanted


def play_rounds(contest: Contest, players: Seated, indexes: Iterable[int]) -> Iterator[PlayedRound]:
    _load(contest)
    # Keep loaded modules out of garbage collections, or one shows as a 100 ms decision.
    gc.freeze()
    for index in indexes:
        tallies, records = {pairing: (Tally(), Tally()) for pairing in players}, b""
        for pairing, pair in players.items():
            for number, seating in enumerate(seatings(contest.rules)):
                table = Table(contest, pairing, index, number, seating, pair, tallies[pairing])
                ended = table.play()
                if contest.records:
                    records += record_line(contest, pairing, table.id, seating, table.log, ended)
        yield tallies, records


def _load(contest: Contest) -> None:
    """Load compiled code and weights now, so that it is not timed as part of a decision."""
    if any(name in COMPILED_PLAYERS for name in contest.names + contest.opponents):
        warm_up()
    # These load more on their first moves, so as A or B they play a hand that does not count.
    practice, seating = replace(contest, whole_matches=False), seatings(contest.rules)[0]
    for name in set(contest.names).intersection(COMPILED_OPPONENTS):
        players = [BuiltIn(name)] * 2
        Table(practice, Pairing((name, name)), 0, 0, seating, players, (Tally(), Tally())).play()


@dataclass
class Table:
    """One seating of a round. Cards and seeds depend on the seat, never on who is in it."""

    contest: Contest
    pairing: Pairing
    index: int
    number: int
    seating: Seating
    players: Sequence[Player]
    tallies: Tallies
    log: list[events.Event] = field(default_factory=list)
    start_seqs: dict[int, int] = field(default_factory=dict)  # by hand
    read_seqs: Counter[int] = field(default_factory=Counter)  # by seat

    @property
    def id(self) -> str:
        return self.pairing.table_id(self.index, self.number)

    @property
    def salt(self) -> str:
        return self.pairing.salt(self.index)

    @property
    def seq(self) -> int:
        return len(self.log) + 1  # Online, a match's first event is its start.

    def play(self) -> State:
        rules = self.contest.rules
        # Single deals skip hands, so that each pass direction comes up in turn.
        skipped = 0 if self.contest.whole_matches else self.index % len(rules.pass_cycle)
        state = self._play_set(State.new(rules, skipped))
        if self.contest.whole_matches:
            while state.result is None:
                state = self._play_set(state)
            for seat in state.result.winners:
                self._tally(seat).wins += Fraction(1, len(state.result.winners))
        return state

    def _play_set(self, state: State) -> State:
        """Deal and play one hand, or as many as the rules deal at once."""
        secret = str(self.contest.seed).encode()
        for number in state.rules.set_of(state.next_deal):
            deal = shuffled_deal(state.rules, secret, self.salt, number)
            self.start_seqs[number] = self.seq + 1
            state = self._advance(state, deal)
        while waiting_for := state.waiting_for:
            state = self._take_turn(state, waiting_for[0])
        return state

    def _take_turn(self, state: State, seat: int) -> State:
        seen = view(state, seat)
        assert seen.you is not None
        assert seen.hand is not None
        seed = zlib.crc32(f"{self.contest.seed}:{self.salt}:{seat}:{seen.you.next_turn}".encode())
        seqs = self.seq, self.start_seqs[seen.hand.number], self.read_seqs[seat]
        turn = Turn(seen, seed, self.id, *seqs)
        try:
            choice, cpu_seconds = self.players[self.seating[seat]].move(turn)
        except ArenaError as error:
            raise self._fault(seat, str(error)) from None
        forced = isinstance(seen.you.prompt, PlayPrompt) and len(seen.you.prompt.legal) == 1
        if cpu_seconds is not None and not forced:
            self._tally(seat).time(cpu_seconds)
        try:
            return self._advance(state, Act(seat, choice))
        except Refusal as refusal:
            move = " ".join(map(str, choice.to_json().get("cards") or choice.to_json().values()))
            legal = f" Legal: {' '.join(refusal.legal)}." if refusal.legal else ""
            fault = f"made an illegal move, {move} ({refusal.code}). {refusal.detail}{legal}"
            raise self._fault(seat, fault) from None

    def _advance(self, state: State, command: Command) -> State:
        state, caused = advance(state, command)
        self.log += caused
        if isinstance(command, Act):
            self.read_seqs[command.seat] = self.seq
        for event in caused:
            if isinstance(event, events.MoonShot):
                self._tally(event.seat).moons += 1
            elif isinstance(event, events.HandScored):
                for seat, points in enumerate(event.scores):
                    self._tally(seat).hands += 1
                    self._tally(seat).points += points
        return state

    def _tally(self, seat: int) -> Tally:
        return self.tallies[self.seating[seat]]

    def _fault(self, seat: int, what: str) -> ArenaError:
        where = f"{self.contest.unit} {self.index + 1}"
        if self.pairing.opponent:
            where += f" of {' against '.join(self.pairing.names)}"
        name = self.pairing.names[self.seating[seat]]
        return ArenaError(f"In {where}, seat {seat}, {name} {what}")
