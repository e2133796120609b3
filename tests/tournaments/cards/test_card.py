"""A card always says what to do now, and opens only for those who hold it."""

import pytest

from clubs.models import Player, Visibility
from core.errors import NotFound
from scoring.protocols import Write
from scoring.services import delete_match
from tests.tournaments.cards.phones import Phone, feed_of, words
from tests.tournaments.events import DESK, holder, make_night
from tournaments import services


def card(night, seed):
    return Phone(night.entry(seed)).card


def test_it_names_the_round_table_opponents_clock_and_standing(club):
    night = make_night(club, size=4, round_minutes=40).play(1).pair()
    night.hand(night.table_of(1), bid=8, tricks=9)
    services.announce(tournament=night.tournament, text="Tea at nine", by=DESK)
    text = card(night, 1)
    for part in ("Round 2, table 1, against Team 2", "The round ends at", "Place 1 of 4"):
        assert part in text
    assert "bid 8, took 9" in text
    assert "Tea at nine" in text


def test_a_draft_does_not_show_and_a_round_taken_back_goes(club):
    night = make_night(club, size=4).pair(draft=True)
    assert "Your first table will appear here" in card(night, 1)
    night.pair()
    assert "Round 1, table 1" in card(night, 1)
    services.take_back_round(tournament=night.tournament, number=1, by=DESK)
    assert "Your first table will appear here" in card(night, 1)


def test_a_mixer_names_the_partner(club):
    night = make_night(club, "mixer", 4).pair()
    (table,) = night.tables
    text = card(night, table.a[0].seed)
    assert f"against {table.name_b} Your partner: {table.a[1].name}" in text


def test_a_bye_and_a_queue_for_a_table(club):
    night = make_night(club, size=5, tables=1).pair()
    assert "Round 1: Bye" in card(night, 5)
    first, second = night.tables
    assert "Every table is in use" in card(night, second.a[0].seed)
    night.finish(first)
    assert "Another match has this table first" not in card(night, second.a[0].seed)


def test_a_knockout_says_who_is_out_and_the_final_places(club):
    night = make_night(club, "knockout", 8, third_place=True).play(1)
    assert "You are knocked out" in card(night, 8)
    assert "What comes next will appear here" in card(night, 1)
    night.play(1)
    assert "knocked out" not in card(night, 4)
    night.play()
    assert "Final place: 1 of 8 Congratulations!" in card(night, 1)
    assert "Final place: 5 of 8" in card(night, 8)


def test_one_loss_in_a_double_knockout_is_not_the_end(club):
    night = make_night(club, "double_knockout", 4).play(1)
    assert "knocked out" not in card(night, 4)
    night.play(1)
    assert "You are knocked out" in card(night, 4)


def test_those_who_miss_the_playoff_are_out(club):
    night = make_night(club, "round_robin", 4, playoff=2).play(3).pair().catch_up()
    assert "You are knocked out" in card(night, 3)
    assert "Round 4, table 1, against Team 2" in card(night, 1)


def test_no_final_place_is_given_from_standings_that_lag(club):
    night = make_night(club, "round_robin", 2).pair().finish_round()
    assert "The final places will appear here in a moment" in card(night, 2)
    assert "Final place: 2 of 2" in card(night.catch_up(), 2)


def test_leaving_skipping_and_a_deleted_match(club):
    night = make_night(club, size=6)
    services.skip_round(entry=night.entry(5), number=1, by=DESK)
    services.withdraw(entry=night.entry(6), by=DESK)
    night.pair()
    delete_match(match_id=night.table_of(1).match.public_id, write=Write(DESK))
    assert "You are not playing in round 1" in card(night, 5)
    assert "You have left the tournament" in card(night, 6)
    assert "An organiser has deleted this match" in card(night, 1)


def test_calling_the_organiser_flags_the_table(club):
    night = make_night(club, size=4).pair()
    phone = Phone(night.entry(1))
    phone.press("call")
    assert [entry.name for entry in night.table_of(1).callers] == ["Team 1"]
    assert "The desk can see your call" in phone.card
    phone.press("call/close")
    assert night.table_of(1).callers == []


def test_a_replaced_key_opens_nothing(club):
    night = make_night(club, size=4).pair()
    entry = night.entry(1)
    phone = Phone(entry)
    fresh = services.replace_key(entry=entry, by=DESK)
    for path in (entry.card_url, phone.url, phone.url + "share/"):
        assert phone.get(path).status_code == 404
    assert phone.press("call").status_code == 404
    with pytest.raises(NotFound):
        feed_of(entry)
    assert "Round 1" in Phone(fresh).card


def test_a_card_s_address_alone_opens_nothing(club):
    night = make_night(club, size=4).pair()
    mine, theirs = Phone(night.entry(1)), Phone(night.entry(2))
    for path in (theirs.url, theirs.url + "share/", f"/t/{night.id}/my-card/{10**30}/"):
        assert mine.get(path).status_code == 404
    for number in (night.entry(2).pk, "", "x", "\0", 10**30):
        with pytest.raises(NotFound):
            feed_of(night.entry(1), entry=number)


def test_one_phone_holds_two_cards(club):
    night = make_night(club, size=2).pair()
    phone = Phone(night.entry(1), night.entry(2))
    listed = words(phone.get(f"/t/{night.id}/my-card/"))
    assert "Team 1" in listed
    assert "Team 2" in listed
    assert "table 1, against Team 1" in words(phone.sheet(night.tables[0]))
    phone.get(night.entry(1).card_url, follow=True)
    assert "table 1, against Team 2" in words(phone.sheet(night.tables[0]))


def test_a_card_works_in_a_private_club_for_what_is_its_own(club):
    club.visibility = Visibility.PRIVATE
    club.save()
    night = make_night(club, size=4, registration=True).pair()
    phone = Phone(night.entry(1))
    assert "Round 1, table 1" in phone.card
    assert phone.sheet(night.table_of(1)).status_code == 200
    assert phone.sheet(night.table_of(2)).status_code == 404
    assert Phone().get(f"/t/{night.id}/register/").status_code == 404
    with pytest.raises(NotFound):
        feed_of(night.entry(1), holder(night.entry(2)))


def test_a_card_shows_nothing_of_another_table(club):
    night = make_night(club, size=4).pair()
    Player.objects.filter(name="North 2").update(hidden=True)
    other = night.table_of(2).match.public_id
    assert "North 2" not in card(night, 1)
    assert "North 2" not in feed_of(night.entry(1), match=other).render().data


def test_a_card_opened_with_cookies_off_says_that_they_are_needed(club, client):
    onward = client.get(make_night(club, size=2).entry(1).card_url).url
    client.cookies.clear()
    assert "Allow cookies for this site" in client.get(onward).text
