"""Finding players, matches and whatever concerns them from what a moderator types."""

import re
from functools import cached_property
from typing import Any

from django.db.models import Case, OuterRef, Q, QuerySet, Subquery, When

from games.matches.invite_codes import read_code
from games.matches.models import FormerSeat, Match, Seat
from games.moderation import conflicts
from games.moderation.audit import entries_for
from games.moderation.models import Action
from games.moderation.reports.models import Report
from games.tournaments.models import Entrant, EntrantStatus, Tournament
from players.models import Player
from players.names.rules import username_key

SHORTEST_ID = 6
MOST_NAMESAKES = 50
_MOST_TERMS = 4
_LONGEST_SEARCH = 300
_ID_IN_LINK = re.compile(r"/([0-9a-f]{20})(?![0-9a-f])")


def _pattern(typed: str) -> str:
    """Spells out each letter's cases: SQLite knows only ASCII's, as does PostgreSQL's C locale."""

    def in_any_case(letter: str) -> str:
        cases = {case for case in (letter, letter.lower(), letter.upper()) if len(case) == 1}
        return f"[{''.join(sorted(cases))}]" if len(cases) > 1 else re.escape(letter)

    return "".join(map(in_any_case, typed.strip()))


def _player_is(typed: str) -> Q:
    return Q(pk=typed.strip().lower()) | Q(username_key=username_key(typed))


def _nearness(typed: str) -> Case:
    """Orders players: by their id or username, by their whole name, and then the rest."""
    whole_name = When(display_name__iregex=f"^{_pattern(typed)}$", then=1)
    return Case(When(_player_is(typed), then=0), whole_name, default=2)


class Search:
    """One search. `too_broad` says afterwards whether it left some namesakes out."""

    def __init__(self, typed: str, moderator: Player) -> None:
        self.typed = typed.replace("\x00", "").strip()[:_LONGEST_SEARCH]
        self.moderator = moderator
        self.too_broad = False

    def players(self) -> Q:
        return self._named(self.typed)

    def matches(self) -> Q:
        """By id, invite code, name or player. "Ann + Bob" finds the matches that have both."""
        separator = " + " if " + " in self.typed else "+"
        terms = [term.strip() for term in self.typed.split(separator, _MOST_TERMS - 1)]
        if len(terms) > 1 and (
            not all(terms) or self._player_ids(self.typed) or _matches_named(self.typed).exists()
        ):
            terms = [self.typed]  # The plus is part of a name.
        return Q(*(Q(pk__in=self._match_ids(term)) for term in terms))

    def apps(self) -> Q:
        owned = Q(owner__in=self._player_ids(self.typed))
        return Q(pk=self.typed.lower()) | Q(name__iregex=_pattern(self.typed)) | owned

    def tournaments(self) -> Q:
        organised = Q(organiser__in=Player.objects.filter(self.players()))
        return self._tournaments_named() | organised

    def entrants(self, tournament: Tournament) -> QuerySet[Entrant]:
        """Exact names first, then the earliest to enter. With nothing typed, all of them."""
        entrants = tournament.entrants.exclude(status=EntrantStatus.MERGED).select_related("player")
        if not self.typed:
            return entrants.order_by("pk")
        named = Player.objects.filter(self.players(), entries__tournament=tournament)
        nearness = named.filter(pk=OuterRef("player")).values(nearness=_nearness(self.typed))
        return entrants.filter(player__in=named).order_by(Subquery(nearness[:1]), "pk")

    def reports(self) -> Q:
        return self._concerning("player")

    def entries(self) -> Q:
        """A decision belongs to the tournament that its report was about."""
        reported = Q(report__in=Report.objects.filter(tournament__in=self._tournament_ids))
        return self._concerning("moderator", "player") | reported

    def _concerning(self, *player_fields: str) -> Q:
        """Rows about the match, the tournament or its matches, or a player in these fields."""
        players, tournaments = self._player_ids(self.typed), self._tournament_ids
        condition = _id_begins(self.typed, "match__id") | Q(tournament__in=tournaments)
        condition |= Q(match__in=Match.objects.filter(tournament_id__in=tournaments))
        for field in player_fields:
            condition |= Q((f"{field}__in", players))
        return condition

    def _tournaments_named(self) -> Q:
        """By id or link, or by part of its name, or of one that a moderator replaced."""
        pattern = _pattern(self.typed)
        renamed = entries_for(self.moderator).filter(
            action=Action.RENAME_TOURNAMENT, details__old_name__iregex=pattern
        )
        former = Q(pk__in=renamed.values("tournament"))
        return _id_begins(self.typed, "pk") | Q(name__iregex=pattern) | former

    @cached_property
    def _tournament_ids(self) -> list[str]:
        """The newest. As a list, so that a search which fits none costs a long log nothing."""
        named = Tournament.objects.filter(self._tournaments_named()).order_by("-created_at")
        return self._first_few(named.values_list("pk", flat=True))

    def _named(self, term: str) -> Q:
        """By id, or by part of a username, a display name, or a name once reported or reset."""
        pattern = _pattern(term)
        present = Q(username_key__contains=username_key(term)) | Q(display_name__iregex=pattern)
        reported = conflicts.readable_reports(self.moderator).filter(player_name__iregex=pattern)
        reset = entries_for(self.moderator).filter(
            action=Action.RESET_NAME, details__old_name__iregex=pattern
        )
        former = Q(pk__in=reported.values("player")) | Q(pk__in=reset.values("player"))
        return _player_is(term) | present | former

    def _match_ids(self, term: str) -> QuerySet[Match, Any]:
        last_word = term.strip().rstrip("/").rpartition("/")[2]  # A pasted link ends in one.
        named = _id_begins(last_word, "pk") | _id_begins(term, "pk")
        if code := read_code(last_word):  # Only a whole code, so that none can be guessed in parts.
            named |= Q(invite_code=code)
        players = self._player_ids(term)
        # A union, as each part can then use an index.
        return (
            Match.objects.filter(named)
            .values("pk")
            .union(
                Seat.objects.filter(player__in=players).order_by().values("match"),
                FormerSeat.objects.filter(player__in=players).values("match"),
                _matches_named(term).values("pk"),
            )
        )

    def _player_ids(self, term: str) -> list[str]:
        """Exact names first, then the newest. The limit stops "Guest" fetching every match."""
        ids = Player.objects.filter(self._named(term)).values_list("pk", flat=True)
        return self._first_few(ids.order_by(_nearness(term), "-created_at"))

    def _first_few(self, ids: QuerySet[Any, str]) -> list[str]:
        found = list(ids[: MOST_NAMESAKES + 1])
        self.too_broad |= len(found) > MOST_NAMESAKES
        return found[:MOST_NAMESAKES]


def _matches_named(typed: str) -> QuerySet[Match]:
    """Asking for an author lets it read the index of the named matches alone."""
    return Match.objects.filter(named_by__isnull=False, name__iregex=_pattern(typed))


def _id_begins(typed: str, field: str) -> Q:
    """Lists show the start of an id, so that is enough. So is any link that holds the id."""
    if linked := _ID_IN_LINK.search(typed):
        return Q((field, linked[1]))
    lookup = "startswith" if len(typed) >= SHORTEST_ID else "exact"
    return Q((f"{field}__{lookup}", typed.lower()))
