"""The public maps, and the scenarios that a run takes from each."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, Sequence

Pace = Literal["fast", "slow"]
RULES = ("never", "no_corners")
GAME_MAPS = {"ht_mansion_n", "den520d", "AR0011SR", "brc202d", "Aftershock", "TheFrozenSea"}


@dataclass(frozen=True)
class Scenario:
    start: tuple[int, int]
    goal: tuple[int, int]
    cost: float
    line: str

    @staticmethod
    def parse(line: str) -> "Scenario":
        """A line of a .scen file. Static and dynamic runs end theirs alike."""
        *_, start_x, start_y, goal_x, goal_y, cost = line.split()
        return Scenario((int(start_x), int(start_y)), (int(goal_x), int(goal_y)), float(cost), line)

    def costs(self, cost: float | None) -> bool:
        """Whether that is the published cost, which is rounded, and -1 for no route."""
        return abs((-1 if cost is None else cost) - self.cost) <= 0.006 + 1e-5 * self.cost


@dataclass(frozen=True)
class Map:
    name: str
    file: Path
    scenarios: list[Scenario]  # For fast methods.
    sample: list[Scenario]  # Fewer, for methods that visit every cell.

    def at(self, pace: Pace) -> list[Scenario]:
        return self.sample if pace == "slow" else self.scenarios


def trips_of(scenarios: Sequence[Scenario]) -> list[dict[str, Any]]:
    """As the queries of a batch."""
    return [{"start": scenario.start, "goal": scenario.goal} for scenario in scenarios]


def spread(scenarios: list[Scenario], count: int) -> list[Scenario]:
    """Evenly spaced scenarios. Files are sorted by length, so this keeps the mix of lengths."""
    if len(scenarios) <= count:
        return scenarios
    return [scenarios[(2 * i + 1) * len(scenarios) // (2 * count)] for i in range(count)]


def load_maps(folder: Path, names: Sequence[str], full: bool) -> list[Map]:
    """The maps in folder/movingai that have scenarios: those named, or all."""
    files = {file.stem: file for file in sorted(folder.glob("movingai/*.map"))
             if file.with_suffix(".map.scen").exists()}
    if unknown := [name for name in names if name not in files]:
        raise SystemExit(f"no map {unknown[0]} in {folder}/movingai; it has: {', '.join(files)}")
    maps = []
    for name in names or files:
        lines = files[name].with_suffix(".map.scen").read_text().splitlines()[1:]
        every = [Scenario.parse(line) for line in lines if line.strip()]
        maps.append(Map(name, files[name], every if full else spread(every, 1000),
                        spread(every, 1000 if full else 100)))
    return maps


def write_scenarios(file: Path, scenarios: Sequence[Scenario]) -> Path:
    file.write_text("version 1\n" + "".join(f"{scenario.line}\n" for scenario in scenarios))
    return file
