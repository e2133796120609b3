"""Three phones and a desk do things in a random order, and no tapped hand goes missing.

The phones follow static/js/table/outbox.js, and send what it would to the pages. Each tap has a
side, bid and tricks of its own, by which it can be found on any sheet.
"""

import json
import re
from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime
from itertools import count, product
from random import Random

import pytest
from django.test import Client
from django.utils import timezone

from scoring.models import Match
from tests.api import Api
from tests.pages import OpenPage
from tests.tournaments.events import make_night

STEPS = 120
FACTS = ("side", "bid", "tricks")
_ids = count()


def tap_of(hand):
    return tuple(hand[name] for name in FACTS)


@dataclass
class Item:
    action: str
    number: int
    tap: tuple
    at: datetime
    takes_back: str = ""
    id: str = field(default_factory=lambda: f"item-{next(_ids)}")
    tried: bool = False
    extra: dict = field(default_factory=dict)


class Phone:
    def __init__(self, evening, link, match_id):
        self.evening, self.random, self.client = evening, evening.random, Client()
        self.client.get(link, follow=True)
        self.match_id, self.online, self.outbox = match_id, True, []
        self.seen, self.correction = [], None

    @property
    def page(self):
        return f"/m/{self.match_id}/"

    def look(self):
        if self.online and not self.outbox:
            self.match_id = self.client.get(self.page + "next/").url.split("/")[2]
            self.seen = self.evening.taps_on(self.match_id)

    def lose_or_find_signal(self):
        self.online = not self.online

    def tap(self, tap=None):
        self.look()
        tap = tap or self.evening.unused.pop()
        self.evening.tapped[tap] += 1
        if self.online and not self.outbox:
            bid = {"side": tap[0], "bid": tap[1], "number": len(self.seen) + 1}
            assert self.client.post(self.page + "in-play/", bid).status_code in (200, 409)
        self.seen = [*self.seen, tap]
        self.outbox.append(Item("hands/", len(self.seen), tap, timezone.now()))
        return tap

    def undo(self):
        if not self.seen:
            return
        number, tap, self.seen = len(self.seen), self.seen[-1], self.seen[:-1]
        self.evening.undone.add(tap)
        last = self.outbox[-1] if self.outbox else None
        own = (
            self.outbox.pop() if last and (last.action, last.number) == ("hands/", number) else None
        )
        if not own or own.tried:
            self.outbox.append(Item("undo/", number, tap, timezone.now(), own.id if own else ""))

    def send(self, fate="answered"):
        if not (self.online and self.outbox):
            return
        item = self.outbox[0]
        first_try, item.tried = not item.tried, True
        body = dict(zip(FACTS, item.tap, strict=True), number=item.number, **item.extra)
        body |= {"client_id": item.id, "takes_back": item.takes_back}
        url = self.page + item.action

        def arrive():
            waited = int((timezone.now() - item.at).total_seconds())
            return self.client.post(url, body | {"waited": waited}, headers={"HX-Request": "true"})

        if fate == "delayed":
            self.evening.on_their_way.append(arrive)
        elif fate == "unanswered":
            arrive()
        elif (answer := arrive()).status_code == 200:
            self.outbox.pop(0)
            if first_try and item.action == "hands/":
                held = Match.objects.get(public_id=self.match_id).held_hands
                assert item.tap in [*self.evening.taps_on(self.match_id), *map(tap_of, held)]
        else:
            self.choose(item, answer)
        self.look()

    def send_badly(self):
        self.send(self.random.choice(["delayed", "unanswered"]))

    def choose(self, item, question):
        assert question.status_code in (403, 409), question.text
        self.evening.asked(item, question.text)
        choice = self.random.choice(re.findall(r'data-choice="(\w+)"', question.text) or ["drop"])
        if choice in ("drop", "same"):
            self.outbox.pop(0)
            for later in self.outbox:
                later.number -= choice == "same"
            return
        state = json.loads(re.search(r'id="state"[^>]*>(.*?)</script>', question.text)[1])
        if choice == "mine":
            self.evening.shown.add(tap_of(state["hands"][item.number - 1]))
        elif choice != "new":
            shift = len(state["hands"]) + 1 - item.number
            for later in self.outbox:
                later.number += shift
        overrules = {"choice": choice, "revision": state["revision"]}
        item.extra = overrules if choice in ("mine", "reopen") else {"choice": "new"}

    def correct(self):
        """Open a hand's page now, and send it some time later."""
        evening = self.evening
        if self.correction is None:
            if taps := evening.taps_on(self.match_id):
                number = self.random.randrange(len(taps))
                url = f"{self.page}hands/{number + 1}/"
                self.correction = taps[number], OpenPage(self.client, url, having="revision")
            return
        (tap, page), self.correction = self.correction, None
        if self.random.random() < 0.4:
            if page.save(remove="").status_code == 302:
                evening.undone.add(tap)
        elif page.save(trump="hearts").status_code == 302:
            evening.given_hearts.add(tap)


class Evening:
    def __init__(self, seed, later, desk):
        self.random, self.later, self.desk = Random(seed), later, desk
        self.unused = list(product("ab", range(7, 13), range(13)))
        self.random.shuffle(self.unused)
        self.tapped, self.undone, self.shown, self.given_hearts = Counter(), set(), set(), set()
        self.on_their_way, self.phones, self.zero = [], [], None

    def taps_on(self, match_id):
        hands = Match.objects.get(public_id=match_id).hands.order_by("number")
        return list(hands.values_list(*FACTS))

    def asked(self, item, question):
        self.shown.add(item.tap)
        if self.zero and item.at < self.zero and item.action == "hands/":
            assert "This match is over" not in question

    def two_tap_one_hand(self):
        first, second = self.random.sample(self.phones, 2)
        tap = first.tap()
        first.send()
        self.later(1 / 30)
        second.tap(tap)

    def deliver_a_delayed_request(self):
        if self.on_their_way:
            self.on_their_way.pop(0)()

    def play(self, at_the_table):
        for _step in range(STEPS):
            self.later(0.1)
            (phone,) = self.random.choices(self.phones, (5, 1, 1))  # one does most of the scoring
            weights = {
                phone.tap: 5,
                phone.send: 16,
                phone.look: 2,
                phone.undo: 1,
                phone.send_badly: 2,
                phone.lose_or_find_signal: 1,
                phone.correct: 3,
                self.two_tap_one_hand: 1,
                self.deliver_a_delayed_request: 1,
                at_the_table: 1,
            }
            self.random.choices(list(weights), list(weights.values()))[0]()
        for phone in self.phones:
            phone.online = True
            while phone.outbox:
                phone.send()
        while self.on_their_way:
            self.deliver_a_delayed_request()

    def check(self):
        sheets = [self.desk.get(f"matches/{m.public_id}/").json() for m in Match.objects.all()]
        hands = [hand for sheet in sheets for hand in sheet["hands"]]
        self.shown |= {tap_of(hand) for sheet in sheets for hand in sheet["held_hands"]}
        stored = Counter((sheet["id"], tap_of(h)) for sheet in sheets for h in sheet["hands"])
        on_a_sheet = {tap for _match, tap in stored}
        assert set(self.tapped) - on_a_sheet - self.shown - self.undone == set(), "lost"
        assert {tap for (_match, tap), n in stored.items() if n > 1} <= self.shown, "counted twice"
        taken_back = {tap for tap in self.undone - self.shown if self.tapped[tap] == 1}
        assert taken_back & on_a_sheet == set(), "undone, and still there"
        assert {tap_of(hand) for hand in hands if hand["trump"]} <= self.given_hearts, "misdirected"
        assert on_a_sheet <= set(self.tapped)
        return sheets


@pytest.mark.parametrize("seed", range(4))
def test_a_card_night_with_rematches(api, later, seed):
    created = api.post("matches/", {"game": "tarneeb", "rules": {"target": 21}}).json()
    evening = Evening(seed, later, Api(created["host_key"]))
    evening.phones = [Phone(evening, created["score_url"], created["id"]) for _ in range(3)]

    def move_on():
        phone = evening.random.choice(evening.phones)
        phone.client.post(phone.page + "end/")
        phone.client.post(phone.page + evening.random.choice(["rematch/", "swap/"]))

    evening.play(move_on)
    assert len(evening.check()) > 1


@pytest.mark.parametrize("seed", range(4))
def test_a_timed_round_with_a_desk(api, club, member, later, seed):
    night = make_night(club, "swiss", 4, round_minutes=8, rules={"target": 501}).pair()
    evening = Evening(seed, later, api.using(member(club, "organiser").token))
    evening.zero, match = night.round.round.clock_ends_at, night.table_of(1).match
    cards = [night.entry(seed).card_url for seed in (1, 1, 3)]
    evening.phones = [Phone(evening, card, match.public_id) for card in cards]
    path = f"matches/{match.public_id}/"

    def at_the_desk():
        sheet = evening.desk.get(path).json()
        if sheet["held_hands"]:
            evening.shown |= set(map(tap_of, sheet["held_hands"]))
            decision = evening.random.choice(["count", "keep"])
            assert (
                evening.desk.post(path + "late-hands/", {"decision": decision}).status_code == 200
            )
        elif sheet["status"] == "finished":
            assert evening.desk.post(path + "confirm/").status_code == 200

    evening.play(at_the_desk)
    (sheet,) = [each for each in evening.check() if each["id"] == match.public_id]
    assert timezone.now() > evening.zero
    assert all(hand["counted"] for hand in sheet["hands"])
