import re
from urllib.parse import unquote, urlsplit

import pytest
from django.test import Client

from players.notifications.backlog import backlog
from tests.kit.accounts import PASSWORD, sign_up
from tests.kit.deliveries import after, deliver, store, tell
from tests.kit.tables import seat
from tests.kit.worker import take_messages

SLOW = {"turn_seconds": 86_400}


@pytest.fixture
def ann(api, relay):
    """With an address that she has verified."""
    ann = sign_up(api, email="ann@example.com")
    deliver()
    code = re.search(r"code=(\S+)", relay.messages.pop().get_content())[1]
    api.post("/email-verifications/confirm", {"code": unquote(code)}).ok(204)
    return ann


@pytest.fixture
def link(ann, relay):
    tell(ann, **SLOW)
    return urlsplit(relay.messages.pop()["List-Unsubscribe"].strip("<>")).path


def test_a_turn_in_a_slow_match_is_mailed(clock, api, ann, relay, settings):
    ann.patch("/me", {"time_zone": "Asia/Tokyo"}).ok()
    table = seat(api, [ann], **SLOW)
    deliver()

    [mail] = relay.messages
    assert (mail["To"], mail["Subject"]) == ("ann@example.com", "Black Lady: Your turn")
    assert f"{settings.PUBLIC_URL}/#/match/{table.id}" in mail.get_content()
    assert " JST." in mail.get_content()
    assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"


@pytest.mark.parametrize("name", ["Tom & <b>Jerry</b>", "=?utf-8?q?a=0D=0ABcc:_b?=", "金曜日" * 13])
def test_a_tables_name_is_text_in_the_subject(api, ann, relay, name):
    seat(api, [ann], name=name, **SLOW)
    deliver()
    [mail] = relay.messages
    assert (mail["Subject"], mail["Bcc"]) == (f"Black Lady: Your turn · {name}", None)


@pytest.mark.parametrize("host", ["h.example", "hearts." * 30 + "example"], ids=["short", "long"])
def test_no_header_is_folded_or_encoded(ann, relay, settings, host):
    settings.PUBLIC_URL = f"https://{host}"
    tell(ann, **SLOW)
    head, _, body = relay.raw[-1].decode().partition("\r\n\r\n")
    code = body.split("#code=")[-1].strip()
    assert f"List-Unsubscribe: <https://{host}/unsubscribe/{code}>" in head.split("\r\n")
    assert not re.search(r"^\s", head, re.MULTILINE)


def test_the_link_in_the_text_has_its_code_in_the_fragment(client, ann, relay):
    tell(ann, **SLOW)
    link = urlsplit(relay.messages.pop().get_content().split()[-1])
    assert (link.path, link.query) == ("/unsubscribe", "")
    assert b"<form" in client.get(link.path).content
    assert client.post(link.path, {"link": f"#code={ann.id}", "confirm": ""}).status_code == 404
    pasted = {"link": f"{link.geturl()}?utm_source=a&utm_code=b"}
    assert b"Stop email" in client.post(link.path, pasted).content
    assert ann.get("/me").ok()["notifications"]["email"]
    assert b"You are unsubscribed" in client.post(link.path, pasted | {"confirm": ""}).content
    assert not ann.get("/me").ok()["notifications"]["email"]


def test_the_one_click_page_is_named_in_no_later_request(client, link):
    assert client.get(link)["Referrer-Policy"] == "no-referrer"


@pytest.mark.parametrize(
    ("kind", "seconds"), [("invited", 3599), ("invited", None), ("message", 86_400)]
)
def test_live_matches_and_chat_do_not_even_queue_a_task(ann, relay, kind, seconds):
    store(ann, kind, turn_seconds=seconds)
    assert take_messages("deliveries") == []


def test_an_address_that_is_no_longer_verified_gets_nothing(ann, relay):
    store(ann, **SLOW)
    ann.patch("/me", {"email": "new@example.com", "current_password": PASSWORD}).ok()
    tell(ann, **SLOW)
    assert [mail["Subject"] for mail in relay.messages] == [
        "Your Black Lady email address has changed",
        "Verify your email address for Black Lady",
    ]


def test_playing_at_one_sitting_sends_no_mail_for_every_card(clock, api, ann, relay):
    table = seat(api, [ann], **SLOW)
    for _ in range(3):
        deliver()
        table.answer(0)
        clock.tick()
    after(clock, minutes=14)
    assert len(relay.messages) == 1
    after(clock, minutes=1)
    assert len(relay.messages) == 2


@pytest.mark.parametrize(("refusal", "sent", "failed"), [("451 Later", 1, 0), ("550 No", 0, 1)])
def test_only_a_temporary_refusal_is_retried(clock, ann, relay, refusal, sent, failed):
    relay.refusal = refusal
    tell(ann, **SLOW)
    relay.refusal = None
    after(clock, minutes=1)
    assert (len(relay.messages), backlog().failed) == (sent, failed)


def test_one_click_unsubscribes_with_no_cookie_and_no_redirect(ann, relay, link):
    provider = Client(enforce_csrf_checks=True)
    for _ in range(2):
        assert provider.post(link, {"List-Unsubscribe": "One-Click"}).status_code == 200
    tell(ann, **SLOW)
    assert (relay.messages, ann.get("/me").ok()["notifications"]["email"]) == ([], False)

    ann.patch("/me", {"notifications": {"email": True}}).ok()
    tell(ann, **SLOW)
    assert len(relay.messages) == 1


def test_opening_the_link_only_asks(client, ann, link):
    assert b"<form" in client.get(link).content
    assert ann.get("/me").ok()["notifications"]["email"]
    assert b"You are unsubscribed" in client.post(link).content


def test_the_link_cannot_be_turned_on_another_player(client, api, ann, link):
    response = client.post(link.replace(ann.id, api.guest().id))
    assert (response.status_code, b"does not work" in response.content) == (404, True)
