from typing import Any

from django.core.management import CommandParser

from clubs.models import Club, Role
from clubs.services.clubs import delete_club
from clubs.services.members import invite
from clubs.services.slugs import DEMO_SLUG
from config.demo.club import add_sample_club, catch_up
from config.demo.sheets import KABOOT
from config.management.base import KabootCommand
from core.web.addresses import command_url
from tournaments.models import Stage


class Command(KabootCommand):
    help = "Add a made-up sample club, with history and a tournament under way."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--remove", action="store_true", help="delete the sample club instead")

    def handle(self, *args: Any, remove: bool, **options: Any) -> None:
        self.migrate()
        club = Club.objects.filter(slug=DEMO_SLUG).first()
        if remove:
            if club:
                delete_club(club=club, by=KABOOT)
                catch_up(club)
            self.stdout.write("The sample club is deleted." if club else "There is no sample club.")
            return
        if club:
            self.stdout.write("The sample club is already here, and is left as it is.")
        else:
            self.stdout.write("Adding a sample club. Every name and result in it is made up.")
            club = add_sample_club()
        catch_up(club)
        self.stdout.write("With Kaboot running, open:\n\n")
        for words, path in _links(club).items():
            self.stdout.write(f"  {words}\n    {command_url(path)}")


def _links(club: Club) -> dict[str, str]:
    links = {"The club": club.get_absolute_url()}
    if tournament := club.tournaments.filter(status=Stage.PLAYING).first():
        links["The tournament under way"] = tournament.get_absolute_url()
        if entry := tournament.entries.order_by("seed").first():
            links["A team's card (private)"] = entry.card_url
    invitation = invite(club=club, role=Role.OWNER, by=KABOOT)
    links["To run the desk, join as an owner (private; works once)"] = invitation.get_absolute_url()
    return links
