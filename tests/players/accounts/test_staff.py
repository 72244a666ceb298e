from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from players.models import FOREVER, Player
from tests.kit.accounts import PASSWORD, sign_up, try_sign_in


@pytest.fixture
def createsuperuser(db, monkeypatch):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", PASSWORD)

    def run(username):
        arguments = ["--noinput", "--username", username, "--email", "mod@example.com"]
        call_command("createsuperuser", *arguments, stdout=StringIO())

    return run


def enters_admin(client, username="mod"):
    client.post("/admin/login/", {"username": username, "password": PASSWORD})
    return is_in_admin(client)


def is_in_admin(client):
    return client.get("/admin/password_change/").status_code == 200


def test_a_superuser_signs_in_to_the_admin_and_the_api(api, client, createsuperuser):
    createsuperuser("Ｍod")
    assert enters_admin(client, "MOD")
    assert try_sign_in(api, "mod").ok(201)["player"]["username"] == "Mod"


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("ANN", "already taken"),
        ("\u0430nn", "looks like it"),
        ("ab", "3 to 30"),
        ("a@b.c", "only letters"),
    ],
)
def test_a_superuser_follows_the_username_rules(api, createsuperuser, name, reason):
    sign_up(api, "ann")
    with pytest.raises(CommandError, match=reason):
        createsuperuser(name)


def test_an_ordinary_account_cannot_enter_the_admin(api, client):
    sign_up(api, "mod")
    assert not enters_admin(client)


def test_a_suspension_ends_an_admin_session_and_bars_a_new_one(client, createsuperuser):
    createsuperuser("mod")
    assert enters_admin(client)
    Player.objects.update(suspended_until=FOREVER)
    assert not is_in_admin(client)
    assert not enters_admin(client)


def test_so_does_deletion(api, client, createsuperuser):
    createsuperuser("mod")
    assert enters_admin(client)
    api.signed_in(**try_sign_in(api, "mod").ok(201)).delete("/me").ok(204)
    assert not is_in_admin(client)
    assert not enters_admin(client)
