import pytest

from rulebook import _any_dice
from rulebook.dice import GivenDice
from rulebook.lines import plain
from rulebook.refusal import Refusal


@pytest.mark.parametrize(
    ("text", "faces", "told"),
    [
        ("2d10+3", [7, 10], "2d10+3: 20"),
        (" D20 ", [4], "1d20: 4"),
        ("1d4 − 2d6 - 1", [1, 6, 5], "1d4−2d6−1: −11"),
        ("5+d%", [100], "5+1d100: 105"),
        ("d6 for the half–open {door}", [2], "1d6 (for the half–open {door}): 2"),
        ("2d6, damage", [2, 3], "2d6 (damage): 5"),
    ],
)
def test_dice_are_added_up_as_written(text, faces, told):
    dice = GivenDice(faces)
    story, progress = _any_dice.roll(text, "Pat", dice)
    assert plain(story.sentence) == f"Pat rolls {told}." and not dice.left
    assert [face for thrown in progress.thrown.values() for face in thrown.faces] == faces


def test_what_isnt_understood_whole_throws_no_die():
    unreadable = ["", "7", "d", "2d6+", "2d6 +", "2d6 3", "2d6 d8", "2d6*2", "2d6 * 2", "4d6kh3", "2d6!", "2d6 + x"]
    past_limits = ["0d6", "d1", "d0", "d101", "101d6", "60d6+41d6", "d6+10000", "9" * 150 + "d6", "d6+" * 5_000 + "1"]
    for text in unreadable + past_limits:
        with pytest.raises(Refusal):
            _any_dice.roll(text, "Pat", GivenDice())
