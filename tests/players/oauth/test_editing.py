"""Changing an app after it is registered."""

import pytest
from django.utils import timezone

from players.models import FOREVER, App, Player
from players.names.barred_words.models import BarredWord
from players.names.barred_words.spelling import search_key
from tests.kit.accounts import narrowed, sign_up
from tests.kit.oauth import REDIRECT, error_of, register

ELSEWHERE = "https://new.example/done"


@pytest.fixture
def owner(api):
    return sign_up(api, "owner")


def change(owner, app, **fields):
    return owner.patch(f"/me/apps/{app.id}", fields)


def test_players_keep_an_app_whose_name_and_addresses_change(api, owner):
    app, ann = register(owner), api.guest()
    acting, code = app.signed_in(ann), app.code(ann)
    assert change(owner, app, name="Tally").ok()["redirect_uris"] == [REDIRECT]
    assert change(owner, app, redirect_uris=[REDIRECT, ELSEWHERE]).ok()["name"] == "Tally"
    app.exchange(code).ok()

    code = app.code(ann)
    change(owner, app, redirect_uris=[ELSEWHERE]).ok()
    assert error_of(app.exchange(code)) == "invalid_grant"
    ann.post("/me/authorizations", {"query": app.query()}).refused(400, "invalid_request")
    acting.get("/me/summary").ok()
    assert [grant["name"] for grant in ann.get("/me/grants").ok()["results"]] == ["Tally"]


def test_a_secret_is_made_replaced_and_dropped(api, owner):
    app, ann = register(owner), api.guest()
    tokens = app.tokens(ann)
    change(owner, app, name="Tally", new_secret=True).refused(400, "invalid_request")
    assert App.objects.get().name == "Scorekeeper"

    for asked in ({"confidential": True}, {"new_secret": True}):
        secret = change(owner, app, **asked).ok()["client_secret"]
        assert error_of(app.refresh(tokens)) == "invalid_client"
        app.secret = secret
        assert "client_secret" not in change(owner, app, confidential=True).ok()
        tokens = app.refresh(tokens).ok()

    assert not change(owner, app, confidential=False).ok()["confidential"]
    app.secret = None
    assert error_of(app.refresh(tokens)) == "invalid_grant"
    assert ann.get("/me/grants").ok()["results"] == []


def test_a_change_meets_the_rules_of_registering_and_moderation(api, owner):
    app = register(owner)
    BarredWord.objects.create(text="scorekeeper", key=search_key("scorekeeper"))
    change(owner, app, name="Scorekeeper").ok()
    for bad in ({"name": "My scorekeeper"}, {"name": "Admin"}, {"redirect_uris": ["http://a.b"]}):
        change(owner, app, **bad).refused(400, "invalid_request")
    change(api.guest(), app, name="Mine").refused(404, "not_found")

    Player.objects.filter(pk=owner.id).update(muted_until=FOREVER)
    change(owner, app, name="Tally").refused(403, "muted")
    change(owner, app, name="Scorekeeper", redirect_uris=[]).ok()
    App.objects.update(disabled_at=timezone.now())
    change(owner, app, redirect_uris=[ELSEWHERE]).refused(409, "app_disabled")
    Player.objects.filter(pk=owner.id).update(suspended_until=FOREVER)
    change(owner, app, redirect_uris=[ELSEWHERE]).refused(403, "suspended")


def test_changes_are_limited(owner, clock, rate_limits):
    app = register(owner)
    assert [change(owner, app).status for _ in range(31)] == [200] * 30 + [429]


def test_registering_again_after_a_lost_answer_makes_no_second_app(owner):
    body, key = {"name": "Tally", "confidential": True}, {"Idempotency-Key": "k" * 32}
    assert owner.post("/me/apps", body, key).ok(201) == owner.post("/me/apps", body, key).ok(201)
    assert App.objects.count() == 1


def test_a_lesser_token_cannot_take_an_app_over(owner):
    app, lesser = register(owner), narrowed(owner, "account")
    for fields in ({"redirect_uris": [ELSEWHERE]}, {"confidential": True}):
        change(lesser, app, **fields).refused(403, "insufficient_scope")
