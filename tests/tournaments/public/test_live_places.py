"""What the pages say of places and time while a tournament is still being played."""

import re

import pytest
from django.test import Client

from tests.markup import flat
from tests.tournaments.events import DESK, make_night
from tests.tournaments.public.reader import read, signed_in, source
from tournaments import services

pytestmark = pytest.mark.django_db


def ranks_in(page):
    return re.findall(r'<td class="num">(\d*)</td><th scope="row">', flat(page))


def test_the_printout_of_a_double_knockout_gives_no_place_to_those_still_in(club):
    night = make_night(club, "double_knockout", 4).play(2)
    assert ranks_in(source(night, "print/standings/")) == ["", "", "", "4"]
    assert read(night, "print/standings/").count("Still in") == 3


def test_the_desks_box_gives_no_place_to_those_still_in_the_playoff(club, member):
    night = make_night(club, "round_robin", 4, playoff=2).play(3).pair().catch_up()
    page = source(night, "desk/", signed_in(member(club, "organiser")))
    assert ranks_in(page) == ["", "", "3", "4"]


def test_the_projector_drops_its_clock_with_the_last_result(club):
    night = make_night(club, "swiss", 4, round_minutes=40).pair()
    night.finish(night.tables[0])
    assert 'data-clock="running"' in source(night, "projector/")
    night.finish_round()
    assert 'data-clock="off"' in source(night, "projector/")


def test_check_in_is_not_offered_once_no_round_is_left_to_join(club, member):
    night = make_night(club, "knockout", 3, check_in=True)
    for seed in (1, 2):
        services.check_in(entry=night.entry(seed), by=DESK)
    missing, phone, desk = night.entry(3), Client(), signed_in(member(club, "organiser"))

    def offers():
        pages = [
            phone.get(missing.card_url, follow=True).text,
            source(night, "desk/entries/", desk),
            source(night, f"desk/entries/{missing.pk}/", desk),
        ]
        return [f"/{missing.pk}/check-in/" in page for page in pages]

    assert offers() == [True, True, True]
    night.pair().catch_up()
    assert offers() == [False, False, False]
    assert "Check-in is over" in phone.get(missing.card_url, follow=True).text
