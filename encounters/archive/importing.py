"""An archive into a new campaign: filled in short transactions while hidden, checked, and only then revealed."""

import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import msgspec
from django.contrib.auth.models import User
from django.db import DatabaseError, DataError, IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from campaigns.log import as_json
from campaigns.models import Campaign
from campaigns.models._revisions import as_stored
from encounters.archive import container, removal
from encounters.archive.checks import Unfit, _checked_party, checked_rules, require
from encounters.archive.columns import copied
from encounters.archive.exporting import Report
from encounters.archive.inserting import Row, insert
from encounters.archive.records import AnyRecord, BadArchive, CampaignRecord, _PictureRecord
from encounters.archive.rows import RowMaker
from encounters.archive.trying_out import try_out
from encounters.audit import discrepancies
from encounters.history.tally import count_ahead
from rulebook.games import GAMES

BATCH = 500
SIGN_OF_LIFE_SECONDS = 10
# A roll that waits for SQLite's lock tries again every 0.1 s, so a longer rest is sure to let it in.
WORK_SECONDS, REST_SECONDS = 1.0, 0.11
FILLED, REPLAYED, TRIED = 0.6, 0.7, 0.9  # the share of the work that is done after each stage


def import_campaign(path: Path, owner: User, report: Report = lambda share: None) -> Campaign:
    """All or nothing. Raises BadArchive, OSError or DatabaseError."""
    count = container.verify(path)
    # A refusal would otherwise keep the file open, and Windows can't delete an open file.
    with closing(container.read_records(path)) as records:
        return _import_records(records, count, owner, report)


def _import_records(records: Iterator[tuple[int, AnyRecord]], count: int, owner: User, report: Report) -> Campaign:
    line, head = next(records, (2, None))
    with _on_line(line):
        if not isinstance(head, CampaignRecord):
            raise Unfit("the campaign's own record must come first")
        campaign = _hidden_campaign(head)
    removal.clear_away()
    campaign.save()
    try:
        pulse, maker = _Pulse(campaign, report), RowMaker(campaign)
        for done in _fill(maker, records):
            pulse(FILLED * done / count)
        with _on_line(line):
            require(maker.entries == head.entries, f"it counts {head.entries} entries, but {maker.entries} follow")
            maker._filled_in(head.rules)
            maker._pictures.require_known(head.cover)
            maker._pictures.require_shown(head.showing)
            campaign.session = maker.session(head.session)
        if found := discrepancies(campaign, lambda share: pulse(FILLED + (REPLAYED - FILLED) * share)):
            raise BadArchive(f"The archive's log doesn't add up to its sheets: {found[0][:300]}.")
        for share in try_out(campaign):
            pulse(REPLAYED + (TRIED - REPLAYED) * share)
        for share in count_ahead(campaign):
            pulse(TRIED + (1 - TRIED) * share)
        _reveal(campaign, head, owner)
    except BaseException:
        with suppress(DatabaseError):  # it stays hidden, and a later import clears it away
            if Campaign.objects.filter(id=campaign.id, ready=False).update(last_played=None):
                removal.purge(campaign)
        raise
    return Campaign.objects.get(id=campaign.id)


class _Pulse:
    """Passes progress on, and shows other processes that the hidden campaign isn't abandoned."""

    def __init__(self, campaign: Campaign, report: Report) -> None:
        self._campaign, self._report, self._last = campaign, report, time.monotonic()

    def __call__(self, share: float) -> None:
        self._report(share)
        if time.monotonic() - self._last > SIGN_OF_LIFE_SECONDS:
            _keep_alive(self._campaign)
            self._last = time.monotonic()


def _keep_alive(campaign: Campaign) -> None:
    if not _still_ours(campaign).update(last_played=timezone.now()):
        raise BadArchive("The import stood still for so long that it was cleared away. Try again.")


def _still_ours(campaign: Campaign) -> QuerySet[Campaign]:
    return Campaign.objects.filter(id=campaign.id, ready=False, last_played__isnull=False)


def _hidden_campaign(head: CampaignRecord) -> Campaign:
    require(head.game in GAMES, f"this Boxcars doesn't play “{head.game}”")
    require(head.name.strip(), "the campaign has no name")
    return Campaign(
        **copied(Campaign, head),
        game_id=head.game,
        rule_settings=as_stored(checked_rules(head.rules, GAMES[head.game])),
        party_data=as_json(_checked_party(head.party)) if head.party else {},
        last_number=head.entries,
        ready=False,
        last_played=timezone.now(),
    )


def _fill(maker: RowMaker, records: Iterator[tuple[int, AnyRecord]]) -> Iterator[int]:
    """Yields how many records are stored."""
    rested = time.monotonic()
    batch: list[Row] = []
    for done, (line, record) in enumerate(records):
        with _on_line(line):
            batch += maker.rows(record)
        if len(batch) >= BATCH or isinstance(record, _PictureRecord):
            _store(maker.campaign, batch)
            batch = []
            yield done
            if time.monotonic() - rested > WORK_SECONDS:
                time.sleep(REST_SECONDS)
                rested = time.monotonic()
    _store(maker.campaign, batch)


def _store(campaign: Campaign, rows: Sequence[Row]) -> None:
    try:
        with transaction.atomic():
            _keep_alive(campaign)
            insert(campaign, rows)
    except (IntegrityError, DataError) as error:
        raise BadArchive(f"The archive contradicts itself: {str(error).splitlines()[0]}.") from error


@transaction.atomic
def _reveal(campaign: Campaign, head: CampaignRecord, owner: User) -> None:
    _keep_alive(campaign)
    _still_ours(campaign).update(ready=True, last_played=head.last_played, session=campaign.session)
    campaign.gms.add(owner)


@contextmanager
def _on_line(number: int) -> Iterator[None]:
    try:
        yield
    except (Unfit, msgspec.ValidationError) as error:
        raise container.unreadable(number, error) from error
