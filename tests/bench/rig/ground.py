"""Maps to upload, and seeded changes to make to them."""

from dataclasses import dataclass
from itertools import cycle, islice
from math import isqrt
from random import Random
from typing import Iterable, Sequence

from .maps import Map
from .server import Json

Point = tuple[int, int]
Terrain = str | float  # As the `to` of an edit.

WALL = ord("#")
WALLS: Sequence[Terrain] = ("wall", "open")
PAINTS: Sequence[Terrain] = (3, 0.5, "wall")


def plain_row(row: str) -> bytes:
    """A row of a Moving AI file, as `.` and `#`."""
    return row.encode().translate(bytes(ord(".") if c in b".GS" else WALL for c in range(256)))


@dataclass(frozen=True)
class Ground:
    rows: list[bytes]  # `.` is open, `#` a wall and a digit a cost.

    @staticmethod
    def of(map_: Map) -> "Ground":
        return Ground([plain_row(row) for row in map_.file.read_text().splitlines()[4:] if row])

    @staticmethod
    def rocky(side: int) -> "Ground":
        return Ground([b"." * side] * side).with_blobs("#", 2500)

    @property
    def open_cells(self) -> int:
        return sum(len(row) - row.count(WALL) for row in self.rows)

    def body(self, rule: str = "no_corners") -> Json:
        return {"rows": [row.decode() for row in self.rows], "diagonal": rule}

    def with_blobs(self, symbols: str = "235", cells_each: int = 1000) -> "Ground":
        """Paints discs of radius 2 to 20 on open ground. By default they cover 40% of it."""
        rows = [bytearray(row) for row in self.rows]
        chance = Random(symbols)
        brushes = [bytes(c if c == WALL else ord(symbol) for c in range(256)) for symbol in symbols]
        for brush in islice(cycle(brushes), len(rows) * len(rows[0]) // cells_each):
            (x, y), radius = self.any_cell(chance), chance.randint(2, 20)
            for at in range(max(y - radius, 0), min(y + radius + 1, len(rows))):
                half = isqrt(radius * radius + radius - (at - y) ** 2)
                span = slice(max(x - half, 0), x + half + 1)
                rows[at][span] = rows[at][span].translate(brush)
        return Ground([bytes(row) for row in rows])

    def holds(self, x: int, y: int) -> bool:
        return 0 <= y < len(self.rows) and 0 <= x < len(self.rows[0])

    def is_open(self, x: int, y: int) -> bool:
        return self.holds(x, y) and self.rows[y][x] != WALL

    def any_cell(self, chance: Random) -> Point:
        return chance.randrange(len(self.rows[0])), chance.randrange(len(self.rows))

    def open_cell(self, chance: Random) -> Point:
        while not self.is_open(*(cell := self.any_cell(chance))):
            pass
        return cell

    def wall_by_open_ground(self, chance: Random) -> Point:
        while True:
            x, y = self.any_cell(chance)
            beside = ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))
            if self.rows[y][x] == WALL and any(self.is_open(*cell) for cell in beside):
                return x, y


class Changes:
    """Changes of 3×3 at random, which take `terrains` in turn.

    "open" clears the square round a wall that borders open ground. Any other terrain covers the
    open cells of the square round an open cell.
    """

    def __init__(self, ground: Ground, terrains: Sequence[Terrain], seed: int) -> None:
        self._ground = ground
        self._terrains = islice(cycle(terrains), seed, None)  # Single changes take turns too.
        self._chance = Random(seed)
        self._walled: set[Point] = set()

    def edits(self, count: int) -> list[Json]:
        """The next `count` changes."""
        return [edit for to in islice(self._terrains, count) for edit in self._change(to)]

    def trips(self, trips: Iterable[Json], count: int) -> list[Json]:
        """That many of `trips`, at random, of those with no wall built on either end."""
        spared = [trip for trip in trips if self._walled.isdisjoint(trip.values())]
        return self._chance.sample(spared, min(count, len(spared)))

    def _change(self, to: Terrain) -> list[Json]:
        ground = self._ground
        x, y = (ground.wall_by_open_ground if to == "open" else ground.open_cell)(self._chance)
        covered = ground.holds if to == "open" else ground.is_open
        cells = [(x + dx, y + dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1)
                 if covered(x + dx, y + dy)]
        if to == "wall":
            self._walled.update(cells)
        if len(cells) == 9:
            return [{"rect": [x - 1, y - 1, 3, 3], "to": to}]
        return [{"at": cell, "to": to} for cell in cells]
