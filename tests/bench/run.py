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

from rig import OLDER, Bench
from rig.crowds import PEER_FLAGS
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
        help=f"a program with the competition's -pre and -run protocol, or with the name {OLDER} "
        f"another build of the server, or {' or '.join(PEER_FLAGS)} for crowds; repeatable")
    add("--peer-limit", type=int, default=600, metavar="SECONDS",
        help="processor time for a peer to build a map, or 0 to build none (default: %(default)s)")
    length = parser.add_mutually_exclusive_group()
    length.add_argument("--quick", action="store_true", help="few trips and forks, for tuning")
    length.add_argument("--full", action="store_true", help="the long form of each suite")
    add("--only", action="append", default=[], metavar="WORD",
        help="only the parts of a suite that go by this word, such as a rule; repeatable")
    add("--verbose", action="store_true", help="each map's ratio, and which algorithms answered")
    add("--build", type=Path, default=HERE.parents[1] / "build", metavar="DIR",
        help="the CMake build folder; results are saved in its bench-results/")
    add("--server", type=Path, metavar="PATH", help="measure this gridpath, not the build folder's")
    return parser.parse_args()


def run_suite(bench: Bench, files: list[Path]) -> tuple[SavedRun, bool]:
    """Its figures, and whether it ran to the end."""
    bench.rows, bench.peers.notes = [], []
    failures = []
    for file in files:
        print(file.name, file=sys.stderr)
        started = time.monotonic()
        try:
            if file.suffix == ".py":
                importlib.import_module(file.stem).run(bench)
            else:
                run_native(bench, file.stem)
        except Exception:  # One broken suite should not cost the figures of the others.
            traceback.print_exc()
            failures.append(f"{file.name} FAILED.")
        print(f"  took {time.monotonic() - started:.0f} s", file=sys.stderr)
    notes = bench.peers.notes + failures
    if not bench.maps:
        notes.append("No public maps were found, so their rows are missing: see --maps.")
    return SavedRun(bench.rows, notes), not failures


def set_up(options: argparse.Namespace, scratch: Path) -> Bench:
    folder = options.maps and options.maps.resolve()
    maps = load_maps(folder, options.map, options.full) if folder else []
    peers = dict(options.peer)
    programs = {name: peers.pop(name) for name in (OLDER, *PEER_FLAGS) if name in peers}
    if options.server:
        programs["gridpath"] = options.server.resolve()
    return Bench(options.build.resolve(), scratch, folder, maps, Peers(peers, options.peer_limit),
                 programs, options.quick, options.full, options.verbose, frozenset(options.only))


def main() -> int:
    suites = find_suites()
    options = parse_arguments(list(suites))
    # A part of a suite must not take the place of the whole in the docs.
    whole = not (options.map or options.only or options.quick)
    runs, sound = [], True
    with TemporaryDirectory(prefix="gridpath-bench-") as scratch:
        bench = set_up(options, Path(scratch))
        for name in options.suite or suites:
            run, ended = run_suite(bench, suites[name])
            if whole:
                run.save(options.build / "bench-results" / f"{name}.json")
            runs.append(run)
            sound &= ended
    run = SavedRun.merged(runs)
    print(render(run.rows), "", *run.notes, run.machine, sep="\n")
    return 0 if sound else 1


if __name__ == "__main__":
    sys.exit(main())
