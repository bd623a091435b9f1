"""A game in which each unit gets a new goal as it arrives, while towers are built and sold."""

import asyncio
import json
import subprocess
import time
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from websockets.client import connect

from .crowds import Json, Point, check_tick, open_cells

TICKS_A_SECOND = 20  # An edit comes after each so many, with no pause between ticks.
GOALS_EACH = 100


@dataclass
class Played:
    seconds: list[float] = field(default_factory=list)  # Of each tick, as its client sees it.
    goals_reached: int = 0
    stuck: int = 0  # Units that were still on their way long after the last new goal.


class Game:
    """Towers stand in the open, apart and on no goal, so they cut nothing off."""

    def __init__(self, map_file: Path, starts: list[Point], ticks: int) -> None:
        self.map_file, self.starts, self.ticks = map_file, starts, ticks
        chance = Random(1)
        cells = open_cells(map_file)
        self.cells = set(cells)
        sites = [(x, y) for x, y in cells if x % 3 == y % 3 == 0 and all(
            (x + dx, y + dy) in self.cells for dx in (-1, 0, 1) for dy in (-1, 0, 1))]
        self.sites = chance.sample(sites, ticks // TICKS_A_SECOND)
        free = sorted(self.cells - set(self.sites))
        # Each unit has cells of its own, so that all can be at their goals at once.
        chance.shuffle(free)
        self.goals = [(free[unit::len(starts)] * GOALS_EACH)[:GOALS_EACH]
                      for unit in range(len(starts))]

    def edit_before(self, tick: int) -> tuple[Point, bool] | None:
        """A site, and whether it is built on. Two edits in three build; the third sells."""
        number, rest = divmod(tick, TICKS_A_SECOND)
        if rest or not 0 < tick < self.ticks:
            return None
        return (self.sites[number - 2], False) if number % 3 == 0 else (self.sites[number], True)

    def play_on_stream(self, port: int, grid: str) -> Played:
        return asyncio.run(self._play(port, grid))

    async def _play(self, port: int, grid: str) -> Played:
        played, cells, places = Played(), set(self.cells), self.starts
        legs, state = [0] * len(places), None
        async with connect(f"ws://127.0.0.1:{port}/v1/stream", compression=None) as stream:
            async def call(op: str, body: Json) -> tuple[Json, float]:
                message = json.dumps({"id": 1, "op": op, "grid": grid, "body": body})
                began = time.perf_counter()
                await stream.send(message)
                reply = await stream.recv()
                seconds = time.perf_counter() - began
                return json.loads(reply)["result"], seconds

            for tick in range(2 * self.ticks):
                if (edit := self.edit_before(tick)) and edit[0] not in places:
                    site, built = edit
                    await call("edit", {"edits": [{"at": site, "to": "wall" if built else "open"}]})
                    cells = cells - {site} if built else cells | {site}
                goals = [own[leg] for own, leg in zip(self.goals, legs)]
                units = [{"start": at, "goal": goal} for at, goal in zip(places, goals)]
                answer, seconds = await call("plan", {"units": units, "horizon": 1, "state": state})
                after = [(x, y) for x, y in (plan["waypoints"][-1] for plan in answer["plans"])]
                check_tick(places, after, cells)
                places, state = after, answer["state"]
                arrived = [at == goal for at, goal in zip(places, goals)]
                played.stuck = arrived.count(False)
                if tick < self.ticks:
                    played.seconds.append(seconds)
                    played.goals_reached += sum(arrived)
                    legs = [leg + is_there for leg, is_there in zip(legs, arrived)]
                elif not played.stuck:
                    break
        return played

    def goals_reached_by(self, program: Path) -> int:
        """plain_pibt_tool.cpp says what it reads."""
        lines: list[tuple[int, ...]] = [(len(self.starts), GOALS_EACH, self.ticks)]
        for start, goals in zip(self.starts, self.goals):
            lines += [start, *goals]
        for tick in range(self.ticks):
            if edit := self.edit_before(tick):
                lines.append((tick, *edit[0], int(edit[1])))
        script = "\n".join(" ".join(map(str, line)) for line in lines)
        return int(subprocess.run([program, self.map_file], input=script, text=True, check=True,
                                  stdout=subprocess.PIPE).stdout)
