from typing import Any

from django.db import migrations, models
from django.db.models import F, Q


def note_subjects(apps: Any, schema_editor: Any) -> None:
    """A report is about a tournament if it names the organiser, who may since have been deleted."""
    of_organiser = Q(player=F("tournament__organiser"))
    of_deleted = Q(tournament__organiser=None, player__deleted_at__isnull=False)
    reports = apps.get_model("reports", "Report").objects.filter(tournament__isnull=False)
    reports.filter(of_organiser | of_deleted).update(about_tournament=True)


class Migration(migrations.Migration):
    dependencies = [
        ("reports", "0003_match_names"),
    ]

    operations = [
        migrations.AddField(
            model_name="report",
            name="about_tournament",
            field=models.BooleanField(
                default=False, help_text="If not, `tournament` only says where they met the player."
            ),
        ),
        migrations.RunPython(note_subjects, migrations.RunPython.noop),
    ]
