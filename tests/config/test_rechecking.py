"""What parked requests fall back on when an announcement is lost."""

from config.core.feeds.topics import GONE, stored_positions
from games.chat.selectors import CHATS
from games.matches.news import MATCHES, turn_channel
from players.models import Token
from players.notifications.inbox import INBOXES
from players.tokens.services import ACCESS
from tests.kit.tables import seat


def test_every_channel_is_read_in_one_query_a_topic(api, django_assert_num_queries):
    table = seat(api, people=2)
    table.post(0, "messages", {"text": "Hello"}).ok(201)
    expected = {
        MATCHES.channel(table.id): 3,
        turn_channel(table.id, 1): 3,
        CHATS.channel(table.id): 1,
        INBOXES.channel(table[0].id): 2,
        ACCESS.channel(Token.objects.first().pk): 0,
        **{ACCESS.channel(f"revoked-{number}"): GONE for number in range(40_000)},
    }
    with django_assert_num_queries(4):
        assert stored_positions(expected) == expected
