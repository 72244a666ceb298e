"""An answer's type is its schema, and an answer holds nothing else."""

import subprocess
import sys
from dataclasses import dataclass
from typing import Literal, TypedDict

import pytest
from jsonschema_rs import ValidationError

from config.core.api.answers import field_for
from tests.kit import contract


@pytest.mark.parametrize(
    "part",
    [
        lambda match: match,
        lambda match: match["seats"][1],
        lambda match: match["rules"],
        lambda match: match["you"]["prompt"],
    ],
)
def test_an_undeclared_field_is_refused_at_any_depth(api, part):
    match = api.guest().post("/matches", {}).ok(201)
    part(match)["secret"] = "QS"
    with pytest.raises(ValidationError):
        contract.check("POST", "/api/v1/matches", 201, match)


@pytest.mark.parametrize(
    ("request_line", "status", "media_type"),
    [
        ("GET /nothing", 200, "application/json"),
        ("GET /nothing", 403, "application/problem+json"),
        ("PUT /me", 200, "application/json"),
        ("PUT /me", 404, "application/problem+json"),
        ("GET /me", 204, None),
        ("GET /me", 200, None),
        ("GET /me", 500, "text/html"),
        ("DELETE /me", 204, "application/json"),
    ],
)
def test_an_undocumented_route_status_or_media_type_is_refused(request_line, status, media_type):
    method, path = request_line.split()
    with pytest.raises(AssertionError, match="is undocumented"):
        contract.check(method, f"/api/v1{path}", status, {}, media_type)


def test_a_time_must_be_a_time(api):
    me = api.guest().get("/me").ok() | {"created_at": "yesterday"}
    with pytest.raises(ValidationError, match="date-time"):
        contract.check("GET", "/api/v1/me", 200, me)


def test_the_document_lets_clients_accept_new_fields():
    schemas = contract.document()["components"]["schemas"].values()
    assert not any(schema.get("additionalProperties") is False for schema in schemas)


def test_the_export_declares_every_section(api):
    declared = contract.document()["components"]["schemas"]["Export"]
    assert sorted(api.guest().get("/me/export").ok()) == declared["required"]


def test_a_type_with_no_schema_is_an_error():
    class Cat(TypedDict):
        type: Literal["cat"]

    @dataclass
    class Dog:
        type: Literal["dog"]

    with pytest.raises(TypeError, match="cannot hold <class 'bytes'>"):
        field_for(list[bytes])
    with pytest.raises(TypeError, match="Name the union"):
        field_for(Cat | Dog)


def test_the_arena_builds_a_match_without_django():
    script = "import sys, bots.arena.protocol; sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
