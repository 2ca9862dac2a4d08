from django.db import models
from django.utils import timezone

from campaigns.keys import KEY_LENGTH, new_key
from campaigns.models.seats import TOKEN_LENGTH, Seat


class SeatRequest(models.Model):
    """A device that says that a seat is its own. It is given the seat only once a GM has approved."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="requests")
    key = models.CharField(max_length=KEY_LENGTH, default=new_key)
    token = models.CharField(max_length=TOKEN_LENGTH)  # the device's cookie
    number = models.PositiveSmallIntegerField()  # shown on the device and to the GM, to tell two that ask apart
    asked = models.DateTimeField(default=timezone.now)
    approved = models.BooleanField(null=True)  # None until a GM answers

    def __str__(self) -> str:
        return f"A request for the seat of {self.seat}"
