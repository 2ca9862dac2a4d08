import os
import signal
import subprocess
import sys
from contextlib import suppress
from functools import partial

import httpx
import pytest

from tests.server import Server, free_port
from tests.visitors import ROOT, Table, eventually

pytestmark = pytest.mark.skipif(os.name != "posix", reason="sends Ctrl-C to a process group")


def framing(visitor):
    with suppress(httpx.TransportError):
        return visitor.get("/").headers.get("X-Frame-Options")
    return None


def test_it_serves_pages_and_streams_reloads_and_stops_on_ctrl_c(tmp_path):
    table = Table(server := Server(tmp_path / "data", migrated=True))
    server.port, source = free_port(), tmp_path / "edited_settings.py"
    source.write_text("from boxcars.settings import *\n")
    command = [sys.executable, "-B", "manage.py", "runserver", f"127.0.0.1:{server.port}"]
    environment = server.environment | {"PYTHONPATH": str(tmp_path), "DJANGO_SETTINGS_MODULE": source.stem}
    as_in_a_terminal = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a background job ignores Ctrl-C
    process = subprocess.Popen(command, cwd=ROOT, env=environment, start_new_session=True, preexec_fn=as_in_a_terminal)

    def edit_and_look():
        edited = source.with_suffix(".new")
        edited.write_text("from boxcars.settings import *\nX_FRAME_OPTIONS = 'SAMEORIGIN'\n")
        edited.replace(source)  # in one step, or the reloaded server could read it empty
        return framing(gm) == "SAMEORIGIN"

    try:
        with table.visitor("gm") as gm, table.visitor("player") as player:
            assert eventually(lambda: framing(gm)) == "DENY"
            assert gm.get("/static/css/base.css").status_code == 200
            with player.pulses(table.home) as pulses:
                first = next(pulses)
                table.screen(gm).roll()
                assert next(pulses) != first
                eventually(edit_and_look, within=60)
            with player.pulses(table.home) as pulses:
                next(pulses)
                os.killpg(process.pid, signal.SIGINT)
                assert process.wait(10) == 0
            eventually(lambda: framing(gm) is None)
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
