// Answers that may cover the whole map: tinted cells, and flow fields.
/** @import { Layer } from "./layers.js" */
/** @import { Tiling } from "./tiling.js" */
/** @import { Cell, FlowFloor, Place } from "./types.js" */
import { Field } from "./field.js";
import { DETAIL_SCALE, addArrow, stroke } from "./layers.js";
import { mix, rgb } from "./palette.js";

const SHADES = 24;

/**
 * Tints cells, each as strongly as `strength` says, from 0 to 1.
 * @param {Tiling} tiling
 * @param {Cell[]} cells
 * @param {(index: number) => number} strength
 */
export function tintLayer(tiling, cells, strength = () => 1) {
  const shades = Array.from({ length: SHADES + 1 }, (_, i) =>
    mix(rgb("open"), rgb("explored"), 0.35 + (0.65 * i) / SHADES),
  );
  const field = new Field(tiling);
  cells.forEach((cell, i) =>
    field.set(tiling.indexOf(cell), shades[Math.round(SHADES * strength(i))]),
  );
  return field.layer(0.75);
}

/**
 * The way that a keypad digit points.
 * @param {number} digit
 * @returns {Place}
 */
const headingOf = (digit) => [((digit - 1) % 3) - 1, 1 - Math.floor((digit - 1) / 3)];

/**
 * An arrow in each cell, or a shade for its direction where an arrow would not fit.
 * @param {Tiling} tiling
 * @param {FlowFloor[]} floors
 * @returns {Layer}
 */
export function flowLayer(tiling, floors) {
  const digits = floors.flatMap(({ directions }) => directions).join("");
  const shades = Array.from({ length: 10 }, (_, digit) => {
    const [dx, dy] = headingOf(digit);
    return mix(mix(rgb("explored"), rgb("cheap"), (dx + 1) / 2), rgb("tower"), (dy + 1) / 4);
  });
  const shading = new Field(tiling);
  for (let i = 0; i < digits.length; i++) {
    if (digits[i] !== "0") shading.set(i, shades[Number(digits[i])] ?? rgb("link"));
  }
  // On hexes and diamonds a slanted step is half a cell along the pushed axis.
  const [across, down] = tiling.push.map((push, axis) => push || tiling.pitch[axis]);
  return (context, view) => {
    if (view.scale < DETAIL_SCALE) return shading.layer(0.7)(context, view);
    const arrows = new Path2D();
    tiling.forEachIn(view, (cell) => {
      const digit = Number(digits[tiling.indexOf(cell)]);
      const [dx, dy] = headingOf(digit);
      if (digit && digit !== 5) addArrow(arrows, tiling.centre(cell), [dx * across, dy * down]);
    });
    context.globalAlpha = 0.8;
    stroke(context, view, arrows, { name: "text", pixels: 1, width: 0.05 });
  };
}
