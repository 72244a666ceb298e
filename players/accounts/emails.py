from django.conf import settings
from django.db import IntegrityError
from django.utils import timezone

from config.core.errors import Errors
from players.api.guards import locked_player_of, require_account
from players.mail import links
from players.mail.warnings import warn_owner
from players.models import Player, Purpose, Token
from players.notifications import channels
from players.notifications.models import Channel
from players.tokens.receipts import keep_receipt


def set_email(player: Player, address: str) -> None:
    """For a locked player. A new address starts unverified, and the old one's links are deleted."""
    if address == player.email:
        return
    warn_owner(player, Purpose.EMAIL_CHANGED)
    player.email, player.email_verified_at = address, None
    player.save(update_fields=["email", "email_verified_at"])
    player.mailed_links.filter(purpose__in=links.LIFETIMES).delete()
    if address and settings.EMAIL_IS_SET_UP:
        links.mail_link(Purpose.VERIFY_EMAIL, address, player)


def ask_to_verify(token: Token) -> None:
    channels.require(Channel.EMAIL)
    with locked_player_of(token) as player:
        require_account(player, "credentials")
        if not player.email:
            raise Errors.no_email()
        if player.email_verified:
            raise Errors.already_verified()
        links.mail_link(Purpose.VERIFY_EMAIL, player.email, player)


def verify_email(code: str) -> None:
    with links.using_link(Purpose.VERIFY_EMAIL, code) as player:
        player.email_verified_at = timezone.now()
        try:
            player.save(update_fields=["email_verified_at"])
        except IntegrityError:
            # This reveals that the address is in use only to someone who reads its mail.
            raise Errors.email_taken() from None
        keep_receipt()
