"""Figures, the goals that they are held to, and the table that shows them."""

from dataclasses import dataclass
from math import ceil
from statistics import fmean, geometric_mean
from typing import Any, Sequence

MEAN = "geometric mean"
HEADLINE = "exact paths, each asked once"  # The work of the README's table,
CHARTED = "first pass through the server, unedited"  # and that of its chart.
HEADINGS = ["work", "on", "ours", "p99", "against", "theirs", "p99", "ratio", "target", "result"]


@dataclass(frozen=True)
class Figure:
    value: float
    unit: str
    p99: float | None = None


@dataclass(frozen=True)
class Goal:
    """With a bound of 0, a ratio is shown but not judged."""

    kind: str = ""
    bound: float = 0


def faster(times: float) -> Goal:
    """theirs / ours >= times"""
    return Goal("faster", times)


def within(times: float) -> Goal:
    """ours / theirs <= times"""
    return Goal("within", times)


def reaches(times: float) -> Goal:
    """ours / theirs >= times"""
    return Goal("reaches", times)


def at_most(value: float) -> Goal:
    return Goal("at_most", value)


def at_least(value: float) -> Goal:
    return Goal("at_least", value)


def summarise(seconds: Sequence[float]) -> Figure:
    """The mean and p99 of durations, as microseconds."""
    ordered = sorted(seconds)
    return Figure(fmean(ordered) * 1e6, "µs", ordered[ceil(len(ordered) * 0.99) - 1] * 1e6)


def number(value: float | None) -> str:
    if value is None:
        return ""
    return f"{value:,.0f}" if abs(value) >= 99.95 else f"{value:.3g}"


@dataclass(frozen=True)
class Row:
    work: str
    subject: str
    ours: Figure
    against: str = ""
    theirs: Figure | None = None
    goal: Goal = Goal()

    @staticmethod
    def from_json(fields: dict[str, Any]) -> "Row":
        theirs = fields["theirs"] and Figure(**fields["theirs"])
        return Row(fields["work"], fields["subject"], Figure(**fields["ours"]), fields["against"],
                   theirs, Goal(**fields["goal"]))

    @property
    def ratio(self) -> float | None:
        if self.theirs is None or not self.theirs.value or not self.ours.value:
            return None
        share = self.ours.value / self.theirs.value
        return 1 / share if self.goal.kind == "faster" else share

    @property
    def met(self) -> bool | None:
        """None if there is no target, or no peer to judge it by."""
        absolute = self.goal.kind in ("at_most", "at_least")
        measured = self.ours.value if absolute else self.ratio
        if measured is None or not (absolute or self.goal.bound):
            return None
        if self.goal.kind in ("at_most", "within"):
            return measured <= self.goal.bound
        return measured >= self.goal.bound

    def target(self) -> str:
        bound = number(self.goal.bound)
        if self.goal.kind in ("at_most", "at_least"):
            return f"{'≤' if self.goal.kind == 'at_most' else '≥'} {bound} {self.ours.unit}"
        if not self.goal.bound:
            return ""
        return f"{'≤' if self.goal.kind == 'within' else '≥'} {bound}×"

    def cells(self) -> list[str]:
        """One text for each of HEADINGS."""
        def both(figure: Figure | None) -> list[str]:
            if figure is None:
                return ["", ""]
            return [f"{number(figure.value)} {figure.unit}".strip(), number(figure.p99)]

        ratio = ""
        if self.ratio is not None:
            ratio = number(self.ratio) + ("× as fast" if self.goal.kind == "faster" else "×")
        result = {True: "met", False: "MISSED", None: "no peer" if self.target() else ""}[self.met]
        return [self.work, self.subject, *both(self.ours), self.against, *both(self.theirs), ratio,
                self.target(), result]


def mean_row(rows: Sequence[Row], goal: Goal) -> Row:
    """The geometric means of one work. Both sides are taken over the maps that have both."""
    counted = [row for row in rows if row.theirs] or rows
    ours = Figure(geometric_mean(row.ours.value for row in counted), rows[0].ours.unit)
    values = [row.theirs.value for row in counted if row.theirs]
    theirs = Figure(geometric_mean(values), ours.unit) if values else None
    rivals = {row.against for row in counted}
    against = rivals.pop() if len(rivals) == 1 else "the fastest peer"
    return Row(rows[0].work, MEAN, ours, against, theirs, goal)


def by_work(rows: Sequence[Row]) -> dict[str, list[Row]]:
    groups: dict[str, list[Row]] = {}
    for row in rows:
        groups.setdefault(row.work, []).append(row)
    return groups


def render(rows: Sequence[Row]) -> str:
    """One aligned table. The name of each work stands on a line of its own, above its rows."""
    lines = [HEADINGS[1:]] + [row.cells()[1:] for row in rows]
    widths = [max(map(len, column)) for column in zip(*lines)]

    def aligned(cells: list[str]) -> str:
        return "  " + "  ".join(map(str.ljust, cells[1:], widths)).rstrip()

    text = [aligned(HEADINGS)]
    for work, group in by_work(rows).items():
        text += [work, *(aligned(row.cells()) for row in group)]
    return "\n".join(text)
