"""A match's text and picture for a chat, and its scoreboard for a stream."""

import re
import struct

import pytest

from clubs.models import Account, Club, Player
from clubs.services.tokens import issue_token
from core.errors import Forbidden
from tests.streams import words_sent


def plain(text):
    return re.sub("[\u2066-\u2069\u200f]", "", text)


def on_air(table, query=""):
    return words_sent(f"/live/matches/{table.id}/scoreboard/?page=scoreboard{query}")


def test_a_match_carried_on_from_paper_is_in_play(table):
    table.api.post(f"{table.path}hands/", {"adjust": {"a": 23, "b": -7}})
    lines = plain(table.api.get(f"{table.path}share/").json()["text"]).splitlines()
    assert lines[2:5] == ["Rami & Omar: 23", "Lina & Dana: −7", "In play"]


def test_the_text_has_the_score_and_a_link_that_cannot_change_it(table):
    table.hand("a", 8, 6)
    shared = table.api.get(f"{table.path}share/").json()
    lines = plain(shared["text"]).splitlines()
    assert lines[2:5] == ["Rami & Omar: −8", "Lina & Dana: 7", "In play, after 1 hand"]
    assert lines[5:] == [shared["url"]]
    assert table.key not in str(shared)


def test_each_seat_has_a_line_where_each_has_a_total(new_table):
    table = new_table(game="forty_one")
    table.post("hands/", {"bids": [3, 4, 2, 3], "made": [True, False, True, True]})
    text = plain(table.api.get(f"{table.path}share/").json()["text"])
    assert text.splitlines()[2:6] == ["Rami: 3", "Omar: 2", "Lina: −4", "Dana: 3"]


def test_a_hidden_name_stays_hidden_from_the_chat_and_the_stream(table):
    Player.objects.filter(name="Rami").update(hidden=True)
    assert "Rami" in table.now["players"]
    assert "Rami" not in table.api.get(f"{table.path}share/").json()["text"]
    assert "Rami" not in on_air(table)


def test_the_page_names_a_picture_that_follows_the_score(client, table):
    def picture():
        address = re.search('"og:image" content="([^"]+)', client.get(table.page).text)[1]
        return address, client.get(address.replace("&amp;", "&")).content

    address, before = picture()
    table.hand("a", 8, 9)
    new_address, after = picture()
    assert struct.unpack(">II", after[16:24]) == (1200, 630)
    assert len(after) < 300_000
    assert (new_address != address, after != before) == (True, True)


def test_the_scoreboard_follows_rematches_and_counts_them(api, table):
    table.win()
    final = on_air(table)
    assert "Rami & Omar 42 Lina & Dana 0" in final
    second = table.post("rematch/").json()
    assert "Rami & Omar 42 Matches won 1 Lina & Dana 0 Matches won 0" in on_air(table)
    hand = {"side": "b", "bid": 7, "tricks": 9}
    api.using(second["key"]).post(f"matches/{second['id']}/hands/", hand)
    assert "Rami & Omar 0 Matches won 1 Lina & Dana 9 Matches won 0" in on_air(table)


def test_new_partners_start_the_scoreboard_afresh(table):
    table.win()
    table.post("rematch/", {"kind": "swap_partners"})
    assert "Rami & Lina 0 Dana & Omar 0" in on_air(table)


def test_a_deleted_match_leaves_the_scoreboard_empty(api, table):
    api.using(table.created["host_key"]).delete(table.path)
    assert on_air(table) == ""


def test_a_private_clubs_scoreboard_takes_a_read_only_token_and_no_other(
    client, club, member, new_table
):
    full = member(club, "owner").token
    table = new_table(full, club=club.slug)
    Club.objects.update(visibility="private")
    token = issue_token(account=Account.objects.get(), read_only=True)
    page = f"{table.page}scoreboard/"
    assert client.get(page).status_code == 404
    assert client.get(page, {"token": full}).status_code == 403
    assert f"&amp;token={token}" in client.get(page, {"token": token}).text
    assert "Rami & Omar 0" in on_air(table, f"&token={token}")
    with pytest.raises(Forbidden):
        on_air(table, f"&token={full}")


def test_the_scoreboard_shows_the_bid_being_played(table):
    table.api.put(f"{table.path}in-play/", {"side": "b", "bid": 9})
    assert "Lina & Dana bid 9" in on_air(table)
