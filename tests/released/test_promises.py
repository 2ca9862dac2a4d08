"""Every name, argument, route and flag of a release keeps working. More may be added."""

import sys
from enum import StrEnum
from pathlib import Path

import pytest
from django.urls import get_resolver, path

from boxcars.commands import serve
from rulebook import dice, story
from rulebook.risus.actions import check
from tests.released.breaks import Release, accepts, takes
from tests.released.snapshot import arguments_of

RELEASES = {each.stem: Release(each.read_text(encoding="utf-8")) for each in Path(__file__).parent.glob("*.txt")}
FIRST = RELEASES["9e846ec"]


@pytest.mark.parametrize("release", sorted(RELEASES))
@pytest.mark.parametrize("broken", [Release.broken_names, Release.broken_routes, Release.broken_commands])
def test_all_that_was_released_still_works(release, broken):
    breaks = list(broken(RELEASES[release]))
    assert not breaks, "\n".join(breaks)


def test_each_kind_of_lost_name_is_noticed(monkeypatch):
    class Orphan:
        pass

    class GivenDice:
        def __init__(self, faces=()):
            self.remaining = list(faces)

        def face(self, sides): ...

    def sum(self): ...

    monkeypatch.setitem(sys.modules, "boxcars.health", None)
    monkeypatch.delattr(dice, "read_numbers")
    monkeypatch.delattr(dice.Pool, "prompt")
    monkeypatch.delattr(serve, "DEFAULT_PORT")
    monkeypatch.setattr(dice, "as_thrown", lambda throws, order: None)
    monkeypatch.setattr(dice, "GivenDice", GivenDice)
    monkeypatch.setattr(dice.Thrown, "sum", sum)
    monkeypatch.setattr(story, "Mark", StrEnum("Mark", [each.name for each in story.Mark][1:]))
    monkeypatch.setattr(story, "Spent", story.Trial)
    monkeypatch.setattr(dice.Dice, "shake", lambda self: None, raising=False)
    monkeypatch.setattr(check, "Check", Orphan)
    assert set(FIRST.broken_names()) >= {
        "boxcars.health is gone",
        "boxcars.commands.serve.DEFAULT_PORT is gone",
        "rulebook.dice.read_numbers() is gone",
        "rulebook.dice.Pool.prompt() is gone",
        "rulebook.dice.as_thrown(throws) has become (throws, order)",
        "rulebook.dice.GivenDice.left is gone",
        "rulebook.dice.Dice demands shake, which classes written for the release lack",
        "rulebook.dice.Thrown.sum is gone",
        "rulebook.story.Mark.PLAIN is gone",
        "rulebook.story.Spent.amount is gone",
        f"rulebook.story.Spent(who, resource, amount) has become {arguments_of(story.Trial)}",
        "rulebook.risus.actions.check.Check.staged() is gone",
    }


@pytest.mark.parametrize(
    ("was", "now", "fits"),
    [
        ("(a, b=)", lambda a, b=1, c=2, *, d=3: 0, True),
        ("(a, b)", lambda a, b=1: 0, True),
        ("(a, /)", lambda renamed: 0, True),
        ("(*, a, b=)", lambda *, c=0, b=1, a: 0, True),
        ("(*, a)", lambda a: 0, True),
        ("(a, *rest, **more)", lambda a, *others, b=1, **named: 0, True),
        ("(a, b=)", lambda a: 0, False),
        ("(a, b=)", lambda a, b: 0, False),
        ("(a, b)", lambda b, a: 0, False),
        ("(a, b=)", lambda a, c=1, b=2: 0, False),
        ("(a)", lambda renamed: 0, False),
        ("(a)", lambda a, b: 0, False),
        ("(a)", lambda a, *, b: 0, False),
        ("(a)", lambda *, a: 0, False),
        ("(a)", lambda a, /: 0, False),
        ("(*, a=)", lambda *, b=1: 0, False),
        ("(*rest)", lambda first=1, *rest: 0, False),
        ("(**more)", lambda: 0, False),
    ],
)
def test_arguments_may_only_be_added_with_defaults(was, now, fits):
    assert accepts(now, was) is fits


@pytest.mark.parametrize(
    ("now", "fits"),
    [
        ("path= [extra=] [--game={a,b,c}] [--lan] [--new=]", True),
        ("[file=] [--game=] [--lan]", True),
        ("file= [--game={a}] [--lan]", False),
        ("file= --game={a,b} [--lan]", False),
        ("file= [--game={a,b}] [--lan=]", False),
        ("file= [--game={a,b}] [--lan] --new=", False),
        ("file= extra= [--game={a,b}] [--lan]", False),
        ("[--game={a,b}] [--lan]", False),
    ],
)
def test_flags_may_only_be_added_as_options(now, fits):
    assert takes(now.split(), ["file=", "[--game={a,b}]", "[--lan]"]) is fits


def test_a_lost_flag_is_noticed(monkeypatch):
    monkeypatch.setattr(serve, "add_arguments", lambda parser: parser.add_argument("--port"))
    assert [each.split()[:2] for each in FIRST.broken_commands()] == [["boxcars", "serve"]]


@pytest.mark.parametrize(
    ("address", "name", "keeps_the_old", "complaint"),
    [
        ("health", "healthz", False, "healthz is not at /healthz"),
        ("healthz", "health", False, "healthz is not at /healthz"),
        ("health<str:rest>", "greedy", True, "/healthz reaches /health<str:rest>, not /healthz"),
    ],
)
def test_a_moved_renamed_or_shadowed_route_is_noticed(monkeypatch, address, name, keeps_the_old, complaint):
    kept = [each for each in get_resolver().url_patterns if keeps_the_old or str(each.pattern) != "healthz"]
    monkeypatch.setattr(get_resolver(), "url_patterns", [path(address, print, name=name), *kept])
    assert list(FIRST.broken_routes()) == [complaint]
