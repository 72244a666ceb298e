"""The page where moderators bar words, and allow them again."""

import re

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from unfold.widgets import UnfoldAdminTextareaWidget

from config.core.problems import Problem
from games.moderation import roles, word_actions
from games.moderation.admin.base import moderator_of, render_page
from games.moderation.admin.forms import text_area
from games.moderation.audit import ActionContext
from players.names.barred_words.models import BarredWord


class _BarForm(forms.Form):
    reason = text_area("Reason", "For the audit log.")
    words = forms.CharField(
        label="Words or phrases",
        help_text="One a line, or with commas between. Add plurals and other forms too.",
        widget=UnfoldAdminTextareaWidget({"rows": 4}),
    )
    field_order = ["words", "reason"]

    def apply(self, context: ActionContext) -> str:
        typed = filter(None, map(str.strip, re.split(r"[,\r\n]", self.cleaned_data["words"])))
        return f"Added to the list: {word_actions.bar_words(context, list(typed))}."


class _UnbarForm(forms.Form):
    reason = text_area("Reason", "For the audit log.")
    words = forms.ModelMultipleChoiceField(
        BarredWord.objects.all(),
        widget=forms.CheckboxSelectMultiple,
        error_messages={
            "required": "Tick the words to allow again.",
            "invalid_choice": "One of these has just been taken off the list.",
        },
    )

    def apply(self, context: ActionContext) -> str:
        chosen = [word.pk for word in self.cleaned_data["words"]]
        return f"Taken off the list: {word_actions.unbar_words(context, chosen)}."


def barred_words_view(request: HttpRequest) -> HttpResponse:
    if not request.user.has_perm(roles.ACT_ON_PLAYERS):
        raise PermissionDenied
    bar = _BarForm(request.POST if "bar" in request.POST else None, prefix="bar")
    unbar = _UnbarForm(request.POST if "unbar" in request.POST else None, prefix="unbar")
    form = bar if bar.is_bound else unbar
    if form.is_valid():
        try:
            done = form.apply(ActionContext(moderator_of(request), form.cleaned_data["reason"]))
        except Problem as problem:
            form.add_error("words", problem.detail.removeprefix("words: "))
        else:
            messages.success(request, done)
            return redirect("admin:barred_words")
    return render_page(
        request, "barred_words", {"title": "Barred words", "bar": bar, "unbar": unbar}
    )
