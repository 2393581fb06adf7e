from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0029_every_scene_has_an_adventure"),
    ]

    operations = [
        migrations.AddField(
            model_name="character",
            name="other_writers",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="page",
            name="other_writers",
            field=models.JSONField(default=list),
        ),
    ]
