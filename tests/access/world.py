"""A club with one of everything, the people around it, and what each of them must not learn."""

from datetime import date

from clubs.access import Actor
from clubs.models import Account, Invitation
from clubs.services import clubs, members, passwords, players, teams, tokens
from clubs.services.groups import start_group
from clubs.services.member_links import replace_member_link
from core.jobs import snapshots
from rankings.selectors.nights import latest_night
from rankings.services.queue import tick_players
from rankings.services.seasons import create_season
from rankings.services.uploads import start_upload
from scoring import services as scoring
from scoring.models import Match
from scoring.protocols import Write
from scoring.rules import HandFacts, Score
from tests.tournaments.events import holder, make_night
from tournaments import services
from tournaments.models import Entry, Pairing
from tournaments.presenters.desk.rows import sides_of

HIDDEN = ("Zuhair", "Widad", "Qusay")  # at $match; in $entry; and at neither
DRAFT_TABLE = 777
RESULTS = "date,a1,a2,b1,b2,score_a,score_b\n2020-01-13,Ziad,Hala,Sami,Rana,41,20"
HAND = HandFacts(side="a", bid=7, tricks=8)
FIELD = [
    ("Widad Lions", "Widad", "Nour"),
    ("Rivals", "Fadi", "Maya"),
    ("Qusay Eagles", "Qusay", "Karim"),
    *((f"Team {n}", f"North {n}", f"South {n}") for n in (4, 5, 6)),
]


class World:
    """`things` fills in the $names of routes.txt, and `credentials` has each person's."""

    def __init__(self, name):
        self.name, self.things, self.credentials = name, {"results_file": RESULTS}, {}
        self._found_club()
        self._play_a_night()
        self.member_key = replace_member_link(club=self.club, by=self.owner).member_key
        tick_players(club=self.club, names=["Qusay", "Widad", "Lamis"], by=self.owner)
        self._run_tournaments()
        catch_up()

    def _account(self, role):
        return Account.objects.create_user(f"{self.name}-{role}".lower())

    def _found_club(self):
        self.accounts = {role: self._account(role) for role in ("owner", "organiser", "scorer")}
        by = self.owner = Actor(self.accounts["owner"])
        club = self.club = clubs.create_club(name=f"The {self.name} Society", by=by)
        for role in ("organiser", "scorer"):
            club.memberships.create(account=self.accounts[role], role=role)
        for role, account in self.accounts.items():
            self.credentials[role] = tokens.issue_token(account=account)
        invitation, group = members.invite(club=club, role="scorer", by=by), start_group()
        ever = {"starts_on": date(2000, 1, 1), "ends_on": date(2099, 1, 1)}
        self.things |= {
            "club": club.slug,
            "member": club.memberships.create(account=self._account("new"), role="scorer").pk,
            "co_owner": club.memberships.create(account=self._account("old"), role="owner").pk,
            "invitation": invitation.pk,
            "invitation_key": invitation.key,
            "owner_invitation": members.invite(club=club, role="owner", by=by).pk,
            "token": by.account.tokens.get().pk,
            "reset_code": passwords.reset_path(self._account("lost")).split("/")[-2],
            "group": group.slug,
            "host_key": group.host_key,
            "benched": players.add_player(club=club, name="Thurayya", by=by).pk,
            "season": create_season(club=club, name="Century", by=by, **ever).pk,
            "upload": start_upload(club=club, game="tarneeb", source="?", by=by).public_id,
        }

    def _match(self, *names):
        details = scoring.Details(players=names)
        sheet = scoring.start_match(game="tarneeb", details=details, by=self.owner, club=self.club)
        scoring.record_hand(match_id=sheet.match.public_id, hand=HAND, write=Write(self.owner))
        return sheet.match

    def _play_a_night(self):
        write = Write(self.owner)
        pair = ["Ghassan", "Qusay"]
        team = teams.add_team(club=self.club, players=pair, name="Qusay Owls", by=self.owner)
        for _ in range(3):  # enough for the pair to be ranked
            finished = self._match("Ghassan", "Zuhair", "Qusay", "Widad")
            scoring.end_match(match_id=finished.public_id, write=write)
        renamed = scoring.Details(sides={"b": "Zuhair Kings"})
        scoring.edit_match(match_id=finished.public_id, details=renamed, write=write)
        deleted = self._match()
        scoring.delete_match(match_id=deleted.public_id, write=write)
        match = self._match("Ghassan", "Zuhair", "Lamis", "Dana")
        self.credentials["key"] = match.key
        self.things |= {
            "match": match.public_id,
            "match_key": match.key,
            "night": latest_night(self.club).id,
            "finished": finished.public_id,
            "deleted": deleted.public_id,
            "team": team.pk,
            "player": self.club.players.get(name="Ghassan").pk,
            "hidden": self.club.players.get(name="Qusay").pk,
        }

    def _tournament(self, name, field, **options):
        night = make_night(self.club, size=0, name=name, by=self.owner, **options)
        for team, *pair in field:
            services.add_entry(tournament=night.tournament, name=team, players=pair, by=self.owner)
        return night

    def _run_tournaments(self):
        """In $cup, round 2 is a draft, and $table of round 1 waits to be confirmed."""
        by = self.owner
        self._tournament("Bygone Trophy", FIELD[1:3], format="knockout").play()
        cup = self._tournament("Thursday Cup", FIELD, rounds=3, playoff=2, confirmation="opponent")
        entry, rival, table = cup.entry(1), cup.entry(2), cup.pair().table_of(1)
        penalty = services.penalise(entry=entry, points=1, reason="Dawdling", by=by)
        services.skip_round(entry=entry, number=3, by=by)
        cup.hand(table)
        cup.finish_round().pair(draft=True)
        tournament, match_id = cup.tournament, table.match.public_id
        services.move_table(
            tournament=tournament, number=2, entry=entry.pk, table=DRAFT_TABLE, by=by
        )
        scoring.reopen_match(match_id=match_id, write=Write(by))
        told = scoring.report_result(
            match_id=match_id, totals=Score(41, 20), write=Write(holder(entry))
        )
        coming = self._tournament("Spring Open", FIELD[1:3], registration=True, approval=True)
        pending = services.register(
            tournament=coming.tournament, name="Latecomers", players=["Bushra", "Iyad"], by=by
        )
        for name in ("single", "loner"):
            alone = services.register(tournament=coming.tournament, players=[name], by=by)
            self.things[name] = alone.pk
        coming.pair(draft=True)
        # One key opens both cards, since a program can send only one.
        Entry.objects.filter(pk=pending.pk).update(partner_key=entry.key)
        self.credentials |= {"card": entry.key, "rival": rival.key}
        self.pending_key = pending.key
        self.things |= {
            "cup": cup.id,
            "entry": entry.pk,
            "entry_key": entry.key,
            "penalty": penalty.pk,
            "ruling": tournament.rulings.create(kind="tie", reason="A cut", order=[entry.pk]).pk,
            "table": match_id,
            "revision": told.sheet.match.revision,
            "pairing": table.pairing.pk,
            "sides": sides_of(table.pairing),
            "draft_pairing": Pairing.objects.get(
                round__tournament=tournament, table=DRAFT_TABLE
            ).pk,
            "announcement": services.announce(tournament=tournament, text="Tea", by=by).pk,
            "coming": coming.id,
            "pending": pending.pk,
            "first": coming.entry(1).pk,
            "second": coming.entry(2).pk,
        }

    def hide_players(self):
        for player in self.club.players.filter(name__in=HIDDEN):
            players.edit_player(club=self.club, player_id=player.pk, hidden=True, by=self.owner)

    def make(self, visibility):
        """Its things, once the club has this visibility and perhaps a new address."""
        club = clubs.edit_club(club=self.club, visibility=visibility, by=self.owner)
        return self.things | {"club": club.slug}

    def secrets(self, visibility, slug):
        """Each word that is not for everyone, and who may read it."""
        keys, things = self.credentials, self.things
        secrets = {
            **dict.fromkeys(Match.objects.values_list("key", flat=True), "nobody"),
            **dict.fromkeys(Entry.objects.values_list("key", flat=True), "nobody"),
            **dict.fromkeys(Invitation.objects.values_list("key", flat=True), "nobody"),
            **dict.fromkeys(self.club.matches.values_list("key", flat=True), "members"),
            **dict.fromkeys(
                self.club.tournaments.values_list("entries__key", flat=True), "organisers"
            ),
            **dict.fromkeys(self.club.invitations.values_list("key", flat=True), "owner"),
            **{keys[role]: "nobody" for role in self.accounts},
            **{account.username: "members" for account in self.accounts.values()},
            keys["key"]: "members+key",
            keys["card"]: "organisers+card",
            keys["rival"]: "organisers+rival",
            self.pending_key: "organisers+card",
            things["invitation_key"]: "organisers",
            things["host_key"]: "host",
            self.member_key: "organisers",
            "Zuhair": "members+key",
            "Widad": "members+card",
            "Qusay": "members",
            "Latecomers": "members+card",  # has no place yet
            "Dawdling": "members+card",
            str(DRAFT_TABLE): "organisers",
            # Nothing of a private club shows beyond what a key opens.
            self.club.name: "readers+key+cards",
            "Thurayya": "readers",
            "Century": "readers",
            "Bygone Trophy": "readers",
            things["finished"]: "readers",
            "Lamis": "readers+key",
            "Thursday Cup": "readers+cards",
            "Karim": "readers+cards",
            "Spring Open": "readers+card",
        }
        return secrets if visibility == "public" else secrets | {slug: "members+key+cards"}


def catch_up():
    while stale := list(snapshots.stale_snapshots().values_list("pk", flat=True)):
        for pk in stale:
            snapshots.refresh(pk)
