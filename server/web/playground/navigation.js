// Goes from grid to grid: by the address, or by a choice of the user's.
/** @import { Playground } from "./playground.js" */
import { controlSettings, readAddress } from "./address.js";
import { backOff, gridPath, hasCode, isPassing, request } from "./api.js";
import { byId } from "./dom.js";
import { SAMPLE_TTL_S, create } from "./grids.js";
import { listGrids, showChosenGrid } from "./menu.js";
import { notify, withdraw } from "./notices.js";
import { SAMPLES, sampleKeyOf, sampleName } from "./samples.js";

/** Those that suit any grid. */
const PORTABLE_SETTINGS = ["mode", "algorithm", "diagonal", "shape", "size", "budget", "partial"];

/**
 * A sample is made when it is first wanted, and shared by all who open it.
 * @param {string} name
 */
async function makeSample(name) {
  const { upload, edits = () => [] } = SAMPLES[sampleKeyOf(name)];
  try {
    await create(name, { ...upload(), ttl_s: SAMPLE_TTL_S });
  } catch (error) {
    if (hasCode(error, "version_mismatch")) return;
    throw error;
  }
  for (const body of edits())
    await request({ method: "PATCH", path: gridPath(name), body, doing: "Uploading" });
}

export class Navigation {
  #arrivals = 0;

  /** @param {Playground} playground */
  constructor(playground) {
    this.playground = playground;
    window.onhashchange = () => void this.followAddress();
    playground.onLoss = (session) => {
      if (!sampleKeyOf(session.name) || !hasCode(session.failure, "grid_not_found")) return;
      makeSample(session.name).then(
        () => session.reload(),
        () => {}, // The page already says that it has gone.
      );
    };
  }

  /** Opens what the address names, or else the server's first grid, or else a sample. */
  async followAddress() {
    const arrival = ++this.#arrivals;
    for (let failures = 0; arrival === this.#arrivals; failures++) {
      const error = await this.#openAddress(arrival).catch((/** @type {unknown} */ error) => error);
      if (arrival !== this.#arrivals) return;
      if (!error) return withdraw("opening");
      notify("opening", error);
      if (!isPassing(error)) return this.#showEmpty(error);
      await backOff(failures);
    }
  }

  /**
   * Opens a grid that the user chose. If that fails, the one on show stays.
   * @param {string} name
   * @param {"push" | "replace"} how
   */
  async choose(name, settings = this.#settingsFor(name), how = "push") {
    this.#arrivals++;
    withdraw("opening");
    try {
      await this.#open(name, settings, how);
    } catch (error) {
      showChosenGrid(this.playground.session?.name);
      notify("opening", error);
    }
  }

  /** @param {number} arrival */
  async #openAddress(arrival) {
    const { name, settings } = readAddress();
    const [first = sampleName("ruins")] = await listGrids();
    if (arrival !== this.#arrivals) return;
    const given = name && settings.toString() ? settings : this.#settingsFor(name || first);
    await this.#open(name || first, given, "replace");
  }

  /** @type {Playground["open"]} */
  async #open(name, settings, how) {
    try {
      await this.playground.open(name, settings, how);
    } catch (error) {
      if (!hasCode(error, "grid_not_found") || !sampleKeyOf(name)) throw error;
      await makeSample(name);
      await this.playground.open(name, settings, how);
    }
  }

  /**
   * A sample that is made to show one thing brings all of its settings.
   * @param {string} name
   */
  #settingsFor(name) {
    const own = new URLSearchParams(SAMPLES[sampleKeyOf(name)]?.settings);
    if (own.has("mode")) return own;
    const kept = [...controlSettings()].filter(([key]) => PORTABLE_SETTINGS.includes(key));
    return new URLSearchParams([...kept, ...own]);
  }

  /** @param {unknown} error */
  #showEmpty(error) {
    this.playground.close();
    const isGuest = hasCode(error, "forbidden");
    if (isGuest) withdraw("opening");
    byId("empty").hidden = false;
    byId("empty").textContent = isGuest
      ? "There is nothing to show: this token may only read, so it cannot make a sample. Pick a grid if the server has one, or press “Token…” to give one that may write."
      : "No grid is open. Pick one from the menu, or open a map file.";
  }
}
