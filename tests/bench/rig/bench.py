"""One run of the benchmarks: its settings, and the rows that a suite has reported."""

import subprocess
import sys
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Iterator

from .maps import Map, Pace
from .peers import PeerResult, Peers
from .server import Answers, Server
from .table import Goal, Row, mean_row

OLDER = "older-gridpath"  # The name under which --peer takes another build of the server.


def show(row: Row, answers: Answers | None) -> None:
    counts = answers.algorithms().most_common() if answers else []
    print("", *filter(None, row.cells()), *(f"[{name} {count}]" for name, count in counts),
          sep="  ", file=sys.stderr)


@dataclass
class Bench:
    build_folder: Path
    scratch: Path  # Removed after the run.
    maps_folder: Path | None
    maps: list[Map]
    peers: Peers
    programs: dict[str, Path]  # Those that were given, or have been built.
    quick: bool = False
    full: bool = False
    verbose: bool = False
    only: frozenset[str] = frozenset()
    rows: list[Row] = field(default_factory=list)

    def pick(self, quick: int, usual: int, full: int) -> int:
        return quick if self.quick else full if self.full else usual

    def wants(self, *words: str) -> bool:
        """Whether --only leaves in the part of a suite that these words describe."""
        return self.only <= set(words)

    def find_map(self, name: str) -> Map | None:
        return next((map_ for map_ in self.maps if map_.name == name), None)

    def peer(self, name: str, map_: Map, pace: Pace = "fast") -> PeerResult | None:
        """None if it was not given with --peer, or did not build this map."""
        return self.peers.result(name, map_, pace)

    def report(self, row: Row, answers: Answers | None = None) -> None:
        self.rows.append(row)
        show(row, answers if self.verbose else None)

    def report_mean(self, work: str, goal: Goal) -> None:
        """Adds a row with the geometric means of the rows of `work` reported so far."""
        if rows := [row for row in self.rows if row.work == work]:
            self.report(mean_row(rows, goal))

    def detail(self, row: Row, answers: Answers | None = None) -> None:
        """With --verbose, shows a row that is not kept, and which algorithms answered."""
        if self.verbose:
            show(row, answers)

    def program(self, name: str) -> Path:
        """Builds `gridpath`, a suite or a NAME_tool.cpp if it is out of date."""
        if name not in self.programs:
            built = subprocess.run(["cmake", "--build", self.build_folder, "--target", name],
                                   stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
            if built.returncode != 0:
                raise RuntimeError(f"{name} did not build:\n{built.stdout}")
            self.programs[name] = self.build_folder / name
        return self.programs[name]

    def servers(self) -> list[str]:
        """Our server, then the older one if it was given."""
        return ["gridpath", OLDER] if OLDER in self.programs else ["gridpath"]

    @contextmanager
    def serve(self, *flags: str, program: str = "gridpath") -> Iterator[Server]:
        """Runs the server on a free loopback port, by default with grids in memory.

        A `program` that is no gridpath gets only `flags`, and prints the same `listening on` line.
        """
        command = [str(self.program(program)), *flags]
        if program in self.servers():
            store = [] if "--store" in flags else ["--store", "memory"]
            command[1:1] = ["serve", "--port", "0", "--log-level", "warn", *store]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            try:
                line = process.stdout.readline() if process.stdout else ""
                if not line.startswith("listening on"):
                    raise RuntimeError(f"{program} did not start")
                with closing(Server(int(line.rsplit(":", 1)[1]), process.pid)) as server:
                    yield server
            finally:
                process.terminate()

    def serve_on_one_thread(self, program: str = "gridpath") -> AbstractContextManager[Server]:
        """For timing queries. A batch of direct searches can outlast the default time limit."""
        return self.serve("--threads", "1", "--max-search", "10m", program=program)
