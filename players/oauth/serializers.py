from typing import Any

from rest_framework import serializers
from rest_framework.fields import empty

from config.core.api import inputs
from players.names.barred_words.validators import validate_name
from players.names.rules import validate_display_name
from players.oauth.consent import MAX_QUERY_LENGTH
from players.oauth.redirects import fault_in

MAX_REDIRECT_URIS = 10
_QUERY = "The query string that the app sent to `/oauth/authorize`."


def _validate_redirect_uri(uri: str) -> None:
    if fault := fault_in(uri):
        raise serializers.ValidationError(fault)


class NewAppSerializer(inputs.Input):
    name = inputs.Text(max_length=60, validators=[validate_display_name])
    redirect_uris = inputs.List(
        child=inputs.Text(max_length=500, validators=[_validate_redirect_uri]),
        max_length=MAX_REDIRECT_URIS,
        default=list,
        help_text="The device grant needs none.",
    )
    confidential = inputs.Boolean(
        default=False, help_text="Whether it runs on a server, and so can keep a secret."
    )

    def validate_name(self, name: str) -> str:
        validate_name(name)
        return name


class AppChangeSerializer(NewAppSerializer):
    """Any of these. What is left out stays as it is."""

    new_secret = inputs.Boolean(
        help_text="Replace a confidential app's secret. The old one stops working at once."
    )

    def get_fields(self) -> dict[str, Any]:
        fields = super().get_fields()
        for field in fields.values():
            field.required, field.default = False, empty
        return fields

    def validate_name(self, name: str) -> str:
        """An app may keep a name in which a word has since been barred."""
        app_id = self.context["request"].parser_context["kwargs"]["app_id"]
        is_kept = self.context["request"].user.apps.filter(pk=app_id, name=name).exists()
        return name if is_kept else super().validate_name(name)


class AuthorizationQuery(serializers.Serializer[Any]):
    query = serializers.CharField(max_length=MAX_QUERY_LENGTH, help_text=_QUERY)


class AuthorizationSerializer(inputs.Input):
    query = inputs.Text(max_length=MAX_QUERY_LENGTH, help_text=_QUERY)


class DeviceApprovalSerializer(inputs.Input):
    user_code = inputs.Text(max_length=40, help_text="Case, spaces and hyphens do not matter.")
