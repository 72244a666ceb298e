from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("players", "0004_social_settings")]

    operations = [
        migrations.RemoveIndex(model_name="player", name="player_standing_changed"),
        migrations.RenameField(
            model_name="player", old_name="standing_changed_at", new_name="availability_changed_at"
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(
                fields=["availability_changed_at"],
                condition=models.Q(availability_changed_at__isnull=False),
                name="player_availability_changed",
            ),
        ),
    ]
