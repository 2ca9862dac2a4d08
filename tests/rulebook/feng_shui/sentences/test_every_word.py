"""Every moment with every effect: a sentence that reads does something."""

import os

import pytest

from rulebook.dice import DrawnDice
from rulebook.feng_shui._sentences.language import LANGUAGE
from rulebook.feng_shui.actions.attack import Attack
from rulebook.feng_shui.actions.check import Check
from rulebook.feng_shui.actions.effects import Boost
from rulebook.feng_shui.actions.ending import EndFight
from rulebook.feng_shui.actions.gear import Reload, Switch
from rulebook.feng_shui.actions.hazard import Hazard
from rulebook.feng_shui.actions.healing import Refill
from rulebook.feng_shui.actions.initiative import Initiative
from rulebook.feng_shui.actions.other import Other
from rulebook.feng_shui.actions.running import RunAway
from rulebook.feng_shui.sheet import Load, Place
from rulebook.fights import Start
from rulebook.table import Status
from tests.rulebook.feng_shui.cast import BOOK, GAME, gun, swerve
from tests.rulebook.feng_shui.sentences.brawl import Brawl
from tests.rulebook.playing import play_through

ATTACK, ATTACKED = Attack(who="ada", targets=("brute",)), Attack(who="brute", targets=("ada",))
CHECK, BLAST = Check(who="ada", difficulty=7), Hazard(targets=("ada",), damage=40)
HIT, MISS = swerve(3), swerve(-2)

# What brings each about for Ada, and the faces that it starts with.
MOMENTS = {
    "you attack": (ATTACK, HIT),
    "you hit": (ATTACK, HIT),
    "you miss": (ATTACK, MISS),
    "you drop a mook": (Attack(who="ada", targets=("goons",)), HIT),
    "you are attacked": (ATTACKED, HIT),
    "you are hit": (ATTACKED, HIT),
    "you are missed": (ATTACKED, MISS),
    "you dodge": (Attack(who="brute", targets=("ada",), dodge=("ada",)), swerve(4)),
    "you take wounds": (ATTACKED, HIT),
    "you go down": (Attack(who="brute", targets=("ada",), damage=40), [*HIT, *MISS]),
    "you pass a check": (CHECK, HIT),
    "you fail a check": (CHECK, MISS),
    "you pass an Up Check": (BLAST, HIT),
    "you fail an Up Check": (BLAST, MISS),
    "you pass a Death Check": (EndFight(), HIT),
    "you fail a Death Check": (EndFight(), MISS),
    "you gain a Mark of Death": (BLAST, HIT),
    "you reload": (Reload(who="ada", weapon="derringer"), []),
    "you fail a Reload check": (Initiative(early=True), [1]),
    "you switch weapons": (Switch(who="ada", weapon="rifle"), []),
    "you give a boost": (Boost(who="ada", target="bo"), []),
    "you get a boost": (Boost(who="bo", target="ada"), []),
    "you spend Fortune": (Other(who="ada", spend=1), []),
    "you regain Fortune": (Other(who="bo", spend=1), []),
    "you get a Way-Awful Failure": (ATTACK, swerve(-14)),
    "you roll boxcars": (ATTACK, [6, 6, *HIT]),
    "you run away": (RunAway(who="ada"), []),
    "your turn starts": (Other(who="ada"), []),
    "a sequence starts": (Initiative(early=True), []),
    "the fight starts": (Start(), []),
    "the fight ends": (EndFight(), HIT),
    "the session starts": (Refill(), []),
}
EFFECTS = (
    *("take 3 wounds", "take a Smackdown of 12", "heal 2 wounds", "take 1 fewer wounds", "take no wounds"),
    *("deal +3 wounds", "deal 1 wound", "take the hit instead", "gain a Mark of Death", "lose a Mark of Death"),
    *("lose 1 shot", "gain 1 shot", "act on the next shot", "regain 1 Chi", "lose 1 Fortune", "make a free attack"),
    *("reroll the swerve", "drop your weapon", "reload", "get a boost", "go down", 'remind "Mind"'),
    *(
        'gain 1 "Grit"',
        'reset "Grit"',
        'become "Cold"',
        'stop being "Wet"',
    ),
    'make a check with "Will" against 30. If it fails, gain 1 "Grit"',
    *('become "Cold" until the next keyframe', "get +2 attack on your next attack", "get +1 Defense for 2 sequences"),
)
EVERY = 1 if os.environ.get("SEEDS") else 7  # without SEEDS, each moment meets only some of the effects

SHOTS = ("lose 1 shot", "gain 1 shot", "act on the next shot")
# Where the effect has been overtaken: the fallen have no shots, and the end of a fight takes every Mark of Death.
OVERTAKEN = {
    "you go down": (*SHOTS, "go down"),
    "you fail an Up Check": (*SHOTS, "go down"),
    "you pass a Death Check": ("lose a Mark of Death",),
    "you fail a Death Check": ("lose a Mark of Death", "go down"),
    "you reload": ("reload",),
    "you fail a Reload check": ("act on the next shot",),
    "the fight ends": ("gain a Mark of Death",),
    "the session starts": ("regain 1 Chi",),
}


def ripe(moment, **rules):
    """Everyone has something to gain and something to lose."""
    brawl = Brawl(crook="When an enemy spends Fortune, all enemies regain 1 Fortune." * ("regain" in moment), **rules)
    for key in ("ada", "bo", "brute", "crook"):
        guns = [gun(), gun("derringer", load=Load.EMPTY), gun("rifle", place=Place.STOWED)]
        brawl.set(key, wounds=5, marks=1, max_fortune=5, fortune=2, weapons=guns, shot=6, attack_skill="Guns")
        brawl.set(key, conditions=["Wet"], counters={"Grit": 2})
    brawl.set("ada", fired=["pistol"] * ("Reload" in moment))
    if moment == "the fight starts":
        brawl.table.fight.status = Status.PREPARED
    return brawl.table


def outcome(table, action, first):
    faces = iter([*first, *[3, 2] * 100])
    result = play_through(GAME, table, action, DrawnDice(lambda *_: next(faces) - 1), lambda question: question.draft)
    for key, sheet in result.table.sheets.items():
        sheet.abilities, result.table.fighters[key].uses = (), {}
    return result.table.sheets, result.table.fighters, len(result.story.rolls)


@pytest.mark.parametrize(("place", "moment"), list(enumerate(MOMENTS)))
def test_a_trigger_that_reads_changes_something(place, moment):
    without = outcome(ripe(moment, ada="+1 to Notice checks."), *MOMENTS[moment])
    for effect in EFFECTS[place % EVERY :: EVERY]:
        text = f"When {moment}, {effect}."
        if effect not in OVERTAKEN.get(moment, ()) and not LANGUAGE.read(text, BOOK).fault:
            assert outcome(ripe(moment, ada=text), *MOMENTS[moment]) != without, text


@pytest.mark.parametrize(
    "text",
    [
        "When you hit, take no wounds.",
        "When you attack, the opponent deals +3 wounds.",
        "When you are attacked, deal +3 wounds.",
        "When you take wounds, the opponent takes 1 fewer wounds.",
        "When an ally dodges, that ally deals 1 wound.",
        "When a sequence starts, act on the next shot.",
        "When the fight ends, get +1 Defense until the next keyframe.",
        "When you pass a Death Check, gain 1 shot.",
    ],
)
def test_a_trigger_that_could_do_nothing_is_refused(text):
    assert LANGUAGE.read(text, BOOK).fault
