import pytest
from django.core import mail
from django.db import connection
from django.test.utils import CaptureQueriesContext

from players.models import MailedLink
from tests.kit.accounts import (
    PASSWORD,
    mailed_code,
    narrowed,
    sign_up,
    take_mail,
    try_sign_in,
    verified_account,
)

NEW = "shoot the moon 26"

pytestmark = pytest.mark.usefixtures("email_set_up")


def change(client, current=PASSWORD, new=NEW):
    return client.put("/me/password", {"current_password": current, "new_password": new})


def reset_code(api):
    api.post("/password-resets", {"email": "ANN@example.com"}).ok(202)
    return mailed_code()


def reset(api, code, new=NEW):
    return api.post("/password-resets/confirm", {"code": code, "new_password": new})


def test_a_change_keeps_this_token_and_closes_every_other_way_in(api):
    ann = verified_account(api)
    other, mailed = narrowed(ann, "account"), reset_code(api)
    link_code = ann.post("/me/link-codes").ok(201)["link_code"]
    change(ann).ok(204)
    ann.get("/me").ok()
    other.get("/me").refused(401, "not_authenticated")
    api.post("/tokens", {"link_code": link_code}).refused(401, "invalid_credentials")
    reset(api, mailed).invalid("code")
    try_sign_in(api).refused(401, "invalid_credentials")
    try_sign_in(api, password=NEW).ok(201)


def test_a_change_needs_the_current_password_and_a_good_new_one(api):
    ann = sign_up(api)
    change(ann, current="a guess").invalid("current_password")
    assert "too common" in change(ann, new="password123").invalid("new_password")
    try_sign_in(api).ok(201)


def test_a_guest_cannot_give_themselves_a_password(api):
    change(api.guest()).refused(403, "account_required")


def test_a_reset_sets_the_password_once_and_signs_everyone_out(api):
    ann = verified_account(api)
    first, second = reset_code(api), reset_code(api)
    reset(api, first).ok(204)
    ann.get("/me").refused(401, "not_authenticated")
    for spent in (first, second):
        reset(api, spent, "another password 1").invalid("code")
    try_sign_in(api, password=NEW).ok(201)


def test_a_reset_removes_webhooks(api, settings):
    settings.WEBHOOK_ALLOW_HOSTS = ["127.0.0.1"]
    verified_account(api).post("/me/webhooks", {"url": "http://127.0.0.1/hook"}).ok(201)
    reset(api, reset_code(api)).ok(204)
    ann = api.signed_in(**try_sign_in(api, password=NEW).ok(201))
    assert ann.get("/me/webhooks").ok()["results"] == []


def test_a_weak_password_does_not_use_the_link_up(api):
    verified_account(api)
    code = reset_code(api)
    reset(api, code, "short").invalid("new_password")
    reset(api, code).ok(204)


def test_a_reset_link_lasts_an_hour(api, clock):
    verified_account(api)
    code = reset_code(api)
    clock.jump(hours=1)
    reset(api, code).invalid("code")


def test_a_reset_link_dies_with_its_address(api):
    ann = verified_account(api)
    code = reset_code(api)
    ann.patch("/me", {"email": "new@example.com", "current_password": PASSWORD}).ok()
    reset(api, code).invalid("code")


def test_a_verification_code_resets_nothing(api):
    sign_up(api, email="ann@example.com")
    reset(api, mailed_code()).invalid("code")


def test_asking_is_the_same_work_for_any_address_and_only_a_verified_one_gets_mail(api):
    verified_account(api)
    sign_up(api, "bob", email="bob@example.com")
    take_mail()
    seen = set()
    for name in ("ann", "bob", "nobody"):
        with CaptureQueriesContext(connection) as queries:
            answer = api.post("/password-resets", {"email": f"{name}@example.com"})
        statements = tuple(query["sql"].partition("(")[0] for query in queries)
        seen.add((answer.status, answer.content, statements))
    assert seen == {(202, b"", ('INSERT INTO "players_mailedlink" ',))}
    assert mail.outbox == []
    assert [message.to for message in take_mail()] == [["ann@example.com"]]
    assert not MailedLink.objects.filter(player=None).exists()
