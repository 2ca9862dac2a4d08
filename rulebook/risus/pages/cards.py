"""A character's card, as one viewer may see it."""

from msgspec import structs

from rulebook._text import is_named_for
from rulebook.action import Action
from rulebook.board import Badge, Card, Gauge, Offer, Ref, Row, Tone
from rulebook.changes import Holder
from rulebook.risus.actions._team_proposals import DropProposal, proposed_by
from rulebook.risus.actions.attack import Attack
from rulebook.risus.actions.fighting import Fate
from rulebook.risus.actions.opposed import Opposed
from rulebook.risus.actions.recovery import Heal
from rulebook.risus.actions.roll_action import AS_ACTOR, RollAction, pick
from rulebook.risus.actions.teams import FormTeam
from rulebook.risus.pages.roll_form import _note
from rulebook.risus.rolls.plan import Kind
from rulebook.risus.rolls.staging import usual_effort
from rulebook.risus.scene import TEMPORARY, Scene
from rulebook.risus.sheet import Cliche, RisusSheet
from rulebook.risus.turns import turn_for_players
from rulebook.risus.upkeep import fate_waits
from rulebook.table import Status
from rulebook.viewer import Viewer


class Cards:
    def __init__(self, scene: Scene, draft: Action | None, viewer: Viewer) -> None:
        self.scene, self.draft, self.viewer = scene, draft, viewer
        fight = scene.fight
        self.turn, self.round = (fight.turn, fight.round) if fight and viewer.gm else turn_for_players(scene)
        if not (fight and fight.keeps_order and fight.status in (Status.RUNNING, Status.PAUSED)):
            self.turn = ""
        self.pickable = set(filter(self._can_pick, scene.present))
        self.acting: list[str] = []
        self.targeted: list[str] = []
        self.chosen: dict[str, str] = {}
        if isinstance(draft, RollAction):
            ours, theirs = draft.rollers(scene, draft.actor), draft.opposition(scene)
            # Of a team, only the leader and the member last clicked are opened.
            self.acting, self.targeted = [ours[0], draft.actor], [theirs[0], draft.opponent, *draft.plan.rivals]
            usual = {key: usual_effort(scene, key, draft.ROLL) for key in ours + theirs}
            self.chosen = {key: effort.cliche for key, effort in (usual | draft.efforts).items()}
        elif isinstance(draft, FormTeam):
            self.acting, self.chosen = list(draft.members), draft.cliches
        elif who := getattr(draft, "who", ""):
            self.targeted = [who] if isinstance(who, str) else []

    def card(self, key: str) -> Card:
        scene, sheet = self.scene, self.scene.table.sheets[key]
        in_sight = self.viewer.sees_numbers(key)
        badges = [badge for rule in scene.rules for badge in rule.badges(scene, sheet)] if in_sight else []
        badges += [badge for rule in scene.rules for badge in rule.marks(scene, sheet, self.viewer)]
        return Card(
            key,
            sheet.name,
            self._status(sheet),
            rows=self._rows(sheet) if in_sight else self._veiled_rows(sheet),
            tags=tuple(badge if self.viewer.gm else structs.replace(badge, ref=None) for badge in badges),
            pick=pick(key) if key in self.pickable else "",
            note=self._chance_against(key),
            acting=key in self.acting,
            targeted=key in self.targeted,
            out=scene.is_out(key),
            offers=self._offers(sheet),
            pick_as_actor=pick(key, AS_ACTOR) if self._can_take_over(key) else "",
        )

    def _status(self, sheet: RisusSheet) -> tuple[Badge, ...]:
        scene, key, fighter = self.scene, sheet.key, self.scene.fighter(sheet)
        if scene.is_out(key):
            fate = fighter and (fighter.fate or "fate waits" * fate_waits(scene, fighter))
            return (Badge(f"Out: {fate}" if fate else "Out", Tone.BAD),)
        if fighter is None:
            return ()
        team, badges = scene.team(key), []
        if self.turn in team and key in self.viewer.mine:
            badges.append(Badge("Your turn", Tone.TURN))
        elif key == team[0] and self.turn in team:
            badges.append(Badge("Turn", Tone.TURN))
        elif key == team[0] and self.turn and all(scene.table.fighters[k].acted_in == self.round for k in team):
            badges.append(Badge("Acted"))
        if fighter.vengeance and not fighter.former_leader:
            badges.append(Badge("Vengeance", Tone.GOOD))
        elif len(team) > 1:
            badges.append(Badge("Leader" if key == team[0] else self._helping(team[0])))
        return tuple(badges)

    def _helping(self, leader: str) -> str:
        """Names the leader only where a side has more than one team, since a card has little room."""
        scene, fighters = self.scene, self.scene.table.fighters
        leaders = [key for key in scene.present if fighters[key].leader == key and not scene.are_opposed(key, leader)]
        return f"With {scene.table.sheets[leader].name}" if len(leaders) > 1 else "Helper"

    def _rows(self, sheet: RisusSheet) -> tuple[Row, ...]:
        scene = self.scene
        cliches = sheet.cliches + scene.temporary(sheet) + scene.reserves(sheet)
        brief = self._in_use(sheet, cliches)
        rollable = {cliche.key for kind in (Kind.CHECK, Kind.COMBAT) for cliche in scene.rollable(sheet, kind)}
        return tuple(self._row(sheet, cliche, cliche.key in rollable, cliche.key == brief) for cliche in cliches)

    def _in_use(self, sheet: RisusSheet, cliches: list[Cliche]) -> str:
        """The key of the row that a folded card keeps: for someone who is out, what they ran out of."""
        spent = [cliche for cliche in cliches if not cliche.current] if self.scene.is_out(sheet.key) else []
        chosen = [cliche for cliche in cliches if cliche.key == self.chosen.get(sheet.key)]
        return next((cliche.key for cliche in (*chosen, *spent, self.scene.in_use(sheet), *cliches) if cliche), "")

    def _row(self, sheet: RisusSheet, cliche: Cliche, rollable: bool, brief: bool) -> Row:
        scene, key, on_sheet = self.scene, sheet.key, cliche in sheet.cliches
        size = scene.die_size(cliche)
        notes = [f"d{size}"] * (size != 6)
        notes += [note for rule in scene.rules for note in rule.notes(scene, sheet, cliche)] if on_sheet else []
        free = scene.free_dice(sheet, cliche) if rollable else 0
        can_pick = key in self.pickable and (rollable or isinstance(self.draft, Heal))
        return Row(
            "Dice" if len(sheet.cliches) == 1 and is_named_for(sheet.name, cliche.name) else cliche.name,
            ", ".join(notes),
            pick(key, cliche.key) if can_pick else "",
            selected=cliche.key == self.chosen.get(key),
            muted=not (rollable and on_sheet),
            gauge=Gauge(cliche.current, cliche.rating, free),
            ref=dice_ref(sheet, cliche) if self.viewer.gm and cliche.key != TEMPORARY else None,
            brief=brief,
        )

    def _veiled_rows(self, sheet: RisusSheet) -> tuple[Row, ...]:
        key, fighter, strength = sheet.key, self.scene.fighter(sheet), self.scene.strength(sheet.key)
        in_use = None if fighter and fighter.alias else self.scene.in_use(sheet)
        label = in_use.name if in_use and not is_named_for(sheet.name, in_use.name) else "Condition"
        chosen = pick(key) if key in self.pickable else ""
        return (Row(label, pick=chosen, selected=key in self.targeted, status=_condition(strength), brief=True),)

    def _can_pick(self, key: str) -> bool:
        scene, draft = self.scene, self.draft
        if draft is None or (isinstance(draft, Attack) and scene.is_out(key)):
            return False
        if self.viewer.plays(key):
            return True
        mine = self.viewer.mine.intersection(scene.present)
        return any(scene.are_opposed(key, other) for other in mine) and not scene.is_out(key)

    def _can_take_over(self, key: str) -> bool:
        is_theirs = key in self.pickable and self.viewer.plays(key)
        return is_theirs and isinstance(self.draft, Opposed) and self.draft.opposes(self.scene, key)

    def _chance_against(self, key: str) -> str:
        scene, draft = self.scene, self.draft
        if not (isinstance(draft, Attack) and draft.actor and scene.are_opposed(draft.actor, key)) or scene.is_out(key):
            return ""
        if not self.viewer.sees_odds(draft.actor, key):
            return ""
        return _note(scene, structs.replace(draft.plan, opponent=key), self.viewer) or ""

    def _offers(self, sheet: RisusSheet) -> tuple[Offer, ...]:
        scene, viewer, fighter = self.scene, self.viewer, self.scene.fighter(sheet)
        if self.draft is None or not viewer.plays(sheet.key):
            return ()
        offers = [offer for rule in scene.rules for offer in rule.offers(scene, sheet, viewer)]
        if viewer.gm and fighter and scene.is_out(sheet.key) and not (fighter.fate or fate_waits(scene, fighter)):
            offers.append(Offer("Fate", Fate(who=sheet.key)))
        if not viewer.gm and proposed_by(scene, sheet.key):
            offers.append(Offer("Withdraw the team", DropProposal(who=sheet.key), True, note="waits for the GM"))
        return tuple(offers)


def dice_ref(sheet: RisusSheet, cliche: Cliche) -> Ref:
    if sheet.cliche(cliche.key):
        return Ref(Holder.SHEET, sheet.key, "current", cliche.key)
    return Ref(Holder.SHEET, sheet.key, cliche.key)


def _condition(strength: float) -> Badge:
    if strength in (0, 1):
        return Badge("Unhurt", Tone.GOOD) if strength else Badge("Beaten", Tone.BAD)
    return Badge("Hurt", Tone.WARN) if strength >= 0.5 else Badge("Reeling", Tone.BAD)
