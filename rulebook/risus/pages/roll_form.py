"""The form of a roll: the rules' options as controls, each legal choice with the chance that it gives."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from operator import attrgetter
from typing import Any

from msgspec import json, structs

from rulebook import limits
from rulebook._text import is_named_for
from rulebook.controls import Choice, Control, Group, Odds, Widget, hidden
from rulebook.distribution import TooManyDice
from rulebook.lines import Line, counted, listed, percent, say
from rulebook.refusal import Refusal
from rulebook.risus.rolls.judging import chance, damage_dealt, has_stakes, verdicts
from rulebook.risus.rolls.plan import NO_CLICHE, Effort, Kind, Plan, Terms
from rulebook.risus.rolls.roll import Roll, Roller, Side
from rulebook.risus.rolls.staging import settle, stage, switched
from rulebook.risus.rule import Option
from rulebook.risus.scene import Scene
from rulebook.viewer import Viewer

MOST_BUTTONS = 6  # as many as fit across a phone
MOST_CHANCES = 13  # a longer list of choices shows no chance beyond these

Replan = Callable[[Any], Plan]  # the plan with another Effort or Terms in one place


class RollForm:
    """Every chance on it is that of one side: the first, or the second when a defender is asked."""

    def __init__(self, roll: Roll, viewer: Viewer, side: int = 0) -> None:
        self.roll, self.scene, self.viewer, self.side = roll, roll.scene, viewer, side
        self.has_odds = viewer.sees_odds(*roll.keys)

    def headline(self) -> tuple[Line, ...]:
        ours = self.roll.sides[self.side]
        others = (self._describe(side) for side in self.roll.sides if side is not ours)
        return (self._describe(ours), *(say("and {}" if at else "against {}", line) for at, line in enumerate(others)))

    def odds(self) -> Odds | None:
        roll, side = self.roll, self.roll.sides[self.side]
        if not (self.has_odds and has_stakes(roll)):
            return None
        caption = f"to {'succeed' if roll.kind is Kind.CHECK else 'win'} with {counted(side.dice, 'die', 'dice')}"
        win = chance(roll, side)
        if win is None and roll._worded and roll._worded.dues:
            return Odds(win, caption, detail="No exact odds under these rules. The roll still follows them.")
        if win is None or roll.kind is Kind.CHECK or roll.is_crowded:
            return Odds(win, caption)
        leads = verdicts(roll).map(attrgetter("lead"))
        tie, lose = leads.chance_of(0), leads.chance_of(1 if self.side else -1)
        details = [f"{self.scene.scoring.tie_name} {percent(tie)}"] * bool(tie) + [f"lose {percent(lose)}"]
        with suppress(TooManyDice):
            if roll.kind is Kind.COMBAT and (heavy := damage_dealt(roll, side).chance(lambda dice: dice > 1)):
                details.append(f"deals 2 or more dice {percent(heavy)}")
        return Odds(win, caption, tie, " · ".join(details).capitalize())

    def remarks(self) -> tuple[Line, ...]:
        return tuple(line for rule in self.scene.rules for line in rule.remarks(self.roll, self.viewer))

    def warnings(self) -> tuple[str, ...]:
        hopeless = self.roll.kind is Kind.CHECK and chance(self.roll, self.roll.sides[0]) == 0
        return ("These dice can’t succeed.",) if hopeless else ()

    def blocked(self) -> str:
        if any(roller.pool.count > limits.POOL_DICE for roller in self.roll.rollers):
            return f"A pool holds at most {limits.POOL_DICE} dice."
        return ""

    def note(self, plan: Plan) -> str | None:
        """The chance under another plan, "" where none is shown, or None if that plan is illegal."""
        return _note(self.scene, plan, self.viewer, self.side, self.roll if plan == self.roll.plan else None)

    def term_groups(self) -> list[Group]:
        roll = self.roll
        options = list(self.scene.scoring.target_options(roll)) if roll.kind is Kind.CHECK else []
        options += [option for rule in self.scene.rules for option in rule.term_options(roll)]
        return self._groups(options, "terms", roll.terms, lambda terms: structs.replace(roll.plan, terms=terms))

    def effort_groups(self, roller: Roller, title: str = "", compact: bool = False, more: bool = False) -> list[Group]:
        options = [option for rule in self.scene.rules for option in rule.options(self.roll, roller)]
        if compact:
            options = [_compact(option) for option in options]
        if more:
            options = [structs.replace(option, more=not option.always_in_view) for option in options]
        path = f"efforts.{roller.key}"
        return self._groups(options, path, roller.effort, lambda e: self.roll.plan.with_effort(roller.key, e), title)

    def cliche_control(self, roller: Roller, widget: Widget, label: str = "Cliché") -> Control:
        scene, kind, sheet = self.scene, self.roll.kind, roller.sheet
        choices = []
        for cliche in scene.rollable(sheet, kind):
            plan = settle(scene, self.roll.plan.with_effort(roller.key, switched(self.roll, roller, cliche.key)))
            written = scene.written(sheet, cliche, scene.dice(sheet, cliche, kind))
            choices.append(Choice(cliche.key, written, self.note(plan) or ""))
        if kind is not Kind.COMBAT and (self.viewer.gm or not choices):
            choices.append(Choice(NO_CLICHE, "No fitting cliché"))
        return Control(widget, f"efforts.{roller.key}.cliche", label, roller.cliche.key, tuple(choices))

    def _groups(
        self, options: list[Option], path: str, chosen: Effort | Terms, plan: Replan, title: str = ""
    ) -> list[Group]:
        barred = () if self.viewer.gm else [field for rule in self.scene.rules for field in rule.gm_fields]
        shown = [
            (option, control)
            for option in options
            if option.field not in barred and (control := self._control(option, path, chosen, plan))
        ]
        # Each row of buttons is a line of its own, and the small controls share the next.
        rows = [[pair] for pair in shown if pair[1].widget is Widget.BUTTONS and not pair[0].more]
        rows.append([pair for pair in shown if pair[1].widget is not Widget.BUTTONS and not pair[0].more])
        rows.append([pair for pair in shown if pair[0].more])
        return [
            Group(
                tuple(control for _, control in row),
                title,
                " ".join(option.warning for option, _ in row if option.warning),
                row[0][0].more,
            )
            for row in rows
            if row
        ]

    def _control(self, option: Option, path: str, chosen: Effort | Terms, plan: Replan) -> Control | None:
        """None if the option leaves nothing to choose."""
        name, value = f"{path}.{option.field}", getattr(chosen, option.field)

        def note(other: object) -> str | None:
            return self.note(plan(structs.replace(chosen, **{option.field: other})))

        if option.widget is Widget.NUMBER:
            is_blank = value == getattr(type(chosen)(), option.field) == 0
            return Control(Widget.NUMBER, name, option.label, None if is_blank else value, placeholder="0" * is_blank)
        if option.widget is Widget.TOGGLE:
            with_it = note(True)
            small_print = with_it if with_it and with_it != note(False) else ""
            toggle = Control(Widget.TOGGLE, name, option.label, value, note=small_print, help=option.help)
            return None if with_it is None else toggle
        if option.widget is Widget.CHIPS:
            chips = _legal(option, [note(tuple(dict.fromkeys((*value, choice)))) for choice, _ in option.choices])
            return Control(Widget.CHIPS, name, option.label, value, chips) if chips else None
        if option.first_in_one_click and not value:
            option = structs.replace(option, choices=option.choices[:2])  # none, and the one that is drawn
        notes = [note(choice) if at < MOST_CHANCES else "" for at, (choice, _) in enumerate(option.choices)]
        return _one_of(option, name, value, notes)

    def _describe(self, side: Side) -> Line:
        leader = side.leader
        if not leader.sheet.key:
            return say(counted(leader.pool.count, "die", "dice"))
        line = say("{}", leader.name)
        if self.viewer.sees_numbers(leader.key) and leader.cliche.name:
            dice = self.scene.dice(leader.sheet, leader.cliche, self.roll.kind)
            written = self.scene.written(leader.sheet, leader.cliche, dice)
            is_a_repeat = is_named_for(leader.sheet.name, leader.cliche.name)
            line += (written.removeprefix(leader.cliche.name),) if is_a_repeat else say(", {}", written)
        return line + (say(", with {}", listed(*(helper.name for helper in side.helpers))) if side.helpers else ())


def _note(scene: Scene, plan: Plan, viewer: Viewer, side: int = 0, staged: Roll | None = None) -> str | None:
    """As `RollForm.note`. A form's controls come back to its own plan, and a target has both a button and a card."""
    known: dict[object, str] = scene.table._once("notes", dict)
    asked = json.encode(plan), side, viewer.odds, viewer.veiled
    if asked not in known:
        try:
            roll = staged or stage(scene, plan)
        except Refusal:
            return None
        win = chance(roll, roll.sides[side]) if viewer.sees_odds(*roll.keys) else None
        if win is None:
            return ""  # which isn't kept, since it may be only the form's allowance that ran out
        known[asked] = percent(win)
    return known[asked]


def carried(path: str, chosen: Effort | Terms, groups: list[Group]) -> Iterator[Control]:
    """Hidden controls for whatever is chosen and has no control in these groups."""
    drawn, blank = {control.name for group in groups for control in group.controls}, type(chosen)()
    for field in chosen.__struct_fields__:
        if getattr(chosen, field) != getattr(blank, field) and f"{path}.{field}" not in drawn:
            yield hidden(f"{path}.{field}", getattr(chosen, field))


def _compact(option: Option) -> Option:
    """For someone whose options must fit on one line."""
    if option.widget is Widget.BUTTONS:
        return structs.replace(option, widget=Widget.SELECT)
    is_rare = option.field == "modifier" or option.widget is Widget.TOGGLE
    return structs.replace(option, more=option.more or is_rare)


def _legal(option: Option, notes: list[str | None]) -> tuple[Choice, ...]:
    pairs = zip(option.choices, notes, strict=True)
    return tuple(Choice(str(choice), label, note) for (choice, label), note in pairs if note is not None)


def _one_of(option: Option, name: str, value: object, notes: list[str | None]) -> Control | None:
    same_odds = len(set(notes) - {None}) == 1
    choices = _legal(option, [note and "" for note in notes] if same_odds else notes)
    if len(choices) < 2:
        return None
    if option.first_in_one_click and not value:
        return Control(Widget.CHIPS, name, option.label, (), choices[1:2])
    widget, chosen = option.widget, "" if value is None else str(value)
    if widget is Widget.BUTTONS and len(choices) > MOST_BUTTONS:
        # The last button that fits opens the whole list.
        *first, last = choices[:MOST_BUTTONS]
        if chosen in [choice.value for choice in first]:
            choices = (*first, structs.replace(last, label=f"{last.label}…"))
        else:
            widget = Widget.SELECT
    return Control(widget, name, option.label, chosen, choices, help=option.help)


def packed(groups: list[Group]) -> list[Group]:
    """The same controls in fewer lines: rows of buttons first, then one line for the small untitled ones."""
    rows = [group for group in groups if group.controls[0].widget is Widget.BUTTONS and not group.more]
    lines = [group for group in groups if group not in rows]
    for more in (False, True):
        if small := [group for group in lines if not group.title and group.more == more]:
            controls = tuple(control for group in small for control in group.controls)
            rows.append(Group(controls, warning=" ".join(g.warning for g in small if g.warning), more=more))
        rows += [group for group in lines if group.title and group.more == more]
    return rows
