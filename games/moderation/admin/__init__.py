"""Every page of the admin panel. No model is registered anywhere else, and none can be edited."""

from django.contrib import admin
from django.contrib.auth.admin import GroupAdmin
from django.contrib.auth.models import Group
from django.urls import path

from games.matches.models import Match
from games.moderation.admin.apps import AppAdmin
from games.moderation.admin.audit import AuditAdmin
from games.moderation.admin.barred_words import barred_words_view
from games.moderation.admin.matches import MatchAdmin
from games.moderation.admin.own_password import OwnPasswordView
from games.moderation.admin.players import PlayerAdmin
from games.moderation.admin.reports import ReportAdmin
from games.moderation.admin.signs import signs_view
from games.moderation.admin.tournaments import TournamentAdmin
from games.moderation.models import AuditEntry
from games.moderation.reports.models import Report
from games.tournaments.models import Tournament
from players.models import App, Player

admin.site.index_title = "Dashboard"
admin.site.index_template = "moderation/dashboard.html"
admin.site.extra_urls = lambda: [  # type: ignore[attr-defined]
    path("signs/", admin.site.admin_view(signs_view), name="signs"),
    path("barred-words/", admin.site.admin_view(barred_words_view), name="barred_words"),
    path("password_change/", admin.site.admin_view(OwnPasswordView.as_view())),
]

admin.site.register(Report, ReportAdmin)
admin.site.register(Match, MatchAdmin)
admin.site.register(Tournament, TournamentAdmin)
admin.site.register(Player, PlayerAdmin)
admin.site.register(App, AppAdmin)
admin.site.register(AuditEntry, AuditAdmin)

# Django's own page would change what moderators may do with no reason and no audit entry.
if isinstance(admin.site.get_model_admin(Group), GroupAdmin):
    admin.site.unregister(Group)
