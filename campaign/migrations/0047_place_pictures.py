from django.apps.registry import Apps
from django.db import migrations


def place_pictures(apps: Apps, schema_editor: object) -> None:
    """A page's one picture becomes the first of its pictures."""
    placed = apps.get_model("campaign", "PagePicture")
    pages = apps.get_model("campaign", "Page").objects.exclude(picture=None)
    rows = pages.values_list("id", "picture", "note__picture_fingerprint")
    placed.objects.bulk_create(
        placed(page_id=page, picture_id=picture, order=0, fingerprint=fingerprint or "")
        for page, picture, fingerprint in rows
    )
    # A preview that is waiting has lost its pictures, and has to be made again.
    apps.get_model("campaign", "WaitingNote").objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [("campaign", "0046_several_pictures")]

    operations = [migrations.RunPython(place_pictures, migrations.RunPython.noop)]
