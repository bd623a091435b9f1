"""A run's figures, kept in a file for ./dev report."""

import json
import os
import platform
import re
from dataclasses import asdict, dataclass, field
from pathlib import Path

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

    def save(self, file: Path) -> None:
        file.write_text(json.dumps(asdict(self), indent=1))
