"""Measures any program that speaks the Grid-based Path Planning Competition's protocol.

`PROGRAM -pre MAP SCEN` writes its index into index_data/. `PROGRAM -run MAP SCEN` writes
result.csv, with the length of each path and the nanoseconds that the search for it took.
"""

import csv
import hashlib
import json
import os
import resource
import signal
import subprocess
import sys
from dataclasses import asdict, dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from .maps import Map, Pace, write_scenarios
from .table import Figure, summarise

PASSES = 3
BUILD_LIMIT_SECONDS = 60


@dataclass(frozen=True)
class PeerResult:
    query: Figure
    build_seconds: float
    index_megabytes: float
    wrong_costs: int


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def build_index(program: Path, map_: Map, folder: Path) -> float | None:
    """The processor seconds that it took, or None if the limit ended it."""
    def limit() -> None:
        resource.setrlimit(resource.RLIMIT_CPU, (BUILD_LIMIT_SECONDS, BUILD_LIMIT_SECONDS + 1))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

    (folder / "index_data").mkdir()
    before = children_seconds()
    done = subprocess.run([program, "-pre", map_.file, f"{map_.file}.scen"], cwd=folder,
                          stdout=subprocess.DEVNULL, preexec_fn=limit)
    if done.returncode == -signal.SIGXCPU:
        return None
    done.check_returncode()
    return children_seconds() - before


def measure(program: Path, map_: Map, pace: Pace) -> PeerResult | None:
    """All passes run in one process, so the peer is as warm as we are; the best one counts."""
    scenarios = map_.at(pace)
    with TemporaryDirectory(prefix="gridpath-peer-") as temporary:
        folder = Path(temporary)
        build_seconds = build_index(program, map_, folder)
        if build_seconds is None:
            return None
        size = sum(file.stat().st_size for file in (folder / "index_data").rglob("*"))
        listed = write_scenarios(folder / "trips.scen", scenarios * PASSES)
        subprocess.run([program, "-run", map_.file, listed], cwd=folder, stdout=subprocess.DEVNULL,
                       check=True)
        results = list(csv.DictReader((folder / "result.csv").read_text().splitlines()))
    count = len(scenarios)
    if len(results) != count * PASSES:
        raise ValueError(f"it answered {len(results)} of {count * PASSES} queries")
    seconds = [int(result["time_cost"]) / 1e9 for result in results]
    passes = [summarise(seconds[at:at + count]) for at in range(0, len(seconds), count)]
    wrong = sum(not scenario.costs(float(result["path_length"]))
                for scenario, result in zip(scenarios, results))
    return PeerResult(min(passes, key=lambda best: best.value), build_seconds, size / 1e6, wrong)


def read_result(file: Path) -> PeerResult | None:
    fields = json.loads(file.read_text())
    return PeerResult(Figure(**fields.pop("query")), **fields) if fields else None


class Peers:
    """Measures each peer on a map once a run.

    Results are also kept on disk. A later run takes from there only that a build was too slow,
    which saves a minute each time, unless `reuse` asks for the figures too.
    """

    def __init__(self, programs: dict[str, Path], reuse: bool, retry: bool) -> None:
        self.programs = programs
        self.notes: list[str] = []
        self._reuse = reuse
        self._retry = retry
        self._results: dict[tuple[str, str, Pace], PeerResult | None] = {}
        cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
        self._cache = cache / "gridpath" / "peers"

    def result(self, name: str, map_: Map, pace: Pace) -> PeerResult | None:
        if name not in self.programs:
            return None
        key = (name, map_.name, pace)
        if key not in self._results:
            try:
                self._results[key] = self._recall_or_measure(name, map_, pace)
                self._remark(name, map_, self._results[key])
            except (subprocess.CalledProcessError, OSError, ValueError) as error:
                self._results[key] = None
                self.notes.append(f"{name} failed on {map_.name} and is left out there: {error}")
        return self._results[key]

    def forget(self, name: str, map_: Map, pace: Pace) -> None:
        """Has the next result() measured anew, unless the peer was left out."""
        if self._results.get((name, map_.name, pace)):
            del self._results[name, map_.name, pace]

    def _remark(self, name: str, map_: Map, result: PeerResult | None) -> None:
        if result is None:
            self.notes.append(f"{name} cannot build {map_.name} in a minute and is left out there.")
        elif result.wrong_costs:
            self.notes.append(f"{name} gave {result.wrong_costs} wrong costs on {map_.name}.")

    def _recall_or_measure(self, name: str, map_: Map, pace: Pace) -> PeerResult | None:
        program = self.programs[name]
        digest = hashlib.sha256(program.read_bytes() + map_.file.read_bytes()).hexdigest()[:16]
        kept = self._cache / f"{digest}-{len(map_.at(pace))}.json"
        earlier = read_result(kept) if kept.exists() else None
        if kept.exists() and (self._reuse if earlier else not self._retry):
            return earlier
        print(f"  measuring {name} on {map_.name}", file=sys.stderr)
        result = measure(program, map_, pace)
        # The best is kept, so that a run on a busy machine does not flatter later ones.
        if not (earlier and result and earlier.query.value < result.query.value):
            self._cache.mkdir(parents=True, exist_ok=True)
            kept.write_text(json.dumps(result and asdict(result)))
        return result
