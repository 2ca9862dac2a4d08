"""A campaign in its third year, and the pages that read its log."""

from itertools import count, cycle, islice

from django.db import connection, transaction

from campaigns.keys import new_key
from campaigns.models import Entry
from encounters.models import Combatant

OWN = ("number", "key", "session_id", "fight_key")
COPIED = ", ".join(f'"{field.column}"' for field in Entry._meta.fields if field.column not in ("id", *OWN))
# The ORM would take ten times as long.
COPY_ENTRY = f"""INSERT INTO campaigns_entry ({", ".join(OWN)}, {COPIED})
    SELECT %s, %s, %s, %s, {COPIED} FROM campaigns_entry WHERE id = %s"""


def lengthen(campaign, size, fights_a_session=10):
    """Plays an example's past session over and over, as rows, until the log has about `size` entries."""
    campaign.refresh_from_db()
    first = campaign.sessions.get(number=1)
    pattern = list(campaign.entries.filter(session=first).order_by("number").values("id", "fight_key"))
    fight = campaign.fights.filter(status="ended").values().earliest("id")
    combatants = list(Combatant.objects.filter(fight_id=fight["id"]).values())
    sessions = count(campaign.sessions.count() + 1)
    with transaction.atomic():
        while campaign.last_number < size:
            session, entries = campaign.sessions.create(number=next(sessions), started=first.started), []
            for _ in range(fights_a_session):
                copy = campaign.fights.create(**fight | {"id": None, "key": new_key()})
                Combatant.objects.bulk_create(Combatant(**c | {"id": None, "fight_id": copy.id}) for c in combatants)
                for row in pattern:
                    campaign.last_number += 1
                    fight_key = row["fight_key"] and copy.key
                    entries.append((campaign.last_number, new_key(), session.id, fight_key, row["id"]))
            with connection.cursor() as cursor:
                cursor.executemany(COPY_ENTRY, entries)
        campaign.version += 1
        campaign.save()


def prolong(campaign, actions):
    """Makes an example's past fight about that many attacks long, as rows. Returns its key and its last entry's."""
    campaign.refresh_from_db()
    fight = campaign.fights.filter(status="ended").earliest("id").key
    attacks = cycle(campaign.entries.filter(fight_key=fight, kind="attack").values_list("session_id", "id"))
    rows = [
        (campaign.last_number + 1 + n, new_key(), session, fight, original)
        for n, (session, original) in enumerate(islice(attacks, actions))
    ]
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.executemany(COPY_ENTRY, rows)
        campaign.last_number += actions
        campaign.version += 1
        campaign.save()
    return fight, rows[-1][1]


def addresses(campaign):
    base = f"/campaigns/{campaign.id}/history/"
    fight = campaign.fights.filter(status="ended").earliest("id").key
    hero = campaign.characters.earliest("id").key
    deep = campaign.entries.filter(number__gte=campaign.last_number // 2, secret=False).earliest("number").key
    return {
        "timeline": base,
        "deep log page": f"{base}log/?before={deep}",
        "search that finds nothing": f"{base}log/?q=xyzzy",
        "dice report": f"{base}dice/",
        "character": f"{base}characters/{hero}/",
        "fight report": f"{base}fights/{fight}/",
        "replay step": f"{base}fights/{fight}/replay/",
        "recap": f"{base}sessions/1/recap/",
    }
