"""Where the cells of a world lie, worked out from docs/worlds.md alone.

Each cell's centre is a spot on an endless lattice. In a layout that pushes every other row along by
half a cell, the lattice counts half cells on that axis, so that a direction is one fixed offset.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from itertools import combinations, product

Cell = tuple[int, int, int]  # Column, row and floor.
Offset = tuple[int, int]
Span = tuple[Fraction, Fraction]  # A stretch of a segment, which runs from 0 to 1.

LAYOUTS = ["square", *(f"{kind}-{parity}-{axis}" for kind in ("hex", "staggered")
                       for parity in ("odd", "even") for axis in "rq")]
SLANTS = ((1, 1), (1, -1), (-1, 1), (-1, -1))


def add(a: Offset, b: Offset, times: int = 1) -> Offset:
    return a[0] + times * b[0], a[1] + times * b[1]


def keypad(direction: Offset) -> str:
    dx, dy = ((part > 0) - (part < 0) for part in direction)
    return str(5 + dx - 3 * dy)


@dataclass(frozen=True)
class Lattice:
    layout: str

    @cached_property
    def is_hex(self) -> bool:
        return self.layout.startswith("hex")

    @cached_property
    def axis(self) -> str:
        """r or q for the rows or columns that are pushed along; nothing for squares."""
        return "" if self.layout == "square" else self.layout[-1]

    def pushed(self, line: int) -> int:
        return (line + ("even" in self.layout)) % 2

    def spot(self, x: int, y: int) -> Offset:
        if self.axis == "r":
            return 2 * x + self.pushed(y), y
        return (x, 2 * y + self.pushed(x)) if self.axis else (x, y)

    def column_and_row(self, x: int, y: int) -> Offset:
        return (x // 2 if self.axis == "r" else x), (y // 2 if self.axis == "q" else y)

    @cached_property
    def straights(self) -> tuple[Offset, ...]:
        """The directions across an edge."""
        if self.is_hex:
            return SLANTS + (((2, 0), (-2, 0)) if self.axis == "r" else ((0, 2), (0, -2)))
        return SLANTS if self.axis else ((1, 0), (-1, 0), (0, 1), (0, -1))

    @cached_property
    def diagonals(self) -> dict[Offset, tuple[Offset, Offset]]:
        """The directions across a corner, each with the two straight steps that make it up."""
        pairs = [] if self.is_hex else combinations(self.straights, 2)
        return {add(a, b): (a, b) for a, b in pairs if add(a, b) != (0, 0)}

    @cached_property
    def directions(self) -> tuple[Offset, ...]:
        return (*self.straights, *self.diagonals)

    def dot(self, a: Offset, b: Offset) -> int:
        """In proportion to the true dot product: hexes lie √3 further apart across the stagger."""
        stretch = {"r": (1, 3), "q": (3, 1)}[self.axis] if self.is_hex else (1, 1)
        return stretch[0] * a[0] * b[0] + stretch[1] * a[1] * b[1]

    def length(self, offset: Offset) -> float:
        """With 1 for a straight step."""
        return float((self.dot(offset, offset) / self.dot(*[self.straights[0]] * 2)) ** 0.5)

    def steps(self, offset: Offset) -> int:
        """The fewest steps over open ground, diagonals included."""
        dx, dy = abs(offset[0]), abs(offset[1])
        if not self.axis:
            return max(dx, dy)
        across = (dy if self.axis == "r" else dx) if self.is_hex else 0
        return max(across, (dx + dy) // 2)

    @cache
    def footprint(self, size: int) -> frozenset[Offset]:
        if self.is_hex:
            near = product(range(-2 * size, 2 * size), range(-2 * size, 2 * size))
            return frozenset(at for at in near if sum(at) % 2 == 0 and self.steps(at) < size)
        square = product(range(size), repeat=2)
        return frozenset((i - j, i + j) if self.axis else (i, j) for i, j in square)

    def span(self, centre: Offset, end: Offset) -> Span | None:
        """Where the segment from 0 to `end` is in that cell or on its rim."""
        first, last = Fraction(0), Fraction(1)
        for edge in self.straights:
            rate, room = 2 * self.dot(end, edge), self.dot(add(edge, centre, 2), edge)
            if rate > 0:
                last = min(last, Fraction(room, rate))
            elif rate < 0:
                first = max(first, Fraction(room, rate))
            elif room < 0:
                return None
        return (first, last) if first <= last else None

    @cache
    def touched(self, end: Offset) -> dict[Offset, Span]:
        """Each cell that the segment from 0 to `end` enters or grazes, in order."""
        found: dict[Offset, Span] = {}
        pending = [(0, 0)]
        while pending:
            if (centre := pending.pop()) not in found and (span := self.span(centre, end)):
                found[centre] = span
                pending += [add(centre, edge) for edge in self.straights]
        return dict(sorted(found.items(), key=lambda item: item[1]))


@dataclass(frozen=True)
class Shape:
    lattice: Lattice
    width: int
    height: int
    floors: int = 1
    wrap: str = ""
    left: int = 0
    top: int = 0

    @cached_property
    def cells(self) -> list[Cell]:
        return [(self.left + x, self.top + y, floor) for floor in range(self.floors)
                for y in range(self.height) for x in range(self.width)]

    @cached_property
    def move(self) -> Callable[[Cell, Offset], Cell | None]:
        """The cell at an offset from another, or None off the map."""
        return cache(self._move)

    def _move(self, cell: Cell, offset: Offset) -> Cell | None:
        x, y = self.lattice.column_and_row(*add(self.lattice.spot(*cell[:2]), offset))
        x, y = x - self.left, y - self.top
        x, y = x % self.width if "x" in self.wrap else x, y % self.height if "y" in self.wrap else y
        inside = 0 <= x < self.width and 0 <= y < self.height
        return (self.left + x, self.top + y, cell[2]) if inside else None

    def direct(self, a: Cell, b: Cell) -> Offset:
        """The offset that crosses no seam."""
        return add(self.lattice.spot(*b[:2]), self.lattice.spot(*a[:2]), -1)

    def offsets(self, a: Cell, b: Cell) -> list[Offset]:
        """The direct offset first, then those across seams."""
        xs = (0, -self.width, self.width) if "x" in self.wrap else (0,)
        ys = (0, -self.height, self.height) if "y" in self.wrap else (0,)
        return [self.direct(a, (b[0] + dx, b[1] + dy, 0)) for dx in xs for dy in ys]

    def shortest(self, a: Cell, b: Cell) -> Offset:
        return min(self.offsets(a, b), key=lambda offset: self.lattice.dot(offset, offset))

    def distance(self, a: Cell, b: Cell) -> tuple[int, int]:
        """For comparing straight lines: floors count first."""
        offset = self.shortest(a, b)
        return abs(a[2] - b[2]), self.lattice.dot(offset, offset)

    def in_range(self, a: Cell, b: Cell, steps: int) -> bool:
        return a[2] == b[2] and min(map(self.lattice.steps, self.offsets(a, b))) <= steps

    def meets_itself(self, size: int) -> bool:
        """Whether a unit of that size could reach round a wrap and overlap itself."""
        reach = 2 * size - 1 if self.lattice.axis else size
        return any(reach > {"x": self.width, "y": self.height}[axis] for axis in self.wrap)

    def neighbours(self, cell: Cell) -> list[Cell]:
        """The other cells that share an edge with it."""
        across = (self.move(cell, edge) for edge in self.lattice.straights)
        return [other for other in across if other and other != cell]
