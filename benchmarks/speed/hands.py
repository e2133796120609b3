"""Hands a second from 32 tables, against a bare view that does one INSERT."""

from collections import defaultdict

from benchmarks.speed.client import request
from benchmarks.speed.figures import Comparison, Figure
from benchmarks.speed.play import WHOLE_MATCH, Club, seconds_to_send
from benchmarks.speed.servers import Mode, Running, bare_django, kaboot

TABLES = 32
TURNS = 5
HANDS = len(WHOLE_MATCH)
LEAST = 0.35


async def measure(mode: Mode) -> list[Figure]:
    rates = defaultdict(list)
    with kaboot(mode) as server, bare_django(mode) as bare:
        club = await Club.found(server)
        swiss = await club.swiss(2 * TABLES, rounds=TURNS + 1)
        for _ in range(TURNS + 1):
            matches = [await club.table(number) for number in range(TABLES)]
            cards = [swiss.table(pairing) for pairing in await swiss.pair()]
            for kind, tables in (("matches", matches), ("tournament", cards)):
                await server.settle()
                rates[kind, "bare"].append(await _inserts(bare))
                in_play, whole = await _hands(server, [table.whole_match() for table in tables])
                rates[kind, "in play"].append(in_play)
                rates[kind, "whole"].append(whole)
    return [
        Comparison(work, "a second", rates[kind, part][1:], rates[kind, "bare"][1:], least=LEAST)
        for work, kind, part in (
            ("Hands, matches in play", "matches", "in play"),
            ("Hands, tournament tables in play", "tournament", "in play"),
            ("Hands, whole matches", "matches", "whole"),
            ("Hands, whole tournament rounds", "tournament", "whole"),
        )
    ]


async def _inserts(bare: Running) -> float:
    insert = request("POST", "/insert/", WHOLE_MATCH[0])
    clients = [bare.client() for _ in range(TABLES)]
    seconds = await seconds_to_send(clients, [[insert] * 2 * HANDS] * TABLES, 201)
    for client in clients:
        client.close()
    return TABLES * 2 * HANDS / seconds


async def _hands(server: Running, scripts: list[list[bytes]]) -> tuple[float, float]:
    """The rate without the winning hands, and with them: they set standings and ratings going."""
    clients = [server.client() for _ in range(TABLES)]
    in_play = await seconds_to_send(clients, [script[:-1] for script in scripts], 201)
    winning = await seconds_to_send(clients, [script[-1:] for script in scripts], 201)
    for client in clients:
        client.close()
    return TABLES * (HANDS - 1) / in_play, TABLES * HANDS / (in_play + winning)
