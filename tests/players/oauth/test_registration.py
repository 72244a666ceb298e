import pytest
from django.db import connection

from players.models import Grant, Player, Token
from players.oauth.registration import MAX_APPS
from tests.kit.oauth import error_of, register


def test_a_secret_is_shown_once_and_only_for_a_confidential_app(author):
    public = author.post("/me/apps", {"name": "Phone"}).ok(201)
    server = register(author, confidential=True)
    assert ("client_secret" in public, public["confidential"]) == (False, False)
    listed = author.get("/me/apps").ok()["results"]
    assert [app["client_id"] for app in listed] == [server.id, public["client_id"]]
    assert server.secret not in str(listed) + str(author.get("/me/export").ok())


@pytest.mark.parametrize(
    "uri",
    [
        "https://app.example/done?from=hearts",
        "http://127.0.0.1/done",
        "http://[::1]:8080/done",
        "http://localhost:3000/",
        "com.example.app:/done",
        "com.example.app://done",
    ],
)
def test_web_loopback_and_private_use_redirects_can_be_registered(author, uri):
    register(author, redirect_uris=[uri])


def test_no_other_redirect_can_be_registered(author):
    for uri in (
        "http://app.example/done",
        "http://127.0.0.1.app.example/",
        "http://127.0.0.1@app.example/",
        "https://app.example/done#",
        "https://*.example/done",
        "https://app.example\\@other.example/",
        "https://app.example/a b",
        "https://app.example:port/",
        "https:///done",
        "https://[/",
        "app.example:8080/done",
        "/done",
        "javascript:alert(1)",
        "data:text/html,hello",
        "myapp:/done",
    ):
        author.post("/me/apps", {"name": "App", "redirect_uris": [uri]}).invalid("redirect_uris.0")


@pytest.mark.parametrize("name", ["", "\u202eppA", "x" * 61, "Black Lady Support"])
def test_a_name_is_visible_short_and_not_the_staffs(author, name):
    author.post("/me/apps", {"name": name}).invalid("name")


def test_apps_need_an_account_and_are_limited(author, ann):
    ann.post("/me/apps", {"name": "App"}).refused(403, "account_required")
    for _ in range(MAX_APPS):
        register(author)
    author.post("/me/apps", {"name": "App"}).refused(409, "too_many_apps")


@pytest.mark.parametrize("deleted", ["app", "account"])
def test_deleting_an_app_or_its_owner_ends_every_grant(author, app, ann, deleted):
    tokens, code = app.tokens(ann), app.code(ann)
    ann.delete(f"/me/apps/{app.id}").refused(404, "not_found")
    author.delete(f"/me/apps/{app.id}" if deleted == "app" else "/me").ok(204)
    app.using(tokens).get("/matches").refused(401, "not_authenticated")
    assert error_of(app.refresh(tokens)) == error_of(app.exchange(code)) == "invalid_client"
    assert ann.get("/me/grants").ok()["results"] == []


def test_no_query_names_every_grant_of_a_deleted_app(author, app):
    """SQLite refuses a query with too many parameters."""
    people = Player.objects.bulk_create(Player(display_name="Someone") for _ in range(600))
    grants = Grant.objects.bulk_create(Grant(player=each, app_id=app.id) for each in people)
    Token.objects.bulk_create(
        Token(player=grant.player, grant=grant, digest=grant.player_id, scopes=[])
        for grant in grants
    )

    def refuse_long(execute, sql, parameters, *rest):
        assert len(parameters or ()) < len(grants)
        return execute(sql, parameters, *rest)

    with connection.execute_wrapper(refuse_long):
        author.delete(f"/me/apps/{app.id}").ok(204)
    assert not Grant.objects.exists()
