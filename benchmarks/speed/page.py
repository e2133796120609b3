"""Requests a second for the standings of 64 teams, against a view that returns a constant."""

from random import Random

from benchmarks.speed.client import bearer, browser, request
from benchmarks.speed.figures import Comparison, Figure
from benchmarks.speed.play import Club, seconds_to_send
from benchmarks.speed.servers import Run, bare_django, kaboot

TEAMS = 64
READERS = 32
REQUESTS = 15
LEAST = 0.6


async def measure(run: Run) -> list[Figure]:
    with kaboot(run.mode) as server, bare_django(run.mode) as bare:
        swiss, random = await (await Club.found(server)).swiss(TEAMS), Random(0)
        for _ in range(3):
            await swiss.report(await swiss.pair(), random)
        await server.settle()
        page, api = f"/t/{swiss.id}/", f"/api/v1/tournaments/{swiss.id}/standings/"
        entries = list(swiss.keys)[:READERS]
        phones = [await swiss.phone(server.client(), entry, browser()) for entry in entries]
        strangers, organiser = [browser()] * READERS, bearer(swiss.club.token) | browser()
        readings = {
            "bare": (bare, "/", strangers),
            "Standings page": (server, page, strangers),
            "… from a link with a query string": (server, f"{page}?from=chat", strangers),
            "… on phones that each hold a card": (server, page, phones),
            "Standings as JSON": (server, api, strangers),
            "… with an account's token": (server, api, [organiser] * READERS),
        }
        clients = {each: [each.client() for _ in range(READERS)] for each in (server, bare)}
        rates: dict[str, list[float]] = {work: [] for work in readings}
        for _ in range(6 if run.quick else 16):
            for work, (site, path, readers) in readings.items():
                scripts = [[request("GET", path, headers=each)] * REQUESTS for each in readers]
                seconds = await seconds_to_send(clients[site], scripts, 200)
                rates[work].append(READERS * REQUESTS / seconds)
                assert site is bare or clients[site][0].answer.text.count(b"North ") >= TEAMS
    constant = rates.pop("bare")[1:]
    return [
        Comparison(work, "a second", taken[1:], constant, least=LEAST)
        for work, taken in rates.items()
    ]
