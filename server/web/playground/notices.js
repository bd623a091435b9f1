// What the page says over the map: notices, each for as long as its cause lasts, and work under way.
import { byId, element } from "./dom.js";

/** Quicker work shows nothing, so that the page does not flicker. */
export const SLOW_MS = 200;
const HUNG_MS = 5000;

/** @type {Map<string, HTMLElement>} */
const shown = new Map();
/** @type {Set<{ words: string }>} */
const slowWork = new Set();

/** @param {unknown} error */
export const wordsOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {string} label @param {() => void} onclick */
const button = (label, onclick) => Object.assign(element("button", label), { onclick });

/**
 * Shows a notice, in place of any other of the same cause.
 * @param {string} cause
 * @param {unknown} error An error, or a warning as text.
 * @param {{ label: string, act: () => void }} [remedy]
 */
export function notify(cause, error, remedy) {
  const words = Object.assign(element("span", wordsOf(error)), { role: "alert" });
  if (shown.get(cause)?.firstChild?.textContent === words.textContent) return;
  withdraw(cause);
  const notice = element("div", words);
  if (remedy) notice.append(button(remedy.label, () => (withdraw(cause), remedy.act())));
  notice.append(button("Dismiss", () => withdraw(cause)));
  shown.set(cause, notice);
  byId("notice").append(notice);
}

/** @param {...string} causes */
export function withdraw(...causes) {
  for (const cause of causes) {
    shown.get(cause)?.remove();
    shown.delete(cause);
  }
}

function showWork() {
  byId("busy").textContent = [...slowWork].at(-1)?.words ?? "";
}

/**
 * Says what is being done, if it takes long enough to notice.
 * @template T
 * @param {string | undefined} doing
 * @param {Promise<T>} work
 */
export async function whileBusy(doing, work) {
  if (!doing) return work;
  const entry = { words: "" };
  const sayAfter = (/** @type {number} */ ms, /** @type {string} */ words) =>
    setTimeout(() => {
      entry.words = words;
      slowWork.add(entry);
      showWork();
    }, ms);
  const timers = [
    sayAfter(SLOW_MS, `${doing}…`),
    sayAfter(HUNG_MS, `${doing}… The server has not answered yet.`),
  ];
  try {
    return await work;
  } finally {
    timers.forEach(clearTimeout);
    if (slowWork.delete(entry)) showWork();
  }
}
