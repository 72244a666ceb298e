"""The panel's "Change password". As in the API, it signs out whatever the old one opened."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.views import PasswordChangeView
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.urls import reverse_lazy
from unfold.forms import AdminOwnPasswordChangeForm

from games.moderation.admin.base import moderator_of
from players.accounts.hashing import HASHING
from players.mail.warnings import warn_owner
from players.models import Purpose
from players.tokens.services import revoke_tokens


class OwnPasswordView(PasswordChangeView):
    form_class = AdminOwnPasswordChangeForm
    success_url = reverse_lazy("admin:password_change_done")

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return admin.site.each_context(self.request) | super().get_context_data(**kwargs)

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        HASHING.enter()
        return super().post(request, *args, **kwargs)

    @transaction.atomic
    def form_valid(self, form: Any) -> HttpResponse:
        response = super().form_valid(form)
        revoke_tokens(moderator_of(self.request).tokens.all())
        warn_owner(moderator_of(self.request), Purpose.PASSWORD_CHANGED)
        return response
