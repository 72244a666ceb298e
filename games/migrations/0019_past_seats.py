from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0018_has_expert"),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="is_past",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="Set some time after its match ends, so that counts of live seats skip it.",
            ),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                condition=models.Q(("is_past", False)), fields=["player"], name="seat_not_past"
            ),
        ),
    ]
