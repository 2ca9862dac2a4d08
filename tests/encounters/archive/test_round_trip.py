import gzip

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from campaigns.accounts import digest, new_sign_in_path
from campaigns.audience import Audience, Role
from campaigns.models import Campaign, Entry, GameSession, Link, LinkKind, Seat, Standing
from campaigns.models._notebook import NotebookPage
from campaigns.models._pictures import Handout, Picture
from campaigns.models._revisions import RuleRevision
from characters.models import PART_MODELS, Character, Cliche
from encounters import audit
from encounters.archive.columns import COLUMNS, MODELS_LEFT_OUT
from encounters.audit import discrepancies
from encounters.history import tally
from encounters.history.models import StoredTally
from encounters.models import Combatant, Fight, OpenQuestion
from encounters.play import undoing
from encounters.play.amending import undo_stack
from encounters.visibility import sight_of
from rulebook.games import GAMES
from tests.encounters.archive.files import exported, imported, records_in
from tests.encounters.archive.played import Player, with_everything
from tests.making import table_of

PATH_TO_CAMPAIGN = {
    RuleRevision: "campaign",
    NotebookPage: "campaign",
    Campaign: "id",
    **dict.fromkeys((Picture, Handout, GameSession, Character, Fight, Entry, OpenQuestion), "campaign"),
    **dict.fromkeys(PART_MODELS.values(), "character__campaign"),
    Combatant: "fight__campaign",
}
IDENTITY = {"session": "session__number", "character": "character__key", "fight": "fight__key"}


def rows_of(campaign):
    """Read from the tables themselves, so it shows what both export and import might miss."""
    found = {}
    for model, columns in COLUMNS.items():
        skipped = {"id", "campaign", *columns.left_out} - {"cast_keys", "search_text"}
        names = [IDENTITY.get(f.name, f.name) for f in model._meta.concrete_fields if f.name not in skipped]
        rows = model.objects.filter(**{PATH_TO_CAMPAIGN[model]: campaign.id})
        found[model] = list(rows.order_by(*["character_id"] * (model in PART_MODELS.values()), "id").values(*names))
    return found


def test_every_column_is_carried_or_left_out_on_purpose():
    ours = [model for model in apps.get_models() if model._meta.app_label in ("campaigns", "characters", "encounters")]
    assert {model._meta.label for model in ours if model not in COLUMNS} == set(MODELS_LEFT_OUT)
    for model, columns in COLUMNS.items():
        fields = {field.name for field in (*model._meta.concrete_fields, *model._meta.many_to_many)} - {"id"}
        assert sorted(fields) == sorted([*columns.copied, *columns.converted, *columns.left_out]), model


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=2, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
@given(seed=st.integers(0, 10**6), steps=st.integers(15, 45))
def test_export_import_export_gives_the_same_archive(gm, tmp_path, game, seed, steps):
    campaign = Player(gm, game, seed).play(steps)
    archive = exported(campaign, tmp_path)
    copy = imported(archive, gm, tmp_path)
    assert copy.id != campaign.id
    assert records_in(exported(copy, tmp_path)) == records_in(archive)
    assert rows_of(copy) == rows_of(campaign)


def test_a_campaign_with_nothing_in_it_travels_with_its_settings(gm, campaign, tmp_path):
    flipped = {"archived": True, "gm_real_dice": True, "players_roll": False, "players_see_odds": False}
    Campaign.objects.update(notes="The miller lies.", players_see_numbers=False, **flipped)
    assert rows_of(imported(exported(campaign, tmp_path), gm, tmp_path)) == rows_of(campaign)


@pytest.mark.parametrize("game", GAMES)
def test_play_goes_on_in_the_copy_and_leaves_the_original_alone(gm, tmp_path, game):
    player = with_everything(gm, game)
    original, before = player.campaign, rows_of(player.campaign)
    player.campaign = copy = imported(exported(original, tmp_path), gm, tmp_path)
    assert copy.questions.count() == 1
    player.settle()
    answered = copy.entries.latest("number")
    assert answered.number == original.last_number + 1 and answered.story.rolls and answered.kind != "cancel"
    player.amend()
    player.settle()
    assert copy.entries.get(id=answered.id).standing == Standing.AMENDED
    undoing.undo(player.gm, player.place, undo_stack(copy, player.place).first().key)
    assert table_of(copy, player.fight).fight.status == "running"
    assert discrepancies(copy) == []
    assert rows_of(original) == before


def test_an_archive_holds_nothing_that_lets_anyone_in(gm, tmp_path):
    gm.set_password("a long enough password")
    gm.save()
    token = new_sign_in_path(gm).split("/")[-2]
    player = Player(gm, "risus", 1)
    player.check(once="a-form-key")
    seat = Seat.objects.create(campaign=player.campaign, name="Sam")
    link = Link.objects.create(campaign=player.campaign, kind=LinkKind.values[0])
    content = exported(player.campaign, tmp_path)
    text = gzip.decompress(content).decode()
    secrets = (gm.password, token, digest(token), "a-form-key", seat.token, link.token)
    assert not [secret for secret in secrets if secret in text]
    newcomer = User.objects.create_user("newcomer")
    assert list(imported(content, newcomer, tmp_path).gms.all()) == [newcomer]


def test_an_import_leaves_the_dice_report_nothing_to_count(gm, tmp_path, archive, monkeypatch):
    monkeypatch.setattr(tally, "SPAN", 10)
    campaign = imported(archive, gm, tmp_path)
    stamps = set(StoredTally.objects.values_list("for_gm", "span", "stamp"))
    assert len(stamps) == 2 * (campaign.last_number // 10) > 0
    for role in Role:
        tally.tally_of(sight_of(Audience(campaign, role, "")))
    assert set(StoredTally.objects.values_list("for_gm", "span", "stamp")) == stamps


@pytest.mark.parametrize("size", [1, 7])
def test_the_log_adds_up_alike_in_batches_of_any_size(gm, tmp_path, archive, monkeypatch, size):
    """What has reached its present state is dropped between batches, and read again if the log returns to it."""
    monkeypatch.setattr(audit, "BATCH", size)
    campaign = imported(archive, gm, tmp_path)
    Cliche.objects.filter(id=Cliche.objects.filter(current__gt=0).latest("id").id).update(current=0)
    Fight.objects.filter(status="running").update(status="paused")
    assert [line.split()[0] for line in discrepancies(campaign)] == ["current", "status"]
