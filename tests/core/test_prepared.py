"""Prepared statements rest on the ORM's insides, so each is compared with the ORM's own answer."""

import pytest
from django.db import connection, transaction
from django.db.models import Count, F
from django.db.models.signals import post_save, pre_save
from django.forms import model_to_dict

from clubs.models import Club
from core.db.prepared import Prepared, Unpreparable, insert, update
from core.db.transactions import writing
from core.errors import Conflict
from scoring.models import Change, Hand, Match
from tests.tournaments.events import make_night
from tournaments.models import Pairing


@pytest.fixture
def matches(club):
    return [table.match for table in make_night(club, size=4).play(1).tables]


def columns(row):
    return row and {name: value for name, value in vars(row).items() if name != "_state"}


def test_it_gives_the_orm_s_instances_and_relations_in_one_query(
    matches, django_assert_num_queries
):
    def build(pk):
        return Pairing.objects.select_related("match__club", "a2").filter(match=pk)

    def everything(table):
        return [columns(row) for row in (table, table.match, table.match.club, table.a2)]

    prepared = Prepared(build)
    for match in matches:
        expected = everything(build(match.pk).get())
        with django_assert_num_queries(1):
            assert everything(prepared.first(match.pk)) == expected
    assert prepared.first(0) is None


def test_arguments_keep_their_places_among_constants_and_stay_data(matches):
    @Prepared
    def found(public_id, one, other):
        rows = Match.objects.filter(pk__in=[other, one], game="tarneeb", public_id=public_id)
        return rows.values_list("played_at", "friendly")

    match = matches[0]
    assert found(match.public_id, None, match.pk) == [(match.played_at, False)]
    assert found("%s' OR ''='", match.pk, match.pk) == []


def test_a_lock_is_kept(matches, django_assert_num_queries):
    locked = Prepared(lambda pk: Match.objects.select_for_update().filter(pk=pk))
    with transaction.atomic(), django_assert_num_queries(1) as seen:
        locked(matches[0].pk)
    assert ("FOR UPDATE" in seen[0]["sql"]) == connection.features.has_select_for_update


@pytest.mark.django_db(transaction=True)
def test_a_refused_write_is_undone_and_leaves_the_statements_prepared(club):
    named = Prepared(lambda name: Club.objects.filter(name=name).values_list("pk"))

    @writing()
    def refused():
        club.name = "Refused"
        update(club, ("name",))
        assert named("Refused") == [(club.pk,)]
        raise Conflict("No.")

    with pytest.raises(Conflict):
        refused()
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT statement FROM pg_prepared_statements")
            assert any('UPDATE "clubs_club" SET "name"' in sql for (sql,) in cursor.fetchall())
    assert named("Refused") == []


def test_insert_and_update_store_what_save_would(matches):
    match, other = matches
    change = Change(match=match, club=match.club, revision=9, after={"name": "رامي"})
    insert(change)
    assert model_to_dict(Change.objects.get(pk=change.pk)) == model_to_dict(change)

    match.rules, match.rematch, match.name_a = {"target": 61}, other, "Not saved"
    update(match, ("rules", "rematch", "rules"))
    stored = Match.objects.get(pk=match.pk)
    assert (stored.rules, stored.rematch) == ({"target": 61}, other)
    assert stored.name_a != "Not saved"
    assert Match.objects.get(pk=other.pk).rematch is None


@pytest.mark.parametrize("model", [Match, Hand, Change])
def test_the_models_written_this_way_ask_nothing_more_of_save(model):
    assert "save" not in vars(model)
    assert not pre_save.has_listeners(model)
    assert not post_save.has_listeners(model)


@pytest.mark.parametrize(
    ("build", "reason"),
    [
        (lambda pk: Match.objects.filter(pk=pk).annotate(Count("hands")), "annotate"),
        (lambda pk: Match.objects.filter(pk=pk).prefetch_related("hands"), "prefetch_related"),
        (lambda pk: Match.objects.filter(pk=pk).extra(select={"one": "1"}), "extra"),
        (lambda pk: Match.objects.filter(pk=pk).values("game"), "plain tuples"),
        (lambda pk: Match.objects.filter(pk=pk).values_list("game", flat=True), "plain tuples"),
        (lambda pk: Club(pk=1).matches.filter(pk=pk), "related manager"),
        (lambda pk: Match.objects.filter(public_id=f"m{pk}"), "unchanged"),
    ],
)
def test_a_query_that_it_would_get_wrong_is_refused(db, build, reason):
    with pytest.raises(Unpreparable, match=reason):
        Prepared(build)(1)


def test_what_a_field_or_a_signal_would_have_to_handle_is_refused(matches):
    match = matches[0]
    with pytest.raises(Unpreparable, match="number, text or None"):
        Prepared(lambda at: Match.objects.filter(played_at=at))(match.played_at)
    match.revision = F("revision") + 1
    with pytest.raises(Unpreparable, match="expression"):
        update(match, ("revision",))

    def listener(**_signal):
        raise AssertionError("It would never be called.")

    post_save.connect(listener, sender=Match)
    try:
        with pytest.raises(Unpreparable, match="signals"):
            update(match, ("name_a",))
    finally:
        post_save.disconnect(listener, sender=Match)
