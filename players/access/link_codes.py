"""Link codes: short enough to type on a second device, and good for one sign-in."""

import re
from datetime import timedelta

from django.utils import timezone
from django.utils.crypto import get_random_string, salted_hmac

from config.core.errors import Errors
from players.api.guards import locked_player_of, require_scopes
from players.models import LinkCode, Player, Token
from players.tokens.services import issue_token

LIFETIME = timedelta(minutes=10)
_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
_LENGTH = 10


def create_link_code(token: Token) -> tuple[LinkCode, str]:
    code = get_random_string(_LENGTH, _ALPHABET)
    with locked_player_of(token):
        expires_at = timezone.now() + LIFETIME
        return token.link_codes.create(digest=_digest(code), expires_at=expires_at), code


def redeem_link_code(code: str, name: str, scopes: list[str] | None) -> tuple[Player, str]:
    live = LinkCode.objects.filter(digest=_digest(code), expires_at__gt=timezone.now())
    link = live.select_related("token").first()
    if link is not None:
        with locked_player_of(link.token) as player:
            if live.delete()[0]:  # Only one of two concurrent requests deletes the code.
                require_scopes(link.token, scopes or ())
                return player, issue_token(player, name, scopes or link.token.scopes)[1]
    raise Errors.invalid_credentials("link_code")


def _digest(typed: str) -> str:
    # Keyed, because a code this short could be found from a plain hash within its lifetime.
    code = re.sub(r"[\s-]", "", typed).upper()
    return salted_hmac("link code", code, algorithm="sha256").hexdigest()
