from datetime import timedelta

import pytest
from django.utils import timezone

from config.core.feeds import responses
from config.core.feeds.topics import stored_positions
from config.core.problems import Conflict
from games.chat.models import Message
from games.chat.selectors import CHATS
from games.chat.services import NEW_MESSAGES, remove_message
from games.matches.absences import stand_in
from games.matches.changes import changing
from games.matches.models import Actor, Away
from players.models import Player
from tests.kit.chat import chat, say, texts
from tests.kit.tables import Seated, seat

OPEN_SEATS = [{"kind": "me"}, *[{"kind": "open"}] * 3]


@pytest.fixture
def table(api):
    return seat(api, people=[api.guest("Ann"), api.guest("Bob"), api.guest("Cy")])


def test_everyone_seated_reads_what_is_said(table):
    said = say(table, 1, "  Good luck!\n♥  ")
    assert said == {
        "seq": 1,
        "type": "message",
        "at": said["at"],
        "player": {"id": table[1].id, "display_name": "Bob", "automated": False},
        "seat": 1,
        "text": "Good luck!\n♥",
        "hidden": None,
    }
    assert [chat(table, number) for number in range(3)] == [[said]] * 3


@pytest.mark.parametrize("text", ["<script>alert(1)</script>", "=1+1", "'; --", "😀" * 500, "שלום"])
def test_text_is_kept_as_typed(table, text):
    say(table, 0, text)
    assert texts(table, 1) == [text]


@pytest.mark.parametrize("text", ["", " \n ", "x" * 501, "a\x00b", "\x1b[2J", 5, None, ["hi"]])
def test_what_is_not_a_message_is_refused(table, text):
    table.post(0, "messages", {"text": text}).invalid("text")
    assert chat(table, 0) == []


def test_a_repeat_with_its_key_is_said_once(table):
    for _ in range(2):
        table.post(0, "messages", {"text": "Hi"}, {"Idempotency-Key": "k"}).ok(201)
    assert texts(table, 1) == ["Hi"]


def test_a_post_is_never_answered_with_a_stream(table):
    accepts = {"Accept": "text/event-stream, application/json"}
    assert table.post(0, "messages", {"text": "Hi"}, accepts).ok(201)["text"] == "Hi"


def test_chat_is_for_those_with_a_seat(api, table):
    host, invited, stranger = api.guest(), api.guest(), api.guest()
    seats = [*OPEN_SEATS[:3], {"kind": "invited", "player": invited.id}]
    public = host.post("/matches", {"seats": seats, "visibility": "public"}).ok(201)
    for client, match_id, refusal in [
        (stranger, table.id, (404, "not_found")),
        (stranger, public["id"], (403, "not_seated")),
        (invited, public["id"], (403, "not_seated")),
    ]:
        client.get(f"/matches/{match_id}/messages").refused(*refusal)
        client.post(f"/matches/{match_id}/messages", {"text": "Hi"}).refused(*refusal)


def test_the_next_holder_of_a_seat_is_not_its_messages_author(api):
    host, first, second = api.guest(), api.guest("First"), api.guest("Second")
    match = host.post("/matches", {"seats": OPEN_SEATS, "visibility": "public"}).ok(201)
    table = Seated(match["id"], [host, first])
    table.post(1, "join").ok()
    say(table, 1, "Rude words")
    table.post(1, "leave").ok()
    assert second.post(f"{table.path}/join").ok()["you"]["seat"] == 1
    (shown,) = chat(table, 0)
    assert (shown["player"]["display_name"], shown["seat"]) == ("First", None)


def test_chat_goes_on_after_the_match(table):
    for number in range(3):
        table.post(number, "leave").ok()
    assert (table.view()["status"], say(table, 0, "Bye")["seq"]) == ("cancelled", 1)


def test_pages_have_no_gap_across_messages_and_removals(table, monkeypatch):
    monkeypatch.setattr(responses, "PAGE_SIZE", 2)
    for text in "ab":
        say(table, 0, text)
    remove_message(Message.objects.get(seq=1))
    for text in "cd":
        say(table, 0, text)
    pages = [table[1].get(f"{table.path}/messages", after=after).ok() for after in (0, 2, 4)]
    assert [[item["seq"] for item in page["messages"]] for page in pages] == [[1, 2], [3, 4], [5]]
    assert [page["has_more"] for page in pages] == [True, True, False]


def test_reading_costs_the_same_however_much_was_said(table, django_assert_num_queries):
    for number in (0, 1, 2) * 3:
        say(table, number, "Hi")
    with django_assert_num_queries(7):
        assert len(chat(table, 0)) == 9


def test_a_removed_message_keeps_its_place_and_loses_its_text(table):
    say(table, 0, "Rude words")
    remove_message(Message.objects.get())
    for number in (0, 1):
        message, removal = chat(table, number)
        assert (message["seq"], message["text"], message["hidden"]) == (1, None, "removed")
        assert (removal["seq"], removal["type"], removal["message"]) == (2, "message_removed", 1)
    with pytest.raises(Conflict, match="already been removed"):
        remove_message(Message.objects.get())
    assert Message.objects.get().text == "Rude words"


def test_a_lost_wake_up_is_found_in_the_database(table):
    channel = CHATS.channel(table.id)
    assert stored_positions([channel]) == {channel: 0}
    say(table, 0, "Hi")
    remove_message(Message.objects.get())
    assert stored_positions([channel]) == {channel: 2}


def test_the_others_are_notified_without_the_text(table):
    table.post(2, "leave").ok()
    say(table, 0, "A private word")
    (told,) = table[1].notifications("message")
    assert (told["match"], told["message"]) == (table.id, 1)
    assert "private" not in str(told)
    assert table[0].notifications("message") == table[2].notifications("message") == []


def test_a_block_hides_messages_both_ways_while_it_lasts(table):
    table[0].put(f"/me/blocks/{table[1].id}").ok(204)
    for number, text in enumerate("abc"):
        say(table, number, text)
    assert [texts(table, number) for number in range(3)] == [
        ["a", None, "c"],
        [None, "b", "c"],
        ["a", "b", "c"],
    ]
    assert chat(table, 0)[1]["hidden"] == "blocked"
    assert [told["message"] for told in table[0].notifications("message")] == [3]
    table[0].delete(f"/me/blocks/{table[1].id}").ok(204)
    assert texts(table, 0) == ["a", "b", "c"]


def test_a_muted_player_is_told_why_and_can_still_read_and_play(table, clock):
    until = timezone.now() + timedelta(hours=1)
    Player.objects.filter(pk=table[0].id).update(muted_until=until, mute_reason="Insults")
    refusal = table.post(0, "messages", {"text": "Hi"}).refused(403, "muted")
    assert (refusal["until"], refusal["reason"]) == (f"{until:%Y-%m-%dT%H:%M:%SZ}", "Insults")
    assert chat(table, 0) == []
    table.answer(0)
    clock.advance(hours=1)
    say(table, 0, "Sorry")


def test_whoever_a_moderator_removed_cannot_speak(table):
    with changing(table.id) as locked:
        stand_in(locked, locked.seats[1], Away.REMOVED, Actor.MODERATOR)
    table.post(1, "messages", {"text": "I held the queen"}).refused(403, "removed_from_table")


def test_a_flood_is_limited_for_its_sender_alone(table, rate_limits, clock):
    for _ in range(NEW_MESSAGES.rate.amount - 1):
        NEW_MESSAGES.spend(table[0].id)
    say(table, 0, "Last")
    table.post(0, "messages", {"text": "One more"}).refused(429, "rate_limited")
    assert say(table, 1, "Hush")["seq"] == 2


def test_deleting_an_account_erases_its_words(table):
    say(table, 0, "My address is...")
    say(table, 1, "Hello")
    table[0].delete("/me").ok(204)
    first, second = chat(table, 1)
    assert (first["player"], first["text"], first["hidden"]) == (None, None, "deleted")
    assert second["text"] == "Hello"
    assert Message.objects.get(seq=1).text == ""


def test_an_export_holds_your_own_messages(table):
    for number, text in [(0, "Mine"), (1, "Theirs"), (0, "Removed")]:
        say(table, number, text)
    remove_message(Message.objects.get(seq=3))
    exported = table[0].get("/me/export").ok()["messages"]
    assert [(item["seq"], item["text"]) for item in exported] == [(1, "Mine"), (3, None)]


def test_a_player_with_chat_off_neither_reads_nor_writes(api):
    table = seat(api, people=3)
    table[1].patch("/me", {"chat": False}).ok()
    say(table, 0, "Hello")
    assert [(item["text"], item["hidden"]) for item in chat(table, 1)] == [(None, "chat_off")]
    assert [item["text"] for item in chat(table, 2)] == ["Hello"]
    assert table[1].notifications("message") == []
    assert table[1].get("/me/summary").ok()["unread_messages"] == 0
    table.post(1, "messages", {"text": "Hello"}).refused(403, "chat_off")
