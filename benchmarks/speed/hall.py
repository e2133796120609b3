"""The 2,000 open pages of an evening. Each is fetched, and then opens the stream that it would."""

import asyncio
from collections.abc import Coroutine, Iterable
from contextlib import closing
from itertools import cycle
from typing import Any

from benchmarks.speed.client import Headers, Viewer, bearer, browser, request
from benchmarks.speed.play import Tournament
from benchmarks.speed.servers import Running

ONLOOKERS = {"standings": 720, "pairings": 506, "projector": 4}
"""For 256 teams."""
DESKS = 2
WATCHING_EACH_TABLE = 2
ARRIVING_AT_ONCE = 32


class Hall:
    """Every team also has its card open on one phone, and its score sheet on another."""

    def __init__(self, server: Running, swiss: Tournament) -> None:
        self._server, self._swiss = server, swiss
        self._stream = f"/live/tournaments/{swiss.id}/?page="
        self._onlookers = {page: many * len(swiss.keys) // 256 for page, many in ONLOOKERS.items()}
        self._languages = cycle(("en", "ar"))
        self._arriving = asyncio.Semaphore(ARRIVING_AT_ONCE)
        self._phones: dict[int, Headers] = {}
        self.all_evening: list[Viewer] = []
        self.this_round: list[Viewer] = []
        self.gone: list[Viewer] = []
        self.dropped = 0

    @property
    def viewers(self) -> list[Viewer]:
        return self.all_evening + self.this_round

    async def fill(self) -> None:
        desk = bearer(self._swiss.club.token) | browser()
        arrivals = [self._card(entry) for entry in self._swiss.keys]
        arrivals += [self._open(None, f"{self._stream}desk-tables", desk) for _ in range(DESKS)]
        arrivals += [
            self._open(f"/t/{self._swiss.id}/{page}/", self._stream + page, self._stranger())
            for page, count in self._onlookers.items()
            for _ in range(count)
        ]
        self.all_evening = await asyncio.gather(*arrivals)

    async def sit_down(self, pairings: Iterable[dict[str, Any]]) -> None:
        """Score sheets and watchers move to the new matches, and the pairings are fetched again."""
        self.dropped += sum(viewer.dropped for viewer in self.this_round)
        self.gone += self.this_round
        for viewer in self.this_round:
            viewer.close()
        moves: list[Coroutine[None, None, Viewer]] = []
        for pairing in pairings:
            match = pairing["match"]
            for entry in (pairing["a"], pairing["b"]):
                stream = f"{self._stream}card&entry={entry}&match={match}"
                moves.append(self._open(f"/m/{match}/score/", stream, self._phones[entry]))
            for _ in range(WATCHING_EACH_TABLE):
                stream = f"/live/matches/{match}/?page=watch"
                moves.append(self._open(f"/m/{match}/", stream, self._stranger()))
        fetches = [
            self._fetch(f"/t/{self._swiss.id}/{page}/", self._stranger())
            for page in ("pairings", "projector")
            for _ in range(self._onlookers[page])
        ]
        self.this_round, _ = await asyncio.gather(asyncio.gather(*moves), asyncio.gather(*fetches))

    async def out_of_date(self) -> int:
        """How many pages show something other than what a newcomer to their stream is sent."""
        shown = [(viewer, viewer.event) for viewer in self.viewers]
        kinds = {(viewer.path, str(viewer.headers)): viewer.headers for viewer in self.viewers}
        newcomers = await asyncio.gather(
            *(self._open(None, path, headers or {}) for (path, _), headers in kinds.items())
        )
        present = {kind: newcomer.event for kind, newcomer in zip(kinds, newcomers, strict=True)}
        for newcomer in newcomers:
            newcomer.close()
        return sum(event != present[viewer.path, str(viewer.headers)] for viewer, event in shown)

    def empty(self) -> None:
        self.dropped += sum(viewer.dropped for viewer in self.viewers)
        for viewer in self.viewers:
            viewer.close()

    def _stranger(self) -> Headers:
        return browser(next(self._languages))

    async def _card(self, entry: int) -> Viewer:
        async with self._arriving:
            with closing(self._server.client()) as client:
                self._phones[entry] = await self._swiss.phone(client, entry, self._stranger())
        card = f"/t/{self._swiss.id}/my-card/{entry}/"
        return await self._open(card, f"{self._stream}card&entry={entry}", self._phones[entry])

    async def _open(self, page: str | None, stream: str, headers: Headers) -> Viewer:
        if page:
            await self._fetch(page, headers)
        async with self._arriving:
            return await Viewer(self._server.port, stream, headers).open()

    async def _fetch(self, page: str, headers: Headers) -> None:
        async with self._arriving:
            with closing(self._server.client()) as client:
                answer = await client.send(request("GET", page, headers=headers))
        assert answer.status == 200, page
