from itertools import count, islice
from typing import Any

from django.db import migrations, models

from players.names.skeletons import username_skeletons


def store_skeletons(apps: Any, schema_editor: Any) -> None:
    """An account that looks like an older one keeps its name, under a number of its own."""
    player = apps.get_model("players", "Player")
    players = player.objects.using(schema_editor.connection.alias)
    accounts = players.exclude(username=None).order_by("created_at", "pk")
    waiting = iter(list(accounts.values_list("pk", "username")))
    seen: set[tuple[int, str]] = set()
    numbers = count(1)
    while batch := list(islice(waiting, 200)):
        rows = []
        for pk, username in batch:
            written, lower = username_skeletons(username)
            keys = set(enumerate((written, lower)))
            number = next(numbers) if keys & seen else 0
            seen |= keys
            rows.append(
                player(pk=pk, skeleton=written, lower_skeleton=lower, look_alike_number=number)
            )
        players.bulk_update(rows, ["skeleton", "lower_skeleton", "look_alike_number"])


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0006_vacation_number"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="look_alike_number",
            field=models.PositiveIntegerField(db_default=0, default=0, editable=False),
        ),
        migrations.AddField(
            model_name="player",
            name="lower_skeleton",
            field=models.TextField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="skeleton",
            field=models.TextField(editable=False, null=True),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.UniqueConstraint(
                fields=("skeleton", "look_alike_number"), name="one_player_a_skeleton"
            ),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.UniqueConstraint(
                fields=("lower_skeleton", "look_alike_number"), name="one_player_a_lower_skeleton"
            ),
        ),
        migrations.RunPython(store_skeletons, migrations.RunPython.noop),
    ]
