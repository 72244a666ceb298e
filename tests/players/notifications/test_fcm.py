import json
from datetime import datetime
from urllib.parse import parse_qs
from zoneinfo import ZoneInfo

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from google.auth import jwt

from tests.kit.chat import say
from tests.kit.deliveries import after, deliver, tell
from tests.kit.receivers import Reply
from tests.kit.tables import seat

PEM = serialization.Encoding.PEM
SEND = "/v1/projects/hearts/messages:send"


def error(status, code, message="", field=None):
    details = [{"@type": "type.googleapis.com/google.firebase.fcm.v1.FcmError", "errorCode": code}]
    if field:
        violations = [{"field": field, "description": message}]
        details += [
            {"@type": "type.googleapis.com/google.rpc.BadRequest", "fieldViolations": violations}
        ]
    return Reply(status, {"error": {"code": status, "message": message, "details": details}})


@pytest.fixture(scope="module")
def key():
    return rsa.generate_private_key(65537, 2048)


@pytest.fixture
def google(ann, receiver, key, settings, tmp_path):
    """Both of Google's servers, with Ann's phone registered."""
    private = key.private_bytes(
        PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    account = {
        "project_id": "hearts",
        "client_email": "sender@hearts.test",
        "private_key": private.decode(),
        "token_uri": f"{receiver.url}/token",
    }
    (tmp_path / "account.json").write_text(json.dumps(account))
    settings.FCM_CREDENTIALS_FILE, settings.FCM_URL = str(tmp_path / "account.json"), receiver.url
    settings.WEBHOOK_ALLOW_HOSTS = []
    receiver.replies["/token"] = Reply(body={"access_token": "granted", "expires_in": 3600})
    ann.post("/me/devices", {"kind": "fcm", "token": "phone:1"}).ok(201)
    return receiver


def test_a_message_replaces_the_last_for_its_match_on_android_and_ios(clock, api, ann, google):
    table = seat(api, [ann], turn_seconds=600)
    deliver()

    [request] = google.at(SEND)
    message = request.json["message"]
    assert request.headers["Authorization"] == "Bearer granted"
    assert (message["token"], message["notification"]["title"]) == ("phone:1", "Your turn")
    assert message["data"].items() >= {"type": "your_turn", "seq": "2", "match": table.id}.items()
    assert message["android"]["notification"]["tag"] == table.id
    assert message["android"]["ttl"] == "600s"
    assert message["apns"]["headers"]["apns-collapse-id"] == table.id
    assert "fcm" in api.get("/config").ok()["channels"]


def test_a_tables_name_survives_an_apps_own_strings(api, ann, google):
    seat(api, [ann], name="Friday club")
    deliver()
    message = google.at(SEND)[0].json["message"]
    assert message["notification"]["title"] == "Your turn · Friday club"
    assert message["apns"]["payload"]["aps"]["alert"]["subtitle"] == "Friday club"
    assert message["data"]["match_name"] == "Friday club"


def sent(google):
    deliver()
    return [request.json["message"] for request in google.at(SEND)]


def test_a_turn_has_a_sound_a_badge_a_channel_and_keys_to_translate(clock, api, ann, google):
    ann.patch("/me", {"time_zone": "Asia/Tokyo"}).ok()
    seat(api, [ann])
    deadline = seat(api, [ann], turn_seconds=600).view()["seats"][0]["deadline"]
    local = datetime.fromisoformat(deadline).astimezone(ZoneInfo("Asia/Tokyo"))
    keys = ["push_your_turn_title", "push_your_turn_body_until", [f"{local:%H:%M}", f"{local:%F}"]]

    no_clock, message = sent(google)
    android, aps = message["android"]["notification"], message["apns"]["payload"]["aps"]
    assert [android[name] for name in ("title_loc_key", "body_loc_key", "body_loc_args")] == keys
    assert [aps["alert"][name] for name in ("title-loc-key", "loc-key", "loc-args")] == keys
    assert (android["channel_id"], android["sound"]) == ("your_turn", "default")
    assert (aps["badge"], aps["sound"], message["data"]["badge"]) == (2, "default", "2")
    assert no_clock["android"]["notification"]["body_loc_key"] == "push_your_turn_body"


def test_chat_does_not_replace_a_turn(clock, api, ann, google):
    say(seat(api, [ann, api.guest()]), 1, "Hurry up")
    turn, chat = sent(google)
    assert (turn["data"]["type"], chat["data"]["type"]) == ("your_turn", "message")
    for name in ("tag", "channel_id"):
        assert turn["android"]["notification"][name] != chat["android"]["notification"][name]
    assert len({each["apns"]["headers"]["apns-collapse-id"] for each in (turn, chat)}) == 2


def test_an_app_with_its_own_strings_gets_no_text_that_android_would_prefer(ann, google):
    ann.post("/me/devices", {"token": "phone:1", "localized": True}).ok(201)
    tell(ann)
    [message] = sent(google)
    assert "notification" not in message
    assert message["android"]["notification"].keys().isdisjoint({"title", "body"})
    assert message["apns"]["payload"]["aps"]["alert"]["title"] == "You are invited"


def test_an_installation_id_is_sent_as_fid_and_replaces_that_apps_token(ann, google):
    ann.post("/me/devices", {"token": "tablet:1"}).ok(201)
    assert ann.post("/me/devices", {"fid": "phone"}).ok(201)["kind"] == "fcm"
    tell(ann)
    targets = [(message.get("fid"), message.get("token")) for message in sent(google)]
    assert sorted(targets, key=str) == [("phone", None), (None, "tablet:1")]


def test_a_token_and_an_installation_id_are_not_mixed_up(ann, google, vapid):
    ann.post("/me/devices", {"fid": "phone:1"}).invalid("fid")
    ann.post("/me/devices", {"fid": "phone", "token": "phone:1"}).invalid("token")
    ann.post("/me/devices", {"fid": "phone", "kind": "web_push"}).invalid("fid")


def test_a_device_gets_20_at_once_and_one_in_3_minutes_with_5_kept_for_turns(
    clock, api, ann, google
):
    for _ in range(16):
        tell(ann, "moderation", action="warned")
    for _ in range(6):
        seat(api, [ann])
    assert [each["data"]["type"] for each in sent(google)] == ["moderation"] * 15 + [
        "your_turn"
    ] * 5
    for seconds, count in [(179, 20), (1, 21), (17 * 60, 21), (60, 22)]:
        clock.jump(seconds=seconds)
        assert len(sent(google)) == count
    keys = [each["apns"]["headers"]["apns-collapse-id"] for each in sent(google)]
    assert len(set(keys)) == 22
    assert max(len(key.encode()) for key in keys) <= 64


def test_it_signs_in_once_an_hour_as_the_service_account(clock, ann, google, key):
    tell(ann)
    tell(ann)

    [request] = google.at("/token")
    public = key.public_key().public_bytes(PEM, serialization.PublicFormat.SubjectPublicKeyInfo)
    claims = jwt.decode(parse_qs(request.body.decode())["assertion"][0], certs=public)
    assert claims["iss"] == "sender@hearts.test"
    assert claims["scope"] == "https://www.googleapis.com/auth/firebase.messaging"
    clock.jump(hours=1)
    tell(ann)
    assert (len(google.at("/token")), len(google.at(SEND))) == (2, 3)


@pytest.mark.parametrize(
    ("reply", "attempts", "kept"),
    [
        (error(404, "UNREGISTERED"), 1, 0),
        (error(400, "INVALID_ARGUMENT", "Not a valid FCM registration token"), 1, 0),
        (error(400, "INVALID_ARGUMENT", field="message.token"), 1, 0),
        (error(400, "INVALID_ARGUMENT", field="message.fid"), 1, 0),
        (error(400, "INVALID_ARGUMENT", field="message.android.ttl"), 1, 1),
        (error(403, "SENDER_ID_MISMATCH"), 1, 1),
        (error(401, "THIRD_PARTY_AUTH_ERROR"), 1, 1),
        (Reply(404, "No such project"), 1, 1),
        (error(500, "INTERNAL"), 2, 1),
        (error(503, "UNAVAILABLE"), 2, 1),
    ],
)
def test_what_follows_each_error(clock, ann, google, reply, attempts, kept):
    google.reply = reply
    tell(ann)
    after(clock, seconds=30)
    devices = ann.get("/me/devices").ok()["results"]
    assert (len(google.at(SEND)), len(devices)) == (attempts, kept)


def test_retries_end_within_the_hour(clock, ann, google):
    google.reply = error(503, "UNAVAILABLE")
    tell(ann)
    for seconds in (12, 72, 360, 2160, 86_400):
        after(clock, seconds=seconds)
    assert len(google.at(SEND)) == 5


def test_a_spent_quota_waits_a_minute(clock, ann, google):
    google.reply = error(429, "QUOTA_EXCEEDED")
    tell(ann)
    after(clock, seconds=59)
    assert len(google.at(SEND)) == 1
    after(clock, seconds=14)
    assert len(google.at(SEND)) == 2


def test_a_refused_access_token_is_replaced(clock, ann, google):
    google.reply = Reply(401, {"error": {"status": "UNAUTHENTICATED"}})
    tell(ann)
    after(clock, seconds=30)
    assert [request.path for request in google.requests] == ["/token", SEND] * 2


@pytest.mark.parametrize("reply", [Reply(400, {"error": "invalid_grant"}), Reply(503)])
def test_a_failed_sign_in_is_logged_and_loses_nothing(clock, ann, google, reply, caplog):
    granted, google.replies["/token"] = google.replies["/token"], reply
    tell(ann)
    assert "Google" in caplog.text

    google.replies["/token"] = granted
    after(clock, seconds=30)
    assert len(google.at(SEND)) == 1
