from config.core.api.paths import path
from games.chat.views import MessagesReadView, MessagesView

urlpatterns = [
    path("matches/<key:match_id>/messages", MessagesView.as_view()),
    path("matches/<key:match_id>/messages/read", MessagesReadView.as_view()),
]
