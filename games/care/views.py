from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games.care import more_time, names, nudges, votes
from games.care.answers import NudgeJson
from games.care.serializers import MatchChangesSerializer
from games.matches.api.answers import MatchJson
from games.matches.api.views import MatchView, TableView
from players.api.endpoints import PlayerView
from players.models import Scope


class EditableMatchView(MatchView):
    @extend_schema(operation_id="update_match", request=MatchChangesSerializer, responses=MatchJson)
    def patch(self, request: Request, match_id: str) -> Response:
        """As the host, name the match."""
        return self.show(names.rename(match_id, self.player, **self.body(MatchChangesSerializer)))


class NudgeView(PlayerView):
    scope = Scope.PLAY

    @extend_schema(operation_id="nudge", request=None, responses=NudgeJson)
    def post(self, request: Request, match_id: str) -> Response:
        """Remind whoever has kept the table waiting for an hour. Nobody gets two in a day."""
        return Response(NudgeJson(seats=nudges.nudge(match_id, self.player, **self.body())))


class TimeView(TableView):
    scope = Scope.PLAY

    @extend_schema(operation_id="give_time", request=None, responses=MatchJson)
    def post(self, request: Request, match_id: str, number: int) -> Response:
        """Give an opponent one more turn's time. A prompt gets it once."""
        return self.show(more_time.give_time(match_id, self.player, number, **self.body()))


class StopView(TableView):
    scope = Scope.PLAY

    @extend_schema(operation_id="vote_to_stop", request=None, responses=MatchJson)
    def put(self, request: Request, match_id: str) -> Response:
        """Vote to end an unrated match on the hands scored. It ends when all present agree."""
        return self.show(votes.vote_to_stop(match_id, self.player, **self.body()))

    @extend_schema(operation_id="withdraw_stop_vote", responses={200: MatchJson})
    def delete(self, request: Request, match_id: str) -> Response:
        """Withdraw your vote to end the match."""
        return self.show(votes.withdraw_vote(match_id, self.player))
