import pytest

from encounters.audit import discrepancies


@pytest.fixture
def real(party):
    return f"extras.real_dice.{party[0].key}"


@pytest.fixture
def modifier(party):
    return f"action.efforts.{party[0].key}.modifier"


@pytest.fixture
def typed_eleven(screen, real, dice):
    """Ada's three dice made 11, against the Ogre's 12."""
    dice(4, 4, 4)
    return screen.roll(**{real: "true"}).answer(faces__0="11")


def totals(campaign):
    return [roll.result for roll in campaign.entries.latest("number").story.rolls]


def type_in(screen, text):
    return screen.fill(**{screen.page.select_one(".question .text input")["name"]: text}).redraw()


@pytest.mark.parametrize(("choice", "total"), [(0, "2"), (1, "11")])
def test_two_readings_are_shown_and_the_one_picked_is_rolled(screen, campaign, real, modifier, dice, choice, total):
    screen.roll(**{real: "true", modifier: -1})
    assert "Reads as 2 + 1 = 3" in type_in(screen, "21").text(".question")
    assert type_in(screen, "11").text(".question .chip") == "1 + 1 = 2 a total of 11"
    assert "Roll them for me" not in screen.text(".question")
    assert "two ways" in screen.answer().errors
    assert not campaign.entries.filter(kind="attack").exists()
    dice(4, 4, 4)
    screen.answer(meant__0=screen.page.select(".question [type=radio]")[choice]["value"])
    assert totals(campaign) == [total, "12"]


def test_amending_a_total_asks_only_for_the_added_die(typed_eleven, campaign, modifier):
    screen = typed_eleven.click("Amend").roll(**{modifier: 1})
    assert "1d6 more" in screen.text(".question")
    assert "11 typed as a total + 4 = 15" in screen.answer(faces__0="4").newest
    assert totals(campaign) == ["15", "12"]
    screen.click("Amend").roll(**{modifier: 0})
    assert (totals(campaign), discrepancies(campaign)) == (["11", "12"], [])


def test_boxcars_can_roll_the_die_that_is_added_to_a_total(typed_eleven, campaign, real, modifier, dice):
    dice(2)
    typed_eleven.click("Amend").roll(**{modifier: 1, real: "false"})
    assert totals(campaign) == ["13", "12"]


def test_a_total_that_loses_a_die_is_asked_about_and_never_rolled_afresh(typed_eleven, campaign, real, modifier):
    screen = typed_eleven.click("Amend").roll(**{modifier: -1, real: "false"})
    assert "2d6, starting from the 3 that made 11" in screen.text(".question")
    screen.answer(faces__0="9")
    assert totals(campaign) == ["9", "12"]
