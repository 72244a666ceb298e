"""Linking an identity to a player, and unlinking it."""

import secrets
from contextlib import suppress

from django.db import IntegrityError, transaction
from django.db.models import QuerySet

from config.core.errors import Errors
from config.core.problems import Conflict, NotAuthenticated
from players.api.guards import locked_player_of, require_full_token
from players.identities import apple_tokens
from players.identities.id_tokens import IdToken, Proof, verify
from players.identities.models import Identity
from players.identities.providers import providers
from players.mail.warnings import warn_owner
from players.models import Player, Purpose, Token
from players.names.barred_words.validators import display_name_for
from players.names.rules import is_guest_name
from players.public.edits import rename


class IdentityTaken(Conflict):
    def __init__(self) -> None:
        super().__init__(Errors.identity_taken)


def identity_proved_by(proof: Proof) -> QuerySet[Identity]:
    return Identity.objects.filter(issuer=proof.provider.issuer, subject=proof.subject)


def link_identity(
    token: Token, id_token: IdToken, username: str = "", time_zone: str = ""
) -> Identity:
    require_full_token(token)
    proof = verify(id_token)
    with locked_player_of(token) as player:
        if linked := identity_proved_by(proof).filter(player=player).first():
            # A repeat after a lost answer has used its token already.
            with suppress(NotAuthenticated):
                proof.spend()
                apple_tokens.keep_code(linked, proof)
            return linked
        proof.spend()
        is_unnamed = player.is_guest and is_guest_name(player.display_name)
        if username and is_unnamed and not player.is_muted:
            rename(player, display_name_for(username))
            player.save(update_fields=["display_name"])
        return add_identity(player, proof, username, time_zone)


def add_identity(player: Player, proof: Proof, username: str, time_zone: str) -> Identity:
    """For a locked player. A guest gets an account, under `username` or a made-up one."""
    provider = proof.provider
    if player.identities.filter(provider=provider.name).exists():
        raise Errors.provider_linked(provider=provider.name)
    try:
        with transaction.atomic():
            identity = player.identities.create(
                provider=provider.name,
                issuer=provider.issuer,
                subject=proof.subject,
                made_the_account=player.is_guest,
            )
    except IntegrityError:
        raise IdentityTaken from None
    apple_tokens.keep_code(identity, proof)
    warn_owner(player, Purpose.SIGN_IN_CHANGED)
    if player.is_guest:
        if time_zone:  # Before the username: see `lock_players`.
            player.time_zone = time_zone
            player.save(update_fields=["time_zone"])
        _register(player, username or f"player-{secrets.token_hex(5)}")
    return identity


def unlink_identity(token: Token, provider: str) -> None:
    require_full_token(token)
    with locked_player_of(token) as player:
        identity = player.identities.filter(provider=provider.lower()).first()
        if identity is None:
            return
        trusted = [each.issuer for each in providers().values()]
        others = player.identities.filter(issuer__in=trusted).exclude(pk=identity.pk)
        if not (player.has_usable_password() or others.exists()):
            raise Errors.last_sign_in_method()
        remove_identities(player.identities.filter(pk=identity.pk))
        warn_owner(player, Purpose.SIGN_IN_CHANGED)


def remove_identities(identities: QuerySet[Identity]) -> None:
    """For a locked player. Delete identities only through this, so that Apple is told."""
    apple_tokens.revoke_later(identities)
    identities.delete()


def _register(player: Player, username: str) -> None:
    player.username = username
    try:
        with transaction.atomic():
            player.save(update_fields=["username"])
    except IntegrityError:
        raise Errors.username_taken() from None
