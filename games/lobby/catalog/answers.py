"""Presets, the options that rules have, and bot levels."""

from typing import Annotated, NotRequired, TypedDict

from config.core.api.answers import Url, one_of
from games.engine import options
from games.matches.api.rules import HouseRulesJson, RulesJson


class OptionJson(TypedDict):
    name: str
    type: Annotated[str, one_of(sorted({option.kind for option in options.OPTIONS.values()}))]
    title: str
    description: str
    minimum: NotRequired[int]
    maximum: NotRequired[int]
    choices: NotRequired[tuple[str, ...]]


class PlayerRangeJson(TypedDict):
    min: int
    max: int
    allowed: list[int]


class PresetJson(TypedDict):
    name: str
    title: str
    description: str
    players: PlayerRangeJson
    rules: RulesJson
    by_players: Annotated[
        dict[int, HouseRulesJson], "For each table size, the rules that then differ."
    ]


class PresetsJson(TypedDict):
    results: list[PresetJson]
    next: Url | None
    options: Annotated[list[OptionJson], "Every rule, for drawing a set-up form."]


class BotLevelJson(TypedDict):
    level: str
    description: str
    default: bool


class StandingOrderJson(TypedDict):
    name: Annotated[str, "Its field in a plan."]
    title: str
    description: str
    reveals: Annotated[str, "What the speed of its cards tells opponents. Show it as a warning."]
    cost: Annotated[str, "What it costs a strong player, in points a hand."]
