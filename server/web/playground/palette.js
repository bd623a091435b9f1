// Light and dark, and the style sheet's colours in a form that a canvas can use.
/** @import { Terrain } from "./cells.js" */
import { isTower } from "./cells.js";

/** @typedef {[number, number, number]} Rgb */

const THEME_KEY = "gridpath-theme";
const styles = getComputedStyle(document.documentElement);

/** @param {string} name A variable of style.css. */
export const colour = (name) => styles.getPropertyValue(`--${name}`).trim();

/** @param {string} name @returns {Rgb} */
export function rgb(name) {
  const value = parseInt(colour(name).slice(1), 16);
  return [value >> 16, (value >> 8) & 255, value & 255];
}

/** @param {Rgb} from @param {Rgb} to @param {number} share @returns {Rgb} */
export function mix(from, to, share) {
  const channel = (/** @type {number} */ i) => Math.round(from[i] + (to[i] - from[i]) * share);
  return [channel(0), channel(1), channel(2)];
}

/** @param {Terrain} terrain @returns {Rgb} */
export function terrainRgb(terrain) {
  const { cost } = terrain;
  if (isTower(terrain)) return rgb("tower");
  if (cost === Infinity) return rgb("wall");
  if (cost === 1) return rgb("open");
  if (cost < 1) return rgb("cheap");
  return mix(rgb("open"), rgb("dear"), Math.min(1, 0.1 + Math.log2(cost) / 4));
}

/**
 * Follows the system's theme until `toggle` is pressed.
 * @param {HTMLElement} toggle
 * @param {() => void} onChange
 */
export function followTheme(toggle, onChange) {
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => {
    dataset.theme = localStorage.getItem(THEME_KEY) ?? (system.matches ? "dark" : "light");
    onChange();
  };
  system.onchange = apply;
  toggle.onclick = () => {
    localStorage.setItem(THEME_KEY, dataset.theme === "dark" ? "light" : "dark");
    apply();
  };
  apply();
}
