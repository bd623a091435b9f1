"""Each operation's dearest legal requests, ten at a time, beside another client's small ones."""

import http.client
import json
import multiprocessing
import os
import socket
import struct
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Any

from dearest import DEAREST, HOGS, Request, compact, operations_in_source, upload_grid
from harness import PATIENCE_S, Client, Server
from measures import MIB, SMALL_QUERY_MS, bounded, p99_row, scattered_map, seconds_of
from raw_http import head
from rig import Figure, Row, at_least

WORK = "each operation's dearest requests, ten at a time"
MEMORY_LIMIT = 128 * MIB
MAX_SEARCH_S = 2
ARENA = 64
REFUSALS = {413, 503, 507}


@dataclass
class Outcome:
    status: int
    seconds: float


class RawStream:
    """A WebSocket that neither masks nor parses what is large, to leave the cores to the server."""

    def __init__(self, port: int) -> None:
        self._socket = socket.create_connection(("127.0.0.1", port), timeout=PATIENCE_S)
        self._input = self._socket.makefile("rb")
        self._socket.sendall(head("GET", "/v1/stream", "Connection: upgrade", "Upgrade: websocket",
                                  "Sec-WebSocket-Version: 13", f"Sec-WebSocket-Key: {'A' * 22}=="))
        while self._input.readline().strip():
            pass

    def call(self, number: int, op: str, grid: str, body: bytes) -> Outcome:
        began = time.perf_counter()
        opening = compact({"id": number, "op": op, "grid": grid})[:-1] + b',"body":'
        length = len(opening) + len(body) + 1
        size = (bytes([128 | length]) if length < 126 else struct.pack(">BH", 254, length)
                if length < 1 << 16 else struct.pack(">BQ", 255, length))
        try:
            for part in (b"\x81" + size + bytes(4) + opening, body, b"}"):
                self._socket.sendall(part)
        except ConnectionError:
            pass  # Its reason is still there to be read.
        return Outcome(self._status(), time.perf_counter() - began)

    def _status(self) -> int:
        kind, length = self._input.read(2)
        if length >= 126:
            length = int.from_bytes(self._input.read(2 if length == 126 else 8))
        first = self._input.read(min(length, 4096))
        for left in range(length - len(first), 0, -MIB):
            self._input.read(min(left, MIB))
        if kind & 15 == 8:
            return 507 if int.from_bytes(first[:2]) == 1013 else 500
        return int(json.loads(first)["error"]["status"]) if b',"error":' in first[:30] else 200

    def close(self) -> None:
        self._input.close()
        self._socket.close()


def over_http(port: int, route: str, body: bytes | None) -> list[Outcome]:
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE_S)
    began = time.perf_counter()
    method, target = route.split()
    connection.request(method, target, body)
    response = connection.getresponse()
    while response.read(MIB):
        pass
    connection.close()
    return [Outcome(response.status, time.perf_counter() - began)]


def over_stream(port: int, grid: str, messages: list[tuple[str, bytes]]) -> list[Outcome]:
    stream = RawStream(port)
    outcomes = []
    for number, (op, body) in enumerate(messages):
        outcomes.append(stream.call(number, op, grid, body))
        if outcomes[-1].status != 200:
            break
    stream.close()
    return outcomes


def send_at_once(port: int, op: str, request: Request, on_stream: bool) -> list[Outcome]:
    given = request.body()
    body = None if given is None else compact(given)
    messages = [(name, compact(make())) for name, make in request.before]
    messages += [(op, body or b"{}")] * request.times

    def send(hog: int) -> list[Outcome]:
        if request.route and not on_stream:
            return over_http(port, request.route.replace("{n}", str(hog)), body)
        return over_stream(port, request.grid.replace("{n}", str(hog)), messages)

    with ThreadPoolExecutor(HOGS) as threads:
        return [outcome for sent in threads.map(send, range(HOGS)) for outcome in sent]


def hold_only(client: Client, grid: str) -> None:
    """Other grids would leave less room, and so spare the server the largest requests."""
    if grid and client.request("HEAD", f"/v1/grids/{grid}").status == 200:
        return
    while held := client.get("/v1/grids?after=arena").json["grids"]:  # Huge legends end a page.
        for each in held:
            client.delete(f"/v1/grids/{each['name']}")
    if grid:
        upload_grid(client, grid)


def hog(port: int, stream_ops: list[str], results: Connection) -> None:
    """Runs in its own process and at a low priority, as it stands for clients on other machines.

    Every request goes over HTTP, and each operation's first over the stream as well.
    """
    os.nice(10)
    outcomes: dict[str, list[Outcome]] = {}
    for op, requests in DEAREST.items():
        cases = [(request, False) for request in requests]
        if op in stream_ops and requests[0].route:
            cases.insert(0, (requests[0], True))
        for request, on_stream in cases:
            hold_only(Client(port), request.grid.removesuffix("{n}"))
            sent = send_at_once(port, op, request, on_stream)
            print(f"  {op}, {request.label}{', on the stream' * on_stream}:",
                  dict(Counter(each.status for each in sent)),
                  f"{max(each.seconds for each in sent):.2f} s", file=sys.stderr)
            outcomes.setdefault(op, []).extend(sent)
    results.send(outcomes)


def is_expected(op: str, status: int) -> bool:
    """Anything else means that the request was not legal, or that the server failed."""
    return status < 300 or status in REFUSALS or (op, status) == ("stream", 400)


def run() -> list[Row]:
    assert sorted(DEAREST) == sorted(operations_in_source()), "an operation has no requests"
    with Server("--store", "sqlite:operations.db", "--memory-limit", MEMORY_LIMIT,
                "--max-search", MAX_SEARCH_S, "--threads", 2) as server:
        server.upload("arena", scattered_map(ARENA, seed=3), wait="index")
        advice = server.stream().call("?")["error"]["detail"]
        stream_ops = advice.split("one of ")[1].split(", ")

        across = {"start": [0, 0], "goal": [ARENA - 1, ARENA - 1]}
        lane = [{"from": across["start"], "to": across["goal"]}]
        statuses: list[int] = []
        paths: list[float] = []
        edits: list[float] = []

        def ask(method: str, route: str, body: Any) -> None:
            statuses.append(server.request(method, "/v1/grids/arena" + route, body).status)

        results, to_parent = multiprocessing.Pipe(duplex=False)
        other = multiprocessing.Process(target=hog, args=(server.port, stream_ops, to_parent))
        other.start()
        while other.is_alive() and not results.poll(0.01):
            tower = [{"at": [9, 9], "to": ["wall", "open"][len(edits) % 2]}]
            paths.append(seconds_of(lambda: ask("POST", "/path", across)))
            edits.append(seconds_of(
                lambda: ask("PATCH", "", {"edits": tower, "keep_connected": lane})))
        assert results.poll(), "the other clients failed"
        outcomes: dict[str, list[Outcome]] = results.recv()
        other.join()
        peak = server.memory("VmHWM")

    every = [(op, each) for op, sent in outcomes.items() for each in sent]
    return [
        bounded(WORK, "peak memory", peak / MIB, "MiB", 1.25 * MEMORY_LIMIT / MIB + 32),
        bounded(WORK, "the longest of them", max(each.seconds for _, each in every), "s",
                MAX_SEARCH_S + 1),
        Row(WORK, "answered", Figure(sum(each.status < 300 for _, each in every), ""),
            goal=at_least(len(outcomes))),
        Row(WORK, "refused", Figure(sum(each.status in REFUSALS for _, each in every), "")),
        bounded(WORK, "any other outcome",
                sum(not is_expected(op, each.status) for op, each in every), "", 0),
        bounded(WORK, "another's paths and edits that failed",
                sum(status != 200 for status in statuses), "", 0),
        p99_row(WORK, "another's paths", paths, SMALL_QUERY_MS),
        p99_row(WORK, "another's durable edits", edits, SMALL_QUERY_MS),
    ]
