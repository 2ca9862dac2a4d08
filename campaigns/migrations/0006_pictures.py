import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import campaigns.keys


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0005_rule_revisions"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="cover",
            field=models.CharField(blank=True, max_length=32),
        ),
        migrations.AddField(
            model_name="campaign",
            name="look",
            field=models.CharField(blank=True, max_length=20),
        ),
        migrations.AddField(
            model_name="campaign",
            name="showing",
            field=models.CharField(blank=True, max_length=32),
        ),
        migrations.CreateModel(
            name="Handout",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(default=campaigns.keys.new_key, max_length=32)),
                ("title", models.CharField(blank=True, max_length=200)),
                ("text", models.TextField(blank=True, max_length=20000, verbose_name="Passage")),
                ("picture", models.CharField(blank=True, max_length=32)),
                ("shown", models.DateTimeField(null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="handouts",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("campaign", "key"), name="one_handout_per_key")],
            },
        ),
        migrations.CreateModel(
            name="Picture",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=32)),
                ("crop", models.JSONField(null=True)),
                ("stored", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pictures",
                        to="campaigns.campaign",
                    ),
                ),
                ("small", models.BinaryField()),
                ("whole", models.BinaryField()),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("campaign", "key"), name="one_picture_per_key")],
            },
        ),
    ]
