from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games.lobby.summary.answers import SummaryJson, summary_json
from players.api.endpoints import ANY_TOKEN, PlayerView


class SummaryView(PlayerView):
    scope = ANY_TOKEN
    open_to_suspended = True

    @extend_schema(operation_id="get_summary", responses=SummaryJson)
    def get(self, request: Request) -> Response:
        """Who you are, what this token may do, and the counts for a home screen's badges."""
        return Response(summary_json(self.token))
