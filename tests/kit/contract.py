"""Holds each answer that a test receives to the OpenAPI document.

The document is open, so that clients accept fields added later. Here it is closed, so that an
answer cannot hold a field that nobody declared. A path or a method that the document lacks may
only be refused as no route. Pages, OAuth and health checks are outside the document.
"""

import re
from functools import cache

import orjson
from django.urls import is_valid_path
from jsonschema_rs import Draft202012Validator

from config.views import openapi_document

PREFIX = "/api/v1/"
# The document describes the API, and not itself.
DOCUMENTS = (f"{PREFIX}openapi.json", f"{PREFIX}openapi-portable.json")


@cache
def document():
    return orjson.loads(orjson.dumps(openapi_document()))


def _closed(schema):
    """A copy in which every object that lists its properties, at any depth, allows no others."""
    if isinstance(schema, list):
        return [_closed(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    closed = {"additionalProperties": False} if "properties" in schema else {}
    return closed | {name: _closed(part) for name, part in schema.items()}


@cache
def _closed_document():
    return _closed(document())


@cache
def _templates():
    """The fewest parameters come first, so `/tournaments/daily` is not taken for an id."""
    ordered = sorted(document()["paths"], key=lambda template: template.count("{"))
    return [
        (re.compile("[^/]+".join(map(re.escape, re.split(r"\{\w+\}", template)))), template)
        for template in ordered
    ]


@cache
def _validator(schema_json):
    schema = orjson.loads(schema_json) | {"components": _closed_document()["components"]}
    return Draft202012Validator(schema, validate_formats=True)


def _documented_content(method, path, status):
    """What the document says that this answer holds, by media type."""
    template = next((name for pattern, name in _templates() if pattern.fullmatch(path)), None)
    operation = _closed_document()["paths"].get(template, {}).get(method.lower())
    if operation is None:
        assert status == (405 if is_valid_path(path) else 404), f"{method} {path} is undocumented"
        return {"application/problem+json": {"schema": {"$ref": "#/components/schemas/Problem"}}}
    responses = operation["responses"]
    response = responses.get(str(status), responses["default"] if status >= 400 else None)
    assert response, f"{method} {template}: {status} is undocumented"
    return response.get("content", {})


def check(method, path, status, body, media_type="application/json"):
    """`body` is the decoded JSON, if it is JSON. `media_type` is None for an empty answer."""
    is_preflight = method == "OPTIONS" and media_type is None
    if not path.startswith(PREFIX) or path in DOCUMENTS or is_preflight:
        return
    content = _documented_content(method, path.removesuffix("/"), status)
    assert media_type in (content or [None]), f"{method} {path}: {media_type} is undocumented"
    if media_type and media_type.endswith("json"):
        _validator(orjson.dumps(content[media_type]["schema"])).validate(body)
