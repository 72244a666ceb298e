"""One duplicate hand: how the field did, the best line, and the par."""

from collections.abc import Sequence

from config.core.errors import Errors
from games.matches.log.hands import hand_json
from games.matches.models import Hand
from games.tournaments.answers import HandLineJson, HandResultJson, ResultCountJson
from games.tournaments.duplicate.matchpoints import hand_result, in_points, percentage
from games.tournaments.duplicate.par import par_of
from games.tournaments.models import DUPLICATE_SEAT, Entrant, Tournament
from games.tournaments.selectors import entry_of
from games.tournaments.standings import duplicate_standings
from players.models import Player
from players.public.selectors import public_player


class Comparison:
    """It refuses anyone who has not finished the hand, until the tournament is over."""

    def __init__(self, tournament: Tournament, number: int, player: Player) -> None:
        if not tournament.is_duplicate:
            raise Errors.not_found("swiss_hand")
        if not 1 <= number <= tournament.hands:
            raise Errors.not_found("duplicate_hand", last=tournament.hands)
        self._own = entry_of(tournament, player.pk)
        self._has_finished = self._own is not None and len(self._own.results) >= number
        if tournament.is_live and not self._has_finished:
            raise Errors.hand_in_play("unfinished", hand=number)
        self._tournament, self._number, self._player = tournament, number, player
        self._standings = duplicate_standings(tournament)
        self._field = self._standings.field.hands[number - 1]
        self.best_first = self._standings.best_first(number)

    def results_json(self, entrant_ids: Sequence[int]) -> list[HandResultJson]:
        entrants = Entrant.objects.select_related("player").in_bulk(entrant_ids)
        results = self._standings.results
        return [
            self._result_json(entrants[pk].player, results[pk][self._number - 1], ranked=True)
            for pk in entrant_ids
        ]

    def field_json(self) -> list[ResultCountJson]:
        return [
            {"result": in_points(result, self._tournament.game.players), "count": count}
            for result, count in self._field.finished.items()
        ]

    def own_json(self) -> HandLineJson | None:
        return self._entrant_json(self._own) if self._own and self._has_finished else None

    def best_json(self) -> HandLineJson | None:
        if not self.best_first:
            return None
        return self._entrant_json(Entrant.objects.get(pk=self.best_first[0]))

    def par_json(self) -> HandLineJson | None:
        par = par_of(self._tournament, self._number, self._player)
        return self._line_json(None, Hand(**par), ranked=False) if par else None

    def _entrant_json(self, entrant: Entrant) -> HandLineJson:
        hand = Hand.objects.get(match=entrant.match_id, number=self._number)
        ranked = len(self._standings.results.get(entrant.pk, ())) >= self._number
        return self._line_json(entrant.player, hand, ranked=ranked)

    def _line_json(self, player: Player | None, hand: Hand, *, ranked: bool) -> HandLineJson:
        assert hand.scores is not None
        result = hand_result(hand.scores, DUPLICATE_SEAT)
        return {
            **self._result_json(player, result, ranked=ranked),
            "hand": hand_json(hand, self._tournament.game, scores=()),  # It has no resets.
        }

    def _result_json(self, player: Player | None, result: int, *, ranked: bool) -> HandResultJson:
        half_points, rivals = self._field.earned(result, ranked=ranked)
        return {
            "player": public_player(player) if player else None,
            "result": in_points(result, self._tournament.game.players),
            "matchpoints": half_points / 2,
            "percentage": round(percentage(half_points, rivals), 2),
            "rivals": rivals,
        }
