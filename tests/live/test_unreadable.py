"""Requests that Django cannot build or parse, sent byte for byte to the real server."""

import json
import socket
from http.client import HTTPResponse
from urllib.parse import urlsplit

import pytest

from config.server.connections import MAX_HEAD_BYTES
from config.server.handler import Handler

FORM = "application/x-www-form-urlencoded"
PAGES = ["/oauth/token", "/reset-password", "/admin/login/"]
ROUTES = ["/api/v1/config", "/api/v1/guests", "/", "/healthz", "/nothing", *PAGES]


def send(service, method, target, headers, body=""):
    headers = {"Host": "localhost", "Content-Length": len(body), **headers}
    head = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
    with socket.create_connection(("127.0.0.1", urlsplit(service.url).port), timeout=60) as line:
        line.sendall(f"{method} {target} HTTP/1.1\r\n{head}\r\n{body}".encode("latin-1"))
        answer = HTTPResponse(line)
        answer.begin()
        return answer, answer.read()


def field_refused(*request):
    answer, content = send(*request)
    assert (answer.status, answer.headers["Content-Type"]) == (400, "application/problem+json")
    return json.loads(content)["errors"][0]["field"]


@pytest.mark.parametrize(
    "parameters",
    [
        "charset=rot13",
        "charset=hex",
        "charset=idna",
        "charset=undefined",
        "charset*=utf-8''%00",
        "a*=nonesuch''b",
        "a*=idna''%ff",
        "a*=b; a*0=c",
        pytest.param('a="' + ";" * 50_000, id="slow to parse"),
    ],
)
def test_a_content_type_that_cannot_be_read_is_named(service, parameters):
    headers = {"Content-Type": f"text/plain; {parameters}"}
    for route in ROUTES:
        for method in ("GET", "POST"):
            assert field_refused(service, method, f"{route}?a=%ff", headers) == "Content-Type"


@pytest.mark.parametrize("content_type", ["text/plain", "text/plain; charset=utf-8"])
def test_a_query_with_too_many_fields(service, content_type):
    for route in ROUTES:
        target = f"{route}?{'a&' * 1001}"
        assert field_refused(service, "GET", target, {"Content-Type": content_type}) == "query"


@pytest.mark.parametrize(
    ("content_type", "body"),
    [
        (FORM, "a&" * 1001),
        ("multipart/form-data", "a"),
        (
            "multipart/form-data; boundary=b",
            "--b\r\nContent-Disposition: form-data; a*=b; a*0=c\r\n\r\nd\r\n--b--\r\n",
        ),
    ],
    ids=["too many fields", "no boundary", "a part's header"],
)
def test_a_form_that_cannot_be_read(service, content_type, body):
    for page in PAGES:
        assert field_refused(service, "POST", page, {"Content-Type": content_type}, body) == "body"


@pytest.mark.parametrize(
    "session", [r'"\000abcdefgh"', '"' + "\\" * 15_000 + '"'], ids=["NUL", "slow"]
)
def test_a_cookie_with_escapes_is_passed_over(service, session):
    assert send(service, "GET", "/admin/", {"Cookie": f"sessionid={session}"})[0].status == 302


def test_a_cookie_with_escapes_and_a_charset_cost_no_decoding(rf):
    sent = rf.get("/?a=%C3%A9", HTTP_COOKIE=r'a="\\"; b=c', CONTENT_TYPE="a/b; charset=latin-1")
    request = Handler.request_class(sent.environ)
    assert (request.COOKIES, request.GET["a"]) == ({"b": "c"}, "é")


@pytest.mark.parametrize("name", ["Accept", "Cookie", "Authorization"])
def test_a_long_header_is_named(service, name):
    assert field_refused(service, "GET", "/api/v1/me", {name: "a" * 16_001}) == name


def test_the_refusal_can_be_read_from_another_origin(service):
    headers = {"Content-Type": "text/plain; a*=nonesuch''b", "Origin": "https://app.example"}
    answer, _ = send(service, "POST", "/api/v1/guests", headers)
    assert (answer.status, answer.headers["Access-Control-Allow-Origin"]) == (400, "*")


def test_a_bodys_charset_is_not_the_querys(service):
    headers = {"Content-Type": "application/json; charset=utf-16"}
    service.api.guest().get("/matches", headers, status="won").invalid("status")


@pytest.mark.parametrize(
    "headers",
    [
        {"Accept": "text/html; a*=nonesuch''b"},
        {"Cookie": '\xff=\xff;;=; messages=:::; csrftoken="\\000"'},
        {"Origin": "http://[", "Referer": "http://["},
        {"Content-Type": "text/plain; charset=nonesuch"},
    ],
    ids=lambda headers: next(iter(headers)),
)
def test_a_malformed_header_that_is_not_needed_is_ignored(service, headers):
    for route in ("/api/v1/config", "/", "/admin/login/"):
        assert send(service, "GET", f"{route}?a=b", headers)[0].status == 200


def test_headers_that_never_end_are_refused(service):
    address = urlsplit(service.url)
    with socket.create_connection((address.hostname, address.port), timeout=60) as connection:
        connection.sendall(b"GET /healthz HTTP/1.1\r\nX: ".ljust(MAX_HEAD_BYTES + 1, b"a"))
        answer = HTTPResponse(connection)
        answer.begin()
        assert (answer.status, answer.read()[:11]) == (400, b"The headers")
