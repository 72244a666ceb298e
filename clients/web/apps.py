from django.apps import AppConfig


class WebConfig(AppConfig):
    name = "clients.web"
    label = "browser"
