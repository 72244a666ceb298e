"""Undoing what a restored backup brings back: deleted players, and sign-ins that had ended."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from django.contrib.sessions.models import Session
from django.core.management import CommandError
from django.db import transaction

from config.core.problems import Problem
from players.availability.locks import lock_players
from players.merging.services import move_into_account
from players.models import MailedLink, Token
from players.profile.deletion import erase_player
from players.tokens.services import revoke_tokens

_BATCH = 500
# Anywhere in a line, since Docker and journald put words of their own before it.
_DELETION = re.compile(rb'\{"time":"[^"]*","level":"info","logger":"blacklady\.deletions",[^{}]*\}')


def deletions_in(files: Iterable[Path]) -> dict[str, str | None]:
    """The id of each deleted player, and of the account that they were merged into, if any."""
    deletions: dict[str, str | None] = {}
    for file in files:
        try:
            with file.open("rb") as lines:
                entries = [json.loads(found[0]) for found in map(_DELETION.search, lines) if found]
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        for entry in entries:
            deletions.setdefault(entry["player"], entry.get("merged_into"))
    return deletions


def delete_again(deletions: dict[str, str | None]) -> int:
    """Returns how many had come back. Merges go first, as their accounts may be deleted too."""
    merges_first = sorted(deletions.items(), key=lambda deletion: deletion[1] is None)
    return sum(_delete_again(player_id, merged_into) for player_id, merged_into in merges_first)


@transaction.atomic
def _delete_again(player_id: str, merged_into: str | None) -> bool:
    locked = lock_players(filter(None, [player_id, merged_into]))
    player, account = locked.get(player_id), locked.get(merged_into or "")
    if player is None or player.deleted_at:
        return False
    if account and not account.deleted_at:
        # In the backup, the two may still share a table, which no merge allows.
        with suppress(Problem), transaction.atomic():
            move_into_account(player, account)
            return True
    erase_player(player)
    return True


def end_sign_ins(*, guests_too: bool) -> int:
    """Returns how many tokens were revoked. Link codes and apps' grants go with them."""
    Session.objects.all().delete()
    MailedLink.objects.all().delete()
    tokens = Token.objects.all()
    if not guests_too:
        tokens = tokens.exclude(player__username=None, grant=None)
    revoked = 0
    while players := list(tokens.values_list("player", flat=True)[:_BATCH]):
        with transaction.atomic():
            lock_players(players)
            theirs = tokens.filter(player__in=players)
            revoked += theirs.count()
            revoke_tokens(theirs)
    return revoked
