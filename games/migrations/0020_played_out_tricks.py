"""Marks the stored tricks that the server played out, as the log tells."""

import json
import lzma
from contextlib import suppress
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.db import migrations, models
from django.db.models.functions import Cast

# What is damaged is left for `check_log` to name.
UNREADABLE = (AttributeError, LookupError, TypeError, ValueError, lzma.LZMAError)


def mark_tricks(apps: Any, schema_editor: Any) -> None:
    moves = apps.get_model("games", "Move").objects.alias(text=Cast("events", models.TextField()))
    rows = moves.filter(text__contains="played_out").filter(text__contains="trick_ended")
    rows = rows.order_by("match_id").values_list("match_id", "events")
    for match_id, own in groupby(rows.iterator(), itemgetter(0)):
        with suppress(*UNREADABLE):
            mark_match(apps, match_id, [events for _, events in own])
    for pack in apps.get_model("games", "Pack").objects.iterator(chunk_size=100):
        with suppress(*UNREADABLE):
            if b"played_out" in (text := lzma.decompress(pack.data)):
                mark_match(apps, pack.match_id, json.loads(text)["events"])


def mark_match(apps: Any, match_id: str, moves: list[list[dict[str, Any]]]) -> None:
    reasons = {
        (first["hand"], first["trick"]): first["played_out"]
        for first, *_ in moves
        if first.get("played_out")
    }
    numbers = {hand for hand, _ in reasons}

    def marked(hand: int, tricks: list[list[Any]]) -> list[list[Any]]:
        return [
            [*trick[:4], reasons[hand, number]] if (hand, number) in reasons else trick
            for number, trick in enumerate(tricks, 1)
        ]

    hands = apps.get_model("games", "Hand").objects.filter(match_id=match_id)
    for number, tricks in list(hands.filter(number__in=numbers).values_list("number", "tricks")):
        hands.filter(number=number).update(tricks=marked(number, tricks))

    match = apps.get_model("games", "Match").objects.filter(pk=match_id)
    snapshot = match.values_list("snapshot", flat=True).get()
    for hand in snapshot["hands"] if "hands" in snapshot else [snapshot["hand"]]:
        hand["tricks"] = marked(hand["number"], hand["tricks"])
    match.update(snapshot=snapshot)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0019_past_seats"),
    ]

    operations = [migrations.RunPython(mark_tricks, migrations.RunPython.noop)]
