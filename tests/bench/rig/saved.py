"""A run's figures, kept in a file for ./dev report."""

import json
import os
import platform
import re
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Sequence

from .table import Row


def describe_machine() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", cpuinfo.read_text() if cpuinfo.exists() else "")
    return f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores"


@dataclass(frozen=True)
class SavedRun:
    rows: list[Row]
    notes: list[str] = field(default_factory=list)
    machine: str = field(default_factory=describe_machine)

    @staticmethod
    def load(file: Path) -> "SavedRun":
        run = json.loads(file.read_text())
        return SavedRun(list(map(Row.from_json, run["rows"])), run["notes"], run["machine"])

    @staticmethod
    def merged(runs: Sequence["SavedRun"]) -> "SavedRun":
        return SavedRun([row for run in runs for row in run.rows],
                        sorted({note for run in runs for note in run.notes}),
                        " and ".join(sorted({run.machine for run in runs})))

    def save(self, file: Path) -> None:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(asdict(self), indent=1))
