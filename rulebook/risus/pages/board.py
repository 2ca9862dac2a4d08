"""The board around the cards: tabs, tools, notices, each character's menu, and what the GM may correct."""

from collections import defaultdict
from collections.abc import Iterator

from rulebook.action import Action
from rulebook.board import Badge, Board, Notice, Offer, Ref, Tone, Value
from rulebook.changes import Holder
from rulebook.corrections import current, shown
from rulebook.lines import listed, say
from rulebook.risus.actions import _team_proposals
from rulebook.risus.actions.advancement import Advance
from rulebook.risus.actions.attack import Attack
from rulebook.risus.actions.check import CallForCheck, Check, described, terms_of
from rulebook.risus.actions.contest import Contest
from rulebook.risus.actions.fighting import End, Fate, FreeDice, Skip
from rulebook.risus.actions.recovery import Heal, heroes
from rulebook.risus.actions.roll_action import RollAction, playable
from rulebook.risus.actions.teams import Disband, DropOut, FormTeam
from rulebook.risus.harm import hurt
from rulebook.risus.pages.cards import Cards, dice_ref
from rulebook.risus.scene import FREE_DICE, Scene
from rulebook.risus.sheet import RisusSheet
from rulebook.risus.turns import may_act
from rulebook.risus.upkeep import fate_waits
from rulebook.table import Status
from rulebook.viewer import Viewer

YES_OR_NO = ((True, "yes"), (False, "no"))


def board(scene: Scene, draft: Action | None, viewer: Viewer) -> Board:
    cards, fight = Cards(scene, draft, viewer), scene.fight
    badges = []
    if fight and fight.status is not Status.PREPARED:
        badges.append(Badge(f"Round {cards.round}"))
        badges += [Badge(f"+{FREE_DICE} free dice", Tone.GOOD)] * fight.free_dice
        badges += [
            Badge(
                f"{value.label} {shown(value, current(scene.table, value.ref))}", ref=value.ref if viewer.gm else None
            )
            for rule in scene.rules
            for value in rule.fight_values(scene, fight.key)
        ]
    badges += [badge for rule in scene.rules for badge in rule.board_badges(scene, viewer)]
    drawn = tuple(cards.card(key) for key in scene.present)
    if draft is None:
        return Board(drawn, tuple(badges), turn=cards.turn)
    return Board(
        drawn,
        tuple(badges),
        tabs=tuple(_tabs(scene, draft, viewer)),
        tools=tuple(_tools(scene, cards.turn, viewer)),
        notices=tuple(_notices(scene, viewer)),
        turn=cards.turn,
    )


def menu(scene: Scene, sheet: RisusSheet, viewer: Viewer) -> Iterator[Offer]:
    key, fighter = sheet.key, scene.fighter(sheet)
    if not viewer.plays(key) or key not in scene.present:
        return
    can_roll = scene.is_running or not scene.fight
    in_team = scene.is_running and len(scene.team(key)) > 1
    if viewer.gm:
        if wounds := hurt(scene, sheet):
            yield Offer("Heal fully", Heal(who=key), at_once=True)
        for cliche in wounds:
            yield Offer(f"Heal a die of {cliche.name}", Heal(who=key, cliche=cliche.key, dice=1), at_once=True)
        if can_roll:
            yield Offer("Roll for advancement", Advance.of_the_used(scene, key))
        if fighter and scene.is_running and scene.is_out(key) and not fate_waits(scene, fighter):
            yield Offer("Decide their fate", Fate(who=key, fate=fighter.fate))
        if in_team:
            yield Offer("Disband the team", Disband(who=key), at_once=True, note="costs each member a die")
    elif _may_advance(scene, sheet, viewer):
        yield Offer("Roll for advancement", Advance.of_the_used(scene, key))
    if in_team:
        yield Offer("Drop out of the team", DropOut(who=key), at_once=True, note="goes to 0 dice")
    for rule in scene.rules if can_roll else ():
        yield from rule.menu(scene, sheet, viewer)


def values(scene: Scene, sheet: RisusSheet) -> Iterator[Value]:
    for cliche in sheet.cliches + scene.reserves(sheet):
        yield Value(dice_ref(sheet, cliche), cliche.name, high=cliche.rating)
    for rule in scene.rules:
        yield from rule.values(scene, sheet)
    if scene.fight and scene.fighter(sheet):
        yield Value(Ref(Holder.FIGHTER, sheet.key, "vengeance"), "Vengeance roll", options=YES_OR_NO)
        for cliche in scene.cliches(sheet) + scene.temporary(sheet) if scene.fight.free_dice else ():
            ref = Ref(Holder.FIGHTER, sheet.key, "free_spent", item=cliche.key)
            yield Value(ref, f"Free dice lost from {cliche.name}", high=FREE_DICE)


def fight_values(scene: Scene, key: str) -> Iterator[Value]:
    yield Value(Ref(Holder.FIGHT, key, "round"), "Round", low=1)
    yield Value(Ref(Holder.FIGHT, key, "free_dice"), "Free dice", options=YES_OR_NO)
    for rule in scene.rules:
        yield from rule.fight_values(scene, key)


def _tabs(scene: Scene, draft: Action, viewer: Viewer) -> Iterator[Offer]:
    if not (viewer.gm or playable(scene, viewer)):
        return
    actor, opponent = (draft.actor, draft.opponent) if isinstance(draft, RollAction) else ("", "")
    if scene.fight:
        yield Offer("Attack", Attack(actor=actor, opponent=opponent), hotkey="t")
    yield Offer("Check", Check(actor=actor), hotkey="c")
    if scene.present and (viewer.gm or scene.fight):
        yield Offer("Contest", Contest(actor=actor, opponent=opponent), hotkey="o")
    for rule in scene.rules:
        yield from rule.tabs(scene, viewer)
    if able := _team_proposals.proposers(scene, viewer):
        proposal = _team_proposals.ProposeTeam.with_everyone(scene, actor if actor in able else able[0])
        yield Offer("Team", proposal, hotkey="g")
    if viewer.gm and (party := heroes(scene)):
        asked = tuple(sheet.key for sheet in party if sheet.key in viewer.attended)
        if asked or not scene.fight:
            yield Offer("Call a check", CallForCheck(who=asked or tuple(sheet.key for sheet in party)))


def _tools(scene: Scene, turn: str, viewer: Viewer) -> Iterator[Offer]:
    if scene.fight is None:
        if viewer.gm and any(hurt(scene, sheet) for sheet in heroes(scene)):
            yield Offer("Heal", Heal())
        if viewer.gm and heroes(scene):
            yield Offer("Advancement", Advance.of_the_used(scene))
        due = [sheet for sheet in heroes(scene) if sheet.key in viewer.mine and _may_advance(scene, sheet, viewer)]
        for sheet in due:
            yield Offer("Advancement" + f": {sheet.name}" * (len(due) > 1), Advance.of_the_used(scene, sheet.key))
        return
    passing = next((key for key in scene.team(turn) if key and viewer.plays(key)), "")
    if passing and (viewer.gm or may_act(scene, passing)):
        yield Offer("Skip turn", Skip(who=passing), at_once=True, hotkey="s")
    if viewer.gm:
        yield Offer("Form a team", FormTeam(members=_likely_team(scene, turn)), hotkey="g")
        if not scene.fight.free_dice:
            yield Offer("Free dice", FreeDice())


def _may_advance(scene: Scene, sheet: RisusSheet, viewer: Viewer) -> bool:
    """For a player."""
    return not (scene.fight or sheet.key in viewer._paused) and any(cliche.used for cliche in scene.cliches(sheet))


def _likely_team(scene: Scene, turn: str) -> tuple[str, ...]:
    """The whole side of whoever is next, since it is quicker to leave one out than to tick them all."""
    return tuple(key for key in scene.standing() if turn and not scene.are_opposed(key, turn))


def _notices(scene: Scene, viewer: Viewer) -> Iterator[Notice]:
    if viewer.gm and scene.fight:
        yield from _fight_notices(scene)
        yield from _team_proposals.notices(scene)
    for key in playable(scene, viewer):
        sheet = scene.table.sheets[key]
        if sheet.call:
            offers = [Offer("Roll", Check(actor=key, called=True, terms=terms_of(scene, sheet.call)))]
            offers += [Offer("Never mind", CallForCheck(who=(key,), withdraw=True), at_once=True)] * viewer.gm
            yield Notice(say("A check for {}{}", sheet, described(sheet.call)), tuple(offers))
    for rule in scene.rules:
        yield from rule.notices(scene, viewer)


def _fight_notices(scene: Scene) -> Iterator[Notice]:
    sheets, fighters, standing = scene.table.sheets, scene.table.fighters, scene.standing()
    sides = {fighters[key].side for key in standing}
    if len(sides) < 2 and len(standing) < len(scene.present):
        text = say("Only one side is left standing: {}.", *sides) if sides else say("Nobody is left standing.")
        yield Notice(text, (Offer("End the fight", End(), hotkey="x"),))
        return
    broken: defaultdict[str, list[str]] = defaultdict(list)
    for key in standing:
        if fighters[key].former_leader:
            broken[fighters[key].former_leader].append(key)
    for members in broken.values():
        if len(members) > 1:
            text = say("{} may re-form their team.", listed(*(sheets[key] for key in members)))
            yield Notice(text, (Offer("Re-form", FormTeam(members=tuple(members))),))
