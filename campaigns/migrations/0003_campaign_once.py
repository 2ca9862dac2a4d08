from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0002_search_rolls"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="once",
            field=models.CharField(blank=True, max_length=32),
        ),
    ]
