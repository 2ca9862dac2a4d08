from itertools import product

import pytest

from rulebook._readings import read_as_meant, typing_box
from rulebook.dice import GivenDice, Pool
from rulebook.feng_shui.rolls.swerve import ExplodingPool, Swerve, SwerveThrow
from rulebook.refusal import Refusal

SWERVE = SwerveThrow("attack", "ada", "Attack")
DAMAGE = ExplodingPool("damage", "", "Damage", 3)


def pool(count, sides=6, total_will_do=True):
    return Pool("0-0", "ada", "Sailor", count, sides, total_will_do)


def shown(throw, text):
    """The readings under the box: one, or the choices."""
    box, *which = typing_box(0, "Ada", throw, text, "", None).controls
    return [choice.label for choice in which[0].choices] if which else [box.help]


@pytest.mark.parametrize(
    ("throw", "text", "readings"),
    [
        (pool(2), "11", ["1 + 1 = 2", "a total of 11"]),
        (pool(2, 8), " 16 ", ["1 + 6 = 7", "a total of 16"]),
        (SWERVE, "35", ["swerve −2 (positive 3, negative 5)", "swerve +35"]),
        (SWERVE, "b 21", ["boxcars, swerve +1 (positive 2, negative 1)", "boxcars, swerve +21"]),
        (SWERVE, "462", ["swerve −4 (positive 4, negative 6 + 2)", "swerve +462"]),
        (DAMAGE, "123", ["1 + 2 + 3 = 6", "a total of 123"]),
    ],
)
def test_typing_with_two_readings_shows_both_and_is_not_guessed_at(throw, text, readings):
    assert shown(throw, text) == readings
    with pytest.raises(Refusal, match="two ways"):
        throw.read(text, None)


@pytest.mark.parametrize(
    ("throw", "text", "reading"),
    [
        (pool(2), "=11", "a total of 11"),
        (pool(2), "10", "a total of 10"),
        (pool(2), "21", "2 + 1 = 3"),
        (pool(3), "11", "a total of 11"),
        (pool(2, total_will_do=False), "11", "1, 1"),
        (SWERVE, "+12", "swerve +12"),
        (SWERVE, "10", "swerve +10"),
        (SWERVE, "624", "swerve +4 (positive 6 + 2, negative 4)"),
        (SWERVE, "62-4", "swerve +4 (positive 6 + 2, negative 4)"),
        (SWERVE, "6635", "boxcars, swerve −2 (positive 3, negative 5)"),
        (DAMAGE, "14", "a total of 14"),
        (DAMAGE, "16624", "1 + 6 + 6 + 2 + 4 = 19"),
    ],
)
def test_typing_with_one_reading_is_read_back(throw, text, reading):
    assert shown(throw, text) == [f"Reads as {reading}"]


@pytest.mark.parametrize(("throw", "text"), [(SWERVE, "64"), (SWERVE, "66"), (SWERVE, "345"), (DAMAGE, "126")])
def test_faces_that_dont_add_up_are_not_taken_for_a_huge_total(throw, text):
    with pytest.raises(Refusal):
        throw.read(text, None)


def test_a_throw_needs_no_words_of_its_own_for_reading_back():
    class Plain:
        prompt, read = pool(2).prompt, pool(2).read

    assert [shown(Plain(), text) for text in ("2 5", "7")] == [["Reads as 2, 5"], ["Reads as a total of 7"]]
    assert shown(Plain(), "11") == ["1, 1", "a total of 11"]


def test_two_faces_run_together_never_silently_become_something_else():
    for first, second in product(range(1, 6), repeat=2):
        text, meant = f"{first}{second}", f"{first} {second}"
        assert read_as_meant(pool(2), text, meant, None).faces == (first, second)
        assert Swerve.of(read_as_meant(SWERVE, text, meant, None)).total == first - second


def test_a_reading_picked_for_other_typing_does_not_count():
    with pytest.raises(Refusal, match="two ways"):
        read_as_meant(pool(2), "12", "=11", None)
    assert read_as_meant(pool(2), "9", "=11", None).sum == 9


def test_a_total_is_kept_as_its_pool_grows_and_shrinks_back():
    eleven = pool(3).read("11", None)
    assert pool(5).prompt(eleven)[0] == "Sailor: 2d6 more"
    grown = pool(5).read("4 2", eleven)
    assert (grown.sum, pool(5).roll(GivenDice([4, 2]), eleven).sum) == (17, 17)
    assert [pool(count).reuse(grown).sum for count in (5, 4, 3)] == [17, 15, 11]


@pytest.mark.parametrize(
    ("amended", "fits", "does_not"),
    [
        (pool(2), "6 4", "6 5"),
        (pool(2), "5", "4"),
        (pool(3, total_will_do=False), "6 4 1", "6 4 2"),
        (pool(4, total_will_do=False), "6 4 1 6", "6 3 1 1"),
    ],
)
def test_dice_typed_in_place_of_a_total_must_fit_it(amended, fits, does_not):
    eleven = pool(3).read("11", None)
    assert amended.reuse(eleven) is None
    assert amended.read(fits, eleven).sum == sum(map(int, fits.split()))
    with pytest.raises(Refusal, match="doesn't fit the total of 11"):
        amended.read(does_not, eleven)
