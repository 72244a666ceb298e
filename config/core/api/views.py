from typing import Any, ClassVar

from rest_framework import serializers, views

from config.core.api.inputs import Input


class APIView(views.APIView):
    """DRF's view, with one way to read a request's body and its query string."""

    # Whether the answers to writes are gzipped, as all reads are. Never if one holds a credential.
    compresses_writes: ClassVar[bool] = False

    def body(self, serializer: type[serializers.Serializer[Any]] = Input) -> dict[str, Any]:
        """The validated body. Call it with no serializer where the body must be empty."""
        return self._validated(serializer, self.request.data or {})

    def query(self, serializer: type[serializers.Serializer[Any]]) -> dict[str, Any]:
        """The validated query string. An empty parameter counts as absent."""
        given = {name: value for name, value in self.request.query_params.items() if value}
        return self._validated(serializer, given)

    def _validated(
        self, serializer: type[serializers.Serializer[Any]], data: Any
    ) -> dict[str, Any]:
        reader = serializer(data=data, context={"request": self.request})
        reader.is_valid(raise_exception=True)
        validated: dict[str, Any] = reader.validated_data
        return validated
