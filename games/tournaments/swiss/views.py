import orjson
from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from config.core.api.json import dumps
from games.tournaments.answers import RoundJson
from games.tournaments.swiss import schedule
from games.tournaments.swiss.ical import round_calendar
from games.tournaments.swiss.presentation import round_json
from games.tournaments.views import TournamentBaseView, answers_with_tournament


class RoundView(TournamentBaseView):
    @extend_schema(operation_id="get_round", responses=RoundJson)
    def get(self, request: Request, tournament_id: str, number: int) -> Response:
        """A Swiss round's tables and results."""
        # Written now, or its thousands of values would stay until the next garbage collection.
        return Response(orjson.Fragment(dumps(round_json(self.find(tournament_id), number))))


class RoundStartView(TournamentBaseView):
    @answers_with_tournament("start_round")
    def post(self, request: Request, tournament_id: str, number: int) -> Response:
        """As the organiser, bring the next round forward. It still waits for tables in play."""
        schedule.bring_forward(tournament_id, self.player, number, **self.body())
        return self.show_changed(tournament_id)


class SitOutView(TournamentBaseView):
    @answers_with_tournament("sit_out_round")
    def put(self, request: Request, tournament_id: str, number: int) -> Response:
        """Skip a round that is not yet paired. You earn nothing, and it is not an absence."""
        schedule.set_sitting_out(tournament_id, self.player, number, sits_out=True, **self.body())
        return self.show(tournament_id)

    @answers_with_tournament("cancel_sit_out")
    def delete(self, request: Request, tournament_id: str, number: int) -> Response:
        """Play the round after all, if it is not yet paired."""
        schedule.set_sitting_out(tournament_id, self.player, number, sits_out=False)
        return self.show(tournament_id)


class RoundCalendarView(TournamentBaseView):
    @extend_schema(
        operation_id="download_round_calendar", responses={(200, "text/calendar"): OpenApiTypes.STR}
    )
    def get(self, request: Request, tournament_id: str, number: int) -> HttpResponse:
        """The start of a round to come, as iCalendar."""
        return HttpResponse(
            round_calendar(self.find(tournament_id), number),
            content_type="text/calendar; charset=utf-8",
            headers={"Content-Disposition": f'attachment; filename="round-{number}.ics"'},
        )
