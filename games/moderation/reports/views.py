from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from config.core.rate_limits import client_address
from games.moderation.reports.answers import ReportJson
from games.moderation.reports.selectors import report_json
from games.moderation.reports.serializers import NewReportSerializer
from games.moderation.reports.services import file_report
from games.tournaments.limits import CODE_GUESSES
from games.tournaments.selectors import tournament_for
from players.api.endpoints import PlayerView
from players.models import Scope


class ReportsView(PlayerView):
    scope = Scope.PLAY

    @extend_schema(
        operation_id="create_report",
        request=NewReportSerializer,
        responses={201: ReportJson, 200: ReportJson},
    )
    def post(self, request: Request) -> Response:
        """Report a player to the moderators. A repeat gets 200, with the first report."""
        body = self.body(NewReportSerializer)
        if code := body.get("invite_code"):
            with CODE_GUESSES.on_failure(client_address(request)):
                tournament_for(self.player, body["tournament"], code)
        report, is_new = file_report(self.player, **body)
        return Response(report_json(report), status=201 if is_new else 200)
