"""Risus, as shared code reaches it."""

from collections.abc import Iterable, Sequence

from msgspec import structs

from rulebook._spotlight import Fanfare, Turn
from rulebook._text import is_named_for
from rulebook._written import WrittenCheck
from rulebook.action import Action
from rulebook.board import Board, Offer, Value
from rulebook.changes import Change
from rulebook.game import Appraisal, Game, Section
from rulebook.lines import Line, listed
from rulebook.play import AnyPlay
from rulebook.risus import _reckoning, budget, revising
from rulebook.risus._sentences.for_the_editor import EditorsLanguage
from rulebook.risus._tactics import RisusMeasures, RisusTactics
from rulebook.risus._written_checks import checks_in
from rulebook.risus.actions._team_proposals import AcceptTeam, DropProposal, ProposeTeam
from rulebook.risus.actions.advancement import Advance
from rulebook.risus.actions.attack import Attack
from rulebook.risus.actions.check import CallForCheck, Check
from rulebook.risus.actions.contest import Contest
from rulebook.risus.actions.fighting import End, Fate, FreeDice, Skip
from rulebook.risus.actions.recovery import Heal, Refill, short_of_luck
from rulebook.risus.actions.teams import Disband, DropOut, FormTeam
from rulebook.risus.examples import EXAMPLES
from rulebook.risus.house_rules import CATALOGUE, RULES
from rulebook.risus.pages import _spotlight, board, editor
from rulebook.risus.rolls.plan import Effort
from rulebook.risus.scene import NewKey, Scene, StillScene
from rulebook.risus.sheet import RisusSheet
from rulebook.risus.state import RisusFight, RisusFighter
from rulebook.risus.upkeep import upkeep
from rulebook.rules import Rules
from rulebook.sentences._actions import ACTIONS
from rulebook.story import Roll, Spent, Story
from rulebook.table import AnyTable, Shelf
from rulebook.viewer import Viewer


class Risus(Game):
    id = "risus"
    name = "Risus"
    credit = "Risus: The Anything RPG is by S. John Ross."
    foe_example = "Cave Bear: Claws and Temper (5), Light Sleeper (2)"
    _check_example = "Check: Keep your footing (10)"
    catalogue = CATALOGUE
    language = EditorsLanguage(lambda: Risus())
    _harm_unit = ("die", "dice")
    _tactics = RisusTactics
    _measures = RisusMeasures()
    examples = EXAMPLES
    sheet_type = RisusSheet
    sidekick_field = "sidekick_of"
    fighter_type = RisusFighter
    fight_type = RisusFight
    own_actions = (
        *(Attack, Check, Contest, CallForCheck, Skip, FreeDice, Fate, End),
        *(FormTeam, Disband, DropOut, Heal, Refill, Advance),
        *(ProposeTeam, AcceptTeam, DropProposal),
        *(action for rule in RULES for action in rule.actions),
        *ACTIONS,
    )

    def blank_sheet(self, key: str, shelf: Shelf, rules: Rules) -> RisusSheet:
        return RisusSheet(key=key, shelf=shelf)

    def sheet_form(self, sheet: RisusSheet, rules: Rules, new_key: NewKey) -> list[Section]:
        return editor.sections(Scene.empty(rules), sheet, new_key)

    def revise(self, old: RisusSheet | None, new: RisusSheet, rules: Rules) -> RisusSheet:
        return revising.revise(Scene.empty(rules), old, new)

    def appraise(self, sheet: RisusSheet, rules: Rules) -> Appraisal:
        return budget.appraise(Scene.empty(rules), sheet)

    def fresh(self, sheet: RisusSheet) -> RisusSheet:
        copy = sheet.copy()
        copy._forget_play()
        for rule in RULES:
            rule.refresh(copy)
        return copy

    def summary(self, sheet: RisusSheet, rules: Rules) -> str:
        scene = Scene.empty(rules)
        written = ", ".join(scene.written(sheet, cliche, cliche.rating) for cliche in sheet.cliches)
        if len(sheet.cliches) == 1 and is_named_for(sheet.name, only := sheet.cliches[0].name):
            return "Dice" + written.removeprefix(only)  # it always stands under the name
        return written

    def facts(self, sheet: RisusSheet, rules: Rules) -> list[tuple[str, str]]:
        scene = Scene.empty(rules)
        return [fact for rule in scene.rules for fact in rule.facts(scene, sheet)]

    def _cues(self, sheet: RisusSheet) -> list[tuple[str, str]]:
        return [("Hook", sheet.hook)]

    def default_action(self, table: AnyTable, viewer: Viewer, last: Action | None) -> Action:
        if table.fight:
            actor = last.actor if isinstance(last, Attack) and not table.fight.keeps_order else ""
            return Attack(actor=actor).settled(table, viewer)
        if not isinstance(last, Check | Contest):
            return Check().settled(table, viewer)
        # The same roll again, with nothing spent on it.
        efforts = {key: Effort(cliche=effort.cliche, dice=effort.dice) for key, effort in last.efforts.items()}
        blank = {"called": False} if isinstance(last, Check) else {"ask": False}
        return structs.replace(last, efforts=efforts, **blank).settled(table, viewer)

    def board(self, table: AnyTable, draft: Action | None, viewer: Viewer) -> Board:
        return board.board(StillScene._of(table), draft, viewer)

    def _turns(self, table: AnyTable) -> list[Turn]:
        return _spotlight.turns(StillScene(table))

    def _fanfares(self, sentence: Line, rolls: Sequence[Roll], details: Sequence[Line]) -> list[Fanfare]:
        return list(_spotlight.fanfares(rolls, details))

    def menu(self, table: AnyTable, key: str, viewer: Viewer) -> list[Offer]:
        return list(board.menu(Scene(table), table.sheets[key], viewer))

    def values(self, table: AnyTable, key: str) -> list[Value]:
        scene = Scene(table)
        if key == table.party.key:
            return [value for rule in scene.rules for value in rule.party_values(scene)]
        return list(board.values(scene, table.sheets[key]) if key in table.sheets else board.fight_values(scene, key))

    def _checks_in(self, text: str) -> Iterable[WrittenCheck]:
        return checks_in(text)

    def follow_ups(self, table: AnyTable, action: Action, story: Story, viewer: Viewer) -> list[Offer]:
        scene = Scene(table)
        return [offer for rule in scene.rules for offer in rule.follow_ups(scene, action, viewer)]

    def refill(self, table: AnyTable) -> Offer | None:
        scene = Scene(table)
        if any(rule.awaits_a_session(scene) for rule in scene.rules):
            return Offer("Refill for the session", Refill(), at_once=True)
        return Offer("Refill Lucky Shots", Refill(), at_once=True) if short_of_luck(scene) else None

    def strength(self, table: AnyTable, key: str) -> float:
        return Scene(table).strength(key)

    def _cost(self, changes: list[Change], spent: list[Spent]) -> list[str]:
        return _reckoning.cost(changes, spent)

    def on_start(self, play: AnyPlay) -> None:
        with upkeep(play) as scene:
            down = [sheet for key in scene.present if (sheet := scene.table.sheets[key]).is_hero and scene.is_out(key)]
            if down:
                play.story.tell("Out until healed: {}.", listed(*down))
            for rule in scene.rules:
                rule.on_start(play, scene)

    def on_join(self, play: AnyPlay, keys: list[str]) -> None:
        self.on_adjust(play, "")

    def on_leave(self, play: AnyPlay, key: str) -> None:
        self.on_adjust(play, key)

    def on_adjust(self, play: AnyPlay, key: str) -> None:
        with upkeep(play):
            pass  # the change is made already, and only its consequences are left
