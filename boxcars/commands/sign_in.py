"""Print a new one-time sign-in link for the owner."""

from argparse import Namespace

from boxcars.commands.serve import DEFAULT_PORT
from boxcars.startup import open_database
from boxcars.transfers import failing_with


def run(arguments: Namespace) -> None:
    open_database()

    from django.conf import settings

    from campaigns.accounts import new_sign_in_path, the_owner

    last_served = settings.DATA_FOLDER / "address"
    fallback = last_served.read_text(encoding="utf-8") if last_served.exists() else f"http://127.0.0.1:{DEFAULT_PORT}"
    with failing_with("Can't make a sign-in link"):
        print(f"Sign in: {settings.PUBLIC_URL or fallback}{new_sign_in_path(the_owner())}")
