import pytest

from clubs.services.tokens import issue_token


@pytest.fixture
def full(api, club, member):
    club.visibility = "private"
    club.save()
    return api.using(member(club, "owner").token)


@pytest.fixture
def bot(api, full):
    made = full.post("account/tokens/", {"name": "Bot", "read_only": True}).json()
    assert made["read_only"] is True
    return api.using(made["token"])


def test_it_reads_a_private_clubs_match_but_not_its_key(full, bot):
    match = full.post("matches/", {"game": "tarneeb", "club": "cedar-club"}).json()
    answer = bot.get(f"matches/{match['id']}/")
    assert answer.status_code == 200
    assert match["key"] not in answer.text


def test_it_changes_nothing_and_says_why(full, bot):
    for path in ("account/tokens/", "matches/", "clubs/"):
        refused = bot.post(path, {"game": "tarneeb", "name": "Mine"})
        assert refused.status_code == 403
        assert "read-only" in refused.json()["detail"]
    tokens = full.get("account/tokens/").json()["results"]
    assert [each["read_only"] for each in tokens] == [False, True]


def test_it_opens_no_club_that_its_account_is_not_in(api, full, account):
    stranger = api.using(issue_token(account=account, read_only=True))
    assert stranger.get("clubs/cedar-club/").status_code == 404


def test_it_lists_its_clubs_but_not_its_accounts_email(full, bot):
    assert full.put("account/email/", {"email": "rami@example.org"}).json()["email"]
    told = bot.get("account/").json()
    assert (told["email"], [club["slug"] for club in told["clubs"]]) == ("", ["cedar-club"])
