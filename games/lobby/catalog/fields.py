"""Request fields for setting up a match. The engine's own parsers read presets and rules."""

from collections.abc import Mapping
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from config.core.api import inputs
from config.core.problems import FieldError
from games.engine.options import OPTIONS, Choice, Number, normal_name
from games.engine.presets import PRESETS, InvalidRules, preset_name
from games.matches.api.rules import HouseRulesSerializer
from games.matches.timers import MAX_TURN_SECONDS, MIN_TURN_SECONDS


def turn_seconds_field(**kwargs: Any) -> inputs.Integer:
    return inputs.Integer(min_value=MIN_TURN_SECONDS, max_value=MAX_TURN_SECONDS, **kwargs)


class PresetField(serializers.CharField):
    def to_internal_value(self, data: Any) -> str:
        try:
            return preset_name(data)
        except InvalidRules as error:
            fault = FieldError(error.detail, "invalid_choice", choices=list(PRESETS))
            raise serializers.ValidationError(fault) from None


class _RuleField(serializers.JSONField):
    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, list | dict):
            inputs.require_at_most(inputs.MAX_ITEMS, data)
        return data


@extend_schema_field(HouseRulesSerializer)
class HouseRulesField(inputs.Map):
    """The rules depend on each other, so `resolve_rules` checks them together, later."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(child=_RuleField(allow_null=True), **kwargs)
        self.help_text = None  # Its schema lists the rules, so `Map`'s note of a limit is wrong.


def rule_error(error: InvalidRules, given: Mapping[str, object]) -> FieldError:
    """A value within its own limits, which only fails to fit the other rules, is `invalid`."""
    option, value = OPTIONS.get(error.field), given.get(error.field)
    if option is None:
        return FieldError(error.detail, "unknown_field")
    if isinstance(option, Number) and isinstance(value, int):
        limits = {"min_value": option.minimum, "max_value": option.maximum}
        if not option.minimum <= value <= option.maximum:
            code = "min_value" if value < option.minimum else "max_value"
            return FieldError(error.detail, code, **limits)
    if (
        type(option) is Choice
        and isinstance(value, str)
        and normal_name(value) not in option.choices
    ):
        return FieldError(error.detail, "invalid_choice", choices=list(option.choices))
    return FieldError(error.detail)
