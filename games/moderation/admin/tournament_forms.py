"""What the actions on a tournament ask."""

import re

from django import forms
from rest_framework.exceptions import ValidationError
from unfold.widgets import UnfoldAdminTextInputWidget

from games.moderation.admin.forms import ActionForm, NotifyingForm
from games.moderation.admin.rounds import table_lines
from games.moderation.admin.search import Search
from games.tournaments.models import Entrant, EntrantStatus, Tournament
from games.tournaments.selectors import entry_of
from games.tournaments.serializers import NewTournamentSerializer
from players.public.selectors import find_player

ENTRANTS_OFFERED = 20


class RenameTournamentForm(NotifyingForm):
    name = forms.CharField(label="New name", widget=UnfoldAdminTextInputWidget)

    def clean_name(self) -> str:
        """Read as a new tournament's name is, so that the two cannot come to differ."""
        creating = NewTournamentSerializer()
        try:
            name = creating.fields["name"].run_validation(self.cleaned_data["name"])
            return creating.validate_name(name)
        except ValidationError as error:
            raise forms.ValidationError(list(error.detail)) from None


class DisqualifyForm(NotifyingForm):
    """It first finds the entrant, since there can be far too many to list."""

    preface = "moderation/parts/entrant_choice.html"
    player_id = forms.CharField(widget=forms.HiddenInput)

    def prepare(self, subject: Tournament) -> None:
        self.entrant = _entrant(subject, self["player_id"].value() or "")
        self.is_ready = self.entrant is not None and not _is_disqualified(self.entrant)
        if not self.is_ready:
            search = Search(self.initial.get("q", ""), self.moderator)
            found = list(search.entrants(subject)[: ENTRANTS_OFFERED + 1])
            self.typed, self.found = search.typed, found[:ENTRANTS_OFFERED]
            self.has_more = len(found) > ENTRANTS_OFFERED

    def clean_player_id(self) -> str:
        typed: str = self.cleaned_data["player_id"]
        return self.entrant.player_id if self.entrant else typed


class AnnulTableForm(ActionForm):
    """The tournament's page links to it from each table."""

    preface = "moderation/parts/table_choice.html"
    pairing_id = forms.IntegerField(widget=forms.HiddenInput)

    def prepare(self, subject: Tournament) -> None:
        typed = self["pairing_id"].value() or ""
        ids = [typed] if re.fullmatch("[0-9]{1,18}", typed) else []
        self.tables = table_lines(subject, pk__in=ids)
        self.is_ready = any(table.can_be_annulled for table in self.tables)

    def clean(self) -> None:
        if not self.tables:
            raise forms.ValidationError("No such table.")  # The preface says so.


def _entrant(tournament: Tournament, id_or_username: str) -> Entrant | None:
    """A deleted player's results stay in the standings, so their id is taken as it is."""
    if "\x00" in id_or_username:  # PostgreSQL cannot be asked about one.
        return None
    player = find_player(id_or_username)
    return entry_of(tournament, player.pk if player else id_or_username)


def _is_disqualified(entrant: Entrant) -> bool:
    return entrant.status == EntrantStatus.DISQUALIFIED
