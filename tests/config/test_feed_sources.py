"""A source says truly when it needs a query, since an audience runs the rest on the event loop."""

from itertools import product

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from config.core.feeds import responses
from config.core.feeds.sources import FeedSource
from config.core.problems import Problem
from games.chat.feed import Chat
from games.matches.log.feed import MatchEvents
from games.tournaments.feed import TournamentEvents
from players.models import Player
from players.notifications.feed import Notifications
from tests.kit.chat import say
from tests.kit.tables import seat
from tests.kit.tournaments import organise


def match_id(api):
    """One with a spectator, a block, and a player whose chat is off."""
    table = seat(api, people=4, preset="no_pass", visibility="public", turn_seconds=600)
    api.guest()
    table.answer(table.view()["hand"]["waiting_for"][0])
    say(table, 0, "Hello")
    table[1].put(f"/me/blocks/{table[0].id}").ok(204)
    table[2].patch("/me", {"chat": False}).ok()
    return table.id


def tournament_id(api):
    event = organise(api, "swiss", entrants=4)
    event.start()
    return event.id


KEYS = {
    MatchEvents: match_id,
    Chat: match_id,
    TournamentEvents: tournament_id,
    Notifications: lambda api: seat(api, people=2)[1].id,
}


def check_every_page(source, players):
    """From the end back, since a source may keep what it has read."""
    pages = 0
    for after, player, until in product(range(source.head, -1, -1), players, (None, "turn")):
        with CaptureQueriesContext(connection) as queries:
            try:
                feed = source.feed(source.viewpoint(player), until)
            except Problem:
                feed = None
            needs_query = source.needs_query(after)
            assert not queries
            if feed:
                responses.render(feed, after, stream=False)
                assert bool(queries) == needs_query, (after, player, until)
                pages += 1
    assert pages


@pytest.mark.parametrize("kind", FeedSource.__subclasses__())
def test_a_page_makes_a_query_exactly_when_its_source_says_so(api, kind):
    source = kind(KEYS[kind](api))
    assert source.head > 0
    check_every_page(source, list(Player.objects.all()))
