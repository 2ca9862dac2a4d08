from random import Random

import pytest
from django.utils import timezone

from encounters import rehearsal
from tests.making import make_fight


@pytest.mark.parametrize(("most_turns", "notes"), [(2, 1), (rehearsal.MOST_TURNS, 0)])
def test_the_log_says_when_a_fight_is_broken_off(campaign, party, monkeypatch, most_turns, notes):
    monkeypatch.setattr(rehearsal, "MOST_TURNS", most_turns)
    fight = make_fight(campaign, "Ogre: Brute (3)", start=False)
    rehearsal.Rehearsal(campaign, "gm", timezone.now(), Random(1)).fight(fight.key)
    assert campaign.entries.filter(narration__contains="broken off after").count() == notes
    assert campaign.fights.get().status == "ended"
