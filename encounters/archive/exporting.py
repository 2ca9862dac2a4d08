"""A campaign's rows as records."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path

from campaigns._pictures.storing import in_use
from campaigns.models import Campaign, Entry, GameSession
from campaigns.models._notebook import NotebookPage
from campaigns.models._pictures import Handout, Picture
from campaigns.models._revisions import RuleRevision
from campaigns.models.stored import Stored
from characters.models import PART_MODELS, Character
from encounters.archive import container, records
from encounters.archive.columns import copied
from encounters.archive.copies import frozen
from encounters.archive.files import written_aside
from encounters.archive.records import AnyRecord, Json
from encounters.bulk import in_batches
from encounters.models import Combatant, Fight, OpenQuestion

_REVISIONS_IN_A_BATCH = 10  # each may hold every rule of a large campaign
_PAGES_IN_A_BATCH = 10
Report = Callable[[float], None]  # told what share of the work is done


def export_campaign(campaign_id: int, target: Path, report: Report = lambda share: None) -> str:
    """A warning, if the archive is more than an import will take. Raises Campaign.DoesNotExist."""
    with written_aside(target) as draft, draft.open("wb") as file, frozen():
        size = container.write_records(file, _records(Campaign.objects.get(id=campaign_id, ready=True), report))
    if size.is_importable:
        return ""
    return (
        f"The archive is whole, but at {size.total // container.MEGABYTE} MB unpacked, it or one of its records is "
        "past what an import takes. Keep a backup of the database too."
    )


def _records(campaign: Campaign, report: Report) -> Iterator[AnyRecord]:
    sessions = list(campaign.sessions.order_by("number"))
    numbers: dict[int | None, int] = {session.id: session.number for session in sessions}
    yield records.CampaignRecord(
        **copied(Campaign, campaign),
        game=campaign.game_id,
        rules=campaign.rule_settings,
        party=campaign.party_data,
        last_played=campaign.last_played,
        session=numbers.get(campaign.session_id),
        entries=campaign.last_number,
    )
    for revision in chain.from_iterable(in_batches(campaign.revisions.all(), "id", _REVISIONS_IN_A_BATCH)):
        yield records._RevisionRecord(**copied(RuleRevision, revision), rules=revision.rules_data)
    for picture_id in list(in_use(campaign).order_by("id").values_list("id", flat=True)):
        picture = Picture.objects.defer("small").get(id=picture_id)  # one at a time, since each may be megabytes
        yield records._PictureRecord(**copied(Picture, picture), crop=picture.crop, webp=bytes(picture.whole))
    yield from (records._HandoutRecord(**copied(Handout, handout)) for handout in campaign.handouts.order_by("id"))
    for page in chain.from_iterable(in_batches(campaign.pages.all(), "id", _PAGES_IN_A_BATCH)):
        yield records._PageRecord(**copied(NotebookPage, page))
    yield from (records.SessionRecord(**copied(GameSession, session)) for session in sessions)
    yield from _characters(campaign)
    yield from _fights(campaign)
    rules = None
    for entry in chain.from_iterable(in_batches(campaign.entries.all(), "number")):
        yield _entry(entry, numbers.get(entry.session_id), rules)
        rules = entry.rule_settings
        report(entry.number / campaign.last_number)
    for question in campaign.questions.order_by("id"):
        yield records.QuestionRecord(
            **copied(OpenQuestion, question),
            action=question.action_data,
            rules=question.rule_settings,
            progress=question.progress_data,
        )


def _characters(campaign: Campaign) -> Iterator[records.CharacterRecord]:
    model = PART_MODELS[campaign.game.sheet_type.PARTS]
    for rows in in_batches(campaign.characters.all(), "id"):
        parts = defaultdict(list)
        for part in model._default_manager.filter(character__in=rows).order_by("pk"):
            parts[part.character_id].append(records.PartRecord(now=_piece(part), **copied(model, part)))
        for row in rows:
            yield records.CharacterRecord(
                now=_piece(row), parts=parts[row.id], initial=row.initial, **copied(Character, row)
            )


def _fights(campaign: Campaign) -> Iterator[records.FightRecord]:
    for fight in campaign.fights.order_by("id").iterator(200):
        combatants = [
            records.CombatantRecord(now=_piece(row), initial=row.initial, **copied(Combatant, row))
            for row in fight.combatants.order_by("id")
        ]
        yield records.FightRecord(
            now=_piece(fight), initial=fight.initial, combatants=combatants, **copied(Fight, fight)
        )


def _entry(entry: Entry, session: int | None, rules_before: Json | None) -> records.EntryRecord:
    return records.EntryRecord(
        **copied(Entry, entry),
        session=session,
        rules=None if entry.rule_settings == rules_before else entry.rule_settings,
        story=entry.story_data,
        cast=entry.cast_data,
        changes=entry.changes_data,
        action=entry.action_data,
        progress=entry.progress_data,
        snapshot=entry.snapshot,
    )


def _piece(row: Stored) -> Json:
    return dict(sorted(row.fields_in(vars(row)).items()))
