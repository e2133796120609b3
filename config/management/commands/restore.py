from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from config.backups.archive import checked
from config.backups.database import own_connection
from config.backups.restoring import restore
from config.management.base import KabootCommand


class Command(KabootCommand):
    help = "Load a backup, whichever database and release it came from."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--replace", "--force", action="store_true", help="overwrite the data that is here"
        )

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        backup = checked(file)
        with own_connection():
            kept = restore(backup, replace=replace)
        self.stdout.write(f"Restored {file}, made at {backup.made_at} by Kaboot {backup.release}.")
        if kept:
            self.stdout.write(f"The data that it replaced is kept in {kept}.")
