"""System checks that name a provider which is set up wrongly."""

from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.core import checks

from players.identities.apple_key import UnusableKey
from players.identities.providers import Provider, fault_in_setting, providers


def check_providers(**_: Any) -> Iterator[checks.CheckMessage]:
    for name, entry in settings.SIGN_IN_PROVIDERS.items():
        if fault := fault_in_setting(name, entry):
            yield checks.Error(
                f"BLACKLADY_SIGN_IN_PROVIDERS: {name!r} {fault}.", id="identities.E001"
            )
    for provider in providers().values():
        if fault := _key_fault(provider):
            message = f"{provider.name!r} cannot revoke Apple's tokens, as the App Store requires"
            yield checks.Warning(
                f"BLACKLADY_SIGN_IN_PROVIDERS: {message}. {fault}", id="identities.W001"
            )


def _key_fault(provider: Provider) -> str | None:
    if provider.key is None:
        return 'Give it "team_id", "key_id" and "key_file".' if provider.is_apple else None
    try:
        provider.key.client_secret(provider.issuer, provider.audiences[0])
    except UnusableKey as error:
        return str(error)
    return None
