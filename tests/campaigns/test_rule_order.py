import pytest

from tests.campaigns.test_rules import save
from tests.making import make_campaign


@pytest.mark.parametrize(("setting", "number"), [("hero-impaired", 31), ("boss-badly-impaired", 39)])
def test_a_campaigns_thresholds_cannot_be_out_of_order(gm, gm_client, setting, number):
    campaign = make_campaign(gm, "feng-shui")
    page = save(gm_client, campaign, **{f"set.{setting}": number})
    assert "This can't be below" in page.text
    assert page.find("input", attrs={"name": f"set.{setting}"})["value"] == str(number)
    assert campaign.rules.settings == {}


def test_both_thresholds_can_move_at_once_and_be_equal(gm, gm_client):
    campaign = make_campaign(gm, "feng-shui")
    save(gm_client, campaign, **{"set.hero-impaired": 32, "set.hero-badly-impaired": 32})
    assert campaign.rules.settings == {"hero-impaired": 32, "hero-badly-impaired": 32}
