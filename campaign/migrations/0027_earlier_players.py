import django.db.models.deletion
from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models


def seal_unclaimed_words(apps: Apps, schema_editor: object) -> None:
    """In copies that were imported before, for characters who still wait for a player."""
    events = apps.get_model("campaign", "Event").objects.filter(
        models.Q(kind__in=("writing", "comment")) | models.Q(action="something_else")
    )
    events.filter(
        audience="player", character__claimable=True, submission__key__startswith="imported "
    ).update(sealed=True)


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0026_search_blocks"),
    ]

    operations = [
        migrations.AddField(
            model_name="character",
            name="identified",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="event",
            name="sealed",
            field=models.BooleanField(default=False),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(
                condition=models.Q(("sealed", True)), fields=["character"], name="sealed"
            ),
        ),
        migrations.RunPython(seal_unclaimed_words, migrations.RunPython.noop),
    ]
