"""Which tests run when, by the start of their ids. CI runs every one."""

# `uv run pytest` leaves these out, unless they are named.
DRILLS = (
    "tests/faults/",
    "tests/hosting/",
    "tests/browser/",
    "tests/boxcars/test_backups.py",
    "tests/boxcars/test_behind_a_proxy.py",
    "tests/boxcars/test_command_line.py",
)
# A whole fight of each game, so that the quick run meets a browser too.
NOT_DRILLS = ("tests/browser/test_keyboard.py::test_a_whole_",)

# These run on PostgreSQL too. A single test joins them with the mark `postgresql`.
DIFFER_BY_DATABASE = (
    # Locks, notices between processes, and the database's own failures.
    "tests/campaigns/test_hub.py",
    "tests/campaigns/test_memory.py",
    "tests/encounters/discord/test_failures.py::test_an_outage_",
    "tests/encounters/test_sending_twice.py",
    "tests/faults/test_crowding.py",
    "tests/faults/test_storage.py",
    "tests/hosting/test_moving.py",
    "tests/hosting/test_processes.py::test_a_",
    "tests/hosting/test_processes.py::test_hosts_",
    "tests/hosting/test_processes.py::test_one_turn_",
    "tests/hosting/test_processes.py::test_pages_",
    # What a column refuses: a NUL, a long text, a large number.
    "tests/encounters/archive/test_forgeries.py",
    "tests/faults/test_junk.py",
    # Letter case, sorting and searching.
    "tests/campaigns/test_gm_names.py",
    "tests/campaigns/test_signing_in.py",
    "tests/characters/test_roster.py",
    "tests/encounters/history/test_log.py",
    "tests/encounters/history/test_search.py",
    "tests/encounters/players/test_joining.py",
    "tests/encounters/test_names.py",
    # Stored JSON, whose keys PostgreSQL reorders, and the statements that bypass the ORM.
    "tests/campaigns/test_rule_order.py",
    "tests/campaigns/test_worded_rules.py",
    "tests/encounters/archive/test_format_1.py",
    "tests/encounters/archive/test_round_trip.py",
    "tests/encounters/history/test_dice.py",
    "tests/encounters/test_acting.py",
    "tests/encounters/test_feng_shui_table.py",
    "tests/encounters/test_questions.py",
    "tests/encounters/test_revisions.py",
    "tests/encounters/test_undoing.py",
)

# Workers take files in this order. Ending on quick ones, they finish together.
SLOWEST_FIRST = ("tests/browser/", "tests/faults/", "tests/hosting/", "tests/boxcars/", "tests/encounters/")
