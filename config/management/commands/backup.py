from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from config.backups.saving import back_up
from config.management.base import KabootCommand


class Command(KabootCommand):
    help = "Write all data to one file. It is safe while serving."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="such as kaboot-backup.zip")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        rows = sum(table.rows for table in back_up(file).values())
        self.stdout.write(f"Wrote {rows:,} rows to {file}. It holds every key, so keep it private.")
