"""The query strings of the lobby's routes."""

from typing import Any

from rest_framework import serializers

from config.core.api import inputs
from config.core.problems import FieldError
from games.lobby.catalog.fields import PresetField
from games.lobby.listing import ORDERS
from games.matches.models import Status
from players.models import Player
from players.public.selectors import find_player


class LobbyQuery(serializers.Serializer[Any]):
    preset = PresetField(required=False)
    status = inputs.Choice(
        [Status.WAITING.value, Status.ACTIVE.value],
        default=Status.WAITING.value,
        help_text="`active` lists matches in play, to watch.",
    )


class FreeSeatQuery(serializers.Serializer[Any]):
    player = serializers.CharField(
        required=False,
        max_length=20,
        help_text="The id of whoever you mean. Nothing changes if the seat is no longer theirs.",
    )


class MatchesQuery(serializers.Serializer[Any]):
    status = serializers.CharField(
        required=False, help_text="One status, or several: with commas, or by repeating this."
    )
    your_turn = serializers.BooleanField(required=False)
    needs_me = serializers.BooleanField(
        required=False, help_text="A turn, an invitation, or a seat to return to."
    )
    unread = serializers.BooleanField(required=False, help_text="Its chat has unread messages.")
    rated = serializers.BooleanField(required=False)
    since = inputs.Time(required=False, help_text="It was opened or has changed since this time.")
    order = inputs.Choice(
        list(ORDERS),
        default="created",
        help_text="The newest first, your soonest `deadline` first, or the latest `ended` first.",
    )

    def get_fields(self) -> dict[str, Any]:
        other = serializers.CharField(
            required=False, max_length=100, help_text="Another player's id or username."
        )
        return super().get_fields() | {"with": other}  # a keyword, so it cannot be declared

    def validate_status(self, last: str) -> list[str]:
        request = self.context.get("request")
        repeated = request.query_params.getlist("status") if request else [last]
        return sorted(set(inputs.words(",".join(filter(None, repeated)), Status.values)))

    def validate_with(self, typed: str) -> Player:
        player = find_player(typed)
        if player is None:
            fault = FieldError("There is no player with this id or username.", "unknown_player")
            raise serializers.ValidationError(fault)
        return player
