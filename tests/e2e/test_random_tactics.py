"""The tactical fields, combined at random on plain squares, against brute force."""

import heapq
import itertools
import math
import random
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import pytest

from harness import Server
from oracle import RULES, Cell, Field, same_cost

Json = dict[str, Any]

WIDTH, HEIGHT = 10, 8
CELLS = list(itertools.product(range(WIDTH), range(HEIGHT)))
METRICS = {"square": max, "circle": math.hypot, "diamond": lambda dx, dy: dx + dy}


def cells_of(x: int, y: int, width: int = 1, height: int = 1) -> list[Cell]:
    return list(itertools.product(range(x, x + width), range(y, y + height)))


def gap(a: Cell, b: Cell, metric: str) -> float:
    measure: Any = METRICS[metric]
    return float(measure(abs(a[0] - b[0]), abs(a[1] - b[1])))


def is_in(zone: Json, cell: Cell) -> bool:
    if "center" in zone:
        return bool(gap(zone["center"], cell, "circle") <= zone["radius"])
    return cell in (zone["cells"] if "cells" in zone else cells_of(*zone["rect"]))


def is_clear(ground: Field, a: Cell, b: Cell) -> bool:
    """Steps from cell to cell along the segment, diagonally through an exact corner."""
    (x, y), spans = a, (abs(b[0] - a[0]), abs(b[1] - a[1]))
    across, down = ({Fraction(2 * n + 1, 2 * span) for n in range(span)} for span in spans)
    eye = Field(ground.costs, "no_corners" if ground.rule == "never" else ground.rule)
    for time in sorted(across | down):
        dx, dy = (time in across) * (1 if b[0] > a[0] else -1), (time in down) * (
            1 if b[1] > a[1] else -1)
        if not eye.step(x, y, dx, dy):
            return False
        x, y = x + dx, y + dy
    return bool(ground.at(*a))


@dataclass
class Trial:
    ground: Field
    query: Json

    def under(self, position: Cell) -> list[Cell]:
        return cells_of(*position, *self.query["size"])

    def opened(self, cells: list[Cell]) -> Field:
        return Field([[cost or float((x, y) in cells) for x, cost in enumerate(row)]
                      for y, row in enumerate(self.ground.costs)], self.ground.rule)

    def left_walls(self) -> list[Cell]:
        under = self.under(self.query["start"]) if self.query.get("leave_wall") else []
        return [cell for cell in under if not self.ground.at(*cell)]

    def price(self, cell: Cell) -> float:
        if not self.ground.at(*cell):
            return float(cell in CELLS and cell in self.left_walls())
        clearance = self.query.get("clearance", {"within": 0, "add": 0})
        near = any(gap(cell, wall, "square") <= clearance["within"]
                   for wall in CELLS if not self.ground.at(*wall))
        zones = [zone["add"] for zone in self.query.get("zones", []) if is_in(zone, cell)]
        return float(self.ground.at(*cell) + near * clearance["add"] + sum(zones))

    def positions(self) -> Field:
        prices = {cell: self.price(cell) for cell in CELLS}

        def dearest(position: Cell) -> float:
            covered = [prices.get(cell, 0) for cell in self.under(position)]
            return max(covered) if all(covered) else 0

        return Field([[dearest((x, y)) for x in range(WIDTH)] for y in range(HEIGHT)],
                     self.ground.rule)

    def may_end(self, position: Cell) -> bool:
        if set(self.under(position)) & set(self.query.get("no_stop", [])):
            return False
        if not (target := self.query.get("target")):
            return position in self.query["goals"]
        cells = cells_of(*target["rect"])
        seen_through = self.opened(cells + self.left_walls())
        return any(gap(own, cell, target["metric"]) <= target["within"]
                   and (not target["sight"] or is_clear(seen_through, own, cell))
                   for own in self.under(position) for cell in cells)


def cheapest_with_fewest_turns(field: Field, start: Cell) -> dict[Cell, tuple[float, int]]:
    """Dijkstra over cells and headings. Costs are rounded only to compare them."""
    best: dict[Cell, tuple[float, int]] = {}
    settled = set()
    queue = [(0.0, 0, 0.0, start, (0, 0))] if field.at(*start) else []
    while queue:
        rounded, turns, cost, cell, heading = heapq.heappop(queue)
        if (cell, heading) in settled:
            continue
        settled.add((cell, heading))
        best.setdefault(cell, (rounded, turns))
        for to, step in field.steps_from(*cell):
            way = (to[0] - cell[0], to[1] - cell[1])
            turned = turns + (heading not in (way, (0, 0)))
            heapq.heappush(queue, (round(cost + step, 7), turned, cost + step, to, way))
    return best


def random_query(dice: random.Random) -> Json:
    def rect() -> list[int]:
        corner = [dice.randrange(WIDTH - 2), dice.randrange(HEIGHT - 2)]
        return corner + dice.choices([1, 2, 3], k=2)

    areas: list[Json] = [{"center": dice.choice(CELLS), "radius": dice.choice([0, 1.5, 3])},
                         {"rect": rect()}, {"cells": dice.sample(CELLS, 6)}]
    options = {"zones": [area | {"add": dice.choice([0.5, 3])} for area in dice.sample(areas, 2)],
               "clearance": {"within": dice.choice([1, 2]), "add": 2}, "leave_wall": True,
               "no_stop": dice.sample(CELLS, 12), "prefer": "fewest_turns"}
    target = {"rect": rect(), "within": dice.choice([0, 1, 2.5, 4]),
              "metric": dice.choice(list(METRICS)), "sight": dice.random() < 0.6}
    ends: list[Json] = [{"target": target}, {"goals": dice.sample(CELLS, 8), "count": 3}]
    return {"start": dice.choice(CELLS), "size": dice.choice([[1, 1], [1, 1], [2, 1], [1, 2]]),
            "shape": "turns", **dice.choice(ends),
            **{name: value for name, value in options.items() if dice.random() < 0.5}}


def check(trial: Trial, answer: Json) -> int:
    """Returns how many routes there were."""
    query, field = trial.query, trial.positions()
    best = cheapest_with_fewest_turns(field, query["start"])
    cheapest = sorted(cost for cell, (cost, _) in best.items() if trial.may_end(cell))
    assert same_cost(answer["cost"], cheapest[0] if cheapest else None), query
    routes = answer.get("routes", [answer] if cheapest else [])
    for route, cost in zip(routes, cheapest[:query.get("count", 1)], strict=True):
        x, y = route["waypoints"][-1]
        field.check_route(route, query["start"], (x, y))
        assert trial.may_end((x, y)) and same_cost(route["cost"], cost), query
        assert "count" not in query or query["goals"][route["goal_index"]] == (x, y)
        if "prefer" in query:
            assert max(len(route["waypoints"]) - 2, 0) == best[x, y][1], query
    return len(routes)


@pytest.mark.parametrize("seed", range(24))
def test_routes_agree_with_brute_force(server: Server, seed: int) -> None:
    dice, rule = random.Random(seed), RULES[seed % 4]
    symbols = "#......." if seed % 3 else "#....23."
    rows = ["".join(dice.choices(symbols, k=WIDTH)) for _ in range(HEIGHT)]
    server.upload("g", {"rows": rows, "diagonal": rule}, index=seed < 12, wait="index")
    queries = [random_query(dice) for _ in range(30)]
    answers = server.query("g", "paths", queries=queries)["results"]
    assert sum(check(Trial(Field.of(rows, rule), query), answer)
               for query, answer in zip(queries, answers, strict=True)) > 10
