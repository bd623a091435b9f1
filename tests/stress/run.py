"""Overloads servers of its own on loopback, and prints what it measured beside each target."""

import argparse
import resource
import sys
from pathlib import Path

sys.path[1:1] = [str(Path(__file__).resolve().parents[1] / name) for name in ("e2e", "bench")]

import crowds  # noqa: E402
import flood  # noqa: E402
import neighbours  # noqa: E402
import operations  # noqa: E402
import refusals  # noqa: E402
import soak  # noqa: E402
from rig.saved import SavedRun  # noqa: E402
from rig.table import render  # noqa: E402


def main() -> int:
    scenarios = {
        "flood": flood.run,
        "crowds": crowds.run,
        "neighbours": neighbours.run,
        "operations": operations.run,
        "refusals": refusals.run,
        "churn": lambda: soak.run(seconds=60),
        "soak": lambda: soak.run(seconds=600),
    }
    parser = argparse.ArgumentParser(prog="./dev stress", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="SCENARIO",
                        help=f"{', '.join(scenarios)}; by default, all but the ten-minute soak")
    names = parser.parse_args().names or [name for name in scenarios if name != "soak"]
    if unknown := [name for name in names if name not in scenarios]:
        parser.error(f"no scenario is called {unknown[0]}")

    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    rows = []
    for name in names:
        print(f"running {name}", file=sys.stderr)
        rows += scenarios[name]()
    SavedRun(rows).save(Path(__file__).resolve().parents[2] / "build" / "stress.json")
    print(render(rows))
    return 1 if any(row.met is False for row in rows) else 0


if __name__ == "__main__":
    sys.exit(main())
