"""Changing what is in hand, and getting a gun firing again."""

from typing import ClassVar, Self

from msgspec.structs import replace

from rulebook import limits
from rulebook.action import Action
from rulebook.controls import Choice, Control, Panel, Widget, hidden
from rulebook.feng_shui import shots, spoils, weapons
from rulebook.feng_shui._circumstances import Circumstances, RollKind, Uses
from rulebook.feng_shui._referee import referee
from rulebook.feng_shui._sentences import moments
from rulebook.feng_shui.actions._opening import new_attack
from rulebook.feng_shui.actions.deed import Deed, nobody
from rulebook.feng_shui.book import Move, Price
from rulebook.feng_shui.house_rules import variant
from rulebook.feng_shui.pages import forms
from rulebook.feng_shui.pages.picks import Pick, Spot
from rulebook.feng_shui.rolls.checks import spend_fortune
from rulebook.feng_shui.sheet import UNARMED, FengShuiSheet, Load, Place, Weapon
from rulebook.feng_shui.state import FengShuiPlay, FengShuiTable, able, is_running, verb
from rulebook.feng_shui.values import _ruled, either
from rulebook.lines import counted, say
from rulebook.play import Question, Reply
from rulebook.refusal import Refusal
from rulebook.viewer import Viewer

EQUIPMENT = "equipment"  # stands in for a weapon's key

_MOVES = {Place.IN_HAND: Move.CHANGE_GRIP, Place.STOWED: Move.DRAW, Place.DROPPED: Move.PICK_UP}
_VERBS = {Move.CHANGE_GRIP: "goes back to", Move.DRAW: "switches to", Move.PICK_UP: "picks up", Move.DROP: "drops"}
_PLURAL_VERBS = {Move.CHANGE_GRIP: "go back to", Move.DRAW: "switch to", Move.PICK_UP: "pick up", Move.DROP: "drop"}


class Cost(Reply, kw_only=True, frozen=True):
    shots: limits.Count | None = None


class Handling(Deed, kw_only=True, frozen=True):
    """Paid for in shots or, where the rules allow, with Fortune."""

    TOPIC: ClassVar[str] = "other"

    weapon: str = ""
    fortune: bool = False

    def charge(self, play: FengShuiPlay, price: Price) -> int:
        """Spends any Fortune, and gives the shots still to pay."""
        sheet = play.table.sheets[self.who]
        if not self.fortune:
            return self._charged(play, price.shots)
        if price.fortune is None:
            raise Refusal("Under this table's rules Fortune can't pay for that.", "fortune")
        spend_fortune(play, sheet, price.fortune)
        play.story.explain(say("{} {} makes it free", price.fortune, sheet.fortune_name.value), [sheet])
        return 0

    def price_controls(self, table: FengShuiTable, price: Price) -> tuple[Control | None, ...]:
        sheet = table.sheets[self.who]
        instead = forms.toggle("fortune", f"{price.fortune} {sheet.fortune_name} instead", self.fortune)
        in_shots = None if self.fortune else self.shot_control(table, price.shots)
        return in_shots, instead if affords(table, sheet, price) else None

    def must_wait(self, table: FengShuiTable, viewer: Viewer, price: Price) -> str:
        """What costs nothing, and the ways out of a stopped gun, needn't wait for the character's shot."""
        at_once = self.fortune or not price.shots or weapons.stopped_guns(table.sheets[self.who])
        return "" if at_once else self.not_yet(table, viewer)


class Switch(Handling, kw_only=True, frozen=True):
    """Takes up `weapon`, which may be one of the spoils, or with `drop` lets it fall."""

    KIND: ClassVar[str] = "switch"

    drop: bool = False
    others: Place = Place.STOWED  # what becomes of the weapons already in hand
    equipment: limits.ShortText = ""
    ask_cost: bool = False

    def spoil(self, table: FengShuiTable) -> spoils.Spoil | None:
        return spoils.within_reach(table, table.sheets[self.who]).get(self.weapon)

    def move(self, table: FengShuiTable) -> Move:
        if self.spoil(table):
            return Move.PICK_UP
        if self.weapon in (UNARMED, EQUIPMENT):
            return Move.CHANGE_GRIP if self.weapon == UNARMED else Move.DRAW
        sheet = table.sheets[self.who]
        weapon = weapons.owned(sheet, self.weapon)
        if spoils.is_lost(table, sheet, weapon):
            raise Refusal(say("Someone else has picked up {}.", weapons.whose(table, sheet, weapon)), "weapon")
        return Move.DROP if self.drop else _MOVES[weapon.place]

    def price(self, table: FengShuiTable) -> Price:
        return variant(table.rules).move_price(self.move(table))

    def resolve(self, play: FengShuiPlay) -> None:
        table = play.table
        sheet = able(table, self.who)
        move, weapon, spoil = self.move(table), sheet.weapon(self.weapon), self.spoil(table)
        if self.drop and (weapon is None or weapon.place is Place.DROPPED):
            raise Refusal("Only a weapon that is carried can be dropped.", "weapon")
        play.involve(sheet, *([spoil.owner] if spoil else []))
        cost = self._named_cost(play) if self.ask_cost else self.charge(play, self.price(table))
        if cost:
            self.begin(play)
        if self.weapon == UNARMED:
            play.story.tell("{} {} unarmed.", sheet, verb(sheet, "fights"))
        elif spoil:
            weapon = spoils.take(play, sheet, spoil)
            play.story.tell("{} picks up the {} from {}.", sheet, weapon.name, spoil.owner)
        else:
            thing = (
                f"the {weapons.named(table, sheet, weapon)}" if weapon else self.equipment.strip() or "other equipment"
            )
            play.story.tell("{} {} {}.", sheet, verb(sheet, _VERBS[move], _PLURAL_VERBS[move]), thing)
        self._handle(table, sheet, weapon, move)
        if not (self.drop or self.weapon == EQUIPMENT):
            referee(play).notice(moments.SWITCHES, self.who)
        self.finish(play, cost)

    def _handle(self, table: FengShuiTable, sheet: FengShuiSheet, weapon: Weapon | None, move: Move) -> None:
        if move in (Move.DRAW, Move.PICK_UP):
            for held in sheet.in_hand:
                held.place = self.others
        if weapon:
            weapon.place = Place.DROPPED if self.drop else Place.IN_HAND
        if self.who in table.fighters and not self.drop:
            table.fighters[self.who].weapon = weapon.key if weapon else self.weapon

    def _named_cost(self, play: FengShuiPlay) -> int:
        sheet, usual = play.table.sheets[self.who], self.price(play.table).shots
        move, spoil = self.move(play.table), self.spoil(play.table)
        weapon = spoil.weapon if spoil else sheet.weapon(self.weapon)

        def panel(reply: Cost, viewer: Viewer) -> Panel:
            headline = say("{} wants to {} {}.", sheet, move.value, weapon.name if weapon else "equipment")
            groups = forms.group(variant(play.table.rules).shot_control(reply.shots, usual))
            return Panel("Name the cost", (headline,), groups, submit="Allow it")

        return either(play.ask(Question("cost?", "", Cost(), panel)).shots, usual)

    def settled(self, table: FengShuiTable, viewer: Viewer) -> Action:
        who = self.actor(table, viewer)
        if not who:
            return Switch()
        sheet = table.sheets[who]
        legal = self.weapon in (choice.value for choice in _choices(table, sheet))
        draft = replace(self, who=who, weapon=self.weapon if legal else _likely_switch(table, sheet), ask_cost=False)
        weapon = sheet.weapon(draft.weapon)
        draft = replace(draft, drop=self.drop and weapon in sheet.in_hand)
        return replace(draft, fortune=self.fortune and affords(table, sheet, draft.price(table)))

    def picked(self, table: FengShuiTable, pick: str, viewer: Viewer) -> Action | None:
        spot, key, item = Pick.read(pick)
        if spot == Spot.WEAPON and key == self.who:
            return replace(self, weapon=item)
        return super().picked(table, pick, viewer)

    def panel(self, table: FengShuiTable, viewer: Viewer) -> Panel:
        if not self.who:
            return nobody("Switch")
        sheet, price = table.sheets[self.who], self.price(table)
        weapon, move = sheet.weapon(self.weapon), self.move(table)
        fates = (Choice(Place.STOWED, "Stow it"), Choice(Place.DROPPED, "Drop it"), Choice(Place.IN_HAND, "Keep hold"))
        hands_full = sheet.in_hand and move in (Move.DRAW, Move.PICK_UP)
        held = " and ".join(other.name for other in sheet.in_hand)
        in_shots, instead = self.price_controls(table, price)
        groups = (
            *forms.group(
                hidden("who", self.who),
                forms.select("weapon", "Weapon", self.weapon, _choices(table, sheet)),
                Control(Widget.TEXT, "equipment", "What", self.equipment) if self.weapon == EQUIPMENT else None,
                forms.select("others", held, self.others.value, fates) if hands_full else None,
                forms.toggle("drop", "Drop it", self.drop) if weapon in sheet.in_hand else None,
                instead,
            ),
            *(forms.group(in_shots) + forms.group(self.exact_control(table), more=True) if viewer.gm else ()),
        )
        takes = (
            ""
            if viewer.gm or variant(table.rules).gm_prices_moves
            else f": {counted(self._usual_cost(table, price.shots), 'shot')}"
        )
        panel = Panel(
            "Switch",
            (say("{} changes what is in hand{}", sheet, takes * (not self.fortune)),),
            groups,
            warnings=self.warnings(table, viewer) if self.cost(price.shots) and not self.fortune else (),
            submit="Switch" if move in (Move.DRAW, Move.CHANGE_GRIP) else move.capitalize(),
            blocked=self.must_wait(table, viewer, price),
        )
        return self._with_rules(panel, table, viewer) if price.shots and not self.fortune else panel

    def as_player(self, table: FengShuiTable, viewer: Viewer) -> Self:
        viewer.must_play(table, self.who)
        price = self.price(table)
        if reason := self.must_wait(table, viewer, price):
            raise Refusal(reason)
        asks = variant(table.rules).gm_prices_moves and shots.is_counting(table) and price.shots > 0
        return replace(self, shots=None, exact_shots=None, ask_cost=asks, uses=self._players_uses(table))


class Reload(Handling, kw_only=True, frozen=True):
    """Reloads an empty gun, or clears a jammed one."""

    KIND: ClassVar[str] = "reload"

    def _own_roll(self, table: FengShuiTable) -> Circumstances:
        gun = table.sheets[self.who].weapon(self.weapon)
        return _ruled(table, self.who, Circumstances(RollKind.RELOADING, weapon=gun, uses=self.uses or Uses()))

    def resolve(self, play: FengShuiPlay) -> None:
        table = play.table
        sheet = able(table, self.who)
        gun = weapons.owned(sheet, self.weapon)
        if gun.works:
            raise Refusal(say("{} is already loaded.", weapons.whose(table, sheet, gun)))
        if gun.place is Place.DROPPED:
            raise Refusal(say("{} is dropped. Pick it up first.", weapons.whose(table, sheet, gun)))
        play.involve(sheet)
        cost = self.charge(play, variant(table.rules).reload_price(gun))
        fighter = table.fighters.get(self.who)
        if cost or (fighter and fighter.reload_due == gun.key):
            self.begin(play)
        deed = verb(sheet, "clears" if gun.load is Load.JAMMED else "reloads")
        play.story.tell("{} {} the {}{}.", sheet, deed, weapons.named(table, sheet, gun), " in no time" * self.fortune)
        gun.load = Load.LOADED
        if fighter and gun.place is Place.IN_HAND:
            fighter.weapon = gun.key
        referee(play).notice(moments.RELOADS, self.who)
        self.finish(play, cost)

    def settled(self, table: FengShuiTable, viewer: Viewer) -> Action:
        who = self.actor(table, viewer)
        guns = [w for w in table.sheets[who].weapons if not w.works and w.place is not Place.DROPPED] if who else []
        gun = next((gun for gun in guns if gun.key == self.weapon), next(iter(guns), None))
        if gun is None:
            return Switch(who=who).settled(table, viewer)
        lucky = self.fortune and affords(table, table.sheets[who], variant(table.rules).reload_price(gun))
        return replace(self, who=who, weapon=gun.key, fortune=lucky)

    def picked(self, table: FengShuiTable, pick: str, viewer: Viewer) -> Action | None:
        """This form stands in for an attack, so the cards work as they do for one."""
        return new_attack(self.who).settled(table, viewer).picked(table, pick, viewer) if is_running(table) else None

    def panel(self, table: FengShuiTable, viewer: Viewer) -> Panel:
        sheet = table.sheets[self.who]
        gun = weapons.owned(sheet, self.weapon)
        price = variant(table.rules).reload_price(gun)
        in_shots, instead = self.price_controls(table, price)
        title = "Clear the jam" if gun.load is Load.JAMMED else "Reload"
        groups = (
            *forms.group(hidden("who", self.who), hidden("weapon", self.weapon), instead),
            *(forms.group(in_shots) + forms.group(self.exact_control(table), more=True) if viewer.gm else ()),
        )
        headline = [say("{} is {}.", weapons.whose(table, sheet, gun), gun.load.value)]
        if is_running(table) and weapons.holding_up(table, sheet):
            headline.append(say("To attack unarmed instead, pick a target."))
        in_all = self.cost(self._usual_cost(table, price.shots))
        cost = f"{price.fortune} {sheet.fortune_name}" if self.fortune else counted(in_all, "shot")
        panel = Panel(title, tuple(headline), groups, submit=f"{title}: {cost}" if shots.is_counting(table) else title)
        return self._with_rules(panel, table, viewer) if shots.is_counting(table) and not self.fortune else panel

    def as_player(self, table: FengShuiTable, viewer: Viewer) -> Self:
        viewer.must_play(table, self.who)
        price = variant(table.rules).reload_price(weapons.owned(table.sheets[self.who], self.weapon))
        if reason := self.must_wait(table, viewer, price):
            raise Refusal(reason)
        return type(self)(who=self.who, weapon=self.weapon, fortune=self.fortune, uses=self._players_uses(table))


def affords(table: FengShuiTable, sheet: FengShuiSheet, price: Price) -> bool:
    """Whether Fortune could pay, and would save anything."""
    return is_running(table) and price.fortune is not None and sheet.fortune >= price.fortune


def _kept(table: FengShuiTable, sheet: FengShuiSheet) -> list[Weapon]:
    return [weapon for weapon in sheet.weapons if not spoils.is_lost(table, sheet, weapon)]


def _choices(table: FengShuiTable, sheet: FengShuiSheet) -> list[Choice]:
    own = (Choice(w.key, w.name, w.place.value + f", {w.load}" * (not w.works)) for w in _kept(table, sheet))
    loose = spoils.within_reach(table, sheet).items()
    found = (Choice(name, weapon.name, f"from {owner.name}") for name, (owner, weapon) in loose)
    return [*own, Choice(UNARMED, "Unarmed"), Choice(EQUIPMENT, "Equipment"), *found]


def _likely_switch(table: FengShuiTable, sheet: FengShuiSheet) -> str:
    spare = [weapon for weapon in _kept(table, sheet) if weapon.works and weapon.place is not Place.IN_HAND]
    return min(spare, key=lambda weapon: weapon.place is Place.DROPPED).key if spare else UNARMED
