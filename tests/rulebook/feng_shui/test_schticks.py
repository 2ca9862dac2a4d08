"""What is offered as a schtick's rule, and what is proposed where its text doesn't read."""

import pytest
from msgspec.structs import replace

from rulebook._worded import Revision, Sits, WordedRule
from rulebook.feng_shui._sentences.situation import situation
from rulebook.feng_shui.pages.offers import for_schticks
from rulebook.feng_shui.sheet import FortuneName, Schtick
from rulebook.sentences._starts import starts_for
from rulebook.sentences._talents import as_written
from tests.rulebook.feng_shui.cast import GAME, LOOSE, fight, foe, hero

MEI = hero(fortune_name=FortuneName.CHI)


def trick(text, **costs):
    return Schtick(key="trick", name="Trick", text=text, **costs)


@pytest.mark.parametrize(
    ("schtick", "rule"),
    [
        (trick(" Add +2 to Up Checks.\n"), "Add +2 to Up Checks."),
        (trick("+2 to Gambling checks"), "+2 to Gambling checks"),
        (trick("Heal 3 wounds.", fortune=1, shots=2), "Spend 1 Chi and 2 shots; heal 3 wounds."),
        (trick("When you miss, you may reload.", shots=1), "When you miss, you may spend 1 shot to reload."),
        (trick("Spend 1 Fortune to reload.", fortune=1), "Spend 1 Fortune to reload."),
        (trick("Spend 1 Chi to reload.", fortune=2), ""),
        (trick("Spend 1 Chi to reload.", fortune=1, shots=1), ""),
        (trick("+1 attack. +1 Defense.", fortune=1), ""),
        (trick("+2 attack and the roof falls in."), ""),
        (trick("When the foe goes down, reload."), ""),
        (trick(""), ""),
    ],
)
def test_text_is_offered_only_whole_and_at_its_price(schtick, rule):
    assert as_written(GAME.language, LOOSE, MEI, schtick) == rule


@pytest.mark.parametrize(
    ("schtick", "start"),
    [
        (trick("A cloud of bats bursts out when he dies."), "When you go down, remind"),
        (trick("If you are hit, swap places with a shadow."), "When you are hit, remind"),
        (trick("Pay 2 Chi and 1 shot to leap a street."), "Pay 2 Chi and 1 shot to remind"),
        (trick("Turn to mist.", shots=3), "Spend 3 shots to remind"),
        (trick("Know a guy, twice per session."), "Twice per session, remind"),
        (
            trick("Once per fight, when you hit with Guns, bounce the bullet.", fortune=1),
            "Once per fight, when you hit with Guns, you may spend 1 Chi to remind",
        ),
        (trick("+1 Defense. On a hit you howl."), "+1 Defense. When you hit, remind"),
        (trick("+1 Defense. This lasts while you hum.", fortune=1), "Spend 1 Chi to remind"),
    ],
)
def test_the_first_start_has_the_moment_limit_and_cost_of_the_text(schtick, start):
    assert starts_for(GAME.language, LOOSE, MEI, schtick)[0].text.startswith(start)


@pytest.mark.parametrize("text", ["", "...", 'He says "no" and «non»', "When if when spend", "on a hit " * 900, "if"])
def test_any_text_has_starts_and_each_reads_whole(text):
    starts = starts_for(GAME.language, LOOSE, foe(), trick(text, fortune=1))
    assert starts
    assert not any(GAME.language.read(start.text, LOOSE, Sits.GIVEN).fault for start in starts)


@pytest.mark.parametrize(("text", "plays"), [("Spend 1 Chi to reload.", True), ("Spend 1 Chi to fly.", False)])
def test_a_rule_that_plays_takes_the_schticks_name_and_its_button(text, plays):
    sheet = hero(schticks=[trick("", fortune=1, abilities=("rule",))])
    table = fight(sheet, under=replace(LOOSE, revision=Revision.of([WordedRule("rule", "Old", text, Sits.GIVEN)])))
    assert [held.rule.name for held in situation(table, sheet.key).sentences()] == ["Trick"] * plays
    assert bool(for_schticks(table, sheet)) != plays
