"""Crowds on a map with no diagonals: their scenarios, a check of their plans, and the peers."""

import subprocess
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Sequence

from .maps import Scenario

Point = tuple[int, int]
Json = dict[str, Any]

# The names under which --peer takes them, and what has each stop at its first plan, on one thread.
PEER_FLAGS = {"lacam0": ["--no_dist_table_init"], "lacam3": ["--no-star", "--no-multi-thread"]}
PEER_LIMIT_S = 120


@dataclass(frozen=True)
class Instance:
    """The first `count` trips of a map's first random scenario."""

    map_file: Path
    count: int

    @property
    def scenario_file(self) -> Path:
        return self.map_file.with_name(f"{self.map_file.stem}-random-1.scen")

    @property
    def label(self) -> str:
        return f"{self.map_file.stem}, {self.count:,}"

    def units(self) -> list[Json]:
        lines = self.scenario_file.read_text().splitlines()[1:self.count + 1]
        return [{"start": trip.start, "goal": trip.goal} for trip in map(Scenario.parse, lines)]


@dataclass(frozen=True)
class Planned:
    milliseconds: float
    sum_of_steps: float
    lower_bound: int


def open_cells(map_file: Path) -> list[Point]:
    rows = map_file.read_text().splitlines()[4:]
    return [(x, y) for y, row in enumerate(rows) for x, symbol in enumerate(row) if symbol in ".G"]


def check_tick(before: Sequence[Point], after: Sequence[Point], cells: set[Point],
               diagonals: bool = False) -> None:
    """Raises unless each unit waits or takes a step, and no two meet, swap or cross."""
    moves = [(a, b) for a, b in zip(before, after, strict=True) if a != b]
    # Two steps that swap or cross have the same midpoint.
    middles = {(a[0] + b[0], a[1] + b[1]) for a, b in moves}
    if len(set(after)) < len(after) or len(middles) < len(moves):
        raise RuntimeError("two units collide")
    for (x, y), (to_x, to_y) in moves:
        spans = abs(to_x - x), abs(to_y - y)
        passed = {(to_x, to_y), (x, to_y), (to_x, y)}
        if (max(spans) if diagonals else sum(spans)) > 1 or not passed <= cells:
            raise RuntimeError(f"the step from {x},{y} to {to_x},{to_y} is not legal")


def checked(answer: Json, units: Sequence[Json], cells: set[Point],
            diagonals: bool = False) -> Planned:
    """Raises unless the answer is a whole, legal plan. Its steps are counted here."""
    if answer["status"] != "found":
        raise RuntimeError(f"there is no plan: {str(answer)[:300]}")
    tracks = [[(x, y) for x, y in plan["waypoints"]] for plan in answer["plans"]]
    for unit, track in zip(units, tracks, strict=True):
        if (track[0], track[-1]) != (unit["start"], unit.get("goal", track[-1])):
            raise RuntimeError(f"the plan for {unit} runs from {track[0]} to {track[-1]}")
    longest = max(map(len, tracks))
    ticks = list(zip(*(track + track[-1:] * (longest - len(track)) for track in tracks)))
    for before, after in zip(ticks, ticks[1:]):
        check_tick(before, after, cells, diagonals)
    return Planned(answer["stats"]["search_us"] / 1000, sum(len(track) - 1 for track in tracks),
                   answer["lower_bound"])


def run_peer(name: str, program: Path, instance: Instance, seed: int) -> Planned:
    """The time is the peer's own figure, which leaves out reading the map and writing the plan."""
    with TemporaryDirectory(prefix="gridpath-peer-") as folder:
        output = Path(folder) / "result.txt"
        subprocess.run([program, "-m", instance.map_file, "-i", instance.scenario_file,
                        "-N", str(instance.count), "-s", str(seed), "-t", str(PEER_LIMIT_S),
                        "-l", "-o", output, *PEER_FLAGS[name]], check=True)
        told = dict(line.split("=", 1) for line in output.read_text().splitlines() if "=" in line)
    if told["solved"] != "1":
        raise RuntimeError(f"{name} found no plan on {instance.label}")
    milliseconds = told.get("comp_time_initial_solution", told["comp_time"])
    return Planned(float(milliseconds), int(told["soc"]), int(told["soc_lb"]))
