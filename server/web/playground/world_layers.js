// What a world has besides its cells: barriers, links, seams and the numbers of its floors.
/** @import { Cells } from "./cells.js" */
/** @import { Layer } from "./layers.js" */
/** @import { Cell, Place } from "./types.js" */
import { addArrow, stroke } from "./layers.js";
import { colour } from "./palette.js";
import { distance } from "./tiling.js";

/** @param {Cells} cells @returns {Layer} */
function barriersLayer(cells) {
  const { tiling } = cells;
  const [walls, ledges] = [new Path2D(), new Path2D()];
  const halfSide = distance(tiling.corners[0], tiling.corners[1]) / 2;
  for (const [from, to] of cells.barredSteps.values()) {
    const [[x0, y0], [x1, y1]] = [tiling.centre(from), tiling.centre(tiling.seenFrom(from, to))];
    const [x, y, dx, dy] = [(x0 + x1) / 2, (y0 + y1) / 2, x1 - x0, y1 - y0];
    const path = cells.isBarred(to, from) ? walls : ledges;
    path.moveTo(x - dy * halfSide, y + dx * halfSide);
    path.lineTo(x + dy * halfSide, y - dx * halfSide);
    // A ledge points the way that it can be crossed.
    if (path === ledges) addArrow(path, [x - 0.15 * dx, y - 0.15 * dy], [-dx, -dy], 0.1);
  }
  return (context, view) => {
    stroke(context, view, walls, { name: "barrier", pixels: 2, width: 0.16 });
    stroke(context, view, ledges, { name: "tower", pixels: 1.5, width: 0.1 });
  };
}

/** @param {Cells} cells @returns {Layer} */
function linksLayer({ tiling, links }) {
  const [lines, ends] = [new Path2D(), new Path2D()];
  /** @type {(cell: Cell) => Place} */
  const addEnd = (cell) => {
    const [x, y] = tiling.centre(cell);
    ends.moveTo(x + 0.33, y);
    ends.arc(x, y, 0.33, 0, 2 * Math.PI);
    return [x, y];
  };
  for (const link of links.values()) {
    const [from, to] = [addEnd(link.from), addEnd(link.to)];
    lines.moveTo(...from);
    lines.lineTo(...to);
    if (link.one_way) addArrow(ends, to, [to[0] - from[0], to[1] - from[1]], 0.12);
  }
  return (context, view) => {
    stroke(context, view, ends, { name: "link", pixels: 2, width: 0.1 });
    context.globalAlpha = 0.55;
    stroke(context, view, lines, { name: "link", pixels: 1, dashed: true });
  };
}

/** @type {Layer} */
function floorsLayer(context, view) {
  const { tiling, scale } = view;
  const [width, height] = tiling.extent;
  const seams = new Path2D();
  for (let floor = 0; floor < tiling.floors; floor++) {
    const [x, y] = tiling.cornerOf(floor);
    for (const side of [0, 1]) {
      if (tiling.wraps[0]) seams.rect(x + side * width, y, 0, height);
      if (tiling.wraps[1]) seams.rect(x, y + side * height, width, 0);
    }
    if (!tiling.hasFloors || width * scale < 50) continue;
    context.save();
    context.translate(x, y);
    context.scale(1 / scale, 1 / scale);
    context.font = "600 12px system-ui, sans-serif";
    context.textAlign = "left";
    context.fillStyle = colour("quiet");
    context.fillText(`Floor ${floor}`, 0, -5);
    context.restore();
  }
  stroke(context, view, seams, { name: "link", pixels: 1.5 });
}

/** @param {Cells} cells */
export const worldLayers = (cells) => [barriersLayer(cells), linksLayer(cells), floorsLayer];
