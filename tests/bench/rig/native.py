"""Runs an in-process suite, and answers what it asks (rig/bench.cpp is the other side)."""

import subprocess
from typing import Sequence

from .bench import Bench
from .maps import write_scenarios
from .peers import PASSES
from .table import Figure, Goal, Row


def parse_figure(value: str, unit: str, p99: str) -> Figure:
    return Figure(float(value), unit, float(p99) if p99 else None)


def parse_row(fields: Sequence[str]) -> Row:
    work, subject, against, kind, bound = fields[:5]
    theirs = parse_figure(*fields[8:])
    return Row(work, subject, parse_figure(*fields[5:8]), against,
               theirs if theirs.value else None, Goal(kind, float(bound)))


def respond(bench: Bench, line: str) -> Sequence[object] | None:
    """The fields of the answer, or None for a line that needs none."""
    maps = {map_.name: map_ for map_ in bench.maps}
    match line.split("\t"):
        case ["settings"]:
            return [int(bench.full), PASSES, bench.maps_folder or ""]
        case ["maps"]:
            return list(maps)
        case ["files", name]:
            return [maps[name].file,
                    write_scenarios(bench.scratch / f"{name}.fast", maps[name].scenarios),
                    write_scenarios(bench.scratch / f"{name}.slow", maps[name].sample)]
        case ["peer", peer, name, pace]:
            result = bench.peer(peer, maps[name], "slow" if pace == "slow" else "fast")
            if result is None:
                return []
            return [result.best.value, result.best.p99, result.build_seconds,
                    result.index_megabytes]
        case ["forget", peer, name]:
            bench.peers.forget(peer, maps[name], "fast")
        case ["row", *fields]:
            bench.report(parse_row(fields))
        case ["mean", work, kind, bound]:
            bench.report_mean(work, Goal(kind, float(bound)))
        case _:
            raise RuntimeError(f"standard output is for the driver, but it got: {line}")
    return None


def run_native(bench: Bench, name: str) -> None:
    with subprocess.Popen([bench.program(name)], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                          cwd=bench.scratch, encoding="utf-8") as process:
        assert process.stdin and process.stdout
        for line in process.stdout:
            answer = respond(bench, line.rstrip("\n"))
            if answer is not None:
                print(*answer, sep="\t", file=process.stdin, flush=True)
    if process.returncode != 0:
        raise RuntimeError(f"{name} ended with status {process.returncode}")
