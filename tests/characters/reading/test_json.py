import json

import pytest

from characters.reading import Unreadable
from tests.characters.reading.briefly import drafts, only

BRAM = {"name": "Bram", "cliches": ["Poacher (4)", "Cook (2)"], "attack": 13, "defense": 12}


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(BRAM),
        json.dumps([BRAM, BRAM], indent=2),
        json.dumps(BRAM["cliches"], indent=2),
        json.dumps({"actors": [BRAM]}, indent="\t")[:-20],
        f"{json.dumps(BRAM)}\n{json.dumps(BRAM)}",
        f"My hero:\n```json\n{json.dumps(BRAM, indent=2)}\n```",
    ],
    ids=["object", "list", "strings", "cut short", "a line each", "in a post"],
)
def test_json_is_refused_by_name(text):
    with pytest.raises(Unreadable, match="JSON"):
        drafts(text)


@pytest.mark.parametrize("text", ["[2] Witch", "[b]Mab[/b]\nWitch [2]", "Mab\nWitch {2}"])
def test_brackets_alone_are_not_json(text):
    assert only(text).cliches[0].name == "Witch"
