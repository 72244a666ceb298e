"""A match's rules in the API. Their schema comes from the engine's options."""

from typing import Annotated, Any, TypeAlias

from rest_framework.serializers import (
    BooleanField,
    CharField,
    ChoiceField,
    DictField,
    IntegerField,
    ListField,
)

from config.core.api.answers import AnyField, Shape
from config.core.api.inputs import with_limit
from games.engine import options
from games.engine.rules import LATER_RULE_NAMES


def _rule_field(option: options.Option, **kwargs: Any) -> AnyField:
    kwargs["help_text"] = option.description
    if isinstance(option, options.CardPoints | options.ChoiceList | options.CardList):
        kwargs["help_text"] = with_limit(option.description)
    match option:
        case options.CardPoints():
            return DictField(child=IntegerField(), **kwargs)
        case options.Number():
            return IntegerField(min_value=option.minimum, max_value=option.maximum, **kwargs)
        case options.ChoiceList():
            return ListField(child=ChoiceField(option.choices), **kwargs)
        case options.ChoiceOrCard():
            return CharField(**kwargs)
        case options.Choice():
            return ChoiceField(option.choices, **kwargs)
        case options.CardList():
            return ListField(child=CharField(), **kwargs)
        case options.Flag():
            return BooleanField(**kwargs)
    raise TypeError(f"A rule of the kind {option.kind!r} has no field.")


def _rules_shape(name: str, *, required: bool) -> type[Shape]:
    """A record leaves out the later rules that are off, so those are never required."""
    fields = {
        rule: _rule_field(option, required=required and rule not in LATER_RULE_NAMES)
        for rule, option in options.OPTIONS.items()
    }
    return type(name, (Shape,), fields)


RulesSerializer = _rules_shape("Rules", required=True)
HouseRulesSerializer = _rules_shape("HouseRules", required=False)

RulesJson: TypeAlias = Annotated[dict[str, Any], RulesSerializer]
HouseRulesJson: TypeAlias = Annotated[dict[str, Any], HouseRulesSerializer]
