"""The one rule through which all of a campaign's sentences reach Risus."""

from collections.abc import Iterable, Iterator

from rulebook._worded import Revision
from rulebook.board import Badge, Notice, Offer, Value
from rulebook.distribution import Distribution
from rulebook.lines import Line
from rulebook.play import AnyPlay
from rulebook.risus._hooks.rolls import Taken
from rulebook.risus._sentences import choices, harming
from rulebook.risus._sentences.dice_words import AddToTotal, DiceChange, Score, ScorePlusDice, Targets
from rulebook.risus._sentences.rolling import RollRules
from rulebook.risus._sentences.scoring import WordedScoring
from rulebook.risus._sentences.situation import RisusSituation, wording_of
from rulebook.risus._sentences.throwing import Throwing
from rulebook.risus._sentences.winning_damage import damage_by_winning
from rulebook.risus._sentences.words import FallsOn, Shows
from rulebook.risus.rolls.roll import Roll, Roller, Side
from rulebook.risus.rule import Option, Rule
from rulebook.risus.scene import InForce, Scene, in_force
from rulebook.risus.sheet import Cliche, RisusSheet
from rulebook.rules import Switch
from rulebook.sentences import _cards
from rulebook.sentences._dues import dues_at
from rulebook.sentences._firing import Firing
from rulebook.sentences._holding import Wording
from rulebook.sentences._moments import TAKES_DAMAGE
from rulebook.sentences._timekeeping import Timekeeper, awaits_a_session
from rulebook.sentences._tree import Need, needs
from rulebook.viewer import Viewer


def with_sentences(on: tuple[str, ...], revision: Revision) -> InForce:
    """The switches' rules, and then the sentences, which may build on them all."""
    switched, wording = in_force(on), wording_of(on, revision)
    targets = [each.steps for each in wording.declarations if isinstance(each, Targets)]
    rule, scoring = Sentences(wording), WordedScoring(switched.scoring, targets[-1] if targets else ())
    return InForce((*switched.all_rules, rule), (*switched.rules, rule), scoring)


class Sentences(Rule):
    switch = Switch("sentences", "Rules in plain words", "", always_on=True)
    gm_fields = ("gm_ticks",)

    def __init__(self, wording: Wording) -> None:
        self.wording = wording
        self._has_vital_counters = wording.mentions(FallsOn)

    def _at(self, scene: Scene, key: str) -> RisusSituation:
        return RisusSituation(scene, self.wording, key)

    def _timekeeper(self, play: AnyPlay, scene: Scene) -> Timekeeper:
        if "timekeeper" not in play._kept:
            play._kept["timekeeper"] = Timekeeper(play, self._at(Scene(play.table), ""))
        timekeeper: Timekeeper = play._kept["timekeeper"]
        return timekeeper

    # Rolls

    def shape_all(self, roll: Roll) -> None:
        roll._worded = RollRules(self.wording, roll)
        for roller in roll._worded.at:
            if roller.effort.ticks or roller.effort.gm_ticks:
                choices.check_ticks(roll._worded, roller)
            if roller.effort.offers:
                choices.check(roll._worded, roller)

    def options(self, roll: Roll, roller: Roller) -> Iterable[Option]:
        return choices.options(roll._worded, roller)

    def remarks(self, roll: Roll, viewer: Viewer) -> Iterable[Line]:
        return choices.remarks(roll._worded, viewer)

    def needs_faces(self, roll: Roll, roller: Roller) -> bool:
        rules: RollRules = roll._worded
        read = [due for due in rules.all_dues if rules.reader(due) is roller]
        read += dues_at(TAKES_DAMAGE, rules.at[roller]) if roller.sheet.key and self.wording.mentions(Shows) else ()
        changed = (
            change for due in rules.dues for each, change in rules.changes(due, DiceChange, Score) if each is roller
        )
        return any(Need.FACES in needs(due.test) for due in read) or any(
            not isinstance(c, AddToTotal | ScorePlusDice) for c in changed
        )

    def get_ready(self, play: AnyPlay, roll: Roll) -> None:
        Throwing(play, roll._worded).get_ready()

    def draw_pools(self, play: AnyPlay, roll: Roll) -> None:
        Throwing(play, roll._worded).draw_pools()

    def read_dice(self, play: AnyPlay, roll: Roll) -> None:
        Throwing(play, roll._worded).read_dice()

    def rerolled(self, play: AnyPlay, roll: Roll, roller: Roller, positions: list[int]) -> None:
        if roller._hand:
            throwing = Throwing(play, roll._worded)
            throwing.forget_added(roller, positions)
            throwing.add_dice(roller)

    def reroll(self, play: AnyPlay, roll: Roll) -> None:
        throwing = Throwing(play, roll._worded)
        throwing.change_late(with_reactions=True)
        throwing.name_changes()

    def reward(self, play: AnyPlay, roll: Roll, winner: Side | None) -> None:
        Throwing(play, roll._worded).react_to_result()

    def afterwards(self, play: AnyPlay, roll: Roll, roller: Roller) -> None:
        roll._worded.has_paid = True

    def dealt(self, play: AnyPlay, roll: Roll, loser: Side, so_far: int) -> int:
        return Throwing(play, roll._worded).dealt(loser, so_far)

    def taken(self, play: AnyPlay, scene: Scene, sheet: RisusSheet, dice: int, roll: Roll | None) -> Taken:
        if roll:
            return Throwing(play, roll._worded).taken(roll.roller(sheet.key), dice)
        return harming.outside_a_roll(Firing.of(play), self._at(scene, sheet.key), dice)

    def damage_odds(self, roll: Roll, side: Side) -> Distribution[int] | None:
        return damage_by_winning(roll._worded, side)

    # Fights and sessions

    def follow(self, play: AnyPlay, scene: Scene) -> None:
        self._timekeeper(play, scene).follow()

    def has_more(self, play: AnyPlay, scene: Scene) -> bool:
        timekeeper, fight = self._timekeeper(play, scene), scene.fight
        if fight and scene.is_running:
            acted = [key for key in scene.present if scene.table.fighters[key].acted_in == fight.round]
            timekeeper.start_turns([*acted, *(scene.team(fight.turn) if fight.turn and fight.keeps_order else ())])
        return timekeeper.notice_changes()

    def on_start(self, play: AnyPlay, scene: Scene) -> None:
        self._timekeeper(play, scene).start_fight()

    def on_round(self, play: AnyPlay, scene: Scene) -> None:
        self._timekeeper(play, scene).start_round()

    def on_end(self, play: AnyPlay, scene: Scene) -> None:
        self._timekeeper(play, scene).end_fight()

    def awaits_a_session(self, scene: Scene) -> bool:
        return any(awaits_a_session(self._at(scene, key)) for key in scene.present)

    def on_session(self, play: AnyPlay, scene: Scene) -> None:
        self._timekeeper(play, scene).start_session()

    # Sheets

    def reserves(self, scene: Scene, sheet: RisusSheet) -> Iterable[Cliche]:
        return () if sheet.standing else (Cliche(key=harming.STANDING, name="On their feet", current=0),)

    def ailments(self, scene: Scene, sheet: RisusSheet) -> Iterable[Cliche]:
        if not (self._has_vital_counters and sheet.key in scene.table.sheets):
            return ()
        return harming.vital_counters(self._at(scene, sheet.key))

    # Pages

    def marks(self, scene: Scene, sheet: RisusSheet, viewer: Viewer) -> Iterable[Badge]:
        vital = frozenset(counter.name.casefold() for counter in self.ailments(scene, sheet))
        return _cards.tags(self._at(scene, sheet.key), viewer, vital)

    def board_badges(self, scene: Scene, viewer: Viewer) -> Iterable[Badge]:
        return _cards.party_badges(self._at(scene, ""), viewer)

    def offers(self, scene: Scene, sheet: RisusSheet, viewer: Viewer) -> Iterable[Offer]:
        return _cards.buttons(self._at(scene, sheet.key))

    def menu(self, scene: Scene, sheet: RisusSheet, viewer: Viewer) -> Iterable[Offer]:
        return _cards.menu(self._at(scene, sheet.key), viewer)

    def notices(self, scene: Scene, viewer: Viewer) -> Iterator[Notice]:
        return _cards.reminders(scene.table, viewer)

    def values(self, scene: Scene, sheet: RisusSheet) -> Iterable[Value]:
        return _cards.counter_values(self._at(scene, sheet.key))

    def party_values(self, scene: Scene) -> Iterable[Value]:
        return _cards.party_values(self._at(scene, ""))
