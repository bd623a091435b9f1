"""Seeded random worlds, edits and movement fields."""

import os
import random

from oracle import RULES
from world_oracle import Json, Unit, World
from world_shape import LAYOUTS, Cell

TERRAINS = "....##25w"
PRICES = (0.25, 1, 1.5, 4, "wall")
DIAGONAL_COSTS = (1, 1.25, 1.5, 2)


def seeds(count: int) -> range:
    """GRIDPATH_SEEDS=20 gives twenty times as many."""
    return range(count * int(os.environ.get("GRIDPATH_SEEDS", "1")))


class Dice(random.Random):
    def odds(self, chance: float) -> bool:
        return self.random() < chance

    def some(self, chance: float, **fields: object) -> Json:
        return {name: value for name, value in fields.items() if self.odds(chance)}

    def upload(self, number: int, sides: range) -> Json:
        """Consecutive numbers go through every layout with every wrap."""
        layout = LAYOUTS[number % len(LAYOUTS)] if self.odds(0.85) else "square"
        wrap = ("", "x", "y", "xy", "")[number % 5]
        width, height = self.choice(sides), self.choice(sides)
        width += width % 2 * (layout.endswith("-q") and "x" in wrap)
        height += height % 2 * (layout.endswith("-r") and "y" in wrap)
        symbols = "." * self.choice((2, 5, 30)) + self.choice(("#", "#", "#25w", "2w"))
        floors = [{"rows": ["".join(self.choices(symbols, k=width)) for _ in range(height)]}
                  for _ in range(self.choice((1, 1, 2, 3)))]
        upload: Json = {"layout": layout, "legend": {"w": 0.5, "2": 2, "5": 5, "door": 2}}
        upload |= {"floors": floors} if floors[1:] else floors[0]
        upload |= {"wrap": wrap} if wrap else {}
        upload |= self.some(0.5, top_left=[self.randint(-9, 4), self.randint(-9, 4)])
        bare = World.of(upload)
        return upload | self.diagonals(bare, 0.7) | self.some(
            0.6, links=self.links(bare, 2 + max(width, height) // 2),
            barriers=self.barriers(bare, len(bare.terrain) // self.choice((2, 6, 20)) + 1))

    def diagonals(self, world: World, chance: float) -> Json:
        if world.shape.lattice.is_hex:
            return {}
        return (self.some(chance, diagonal=self.choice(RULES))
                | self.some(chance / 2, diagonal_cost=self.choice(DIAGONAL_COSTS)))

    def budget(self) -> float:
        """Not a cost that routes have, so rounding cannot decide which side of it they fall."""
        return self.randint(0, 9) + 0.12345

    def cell(self, world: World) -> Cell:
        return self.choice(world.shape.cells)

    def point(self, world: World, cell: Cell | None = None) -> list[int]:
        """As a request may have it."""
        cell = cell or self.cell(world)
        return list(cell[:2]) if cell[2] == 0 and self.odds(0.3) else world.point(cell)

    def position(self, unit: Unit) -> Cell:
        """Mostly one where the unit can stand."""
        tries = [self.cell(unit.world) for _ in range(6)]
        return next(filter(unit.price, tries), tries[0]) if self.odds(0.9) else tries[0]

    def links(self, world: World, most: int) -> list[Json]:
        ends = [(self.cell(world), self.cell(world)) for _ in range(self.randint(1, most))]
        return [{"id": f"link{number}", "from": self.point(world, a), "to": self.point(world, b)}
                | self.some(0.7, cost=self.choice((0.004, 0.5, 1, 2, 3, 7.25)))
                | self.some(0.35, one_way=True, terrain=self.choice(("door", "w", "gate")))
                for number, (a, b) in zip(self.sample(range(2 * most), most), ends) if a != b]

    def barriers(self, world: World, count: int) -> list[Json]:
        ledges = self.choice((0, 0.4, 1))
        return [{"between": [self.point(world, cell), self.point(world, self.choice(beside))]}
                | self.some(ledges, one_way=True)
                for cell in self.choices(world.shape.cells, k=count)
                if (beside := world.shape.neighbours(cell))]

    def rect(self, world: World, most: int) -> list[int]:
        shape, (x, y, floor) = world.shape, self.cell(world)
        width = self.randint(1, min(most, shape.left + shape.width - x))
        height = self.randint(1, min(most, shape.top + shape.height - y))
        return [x, y, width, height, floor][:5 if world.has_floors else 4]

    def paint(self, world: World) -> Json:
        to = self.choice([*TERRAINS, "original"])
        x, y, width, height, *floor = rect = self.rect(world, 3)
        rows = ["".join(self.choices(TERRAINS, k=width)) for _ in range(height)]
        return self.choice([{"at": self.point(world), "to": to}, {"rect": rect, "to": to},
                            {"at": [x, y, *floor], "rows": rows}])

    def patch(self, world: World) -> Json:
        edges = self.sample(sorted(world.stopped), min(3, len(world.stopped)))
        opened = [{"between": [world.point(a), world.point(b)]} | self.some(0.5, one_way=True)
                  for a, b in edges]
        patch = self.some(
            0.3, edits=[self.paint(world) for _ in range(self.randint(1, 3))],
            legend={self.choice(("w", "door")): self.choice(PRICES)},
            remove_links=self.sample(sorted(world.links), min(2, len(world.links))),
            links=self.links(world, 3), remove_barriers=opened + self.barriers(world, 1),
            barriers=self.barriers(world, 3))
        return patch if any(patch.values()) else {"edits": [self.paint(world)]}

    def own_movement(self, world: World) -> Json:
        """The fields that a keep_connected pair takes."""
        costs = {self.choice(("w", "door", "gate", "2", "#")): self.choice(PRICES)}
        size = self.choice((2, 2, 3))
        sized = self.some(0.3, size=size) if not world.shape.meets_itself(size) else {}
        return self.diagonals(world, 0.3) | self.some(0.25, costs=costs) | sized

    def movement(self, world: World) -> Json:
        avoid = [self.point(world) for _ in range(self.randint(1, 4))]
        return self.own_movement(world) | self.some(0.2, avoid=avoid)

    def pair(self, world: World) -> Json:
        fields = self.own_movement(world)
        unit = Unit(world, fields)
        return fields | {end: self.point(world, self.position(unit)) for end in ("from", "to")}
