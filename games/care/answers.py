from collections.abc import Iterable
from typing import Annotated, TypedDict


class NudgeJson(TypedDict):
    seats: Annotated[list[int], "Those that were nudged."]


class ExportedNameJson(TypedDict):
    match: str
    name: str


class NamesExport(TypedDict):
    match_names: Annotated[Iterable[ExportedNameJson], "The names that you have given matches."]
    former_match_names: Annotated[Iterable[ExportedNameJson], "Those since changed or removed."]
