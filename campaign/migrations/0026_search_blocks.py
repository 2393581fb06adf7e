import django.db.models.deletion
from django.db import migrations, models

import campaign.models.history


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0025_indexes_for_long_histories"),
    ]

    operations = [
        migrations.RemoveIndex(model_name="searchtext", name="text_in_order"),
        # In no block, until the indexes are rebuilt at the end of `migrate`.
        migrations.AddField(
            model_name="searchtext",
            name="block",
            field=models.IntegerField(default=-1),
            preserve_default=False,
        ),
        migrations.AddIndex(
            model_name="searchtext",
            index=campaign.models.history.SearchTextIndex(
                fields=["campaign", "block", "seq"], name="text_in_order"
            ),
        ),
        migrations.CreateModel(
            name="SearchBlock",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.IntegerField()),
                ("words", models.TextField()),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.campaign",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "number"), name="block_once")
                ],
            },
        ),
    ]
