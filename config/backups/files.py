"""Files that appear whole or not at all, and that only their owner can read."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.utils import timezone


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """An empty private file, which takes the place of `path` if the block ends well."""
    with tempfile.TemporaryDirectory(prefix=".kaboot-draft-", dir=path.parent) as folder:
        draft = Path(folder) / "draft"
        draft.touch(mode=0o600)
        yield draft
        _sync(draft, os.O_RDWR)
        draft.replace(path)
    with suppress(OSError):  # Windows and some network drives cannot sync a folder
        _sync(path.parent, os.O_RDONLY)


def aside(occasion: str, ending: str) -> Path:
    """A new name in the folder of old data. One occasion's names sort by age."""
    folder = Path(settings.DATA_DIR) / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder / f"{occasion}-{timezone.now():%Y%m%d-%H%M%S-%f}{ending}"


def _sync(path: Path, flags: int) -> None:
    descriptor = os.open(path, flags)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
