"""Asking a defender's player, or the GM for a foe, how to meet a roll."""

from msgspec import structs

from rulebook.controls import Choice, Group, Panel, Widget
from rulebook.play import AnyPlay, Question, Reply
from rulebook.risus.pages.roll_form import RollForm, carried
from rulebook.risus.rolls.plan import Effort, Plan
from rulebook.risus.rolls.roll import Roll
from rulebook.risus.rolls.staging import players_part, settle, stage, switched
from rulebook.viewer import Viewer


class Defence(Reply, kw_only=True, frozen=True):
    efforts: dict[str, Effort] = {}


def ask_defence(play: AnyPlay, roll: Roll) -> Roll:
    """The roll with the defence that was chosen."""
    scene, defender = roll.scene, roll.roller(roll.plan.opponent)
    key, by_gm = defender.key, defender.effort
    play.involve(*(roller.sheet for roller in roll.rollers))

    def planned(reply: Defence) -> Plan:
        chosen = reply.efforts.get(key, by_gm)
        if defender.sheet.is_hero:
            given = switched(roll, defender, chosen.cliche or defender.cliche.key)
            chosen = structs.replace(players_part(scene, chosen, given), dice=by_gm.dice)
        return roll.plan.with_effort(key, chosen)

    def panel(reply: Defence, viewer: Viewer) -> Panel:
        draft = stage(scene, settle(scene, planned(reply)))
        roller = draft.roller(key)
        # A hero's defence offers what its player may choose, whoever fills it in.
        chooser = Viewer(not roller.sheet.is_hero, frozenset({key}), viewer.veiled, odds=viewer.odds)
        form = RollForm(draft, chooser, side=1)
        groups = [Group((form.cliche_control(roller, Widget.BUTTONS),)), *form.effort_groups(roller)]
        known = roller.effort if chooser.gm else structs.replace(roller.effort, gm_ticks=())
        groups.append(Group(tuple(carried(f"efforts.{key}", known, groups))))
        free = Effort(cliche=roller.cliche.key, ticks=roller.effort.ticks)
        spends = roller.effort != players_part(scene, free, roller.effort)
        buttons = (Choice("spend", "Defend like this"),) if spends else ()
        submit = "" if spends else "Defend"
        headline, remarks = form.headline(), form.remarks()
        return Panel("Defend", headline, tuple(groups), form.odds(), submit=submit, buttons=buttons, remarks=remarks)

    reply = play.ask(Question(f"defence {key}", defender.answerer, Defence(efforts={key: by_gm}), panel))
    return stage(scene, planned(reply))
