"""The GM's settings, and a player's own mention."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaigns._merging import merged
from campaigns.access import at_table, gm_only
from campaigns.audience import Audience
from campaigns.log import Log, writing
from campaigns.models import Campaign
from campaigns.models._remote import DiscordLink
from encounters._discord import outbox, posting, webhook
from encounters._discord.forms import LinkForm, MentionForm
from encounters._discord.poster import poster
from encounters._discord.wording import greeting
from encounters.history.views import _zone
from encounters.views.replies import REFUSED, done
from rulebook._text import natural_order


@gm_only
def settings(request: HttpRequest, audience: Audience) -> HttpResponse:
    campaign = audience.campaign
    if request.method != "POST":
        return _page(request, audience, _form(campaign, None))
    with writing(campaign, audience.name) as log:
        if "disconnect" in request.POST:
            DiscordLink.objects.filter(campaign=campaign).delete()
            messages.success(request, "Nothing more will be posted, and the address is forgotten.")
            return redirect("discord", campaign.id)
        form = _form(log.campaign, request)
        link = _save(log, form, str(_zone(request))) if form.is_valid() else None
    if link is None:
        return _page(request, audience, form)
    if "test" in request.POST:
        link.campaign = campaign
        _test(request, link)
    else:
        messages.success(request, "Saved.")
    poster.wake()
    return redirect("discord", campaign.id)


@require_POST
@gm_only
def dismiss(request: HttpRequest, audience: Audience) -> HttpResponse:
    with writing(audience.campaign, audience.name):
        DiscordLink.objects.filter(campaign=audience.campaign).update(is_problem_seen=True)
    return HttpResponse(status=204)


@at_table
def mention(request: HttpRequest, audience: Audience) -> HttpResponse:
    seat = audience.seat
    form = MentionForm(request.POST or None, initial={"user": seat.discord_id if seat else ""})
    if not (seat and form.is_valid()):
        return render(request, "discord/mention.html", {"form": form}, status=REFUSED if form.errors else 200)
    with writing(audience.campaign, audience.name) as log:
        log.campaign.seats.filter(id=seat.id).update(discord_id=form.cleaned_data["user"])
    return done()


def _form(campaign: Campaign, request: HttpRequest | None) -> LinkForm:
    link = DiscordLink.objects.filter(campaign=campaign).first() or DiscordLink(campaign=campaign)
    seats = sorted(campaign.seats.all(), key=lambda seat: natural_order(seat.name))
    return merged(LinkForm(seats, request.POST if request else None, instance=link))


def _page(request: HttpRequest, audience: Audience, form: LinkForm) -> HttpResponse:
    link: DiscordLink = form.instance
    context = {
        "audience": audience,
        "form": form,
        "mentions": [form[name] for name in form.seats],
        "is_connected": bool(link.webhook),
        "problem": link.problem,
    }
    return render(request, "discord/settings.html", context)


def _save(log: Log, form: LinkForm, zone: str) -> DiscordLink:
    """Another webhook can't edit this one's messages, so it starts afresh."""
    link: DiscordLink = form.instance
    choices = {name: form.cleaned_data[name] for name in form.Meta.fields} | {"zone": zone}
    if (address := form.cleaned_data["address"]) and address != link.webhook:
        DiscordLink.objects.filter(campaign=log.campaign).delete()
        link = DiscordLink(campaign=log.campaign, webhook=address, **choices)
        outbox.start_from_now(link, log.now)
        link.save()
    else:
        DiscordLink.objects.filter(id=link.id).update(**choices)
    for name, seat in form.seats.items():
        if form.cleaned_data[name] != seat.discord_id:
            log.campaign.seats.filter(id=seat.id).update(discord_id=form.cleaned_data[name])
    return link


def _test(request: HttpRequest, link: DiscordLink) -> None:
    try:
        webhook.send(link.webhook, greeting(link))
    except webhook.Deleted as deletion:
        posting.report(link, str(deletion), webhook="")
    except webhook.Failure as failure:
        messages.error(request, f"Saved, but the test failed. {failure}")
    else:
        posting.report(link, "")
        messages.success(request, "Saved, and Discord took a test message. Look for it in the channel.")
