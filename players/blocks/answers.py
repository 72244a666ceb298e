from datetime import datetime
from typing import TypedDict

from players.models import Block
from players.public.answers import PlayerJson
from players.public.selectors import public_player


class BlockJson(TypedDict):
    player: PlayerJson
    created_at: datetime


def block_json(block: Block) -> BlockJson:
    return {"player": public_player(block.blocked), "created_at": block.created_at}
