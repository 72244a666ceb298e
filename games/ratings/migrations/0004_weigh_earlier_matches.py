"""Fill in the new columns for the matches that are stored. No rating's number changes."""

from typing import Any

from django.db import migrations
from django.db.models import F, OuterRef, Subquery, Sum
from django.db.models.functions import Coalesce


def weigh(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model(model).objects.using(schema_editor.connection.alias)

    def seat_in(model: str) -> Subquery:
        held = rows(model).filter(match=OuterRef("match"), player=OuterRef("player"))
        return Subquery(held.order_by().values("number")[:1])

    performances, matches = rows("ratings.Performance"), rows("games.Match")
    performances.exclude(away="").update(absent=True)
    performances.update(side=Coalesce(seat_in("games.Seat"), seat_in("games.FormerSeat"), 0))
    for players in (4, 6, 8, 10):
        teams = matches.filter(rules__teams=True, rules__players=players)
        performances.filter(match__in=teams).update(side=F("side") % (players // 2))

    ended = matches.filter(pk=OuterRef("match")).values("ended_at")
    rows("ratings.Encounter").update(ended_at=Coalesce(Subquery(ended), "ended_at"))

    rated = matches.filter(rated=True).only("rules").prefetch_related("seats")
    for match in rated.iterator(chunk_size=500):
        _weigh_match(match, performances.filter(match=match, absent=False))
    own = performances.filter(player=OuterRef("player"), match__preset=OuterRef("preset"))
    total = own.values("player").annotate(total=Sum("played")).values("total")
    rows("ratings.Rating").update(played=Coalesce(Subquery(total), 0))


def _weigh_match(match: Any, stayers: Any) -> None:
    """By its length and what people played of it. Repeated opponents counted in full then."""
    seats = match.seats.all()
    try:
        sides = len(seats) // 2 if match.rules["teams"] else len(seats)
    except (KeyError, TypeError):  # A damaged match must not stop the upgrade.
        sides = len(seats)
    by_people = [1.0] * sides
    for seat in seats:
        if seat.away:
            actors = list(match.moves.filter(seat=seat.number).values_list("actor", flat=True))
            side, own = seat.number % sides, actors.count("player") / max(1, len(actors))
            by_people[side] = min(by_people[side], own)
    for row in stayers:
        duels = [min(by_people[row.side], by_people[n]) for n in range(sides) if n != row.side]
        row.played = round(100 * min(row.hands, 10) * sum(duels) / len(duels))
        row.walkover = row.place < sides and min(duels) < 0.5
        row.save(update_fields=["played", "walkover"])


class Migration(migrations.Migration):
    dependencies = [("ratings", "0003_what_was_played")]

    operations = [migrations.RunPython(weigh, migrations.RunPython.noop)]
