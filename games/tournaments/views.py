from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import Any

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from config.core.api.pagination import PageQuery, page_of, paged, paged_together, slice_of
from config.core.errors import Errors
from config.core.feeds.responses import FEED_RENDERERS, FeedQuery, feed_response, feed_schema
from config.core.rate_limits import client_address
from config.core.transactions import on_its_own
from games.matches.api.answers import MatchJson
from games.matches.api.views import TableView
from games.tournaments import (
    answers,
    entering,
    leaderboard,
    limits,
    organising,
    seasons,
    serializers,
)
from games.tournaments.duplicate.comparison import Comparison
from games.tournaments.duplicate.daily import daily_deal
from games.tournaments.feed import TournamentEvents
from games.tournaments.models import DUPLICATE_SEAT, Tournament
from games.tournaments.playing import current_table
from games.tournaments.presentation import (
    as_seen_by,
    entrant_json,
    tournament_json,
)
from games.tournaments.progress import advance_after_commit
from games.tournaments.selectors import (
    counted_entrants,
    is_visible,
    tournament_for,
    tournaments_for,
)
from games.tournaments.standings import standings_of
from players.api.endpoints import READ_OR_PLAY, PlayerView


def answers_with_tournament(operation_id: str, **described: Any) -> Callable[[Any], Any]:
    described = {"request": None, "responses": {200: answers.TournamentJson}} | described
    return extend_schema(operation_id=operation_id, **described)


def find_tournament(view: PlayerView, tournament_id: str, invite_code: str) -> Tournament:
    """One that the caller may see. Wrong codes are limited."""
    guessing: AbstractContextManager[None] = nullcontext()
    if invite_code:
        guessing = limits.CODE_GUESSES.on_failure(client_address(view.request))
    with guessing:
        return tournament_for(view.player, tournament_id, invite_code)


class TournamentBaseView(PlayerView):
    scope = READ_OR_PLAY
    compresses_writes = True

    def show(self, tournament_id: str, status: int = 200) -> Response:
        tournament = as_seen_by(self.player, Tournament.objects.all()).get(pk=tournament_id)
        return Response(tournament_json(tournament, self.player), status=status)

    def show_changed(self, tournament_id: str) -> Response:
        advance_after_commit(tournament_id)
        return self.show(tournament_id)

    def find(self, tournament_id: str, invite_code: str = "") -> Tournament:
        return find_tournament(self, tournament_id, invite_code)


class TournamentsView(TournamentBaseView):
    @extend_schema(
        operation_id="list_tournaments",
        parameters=[serializers.TournamentsQuery, PageQuery],
        responses=page_of(answers.TournamentJson),
    )
    def get(self, request: Request) -> Response:
        """Public tournaments and your own, newest first."""
        query = self.query(serializers.TournamentsQuery)
        found = tournaments_for(self.player, own_only=query["mine"])
        found = found.filter(day__isnull=not query["daily"])
        if "status" in query:
            found = found.filter(status__in=query["status"])
        if "format" in query:
            found = found.filter(format=query["format"])
        show = partial(tournament_json, player=self.player)
        return paged(self, as_seen_by(self.player, found), show)

    @answers_with_tournament(
        "create_tournament",
        request=serializers.NewTournamentSerializer,
        responses={201: answers.TournamentJson},
    )
    def post(self, request: Request) -> Response:
        """Organise a tournament. You need an account, and play in it only if you join."""
        body = self.body(serializers.NewTournamentSerializer)
        return self.show(organising.create(self.player, **body).pk, status=201)


class DailyView(TournamentBaseView):
    @answers_with_tournament("get_daily_deal", parameters=[serializers.DailyQuery])
    def get(self, request: Request) -> Response:
        """Today's daily deal, or an earlier day's."""
        return self.show(daily_deal(self.query(serializers.DailyQuery).get("date")).pk)


class TournamentView(TournamentBaseView):
    @answers_with_tournament("get_tournament", parameters=[serializers.TournamentQuery])
    def get(self, request: Request, tournament_id: str) -> Response:
        """A tournament, and your part in it. A code shows one only while you could join it."""
        tournament = self.find(tournament_id, **self.query(serializers.TournamentQuery))
        player = self.player
        if not (is_visible(tournament, player) or entering.has_a_place_for(tournament, player)):
            raise Errors.not_found("tournament")
        return self.show(tournament_id)


class JoinView(TournamentBaseView):
    @answers_with_tournament("join_tournament", request=serializers.JoinTournamentSerializer)
    def post(self, request: Request, tournament_id: str) -> Response:
        """Enter, while something is left to play. Repeating this has no further effect."""
        code = self.body(serializers.JoinTournamentSerializer).get("invite_code", "")
        entering.join(self.find(tournament_id, code).pk, self.player, code)
        return self.show(tournament_id)


class LeaveView(TournamentBaseView):
    @answers_with_tournament("leave_tournament")
    def post(self, request: Request, tournament_id: str) -> Response:
        """Leave the tournament and your match in it. Your results so far stand."""
        entering.leave(tournament_id, self.player, **self.body())
        return self.show_changed(tournament_id)


class StartView(TournamentBaseView):
    @answers_with_tournament("start_tournament")
    def post(self, request: Request, tournament_id: str) -> Response:
        """As the organiser, start it now."""
        organising.start(tournament_id, self.player, **self.body())
        return self.show_changed(tournament_id)


class FinishView(TournamentBaseView):
    @answers_with_tournament("finish_tournament")
    def post(self, request: Request, tournament_id: str) -> Response:
        """As the organiser, close it now. Matches in play are cancelled."""
        organising.finish(tournament_id, self.player, **self.body())
        return self.show_changed(tournament_id)


class CancelView(TournamentBaseView):
    @answers_with_tournament("cancel_tournament")
    def post(self, request: Request, tournament_id: str) -> Response:
        """As the organiser, call it off. Matches in play are cancelled."""
        organising.cancel(tournament_id, self.player, **self.body())
        return self.show_changed(tournament_id)


class NextSeasonView(TournamentBaseView):
    @answers_with_tournament(
        "open_next_season",
        request=serializers.NextSeasonSerializer,
        responses={201: answers.TournamentJson, 200: answers.TournamentJson},
    )
    def post(self, request: Request, tournament_id: str) -> Response:
        """As the organiser, hold it again with those who remained. A repeat gives the same one."""
        body = self.body(serializers.NextSeasonSerializer)
        with on_its_own():  # so that the answer already counts a small group's entrants
            season_id, is_new = seasons.open_next(tournament_id, self.player, **body)
            advance_after_commit(season_id)
        return self.show(season_id, status=201 if is_new else 200)


class SeasonsView(TournamentBaseView):
    @extend_schema(
        operation_id="list_seasons", parameters=[PageQuery], responses=page_of(answers.SeasonJson)
    )
    def get(self, request: Request, tournament_id: str) -> Response:
        """This season and those before it, newest first, with their winners."""
        found = seasons.seasons_up_to(self.find(tournament_id))
        show = partial(seasons.seasons_json, player=self.player)
        return paged_together(self, found, show, order_by="-season")


class EntrantsView(TournamentBaseView):
    @extend_schema(
        operation_id="list_entrants", parameters=[PageQuery], responses=page_of(answers.EntrantJson)
    )
    def get(self, request: Request, tournament_id: str) -> Response:
        """Who has entered, earliest first."""
        entrants = counted_entrants(self.find(tournament_id)).select_related("player")
        return paged(self, entrants, entrant_json, order_by="id")


class EntrantView(TournamentBaseView):
    @answers_with_tournament("remove_entrant")
    def delete(self, request: Request, tournament_id: str, player_id: str) -> Response:
        """As the organiser, remove an entrant and their results. They cannot join again."""
        organising.remove(tournament_id, self.player, player_id)
        return self.show_changed(tournament_id)


class PlayView(TableView):
    scope = READ_OR_PLAY

    @extend_schema(operation_id="play_tournament", request=None, responses=MatchJson)
    def post(self, request: Request, tournament_id: str) -> Response:
        """Your current match, or 409 `nothing_to_play`. In a duplicate, the first call deals it."""
        return self.show(current_table(tournament_id, self.player, **self.body()))


class StandingsView(TournamentBaseView):
    @extend_schema(
        operation_id="get_standings", parameters=[PageQuery], responses=answers.StandingsJson
    )
    def get(self, request: Request, tournament_id: str) -> Response:
        """The standings as they are now, best first, with your own line."""
        tournament = self.find(tournament_id)
        standings = standings_of(tournament)
        lines, links = slice_of(self, standings.lines)
        answer: answers.StandingsJson = {
            "results": leaderboard.standings_json(lines),
            "count": len(standings.lines),
            "you": leaderboard.own_standing_json(tournament, standings, self.player),
            **links,
        }
        return Response(answer)


class SpreadsheetView(TournamentBaseView):
    @extend_schema(
        operation_id="download_standings", responses={(200, "text/csv"): OpenApiTypes.STR}
    )
    def get(self, request: Request, tournament_id: str) -> HttpResponse:
        """As the organiser, all the standings as CSV."""
        tournament = self.find(tournament_id)
        organising.require_organiser(tournament, self.player)
        limits.DOWNLOADS.spend(self.player.pk)
        return HttpResponse(
            leaderboard.standings_csv(tournament),
            content_type="text/csv; charset=utf-8",
            headers={
                "Content-Disposition": f'attachment; filename="standings-{tournament.pk}.csv"'
            },
        )


class HandView(TournamentBaseView):
    @extend_schema(
        operation_id="get_duplicate_hand",
        parameters=[PageQuery],
        responses=answers.DuplicateHandJson,
    )
    def get(self, request: Request, tournament_id: str, number: int) -> Response:
        """Everyone's result on a duplicate hand. Until you finish it, 409 `hand_in_play`."""
        hand = Comparison(self.find(tournament_id), number, self.player)
        entrants, links = slice_of(self, hand.best_first)
        answer: answers.DuplicateHandJson = {
            "number": number,
            "seat": DUPLICATE_SEAT,
            "results": hand.results_json(entrants),
            "field": hand.field_json(),
            "you": hand.own_json(),
            "best": hand.best_json(),
            "par": hand.par_json(),
            **links,
        }
        return Response(answer)


class EventsView(TournamentBaseView):
    renderer_classes = FEED_RENDERERS

    @feed_schema("events", list[answers.TournamentEventJson], name="tournament_events")
    def get(self, request: Request, tournament_id: str) -> Response:
        """What has changed in a tournament, as a feed."""
        source = TournamentEvents(tournament_id)
        return feed_response(request, self.query(FeedQuery), source, self.reader)
