"""The open questions of a place, as forms for those who may answer them."""

from dataclasses import dataclass, field

from django.http import QueryDict

from campaigns import presence
from campaigns.bound_controls import Binding, BoundGroup
from campaigns.struct_forms import StructForm
from encounters.models import OpenQuestion
from encounters.play.holds import has_moved, open_questions
from encounters.play.questions import being_asked, form_path, may_answer, table_of
from encounters.play.scene import Place, Scene, load_scene
from encounters.stage._waiting_rolls import is_paused
from encounters.visibility import Sight
from rulebook.controls import Panel
from rulebook.lines import plain
from rulebook.play import Reply
from rulebook.refusal import Refusal
from rulebook.viewer import Viewer


@dataclass(frozen=True)
class QuestionForm:
    key: str
    path: str
    waiting_for: str  # a name, if this viewer isn't the one who is expected to answer
    panel: Panel | None = None  # None for someone who can only wait
    groups: list[BoundGroup] = field(default_factory=list)
    more: list[BoundGroup] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    held: frozenset[str] = frozenset()  # the keys of those in the roll
    unasked: str = ""  # the hero whose player would answer, were the roll not secret
    is_thrown: bool = False  # some of its dice are down


def question_forms(
    scene: Scene, sight: Sight, viewer: Viewer, data: QueryDict, errors: dict[str, str]
) -> list[QuestionForm]:
    audience, place = sight.audience, scene.place
    if is_paused(scene):
        return []
    forms = []
    for question in open_questions(scene.campaign):
        if question.fight_key != place.fight_key or (place.sheet_key and place.sheet_key not in question.held):
            continue
        if may_answer(audience, question):
            forms.append(_form(question, scene, sight, viewer, data, errors))
        elif not question.secret and not audience.heroes.isdisjoint(question.held):
            forms.append(QuestionForm(question.key, "", _awaited(question, scene)))
    return forms


def _awaited(question: OpenQuestion, scene: Scene) -> str:
    """The GM answers for a hero whom no player rolls for."""
    campaign, sheet = scene.campaign, scene.table.sheets.get(question.addressee)
    is_played = campaign.players_roll and question.addressee in dict(presence.claims(campaign))
    return sheet.name if sheet and is_played else "the GM"


def _form(
    question: OpenQuestion, scene: Scene, sight: Sight, viewer: Viewer, data: QueryDict, errors: dict[str, str]
) -> QuestionForm:
    campaign, path = scene.campaign, form_path(question.key)
    if not question.held.keys() <= scene.table.sheets.keys():
        scene = load_scene(campaign, Place(question.fight_key), also=question.held)
    try:
        if has_moved(question, scene.table):
            raise Refusal("A sheet in it was changed while it waited.")
        table = table_of(question, campaign, scene.table)
        # A hidden foe's worded rule may have changed the roll without the foe being in it.
        table = sight.table(table, keep=table.sheets if table.rules.revision else question.held)
        asked = being_asked(question, campaign, table)
        form: StructForm[Reply] = StructForm(asked.draft, data, path)
        panel = sight.panel(asked.panel(form.filled(), sight.viewer(table, viewer.attended)))
    except Refusal as refusal:
        # Answering is what cancels it and records why.
        stuck = Panel("This roll can't go on", submit="Clear it")
        return QuestionForm(question.key, path, "", stuck, errors=[plain(sight.line(refusal.line))])
    binding = Binding(data, form.problems() | {name: text for name, text in errors.items() if name.startswith(path)})
    at_hand = table.sheets[question.addressee].name if question.addressee in viewer.attended else ""
    return QuestionForm(
        question.key,
        path,
        "" if question.secret else at_hand,
        panel,
        binding.groups([group for group in panel.groups if not group.more], path),
        binding.groups([group for group in panel.groups if group.more], path),
        binding.unplaced,
        frozenset(question.held),
        unasked=at_hand if question.secret else "",
        is_thrown=bool(question.progress.thrown),
    )
