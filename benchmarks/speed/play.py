"""A club, its matches and its tournaments, all driven through the API."""

import asyncio
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random
from time import perf_counter
from typing import Any, Self
from uuid import uuid4

from benchmarks.speed.client import Client, Headers, bearer, request
from benchmarks.speed.servers import Running

ROUNDS = 7
POLL_SECONDS = 0.01
# The sides take turns to make 7, so the eleventh hand wins 42 to 35.
WHOLE_MATCH = [{"side": "ab"[index % 2], "bid": 7, "tricks": 7} for index in range(11)]


@dataclass(frozen=True)
class Table:
    match: str
    key: str

    def hand(self, number: int, facts: dict[str, Any]) -> bytes:
        """As the pad sends it: with its number, and an id that makes a retry safe."""
        body = facts | {"number": number, "client_id": uuid4().hex}
        return request("POST", f"/api/v1/matches/{self.match}/hands/", body, bearer(self.key))

    def whole_match(self) -> list[bytes]:
        return [self.hand(number, facts) for number, facts in enumerate(WHOLE_MATCH, start=1)]


@dataclass
class Club:
    client: Client
    token: str
    slug: str = ""

    @classmethod
    async def found(cls, server: Running) -> Self:
        club = cls(server.client(), server.token())
        club.slug = (await club.call("POST", "clubs/", {"name": "Cedar Club"}))["slug"]
        return club

    async def call(self, method: str, path: str, body: object = None) -> Any:
        return await self.client.api(method, path, body, self.token)

    async def table(self, number: int) -> Table:
        players = [f"{seat} {number}" for seat in ("North", "East", "South", "West")]
        body = {"game": "tarneeb", "club": self.slug, "players": players}
        match = await self.call("POST", "matches/", body)
        return Table(match["id"], match["key"])

    async def swiss(self, teams: int, **settings: object) -> "Tournament":
        return await self.tournament(teams, **{"format": "swiss", "rounds": ROUNDS} | settings)

    async def tournament(self, teams: int, **settings: object) -> "Tournament":
        settings |= {"name": "Cup", "game": "tarneeb"}
        made = await self.call("POST", f"clubs/{self.slug}/tournaments/", settings)
        name = "Player {0}x" if settings["format"] == "mixer" else "North {0} & South {0}"
        names = "\n".join(map(name.format, range(teams)))
        path = f"tournaments/{made['id']}/entries/"
        headers = bearer(self.token) | {"Content-Type": "text/plain"}
        await self.client.send(request("POST", f"/api/v1/{path}import/", names.encode(), headers))
        entries = (await self.call("GET", path))["results"]
        return Tournament(self, made["id"], {entry["id"]: entry["key"] for entry in entries})


@dataclass
class Tournament:
    club: Club
    id: str
    keys: dict[int, str]

    async def pair(self) -> list[dict[str, Any]]:
        paired = await self.club.call("POST", f"tournaments/{self.id}/rounds/", {})
        return list(paired["pairings"])

    def table(self, pairing: dict[str, Any], side: str = "a") -> Table:
        """Scored from a team's card."""
        return Table(pairing["match"], self.keys[pairing[side]])

    async def phone(self, client: Client, entry: int, headers: Headers) -> Headers:
        """The headers of a browser that has scanned the team's card."""
        scan = request("GET", f"/t/{self.id}/card/{self.keys[entry]}/", headers=headers)
        cookie = (await client.send(scan)).headers[b"set-cookie"]
        return headers | {"Cookie": cookie.split(b";")[0].decode()}

    async def report(self, pairings: Iterable[dict[str, Any]], random: Random) -> None:
        for pairing in pairings:
            a, b = random.sample([41, random.randint(0, 40)], 2)
            path = f"matches/{pairing['match']}/result/"
            await self.club.call("POST", path, {"totals": {"a": a, "b": b}})

    async def current_standings(self) -> list[dict[str, Any]]:
        path = f"tournaments/{self.id}/standings/"
        while not (standings := await self.club.call("GET", path))["current"]:
            await asyncio.sleep(POLL_SECONDS)
        return list(standings["rows"])


async def seconds_to_send(
    clients: Sequence[Client], scripts: Iterable[Sequence[bytes]], status: int
) -> float:
    """Each client sends its script, one request after another, and all at the same time."""

    async def follow(client: Client, script: Sequence[bytes]) -> None:
        for message in script:
            assert (await client.send(message)).status == status

    began = perf_counter()
    await asyncio.gather(*(follow(*each) for each in zip(clients, scripts, strict=True)))
    return perf_counter() - began
