from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("encounters", "0002_index_fights"),
    ]

    operations = [
        migrations.AddField(
            model_name="fight",
            name="backdrop",
            field=models.CharField(blank=True, max_length=32),
        ),
    ]
