"""Asking for one's seat back, and the GM's answer. The functions that take a log run under the campaign's lock.

A browser keeps its cookies by address, so every player loses their seat when the server's address changes.
"""

import secrets
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from campaigns import memory
from campaigns.log import Log
from campaigns.models import Campaign
from campaigns.models._seat_requests import SeatRequest
from rulebook.refusal import Refusal

LIFETIME = timedelta(hours=1)
MOST_FOR_A_SEAT = 3
NUMBERS = range(10, 100)


def current() -> QuerySet[SeatRequest]:
    return SeatRequest.objects.filter(asked__gt=timezone.now() - LIFETIME).select_related("seat__campaign")


def made_by(campaign: Campaign, token: str) -> SeatRequest | None:
    return current().filter(seat__campaign=campaign, token=token).first() if token else None


def unanswered_keys(campaign: Campaign) -> str:
    """A GM's page fetches the requests again when this changes."""

    def read() -> str:
        waiting = current().filter(seat__campaign=campaign, approved=None).order_by("id")
        return " ".join(waiting.values_list("key", flat=True))

    return memory.recall(campaign, memory.Steady("seat requests"), read)


def ask(log: Log, seat_key: str, token: str) -> None:
    """A request is never moved to another seat, so a GM's press gives only the seat that it named."""
    seat = log.campaign.seats.filter(key=seat_key).first()
    if seat is None:
        raise Refusal("That player has been removed. Join with your name instead.")
    earlier = made_by(log.campaign, token)
    if earlier and earlier.seat == seat and earlier.approved is not False:
        return
    withdraw(log, token)
    seat.requests.filter(asked__lte=timezone.now() - LIFETIME).delete()
    taken = set(seat.requests.filter(approved=None).values_list("number", flat=True))
    if len(taken) >= MOST_FOR_A_SEAT:
        raise Refusal(f"{MOST_FOR_A_SEAT} devices are already asking to be {seat.name}. Have the GM answer them first.")
    seat.requests.create(token=token, number=secrets.choice([number for number in NUMBERS if number not in taken]))


def withdraw(log: Log, token: str) -> None:
    SeatRequest.objects.filter(seat__campaign=log.campaign, token=token).delete()


def withdraw_all(log: Log) -> None:
    SeatRequest.objects.filter(seat__campaign=log.campaign).delete()


def answer(log: Log, key: str, approved: bool) -> None:
    asking = current().filter(seat__campaign=log.campaign, key=key).first()
    if asking is None:
        if approved:
            raise Refusal("That device isn't asking any more, so nobody was let in.")
    elif asking.approved is None:
        asking.approved = approved
        asking.save(update_fields=["approved"])
    elif asking.approved and not approved:
        raise Refusal(f"That device was let in already. To cut it off, replace {asking.seat.name}’s personal link.")
    elif approved and not asking.approved:
        raise Refusal("That device was turned away already. It can ask again.")
