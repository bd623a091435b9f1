// Small helpers over the page. Text only ever goes in as text nodes, never as markup.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function find(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`The page has no ${type.name} called ${id}.`);
  return found;
}

export const byId = (/** @type {string} */ id) => find(id, HTMLElement);
export const inputById = (/** @type {string} */ id) => find(id, HTMLInputElement);
export const selectById = (/** @type {string} */ id) => find(id, HTMLSelectElement);
export const canvasById = (/** @type {string} */ id) => find(id, HTMLCanvasElement);
export const formById = (/** @type {string} */ id) => find(id, HTMLFormElement);
export const dialogById = (/** @type {string} */ id) => find(id, HTMLDialogElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {...(Node | string)} children
 */
export function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/**
 * The value of the checked radio button of a toolbar group.
 * @param {string} name
 */
export function chosen(name) {
  const radios = formById("toolbar").elements.namedItem(name);
  return radios instanceof RadioNodeList ? radios.value : "";
}

/** @param {HTMLCanvasElement} canvas */
export function contextOf(canvas) {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("This browser cannot draw a map of this size.");
  return context;
}
