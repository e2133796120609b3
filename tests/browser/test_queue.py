"""A room with too few tables, and a result that the teams can no longer change."""

import re

from playwright.sync_api import expect

from tests.browser.hall import Organiser, expect_words, open_sheet


def test_both_teams_are_told_of_the_first_free_table(device, server):
    organiser = Organiser(server, tables=2)
    entries = {entry["id"]: entry for entry in organiser.enter(*"ABCDEF")}
    _first, second, queued = organiser.post("rounds/")["pairings"]
    on_card, on_sheet = (organiser.hand_card(entries[queued[side]], device()) for side in "ab")
    expect_words(on_card, "Every table is in use")
    open_sheet(on_sheet)

    organiser.call("POST", f"matches/{second['match']}/result/", {"totals": {"a": 41, "b": 20}})
    for phone in (on_card, on_sheet):
        expect_words(phone, "Round 1, table 2, against")
        expect(phone).to_have_title(re.compile("🔔 Round 1, table 2"))


def test_a_team_is_not_offered_reopen_once_its_result_is_settled(device, server):
    organiser = Organiser(server, confirmation="opponent")
    entry, *_others = organiser.enter(*"ABCD")
    match = f"matches/{organiser.post('rounds/')['pairings'][0]['match']}/"
    phone = organiser.hand_card(entry, device())
    open_sheet(phone)
    server.api("POST", f"{match}result/", {"totals": {"a": 41, "b": 20}}, entry["key"])
    reopen = phone.get_by_role("button", name="Reopen")
    expect(reopen).to_be_visible()
    organiser.call("POST", f"{match}confirm/", {})
    expect(reopen).to_be_hidden()
