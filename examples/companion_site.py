"""A companion site: "Sign in with Black Lady", and see which of your matches are waiting for you.

Register an app with the redirect http://127.0.0.1/callback, under Account and then Apps. Then:

    python examples/companion_site.py CLIENT_ID --server http://127.0.0.1:8000

It needs `pip install authlib requests`. Give a confidential app's secret in CLIENT_SECRET, and
register its redirect with the port. Visitors are kept in memory, where a real site has sessions.
"""

import argparse
import os
import secrets
from html import escape
from http.cookies import SimpleCookie
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import requests
from authlib.common.errors import AuthlibBaseError
from authlib.integrations.requests_client import OAuth2Session

PAGE = """<!doctype html><html lang="en"><meta charset="utf-8"><title>Whose turn?</title>
<meta name="viewport" content="width=device-width"><main><h1>Whose turn?</h1>{}</main></html>"""
SIGN_IN = '<p><a href="/sign-in">Sign in with Black Lady</a></p>'
SIGN_OUT = '<form method="post"><button>Sign out</button></form>'


class Site(ThreadingHTTPServer):
    def __init__(self, port: int, server: str, client_id: str) -> None:
        super().__init__(("127.0.0.1", port), Handler)
        self.url, self.client_id = f"http://127.0.0.1:{self.server_port}", client_id
        discovery = f"{server}/.well-known/oauth-authorization-server"
        self.hearts: dict[str, str] = requests.get(discovery, timeout=10).json()
        self.signing_in: dict[str, tuple[str, str]] = {}  # a state and a verifier, by cookie
        self.signed_in: dict[str, OAuth2Session] = {}

    def new_session(self) -> OAuth2Session:
        """Given the token endpoint, it refreshes an expired token by itself."""
        return OAuth2Session(
            self.client_id,
            os.environ.get("CLIENT_SECRET"),
            scope="read",
            redirect_uri=f"{self.url}/callback",
            code_challenge_method="S256",
            token_endpoint=self.hearts["token_endpoint"],
            default_timeout=10,
        )


class Handler(BaseHTTPRequestHandler):
    server: Site

    @property
    def visitor(self) -> str:
        cookie = SimpleCookie(self.headers.get("Cookie", "")).get("companion")
        return cookie.value if cookie else ""

    def do_GET(self) -> None:
        pages = {"/": self.home, "/sign-in": self.sign_in, "/callback": self.callback}
        try:
            pages.get(urlsplit(self.path).path, lambda: self.send_error(404))()
        except (AuthlibBaseError, PermissionError):
            self.server.signed_in.pop(self.visitor, None)
            self.show(f"<p>This site has no access to your account.</p>{SIGN_IN}")
        except requests.RequestException:
            self.send_error(502, "Black Lady did not answer. Try again")

    def do_POST(self) -> None:
        """Signs out, and gives the token back."""
        if session := self.server.signed_in.pop(self.visitor, None):
            revocation = self.server.hearts["revocation_endpoint"]
            session.revoke_token(revocation, token_type_hint="refresh_token")
        self.redirect("/")

    def sign_in(self) -> None:
        visitor, verifier = secrets.token_urlsafe(), secrets.token_urlsafe(48)
        address, state = self.server.new_session().create_authorization_url(
            self.server.hearts["authorization_endpoint"], code_verifier=verifier
        )
        self.server.signing_in[visitor] = state, verifier
        self.redirect(address, f"companion={visitor}; HttpOnly; SameSite=Lax")

    def callback(self) -> None:
        """Finish signing in, if the state is this browser's and the issuer is our server."""
        answer = dict(parse_qsl(urlsplit(self.path).query))
        state, verifier = self.server.signing_in.pop(self.visitor, ("", ""))
        expected = (state, self.server.hearts["issuer"])
        if "code" not in answer or (answer.get("state"), answer.get("iss")) != expected:
            raise PermissionError
        session = self.server.new_session()
        session.fetch_token(
            grant_type="authorization_code", code=answer["code"], code_verifier=verifier
        )
        self.server.signed_in[self.visitor] = session
        self.redirect("/")

    def home(self) -> None:
        if self.visitor not in self.server.signed_in:
            return self.show(SIGN_IN)
        name = self.ask("/me/summary")["player"]["display_name"]
        table = f"{self.server.hearts['issuer']}/#/match"
        rows = "".join(
            f'<li><a href="{table}/{escape(match["id"])}">{escape(match["preset"])}</a></li>'
            for match in self.ask("/matches?needs_me=true&order=deadline")["results"]
        )
        waiting = f"These wait for you:</p><ul>{rows}</ul>" if rows else "Nothing is waiting.</p>"
        return self.show(f"<p>Hello, <bdi>{escape(name)}</bdi>. {waiting}{SIGN_OUT}")

    def ask(self, path: str) -> Any:
        session = self.server.signed_in[self.visitor]
        response = session.get(f"{self.server.hearts['issuer']}/api/v1{path}")
        if response.status_code == 401:  # The player has revoked this site.
            raise PermissionError
        response.raise_for_status()
        return response.json()

    def show(self, html: str) -> None:
        self.send_response(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.end_headers()
        self.wfile.write(PAGE.format(html).encode())

    def redirect(self, address: str, cookie: str = "") -> None:
        self.send_response(303)
        self.send_header("Location", address)
        if cookie:
            self.send_header("Set-Cookie", cookie)
        self.end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        """Log nothing, since the callback's address holds a secret code."""


def main() -> None:
    parser = argparse.ArgumentParser(description="A site that signs in with Black Lady.")
    parser.add_argument("client_id")
    parser.add_argument("--server", default="http://127.0.0.1:8000")
    parser.add_argument("--port", type=int, default=8100)
    options = parser.parse_args()
    site = Site(options.port, options.server.rstrip("/"), options.client_id)
    print(f"Open {site.url}", flush=True)
    site.serve_forever()


if __name__ == "__main__":
    main()
