"""How a lower layer calls a higher one. `config/wiring.py` says who answers, and in what order."""

from collections.abc import Callable
from typing import Generic, ParamSpec, TypeVar

from django.core.exceptions import ImproperlyConfigured

_Params = ParamSpec("_Params")
_Answer = TypeVar("_Answer")


class Hook(Generic[_Params, _Answer]):
    """Calls each of its steps in turn, and returns their answers. An error stops the rest."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.steps: tuple[Callable[_Params, _Answer], ...] = ()

    def wire(self, *steps: Callable[_Params, _Answer]) -> None:
        self.steps = steps

    def __call__(self, *args: _Params.args, **kwargs: _Params.kwargs) -> list[_Answer]:
        if not self.steps:
            raise _not_wired(self.name)
        return [step(*args, **kwargs) for step in self.steps]


class Question(Generic[_Params, _Answer]):
    """A hook with exactly one answer, so that one left unconnected fails and allows nothing."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._answer: Callable[_Params, _Answer] | None = None

    def wire(self, answer: Callable[_Params, _Answer]) -> None:
        self._answer = answer

    def __call__(self, *args: _Params.args, **kwargs: _Params.kwargs) -> _Answer:
        if self._answer is None:
            raise _not_wired(self.name)
        return self._answer(*args, **kwargs)


def _not_wired(name: str) -> ImproperlyConfigured:
    return ImproperlyConfigured(f"config/wiring.py connects nothing to `{name}`.")
