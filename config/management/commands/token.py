from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import CommandError, CommandParser

from clubs.models import Account
from clubs.services.tokens import issue_token
from config.management.base import KabootCommand


class Command(KabootCommand):
    help = "Print a new API token for an account, making the account if it is missing."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")
        parser.add_argument(
            "--read-only", action="store_true", help="for a program that only reads"
        )

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        try:
            Account._meta.get_field("username").clean(username, None)
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from error
        self.migrate()
        account = Account.objects.filter(username__iexact=username).first()
        account = account or Account.objects.create_user(username)
        self.stdout.write(issue_token(account=account, read_only=options["read_only"]))
