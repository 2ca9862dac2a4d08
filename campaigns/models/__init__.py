from campaigns.models import _notebook, _pictures, _remote, _seat_requests  # noqa: F401 (Django finds models by import)
from campaigns.models.accounts import SignInLink
from campaigns.models.campaign import Campaign, GameSession
from campaigns.models.entry import Entry, Standing
from campaigns.models.seats import Claim, Link, LinkKind, Seat

__all__ = ["Campaign", "Claim", "Entry", "GameSession", "Link", "LinkKind", "Seat", "SignInLink", "Standing"]
