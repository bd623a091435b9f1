"""Writes a saved benchmark run into the docs: its tables, and a chart of the headline figures."""

import argparse
import json
import re
from pathlib import Path
from typing import Sequence

from rig.chart import draw_chart
from rig.table import HEADINGS, MEAN, Row, by_work

ROOT = Path(__file__).resolve().parents[2]
FIGURES = re.compile(r"(?<=<!-- figures -->\n).*(?=<!-- end of figures -->)", re.DOTALL)


def markdown_table(lines: Sequence[Sequence[str]]) -> str:
    """The first line is the headings. Columns that are empty below it are left out."""
    columns = [column for column in zip(*lines) if any(column[1:])]
    rows = [f"| {' | '.join(cells)} |" for cells in zip(*columns)]
    return "\n".join([rows[0], "|" + "---|" * len(columns), *rows[1:]])


def work_section(work: str, rows: Sequence[Row]) -> str:
    """A rival that all rows share heads its column, rather than filling one of its own."""
    headings = HEADINGS.copy()
    lines = [row.cells() for row in rows]
    if len({row.against for row in rows}) == 1:
        headings[HEADINGS.index("theirs")] = rows[0].against
        for line in lines:
            line[HEADINGS.index("against")] = ""
    return f"### {work}\n\n" + markdown_table([line[1:] for line in [headings, *lines]])


def overview(rows: Sequence[Row]) -> str:
    """Each target once: a work's mean if it has one, else its rows; and every row that missed."""
    averaged = {row.work for row in rows if row.subject == MEAN}
    shown = [row for row in rows if row.target()
             and (row.subject == MEAN or row.work not in averaged or row.met is False)]
    kept = [at for at, heading in enumerate(HEADINGS) if heading not in ("p99", "theirs")]
    lines = [HEADINGS, *(row.cells() for row in shown)]
    return markdown_table([[line[at] for at in kept] for line in lines])


def figures(machine: str, notes: Sequence[str], rows: Sequence[Row]) -> str:
    sections = [f"Measured on {machine}.", overview(rows), "\n".join(f"- {n}" for n in notes)]
    sections += [work_section(work, group) for work, group in by_work(rows).items()]
    return "\n" + "\n\n".join(filter(None, sections)) + "\n\n"


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev report", description=__doc__)
    parser.add_argument("run", nargs="?", type=Path, default=ROOT / "build" / "bench.json",
                        help="a run saved by ./dev bench (default: the last one)")
    parser.add_argument("--docs", type=Path, default=ROOT / "docs", help="the folder to write to")
    parser.add_argument("--chart", metavar="WORK", default="index, no_corners, turns",
                        help="the rows to draw (default: %(default)s)")
    options = parser.parse_args()
    run = json.loads(options.run.read_text())
    rows = [Row.from_json(fields) for fields in run["rows"]]

    drawn = [row for row in rows if row.work == options.chart and row.theirs]
    if not drawn:
        parser.error(f"the run has no rows with a peer for '{options.chart}'")
    page = options.docs / "benchmarks.md"
    text, found = FIGURES.subn(lambda _: figures(run["machine"], run["notes"], rows),
                               page.read_text())
    if not found:
        parser.error(f"{page} has lost the comments that mark its figures")
    page.write_text(text)
    chart = options.docs / "images" / "speed.svg"
    chart.parent.mkdir(exist_ok=True)
    chart.write_text(draw_chart(drawn))
    print(f"wrote {page} and {chart}")


if __name__ == "__main__":
    main()
