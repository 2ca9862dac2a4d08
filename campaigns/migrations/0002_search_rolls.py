"""Works out every stored entry's text for searching again, with its rolls and with plainer letters."""

from typing import Any

import msgspec
from django.db import migrations

from campaigns.log import search_columns
from rulebook.story import Story

BATCH = 2_000


def rewrite_search_text(apps: Any, editor: Any) -> None:
    entries = apps.get_model("campaigns", "Entry").objects.order_by("id").values_list("id", "story_data", "narration")
    last = 0
    while batch := list(entries.filter(id__gt=last)[:BATCH]):
        texts = []
        for last, story_data, narration in batch:
            try:
                story = msgspec.convert(story_data, Story)
            except msgspec.ValidationError:
                continue  # one damaged entry mustn't keep the database from opening
            texts.append((search_columns(story, (), narration)["search_text"], last))
        with editor.connection.cursor() as cursor:  # the ORM would take minutes over a long log
            cursor.executemany("UPDATE campaigns_entry SET search_text = %s WHERE id = %s", texts)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0001_initial")]
    operations = [migrations.RunPython(rewrite_search_text, migrations.RunPython.noop)]
