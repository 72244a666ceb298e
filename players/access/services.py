from django.contrib.auth.hashers import make_password
from django.db import transaction

from config.core.errors import Errors
from players.api.guards import locked_player_of, require_scopes
from players.availability.locks import lock_player
from players.mail.selectors import verified_owner
from players.models import FULL_SCOPES, Player, Token
from players.names.rules import username_key
from players.tokens.receipts import keep_receipt
from players.tokens.services import issue_token, issue_token_on_signing_in, revoke_tokens


def sign_in(login: str, password: str, name: str, scopes: list[str] | None) -> tuple[Player, str]:
    """Hashing is slow, so it comes before the lock. An unknown name takes as long to refuse."""
    found = player_signing_in(login)
    if found is None:
        make_password(password)
    elif found.check_password(password):
        with transaction.atomic():
            player = lock_player(found.pk)
            if player is not None and player.password == found.password:
                return player, issue_token_on_signing_in(player, name, scopes or FULL_SCOPES)[1]
    raise Errors.invalid_credentials("password")


def create_token(maker: Token, name: str, scopes: list[str] | None = None) -> tuple[Token, str]:
    require_scopes(maker, scopes or ())
    with locked_player_of(maker) as player:
        return issue_token(player, name, scopes or maker.scopes, is_personal=True)


def revoke_token(caller: Token, token_id: str) -> None:
    with locked_player_of(caller) as player:
        token = player.tokens.filter(pk=token_id)
        if not token.exists():
            raise Errors.not_found("token")
        revoke_tokens(token)


def revoke_if_unused(caller: Token, token_id: str) -> None:
    with locked_player_of(caller) as player:
        revoke_tokens(player.tokens.filter(pk=token_id, never_used=True))


@transaction.atomic
def sign_out(token: Token) -> None:
    revoke_token(token, token.pk)
    keep_receipt()


def player_signing_in(username_or_email: str) -> Player | None:
    if "@" in username_or_email:
        return verified_owner(username_or_email)
    return Player.objects.filter(username_key=username_key(username_or_email)).first()
