import pytest
from django.core import checks
from django.core.management import call_command

from tests.kit.receivers import Browser


def warnings():
    return [message.msg for message in checks.run_checks(tags=["notifications"])]


def test_with_nothing_set_there_are_only_webhooks(api, ann):
    config = api.get("/config").ok()
    assert (config["channels"], config["web_push_key"], warnings()) == (["webhook"], None, [])
    for device in ({"token": "phone"}, {"kind": "fcm"}, Browser("https://push.test").subscription):
        assert (
            "webhook"
            in ann.post("/me/devices", device).refused(409, "channel_not_set_up")["detail"]
        )


def test_the_key_that_the_command_makes_sets_up_web_push(api, vapid, settings, capsys):
    call_command("vapid_key")
    name, settings.VAPID_PRIVATE_KEY = capsys.readouterr().out.strip().split("=")
    assert name == "BLACKLADY_VAPID_PRIVATE_KEY"
    assert (api.get("/config").ok()["channels"], warnings()) == (["webhook", "web_push"], [])


@pytest.mark.parametrize(
    ("setting", "value"),
    [
        ("VAPID_PRIVATE_KEY", "not a key"),
        ("VAPID_PRIVATE_KEY", "A" * 43),
        ("VAPID_PRIVATE_KEY", ""),
        ("VAPID_SUBJECT", "op@example.com"),
        ("VAPID_SUBJECT", ""),
        ("VAPID_SUBJECT", "mailto:a@localhost"),
        ("VAPID_SUBJECT", "mailto:a@hearts.local"),
        ("VAPID_SUBJECT", "https://localhost"),
        ("VAPID_SUBJECT", "https://127.0.0.1/contact"),
        ("VAPID_SUBJECT", "http://hearts.example"),
    ],
)
def test_wrong_vapid_settings_are_named_and_leave_it_off(api, vapid, settings, setting, value):
    setattr(settings, setting, value)
    [warning] = warnings()
    assert f"BLACKLADY_{setting}" in warning
    assert api.get("/config").ok()["channels"] == ["webhook"]


@pytest.mark.parametrize("content", [None, "nonsense", "[]", '{"project_info": {}}'])
def test_a_wrong_fcm_file_is_named_and_leaves_it_off(api, settings, tmp_path, content):
    settings.FCM_CREDENTIALS_FILE = str(tmp_path / "account.json")
    if content:
        (tmp_path / "account.json").write_text(content)
    [warning] = warnings()
    assert "BLACKLADY_FCM_CREDENTIALS_FILE" in warning
    assert api.get("/config").ok()["channels"] == ["webhook"]


def test_an_allowed_host_that_can_match_nothing_is_named(settings):
    wrong = ["http://bot", "bot:8100", "10.0.0.0/8", "*.lan"]
    settings.WEBHOOK_ALLOW_HOSTS = ["bot", " 127.0.0.1", "::1", "[::1]", *wrong]
    assert [warning.split("'")[1] for warning in warnings()] == wrong


def test_email_needs_a_public_url_and_a_sender(settings):
    settings.EMAIL_IS_SET_UP, settings.PUBLIC_URL_IS_SET = True, False
    settings.DEFAULT_FROM_EMAIL = "Black Lady"
    links, sender = warnings()
    assert ("BLACKLADY_PUBLIC_URL" in links, "BLACKLADY_EMAIL_FROM" in sender) == (True, True)
