"""`GET /matches?include=unread`, and `since`."""

import gc
import weakref

import pytest
from django.db import connection
from django.db.models.signals import post_init
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.chat.models import Message
from games.chat.services import remove_message
from games.lobby import catching_up
from games.matches.changes import changing
from games.matches.models import Actor, Away, Match, Move, Pack
from games.matches.seating import unseat
from tests.kit.accounts import sign_up
from tests.kit.chat import say
from tests.kit.tables import seat
from tests.kit.tournaments import rush
from tests.kit.worker import committing, run_task, run_tasks


def unread(client):
    page = client.get("/matches", include="unread").ok()
    return {match["id"]: match["unread"] for match in page["results"]}


def from_the_feeds(client, table):
    wanted = {}
    for feed in ("events", "messages"):
        marker = client.get(f"{table.path}/{feed}/read").ok()["seq"]
        page = client.get(f"{table.path}/{feed}", after=marker).ok()
        wanted |= {feed: page[feed], f"{feed}_cursor": page["cursor"], f"has_more_{feed}": False}
    return wanted


def assert_as_the_feeds(table, *clients):
    for client in clients or table.people:
        assert unread(client)[table.id] == from_the_feeds(client, table)


def pack(clock):
    clock.jump(days=8)
    run_task("upkeep.pack_logs")
    assert not Move.objects.exists()


def test_each_player_gets_what_follows_their_own_markers(api):
    table = seat(api, people=4)
    for number in range(4):
        table.answer(number)
        say(table, number, f"From {number}")
    table[1].put(f"{table.path}/messages/read", {"seq": 3}).ok()
    assert_as_the_feeds(table)
    missed = unread(table[1])[table.id]
    passes = [event for event in missed["events"] if event["type"] == "cards_passed"]
    assert [(event["seat"], "cards" in event) for event in passes] == [(2, False), (3, False)]
    assert [message["text"] for message in missed["messages"]] == ["From 3"]
    assert "unread" not in table[1].get("/matches").ok()["results"][0]
    table[1].get("/matches", include="all").invalid("include")


def test_chat_is_hidden_as_in_its_feed(api):
    table = seat(api, people=4)
    for number in (1, 2, 3):
        say(table, number, f"From {number}")
    table[0].put(f"/me/blocks/{table[1].id}").ok(204)
    table[3].patch("/me", {"chat": False}).ok()
    with committing():
        remove_message(Message.objects.get(seq=2))
    assert_as_the_feeds(table)
    shown = [item.get("hidden", item["type"]) for item in unread(table[0])[table.id]["messages"]]
    assert shown == ["blocked", "removed", None, "message_removed"]


def test_a_removed_player_gets_no_cards(api):
    table = seat(api, people=4)
    with committing(), changing(table.id) as changed:
        unseat(changed, changed.seats[1], Away.REMOVED, Actor.MODERATOR)
    assert_as_the_feeds(table)
    assert not any("cards" in event for event in unread(table[1])[table.id]["events"])


def test_a_substitute_gets_nothing_until_they_sit(api):
    table, newcomer = seat(api, people=3), api.guest()
    say(table, 0, "Hello")
    table.post(1, "leave").ok()
    table[0].put(f"{table.path}/seats/1", {"kind": "invited", "player": newcomer.id}).ok()
    missed = unread(newcomer)[table.id]
    assert (missed["events"], missed["messages"], missed["has_more_events"]) == ([], [], False)
    newcomer.post(f"{table.path}/join").ok()
    assert_as_the_feeds(table, newcomer)
    assert unread(table[1]) == {}


def test_an_invited_player_gets_no_chat(api):
    host, invited = api.guest(), api.guest()
    seats = [{"kind": "me"}, {"kind": "invited", "player": invited.id}, *[{"kind": "open"}] * 2]
    match = host.post("/matches", {"seats": seats}).ok(201)
    host.post(f"/matches/{match['id']}/messages", {"text": "Hello"}).ok(201)
    assert unread(invited)[match["id"]]["messages"] == []


def test_the_limits_are_shared_out_and_the_feeds_give_the_rest(api, monkeypatch):
    ann = api.guest()
    tables = [seat(api, [ann]) for _ in range(3)]
    run_tasks("bots")
    for table in tables:
        for text in "abc":
            say(table, 0, text)
    ann.put(f"{tables[0].path}/events/read", {"seq": tables[0].view()["seq"] - 1}).ok()
    monkeypatch.setattr(catching_up, "EVENTS_A_PAGE", 7)
    monkeypatch.setattr(catching_up, "MESSAGES_A_MATCH", 2)
    page = unread(ann)
    assert [len(page[table.id]["events"]) for table in tables] == [1, 3, 3]
    for table in tables:
        missed, whole = page[table.id], from_the_feeds(ann, table)
        assert len(missed["messages"]) == 2
        for feed in ("events", "messages"):
            rest = ann.get(f"{table.path}/{feed}", after=missed[f"{feed}_cursor"]).ok()[feed]
            assert (missed[feed] + rest, missed[f"has_more_{feed}"]) == (whole[feed], bool(rest))


def test_more_matches_take_no_more_queries(api, clock):
    ann, bo, counts = api.guest(), api.guest(), []
    for more in (1, 3):
        tables = [seat(api, [ann, bo]) for _ in range(more)]
        run_tasks("bots")
        for move in Move.objects.all():  # as 1.1.0 stored them
            for event in move.events:
                if event["type"] == "cards_passed":
                    del event["hand"]
            Move._base_manager.filter(pk=move.pk).update(events=move.events)
        pack(clock)
        for table in tables:
            table.answer(1)
            say(table, 1, "Your go")
        unread(ann)
        with CaptureQueriesContext(connection) as queries:
            unread(ann)
        counts.append(len(queries))
        assert any("games_hand" in query["sql"] for query in queries)
        assert_as_the_feeds(tables[-1])
    assert counts[0] == counts[1]


def test_damage_to_one_match_spares_the_others(api, clock):
    ann = api.guest()
    sound, bad_log, bad_state = (seat(api, [ann]) for _ in range(3))
    pack(clock)
    Pack._base_manager.filter(match=bad_log.id).update(data=b"rubbish")
    Match.objects.filter(pk=bad_state.id).update(snapshot={})
    assert ann.get("/matches", include="unread").ok()["damaged"] == [bad_state.id]
    assert_as_the_feeds(sound)
    missed = unread(ann)[bad_log.id]
    assert (missed["events"], missed["events_cursor"], missed["has_more_events"]) == ([], 0, True)


def changed_by(clock, client, change):
    clock.jump(minutes=1)
    since = timezone.now().isoformat()
    assert client.get("/matches", since=since).ok()["results"] == []
    with committing():
        change()
    return [match["id"] for match in client.get("/matches", since=since).ok()["results"]]


def test_since_finds_chat_that_the_player_would_see(api, clock):
    table = seat(api, people=4)
    ann = table[0]
    seat(api, [ann])
    assert changed_by(clock, ann, lambda: say(table, 1, "Hello")) == [table.id]
    assert changed_by(clock, ann, lambda: remove_message(Message.objects.get())) == [table.id]
    ann.put(f"/me/blocks/{table[1].id}").ok(204)
    assert changed_by(clock, ann, lambda: say(table, 1, "Still here")) == []
    ann.patch("/me", {"chat": False}).ok()
    assert changed_by(clock, ann, lambda: say(table, 2, "Anyone?")) == []


def test_since_finds_chat_that_went_with_its_authors_account(api, clock):
    table = seat(api, people=4)
    say(table, 1, "Hello")
    rush(table.id)
    assert changed_by(clock, table[0], lambda: table[1].delete("/me").ok(204)) == [table.id]


def test_since_gives_away_no_plan_or_marker(api, clock):
    table = seat(api, people=4)

    def look():
        table[1].put(f"{table.path}/plan", {"play_forced": True}).ok()
        table[1].put(f"{table.path}/events/read", {"seq": 3}).ok()

    assert changed_by(clock, table[0], look) == []


def test_since_finds_a_name_that_went_with_its_author(api, clock):
    table = seat(api, people=2, name="Fridays")
    for number in (0, 1):
        table[number].put(f"{table.path}/stop").ok()
    assert changed_by(clock, table[1], lambda: table[0].delete("/me").ok(204)) == [table.id]


def test_since_finds_the_match_of_a_merged_guest(api, clock):
    table, ann = seat(api), sign_up(api, "ann")
    body = {"guest_token": table[0].token}
    assert changed_by(clock, ann, lambda: ann.post("/me/merges", body).ok()) == [table.id]


@pytest.mark.parametrize("path", ["/matches?include=unread", "/me/export"])
def test_a_page_leaves_no_match_for_the_garbage_collector(api, path):
    """A full collection stops every thread, for longer the more it has to free."""
    table, loaded = seat(api), []

    def note(instance, **_):
        loaded.append(weakref.ref(instance))

    post_init.connect(note, sender=Match)
    gc.disable()
    try:
        table[0].get(path).ok()
        assert {match() for match in loaded} == {None}
    finally:
        gc.enable()
        post_init.disconnect(note, sender=Match)
