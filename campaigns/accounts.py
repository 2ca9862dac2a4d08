"""GMs' accounts, and one-time sign-in links."""

import hashlib
import secrets
from datetime import timedelta

from django.contrib.auth.models import User
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from campaigns._seniority import dismiss
from campaigns.log import writing
from campaigns.models import SignInLink

LINK_LIFETIME = timedelta(minutes=15)
INVITATION_LIFETIME = timedelta(days=7)


def the_owner() -> User:
    return User.objects.filter(is_superuser=True).order_by("id").first() or User.objects.create_superuser("gm")


def new_sign_in_path(user: User, lifetime: timedelta = LINK_LIFETIME, token: str = "") -> str:
    token, now = token or secrets.token_urlsafe(24), timezone.now()
    SignInLink.objects.filter(expires__lt=now).delete()
    SignInLink.objects.create(digest=digest(token), user=user, expires=now + lifetime)
    return reverse("sign-in-link", args=[token])


def invite(user: User, token: str = "") -> str:
    """A sign-in link that lasts long enough to be sent, in place of any earlier one."""
    SignInLink.objects.filter(user=user).delete()
    return new_sign_in_path(user, INVITATION_LIFETIME, token)


@transaction.atomic
def close_account(user: User, heir: User) -> None:
    """Campaigns that would be left with no GM go to `heir`."""
    for campaign in user.campaigns.order_by("id"):
        with writing(campaign, heir.username):
            dismiss(campaign, user)
            if not campaign.gms.exists():
                campaign.gms.add(heir)
    user.delete()


def find_link(token: str) -> SignInLink | None:
    return SignInLink.objects.filter(digest=digest(token), expires__gt=timezone.now()).first()


@transaction.atomic
def use_link(token: str) -> User | None:
    link = find_link(token)
    deleted, _ = SignInLink.objects.filter(id=link.id).delete() if link else (0, {})
    return link.user if link and deleted else None


def digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
