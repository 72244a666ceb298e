"""What a token's holder must satisfy to change their account."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.db import transaction

from config.core.errors import Errors
from players.availability.locks import lock_player
from players.models import FULL_SCOPES, Player, Token


@contextmanager
def locked_player_of(token: Token) -> Iterator[Player]:
    """The token's player, locked in a transaction.

    Whatever revokes tokens takes this lock too, so a request that was already under way can
    neither undo a deletion nor issue a token after a password reset.
    """
    with transaction.atomic():
        player = lock_player(token.player_id)
        if player is None or not Token.objects.filter(pk=token.pk).exists():
            raise Errors.not_authenticated("revoked")
        yield player


def require_scopes(token: Token, scopes: Iterable[str]) -> None:
    """A token can grant only the scopes that it has."""
    if missing := [scope for scope in scopes if not token.allows(scope)]:
        raise Errors.insufficient_scope("to_grant", scopes=", ".join(missing))


def require_full_token(token: Token) -> None:
    """For whatever could take an account over. An app's token never has `account`."""
    if not all(map(token.allows, FULL_SCOPES)):
        raise Errors.insufficient_scope("not_full")


def require_account(player: Player, purpose: str) -> None:
    """`purpose` picks the sentence that a guest is refused with."""
    if player.is_guest:
        raise Errors.account_required(purpose)
