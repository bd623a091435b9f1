"""A running server, and the requests that suites make of it."""

import json
import time
from collections import Counter
from dataclasses import dataclass, field
from http.client import HTTPConnection
from math import isclose
from typing import Any, Sequence

from .maps import Scenario
from .processes import processor_seconds
from .table import Figure, summarise

Json = dict[str, Any]


@dataclass
class Answers:
    """What the server said to some queries."""

    results: list[Json] = field(default_factory=list)

    def extend(self, more: "Answers") -> None:
        self.results += more.results

    def costs(self) -> list[float | None]:
        return [result["cost"] for result in self.results]

    def routed(self) -> "Answers":
        """Without those that have no route, which any method refuses with no search."""
        return Answers([result for result in self.results if result["cost"] is not None])

    def time(self) -> Figure:
        return summarise([result["stats"]["search_us"] / 1e6 for result in self.results])

    def algorithms(self) -> Counter[str]:
        return Counter(result["stats"]["algorithm"] for result in self.results)

    def checked(self, expected: Sequence[float | None]) -> "Answers":
        """Raises unless the costs are those, which must come from another method."""
        for result, cost in zip(self.results, expected, strict=True):
            if not same_cost(result["cost"], cost):
                raise RuntimeError(f"the cost is {cost}, but the answer is {str(result)[:2000]}")
        return self

    def published(self, scenarios: Sequence[Scenario]) -> "Answers":
        """Raises unless the costs are the published ones."""
        for result, scenario in zip(self.results, scenarios, strict=True):
            if not scenario.costs(result.get("cost")):
                raise RuntimeError(f"the answer to {scenario.line} is {str(result)[:2000]}")
        return self


def same_cost(one: float | None, other: float | None) -> bool:
    return one is other if one is None or other is None else isclose(one, other, rel_tol=1e-9)


class Server:
    """Holds one connection, so each thread needs its own Server."""

    def __init__(self, port: int, pid: int) -> None:
        self.port = port
        self.pid = pid
        self.url = f"http://127.0.0.1:{port}"
        self._connection = HTTPConnection("127.0.0.1", port)

    def close(self) -> None:
        self._connection.close()

    def send(self, method: str, target: str, body: bytes | None) -> bytes:
        """`target` follows /v1/grids/."""
        self._connection.request(method, "/v1/grids/" + target, body)
        response = self._connection.getresponse()
        answer = response.read()
        if response.status >= 300:
            raise RuntimeError(f"{method} {target}: {answer[:300]!r}")
        return answer

    def call(self, method: str, target: str, body: Json | None = None) -> Json:
        answer = self.send(method, target, None if body is None else json.dumps(body).encode())
        return json.loads(answer or "{}")

    def upload(self, grid: str, body: Json, patience: float = 120) -> None:
        """Returns once the index is built and the server is idle, or `patience` seconds are up."""
        self.call("PUT", grid, body)
        deadline = time.monotonic() + patience
        while time.monotonic() < deadline:
            before = processor_seconds(self.pid)
            time.sleep(0.05)
            idle = processor_seconds(self.pid) - before < 0.002
            if idle and self.call("GET", grid)["index"] != "building":
                return

    def fork(self, grid: str, base: str) -> None:
        self.call("PUT", grid, {"from": base})

    def edit(self, grid: str, edits: Sequence[Json]) -> Json:
        return self.call("PATCH", grid, {"edits": edits})

    def paths(self, grid: str, queries: Sequence[Json], **fields: Any) -> Answers:
        """One batch, with the shape `turns` unless `fields` has another."""
        body = {"shape": "turns", **fields, "queries": queries}
        results = self.call("POST", f"{grid}/paths", body)["results"]
        for result in results:
            if result["status"] in ("error", "gave_up"):
                raise RuntimeError(f"a query failed: {result}")
        return Answers(results)
