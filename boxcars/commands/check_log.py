"""Check that every campaign's log adds up to its present state."""

from argparse import Namespace

from boxcars.startup import open_database
from boxcars.transfers import _one_moment, failing_with, printable


def run(arguments: Namespace) -> int:
    open_database()

    from campaigns.models import Campaign
    from encounters.audit import discrepancies

    sound = True
    with failing_with("Can't check the log"), _one_moment():
        for campaign in Campaign.objects.filter(ready=True).order_by("id"):
            found = discrepancies(campaign)
            sound = sound and not found
            for line in found or [f"{campaign.last_number} entries add up"]:
                print(f"Campaign {campaign.id}: {printable(line)}")
    return 0 if sound else 1
