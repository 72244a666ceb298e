"""The form on a report's page. It offers only what would succeed."""

from django import forms

from games.matches.selectors import sound_table
from games.moderation import match_actions
from games.moderation.admin.acting import refusal
from games.moderation.admin.forms import NotifyingForm, TermField, checkbox, hidden_name, text_area
from games.moderation.decisions import (
    SANCTIONS,
    Decision,
    match_keeps_name,
    name_is_gone,
    require_sanction_possible,
)
from games.moderation.models import Action
from games.moderation.reports.models import Report

_VERDICTS = {
    Action.DISMISS_REPORT: "Dismiss",
    Action.UPHOLD_REPORT: "Uphold only",
    Action.WARN: "Warn",
    Action.RESET_NAME: "Reset the name",
    Action.MUTE: "Mute",
    Action.SUSPEND: "Suspend",
}


class DecisionForm(NotifyingForm):
    verdict = forms.TypedChoiceField(coerce=Action, widget=forms.RadioSelect)
    term = TermField()
    remove_message = checkbox("Remove the message")
    clear_name = checkbox("Clear the match's name")
    annul = checkbox("Annul the match")
    reason = text_area("Reason", "A player who is sanctioned reads this. Do not name the reporter.")

    def prepare(self, subject: Report) -> None:
        report, moderator = subject, self.moderator
        refusals = {
            sanction: refusal(require_sanction_possible, moderator, report, sanction)
            for sanction in SANCTIONS
        }
        self.limits = sorted({problem.detail for problem in refusals.values() if problem})
        self.fields["name"] = hidden_name(report.player)
        verdicts = dict(_VERDICTS)
        if report.about_tournament:
            verdicts[Action.RESET_NAME] = "Reset the tournament's name"
        elif report.about_match_name:
            verdicts[Action.RESET_NAME] = "Reset the match's name"
        elif name_is_gone(report):
            verdicts[Action.RESET_NAME] = "Bar the old name"
            self.limits.append(
                "The player has changed the name since, and keeps the new one. Upholding the "
                "report bars the old one; “Bar the old name” also warns them."
            )
        table = sound_table(report.match_id) if report.match_id else None
        if report.about_match_name and not table:
            del verdicts[Action.RESET_NAME]
        self.fields["verdict"].choices = [  # type: ignore[attr-defined]
            (verdict.value, label)
            for verdict, label in verdicts.items()
            if not refusals.get(verdict)
        ]
        if not table or refusal(match_actions.require_possible, moderator, table, Action.ANNUL):
            del self.fields["annul"]
        if not (table and report.message and report.message.text) or report.message.removed_at:
            del self.fields["remove_message"]
        if not (table and match_keeps_name(report)):
            del self.fields["clear_name"]

    def clean(self) -> None:
        chosen = self.cleaned_data
        acts = any(map(chosen.get, ("remove_message", "clear_name", "annul")))
        if acts and chosen.get("verdict") == Action.DISMISS_REPORT:
            self.add_error("verdict", "Dismissing changes nothing. Uphold it, or clear the boxes.")

    def decision(self) -> Decision:
        return Decision(**self.answers())
