import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0013_bot_moves"),
        ("ratings", "0002_changes_on_seats"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="encounter",
            name="ended_at",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.AddField(
            model_name="performance",
            name="absent",
            field=models.BooleanField(default=False, help_text="The seat's result was a bot's."),
        ),
        migrations.AddField(
            model_name="performance",
            name="played",
            field=models.PositiveSmallIntegerField(
                default=0, help_text="Its part of `Rating.played`."
            ),
        ),
        migrations.AddField(
            model_name="performance",
            name="side",
            field=models.PositiveSmallIntegerField(default=0, help_text="The seat, or its team."),
        ),
        migrations.AddField(
            model_name="performance",
            name="walkover",
            field=models.BooleanField(
                default=False, help_text="They gained where a bot played most."
            ),
        ),
        migrations.AddField(
            model_name="rating",
            name="played",
            field=models.PositiveIntegerField(
                default=0, help_text="What those matches weighed, in thousandths of a full one."
            ),
        ),
        migrations.AlterField(
            model_name="encounter",
            name="pair",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="encounters",
                to="ratings.pair",
            ),
        ),
        migrations.AddIndex(
            model_name="encounter",
            index=models.Index(fields=["pair", "ended_at"], name="encounter_pair"),
        ),
        migrations.AddIndex(
            model_name="performance",
            index=models.Index(
                condition=models.Q(("mu_change__isnull", False)),
                fields=["ended_at", "player", "place", "walkover", "hands"],
                name="performance_rated",
            ),
        ),
    ]
