"""A hand's latency with 1,000,000 hands stored, against 1,000."""

from statistics import median
from time import perf_counter
from typing import Any

from benchmarks.speed.figures import Comparison, Figure, Finding
from benchmarks.speed.play import WHOLE_MATCH, Club, Table
from benchmarks.speed.servers import Run, Running, kaboot

MANY, FEW = 1_000_000, 1000
TURNS = 30
MOST = 1.2
_FIRST_COPY = 1000


async def measure(run: Run) -> list[Figure]:
    with kaboot(run.mode) as large, kaboot(run.mode) as small:
        sites = [(large, await _stocked(large, MANY)), (small, await _stocked(small, FEW))]
        clients = [server.client() for server, _ in sites]
        medians: list[list[float]] = [[], []]
        for tables in zip(*(tables for _, tables in sites), strict=True):
            taken: list[list[float]] = [[], []]
            for hands in zip(*(table.whole_match()[:-1] for table in tables), strict=True):
                for client, hand, times in zip(clients, hands, taken, strict=True):
                    began = perf_counter()
                    await client.send(hand)
                    times.append((perf_counter() - began) * 1000)
            for each, times in zip(medians, taken, strict=True):
                each.append(median(times))
        size = _bytes_stored(large) / MANY
    return [
        Comparison(f"A hand, with {MANY:,} stored against {FEW:,}", "ms", *medians, most=MOST),
        Finding(f"A stored hand takes {size:.0f} bytes, with its match, history and indexes"),
    ]


async def _stocked(server: Running, hands: int) -> list[Table]:
    """Copy one real match, with its hands and history, within the club that will be scoring."""
    club = await Club.found(server)
    for hand in (await club.table(0)).whole_match():
        await club.client.send(hand)
    tables = [await club.table(number) for number in range(TURNS)]
    await server.settle()
    scattered = "substr(md5(n::text), 1, 16)" if server.database else "hex(randomblob(8))"
    copies = hands // len(WHOLE_MATCH) + 1
    with server.sql() as database:
        _copy(database, "scoring_match", "id", copies, id="n", public_id=scattered)
        _copy(database, "scoring_hand", "match_id", copies, match_id="n")
        _copy(database, "scoring_change", "match_id", copies, match_id="n")
        assert database.execute("SELECT count(*) FROM scoring_hand").fetchone()[0] >= hands
    return tables


def _copy(database: Any, table: str, match: str, copies: int, **changed: str) -> None:
    names = [column[0] for column in database.execute(f"SELECT * FROM {table} LIMIT 0").description]
    values = {name: f't."{name}"' for name in names if name != "id"} | changed
    columns = ", ".join(f'"{name}"' for name in values)
    last = _FIRST_COPY + copies - 1
    database.execute(
        f"""
        WITH RECURSIVE copies(n) AS (
            SELECT {_FIRST_COPY} UNION ALL SELECT n + 1 FROM copies WHERE n < {last}
        )
        INSERT INTO {table} ({columns})
        SELECT {", ".join(values.values())} FROM copies CROSS JOIN {table} t WHERE t.{match} = 1
        """
    )


def _bytes_stored(server: Running) -> int:
    query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    if server.database:
        query = "SELECT pg_database_size(current_database())"
    with server.sql() as database:
        return int(database.execute(query).fetchone()[0])
