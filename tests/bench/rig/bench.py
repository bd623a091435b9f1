"""One run of the benchmarks: its settings, and the rows that suites have reported."""

import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Iterator

from .maps import Map, Pace
from .peers import PeerResult, Peers
from .table import Goal, Row, mean_row


@dataclass(frozen=True)
class Server:
    port: int
    pid: int

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"


@dataclass
class Bench:
    build_folder: Path
    scratch: Path  # Removed after the run.
    maps_folder: Path | None
    maps: list[Map]
    peers: Peers
    full: bool
    rows: list[Row] = field(default_factory=list)

    def find_map(self, name: str) -> Map | None:
        return next((map_ for map_ in self.maps if map_.name == name), None)

    def peer(self, name: str, map_: Map, pace: Pace = "fast") -> PeerResult | None:
        """None if it was not given with --peer, or cannot build this map in a minute."""
        return self.peers.result(name, map_, pace)

    def report(self, row: Row) -> None:
        self.rows.append(row)
        print("  " + "  ".join(filter(None, row.cells())), file=sys.stderr)

    def report_mean(self, work: str, goal: Goal) -> None:
        """Adds a row with the geometric means of the rows of `work` reported so far."""
        if rows := [row for row in self.rows if row.work == work]:
            self.report(mean_row(rows, goal))

    def program(self, name: str) -> Path:
        """Builds `gridpath`, a suite or a NAME_tool.cpp if it is out of date."""
        built = subprocess.run(["cmake", "--build", self.build_folder, "--target", name],
                               stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        if built.returncode != 0:
            raise RuntimeError(f"{name} did not build:\n{built.stdout}")
        return self.build_folder / name

    @contextmanager
    def serve(self, *flags: str, program: str = "gridpath") -> Iterator[Server]:
        """Runs the server on a free loopback port, by default with grids in memory.

        Another `program` gets only `flags`, and must print the same `listening on` line.
        """
        command = [str(self.program(program)), *flags]
        if program == "gridpath":
            store = [] if "--store" in flags else ["--store", "memory"]
            command[1:1] = ["serve", "--port", "0", "--log-level", "warn", *store]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            try:
                line = process.stdout.readline() if process.stdout else ""
                if not line.startswith("listening on"):
                    raise RuntimeError(f"{program} did not start")
                yield Server(int(line.rsplit(":", 1)[1]), process.pid)
            finally:
                process.terminate()
