"""Requests a second for the standings of 64 teams, against a view that returns a constant."""

from random import Random

from benchmarks.speed.client import browser, request
from benchmarks.speed.figures import Comparison, Figure
from benchmarks.speed.play import Club, seconds_to_send
from benchmarks.speed.servers import Mode, bare_django, kaboot

TEAMS = 64
READERS = 32
REQUESTS = 15
TURNS = 9
LEAST = 0.6


async def measure(mode: Mode) -> list[Figure]:
    with (
        kaboot(mode) as server,
        bare_django(mode) as bare,
        bare_django(mode, middleware=True) as guarded,
    ):
        swiss, random = await (await Club.found(server)).swiss(TEAMS), Random(0)
        for _ in range(3):
            await swiss.report(await swiss.pair(), random)
        await server.settle()
        phone = await swiss.phone(server.client(), next(iter(swiss.keys)), browser())
        standings = f"/t/{swiss.id}/"
        sites = [
            ([each.client() for _ in range(READERS)], request("GET", path, headers=headers))
            for each, path, headers in (
                (server, standings, browser()),
                (bare, "/", browser()),
                (guarded, "/", browser()),
                (server, standings, phone),
            )
        ]
        rates: list[list[float]] = [[] for _ in sites]
        for _ in range(TURNS + 1):
            for (clients, get), taken in zip(sites, rates, strict=True):
                seconds = await seconds_to_send(clients, [[get] * REQUESTS] * READERS, 200)
                taken.append(READERS * REQUESTS / seconds)
        assert sites[0][0][0].answer.text.count(b"North ") >= TEAMS
    page, constant, behind_middleware, with_card = (taken[1:] for taken in rates)
    return [
        Comparison("Standings page", "a second", page, constant, least=LEAST),
        Comparison("The same on a phone that holds a card", "a second", with_card, constant),
        Comparison(
            "Standings page, against the constant behind Kaboot's middleware",
            "a second",
            page,
            behind_middleware,
        ),
    ]
