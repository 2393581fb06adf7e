"""It stands alone, since PostgreSQL cannot alter a table whose rows a transaction has changed."""

from django.apps.registry import Apps
from django.db import migrations, models


def seal_unclaimed_words(apps: Apps, schema_editor: object) -> None:
    """Seal private words in imported copies, where a character still waits for a player."""
    events = apps.get_model("campaign", "Event").objects.filter(
        models.Q(kind__in=("writing", "comment")) | models.Q(action="something_else")
    )
    events.filter(
        audience="player", character__claimable=True, submission__key__startswith="imported "
    ).update(sealed=True)


def gather_scenes(apps: Apps, schema_editor: object) -> None:
    """Each campaign's planned scenes become its first adventure."""
    adventures = apps.get_model("campaign", "Adventure").objects
    scenes = apps.get_model("campaign", "PlannedScene").objects
    for id in set(scenes.values_list("campaign", flat=True)):
        first = adventures.create(campaign_id=id, order=1, title="First adventure")
        scenes.filter(campaign=id).update(adventure=first)


def place_pictures(apps: Apps, schema_editor: object) -> None:
    """A page's one picture becomes the first of its pictures."""
    placed = apps.get_model("campaign", "PagePicture")
    pages = apps.get_model("campaign", "Page").objects.exclude(picture=None)
    rows = pages.values_list("id", "picture", "note__picture_fingerprint")
    placed.objects.bulk_create(
        placed(page_id=page, picture_id=picture, order=0, fingerprint=fingerprint or "")
        for page, picture, fingerprint in rows
    )


def drop_previews(apps: Apps, schema_editor: object) -> None:
    """An import of notes that awaits its confirmation would be saved without its pictures."""
    apps.get_model("campaign", "WaitingNote").objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [("campaign", "0027_version_2")]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (seal_unclaimed_words, gather_scenes, place_pictures, drop_previews)
    ]
