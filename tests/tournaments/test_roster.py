"""Merging, anonymising and deleting, as they reach tournaments; and Django's admin."""

import pytest

from clubs.models import Account, Club, Player
from clubs.protocols import roster_policies
from clubs.services.clubs import delete_club
from clubs.services.merges import merge_players
from clubs.services.players import anonymise_player
from core.errors import Conflict
from scoring.models import Match
from tests.tournaments.events import DESK, make_night
from tournaments import selectors, services
from tournaments.models import Tournament


def player(name):
    return Player.objects.get(name=name).pk


def test_a_merged_player_keeps_their_entries_unless_both_are_in_one_tournament(club):
    night = make_night(club, "swiss", 2).play()
    with pytest.raises(Conflict):
        merge_players(club=club, keep_id=player("North 1"), drop_id=player("North 2"), by=DESK)
    keep = Player.objects.create(club=club, name="Rami", name_key="rami")
    version = selectors.version_of(night.tournament)
    merge_players(club=club, keep_id=keep.pk, drop_id=player("North 1"), by=DESK)
    assert night.row(1).entry.players == ("Rami", "South 1")
    assert selectors.version_of(night.tournament) > version


def test_anonymising_reaches_team_names_penalties_announcements_and_the_history(club):
    night = make_night(club, "swiss", 1)
    run = {"tournament": night.tournament, "by": DESK}
    entry = services.add_entry(name="Zahra's Aces", players=["Zahra", "Omar"], **run)
    services.penalise(entry=entry, points=1, reason="Zahra came late", by=DESK)
    services.announce(text="Zahra, your car is in the way", **run)
    night.play()
    anonymise_player(club=club, player_id=player("Zahra"), by=DESK)
    chronicle = selectors.Chronicle(night.tournament)
    everything = [
        *map(chronicle.describe, selectors.history_of(night.tournament)),
        *night.tournament.announcements.all(),
        *entry.penalties.all(),
        *night.standings.rows,
    ]
    assert "came late" in str(everything)
    assert "Zahra" not in str(everything)


def test_deleting_a_club_warns_of_its_tournaments_and_takes_them(club):
    make_night(club, "knockout", 4).play()
    assert "1 tournament" in [part for each in roster_policies() for part in each.contents(club)]
    delete_club(club=club, by=DESK)
    assert not any(model.objects.exists() for model in (Club, Tournament, Match))


def test_the_admin_shows_a_tournament_changes_nothing_and_deletes_through_the_service(club, client):
    tournament = make_night(club, "swiss", 4).play(1).tournament
    client.force_login(Account.objects.create_superuser("root"))
    page = f"/admin/tournaments/tournament/{tournament.pk}/"
    round_page = f"/admin/tournaments/round/{tournament.rounds.get().pk}/change/"
    for address in (
        page + "change/",
        page + "delete/",
        round_page,
        "/admin/tournaments/historyline/",
    ):
        assert client.get(address).status_code == 200
    assert client.post(page + "change/", {"name": "Changed"}).status_code == 403
    assert client.post(page + "delete/", {"post": "yes"}).status_code == 302
    assert not any(model.objects.exists() for model in (Tournament, Match))
