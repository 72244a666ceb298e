from config.core.api.paths import path
from games.moderation.reports.views import ReportsView

urlpatterns = [path("reports", ReportsView.as_view())]
