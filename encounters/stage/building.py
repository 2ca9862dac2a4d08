"""Putting the stage together for one audience."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from django.http import QueryDict
from django.utils import timezone
from msgspec import structs

from campaigns import memory, presence, sessions
from campaigns.audience import Audience
from campaigns.keys import new_key
from campaigns.models import Campaign, Standing
from encounters._pictures_seen import Pictures, pictures_for
from encounters.play._guests import bestiary_for, with_guests
from encounters.play.scene import Place, Scene, load_scene
from encounters.stage._cues import Cues, cues_for
from encounters.stage._names_seen import has_secrets, with_names_seen
from encounters.stage._versions import version_for
from encounters.stage._waiting_rolls import WaitingRoll, waiting_rolls
from encounters.stage.action_form import ActionForm, action_form
from encounters.stage.cards import Side, _with_faces, columns
from encounters.stage.question_forms import QuestionForm, question_forms
from encounters.stage.recent_log import RecentLog, recent_log
from encounters.stage.slips import Slip
from encounters.visibility import sight_of
from rulebook._fight_rules import fight_rules
from rulebook.board import Badge, Board, Notice, Offer, Tone
from rulebook.fights import End, Join, Pause, Start
from rulebook.table import AnyTable, Presence, Status
from rulebook.viewer import Viewer

_TALL = 23  # lines


@dataclass(frozen=True)
class Posted:
    """What the page sent, and what was wrong with it."""

    slip: Slip = field(default_factory=Slip)
    data: QueryDict = field(default_factory=QueryDict)
    reply_errors: dict[str, str] = field(default_factory=dict)
    refusal: str = ""
    room: int = 0  # lines of cards that its window holds, if it has said


@dataclass(frozen=True)
class Stage:
    scene: Scene
    table: AnyTable
    board: Board
    columns: list[list[Side]]
    form: ActionForm | None
    slip: Slip
    questions: list[QuestionForm]
    log: RecentLog
    refusal: str
    start: Offer | None
    fight_tools: tuple[Offer, ...]
    reinforcements: tuple[Offer, ...]
    refill: Offer | None
    notices: list[Notice]
    viewer: Viewer
    version: str
    follows_play: bool = False  # it is a player's own page, which names no place
    fresh_key: str = field(default_factory=new_key)
    waiting_rolls: list[WaitingRoll] = field(default_factory=list)
    cues: tuple[Cues, ...] = ()
    pictures: Pictures | None = None
    is_tall: bool = False  # its window has room under the form

    @cached_property
    def faces(self) -> tuple[tuple[str, str], ...]:
        """Each card's key and face, in a form that a part can be remembered by."""
        return tuple((shown.card.key, shown.face) for sides in self.columns for side in sides for shown in side.cards)

    @cached_property
    def heroes(self) -> frozenset[str]:
        return frozenset(key for key, sheet in self.table.sheets.items() if sheet.is_hero)

    @cached_property
    def concealed(self) -> frozenset[str]:
        return frozenset(key for key, fighter in self.table.fighters.items() if fighter.hidden)

    @property
    def has_secret_foes(self) -> bool:
        """Whom this viewer's narration could give away."""
        return self.viewer.gm and has_secrets(self.table)

    @property
    def is_asked(self) -> bool:
        return any(not question.waiting_for for question in self.questions)

    @property
    def is_held_up(self) -> bool:
        """An answer has to come before what the form offers."""
        actor = self.form.draft.turn_taker() if self.form else ""
        return self.is_asked or any(actor in question.held for question in self.questions)

    @property
    def undo_warning(self) -> str:
        """A GM who has seen a waiting roll's dice takes it for the last action, though it isn't in the log yet."""
        if not (self.log.undo and any(question.is_thrown for question in self.questions)):
            return ""
        return (
            "A roll is waiting for an answer. To take that back, press “Cancel the roll” instead.\n\n"
            f"Undo this? {self.log.undo}"
        )

    @property
    def query(self) -> str:
        return query_for(Place() if self.follows_play else self.scene.place)


def build_stage(audience: Audience, place: Place, posted: Posted, follows_play: bool = False) -> Stage:
    version = version_for(audience)  # first, so that it is never newer than what is drawn
    scene, sight = load_scene(audience.campaign, place), sight_of(audience)
    hosts, draft = scene.table.sheets, posted.slip.action if posted.slip.touched else posted.slip.last
    if audience.is_gm:
        scene = with_guests(scene, draft)
    table = sight.table(scene.table)._held_still()
    viewer = sight.viewer(table, presence.attended(audience.campaign) if audience.is_gm else frozenset())
    if audience.is_gm and (bestiary := bestiary_for(scene, draft)):
        viewer = replace(viewer, _bestiary=bestiary)
    form = action_form(scene, sight, table, viewer, posted.slip, posted.data)
    is_playing = table.fight is None or table.fight.status is Status.RUNNING
    shown_table = form.table if form else table
    board = audience.campaign.game.board(shown_table, form.draft if form and is_playing else None, viewer)
    if in_force := tuple(Badge(rule.name, Tone.WARN) for rule in fight_rules(table)):
        board = structs.replace(board, badges=(*board.badges, *in_force))
    questions = question_forms(scene, sight, viewer, posted.data, posted.reply_errors)
    is_open = table.fight is None or table.fight.status is not Status.ENDED
    pictures = pictures_for(audience)
    on_show = tuple(card for card in board.cards if card.key in hosts)  # a guest is only in the form
    cards = columns(with_names_seen(on_show, audience, table), shown_table, viewer, is_open, posted.room)
    return Stage(
        scene=scene,
        table=table,
        board=board,
        columns=_with_faces(cards, pictures.face),
        form=form,
        slip=form.slip if form else replace(posted.slip, action=None),
        questions=questions,
        log=recent_log(scene, sight, table, viewer),
        refusal=posted.refusal,
        start=_start(table) if viewer.gm else None,
        fight_tools=tuple(_fight_tools(scene) if viewer.gm else ()),
        reinforcements=tuple(_reinforcements(table) if viewer.gm and is_open else ()),
        refill=due_refill(scene) if viewer.gm and not place.sheet_key and is_open else None,
        notices=[Notice(sight.line(notice.text), notice.offers) for notice in board.notices],
        viewer=viewer,
        version=version,
        follows_play=follows_play,
        pictures=pictures,
        is_tall=posted.room >= _TALL and table.fight is not None,
        waiting_rolls=waiting_rolls(scene, audience),
        cues=cues_for(audience, scene, board.cards, [key for each in questions for key in sorted(each.held)]),
    )


def query_for(place: Place) -> str:
    return f"?fight={place.fight_key}" if place.fight_key else f"?sheet={place.sheet_key}" if place.sheet_key else "?"


def due_refill(scene: Scene) -> Offer | None:
    """Offered until it is taken or declined, in a game session that began with someone short."""
    campaign = scene.campaign
    if sessions.is_under_way(campaign, timezone.now()):
        if not memory.recall(campaign, memory.Steady("began short"), lambda: _began_short(campaign)):
            return None
        if campaign.entries.filter(session_id=campaign.session_id, kind="refill", standing=Standing.DONE).exists():
            return None
    party = scene if scene.place == Place() else load_scene(campaign, Place())
    return campaign.game.refill(party.table)


def _began_short(campaign: Campaign) -> bool:
    return campaign.sessions.filter(id=campaign.session_id or 0, refill_due=True).exists()


def _start(table: AnyTable) -> Offer | None:
    labels = {Status.PREPARED: "Start the fight", Status.PAUSED: "Resume the fight"}
    label = table.fight and labels.get(table.fight.status)
    return Offer(label, Start(), at_once=True) if label else None


def _fight_tools(scene: Scene) -> list[Offer]:
    status = scene.table.fight and scene.table.fight.status
    end = Offer("End fight", scene.campaign.game.actions[End.KIND](), hotkey="x")
    if status is Status.RUNNING:
        return [Offer("Pause", Pause(), at_once=True), end]
    return [end] if status is Status.PAUSED else []


def _reinforcements(table: AnyTable) -> list[Offer]:
    waiting = tuple(key for key, fighter in table.fighters.items() if fighter.presence is Presence.WAITING)
    offers = [Offer(table.sheets[key].name, Join(who=(key,)), at_once=True) for key in waiting]
    return [*offers, Offer("All of them", Join(who=waiting), at_once=True)] if len(offers) > 1 else offers
