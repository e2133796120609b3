"""Keep the translations in step with the code: `update` them, or `check` that they are.

The compiled catalogues are committed, so that running Kaboot needs no gettext. This does.
"""

import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from gettext import GNUTranslations
from pathlib import Path

from babel.messages.catalog import Message
from babel.messages.pofile import read_po

ROOT = Path(__file__).resolve().parents[1]
SOURCES = ("config", "clubs", "scoring", "tournaments", "rankings", "templates", "locale")
GAP = re.compile(r"%\(\w+\)[sd]")


def update(root: Path, languages: list[str]) -> None:
    """Run Django's two commands with no project around them, so that they read only `root`."""
    django = [sys.executable, "-m", "django"]
    new = [f"--locale={language}" for language in languages] or ["--all"]
    ignored = [f"--ignore={name}" for name in ("tests", "benchmarks", "docs")]
    options = ["--no-location", "--no-obsolete", "--no-wrap", "--verbosity=0"]
    subprocess.run([*django, "makemessages", *new, *ignored, *options], cwd=root, check=True)
    for source in (root / "locale").glob("*/LC_MESSAGES/django.po"):
        text = re.sub(r'"POT-Creation-Date: .*\n', "", source.read_text("utf-8"))
        source.write_text(text, "utf-8")
        subprocess.run(
            ["msgfmt", "--check-format", "-o", source.with_suffix(".mo"), source], check=True
        )


def faults_of(message: Message) -> Iterator[str]:
    english = [message.id] if isinstance(message.id, str) else message.id
    forms = [message.string or ""] if not message.pluralizable else message.string or [""]
    gaps = {gap for text in english for gap in GAP.findall(text)}
    if message.fuzzy:
        yield "fuzzy"
    if not all(forms):
        yield "untranslated"
    # "One match" and "two matches" may leave their number out, but some form must use each gap.
    elif {gap for form in forms for gap in GAP.findall(form)} != gaps:
        yield "its placeholders differ"


def compiled(path: Path) -> object:
    if not path.exists():
        return None
    with path.open("rb") as file:
        return vars(GNUTranslations(file))["_catalog"]


def faults() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        fresh = Path(folder)
        for name in SOURCES:
            shutil.copytree(ROOT / name, fresh / name)
        update(fresh, [])
        sources = sorted(fresh.glob("locale/*/LC_MESSAGES/django.po"))
        if not sources:
            yield "There is no catalogue."
        for source in sources:
            name = source.relative_to(fresh)
            with source.open("rb") as file:
                messages = [message for message in read_po(file) if message.id]
            for message in messages:
                yield from (f"{name}: {fault}: {message.id!r}" for fault in faults_of(message))
            if compiled(source.with_suffix(".mo")) != compiled(ROOT / name.with_suffix(".mo")):
                yield f"{name.with_suffix('.mo')} is stale. Run: python locale/catalogues.py update"


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["update", *languages]:
            update(ROOT, languages)
        case ["check"]:
            sys.exit("\n".join(faults()) or 0)
        case _:
            sys.exit("usage: python locale/catalogues.py update [NEW_LANGUAGE] | check")
