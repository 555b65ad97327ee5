#!/usr/bin/env python3
"""Plays xiangqi on a qiguan site with any UCI engine.

Usage: QIGUAN_TOKEN=... uci_bot.py [--url ws://HOST/ws] [--games N] ENGINE

It opens a table and plays whoever sits down. Needs Debian's python3-websockets.
"""

import argparse
import asyncio
import itertools
import json
import os
import re
import sys
from collections import deque
from typing import Any

from websockets.client import WebSocketClientProtocol, connect

Message = dict[str, Any]


class Refused(Exception):
    """The site said no to a request."""


class Engine:
    """A UCI engine. Its moves are translated to and from ICCS, whose ranks run from 0 to 9."""

    def __init__(self, process: asyncio.subprocess.Process) -> None:
        assert process.stdin and process.stdout
        self.input, self.output = process.stdin, process.stdout
        self.lowest_rank = 0

    async def ask(self, command: str, last_word: str) -> list[str]:
        self.input.write(f"{command}\n".encode())
        lines: list[str] = []
        async for line in self.output:
            lines.append(line.decode().strip())
            if lines[-1].startswith(last_word):
                return lines
        raise EOFError("the engine has ended")

    async def prepare(self) -> None:
        # An engine of many variants, such as Fairy-Stockfish, must be told which, and numbers ranks from 1.
        if any("UCI_Variant" in line for line in await self.ask("uci", "uciok")):
            await self.ask("setoption name UCI_Variant value xiangqi\nisready", "readyok")
            self.lowest_rank = 1

    async def choose(self, battle: Message, think_ms: int) -> str:
        def shifted(moves: list[str], by: int) -> str:
            return re.sub(r"\d+", lambda rank: str(int(rank[0]) + by), " ".join(moves))

        played, legal = (shifted(battle[key], self.lowest_rank) for key in ("moves", "legal"))
        # The site's list of legal moves has the last word on repetitions.
        command = f"position fen {battle['start_fen']} moves {played}\ngo movetime {think_ms} searchmoves {legal}"
        best = (await self.ask(command, "bestmove"))[-1].split()[1]
        move = shifted([best], -self.lowest_rank)
        return move if move in battle["legal"] else str(battle["legal"][0])


class Site:
    def __init__(self, socket: WebSocketClientProtocol) -> None:
        self.socket = socket
        self.ids = itertools.count(1)
        self.events: deque[Message] = deque()

    async def request(self, kind: str, **fields: Any) -> Message:
        await self.socket.send(json.dumps({"id": next(self.ids), "type": kind, **fields}))
        while "ok" not in (message := json.loads(await self.socket.recv())):
            self.events.append(message)
        if not message["ok"]:
            raise Refused(message["error"]["message"])
        return dict(message)

    async def wait_for_change(self) -> None:
        if not self.events:
            await self.socket.recv()
        self.events.clear()


async def play_battle(site: Site, engine: Engine, user_id: str, room_id: str, think_ms: int) -> str:
    """Reads the whole room after each event, which is simple and misses nothing."""
    has_begun = False
    while True:
        room = (await site.request("room.get", room_id=room_id))["room"]
        battle = room["battle"]
        own_seat = next(seat for seat in room["seats"] if seat and seat["user"]["id"] == user_id)
        if has_begun and room["status"] != "BATTLE":
            return f"{battle['result']} {battle['reason']}" if battle else "The opponent has left."
        has_begun = room["status"] == "BATTLE"
        try:
            if has_begun and battle["players"][battle["turn"]]["id"] == user_id:
                move = await engine.choose(battle, think_ms)
                await site.request("battle.move", room_id=room_id, ply=len(battle["moves"]), move=move)
            elif not has_begun and all(room["seats"]) and not own_seat["ready"]:
                await site.request("room.ready", room_id=room_id, ready=True)
        except Refused as refusal:  # the room changed meanwhile, as when the opponent resigned
            print(refusal, file=sys.stderr)
        await site.wait_for_change()


async def run(arguments: argparse.Namespace, token: str) -> None:
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(arguments.engine, stdin=pipe, stdout=pipe)
    engine = Engine(process)
    await engine.prepare()
    async with connect(arguments.url) as socket:
        site = Site(socket)
        login = await site.request("auth.resume", token=token)
        room = login["room"] or (await site.request("room.create", game="xiangqi"))["room"]
        print(f"At table {room['id']}", flush=True)
        for _ in range(arguments.games):
            print(await play_battle(site, engine, login["user"]["id"], room["id"], arguments.think_ms), flush=True)
        await site.request("room.leave", room_id=room["id"])
    await process.communicate(b"quit\n")


def main() -> None:
    parser = argparse.ArgumentParser(description="Plays xiangqi on a qiguan site with a UCI engine.")
    parser.add_argument("engine", help="the engine's program")
    parser.add_argument("--url", default="ws://127.0.0.1:8080/ws")
    parser.add_argument("--games", type=int, default=1)
    parser.add_argument("--think-ms", type=int, default=1000)
    arguments = parser.parse_args()
    try:
        asyncio.run(run(arguments, os.environ.get("QIGUAN_TOKEN") or sys.exit("Set QIGUAN_TOKEN to an API token.")))
    except (Refused, OSError, EOFError) as error:
        sys.exit(f"uci_bot: {error}")


if __name__ == "__main__":
    main()
