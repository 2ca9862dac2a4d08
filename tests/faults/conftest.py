import pytest

from tests.server import Server
from tests.visitors import Table


@pytest.fixture(scope="package")
def table(tmp_path_factory):
    """Shared, so each test leaves its server running and its fight playable."""
    server = Server(tmp_path_factory.mktemp("table"), migrated=True)
    table = Table(server)
    with server:
        with table.visitor("gm") as gm:
            table.screen(gm).roll()  # initiative
        yield table
    assert "Traceback" not in server.complaints
    table.assert_log_adds_up()


@pytest.fixture
def screen(table):
    with table.visitor("gm") as gm:
        yield table.screen(gm)
