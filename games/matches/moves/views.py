from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games.matches.api.answers import MatchJson
from games.matches.api.serializers import HandQuery
from games.matches.api.views import TableView
from games.matches.formats import load_choice
from games.matches.moves import services
from games.matches.moves.planning import set_plan
from games.matches.moves.serializers import MOVE, ClaimSerializer, PlanSerializer, move_serializer
from games.matches.plans import plan_json
from games.matches.selectors import load_table, require_seat
from games.matches.table import Table
from players.api.endpoints import READ_OR_PLAY, PlayerView
from players.models import Scope


class MovesView(TableView):
    scope = Scope.PLAY

    @extend_schema(operation_id="make_move", request=MOVE, responses=MatchJson)
    def post(self, request: Request, match_id: str) -> Response:
        """Pass, play a card, or choose how a moon scores."""
        move = self.body(move_serializer(request.data))
        return self.show(
            services.submit(match_id, self.player, load_choice(move), move.get("turn"))
        )


class ClaimView(TableView):
    scope = Scope.PLAY

    @extend_schema(operation_id="claim_rest", request=ClaimSerializer, responses=MatchJson)
    def post(self, request: Request, match_id: str) -> Response:
        """Take every trick that is left, when your prompt has `can_claim`."""
        turn = self.body(ClaimSerializer).get("turn")
        return self.show(services.claim(match_id, self.player, turn))


class PlanView(PlayerView):
    scope = READ_OR_PLAY

    @extend_schema(operation_id="get_plan", parameters=[HandQuery], responses=PlanSerializer)
    def get(self, request: Request, match_id: str) -> Response:
        """Your moves in advance, with `if_led` for the `hand` asked for. Nobody else sees them."""
        return self._show(load_table(match_id), self.query(HandQuery).get("hand"))

    @extend_schema(operation_id="set_plan", request=PlanSerializer, responses=PlanSerializer)
    def put(self, request: Request, match_id: str) -> Response:
        """Change your plan. It fires at once in any hand that already waits for you."""
        wanted = self.body(PlanSerializer)
        return self._show(set_plan(match_id, self.player, **wanted), wanted["hand"])

    def _show(self, table: Table, hand: int | None) -> Response:
        seat = require_seat(table, self.player)
        return Response(plan_json(seat.plan, table.state, seat.number, hand))
