// The words around the board: results, the curl line, and the grid's facts.
/** @import { Call } from "./api.js" */
/** @import { Cells } from "./cells.js" */
/** @import { Session } from "./session.js" */
/** @import { Cell } from "./types.js" */
import { controlSettings } from "./address.js";
import { asCurl } from "./api.js";
import { describeTerrain } from "./cells.js";
import { byId, element, inputById, selectById } from "./dom.js";
import { isOwned } from "./grids.js";
import { showChosenGrid } from "./menu.js";
import { terrainRgb } from "./palette.js";
import { linksAt } from "./tools.js";

/**
 * A row's first entry is its heading.
 * @typedef {{ columns?: string[], rows: string[][], notes?: string[] }} Results
 */

const LEGEND_ENTRIES = 12;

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
  // A narrow page has the table below the map, so the gist goes on the map too.
  const [heading, value = "–"] = rows[0] ?? [];
  byId("gist").textContent =
    value === "–" ? (notes[0] ?? "") : `${columns?.[1] ?? heading} ${value}`;
}

/** @param {Call[]} calls */
export function showCurl(calls) {
  const lines = calls.map(asCurl).join("\n");
  if (lines === byId("curl").textContent) return;
  byId("curl").textContent = lines;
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

/** @param {Cells | undefined} cells @param {Cell | undefined} cell */
export function showCursor(cells, cell) {
  const parts = [];
  if (cells && cell) {
    parts.push(cell.join(", "), describeTerrain(cells.terrainAt(cell)));
    parts.push(...linksAt(cells, cell).map(({ id, cost }) => `link “${id}”, cost ${cost}`));
  }
  byId("cursor").textContent = parts.join(" · ");
}

/** @param {Cells} cells */
function showLegend(cells) {
  const counts = cells.counts();
  const used = cells.terrains.filter((_, i) => counts[i] > 0);
  const keys = new Map(used.map((terrain) => [describeTerrain(terrain), terrain]));
  const entries = [...keys].slice(0, LEGEND_ENTRIES).map(([words, terrain]) => {
    const swatch = Object.assign(element("span"), { className: "swatch" });
    swatch.style.background = `rgb(${terrainRgb(terrain).join()})`;
    return element("li", swatch, words);
  });
  const more = keys.size - entries.length;
  byId("legend").replaceChildren(
    ...entries,
    ...(more > 0 ? [element("li", `and ${more} more`)] : []),
  );
}

/** @param {number} seconds */
function inWords(seconds) {
  const [unit, length] =
    seconds >= 86_400 ? ["day", 86_400] : seconds >= 3600 ? ["hour", 3600] : ["second", 1];
  return (seconds / length).toLocaleString("en", { style: "unit", unit, unitDisplay: "long" });
}

/** @param {Session} session @param {number} [past] The version on show. */
function showOwnership({ summary, editInPlace, failure }, past) {
  const { name, ttl_s, forked_from } = summary;
  const owned = isOwned(summary);
  byId("in-place-row").hidden = owned || past !== undefined || Boolean(failure);
  inputById("in-place").checked = editInPlace;
  byId("keep").hidden = !owned || !ttl_s || Boolean(failure);
  byId("delete").hidden = !owned || Boolean(failure);
  byId("original").hidden = !forked_from || !ttl_s;
  let words = `Painting makes a fork, and leaves “${name}” as it is.`;
  if (editInPlace) words = `Painting changes “${name}” for everyone who uses it.`;
  if (editInPlace && ttl_s) words += ` It goes after ${inWords(ttl_s)} unused.`;
  if (owned && ttl_s)
    words = `This copy is yours to paint. Unless you keep it, it goes after ${inWords(ttl_s)} unused.`;
  if (owned && !ttl_s) words = "This grid is yours to paint, and is kept until it is deleted.";
  if (past) words = `This is the past. Painting makes a fork of version ${past}.`;
  if (failure) words = "The server does not give this grid. Download saves what is on show.";
  byId("ownership").textContent = words;
}

/** @param {Session} session @param {number} [past] */
function showHistory({ summary }, past) {
  const { version, oldest_version = version } = summary;
  byId("history").hidden = oldest_version === version && !past;
  const slider = Object.assign(inputById("version"), { min: oldest_version, max: version });
  // An edit must not pull the slider out of the user's hand.
  if (!slider.matches(":active")) slider.valueAsNumber = past ?? version;
  byId("version-shown").textContent = past ? `${past} of ${version}` : `${version}, now`;
}

/** @param {Session | undefined} session @param {{ version: number, cells: Cells }} [past] */
export function showGrid(session, past) {
  // A sample that has gone can then be chosen again.
  showChosenGrid(session?.failure ? undefined : session?.name);
  for (const id of ["map", "as-curl"]) byId(id).hidden = !session;
  byId("grid-facts").textContent = "";
  byId("history").hidden = true;
  if (!session) return;
  byId("empty").hidden = true;
  const { cells } = past ?? session;
  const { width, height, kind, hasFloors, floors, wraps } = cells.tiling;
  const facts = [
    `${width} × ${height}${{ hex: " hexes", staggered: " diamonds" }[kind] ?? ""}`,
    hasFloors && `floors: ${floors}`,
    wraps.includes(true) && "wraps round",
    `version ${past?.version ?? session.summary.version}`,
    kind !== "hex" && `diagonals: ${cells.diagonal}`,
  ];
  byId("grid-facts").textContent = facts.filter(Boolean).join(" · ");
  byId("floor-keys").hidden = floors === 1;
  selectById("diagonal").disabled = kind === "hex";
  showLegend(cells);
  showOwnership(session, past?.version);
  showHistory(session, past?.version);
}

/**
 * Shows the controls that belong to a mode and a tool. Any that is in use is never hidden by “More”.
 * @param {string} mode
 * @param {string} tool
 * @param {string} hint
 * @param {boolean} hasZones
 */
export function showMode(mode, tool, hint, hasZones) {
  byId("hint").textContent = hint;
  // A game's figures change too often to be read aloud.
  byId("results").ariaLive = mode === "defence" ? "off" : "polite";
  for (const control of document.querySelectorAll("[data-for]")) {
    const uses = control.getAttribute("data-for")?.split(" ") ?? [];
    control.classList.toggle("unused", !uses.includes(mode) && !uses.includes(`tool:${tool}`));
  }
  const isMore = (/** @type {string} */ id) => document.getElementById(id)?.closest(".more");
  const needed =
    hasZones ||
    document.querySelector(".more [type=radio]:checked") ||
    [...controlSettings().keys()].some(isMore);
  const more = inputById("more");
  more.disabled = Boolean(needed);
  more.checked ||= more.disabled;
}
