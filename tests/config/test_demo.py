import io
import re
from collections import Counter

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import transaction
from django.test import Client

from clubs.models import Account, Club, Player
from config.demo.cards import Deck
from config.demo.people import HIDDEN, PLAYERS
from config.management.base import KabootCommand
from core.jobs import snapshots
from scoring.models import Match
from scoring.rules import Terms, rules_for
from scoring.selectors.sheets import load_sheet
from tests.api import Api
from tournaments.models import FORMAT_LABELS, Tournament
from tournaments.selectors import round_views

pytestmark = pytest.mark.django_db


def kaboot_demo(*arguments):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(KabootCommand, "migrate", lambda self: None)
        call_command("demo", *arguments, stdout=(output := io.StringIO()))
    return re.findall(r"http://localhost:8000(\S+)", output.getvalue())


@pytest.fixture(scope="module")
def links(django_db_setup, django_db_blocker):
    """One sample club for all of these tests, rolled back after the last."""
    with django_db_blocker.unblock(), transaction.atomic():
        yield kaboot_demo()
        transaction.set_rollback(True)


def test_it_says_that_it_is_made_up_and_leaves_no_way_in_to_guess(links, client):
    assert "made up" in client.get(links[0]).text
    assert not Account.objects.exists()
    assert Club.objects.get().host_key == ""


def test_every_printed_link_opens_and_the_last_makes_an_owner(links, client):
    assert [Client().get(link, follow=True).status_code for link in links] == [200] * 4
    key = links[-1].split("/")[2]
    client.post(f"/sign-up/?invitation={key}", {"username": "lina", "password": "seven-of-spades"})
    assert Club.objects.get().memberships.get().role == "owner"


def test_it_has_finished_every_format_and_has_more_to_come(links):
    finished = Tournament.objects.filter(status="finished")
    assert {tournament.format for tournament in finished} == set(FORMAT_LABELS)
    assert sorted(t.status for t in Tournament.objects.exclude(status="finished")) == [
        "open",
        *["playing"] * 3,
    ]


def test_its_league_and_its_series_are_part_played(links):
    league = Tournament.objects.get(schedule="fixtures")
    states = [t.state for view in round_views(league, insider=True) for t in view.tables]
    assert Counter(states) == {"confirmed": 9, "unconfirmed": 1, "ready": 14}
    (semi_finals,) = round_views(Tournament.objects.get(best_of=3), insider=True)
    assert [(t.series.present, t.state) for t in semi_finals.tables] == [(2, "playing")] * 2


@pytest.mark.parametrize(
    "table", ["night/", "rankings/?game=tarneeb", "rankings/?game=arbaa_turub"]
)
def test_its_tables_are_full_and_current(links, table):
    answer = Api().get(f"clubs/demo/{table}").json()
    assert answer["current"]
    assert len(answer["rows"]) >= 8
    assert HIDDEN not in str(answer)
    assert not snapshots.stale_snapshots().exists()


def test_its_sheets_are_what_scoring_hand_by_hand_would_leave(links):
    for match in Match.objects.exclude(hand_count=0).order_by("-pk")[:60]:
        sheet = load_sheet(match)
        assert (sheet.replay.totals, len(sheet.hands)) == (match.totals, match.hand_count)
        assert all(
            sheet.rules.check(line.hand, line.dealer) == line.hand for line in sheet.replay.lines
        )
        assert match.changes.filter(action="hand_added").count() == match.hand_count


def test_anonymising_a_regular_leaves_no_trace_and_moves_no_rating(links, api, member, catch_up):
    desk = api.using(member(Club.objects.get(), "organiser").token)
    rami, table = Player.objects.get(name="Rami Haddad"), "clubs/demo/rankings/?game=tarneeb"
    before = desk.get(table).json()["rows"]
    desk.post(f"clubs/demo/players/{rami.pk}/anonymise/")
    catch_up()
    after = desk.get(table).json()["rows"]
    assert [(row["rank"], row["rating"]) for row in after] == [
        (row["rank"], row["rating"]) for row in before
    ]
    for model in apps.get_models():
        assert "haddad" not in str(list(model.objects.values_list())).lower(), model


def test_a_second_run_adds_nothing(links):
    before = Match.objects.count()
    assert kaboot_demo()[:3] == links[:3]
    assert (Club.objects.count(), Match.objects.count()) == (1, before)


def test_removing_it_spares_a_real_club_called_demo(links, api, member):
    owner = member(Club.objects.get(), "owner")
    real = api.using(owner.token).post("clubs/", {"name": "Demo"}).json()["slug"]
    kaboot_demo("--remove")
    assert [club.slug for club in Club.objects.all()] == [real]
    assert not any(model.objects.exists() for model in (Match, Player, Tournament))


def test_the_same_cards_are_dealt_every_time():
    first, second = (Deck().play(rules_for("tarneeb"), Terms(0), PLAYERS[:4]) for _ in range(2))
    assert first == second
