"""Writes the last benchmark and stress runs into the docs, as tables and a chart."""

import argparse
import re
from pathlib import Path
from typing import Sequence

from rig.chart import draw_chart
from rig.saved import SavedRun
from rig.table import HEADINGS, Row, by_work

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


def figures(run: SavedRun, rows: Sequence[Row]) -> list[str]:
    judged = [row for row in rows if row.met is not None]
    missed = [f"Missed: {row.work}, on {row.subject}." for row in judged if not row.met]
    return [f"Measured on {run.machine}. Of {len(judged)} rows with a target, "
            f"{len(judged) - len(missed)} meet it.",
            "\n".join(f"- {note}" for note in missed + run.notes),
            *(work_section(work, group) for work, group in by_work(rows).items())]


def write_figures(page: Path, sections: Sequence[str]) -> None:
    figures = "\n" + "\n\n".join(filter(None, sections)) + "\n\n"
    text, found = FIGURES.subn(lambda _: figures, page.read_text())
    if not found:
        raise SystemExit(f"{page} has lost the comments that mark its figures")
    page.write_text(text)
    print(f"wrote {page}")


def report_bench(run: SavedRun, docs: Path, charted: str) -> None:
    drawn = [row for row in run.rows if row.work == charted and row.theirs]
    if not drawn:
        raise SystemExit(f"the run has no rows with a peer for '{charted}'")
    index_first = sorted(run.rows, key=lambda row: not row.work.startswith("index"))
    write_figures(docs / "benchmarks.md", figures(run, index_first))
    (docs / "images").mkdir(exist_ok=True)
    (docs / "images" / "speed.svg").write_text(draw_chart(drawn))


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev report", description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build", metavar="DIR",
                        help="the folder that holds bench.json, stress.json or both")
    parser.add_argument("--docs", type=Path, default=ROOT / "docs", help="the folder to write to")
    parser.add_argument("--chart", metavar="WORK", default="index, no_corners, turns",
                        help="the rows to draw (default: %(default)s)")
    options = parser.parse_args()
    bench, stress = options.build / "bench.json", options.build / "stress.json"
    if not (bench.exists() or stress.exists()):
        parser.error(f"{options.build} holds no run: first run ./dev bench or ./dev stress")
    if bench.exists():
        report_bench(SavedRun.load(bench), options.docs, options.chart)
    if stress.exists():
        run = SavedRun.load(stress)
        write_figures(options.docs / "stress.md", figures(run, run.rows))


if __name__ == "__main__":
    main()
