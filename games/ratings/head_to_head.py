"""One player's record against another, which only that player is shown."""

from django.db.models import Count

from games.ratings.answers import HeadToHeadJson
from games.ratings.models import Performance
from players.models import Player

MOST_MATCHES = 5000  # The viewer's latest, so that a program's history costs no more to search.


def head_to_head_json(viewer: Player, other: Player) -> HeadToHeadJson | None:
    """It covers the matches that count in the statistics of both.

    A block changes nothing, since a record that vanished would tell the other of the block.
    """
    if viewer == other:
        return None
    latest = viewer.performances.order_by("-ended_at").values("pk")[:MOST_MATCHES]
    shared = Performance.objects.filter(
        pk__in=latest,
        counted=True,
        match__performances__player=other,
        match__performances__counted=True,
    )
    finishes = shared.values_list(
        "side",
        "absent",
        "place",
        "match__performances__side",
        "match__performances__absent",
        "match__performances__place",
    ).annotate(Count("pk"))
    record: HeadToHeadJson = {"matches": 0, "wins": 0, "losses": 0, "draws": 0}
    for side, absent, place, their_side, they_were_absent, their_place, times in finishes:
        # Partners share a side, and so does a substitute with whoever they replaced.
        if side == their_side or (absent and they_were_absent):
            continue
        own, theirs = (absent, place), (they_were_absent, their_place)
        record["matches"] += times
        record["wins" if own < theirs else "losses" if own > theirs else "draws"] += times
    return record if record["matches"] else None
