"""What an exchange does once the dice are down: how much damage, to whom, and where it falls."""

from rulebook import limits
from rulebook.controls import Choice, Control, Group, Panel, Widget
from rulebook.lines import Figure, say
from rulebook.play import AnyPlay, Question, Reply
from rulebook.refusal import Refusal
from rulebook.risus._hooks.rolls import Taken
from rulebook.risus.harm import _loses, _met, some_dice, wound
from rulebook.risus.rolls.judging import at_stake, blow, judge
from rulebook.risus.rolls.roll import Roll, Roller, Side
from rulebook.risus.rolls.rolling import shown, subject
from rulebook.story import _Hit
from rulebook.viewer import Viewer

VOLUNTEER = "volunteer"


class TakeTheHit(Reply, kw_only=True, frozen=True):
    who: limits.ShortText = ""


def deal_damage(play: AnyPlay, roll: Roll) -> None:
    verdict = judge(roll)[0]
    winner = roll.winner(verdict)
    if winner is None:
        play.story.tell("{} and {} " + ("both lose." if verdict.both_lose else "tie."), *(s.name for s in roll.sides))
    for side in roll.sides:
        hit = blow(roll, verdict, side)
        if hit.causes:
            play.story.explain(f"{hit.dice} dice of damage ({', '.join(hit.causes)}).")
        dealt = hit.dice
        for rule in roll.scene.rules:
            dealt = rule.dealt(play, roll, side, dealt)
        if not dealt:
            if winner and winner is not side:
                play.story.tell("{} {} {}, but does no damage.", subject(roll, winner), _verb(roll, winner), side.name)
            continue
        victim, volunteers = _victim(play, roll, side, dealt)
        taken = _met(play, roll.scene, victim.sheet, dealt * (1 + volunteers), roll)
        if play._is_heard:
            _tell(play, roll, None if winner is side else winner, victim, taken, volunteers, taken == Taken(hit.dice))
        dice = 0 if taken.instead else taken.dice
        if dice and play._is_heard:
            rival = next(other for other in roll.sides if other is not side)
            play.story.hits.append(_Hit(rival.leader.sheet.key, victim.sheet.key, dice))
        if dice and not any(rule.land(play, roll, victim, dice) for rule in roll.scene.rules):
            wound(play, roll.scene, victim.sheet, victim.cliche, dice)
        if volunteers and side.leader.fighter:
            side.leader.fighter.vengeance = True
            play.story.flags += [f"{VOLUNTEER} {victim.key}"]


def _tell(
    play: AnyPlay, roll: Roll, winner: Side | None, victim: Roller, taken: Taken, volunteers: bool, as_usual: bool
) -> None:
    side, loses = roll.side_of(victim), Figure(_loses(taken), victim.about, "is hurt" if taken.dice else _loses(taken))
    if winner:
        verb = _verb(roll, winner)
        if not side.helpers:
            play.story.tell("{} {} {}, who {}.", subject(roll, winner), verb, side.name, loses)
            return
        play.story.tell("{} {} {}.", subject(roll, winner), verb, side.name)
    if side.helpers or not as_usual:
        play.story.tell("{} volunteers and {}." if volunteers else "{} {}.", victim.name, loses)


def _verb(roll: Roll, winner: Side) -> str:
    return "beats" if winner is roll.sides[0] else "fends off"


def _stakes(roll: Roll, roller: Roller) -> list[tuple[str, int]]:
    return [(cliche.name, roll.scene.dice(roller.sheet, cliche)) for cliche in at_stake(roll, roller)]


def _victim(play: AnyPlay, roll: Roll, side: Side, dice: int) -> tuple[Roller, bool]:
    """Who takes a side's damage, and whether as a volunteer."""
    if not side.helpers:
        return side.leader, False
    members = {roller.key: roller for roller in side.rollers}
    stakes = {key: _stakes(roll, roller) for key, roller in members.items()}
    sturdiest = max(reversed(members), key=lambda key: sum(left for _, left in stakes[key]))
    notes = {key: ", ".join(f"{name} {left}" for name, left in stake) for key, stake in stakes.items()}

    def panel(reply: TakeTheHit, viewer: Viewer) -> Panel:
        chosen = members.get(reply.who, members[sturdiest])
        choices = tuple(
            Choice(key, roller.sheet.name, notes[key] * viewer.sees_numbers(key))
            for key, roller in members.items()
            if viewer.gm or not (roller.fighter and (roller.fighter.hidden or roller.fighter.alias))
        )
        return Panel(
            "Who takes the hit?",
            (say("{} loses {}. A volunteer takes double, and earns a vengeance roll.", side.name, some_dice(dice)),),
            (Group((Control(Widget.BUTTONS, "who", "Member", chosen.key, choices),)),),
            submit=f"Take {some_dice(dice)}",
            buttons=(Choice(VOLUNTEER, f"Volunteer for {2 * dice} dice", "the leader’s next attack is doubled"),),
            rolls=shown(roll),
        )

    about = side.leader.key, {key: sum(left for _, left in stake) - dice for key, stake in stakes.items()}
    name = f"hit {' '.join(members)}"
    reply = play.ask(Question(name, side.leader.answerer, TakeTheHit(who=sturdiest), panel, about))
    if reply.who not in members:
        raise Refusal("Pick a member of the team.", "who")
    return members[reply.who], reply.choice == VOLUNTEER
