"""Migrate, serve, and print a sign-in link (the default)."""

import os
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import suppress
from urllib.parse import urlsplit

from django.conf import settings
from django.db import connection

from boxcars.server import listen, serve_on
from boxcars.start_lock import start_lock
from boxcars.startup import CommandFailed, open_database
from boxcars.transfers import failing_with
from boxcars.workers import serve_with_workers

DEFAULT_PORT = 8000
MOST_WORKERS = 64


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--port", type=port_number, default=DEFAULT_PORT, metavar="N", help="default: %(default)s")
    parser.add_argument("--lan", action="store_true", help="let other devices on the network connect")
    parser.add_argument(
        "--public-url",
        type=_origin,
        default=os.environ.get("BOXCARS_PUBLIC_URL") or None,
        metavar="URL",
        help="its address behind a tunnel or proxy",
    )
    parser.add_argument("--host", metavar="ADDRESS", help="the address to listen on, for a proxy on another machine")
    parser.add_argument("--workers", type=_worker_count, default=1, metavar="N", help="processes; default: 1")
    parser.add_argument("--demo", action="store_true", help="add the example campaigns that are missing")


def run(arguments: Namespace) -> None:
    if arguments.host and not (arguments.public_url or arguments.lan):
        raise CommandFailed("--host needs --public-url, for the proxy's address, or --lan.")
    if arguments.workers > 1 and sys.platform == "win32":
        raise CommandFailed("On Windows, Boxcars runs as one process. Leave out --workers.")
    listener = listen(arguments.host or ("0.0.0.0" if arguments.lan else "127.0.0.1"), arguments.port)
    if arguments.lan:
        os.environ["BOXCARS_LAN"] = "1"
    if arguments.public_url:
        os.environ["BOXCARS_PUBLIC_URL"] = arguments.public_url
    open_database()
    with failing_with("Boxcars can't start"):
        _greet(arguments, listener.getsockname()[1], _prepare(arguments.demo))
    with suppress(KeyboardInterrupt):
        serve_on(listener) if arguments.workers == 1 else serve_with_workers(listener, arguments.workers)


def _prepare(demo: bool) -> str:
    """Returns the path of the owner's sign-in link."""
    from campaigns.accounts import new_sign_in_path, the_owner
    from encounters.examples import add_missing_examples

    with start_lock():
        owner = the_owner()
        if demo:
            add_missing_examples(owner)
    return new_sign_in_path(owner)


def _greet(arguments: Namespace, port: int, sign_in_path: str) -> None:
    from campaigns.addresses import network_addresses

    host = arguments.host if arguments.host not in (None, "0.0.0.0") else "127.0.0.1"
    direct = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    address = settings.PUBLIC_URL or direct
    with failing_with(f"Can't write to the data folder, {settings.DATA_FOLDER}"):
        (settings.DATA_FOLDER / "address").write_text(address, encoding="utf-8")
    store = "PostgreSQL" if connection.vendor == "postgresql" else settings.DATA_FOLDER
    print(f"Boxcars is at {address}/ and keeps its data in {store}. Ctrl-C stops it.")
    if settings.PUBLIC_URL:
        print(f"Point the tunnel or proxy at {direct}")
    for nearby in network_addresses()[:1] if arguments.lan else ():
        print(f"Other devices on the network can reach it at http://{nearby}:{port}/")
    if connection.vendor == "postgresql" and not os.environ.get("BOXCARS_SECRET_KEY"):
        print("If several hosts share this database, give them all the same BOXCARS_SECRET_KEY.")
    print(f"Sign in: {address}{sign_in_path}", flush=True)


def _worker_count(text: str) -> int:
    if not (text.isascii() and text.isdigit() and 1 <= int(text) <= MOST_WORKERS):
        raise ArgumentTypeError(f"give a number from 1 to {MOST_WORKERS}")
    return int(text)


def port_number(text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text) <= 65535):
        raise ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def _origin(text: str) -> str:
    parts = urlsplit(text)
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.path.strip("/") or parts.query:
        raise ArgumentTypeError("give an address with no path, such as https://boxcars.example.org")
    # As a browser writes it in an Origin header.
    usual_port = ":443" if parts.scheme == "https" else ":80"
    return f"{parts.scheme}://{parts.netloc.lower().removesuffix(usual_port)}"
