"""A bare ASGI broadcast: the body of each POST goes to every open GET of /live/."""

import asyncio
import sys
from typing import Any

import uvicorn

viewers: set[asyncio.Queue[bytes]] = set()


async def application(scope: Any, receive: Any, send: Any) -> None:
    if scope["path"] == "/live/":
        await watch(send)
        return
    if body := (await receive()).get("body"):
        for viewer in viewers:
            viewer.put_nowait(body)
    await send({"type": "http.response.start", "status": 200})
    await send({"type": "http.response.body"})


async def watch(send: Any) -> None:
    unread: asyncio.Queue[bytes] = asyncio.Queue()
    unread.put_nowait(b"id: 0\ndata: .\n\n")
    viewers.add(unread)
    await send({"type": "http.response.start", "status": 200})
    while True:
        await send({"type": "http.response.body", "body": await unread.get(), "more_body": True})


if __name__ == "__main__":
    uvicorn.run(
        application,
        port=int(sys.argv[1]),
        lifespan="off",
        log_level="critical",
        timeout_graceful_shutdown=0,
        timeout_keep_alive=75,
    )
