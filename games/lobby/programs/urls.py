from config.core.api.paths import path
from games.lobby.programs import views

urlpatterns = [
    path("programs", views.ProgramsView.as_view()),
    path("me/program", views.TermsView.as_view()),
]
