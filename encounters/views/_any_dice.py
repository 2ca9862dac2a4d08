"""Dice for whatever the rules don't cover."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.access import at_table
from campaigns.audience import Audience
from campaigns.log import Deed, writing
from encounters.forms import OnceForm
from encounters.play import acting
from encounters.play.scene import Place, load_scene, running_fight
from encounters.views.places import place_of
from encounters.views.replies import REFUSED, done
from rulebook import _any_dice, limits
from rulebook.refusal import Refusal
from rulebook.table import Status


class DiceForm(OnceForm):
    dice = forms.CharField(
        max_length=limits.NAME_LENGTH,
        help_text="Add what it is for, if you like: d20 for the weather.",
        error_messages={"required": "Write the dice first, such as 2d10+3."},
        widget=forms.TextInput(
            {"autofocus": True, "placeholder": "2d10+3", "autocomplete": "off", "autocapitalize": "off"}
        ),
    )
    secret = forms.BooleanField(label="Keep it from the players", required=False)


@at_table
def roll(request: HttpRequest, audience: Audience) -> HttpResponse:
    place, form = place_of(request, audience), DiceForm(request.POST or None)
    if not audience.is_gm:
        del form.fields["secret"]
    if form.is_valid():
        try:
            _roll(audience, place, **form.cleaned_data)
        except Refusal as refusal:
            form.add_error("dice", str(refusal))
        else:
            return done()
    context = {"audience": audience, "form": form}
    return render(request, "talking/dice.html", context, status=REFUSED if form.errors else 200)


def _roll(audience: Audience, place: Place, dice: str, once: str, secret: bool = False) -> None:
    """It changes nothing, so it is on no undo stack, and the roll before it can still be amended."""
    with writing(audience.campaign, audience.name) as log:
        if log.has(once):
            return
        if not (audience.is_gm or log.campaign.players_roll):
            raise Refusal("You are watching: only the GM rolls here.")
        table = load_scene(log.campaign, place).table
        cast = [table.sheets[place.sheet_key]] if place.sheet_key else []
        is_unmet = (table.fight and table.fight.status is Status.PREPARED) or any(not sheet.is_hero for sheet in cast)
        running = None if is_unmet else running_fight(log.campaign)  # whose log is the one that players are watching
        story, progress = _any_dice.roll(dice, "The GM" if audience.is_gm else audience.name, acting.DICE)
        fight_key = place.fight_key or (running.key if running and not cast else "")
        secret = secret or is_unmet
        log.append(Deed(_any_dice.KIND, "roll", story, cast, (), fight_key, "", secret, once=once, progress=progress))
