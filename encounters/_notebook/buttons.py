"""The views behind a page's buttons. Each reads the page as it is stored now, and says in a line what it did."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect, trigger_client_event

from campaigns.access import gm_only
from campaigns.audience import Audience
from campaigns.keys import key_or_blank
from campaigns.log import writing
from characters import _vehicles
from characters.reading import Unreadable
from encounters._notebook import playing
from encounters._notebook.adventure import Adventure, Check, P, RollList, Showable, StatBlock, read_adventure
from encounters._notebook.pages import Page, find_page
from encounters._notebook.stat_lines import Foe
from encounters.play.acting import Order, perform
from encounters.play.scene import Place, load_scene, running_fight
from encounters.views.replies import done, refused_aloud
from rulebook.fights import Start
from rulebook.refusal import Refusal
from rulebook.table import Status

CHANGED = "That part of the page has been changed elsewhere, so nothing was done. This is how it reads now."


@dataclass(frozen=True)
class Press:
    audience: Audience
    page: Page
    adventure: Adventure
    data: QueryDict

    @property
    def once(self) -> str:
        return key_or_blank(self.data.get("once"))

    def playable(self, kind: type[P]) -> P:
        if found := self.adventure.find(self.data.get("mark", ""), kind):
            return found
        raise Refusal(CHANGED)

    def foe(self) -> Foe:
        foes = {str(number): foe for number, foe in enumerate(self.playable(StatBlock).foes)}
        if foe := foes.get(self.data.get("foe", "")):
            return foe
        raise Refusal(CHANGED)

    def place(self) -> Place:
        """Where the table is playing, as seen from the page that the notebook lies beside."""
        fight = running_fight(self.audience.campaign)
        return Place(fight.key) if fight and fight.key == self.data.get("fight") else Place()


def pressed(step: Callable[[Press], dict[str, object]]) -> Callable[[HttpRequest, Audience, str], HttpResponse]:
    """A step returns what the panel is told: `said`, and anything else that its script wants."""

    @require_POST
    @wraps(step)
    def view(request: HttpRequest, audience: Audience, key: str) -> HttpResponse:
        try:
            told = step(_press(audience, key, request.POST))
        except (Refusal, Unreadable) as refusal:
            return trigger_client_event(refused_aloud(str(refusal)), "played", {"redraws": True})
        return trigger_client_event(done(), "played", told)

    return view


@gm_only
@pressed
def add_to_bestiary(press: Press) -> dict[str, object]:
    foe = press.foe()
    with writing(press.audience.campaign, press.audience.name) as log:
        playing.add_to_bestiary(log, foe)
    return {"said": f"{foe.name} is in the bestiary.", "redraws": True}


@gm_only
@pressed
def add_to_fight(press: Press) -> dict[str, object]:
    foe = press.foe()
    with writing(press.audience.campaign, press.audience.name) as log:
        fight = log.campaign.fights.filter(key=key_or_blank(press.data.get("fight")), removed=False).first()
        if fight is None:
            raise Refusal("Open a fight first, and they will join that one.")
        playing.add_to_fight(log, fight, foe, press.once)
    return {"said": f"Added {foe.name} to {fight.name}."}


@gm_only
@pressed
def make_fight(press: Press) -> dict[str, object]:
    scene = next((each for each in press.adventure.scenes if each.anchor == press.data.get("scene")), None)
    if scene is None:
        raise Refusal(CHANGED)
    with writing(press.audience.campaign, press.audience.name) as log:
        fight = playing.make_fight(log, press.page, press.adventure, scene)
    return {"said": f"Prepared. Once it starts, players will see it called “{fight.name}”.", "redraws": True}


@gm_only
@pressed
def call(press: Press) -> dict[str, object]:
    """From the heroes who are picked, or else from all who are there."""
    written, place = press.playable(Check).written, press.place()
    table = load_scene(press.audience.campaign, place).table
    heroes = [key for key in table.present() if table.sheets[key].is_hero]
    if "who" in press.data:
        heroes = [key for key in heroes if key in press.data.getlist("who")]
    if not heroes:
        raise Refusal("There is no hero here to make that check.")
    perform(press.audience, place, Order(written.call(table, tuple(heroes)), once=press.once))
    return {"said": f"Called for: {written.label}."}


@gm_only
def choose_who(request: HttpRequest, audience: Audience, key: str) -> HttpResponse:
    try:
        written = _press(audience, key, request.GET).playable(Check).written
    except Refusal as refusal:
        return refused_aloud(str(refusal))
    heroes = _vehicles.heroes(audience.campaign).order_by("id")
    context = {"audience": audience, "key": key, "mark": request.GET["mark"], "label": written.label, "heroes": heroes}
    return render(request, "notebook/who.html", context)


@gm_only
@pressed
def show(press: Press) -> dict[str, object]:
    showable = press.playable(Showable)
    with writing(press.audience.campaign, press.audience.name) as log:
        playing.show(log, showable)
    return {"said": "The table can see it."}


@gm_only
@pressed
def roll(press: Press) -> dict[str, object]:
    listed, place = press.playable(RollList), press.place()
    with writing(press.audience.campaign, press.audience.name) as log:
        number = playing.roll_on(log, listed, place.fight_key, press.once)
    said = f"Rolled {number}. It is in the log as a secret, which you can reveal."
    return {"said": said, "list": press.data["mark"], "item": listed.place_of(number)}


@require_POST
@gm_only
def start(request: HttpRequest, audience: Audience, key: str) -> HttpResponse:
    """A fight that is already running is only gone to."""
    fight = get_object_or_404(audience.campaign.fights, key=key, removed=False)
    try:
        if fight.status != Status.RUNNING:
            perform(audience, Place(key), Order(Start(), once=key_or_blank(request.POST.get("once"))))
    except Refusal as refusal:
        return trigger_client_event(refused_aloud(str(refusal)), "played", {"redraws": True})
    return HttpResponseClientRedirect(fight.get_absolute_url())


def _press(audience: Audience, key: str, data: QueryDict) -> Press:
    campaign = audience.campaign
    if (page := find_page(campaign, key)) is None:
        raise Refusal("That page has been deleted, so nothing was done.")
    return Press(audience, page, read_adventure(page.text, campaign.game, campaign.rules), data)
