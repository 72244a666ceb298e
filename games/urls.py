from django.urls import include

from config.core.api.paths import path
from games.care import views as care
from games.lobby import views as lobby
from games.lobby.catalog import views as catalog
from games.lobby.opponents import OpponentsView
from games.lobby.summary import views as summary
from games.matches.log import views as log
from games.matches.moves import views as moves
from games.matches.vacations import views as vacations

in_a_match = [
    path("moves", moves.MovesView.as_view()),
    path("claim", moves.ClaimView.as_view()),
    path("events", log.EventsView.as_view()),
    path("events/read", log.EventsReadView.as_view()),
    path("plan", moves.PlanView.as_view()),
    path("hands/<number:number>", log.HandView.as_view()),
    path("record", log.RecordView.as_view()),
    path("join", lobby.JoinView.as_view()),
    path("start", lobby.StartView.as_view()),
    path("cancel", lobby.CancelView.as_view()),
    path("seats/<number:number>", lobby.SeatView.as_view()),
    path("seats/<number:number>/time", care.TimeView.as_view()),
    path("nudge", care.NudgeView.as_view()),
    path("stop", care.StopView.as_view()),
    path("leave", lobby.LeaveView.as_view()),
    path("return", lobby.ReturnView.as_view()),
    path("rematch", lobby.RematchView.as_view()),
]

urlpatterns = [
    path("matches/<key:match_id>/", include(in_a_match)),
    path("matches/<key:match_id>", care.EditableMatchView.as_view()),
    path("matches", lobby.MatchesView.as_view()),
    path("me/opponents", OpponentsView.as_view()),
    path("lobby", lobby.LobbyView.as_view()),
    path("players/<key:player_id>/matches", lobby.HistoryView.as_view()),
    path("me/summary", summary.SummaryView.as_view()),
    path("quick-match", lobby.QuickMatchView.as_view()),
    path("invites/<key:code>", lobby.InviteView.as_view()),
    path("invites/<key:code>/accept", lobby.AcceptInviteView.as_view()),
    path("presets", catalog.PresetsView.as_view()),
    path("bots", catalog.BotsView.as_view()),
    path("standing-orders", catalog.StandingOrdersView.as_view()),
    path("me/vacation", vacations.VacationView.as_view()),
]
