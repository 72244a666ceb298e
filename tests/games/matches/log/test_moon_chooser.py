"""`hand_scored` says who chose how a moon scores."""

import pytest

from games.matches.models import Move
from tests.kit.tables import seat

SUIT_EACH = "2C-AC | 2D-AD | 2H-AH | 2S-AS"  # Seat 0 takes every trick.


def after_a_moon(api, moon):
    options = {"rules": {"moon": moon}, "turn_seconds": 100, "hands": SUIT_EACH}
    table = seat(api, people=4, preset="no_pass", **options)
    table.post(0, "claim").ok()
    return table


@pytest.mark.parametrize("by", ["player", "clock"])
def test_a_chosen_moon_names_its_seat_and_who_chose(api, clock, by):
    table = after_a_moon(api, "choose")
    table.answer(0) if by == "player" else clock.advance(seconds=100)
    [scored] = table.events(1, "hand_scored")
    assert (scored["seat"], scored["by"]) == (0, by)
    # The stored event is as every release wrote it, so this holds for their matches too.
    [stored] = Move.objects.get(match=table.id, first_seq=scored["seq"]).events
    assert stored.keys() == {"type", "v", "hand", "scores", "totals", "moon", "revokes"}


def test_a_moon_that_the_rules_score_names_nobody(api):
    [scored] = after_a_moon(api, "add").events(1, "hand_scored")
    assert scored["moon"]
    assert not scored.keys() & {"seat", "by"}
