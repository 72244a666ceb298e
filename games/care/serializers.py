from typing import Any

from config.core.api import inputs
from games.matches.models import MAX_MATCH_NAME_LENGTH
from players.names.barred_words.validators import validate_name
from players.names.rules import validate_display_name


class MatchName(inputs.Text):
    """Checked as a display name is. Blank means none."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(
            required=False,
            allow_blank=True,
            max_length=MAX_MATCH_NAME_LENGTH,
            validators=[validate_display_name],
            **kwargs,
        )

    def run_validators(self, value: str) -> None:
        super().run_validators(value)  # First, as it bounds the length.
        validate_name(value)


class MatchChangesSerializer(inputs.Input):
    name = MatchName(help_text="An empty one removes the name.")
