from django.apps.registry import Apps
from django.db import migrations


def gather_scenes(apps: Apps, schema_editor: object) -> None:
    """Each campaign's planned scenes become its first adventure."""
    adventures = apps.get_model("campaign", "Adventure").objects
    scenes = apps.get_model("campaign", "PlannedScene").objects
    for id in set(scenes.values_list("campaign", flat=True)):
        first = adventures.create(campaign_id=id, order=1, title="First adventure")
        scenes.filter(campaign=id).update(adventure=first)


class Migration(migrations.Migration):
    dependencies = [("campaign", "0037_adventures")]

    operations = [migrations.RunPython(gather_scenes, migrations.RunPython.noop)]
