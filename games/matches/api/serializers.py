from typing import Any

from rest_framework import serializers

MAX_HANDS = 100


class HandQuery(serializers.Serializer[Any]):
    hand = serializers.IntegerField(
        min_value=1, max_value=MAX_HANDS, required=False, help_text="An open hand's number."
    )
