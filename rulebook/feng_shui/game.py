"""Feng Shui, as shared code reaches it."""

from collections.abc import Callable, Iterable, Sequence

from rulebook._spotlight import Fanfare, Turn
from rulebook._written import WrittenCheck
from rulebook.action import Action
from rulebook.board import Board, Offer, Value
from rulebook.changes import Change
from rulebook.feng_shui import _reckoning, revising, shots, values, weapons, wounds
from rulebook.feng_shui._chases import cards as vehicle_cards
from rulebook.feng_shui._chases import offers as chase_offers
from rulebook.feng_shui._chases import points
from rulebook.feng_shui._chases import sheets as vehicles
from rulebook.feng_shui._gains import Gain, gains
from rulebook.feng_shui._listings import LISTINGS
from rulebook.feng_shui._referee import Referee, referee
from rulebook.feng_shui._sentences.for_the_editor import EditorsLanguage
from rulebook.feng_shui._sentences.referee import WordedReferee
from rulebook.feng_shui._tactics import FengShuiMeasures, FengShuiTactics
from rulebook.feng_shui._written_checks import checks_in
from rulebook.feng_shui.actions.attack import Attack
from rulebook.feng_shui.actions.check import CallForCheck, Check
from rulebook.feng_shui.actions.effects import AddEffect, Boost, EndEffect
from rulebook.feng_shui.actions.ending import EndFight
from rulebook.feng_shui.actions.gear import Reload, Switch
from rulebook.feng_shui.actions.hazard import Hazard
from rulebook.feng_shui.actions.healing import Heal, Recover, Refill, _rules_await_a_session, short_of_fortune
from rulebook.feng_shui.actions.initiative import Initiative
from rulebook.feng_shui.actions.other import Other, UseSchtick
from rulebook.feng_shui.actions.running import RunAway
from rulebook.feng_shui.actions.volley import Volley
from rulebook.feng_shui.examples import EXAMPLES
from rulebook.feng_shui.house_rules import CATALOGUE
from rulebook.feng_shui.pages import _spotlight, board, editor, facts, offers
from rulebook.feng_shui.pages._attacks_used import attacks_used
from rulebook.feng_shui.sheet import FengShuiSheet, Kind, State
from rulebook.feng_shui.state import (
    FengShuiFight,
    FengShuiFighter,
    FengShuiPlay,
    FengShuiTable,
    is_decided,
    is_running,
)
from rulebook.game import Appraisal, Game, Section
from rulebook.lines import Line
from rulebook.rules import Rules
from rulebook.sentences._actions import ACTIONS
from rulebook.story import Roll, Spent, Story
from rulebook.table import Shelf
from rulebook.viewer import Viewer


class FengShui(Game):
    id = "feng-shui"
    name = "Feng Shui 2"
    credit = "Feng Shui 2 is by Robin D. Laws, published by Atlas Games."
    foe_example = "Dock thugs x6 (mooks): Attack 8, Defense 13, Speed 5"
    _check_example = "a Driving check, Difficulty 12"
    catalogue = CATALOGUE
    language = EditorsLanguage(lambda: FengShui())
    _listings = LISTINGS
    _harm_unit = ("wound", "wounds")
    _tactics = FengShuiTactics
    _measures = FengShuiMeasures()
    examples = EXAMPLES
    sheet_type = FengShuiSheet
    has_vehicles = True
    fighter_type = FengShuiFighter
    fight_type = FengShuiFight
    own_actions = (
        *(Attack, Volley, Initiative, Check, CallForCheck, Hazard, Boost, AddEffect, EndEffect),
        *(Switch, Reload, Other, UseSchtick, RunAway, Heal, Recover, Refill, EndFight),
        *chase_offers.ACTIONS,
        *ACTIONS,
    )

    def blank_sheet(self, key: str, shelf: Shelf, rules: Rules) -> FengShuiSheet:
        return revising.starting_sheet(key, shelf, Kind.HERO if shelf is Shelf.PARTY else Kind.FEATURED, rules)

    def _blank_vehicle(self, key: str, shelf: Shelf) -> FengShuiSheet:
        return vehicles.blank(key, shelf)

    def sheet_form(self, sheet: FengShuiSheet, rules: Rules, new_key: Callable[[], str]) -> list[Section]:
        return editor.sheet_form(sheet, rules, new_key)

    def revise(self, old: FengShuiSheet | None, new: FengShuiSheet, rules: Rules) -> FengShuiSheet:
        return revising.revise(old, new, rules)

    def appraise(self, sheet: FengShuiSheet, rules: Rules) -> Appraisal:
        if sheet.is_hero and not (sheet.kind.is_heroic or sheet.is_vehicle):
            return Appraisal(warnings=(f"A {sheet.kind.label.lower()} makes no Up Checks, even in the party.",))
        return Appraisal()

    def fresh(self, sheet: FengShuiSheet) -> FengShuiSheet:
        return revising.fresh(sheet)

    def summary(self, sheet: FengShuiSheet, rules: Rules) -> str:
        return facts.summary(sheet)

    def facts(self, sheet: FengShuiSheet, rules: Rules) -> list[tuple[str, str]]:
        return facts.facts(sheet, rules)

    def _cues(self, sheet: FengShuiSheet) -> list[tuple[str, str]]:
        return facts._schticks(sheet)

    def _gains(self, old: FengShuiSheet, new: FengShuiSheet) -> list[Gain]:
        return [] if new.is_vehicle else list(gains(old, new))

    def _inferred(self, sheet: FengShuiSheet, rules: Rules) -> list[str]:
        return attacks_used(sheet, rules)

    def default_action(self, table: FengShuiTable, viewer: Viewer, last: Action | None) -> Action:
        if not is_running(table):
            again = (
                Check(who=last.who, skill=last.skill, value=last.value, difficulty=last.difficulty)
                if isinstance(last, Check)
                else None
            )
            return (again or offers.blank_check(table)).settled(table, viewer)
        if first := chase_offers.for_the_gm(table, viewer):
            return first
        if viewer.gm and is_decided(table):
            return EndFight().settled(table, viewer)
        if viewer.gm and not shots.next_actor(table):
            return Initiative().settled(table, viewer)
        who = Attack().actor(table, viewer)
        if not who:
            return offers.blank_check(table).settled(table, viewer)
        if instead := chase_offers.on_their_shot(table, who):
            return instead.settled(table, viewer)
        attack, gun = Attack(who=who), weapons.holding_up(table, table.sheets[who])
        if gun and not attack.not_yet(table, viewer):
            return Reload(who=who, weapon=gun.key)
        return attack.settled(table, viewer)

    def board(self, table: FengShuiTable, draft: Action | None, viewer: Viewer) -> Board:
        return board.board(table, draft, viewer)

    def _turns(self, table: FengShuiTable) -> list[Turn]:
        return _spotlight.turns(table)

    def _fanfares(self, sentence: Line, rolls: Sequence[Roll], details: Sequence[Line]) -> list[Fanfare]:
        return list(_spotlight.fanfares(sentence, rolls))

    def menu(self, table: FengShuiTable, key: str, viewer: Viewer) -> list[Offer]:
        return offers.menu(table, key, viewer)

    def _checks_in(self, text: str) -> Iterable[WrittenCheck]:
        return checks_in(text)

    def follow_ups(self, table: FengShuiTable, action: Action, story: Story, viewer: Viewer) -> list[Offer]:
        return offers.follow_ups(table, action, story, viewer)

    def values(self, table: FengShuiTable, key: str) -> list[Value]:
        return board.correctable(table, key)

    def refill(self, table: FengShuiTable) -> Offer | None:
        if _rules_await_a_session(table):
            return Offer("Refill for the session", Refill(), at_once=True)
        return Offer("Refill Fortune", Refill(), at_once=True) if short_of_fortune(table) else None

    def strength(self, table: FengShuiTable, key: str) -> float:
        sheet = table.sheets[key]
        if sheet.is_vehicle:
            return vehicle_cards.strength(table, key)
        if not sheet.is_up:
            return 0
        if sheet.is_mooks:
            return sheet.mooks / max(sheet.group_size, sheet.mooks)
        limit = values.thresholds(sheet, table.rules).down
        return max(limit - sheet.wounds, 1) / limit

    def _is_defeat(self, change: Change) -> bool:
        return (change.field, change.before) == ("state", State.UP) or (change.field, change.after) == ("mooks", 0)

    def _cost(self, changes: list[Change], spent: list[Spent]) -> list[str]:
        return _reckoning.cost(changes, spent)

    def _referee(self, play: FengShuiPlay) -> Referee:
        """For a table that has worded rules. They can make any roll, so the rolls can't import them."""
        return WordedReferee(play)

    def _after_action(self, play: FengShuiPlay) -> None:
        referee(play).finish()
        # What a crash sets off may put another vehicle out.
        while play.table._garage and points.settle(play):
            shots.move_on(play)
            referee(play).finish()

    def on_start(self, play: FengShuiPlay) -> None:
        """Initiative is an action of its own, so that it can be typed in or undone."""
        referee(play).start_fight()

    def on_join(self, play: FengShuiPlay, keys: list[str]) -> None:
        shots.arrive(play, keys)

    def on_leave(self, play: FengShuiPlay, key: str) -> None:
        shots.move_on(play)

    def on_adjust(self, play: FengShuiPlay, key: str) -> None:
        for each in {key} - play.table._garage if key else play.table.present():
            wounds.settle_state(play.table.sheets[each], play.table.rules)
        shots.move_on(play)
