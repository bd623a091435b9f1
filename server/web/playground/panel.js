// The words around the board: results, the curl line, the grid's facts, and errors.
/** @import { Call } from "./api.js" */
/** @import { Session } from "./session.js" */
import { asCurl } from "./api.js";
import { describeTerrain } from "./cells.js";
import { byId, element, inputById, selectById } from "./dom.js";
import { terrainRgb } from "./palette.js";
import { SAMPLES } from "./samples.js";

/**
 * A row's first entry is its heading.
 * @typedef {{ columns?: string[], rows: string[][], notes?: string[] }} Results
 */

/** Marks a sample in the grid menu. No grid's name has a colon. */
export const SAMPLE_PREFIX = "sample:";
const LEGEND_ENTRIES = 12;

/** @param {unknown} error */
export const wordsOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {unknown} error An error, or a warning as text. */
export function showNotice(error) {
  byId("notice").hidden = false;
  byId("notice-text").textContent = wordsOf(error);
}

export function hideNotice() {
  byId("notice").hidden = true;
}

/** @param {Results} results */
export function showResults({ columns, rows, notes = [] }) {
  const table = element("table");
  if (columns) table.append(element("tr", ...columns.map((title) => element("th", title))));
  for (const [heading, ...values] of rows) {
    table.append(
      element("tr", element("th", heading), ...values.map((value) => element("td", value))),
    );
  }
  byId("results").replaceChildren(table, ...notes.map((note) => element("p", note)));
}

/** @param {Call[]} calls */
export function showCurl(calls) {
  byId("curl").textContent = calls.map(asCurl).join("\n");
  byId("copy").textContent = "Copy";
}

export async function copyCurl() {
  try {
    await navigator.clipboard.writeText(byId("curl").textContent ?? "");
    byId("copy").textContent = "Copied";
  } catch {
    // A page served by plain HTTP from another machine has no clipboard.
    getSelection()?.selectAllChildren(byId("curl"));
    byId("copy").textContent = "Press Ctrl+C";
  }
}

/** @param {string[]} names @param {string} [open] The grid on show, which may not be listed. */
export function showGridMenu(names, open) {
  const menu = selectById("grid");
  if (open && !names.includes(open)) names = [...names, open];
  // Making the menu anew would disturb a user who is choosing from it.
  const listed = [...menu.options].map(({ value }) => value);
  if (open && String(listed.slice(Object.keys(SAMPLES).length)) === String(names)) return;
  const group = (/** @type {string} */ label, /** @type {HTMLOptionElement[]} */ options) =>
    Object.assign(element("optgroup", ...options), { label });
  const samples = Object.entries(SAMPLES).map(
    ([key, { title }]) => new Option(title, SAMPLE_PREFIX + key),
  );
  menu.replaceChildren(
    group("Start from a sample", samples),
    group(
      "On this server",
      names.map((name) => new Option(name, name)),
    ),
  );
  menu.value = open ?? "";
}

/** @param {Session} session */
export function showGrid({ summary, cells, owned, editInPlace }) {
  const { name, width, height, version, diagonal, index } = summary;
  const menu = selectById("grid");
  if (![...menu.options].some(({ value }) => value === name))
    menu.lastElementChild?.append(new Option(name, name));
  menu.value = name;
  byId("grid-facts").textContent =
    `${width} × ${height} · version ${version} · diagonals: ${diagonal} · index: ${index}`;

  const entries = cells.terrains.slice(0, LEGEND_ENTRIES).map((terrain) => {
    const swatch = Object.assign(element("span"), { className: "swatch" });
    swatch.style.background = `rgb(${terrainRgb(terrain.cost).join()})`;
    return element("li", swatch, describeTerrain(terrain));
  });
  const more = cells.terrains.length - entries.length;
  byId("legend").replaceChildren(
    ...entries,
    ...(more > 0 ? [element("li", `and ${more} more`)] : []),
  );

  byId("in-place-row").hidden = owned;
  inputById("in-place").checked = editInPlace;
  const shared = editInPlace
    ? `Painting changes “${name}” for everyone who uses it.`
    : `Painting makes a fork, and leaves “${name}” as it is.`;
  byId("ownership").textContent = owned
    ? "This copy is yours to paint. It goes after an hour unused."
    : shared;
}

/**
 * Shows the controls that belong to a mode.
 * @param {string} mode
 * @param {string} hint
 */
export function showMode(mode, hint) {
  byId("hint").textContent = hint;
  // A game's figures change too often to be read aloud.
  byId("results").ariaLive = mode === "defence" ? "off" : "polite";
  for (const control of document.querySelectorAll("[data-modes]")) {
    control.toggleAttribute(
      "hidden",
      !control.getAttribute("data-modes")?.split(" ").includes(mode),
    );
  }
}
