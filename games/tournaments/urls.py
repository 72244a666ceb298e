from django.urls import include

from config.core.api.paths import path
from games.tournaments import views
from games.tournaments.swiss import views as swiss

in_a_tournament = [
    path("join", views.JoinView.as_view()),
    path("leave", views.LeaveView.as_view()),
    path("start", views.StartView.as_view()),
    path("finish", views.FinishView.as_view()),
    path("cancel", views.CancelView.as_view()),
    path("next-season", views.NextSeasonView.as_view()),
    path("seasons", views.SeasonsView.as_view()),
    path("entrants", views.EntrantsView.as_view()),
    path("entrants/<key:player_id>", views.EntrantView.as_view()),
    path("play", views.PlayView.as_view()),
    path("standings", views.StandingsView.as_view()),
    path("standings.csv", views.SpreadsheetView.as_view()),
    path("rounds/<number:number>", swiss.RoundView.as_view()),
    path("rounds/<number:number>/start", swiss.RoundStartView.as_view()),
    path("rounds/<number:number>/sit-out", swiss.SitOutView.as_view()),
    path("rounds/<number:number>/calendar.ics", swiss.RoundCalendarView.as_view()),
    path("hands/<number:number>", views.HandView.as_view()),
    path("events", views.EventsView.as_view()),
]

urlpatterns = [
    path("tournaments", views.TournamentsView.as_view()),
    path("tournaments/daily", views.DailyView.as_view()),
    path("tournaments/<key:tournament_id>", views.TournamentView.as_view()),
    path("tournaments/<key:tournament_id>/", include(in_a_tournament)),
]
