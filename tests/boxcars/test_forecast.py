import json

import pytest

from boxcars.cli import main


@pytest.fixture
def run(tmp_path, capsys):
    def run(*more, heroes=b"Ada: Sailor (3)", foes=b"Ogre: Brute (3)", game="risus"):
        (tmp_path / "heroes").write_bytes(heroes)
        (tmp_path / "foes").write_bytes(foes)
        files = ["--heroes", str(tmp_path / "heroes"), "--foes", str(tmp_path / "foes")]
        status, said = main(["forecast", "--game", game, *files, *more]), capsys.readouterr()
        return json.loads(said.out) if status == 0 else said.err

    return run


def test_the_same_seed_gives_the_same_answer(run):
    first, again, other = (run("--fights", "40", "--seed", seed) for seed in "112")
    assert first == again != other
    assert first["fights"] == 40 and 0 < first["low"] < first["win"] < first["high"] < 1


def test_by_default_it_plays_until_it_is_within_five_points(run):
    answer = run("--hero-tactics", "plain", heroes=b"Ada: Sailor (1)", foes=b"Ogre: Brute (1)")
    assert answer["high"] - answer["low"] <= 0.1 and answer["low"] - 0.03 < 0.5 < answer["high"] + 0.03


def test_switches_and_table_rules_are_played(run):
    def chance(*more):
        return run("--fights", "40", *more, heroes=b"Ada: Sailor (2)", foes=b"Ogre: Brute (4)")["win"]

    assert chance("--table-rule", '+5 dice with "Sailor".') > 0.7 > 0.1 > chance()
    assert chance("--rules", "best-of-set,funky") > 0.1


def test_feng_shui_is_played(run):
    sides = {"heroes": b"Ada: Guns 15, Defense 14", "foes": b"Thugs x2 (mooks): Attack 8, Defense 13, Speed 5"}
    assert run("--fights", "10", game="feng-shui", **sides)["win"] == 1


def test_what_cannot_be_played_is_refused_with_the_reason(run):
    assert "no rule called “flying”" in run("--rules", "flying")
    assert "Did you mean “reroll”?" in run("--table-rule", "Rerol 1s.")
    assert "foes" in run(foes=b"")
    with pytest.raises(SystemExit):
        run("--fights", "0")
