import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import campaigns.keys


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0003_campaign_once"),
    ]

    operations = [
        migrations.CreateModel(
            name="SeatRequest",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(default=campaigns.keys.new_key, max_length=32)),
                ("token", models.CharField(max_length=32)),
                ("number", models.PositiveSmallIntegerField()),
                ("asked", models.DateTimeField(default=django.utils.timezone.now)),
                ("approved", models.BooleanField(null=True)),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="requests", to="campaigns.seat"
                    ),
                ),
            ],
        ),
    ]
