from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0009_remote"),
    ]

    operations = [
        migrations.AddField(
            model_name="handout",
            name="raised",
            field=models.DateTimeField(null=True),
        ),
    ]
