"""What the apps' models have in common."""

import secrets
from typing import Any, NoReturn, Self, TypeVar

import orjson
from django.db import models

_Row = TypeVar("_Row", bound=models.Model)


def new_id() -> str:
    return secrets.token_hex(10)


class PublicModel(models.Model):
    """A row that the API names, by an id that cannot be guessed."""

    id = models.CharField(primary_key=True, max_length=20, default=new_id, editable=False)

    class Meta:
        abstract = True


class JSONTextField(models.JSONField):
    """JSON that no query looks into. As text, a list of short values is far smaller than jsonb."""

    def get_internal_type(self) -> str:
        return "TextField"

    def get_db_prep_value(self, value: Any, connection: Any, prepared: bool = False) -> str:
        return orjson.dumps(value).decode()


class AppendOnlyError(TypeError):
    def __init__(self) -> None:
        super().__init__("These rows are a log: they can be added, never changed or removed.")


class AppendOnlyQuerySet(models.QuerySet[_Row]):
    def update(self, **kwargs: Any) -> NoReturn:
        raise AppendOnlyError

    def delete(self) -> NoReturn:
        raise AppendOnlyError


class AppendOnlyModel(models.Model):
    objects: "models.Manager[Self]" = AppendOnlyQuerySet.as_manager()

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            raise AppendOnlyError
        super().save(*args, **kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise AppendOnlyError
