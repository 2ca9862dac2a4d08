"""Prints all that a release offers: python tests/released/snapshot.py CHECKOUT > tests/released/COMMIT.txt

It imports nothing from the tests beside it, since `tests` is then the checkout's own package.
"""

import argparse
import ast
import dataclasses
import inspect
import os
import sys
from importlib import import_module
from inspect import Parameter
from pathlib import Path

import django
import msgspec
from django.urls import URLResolver, get_resolver

PACKAGES = ("boxcars", "campaigns", "characters", "encounters", "rulebook")
WIDTH = 120
LEGEND = """\
# Made by snapshot.py, and never edited. `name=` has a default, and `class A: b.B` offers all that B does.
# Each argument of a `struct` is an attribute too.
# A flag in [brackets] can be left out, `=` takes a value, and {braces} hold the choices."""


class _Default:
    def __repr__(self):
        return ""


def parameters_of(function):
    if not (isinstance(function, type) and issubclass(function, msgspec.Struct)):
        return list(inspect.signature(function).parameters.values())
    # A struct's own signature evaluates its annotations, some of which are imported only for the type checker.
    defaults = dict(zip(reversed(function.__struct_fields__), reversed(function.__struct_defaults__), strict=False))
    return [
        Parameter(
            name,
            Parameter.POSITIONAL_OR_KEYWORD if name in function.__match_args__ else Parameter.KEYWORD_ONLY,
            default=Parameter.empty if defaults.get(name, msgspec.NODEFAULT) is msgspec.NODEFAULT else None,
        )
        for name in function.__struct_fields__
    ]


def arguments_of(function):
    """Its signature, less annotations and the values of defaults: "(a, b=, *, c=)"."""
    bare = [
        each.replace(annotation=each.empty, default=each.empty if each.default is each.empty else _Default())
        for each in parameters_of(function)
    ]
    return str(inspect.Signature(bare))


def is_ours(kind):
    return kind.__module__.partition(".")[0] in PACKAGES


def routes(patterns=None, path="", namespace=""):
    """Each route's name and whole path."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(each, URLResolver):
            inner = f"{namespace}{each.namespace}:" if each.namespace else namespace
            yield from routes(each.url_patterns, path + str(each.pattern), inner)
        else:
            yield f"{namespace}{each.name}", f"/{path}{each.pattern}"


def commands(parser=None):
    """Each command, and its arguments as the snapshot writes them."""
    parser = parser or import_module("boxcars.cli")._parser()
    words, found = [], {}
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for command in action.choices.values():
                found |= commands(command)
        elif not isinstance(action, argparse._HelpAction):
            choices = "{" + ",".join(action.choices) + "}" if action.choices else ""
            for flag in action.option_strings or [action.dest]:
                word = flag + "=" * (action.nargs != 0) + choices
                words.append(word if action.required else f"[{word}]")
    return {parser.prog: words} | found


def _defined(body):
    for node in body:
        match node:
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                yield node.name, node
            case ast.Assign() | ast.AnnAssign():
                for target in getattr(node, "targets", None) or [node.target]:
                    names = target.elts if isinstance(target, ast.Tuple) else [target]
                    yield from ((name.id, node) for name in names if isinstance(name, ast.Name))


def _public(pairs):
    return {name: node for name, node in pairs if not name.startswith("_")}


def _set_on_self(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store) and ast.unparse(node.value) == "self":
            yield node.attr, node


def _entry(owner, name, node):
    value = inspect.getattr_static(owner, name, None)
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and (callable(value) or isinstance(value, classmethod)):
        function = getattr(owner, name)
        return "async " * inspect.iscoroutinefunction(function) + name + arguments_of(function)
    return name


def _class(kind, node):
    ancestors = [each for each in kind.__mro__ if is_ours(each)]
    has_fields = dataclasses.is_dataclass(kind) or hasattr(kind, "__struct_fields__") or issubclass(kind, tuple)
    is_protocol = getattr(kind, "_is_protocol", False)
    is_made_here = not is_protocol and (has_fields or any("__init__" in vars(each) for each in ancestors))
    bases = ", ".join(f"{base.__module__}.{base.__name__}" for base in kind.__bases__ if is_ours(base))
    word = "struct" if has_fields else "class"
    yield f"  {word} {node.name}{arguments_of(kind) if is_made_here else ''}{bases and ': '}{bases}"
    members = _public(_set_on_self(node)) | _public(_defined(node.body))
    members.pop("Meta", None)  # Django's options, which it takes off the class
    for field in parameters_of(kind) if has_fields else ():
        members.pop(field.name, None)
    yield from _wrapped([_entry(kind, name, each) for name, each in members.items()], "    ")


def _module(name, path):
    module = import_module(name)
    defined = _public(_defined(ast.parse(path.read_text(encoding="utf-8")).body))
    defined = dict.fromkeys(getattr(module, "__all__", ())) | defined
    classes = {name: node for name, node in defined.items() if isinstance(node, ast.ClassDef)}
    yield f"module {name}"
    yield from _wrapped([_entry(module, name, node) for name, node in defined.items() if name not in classes], "  ")
    for name, node in classes.items():
        yield from _class(getattr(module, name), node)


def _wrapped(entries, indent):
    lines = []
    for entry in entries:
        if lines and len(f"{lines[-1]}; {entry}") <= WIDTH:
            lines[-1] += f"; {entry}"
        else:
            lines.append(indent + entry)
    return lines


def main(checkout):
    sys.path.insert(0, str(checkout))
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    print(LEGEND)
    for command, words in commands().items():
        print(f"command {command}:", *words)
    for name, path in routes():
        print("route", name, path)
    for package in PACKAGES:
        for path in sorted((checkout / package).rglob("*.py")):
            parts = [part for part in path.relative_to(checkout).with_suffix("").parts if part != "__init__"]
            if "migrations" not in parts and not any(part.startswith("_") for part in parts):
                print(*_module(".".join(parts), path), sep="\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
