"""A change that comes with its announcement gives the very pages that a load would."""

from dataclasses import replace

import orjson
import pytest

from config.core.feeds import envelopes, responses, wakeups
from config.core.feeds.audiences import Audience
from config.core.feeds.envelopes import Envelope
from config.core.feeds.switchboard import switchboard
from games.matches.log.feed import MatchEvents
from games.matches.models import Match
from players.models import Player
from players.public.edits import PLAYERS
from tests.kit.tables import seat
from tests.kit.tournaments import SHORT

HANDS = "2C | 3C | AC | 4C"


@pytest.fixture
def announced(monkeypatch):
    """Each match's announcements, as `(position, change)`. None reaches anyone by itself."""
    made = []

    def note(positions, change):
        made.extend((at, change) for name, at in positions.items() if _is_a_match(name))

    monkeypatch.setattr(wakeups, "_publish", note)
    return made


def _is_a_match(channel):
    return channel.startswith("match:") and "/" not in channel


@pytest.fixture
def listen():
    """Gives the audience of a match, as of now."""
    audiences = []

    def listen(table):
        audiences.append(audience := Audience.of(MatchEvents(table.id)))
        audience.join()
        return audience

    yield listen
    for audience in audiences:
        audience.leave()
    switchboard.start_over()


@pytest.fixture
def table(api):
    return seat(api, people=4, preset="no_pass", hands=HANDS)


def sealed(position, change):
    return Envelope.seal(change.channel, position, change.dump(change.value))


def from_here(audience, position, change):
    switchboard.wake({audience.channel: position}, change)


def from_elsewhere(audience, position, change):
    message = change and sealed(position, change).to_message()
    from_here(audience, position, message and Envelope.from_message(message))


either_way = pytest.mark.parametrize("deliver", [from_here, from_elsewhere])


def pages(source, after, players):
    return [
        responses.render(source.feed(source.viewpoint(player), None), after, stream)
        for player in players
        for stream in (False, True)
    ]


@either_way
def test_each_page_is_as_if_loaded_and_takes_no_query(
    api, clock, announced, listen, deliver, django_assert_num_queries
):
    rules = SHORT | {"hands_at_once": 2, "max_hands": 4}
    table = seat(api, people=3, rules=rules, visibility="public", turn_seconds=86_400)
    table[0].put("/me/vacation", {"days": 2}).ok()
    api.guest()
    audience, players, compared = listen(table), list(Player.objects.all()), []
    announced.clear()

    def compare(view):
        after = audience.source.head
        with django_assert_num_queries(0):
            while announced:
                deliver(audience, *announced.pop(0))
            told = pages(audience.source, after, players)
        assert told == pages(MatchEvents(table.id), after, players)
        compared.append(after)
        return len(view["scores"]) == 2

    table.play_until(compare)
    table.post(1, "leave").ok()
    compare(table.view())
    assert len(compared) > 20


def test_a_reader_who_is_some_moves_behind_needs_no_query(table, announced, listen):
    audience = listen(table)
    table.play("2C 3C AC")
    for each in announced[-3:]:
        from_elsewhere(audience, *each)
    assert not audience.source.needs_query(5)


def test_a_missed_or_late_change_leaves_no_gap(table, announced, listen):
    audience, players = listen(table), list(Player.objects.all())
    table.play("2C 3C AC")
    first, late, last = announced[-3:]
    for each in (first, last, late):
        from_elsewhere(audience, *each)
    assert audience.source.needs_query(6)
    assert pages(audience.source, 5, players) == pages(MatchEvents(table.id), 5, players)


def test_a_change_made_here_is_not_opened_when_it_comes_back(table, announced, listen, monkeypatch):
    audience = listen(table)
    table.play("2C")
    from_here(audience, *announced[-1])
    source = audience.source
    monkeypatch.delattr(Envelope, "open")
    from_elsewhere(audience, *announced[-1])
    assert audience.source is source is not None


@either_way
@pytest.mark.parametrize("loaded_since", [False, True])
def test_a_late_move_does_not_bring_back_an_old_name(
    table, announced, listen, deliver, loaded_since
):
    audience, behind = listen(table), Match.objects.get()
    table.play("2C")
    table[0].patch("/me", {"display_name": "Renamed"}).ok()
    switchboard.wake({PLAYERS.channel(table[0].id): 1})
    if loaded_since:  # While the move was yet to commit.
        behind.save()
        listen(table)
        assert audience.source is not None
    deliver(audience, *announced[-1])
    assert audience.source is None


@either_way
def test_a_new_name_that_was_not_heard_of_shows_at_the_next_move(table, announced, listen, deliver):
    audience = listen(table)
    table[0].patch("/me", {"display_name": "Renamed"}).ok()
    table.play("2C")
    deliver(audience, *announced[-1])
    assert audience.source is None


def test_an_ending_is_loaded_since_other_features_write_after_it(api, announced):
    table = seat(api)
    table.post(0, "leave").ok()
    view = table.view()
    assert view["status"] == "cancelled"
    assert announced[-1] == (view["seq"], None)


def edited(edit):
    def reseal(position, change):
        sent = orjson.loads(change.dump(change.value))
        edit(sent)
        return sealed(position, replace(change, dump=lambda _: orjson.dumps(sent)))

    return reseal


UNREADABLE = {
    "a later version": edited(lambda sent: sent.update(v=99)),
    "a new column": edited(lambda sent: sent["match"].update(colour="red")),
    "a column less": edited(lambda sent: sent["seats"][0].pop("away")),
    "a later snapshot": edited(lambda sent: sent["match"]["snapshot"].update(v=99)),
    "a new event": edited(lambda sent: sent["moves"][0]["events"][0].update(type="sneezed")),
    "another position": lambda at, change: sealed(at + 1, change)._replace(position=at),
    "another match": lambda at, change: sealed(at, replace(change, channel="match:other"))._replace(
        channel=change.channel
    ),
    "not sealed": lambda at, change: Envelope(change.channel, at, change.dump(change.value)),
    "empty": lambda at, change: Envelope(change.channel, at, b""),
}


@pytest.mark.parametrize("fault", UNREADABLE)
def test_a_change_that_cannot_be_read_is_loaded(table, announced, listen, caplog, fault):
    audience = listen(table)
    table.play("2C")
    from_here(audience, 6, UNREADABLE[fault](*announced[-1]))
    assert (audience.heard, audience.source) == (6, None)
    assert [record.levelname for record in caplog.records if "loaded" in record.message] == [
        "WARNING"
    ]


def test_an_envelope_opens_only_under_its_secret_key(settings, monkeypatch):
    monkeypatch.setattr(envelopes, "_cipher", envelopes._cipher.__wrapped__)
    envelope = Envelope.seal("match:1", 6, b"QS")
    assert envelope.open() == b"QS"
    settings.SECRET_KEY += "changed"
    with pytest.raises(ValueError, match="SECRET_KEY"):
        envelope.open()


def test_a_change_holds_nothing_of_an_account_nor_of_the_deals_to_come(api, announced):
    table = seat(api, people=4, preset="no_pass", hands=[HANDS, "AS | KS | QS | JS"])
    Player.objects.update(email="someone@example.com")
    table.play("2C")
    change, match = announced[-1][1], Match.objects.get()
    dumped = change.dump(change.value).decode()
    for player in Player.objects.all():
        assert not any(each in dumped for each in (player.password, player.email, str(player)))
    assert match.secret not in dumped
    assert "deals" not in dumped
