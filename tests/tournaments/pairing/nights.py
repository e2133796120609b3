"""Play tournaments out, for the tests beside this file."""

from dataclasses import replace

from tournaments.pairing import Entry, Event, Format, Settings, is_finished, next_round
from tournaments.tiebreaks import Result

A_WINS = Result("a", (41, 20))
B_WINS = Result("b", (20, 41))
NO_SHOW = Result(None, walkover=True)


def new_event(name, size, **settings):
    return Event(Settings(Format(name), **settings), tuple(Entry(i) for i in range(1, size + 1)))


def favourite(pairing):
    return A_WINS if min(pairing.a) < min(pairing.b) else B_WINS


def play(event, decide=favourite, round_=None):
    round_ = round_ or next_round(event)
    pairings = tuple(replace(p, result=p.result or decide(p)) for p in round_.pairings)
    return replace(event, rounds=(*event.rounds, replace(round_, pairings=pairings)))


def play_out(event, decide=favourite):
    while not is_finished(event):
        event = play(event, decide)
    return event


def change(event, entry, **changes):
    return replace(
        event, entries=tuple(replace(e, **changes) if e.id == entry else e for e in event.entries)
    )


def join(event, entry):
    return replace(event, entries=(*event.entries, Entry(entry)))


def rewrite(event, old, new):
    """Put `new` in the place of a stored pairing, or remove it."""
    rounds = (
        replace(r, pairings=tuple(filter(None, (new if p is old else p for p in r.pairings))))
        for r in event.rounds
    )
    return replace(event, rounds=tuple(r for r in rounds if r.pairings))


def matches(event):
    return [pairing for round_ in event.rounds for pairing in round_.pairings]


def sides(round_):
    return [list(pairing.entries) for pairing in round_.pairings]
