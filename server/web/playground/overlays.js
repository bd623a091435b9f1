// What is drawn whatever the answer: zones, footprints, and edits that are not yet made.
/** @import { Cell, Markers, Zone } from "./types.js" */
import { chosen } from "./dom.js";
import { circleLayer, cursorLayer, footprintLayer, spotsLayer } from "./layers.js";
import { unitSize } from "./settings.js";

/**
 * @param {Markers} markers
 * @param {Zone[]} zones
 * @param {Cell[]} unsent
 * @param {Cell} [firstEnd] Of a link or a barrier that is being drawn.
 */
export function overlays({ start, goal }, zones, unsent, firstEnd) {
  const mode = chosen("mode");
  const size = ["sight", "crowd", "defence"].includes(mode) ? 1 : unitSize();
  const counted = ["sight", "defence"].includes(mode) ? [] : zones;
  return [
    ...counted.map(({ center, radius }) => circleLayer(center, radius, "goal", 0.16)),
    footprintLayer(start, size, "start"),
    footprintLayer(goal, size, "goal"),
    spotsLayer(unsent, "quiet", 0.5),
    ...(firstEnd ? [cursorLayer(firstEnd, "link")] : []),
  ];
}
