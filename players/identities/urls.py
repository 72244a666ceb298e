from config.core.api.paths import path
from players.identities import views

urlpatterns = [
    path("provider-requests", views.ProviderRequestsView.as_view()),
    path("provider-answers", views.ProviderAnswersView.as_view()),
]
