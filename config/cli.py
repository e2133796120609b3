"""The `kaboot` command. Each subcommand is a Django management command of the same name."""

import gc
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, find_commands, load_command_class

COMMANDS = sorted(find_commands(str(Path(__file__).parent / "management")))
# Between collections. At Python's 700, every request has several, and a migration thousands.
YOUNG_OBJECTS = 20_000


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    if arguments == ["--version"]:
        print(version("kaboot"))
        return 0
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
        arguments.insert(0, "serve")
    gc.set_threshold(YOUNG_OBJECTS)
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    try:
        django.setup()
    except ImproperlyConfigured as error:
        print(error, file=sys.stderr)
        return 1
    name, *rest = arguments
    if name == "manage":
        execute_from_command_line(["kaboot manage", *rest])
    elif name in COMMANDS:
        load_command_class("config", name).run_from_argv(["kaboot", name, *rest])
    elif name in ("-h", "--help", "help"):
        print(_usage())
    else:
        print(f"Kaboot has no command “{name}”.\n\n{_usage()}", file=sys.stderr)
        return 2
    return 0


def _usage() -> str:
    summaries = {name: load_command_class("config", name).help for name in COMMANDS}
    summaries["manage"] = "Run one of Django's own commands."
    lines = [f"  {name:<10}{summary}" for name, summary in summaries.items()]
    return "\n".join(["usage: kaboot COMMAND [--help]", "", *lines])
