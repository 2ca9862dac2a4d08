from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0006_pictures"),
    ]

    operations = [
        migrations.AddField(
            model_name="gamesession",
            name="recap",
            field=models.TextField(blank=True, max_length=100000),
        ),
    ]
