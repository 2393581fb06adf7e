import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaign", "0028_fill_version_2")]

    operations = [
        migrations.AlterField(
            model_name="plannedscene",
            name="adventure",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="scenes",
                to="campaign.adventure",
            ),
        ),
    ]
