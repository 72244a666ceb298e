"""The filters beside the admin's lists."""

from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar

from django.contrib import admin
from django.db.models import Q, TextChoices
from django.http import HttpRequest


class ChoiceFilter(admin.SimpleListFilter):
    """A filter from a table of choices, each a label and a function that gives its condition."""

    conditions: ClassVar[dict[str, tuple[str, Callable[[], Q]]]]

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(value, label) for value, (label, _) in self.conditions.items()]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        chosen = self.conditions.get(self.value() or "")
        return queryset.filter(chosen[1]()) if chosen else queryset


def one_for_each(field: str, choices: type[TextChoices]) -> dict[str, tuple[str, Callable[[], Q]]]:
    return {each.value: (each.label, partial(Q, (field, each))) for each in choices}
