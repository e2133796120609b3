"""The folder that holds the database and the secret key."""

import secrets
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock
from platformdirs import user_data_path


def data_folder(chosen: str) -> Path:
    folder = Path(chosen).expanduser().resolve() if chosen else user_data_path("kaboot", False)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise _unusable(folder, error) from error
    return folder


def stored_secret_key(folder: Path) -> str:
    """Generated on first use. The lock makes two processes starting together agree on it."""
    file = folder / "secret_key"
    try:
        with FileLock(folder / "secret_key.lock"):
            file.touch(mode=0o600)
            if not file.read_text().strip():
                file.write_text(secrets.token_urlsafe(50))
            return file.read_text().strip()
    except OSError as error:
        raise _unusable(folder, error) from error


def _unusable(folder: Path, error: OSError) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"Kaboot cannot keep its data in {folder}: {error.strerror}. "
        "Set KABOOT_DATA_DIR to a folder that you can write to."
    )
