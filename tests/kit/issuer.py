"""An OpenID issuer on loopback."""

import html
import json
import secrets
import time
from contextlib import contextmanager
from urllib.parse import parse_qsl, urlsplit

import jwt
from authlib.oauth2.rfc7636 import create_s256_code_challenge
from cryptography.hazmat.primitives.asymmetric import ec
from jwt.algorithms import ECAlgorithm, RSAAlgorithm

from tests.kit.receivers import Reply, receiving

AUDIENCE = "com.example.hearts"
DISCOVERY = "/.well-known/openid-configuration"


class Issuer:
    def __init__(self, server):
        # A path of its own, as a process keeps an issuer's keys and ports are used again.
        self.server, self.path = server, f"/{secrets.token_hex(4)}"
        self.url = server.url + self.path
        self.setting = {"issuer": self.url, "audiences": [AUDIENCE]}
        self.serve(DISCOVERY, {"issuer": self.url, "jwks_uri": f"{self.url}/keys"})
        self.rotate()

    def serve(self, path, body, status=200):
        self.server.replies[self.path + path] = Reply(status, body)

    def rotate(self, rsa_key=None):
        """Sign with a new key, and publish only that."""
        self.key, self.key_id = (
            rsa_key or ec.generate_private_key(ec.SECP256R1()),
            secrets.token_hex(4),
        )
        self.algorithm, family = ("RS256", RSAAlgorithm) if rsa_key else ("ES256", ECAlgorithm)
        public = json.loads(family.to_jwk(self.key.public_key()))
        self.public_key = public | {"kid": self.key_id, "use": "sig"}
        self.serve("/keys", {"keys": [self.public_key]})

    @property
    def fetches(self):
        return len(self.server.at(self.path + DISCOVERY))

    def token(self, subject="ann-at-the-club", provider="club", **claims):
        """The three fields that a client sends. A claim of None is left out."""
        now, nonce = int(time.time()), secrets.token_urlsafe(16)
        usual = {"iss": self.url, "aud": AUDIENCE, "sub": subject, "nonce": nonce}
        claims = usual | {"iat": now, "exp": now + 600} | claims
        given = {name: value for name, value in claims.items() if value is not None}
        text = jwt.encode(given, self.key, self.algorithm, {"kid": self.key_id})
        return {"provider": provider, "id_token": text, "nonce": nonce}


class SiteIssuer(Issuer):
    """Also has a page to sign in at, and exchanges its codes. It signs in as `subject`."""

    CLIENT_ID = "hearts-site"

    def __init__(self, server, **discovery):
        super().__init__(server)
        self.setting |= {"site_client_id": self.CLIENT_ID}
        self.subject, self.codes = "ann-at-the-club", {}
        endpoints = {
            f"{kind}_endpoint": f"{self.url}/{kind}" for kind in ("authorization", "token")
        }
        usual = {"issuer": self.url, "jwks_uri": f"{self.url}/keys"}
        self.serve(DISCOVERY, usual | endpoints | discovery)
        server.replies[f"{self.path}/token"] = self._exchange
        self._otherwise, server.reply = server.reply, self._show_page

    def allow(self, asked):
        """What goes to the redirect URI, for the parameters of a request."""
        code = secrets.token_urlsafe(16)
        signed = self.token(self.subject, aud=asked["client_id"], nonce=asked["nonce"])["id_token"]
        self.codes[code] = asked, signed
        beside = {"id_token": signed} if "id_token" in asked["response_type"] else {}
        return {"state": asked["state"], "code": code} | beside

    def _exchange(self, handler):
        sent = dict(parse_qsl(self.server.at(f"{self.path}/token")[-1].body.decode()))
        asked, signed = self.codes.pop(sent["code"], ({}, None))
        challenge = create_s256_code_challenge(sent["code_verifier"])
        expected = asked.get("code_challenge"), asked.get("redirect_uri")
        if (challenge, sent["redirect_uri"]) != expected:
            return Reply(400, {"error": "invalid_grant"})(handler)
        return Reply(200, {"id_token": signed})(handler)

    def _show_page(self, handler):
        address = urlsplit(handler.path)
        if address.path != f"{self.path}/authorization":
            return self._otherwise(handler)
        asked = dict(parse_qsl(address.query))
        answers = {
            "Allow": self.allow(asked),
            "Refuse": {"state": asked["state"], "error": "access_denied"},
            "Answer another": self.allow(asked | {"state": "another"}),
        }
        method = "post" if asked.get("response_mode") == "form_post" else "get"
        page = "".join(
            f'<form method="{method}" action="{html.escape(asked["redirect_uri"])}">'
            + "".join(f'<input type="hidden" name="{k}" value="{v}">' for k, v in fields.items())
            + f"<button>{label}</button></form>"
            for label, fields in answers.items()
        )
        handler.send_response(200)
        handler.send_header("Content-Type", "text/html")
        handler.end_headers()
        return handler.wfile.write(page.encode())


@contextmanager
def issuing():
    with receiving() as server:
        yield Issuer(server)
