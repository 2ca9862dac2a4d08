"""The action form: which draft it holds, and its controls."""

from dataclasses import dataclass, replace

from django.http import QueryDict

from campaigns.bound_controls import Binding, BoundControl, BoundGroup
from campaigns.keys import key_or_blank
from encounters.play._sequels import carries_on_a_secret
from encounters.play.acting import GM_DICE, real_dice_of
from encounters.play.amending import table_before, top_roll
from encounters.play.scene import Scene
from encounters.stage.slips import ACTION, EXTRAS, Slip
from encounters.visibility import Sight
from rulebook._aiming import Aiming
from rulebook.action import Action
from rulebook.controls import Control, Panel, Widget
from rulebook.game import Game
from rulebook.lines import plain
from rulebook.refusal import Refusal
from rulebook.table import AnyTable, Status
from rulebook.viewer import Viewer

_MOVES = {"aim:next": 1, "aim:previous": -1}  # picks that name no card
_KEEP = "aim:keep"


@dataclass(frozen=True)
class ActionForm:
    slip: Slip
    draft: Action
    panel: Panel
    table: AnyTable  # the one it is drawn on
    is_default: bool  # of the kind that the form starts with
    groups: list[BoundGroup]
    more: list[BoundGroup]
    narration: BoundControl | None
    switches: list[BoundControl]
    real_dice: list[BoundControl]
    errors: list[str]
    passing: str = ""  # the target that the keys have reached, and will leave again unless it is kept


def action_form(
    scene: Scene, sight: Sight, table: AnyTable, viewer: Viewer, slip: Slip, data: QueryDict
) -> ActionForm | None:
    """A draft that no longer makes sense gives way to the default one, with the reason."""
    if not (viewer.gm or viewer.mine):
        return None
    try:
        return _drawn(scene, sight, table, viewer, slip, data)
    except Refusal as refusal:
        errors = slip.errors or {"": plain(sight.line(refusal.line))}
        blank = replace(slip, action=None, amends="", touched=False, errors=errors)
        return _drawn(scene, sight, table, viewer, blank, QueryDict())


def _drawn(
    scene: Scene, sight: Sight, table: AnyTable, viewer: Viewer, slip: Slip, data: QueryDict
) -> ActionForm | None:
    game = scene.campaign.game
    if slip.amends and viewer.gm:
        table = table_before(top_roll(scene.campaign, scene.place, slip.amends), table)
    is_playing = table.fight is None or table.fight.status is Status.RUNNING
    default = game.default_action(table, viewer, slip.last) if is_playing else None
    if default and scene.place.sheet_key and not slip.last:
        default = _for_character(game, default, scene.place.sheet_key, table, viewer)
    draft = slip.action if slip.touched and slip.action else default
    if draft is None or (table.fight and table.fight.status is Status.ENDED):
        return None
    if not (viewer.gm or draft.is_for_players() or draft is default):
        raise Refusal("Only the GM can do that.")
    if draft is not default:
        draft = draft.settled(table, viewer)
    pick, passing = data.get("pick", "").replace("\0", ""), key_or_blank(data.get("passing"))
    if pick in _MOVES:
        draft, passing = Aiming(game, table, viewer).moved(draft, _MOVES[pick], passing)
    elif pick:
        draft, passing = draft if pick == _KEEP else _picked(game, draft, pick, table, viewer), ""
    panel = sight.panel(draft.panel(table, viewer))
    binding = Binding(data, slip.errors)
    extras = slip.extras
    narration = Control(Widget.TEXT, "narration", "Narration", extras.narration, placeholder="Describe it (optional)")
    is_sequel = viewer.gm and not slip.amends and carries_on_a_secret(scene, draft)
    is_chosen = slip.touched and f"{EXTRAS}secret" in data
    secret = Control(Widget.TOGGLE, "secret", "In secret", extras.secret or (is_sequel and not is_chosen))
    may_be_secret = viewer.gm and (panel.rollers or is_sequel or extras.secret)
    return ActionForm(
        slip=replace(slip, stamp=_stamp(slip, draft, table)),
        draft=draft,
        panel=panel,
        table=table,
        is_default=default is not None and draft.KIND == default.KIND,
        groups=binding.groups([group for group in panel.groups if not group.more], ACTION),
        more=binding.groups([group for group in panel.groups if group.more], ACTION),
        narration=binding.control(narration, EXTRAS) if panel.rollers else None,
        switches=[binding.control(secret, EXTRAS)] if may_be_secret else [],
        real_dice=[binding.control(toggle, EXTRAS) for toggle in _real_dice_toggles(scene, panel, viewer, slip)],
        errors=binding.unplaced,
        passing=passing,
    )


def _for_character(game: Game, draft: Action, key: str, table: AnyTable, viewer: Viewer) -> Action:
    """As if their name had been clicked."""
    pick = next((card.pick for card in game.board(table, draft, viewer).cards if card.key == key), "")
    return _picked(game, draft, pick, table, viewer)


def _picked(game: Game, draft: Action, pick: str, table: AnyTable, viewer: Viewer) -> Action:
    if not pick:
        return draft
    picked = draft.picked(table, pick, viewer)
    picked = picked or game.default_action(table, viewer, None).picked(table, pick, viewer)
    return picked.settled(table, viewer) if picked else draft


def _stamp(slip: Slip, draft: Action, table: AnyTable) -> str:
    """A half-made action keeps its stamp, so that it is refused if its turn is played elsewhere."""
    fighter = table.fighters.get(draft.turn_taker())
    if fighter is None:
        return ""
    return slip.stamp if slip.touched and slip.stamp.startswith(f"{fighter.key}:") else f"{fighter.key}:{fighter.turns}"


def _real_dice_toggles(scene: Scene, panel: Panel, viewer: Viewer, slip: Slip) -> list[Control]:
    remembered = real_dice_of(scene)
    chosen = remembered | slip.extras.real_dice
    owners = dict.fromkeys(key if key in remembered else GM_DICE for key in panel.rollers)
    return [
        Control(
            Widget.TOGGLE, f"real_dice.{key}", "GM" if key == GM_DICE else scene.table.sheets[key].name, chosen[key]
        )
        for key in owners
        if viewer.plays(key)
    ]
