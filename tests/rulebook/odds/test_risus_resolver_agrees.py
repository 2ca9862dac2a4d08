"""The chance on the form, in the log and in the lab is the share of all rolls that really end that way."""

from collections import Counter

import pytest
from msgspec.structs import replace
from pytest import approx

from rulebook.lab.risus.matchup import Matchup
from rulebook.lab.risus.variants import Variant
from rulebook.lines import percent
from rulebook.risus.actions.attack import Attack
from rulebook.risus.actions.check import Check
from rulebook.risus.actions.contest import Contest
from rulebook.risus.game import Risus
from rulebook.risus.house_rules.animus.rerolls import REROLL
from rulebook.risus.rolls.judging import judge, verdicts
from rulebook.risus.rolls.plan import Effort, Terms
from rulebook.risus.scene import Scene
from rulebook.risus.sheet import Attribute, Cliche, RisusSheet
from rulebook.risus.state import RisusFight, RisusFighter
from rulebook.table import FOES, HEROES, Shelf, Status, Table
from rulebook.viewer import GM
from tests.rulebook.odds.every_roll import resolved, throws
from tests.rulebook.odds.risus_check import Played, assert_odds_are_true, winner

GAME = Risus()
EXPERT = ("expert",)


def cliche(dice, **more):
    return Cliche(key="c", name="Cliché", rating=dice, current=dice, **more)


def seated(rules, settings=None, **cliches):
    """`hero` attacks `foe`, and leads `helper` if there is one."""
    cliches = {key: cliche(each) if isinstance(each, int) else each for key, each in cliches.items()}
    sheets = {key: RisusSheet(key=key, name=key, shelf=Shelf.FIGHT, cliches=[each]) for key, each in cliches.items()}
    leader = "hero" if "helper" in sheets else ""
    fighters = {key: RisusFighter(key=key, side=HEROES, leader=leader) for key in sheets}
    fighters["foe"] = RisusFighter(key="foe", side=FOES)
    fight = RisusFight(key="fight", status=Status.RUNNING, turn="hero")
    return Table(GAME.catalogue.rules(["pumps", *rules.split()], settings), sheets, fighters, fight)


def attack(kind=Attack, **efforts):
    chosen = {key: Effort(cliche="c", **effort) for key, effort in efforts.items()}
    return kind(actor="hero", opponent="foe", efforts=chosen)


def check(effort, **terms):
    return Check(actor="hero", efforts={"hero": Effort(cliche="c", **effort)}, terms=Terms(**terms))


CHECKS = {
    "plain": (seated("", hero=3, foe=1), check({}, target=10)),
    "pumped without tools": (seated("", hero=3, foe=1), check({"pump": 2, "no_tools": True}, target=15)),
    "funky, with gear": (seated("funky", hero=cliche(2, sides=8, gear=1), foe=1), check({}, target=14)),
    "no dice left": (seated("", hero=1, foe=1), check({"modifier": -2}, target=1)),
    "easy matching": (seated("matching", hero=3, foe=1), check({}, target=5)),
    "expert's penalty": (seated("matching expert", hero=cliche(4, tags=EXPERT), foe=1), check({}, target=20)),
    "target matches": (seated("matching drama", hero=4, foe=1), check({}, matches=3, method="matches")),
    "expert's match": (
        seated("matching expert", {"difficulty": "matches"}, hero=cliche(5, tags=EXPERT), foe=1),
        check({}, matches=5),
    ),
}
EXCHANGES = {
    "plain": (seated("", hero=2, foe=2), attack()),
    "goliath": (seated("goliath", hero=1, foe=2), attack()),
    "funky": (seated("funky", hero=cliche(1, sides=12), foe=cliche(2, sides=4)), attack(Contest)),
    "the defender pumps": (seated("serious-pumps", hero=1, foe=1), attack(foe={"pump": 1})),
    "team": (seated("goliath", hero=1, helper=1, foe=1), attack()),
    "funky team": (
        seated("funky", hero=cliche(1, sides=4), helper=cliche(1, sides=8), foe=cliche(1, sides=12)),
        attack(),
    ),
    "matching": (seated("matching", hero=2, foe=2), attack()),
    "expert's tie": (seated("matching expert", hero=2, foe=cliche(2, tags=EXPERT)), attack(foe={"penalty": 1})),
    "drama": (seated("matching drama body-and-mind", hero=2, foe=2), attack()),
    "two drama dice": (seated("matching drama", hero=2, foe=1), attack(hero={"pump": 2}, foe={"modifier": -1})),
    "echo": (
        seated("matching", hero=2, helper=2, foe=1),
        attack(foe={"modifier": -1}),
    ),
    "pool": (seated("matching drama", {"teams": "pool"}, hero=1, helper=1, foe=1), attack()),
    "penalised pool": (seated("matching", {"teams": "penalised-pool"}, hero=1, helper=1, foe=2), attack()),
}


@pytest.mark.parametrize("case", CHECKS)
def test_checks(case):
    assert_odds_are_true(*CHECKS[case])


@pytest.mark.parametrize("case", EXCHANGES)
def test_opposed_rolls(case):
    assert_odds_are_true(*EXCHANGES[case])


def test_the_chance_beside_each_pump():
    table, action = seated("", hero=1, foe=1), attack(hero={}, foe={})
    controls = (control for group in action.panel(table, GM).groups for control in group.controls)
    choices = next(control.choices for control in controls if control.name == "efforts.hero.pump")
    assert len(choices) == 2
    for choice in choices:
        assert choice.note == percent(Played(table, attack(hero={"pump": int(choice.value)})).wins(0))


@pytest.mark.parametrize(
    ("rules", "a", "b", "pump"),
    [
        ("goliath inappropriate", 1, 2, 0),
        ("serious-pumps", 2, 1, 1),
        ("serious-pumps inappropriate", 1, 1, 1),
        ("matching drama inappropriate", 2, 1, 0),
    ],
)
def test_the_labs_damage_is_what_the_sheets_lose(rules, a, b, pump):
    # Damage falls on a deep Body cliché, so that all of it shows and no pump's cost is mixed in.
    table = seated(f"{rules} body-and-mind", hero=a, foe=b)
    for sheet in table.sheets.values():
        sheet.cliches.append(replace(cliche(20, tags=("body", "mind")), key="body"))
    action = attack(hero={"pump": pump, "inappropriate": "inappropriate" in rules}, foe={})
    lost = Counter()
    for result, chance in Played(table, action).results:
        lost[tuple(20 - result.table.sheets[key].cliches[1].current for key in ("foe", "hero"))] += chance
    matchup = Matchup(cliche(a), cliche(b), frozenset(map(Variant, rules.split())))
    assert matchup.exchange(a, b, pump) == approx(dict(lost))


@pytest.mark.parametrize(
    ("teams", "hero", "foe"),
    [
        ("pool", {"hero": 8}, [6, 6, 6, 6, 5, 5, 4, 4]),
        ("pool", {"hero": 8}, [3, 3, 3, 3, 2, 2, 2, 2, 1]),
        ("pool", {"hero": 5}, [4, 4, 4, 2, 2]),
        ("echo", {"hero": 4, "helper": 2}, [5, 5, 5, 5, 3, 3]),
    ],
)
def test_the_last_tie_breaks_which_need_big_pools(teams, hero, foe):
    table, action = seated("matching", {"teams": teams}, **hero, foe=len(foe)), attack()
    roll = action.staged(Scene(table))
    roll.sides[1].leader.faces = foe
    calculated, judged = verdicts(roll).chances(), Counter()
    for faces, chance in throws(*((dice, 6) for dice in hero.values())):
        for roller in roll.sides[0].rollers:
            roller.faces, faces = faces[: roller.pool.count], faces[roller.pool.count :]
        judged[judge(roll)[0]] += chance
    assert calculated == approx(dict(judged))


@pytest.mark.parametrize(
    ("rules", "action", "faces", "again"),
    [
        ("", check({}, target=12), [1, 2, 3, 2], ("0", "1", "3")),
        ("goliath", attack(), [1, 2, 5, 2, 6, 6, 3], ("0", "3")),
        ("matching drama", attack(), [1, 2, 3, 5, 4, 4, 6], ("0", "1")),
        ("matching drama", attack(), [3, 2, 1, 5, 4, 4, 6], ("1", "2")),
    ],
)
def test_an_animus_reroll_of_the_dice_selected(rules, action, faces, again):
    table = seated(f"animus {rules}", hero=cliche(4, tags=("paladin",), double_pump=True), foe=3)
    table.sheets["hero"].light, table.sheets["hero"].attributes = 3, [Attribute(key="i", name="Instinct")]
    shown, logged, wins = set(), set(), 0

    def reroll_once(question):
        if not question.id.startswith("activate hero 1 "):
            return question.draft
        reply = replace(question.draft, choice=REROLL, dice=again)
        shown.add(question.panel(reply, GM).odds.chance)
        return reply

    for fresh, chance in throws(*[(1, 6)] * len(again)):
        result = resolved(GAME, table, action, faces + fresh, reroll_once)
        wins += chance * (winner(result) == 0)
        logged.add((result.story.trials[0].chance, result.story.trials[0].success))
    assert shown == {float(wins)}
    assert logged == {(action.panel(table, GM).odds.chance, False)}
