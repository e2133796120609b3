import re
from datetime import UTC, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from clubs.models import Club
from tests.markup import flat
from tests.tournaments.events import DESK, make_night
from tests.tournaments.public.reader import get, read, signed_in, source, words
from tournaments import services

PAGES = [
    *("", "standings/", "pairings/", "crosstable/", "bracket/", "projector/", "share/", "print/"),
    *("print/pairings/?by=name", "print/pairings/", "print/sheets/", "print/standings/"),
    *("print/bracket/", "export/standings.csv", "export/results.csv"),
]
FORMATS = [
    ("swiss", 5, {"rounds": 2, "playoff": 4, "third_place": True}),
    ("round_robin", 6, {"groups": 2, "playoff": 2}),
    ("knockout", 3, {"third_place": True}),
    ("double_knockout", 3, {}),
    ("mixer", 5, {"rounds": 2}),
]


def shown_tables(markup):
    return [words(item) for item in re.findall(r'data-winner="\w?">(.*?)</li>', flat(markup), re.S)]


@pytest.mark.parametrize(("kind", "size", "options"), FORMATS)
def test_every_page_opens_before_during_and_after(club, kind, size, options):
    night = make_night(club, kind, size, **options)
    paths = [*PAGES, f"standings/{night.entry(1).pk}/"]
    for step in (lambda: None, lambda: night.play(1).pair(), night.play):
        step()
        assert {get(night, path).status_code for path in paths} == {200}
    assert f"Champion {night.standings.rows[0].entry.name}" in read(night)


def test_every_page_opens_with_nobody_entered(club):
    night = make_night(club, "knockout", 0).catch_up()
    assert {get(night, path).status_code for path in PAGES} == {200}
    assert "Nobody has entered yet" in read(night)


def test_a_links_preview_keeps_arabic_and_latin_names_apart(club):
    night = make_night(club, "knockout", 2, venue="مقهى 7").catch_up()
    page = flat(source(night)).translate({0x2068: "[", 0x2069: "]"})
    assert f'og:title" content="[{night.tournament.name}] · [{club}]"' in page
    assert " · [مقهى 7] · " in page


def test_no_page_asks_more_queries_for_a_larger_field(club, member):
    organiser = signed_in(member(club, "organiser"))

    def counts(size):
        night = make_night(club, "swiss", size, rounds=2, playoff=4).play(1).pair().catch_up()
        found = []
        for path in [*PAGES, "print/cards/", f"standings/{night.entry(1).pk}/"]:
            with CaptureQueriesContext(connection) as queries:
                source(night, path, organiser)
            found.append(len(queries))
        return found

    assert counts(5) == counts(21)


def test_before_the_start_it_gives_the_date_the_venue_and_the_way_in(club):
    Club.objects.update(time_zone="Asia/Beirut")
    at = datetime(2027, 1, 7, 17, 30, tzinfo=UTC)
    night = make_night(club, size=2, starts_at=at, venue="The hall", registration=True, capacity=5)
    page = source(night)
    assert "Thu 7 Jan 2027 · 19:30 · The hall" in words(page)
    assert "3 places are left" in page
    assert "2 Team 2 North 2 & South 2" in words(page)
    assert f'href="/t/{night.id}/register/"' in page
    preview = "Tarneeb · Swiss · Thu 7 Jan 2027 · 19:30 · \u2068The hall\u2069 · Registration is"
    assert f'content="{preview}' in page
    assert "/register/" not in source(night.pair())


def test_the_standings_say_when_they_are_catching_up(club):
    night = make_night(club, size=4).pair().catch_up()
    night.finish(night.tables[0])
    assert "Catching up" in read(night)
    assert "Catching up" not in read(night.catch_up())


def test_the_cut_says_where_the_seed_decided(club):
    night = make_night(club, size=8, rounds=2, playoff=2).play(1)
    page = read(night)
    assert "1 Team 2 Playoff Seed 2" in page
    assert "1 Team 3 Seed 3" in page
    assert "5 Team 5 North 5" in page
    assert "level at the playoff cut, so the better seed goes through" in page


def test_groups_have_a_table_each_and_keep_it_during_the_playoff(club):
    night = make_night(club, "round_robin", 4, groups=2, playoff=2).play(1)
    groups = r"Group 1 .* 1 Team 1 Playoff .* 2 Team 4 .* Group 2 .* 1 Team 2 Playoff .* 2 Team 3 "
    assert re.search(groups, read(night))
    assert re.search(f"Final places .* 2 Team 2 .* {groups}", read(night.play()))


def test_a_row_opens_to_each_rounds_part_in_each_tiebreak(club):
    night = make_night(club, size=4, rounds=2).play()
    opened = read(night, f"standings/{night.entry(1).pk}/workings/")
    assert "1 Team 3 Win 41 : 20 2 2 Team 2 Win 41 : 20 2" in opened
    assert re.search(r"Buchholz cut 1 2 .* 1 Team 3 Not counted 2 2 Team 2 2 Buchholz 4", opened)
    assert re.search(r"Difference 42 .* 1 Team 3 21 2 Team 2 21$", opened)
    assert "Not counted" not in read(night)


def test_head_to_head_shows_its_mini_table(club):
    night = make_night(club, "round_robin", 3)
    for _ in range(3):
        (table,) = night.pair().tables
        a_wins = (table.a[0].seed % 3) + 1 == table.b[0].seed
        night.finish(table, (41, 0) if a_wins else (0, 41))
    opened = read(night.catch_up(), f"standings/{night.entry(1).pk}/workings/")
    assert re.search(r"Team 1 (2 against Team 2 |0 against Team 3 ){2}2", opened)


def test_a_penalty_shows_to_all_and_its_reason_to_the_club(club, member):
    night = make_night(club, size=4).play(1)
    services.penalise(entry=night.entry(1), points=0.5, reason="Came late", by=DESK)
    path = f"standings/{night.catch_up().entry(1).pk}/"
    assert "Penalty −0.5" in read(night, path)
    assert "Penalty Came late" in read(night, path, signed_in(member(club, "scorer")))


def test_the_crosstable_is_square_only_in_a_round_robin(club):
    league = make_night(club, "round_robin", 3).play()
    assert "2 Team 2 2 L 20 : 41 W 41 : 20" in read(league, "crosstable/")
    swiss = make_night(club, "swiss", 3).play(1)
    assert "1 Team 3 2 Bye 2 Team 1 2 W 3 41 : 20" in read(swiss, "crosstable/")


def test_pairings_show_the_score_so_far(club):
    night = make_night(club, size=4).pair()
    night.hand(night.tables[0], bid=9, tricks=6)
    first, second = shown_tables(source(night, "pairings/"))
    assert re.fullmatch(r"Table 1 Team 1 .* −9 Team 3 .* 7 Playing", first)
    assert second.endswith("Not started")


@pytest.mark.parametrize("typed", ["احمد", "أَحمد", "EMIGRE", "north  3"])
def test_finding_a_team_needs_no_script_and_no_diacritics(club, typed):
    night = make_night(club, size=6)
    services.edit_entry(entry=night.entry(3), name="Émigrés أحمد", by=DESK)
    (table,) = shown_tables(source(night.pair(), f"pairings/?q={typed}"))
    assert "Émigrés" in table


def test_a_search_that_finds_nobody_says_so(club):
    page = source(make_night(club, size=4).pair(), "pairings/?q=%00%3Cb%3E")
    assert shown_tables(page) == []
    assert '<p id="nobody" class="empty">' in page
    assert 'value="&lt;b&gt;"' in page


def test_an_unpublished_round_is_not_found_even_by_an_organiser(club, member):
    night = make_night(club, size=4).play(1).pair(draft=True)
    paths = ["rounds/2/", "rounds/0/", f"rounds/{10**30}/", f"standings/{10**30}/"]
    paths += ["print/pairings/?round=2", "print/sheets/?round=2", "print/sheets/?round=x"]
    for client in (None, signed_in(member(club, "organiser"))):
        assert {get(night, path, client).status_code for path in paths} == {404}
        assert "Round 2" not in read(night, "pairings/", client)
    assert get(night, "rounds/1/").status_code == 200


def test_an_unlisted_clubs_address_is_only_for_its_members(club, member):
    Club.objects.update(visibility="unlisted")
    night = make_night(club, size=4).play(1)
    assert not any(club.slug in source(night, path) for path in PAGES)
    assert club.slug in source(night, "", signed_in(member(club, "scorer")))


def test_a_clubs_list_puts_what_is_under_way_first(club, client, member):
    assert "No tournaments yet" in client.get("/c/cedar-club/tournaments/").text
    make_night(club, "knockout", 2, name="Old").play()
    make_night(club, size=4, name="Now").pair()
    make_night(club, size=1, name="Soon")
    page = words(client.get("/c/cedar-club/tournaments/").text)
    assert re.search("Under way Now .* Coming up Soon .* 1 entry Past tournaments Old", page)
    assert "Open the desk" not in page
    scorers = signed_in(member(club, "scorer")).get("/c/cedar-club/tournaments/").text
    assert (scorers.count("Open the desk"), scorers.count("New tournament")) == (2, 0)
    owner = signed_in(member(club, "owner"))
    assert "New tournament" in owner.get("/c/cedar-club/tournaments/").text


def test_the_clock_is_set_by_the_server(club, client):
    night = make_night(club, size=4).pair()
    ends = services.start_clock(tournament=night.tournament, minutes=40, by=DESK).clock_ends_at
    assert f'data-ends="{ends.isoformat()}"' in source(night)
    answer = client.get("/time/")
    assert "no-store" in answer["Cache-Control"]
    assert 0 < ends.timestamp() * 1000 - answer.json()["now"] <= 40 * 60_000
    services.pause_clock(tournament=night.tournament, by=DESK)
    assert "Clock paused" in read(night)
