// The menu of samples and of the server's grids.
/** @import { GridList } from "./types.js" */
import { request } from "./api.js";
import { element, selectById } from "./dom.js";
import { SAMPLES, sampleKeyOf, sampleName } from "./samples.js";

/** Marks a sample's value. No grid's name has a colon. */
const SAMPLE_VALUE = "sample:";
const MENU_GRIDS = 200;
/** Arrow keys choose each entry that they pass, so a choice by key waits this long for the next. */
const KEY_PAUSE_MS = 500;

/** @type {string[]} */
let listed = [];
/** @type {string | undefined} */
let open;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let choosing;

/** @param {string} name */
const valueOf = (name) => (sampleKeyOf(name) ? SAMPLE_VALUE + sampleKeyOf(name) : name);

function showMenu() {
  const menu = selectById("grid");
  if (choosing) return;
  const names = [...new Set([...listed, open ?? ""])].filter((name) => name && !sampleKeyOf(name));
  const samples = Object.entries(SAMPLES).map(
    ([key, { title }]) => new Option(title, SAMPLE_VALUE + key),
  );
  // Making the menu anew would disturb a user who is choosing from it.
  const shown = [...menu.options].map(({ value }) => value);
  if (String(shown) !== String([...samples.map(({ value }) => value), ...names])) {
    const group = (/** @type {string} */ label, /** @type {HTMLOptionElement[]} */ options) =>
      Object.assign(element("optgroup", ...options), { label, hidden: options.length === 0 });
    const grids = names.map((name) => new Option(name, name));
    menu.replaceChildren(group("Samples", samples), group("On this server", grids));
  }
  menu.value = valueOf(open ?? "");
}

/** @param {string | undefined} name */
export function showChosenGrid(name) {
  if (name === open && selectById("grid").value === valueOf(name ?? "")) return;
  open = name;
  showMenu();
}

/** Gives the names of the first grids, but for samples. */
export async function listGrids() {
  /** @type {GridList} */
  const { grids } = await request({ method: "GET", path: `v1/grids?limit=${MENU_GRIDS}` });
  listed = grids.map(({ name }) => name);
  showMenu();
  return listed.filter((name) => !sampleKeyOf(name));
}

/** @param {(name: string) => void} onChoice */
export function wireMenu(onChoice) {
  const menu = selectById("grid");
  let byKey = false;
  const choose = () => {
    clearTimeout(choosing);
    choosing = undefined;
    const { value } = menu;
    onChoice(value.startsWith(SAMPLE_VALUE) ? sampleName(value.slice(SAMPLE_VALUE.length)) : value);
  };
  menu.onkeydown = ({ key }) => {
    byKey = key !== "Enter";
    if (!byKey && choosing) choose();
  };
  menu.onpointerdown = () => (byKey = false);
  menu.onchange = () => {
    clearTimeout(choosing);
    if (byKey) choosing = setTimeout(choose, KEY_PAUSE_MS);
    else choose();
  };
  // Other clients make and delete grids. If the server is in trouble, the connection says so.
  menu.onpointerenter = menu.onfocus = () => void listGrids().catch(() => {});
  showMenu();
}
