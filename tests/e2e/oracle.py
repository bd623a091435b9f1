"""A grid's costs as plain lists, with a plain Dijkstra, to judge the server's answers by."""

from __future__ import annotations

import heapq
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

Cell = tuple[int, int]

RULES = ("never", "no_corners", "one_corner", "always")
LEGEND = {".": 1.0, "#": 0.0, **{str(digit): float(digit) for digit in range(10)}}


def same_cost(ours: float | None, expected: float | None) -> bool:
    if ours is None or expected is None:
        return ours is expected
    return math.isclose(ours, expected, rel_tol=1e-6)


@dataclass
class Field:
    """The cost of entering each cell, row by row; 0 is a wall."""

    costs: list[list[float]]
    rule: str = "never"

    def __post_init__(self) -> None:
        self._known_run = cache(self.run)  # Routes on one map share most of their runs.

    @staticmethod
    def of(rows: Sequence[Sequence[str]], rule: str = "never",
           legend: Mapping[str, float] = LEGEND) -> Field:
        return Field([[legend[symbol] for symbol in row] for row in rows], rule)

    def at(self, x: int, y: int) -> float:
        inside = 0 <= y < len(self.costs) and 0 <= x < len(self.costs[0])
        return self.costs[y][x] if inside else 0

    def for_size(self, size: int) -> Field:
        def position(x: int, y: int) -> float:
            covered = [self.at(x + dx, y + dy) for dx in range(size) for dy in range(size)]
            return max(covered) if all(covered) else 0

        width, height = len(self.costs[0]), len(self.costs)
        return Field([[position(x, y) for x in range(width)] for y in range(height)], self.rule)

    def step(self, x: int, y: int, dx: int, dy: int) -> float | None:
        entered = self.at(x + dx, y + dy)
        if not entered or not (dx and dy):
            return entered or None
        sides = bool(self.at(x + dx, y)) + bool(self.at(x, y + dy))
        needed = {"never": 3, "no_corners": 2, "one_corner": 1, "always": 0}[self.rule]
        return entered * math.sqrt(2) if sides >= needed else None

    def steps_from(self, x: int, y: int) -> Iterator[tuple[Cell, float]]:
        for dx in (-1, 0, 1):
            for dy in (-1, 0, 1):
                if (dx or dy) and (cost := self.step(x, y, dx, dy)):
                    yield (x + dx, y + dy), cost

    def costs_from(self, start: Sequence[int]) -> dict[Cell, float]:
        settled: dict[Cell, float] = {}
        queue = [(0.0, (start[0], start[1]))] if self.at(*start) else []
        while queue:
            cost, cell = heapq.heappop(queue)
            if cell not in settled:
                settled[cell] = cost
                for neighbour, step in self.steps_from(*cell):
                    if neighbour not in settled:
                        heapq.heappush(queue, (cost + step, neighbour))
        return settled

    def cheapest(self, start: Sequence[int], goal: Sequence[int]) -> float | None:
        return self.costs_from(start).get((goal[0], goal[1]))

    def run(self, x: int, y: int, to_x: int, to_y: int) -> float:
        """The cost of one straight or diagonal run, which must be legal."""
        count = max(abs(to_x - x), abs(to_y - y))
        dx, dy = (to_x > x) - (to_x < x), (to_y > y) - (to_y < y)
        assert (x + dx * count, y + dy * count) == (to_x, to_y), f"a crooked run from {x},{y}"
        total = 0.0
        for _ in range(count):
            cost = self.step(x, y, dx, dy)
            assert cost, f"an illegal step from {x},{y} towards {to_x},{to_y}"
            total, x, y = total + cost, x + dx, y + dy
        return total

    def walk(self, waypoints: Sequence[Sequence[int]]) -> float:
        assert self.at(*waypoints[0]), f"{waypoints[0]} is a wall"
        return sum(self._known_run(*a, *b) for a, b in zip(waypoints, waypoints[1:]))

    def check_route(self, answer: Any, start: Sequence[int], goal: Sequence[int]) -> None:
        """The answer is a legal route between these ends, and its cost is that route's."""
        assert answer["status"] == "found", answer
        waypoints = answer["waypoints"]
        assert (waypoints[0], waypoints[-1]) == (list(start), list(goal))
        assert same_cost(answer["cost"], self.walk(waypoints))

    def check_cheapest(self, answer: Any, start: Sequence[int], goal: Sequence[int]) -> None:
        expected = self.cheapest(start, goal)
        assert same_cost(answer["cost"], expected), (answer, expected)
        if expected is None:
            assert (answer["status"], answer["waypoints"]) == ("no_path", [])
        else:
            self.check_route(answer, start, goal)
