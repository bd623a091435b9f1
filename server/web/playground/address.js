// The page's address holds what is on show, so that a reload, Back and a shared link all restore it:
// #NAME?mode=flow&start=1,2&goal=3,4&zone=5,6,4,3. A control is left out while it has its default.
/** @import { Tiling } from "./tiling.js" */
/** @import { Markers, Zone } from "./types.js" */
import { chosen, formById } from "./dom.js";

/** The query's controls, each under its id. */
const controls = () =>
  [...formById("options").elements].filter(
    (control) => control instanceof HTMLInputElement || control instanceof HTMLSelectElement,
  );

/** @param {HTMLInputElement | HTMLSelectElement} control */
function changedValue(control) {
  if (control instanceof HTMLSelectElement) return control.selectedIndex > 0 ? control.value : "";
  if (control.type === "checkbox") return control.checked ? "true" : "";
  return control.value === control.defaultValue ? "" : control.value;
}

export function readAddress() {
  const [name, ...query] = location.hash.slice(1).split("?");
  return { name, settings: new URLSearchParams(query.join("?")) };
}

/**
 * @param {string} name
 * @param {URLSearchParams} settings
 * @param {"push" | "replace"} how Whether Back returns to the address that this replaces.
 */
export function writeAddress(name, settings, how) {
  const hash = `#${name}?${settings.toString().replaceAll("%2C", ",")}`.replace(/\?$/, "");
  if (hash !== location.hash) history[`${how}State`](null, "", hash);
}

/** The mode and the controls, as they are. */
export function controlSettings() {
  const settings = new URLSearchParams(chosen("mode") === "route" ? {} : { mode: chosen("mode") });
  for (const control of controls()) {
    if (changedValue(control)) settings.set(control.id, changedValue(control));
  }
  return settings;
}

/**
 * Sets the mode and the controls. A value that one cannot take leaves it at its default.
 * @param {URLSearchParams} settings
 */
export function setControls(settings) {
  const modes = /** @type {HTMLInputElement[]} */ ([...document.getElementsByName("mode")]);
  (modes.find(({ value }) => value === settings.get("mode")) ?? modes[0]).checked = true;
  formById("options").reset();
  for (const control of controls()) {
    const value = settings.get(control.id);
    if (value === null) continue;
    if (control instanceof HTMLSelectElement) {
      control.selectedIndex = Math.max(
        0,
        [...control.options].findIndex((option) => option.value === value),
      );
    } else if (control.type === "checkbox") control.checked = value === "true";
    else control.value = value;
  }
}

/** @param {Markers} markers @param {Zone[]} zones @param {number} [version] */
export function allSettings({ start, goal }, zones, version) {
  const settings = controlSettings();
  settings.set("start", String(start));
  settings.set("goal", String(goal));
  for (const { center, radius, add } of zones)
    settings.append("zone", String([...center, radius, add]));
  if (version) settings.set("version", String(version));
  return settings;
}

/**
 * The markers and zones that lie on the map.
 * @param {URLSearchParams} settings
 * @param {Tiling} tiling
 */
export function placesIn(settings, tiling) {
  const numbers = (/** @type {string | null} */ text) => text?.split(",").map(Number) ?? [];
  const cellOf = (/** @type {number[]} */ [x, y, floor]) =>
    tiling.contains([x, y, floor ?? 0]) ? tiling.cell(x, y, floor) : undefined;
  const zones = settings.getAll("zone").flatMap((text) => {
    const center = cellOf(numbers(text).slice(0, -2));
    const [radius, add] = numbers(text).slice(-2);
    return center && radius >= 0 && add >= 0 ? [{ center, radius, add }] : [];
  });
  const [start, goal] = ["start", "goal"].map((name) => cellOf(numbers(settings.get(name))));
  return { start, goal, zones };
}
