from config.core.api.paths import path
from players.notifications import views

urlpatterns = [
    path("me/notifications", views.NotificationsView.as_view()),
    path("me/notifications/read", views.NotificationsReadView.as_view()),
    path("me/webhooks", views.WebhooksView.as_view()),
    path("me/webhooks/<key:webhook_id>", views.WebhookView.as_view()),
    path("me/devices", views.DevicesView.as_view()),
    path("me/devices/<key:device_id>", views.DeviceView.as_view()),
]
