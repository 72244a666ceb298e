import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import config.core.models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0014_joined_in_vacation"),
    ]

    operations = [
        migrations.CreateModel(
            name="Pack",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("first_seq", models.PositiveIntegerField()),
                ("last_seq", models.PositiveIntegerField()),
                (
                    "last_turns",
                    models.JSONField(help_text="By seat, the last turn that is answered here."),
                ),
                ("version", models.PositiveSmallIntegerField()),
                ("data", models.BinaryField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        # Every stored match is looked at once. A default does that with no row rewritten.
        migrations.AddField(
            model_name="match",
            name="pack_at",
            field=models.DateTimeField(null=True, default=django.utils.timezone.now),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="seat",
            name="packed_turn",
            field=models.PositiveSmallIntegerField(
                default=0,
                help_text="While the match is live, its last turn whose answer has been packed.",
            ),
        ),
        migrations.AlterField(
            model_name="hand",
            name="deal",
            field=config.core.models.JSONTextField(),
        ),
        migrations.AlterField(
            model_name="hand",
            name="passes",
            field=config.core.models.JSONTextField(null=True),
        ),
        migrations.AlterField(
            model_name="hand",
            name="tricks",
            field=config.core.models.JSONTextField(default=list),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("pack_at__isnull", False)),
                fields=["pack_at"],
                name="match_pack",
            ),
        ),
        migrations.AddField(
            model_name="pack",
            name="match",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="games.match",
            ),
        ),
        migrations.AddConstraint(
            model_name="pack",
            constraint=models.UniqueConstraint(fields=("match", "first_seq"), name="pack_seq"),
        ),
    ]
