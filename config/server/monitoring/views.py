"""What a load balancer and Prometheus ask."""

from django.conf import settings
from django.http import HttpResponse
from django.utils.crypto import constant_time_compare
from prometheus_client import generate_latest
from prometheus_client.exposition import CONTENT_TYPE_PLAIN_0_0_4
from rest_framework.request import Request
from rest_framework.response import Response

from config.core import redis, write_failures
from config.core.api.views import APIView
from config.core.errors import Errors
from config.server.monitoring import metrics
from config.server.monitoring.backlog import Backlog
from games.matches.models import Match


class HealthView(APIView):
    schema = None

    def get(self, request: Request) -> Response:
        return Response({"status": "ok"})


class ReadinessView(APIView):
    schema = None

    def get(self, request: Request) -> Response:
        """A move needs the database, whose failure becomes a 503. It does not need Redis."""
        Match.objects.exists()
        if write_failures.writes_are_failing():
            raise Errors.unavailable("not_ready")
        return Response({"status": "ok" if settings.EMBEDDED or redis.is_up() else "degraded"})


class MetricsView(APIView):
    schema = None

    def get(self, request: Request) -> HttpResponse:
        if not settings.METRICS_TOKEN:
            raise Errors.not_found("metrics")
        scheme, _, token = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "bearer" or not constant_time_compare(token, settings.METRICS_TOKEN):
            raise Errors.not_authenticated("metrics")
        text = generate_latest(metrics.of_this_server()) + generate_latest(Backlog())
        return HttpResponse(text, content_type=CONTENT_TYPE_PLAIN_0_0_4)
