"""A pulse as it is sent, with whatever more its page has asked for."""

from contextlib import suppress
from dataclasses import dataclass

import msgspec
from django.db import Error
from django.http import Http404

from campaigns._isolating import isolated_html
from campaigns.audience import Audience
from encounters.play.amending import is_roll
from encounters.play.scene import Place, load_scene
from encounters.players.pulses import Pulse
from encounters.stage._own_page import call_for, place_of_play
from encounters.stage._versions import version_for
from encounters.stage.building import Posted
from encounters.stage.drawing import own_stage
from encounters.stage.recent_log import newest_seen
from encounters.stage.slips import Slip
from encounters.visibility import sight_of


@dataclass(frozen=True)
class Wishes:
    slip: Slip | None = None  # to draw their stage with
    call: bool = False


class Message(msgspec.Struct, omit_defaults=True):
    version: str
    here: int | None = None
    call: str = ""
    stage: str = ""
    after: str = ""  # the version that the stage follows: a page that shows any other may be ahead of it
    asking: str = ""
    inbox: str = ""


def message_for(pulse: Pulse, wishes: Wishes | None, told: str = "") -> bytes:
    """`told` is the version in the last message to that page. The first has no stage."""
    audience, message = pulse.audience, Message(pulse.version, pulse.here, asking=pulse.asking, inbox=pulse.inbox)
    with suppress(Error, Http404):  # the page then asks for itself, and is told what is wrong
        if wishes and wishes.call:
            message.call = call_for(audience)
        # A pulse that has been overtaken would draw what is new under the seats and settings of before.
        if wishes and wishes.slip and told and version_for(audience):
            place = place_of_play(audience.campaign)
            if not _has_just_rolled(audience, place):
                message.stage, message.after = isolated_html(own_stage(audience, place, Posted(wishes.slip))), told
    return msgspec.json.encode(message)


def _has_just_rolled(audience: Audience, place: Place) -> bool:
    """Then their page got this stage as its reply, unless the roll waited for an answer. If it didn't, it will ask."""
    for entry, _ in newest_seen(load_scene(audience.campaign, place), sight_of(audience))[:1]:
        return entry.by == audience.name and is_roll(entry) and not entry.progress.answers
    return False
