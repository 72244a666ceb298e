"""An answer that is stored keeps no names, so that none outlasts a deletion or a moderator's act.

They are looked up again when it is given. Storing is on a move's path, so it edits the JSON's text.
"""

import re
from typing import Any

import orjson

from players.hooks import current_title
from players.models import Player
from players.names.rules import DELETED_NAME
from players.public.selectors import public_player

# A `PlayerJson`, less its last brace. A quote in a user's text is escaped, so none passes for one.
_PLAYER = re.compile(
    rb'\{"id":"(\w+)","display_name":"(?:[^"\\]|\\.)*","automated":\w+(?:,"deleted":true)?'
)
_NOBODY = orjson.dumps({"display_name": DELETED_NAME, "automated": False, "deleted": True})[1:-1]


def without_names(body: bytes) -> bytes:
    if answer := _titled(body):
        body = orjson.dumps(answer | {"name": ""})
    return _PLAYER.sub(rb'{"id":"\1","display_name":"","automated":false', body)


def with_names(body: bytes) -> bytes:
    if answer := _titled(body):
        title = next(filter(None, current_title(answer["id"])), None)
        body = orjson.dumps(answer | {"name": title})
    players = Player.objects.in_bulk({pk.decode() for pk in _PLAYER.findall(body)})

    def named(found: re.Match[bytes]) -> bytes:
        if player := players.get(found[1].decode()):
            return orjson.dumps(public_player(player))[:-1]
        return b'{"id":"%s",%s' % (found[1], _NOBODY)  # An unused guest has been pruned.

    return _PLAYER.sub(named, body)


def _titled(body: bytes) -> dict[str, Any] | None:
    """The answer, if it is a match or a tournament with a name."""
    answer = orjson.loads(body) if b'"name":"' in body else {}
    return answer if "preset" in answer and answer.get("name") is not None else None
