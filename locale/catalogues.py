"""Keep the translations in step with the code: `update` them, or `check` that they are.

The compiled catalogues are committed, so that running Kaboot needs no gettext. This does.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from gettext import GNUTranslations
from pathlib import Path

from babel.messages.catalog import Message
from babel.messages.pofile import read_po

ROOT = Path(__file__).resolve().parents[1]
SOURCES = ("config", "core", "clubs", "scoring", "tournaments", "rankings", "templates", "locale")
CATALOGUES = "locale/*/LC_MESSAGES/django.po"
GAP = re.compile(r"%\(\w+\)[sd]|%[sd]|\{\w+\}")
TAG = re.compile(r"</?\w+>")
# What gettext leaves in a header for a person to fill in, or changes on every run.
BOILERPLATE = re.compile(
    r"\A# SOME DESCRIPTIVE TITLE.*?#, fuzzy\n"
    r'|^"(?:POT-Creation-Date|PO-Revision-Date: YEAR|Last-Translator: FULL NAME'
    r"|Language-Team: LANGUAGE|Report-Msgid-Bugs-To)[^\n]*\n",
    re.DOTALL | re.MULTILINE,
)


def extract(root: Path, languages: Sequence[str] = ()) -> None:
    """Run makemessages with no project around it, so that it reads and writes only `root`."""
    chosen = [f"--locale={language}" for language in languages] or ["--all"]
    ignored = [f"--ignore={path.name}/*" for path in root.iterdir() if path.name not in SOURCES]
    options = ["--no-location", "--no-obsolete", "--no-wrap", "--verbosity=0"]
    subprocess.run(
        [sys.executable, "-m", "django", "makemessages", *chosen, *ignored, *options],
        cwd=root,
        env={name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"},
        check=True,
    )
    for source in root.glob(CATALOGUES):
        text = BOILERPLATE.sub("", source.read_text("utf-8")).replace("PACKAGE VERSION", "Kaboot")
        text = text.replace('"Language: \\n"', f'"Language: {source.parents[1].name}\\n"')
        source.write_text(text, "utf-8")


def compile_catalogue(source: Path) -> bool:
    """False if msgfmt refuses it, and has said why."""
    command = ["msgfmt", "--check-format", "-o", str(source.with_suffix(".mo")), str(source)]
    return subprocess.run(command, check=False).returncode == 0


def update(root: Path, languages: Sequence[str] = ()) -> Iterator[str]:
    extract(root, languages)
    for source in sorted(root.glob(CATALOGUES)):
        if not compile_catalogue(source):
            yield f"{source.relative_to(root)} does not compile."


def faults_of(message: Message) -> Iterator[str]:
    english = [message.id] if isinstance(message.id, str) else message.id
    forms = [message.string] if isinstance(message.string, str) else message.string or [""]
    gaps = {gap for text in english for gap in GAP.findall(text)}
    if message.fuzzy:
        yield "fuzzy"
    elif not all(forms):
        yield "untranslated"
    # "One match" and "two matches" may leave a named number out, but some form must use each gap.
    elif {gap for form in forms for gap in GAP.findall(form)} != gaps or any(
        gap not in form for gap in gaps & {"%d", "%s"} for form in forms
    ):
        yield "its placeholders differ"
    elif any(sorted(TAG.findall(form)) != sorted(TAG.findall(english[0])) for form in forms):
        yield "its tags differ"


def compiled(path: Path) -> object:
    if not path.exists():
        return None
    with path.open("rb") as file:
        return vars(GNUTranslations(file))["_catalog"]


def check(root: Path) -> Iterator[str]:
    """Update a copy of the project, and say what is missing from it or has changed."""
    with tempfile.TemporaryDirectory() as folder:
        fresh = Path(folder)
        for path in root.iterdir():
            if path.name in SOURCES:
                shutil.copytree(path, fresh / path.name, ignore=shutil.ignore_patterns("*.pyc"))
        yield from update(fresh)
        sources = sorted(fresh.glob(CATALOGUES))
        if not sources:
            yield "There is no catalogue."
        for source in sources:
            name = source.relative_to(fresh)
            with source.open("rb") as file:
                messages = [message for message in read_po(file) if message.id]
            for message in messages:
                yield from (f"{name}: {fault}: {message.id!r}" for fault in faults_of(message))
            if compiled(source.with_suffix(".mo")) != compiled(root / name.with_suffix(".mo")):
                yield f"{name.with_suffix('.mo')} is stale. Run: python locale/catalogues.py update"


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["update", *languages]:
            sys.exit("\n".join(update(ROOT, languages)) or 0)
        case ["check"]:
            sys.exit("\n".join(check(ROOT)) or 0)
        case _:
            sys.exit("usage: python locale/catalogues.py update [NEW_LANGUAGE] | check")
