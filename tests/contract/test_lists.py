"""Every list and map that a request can hold, at any depth, with too many items and bad ones."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from config.core.errors import MAX_ERRORS
from games.matches.moves.serializers import CardField
from tests.kit import contract
from tests.kit.programs import program
from tests.kit.tables import seat

LONG = "x" * 30_000


def collections_in(schema, path=(), wrap=lambda value: value):
    """Each one's path and schema, and a function that puts a value for it into a body."""
    if "$ref" in schema:
        schema = contract.document()["components"]["schemas"][schema["$ref"].split("/")[-1]]
    for member in schema.get("oneOf", []) + schema.get("allOf", []):
        yield from collections_in(member, path, wrap)
    fields = schema.get("properties", {})
    tag = {"type": fields["type"]["enum"][0]} if "type" in fields else {}
    for name, field in fields.items():
        yield from collections_in(field, (*path, name), lambda v, n=name: wrap(tag | {n: v}))
    if items := schema.get("items"):
        yield ".".join(path), schema, wrap
        yield from collections_in(items, (*path, "0"), lambda value: wrap([value]))
    if isinstance(values := schema.get("additionalProperties"), dict):
        yield ".".join(path), schema, wrap
        yield from collections_in(values, (*path, "H"), lambda value: wrap({"H": value}))


COLLECTIONS = [
    pytest.param(method.upper(), path, *found, id=f"{method} {path} {found[0]}")
    for path, operations in contract.document()["paths"].items()
    for method, operation in operations.items()
    for content in operation.get("requestBody", {}).get("content", {}).values()
    for found in collections_in(content["schema"])
]


def errors_in(answer):
    errors = answer.refused(400, "invalid_request")["errors"]
    assert len(errors) <= MAX_ERRORS
    assert len(answer.content) < 16_000
    return errors


def test_the_walk_finds_lists_at_every_depth():
    found = {case.values[2] for case in COLLECTIONS}
    assert found >= {"scopes", "cards", "deals.0.0", "if_led", "if_led.H", "rules.card_points"}


@pytest.mark.parametrize(("method", "path", "field", "schema", "wrap"), COLLECTIONS)
def test_a_length_is_stated_and_is_checked_before_the_items(api, method, path, field, schema, wrap):
    client = program(api)
    most = schema.get("maxItems") or int(re.search(r"At most (\d+)", schema["description"])[1])

    def errors_for(count):
        items = [[]] * count if "items" in schema else {str(n): 0.5 for n in range(count)}
        url = path.removeprefix("/api/v1").replace("{match_id}", "any")
        errors = errors_in(client.request(method, url, wrap(items)))
        return [error for error in errors if f"{error['field']}.".startswith(f"{field}.")]

    for count in (most + 1, 5000):
        [error] = errors_for(count)
        assert (error["field"], error["code"], error["max_length"]) == (field, "max_length", most)
    assert "max_length" not in {error["code"] for error in errors_for(most)}


def test_reading_stops_when_the_answer_is_full(api, monkeypatch):
    read, seen = CardField.to_internal_value, []
    monkeypatch.setattr(CardField, "to_internal_value", lambda *a: seen.append(a) or read(*a))
    errors = errors_in(api.guest().post("/matches", {"deals": [[[0] * 15] * 15] * 100}))
    assert (len(errors), errors[0]["field"]) == (MAX_ERRORS, "deals.0.0.0")
    assert len(seen) < 3 * MAX_ERRORS


def test_too_many_seats_look_nobody_up(api):
    ann, seats = api.guest(), [{"kind": "invited", "player": "nobody"}] * 1000
    with CaptureQueriesContext(connection) as queries:
        ann.post("/matches", {"seats": seats}).invalid("seats")
    assert len(queries) == 1  # the token


@pytest.mark.parametrize(
    "body",
    [
        {f"field{n}": 0 for n in range(4000)},
        {"seats": [{f"field{n}": 0 for n in range(300)}] * 11},
        {LONG: 0},
        {"rules": {LONG: [0] * 101}},
        {"rules": {"card_points": {LONG: 0}}},
        {"seats": [{"kind": LONG}], "preset": LONG},
    ],
)
def test_an_answer_is_small_whatever_the_request_holds(api, body):
    assert errors_in(api.guest().post("/matches", body))


def test_a_long_key_is_not_sent_back_whole(api):
    table = seat(api)
    assert errors_in(table[0].put(f"{table.path}/plan", {"turn": 2, "if_led": {LONG: [0] * 40}}))


@pytest.mark.parametrize("path", ["/matches", "/tournaments"])
def test_a_list_in_a_query_has_a_limit_too(api, path):
    ann = api.guest()
    ann.get(path, status=",".join(["finished"] * 100)).ok()
    [error] = errors_in(ann.get(path, status=",".join(["finished"] * 101)))
    assert (error["field"], error["code"]) == ("status", "max_length")


def test_scopes_may_be_repeated(api):
    made = api.guest().post("/me/tokens", {"scopes": ["play", "read"] * 50}).ok(201)
    assert made["scopes"] == ["read", "play"]
