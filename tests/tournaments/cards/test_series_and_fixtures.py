"""A team's phone through a series, and through a league."""

from datetime import timedelta

import pytest
from django.utils import timezone

from tests.api import Api
from tests.tournaments.cards.phones import Phone, feed_of, words
from tests.tournaments.events import DESK, holder, make_night
from tournaments import selectors, services


def fixture(night, number, seed=1):
    view = selectors.round_views(night.tournament, insider=True)[number - 1]
    return next(table for table in view.tables if seed in (table.a[0].seed, table.b[0].seed))


def listed(card):
    """The opponents in its list of fixtures."""
    return [part[0] for part in card.split("Your fixtures")[1].split("against Team ")[1:4]]


@pytest.fixture
def final(club):
    return make_night(club, "knockout", 2, best_of=3).pair()


@pytest.fixture
def league(club):
    """Round 1 was due last week. Team 1 meets 4, 2 and 3."""
    starts_at = timezone.now() - timedelta(days=6)
    options = {"schedule": "fixtures", "starts_at": starts_at, "confirmation": "opponent"}
    return make_night(club, "round_robin", 4, venue="Hall", **options).pair()


def test_each_card_tells_the_series_from_its_own_side(final):
    one, two = Phone(final.entry(1)), Phone(final.entry(2))
    assert "Best of 3, first match" in one.card
    final.finish(final.tables[0])
    assert "1-0, second match" in one.card
    assert "0-1, second match" in two.card
    assert "Match 1 You lost, 20 to 41" in two.card
    final.finish(final.tables[0], (30, 45))
    assert "1-1, third match" in one.card
    final.finish(final.tables[0])
    assert "You lost the series. 1-2 in matches" in two.card


def test_the_score_sheet_sends_the_phone_on_to_the_next_match(final):
    first = final.tables[0]
    feed = feed_of(final.entry(2), match=first.match.public_id)
    assert "data-onward" not in feed.render().data
    final.finish(first)
    assert f'data-onward="/m/{final.tables[0].match.public_id}/score/"' in feed.render().data


def test_the_last_match_can_be_disputed_until_the_next_has_a_hand(final):
    first, one, two = final.tables[0], Phone(final.entry(1)), Phone(final.entry(2))
    one.on(first, "report", a=41, b=20)
    assert "Correct it" in two.card
    two.on(first, "dispute")
    assert (final.tables[0].matches, final.tables[0].state) == ((first.match,), "disputed")

    two.on(first, "confirm")
    final.hand(final.tables[0], by=holder(final.entry(1)))
    assert "Correct it" not in two.card
    assert two.on(first, "dispute").status_code == 403


def test_a_card_lists_its_fixtures_with_the_next_first_and_the_overdue_after(league):
    phone = Phone(league.entry(1))
    assert "Round 2, table" in phone.card
    assert (listed(phone.card), phone.card.count("Overdue")) == (["2", "3", "4"], 1)

    moved = {"starts_at": timezone.now() + timedelta(hours=2), "venue": "Café Younes"}
    pk = fixture(league, 3).pairing.pk
    services.schedule_table(tournament=league.tournament, pairing_id=pk, by=DESK, **moved)
    assert listed(phone.card) == ["3", "2", "4"]
    assert "Café Younes" in phone.card
    card = Api(league.entry(1).key).get(f"tournaments/{league.id}/card/").json()
    assert (card["round"], [each["round"] for each in card["fixtures"]]) == (3, [3, 2, 1])


def test_a_card_scores_any_fixture_and_the_other_team_is_asked_at_once(league):
    last, one, three = fixture(league, 3), Phone(league.entry(1)), Phone(league.entry(3))
    assert f"/m/{last.match.public_id}/score/" in one.get(f"{one.url}?round=3").text
    assert "data-onward" not in one.sheet(last).text
    back = one.on(last, "report", a=41, b=20)
    assert "Waiting for Team 3 to confirm" in words(one.get(back.url))
    assert "Round 2, table" in one.card
    assert "Your turn: is this right?" in three.card


def test_a_fixtures_stream_stays_on_its_own_match(league):
    last = fixture(league, 3)
    feed = feed_of(league.entry(1), match=last.match.public_id, round=3)
    league.finish(last)
    sent = feed.render().data
    assert "data-onward" not in sent
    assert "You won, 41 to 20" in words(sent)
