"""The `boxcars` command. Each module of `boxcars.commands` is a subcommand, with `add_arguments` and `run`."""

import argparse
import io
import pkgutil
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import version

from boxcars import commands
from boxcars.startup import CommandFailed


def main(argv: Sequence[str] | None = None) -> int:
    _print_any_letter()
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, "serve")
    arguments = _parser().parse_args(words)
    try:
        return int(arguments.run(arguments) or 0)
    except CommandFailed as failure:
        print(failure, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _print_any_letter() -> None:
    """Windows writes to a file or pipe in a code page, which lacks most of the letters that a name can hold."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="backslashreplace")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="boxcars", description="Run Risus and Feng Shui 2 fights from a browser.")
    parser.add_argument("--version", action="version", version=version("boxcars"))
    subcommands = parser.add_subparsers(title="commands", required=True)
    for found in sorted(pkgutil.iter_modules(commands.__path__), key=lambda each: _command_of(each.name)):
        module = import_module(f"{commands.__name__}.{found.name}")
        name = _command_of(found.name)
        subparser = subcommands.add_parser(name, help=module.__doc__, description=module.__doc__)
        if hasattr(module, "add_arguments"):
            module.add_arguments(subparser)
        subparser.set_defaults(run=module.run)
    return parser


def _command_of(module: str) -> str:
    """A private module's command is as public as any other."""
    return module.lstrip("_").replace("_", "-")
