"""What J, K and Space ask for."""

import pytest

from tests.making import make_campaign, make_character, make_fight
from tests.screen import Screen

NUMBERS = "Martial Arts 13, Defense 13, Toughness 6"


@pytest.fixture
def brawl(gm, gm_client, dice):
    """Ada is next."""
    campaign = make_campaign(gm, "feng-shui")
    for name, speed in (("Ada", 9), ("Bo", 6), ("Cy", 6)):
        make_character(campaign, f"{name}: {NUMBERS}, Speed {speed}, Fortune 3")
    foes = [f"{name} (featured foe): {NUMBERS}, Speed 5" for name in ("Rat", "Eel", "Yak")]
    fight = make_fight(campaign, *foes, "Thugs x6 (mooks): Attack 8, Defense 13, Speed 5")
    dice(*[4] * 7)
    return Screen(gm_client, fight.get_absolute_url()).roll()


def aim(screen, *moves):
    for move in moves:
        screen.post("preview", screen.form_data(pick=screen.page.select_one(f"#aim-{move}")["value"]))
    return [card["aria-label"] for card in screen.page.select(".card.targeted")]


@pytest.mark.parametrize("tool", ["Effect", "Hazard"])
def test_every_card_is_reached_in_turn(brawl, tool):
    brawl.click(tool)
    names = ["Ada", "Bo", "Cy", "Rat", "Eel", "Yak", "Thugs", "Ada"]
    assert [aim(brawl, "next") for _ in names] == [[name] for name in names]
    assert aim(brawl, "previous", "previous") == ["Yak"]


def test_a_target_that_was_kept_or_clicked_stays(brawl):
    assert aim(brawl.click("Hazard"), "next", "keep", "next", "next") == ["Ada", "Cy"]
    assert aim(brawl.pick("Rat", "Rat"), "next", "next") == ["Ada", "Cy", "Rat", "Yak"]


def test_an_attack_moves_among_the_foes_and_adds_to_them_when_it_has_several_targets(brawl):
    assert aim(brawl) == ["Rat"]
    assert [aim(brawl, "previous") for _ in range(4)] == [["Thugs"], ["Yak"], ["Eel"], ["Rat"]]
    brawl.fill(action__several="true").redraw()
    assert aim(brawl, "keep", "next") == ["Rat", "Eel"]
    assert aim(brawl, "next") == ["Rat", "Yak"]


def test_a_boost_moves_among_allies_and_keeps_its_actor(brawl):
    brawl.click("Boost")
    assert {name for _ in range(4) for name in aim(brawl, "next")} == {"Bo", "Cy"}
    assert brawl.actor == "Ada"


def test_a_volley_goes_at_one_hero_after_another_or_at_several(brawl):
    brawl.click("Thugs", brawl.page.select_one("#track"))
    assert [aim(brawl, "next") for _ in range(4)] == [["Ada"], ["Bo"], ["Cy"], ["Ada"]]
    aim(brawl, "keep", "next", "next")
    assert [box["value"] for box in brawl.page.select("[name^='action.counts.']")] == ["3", "0", "3"]


def test_a_check_keeps_its_actor(brawl):
    assert aim(brawl.click("Check"), "next") == [] and brawl.actor == "Ada"


def test_risus_moves_among_the_foes(gm_client, campaign, party):
    fight = make_fight(campaign, "Rat: Biter (1)", "Eel: Slippery (1)", "Yak: Hairy (2)")
    screen = Screen(gm_client, fight.get_absolute_url())
    assert [aim(screen, "next") for _ in range(3)] == [["Eel"], ["Yak"], ["Rat"]]
    assert aim(screen, "previous") == ["Yak"] and screen.actor == "Ada"


@pytest.mark.parametrize("form", ["Check", "Form a team"])
def test_a_form_with_no_target_doesnt_draw_the_board_for_every_card(gm_client, campaign, party, monkeypatch, form):
    fight = make_fight(campaign, *(f"Rat {letter}: Biter (1)" for letter in "ABCDEFGHIJKL"))
    screen, game, drawn = Screen(gm_client, fight.get_absolute_url()).click(form), type(campaign.game), []
    board, before = game.board, screen.text("#action")
    monkeypatch.setattr(game, "board", lambda *arguments: drawn.append(1) or board(*arguments))
    assert (aim(screen, "next"), screen.text("#action")) == ([], before)
    assert len(drawn) <= 6
