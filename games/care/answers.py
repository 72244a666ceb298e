from typing import Annotated, TypedDict


class NudgeJson(TypedDict):
    seats: Annotated[list[int], "Those that were nudged."]
