from typing import Any

from django.db import migrations
from django.db.models import IntegerField, OuterRef, Subquery
from django.db.models.fields.json import KT
from django.db.models.functions import Cast
from django.utils import timezone


def note_told_places(apps: Any, schema_editor: Any) -> None:
    """Start from what each entrant was told. The worker then compares it with the standings."""
    finished = apps.get_model("tournaments", "Tournament").objects.filter(status="finished")
    told = (
        apps.get_model("notifications", "Notification")
        .objects.alias(about_id=KT("details__tournament"))
        .filter(player=OuterRef("player"), type="tournament_finished")
        .filter(about_id=OuterRef("tournament"))
        .values(rank=Cast(KT("details__rank"), IntegerField()))
    )
    entrants = apps.get_model("tournaments", "Entrant").objects.filter(tournament__in=finished)
    entrants.update(place=Subquery(told[:1]))
    finished.update(placed_up_to=0, due_at=timezone.now())


class Migration(migrations.Migration):
    dependencies = [
        ("notifications", "0008_type_without_choices"),
        ("tournaments", "0003_weekly_games"),
    ]

    operations = [migrations.RunPython(note_told_places, migrations.RunPython.noop)]
