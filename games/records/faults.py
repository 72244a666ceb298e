"""How a fault in a record is reported."""

from collections.abc import Iterator
from contextlib import contextmanager

from games.engine.cards import MalformedCard
from games.engine.commands import Refusal


class InvalidRecord(ValueError):
    """What is wrong with a record, and where: `place` is, say, `("hand 2", "play 17")`."""

    def __init__(self, detail: str, place: tuple[str, ...] = ()) -> None:
        super().__init__(f"{', '.join(place)}: {detail}" if place else detail)
        self.detail = detail
        self.place = place


@contextmanager
def at(place: str) -> Iterator[None]:
    """Put `place` in front of any fault found inside."""
    try:
        yield
    except InvalidRecord as fault:
        raise InvalidRecord(fault.detail, (place, *fault.place)) from None
    except MalformedCard as fault:
        raise InvalidRecord(str(fault), (place,)) from None
    except Refusal as refusal:
        choices = f" Legal: {' '.join(refusal.legal)}." if refusal.legal else ""
        raise InvalidRecord(refusal.detail + choices, (place,)) from None
