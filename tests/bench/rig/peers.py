"""Measures any program that speaks the Grid-based Path Planning Competition's protocol.

`PROGRAM -pre MAP SCEN` writes its index into index_data/. `PROGRAM -run MAP SCEN` writes
result.csv, with the length of each path and the nanoseconds that the search for it took.
As an addition, `-pre` may print lines like `progress 0.25`, so that a hopeless build ends early.
"""

import csv
import hashlib
import json
import os
import resource
import shutil
import signal
import subprocess
import sys
from dataclasses import asdict, dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from .maps import Map, Pace, write_scenarios
from .processes import processor_seconds
from .table import Figure, summarise

PASSES = 3
TELLING_PROGRESS = 0.02  # The share of a build from which its pace is believed.


@dataclass(frozen=True)
class PeerResult:
    name: str
    first: Figure  # The first pass.
    best: Figure
    build_seconds: float
    index_megabytes: float
    wrong_costs: int


@dataclass(frozen=True)
class Build:
    """With an `excuse` there is no index, and one would take more than `seconds`."""

    seconds: float
    excuse: str = ""


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def forecast(line: str, spent: float, limit: int) -> Build | None:
    """A verdict, if the line shows a pace that would take half as long again as the limit."""
    share = float(line.split()[1]) if line.startswith("progress ") else 0
    if share < TELLING_PROGRESS or spent / share <= 1.5 * limit:
        return None
    return Build(spent / share / 1.5, f"its build was stopped at {share:.0%}, at a pace that "
                 f"would take {spent / share / 60:.0f} minutes")


def build_index(program: Path, map_: Map, folder: Path, limit: int) -> Build:
    def restrict() -> None:
        resource.setrlimit(resource.RLIMIT_CPU, (limit, limit + 1))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

    shutil.rmtree(folder, ignore_errors=True)
    (folder / "index_data").mkdir(parents=True)
    before = children_seconds()
    with subprocess.Popen([program, "-pre", map_.file, f"{map_.file}.scen"], cwd=folder,
                          stdout=subprocess.PIPE, errors="replace", preexec_fn=restrict) as process:
        for line in process.stdout or ():
            if hopeless := forecast(line, processor_seconds(process.pid), limit):
                process.kill()
                return hopeless
    if process.returncode == -signal.SIGXCPU:
        return Build(limit, f"its build was stopped after {limit} s")
    if process.returncode != 0:
        return Build(limit, f"its build failed with status {process.returncode}")
    return Build(children_seconds() - before)


def run_queries(program: Path, map_: Map, pace: Pace, index: Path) -> tuple[list[Figure], int]:
    """Each pass's time, and how many costs were wrong. All passes run in one process."""
    scenarios = map_.at(pace)
    with TemporaryDirectory(prefix="gridpath-peer-") as temporary:
        folder = Path(temporary)
        (folder / "index_data").symlink_to(index)
        listed = write_scenarios(folder / "trips.scen", scenarios * PASSES)
        subprocess.run([program, "-run", map_.file, listed], cwd=folder, stdout=subprocess.DEVNULL,
                       check=True)
        results = list(csv.DictReader((folder / "result.csv").read_text().splitlines()))
    count = len(scenarios)
    if len(results) != count * PASSES:
        raise ValueError(f"it answered {len(results)} of {count * PASSES} queries")
    seconds = [int(result["time_cost"]) / 1e9 for result in results]
    wrong = sum(not scenario.costs(float(result["path_length"]))
                for scenario, result in zip(scenarios, results))
    return [summarise(seconds[at:at + count]) for at in range(0, len(seconds), count)], wrong


class Peers:
    """Times each peer's queries on a map once a run.

    Builds take minutes, so each one's files and processor time, or its failure, stay on disk for
    later runs. A failed build is tried again only with a higher `build_limit`.
    """

    def __init__(self, programs: dict[str, Path], build_limit: int) -> None:
        self.programs = programs
        self.notes: list[str] = []
        self._build_limit = build_limit
        self._results: dict[tuple[str, str, Pace], PeerResult | str] = {}
        cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
        self._cache = cache / "gridpath" / "peers"

    def result(self, name: str, map_: Map, pace: Pace) -> PeerResult | None:
        if name not in self.programs:
            return None
        key = (name, map_.name, pace)
        if key not in self._results:
            try:
                self._results[key] = self._measure(name, map_, pace)
            except (subprocess.CalledProcessError, OSError, ValueError) as error:
                self._results[key] = f"it failed ({error})"
        result = self._results[key]
        if isinstance(result, str):
            self.notes.append(f"{name} is left out on {map_.name}: {result}.")
            return None
        if result.wrong_costs:
            self.notes.append(f"{name} gave {result.wrong_costs} wrong costs on {map_.name}.")
        return result

    def forget(self, name: str, map_: Map, pace: Pace) -> None:
        """Has the next result() time the queries anew."""
        self._results.pop((name, map_.name, pace), None)

    def build(self, name: str, map_: Map) -> tuple[Build, Path]:
        """The build, made now unless an earlier run kept it, and the folder of its files."""
        program = self.programs[name]
        digest = hashlib.sha256(program.read_bytes() + map_.file.read_bytes()).hexdigest()[:16]
        folder = self._cache / f"{name}-{map_.name}-{digest}"
        record = folder / "build.json"
        build = Build(0, "its build was not tried")
        if record.exists():
            build = Build(**json.loads(record.read_text()))
        if build.excuse and build.seconds < self._build_limit:
            print(f"  building {name} on {map_.name}", file=sys.stderr)
            build = build_index(program, map_, folder, self._build_limit)
            record.write_text(json.dumps(asdict(build)))
        return build, folder / "index_data"

    def _measure(self, name: str, map_: Map, pace: Pace) -> PeerResult | str:
        build, index = self.build(name, map_)
        if build.excuse:
            return build.excuse
        passes, wrong = run_queries(self.programs[name], map_, pace, index)
        size = sum(file.stat().st_size for file in index.rglob("*"))
        return PeerResult(name, passes[0], min(passes, key=lambda figure: figure.value),
                          build.seconds, size / 1e6, wrong)
