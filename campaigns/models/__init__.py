from campaigns.models import _pictures, _seat_requests  # noqa: F401 (Django finds a model by importing it)
from campaigns.models.accounts import SignInLink
from campaigns.models.campaign import Campaign, GameSession
from campaigns.models.entry import Entry, Standing
from campaigns.models.seats import Claim, Link, LinkKind, Seat

__all__ = ["Campaign", "Claim", "Entry", "GameSession", "Link", "LinkKind", "Seat", "SignInLink", "Standing"]
