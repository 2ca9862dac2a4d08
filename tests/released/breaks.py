"""What in a release's snapshot doesn't work with the code as it stands."""

import dis
import inspect
import re
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from inspect import Parameter

from django.urls import Resolver404, resolve

from tests.released import snapshot

GONE = object()
BY_PLACE = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
STARS = {"*": Parameter.VAR_POSITIONAL, "**": Parameter.VAR_KEYWORD}
SAMPLES = {"int": "7", "uuid": "0" * 8 + "-0000" * 3 + "-" + "0" * 12}


@dataclass
class Offered:
    """A module or a class. A member is its entry in the snapshot, such as "roll(self, dice=)"."""

    arguments: str = ""
    bases: list[str] = field(default_factory=list)
    members: dict[str, str] = field(default_factory=dict)


class Release:
    def __init__(self, text):
        self.commands, self.routes, self.modules, self.classes = {}, [], {}, {}
        for line in text.splitlines():
            kind, _, rest = line.strip().partition(" ")
            if line.startswith("#"):
                continue
            if line.startswith("command "):
                command, _, words = rest.partition(":")
                self.commands[command] = words.split()
            elif line.startswith("route "):
                self.routes.append(tuple(rest.split()))
            elif line.startswith("module "):
                module = rest
                owner = self.modules[module] = Offered()
            elif kind in ("class", "struct"):
                name, arguments, bases = re.fullmatch(r"(\w+)(\(.*\))?:?(.*)", rest).groups("")
                owner = self.classes[f"{module}.{name}"] = Offered(arguments, bases.replace(",", "").split())
                if kind == "struct":
                    owner.members = {each.name: each.name for each in _parameters(arguments)}
            else:
                entries = line.strip().split("; ")
                owner.members |= {entry.removeprefix("async ").partition("(")[0]: entry for entry in entries}

    def broken_names(self):
        for name, offered in self.modules.items():
            if (module := _imported(name)) is GONE:
                yield f"{name} is gone"
            else:
                yield from _broken_members(name, module, offered.members)
        for name, offered in self.classes.items():
            module, _, short = name.rpartition(".")
            kind = getattr(_imported(module), short, GONE)
            if kind is GONE:
                yield f"{name} is gone"
                continue
            if offered.arguments and not accepts(kind, offered.arguments):
                yield f"{name}{offered.arguments} has become {snapshot.arguments_of(kind)}"
            members = self._with_inherited(name)
            yield from _broken_members(name, kind, members)
            for demand in sorted(_demands(kind) - set(members)):
                yield f"{name} demands {demand}, which classes written for the release lack"

    def broken_routes(self):
        present = set(snapshot.routes())
        for name, path in self.routes:
            sample = re.sub(r"<(\w+)[^>]*>", lambda found: SAMPLES.get(found[1], "abc"), path)
            if (name, path) not in present:
                yield f"{name} is not at {path}"
            elif (reached := _reached(sample)) != path:
                yield f"{sample} reaches {reached}, not {path}"

    def broken_commands(self):
        present = snapshot.commands()
        for command, words in self.commands.items():
            if command not in present:
                yield f"{command} is gone"
            elif not takes(present[command], words):
                yield f"{command} {' '.join(words)} has become {' '.join(present[command])}"

    def _with_inherited(self, name):
        offered, members = self.classes.get(name, Offered()), {}
        for base in reversed(offered.bases):
            members |= self._with_inherited(base)
        return members | offered.members


def accepts(function, arguments):
    """Whether every call that fitted these arguments, such as "(a, b=)", fits the function and means the same."""
    old, new = _parameters(arguments), snapshot.parameters_of(function)
    old_places, new_places = ([each for each in side if each.kind in BY_PLACE] for side in (old, new))
    old_stars, new_stars = ({each.kind for each in side} & {*STARS.values()} for side in (old, new))
    if old_stars - new_stars or len(new_places) < len(old_places):
        return False
    if Parameter.VAR_POSITIONAL in old_stars and len(new_places) > len(old_places):
        return False
    by_name = {each.name: each for each in new if each.kind in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY)}
    pairs = list(zip(old_places, new_places, strict=False))
    pairs += [(each, by_name.get(each.name)) for each in old if each.kind is each.KEYWORD_ONLY]
    named = [(was, now) for was, now in pairs if was.kind is not was.POSITIONAL_ONLY]
    if any(now is None or by_name.get(was.name) is not now for was, now in named):
        return False
    always_given = {now.name for was, now in pairs if was.default is was.empty}
    return all(each.name in always_given or each.default is not each.empty or each.kind in new_stars for each in new)


def takes(words, old_words):
    """Whether every command line that fitted the old words still fits."""
    old, new = _flags(old_words), _flags(words)
    for name, (takes_value, choices, _) in old.items():
        if name not in new or new[name][0] != takes_value or (new[name][1] and not set() < choices <= new[name][1]):
            return False
    always_given = {name for name, (_, _, required) in old.items() if required}
    return all(name in always_given for name, (_, _, required) in new.items() if required)


def _flags(words):
    """Whether each takes a value, its choices, and whether it is required. A bare argument goes by its place."""
    flags, places = {}, iter(range(len(words)))
    for word in words:
        name, equals, choices = word.strip("[]").partition("=")
        flags[name if name[0] == "-" else next(places)] = equals, {*re.findall(r"[^{,}]+", choices)}, word[0] != "["
    return flags


def _parameters(arguments):
    found, kind = [], Parameter.POSITIONAL_OR_KEYWORD
    for word in re.findall(r"[^(), ]+", arguments):
        name = word.strip("*=")
        if word == "/":
            found = [each.replace(kind=Parameter.POSITIONAL_ONLY) for each in found]
        elif word.startswith("*"):
            kind = Parameter.KEYWORD_ONLY
            found += [Parameter(name, STARS[word.removesuffix(name)])] if name else []
        else:
            found.append(Parameter(name, kind, default=None if word.endswith("=") else Parameter.empty))
    return found


def _imported(name):
    try:
        return import_module(name)
    except ModuleNotFoundError:
        return GONE


def _reached(path):
    try:
        return f"/{resolve(path).route}"
    except Resolver404:
        return "nothing"


def _broken_members(where, owner, members):
    for name, entry in members.items():
        _, bracket, arguments = entry.partition("(")
        if bracket:
            function = getattr(owner, name, GONE)
            if not callable(function):
                yield f"{where}.{name}() is gone"
            elif inspect.iscoroutinefunction(function) != entry.startswith("async "):
                yield f"{where}.{name}() has changed whether it is awaited"
            elif not accepts(function, bracket + arguments):
                yield f"{where}.{entry} has become {snapshot.arguments_of(function)}"
        elif inspect.ismodule(owner):
            yield from [] if hasattr(owner, name) else [f"{where}.{name} is gone"]
        elif not _has_attribute(owner, name):
            yield f"{where}.{name} is gone"


def _demands(kind):
    """The public members that a subclass, or a class that fits a protocol, must supply."""
    names = {*getattr(kind, "__abstractmethods__", ())}
    if getattr(kind, "_is_protocol", False):
        names |= {*vars(kind), *inspect.get_annotations(kind)}
    return {name for name in names if not name.startswith("_")}


def _has_attribute(kind, name):
    value = inspect.getattr_static(kind, name, GONE)
    if inspect.isfunction(value):
        return value.__name__ != name  # an alias of a function will do, but a method in a value's place won't
    return value is not GONE or any(name in _on_instances(each) for each in kind.__mro__)


@cache
def _on_instances(kind):
    """Attributes that a class lacks but its instances have: annotated, a form's fields, or set by a method."""
    names = {*inspect.get_annotations(kind), *vars(kind).get("declared_fields", ())}
    for method in filter(inspect.isfunction, vars(kind).values()):
        names |= {step.argval for step in dis.get_instructions(method) if step.opname == "STORE_ATTR"}
    return names
