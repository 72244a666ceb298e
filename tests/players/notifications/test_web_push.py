import base64
import json
import re
import time
from unittest.mock import Mock

import pytest
from py_vapid import Vapid

from players.notifications.delivery import http
from players.notifications.targets import MAX_DEVICES
from tests.kit.chat import say
from tests.kit.deliveries import after, deliver, store, tell
from tests.kit.receivers import Browser, Reply
from tests.kit.tables import seat


def devices(client):
    return client.get("/me/devices").ok()["results"]


def test_the_browser_reads_the_latest_word_on_a_match(clock, api, ann, browser, receiver, settings):
    table = seat(api, [ann], turn_seconds=600)
    deliver()

    [push], [request] = browser.pushes(), receiver.requests
    assert push.pop("body").startswith("The table is waiting for you. You have until ")
    [item] = ann.notifications("your_turn")
    del item["other_player"], item["table"], item["may_open_tournament"]
    assert push == item | {
        "title": "Your turn",
        "tag": table.id,
        "url": f"{settings.PUBLIC_URL}/#/match/{table.id}",
    }
    sent = [request.headers[name] for name in ("Content-Encoding", "TTL", "Urgency")]
    assert sent == ["aes128gcm", "600", "high"]


def test_it_is_signed_with_the_key_that_config_shows(api, ann, browser, receiver):
    tell(ann)

    authorization = receiver.requests[0].headers["Authorization"]
    token, key = authorization.removeprefix("vapid t=").split(",k=")
    claims = json.loads(base64.urlsafe_b64decode(token.split(".")[1] + "=="))
    assert Vapid.verify(authorization)
    assert key == api.get("/config").ok()["web_push_key"]
    assert (claims["aud"], claims["sub"]) == (receiver.url, "mailto:op@example.com")
    assert 0 < claims["exp"] - time.time() < 24 * 3600


def test_the_subject_may_be_a_page(ann, browser, receiver, settings):
    settings.VAPID_SUBJECT = "https://hearts.example/contact"
    tell(ann)
    assert Vapid.verify(receiver.requests[0].headers["Authorization"])


def test_chat_does_not_replace_a_turn(api, ann, browser, receiver):
    say(seat(api, [ann, api.guest()]), 1, "Hurry up")
    deliver()
    assert len({request.headers["Topic"] for request in receiver.requests}) == 2
    assert len({push["tag"] for push in browser.pushes()}) == 2


def test_a_signature_is_used_for_hours_and_then_replaced(clock, ann, browser, receiver):
    for hours in (0, 0, 6):
        clock.jump(hours=hours)
        tell(ann)
    first, second, later = (request.headers["Authorization"] for request in receiver.requests)
    assert first == second != later


@pytest.mark.parametrize(
    ("host", "has_topic"),
    [
        ("fcm.googleapis.com", False),
        ("web.push.apple.com", False),
        ("updates.push.services.mozilla.com", True),
    ],
)
def test_a_service_that_refuses_or_limits_topics_gets_none(
    ann, vapid, monkeypatch, host, has_topic
):
    monkeypatch.setattr(http, "post", post := Mock(return_value=http.Answer(201, 0, b"")))
    ann.post("/me/devices", Browser(f"https://{host}/push").subscription).ok(201)
    tell(ann)
    _, _, headers = post.call_args.args
    assert ("Topic" in headers) == has_topic


def test_pushes_for_one_match_share_a_topic(ann, browser, receiver):
    for match in ("a" * 20, "a" * 20, "b" * 20):
        tell(ann, "match_finished", match)
    first, second, other = (request.headers["Topic"] for request in receiver.requests)
    assert first == second != other
    assert re.fullmatch(r"[A-Za-z0-9_-]{32}", first)  # RFC 8030, section 5.4


def test_a_moderators_words_stay_in_the_feed(ann, browser, receiver):
    tell(ann, "moderation", action="warned", reason="🂭" * 1100)
    assert "reason" not in browser.pushes()[0]
    assert len(receiver.requests[0].body) <= 4096


@pytest.mark.parametrize(
    ("status", "attempts", "kept"),
    [(201, 1, 1), (404, 1, 0), (410, 1, 0), (400, 1, 1), (403, 1, 1), (429, 2, 1), (503, 2, 1)],
)
def test_what_follows_each_answer(clock, ann, browser, receiver, status, attempts, kept):
    receiver.reply = Reply(status)
    tell(ann)
    after(clock, minutes=1)
    assert (len(receiver.requests), len(devices(ann))) == (attempts, kept)


def test_registering_again_changes_nothing(ann, browser):
    ann.post("/me/devices", browser.subscription | {"kind": "web_push", "name": "Laptop"}).ok(201)
    [device] = devices(ann)
    assert (device["id"], device["name"], device["current"]) == (
        browser.device["id"],
        "Laptop",
        True,
    )
    assert "/push" not in json.dumps(device)


def test_a_shared_browser_serves_whoever_registered_last(api, ann, browser):
    bob = api.guest()
    store(ann, "stood_in")
    bob.post("/me/devices", browser.subscription).ok(201)
    tell(bob, "invited")
    assert ([push["type"] for push in browser.pushes()], devices(ann)) == (["invited"], [])


def test_a_device_goes_with_its_token(ann, browser):
    store(ann)
    ann.delete("/me/tokens/current").ok(204)
    deliver()
    assert browser.pushes() == []


def test_a_deleted_device_gets_nothing(ann, browser):
    ann.delete(f"/me/devices/{browser.device['id']}").ok(204)
    tell(ann)
    assert (browser.pushes(), devices(ann)) == ([], [])


def test_the_oldest_device_makes_room(ann, browser, receiver):
    for number in range(MAX_DEVICES):
        ann.post("/me/devices", Browser(f"{receiver.url}/{number}").subscription).ok(201)
    kept = [device["id"] for device in devices(ann)]
    assert len(kept) == MAX_DEVICES
    assert browser.device["id"] not in kept


@pytest.mark.parametrize(
    ("name", "value"),
    [("p256dh", "B" + "A" * 86), ("p256dh", "é"), ("auth", "AAAA"), ("auth", "!")],
)
def test_keys_that_could_never_work_are_refused(ann, browser, name, value):
    keys = browser.subscription["keys"] | {name: value}
    ann.post("/me/devices", browser.subscription | {"keys": keys}).invalid(f"keys.{name}")


def test_a_device_is_of_one_kind(ann, browser):
    ann.post("/me/devices", {}).invalid("body")
    ann.post("/me/devices", {"endpoint": browser.subscription["endpoint"]}).invalid("keys")
    ann.post("/me/devices", browser.subscription | {"kind": "web_push", "token": "x"}).invalid(
        "token"
    )
