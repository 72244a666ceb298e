"""What each action asks. A form's own fields become the arguments of the action's service."""

import hashlib
import secrets
from datetime import timedelta
from functools import cached_property
from typing import Any

from django import forms
from django.utils.text import Truncator, normalize_newlines
from unfold.widgets import (
    UnfoldAdminSelectWidget,
    UnfoldAdminTextareaWidget,
    UnfoldBooleanWidget,
)

from games.matches.models import Match
from games.matches.selectors import listed_table
from games.moderation.audit import ActionContext
from games.moderation.match_actions import removable_messages, replaceable_seats
from games.moderation.models import MAX_REASON_LENGTH
from games.moderation.player_actions import withdrawable
from players.models import Player

TERMS: dict[str, timedelta | None] = {
    "1 hour": timedelta(hours=1),
    "1 day": timedelta(days=1),
    "3 days": timedelta(days=3),
    "7 days": timedelta(days=7),
    "30 days": timedelta(days=30),
    "Good": None,
}
_EXTENSIONS = {
    60: "1 minute",
    600: "10 minutes",
    3600: "1 hour",
    86_400: "1 day",
    3 * 86_400: "3 days",
    7 * 86_400: "7 days",
}
_COMMON_FIELDS = ("reason", "note", "form_id", "anyway")


class _TextField(forms.CharField):
    def to_python(self, value: Any) -> str:
        """A browser counts a line break as one character, and sends it as two."""
        return normalize_newlines(super().to_python(value) or "")


def text_area(label: str, help_text: str = "", *, required: bool = True) -> forms.CharField:
    return _TextField(
        label=label,
        help_text=help_text,
        required=required,
        max_length=MAX_REASON_LENGTH,
        widget=UnfoldAdminTextareaWidget({"rows": 2}),
    )


def dropdown(label: str, **options: Any) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(label=label, widget=UnfoldAdminSelectWidget, **options)


def checkbox(label: str) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False, widget=UnfoldBooleanWidget)


class TermField(forms.ChoiceField):
    """How long a sanction lasts: a span of time, or None for good."""

    def __init__(self) -> None:
        choices = [(name, f"For {name.lower()}") for name in TERMS]
        super().__init__(
            label="How long", choices=choices, initial="1 day", widget=UnfoldAdminSelectWidget
        )

    def clean(self, value: Any) -> timedelta | None:
        return TERMS[super().clean(value)]


class ActionForm(forms.Form):
    preface = ""  # A template to show above the form.
    is_ready = True  # False while the preface has yet to settle what is acted on.

    reason = text_area("Reason", "Kept in the audit log. Only moderators read it.")
    form_id = forms.CharField(required=False, initial=secrets.token_hex, widget=forms.HiddenInput)
    anyway = checkbox("Act despite my conflict of interest, and mark it in the audit log")

    def __init__(self, subject: Any, moderator: Player, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.moderator = moderator
        self.prepare(subject)
        self.order_fields([name for name in self.fields if name not in _COMMON_FIELDS])

    def prepare(self, subject: Any) -> None:
        """Fit the choices to the match, player or report that is acted on."""

    @cached_property
    def submission(self) -> str:
        """An id that is the same if the form is sent twice, but not if it is reopened or edited."""
        if not self.data.get("form_id"):
            return secrets.token_hex(16)
        return hashlib.sha256(repr(sorted(self.data.items())).encode()).hexdigest()[:32]

    def action_context(self) -> ActionContext:
        reason, note = self.cleaned_data["reason"], self.cleaned_data.get("note", "")
        anyway = self.cleaned_data["anyway"]
        return ActionContext(
            self.moderator, reason, note, submission=self.submission, anyway=anyway
        )

    def answers(self) -> dict[str, Any]:
        return {k: v for k, v in self.cleaned_data.items() if k not in _COMMON_FIELDS}


class ExtendForm(ActionForm):
    seconds = dropdown("Extra time", choices=_EXTENSIONS, coerce=int, initial=86_400)


class ReplaceForm(ActionForm):
    def prepare(self, subject: Match) -> None:
        seats = replaceable_seats(listed_table(subject))
        choices = [(seat.player_id, f"{seat.player} (seat {seat.number})") for seat in seats]
        self.fields["player_id"] = dropdown("Player", choices=[("", "Choose a player"), *choices])


class RemoveMessageForm(ActionForm):
    def prepare(self, subject: Match) -> None:
        shown = removable_messages(subject).filter(match__sealed=False)
        choices = [
            (message.seq, f"{message.author}: {Truncator(message.text).chars(80)}")
            for message in shown.select_related("author").order_by("-seq")
        ]
        self.fields["seq"] = dropdown(
            "Message", choices=[("", "Choose a message"), *choices], coerce=int
        )


class NotifyingForm(ActionForm):
    """For an action whose reason is sent to the player."""

    reason = text_area("Reason", "The player reads this, so do not say who reported them.")
    note = text_area("Note for moderators", "Optional. The player does not see it.", required=False)


def hidden_name(player: Player) -> forms.CharField:
    """Sends back the name that the moderator saw, so that a newer one is not reset by mistake."""
    return forms.CharField(required=False, initial=player.display_name, widget=forms.HiddenInput)


class ResetNameForm(NotifyingForm):
    def prepare(self, subject: Player) -> None:
        self.fields["name"] = hidden_name(subject)


class TermForm(NotifyingForm):
    term = TermField()


class WithdrawWarningForm(NotifyingForm):
    def prepare(self, subject: Player) -> None:
        choices = [
            (warning.pk, f"{warning.at:%Y-%m-%d}: {Truncator(warning.reason).chars(60)}")
            for warning in withdrawable(self.moderator, subject)
        ]
        self.fields["warning_id"] = dropdown("Warning", choices=choices, coerce=int)
