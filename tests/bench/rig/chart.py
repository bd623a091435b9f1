"""An SVG chart of our time against a peer's on each map."""

from html import escape
from typing import Sequence

from .table import MEAN, Row, number

WIDTH = 760
BARS_LEFT = 130
BARS_WIDTH = 400
ROWS_TOP = 64
ROW_HEIGHT = 36

STYLE = """<style>
  text { font: 12px system-ui, sans-serif; fill: #1f2328 }
  .strong { font-weight: 600 } .title { font-size: 15px; font-weight: 600 }
  .paper { fill: #fff } .ours { fill: #0969da } .theirs { fill: #afb8c1 }
  @media (prefers-color-scheme: dark) {
    text { fill: #e6edf3 } .paper { fill: #0d1117 } .ours { fill: #4493f8 }
    .theirs { fill: #545d68 }
  }
</style>"""


def label(x: float, y: float, text: str, style: str = "", anchor: str = "start") -> str:
    return f'<text x="{x:.0f}" y="{y}" class="{style}" text-anchor="{anchor}">{escape(text)}</text>'


def bar(y: int, share: float, style: str, caption: str) -> str:
    width = max(1.0, share * BARS_WIDTH)
    return (f'<rect x="{BARS_LEFT}" y="{y}" width="{width:.1f}" height="13" class="{style}"/>'
            + label(BARS_LEFT + width + 6, y + 11, caption))


def draw_row(row: Row, y: int) -> str:
    """Each map has its own scale, as times differ a hundredfold from one map to another."""
    assert row.theirs
    longest = max(row.ours.value, row.theirs.value)
    ours = f"{number(row.ours.value)} {row.ours.unit}, {number(row.ratio)}× as fast"
    theirs = f"{number(row.theirs.value)} {row.theirs.unit}, {row.against}"
    return "\n".join([
        label(BARS_LEFT - 8, y + 18, row.subject, "strong" if row.subject == MEAN else "", "end"),
        bar(y, row.ours.value / longest, "ours", ours),
        bar(y + 14, row.theirs.value / longest, "theirs", theirs),
    ])


def draw_chart(rows: Sequence[Row]) -> str:
    height = ROWS_TOP + ROW_HEIGHT * len(rows) + 8
    title = "Mean time for an exact path: gridpath (blue) and the fastest peer on each map"
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" '
        f'viewBox="0 0 {WIDTH} {height}" role="img">',
        f"<title>{title}</title>",
        STYLE,
        f'<rect width="{WIDTH}" height="{height}" class="paper"/>',
        label(16, 26, title, "title"),
        label(16, 46, f"{rows[0].work}. Shorter is faster; each map has its own scale."),
        *(draw_row(row, ROWS_TOP + ROW_HEIGHT * at) for at, row in enumerate(rows)),
        "</svg>\n",
    ])
