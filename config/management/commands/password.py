import sys
from getpass import getpass
from typing import Any

from django.core.management import CommandError, CommandParser

from clubs.services.accounts import account_named, new_account
from clubs.services.passwords import reset_path, set_password
from config.management.base import KabootCommand
from core.web.addresses import command_url


class Command(KabootCommand):
    help = "Set an account's password, or print a link at which its owner can."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")
        parser.add_argument("--create", action="store_true", help="make the account if missing")
        parser.add_argument("--link", action="store_true", help="print a link that works once")

    def handle(self, *args: Any, username: str, create: bool, link: bool, **options: Any) -> None:
        self.migrate()
        account = account_named(username)
        if account is None:
            if not create:
                raise CommandError(f"There is no account “{username}”. Add --create to make it.")
            account = new_account(username)
            account.set_unusable_password()
        if link:
            account.save()
            self.stdout.write(command_url(reset_path(account)))
        else:
            set_password(account=account, password=_new_password())
            self.stdout.write(f"The password of {account.username} is set.")


def _new_password() -> str:
    if not sys.stdin.isatty():
        return sys.stdin.readline().rstrip("\r\n")
    password = getpass("New password: ")
    if password != getpass("Once more: "):
        raise CommandError("The two passwords differ. Nothing was changed.")
    return password
