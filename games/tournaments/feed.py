from config.core.errors import Errors
from config.core.feeds.sources import Feed, FeedSource
from games.matches.models import Visibility
from games.tournaments.answers import TournamentEventJson
from games.tournaments.changes import TOURNAMENTS
from games.tournaments.models import News
from games.tournaments.selectors import load_tournament
from players.models import Player


class TournamentEvents(FeedSource[None]):
    """Everyone who may see a tournament gets the same feed."""

    def __init__(self, key: str) -> None:
        tournament = load_tournament(key)
        self.key, self.channel, self.head = key, TOURNAMENTS.channel(key), tournament.seq
        self._only_for = None
        if tournament.visibility == Visibility.PRIVATE:
            entrants = tournament.entrants.values_list("player", flat=True)
            self._only_for = {tournament.organiser_id, *entrants}

    def viewpoint(self, player: Player) -> None:
        if self._only_for is not None and player.pk not in self._only_for:
            raise Errors.not_found("tournament")

    def feed(self, viewpoint: None, until: str | None) -> Feed:
        return Feed("events", self.channel, self.head, self._read)

    def needs_query(self, after: int) -> bool:
        return after < self.head

    def _read(self, after: int, limit: int) -> list[TournamentEventJson]:
        span = (after + 1, min(self.head, after + limit))
        news = News.objects.filter(tournament=self.key, seq__range=span).order_by("seq")
        return [
            {"seq": seq, "type": kind, "at": at, "round": number}
            for seq, kind, at, number in news.values_list("seq", "type", "at", "round")
        ]
