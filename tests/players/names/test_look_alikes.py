"""Usernames are unique by their confusable skeleton."""

from importlib import import_module
from types import SimpleNamespace

import icu
import pytest
from django.apps import apps
from django.db import IntegrityError, connection, transaction

from players.models import Player
from players.names.rules import username_key
from tests.kit.accounts import PASSWORD, sign_up, try_sign_in

CYRILLIC_MAPLE = "m\u0430ple"


def is_refused(client, username):
    answer = client.post("/accounts", {"username": username, "password": PASSWORD})
    return "looks like" in answer.refused(409, "username_taken")["detail"]


def from_an_earlier_release(api, *usernames):
    owners = [sign_up(api, f"old-{number}") for number in range(len(usernames))]
    for owner, username in zip(owners, usernames, strict=True):
        Player.objects.filter(pk=owner.id).update(
            username=username, username_key=username_key(username)
        )
    Player.objects.update(skeleton=None, lower_skeleton=None)
    migration = import_module("players.migrations.0007_username_skeletons")
    migration.store_skeletons(apps, SimpleNamespace(connection=connection))
    return owners


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("maple", CYRILLIC_MAPLE),
        (CYRILLIC_MAPLE, "Maple"),
        ("maple", "\u041c\u0410\u0420L\u0415"),
        ("maple", "rnaple"),
        ("maple", "MapIe"),
        ("maple", "map1e"),
        ("bob", "B0B"),
        ("Ian", "lan"),
        ("Ian", "i\u0430n"),
        ("scope", "\u0455\u0441\u043e\u0440\u0435"),  # all Cyrillic
        ("\u0643\u062a\u0627\u0628", "\u06a9\u062a\u0627\u0628"),  # an Arabic and a Persian kaf
        ("\u30ab\u30ca\u30b3", "\u529b\u30ca\u30b3"),  # katakana's ka, and the kanji for power
    ],
)
def test_a_look_alike_is_refused_and_is_no_way_to_sign_in(api, first, second):
    sign_up(api, first)
    guest = api.guest()
    assert is_refused(api, second)
    assert is_refused(guest, second)
    assert guest.get("/me").ok()["guest"]
    try_sign_in(api, second).refused(401, "invalid_credentials")


@pytest.mark.parametrize(
    "names",
    [
        ("mail", "mall", "jose", "jos\u00e9", "ann.b", "ann-b", "ann_b"),
        ("Мария", "Марина", "Νίκος", "Ελένη", "maria"),
        ("محمد", "محمود", "שרה", "דוד", "अर्जुन", "สมชาย"),
        ("山田太郎", "山田花子", "さくら", "김민준", "김민지"),
    ],
)
def test_names_that_look_different_all_work(api, names):
    for name in names:
        owner = sign_up(api, name)
        assert try_sign_in(api, name).ok(201)["player"]["id"] == owner.id


@pytest.mark.parametrize("name", ["m\u043ederator", "0fficiaI", "rnod", "Deleted-pIayer"])
def test_a_look_alike_of_a_reserved_name_is_not_shown(api, name):
    assert sign_up(api, name).player["display_name"].startswith("Player ")
    api.guest().patch("/me", {"display_name": name}).invalid("display_name")


@pytest.mark.parametrize("column", ["skeleton", "lower_skeleton"])
def test_the_database_refuses_a_second_holder(api, column):
    first, second = (Player.objects.filter(pk=sign_up(api, name).id) for name in ("maple", "birch"))
    with pytest.raises(IntegrityError), transaction.atomic():
        second.update(**first.values(column).get())


def test_deleting_an_account_frees_its_look_alikes(api):
    sign_up(api, "maple").delete("/me").ok(204)
    assert not Player.objects.exclude(skeleton=None, lower_skeleton=None).exists()
    assert sign_up(api, CYRILLIC_MAPLE).player["username"] == CYRILLIC_MAPLE


def test_accounts_from_an_earlier_release_keep_their_names(api):
    names = ("maple", CYRILLIC_MAPLE, "rnaple", "Ian", "lan", "i\u0430n", "birch")
    for owner, name in zip(from_an_earlier_release(api, *names), names, strict=True):
        Player.objects.get(pk=owner.id).save()  # as `changepassword` and the admin panel do
        owner.post("/me/merges", {"guest_token": api.guest().token}).ok()
        player = try_sign_in(api, name).ok(201)["player"]
        assert (player["id"], player["username"]) == (owner.id, name)
        assert owner.get(f"/players/{name}").ok()["id"] == owner.id
    assert all(is_refused(api, name) for name in ("map1e", "1an", "bir\u0441h"))


def test_a_look_alike_from_an_earlier_release_holds_the_name_once_the_other_has_gone(api):
    for owner in from_an_earlier_release(api, "maple", CYRILLIC_MAPLE):
        assert is_refused(api, "map1e")
        owner.delete("/me").ok(204)
    sign_up(api, "map1e")


def test_the_stored_skeletons_are_of_this_unicode_version():
    """With newer data, add a migration that stores them again."""
    assert icu.UNICODE_VERSION == "16.0"
