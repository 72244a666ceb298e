"""Signing in with an ID token, which makes an account the first time."""

from collections.abc import Callable
from dataclasses import dataclass

from django.db import transaction

from players.api.guards import holder_of, require_full_token
from players.availability.locks import lock_player
from players.availability.services import require_not_suspended
from players.identities import apple_tokens
from players.identities.id_tokens import IdToken, Proof, verify
from players.identities.services import IdentityTaken, attach, identity_proved_by
from players.models import FULL_SCOPES, Player, Token
from players.names.rules import is_guest_name, neutral_name
from players.tokens.services import issue_token


@dataclass(frozen=True)
class Newcomer:
    """What matters only if the identity is new."""

    bearer: Callable[[], Token | None]  # Not asked otherwise, so that a stale one does no harm.
    username: str
    display_name: str


def sign_in_with_provider(
    id_token: IdToken, newcomer: Newcomer, name: str, scopes: list[str] | None
) -> tuple[Player, str]:
    proof = verify(id_token)
    with transaction.atomic():
        proof.spend()
        player = _sign_in_owner(proof)
        if player is None:
            try:
                player = _new_account(proof, newcomer)
            except IdentityTaken:  # Two devices signed in at once, and the other made it.
                if (player := _sign_in_owner(proof)) is None:
                    raise
        return player, issue_token(player, name, scopes or FULL_SCOPES)[1]


def _sign_in_owner(proof: Proof) -> Player | None:
    """Locked, so that no token is left behind an unlinking or a deletion."""
    identity = identity_proved_by(proof).first()
    player = lock_player(identity.player_id) if identity else None
    if (identity := identity_proved_by(proof).filter(player=player).first()) is None:
        return None
    apple_tokens.keep_code(identity, proof)
    return player


@transaction.atomic
def _new_account(proof: Proof, newcomer: Newcomer) -> Player:
    player = _guest_to_upgrade(newcomer.bearer()) or Player.objects.create_guest(neutral_name())
    if newcomer.display_name and not player.is_muted:
        player.display_name = newcomer.display_name
    elif is_guest_name(player.display_name):
        player.display_name = neutral_name()
    player.save(update_fields=["display_name"])
    attach(player, proof, newcomer.username)
    return player


def _guest_to_upgrade(token: Token | None) -> Player | None:
    if token is None or not token.player.is_guest:
        return None
    require_full_token(token)
    with holder_of(token) as player:  # The lock lasts as long as the caller's transaction.
        require_not_suspended(player)
        return player if player.is_guest else None
