import pytest
from msgspec.structs import replace

from campaigns._worded_rules import replace_worded_rules, worded_rules
from campaigns.audience import Audience, Role
from campaigns.log import writing
from campaigns.models._revisions import RuleRevision, load_rules
from encounters.players.versions import version_for
from rulebook._worded import Revision, Sits, WordedRule
from rulebook.lines import plain
from rulebook.refusal import Refusal
from tests.campaigns.test_rules import save
from tests.making import make_campaign

FOG = WordedRule("fog", "Fog", "Everyone squints.")
VENOM = WordedRule("venom", "Venom", "Its bite festers.", Sits.GIVEN)


def word(campaign, *rules, **how):
    with writing(campaign, "gm") as log:
        return replace_worded_rules(log, rules, **how)


def told(campaign, after=0):
    entries = campaign.entries.filter(number__gt=after).order_by("number")
    return [(entry.secret, [plain(detail.line) for detail in entry.story.details]) for entry in entries]


def test_only_the_key_is_stored_and_the_rules_are_read_once(campaign, django_assert_num_queries):
    word(campaign, FOG)
    revision = Revision.of([FOG])
    assert (
        campaign.rule_settings["revision"] == campaign.entries.get().rule_settings["revision"] == {"key": revision.key}
    )
    assert campaign.rules.revision == revision
    with django_assert_num_queries(0):
        assert worded_rules(campaign) == (FOG,)


def test_one_campaigns_revision_never_stands_in_for_anothers(gm, campaign):
    word(campaign, FOG)
    assert worded_rules(campaign) == (FOG,)
    with pytest.raises(RuleRevision.DoesNotExist):
        load_rules(make_campaign(gm), campaign.rule_settings)


def test_a_campaign_without_worded_rules_has_no_revision(campaign):
    assert not word(campaign)
    assert (campaign.rules.revision, told(campaign)) == (None, [])
    word(campaign, FOG)
    word(campaign)
    assert campaign.rules.revision is None


def test_going_back_to_earlier_words_reuses_their_revision(campaign):
    for rule in (FOG, VENOM, FOG):
        word(campaign, rule)
    assert (campaign.revisions.count(), worded_rules(campaign)) == (2, (FOG,))


def test_a_form_sent_again_changes_nothing(campaign):
    word(campaign, FOG, once="form")
    word(campaign, VENOM)
    assert not word(campaign, FOG, once="form")


@pytest.mark.parametrize(
    ("rules", "entries"),
    [
        ([replace(FOG, is_on=False), VENOM], [(False, ["Fog: off"])]),
        ([replace(FOG, name="Mist"), VENOM], [(False, ["Fog: renamed Mist"])]),
        ([FOG, replace(VENOM, text="It burns.")], [(True, ["Venom: edited. It burns."])]),
        ([VENOM, FOG], [(True, ["Their order changes"])]),
        ([], [(False, ["Fog: removed"]), (True, ["Venom: removed"])]),
        (
            [replace(FOG, sits=Sits.GIVEN), VENOM],
            [(False, ["Fog: removed"]), (True, ["Fog: for everyone → for whoever is given it"])],
        ),
    ],
)
def test_changes_are_logged_and_those_to_abilities_in_secret(campaign, rules, entries):
    word(campaign, FOG, VENOM)
    assert [secret for secret, _ in told(campaign)] == [False, True]
    word(campaign, *rules)
    assert told(campaign, after=2) == entries


@pytest.mark.parametrize(
    "rules", [[FOG, FOG], [replace(FOG, key="")], [replace(FOG, name="x" * 201)], [replace(FOG, text="x" * 2_001)]]
)
def test_rules_that_could_not_be_read_back_are_refused(campaign, rules):
    with pytest.raises(Refusal):
        word(campaign, *rules)
    assert not campaign.revisions.exists()


@pytest.mark.parametrize("change", [{"preset": "Serious"}, {"written_rules": "No phones."}])
def test_saving_the_house_rules_keeps_the_worded_ones(gm_client, campaign, change):
    word(campaign, FOG)
    save(gm_client, campaign, **change)
    assert (campaign.last_number, worded_rules(campaign)) == (2, (FOG,))


def test_players_are_not_woken_by_a_change_to_an_ability(campaign):
    def version_after(*rules):
        word(campaign, *rules)
        return version_for(Audience(campaign, Role.SPECTATOR, ""))

    assert version_after() == version_after(VENOM) != version_after(VENOM, FOG)
