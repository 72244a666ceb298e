"""A client for the Black Lady Hearts service. It needs only the standard library."""

from blacklady_client.client import LIVE_STATUSES, WAIT_SECONDS, Client
from blacklady_client.errors import Json, Refused, Unreachable

__all__ = ["LIVE_STATUSES", "WAIT_SECONDS", "Client", "Json", "Refused", "Unreachable"]
