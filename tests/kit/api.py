"""One client for the API, in this process or over HTTP. Paths are relative to /api/v1.

ann = api.guest("Ann")
match = ann.post("/matches", {"preset": "omnibus"}).ok(201)
ann.post(f"/matches/{match['id']}/cancel").refused(409, "match_not_waiting")
"""

import gzip
from dataclasses import dataclass
from functools import cache, partial
from urllib.parse import urlencode, urlsplit

import orjson
import requests
from django.core.signals import setting_changed
from django.test import Client

from tests.kit import contract
from tests.kit.worker import committing


@dataclass
class Answer:
    status: int
    headers: object
    content: bytes

    @property
    def json(self):
        return orjson.loads(self.content) if self.content else None

    def ok(self, status=200):
        assert self.status == status, self.content
        return self.json

    def refused(self, status, code):
        assert (self.status, (self.json or {}).get("code")) == (status, code), self.content
        assert self.headers["Content-Type"] == "application/problem+json"
        return self.json

    def invalid(self, field):
        """A 400 that names `field`. Returns what it says about it."""
        errors = {e["field"]: e["detail"] for e in self.refused(400, "invalid_request")["errors"]}
        assert field in errors, errors
        return errors[field]


@cache
def handler():
    """Django's own test client would build the middleware anew for each visitor."""
    return Client().handler


setting_changed.connect(lambda **_: handler.cache_clear(), weak=False)


def in_process(method, url, body, headers, address="127.0.0.1"):
    client = Client(REMOTE_ADDR=address)
    client.handler = handler()
    with committing():
        response = client.generic(method, url, body, headers["Content-Type"], headers=headers)
    content, is_gzipped = response.getvalue(), response.get("Content-Encoding") == "gzip"
    content = gzip.decompress(content) if content and is_gzipped else content
    return Answer(response.status_code, response.headers, content)


def over_http(base_url):
    def transport(method, url, body, headers):
        response = requests.request(method, base_url + url, data=body, headers=headers, timeout=70)
        return Answer(response.status_code, response.headers, response.content)

    return transport


class Api:
    def __init__(self, transport=in_process, token=None, player=None):
        self.transport, self.token, self.player = transport, token, player

    @property
    def id(self):
        return self.player["id"]

    def signed_in(self, token, player=None):
        return Api(self.transport, token, player or self.player)

    def at(self, address):
        """The same client in this process, calling from another address."""
        return Api(partial(in_process, address=address), self.token, self.player)

    def guest(self, display_name=None):
        body = {"display_name": display_name} if display_name else {}
        return self.signed_in(**Api(self.transport).post("/guests", body).ok(201))

    def request(self, method, path, body=None, headers=None, **query):
        """`body` is sent as JSON, unless it is already bytes. `path` may be a list's `next`."""
        if path.startswith("http"):
            url = urlsplit(path)._replace(scheme="", netloc="").geturl()
        else:
            url = f"/api/v1{path}" + (f"?{urlencode(query)}" if query else "")
        sent = {"Content-Type": "application/json"}
        sent |= {"Authorization": f"Bearer {self.token}"} if self.token else {}
        data = b"" if body is None else body if isinstance(body, bytes) else orjson.dumps(body)
        answer = self.transport(method, url, data, sent | (headers or {}))
        media_type = answer.headers["Content-Type"].partition(";")[0] if answer.content else None
        shown = answer.json if media_type and media_type.endswith("json") else None
        contract.check(method, urlsplit(url).path, answer.status, shown, media_type)
        return answer

    def get(self, path, headers=None, **query):
        return self.request("GET", path, None, headers, **query)

    def post(self, path, body=None, headers=None):
        return self.request("POST", path, body, headers)

    def put(self, path, body=None):
        return self.request("PUT", path, body)

    def patch(self, path, body=None):
        return self.request("PATCH", path, body)

    def delete(self, path, body=None):
        return self.request("DELETE", path, body)

    def notifications(self, *types):
        items = self.get("/me/notifications").ok()["notifications"]
        return [item for item in items if not types or item["type"] in types]
