"""A pulse as it is sent, with whatever more its page has asked for."""

from contextlib import suppress
from dataclasses import dataclass

import msgspec
from django.db import Error
from django.http import Http404

from campaigns._isolating import isolated_html
from encounters.players.pulses import Pulse
from encounters.stage._own_page import call_for, place_of_play
from encounters.stage._versions import version_for
from encounters.stage.building import Posted
from encounters.stage.drawing import own_stage
from encounters.stage.slips import Slip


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
            message.stage = isolated_html(own_stage(audience, place_of_play(audience.campaign), Posted(wishes.slip)))
            message.after = told
    return msgspec.json.encode(message)
