import pytest
from django.contrib import admin
from django.urls import reverse

from scoring.models import Hand, Match


@pytest.fixture
def hand(table):
    table.hand("a", 8, 9)
    table.hand("b", 7, 7)
    return Hand.objects.get(number=1)


def change(admin_client, hand, **fields):
    no_calls = {"calls-TOTAL_FORMS": 0, "calls-INITIAL_FORMS": 0}
    url = reverse("admin:scoring_hand_change", args=[hand.pk])
    return admin_client.post(url, {"side": "a", "bid": 8, **no_calls, **fields}, follow=True)


def test_an_edited_hand_is_replayed_and_goes_into_the_history(admin_client, table, hand):
    change(admin_client, hand, tricks=6)
    assert Match.objects.get().totals == (-8, 14)
    last = table.api.get(table.path + "history/").json()["results"][-1]
    assert (last["action"], last["capacity"]) == ("hand_corrected", "admin")


def test_an_edit_that_the_rules_refuse_changes_nothing(admin_client, table, hand):
    page = change(admin_client, hand, tricks=9, trump="none")
    assert "without a trump" in page.text
    assert table.now["revision"] == 3


def test_a_deleted_hand_closes_the_gap(admin_client, table, hand):
    admin_client.post(reverse("admin:scoring_hand_delete", args=[hand.pk]), {"post": "yes"})
    assert list(Hand.objects.values_list("number", "side")) == [(1, "b")]
    assert Match.objects.get().totals == (0, 7)


def test_a_deleted_match_can_still_be_brought_back(admin_client, hand):
    admin_client.post(reverse("admin:scoring_match_delete", args=[hand.match_id]), {"post": "yes"})
    assert Match.objects.get().deleted_at is not None


def test_every_list_and_every_page_of_a_card_night_opens(admin_client, hand):
    for model in admin.site._registry:
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        assert admin_client.get(reverse(f"{name}_changelist")).status_code == 200
        for row in model.objects.all()[:1]:
            assert admin_client.get(reverse(f"{name}_change", args=[row.pk])).status_code == 200
