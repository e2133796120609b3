"""Hands a second from 32 tables, against the release."""

from collections import defaultdict

from benchmarks.speed.figures import Comparison, Figure
from benchmarks.speed.play import WHOLE_MATCH, Club, Table, seconds_to_send
from benchmarks.speed.servers import Run, Running, side_by_side

TABLES = 32
HANDS = len(WHOLE_MATCH)
LEAST = 0.85


async def measure(run: Run) -> list[Figure]:
    turns = 2 if run.quick else 7
    taken = defaultdict(list)
    with side_by_side(run) as servers:
        clubs = [await Club.found(server) for server in servers]
        events = [await club.swiss(2 * TABLES, rounds=turns) for club in clubs]
        for server, club in zip(servers, clubs, strict=True):
            await _play(server, [await club.table(0)])  # to warm it up
        for _ in range(turns):
            for kind in ("matches", "tournament tables"):
                for server, swiss in zip(servers, events, strict=True):
                    if kind == "matches":
                        tables = [await swiss.club.table(number) for number in range(TABLES)]
                    else:
                        tables = [swiss.table(pairing) for pairing in await swiss.pair()]
                    for part, figure in (await _play(server, tables)).items():
                        taken[kind, part, server].append(figure)
    return [
        Comparison(
            f"Hands, {kind} {part}", unit, *(taken[kind, part, each] for each in servers), least
        )
        for kind in ("matches", "tournament tables")
        for part, unit, least in (
            ("in play", "a second", LEAST),
            ("to the winning hand", "a second", LEAST),
            ("by processor time", "a second", None),
        )
    ]


async def _play(server: Running, tables: list[Table]) -> dict[str, float]:
    """The winning hands set standings and ratings going. Processor time includes all of that."""
    scripts = [table.whole_match() for table in tables]
    clients = [server.client() for _ in tables]
    await server.settle()
    cpu_before = server.cpu_seconds()
    in_play = await seconds_to_send(clients, [script[:-1] for script in scripts], 201)
    winning = await seconds_to_send(clients, [script[-1:] for script in scripts], 201)
    await server.settle()
    for client in clients:
        client.close()
    return {
        "in play": len(tables) * (HANDS - 1) / in_play,
        "to the winning hand": len(tables) * HANDS / (in_play + winning),
        "by processor time": len(tables) * HANDS / (server.cpu_seconds() - cpu_before),
    }
