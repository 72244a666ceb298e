"""Telling an account's owner that a way to sign in has changed, in case someone else did it."""

from django.conf import settings

from players.mail.links import mail_link
from players.models import Player, Purpose


def warn_owner(player: Player, what: Purpose) -> None:
    """Call it before replacing an address. An unverified one may be a stranger's, so gets none."""
    if settings.EMAIL_IS_SET_UP and player.email_verified:
        mail_link(what, player.email, player)
