"""Changes one world at random on a server, and asks random questions about it."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise, permutations
from typing import Any

from harness import Client
from oracle import same_cost
from world_checks import check_flow, check_path, chokepoints_of, is_connected
from world_dice import Dice
from world_oracle import Eye, Json, Unit, World, cell_of
from world_shape import Cell, add


class Examiner:
    """Holds what the grid `name` should be. `history` is the requests that made it so."""

    def __init__(self, client: Client, name: str, dice: Dice, upload: Json, **options: Any) -> None:
        self.client, self.name, self.dice = client, name, dice
        self.world, self.history = World.of(upload), [upload]
        client.upload(name, upload, **options)

    @contextmanager
    def explaining(self, *exchange: object) -> Iterator[None]:
        """A failure prints all that is needed to repeat it."""
        try:
            yield
        except Exception:
            print(*map(json.dumps, [*self.history, *exchange]), sep="\n")
            raise

    @contextmanager
    def asking(self, operation: str, query: Json) -> Iterator[Json]:
        answer = self.client.post(f"/v1/grids/{self.name}/{operation}", query)
        with self.explaining(operation, query, answer.json):
            yield answer.ok()

    def edit(self) -> Json:
        patch = self.dice.patch(self.world)
        self.history.append(patch)
        before, self.world = self.world, self.world.edited(patch)
        with self.explaining():
            answer: Json = self.client.patch(f"/v1/grids/{self.name}", patch).ok()
            assert answer["changed"] == len(self.world.terrain.items() - before.terrain.items())
            assert answer.get("link_count", 0) == len(self.world.links)
        return answer

    def fork(self, name: str) -> None:
        added = [link | {"id": f"{name}-{link['id']}"} for link in self.dice.links(self.world, 2)]
        options = self.dice.some(0.4, links=added, barriers=self.dice.barriers(self.world, 2))
        if not self.world.shape.lattice.is_hex:
            options |= self.dice.some(0.3, diagonal_cost=1.75)
        self.copy(name, {"from": self.name} | options)
        self.world = self.world.forked(options)

    def export_and_upload(self, name: str) -> None:
        self.copy(name, self.client.get(f"/v1/grids/{self.name}/export").ok())
        self.world = self.world.forked({})

    def copy(self, name: str, body: Json) -> None:
        self.history.append(body)
        with self.explaining():
            self.client.upload(name, body)
        self.name = name

    def unit(self) -> tuple[Json, Cell, Unit]:
        """Random movement fields, a start, and the unit that stands there."""
        fields = self.dice.movement(self.world)
        start = self.dice.position(Unit(self.world, fields))
        return fields, start, Unit(self.world, fields, start)

    def points(self, unit: Unit, most: int) -> list[list[int]]:
        return [self.dice.point(self.world, self.dice.position(unit))
                for _ in range(self.dice.randint(1, most))]

    def destination(self, unit: Unit) -> Json:
        dice, goals = self.dice, self.points(unit, 3)
        query: Json = {"goals": goals} if dice.odds(0.25) else {"goal": goals[0]}
        query |= dice.some(0.3, range=dice.randint(0, 3))
        extras: list[Json] = [{}, {"max_cost": dice.budget()}, {"partial": True},
                              {"via": self.points(unit, 2)},
                              {"flee": True, "range": dice.randint(0, 4)}]
        return query | dice.choice(extras)

    def paths(self) -> None:
        fields, start, unit = self.unit()
        trip = fields | {"start": self.dice.point(self.world, start)} | self.destination(unit)
        for algorithm in ["auto", "astar", "dijkstra"] + ["dfs"] * ("max_cost" not in trip):
            shape = self.dice.choice(("cells", "turns", "smooth", "none"))
            query = trip | {"algorithm": algorithm, "shape": shape}
            with self.asking("path", query) as answer:
                check_path(unit, query, answer)
            if answer["waypoints"]:
                self.validate_answer(fields, answer, shape)

    def validate_answer(self, fields: Json, route: Json, shape: str) -> None:
        query = fields | {"waypoints": route["waypoints"], "shape": shape}
        with self.asking("validate", query) as answer:
            assert answer["valid"]
            assert shape == "smooth" or same_cost(answer["cost"], route["cost"]), route

    def plain_paths(self, count: int) -> None:
        """With no movement fields, which is what an index serves."""
        unit = Unit(self.world, {})
        start = self.world.point(self.dice.position(unit))
        for _ in range(count):
            query = {"start": start, "goal": self.world.point(self.dice.position(unit)),
                     "shape": self.dice.choice(("cells", "turns"))}
            with self.asking("path", query) as answer:
                check_path(unit, query, answer)

    def validate(self) -> None:
        """A wander that takes no notice of walls, barriers or the direction of links."""
        fields, start, unit = self.unit()
        route = [start]
        for _ in range(self.dice.randint(1, 4)):
            offsets = [add((0, 0), way, self.dice.choice((1, 1, 2, 3)))
                       for way in unit.lattice.directions]
            ends = [[cell_of(link[end]) for end in ("from", "to")]
                    for link in self.world.links.values()]
            onward = [self.world.shape.move(route[-1], offset) for offset in offsets]
            onward += [cell for both in ends if route[-1] in both for cell in both * 3]
            route.append(self.dice.choice([cell for cell in onward if cell] or [start]))
        query = fields | {"waypoints": list(map(self.world.point, route))}
        with self.asking("validate", query) as answer:
            cost, failed_at = unit.walk(route)
            assert (answer["valid"], answer.get("failed_at")) == (cost is not None, failed_at)
            assert same_cost(answer["cost"], cost), cost

    def flow_field(self) -> None:
        fields, shape = self.dice.movement(self.world), self.world.shape
        unit = Unit(self.world, fields)
        query: Json = fields | {"goals": self.points(unit, 2), "distances": True}
        query |= self.dice.some(0.4, rect=self.dice.rect(self.world, 8))
        whole = [shape.left, shape.top, shape.width, shape.height]
        rects = [[*whole, floor] for floor in range(shape.floors)] if self.world.has_floors else []
        with self.asking("flow-field", query) as answer:
            assert answer["rect"] == query.get("rect", rects[0] if rects else whole)
            floors = answer.get("floors", [])
            assert [floor["rect"] for floor in floors] == ([] if "rect" in query else rects)
            assert not floors or floors[0].items() <= answer.items()
            check_flow(unit, list(map(cell_of, query["goals"])), answer)

    def reachable(self) -> None:
        fields, start, unit = self.unit()
        budget = self.dice.budget()
        query = fields | {"start": self.world.point(start), "max_cost": budget}
        expected = {tuple(self.world.point(cell)): cost
                    for cell, cost in unit.costs_from(start).items() if cost <= budget}
        with self.asking("reachable", query) as answer:
            assert sorted(tuple(row[:-1]) for row in answer["cells"]) == sorted(expected)
            assert all(same_cost(row[-1], expected[tuple(row[:-1])]) for row in answer["cells"])
            assert all(a[-1] <= b[-1] for a, b in pairwise(answer["cells"]))

    def matrix(self) -> None:
        fields, _, unit = self.unit()
        query = fields | {"sources": self.points(unit, 3), "targets": self.points(unit, 3)}
        with self.asking("matrix", query) as answer:
            for source, row in zip(map(cell_of, query["sources"]), answer["costs"], strict=True):
                costs = Unit(self.world, fields, source).costs_from(source)
                for target, cost in zip(map(cell_of, query["targets"]), row, strict=True):
                    assert same_cost(cost, costs.get(target)), (source, target, costs.get(target))

    def nearest(self) -> None:
        fields, start, unit = self.unit()
        point = self.dice.cell(self.world)
        query = fields | {"point": self.world.point(point)}
        query |= self.dice.some(0.5, connected_to=self.world.point(start))
        candidates = (list(unit.costs_from(start)) if "connected_to" in query
                      else filter(Unit(self.world, fields).price, self.world.shape.cells))
        gaps = {cell: unit.shape.distance(point, cell) for cell in candidates
                if cell[2] == point[2]}
        least = min(gaps.values(), default=None)
        nearest = [self.world.point(cell) for cell, gap in gaps.items() if gap == least]
        with self.asking("nearest", query) as answer:
            assert answer["point"] in nearest if nearest else answer["point"] is None

    def line_of_sight(self) -> None:
        fields, start, unit = self.unit()
        goal = self.dice.position(unit)
        goal = (goal[0], goal[1], start[2]) if self.dice.odds(0.9) else goal
        if "size" in fields:
            return self.symmetry(fields, start, goal)
        clear = Eye(self.world, fields, start, goal).sees(start, goal)
        for a, b in ((start, goal), (goal, start)):
            query = fields | {"start": self.world.point(a), "goal": self.world.point(b)}
            touched = unit.lattice.touched(unit.shape.shortest(a, b))
            on_line = [unit.shape.move(a, centre) for centre in touched]
            if a[2] != b[2]:
                on_line = [b if Unit(self.world, fields, a).price(a) else a]
            with self.asking("line-of-sight", query) as answer:
                assert (answer["clear"], answer["blocked_at"] is None) == (clear, clear)
                assert clear or cell_of(answer["blocked_at"]) in on_line

    def symmetry(self, fields: Json, *ends: Cell) -> None:
        there, back = (fields | {"start": self.world.point(a), "goal": self.world.point(b)}
                       for a, b in permutations(ends))
        with self.asking("line-of-sight", there) as answer:
            assert answer["clear"] == self.client.query(self.name, "line-of-sight", **back)["clear"]

    def chokepoints(self) -> None:
        pairs = [self.dice.pair(self.world) for _ in range(self.dice.randint(1, 2))]
        joined = [pair for pair in pairs if is_connected(self.world, pair)]
        cells = {cell for pair in joined for cell in chokepoints_of(self.world, pair)}
        with self.asking("chokepoints", {"keep_connected": pairs}) as answer:
            assert answer["blocked"] == [at for at, pair in enumerate(pairs) if pair not in joined]
            assert sorted(answer["cells"]) == sorted(map(self.world.point, cells))

    def guarded_edit(self) -> None:
        """It is made only if every pair would still have a route."""
        pairs = [self.dice.pair(self.world) for _ in range(self.dice.randint(1, 2))]
        patch = self.dice.patch(self.world) | {"keep_connected": pairs}
        after = self.world.edited(patch)
        blocked = [at for at, pair in enumerate(pairs) if not is_connected(after, pair)]
        answer = self.client.patch(f"/v1/grids/{self.name}", patch)
        with self.explaining(patch, answer.json):
            if blocked:
                assert answer.problem(409, "would_block")["blocked"] == blocked
                return
            answer.ok()
        self.world = after
        self.history.append(patch)

    def ask_everything(self) -> None:
        self.plain_paths(3)
        for _ in range(2):
            self.paths()
            self.validate()
            self.line_of_sight()
        self.flow_field()
        self.reachable()
        self.matrix()
        self.nearest()
