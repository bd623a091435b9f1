"""Runs the benchmarks, and prints one table of their figures beside their targets.

A missed target is shown. Only a wrong answer or a broken suite makes the run fail.
"""

import argparse
import importlib
import os
import sys
import time
import traceback
from pathlib import Path
from tempfile import TemporaryDirectory

from rig import Bench
from rig.maps import load_maps
from rig.native import run_native
from rig.peers import Peers
from rig.saved import SavedRun
from rig.table import render

HERE = Path(__file__).resolve().parent


def find_suites() -> dict[str, list[Path]]:
    suites: dict[str, list[Path]] = {}
    for file in sorted([*HERE.glob("*_bench.cpp"), *HERE.glob("*_bench.py")]):
        suites.setdefault(file.stem.removesuffix("_bench"), []).append(file)
    return suites


def peer_argument(text: str) -> tuple[str, Path]:
    name, _, path = text.partition("=")
    if not (os.path.isfile(path) and os.access(path, os.X_OK)):
        raise argparse.ArgumentTypeError(f"{text} is not NAME=PATH with the path of a program")
    return name, Path(path).resolve()


def parse_arguments(suites: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    add = parser.add_argument
    add("--suite", action="append", default=[], choices=suites, help="only this suite; repeatable")
    add("--map", action="append", default=[], metavar="NAME", help="only this map; repeatable")
    add("--maps", type=Path, default=os.environ.get("GRIDPATH_MAPS") or None, metavar="DIR",
        help="the folder that holds movingai/ and dynamic/ (default: $GRIDPATH_MAPS)")
    add("--peer", action="append", default=[], type=peer_argument, metavar="NAME=PATH",
        help="a program with the competition's -pre and -run protocol; repeatable")
    add("--full", action="store_true", help="every scenario, and the long form of each suite")
    add("--reuse-peers", action="store_true", help="take the peers' figures from an earlier run")
    add("--build", type=Path, default=HERE.parents[1] / "build", metavar="DIR",
        help="the CMake build folder")
    add("--json", type=Path, metavar="FILE", help="where to save the run (default: in the build "
        "folder, as bench.json)")
    return parser.parse_args()


def run_suite(bench: Bench, file: Path) -> bool:
    print(file.name, file=sys.stderr)
    started = time.monotonic()
    try:
        if file.suffix == ".py":
            importlib.import_module(file.stem).run(bench)
        else:
            run_native(bench, file.stem)
    except Exception:  # One broken suite should not cost the figures of the others.
        traceback.print_exc()
        return False
    print(f"  took {time.monotonic() - started:.0f} s", file=sys.stderr)
    return True


def main() -> int:
    suites = find_suites()
    options = parse_arguments(list(suites))
    folder = options.maps and options.maps.resolve()
    maps = load_maps(folder, options.map, options.full) if folder else []
    peers = Peers(dict(options.peer), reuse=options.reuse_peers, retry=options.full)
    files = [file for name in options.suite or suites for file in suites[name]]
    with TemporaryDirectory(prefix="gridpath-bench-") as scratch:
        bench = Bench(options.build.resolve(), Path(scratch), folder, maps, peers, options.full)
        failed = [file.name for file in files if not run_suite(bench, file)]

    notes = peers.notes + [f"{name} FAILED." for name in failed]
    if not maps:
        notes.append("No public maps were found, so their rows are missing: see --maps.")
    if options.reuse_peers:
        notes.append("The peers' figures may come from an earlier run.")
    run = SavedRun(bench.rows, notes)
    run.save(options.json or options.build / "bench.json")
    print(render(run.rows), "", *notes, run.machine, sep="\n")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
