"""`python -m tests.hosting.lowest`: a few tests on the oldest libraries that pyproject.toml allows.

Each library is used by at least one. They run on PostgreSQL, so that its driver is too.
"""

import os
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from packaging.requirements import Requirement

from tests.postgres import Cluster

ROOT = Path(__file__).parents[2]
TOOLS = ["beautifulsoup4", "hypothesis", "pytest", "pytest-django", "pytest-xdist"]
TESTS = {
    "tests/hosting/test_processes.py::test_a_player_on_one_process_follows_a_gm_on_another": (
        "asgiref dj-database-url django django-htmx jinja2 markupsafe psycopg psycopg-pool uvicorn"
    ),
    "tests/boxcars/test_command_line.py::test_it_serves_pages_static_files_and_health": "django-csp servestatic",
    "tests/boxcars/test_command_line.py::test_static_files_are_compressed_and_pages_are_not": "starlette",
    "tests/boxcars/test_other_systems.py::test_the_data_is_kept_in_the_users_own_folder": "platformdirs",
    "tests/campaigns/test_signing_in.py::test_the_owner_sets_a_password_and_signs_in_with_it": "django-axes",
    "tests/characters/reading/test_files.py::test_a_short_western_file_is_read_as_it_was_saved": "chardet",
    "tests/characters/reading/test_files.py::test_a_date_cell_is_named_and_never_read_as_a_weapon": "openpyxl",
    "tests/encounters/archive/test_format_1.py::test_an_archive_of_format_1_opens_whole": "msgspec",
    "tests/rulebook/risus/sentences/test_odds.py::test_exploding_dice_match_the_sum_of_their_series": "icepool lark",
    "tests/campaigns/test_reading_pictures.py": "pillow pillow-heif",
    "tests/encounters/notebook/test_drawing.py": "markdown-it-py",
    "tests/encounters/discord/test_posting.py::test_a_shown_picture_is_uploaded_and_taken_back": "httpx",
    "tests/encounters/players/test_sharing.py": "ifaddr segno",
}


def lowest_versions():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    pins = []
    for needed in map(Requirement, project["dependencies"] + project["optional-dependencies"]["postgres"]):
        bounds = [bound.version for bound in needed.specifier if bound.operator == ">="]
        assert bounds, f"Give {needed.name} a lower bound in pyproject.toml."
        assert needed.name in " ".join(TESTS.values()).split(), f"Name a test that uses {needed.name} in TESTS."
        pins.append(f"{needed.name}[{','.join(needed.extras)}]=={bounds[0]}")
    return pins


def install(folder):
    subprocess.run(["uv", "venv", "--quiet", "--python", sys.executable, folder], check=True)
    wanted = ["--editable", ".", *TOOLS, *lowest_versions()]
    options = ["--quiet", "--no-compile-bytecode", "--python", folder]
    subprocess.run(["uv", "pip", "install", *options, *wanted], cwd=ROOT, check=True)
    return Path(folder) / "bin/pytest"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="boxcars-lowest-") as temporary, Cluster() as cluster:
        command = [install(temporary), "-m", "", "-n0", "--quiet", *TESTS]
        environment = os.environ | {"DATABASE_URL": cluster.url}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)  # or the servers would compile the libraries again
        status = subprocess.call(command, cwd=ROOT, env=environment)
    sys.exit(status)
