from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path
from drf_spectacular.views import SpectacularSwaggerView

from config import views
from config.server.monitoring import views as monitoring

api: list[URLPattern | URLResolver] = [
    path("", include("games.urls")),  # First, as moves and their feeds are most requests.
    path("config", views.ConfigView.as_view()),
    path("openapi.json", views.OpenAPIView.as_view(), name="schema"),
    path("openapi-portable.json", views.PortableOpenAPIView.as_view()),
    path("", include("players.urls")),
    path("", include("players.identities.urls")),
    path("", include("players.notifications.urls")),
    path("", include("players.oauth.urls")),
    path("", include("games.chat.urls")),
    path("", include("games.lobby.programs.urls")),
    path("", include("games.ratings.urls")),
    path("", include("games.moderation.reports.urls")),
    path("", include("games.tournaments.urls")),
    path("", include("bots.coach.urls")),
]

urlpatterns = [
    path("api/v1/", include(api)),
    path("api/docs", SpectacularSwaggerView.as_view()),
    path("admin/", admin.site.urls),
    path("healthz", monitoring.HealthView.as_view()),
    path("readyz", monitoring.ReadinessView.as_view()),
    path("metrics", monitoring.MetricsView.as_view()),
    path("", include("players.pages.urls")),
    path("", include("players.identities.page_urls")),
    path("", include("players.notifications.page_urls")),
    path("", include("players.oauth.page_urls")),
    path("", include("clients.web.urls")),
]

handler400 = "config.core.api.errors.bad_request"
handler404 = "config.core.api.errors.not_found"
handler500 = "config.core.api.errors.server_error"
