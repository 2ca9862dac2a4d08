"""Listening on a port and running uvicorn on it."""

import errno
import gc
import socket
import sys
from importlib import import_module

import uvicorn
from django.conf import settings
from django.db import connections

from boxcars.startup import CommandFailed

# A full collection walks all that is remembered of every campaign, and stops the server meanwhile. These make it rare.
GC_THRESHOLDS = (5_000, 5, 200)
# Longer than a proxy keeps an idle connection (Caddy: 2 minutes). A post that it sends as we close one gets a 502.
_KEEP_ALIVE_SECONDS = 150
_MOST_CONNECTIONS_ON_WINDOWS = 400  # its `select` raises an error past 512, which would stop the server
_OVERLAPPING = {"127.0.0.1": "0.0.0.0", "0.0.0.0": "127.0.0.1"}


class Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config) -> None:
        # Their models can't be imported before Django is set up.
        from campaigns.lookout import Lookout
        from encounters._discord.poster import poster
        from encounters.players.live import hub

        super().__init__(config)
        self.hub, self.lookout, self._poster = hub, Lookout(hub.watched), poster

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        import_module(settings.ROOT_URLCONF)
        gc.freeze()  # the code is loaded, and full collections that walk it all are long enough to feel
        gc.set_threshold(*GC_THRESHOLDS)
        sys.setswitchinterval(0.001)  # a roll waits this long after each query while another thread is busy
        self.lookout.start()
        self._poster.start()
        await super().startup(sockets)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.lookout.stop()
        self._poster.stop()
        self.hub.close()
        for client in list(self.server_state.connections):
            if client.transport.get_write_buffer_size():  # it has stopped reading, so its reply would never end
                client.transport.abort()
        await super().shutdown(sockets)


def listen(host: str, port: int) -> socket.socket:
    try:
        if sys.platform != "linux" and host in _OVERLAPPING:
            # Windows and macOS would let both listen, and this computer would reach another server than the phones do.
            _check_free(_OVERLAPPING[host], port)
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            advice = f"Is Boxcars running already? To use another port: boxcars serve --port {port + 1}"
            raise CommandFailed(f"Port {port} is in use. {advice}") from error
        raise CommandFailed(f"Can't listen on {host}, port {port}: {error.strerror}.") from error


def _check_free(host: str, port: int) -> None:
    """Binds without listening, which is what a firewall would ask about."""
    with socket.socket() as probe:
        if sys.platform != "win32":  # there this option would take the port from a running server
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        probe.bind((host, port))


def serve_on(listener: socket.socket) -> None:
    connections.close_all()
    # Replies go out in two writes, and the second must not wait for the first to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    config = uvicorn.Config(
        "boxcars.asgi:application",
        # Windows' default loop closes the listening socket when a phone drops a connection that is being accepted.
        loop="asyncio:SelectorEventLoop",
        limit_concurrency=_MOST_CONNECTIONS_ON_WINDOWS if sys.platform == "win32" else None,
        lifespan="off",
        log_level="warning",
        access_log=False,  # addresses can hold sign-in and invite tokens
        server_header=False,
        proxy_headers=True,  # the scheme and the client, from 127.0.0.1 or FORWARDED_ALLOW_IPS
        timeout_keep_alive=_KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=1,
    )
    Server(config).run(sockets=[listener])
