import pytest

from players.models import Player
from players.notifications.models import Target
from tests.kit.accounts import (
    PASSWORD,
    code_in,
    mailed_code,
    narrowed,
    sign_up,
    take_mail,
    verified_account,
)

pytestmark = pytest.mark.usefixtures("email_set_up")


def confirm(api, code):
    return api.post("/email-verifications/confirm", {"code": code})


def change_email(client, email):
    return client.patch("/me", {"email": email, "current_password": PASSWORD})


def test_signing_up_mails_a_link_that_verifies_once(api):
    ann = sign_up(api, email="ann@example.com")
    (message,) = take_mail()
    assert message.to == ["ann@example.com"]
    assert ann.token not in message.body
    confirm(api, code_in(message)).ok(204)
    assert ann.get("/me").ok()["email_verified"] is True
    confirm(api, code_in(message)).invalid("code")
    ann.post("/me/email-verifications").refused(409, "already_verified")


def test_a_link_lasts_three_days_and_another_can_be_asked_for(api, clock):
    ann = sign_up(api, email="ann@example.com")
    old = mailed_code()
    clock.jump(days=3)
    confirm(api, old).invalid("code")
    ann.post("/me/email-verifications").ok(202)
    confirm(api, mailed_code()).ok(204)


def test_a_code_must_be_whole(api):
    sign_up(api, email="ann@example.com")
    code = mailed_code()
    for wrong in (code[:-1], code.partition(".")[0], "é.é"):
        confirm(api, wrong).invalid("code")


def test_a_known_address_signs_up_like_any_other(api):
    verified_account(api)
    known = sign_up(api, "bob", email="ann@example.com").player
    unknown = sign_up(api, "cat", email="cat@example.com").player
    differing = {name for name in known if known[name] != unknown[name]}
    assert differing - {"created_at"} == {"id", "username", "display_name", "email"}


def test_an_unverified_address_claims_nothing(api):
    squatter = sign_up(api, "squatter", email="ann@example.com")
    squatters_code = mailed_code()
    ann = verified_account(api)
    confirm(api, squatters_code).refused(409, "email_taken")
    assert [who.get("/me").ok()["email_verified"] for who in (ann, squatter)] == [True, False]


def test_a_new_address_starts_unverified(api):
    ann = verified_account(api)
    me = change_email(ann, "new@example.com").ok()
    assert (me["email"], me["email_verified"]) == ("new@example.com", False)
    assert [message.to for message in take_mail()] == [["ann@example.com"], ["new@example.com"]]


def test_a_link_to_the_old_address_does_not_verify_the_new(api):
    ann = sign_up(api, email="ann@example.com")
    code = mailed_code()
    change_email(ann, "victim@example.com").ok()
    confirm(api, code).invalid("code")


def test_notifications_follow_the_verified_address(api):
    ann = verified_account(api)
    assert [target.address for target in Target.objects.all()] == ["ann@example.com"]
    assert change_email(ann, None).ok()["email"] is None
    assert not Target.objects.exists()


def test_sending_the_same_address_changes_nothing(api):
    assert verified_account(api).patch("/me", {"email": "ANN@example.com"}).ok()["email_verified"]


def test_a_token_alone_cannot_change_the_address(api):
    thief = narrowed(verified_account(api), "account")
    for password in ({}, {"current_password": "a guess"}):
        thief.patch("/me", {"email": "thief@example.com", **password}).invalid("current_password")
    assert Player.objects.get().email == "ann@example.com"


def test_there_must_be_an_address_to_verify(api):
    sign_up(api).post("/me/email-verifications").refused(409, "no_email")
    api.guest().post("/me/email-verifications").refused(403, "account_required")
    change_email(api.guest(), "ann@example.com").refused(403, "account_required")


def test_without_a_mail_server_calls_that_need_one_say_so(api, settings):
    settings.EMAIL_IS_SET_UP = False
    ann = sign_up(api, email="ann@example.com")
    ann.post("/me/email-verifications").refused(409, "channel_not_set_up")
    api.post("/password-resets", {"email": "ann@example.com"}).refused(409, "channel_not_set_up")
    assert take_mail() == []
