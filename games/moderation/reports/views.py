from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games.moderation.reports.answers import ReportJson
from games.moderation.reports.selectors import report_json
from games.moderation.reports.serializers import NewReportSerializer
from games.moderation.reports.services import file_report
from games.tournaments.views import find_tournament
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
        tournament_id, code = body.pop("tournament", None), body.pop("invite_code", "")
        # The code is enough even if they cannot join, so that blocking cannot prevent a report.
        event = find_tournament(self, tournament_id, code) if tournament_id else None
        report, is_new = file_report(self.player, event=event, **body)
        return Response(report_json(report), status=201 if is_new else 200)
