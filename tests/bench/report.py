"""Writes each suite's last run and the last stress run into the docs, as tables and a chart."""

import argparse
import re
from pathlib import Path
from typing import Sequence

from rig.chart import draw_chart
from rig.saved import SavedRun
from rig.table import CHARTED, HEADINGS, HEADLINE, Row, by_work

ROOT = Path(__file__).resolve().parents[2]
# The suites whose tables come first; the others follow by name.
LEADING = ["headline", "edits", "churn", "options", "weighted", "forks", "matches", "index"]
# The suites whose figures stand on the page of the same name in docs/.
OWN_PAGE = ["worlds", "tactics", "crowds", "history"]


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


def headline_table(rows: Sequence[Row]) -> str:
    lines = [dict(zip(HEADINGS, row.cells())) for row in rows if row.work == HEADLINE]
    return markdown_table([[HEADLINE, "mean time", "against", "its time", "ratio"], *(
        [line[key] for key in ("on", "ours", "against", "theirs", "ratio")] for line in lines)])


def verdict(run: SavedRun) -> list[str]:
    judged = [row for row in run.rows if row.met is not None]
    missed = [f"Missed: {row.work}, on {row.subject}." for row in judged if not row.met]
    return [f"Measured on {run.machine}. Of {len(judged)} rows with a target, "
            f"{len(judged) - len(missed)} meet it.",
            "\n".join(f"- {note}" for note in missed + run.notes)]


def tables(rows: Sequence[Row]) -> list[str]:
    return [work_section(work, group) for work, group in by_work(rows).items() if work != HEADLINE]


def write_part(page: Path, part: str, sections: Sequence[str]) -> None:
    body = "\n" + "\n\n".join(filter(None, sections)) + "\n\n"
    text, found = re.subn(f"(?<=<!-- {part} -->\n).*(?=<!-- end of {part} -->)", lambda _: body,
                          page.read_text(), flags=re.DOTALL)
    if not found:
        raise SystemExit(f"{page} has lost the comments that mark its {part}")
    page.write_text(text)
    print(f"wrote the {part} of {page}")


def report_bench(files: Sequence[Path], root: Path) -> None:
    order = LEADING + sorted(file.stem for file in files)
    run = SavedRun.merged([SavedRun.load(file)
                           for file in sorted(files, key=lambda file: order.index(file.stem))])
    drawn = [row for row in run.rows if row.work == CHARTED and row.theirs]
    if not drawn:
        raise SystemExit("the chart needs a run of the suite `headline`, with peers")
    page, headline = root / "docs" / "benchmarks.md", headline_table(run.rows)
    write_part(root / "README.md", "figures", [headline])
    write_part(page, "summary", [headline, *verdict(run)])
    write_part(page, "figures", tables(run.rows))
    (root / "docs" / "images" / "speed.svg").write_text(draw_chart(drawn))


def report_alone(file: Path, root: Path) -> None:
    run = SavedRun.load(file)
    write_part(root / "docs" / f"{file.stem}.md", "figures", verdict(run) + tables(run.rows))


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev report", description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build", metavar="DIR",
                        help="the folder that holds bench-results/, stress.json or both")
    parser.add_argument("--root", type=Path, default=ROOT, metavar="DIR",
                        help="the folder that holds README.md and docs/")
    options = parser.parse_args()
    runs = [*options.build.glob("bench-results/*.json"), *options.build.glob("stress.json")]
    if not runs:
        parser.error(f"{options.build} holds no run: first run ./dev bench or ./dev stress")
    alone = [file for file in runs if file.stem in ["stress", *OWN_PAGE]]
    for file in alone:
        report_alone(file, options.root)
    if len(alone) < len(runs):
        report_bench([file for file in runs if file not in alone], options.root)


if __name__ == "__main__":
    main()
