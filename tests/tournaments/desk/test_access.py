"""Every route of the desk against every kind of visitor. A new route is tested by itself."""

import re

import pytest
from django.db import transaction
from django.test import RequestFactory

from clubs.access import Actor
from clubs.models import Club
from core.errors import Forbidden
from tests.tournaments.desk.organiser import words
from tests.tournaments.events import holder, make_night
from tournaments.feeds import tournament_feed
from tournaments.urls import desk as desk_urls

FOR_SCORERS = {"desk", "desk-round", "desk-table", "desk-slip", "desk-walkover"}
FIELDS = "first second name text a b sides revision winner results entries singles method table"
MORE_FIELDS = "minutes points reason leaving joining skip-number entry-seed entry-fixed_table"


def routes(patterns=desk_urls.urlpatterns, prefix="/"):
    for each in patterns:
        path = prefix + str(each.pattern)
        if hasattr(each, "url_patterns"):
            yield from routes(each.url_patterns, path)
        else:
            yield each.name, path


def visit(client, night, data=None, *, things_of=None, **parts):
    """Ask for every route both ways, undoing each write. Yields the name and the answer."""
    owner = things_of or night
    ids = {"entries": owner.entry(1).pk, "tables": owner.tables[0].pairing.pk}
    for name, path in routes():
        pk = next((pk for kind, pk in ids.items() if kind in path), 1)
        values = {"slug": "cedar-club", "tournament_id": night.id, "pk": pk} | parts
        url = re.sub(r"<\w+:(\w+)>", lambda part, v=values: str(v.get(part[1], 1)), path)
        for ask in (client.get, client.post):
            with transaction.atomic():
                response = ask(url, data)
                transaction.set_rollback(True)
            if response.status_code != 405:
                yield name, response


def let_in(answers):
    def refused(response):
        return response.status_code in (403, 404) or "sign-in" in response.get("Location", "")

    return {name for name, response in answers if not refused(response)}


@pytest.fixture
def night(club):
    return make_night(club, "swiss", 4).pair()


@pytest.mark.parametrize("visitor", ["nobody", "a team", "another club's owner", "scorer"])
def test_only_organisers_run_the_desk_and_scorers_type_scores(client, club, member, night, visitor):
    if visitor == "a team":
        client.get(night.entry(1).card_url)
    elif visitor == "scorer":
        client.force_login(member(club, "scorer"))
    elif visitor != "nobody":
        client.force_login(member(Club.objects.create(slug="other", name="Other"), "owner"))
    assert let_in(visit(client, night)) == (FOR_SCORERS if visitor == "scorer" else set())


def test_a_desk_does_not_reach_another_tournaments_tables_or_entries(client, night, organiser):
    other = make_night(Club.objects.create(slug="other", name="Other"), "swiss", 4).pair()
    data = dict.fromkeys(f"{FIELDS} {MORE_FIELDS}".split(), "1") | {"winner": "a"}
    by_id = {name for name, path in routes() if "<int:pk>" in path}
    assert let_in(visit(client, night, data, things_of=other)) & by_id == set()


@pytest.mark.parametrize("junk", ["\0", "9" * 15])
def test_junk_in_any_field_or_address_is_never_a_server_error(client, night, organiser, junk):
    data = dict.fromkeys(f"{FIELDS} {MORE_FIELDS}".split(), junk)
    answers = visit(client, night, data, number=10**30, penalty_id=10**30)
    assert max(response.status_code for _name, response in answers) < 500


def test_a_scorer_sees_no_draft_and_no_organisers_buttons(client, club, member, night):
    night.finish_round().pair(draft=True)
    client.force_login(member(club, "scorer"))
    page = words(client.get(f"/t/{night.id}/desk/rounds/2/"))
    assert "Round 1 of 3" in page
    assert not {"draft", "Publish", "Settings", "Announce"} & set(page.split())


def test_the_stream_shows_each_role_what_its_page_does(club, member, night):
    def stream(page, actor):
        return tournament_feed(RequestFactory().get("/", {"page": page}), actor, night.id)

    night.finish_round().pair(draft=True)
    organiser, scorer = (Actor(member(club, role)) for role in ("organiser", "scorer"))
    assert b"Publish round 2" in stream("desk-tables", organiser).render().encode()
    assert b"Publish round 2" not in stream("desk-tables", scorer).render().encode()
    assert stream("desk-tables", organiser) != stream("desk-tables", scorer)
    for page, actor in [("desk-entries", scorer), ("desk-tables", holder(night.entry(1)))]:
        with pytest.raises(Forbidden):
            stream(page, actor)
