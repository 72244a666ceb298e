"""Whatever refuses a request to the admin panel, the moderator gets a page that says why."""

import json
from collections.abc import Callable
from http import HTTPStatus

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.template.response import SimpleTemplateResponse
from django.utils.cache import add_never_cache_headers

from config.core.api.errors import PROBLEM_JSON, as_problem, problem_response
from config.core.errors import Errors

_PANEL = "/admin/"


class RefusalPages:
    """Middleware, since some refusals come before any view: an unreadable form, or a stale one."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if request.path_info.startswith(_PANEL) and _needs_a_page(request, response):
            response.content = _page(request, response.status_code, _why(request, response))
            response["Content-Type"] = "text/html; charset=utf-8"
            response["Content-Length"] = len(response.content)
            add_never_cache_headers(response)
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not request.path_info.startswith(_PANEL):
            return None
        if isinstance(error, Http404):
            return problem_response(Errors.not_found("panel_page"))
        problem = Errors.not_allowed() if isinstance(error, PermissionDenied) else as_problem(error)
        return problem_response(problem) if problem else None


def _needs_a_page(request: HttpRequest, response: HttpResponse) -> bool:
    if isinstance(response, SimpleTemplateResponse):
        return False
    if response.status_code == HTTPStatus.BAD_REQUEST:
        # A program that sends what cannot be read gets the same JSON at every address.
        return "text/html" in request.headers.get("Accept", "")
    return response.status_code > HTTPStatus.BAD_REQUEST


def _why(request: HttpRequest, response: HttpResponse) -> str:
    if response.get("Content-Type") == PROBLEM_JSON:
        return str(json.loads(response.content)["detail"])
    if response.status_code == HTTPStatus.FORBIDDEN:  # Only the check against CSRF is left.
        return Errors.not_allowed("stale_form").detail
    if response.status_code == HTTPStatus.METHOD_NOT_ALLOWED:
        return Errors.method_not_allowed(method=request.method).detail
    return HTTPStatus(response.status_code).description


def _page(request: HttpRequest, status: int, why: str) -> str:
    """The panel's frame needs a moderator, and the database, which may be what has failed."""
    context = {"title": HTTPStatus(status).phrase.capitalize(), "why": why}
    is_fault = status >= HTTPStatus.INTERNAL_SERVER_ERROR
    if is_fault or not hasattr(request, "user") or not admin.site.has_permission(request):
        return render_to_string("moderation/bare_refusal.html", context)
    # It is too late to mark a message as read, so any that wait are kept for the next page.
    frame = admin.site.each_context(request) | {"messages": ()}
    return render_to_string("moderation/refusal.html", frame | context, request)
