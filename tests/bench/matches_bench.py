"""Matches on forks of one map, each with its own stream: 20 ticks a second, a batch of 10 paths a
tick, and an edit a second. The matches' ticks are spread evenly, and a tick's time counts from when
it was due.

One Python thread plays them all, so it writes WebSocket frames itself: a client library would take
more processor time than the server does.
"""

import json
import random
import select
import socket
import struct
import time
from contextlib import ExitStack
from dataclasses import dataclass, field
from math import inf

from rig import Bench, Figure, Map, Row, at_least, at_most, summarise
from rig.ground import Ground
from rig.server import Server

WORK = "matches over the stream: 20 ticks a second of 10 paths with `turns`, and an edit a second"
TICKS_A_SECOND = 20
ALLOWED_S = 0.5 / TICKS_A_SECOND
WARM_UP_S = 1
GRACE_S = 1  # For the last answers.
HANDSHAKE = (b"GET /v1/stream HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: Upgrade\r\n"
             b"Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
             b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n")


def frame(text: bytes) -> bytes:
    """A mask of zeros leaves the text as it is."""
    if len(text) < 126:
        return struct.pack("!BBI", 0x81, 0x80 | len(text), 0) + text
    return struct.pack("!BBHI", 0x81, 0x80 | 126, len(text), 0) + text


@dataclass
class Match:
    grid: bytes
    link: socket.socket
    builds: str | int  # The terrain of its tower.
    tower: list[int] | None = None
    unread: bytes = b""
    due: dict[int, float] = field(default_factory=dict)  # Ticks that await their answers.

    def message(self, number: int, op: bytes, body: bytes) -> bytes:
        return frame(b'{"id":%d,"op":"%s","grid":"%s","body":%s}' % (number, op, self.grid, body))

    def move_tower(self, to: list[int]) -> bytes:
        sale = [{"at": self.tower, "to": "original"}] if self.tower else []
        self.tower = to
        edits = [*sale, {"at": to, "to": self.builds}]
        return self.message(0, b"edit", json.dumps({"edits": edits}).encode())

    def receive(self) -> list[bytes]:
        data = self.link.recv(1 << 16)
        if not data:
            raise RuntimeError("the server closed a stream")
        self.unread += data
        messages = []
        while len(self.unread) >= 10:
            start = {126: 4, 127: 10}.get(self.unread[1], 2)
            end = start + (int.from_bytes(self.unread[2:start], "big") or self.unread[1])
            if len(self.unread) < end:
                break
            messages.append(self.unread[start:end])
            self.unread = self.unread[end:]
        return messages


def start_match(server: Server, number: int, builds: str | int, links: ExitStack) -> Match:
    server.fork(f"match-{number}", "base")
    link = links.enter_context(socket.create_connection(("127.0.0.1", server.port)))
    link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    link.sendall(HANDSHAKE)
    if not link.recv(4096).startswith(b"HTTP/1.1 101"):
        raise RuntimeError("the server refused a stream")
    return Match(b"match-%d" % number, link, builds)


def settle(match: Match, message: bytes) -> float | None:
    """How long the tick that this answers took, or None for an edit's answer."""
    number = int(message[len('{"id":'):message.index(b",")])
    if b'"overloaded"' in message:
        return inf if number else None
    if b'"error"' in message[:40] or (number and message.count(b'"waypoints"') != 10):
        raise RuntimeError(f"a message failed: {message[:300]!r}")
    return time.perf_counter() - match.due.pop(number) if number else None


def play(matches: list[Match], map_: Map, seconds: float) -> list[float]:
    """How long each tick took: for ever, if it was refused or is still unanswered."""
    chance = random.Random(1)
    batches = [json.dumps({"shape": "turns", "queries": [
        {"start": scenario.start, "goal": scenario.goal}
        for scenario in chance.sample(map_.scenarios, 10)]}).encode() for _ in range(997)]
    by_descriptor = {match.link.fileno(): match for match in matches}
    rate = len(matches) * TICKS_A_SECOND
    total = int(rate * (WARM_UP_S + seconds))
    took: list[float] = []

    with select.epoll() as poller:
        for descriptor in by_descriptor:
            poller.register(descriptor, select.EPOLLIN)
        sent, began = 0, time.perf_counter()
        while len(took) < total and time.perf_counter() < began + total / rate + GRACE_S:
            while sent < total and (due := began + sent / rate) <= time.perf_counter():
                tick, number = divmod(sent, len(matches))
                match = matches[number]
                sent += 1
                match.due[sent] = due
                builds = (tick + number) % TICKS_A_SECOND == 0
                edit = match.move_tower([*chance.choice(map_.scenarios).goal]) if builds else b""
                match.link.sendall(edit + match.message(sent, b"paths", batches[sent % 997]))
            for descriptor, _ in poller.poll(0.001):
                match = by_descriptor[descriptor]
                for message in match.receive():
                    if (tick_s := settle(match, message)) is not None:
                        took.append(tick_s)
    return (took + [inf] * (total - len(took)))[rate * WARM_UP_S:]


def ticks_of(bench: Bench, map_: Map, count: int, seconds: float, ground: Ground | None = None,
             builds: str | int = "wall") -> list[float]:
    with bench.serve() as server, ExitStack() as links:
        server.upload("base", (ground or Ground.of(map_)).body())
        matches = [start_match(server, number, builds, links) for number in range(count)]
        ticks = play(matches, map_, seconds)
    return ticks


def p99_ms(ticks: list[float]) -> float:
    return (summarise(ticks).p99 or 0) / 1000


def measure_mud(bench: Bench, map_: Map) -> None:
    seconds = bench.pick(3, 6, 30)
    muddy = Ground.of(map_).with_blobs("3")
    for how, ticks in [("with mud", ticks_of(bench, map_, 100, seconds, muddy)),
                       ("where edits lay mud", ticks_of(bench, map_, 100, seconds, builds=3))]:
        on_time = 100 * sum(tick <= ALLOWED_S for tick in ticks) / len(ticks)
        bench.report(Row(WORK, f"100 on {map_.name} {how}: ticks within half a tick",
                         Figure(on_time, "%"), goal=at_least(99)))


def measure_most(bench: Bench, map_: Map) -> None:
    seconds = 10 if bench.full else 2
    p99 = p99_ms(ticks_of(bench, map_, 200, 2 * seconds))
    bench.report(Row(WORK, "200 on den520d: p99 of a tick", Figure(p99, "ms"),
                     goal=at_most(ALLOWED_S * 1000)))

    # Doubles the count until it fails, then halves the gap.
    holding, failing = (200, 0) if p99 <= ALLOWED_S * 1000 else (0, 200)
    for _ in range(7 if bench.full else 4):
        count = (holding + failing) // 2 if failing else 2 * holding
        if p99_ms(ticks_of(bench, map_, count, seconds)) <= ALLOWED_S * 1000:
            holding = count
        else:
            failing = count
    bench.report(Row(WORK, "den520d: the most that hold it", Figure(holding, "matches"),
                     goal=at_least(200)))


def run(bench: Bench) -> None:
    if map_ := bench.find_map("Aftershock"):
        measure_mud(bench, map_)
    if map_ := bench.find_map("den520d"):
        measure_most(bench, map_)
