"""What one GM of a campaign may take from another. The server's owner and the campaign's first GM outrank co-GMs."""

from django.contrib.auth.models import User

from campaigns.models import Campaign, LinkKind


def is_senior(campaign: Campaign, gm: User) -> bool:
    joined = Campaign.gms.through.objects.filter(campaign=campaign, user__is_active=True).order_by("id")
    return gm.is_superuser or joined.values_list("user", flat=True).first() == gm.id


def may_take_off(campaign: Campaign, asker: User, gm: User) -> bool:
    return asker == gm or asker.is_superuser or not is_senior(campaign, gm)


def dismiss(campaign: Campaign, gm: User) -> None:
    """Under the campaign's lock. They may have kept any link, so those that show something without a seat go too."""
    campaign.gms.remove(gm)
    campaign.links.filter(kind__in=[LinkKind.SHEET, LinkKind.TABLE]).delete()
