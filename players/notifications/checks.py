"""System checks that name a channel which is set up wrongly. The rest of the service still runs."""

import re
from collections.abc import Callable, Iterator
from email.utils import parseaddr
from typing import Any

from django.conf import settings
from django.core import checks

from players.notifications import credentials
from players.notifications.addresses import RefusedAddress, Url


def check_channels(**_: Any) -> list[checks.CheckMessage]:
    faults = (_webhook_faults(), _fcm_faults(), _web_push_faults(), _email_faults())
    return [
        checks.Warning(message, id=f"notifications.W{number:03}")
        for number, messages in enumerate(faults, 1)
        for message in messages
    ]


def _webhook_faults() -> Iterator[str]:
    for host in settings.WEBHOOK_ALLOW_HOSTS:
        if not re.fullmatch(r"[\w.-]+|\[?[0-9a-f]*(:[0-9a-f.]*){2,}\]?", host.strip().lower()):
            yield (
                f"BLACKLADY_WEBHOOK_ALLOW_HOSTS has {host!r}, which matches nothing. "
                "Give a name or an address, with no scheme, port, range or wildcard."
            )


def _fcm_faults() -> Iterator[str]:
    if settings.FCM_CREDENTIALS_FILE:
        yield from _load_faults("FCM", credentials.fcm_account)
        try:
            Url.parse(settings.FCM_URL)
        except RefusedAddress as refusal:
            yield f"FCM will fail. BLACKLADY_FCM_URL: {refusal}"


def _web_push_faults() -> Iterator[str]:
    if settings.VAPID_PRIVATE_KEY or settings.VAPID_SUBJECT:
        yield from _load_faults("Web Push", credentials.vapid_signer)


def _email_faults() -> Iterator[str]:
    if not settings.EMAIL_IS_SET_UP:
        return
    if not settings.PUBLIC_URL_IS_SET:
        yield "Links in email will lead to this machine's own address. Set BLACKLADY_PUBLIC_URL."
    if not re.fullmatch(r"[^@\s]+@[^@\s]+", parseaddr(settings.DEFAULT_FROM_EMAIL)[1]):
        yield "Email will fail. BLACKLADY_EMAIL_FROM must be an email address."


def _load_faults(channel: str, load: Callable[[], object]) -> Iterator[str]:
    try:
        load()
    except credentials.Misconfigured as fault:
        yield f"{channel} is off. {fault}"
