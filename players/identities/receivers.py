"""Identities' part in exporting and deleting an account."""

from players.identities.answers import IdentitiesExport, identity_json
from players.identities.services import remove_identities
from players.models import Player


def export_identities(player: Player) -> IdentitiesExport:
    return {"identities": list(map(identity_json, player.identities.order_by("created_at")))}


def erase_identities(player: Player) -> None:
    remove_identities(player.identities.all())
