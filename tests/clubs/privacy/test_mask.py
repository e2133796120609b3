import pytest

from clubs.privacy.mask import Masked, NameMask

OTHERS = {2: "Nour Aziz", 3: "Abu Samir", 4: "Sami", 5: "Rami Khoury", 6: "وليد", 8: "أحمد"}


def mask(*names, teams=()):
    return NameMask([Masked(7, "#7", names, teams)], lambda: OTHERS)


@pytest.mark.parametrize(
    ("name", "text", "cleaned"),
    [
        ("Sami Aziz", "SAMI AZIZ and Nour Aziz to table 2", "#7 and Nour Aziz to table 2"),
        ("Sami Aziz", "Mr Aziz, your car", "Mr Aziz, your car"),
        ("Sami Aziz", "Winners: Sami, Aziz", "Winners: Sami, Aziz"),
        ("Abu Ali", "Abu Samir beat Abu-Ali", "Abu Samir beat #7"),
        ("Rami", "Rami Khoury is not Rami", "Rami Khoury is not #7"),
        ("علي", "مبروك لعلي على الفوز", "مبروك لـ#7 على الفوز"),
        ("ليد", "وليد", "وليد"),
        ("احمد", "أحمد ثم احمد", "أحمد ثم #7"),
        ("10", "#10 at table 10", "#10 at table #7"),
    ],
)
def test_free_text_loses_the_whole_name_and_nobody_elses(name, text, cleaned):
    assert mask(name).text(text) == cleaned


@pytest.mark.parametrize(
    ("name", "team", "players", "cleaned"),
    [
        ("Sami Aziz", "Aziz Brothers", [7, 2], "#7 Brothers"),
        ("Sami Aziz", "Aziz Brothers", [2, 3], "Aziz Brothers"),
        ("Sami Aziz", "Sami Aziz Fans", [2, 3], "#7 Fans"),
        ("Sami Aziz", "Nour Aziz & Co", [7, 2], "Nour Aziz & Co"),
        ("Sami Aziz", "Sami's Stars", [7, 2], "#7's Stars"),
        ("Sami Aziz", "Sami's Stars", [7, 4], "Sami's Stars"),
        ("Abu Ali", "Abu Dhabi Aces", [7, 2], "Abu Dhabi Aces"),
    ],
)
def test_a_word_of_the_name_goes_only_from_their_own_teams(name, team, players, cleaned):
    assert mask(name).team_name(team, players) == cleaned


def test_earlier_names_and_teams_count_unless_someone_else_bears_the_name_now():
    hiding = mask("R. H.", "Rami Haddad", "Nour Aziz", teams=("Haddad Rockets",))
    assert hiding.team_name("Haddad Rockets", [2, 3]) == "#7 Rockets"
    assert hiding.text("Rami Haddad, Nour Aziz, Haddad Rockets") == "#7, Nour Aziz, #7 Rockets"
