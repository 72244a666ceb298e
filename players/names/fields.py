"""Request fields for a display name and a username."""

from typing import Any

from config.core.api import inputs
from players.names.barred_words.validators import validate_name, validate_text
from players.names.rules import (
    MAX_NAME_LENGTH,
    normal_username,
    validate_display_name,
    validate_username,
)


class DisplayName(inputs.Text):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=MAX_NAME_LENGTH, validators=[validate_display_name], **kwargs)

    def run_validators(self, value: str) -> None:
        super().run_validators(value)
        self.validate_words(value)

    def validate_words(self, name: str) -> None:
        validate_name(name)


class OwnDisplayName(DisplayName):
    """The caller's. They may keep the name that they have, and staff may say that they are."""

    def validate_words(self, name: str) -> None:
        player = self.context["request"].user
        if name != player.display_name:
            validate_name(name, of_staff=player.is_staff)


class Username(inputs.Text):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(validators=[validate_username], **kwargs)

    def to_internal_value(self, data: Any) -> str:
        return normal_username(super().to_internal_value(data))

    def run_validators(self, value: str) -> None:
        super().run_validators(value)  # First, as it bounds the length.
        validate_text(value)
