"""What a stream sends a player, against what a server that remembers nothing would draw."""

import json
import re
from collections import OrderedDict
from unittest.mock import patch

import pytest

from campaigns import memory
from campaigns.audience import seated
from campaigns.log import writing
from campaigns.models import Campaign
from encounters.play.acting import Order, perform
from encounters.play.scene import Place
from encounters.players import seating
from encounters.players.messages import Wishes, message_for
from encounters.players.pulses import pulse_for, read_pulses
from encounters.stage.slips import Slip
from rulebook.fights import Arrange, Pause
from rulebook.games import GAMES
from tests.encounters.evening import Evening
from tests.making import as_gm, make_fight
from tests.screen import Screen
from tests.seating import change_settings, conceal, seat_player

ONE_TIME_KEY = re.compile(r'name="once" value="[^"]*"')


def sent_to(campaign, seats):
    pulses = read_pulses(campaign.id, frozenset(seat.token for seat in seats))
    wishes = Wishes(Slip(), call=True)
    messages = [json.loads(message_for(pulses[seat.token], wishes, told="before")) for seat in seats]
    return [message | {"stage": ONE_TIME_KEY.sub("", message["stage"])} for message in messages]


@pytest.mark.parametrize("game_id", GAMES)
def test_no_stage_is_stale_and_none_changes_unannounced(gm, game_id):
    evening = Evening(gm, game_id, seed=1)
    before = sent_to(evening.campaign, evening.seats)
    for _ in range(40):
        evening.step()
        now = sent_to(evening.campaign, evening.seats)
        with patch.object(memory, "_readings", OrderedDict()):
            assert now == sent_to(evening.campaign, evening.seats)
        assert now == before or now[0]["version"] != before[0]["version"]
        before = now


@pytest.mark.parametrize("how", [{"hidden": True}, {"alias": "A shape"}])
def test_masking_a_foe_who_is_only_in_the_log_is_announced(campaign, ada, player, dice, how):
    fight = make_fight(campaign, "Ogre: Brute (3)")
    dice(6, 6, 6, 6, 1, 1, 1)
    Screen(player, campaign.get_absolute_url()).roll()
    perform(as_gm(campaign), Place(fight.key), Order(Pause()))
    [before] = sent_to(campaign, [player.seat])
    conceal(campaign, fight, "Ogre", **how)
    [after] = sent_to(campaign, [player.seat])
    assert "Ogre" in before["stage"] and "Ogre" not in after["stage"]
    assert after["version"] != before["version"]


@pytest.mark.parametrize("game_id", GAMES)
def test_dropping_the_turn_order_is_announced(gm, game_id):
    evening = Evening(gm, game_id, seed=1)
    evening.take_turn()
    before = sent_to(evening.campaign, evening.seats)
    evening.send(Arrange(keeps_order=False))
    assert sent_to(evening.campaign, evening.seats)[0]["version"] != before[0]["version"]


def test_a_pulse_that_is_read_again_has_the_heroes_of_its_version(campaign, ada, bo, player):
    audience = seated(Campaign.objects.get(id=campaign.id), player.seat)
    with writing(campaign, "gm") as log:
        seating.assign(log, bo.key, player.seat)
    assert pulse_for(audience).audience.heroes == {ada.key, bo.key}


def test_an_overtaken_pulse_goes_without_a_stage(campaign, player, django_assert_num_queries):
    [pulse] = read_pulses(campaign.id, frozenset([player.seat.token])).values()
    change_settings(campaign, players_see_numbers=False)
    read_pulses(campaign.id, frozenset([player.seat.token]))
    with django_assert_num_queries(1):
        assert json.loads(message_for(pulse, Wishes(Slip()), told="before")) == {"version": pulse.version}


def test_a_roll_is_not_drawn_again_for_the_player_who_had_it_as_a_reply(campaign, ada, bo, player, dice):
    other = seat_player(campaign, bo, name="Bea").seat
    make_fight(campaign, "Ogre: Brute (3)")
    dice(6, 6, 6, 6, 1, 1, 1)
    reply = Screen(player, campaign.get_absolute_url()).roll().page
    pulses = read_pulses(campaign.id, frozenset([player.seat.token, other.token]))
    theirs, others = (json.loads(message_for(pulses[s.token], Wishes(Slip()), "before")) for s in (player.seat, other))
    assert theirs == {"version": reply.find(id="stage")["data-version"]}
    assert reply.select_one(".entry")["id"] in others["stage"]
