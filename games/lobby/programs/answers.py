from typing import Annotated, TypedDict

from players.public.answers import PlayerJson


class ProgramTermsJson(TypedDict):
    presets: Annotated[list[str], "The presets that it plays."]
    min_turn_seconds: int
    max_turn_seconds: Annotated[int | None, "Null: any slower pace, and no clock at all."]


class ProgramJson(ProgramTermsJson):
    player: PlayerJson
    username: str
    bio: str
    online: Annotated[bool, "Whether it is connected, and so likely to accept at once."]


class ProgramExport(TypedDict):
    program: Annotated[ProgramTermsJson | None, "Null for a person."]
