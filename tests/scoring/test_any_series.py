"""However a sheet came to be as it is, it equals one written out fresh."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from clubs.access import Actor
from core.errors import Conflict
from scoring import services
from scoring.models import Match
from scoring.protocols import Write
from scoring.rules import GAMES, Terms, replay, rules_for
from scoring.selectors.sheets import load_sheet
from tests.scoring.cases import HANDS, HOUSE_RULES


@pytest.mark.slow
@pytest.mark.django_db
@pytest.mark.parametrize("game", GAMES)
@given(data=st.data())
def test_entries_corrections_and_removals_equal_a_fresh_replay(game, data):
    house_rules = data.draw(HOUSE_RULES[game])
    details = services.Details(rules=house_rules, dealer=2)
    match = services.start_match(game=game, details=details, by=Actor()).match
    given_to = {"match_id": match.public_id, "write": Write(Actor(keys=frozenset({match.key})))}
    paper = []

    def fresh():
        return replay(rules_for(game, house_rules), paper, Terms(first_dealer=2))

    steps = st.sampled_from(["enter", "enter", "enter", "correct", "remove"])
    for step in data.draw(st.lists(steps, min_size=3, max_size=14)):
        hand = data.draw(HANDS[game])
        number = data.draw(st.integers(1, len(paper))) if paper else None
        if step == "correct" and number:
            services.correct_hand(number=number, hand=hand, **given_to)
            paper[number - 1] = hand
        elif step == "remove" and number:
            services.remove_hand(number=number, **given_to)
            del paper[number - 1]
        elif fresh().finished:
            with pytest.raises(Conflict):
                services.record_hand(hand=hand, **given_to)
        else:
            services.record_hand(hand=hand, **given_to)
            paper.append(hand)

        stored, expected = Match.objects.get(pk=match.pk), fresh()
        assert load_sheet(stored).replay == expected
        assert (stored.totals, stored.status) == (expected.totals, expected.status)
        assert (stored.winner or None, stored.hand_count) == (expected.winner, len(paper))
