"""The actions that every game's fights share: start, pause, end, joining, leaving, sides and order."""

from typing import ClassVar

from rulebook import limits
from rulebook.action import Action
from rulebook.controls import Choice, Control, Group, Panel, Widget
from rulebook.lines import listed, say
from rulebook.play import AnyPlay
from rulebook.refusal import Refusal
from rulebook.table import AnyTable, Fight, Fighter, Presence, Shelf, Status
from rulebook.viewer import Viewer


class FightAction(Action, kw_only=True, frozen=True):
    TOPIC: ClassVar[str] = "fight"
    WHILE_ASKED: ClassVar[bool] = True


class Start(FightAction, kw_only=True, frozen=True):
    """Starts a prepared fight, or resumes a paused one."""

    KIND: ClassVar[str] = "start"

    def resolve(self, play: AnyPlay) -> None:
        fight = _open_fight(play.table)
        if fight.status is Status.RUNNING:
            raise Refusal("This fight is already running.")
        is_new = fight.status is Status.PREPARED
        fight.status = Status.RUNNING
        play.story.tell("{} begins." if is_new else "{} resumes.", fight.name)
        if is_new:
            play.game.on_start(play)
        else:
            # Anyone may have been hurt or healed elsewhere in the meantime.
            play.game.on_adjust(play, "")


class Pause(FightAction, kw_only=True, frozen=True):
    KIND: ClassVar[str] = "pause"

    def resolve(self, play: AnyPlay) -> None:
        fight = play.table.running_fight()
        fight.status = Status.PAUSED
        play.story.tell("{} is paused.", fight.name)


class End(FightAction, kw_only=True, frozen=True):
    """Each game adds its own aftermath, through `aftermath` and `aftermath_groups`."""

    KIND: ClassVar[str] = "end"

    fates: dict[str, limits.ShortText] = {}
    keep: tuple[str, ...] = ()  # foes who go to the bestiary as they are

    def aftermath(self, play: AnyPlay) -> None:
        """Runs before the fight is marked as ended."""

    def aftermath_groups(self, table: AnyTable, viewer: Viewer) -> tuple[Group, ...]:
        return ()

    def is_out(self, table: AnyTable, key: str) -> bool:
        return False

    def resolve(self, play: AnyPlay) -> None:
        table, story = play.table, play.story
        fight = _open_fight(table)
        if fight.status is Status.PREPARED:
            raise Refusal("This fight hasn't started yet.")
        sides = {table.fighters[key].side for key in table.present()}
        standing = {table.fighters[key].side for key in table.present() if not self.is_out(table, key)}
        story.tell("{} ends.", fight.name)
        if len(standing) == 1 and len(sides) > 1:
            story.tell("Left standing: {}.", standing.pop())
        for key in self._losers(table):
            fighter = table.fighters[key]
            fighter.fate = self.fates.get(key, fighter.fate).strip()
            if fighter.fate:
                story.explain(say("{}: {}", table.sheets[key], fighter.fate), about=[])
        for key in self.keep:
            if key not in self._foes(table):
                raise Refusal("Only a foe from this fight can be kept.", "keep")
            table.sheets[key].shelf = Shelf.BESTIARY
            story.explain(say("{} is kept in the bestiary.", table.sheets[key]), about=[table.sheets[key]])
        self.aftermath(play)
        fight.status = Status.ENDED

    def panel(self, table: AnyTable, viewer: Viewer) -> Panel:
        fates = tuple(
            Control(
                Widget.TEXT,
                f"fates.{key}",
                table.sheets[key].name,
                self.fates.get(key, table.fighters[key].fate),
                placeholder="captured, fled, won over…",
            )
            for key in self._losers(table)
        )
        foes = tuple(Choice(key, table.sheets[key].name) for key in self._foes(table))
        keep = Control(Widget.CHIPS, "keep", "Keep in the bestiary, damage and all", self.keep, foes)
        groups = (
            *([Group(fates, "What becomes of them")] if fates else []),
            *self.aftermath_groups(table, viewer),
            *([Group((keep,))] if foes else []),
        )
        return Panel("End the fight", groups=groups, submit="End the fight")

    def _losers(self, table: AnyTable) -> list[str]:
        gone = [key for key, fighter in table.fighters.items() if fighter.presence is Presence.LEFT]
        return [key for key in table.present() if self.is_out(table, key)] + gone

    def _foes(self, table: AnyTable) -> list[str]:
        return [
            key
            for key, fighter in table.fighters.items()
            if fighter.presence in (Presence.IN, Presence.LEFT) and table.sheets[key].shelf is Shelf.FIGHT
        ]


class Join(FightAction, kw_only=True, frozen=True):
    KIND: ClassVar[str] = "join"

    who: tuple[str, ...] = ()
    waiting: bool = False  # as reinforcements, still out of sight

    def resolve(self, play: AnyPlay) -> None:
        table = play.table
        fight = _open_fight(table)
        fighters = [_fighter(table, key) for key in dict.fromkeys(self.who)]
        if not fighters:
            raise Refusal("Pick someone to join.")
        for fighter in fighters:
            if fighter.presence is Presence.IN:
                raise Refusal(say("{} is already in the fight.", table.sheets[fighter.key]))
            fighter.position = 1 + max(other.position for other in table.fighters.values())
            fighter.presence = Presence.WAITING if self.waiting else Presence.IN
            fighter.fate = ""
        if sum(f.presence in (Presence.IN, Presence.WAITING) for f in table.fighters.values()) > limits.COMBATANTS:
            raise Refusal(f"A fight holds at most {limits.COMBATANTS} combatants.")
        names = listed(*(table.sheets[fighter.key] for fighter in fighters))
        play.story.tell("In reserve: {}." if self.waiting else "Joining the fight: {}.", names)
        # A sentence that names a hidden foe among others would tell the players that there is one.
        play.secret = self.waiting or fight.status is Status.PREPARED or any(f.hidden for f in fighters)
        if not self.waiting and fight.status is not Status.PREPARED:
            play.game.on_join(play, [fighter.key for fighter in fighters])


class Leave(FightAction, kw_only=True, frozen=True):
    KIND: ClassVar[str] = "leave"

    who: str = ""
    waiting: bool = False  # to the reinforcements

    def resolve(self, play: AnyPlay) -> None:
        fight, fighter = _open_fight(play.table), _fighter(play.table, self.who)
        sheet = play.table.sheets[self.who]
        if fighter.presence not in (Presence.IN, Presence.WAITING):
            raise Refusal(say("{} isn't in the fight.", sheet))
        was_fighting = fighter.presence is Presence.IN and fight.status is not Status.PREPARED
        gone = Presence.LEFT if was_fighting else Presence.ABSENT
        fighter.presence = Presence.WAITING if self.waiting else gone
        play.story.tell("In reserve: {}." if self.waiting else "Leaving the fight: {}.", sheet)
        play.secret = not was_fighting or self.waiting
        if was_fighting:
            play.game.on_leave(play, self.who)


class Arrange(FightAction, kw_only=True, frozen=True):
    KIND: ClassVar[str] = "arrange"

    order: tuple[str, ...] = ()
    sides: dict[str, limits.ShortText] = {}
    keeps_order: bool | None = None

    def resolve(self, play: AnyPlay) -> None:
        table = play.table
        fight, present = _open_fight(table), table.present()
        order = [key for key in dict.fromkeys([*self.order, *present]) if key in present]
        if order != present:
            for position, key in enumerate(order):
                table.fighters[key].position = position
            play.story.tell("The order changes.")
        for key in present:
            side = self.sides.get(key, "").strip()
            if side and side != table.fighters[key].side:
                table.fighters[key].side = side
                play.story.tell("{} goes over to {}.", table.sheets[key], side)
        if self.keeps_order not in (None, fight.keeps_order):
            fight.keeps_order = not fight.keeps_order
            play.story.tell("Turn order is kept." if fight.keeps_order else "Anyone may act at any time.")
        if not play.story.sentence:
            raise Refusal("Nothing has changed.")
        play.secret = True
        if fight.status is not Status.PREPARED:
            play.game.on_adjust(play, "")


class Conceal(FightAction, kw_only=True, frozen=True):
    """What players are shown of a foe, and whether the GM picks its defence."""

    KIND: ClassVar[str] = "conceal"
    WHILE_ASKED: ClassVar[bool] = False  # revealing an ambusher must not cancel its ambush

    who: str = ""
    hidden: bool = False
    alias: limits.ShortText = ""
    ask_first: bool = False
    only_hidden: bool = False  # leaves the rest as it is by now, which a button can't know

    def resolve(self, play: AnyPlay) -> None:
        fighter, sheet = _fighter(play.table, self.who), play.table.sheets[self.who]
        if sheet.is_hero:
            raise Refusal("Only a foe can be hidden from the players.")
        kept = fighter if self.only_hidden else self
        alias, ask_first = kept.alias.strip(), kept.ask_first
        if self.hidden != fighter.hidden:
            play.story.tell("{} is hidden from the players." if self.hidden else "{} is revealed.", sheet)
        if alias != fighter.alias:
            play.story.tell("Players know {} as {}.", sheet, f"“{alias}”" if alias else "itself")
        if ask_first != fighter.ask_first:
            play.story.tell("{} defends {}.", sheet, "as the GM chooses" if ask_first else "as usual")
        if not play.story.sentence:
            raise Refusal("Nothing has changed.")
        fighter.hidden, fighter.alias, fighter.ask_first = self.hidden, alias, ask_first
        play.secret = True


def _open_fight(table: AnyTable) -> Fight:
    fight: Fight | None = table.fight
    if fight is None:
        raise Refusal("That can only be done in a fight.")
    if fight.status is Status.ENDED:
        raise Refusal("This fight is over.")
    return fight


def _fighter(table: AnyTable, key: str) -> Fighter:
    fighter: Fighter | None = table.fighters.get(key)
    if fighter is None:
        raise Refusal("That character isn't part of this fight.")
    return fighter
