"""A world as plain dictionaries, with a plain Dijkstra, written from docs/worlds.md alone."""

from __future__ import annotations

import heapq
import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import combinations, pairwise, product
from typing import Any

from world_shape import Cell, Lattice, Offset, Shape, add

Json = dict[str, Any]
Steps = Callable[[Cell], Iterable[tuple[Cell, float]]]

USUAL_LEGEND = {".": 1, "#": "wall", **{str(digit): digit for digit in range(1, 10)}}
SIDES_NEEDED = {"never": 3, "no_corners": 2, "one_corner": 1, "always": 0}


def cell_of(point: Sequence[int]) -> Cell:
    return point[0], point[1], point[2] if len(point) > 2 else 0


def stopped_by(barriers: Iterable[Json]) -> set[tuple[Cell, Cell]]:
    ends = [(cell_of(each["between"][0]), cell_of(each["between"][1]), each.get("one_way"))
            for each in barriers]
    return {(a, b) for a, b, _ in ends} | {(b, a) for a, b, one_way in ends if not one_way}


def dijkstra(sources: Iterable[Cell], steps: Steps) -> dict[Cell, float]:
    settled: dict[Cell, float] = {}
    queue = sorted((0.0, cell) for cell in sources)
    while queue:
        cost, cell = heapq.heappop(queue)
        if cell not in settled:
            settled[cell] = cost
            for other, price in steps(cell):
                if other not in settled:
                    heapq.heappush(queue, (cost + price, other))
    return settled


@dataclass(frozen=True)
class World:
    shape: Shape
    has_floors: bool
    terrain: dict[Cell, str]
    original: dict[Cell, str]
    legend: Json
    diagonal: str
    diagonal_cost: float
    links: dict[str, Json] = field(default_factory=dict)
    stopped: set[tuple[Cell, Cell]] = field(default_factory=set)

    @staticmethod
    def of(upload: Json) -> World:
        sheets = [floor["rows"] for floor in upload.get("floors", [upload])]
        shape = Shape(Lattice(upload.get("layout", "square")), len(sheets[0][0]), len(sheets[0]),
                      len(sheets), upload.get("wrap", ""), *upload.get("top_left", (0, 0)))
        terrain = dict(zip(shape.cells, "".join(sum(sheets, [])), strict=True))
        bare = World(shape, len(sheets) > 1, terrain, terrain, USUAL_LEGEND,
                     upload.get("diagonal", "never"), upload.get("diagonal_cost", math.sqrt(2)))
        return bare.edited(upload)

    @cached_property
    def exits(self) -> dict[Cell, list[tuple[Json, Cell]]]:
        """The links that leave each cell, with where they lead."""
        found: dict[Cell, list[tuple[Json, Cell]]] = {}
        for link in self.links.values():
            a, b = cell_of(link["from"]), cell_of(link["to"])
            for here, there in [(a, b)] if link.get("one_way") else [(a, b), (b, a)]:
                found.setdefault(here, []).append((link, there))
        return found

    def point(self, cell: Cell) -> list[int]:
        """As an answer has it."""
        return list(cell if self.has_floors else cell[:2])

    def painted(self, edit: Json) -> Iterator[tuple[Cell, str]]:
        if "rect" in edit:
            x, y, width, height, floor = (*edit["rect"], 0)[:5]
            rows = [[edit["to"]] * width] * height
        else:
            (x, y, floor), rows = cell_of(edit["at"]), edit.get("rows") or [[edit["to"]]]
        for dy, dx in product(range(len(rows)), range(len(rows[0]))):
            cell = (x + dx, y + dy, floor)
            yield cell, self.original[cell] if rows[dy][dx] == "original" else rows[dy][dx]

    def edited(self, patch: Json) -> World:
        painted = dict(pair for edit in patch.get("edits", []) for pair in self.painted(edit))
        kept = {id_: link for id_, link in self.links.items()
                if id_ not in patch.get("remove_links", [])}
        links = kept | {link["id"]: link for link in patch.get("links", [])}
        named = {link["terrain"]: 1 for link in links.values() if "terrain" in link}
        left = self.stopped - stopped_by(patch.get("remove_barriers", []))
        return replace(self, terrain=self.terrain | painted, links=links,
                       legend=named | self.legend | patch.get("legend", {}),
                       stopped=left | stopped_by(patch.get("barriers", [])))

    def forked(self, options: Json) -> World:
        cost = options.get("diagonal_cost", self.diagonal_cost)
        return replace(self, original=self.terrain, diagonal_cost=cost).edited(options)


class Unit:
    """How one unit moves, given a query's movement fields. `avoid` spares it at `starts`."""

    def __init__(self, world: World, fields: Mapping[str, Any], *starts: Cell) -> None:
        self.world, self.shape, self.lattice = world, world.shape, world.shape.lattice
        self.rule = fields.get("diagonal", world.diagonal)
        self.diagonal_cost = fields.get("diagonal_cost", world.diagonal_cost)
        self.footprint = self.lattice.footprint(fields.get("size", 1))
        costs = {name: cost for name, cost in fields.get("costs", {}).items()
                 if name in world.legend}
        self.prices = {name: 0 if cost == "wall" else cost
                       for name, cost in (world.legend | costs).items()}
        spared = {self.shape.move(start, part) for start in starts for part in self.footprint}
        self.avoided = set(map(cell_of, fields.get("avoid", []))) - spared
        self.price, self.steps_from = cache(self._price), cache(self._steps_from)
        self.costs_from = cache(self._costs_from)

    def _price(self, position: Cell | None) -> float:
        """Of stepping onto a position; 0 where the unit cannot stand."""
        if position is None:
            return 0
        under = {part: self.shape.move(position, part) for part in self.footprint}
        prices = [self.prices[self.world.terrain[cell]] if cell and cell not in self.avoided else 0
                  for cell in under.values()]
        straddles = any((cell, under.get(add(part, edge))) in self.world.stopped
                        for part, cell in under.items() for edge in self.lattice.straights)
        return max(prices) if all(prices) and not straddles else 0

    def meets_barrier(self, position: Cell, before: Offset, edge: Offset) -> bool:
        """Whether a straight step, from that offset of the position, pushes a cell through one."""
        move, after = self.shape.move, add(before, edge)
        for part in self.footprint if self.world.stopped else ():
            crossing = move(position, add(before, part)), move(position, add(after, part))
            if crossing in self.world.stopped:
                return True
        return False

    def is_passable(self, position: Cell, offset: Offset) -> bool:
        return bool(self.price(self.shape.move(position, offset)))

    def passes(self, position: Cell, before: Offset, direction: Offset, sides_needed: int) -> bool:
        """Whether the way is free across an edge or a corner, from that offset of the position."""
        if direction in self.lattice.straights:
            return not self.meets_barrier(position, before, direction)
        if sides_needed > 2:
            return False
        one, other = self.lattice.diagonals[direction]
        free = [first for first, second in ((one, other), (other, one))
                if not self.meets_barrier(position, before, first)
                and not self.meets_barrier(position, add(before, first), second)]
        open_sides = sum(self.is_passable(position, add(before, side)) for side in free)
        return bool(free) and open_sides >= sides_needed

    def step(self, position: Cell, direction: Offset) -> float:
        """The cost of one step; 0 if it is not allowed."""
        entered = self.price(self.shape.move(position, direction))
        if not entered or not self.passes(position, (0, 0), direction, SIDES_NEEDED[self.rule]):
            return 0
        return entered * (1 if direction in self.lattice.straights else self.diagonal_cost)

    def links_from(self, position: Cell) -> Iterator[tuple[str, Cell, float]]:
        for link, there in self.world.exits.get(position, []):
            cost = link.get("cost", 1) * (self.prices[link["terrain"]] if "terrain" in link else 1)
            if cost and self.price(there):
                yield link["id"], there, cost

    def _steps_from(self, position: Cell) -> list[tuple[Cell, float]]:
        walks = [(there, cost) for direction in self.lattice.directions
                 if (there := self.shape.move(position, direction))
                 and (cost := self.step(position, direction))]
        return walks + [(there, cost) for _, there, cost in self.links_from(position)]

    def _costs_from(self, start: Cell) -> dict[Cell, float]:
        return dijkstra([start] if self.price(start) else [], self.steps_from)

    def costs_to(self, goals: Iterable[Cell]) -> dict[Cell, float]:
        arrivals: dict[Cell, list[tuple[Cell, float]]] = {cell: [] for cell in self.shape.cells}
        for here in filter(self.price, self.shape.cells):
            for there, cost in self.steps_from(here):
                arrivals[there].append((here, cost))
        return dijkstra(filter(self.price, goals), arrivals.__getitem__)

    def run(self, a: Cell, b: Cell, direction: Offset) -> float:
        """The cost of going straight on from a to b, off the seams unless in one step; or 0."""
        count = self.lattice.steps(self.shape.direct(a, b))
        if self.shape.move(a, direction) == b:
            return self.step(a, direction)
        if a[2] != b[2] or add((0, 0), direction, count) != self.shape.direct(a, b):
            return 0
        places = (self.shape.move(a, add((0, 0), direction, done)) for done in range(count))
        costs = [self.step(place, direction) if place else 0 for place in places]
        return sum(costs) if all(costs) else 0

    def leg(self, a: Cell, b: Cell) -> dict[str | None, float]:
        """The cost of each way from one waypoint to the next: by a link's id, or None on foot."""
        if a == b:
            return {None: 0}
        runs = [cost for way in self.lattice.directions if (cost := self.run(a, b, way))]
        ways: dict[str | None, float] = {None: min(runs)} if runs else {}
        return ways | {id_: cost for id_, there, cost in self.links_from(a) if there == b}

    def walk(self, waypoints: Sequence[Cell]) -> tuple[float, None] | tuple[None, int]:
        """The cost of a route, or the index of the first waypoint that it cannot reach."""
        total = 0.0
        for index, (a, b) in enumerate(zip([waypoints[0], *waypoints], waypoints)):
            if not self.price(a) or not (ways := self.leg(a, b)):
                return None, index
            total += min(ways.values())
        return total, None

    def is_clear(self, start: Cell, end: Offset) -> bool:
        """Whether the unit can follow a straight segment to that offset."""
        touched = self.lattice.touched(end)
        entered = [centre for centre, (first, last) in touched.items() if first < last]
        if not all(self.is_passable(start, centre)
                   for centre in (touched if self.lattice.is_hex else entered)):
            return False
        if self.lattice.is_hex:
            return not any(self.parts_hexes(start, a, b, end) for a, b in combinations(touched, 2)
                           if touched[b][0] <= touched[a][1])
        sides = min(2, SIDES_NEEDED[self.rule])
        return all(self.passes(start, a, add(b, a, -1), sides) for a, b in pairwise(entered))

    def parts_hexes(self, start: Cell, a: Offset, b: Offset, heading: Offset) -> bool:
        """A wall between the two stops a line, and a ledge does if the line goes up it."""
        edge = add(b, a, -1)
        out, back = self.meets_barrier(start, a, edge), self.meets_barrier(start, b, add(a, b, -1))
        along = self.lattice.dot(edge, heading)
        return out if along > 0 else back if along < 0 else out and back


class Eye(Unit):
    """Sight, which passes over ledges and off the map's ragged edge."""

    def __init__(self, world: World, fields: Mapping[str, Any], *ends: Cell) -> None:
        walls = {(a, b) for a, b in world.stopped if (b, a) in world.stopped}
        super().__init__(replace(world, stopped=walls), fields, *ends)

    def is_passable(self, position: Cell, offset: Offset) -> bool:
        return self.shape.move(position, offset) is None or super().is_passable(position, offset)

    def sees(self, a: Cell, b: Cell) -> bool:
        return a[2] == b[2] and self.is_clear(a, self.shape.shortest(a, b))
